package overview

import (
	"html"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"sextant/engine/answer"
	"sextant/engine/internal/lazy"
	"sextant/engine/internal/secret"
	"sextant/index"
	"sextant/index/lang"
)

// This file quotes what a folder or a file says that it is for.

// A packageComment is one language's way to describe a folder.
type packageComment struct {
	extensions string
	// files are those that may have it, as paths from the folder. "%" stands for the folder's name.
	files string
	// pattern finds the comment near the start of a file, as its first group.
	pattern func() *regexp.Regexp
}

func packageComments() []packageComment {
	return []packageComment{
		{" go ", "doc.go %.go main.go *.go", goComment},
		{" py ", "__init__.py", docstring},
		{" rs ", "mod.rs lib.rs main.rs src/lib.rs src/main.rs ../%.rs", rustComment},
		{" java ", "package-info.java", javadoc},
		{" ex ", "../%.ex", moduledoc},
		{" js ts ", "index.ts index.js", jsdoc},
	}
}

var (
	goComment   = lazy.Regexp(`(?m)^(?:// ?|/\*\s*)((?:Package|Command) (?s:.*?))\n(?:\*/\n)?package `)
	docstring   = lazy.Regexp(`\A(?:\s*#.*\n)*\s*r?(?:"""|''')((?s:.*?))(?:"""|''')`)
	rustComment = lazy.Regexp(`(?m)^((?://!.*\n)+|/\*!(?s:.*?)\*/)`)
	javadoc     = lazy.Regexp(`/\*\*((?:[^*]|\*+[^*/])*)\*+/\s*(?:@.*\s*)*package `)
	moduledoc   = lazy.Regexp(`@moduledoc (?:~S)?"""((?s:.*?))"""`)
	jsdoc       = lazy.Regexp(`\A\s*/\*\*((?:[^*]|\*+[^*/])*@(?:packageDocumentation|module)\b)`)
	// commentMarks start the lines of those comments.
	commentMarks = lazy.Regexp(`(?m)^[ \t]*(?://!?|/\*!|\*/?)?[ \t]*`)
)

// purposeOf returns what a folder's README or package comment says, or a file's own comment.
func (v *survey) purposeOf(at string) *answer.Purpose {
	if f, isFile := v.s.Lookup(at); isFile {
		for _, c := range packageComments() {
			if isIn(c.extensions, extension(at)) {
				return v.quote(f, c.pattern())
			}
		}
		return nil
	}
	for _, f := range v.readmesIn(at) {
		if purpose := v.quote(f, nil); purpose != nil {
			return purpose
		}
	}
	for _, c := range packageComments() {
		for _, f := range v.filesFor(c, at) {
			if purpose := v.quote(f, c.pattern()); purpose != nil {
				return purpose
			}
		}
	}
	return nil
}

// readmesIn leaves out translations, such as "README.zh.md".
func (v *survey) readmesIn(dir string) []index.FileID {
	return slices.DeleteFunc(v.s.InDir(dir), func(f index.FileID) bool { return !strings.EqualFold(lang.Stem(v.s.Path(f)), "readme") })
}

func (v *survey) filesFor(c packageComment, dir string) (found []index.FileID) {
	for name := range strings.FieldsSeq(c.files) {
		if ending, isGlob := strings.CutPrefix(name, "*"); isGlob {
			const mostRead = 30
			others := slices.DeleteFunc(v.s.InDir(dir), func(f index.FileID) bool { return !strings.HasSuffix(v.s.Path(f), ending) || !v.isOwnCode(f) })
			found = append(found, first(others, mostRead)...)
		} else if f, ok := v.s.Lookup(path.Join(dir, strings.ReplaceAll(name, "%", path.Base(dir)))); ok {
			found = append(found, f)
		}
	}
	return found
}

// quote returns the first sentence of the comment that a pattern finds in a file. With no
// pattern, the file is a document.
func (v *survey) quote(f index.FileID, comment *regexp.Regexp) *answer.Purpose {
	raw, err := v.s.Text(f)
	if err != nil || secret.Withheld(v.s.Path(f)) {
		return nil
	}
	const headSize = 12_000 // room for a licence, or for a wall of badges and sponsors
	text, line := strings.ReplaceAll(string(first(raw, headSize)), "\r\n", "\n"), 1
	if comment != nil {
		at := comment.FindStringSubmatchIndex(text)
		if at == nil {
			return nil
		}
		line += strings.Count(text[:at[2]], "\n")
		text = commentMarks().ReplaceAllString(text[at[2]:at[3]], "")
	}
	sentence, linesAbove := firstSentence(text)
	if sentence == "" {
		return nil
	}
	return &answer.Purpose{Text: sentence, Path: v.s.Path(f), Line: line + linesAbove}
}

var (
	// unread is what a document holds besides text: comments, code, front matter and headings in HTML.
	unread = lazy.Regexp("(?s)\\A---\n.*?\n---\n|<!--.*?(?:-->|\\z)|```.*?(?:```|\\z)|<h\\d.*?</h\\d>|<(?:table|details|figure).*?(?:</(?:table|details|figure)>|\\z)")
	// notProse starts a heading, a list, a table, a directive, a link's definition or a tag of a comment.
	notProse     = lazy.Regexp(`^(?:#|=+ |[-*+] |\d+[.)] |\||\.\. |:\w+:|\[[^\]]+\]:|@\w|> *\[!|\$ )`)
	underline    = lazy.Regexp(`^(?:={3,}|-{3,}|~{3,}|\*{3,}|\^{3,}|#{3,})$`)
	block        = lazy.Regexp(`^</?(?:p|div|hr|br)\b`)
	introduction = lazy.Regexp(`(?i)\b(?:about|overview|introduction|intro|description|what|summary|purpose)\b`)
	// blanks are images and line breaks.
	blanks   = lazy.Regexp(`<br */?>|!\[[^\]]*\](?:\([^)]*\)|\[[^\]]*\])?|\|[\w -]+\|_?`)
	link     = lazy.Regexp("\\[([^\\]]*)\\](?:\\([^)]*\\)|\\[[^\\]]*\\])|(?s:<a [^>]*>(.*?)</a>)|`([^`<]*?) *(?:<[^>]*>)?`_+|\\{@\\w+ ([^}]*)\\}")
	emphasis = lazy.Regexp("</?[a-zA-Z][^>]*>|\\*+|`+|(?m:^> ?)|\\b_+|_+\\b|:[a-z_]+:")
	// notice is a paragraph about something else than the code.
	notice   = lazy.Regexp(`(?i)^\W*(?:copyright|licen[sc]ed|spdx|note\b|warning|important|see |please |if you |for more )|sponsor|donat|all rights reserved`)
	fullStop = lazy.Regexp(`(?:[\p{L}\p{N}]{2}|[)"'])[.!?](?: |$)|。`)
)

// firstSentence finds the first paragraph of prose in Markdown, reStructuredText or HTML. It
// returns the start of that without its markup, and the number of lines above it.
func firstSentence(text string) (sentence string, linesAbove int) {
	text = unread().ReplaceAllStringFunc(text, func(cut string) string { return strings.Repeat("\n", strings.Count(cut, "\n")) })
	lines := strings.Split(text, "\n")
	start, headings, skipping := 0, 0, false
	for i, line := range append(lines, "") {
		line = strings.TrimSpace(line)
		isUnderline, opensBlock := underline().MatchString(line), block().MatchString(line)
		if line != "" && !isUnderline && !opensBlock && !notProse().MatchString(line) {
			continue
		}
		above, heading := strings.Join(lines[start:i], "\n"), ""
		if isUnderline {
			heading = above
		} else if sentence := sentenceOf(above); sentence != "" && !skipping {
			return sentence, start
		} else if strings.HasPrefix(line, "#") {
			heading = line
		}
		// Below the title, most headings are those of some detail, such as how to install.
		if strings.TrimSpace(heading) != "" {
			if headings++; headings > 1 && !introduction().MatchString(heading) {
				break
			}
		}
		// The lines that follow an item or a directive belong to it.
		if start, skipping = i+1, line != "" && line[0] != '#' && line[0] != '=' && !isUnderline; opensBlock {
			start, skipping = i, false
		}
	}
	return "", 0
}

// sentenceOf returns the first sentence of a paragraph, or "" if that is no prose.
func sentenceOf(paragraph string) string {
	plain := func(text string) string {
		return strings.Join(strings.Fields(html.UnescapeString(emphasis().ReplaceAllString(text, ""))), " ")
	}
	paragraph = blanks().ReplaceAllString(paragraph, " ")
	text := plain(link().ReplaceAllString(paragraph, "$1$2$3$4"))
	// A row of links is a menu.
	const fewestLetters = 12
	letters := 0
	for _, r := range plain(link().ReplaceAllString(paragraph, "")) {
		if unicode.IsLetter(r) {
			letters += len(string(r)) // an ideograph says as much as several letters
		}
	}
	if end := fullStop().FindStringIndex(text); end != nil {
		text = strings.TrimSpace(text[:end[1]])
	}
	if letters < fewestLetters || 3*letters < len(text) || strings.Contains(text, "://") || notice().MatchString(text) {
		return ""
	}
	const longest = 160
	if runes := []rune(text); len(runes) > longest {
		text = string(runes[:longest])
		return text[:max(strings.LastIndexByte(text, ' '), 0)] + "…"
	}
	return text
}
