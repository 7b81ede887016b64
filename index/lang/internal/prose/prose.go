// Package prose describes documents, whose definitions are their sections:
// Markdown, reStructuredText and AsciiDoc.
package prose

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	gtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/spec"
	"sextant/index/lang/internal/syntax"
)

// Languages returns the kinds of file that this package describes.
func Languages() []spec.Language {
	return []spec.Language{{
		Name:       "markdown",
		Extensions: []string{".md", ".markdown", ".mdx"},
		// A new document is plain text to an editor, and may well be a list of tasks.
		EditorIDs:    []string{"markdown", "plaintext"},
		VimFiletypes: []string{"markdown"},
		Sections:     sectionsBy(markdownHeadings),
		Conventions: spec.Conventions{
			CommentOpeners:     []string{"<!--"},
			CommentClosers:     []string{"-->"},
			LongLineExtensions: []string{".md", ".markdown", ".mdx", ".rst", ".txt", ".adoc", ".tex"},
		},
	}, {
		Name: "rst", Extensions: []string{".rst"}, VimFiletypes: []string{"rst"}, Sections: sectionsBy(underlinedHeadings),
	}, {
		Name: "asciidoc", Extensions: []string{".adoc", ".asciidoc"}, VimFiletypes: []string{"asciidoc"}, Sections: sectionsBy(asciidocHeadings),
	}, { // Sphinx projects often keep reStructuredText in .txt files.
		Name: "text", Extensions: []string{".txt"}, VimFiletypes: []string{"text"}, Sections: sectionsBy(underlinedHeadings),
	}, { // These are for programs to read, and are not prose.
		Name: "text", FileNames: []string{"CMakeLists.txt", "requirements*.txt"},
	}}
}

func sectionsBy(findHeadings func(text []byte) []heading) func(text []byte) []facts.Def {
	return func(text []byte) []facts.Def { return sectionDefs(text, findHeadings(withoutConflictMarkers(text))) }
}

// A heading starts a section, which lasts until the next of its level or above.
type heading struct {
	level            int
	start, nameStart int
	name             string
}

func sectionDefs(text []byte, headings []heading) []facts.Def {
	var defs []facts.Def
	var open []int
	closeFrom := func(level, end int) {
		for len(open) > 0 && headings[open[len(open)-1]].level >= level {
			d := &defs[open[len(open)-1]]
			d.End, open = syntax.TrimEnd(text, d.Start, end), open[:len(open)-1]
		}
	}
	for i, h := range headings {
		closeFrom(h.level, h.start)
		d := facts.Def{Name: shownTitle(h.name), Kind: facts.Section, Parent: -1, Start: h.start, NameStart: h.nameStart}
		if len(open) > 0 {
			d.Parent = open[len(open)-1]
		}
		defs, open = append(defs, d), append(open, i)
	}
	closeFrom(0, len(text))
	facts.NumberLines(text, defs)
	return defs
}

// markdownBlocks knows only the blocks that are or can hide a heading. Inline
// markup, lists and quotes would cost time and add nothing.
var markdownBlocks = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(parser.WithBlockParsers(
		util.Prioritized(parser.NewSetextHeadingParser(), 1),
		util.Prioritized(parser.NewThematicBreakParser(), 2),
		util.Prioritized(parser.NewCodeBlockParser(), 3),
		util.Prioritized(parser.NewATXHeadingParser(), 4),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 5),
		util.Prioritized(parser.NewHTMLBlockParser(), 6),
		util.Prioritized(parser.NewParagraphParser(), 7),
	))
})

func markdownHeadings(text []byte) []heading {
	skip := frontMatterSize(text)
	var headings []heading
	for n := markdownBlocks().Parse(gtext.NewReader(text[skip:])).FirstChild(); n != nil; n = n.NextSibling() {
		if h, ok := n.(*ast.Heading); ok && h.Lines().Len() > 0 {
			title := h.Lines().At(0)
			start := skip + title.Start
			if name := strings.TrimSpace(string(text[start : skip+title.Stop])); name != "" {
				headings = append(headings, heading{h.Level, bytes.LastIndexByte(text[:start], '\n') + 1, start, name})
			}
		}
	}
	return headings
}

// frontMatterSize measures leading YAML, whose last line would pass for the
// underline of a heading.
func frontMatterSize(text []byte) int {
	size := 0
	for line := range bytes.Lines(text) {
		fence := string(bytes.TrimSpace(line)) == "---"
		if size == 0 && !fence {
			break
		}
		if size += len(line); fence && size > len(line) {
			return size
		}
	}
	return 0
}

// underlinedHeadings finds the titles of reStructuredText, where a style of
// adornment gets its level from the order in which styles first appear.
func underlinedHeadings(text []byte) []heading {
	type line struct {
		start int
		text  []byte
	}
	var headings []heading
	var styles []string
	var over, title line
	offset := 0
	for raw := range bytes.Lines(text) {
		under := line{offset, bytes.TrimRight(raw, " \t\r\n")}
		offset += len(raw)
		name := bytes.TrimLeft(title.text, " \t")
		overlined := bytes.Equal(over.text, under.text)
		// The format wants an underline as long as the title. Docutils accepts a shorter
		// one of at least four characters.
		if isAdornment(under.text) && len(name) > 0 && !isAdornment(name) &&
			len(under.text) >= min(utf8.RuneCount(name), 4) &&
			(overlined || len(over.text) == 0 && len(name) == len(title.text)) {
			style, start := string(under.text[:1]), title.start
			if overlined {
				style, start = style+style, over.start
			}
			if !slices.Contains(styles, style) {
				styles = append(styles, style)
			}
			nameStart := title.start + len(title.text) - len(name)
			headings = append(headings, heading{slices.Index(styles, style) + 1, start, nameStart, string(name)})
			under.text = nil // it cannot also be the next title's overline
		}
		over, title = title, under
	}
	return headings
}

func isAdornment(line []byte) bool {
	return len(line) >= 2 && strings.IndexByte("=-~^\"'`#*+:._", line[0]) >= 0 && bytes.Count(line, line[:1]) == len(line)
}

func asciidocHeadings(text []byte) []heading {
	var headings []heading
	offset := 0
	for line := range bytes.Lines(text) {
		rest := bytes.TrimLeft(line, "=")
		if name := bytes.TrimSpace(rest); len(rest) < len(line) && len(name) > 0 && rest[0] == ' ' {
			level := len(line) - len(rest)
			headings = append(headings, heading{level, offset, offset + level + bytes.Index(rest, name), string(name)})
		}
		offset += len(line)
	}
	return headings
}
