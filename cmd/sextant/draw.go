package main

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"sextant/engine/answer"
)

var reversedEdges = map[string]string{
	"imports": "imported by", "calls": "called by", "inherits": "inherited by", "uses": "used by", "implements": "implemented by",
	"requests": "requested by", "renders": "rendered by", "reads": "read by", "dispatches": "dispatched from",
	"names": "named by",
}

// How much of a long list is drawn. Both were chosen by eye.
const (
	maxSitesDrawn    = 6
	maxPossibleDrawn = 20
)

func printTree(p *printer, w *workspace, root *branch, reverse bool, ifBare string) {
	p.line("%s  %s  %s", bold.of(w.location(root.Folder, root.Path, root.Line)), cyan.of(shortName(root.Node)), faint.of(describeKind(root.Node)))
	if len(root.children) == 0 {
		p.line("%s", faint.of("└── "+ifBare))
	}
	printBranches(p, w, root, "", reverse)
}

// describeNoEdges says what a graph without edges shows, and no more than that.
func describeNoEdges(graph *answer.Graph, kinds []string, scoped bool) string {
	where := "in " + cmp.Or(graph.Node.Folder, "the workspace")
	if scoped {
		where = "in this scope"
	}
	switch {
	case len(graph.Skipped) > 0:
		return "no use is known, but a file that was skipped may have one"
	case len(kinds) > 0:
		return "no " + strings.Join(kinds, " or ") + " edge " + where
	case !graph.Reverse:
		return "depends on nothing " + where
	case graph.Node.Kind == "route":
		return "no request " + where + " is known to reach it"
	case graph.Node.IsFile() && len(graph.Possible) == 0:
		return "nothing " + where + " imports it"
	case len(graph.Possible) > 0 || len(graph.Spellings) > 0:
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
		edge, target, remark := b.edge.Kind, w.location(b.Folder, b.Path, b.Line), ""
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
func describeSites(w *workspace, sites []answer.Site) string {
	var lines []string
	for i, site := range sites {
		if i == 0 || site.Path != sites[i-1].Path {
			lines = append(lines, w.location(site.Folder, site.Path, site.Line))
		} else if site.Line != sites[i-1].Line {
			lines = append(lines, strconv.Itoa(site.Line))
		}
	}
	if more := len(lines) - maxSitesDrawn; more > 0 {
		return fmt.Sprintf("%s and %s", strings.Join(lines[:maxSitesDrawn], ", "), count(more, "more line"))
	}
	return strings.Join(lines, ", ")
}

func printPossible(p *printer, w *workspace, graph *answer.Graph, all bool) {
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
		p.line("  %s  %s", w.location(use.Folder, use.Path, use.Line), text)
	}
	if more := len(graph.Possible) - len(drawn); more+graph.MorePossible > 0 {
		p.line("  %s", faint.of(fmt.Sprintf("… and %s%d more; --all lists every one", upTo(graph), more+graph.MorePossible)))
	}
}

// printSpellings gives each file a row, with the text of its first line.
func printSpellings(p *printer, w *workspace, graph *answer.Graph, all bool) {
	if len(graph.Spellings) == 0 && graph.Unsearched == 0 {
		return
	}
	p.line("\n%s %s", bold.of("Spellings"), faint.of("(the same words in another style or language)"))
	more := graph.MoreSpellings
	for i, inFile := range graph.SpellingsByFile() {
		if i >= maxPossibleDrawn && !all {
			more += len(inFile)
			continue
		}
		var sites []answer.Site
		for _, s := range inFile {
			sites = append(sites, s.Site)
		}
		text := strings.ReplaceAll(cmp.Or(inFile[0].Text, inFile[0].Written), "\t", " ")
		p.line("  %s  %s", describeSites(w, sites), normal.of(text))
	}
	var left []string
	if more > 0 {
		left = append(left, fmt.Sprintf("%d more", more))
	}
	if graph.Unsearched > 0 {
		left = append(left, count(graph.Unsearched, "file")+" not searched")
	}
	if left != nil {
		p.line("  %s", faint.of("… "+strings.Join(left, ", and ")+"; --all lists every one"))
	}
}

// upTo goes before a count of possible uses, if some of those were not checked.
func upTo(graph *answer.Graph) string {
	if graph.MorePossible > 0 {
		return "up to "
	}
	return ""
}

func describeOmitted(omitted []answer.Node) string {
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
