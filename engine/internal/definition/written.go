package definition

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"sextant/index/lang"
)

// This file finds where a name in text begins and ends. No grammar says so there, and
// the marks around a word may belong to the name, to the sentence or to Markdown.

// maxExtent is how many bytes from the cursor a path or a qualified name may extend.
// It was chosen by eye, and keeps a very long line from being searched whole.
const maxExtent = 300

// A reading is one way to take the text under a cursor as a name.
type reading struct {
	// qualifier is what stands before the name, such as "order." or "Cart#". It may be "".
	qualifier, name string
	start, end      int // of the name
}

// qualifiers matches the "a.b::" at the end of a text.
var qualifiers = sync.OnceValue(func() *regexp.Regexp {
	c, separators := lang.AllConventions(), `[?&]?\.`
	for _, separator := range slices.Concat(c.ScopeSeparators, c.DocSeparators, c.MemberOperators) {
		separators += "|" + regexp.QuoteMeta(separator)
	}
	return regexp.MustCompile(`(?:[\pL\pN_$]+(?:` + separators + `))+$`)
})

// readingsOf returns the ways to take the word at text[start:end], the likeliest first:
// "valid?" before "valid", and "_Cart_" before the "Cart" that it emphasises.
func readingsOf(text []byte, start, end int) (readings []reading) {
	start, end = withEscapedUnderscores(text, start, end)
	qualifier := qualifiers().Find(text[max(0, start-maxExtent):start])
	add := func(from, to int) {
		nameStart := max(from, start)
		r := reading{string(text[from:nameStart]), strings.ReplaceAll(string(text[nameStart:to]), `\_`, "_"), nameStart, to}
		if r.name != "" && !slices.Contains(readings, r) {
			readings = append(readings, r)
		}
	}
	addWithEnding := func(from, to int) {
		add(from, to+len(endingAt(text, to)))
		add(from, to)
	}
	addWithEnding(start-len(qualifier), end)
	if from, to := withoutEmphasis(text, start-len(qualifier), end); to > max(from, start) {
		addWithEnding(from, to)
	}
	return readings
}

// endingAt returns the mark at an offset that may end a name, as in "valid?". The first
// character of an operator, as in "a!=b" and "a?.b", is none.
func endingAt(text []byte, offset int) string {
	for _, ending := range lang.AllConventions().NameEndings {
		rest, ok := bytes.CutPrefix(text[offset:], []byte(ending))
		isChain := ending == "?" && bytes.HasPrefix(rest, []byte(".")) && startsWord(rest[1:])
		if ok && !isChain && !bytes.HasPrefix(rest, []byte("=")) {
			return ending
		}
	}
	return ""
}

// beforeEnding moves a cursor that stands just after "valid?" back to the word.
func beforeEnding(text []byte, offset int) int {
	for _, ending := range lang.AllConventions().NameEndings {
		if word, ok := bytes.CutSuffix(text[:offset], []byte(ending)); ok && endsWord(word) && !startsWord(text[offset:]) {
			return len(word)
		}
	}
	return offset
}

// withEscapedUnderscores widens a word to all of `can\_invite`, as Markdown may spell it.
func withEscapedUnderscores(text []byte, start, end int) (int, int) {
	for bytes.HasPrefix(text[end:], []byte(`\_`)) {
		end = len(text) - len(bytes.TrimLeftFunc(text[end+1:], isInWord))
	}
	for start > 0 && bytes.HasPrefix(text[start-1:], []byte(`\_`)) && endsWord(text[:start-1]) {
		start = len(bytes.TrimRightFunc(text[:start-1], isInWord))
	}
	return start, end
}

// emphasis matches text between underscores, which Markdown shows in italics or in bold.
// Its groups are the two runs of underscores.
var emphasis = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[^\pL\pN_\\])(_{1,3})[^\s_](?:[^\n]|\n[^\n])*?(_{1,3})(?:[^\pL\pN_]|$)`)
})

// withoutEmphasis narrows a range by the underscores that open or close an emphasis.
// Those of "_private", of "__init__" and of a code span are part of the name.
func withoutEmphasis(text []byte, start, end int) (int, int) {
	line := text[bytes.LastIndexByte(text[:start], '\n')+1 : start]
	word := text[start:end]
	isSpecial := bytes.HasPrefix(word, []byte("__")) && bytes.HasSuffix(word, []byte("__")) && !bytes.ContainsFunc(word, unicode.IsUpper)
	if isSpecial || bytes.Count(line, []byte("`"))%2 == 1 {
		return start, end
	}
	limit := min(len(text), end+maxExtent)
	for from := max(0, start-maxExtent); from < end; {
		m := emphasis().FindSubmatchIndex(text[from:limit])
		if m == nil {
			break
		}
		if from+m[2] == start {
			start = from + m[3]
		}
		if from+m[5] == end {
			end = from + m[4]
		}
		from += m[5]
	}
	return start, end
}

func isInWord(r rune) bool {
	return r == '_' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}

func startsWord(text []byte) bool {
	r, _ := utf8.DecodeRune(text)
	return isInWord(r)
}

func endsWord(text []byte) bool {
	r, _ := utf8.DecodeLastRune(text)
	return isInWord(r)
}

// Written returns the name with the qualifier that stands before it in text, as in
// "json.dumps". That keeps a search from taking it for any other "dumps".
func (n Name) Written(text []byte) string {
	if n.Start == n.End {
		return ""
	}
	if word := string(text[n.Start:n.End]); len(n.Targets) == 0 && word == n.Text {
		return string(qualifiers().Find(text[max(0, n.Start-maxExtent):n.Start])) + word
	}
	return n.Text
}
