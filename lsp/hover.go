package lsp

import (
	"context"
	"fmt"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"sextant/engine/answer"
	"sextant/lsp/internal/markup"
)

// A hover is small, so these cut its lists short. They were chosen by eye.
const (
	maxHoverFiles      = 10
	maxHoverCandidates = 8
	maxHoverValue      = 600 // characters
	// runnerUpFacts is how much evidence is shown for each file after the first.
	runnerUpFacts = 3
)

func (st state) hover(ctx context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	v, err := st.visit(ctx, params.TextDocument.URI)
	if v == nil || !v.features.Hover {
		return nil, err
	}
	w := &hoverWriter{Style: st.client.hoverStyle}
	offset := v.doc.text.Offset(params.Position)
	for _, g := range v.doc.goals() {
		if g.Start <= offset && offset <= g.End {
			args := v.doc.resolveArgs(g)
			result, err := v.resolveGoal(ctx, args)
			if err != nil {
				return nil, err
			}
			w.goal(result)
			return w.hover(args.Origin.Range), nil
		}
	}

	name, err := v.own.NameAt(ctx, v.cursor(params.Position))
	if err == nil && name.Value != nil {
		w.value(name.Value, v.uriOf(name.Value.Site.Folder, name.Value.Site.Path))
		return w.hover(v.doc.text.Range(name.Start, name.End)), nil
	}
	if err != nil || name.Plain || len(name.Candidates) < 2 {
		return nil, err
	}
	w.candidates(name.Text, convert(name.Candidates, v.linkedNode))
	return w.hover(v.doc.text.Range(name.Start, name.End)), nil
}

type hoverWriter struct {
	markup.Style
	text strings.Builder
}

func (w *hoverWriter) printf(format string, args ...any) { fmt.Fprintf(&w.text, format, args...) }

func (w *hoverWriter) hover(at protocol.Range) *protocol.Hover {
	kind := protocol.MarkupKindPlainText
	if w.Markdown {
		kind = protocol.MarkupKindMarkdown
	}
	return &protocol.Hover{Contents: &protocol.MarkupContent{Kind: kind, Value: strings.TrimSpace(w.text.String())}, Range: &at}
}

func (w *hoverWriter) link(to uri.URI, folder, path string, line int) string {
	return w.Link(fileLine(folder, path, line), fmt.Sprintf("%s#L%d", to, line))
}

// goal shows each file with its confidence, the factors that add up to it, and the
// evidence.
func (w *hoverWriter) goal(result *goalResult) {
	title := "Files for this goal"
	if len(result.Files) == 0 {
		title = "No file matches this goal"
	} else if result.BestEffort {
		title = "Best guesses for this goal"
	}
	w.printf("%s", w.Bold(title))
	if result.ChangeType != answer.Unknown {
		w.printf(" · %s", w.Code(string(result.ChangeType)))
	}
	w.printf("\n\n")
	for _, warning := range result.Warnings {
		w.printf("Note: %s\n\n", w.Text(warning))
	}
	if len(result.Files) == 0 {
		return
	}

	weights := result.Weights
	for i, f := range result.Files[:min(maxHoverFiles, len(result.Files))] {
		w.printf("%d. %s %s", i+1, w.Bold(fmt.Sprintf("%.2f", f.Confidence)), w.link(f.URI, f.Folder, f.Path, f.Line))
		if len(f.Symbols) > 0 {
			w.printf(" %s", w.Code(f.Symbols[0].Name))
		}
		w.printf("%ssemantic %.2f · structural %.2f · recency %.2f · type %.2f", w.Break(),
			f.Factors.Semantic, f.Factors.Structural, f.Factors.Recency, f.Factors.TypeRelevance)
		facts := f.Evidence
		if more := len(facts) - runnerUpFacts; i > 0 && more > 1 {
			facts = append(facts[:runnerUpFacts:runnerUpFacts], fmt.Sprintf("and %d more", more))
		}
		if len(facts) > 0 {
			w.printf("%s↳ %s", w.Break(), w.Text(strings.Join(facts, "; ")))
		}
		w.printf("\n")
	}
	if more := len(result.Files) - maxHoverFiles; more > 0 {
		w.printf("\nand %d more\n", more)
	}
	if len(result.RunnersUp) > 0 {
		links := convert(result.RunnersUp[:min(maxHoverFiles, len(result.RunnersUp))], func(f rankedFile) string {
			return fmt.Sprintf("%s (%.2f)", w.link(f.URI, f.Folder, f.Path, f.Line), f.Confidence)
		})
		if more := len(result.RunnersUp) - len(links); more > 0 {
			links = append(links, fmt.Sprintf("and %d more", more))
		}
		w.printf("\nRunners-up: %s\n", strings.Join(links, ", "))
	}
	w.printf("\nconfidence = %.2g × semantic + %.2g × structural + %.2g × recency + %.2g × type relevance",
		weights.Semantic, weights.Structural, weights.Recency, weights.TypeRelevance)
}

// value shows a message in quotes or a setting as code, and where it comes from.
func (w *hoverWriter) value(v *answer.Value, in uri.URI) {
	text := v.Text
	if characters := []rune(text); len(characters) > maxHoverValue {
		text = string(characters[:maxHoverValue]) + "…"
	}
	if v.Kind == "message" {
		w.printf("“%s”", w.Text(text))
	} else {
		w.printf("%s", w.Code(text))
	}
	w.printf("\n\n%s", w.link(in, v.Site.Folder, v.Site.Path, v.Site.Line))
}

// candidates shows the definitions that a name could mean, and why the first leads.
func (w *hoverWriter) candidates(name string, nodes []linkedNode) {
	total := len(nodes)
	w.printf("%s could mean %d definitions\n\n", w.Code(name), total)
	shown := nodes[:min(maxHoverCandidates, len(nodes))]
	for i, n := range shown {
		role := "source"
		if n.IsTest {
			role = "test"
		}
		w.printf("%d. %s %s %s %s · %s, %s\n", i+1, w.Bold(fmt.Sprint(n.Score)), w.link(n.URI, n.Folder, n.Path, n.Line),
			n.Kind, w.Code(n.Qualified()), strings.ReplaceAll(n.Match, "_", " "), role)
	}
	if total > len(shown) {
		w.printf("\nand %d more\n", total-len(shown))
	}
	if nodes[0].Score > nodes[1].Score {
		w.printf("\nThe first wins: a definition in source scores %d more than one in a test.", nodes[0].Score-nodes[1].Score)
	} else {
		w.printf("\nThe best scores tie, so the order is that of the node ids.")
	}
}
