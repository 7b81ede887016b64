package facts

// IsNamed reports whether the N of such an Expr is an index into Body.Names.
func IsNamed(op Op) bool { return OpName <= op && op <= OpMember }

// HasOperand reports whether such an Expr has an X.
func HasOperand(op Op) bool { return op == OpMember || OpResult <= op && op <= OpPair }

// A Header is the part of a file's Links that import edges need.
type Header struct {
	// Package is a Go package clause, or the name that a manifest declares.
	Package string
	// Spaces are the namespaces and inline modules, ordered by Start.
	Spaces  []Space
	Imports []Import
	// Uses are the paths by which the file names things that need no import:
	// those of its own package, and fully qualified ones. One that is Global is the name
	// in an OpAmbient.
	Uses []Import
	// Private lists the Defs that other files cannot see, and Hidden those
	// that are local to a block. Both are sorted.
	Private, Hidden []int
	// Ambient lists the Defs that other files get by their name alone, as they do a browser's
	// globals and a test's fixtures. It is sorted.
	Ambient []int
	// Faults counts the syntax errors and merge conflicts. A grammar finds some in
	// sound code too, so only a rise in their number shows that an edit has made one.
	Faults int
}

// A Space is a range of a file whose definitions are in a namespace.
type Space struct {
	Name       string // in full, dotted
	Start, End int
}

// A Scope is where a name is written: the index of a Def, or, when negative,
// the top level of the file or of one of its Spaces.
type Scope int

// FileScope is the top level of a file, outside any Space.
const FileScope Scope = -1

// SpaceScope returns the scope of the top level of the Space at an index.
func SpaceScope(index int) Scope { return Scope(-2 - index) }

// SpaceAt returns the scope of the innermost Space around a byte offset.
func (h *Header) SpaceAt(offset int) Scope {
	for i := len(h.Spaces) - 1; i >= 0; i-- {
		if s := h.Spaces[i]; s.Start <= offset && offset < s.End {
			return SpaceScope(i)
		}
	}
	return FileScope
}

// SpaceName returns the dotted name of a negative scope.
func (h *Header) SpaceName(s Scope) string {
	if s >= FileScope {
		return ""
	}
	return h.Spaces[-2-s].Name
}

// Namespace returns the dotted Java package, C# or C++ namespace or inline
// Rust module that holds d, given the Links of d's file.
func Namespace(links []byte, d Def) string {
	h := DecodeHeader(links)
	return h.SpaceName(h.SpaceAt(d.NameStart))
}

// An Import brings a module, or a name in one, into a scope. In a manifest it
// is a setting: Path is the key, and Alias maps to Module.
type Import struct {
	// Module is what the language's Rule locates. If it is empty, Path starts
	// with a name that is looked up in Scope.
	Module string
	// Path is the dotted names to follow.
	Path string
	// Alias is the name that the result goes by, if any.
	Alias string
	Scope Scope
	Flags ImportFlags
	// Except lists, with spaces between them, the names that a Wildcard leaves out. A name may
	// end in a slash and a number of arguments, and a Kind in parentheses stands for all of that kind.
	Except string
}

// ImportFlags say what an Import does with what it names.
type ImportFlags uint8

// The flags of an Import.
const (
	Wildcard      ImportFlags = 1 << iota // brings in every member
	Exported                              // importers of this file see it
	ExportOnly                            // this file does not see it
	Global                                // the whole project sees it
	Declaration                           // declares a submodule, as Rust's "mod x;"
	NamedByTarget                         // Alias is a guess, and the name that the module declares replaces it
	Quiet                                 // binds a name, but is no dependency
	System                                // written <x.h>, not "x.h"
)

// Has reports whether the import has any of the flags.
func (i Import) Has(flags ImportFlags) bool { return i.Flags&flags != 0 }

// A Body is the part of a file's Links that holds its expressions and types. It has no
// locals: each use of one is replaced by an expression for what is known of its type.
type Body struct {
	Names      []string
	Exprs      []Expr // the first is Unknown
	Calls      []Call
	Bases      []Base
	Signatures []Signature // by Def
	// FieldSignatures has an entry for each of Facts.Fields.
	FieldSignatures []FieldSignature
}

// An ExprID is an index into Body.Exprs.
type ExprID int32

// Unknown is the expression of which nothing is known.
const Unknown ExprID = 0

// An Expr is one step in working out what a name means, such as "the member total of X".
// It does not tell a type from an instance of that type.
type Expr struct {
	Op Op
	X  ExprID
	N  int32
}

// An Op is the kind of an Expr.
type Op int32 // as wide as the other fields, so that an Expr has no padding and is hashed in one step

// The kinds of expression.
const (
	OpUnknown   Op = iota
	OpName         // Names[N], looked up in scope
	OpTypeName     // the same, where only a type can stand
	OpAmbient      // Names[N], which the language's hook finds without regard to scope
	OpMember       // X.Names[N]
	OpDef          // the file's Nth Def
	OpImport       // the file's Nth Import
	OpResult       // the Nth result of calling X
	OpSuper        // the bases of the type X
	OpList         // a container of X
	OpElement      // an element of the container X
	OpEntry        // an object whose one member, Names[N], is X
	OpBoth         // an object with the members of X and of expression N
	OpElse         // X or, if that has no known type, expression N
	OpFunc         // a function with no Def, whose result is X and whose parameters are expression N
	OpParameter    // the type of the Nth parameter of the function or the class X
	OpPair         // the result X, then the results in expression N
	OpBuiltin      // a value of one of the language's own types
)

// A Call is a call or an instantiation.
type Call struct {
	Scope  Scope
	Callee ExprID
	Args   int // counted only where functions can be overloaded
}

// Mention returns the call as a Mention without an offset. It lets a call be bound
// without decoding the file's Mentions, which are much larger than its Body.
func (c Call) Mention() Mention {
	return Mention{Scope: c.Scope, Expr: c.Callee, Role: Called, N: int32(c.Args)}
}

// A Base says that Type extends, implements or embeds Base.
type Base struct {
	Scope      Scope
	Type, Base ExprID
}

// A FieldSignature is what is known of a field besides its name and its place.
type FieldSignature struct {
	Type ExprID
	// Scope is where Type is written, which may be a method that assigns the field.
	Scope  Scope
	Origin Origin
}

// An Origin says what defines a field.
type Origin uint8

// The origins, the strongest first.
const (
	// Declared is the origin of a field that its type's body declares.
	Declared Origin = iota
	// Memberwise is Declared, where a type that has no constructor is given one with a
	// parameter for the field.
	Memberwise
	// Promoted is the origin of a field that is declared as a constructor's parameter.
	Promoted
	// Assigned is the origin of a field that a method brings about by assigning it. If an
	// ancestor has a field of that name, the two are one.
	Assigned
)

// A Signature is what is known of a Def's types.
type Signature struct {
	Def int
	// Type is a function's result, a variable's type or what an alias means. A singleton
	// object, which is stored as a type, has itself as its Type. That of a class has, as
	// entries, the members that the class has without defining them.
	Type ExprID
	// Parameters chains the types of the parameters of a function, or of a type that can be
	// called, with OpPair. It is set only where an argument may take its type from them.
	Parameters ExprID
	// Receiver is the type that a method defined outside it belongs to.
	Receiver ExprID
	// MinArgs and MaxArgs are set only where functions can be overloaded.
	MinArgs, MaxArgs int
	// Shape is a hash of the types that two methods must share for one to implement
	// the other. It is 0 if the name is enough, or if a type is not known.
	Shape uint32
}

// LastName returns the name that an expression ends in, or "".
func (b *Body) LastName(id ExprID) string {
	switch e := b.Exprs[id]; {
	case e.Op == OpAmbient:
		return LastName(b.Names[e.N])
	case IsNamed(e.Op):
		return b.Names[e.N]
	}
	return ""
}

// MayName reports whether an expression may mean a Def of a name, going by its spelling.
// This is far cheaper than evaluating it.
func (b *Body) MayName(id ExprID, name string) bool {
	return id != Unknown && (b.LastName(id) == name || b.Exprs[id].Op == OpDef)
}

// DefaultName is the name under which a module exports its one main value.
const DefaultName = "default"

// Original returns the name that the imported thing has where it comes from.
// A module and its default export go by the module's last segment.
func (i Import) Original() string {
	if i.Path == "" || i.Path == DefaultName {
		return ModuleStem(i.Module)
	}
	return LastName(i.Path)
}

// MacroMark ends the name in a call to a macro, where macros have names of
// their own.
const MacroMark = "!"
