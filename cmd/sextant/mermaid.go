package main

import (
	"fmt"
	"strings"
	"unicode"

	"sextant/engine/answer"
)

// A chart is a Mermaid flowchart whose labels are only ever text.
type chart struct {
	strings.Builder
	names map[string]string // of the shapes, by id
}

func newChart() *chart {
	c := &chart{names: map[string]string{}}
	c.WriteString("graph LR\n")
	return c
}

// box returns the name of the shape with an id. If there is none yet, it draws one with some lines.
func (c *chart) box(id string, lines ...string) string { return c.shape(id, `  %s["%s"]`, lines) }

func (c *chart) rounded(id string, lines ...string) string { return c.shape(id, `  %s(["%s"])`, lines) }

func (c *chart) shape(id, format string, lines []string) string {
	if c.names[id] == "" {
		c.names[id] = fmt.Sprintf("n%d", len(c.names))
		for i := range lines {
			lines[i] = mermaidText(lines[i])
		}
		fmt.Fprintf(&c.Builder, format+"\n", c.names[id], strings.Join(lines, "<br>"))
	}
	return c.names[id]
}

func (c *chart) arrow(from, arrow, to string) {
	fmt.Fprintf(&c.Builder, "  %s %s %s\n", from, arrow, to)
}

// graphAsMermaid draws a flowchart whose arrows point at what is depended on.
func graphAsMermaid(root *branch, graph *answer.Graph) string {
	c := newChart()
	box := func(n answer.Node) string {
		if n.IsFile() {
			return c.box(n.ID, answer.InFolder(n.Folder, n.Path))
		}
		return c.box(n.ID, n.Qualified(), answer.InFolder(n.Folder, n.Path))
	}
	connect := func(near, arrow, far string) {
		if graph.Reverse {
			near, far = far, near
		}
		c.arrow(near, arrow, far)
	}

	box(root.Node)
	for queue := []*branch{root}; len(queue) > 0; queue = queue[1:] {
		parent := queue[0]
		for _, child := range parent.children {
			label := child.edge.Kind
			if through := child.edge.Through; through != nil {
				label += " through " + mermaidText(through.Qualified())
			}
			connect(box(parent.Node), "-->|"+label+"|", box(child.Node))
		}
		if len(parent.omitted) > 0 {
			connect(box(parent.Node), "-.->", c.box("omitted:"+parent.ID, describeOmitted(parent.omitted)))
		}
		queue = append(queue, parent.children...)
	}
	if possible := len(graph.Possible) + graph.MorePossible; possible > 0 {
		connect(box(root.Node), "-.->", c.box("possible", upTo(graph)+count(possible, "possible use")))
	}
	return c.String()
}

// mermaidText writes as entities whatever Mermaid could take for its own
// syntax, for HTML or for Markdown.
func mermaidText(text string) string {
	var out strings.Builder
	runes := []rune(visible(text))
	isWord := func(i int) bool {
		return 0 <= i && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	for i, r := range runes {
		if isWord(i) || r > unicode.MaxASCII || strings.ContainsRune(" ./-,", r) || r == '_' && isWord(i-1) && isWord(i+1) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	return out.String()
}
