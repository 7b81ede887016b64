package main

import (
	"fmt"
	"strings"
	"unicode"

	"sextant/engine/node"
)

var reversedEdges = map[string]string{"imports": "imported by", "calls": "called by", "inherits": "inherited by"}

func printTree(p *printer, w *workspace, root *branch, reverse bool) {
	p.line("%s  %s  %s", bold.of(w.location(root.Path, root.Line)), cyan.of(shortName(root.Node)), faint.of(describeKind(root.Node)))
	if len(root.children) == 0 {
		message := "depends on nothing in the workspace"
		if reverse {
			message = "nothing in the workspace depends on it"
		}
		p.line("%s", faint.of("└── "+message))
	}
	printBranches(p, w, root, "", reverse)
}

func printBranches(p *printer, w *workspace, parent *branch, indent string, reverse bool) {
	for i, b := range parent.children {
		joint, below := "├── ", "│   "
		if i == len(parent.children)-1 && len(parent.omitted) == 0 {
			joint, below = "└── ", "    "
		}
		edge, target, remark := b.edge, w.location(b.Path, b.Line), ""
		if reverse {
			edge = reversedEdges[edge]
		}
		if b.closesCycle() {
			remark = "  (cycle)"
		} else if b.repeat {
			remark = "  (expanded elsewhere)"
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
func printMermaid(p *printer, root *branch, reverse bool) {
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
		if reverse {
			near, far = far, near
		}
		p.line("  %s %s %s", near, arrow, far)
	}

	p.line("graph LR")
	box(root.Node)
	for queue := []*branch{root}; len(queue) > 0; queue = queue[1:] {
		parent := queue[0]
		for _, child := range parent.children {
			connect(box(parent.Node), "-->|"+child.edge+"|", box(child.Node))
		}
		if len(parent.omitted) > 0 {
			connect(box(parent.Node), "-.->", declare("omitted:"+parent.ID, describeOmitted(parent.omitted)))
		}
		queue = append(queue, parent.children...)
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
