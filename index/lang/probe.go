package lang

import (
	"unicode"
	"unicode/utf8"
)

const noCursor = -1

// A Probe is what one file knows of the word under a cursor.
type Probe struct {
	// Start and End are the word's bytes. They are equal if there is no word.
	Start, End int
	Kind       ProbeKind
	// Expr, in Body and written in Scope, is the meaning of a ProbeExpr.
	Expr  ExprID
	Scope Scope
	Body  *Body
	// Args counts the arguments if the word is called and may be overloaded,
	// and is otherwise -1.
	Args int
	// Import is the meaning of a ProbeImport.
	Import Import
	// Defs and Header are those of the probed text.
	Defs   []Def
	Header *Header
}

// A ProbeKind says what sort of word is under a cursor.
type ProbeKind uint8

// The sorts of word.
const (
	ProbeLocal  ProbeKind = iota // a local, a label or a keyword
	ProbeText                    // in a comment, a string or prose
	ProbeExpr                    // a reference, or the name of a Def
	ProbeImport                  // a name in an import
)

// Probe describes the word at, or just before, a byte offset.
func (l *Language) Probe(text []byte, offset int) Probe {
	start, end := wordAt(text, min(max(offset, 0), len(text)))
	if l.syntax == nil || start == end {
		return Probe{Start: start, End: end, Kind: ProbeText}
	}
	x := l.extract(text, start)
	for _, s := range x.signatures {
		if s != (Signature{Def: s.Def}) {
			x.body.Signatures = append(x.body.Signatures, s)
		}
	}
	p := x.probe
	if p.Start == p.End {
		p.Start, p.End = start, end
	}
	p.Body, p.Defs, p.Header = &x.body, x.defs, &x.header
	return p
}

func wordAt(text []byte, offset int) (start, end int) {
	inWord := func(r rune) bool {
		return r == '_' || r == '$' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
	}
	for offset > 0 && offset < len(text) && !utf8.RuneStart(text[offset]) {
		offset--
	}
	for start = offset; ; {
		r, size := utf8.DecodeLastRune(text[:start])
		if !inWord(r) {
			break
		}
		start -= size
	}
	for end = offset; ; {
		r, size := utf8.DecodeRune(text[end:])
		if !inWord(r) {
			return start, end
		}
		end += size
	}
}

// locate sorts the word under the cursor by its place in the tree alone.
// Handlers then overrule this for the names that they understand.
func (x *extractor) locate(root node) {
	if x.cursor == noCursor {
		return
	}
	inner := root
	for n := range root.descendants {
		if n.holds(x.cursor) {
			inner = n
		}
	}
	x.probe = Probe{Args: -1}
	switch kind := inner.kind(); {
	case inner.isComment(), textKinds[kind]:
		x.probe.Kind = ProbeText
	case inner.parent().kind() == "ERROR" && inner.hasSuffix("identifier"):
		x.probe.Kind = ProbeExpr // of which nothing is known
	}
}

// textKinds are the nodes, in any grammar, that hold words but not code.
var textKinds = words(`string string_content string_fragment template_string string_literal
	raw_string_literal interpreted_string_literal verbatim_string_literal string_literal_content
	multiline_string_fragment interpolated_string_expression system_lib_string jsx_text preproc_arg`)

// found notes that name means value, if the cursor is on it.
func (x *extractor) found(name node, value ExprID) {
	if name.holds(x.cursor) {
		x.probe = Probe{Start: name.start(), End: name.end(), Kind: ProbeExpr, Expr: value, Scope: x.scope(), Args: -1}
	}
}

// foundImport notes that name means imp, if the cursor is on it.
func (x *extractor) foundImport(name node, imp Import) {
	if name.holds(x.cursor) {
		imp.Scope = x.scope()
		x.probe = Probe{Start: name.start(), End: name.end(), Kind: ProbeImport, Import: imp, Args: -1}
	}
}
