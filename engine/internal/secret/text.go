package secret

import (
	"slices"
	"strings"
	"sync"
	"unicode"
)

// wordSet makes a set of the words in a list, on first use.
func wordSet(list string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for word := range strings.FieldsSeq(list) {
			set[word] = true
		}
		return set
	})
}

func isDigit(b byte) bool    { return '0' <= b && b <= '9' }
func isLower(b byte) bool    { return 'a' <= b && b <= 'z' }
func isUpper(b byte) bool    { return 'A' <= b && b <= 'Z' }
func isLetter(b byte) bool   { return isLower(b) || isUpper(b) }
func isAlnum(b byte) bool    { return isLetter(b) || isDigit(b) }
func isWordByte(b byte) bool { return isAlnum(b) || b == '_' }
func isBlank(b byte) bool    { return b == ' ' || b == '\t' }
func isSpace(b byte) bool    { return isBlank(b) || b == '\n' || b == '\r' }
func isQuote(b byte) bool    { return b == '"' || b == '\'' || b == '`' }

func isOneOf(b byte, set string) bool { return strings.IndexByte(set, b) >= 0 }

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// byteAt returns 0 for an offset outside the text.
func byteAt(text string, at int) byte {
	if at < 0 || at >= len(text) {
		return 0
	}
	return text[at]
}

// skip returns the offset of the first byte from at on that fails a test.
func skip(text string, at int, test func(byte) bool) int {
	for at < len(text) && test(text[at]) {
		at++
	}
	return at
}

// skipBack returns where the bytes before at that pass a test start.
func skipBack(text string, at int, test func(byte) bool) int {
	for at > 0 && test(text[at-1]) {
		at--
	}
	return at
}

// trimmed returns a span without the white space around it.
func trimmed(text string, s Span) Span {
	s.Start = skip(text[:s.End], s.Start, isSpace)
	return Span{s.Start, max(s.Start, skipBack(text, s.End, isSpace))}
}

// lineEnd returns the offset of the first line break from at on, or the end of the text.
func lineEnd(text string, at int) int {
	if i := strings.IndexByte(text[at:], '\n'); i >= 0 {
		return at + i
	}
	return len(text)
}

// lineBefore returns what stands before at on its line, as far back as reach.
func lineBefore(text string, at int) string {
	before := text[max(0, at-reach):at]
	return before[strings.LastIndexByte(before, '\n')+1:]
}

// head returns as much of a text as is needed to judge it.
func head(text string) string { return text[:min(len(text), 128)] }

// tail returns the last bytes of a text. A pattern that ends in "$" is tried on
// those alone, since it costs as much as the text is long.
func tail(text string) string { return text[max(0, len(text)-48):] }

// wordsOf splits a name into lower-case words and numbers: "dbPass2" into "db", "pass" and "2".
func wordsOf(name string) (words []string) {
	for piece := range pieces(name) {
		words = append(words, strings.ToLower(piece.of(name)))
	}
	return words
}

// pieces yields the runs of digits in a text, and those of ASCII letters, cut where a
// capital starts a word.
func pieces(text string) func(yield func(Span) bool) {
	return func(yield func(Span) bool) {
		for at := 0; at < len(text); {
			end := at + 1
			switch b := text[at]; {
			case isDigit(b):
				end = skip(text, at, isDigit)
			case isUpper(b) && isUpper(byteAt(text, end)):
				if end = skip(text, at, isUpper); isLower(byteAt(text, end)) {
					end--
				}
			case isLetter(b):
				end = skip(text, end, isLower)
			default:
				at++
				continue
			}
			if !yield(Span{at, end}) {
				return
			}
			at = end
		}
	}
}
