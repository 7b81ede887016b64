package extract

import (
	"slices"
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
	// Want counts the arguments if the word is called and may be overloaded.
	Want rule.Want
	// Role is what the word does with a ProbeExpr.
	Role facts.Role
	// Key, if known, is the field that the word means before all else, if there is one.
	Key facts.ExprID
	// Import is the meaning of a ProbeImport.
	Import facts.Import
	// Defs, which ends with the fields, and Header are those of the probed text.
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
	fields := x.finishFields()
	x.finishProbe(fields)
	for _, s := range x.signatures {
		if s != (facts.Signature{Def: s.Def}) {
			x.Body.Signatures = append(x.Body.Signatures, s)
		}
	}
	p := x.probe
	if p.Start == p.End {
		p.Start, p.End = start, end
	}
	p.Body, p.Defs, p.Header = &x.Body, slices.Concat(x.Defs, fields), &x.Header
	return p
}

// finishProbe gives the probed word its role. If it is the name of a field and no
// handler has found that it refers to something, it means that field.
func (x *Extractor) finishProbe(fields []facts.Def) {
	p := &x.probe
	for i, d := range fields {
		if p.Kind != ProbeExpr {
			x.probeField(d.NameStart, d.NameStart+len(d.Name), x.Expr(facts.OpDef, facts.Unknown, int32(len(x.Defs)+i)))
		}
	}
	p.Role = facts.Passed // which rules nothing out
	for _, m := range x.mentions {
		if int(m.Offset) < p.Start || int(m.Offset) >= p.End {
			continue
		}
		if m.Expr == p.Expr {
			p.Role = m.Role
		} else if m.Role == facts.Key {
			p.Key = m.Expr
		}
	}
}

// probeField is ProbeRange for the name of a field, which may have a "$" before it.
func (x *Extractor) probeField(start, end int, value facts.ExprID) {
	if x.Cursor == start-1 && x.Cursor != noCursor && x.Text[x.Cursor] == '$' {
		start--
	}
	x.ProbeRange(start, end, value)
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

// classifyCursor makes a first guess at the word under the cursor, from the kind of
// its node. Handlers then overrule this for the names that they understand.
func (x *Extractor) classifyCursor(root syntax.Node) {
	inner := root
	for n := range root.Descendants {
		if n.Contains(x.Cursor) {
			inner = n
		}
	}
	x.probe = Probe{}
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

// FoundImport notes that a name in the import that will be added next stands for imp.
func (x *Extractor) FoundImport(name syntax.Node, imp facts.Import) {
	if x.Label(name); name.Exists() {
		x.importedNames = append(x.importedNames, importedName{name.Start(), imp.Path})
	}
	if name.Contains(x.Cursor) {
		imp.Scope = x.scope()
		x.probe = Probe{Start: name.Start(), End: name.End(), Kind: ProbeImport, Import: imp}
	}
}
