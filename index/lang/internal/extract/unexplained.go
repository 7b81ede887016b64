package extract

import (
	"slices"

	"sextant/index/lang/internal/rule"
	"sextant/index/lang/internal/syntax"
)

// Label notes that a name refers to no definition, as the name of a keyword argument
// does not. A name that no handler evaluates or labels is reported as a possible use.
func (x *Extractor) Label(name syntax.Node) {
	if x.unexplained != nil && name.Exists() && name.IsLeaf() && !name.IsText() {
		x.explain(name)
	}
}

// Documentation notes that a string is only a comment.
func (x *Extractor) Documentation(n syntax.Node) { x.explain(n) }

// explain marks the asked offsets that lie in n as no uses.
func (x *Extractor) explain(n syntax.Node) {
	i, _ := slices.BinarySearch(x.asked, n.Start())
	for ; i < len(x.asked) && x.asked[i] < n.End(); i++ {
		delete(x.unexplained, x.asked[i])
	}
}

func (x *Extractor) explainComments(root syntax.Node) {
	for n := range root.Descendants {
		if n.IsComment() {
			x.explain(n)
		}
	}
}

// Unexplained keeps those of some ascending byte offsets that are not in a
// comment, a local's name or a label. A nil Table keeps them all.
func (t *Table) Unexplained(text []byte, scoping *rule.Scoping, offsets []int) []int {
	if t == nil {
		return offsets
	}
	x := t.newExtractor(text, scoping)
	x.asked, x.unexplained = offsets, make(map[int]bool, len(offsets))
	for _, offset := range offsets {
		x.unexplained[offset] = true
	}
	x.run(x.explainComments)
	for _, offset := range x.evaluated { // in "const { a } = b", a is a member as well as a local
		x.unexplained[offset] = true
	}
	return slices.DeleteFunc(slices.Clone(offsets), func(offset int) bool { return !x.unexplained[offset] })
}
