package graph

import (
	"cmp"
	"slices"

	"sextant/index"
	"sextant/index/lang"
)

// A Mention is a name that is written in a file, with what it means. The names of locals
// are not mentions.
type Mention struct {
	Name   string
	Offset int // in bytes
	// Targets are the definitions that it names, if any.
	Targets []index.DefRef
	// State is Bound, Local, Library or Undecided.
	State State
	// SoughtIn is set for an Undecided member or import. It is the type or the module
	// that should have the name, and does not.
	SoughtIn []index.DefRef
}

// Mentions returns the mentions that start in a range of a file's bytes, in order.
//
// They are for ranking, which knows no fields. So the name of a field counts as Local,
// and one that can be nothing but a field is left out.
func (g *Graph) Mentions(id index.FileID, start, end int) []Mention {
	return locked(g, func() []Mention {
		f, b := g.w.file(id), g.w.newBinder()
		if f.language.Rule == nil {
			return nil
		}
		all := f.mentions()
		first, _ := slices.BinarySearchFunc(all, start, func(m lang.Mention, at int) int { return cmp.Compare(int(m.Offset), at) })
		var found []Mention
		for _, m := range all[first:] {
			if int(m.Offset) >= end {
				break
			}
			if m.Role == lang.Key || m.Role == lang.Argument {
				continue
			}
			v := b.meaning(f, m)
			v.Fields = nil
			mention := Mention{Name: f.nameOf(m), Offset: int(m.Offset), Targets: slices.Clone(v.Targets()), State: stateOf(v)}
			if mention.State == Undecided {
				mention.SoughtIn = b.soughtIn(f, m)
			}
			found = append(found, mention)
		}
		return found
	})
}

// soughtIn returns the type or the module whose member a mention names.
func (b *binder) soughtIn(f *file, m lang.Mention) []index.DefRef {
	var owner value
	switch e := f.Body().Exprs[m.Expr]; {
	case m.Role == lang.Imported:
		owner, _ = b.importStart(f, f.importOf(m))
	case e.Op == lang.OpMember:
		owner = b.typeOf(b.eval(f, m.Scope, e.X))
	}
	owner.Instance = false
	return slices.Clone(owner.Targets())
}
