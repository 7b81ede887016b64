package secret

import (
	"strings"

	"sextant/engine/internal/lazy"
)

var (
	// keyHeader matches the end of the line that opens a private key: in PEM, PGP, PuTTY and OpenVPN.
	keyHeader = lazy.Regexp(`^(?:PRIVATE KEY(?: BLOCK)? ?----|Private-Lines: \d|Static key V1----)`)
	// keyField matches a line between that header and the key.
	keyField = lazy.Regexp(`^(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]*`)
)

func isBase64Byte(b byte) bool { return isAlnum(b) || isOneOf(b, "+/=") }

// followPrivateKey takes the lines of a key, whatever quotes, escapes or marks of a
// comment stand between them. Code that only names the header has none.
func (s *search) followPrivateKey(clue Span) int {
	text := s.text
	if !keyHeader().MatchString(text[clue.Start:min(len(text), clue.End+16)]) || strings.Contains(tail(lineBefore(text, clue.Start)), "-END") {
		return clue.End
	}
	const (
		shortestLine = 20
		longestGap   = 120 // room for indentation and for the code that joins two lines
	)
	var short []Span // the last line, and PGP's checksum, count if the footer follows
	last, taken := clue.End, false
	for at := clue.End; at < len(text) && at-last < longestGap; {
		switch {
		case text[at] == '\\':
			at += 2
		case !isBase64Byte(text[at]):
			at++
		case strings.HasPrefix(text[at:], "END ") || strings.HasPrefix(text[at:], "Private-MAC"):
			if taken {
				s.found = append(s.found, short...)
			}
			return at
		default:
			if m := keyField().FindString(text[at:min(len(text), at+longestGap)]); m != "" {
				at += len(m)
				last = at
				continue
			}
			line := Span{at, skip(text, at, isBase64Byte)}
			if at = line.End; line.End-line.Start >= shortestLine && (taken || lookOf(line.of(text)) > plain || line.End-line.Start >= 2*shortestLine) {
				s.found, short, last, taken = append(s.found, line), nil, at, true
			} else if !isOneOf(byteAt(text, at), "(.\"'") && line.End-line.Start > 2 || strings.HasSuffix(line.of(text), "=") && line.End-line.Start > 2 ||
				isQuote(byteAt(text, line.Start-1)) {
				short = append(short, line)
			}
		}
	}
	return last
}
