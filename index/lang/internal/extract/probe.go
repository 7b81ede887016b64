package extract

import (
	"unicode"
	"unicode/utf8"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/rule"
	"sextant/index/lang/internal/syntax"
)

const noCursor = -1

// A Probe is what one file knows of the word under a cursor.
type Probe struct {
	// Start and End are the word's bytes. They are equal if there is no word.
	Start, End int
	Kind       ProbeKind
	// Expr, in Body and written in Scope, is the meaning of a ProbeExpr.
	Expr  facts.ExprID
	Scope facts.Scope
	Body  *facts.Body
	// Args counts the arguments if the word is called and may be overloaded,
	// and is otherwise -1.
	Args int
	// Import is the meaning of a ProbeImport.
	Import facts.Import
	// Defs and Header are those of the probed text.
	Defs   []facts.Def
	Header *facts.Header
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

// Probe describes the word at, or just before, a byte offset. A nil Table is
// that of a file with no code.
func (t *Table) Probe(text []byte, scoping *rule.Scoping, offset int) Probe {
	start, end := wordAt(text, min(max(offset, 0), len(text)))
	if t == nil || start == end {
		return Probe{Start: start, End: end, Kind: ProbeText}
	}
	x := t.newExtractor(text, scoping)
	x.Cursor = start
	x.run(x.classifyCursor)
	for _, s := range x.signatures {
		if s != (facts.Signature{Def: s.Def}) {
			x.Body.Signatures = append(x.Body.Signatures, s)
		}
	}
	p := x.probe
	if p.Start == p.End {
		p.Start, p.End = start, end
	}
	p.Body, p.Defs, p.Header = &x.Body, x.Defs, &x.Header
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

// classifyCursor sorts the word under the cursor by its place in the tree alone.
// Handlers then overrule this for the names that they understand.
func (x *Extractor) classifyCursor(root syntax.Node) {
	inner := root
	for n := range root.Descendants {
		if n.Contains(x.Cursor) {
			inner = n
		}
	}
	x.probe = Probe{Args: -1}
	switch {
	case inner.IsComment(), inner.IsText():
		x.probe.Kind = ProbeText
	case inner.Parent().IsError() && inner.KindEndsIn("identifier"):
		x.probe.Kind = ProbeExpr // of which nothing is known
	}
}

// probeAt notes that name means value, if the cursor is on it.
func (x *Extractor) probeAt(name syntax.Node, value facts.ExprID) {
	x.ProbeRange(name.Start(), name.End(), value)
}

// FoundImport notes that name, in the import that is added next, means imp.
func (x *Extractor) FoundImport(name syntax.Node, imp facts.Import) {
	if x.Label(name); name.Exists() {
		x.importedNames = append(x.importedNames, importedName{name.Start(), imp.Path})
	}
	if name.Contains(x.Cursor) {
		imp.Scope = x.scope()
		x.probe = Probe{Start: name.Start(), End: name.End(), Kind: ProbeImport, Import: imp, Args: -1}
	}
}
