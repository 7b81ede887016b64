package cfamily

import (
	"bytes"
	"regexp"

	"sextant/index/lang/internal/lazy"
)

var cppOnlyLine = lazy.Regexp(`^(#include <\w+>|class \w[\w ]*(\s*[{;]|\s*:\s*\w|\r?\n)|namespace( [\w:]+)?\s*\{|template\s*<|struct \w+ : \w| {0,2}(public|private|protected):\r?\n)`)

// isCPlusPlus reports whether a text has a line that C does not allow. Both
// languages name their headers .h.
func isCPlusPlus(text []byte) bool {
	rest := text
	for line := range bytes.Lines(text) {
		// Checking the first letters avoids running the pattern on most lines.
		switch start := bytes.TrimLeft(line, " "); string(start[:min(len(start), 5)]) {
		case "#incl": // only the headers of C++'s library have no extension
			if !bytes.Contains(line, []byte(".")) && cppOnlyLine().Match(rest) {
				return true
			}
		case "class", "names", "templ", "publi", "priva", "prote":
			if cppOnlyLine().Match(rest) {
				return true
			}
		case "struc":
			if bytes.Contains(line, []byte(" : ")) && cppOnlyLine().Match(rest) {
				return true
			}
		}
		rest = rest[len(line):]
	}
	return false
}

// annotations match a macro, as their first group, that stands where the
// grammars expect a name: "class API_EXPORT Name {" and "char * __init name(".
var annotations = []struct {
	clue    []byte
	pattern func() *regexp.Regexp
}{
	{[]byte("class "), lazy.Regexp(`^class ([A-Z][A-Z0-9_]+) \w+(?: final)?\s*(?:\{|:[^:]|$)`)},
	{[]byte(" __"), lazy.Regexp(`^(?:\w[\w ]*\*|[\w ]*(?:(?:struct|enum) \w+|_t)) (__[a-z_]+) \w+\([^;]*$`)},
}

// withoutAnnotations blanks such macros in lines that start in the first column.
func withoutAnnotations(text []byte) []byte {
	prepared, start := text, 0
	for line := range bytes.Lines(text) {
		for _, a := range annotations {
			if line[0] < 'A' || !bytes.Contains(line, a.clue) {
				continue
			}
			if m := a.pattern().FindSubmatchIndex(line); m != nil {
				prepared = blankInCopy(prepared, text, start+m[2], start+m[3])
			}
		}
		start += len(line)
	}
	return prepared
}
