package goal

import (
	"path"
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file cuts a line into the words from which directions are read.

// A word is a word, a quotation or a mark of punctuation.
type word struct {
	// text is in lower case. It is "" for a quotation, which is never part of the grammar.
	text string
	// written is the word as the line has it, without any quotation marks.
	written    string
	start, end int
	isMark     bool
}

// contractions are spelled out, so that the grammar needs only the long forms.
var contractions = [][2]string{{"n't", "not"}, {"'s", "is"}, {"'d", "would"}}

// appendWords cuts a line whose typography has been made plain.
func appendWords(words []word, line string) []word {
	marksUntil := 0 // no word starts before it, which spares reading a long rule of dashes from each one
	for start := 0; start < len(line); {
		rest, length := line[start:], 0
		if start >= marksUntil {
			var run int
			if run, length = wordLength(rest); length == 0 {
				marksUntil = start + run
			}
		}
		first, size := utf8.DecodeRuneInString(rest)
		if n := quotationLength(rest); n > 0 {
			size, words = n, append(words, word{written: rest[1 : n-1], start: start, end: start + n})
		} else if length > 0 {
			size, words = length, appendWord(words, rest[:length], start)
		} else if !unicode.IsSpace(first) && first != '*' {
			words = append(words, word{text: rest[:size], start: start, end: start + size, isMark: true})
		}
		start += size
	}
	return words
}

// quotationLength returns the length of the quotation that a text starts with, marks included.
func quotationLength(text string) int {
	if !strings.Contains("`\"'", text[:1]) {
		return 0
	}
	if end := strings.IndexByte(text[1:], text[0]); end >= 0 {
		return end + 2
	}
	return 0
}

// wordLength returns the length of the word, name, path or glob that a text starts with, or 0.
// That is the start of a run of the characters that a path may have, which stops at end.
func wordLength(text string) (end, length int) {
	if text[0] == '\'' {
		return 0, 0
	}
	for end < len(text) {
		r, size := utf8.DecodeRuneInString(text[end:])
		if n := groupLength(text[:end], text[end:]); n > 0 {
			size = n
		} else if !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(`_./\:#-+$@*[]~'`, r) {
			break
		}
		end += size
	}
	run := strings.TrimRight(text[:end], ".:-'")
	if !strings.Contains(run, "/") {
		run = strings.TrimRight(run, "*") // Markdown's emphasis
	}
	if !strings.ContainsFunc(run, unicode.IsLetter) && !strings.ContainsFunc(run, unicode.IsDigit) {
		return end, 0
	}
	return end, len(run)
}

// groupLength returns the length of the brackets that continue a word, as those of "pay()",
// "app/(shop)/page.js" and "*.{js,ts}" do.
func groupLength(start, rest string) int {
	if start == "" || rest[0] != '(' && rest[0] != '{' {
		return 0
	}
	end := strings.IndexAny(rest[:min(len(rest), maxTokenSize)], ")} ")
	if end < 0 || rest[end] == ' ' || end > 1 && !strings.HasSuffix(start, "/") && !strings.HasSuffix(start, "*.") {
		return 0
	}
	return end + 1
}

// joinPath returns the i'th word together with those after it that finish a path with spaces in
// it, and the index of the last.
func joinPath(words []word, i int) (_ word, last int) {
	const maxSpaces = 5
	joined := at(words, i)
	hasExtension := func() bool { return strings.Contains(path.Base(joined.written)[1:], ".") }
	if joined.isQuoted() || !strings.Contains(joined.written, "/") || strings.HasSuffix(joined.written, "/") || hasExtension() {
		return joined, i
	}
	for last = i + 1; last <= i+maxSpaces && !at(words, last).isMark && !IsStopWord(at(words, last).text); last++ {
		if joined.written += " " + words[last].written; hasExtension() {
			return joined, last
		}
	}
	return words[i], i
}

func appendWord(words []word, written string, start int) []word {
	if !strings.ContainsAny(written, "/.") {
		bare := strings.TrimLeft(written, "*")
		start, written = start+len(written)-len(bare), bare
	}
	w := word{text: strings.ToLower(written), written: written, start: start, end: start + len(written)}
	if w.text == "dont" {
		w.text = "don't"
	}
	for _, c := range contractions {
		if stem, ok := strings.CutSuffix(w.text, c[0]); ok {
			w.text, w.written = stem, strings.TrimSuffix(written, c[0])
			return append(words, w, word{text: c[1], start: w.start, end: w.end})
		}
	}
	return append(words, w)
}

// isIn reports whether the word is one of a list, which has spaces between its items.
func (w word) isIn(list string) bool {
	for item := range strings.SplitSeq(list, " ") {
		if item == w.text {
			return true
		}
	}
	return false
}

func (w word) isPlural() bool {
	return strings.HasSuffix(w.text, "s") && !strings.HasSuffix(w.text, "ss")
}
func (w word) isQuoted() bool { return w.text == "" && w.written != "" }

// at returns one of some words. Beyond either end it returns a full stop.
func at(words []word, i int) word {
	if i < 0 || i >= len(words) {
		return word{text: ".", isMark: true}
	}
	return words[i]
}

// skip returns the index of the first word, from i on, that is not in a list.
func skip(words []word, i int, list string) int {
	const longest = 8 // bounds the work on a line that repeats one word
	for end := min(len(words), i+longest); i < end && words[i].isIn(list); {
		i++
	}
	return i
}

// follows returns the index after a pattern, if the words from i on fit it. A pattern has
// spaces between its steps. A step has bars between its choices, and ends in a question
// mark if it may be left out.
func follows(words []word, i int, pattern string) (end int, ok bool) {
	for step := range strings.FieldsSeq(pattern) {
		choices, optional := strings.CutSuffix(step, "?")
		fits := false
		for choice := range strings.SplitSeq(choices, "|") {
			fits = fits || choice == at(words, i).text
		}
		if fits {
			i++
		} else if !optional {
			return 0, false
		}
	}
	return i, true
}
