// Package definition decides what the name under a cursor means. Scope and
// imports decide first; then the node resolver does, on exact names only.
package definition

import (
	"bytes"
	"slices"
	"strings"

	"sextant/engine/internal/node"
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
	// Plain says that the name is in text and that nothing marks it as code, so it may
	// be an ordinary word that matches a definition by chance.
	Plain bool
	// Targets are the definitions to go to. There are none for a local variable, or for
	// a name from a library.
	Targets []index.DefRef
	// Candidates are set, best first, when scope and imports could not decide.
	// Targets are then those that share the best score.
	Candidates []node.Node
	// Key is set if the cursor is on a key, or in a template and on no name.
	Key *Key
}

// At returns the name at a byte offset in the text of f.
func At(s *index.Snapshot, f index.FileID, text []byte, offset int) Name {
	b := graph.Of(s).At(f, text, beforeEnding(text, offset))
	name := Name{Text: b.Name, Start: b.Start, End: b.End}
	switch b.State {
	case graph.Bound:
		name.Targets = b.Targets
	case graph.InText:
		name = inText(s, text, name, scopeOf(s, f))
	case graph.Undecided:
		name.choose(slices.DeleteFunc(resolveExactly(s, name.Text), func(n node.Node) bool { return !couldMean(s, f, n, isMember(text, b.Start)) }))
	}
	return withKey(s, f, text, offset, name, b.State)
}

// InUnindexed is At for a text that the snapshot does not hold. Its imports
// cannot be followed, so only names in text are resolved.
func InUnindexed(s *index.Snapshot, l *lang.Language, text []byte, offset int) Name {
	p := l.Probe(text, beforeEnding(text, offset))
	name := Name{Text: string(text[p.Start:p.End]), Start: p.Start, End: p.End}
	if p.Kind != lang.ProbeText || p.Start == p.End {
		return name
	}
	return inText(s, text, name, nil)
}

// Nodes returns what the name may mean, best first. A target that scope or imports
// decided on matches as well as its id would.
func (n Name) Nodes(s *index.Snapshot) []node.Node {
	if len(n.Candidates) > 0 {
		return n.Candidates
	}
	nodes := make([]node.Node, len(n.Targets))
	for i, ref := range n.Targets {
		nodes[i] = node.Meant(s, ref)
	}
	return nodes
}

// resolveExactly returns the nodes whose name is just the reference, best first.
func resolveExactly(s *index.Snapshot, reference string) []node.Node {
	found, err := node.Resolve(s, reference, node.Options{ExactOnly: true, Limit: maxCandidates - 1})
	if err != nil { // the reference is too long to be a name
		return nil
	}
	return found.Nodes()
}

// choose records candidates, best first, and makes targets of those that tie
// for best.
func (n *Name) choose(candidates []node.Node) {
	n.Candidates = candidates
	for _, c := range candidates {
		if c.Compare(candidates[0].Node) == 0 {
			n.Targets = append(n.Targets, c.Ref)
		}
	}
}

// couldMean reports whether a name in the code of f can stand for n. It must be a
// definition in the same family of languages, and source never means another file's
// test. The member flag says that the name follows a receiver, as in "order.refund".
func couldMean(s *index.Snapshot, f index.FileID, n node.Node, member bool) bool {
	switch {
	case n.Ref.Def < 0 || !s.Language(f).SameFamily(s.Language(n.Ref.File)):
		return false
	case n.IsTest && n.Ref.File != f && s.Role(f) != files.Test:
		return false
	}
	// A name after a receiver means a member, and a bare name means something that is
	// not one. But in languages with an implicit "this", a bare name may also be a
	// member that is defined in the same file.
	return hasOwner(n) == member || !member && n.Ref.File == f && s.Language(f).Scoping.ImplicitThis
}

func hasOwner(n node.Node) bool { return n.Owner != "" }

// isMember reports whether the name at start follows a dot, or an operator such as "->"
// or "::". Two dots do not count, since they make a range or a spread.
func isMember(text []byte, start int) bool {
	// White space may follow the operator, as where a chain of calls breaks its line.
	const lookBack = 200 // bytes, chosen by eye
	before := string(bytes.TrimSpace(text[max(0, start-lookBack):start]))
	follows := func(operator string) bool { return strings.HasSuffix(before, operator) }
	c := lang.AllConventions()
	return follows(".") && !follows("..") || slices.ContainsFunc(c.MemberOperators, follows) || slices.ContainsFunc(c.ScopeSeparators, follows)
}
