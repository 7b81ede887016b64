package layer

import (
	"bytes"
	"path"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// A Reference is a key that needs no provider, since it spells the path of a file or the name of a
// definition. It stands where no compiler looks: in a string, in settings or in markup. Package
// reference finds what it means.
type Reference struct {
	Form Form
	// Name is a path, or else has dots between its names.
	Name string
	// Family, if set, is that of the language in which a name must be defined.
	Family string
	// At is where the last name is written.
	At int
}

// A Form says how a Reference is followed.
type Form uint8

// The forms. Those of paths come first.
const (
	Path       Form = iota // from the file's folder or one above, or from a folder of public files
	PathEnding             // the end of a path, which may lack a script's extension
	StyleSheet             // as Sass and its kin import one
	Pattern                // files and folders, by a glob from the file's folder
	FullName               // of a definition or a module
	NameEnding             // the end of the full name of a type, or of a member with its type
	Helper                 // a method that all templates have
)

// IsPath reports whether references of the form lead to files by their paths.
func (f Form) IsPath() bool { return f < FullName }

// AnyWord is the word of the references that may mean any file.
const AnyWord = "*"

// Word returns what the reference has in common with all that it can mean.
func (r Reference) Word() string {
	switch {
	case r.Form == Pattern:
		return AnyWord
	case r.Form.IsPath():
		return WordOfPath(r.Name)
	}
	return facts.LastName(r.Name)
}

// WordOfPath returns the Word of the references to a file. Sass leaves out a partial's underscore.
func WordOfPath(file string) string {
	return facts.ModuleStem("/" + strings.TrimLeft(path.Base(file), "_."))
}

// ReferenceKey lists the files with a stored Reference of some Word.
func ReferenceKey(word string) string { return "R" + word }

// MaxReference is the most bytes that a reference may take. It was chosen by eye.
const MaxReference = 200

// Refer records that a node spells a reference, if all of its text is known. The reference is that
// text with something before and after it.
func (r *Reader) Refer(form Form, before string, n syntax.Node, after string) {
	if text, ok := r.Literal(n); ok && text != "" {
		r.References = append(r.References, Reference{Form: form, Name: before + text + after, At: r.KeySpan(n).Start})
	}
}

// readString records what a literal spells, if that looks like a path or a full name.
func (r *Reader) readString(n syntax.Node) {
	text := n.Bytes()
	if len(text) > MaxReference || !bytes.ContainsAny(text, `.\:@`) || bytes.IndexByte(text, ' ') >= 0 {
		return
	}
	span := contentOf(n)
	text = r.Text[span.Start:max(span.Start, span.End)]
	if isImported(n) {
		return
	}
	// A file's name alone says too little, unless the code puts its own folder before it.
	if IsPath(text) && (bytes.IndexByte(text, '/') >= 0 || startsAtOwnFolder(r.Text[max(span.Start-MaxReference/2, 0):span.Start])) {
		r.References = append(r.References, Reference{Form: Path, Name: string(text), At: span.Start})
	}
	name, last := DottedName(text)
	switch {
	case !strings.Contains(name, "."):
	case bytes.IndexByte(text, '@') > 0: // as in "BookController@show"
		if facts.StartsUpper(name) {
			r.References = append(r.References, Reference{Form: NameEnding, Name: name, At: span.Start + last})
		}
	case r.table.NamesModules && !r.isLabel(n), HasType(name) && (strings.Count(name, ".") > 1 || !facts.StartsUpper(name) || bytes.ContainsAny(text, `\:`)):
		r.References = append(r.References, Reference{Form: FullName, Name: name, At: span.Start + last})
	}
}

// isImported reports whether a string is in an import, an export or an include, which makes an edge of its own.
func isImported(n syntax.Node) bool {
	kind := n.Parent().Kind()
	return strings.Contains(kind, "port_") || strings.Contains(kind, "include") || IsOneOf(n.Parent().Previous(), "require require_relative import")
}

// isLabel reports whether a string only names something else after a module: an entry or a logger.
func (r *Reader) isLabel(n syntax.Node) bool {
	label, _ := r.table.Entry(n.Parent())
	return label == n || r.CallAt(n.Parent().Parent()).Is("getLogger get_logger assertLogs")
}

func startsAtOwnFolder(before []byte) bool {
	before = before[bytes.LastIndexByte(before, '\n')+1:]
	for _, mark := range [...]string{"__dir", "__DIR__", "__file__", "import.meta.", "Url"} {
		if bytes.Contains(before, []byte(mark)) {
			return true
		}
	}
	return false
}

// IsPathByte reports whether a byte may be in a path that IsPath accepts.
func IsPathByte(c byte) bool {
	return isWordByte(c) || c >= 0x80 || strings.IndexByte("./-+@~", c) >= 0
}

// IsPath reports whether a text looks like the path of a file, and not like a URL. It needs an extension,
// unless it is plainly relative.
func IsPath(text []byte) bool {
	base := text[bytes.LastIndexByte(text, '/')+1:]
	isRelative := bytes.HasPrefix(text, []byte("./")) || bytes.HasPrefix(text, []byte("../"))
	if len(base) == 0 || base[len(base)-1] == '.' || bytes.HasPrefix(text, []byte("//")) || !isRelative && bytes.LastIndexByte(base, '.') < 1 {
		return false
	}
	for _, c := range text {
		if !IsPathByte(c) {
			return false
		}
	}
	return true
}

// DottedName returns a name that is qualified in any language's way with dots alone, and where its last
// part starts. The name is "" if the text is anything else.
func DottedName(text []byte) (name string, last int) {
	var dotted []byte
	for i := len(text) - len(bytes.TrimLeft(text, `\`)); i < len(text); {
		start := i
		for i < len(text) && isWordByte(text[i]) {
			i++
		}
		if i == start || '0' <= text[start] && text[start] <= '9' {
			return "", 0
		}
		dotted, last = append(append(dotted, '.'), text[start:i]...), start
		next := len(text) - len(bytes.TrimLeft(text[i:], `.\:@$#`))
		if next-i > len("::") || next == len(text) && next > i {
			return "", 0
		}
		i = next
	}
	return strings.TrimPrefix(string(dotted), "."), last
}

// HasType reports whether a dotted name ends in a type or in a member of one, going by its capitals.
func HasType(name string) bool {
	return facts.StartsUpper(facts.LastName(name)) || facts.StartsUpper(facts.LastName(facts.OuterSpace(name)))
}
