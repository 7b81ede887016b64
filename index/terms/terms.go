// Package terms turns text into the terms that the index is searched by.
// Files, goals and commit messages all pass through it, so they always agree.
package terms

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"github.com/zeebo/xxh3"
	"golang.org/x/text/unicode/norm"
)

// A Term is the hash of a normalised word. The index never needs the word
// back, and hashes keep its dictionaries small and of fixed width.
type Term uint64

// A Field is a place where a term can occur. All fields share one dictionary.
type Field uint64

// The fields. Their values are arbitrary masks, but part of the cache format.
const (
	Body Field = 0                  // anywhere in the text
	Name Field = 0x9e3779b97f4a7c15 // in the name of a definition
	Path Field = 0xc2b2ae3d27d4eb4f // in the file's path
	Key  Field = 0x165667b19e3779f9 // a whole lang.Facts key
	Base Field = 0x27d4eb2f165667c5 // a whole file name, in lower case
)

// In returns the body term t as a term of field f.
func (t Term) In(f Field) Term { return t ^ Term(f) }

// Exact returns the term for s just as it is written.
func Exact(s string) Term { return Term(xxh3.HashString(s)) }

// Whole returns the term for an identifier as one word, so that validateToken
// and VALIDATE_TOKENS are the same.
func Whole(word string) Term {
	if isASCII(word) { // the usual case needs no parts, and so no memory
		whole := make([]byte, 0, maxWord)
		for i := range len(word) {
			if c := word[i]; c != '_' {
				whole = append(whole, byte(unicode.ToLower(rune(c))))
			}
		}
		return stemmed(whole)
	}
	var id identifier
	id.split(word)
	return stemmed(id.whole)
}

// Expand returns the terms of a word: the whole first, then its parts.
func Expand(word string) []Term {
	var id identifier
	id.split(word)
	return id.appendTerms(nil, stemmed)
}

// Of returns the terms of every word of text, with repeats.
func Of(text string) []Term {
	var all []Term
	var id identifier
	for _, word := range Words(text) {
		id.split(word)
		all = id.appendTerms(all, stemmed)
	}
	return all
}

// Parts returns the term of each word that [Split] gives.
func Parts(word string) (parts []Term) {
	for _, part := range Split(word) {
		parts = append(parts, Whole(part))
	}
	return parts
}

// Split cuts an identifier at underscores, case changes and digits, and
// lowers its case: HTTPServer2_url gives http, server, 2, url.
func Split(word string) (parts []string) {
	var id identifier
	id.split(word)
	for part := range id.parts {
		parts = append(parts, string(part))
	}
	return parts
}

// An identifier is a word cut into parts. It keeps its memory for the next word.
type identifier struct {
	whole []byte // the parts in lower case, end to end
	ends  []int  // where each part ends in whole
}

func (id *identifier) split(word string) {
	if !isASCII(word) {
		word = norm.NFKC.String(word)
	}
	id.whole, id.ends = slices.Grow(id.whole[:0], len(word)), id.ends[:0]
	start := 0
	cut := func() {
		if len(id.whole) > start {
			start = len(id.whole)
			id.ends = append(id.ends, start)
		}
	}
	var afterDigit, afterUpper bool
	for i, r := range word {
		digit, upper := unicode.IsDigit(r), unicode.IsUpper(r)
		if r == '_' || digit != afterDigit || upper && (!afterUpper || startsWord(word[i+utf8.RuneLen(r):])) {
			cut()
		}
		if r != '_' {
			id.whole = utf8.AppendRune(id.whole, unicode.ToLower(r))
		}
		afterDigit, afterUpper = digit, upper
	}
	cut()
}

func (id *identifier) parts(yield func([]byte) bool) {
	start := 0
	for _, end := range id.ends {
		if !yield(id.whole[start:end]) {
			return
		}
		start = end
	}
}

// appendTerms appends the term of the whole, and those of the distinct parts that
// are neither numbers nor single letters. The function term is stemmed, or one
// that remembers its results.
func (id *identifier) appendTerms(all []Term, term func(part []byte) Term) []Term {
	if len(id.ends) == 1 {
		return append(all, term(id.whole))
	}
	first := len(all)
	all = append(all, stemmed(id.whole))
	add := func(part []byte) {
		if len(part) < 2 || isDigit(part[0]) {
			return
		}
		if t := term(part); !slices.Contains(all[first:], t) {
			all = append(all, t)
		}
	}
	for part := range id.parts {
		add(part)
	}
	// A short name that ends in a number also gets the term of the name without it. So
	// OAuth2, whose parts are o, auth and 2, gives oauth.
	if len(id.ends) <= 3 && len(id.whole) > 0 && isDigit(id.whole[len(id.whole)-1]) {
		add(bytes.TrimRight(id.whole, "0123456789"))
	}
	return all
}

// startsWord reports whether a capital that follows another capital, and comes
// before rest, begins a word: the S of HTTPServer does, the L of URLs does not.
func startsWord(rest string) bool {
	r, size := utf8.DecodeRuneInString(rest)
	if r != 's' {
		return unicode.IsLower(r)
	}
	r, _ = utf8.DecodeRuneInString(rest[size:])
	return unicode.IsLower(r)
}

// maxStemmed is the length in bytes of the longest word that is stemmed. Longer
// ones are compounds, which are rarely inflected. It was chosen by eye.
const maxStemmed = 20

// Stem returns the stem of a lower-case English word, and any other word as it is.
func Stem(word string) string {
	if !mayInflect(word) || !isASCII(word) {
		return word
	}
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}

// mayInflect reports whether a word could end in one of the suffixes of the
// Snowball stemmer for English. The stemmer is slow, and is not run on other
// words.
func mayInflect[T string | []byte](word T) bool {
	n := len(word)
	if n < 4 || n > maxStemmed {
		return false
	}
	switch word[n-1] {
	case 'e', 'i', 's', 'y':
		return true
	}
	switch string(word[n-2:]) {
	case "al", "ed", "er", "ic", "ll", "ng", "nt", "on", "or", "sm", "ul":
		return true
	}
	return false
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
