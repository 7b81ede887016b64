package plain

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"sextant/index/lang/internal/lazy"
)

// This file names passages. The name labels a result, so it should tell one passage of
// a file from another.

// title names a passage by the words that open its first line of code, and returns where they
// start. In a template those are mostly a tag or a keyword, so a better name is looked for.
func title(text []byte, lines []line) (name string, start int) {
	for _, comments := range []bool{false, true} {
		for _, l := range lines {
			content := text[l.start:l.end]
			from := bytes.IndexFunc(content, unicode.IsLetter)
			if from < 0 || isComment(content) != comments {
				continue
			}
			if name = firstWords(content[from:]); isMarkup(content[:from], name) {
				name = markupTitle(text[l.start:lines[len(lines)-1].end], name)
			}
			return name, l.start + from
		}
	}
	return "", 0
}

// firstWords stops at the first punctuation, so that it has a key but not the key's value.
func firstWords(content []byte) string {
	const maxWords, maxSize = 4, 60
	to, words := len(content), 1
	for i, r := range string(content) {
		if r == ' ' {
			words++
		}
		if words > maxWords || i >= maxSize || !isOfName(r) {
			to = i
			break
		}
	}
	return string(bytes.TrimRight(content[:to], " .-"))
}

func isOfName(r rune) bool {
	return r == ' ' || r == '_' || r == '-' || r == '.' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}

// isComment also takes annotations, such as "@override", which name nothing.
func isComment(line []byte) bool {
	for _, opener := range commentOpeners {
		if bytes.HasPrefix(line, []byte(opener)) {
			return true
		}
	}
	return line[0] == '@' && !bytes.ContainsAny(line, " (")
}

// markupWords are HTML's elements, and the keywords of templates.
var markupWords = lazy.Words(`
	a abbr article aside b blockquote body br button caption center code col dd details dialog div dl doctype dt em fieldset figcaption
	figure footer form h1 h2 h3 h4 h5 h6 head header hr html i iframe img input label legend li link main meta nav noscript ol optgroup
	option p path pre script section select small span strong style summary svg table tbody td template textarea tfoot th thead title tr ul
	begin block case component content_for do each else elif elseif elsif end endblock endfor endforeach endif endsection extends for foreach
	forelse if include load php push range render set stop unless when while with yield`)

// isMarkup reports whether some words are a tag or a template's keyword, by the marks before them.
func isMarkup(before []byte, words string) bool {
	first, _, _ := strings.Cut(words, " ")
	return bytes.ContainsAny(before, "<{@%") && markupWords()[strings.ToLower(first)]
}

// markupClues are the texts after which a template says what a part of it is, the most telling
// first. None leads to the value of an input.
var markupClues = [][]string{
	{"<h1", "<h2", "<h3", "<h4", "<legend", "<caption", "<summary", "<title"},
	{"{% block ", "@section('", "content_for :", "{{ define \"", "{{define \""},
	{" id=\""},
	{"<label", "<dt", "<th", "<button"},
	{" name=\""},
	{"@include('", "@extends('", "{% include \"", "{% include '", "{% extends \"", "render \"", "render '", "partial: \"", "partial: '"},
	{" class=\""},
}

// markupTitle names a passage of a template after the first clue that it has, or else after
// its first word that is not markup.
func markupTitle(passage []byte, fallback string) string {
	for _, clues := range markupClues {
		name, at := "", len(passage)
		for _, clue := range clues {
			if i := bytes.Index(passage, []byte(clue)); 0 <= i && i < at {
				if found := afterClue(passage[i+len(clue):], clue); found != "" {
					name, at = found, i
				}
			}
		}
		if name != "" {
			return name
		}
	}
	// What is in quotes or in a tag of HTML may be a value, so only code and text are read.
	for line := range bytes.Lines(passage) {
		line, _, _ = bytes.Cut(line, []byte(`="`))
		words := strings.FieldsFunc(string(line), func(r rune) bool { return r == ' ' || !isOfName(r) })
		if i := slices.IndexFunc(words, isTelling); i >= 0 && bytes.ContainsAny(line, "%{@") {
			return firstWords([]byte(words[i]))
		}
	}
	return fallback
}

func isTelling(word string) bool {
	const minSize = 4
	return len(word) >= minSize && unicode.IsLetter(rune(word[0])) && !markupWords()[strings.ToLower(word)]
}

// afterClue returns the name that follows a clue, or "". That of an element is its text, or
// the key of the message that it shows.
func afterClue(rest []byte, clue string) string {
	if clue[0] == '<' {
		attributes, inside, _ := bytes.Cut(rest, []byte(">"))
		if len(attributes) > 0 && attributes[0] != ' ' {
			return "" // another element, such as <thead>
		}
		rest, _, _ = bytes.Cut(bytes.TrimSpace(inside), []byte("</"))
		if bytes.HasPrefix(rest, []byte("{")) || bytes.HasPrefix(rest, []byte("<%")) {
			rest = rest[bytes.IndexAny(rest, `'"`)+1:]
		}
	}
	if name := firstWords(bytes.TrimLeft(rest, ".")); strings.IndexFunc(name, unicode.IsLetter) == 0 {
		return name
	}
	return ""
}
