package facts

// Mentions are the part of a file's Links that says where each name is written. It is
// the largest part, and is decoded only for a question about uses.
type Mentions struct {
	// Names and Exprs start with those of the Body.
	Names []string
	Exprs []Expr
	// List is ordered by Offset.
	List []Mention
}

// A Mention is a name that is written in a file, other than a local's.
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
	Used     Role = iota // none of the others
	Shadowed             // it is Used, but may also or rather be a Key of a receiver that is not written
	Passed               // it is not called, but its syntax allows it to be a method, as in "A::b"
	Key                  // it can only be a field, as the key in a struct's literal can
	Argument             // it labels an argument in a call of X, and may be the field that this sets
	Called               // N counts the arguments, where functions can be overloaded
	Extended             // N is an index into Body.Bases
	Imported             // Expr is an OpImport, and N counts the names that follow this one in its Path
)
