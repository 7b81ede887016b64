// Package definition decides what the name under a cursor means. Scope and
// imports decide first; then the node resolver does, on exact names only.
package definition

import (
	"bytes"
	"slices"
	"strings"

	"sextant/engine/node"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/graph"
	"sextant/index/lang"
)

// maxCandidates bounds the work for a name such as "String". It was chosen by eye.
const maxCandidates = 200

// A Name is the word under a cursor, and what it means.
type Name struct {
	// Text is the name, qualified if the resolver was given it so.
	Text string
	// Start and End are byte offsets.
	Start, End int
	// InText says that the name is in a comment, a string or a document.
	InText bool
	// Plain says that a name in text may well be an ordinary word.
	Plain bool
	// Targets are where to go. A local and a library's name have none.
	Targets []index.DefRef
	// Candidates are set, best first, when scope and imports could not decide.
	// Targets are then those that share the best score.
	Candidates []node.Node
}

// At returns the name at a byte offset in the text of f.
func At(s *index.Snapshot, f index.FileID, text []byte, offset int) Name {
	b := graph.Of(s).At(f, text, offset)
	name := Name{Text: b.Name, Start: b.Start, End: b.End}
	switch b.State {
	case graph.Bound:
		name.Targets = b.Targets
	case graph.InText:
		return inText(s, text, name, scopeOf(s, f))
	case graph.Undecided:
		name.choose(slices.DeleteFunc(exactly(s, name.Text), func(n node.Node) bool { return !couldMean(s, f, n, isMember(text, b.Start)) }))
	}
	return name
}

// InUnindexed is At for a text that the snapshot does not hold. Its imports
// cannot be followed, so only names in text are resolved.
func InUnindexed(s *index.Snapshot, l *lang.Language, text []byte, offset int) Name {
	p := l.Probe(text, offset)
	name := Name{Text: string(text[p.Start:p.End]), Start: p.Start, End: p.End}
	if p.Kind != lang.ProbeText || p.Start == p.End {
		return name
	}
	return inText(s, text, name, nil)
}

// exactly returns the nodes that have just this name, best first.
func exactly(s *index.Snapshot, reference string) []node.Node {
	found, err := node.Resolve(s, reference, node.Options{ExactOnly: true, Limit: maxCandidates - 1})
	if err != nil { // too long to be a name
		return nil
	}
	return found.Matches()
}

// choose records candidates, best first, and makes targets of those that tie
// for best.
func (n *Name) choose(candidates []node.Node) {
	n.Candidates = candidates
	for _, c := range candidates {
		if c.Score == candidates[0].Score {
			n.Targets = append(n.Targets, c.Ref)
		}
	}
}

// couldMean reports whether a name in the code of f can stand for n.
func couldMean(s *index.Snapshot, f index.FileID, n node.Node, member bool) bool {
	switch {
	case n.Ref.Def < 0 || !s.Language(f).SameFamily(s.Language(n.Ref.File)):
		return false
	case n.IsTest && n.Ref.File != f && s.Role(f) != files.Test:
		return false
	}
	// Where a type's own members need no receiver, a bare name may be one of them.
	return hasOwner(s, n) == member || !member && n.Ref.File == f && s.Language(f).Scoping.ImplicitThis
}

func hasOwner(s *index.Snapshot, n node.Node) bool {
	return n.Ref.Def >= 0 && s.Defs(n.Ref.File)[n.Ref.Def].Owner != ""
}

// isMember reports whether the name at start follows a dot, or an operator such
// as "->" or "::". Two dots make a range or a spread.
func isMember(text []byte, start int) bool {
	const lookBack = 200 // bytes of white space, as where a chain of calls breaks its line
	before := string(bytes.TrimSpace(text[max(0, start-lookBack):start]))
	follows := func(operator string) bool { return strings.HasSuffix(before, operator) }
	c := lang.AllConventions()
	return follows(".") && !follows("..") || slices.ContainsFunc(c.MemberOperators, follows) || slices.ContainsFunc(c.ScopeSeparators, follows)
}
