package lang

import (
	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/plain"
)

// This file names what a file says about itself. Package internal/facts defines
// these, since the languages need them and this package needs the languages.

type (
	// Facts is what one file says about itself. It depends on its text and language alone.
	Facts = facts.Facts
	// A Def is a definition in code, or a section of a document.
	Def = facts.Def
	// A Kind is the sort of thing that a Def defines.
	Kind = facts.Kind
	// A Header is the part of a file's Links that import edges need.
	Header = facts.Header
	// A Space is a range of a file whose definitions are in a namespace.
	Space = facts.Space
	// A Scope is where a name is written: in a Def, a Space or the file.
	Scope = facts.Scope
	// An Import brings a module, or a name in one, into a scope.
	Import = facts.Import
	// ImportFlags say what an Import does with what it names.
	ImportFlags = facts.ImportFlags
	// A Body is the part of a file's Links that calls and inheritance need.
	Body = facts.Body
	// An ExprID is an index into Body.Exprs.
	ExprID = facts.ExprID
	// An Expr is a step towards a value.
	Expr = facts.Expr
	// An Op is the kind of an Expr.
	Op = facts.Op
	// A Call is a call or an instantiation.
	Call = facts.Call
	// A Base says that one type extends, implements or embeds another.
	Base = facts.Base
	// A FieldSignature is what is known of a field besides its name and its place.
	FieldSignature = facts.FieldSignature
	// A Signature is what is known of a Def's types.
	Signature = facts.Signature
	// Mentions are the part of a file's Links that uses and sites need.
	Mentions = facts.Mentions
	// A Mention is a name that is written in a file, other than a local's.
	Mention = facts.Mention
	// A Role is what a Mention does with the thing that it names.
	Role = facts.Role
)

type (
	// A Probe is what one file knows of the word under a cursor.
	Probe = extract.Probe
	// A ProbeKind says what sort of word is under a cursor.
	ProbeKind = extract.ProbeKind
)

// The kinds of definition. A Section is a part of a document, and is not a node.
const (
	Class       = facts.Class
	Struct      = facts.Struct
	Interface   = facts.Interface
	Trait       = facts.Trait
	Enum        = facts.Enum
	ModuleKind  = facts.Module
	Type        = facts.Type
	Function    = facts.Function
	Method      = facts.Method
	Constructor = facts.Constructor
	Macro       = facts.Macro
	Variable    = facts.Variable
	Constant    = facts.Constant
	Section     = facts.Section
	Field       = facts.Field
	Property    = facts.Property
	EnumMember  = facts.EnumMember
)

// The origins of a field that its type does not just declare.
const (
	Memberwise = facts.Memberwise
	Promoted   = facts.Promoted
	Assigned   = facts.Assigned
)

// The flags of an Import.
const (
	Wildcard      = facts.Wildcard
	Exported      = facts.Exported
	ExportOnly    = facts.ExportOnly
	Global        = facts.Global
	Declaration   = facts.Declaration
	NamedByTarget = facts.NamedByTarget
	Quiet         = facts.Quiet
	System        = facts.System
)

// The kinds of expression.
const (
	OpUnknown   = facts.OpUnknown
	OpName      = facts.OpName
	OpTypeName  = facts.OpTypeName
	OpAmbient   = facts.OpAmbient
	OpMember    = facts.OpMember
	OpDef       = facts.OpDef
	OpImport    = facts.OpImport
	OpResult    = facts.OpResult
	OpSuper     = facts.OpSuper
	OpList      = facts.OpList
	OpElement   = facts.OpElement
	OpEntry     = facts.OpEntry
	OpBoth      = facts.OpBoth
	OpElse      = facts.OpElse
	OpFunc      = facts.OpFunc
	OpParameter = facts.OpParameter
	OpPair      = facts.OpPair
	OpBuiltin   = facts.OpBuiltin
)

// The roles of a Mention.
const (
	Used     = facts.Used
	Shadowed = facts.Shadowed
	Passed   = facts.Passed
	Key      = facts.Key
	Argument = facts.Argument
	Called   = facts.Called
	Extended = facts.Extended
	Imported = facts.Imported
)

// The sorts of word.
const (
	ProbeLocal  = extract.ProbeLocal
	ProbeText   = extract.ProbeText
	ProbeExpr   = extract.ProbeExpr
	ProbeImport = extract.ProbeImport
)

const (
	// FileScope is the top level of a file, outside any Space.
	FileScope = facts.FileScope
	// Unknown is the expression of which nothing is known.
	Unknown = facts.Unknown
	// AttributesFile is the manifest whose settings say what is generated or vendored.
	AttributesFile = plain.AttributesFile
	// DefaultName is the name under which a module exports its one main value.
	DefaultName = facts.DefaultName
	// MacroMark ends the name in a call to a macro, where macros have names of their own.
	MacroMark = facts.MacroMark
)

// IDs returns the node id of each of a file's definitions.
func IDs(file string, defs []Def) []string { return facts.IDs(file, defs) }

// DecodeHeader reads the Header of a file's Links, and nothing after it.
func DecodeHeader(links []byte) *Header { return facts.DecodeHeader(links) }

// DecodeBody reads the Body of a file's Links.
func DecodeBody(links []byte) *Body { return facts.DecodeBody(links) }

// DecodeMentions reads the Mentions of a file's Links, given their Body.
func DecodeMentions(links []byte, b *Body) *Mentions { return facts.DecodeMentions(links, b) }

// Namespace returns the dotted name of the package, namespace or inline module
// that holds d, given the Links of d's file.
func Namespace(links []byte, d Def) string { return facts.Namespace(links, d) }

// ImportKey is the key of the files that import or use a module or a name.
func ImportKey(name string) string { return facts.ImportKey(name) }

// AmbientKey is the key of the files with an ambient Def of a name.
func AmbientKey(name string) string { return facts.AmbientKey(name) }

// CallKey is the key of the files that call or inherit from a name.
func CallKey(name string) string { return facts.CallKey(name) }

// ExtensionKey is the key of the files that add members to a type defined elsewhere.
func ExtensionKey(typeName string) string { return facts.ExtensionKey(typeName) }

// ExtensionMethodKey is the key of the files that define an extension method of a name.
func ExtensionMethodKey(name string) string { return facts.ExtensionMethodKey(name) }

// IsNamed reports whether the expressions of a kind have an index into Body.Names.
func IsNamed(op Op) bool { return facts.IsNamed(op) }

// StartsUpper reports whether a name starts with a capital.
func StartsUpper(name string) bool { return facts.StartsUpper(name) }
