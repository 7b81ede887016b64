package answer

import (
	"cmp"
	"slices"
	"strings"
)

// A Node is a file, a definition, or a key such as a route or a message.
type Node struct {
	// ID is unique within the node's folder.
	ID   string `json:"id"`
	Name string `json:"name"`
	// Kind is a kind of definition, such as "class" or "method", or "module" for a file.
	Kind   string `json:"kind"`
	Folder string `json:"folder,omitempty"`
	Path   string `json:"path"`
	Line   int    `json:"line"`
	IsTest bool   `json:"is_test"`
	// Uncertain is set for a key, such as a route, of which a part is known only when
	// the program runs. Its Name may lack a prefix.
	Uncertain bool `json:"uncertain,omitempty"`
	// Match and Score say how well a reference fitted. They are zero for a
	// node that was reached through the graph.
	Match string `json:"match,omitempty"`
	Score int    `json:"score,omitempty"`

	// Owner is the qualified name of the type that a member belongs to.
	Owner string `json:"-"`
	// Site is where the node's name is written. Finding it takes a read of the
	// file, so it is set only in the matches of a [Lookup] and in workspace symbols.
	Site *Site `json:"-"`
}

// ExactScore is the lowest Score of a node whose id or whole name was the reference.
const ExactScore = 80

// IsFile reports whether the node is a whole file. Its Kind does not tell, since
// some languages have modules that are definitions.
func (n Node) IsFile() bool { return strings.TrimPrefix(n.ID, "mod:") == n.Path }

// IsField reports whether the node is a field, a property or a member of an enum.
func (n Node) IsField() bool {
	return n.Kind == "field" || n.Kind == "property" || n.Kind == "enum member"
}

// Compare orders matches: the higher score first, and a field after its equals.
func (n Node) Compare(other Node) int {
	switch {
	case n.Score != other.Score:
		return cmp.Compare(other.Score, n.Score)
	case n.IsField() == other.IsField():
		return 0
	case n.IsField():
		return 1
	}
	return -1
}

// IsExact reports whether the reference was the node's id or its whole name.
func (n Node) IsExact() bool { return n.Score >= ExactScore }

// Is reports whether two nodes of one session are the same file or definition.
func (n Node) Is(other Node) bool { return n.ID == other.ID && n.Folder == other.Folder }

// Qualified returns the name as the id has it, such as "Cart.total#2". For a
// file that is its path.
func (n Node) Qualified() string {
	if n.IsFile() {
		return n.Path
	}
	_, qualified, _ := strings.Cut(n.ID, ":"+n.Path+":")
	return qualified
}

// A Strategy says what to do when a reference matches several nodes.
type Strategy string

// The strategies.
const (
	PreferSource Strategy = "prefer-source" // take the best match, source before tests
	Interactive  Strategy = "interactive"   // ask the user
	FirstMatch   Strategy = "first-match"   // take the first by id
	Strict       Strategy = "strict"        // take none
)

// A Lookup is what a reference means, and what else it could mean.
type Lookup struct {
	Reference string `json:"reference"`
	// Ambiguous says that more than one node has the best kind of match. A field does
	// not make anything but another field ambiguous.
	Ambiguous bool `json:"ambiguous"`
	// Node is nil if nothing matched, or if Strict met an ambiguity.
	Node *Node `json:"node"`
	// Alternatives are the best of the other matches, best first.
	Alternatives []Node `json:"alternatives"`
	// Total counts all matches, Node included.
	Total int `json:"total"`
	// Suggestions are similar names, when nothing matched.
	Suggestions []string `json:"suggestions,omitempty"`

	// Strategy is the one that applied.
	Strategy Strategy `json:"-"`
	// Chosen says that the user picked the node.
	Chosen bool `json:"-"`
	// Source is set if it was asked for and there is a node.
	Source *Source `json:"-"`
	// Occurrences is set if they were asked for and no match is exact.
	Occurrences *Occurrences `json:"-"`
	// Warnings name the lines in which a value is masked, and the files that were not read
	// well: here, or in the graph of the [Dependencies] that the lookup is part of.
	Warnings []string `json:"warnings,omitempty"`
}

// Matches returns the node, if there is one, and then its alternatives.
func (l *Lookup) Matches() []Node {
	if l.Node == nil {
		return slices.Clone(l.Alternatives)
	}
	return append([]Node{*l.Node}, l.Alternatives...)
}

// Candidates returns the listed nodes that have the best kind of match, best
// first. These are the ones that a user is asked to choose among. Fields count
// only if the best match is one.
func (l *Lookup) Candidates() []Node {
	matches := l.Matches()
	slices.SortStableFunc(matches, bestFirst)
	end := 0
	for end < len(matches) && matches[end].Match == matches[0].Match {
		end++
	}
	if end > 0 && !matches[0].IsField() {
		return slices.DeleteFunc(matches[:end], Node.IsField)
	}
	return matches[:end]
}

// Choose makes one of the matches the node, and the rest its alternatives.
func (l *Lookup) Choose(chosen Node) {
	l.Alternatives = slices.DeleteFunc(l.Matches(), chosen.Is)
	slices.SortStableFunc(l.Alternatives, bestFirst)
	l.Node = &chosen
}

// Prefer puts some nodes before all other matches, since more than their name says that
// they are meant. There must be at least one, and the first becomes the node.
func (l *Lookup) Prefer(meant []Node) {
	others := slices.DeleteFunc(l.Matches(), func(n Node) bool { return slices.ContainsFunc(meant, n.Is) })
	matches := slices.Concat(meant, others)
	l.Total, l.Ambiguous, l.Suggestions = max(l.Total, len(matches)), len(meant) > 1, nil
	if l.Node, l.Alternatives = &matches[0], matches[1:]; l.Ambiguous && l.Strategy == Strict {
		l.Node, l.Alternatives = nil, matches
	}
}

// Equals counts the [Lookup.Candidates]. If the list of matches was cut short among them,
// there may be more.
func (l *Lookup) Equals() (n int, orMore bool) {
	n, listed := len(l.Candidates()), len(l.Matches())
	return n, n == listed && listed < l.Total
}

func bestFirst(a, b Node) int {
	return cmp.Or(a.Compare(b), strings.Compare(a.ID, b.ID))
}

// A Source is the text of a node, with its secrets masked as they are in a pack.
type Source struct {
	// Line is the number of the first of Lines. For a definition that is where its
	// comment or its decorators start.
	Line  int
	Lines []string
	// Withheld says that the file may hold secrets, and so there are no lines.
	Withheld bool
	// Members are the definitions directly inside the node, in order.
	Members []Node
}

// Occurrences are the lines that spell a text. They are the answer for a name that
// no node has, such as a local, a key of the settings or a message.
type Occurrences struct {
	// Text is the reference or, if no line has all of a qualified one, its last name.
	Text string
	// Lines are those of source first, by path and line.
	Lines []Occurrence
	// MoreFiles is how many other files may have the text too, and were not read.
	MoreFiles int
}

// An Occurrence is one line, with its secrets masked.
type Occurrence struct {
	Folder string
	Path   string
	Line   int
	// Text is the line, or the part of a long one around what was sought.
	Text string
}

// Sample returns n of the lines, in their order. It takes the first of each file, then
// the second, and so on, so that no file crowds out the others.
func (o *Occurrences) Sample(n int) []Occurrence {
	turn, chosen := make([]int, len(o.Lines)), make([]int, len(o.Lines))
	for i, line := range o.Lines {
		if chosen[i] = i; i > 0 && line.Path == o.Lines[i-1].Path {
			turn[i] = turn[i-1] + 1
		}
	}
	slices.SortStableFunc(chosen, func(i, j int) int { return turn[i] - turn[j] })
	var sample []Occurrence
	for _, i := range slices.Sorted(slices.Values(chosen[:n])) {
		sample = append(sample, o.Lines[i])
	}
	return sample
}
