package plan

import (
	"regexp"
	"slices"
	"strings"
)

// Plans are read by line rather than by CommonMark's rules, under which an
// indented list is code, "•" is no bullet, and "2." cannot follow a paragraph.
var (
	frontMatter = regexp.MustCompile(`^---[ \t]*\n\w+:(?s:.*?)\n---[ \t]*(?:\n|$)`)
	comment     = regexp.MustCompile("(?s)`[^`\n]*`|<!--.*?-->")
	quoteMarks  = regexp.MustCompile(`^(?:\s*> ?)+`)
	fenceLine   = regexp.MustCompile("^(```+)[^`]*$|^(~~~+)")
	underline   = regexp.MustCompile(`^(?:==+|--+)$`)
	ruleLine    = regexp.MustCompile(`^(?:[-*_=] ?){3,}$`)
	headingLine = regexp.MustCompile(`^#{1,6}(?: (.*?))?(?: #+)?$`)
	itemLine    = regexp.MustCompile(`^(?:(?:[-*+–—]|\d{1,3}(?:\.\d+)*[.)]|\(\d{1,3}\)|[a-z]\)|(?i:step) \d+[:.)])(?: |$)|[•◦▪‣] ?|\d{1,3}[、）] ?)`)
	checkbox    = regexp.MustCompile(`^\[([ xX])\](?: |$)`)
)

type blockKind int

const (
	paragraph blockKind = iota
	heading
	item
	code
)

// A block is a run of lines that belong together.
type block struct {
	kind   blockKind
	line   int
	indent int
	isTask bool // it has a checkbox
	done   bool
	lines  []string
}

func (b block) title() string { return oneLine(strings.Join(b.lines, " ")) }

// parseMarkdown reads a plan in Markdown. It treats prose as Markdown that has no list.
func parseMarkdown(text string) *Plan {
	blocks := scanBlocks(text)
	firstItem := slices.IndexFunc(blocks, func(b block) bool { return b.kind == item })
	preamble := blocks
	if firstItem >= 0 {
		preamble = blocks[:firstItem]
	}

	p := &Plan{}
	if i := slices.IndexFunc(preamble, func(b block) bool { return b.kind == heading }); i >= 0 {
		p.Goal, blocks = blocks[i].title(), blocks[i+1:]
	} else if len(preamble) > 0 && firstItem >= 0 && blocks[0].kind == paragraph {
		p.Goal = strings.TrimRight(blocks[0].title(), ":： ")
	}
	switch {
	case firstItem >= 0:
		p.Subgoals = outlineSteps(blocks, item)
	case slices.ContainsFunc(blocks, func(b block) bool { return b.kind == heading }):
		p.Subgoals = outlineSteps(blocks, heading)
	default:
		p.Subgoals = proseSteps(blocks)
		if p.Goal == "" {
			var paragraphs []string
			for _, b := range blocks {
				if b.kind == paragraph {
					paragraphs = append(paragraphs, b.title())
				}
			}
			p.Goal = strings.Join(paragraphs, " ")
		}
	}
	return p
}

// outlineSteps makes a subgoal of each block of the given kind.
func outlineSteps(blocks []block, kind blockKind) []Subgoal {
	var (
		steps   []Subgoal
		details [][]string // parallel to steps
		section string
		parents []block // the open items, outermost first
	)
	for _, b := range blocks {
		for len(parents) > 0 && kind == item && b.indent <= parents[len(parents)-1].indent {
			parents = parents[:len(parents)-1]
		}
		switch {
		case b.kind == kind:
			context := section
			if kind == item && len(parents) > 0 {
				context += "\n" + parents[len(parents)-1].title()
			}
			steps = append(steps, Subgoal{Title: b.title(), Line: b.line, Done: b.done, context: strings.TrimSpace(context)})
			details, parents = append(details, nil), append(parents, b)
		case b.kind == heading:
			section, parents = b.title(), nil
		case len(parents) > 0:
			details[len(steps)-1] = append(details[len(steps)-1], b.lines...)
		}
		if len(steps) > maxSubgoals {
			break
		}
	}
	for i := range steps {
		steps[i].details = strings.Join(details[i], "\n")
	}
	return steps
}

// scanBlocks returns the blocks that have text.
func scanBlocks(text string) []block {
	var (
		blocks []block
		open   bool   // the last block may go on
		fence  string // what ends the code that is open
	)
	for i, raw := range strings.Split(withoutHidden(text), "\n") {
		raw = quoteMarks.ReplaceAllString(raw, "")
		line := oneLine(raw)
		start := func(kind blockKind, lines ...string) {
			blocks = append(blocks, block{kind: kind, line: i + 1, indent: indentOf(raw), lines: lines})
			open = kind == paragraph || kind == item
		}
		var last *block
		if len(blocks) > 0 {
			last = &blocks[len(blocks)-1]
		}

		marker := itemLine.FindString(line)
		box := checkbox.FindStringSubmatch(line[len(marker):])
		switch {
		case fence != "" && strings.HasPrefix(line, fence) && strings.Trim(line, fence[:1]) == "":
			fence = ""
		case fence != "":
			last.lines = append(last.lines, raw)
		case fenceLine.MatchString(line):
			m := fenceLine.FindStringSubmatch(line)
			fence = m[1] + m[2]
			start(code)
		case open && last.kind == paragraph && underline.MatchString(line):
			last.kind, open = heading, false
		case line == "" || ruleLine.MatchString(line):
			open = false
		case headingLine.MatchString(line):
			start(heading, headingLine.FindStringSubmatch(line)[1])
		case box != nil:
			start(item, line[len(marker)+len(box[0]):])
			blocks[len(blocks)-1].isTask, blocks[len(blocks)-1].done = true, box[1] != " "
		case marker != "":
			start(item, line[len(marker):])
		case open:
			last.lines = append(last.lines, line)
		default:
			start(paragraph, line)
		}
	}
	return slices.DeleteFunc(blocks, func(b block) bool { return b.title() == "" })
}

// withoutHidden blanks front matter and HTML comments, but keeps their lines.
func withoutHidden(text string) string {
	blank := func(hidden string) string {
		if hidden[0] == '`' { // code that only looks like a comment
			return hidden
		}
		return strings.Repeat("\n", strings.Count(hidden, "\n"))
	}
	return comment.ReplaceAllStringFunc(frontMatter.ReplaceAllStringFunc(text, blank), blank)
}

func indentOf(line string) (width int) {
	for _, r := range line {
		switch r {
		case ' ', '\u00a0':
			width++
		case '\t':
			width += 4 - width%4
		default:
			return width
		}
	}
	return width
}
