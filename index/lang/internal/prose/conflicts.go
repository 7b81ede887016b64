package prose

import (
	"bytes"
	"unicode/utf8"

	"sextant/index/lang/internal/syntax"
)

// withoutConflictMarkers blanks the marker lines of merge conflicts. The one between the
// sides looks like a title's underline, so unlike in code only one in each conflict goes:
// the first that is not exactly as long as the line above it, or else the last.
func withoutConflictMarkers(text []byte) []byte {
	if !bytes.Contains(text, []byte("\n>>>>>>>")) {
		return text
	}
	text = bytes.Clone(text)
	var opening, base, divider, above []byte
	sure := false
	for line := range bytes.Lines(text) {
		line = bytes.TrimRight(line, "\r\n")
		switch marker, _, _ := bytes.Cut(line, []byte(" ")); string(marker) {
		case "<<<<<<<":
			opening, base, divider, sure = line, nil, nil, false
		case "|||||||":
			base, divider, sure = line, nil, false
		case "=======":
			if !sure && len(line) == len(marker) {
				divider, sure = line, utf8.RuneCount(above) != len(line)
			}
		case ">>>>>>>":
			if opening != nil && divider != nil {
				for _, found := range [][]byte{opening, base, divider, line} {
					syntax.Blank(found)
				}
			}
			opening = nil
		}
		above = line
	}
	return text
}
