package rule

// An AutoImporter is a Rule for code to which a build tool adds imports.
type AutoImporter interface {
	// HasAutoImports reports whether the tool adds any import to a file.
	HasAutoImports(w Workspace, from File) bool
	// AutoImport finds a name that a file neither declares nor imports.
	AutoImport(w Workspace, from File, name string) (Offer, bool)
	// Offered lists the names under which the tool imports the exports of f.
	Offered(w Workspace, f File) []string
}

// An Offer is an export of a file that the tool can import.
type Offer struct {
	File File
	Name string
}
