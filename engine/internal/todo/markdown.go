package todo

import (
	"bytes"
	"regexp"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"sextant/engine/answer"
)

// blocks parses no inline markup: goals are passed on as they are written.
var blocks = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...))
})

var checkbox = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\[[ xX]\]\s+`) })

// inMarkdown returns the open tasks with their headings, and the code blocks.
func inMarkdown(source []byte) (goals []answer.Todo, code [][2]int) {
	var heading answer.Todo
	var tasks []string
	endSection := func(end int) {
		if len(tasks) > 0 && heading.Text != "" {
			heading.Context, heading.SectionEnd = strings.Join(tasks, "\n"), end
			goals = append(goals, heading)
		}
		tasks = nil
	}
	// The walker returns no error, so neither does Walk.
	_ = ast.Walk(blocks().Parse(text.NewReader(source)), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering || n.Type() != ast.TypeBlock || n.Lines().Len() == 0 {
			return ast.WalkContinue, nil
		}
		start, end := n.Lines().At(0).Start, n.Lines().At(n.Lines().Len()-1).Stop
		switch n.Kind() {
		case ast.KindCodeBlock, ast.KindFencedCodeBlock:
			code = append(code, [2]int{start, end})
		case ast.KindHeading:
			start = bytes.LastIndexByte(source[:start], '\n') + 1
			endSection(start)
			heading = answer.Todo{Kind: answer.TodoHeading, Text: oneLine(n, source), Start: start, End: end}
		default:
			item := n.Parent()
			if item.Kind() != ast.KindListItem || item.FirstChild() != n || !bytes.HasPrefix(source[start:], []byte("[ ]")) {
				break
			}
			if line := oneLine(n, source); checkbox().MatchString(line) {
				task := checkbox().ReplaceAllString(line, "")
				tasks = append(tasks, task)
				goals = append(goals, answer.Todo{Kind: answer.TodoTask, Text: task, Context: contextOf(item, heading.Text, source), Start: start, End: end})
			}
		}
		return ast.WalkContinue, nil
	})
	endSection(len(source))
	return goals, code
}

// contextOf joins the heading and the items that hold a nested task.
func contextOf(item ast.Node, heading string, source []byte) string {
	var parents string
	for n := item.Parent(); n != nil; n = n.Parent() {
		if n.Kind() == ast.KindListItem {
			parents = "\n" + checkbox().ReplaceAllString(oneLine(n.FirstChild(), source), "") + parents
		}
	}
	return strings.TrimSpace(heading + parents)
}

func oneLine(n ast.Node, source []byte) string {
	var words []string
	for i := range n.Lines().Len() {
		line := n.Lines().At(i)
		words = append(words, strings.Fields(string(line.Value(source)))...)
	}
	return strings.Join(words, " ")
}
