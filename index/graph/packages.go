package graph

import (
	"slices"

	"sextant/index"
)

// questionsBeforeMap is how many files of one package may be asked for their importers
// before all the candidates are bound at once. Ranking asks about fewer files, and
// seldom reads all their importers, so it is spared that work. The number was chosen
// by eye.
const questionsBeforeMap = 16

// A packageImporters maps the files of a package to their importers. The map is nil
// until enough questions have been asked.
type packageImporters struct {
	questions int
	byFile    map[index.FileID][]index.FileID
}

// likelyImporters returns, by path, a list that holds every importer of a file. The
// files of one package share their candidates, so a walk over the package would try
// every candidate for every file. After some questions, the exact lists are therefore
// built.
func (g *Graph) likelyImporters(id index.FileID) []index.FileID {
	type key struct {
		name   string
		isTest bool
	}
	return locked(g, func() []index.FileID {
		f := g.w.file(id)
		packageOf := f.hooks().Package
		if packageOf == nil {
			return g.w.importerCandidates(f)
		}
		p := g.w.Memo(key{packageOf(f.path()), f.language.TestSubject(f.path()) != ""}, func() any { return new(packageImporters) }).(*packageImporters)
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
