package rule

// An AutoImporter is a Rule for code to which a build tool adds imports.
type AutoImporter interface {
	// HasAutoImports reports whether any name is on offer to a file.
	HasAutoImports(w Workspace, from File) bool
	// AutoImport finds a name that a file neither declares nor imports.
	AutoImport(w Workspace, from File, name string) (Offer, bool)
	// Offered lists the names on offer that lead to a file.
	Offered(w Workspace, f File) []string
}

// An Offer is an export of a file.
type Offer struct {
	File File
	Name string
}

// AllUnder lists the files in a folder, at any depth. Workspace was released
// without such a method, so one that lacks it gives only the folder's own files.
func AllUnder(w Workspace, dir string) []File {
	if tree, ok := w.(interface{ Under(dir string) []File }); ok {
		return tree.Under(dir)
	}
	return w.InDir(dir)
}
