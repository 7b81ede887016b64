package terms

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxWord is the length in bytes of the longest word that is kept. Longer ones
// are encoded data, which nobody searches for. It was chosen by eye.
const maxWord = 80

// Words yields the searchable words of text with their byte offsets. Scripts
// that are written without spaces yield each pair of adjacent characters.
func Words(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for i := 0; i < len(text); {
			if c := text[i]; c < utf8.RuneSelf && !wordByte[c] {
				i++
				continue
			}
			if end := wordEnd(text, i); end > i {
				if word := text[i:end]; searchable(word) && !yield(i, word) {
					return
				}
				i = end
				continue
			}
			r, size := utf8.DecodeRuneInString(text[i:])
			if unspaced(r) {
				if pair := pairAt(text, i, size); pair != "" && !yield(i, pair) {
					return
				}
			}
			i += size
		}
	}
}

var wordByte = func() (table [256]bool) {
	for _, c := range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_" {
		table[c] = true
	}
	return table
}()

func wordEnd(text string, i int) int {
	for i < len(text) {
		if c := text[i]; wordByte[c] {
			i++
			continue
		} else if c < utf8.RuneSelf {
			break
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if unspaced(r) || !unicode.IsLetter(r) && !unicode.IsMark(r) {
			break
		}
		i += size
	}
	return i
}

// searchable keeps short numbers, which may be status codes or years, and
// drops other literals and single letters.
func searchable(word string) bool {
	switch {
	case len(word) < 2 || len(word) > maxWord:
		return false
	case isDigit(word[0]):
		return len(word) <= 5 && word[0] != '0' && (len(word) > 2 || !isDigit(word[1]))
	case word[0] == '_':
		return len(strings.Trim(word, "_")) > 1
	}
	return true
}

// pairAt returns the character at i with the next one, or alone if it has no
// neighbour on either side.
func pairAt(text string, i, size int) string {
	if next, n := utf8.DecodeRuneInString(text[i+size:]); unspaced(next) {
		return text[i : i+size+n]
	}
	if prev, _ := utf8.DecodeLastRuneInString(text[:i]); unspaced(prev) {
		return ""
	}
	return text[i : i+size]
}

// IsPair reports whether a result of [Words] is a pair of characters from a script that is
// written without spaces, and so may not be a real word.
func IsPair(word string) bool {
	r, _ := utf8.DecodeRuneInString(word)
	return unspaced(r)
}

// unspaced reports whether r is of a script that does not put spaces between
// words. That includes Hangul, whose particles attach to the word before them.
func unspaced(r rune) bool {
	const firstThai = 0xe00 // none of these scripts starts lower
	return r >= firstThai && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana,
		unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

// A Phrase is a 24-bit hash of three consecutive words of one line. It is only
// ever looked up among the phrases of one file, so it rarely collides.
type Phrase uint32

const phraseBits = 24

// PhraseOf returns the phrase made of three whole words.
func PhraseOf(a, b, c Term) Phrase {
	const mix = 0x9e3779b97f4a7c15 // the golden ratio, the usual factor of multiplicative hashing
	return Phrase(((a*mix+b)*mix + c) * mix >> (64 - phraseBits))
}
