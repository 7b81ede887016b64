package extract

import (
	"cmp"

	"sextant/index/lang/internal/syntax"
)

// IsLocal reports whether the name at an index of Body.Names is a local. It serves
// markup, which may spell a name otherwise than code does.
func (x *Extractor) IsLocal(name int32) bool { return x.locals[name].Declared }

// InEmbedded parses the text of n as code of another language, and calls visit
// with the root while that language's table is in force.
func (x *Extractor) InEmbedded(n syntax.Node, inner *Table, visit func(root syntax.Node)) {
	inner.once.Do(inner.compile)
	root, err := n.ParseAs(inner.Grammar)
	if err != nil {
		x.incomplete = err.Error()
		return
	}
	defer root.Release()
	x.incomplete = cmp.Or(x.incomplete, root.Omission())
	x.Header.Faults += root.Faults()
	if n.Contains(x.Cursor) {
		x.classifyCursor(root)
	}
	if x.unexplained != nil {
		x.explainComments(root)
	}
	outer := x.table
	x.table = inner
	defer func() { x.table = outer }()
	x.readLayers(root)
	visit(root)
}
