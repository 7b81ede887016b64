package todo

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"sextant/engine/answer"
	"sextant/index/lang"
)

// Both limits were chosen by eye.
const (
	// maxLines bounds a goal that runs on into commented-out code.
	maxLines = 8
	// maxLineLength keeps minified files from costing more than one pass.
	maxLineLength = 1000
)

var markerWords = [][]byte{[]byte("TODO"), []byte("FIXME"), []byte("GOAL:")}

// commentSyntax is how the comments of any language are written.
type commentSyntax struct {
	// marker matches a word such as TODO, with any owner or ticket, as in "TODO(ana):".
	marker *regexp.Regexp
	// opener matches the start of a comment. It is used for files that have no grammar.
	opener *regexp.Regexp
	// closer matches from the end of a block comment to the end of the line.
	closer *regexp.Regexp
	// leaders are the characters that open or decorate a comment's line.
	leaders string
}

var syntax = sync.OnceValue(func() *commentSyntax {
	c := lang.AllConventions()
	// A block comment may end in a whole row of stars, and a template's tag in a mark that
	// trims the space after it, as "-%>" does.
	closers := strings.ReplaceAll(anyOf(c.CommentClosers), `\*`, `\*+`)
	return &commentSyntax{
		marker:  regexp.MustCompile(`\b(?:(?:TODO|FIXME)(?:\([^)]*\):?|:|\s+-|\s|$)|GOAL:)`),
		opener:  regexp.MustCompile(`(?:^|\s)` + anyOf(c.CommentOpeners) + `|^\s*\*\s`),
		closer:  regexp.MustCompile(`\s*[-~]?` + closers + `.*`),
		leaders: " \t@" + strings.Join(c.CommentOpeners, ""),
	}
})

// anyOf returns a pattern that matches any one of some texts.
func anyOf(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = regexp.QuoteMeta(text)
	}
	return "(?:" + strings.Join(quoted, "|") + ")"
}

// A commentLine is the part of one line that lies in a comment.
type commentLine struct {
	text   []byte
	start  int  // offset of text
	column int  // of text
	alone  bool // no code comes before it
	// block is the comment that it is part of. It is zero in prose, and for a comment that
	// was found by its line alone.
	block block
}

// inComments finds marked goals. Every line of prose counts as a comment.
func inComments(l *lang.Language, text []byte) []answer.Todo {
	if !hasMarkerWord(text) {
		return nil // the usual case needs no parse
	}
	comments := blocksIn(l, text)

	var goals []answer.Todo
	var first commentLine // of the goal that the next line may continue
	lines, offset := 0, 0 // lines is that goal's length so far, or 0 if there is none
	for line := range bytes.Lines(text) {
		c := commentOn(l, comments, bytes.TrimRight(line, "\r\n"), offset)
		offset += len(line)
		if start, from, ok := findMarker(c.text); ok {
			body, end := c.textFrom(from)
			goals = append(goals, answer.Todo{Text: body, Start: c.start + start, End: end})
			first, lines = c, 1
		} else if body, end := c.textFrom(0); 0 < lines && lines < maxLines && body != "" && c.continues(first, body, l) {
			g := &goals[len(goals)-1]
			g.Text, g.End = strings.TrimSpace(g.Text+" "+body), end
			lines++
		} else {
			lines = 0
		}
		if lines > 0 && c.block.opener == "" && syntax().closer.Match(c.text) {
			lines = 0
		}
	}
	return slices.DeleteFunc(goals, func(g answer.Todo) bool { return !strings.ContainsFunc(g.Text, unicode.IsLetter) })
}

func hasMarkerWord(text []byte) bool {
	return slices.ContainsFunc(markerWords, func(w []byte) bool { return bytes.Contains(text, w) })
}

// commentOn returns the comment on the line at offset, if there is one.
func commentOn(l *lang.Language, comments []block, line []byte, offset int) commentLine {
	if line = bytes.TrimRight(line, " \t"); len(line) == 0 || len(line) > maxLineLength {
		return commentLine{start: offset}
	}
	// A line may hold several comments. Take the one with its last marker, or else its first.
	first, last := offset, offset+len(line)
	if hasMarkerWord(line) {
		if m := syntax().marker.FindAllIndex(line, -1); m != nil {
			first, last = offset+m[len(m)-1][0], offset+m[len(m)-1][0]+1
		}
	}
	b, inBlock := blockIn(comments, first, last)
	from, to, opensAt := len(line), len(line), len(line)
	switch {
	case inBlock:
		from, to = max(b.start-offset, 0), min(b.end-offset, len(line))
		opensAt = max(from-len(b.opener), 0)
	case l.IsProse():
		from, opensAt = 0, 0
	case !l.IsCode():
		if m := syntax().opener.FindIndex(line); m != nil {
			from, opensAt = m[0], m[0]
		}
	}
	text := bytes.TrimRight(line[from:to], " \t")
	return commentLine{text: text, start: offset + from, column: from, alone: len(bytes.TrimSpace(line[:opensAt])) == 0, block: b}
}

// findMarker returns the range of the marker in a comment. In the middle of a
// sentence only a marker with a colon counts: "a TODO list" is no goal.
func findMarker(comment []byte) (start, end int, ok bool) {
	if !hasMarkerWord(comment) {
		return 0, 0, false
	}
	for _, m := range syntax().marker.FindAllIndex(comment, -1) {
		before := comment[:m[0]]
		if len(bytes.TrimLeft(before, syntax().leaders)) == 0 || comment[m[1]-1] == ':' && bytes.HasSuffix(before, []byte(" ")) {
			return m[0], m[1], true
		}
	}
	return 0, 0, false
}

// textFrom returns the comment's text from an index on, and the offset of its end.
func (c commentLine) textFrom(from int) (string, int) {
	text := c.text[from:]
	if m := syntax().closer.FindIndex(text); m != nil {
		text = text[:m[0]]
	}
	end := c.start + from + len(text)
	if from == 0 {
		text = bytes.TrimLeft(text, syntax().leaders)
	}
	return strings.TrimSpace(string(text)), end
}

// otherMatter matches the start of a comment's line that is no part of a goal above
// it: a new block, a licence, or a directive to a tool.
var otherMatter = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*(?:/\*|<!--)|^\W*(?:` +
		`(?:Copyright|COPYRIGHT)\b|(?i:copyright) *(?:\(c\)|©|\d{4})|[(][cC][)] *\d{4}|SPDX-|All [Rr]ights [Rr]eserved` +
		`|Licen[cs]ed (?:under|to)\b|Licen[cs]e:|(?:The )?(?:MIT|ISC|Apache|BSD|GNU)\b.* Licen[cs]e\b` +
		`|This (?:[Ss]ource|file|program|library|software|code)\b.*(?:[Ll]icen[cs]e|is free software|is part of|subject to the terms)` +
		`|Use of this source code|Permission is hereby granted|Redistribution and use|Code generated\b` +
		`|go:[a-z]+|eslint-|prettier-ignore|(?:en)?coding[:=]|frozen_string_literal:|(?:rubocop|pylint|mypy|ruff|nolint):|noqa\b` +
		`)|^[^\w©]*(?:©|@(?:licen[cs]e|copyright|ts-))`)
})

// continues reports whether c, which says body, carries on the goal that began in first.
func (c commentLine) continues(first commentLine, body string, l *lang.Language) bool {
	switch {
	case otherMatter().Match(c.text):
		return false
	case c.block == first.block && c.block != block{}:
		return true
	case c.block.opener != "" || first.block.opener != "":
		// A template has no comments by line, so a long one is often written as several.
		initial, _ := utf8.DecodeRuneInString(body)
		return c.block.opener == first.block.opener && c.alone && first.alone && unicode.IsLower(initial)
	case l.IsProse():
		// A list item or a heading starts something new.
		return !strings.ContainsRune("-*#+`<", rune(bytes.TrimSpace(c.text)[0]))
	}
	return c.alone && (first.alone || c.column == first.column)
}
