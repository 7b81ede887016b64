// Package query puts a goal into the form that ranking searches with: weighted
// terms, the names that it mentions, and the files that may answer it. It does
// not know which files have those terms.
//
// Its weights and limits were chosen by eye.
package query

import (
	"slices"
	"strings"

	"sextant/engine/goal"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/lang"
	"sextant/index/terms"
)

// A Query is a goal that is ready to be searched for. It does not change.
type Query struct {
	Goal *goal.Goal
	// Origin is nil unless the goal is written in the workspace.
	Origin *Origin
	Terms  []*Term
	// Names are the goal's names, those of the title first, then those of the prose.
	Names []goal.Name
	// NameParts are the distinct parts of Names, which are split at dots.
	NameParts []string

	scope   string
	byTerm  map[terms.Term]*Term
	namings map[string]Naming
}

// New returns the query for a goal. The context is the text of a parent goal,
// and the scope is a folder that answers must be in. Both may be empty.
func New(g *goal.Goal, context, scope string, origin *Origin) *Query {
	q := &Query{Goal: g, Origin: origin, scope: scope, byTerm: map[terms.Term]*Term{}, namings: map[string]Naming{}}
	if origin != nil && origin.Definition != "" {
		context += "\n" + origin.Definition
	}
	q.addTerms(context)
	q.addNames()
	return q
}

// Find returns the query's entry for a term, or nil.
func (q *Query) Find(t terms.Term) *Term { return q.byTerm[t] }

// Wants reports whether the goal's type of change is about files of a role.
func (q *Query) Wants(role files.Role) bool {
	switch q.Goal.Type {
	case goal.Test:
		return role == files.Test
	case goal.Documentation:
		return role == files.Doc
	}
	return role == files.Source
}

// Allows reports whether a file may be in the answer. It must be in scope, and
// must not be the document that holds the goal.
func (q *Query) Allows(s *index.Snapshot, f index.FileID) bool {
	if q.Origin.In(f) && q.Origin.inDocument {
		return false
	}
	return q.scope == "" || InScope(q.scope, s.Path(f))
}

// InScope reports whether path is the folder or file scope, or lies under it.
func InScope(scope, path string) bool {
	scope = strings.Trim(scope, "/")
	rest, ok := strings.CutPrefix(path, scope)
	return scope == "" || scope == "." || ok && (rest == "" || rest[0] == '/')
}

// HasBody reports whether the lines after the first add enough words to be more
// than a wrapped title.
func (q *Query) HasBody() bool {
	const minBodyWords = 5
	words := q.Goal.Keywords // those of the title come first
	return len(words) >= minBodyWords && !words[len(words)-minBodyWords].InTitle
}

// A Naming says where the goal has a name, and whether it is written as code.
type Naming struct{ Anywhere, InTitle, InProse, AsCode bool }

// Naming returns how the goal has a name without dots, if it has it at all.
func (q *Query) Naming(name string) Naming {
	for _, ending := range lang.AllConventions().NameEndings {
		name = strings.TrimSuffix(name, ending)
	}
	return q.namings[name]
}

// maxNames bounds the work that one goal can ask for.
const maxNames = 80

func (q *Query) addNames() {
	names := slices.Clone(q.Goal.Names)
	prominence := func(n goal.Name) int { return 2*min(n.Counts[goal.Title], 1) + min(n.Counts[goal.Prose], 1) }
	slices.SortStableFunc(names, func(a, b goal.Name) int { return prominence(b) - prominence(a) })
	q.Names = names[:min(len(names), maxNames)]

	for _, name := range q.Names {
		for part := range strings.SplitSeq(name.Text, ".") {
			if len(part) < 2 {
				continue
			}
			n := q.namings[part]
			if !n.Anywhere {
				q.NameParts = append(q.NameParts, part)
			}
			q.namings[part] = Naming{
				Anywhere: true,
				InTitle:  n.InTitle || name.Counts[goal.Title] > 0,
				InProse:  n.InProse || name.Counts[goal.Prose] > 0,
				AsCode:   n.AsCode || name.Marked,
			}
		}
	}
}
