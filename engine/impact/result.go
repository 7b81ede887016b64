package impact

// A Result is what a change still needs. No list is nil.
type Result struct {
	// Changed is by path. It is empty if there is no change.
	Changed []Changed `json:"changed"`
	// Companions are the files that probably need the change too, best first.
	Companions []File `json:"companions"`
	// Tests are the tests to run, best first.
	Tests []File `json:"tests"`
	// Dependents are the uses of changed definitions, the broken ones first.
	Dependents []Dependent `json:"dependents"`
	// Warnings say what was left out, and why.
	Warnings []string `json:"warnings"`
}

// A Status says what a change does to a file or a definition.
type Status string

// The statuses. Only a file that was named is Unchanged.
const (
	Added     Status = "added"
	Modified  Status = "changed"
	Removed   Status = "removed"
	Renamed   Status = "renamed"
	Unchanged Status = "unchanged"
)

// Changed is a file of the change.
type Changed struct {
	Path    string `json:"path"`
	OldPath string `json:"old_path,omitempty"`
	Status  Status `json:"status"`
	// Line is the first that differs.
	Line    int             `json:"line"`
	Symbols []ChangedSymbol `json:"symbols"`
}

// A Symbol is a definition.
type Symbol struct {
	// Name has its owner, as in "Cart.total".
	Name string `json:"name"`
	Kind string `json:"kind"`
	Line int    `json:"line"`
}

// A ChangedSymbol is a definition whose own lines differ. The line of a removed one is
// where it stood.
type ChangedSymbol struct {
	Symbol
	Status  Status `json:"status"`
	OldName string `json:"old_name,omitempty"`
	// SignatureChanged says that its parameters or results are written otherwise.
	SignatureChanged bool `json:"signature_changed,omitempty"`
}

// A File is a companion or a test.
type File struct {
	Path string `json:"path"`
	// Line is where the evidence points, or 1.
	Line int `json:"line"`
	// Confidence estimates the chance that the finished change touches the file.
	Confidence float64  `json:"confidence"`
	Evidence   []string `json:"evidence"`
	// Symbols are its definitions that have most to do with the change.
	Symbols []Symbol `json:"symbols"`
}

// A Dependent is a definition, or the top level of a file, that uses something changed.
type Dependent struct {
	Path string `json:"path"`
	// Name is that of the definition, or "".
	Name string `json:"name"`
	// Uses is the name of what it uses, as it was before the change, or the path of a file.
	Uses string `json:"uses"`
	// Kind is imports, calls, inherits, uses or implements.
	Kind string `json:"kind"`
	// Broken says that what it uses was removed, renamed or given another signature, and
	// that the use was left as it was.
	Broken   bool   `json:"broken"`
	Evidence string `json:"evidence"`
	// Sites has at least one entry.
	Sites []Site `json:"sites"`
}

// A Site is where a name starts, in the text after the change.
type Site struct {
	// Line and Column count from 1, Column in bytes.
	Line   int `json:"line"`
	Column int `json:"column"`
	// Before is the line up to the name, for counting columns in another unit.
	Before string `json:"-"`
}
