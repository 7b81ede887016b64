package graph

import (
	"slices"

	"sextant/index"
	"sextant/index/lang"
)

// This file serves the imports that lead to several files: a module with a variant for each
// platform, and a pattern.

// gathered lists the files that a module stands for, besides its own.
func (w *workspace) gathered(l *lang.Semantics, m lang.Module) []index.FileID {
	if g, ok := l.Rule.(lang.Gatherer); ok {
		return g.Gathered(w, m)
	}
	return nil
}

// standsFor reports whether v is the module of a file, or has that file among its others.
func (w *workspace) standsFor(v value, f index.FileID) bool {
	return v.IsModule() && (v.Module.File == f || slices.Contains(w.gathered(v.Language, v.Module), f))
}

// Loaders returns, by path, the importers that take a file as a whole, so that any of their code
// may depend on any of its text. They import it as data, or by a pattern.
func (g *Graph) Loaders(id index.FileID) []index.FileID {
	importers := slices.Collect(g.Importers(id))
	if !g.w.s.Language(id).IsCode() {
		return importers
	}
	return locked(g, func() []index.FileID {
		return slices.DeleteFunc(importers, func(importer index.FileID) bool {
			f, b := g.w.file(importer), g.w.newBinder()
			_, gathers := f.language.Rule.(lang.Gatherer)
			return !gathers || !slices.ContainsFunc(f.Header().Imports, func(imp lang.Import) bool {
				if imp.Module == "" || imp.Alias != "" {
					return false
				}
				start, _ := b.importStart(f, imp)
				return start.Module.File == lang.NoFile && g.w.standsFor(start, id)
			})
		})
	})
}
