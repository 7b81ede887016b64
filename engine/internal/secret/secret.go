// Package secret finds the passwords, tokens and keys in a text, so that they can be
// kept out of what Sextant hands on.
//
// One pass over the text looks for clues (clues.go). A clue leads to one of three
// kinds of secret:
//
//   - a token whose format gives its issuer away (tokens.go), or a private key (keys.go);
//   - a credential in its usual place in a URL, a header or a command (places.go);
//   - a value that is given to a secret's name (given.go). The plainer the name
//     (names.go), the less like a secret the value has to look (values.go).
//
// docs/dev/secrets.md says how well that works.
package secret

import (
	"cmp"
	"slices"
	"strings"
)

// Masked stands in the place of a secret.
const Masked = "[masked]"

// A Span is a range of bytes in a text.
type Span struct{ Start, End int }

func (s Span) of(text string) string { return text[s.Start:s.End] }

// Find returns the secrets in the text of a file, in order. None holds a line
// break. In a file that is [Withheld], every value is a secret. For text that is
// no file's, such as a commit's subject, the path is "".
func Find(path, text string) []Span {
	if len(text) < shortestRemembered {
		return find(path, text)
	}
	return recent().find(path, text)
}

func find(path, text string) []Span {
	if Withheld(path) {
		return allValues(text)
	}
	s := newSearch(path, text)
	s.followClues()
	// A secret may stand in other places too, with no name beside it.
	var found Set
	for _, span := range s.found {
		found.Add(span.of(text))
	}
	return byLine(text, append(s.found, found.Find(text)...))
}

// Mask returns the text of a file with [Masked] for each secret. No line moves.
func Mask(path, text string) string { return Replace(text, Find(path, text)) }

// Replace puts [Masked] in the place of spans, which are in order and do not overlap.
func Replace(text string, spans []Span) string {
	if len(spans) == 0 {
		return text
	}
	var out strings.Builder
	at := 0
	for _, span := range spans {
		out.WriteString(text[at:span.Start])
		out.WriteString(Masked)
		at = span.End
	}
	out.WriteString(text[at:])
	return out.String()
}

// Within returns the parts of some spans that lie in another, counted from its start.
func Within(spans []Span, outer Span) (parts []Span) {
	for _, span := range spans {
		if start, end := max(span.Start, outer.Start), min(span.End, outer.End); start < end {
			parts = append(parts, Span{start - outer.Start, end - outer.Start})
		}
	}
	return parts
}

// byLine sorts spans, joins those that overlap, and cuts them at line breaks. The
// space around each piece is left out of it.
func byLine(text string, spans []Span) (pieces []Span) {
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	for i := 0; i < len(spans); {
		joined := spans[i]
		for i++; i < len(spans) && spans[i].Start <= joined.End; i++ {
			joined.End = max(joined.End, spans[i].End)
		}
		at := joined.Start
		for line := range strings.Lines(joined.of(text)) {
			if piece := trimmed(text, Span{at, at + len(line)}); piece.Start < piece.End && piece.of(text) != Masked {
				pieces = append(pieces, piece)
			}
			at += len(line)
		}
	}
	return pieces
}
