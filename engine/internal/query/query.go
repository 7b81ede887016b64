// Package query puts a goal into the form that ranking searches with: weighted terms,
// the names that it mentions, and the files that may answer it. It does not know which
// files have those terms.
//
// Its weights and limits were chosen by eye. None is fitted.
package query

import (
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/internal/goal"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/lang"
	"sextant/index/terms"
)

// A Query is a goal that is ready to be searched for. It does not change once [New] has
// returned it.
type Query struct {
	Goal *goal.Parsed
	// Origin is nil unless the goal is written in the workspace.
	Origin *Origin
	Terms  []*Term
	// Names are the words of the goal that may name a definition or a module. Those in
	// the title come first, then those in the prose, then the rest.
	Names []goal.Name
	// NameParts are the distinct parts of Names, which are split at dots.
	NameParts []string
	// Steering is nil unless the query is [Query.Steered].
	Steering Steering

	scope   string
	byTerm  map[terms.Term]*Term
	namings map[string]Naming
}

// New returns the query for a goal. The context is the text of a parent goal,
// and the scope is a folder that answers must be in. Both may be empty.
func New(g *goal.Parsed, context, scope string, origin *Origin) *Query {
	q := &Query{Goal: g, Origin: origin, scope: scope, byTerm: map[terms.Term]*Term{}, namings: map[string]Naming{}}
	if origin != nil && origin.Definition != "" {
		context += "\n" + origin.Definition
	}
	q.addTerms(context)
	q.addNames()
	return q
}

// Steering is what the user has said of some files, by their paths.
type Steering interface {
	// Allows reports whether a file may be in the answer.
	Allows(path string) bool
	// Precedents returns the files that are candidates whatever their words.
	Precedents() []string
	// Tie returns how closely a file belongs to a precedent, from 0 to 1.
	Tie(path string) float64
}

// Steered returns q with some steering.
func (q *Query) Steered(s Steering) *Query {
	steered := *q
	steered.Steering = s
	return &steered
}

// Find returns the query's entry for a term, or nil.
func (q *Query) Find(t terms.Term) *Term { return q.byTerm[t] }

// Wants reports whether the goal's type of change is about files of a role: tests for a
// goal about tests, documents for one about documentation, and otherwise source. The
// ranking packages call such files "wanted".
func (q *Query) Wants(role files.Role) bool {
	switch q.Goal.Type {
	case answer.Test:
		return role == files.Test
	case answer.Documentation:
		return role == files.Doc
	}
	return role == files.Source
}

// Allows reports whether a file may be in the answer. It must be in scope, and
// must be neither excluded nor the document that holds the goal.
func (q *Query) Allows(s *index.Snapshot, f index.FileID) bool {
	if q.Origin.In(f) && q.Origin.inDocument {
		return false
	}
	if q.Steering != nil && !q.Steering.Allows(s.Path(f)) {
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

// HasBody reports whether the lines after the first add enough new words to be more
// than a wrapped title. Goals with a body are scored with their own weights.
func (q *Query) HasBody() bool {
	const minBodyWords = 5
	words := q.Goal.Keywords // those of the title come first
	return len(words) >= minBodyWords && !words[len(words)-minBodyWords].InTitle
}

// A Naming says in which parts of the goal a name occurs, and whether it is ever
// written as code. The zero value means that the goal does not have the name.
type Naming struct{ Anywhere, InTitle, InProse, AsCode bool }

// Naming returns how the goal mentions a name, which must have no dots. An ending such
// as the "?" of "valid?" is ignored, because in a goal it cannot be told from
// punctuation.
func (q *Query) Naming(name string) Naming {
	for _, ending := range lang.AllConventions().NameEndings {
		name = strings.TrimSuffix(name, ending)
	}
	return q.namings[name]
}

// maxNames bounds the work that one goal can ask for.
const maxNames = 80

// addNames fills in Names, NameParts and namings. If there are too many names, it drops
// those that occur only in pasted code first.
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
