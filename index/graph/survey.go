package graph

import (
	"slices"

	"sextant/index"
	"sextant/index/lang"
)

// This file serves a question about the workspace as a whole, which asks a little about
// each of very many files.

// TopLevelUses returns, in no particular order, the components and the definitions with a
// full name that a file names, less its own. It costs a fraction of [Graph.Dependencies],
// since it binds each name once and infers no type.
func (g *Graph) TopLevelUses(id index.FileID) []index.DefRef {
	return locked(g, func() (used []index.DefRef) {
		f, b := g.w.file(id), g.w.newBinder()
		if f.language.Rule == nil {
			return nil
		}
		mentions := f.mentions()
		bound := make([]bool, len(f.Body().Exprs))
		for _, m := range mentions {
			if bound[m.Expr] || m.Role == lang.Key || m.Role == lang.Argument {
				continue
			}
			// The names along the path of one import share an expression.
			if bound[m.Expr] = m.Role != lang.Imported || m.N == 0; !b.mayBeFullName(f, m) {
				continue
			}
			for _, u := range b.uses(f, m) {
				if u.To.File != id && (u.To.Def == wholeFile || b.file(u.To.File).hasFullName(u.To.Def)) && !slices.Contains(used, u.To) {
					used = append(used, u.To)
				}
			}
		}
		return used
	})
}

// mayBeFullName reports whether a mention is a bare name, or a name in a module or a namespace.
func (b *binder) mayBeFullName(f *file, m lang.Mention) bool {
	exprs := f.Body().Exprs
	root := exprs[m.Expr]
	for root.Op == lang.OpMember {
		root = exprs[root.X]
	}
	switch {
	case root.Op != lang.OpName && root.Op != lang.OpTypeName && root.Op != lang.OpAmbient && root.Op != lang.OpImport:
		return false
	case exprs[m.Expr].Op != lang.OpMember:
		return true
	}
	return f.scoping().TypesAreNamespaces && lang.StartsUpper(f.nameOf(m)) || b.eval(f, m.Scope, exprs[m.Expr].X).IsModule()
}
