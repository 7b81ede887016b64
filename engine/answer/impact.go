package answer

// An Impact is what a change still needs. No list is nil.
type Impact struct {
	// Changed is sorted by path. It is empty if there is no change.
	Changed []ChangedFile `json:"changed"`
	// Companions are the files that probably need the change too, best first.
	Companions []NeededFile `json:"companions"`
	// Tests are the tests to run, best first.
	Tests []NeededFile `json:"tests"`
	// Dependents are the uses of changed definitions: the broken ones, the possibly
	// broken ones, and then the others.
	Dependents []Dependent `json:"dependents"`
	// Warnings say what was left out, and why.
	Warnings []string `json:"warnings"`
}

// A ChangeStatus says what a change does to a file or a definition.
type ChangeStatus string

// The statuses. Only a file that was named is Unchanged.
const (
	Added     ChangeStatus = "added"
	Modified  ChangeStatus = "changed"
	Removed   ChangeStatus = "removed"
	Renamed   ChangeStatus = "renamed"
	Unchanged ChangeStatus = "unchanged"
)

// A ChangedFile is a file of the change.
type ChangedFile struct {
	Folder  string       `json:"folder,omitempty"`
	Path    string       `json:"path"`
	OldPath string       `json:"old_path,omitempty"`
	Status  ChangeStatus `json:"status"`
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
	Status  ChangeStatus `json:"status"`
	OldName string       `json:"old_name,omitempty"`
	// SignatureChanged says that its parameters or results are written differently.
	SignatureChanged bool `json:"signature_changed,omitempty"`
	// OnlyTypes says that it still takes the same arguments, but names other types. No
	// call gets a verdict for that, since Sextant does not check types.
	OnlyTypes bool `json:"only_types,omitempty"`
}

// A NeededFile is a companion or a test.
type NeededFile struct {
	Folder string `json:"folder,omitempty"`
	Path   string `json:"path"`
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
	Folder string `json:"folder,omitempty"`
	Path   string `json:"path"`
	// Name is that of the definition, or "".
	Name string `json:"name"`
	// Uses is the name of what it uses, as it was before the change, or the path of a file.
	Uses string `json:"uses"`
	// Kind is imports, calls, inherits, uses or implements.
	Kind string `json:"kind"`
	// Broken is said only on proof: the use was bound to that definition before the
	// change, it is still there, and it now binds to nothing or cannot fit.
	Broken bool `json:"broken"`
	// PossiblyBroken is said on a real doubt, as of a template that spells a name which
	// has gone. It is never set together with Broken.
	PossiblyBroken bool `json:"possibly_broken"`
	// Evidence says what the use does and, with a verdict, what is wrong with it.
	Evidence string `json:"evidence"`
	// Sites are where the name is written, in the text after the change. There is at least one.
	Sites []Span `json:"sites"`
	// Definition is set with a verdict. It is the name of the changed definition, or the
	// line where that stood. Its file may have been removed.
	Definition *Site `json:"definition,omitempty"`
}

// A Span is a name in a file.
type Span struct {
	Position
	// Name is the name as it is written.
	Name string `json:"-"`
}

// A Verdict is what is known of a use. A graver one is greater.
type Verdict uint8

// The verdicts. NoVerdict does not say that a use is sound, only that nothing speaks against it.
const (
	NoVerdict Verdict = iota
	PossiblyBroken
	Broken
)

func (v Verdict) String() string { return [...]string{"no verdict", "possibly broken", "broken"}[v] }

// Verdict returns what Broken and PossiblyBroken say.
func (d Dependent) Verdict() Verdict {
	switch {
	case d.Broken:
		return Broken
	case d.PossiblyBroken:
		return PossiblyBroken
	}
	return NoVerdict
}

// Verdicts are the uses that a change has broken, or may have. No list is nil.
type Verdicts struct {
	// Dependents has the broken uses and then the possibly broken ones, each by path and line.
	Dependents []Dependent `json:"dependents"`
	// Warnings say what could not be checked, and why.
	Warnings []string `json:"warnings"`
}
