package rule

import (
	"path"
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/relpath"
)

// ByPath is the whole Rule of a language whose imports spell the path of a file.
type ByPath struct {
	Base
	// Candidates lists the paths that a module may have when a file in dir
	// imports it. The first that exists is taken. For Importers to find the file again,
	// its name up to the first dot must be a part of the module, or else be Index.
	Candidates func(dir, module string) []string
	// Index is the stem of the file that stands for its folder, if there is one.
	Index string
}

func (r ByPath) Locate(w Workspace, from File, imp facts.Import) (Module, bool) {
	return FirstFile(w, r.Candidates(relpath.Dir(w.Path(from)), imp.Module)...)
}

// Keys lists a file under each part of the modules that it imports, since any
// part may turn out to be the name of the file.
func (ByPath) Keys(h *facts.Header, _ []facts.Def, add func(string)) {
	for _, imp := range h.Imports {
		for part := range strings.FieldsFuncSeq(imp.Module, func(r rune) bool { return r == '/' || r == '.' }) {
			add(facts.ImportKey(part))
		}
	}
}

func (r ByPath) Importers(w Workspace, f File) []File {
	file := w.Path(f)
	stem := facts.ModuleStem("/" + strings.TrimLeft(path.Base(file), "."))
	files := w.WithKey(facts.ImportKey(stem))
	if stem == r.Index {
		folder := facts.ModuleStem("/" + relpath.Dir(file))
		return slices.Concat(files, w.WithKey(facts.ImportKey(folder)))
	}
	return files
}
