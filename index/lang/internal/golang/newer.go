package golang

import (
	"bytes"
	"slices"

	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

// genericMethod matches a method's head up to its parameters. Its groups are the
// two ends of the type parameters.
var genericMethod = lazy.Regexp(`^func \([^()]*\) ?[\pL\pN_]+(\[).*?(\]\()`)

// newOfValue matches a call of new whose argument cannot be a type: it starts with a
// literal or an operator, or goes on to a call, a literal's braces or an operator.
var newOfValue = lazy.Regexp(`(?:^|[^\pL\pN_.])(new)\((?:[-+!^&"'\x60\d]|[\pL\pN_.*\[\]]+(?:[({]| ?[-+/%<>=!|&]| \*))`)

// withoutNewSyntax rewrites what is newer than the grammar. Go 1.26's new(value)
// becomes (value). The type parameters of Go 1.27's generic methods become the
// first of their parameters, so that they still hide other names.
func withoutNewSyntax(text []byte) []byte {
	var prepared []byte
	offset := 0
	writable := func(start, end int) []byte {
		if prepared == nil {
			prepared = bytes.Clone(text)
		}
		return prepared[offset+start : offset+end]
	}
	for line := range bytes.Lines(text) {
		if isGenericMethod(line) {
			if m := genericMethod().FindSubmatchIndex(line); m != nil {
				copy(writable(m[2], m[3]), "(")
				copy(writable(m[4], m[5]), ", ")
			}
		}
		if bytes.Contains(line, []byte("new(")) {
			for _, m := range newOfValue().FindAllSubmatchIndex(line, -1) {
				if !startsType(line[m[3]+1 : m[1]]) {
					syntax.Blank(writable(m[2], m[3]))
				}
			}
		}
		offset += len(line)
	}
	if prepared == nil {
		return text
	}
	return prepared
}

// startsType reports whether what looks like the start of a value ends in a keyword
// that starts a type.
func startsType(start []byte) bool {
	return slices.ContainsFunc([]string{"func(", "struct{", "interface{", "chan<"}, func(s string) bool { return bytes.HasSuffix(start, []byte(s)) })
}

// isGenericMethod is a quick test that avoids running the pattern on most lines.
func isGenericMethod(line []byte) bool {
	rest, ok := bytes.CutPrefix(line, []byte("func ("))
	if !ok {
		return false
	}
	_, rest, _ = bytes.Cut(rest, []byte(")"))
	i := bytes.IndexAny(rest, "([")
	return i >= 0 && rest[i] == '['
}
