package graph

import (
	"slices"

	"sextant/index"
	"sextant/index/lang"
)

// questionsBeforeMap is how many files of one package are asked about before all that
// may import the package are bound at once. Ranking asks about fewer, and seldom reads to the
// end. The number was chosen by eye.
const questionsBeforeMap = 16

// A packageImporters maps the files of a folder to their importers, once it is worth it.
type packageImporters struct {
	questions int
	byFile    map[index.FileID][]index.FileID
}

// likelyImporters returns, by path, at least the files that import f. Where a folder is a
// package, its files all have the same candidates, and a walk would try each for each.
func (g *Graph) likelyImporters(id index.FileID) []index.FileID {
	type key struct {
		dir    string
		isTest bool
	}
	return locked(g, func() []index.FileID {
		f := g.w.file(id)
		if !f.scoping().FolderPackages {
			return g.w.importerCandidates(f)
		}
		p := g.w.Memo(key{lang.Dir(f.path()), f.language.TestSubject(f.path()) != ""}, func() any { return new(packageImporters) }).(*packageImporters)
		if p.questions++; p.questions <= questionsBeforeMap {
			return g.w.importerCandidates(f)
		}
		if p.byFile == nil {
			byFile := map[index.FileID][]index.FileID{}
			for _, from := range g.w.s.SortByPath(append(slices.Clone(g.w.importerCandidates(f)), id)) {
				if g.ctx.Err() != nil {
					return nil
				}
				for _, e := range g.w.imports(g.w.file(from)) {
					byFile[e.To.File] = append(byFile[e.To.File], from)
				}
			}
			p.byFile = byFile
		}
		return p.byFile[id]
	})
}
