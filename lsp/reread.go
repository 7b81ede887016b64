package lsp

import (
	"errors"
	"fmt"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"sextant/engine/todo"
)

// A goal is known again by the share of its words that it has kept, and by its line.
// These were chosen by eye, so that either of the two is enough.
const (
	sameLineLikeness = 0.6
	minLikeness      = 0.5
)

// reread finds the goal that was once written as text at origin. An editor keeps
// showing a lens, or a result, while the goal is edited or moved.
func (st state) reread(text string, origin *protocol.Location, headingsOnly bool) (*doc, todo.Goal, error) {
	if origin == nil {
		return nil, todo.Goal{}, badParams(errors.New("reread needs an origin"))
	}
	d, err := st.document(origin.URI)
	if err != nil {
		return nil, todo.Goal{}, badParams(err)
	}
	title, _, _ := strings.Cut(text, "\n") // a plan is known by its heading
	words := strings.Fields(strings.TrimLeft(title, "#"))

	var best todo.Goal
	bestLikeness, bestDistance := 0.0, 0
	for _, g := range d.goals() {
		if headingsOnly && g.Kind != todo.Heading {
			continue
		}
		likeness := sharedWords(words, strings.Fields(g.Text))
		lines := int(d.text.Range(g.Start, g.Start).Start.Line) - int(origin.Range.Start.Line)
		distance := max(lines, -lines)
		if distance == 0 {
			likeness += sameLineLikeness
		}
		if likeness > bestLikeness || likeness == bestLikeness && distance < bestDistance {
			best, bestLikeness, bestDistance = g, likeness, distance
		}
	}
	if bestLikeness < minLikeness {
		return nil, best, badParams(fmt.Errorf("%q is no longer an open goal in %s", headline(strings.Join(words, " ")), uri.Basename(d.uri)))
	}
	return d, best, nil
}

// sharedWords returns the share of the old words that are kept, less a little for
// each new one, so that an unchanged goal wins over one that merely holds it.
func sharedWords(old, current []string) float64 {
	present := map[string]bool{}
	for _, word := range current {
		present[word] = true
	}
	kept := 0
	for _, word := range old {
		if present[word] {
			kept++
		}
	}
	added := max(0, len(current)-kept)
	return float64(kept) / (float64(len(old)) + float64(added+1)/10)
}

func (d *doc) originOf(g todo.Goal) *protocol.Location {
	return &protocol.Location{URI: d.uri, Range: d.text.Range(g.Start, g.End)}
}

// sectionOf returns a heading with the tasks under it.
func (d *doc) sectionOf(heading todo.Goal) string {
	return string(d.text.Bytes()[heading.Start:heading.SectionEnd])
}
