package facts

// A key is a word under which the index lists a file, so that a reverse question
// binds few files. Its first letter says what sort of key it is.

// ImportKey lists the files that import or use a module or a name.
func ImportKey(name string) string { return "i" + name }

// RenameKey lists the files that export a name under another.
func RenameKey(name string) string { return "r" + name }

// CallKey lists the files that call or inherit from a name.
func CallKey(name string) string { return "c" + name }

// ExtensionKey lists the files that add members to a type defined elsewhere.
func ExtensionKey(typeName string) string { return "e" + typeName }

// ExtensionMethodKey lists the files that define an extension method of a name.
func ExtensionMethodKey(name string) string { return "x" + name }

// SpaceKey lists the files that declare a namespace, or one inside it.
func SpaceKey(name string) string { return "s" + name }

// DeclarationKey lists the files that declare a top-level type, a submodule or a macro.
func DeclarationKey(name string) string { return "d" + name }

// NestedKey lists the files that define a constant of a name inside a type.
func NestedKey(name string) string { return "N" + name }

// AmbientKey lists the files with an ambient Def of a name.
func AmbientKey(name string) string { return "a" + name }

// ManifestKey lists the manifests of one kind.
func ManifestKey(language string) string { return "m" + language }

// GlobalKey lists the files that have a Global import.
const GlobalKey = "g"
