package main

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"sextant/engine/node"
)

var reversedEdges = map[string]string{
	"imports": "imported by", "calls": "called by", "inherits": "inherited by", "uses": "used by", "implements": "implemented by",
}

// How much of a long list is drawn. Both were chosen by eye.
const (
	maxSitesDrawn    = 6
	maxPossibleDrawn = 20
)

func printTree(p *printer, w *workspace, root *branch, reverse bool, ifBare string) {
	p.line("%s  %s  %s", bold.of(w.location(root.Path, root.Line)), cyan.of(shortName(root.Node)), faint.of(describeKind(root.Node)))
	if len(root.children) == 0 {
		p.line("%s", faint.of("└── "+ifBare))
	}
	printBranches(p, w, root, "", reverse)
}

// describeNoEdges says what a graph without edges shows, and no more than that.
func describeNoEdges(graph *node.Graph, kinds []string, scoped bool) string {
	where := "in the workspace"
	if scoped {
		where = "in this scope"
	}
	switch {
	case len(kinds) > 0:
		return "no " + strings.Join(kinds, " or ") + " edge " + where
	case !graph.Reverse:
		return "depends on nothing " + where
	case graph.Node.IsFile():
		return "nothing " + where + " imports it"
	case len(graph.Possible) > 0:
		return "no use is certain"
	}
	return "nothing " + where + " depends on it"
}

func printBranches(p *printer, w *workspace, parent *branch, indent string, reverse bool) {
	for i, b := range parent.children {
		joint, below := "├── ", "│   "
		if i == len(parent.children)-1 && len(parent.omitted) == 0 {
			joint, below = "└── ", "    "
		}
		edge, target, remark := b.edge.Kind, w.location(b.Path, b.Line), ""
		if reverse {
			edge, target = reversedEdges[edge], describeSites(w, b.edge.Sites)
		}
		if through := b.edge.Through; through != nil {
			remark = "  (through " + through.Qualified() + ")"
		}
		if b.closesCycle() {
			remark += "  (cycle)"
		} else if b.repeat {
			remark += "  (expanded elsewhere)"
		}
		if b.IsFile() {
			p.line("%s %s%s", faint.of(indent+joint+edge), target, yellow.of(remark))
		} else {
			p.line("%s %s  %s%s", faint.of(indent+joint+edge), cyan.of(b.Qualified()), target, yellow.of(remark))
		}
		printBranches(p, w, b, indent+below, reverse)
	}
	if len(parent.omitted) > 0 {
		p.line("%s", faint.of(indent+"└── "+describeOmitted(parent.omitted)))
	}
}

// describeSites returns the lines of an edge, as in "api/routes.py:16, 20".
func describeSites(w *workspace, sites []node.Site) string {
	var lines []string
	for i, site := range sites {
		if i == 0 || site.Path != sites[i-1].Path {
			lines = append(lines, w.location(site.Path, site.Line))
		} else if site.Line != sites[i-1].Line {
			lines = append(lines, strconv.Itoa(site.Line))
		}
	}
	if more := len(lines) - maxSitesDrawn; more > 0 {
		return fmt.Sprintf("%s and %s", strings.Join(lines[:maxSitesDrawn], ", "), count(more, "more line"))
	}
	return strings.Join(lines, ", ")
}

func printPossible(p *printer, w *workspace, graph *node.Graph, all bool) {
	drawn := graph.Possible
	if len(drawn) == 0 {
		return
	} else if !all {
		drawn = drawn[:min(len(drawn), maxPossibleDrawn)]
	}
	p.line("\n%s %s", bold.of("Possible uses"), faint.of("(the name is spelled, but may mean something else)"))
	for _, use := range drawn {
		text := normal.of(strings.ReplaceAll(use.Text, "\t", " "))
		if use.Text == "" {
			text = faint.of("(not shown: the file may hold secrets)")
		}
		p.line("  %s  %s", w.location(use.Path, use.Line), text)
	}
	if more := len(graph.Possible) - len(drawn); more+graph.MorePossible > 0 {
		p.line("  %s", faint.of(fmt.Sprintf("… and %s%d more; --all lists every one", upTo(graph), more+graph.MorePossible)))
	}
}

// upTo goes before a count of possible uses, if some of those were not checked.
func upTo(graph *node.Graph) string {
	if graph.MorePossible > 0 {
		return "up to "
	}
	return ""
}

func describeOmitted(omitted []node.Node) string {
	tests := 0
	for _, n := range omitted {
		if n.IsTest {
			tests++
		}
	}
	if tests == 0 {
		return fmt.Sprintf("… and %d more", len(omitted))
	}
	return fmt.Sprintf("… and %d more, %d of them in tests", len(omitted), tests)
}

// printMermaid draws a flowchart whose arrows point at what is depended on.
func printMermaid(p *printer, root *branch, graph *node.Graph) {
	names := map[string]string{}
	declare := func(id string, label ...string) string {
		if names[id] == "" {
			names[id] = fmt.Sprintf("n%d", len(names))
			for i := range label {
				label[i] = mermaidText(label[i])
			}
			p.line(`  %s["%s"]`, names[id], strings.Join(label, "<br>"))
		}
		return names[id]
	}
	box := func(n node.Node) string {
		if n.IsFile() {
			return declare(n.ID, n.Path)
		}
		return declare(n.ID, n.Qualified(), n.Path)
	}
	connect := func(near, arrow, far string) {
		if graph.Reverse {
			near, far = far, near
		}
		p.line("  %s %s %s", near, arrow, far)
	}

	p.line("graph LR")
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
			connect(box(parent.Node), "-.->", declare("omitted:"+parent.ID, describeOmitted(parent.omitted)))
		}
		queue = append(queue, parent.children...)
	}
	if possible := len(graph.Possible) + graph.MorePossible; possible > 0 {
		connect(box(root.Node), "-.->", declare("possible", upTo(graph)+count(possible, "possible use")))
	}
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
