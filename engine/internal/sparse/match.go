package sparse

import (
	"bytes"
	"math/bits"
	"unicode"
	"unicode/utf8"
)

// maxKeywords is how many keywords one pass can look for: a bit for each.
const maxKeywords = 64

// shortKeyword is the length up to which a keyword must be a whole word, or a
// whole part of an identifier: "io" is in readIO, but not in "action".
const shortKeyword = 3

// A matcher counts keywords in a text, ignoring case. It takes one pass however
// many keywords there are: a bit-parallel filter (shift-and) follows the first four
// bytes of all of them at once, and only what passes it is compared in full.
type matcher struct {
	keywords [][]byte
	// allowed[i][b] is the set of keywords that can have b as their i'th byte.
	allowed [4][256]uint64
}

func newMatcher(keywords []string) *matcher {
	m := new(matcher)
	for k, keyword := range keywords {
		m.keywords = append(m.keywords, []byte(keyword))
		for offset, r := range keyword {
			for variant, first := r, true; first || variant != r; variant, first = unicode.SimpleFold(variant), false {
				if utf8.RuneLen(variant) != utf8.RuneLen(r) {
					continue
				}
				for i, b := range []byte(string(variant)) {
					if offset+i < len(m.allowed) {
						m.allowed[offset+i][b] |= 1 << k
					}
				}
			}
		}
		for i := len(keyword); i < len(m.allowed); i++ {
			for b := range m.allowed[i] {
				m.allowed[i][b] |= 1 << k
			}
		}
	}
	return m
}

// count returns how often each keyword occurs in text.
func (m *matcher) count(text []byte) (counts [maxKeywords]int32) {
	verify := func(at int, candidates uint64) {
		for ; candidates != 0; candidates &= candidates - 1 {
			if k := bits.TrailingZeros64(candidates); occursAt(text, at, m.keywords[k]) {
				counts[k]++
			}
		}
	}
	// Each of one, two and three holds the keywords that match that many of the last bytes.
	var one, two, three uint64
	for i, b := range text {
		if four := three & m.allowed[3][b]; four != 0 {
			verify(i-3, four)
		}
		one, two, three = m.allowed[0][b], one&m.allowed[1][b], two&m.allowed[2][b]
	}
	verify(len(text)-3, three)
	verify(len(text)-2, two)
	verify(len(text)-1, one)
	return counts
}

func occursAt(text []byte, at int, keyword []byte) bool {
	end := at + len(keyword)
	if end > len(text) {
		return false
	}
	if len(keyword) <= shortKeyword && (!isBoundary(text, at) || !isBoundary(text, end)) {
		return false
	}
	return bytes.EqualFold(text[at:end], keyword)
}

// isBoundary reports whether a word or a part of an identifier can start or
// end just before text[i].
func isBoundary(text []byte, i int) bool {
	if i == 0 || i == len(text) {
		return true
	}
	lower := func(i int) bool { return i < len(text) && 'a' <= text[i] && text[i] <= 'z' }
	upper := func(i int) bool { return 'A' <= text[i] && text[i] <= 'Z' }
	switch {
	case lower(i - 1):
		return !lower(i)
	case upper(i-1) && upper(i):
		return lower(i + 1) // the E of IOError
	case upper(i - 1):
		return !lower(i)
	}
	return true
}
