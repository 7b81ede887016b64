package facts

// Mentions are the part of a file's Links that uses and sites need. It is the
// largest part, and ranking never decodes it.
type Mentions struct {
	// Names and Exprs start with those of the Body.
	Names []string
	Exprs []Expr
	// List is ordered by Offset.
	List []Mention
}

// A Mention is one place where a file names something that is not a local.
type Mention struct {
	// Offset is the first byte of the name.
	Offset int32
	Scope  Scope
	Expr   ExprID
	Role   Role
	// N depends on the Role.
	N int32
}

// A Role is what a Mention does with the thing that it names.
type Role uint8

// The roles.
const (
	Used     Role = iota
	Passed        // it is used as a value, and is spelled so that it may be a method
	Called        // N counts the arguments, where functions can be overloaded
	Extended      // N is an index into Body.Bases
	Imported      // Expr is an OpImport, and N names of its Path follow this one
)
