// Package terms turns text into the terms that the index is searched by.
// Files, goals and commit messages all pass through it, so they always agree.
package terms

import (
	"slices"
	"strings"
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
func Whole(word string) Term { return Exact(Stem(strings.Join(Split(word), ""))) }

// Expand returns the terms of a word: the whole first, then its parts.
func Expand(word string) []Term { return expand(word, stemmed) }

// Of returns the terms of every word of text, with repeats.
func Of(text string) []Term {
	var all []Term
	for _, word := range Words(text) {
		all = append(all, Expand(word)...)
	}
	return all
}

func stemmed(part string) Term { return Exact(Stem(part)) }

func expand(word string, term func(part string) Term) []Term {
	parts := Split(word)
	if len(parts) == 1 {
		return []Term{term(parts[0])}
	}
	whole := strings.Join(parts, "")
	all := append(make([]Term, 0, len(parts)+2), stemmed(whole))
	add := func(part string) {
		if len(part) < 2 || isDigit(part[0]) {
			return
		}
		if t := term(part); !slices.Contains(all, t) {
			all = append(all, t)
		}
	}
	for _, part := range parts {
		add(part)
	}
	if len(parts) <= 3 && len(whole) > 0 && isDigit(whole[len(whole)-1]) {
		add(strings.TrimRight(whole, "0123456789")) // OAuth2 is about OAuth
	}
	return all
}

// Split cuts an identifier at underscores, case changes and digits, and
// lowers its case: HTTPServer2_url gives http, server, 2, url.
func Split(word string) []string {
	if !isASCII(word) {
		word = norm.NFKC.String(word)
	}
	var parts []string
	start := 0
	cut := func(end, next int) {
		if end > start {
			parts = append(parts, strings.ToLower(word[start:end]))
		}
		start = next
	}
	var prev rune
	for i, r := range word {
		switch {
		case r == '_':
			cut(i, i+1)
		case unicode.IsDigit(r) != unicode.IsDigit(prev):
			cut(i, i)
		case unicode.IsUpper(r) && (!unicode.IsUpper(prev) || startsWord(word[i+utf8.RuneLen(r):])):
			cut(i, i)
		}
		prev = r
	}
	cut(len(word), 0)
	return parts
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

// maxStemmed spares the stemmer long compounds, which are rarely inflected.
const maxStemmed = 20

// Stem returns the stem of a lower-case English word, and any other word as it is.
func Stem(word string) string {
	if len(word) < 4 || len(word) > maxStemmed || !isASCII(word) || isDigit(word[len(word)-1]) {
		return word
	}
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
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
