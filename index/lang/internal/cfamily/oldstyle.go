package cfamily

import (
	"bytes"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

// oldStyleHead matches the end of a text that stops before the body of an old-style
// definition, whose parameters are declared after the brackets. Its group holds the
// stars of the result type.
var oldStyleHead = lazy.Regexp(`(?m)^\w[\w \t]*(\*[\s*]*)\w+ ?\([\w\s,]+\)[ \t\r]*\n(?:[^{}\n;]+;[^{}\n]*\n)+\z`)

// maxOldStyleHead is how many bytes such a head may have. It was chosen by eye.
const maxOldStyleHead = 1000

// withoutOldStylePointers blanks those stars. The grammar reads an old-style
// definition only if it does not return a pointer.
func withoutOldStylePointers(text []byte) []byte {
	prepared := text
	for at := 0; ; at++ {
		i := bytes.Index(text[at:], []byte("\n{"))
		if i < 0 {
			return prepared
		}
		at += i + 1
		if lastLine := text[bytes.LastIndexByte(text[:at-1], '\n')+1 : at]; !bytes.Contains(lastLine, []byte(";")) {
			continue
		}
		start := max(at-maxOldStyleHead, 0)
		if m := oldStyleHead().FindSubmatchIndex(text[start:at]); m != nil {
			prepared = blankInCopy(prepared, text, start+m[2], start+m[3])
		}
	}
}

// visitParameters takes a bare name in the brackets for an old-style parameter.
func visitParameters(x *extract.Extractor, n syntax.Node) facts.ExprID {
	for c := range n.Children {
		if c.Kind() == "identifier" {
			x.Declare(c, facts.Unknown)
		} else {
			x.Visit(c)
		}
	}
	return facts.Unknown
}

// blankInCopy blanks a range of prepared, which it copies first if that is still the original.
func blankInCopy(prepared, original []byte, start, end int) []byte {
	if &prepared[0] == &original[0] {
		prepared = bytes.Clone(original)
	}
	syntax.Blank(prepared[start:end])
	return prepared
}
