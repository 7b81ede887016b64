package lsp

import (
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"sextant/engine/answer"
)

// A goal is recognised by the share of its words that are still there, plus a bonus if
// it is on the same line. The values were chosen by eye, so that either half of the
// words or the same line is enough.
const (
	sameLineLikeness = 0.6
	minLikeness      = 0.5
)

// reread finds the goal that was once written as text at origin. An editor keeps
// showing a lens, or a result, while the goal is edited or moved.
func (st state) reread(text string, args goalArgs, headingsOnly bool) (*doc, answer.Todo, error) {
	origin := args.Origin
	if origin == nil {
		return nil, answer.Todo{}, badParams(errors.New("reread needs an origin"))
	}
	d, err := st.document(origin.URI)
	if err != nil {
		return nil, answer.Todo{}, badParams(err)
	}
	title, _, _ := strings.Cut(text, "\n") // of a plan, only the heading is compared
	words := strings.Fields(strings.TrimLeft(title, "#"))
	neighbors := strings.Fields(args.Neighbors)

	var best answer.Todo
	bestLikeness, bestDistance := 0.0, 0
	for _, g := range d.goals() {
		if headingsOnly && g.Kind != answer.TodoHeading || slices.Contains(neighbors, fingerprint(g)) {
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

// maxNeighbors is how many goals on each side of one are told apart from it. It keeps the
// lenses of a long backlog small, and was chosen by eye.
const maxNeighbors = 10

// neighborsOf returns the fingerprints of the other goals around goals[i]. When that goal is
// deleted, one of them may move up to its line, and must not pass for a new wording of it.
func neighborsOf(goals []answer.Todo, i int) string {
	var prints []string
	for _, g := range goals[max(0, i-maxNeighbors):min(len(goals), i+maxNeighbors+1)] {
		if g.Text != goals[i].Text {
			prints = append(prints, fingerprint(g))
		}
	}
	return strings.Join(prints, " ")
}

func fingerprint(g answer.Todo) string {
	return strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(g.Text))), 36)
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

func (d *doc) originOf(g answer.Todo) *protocol.Location {
	return &protocol.Location{URI: d.uri, Range: d.text.Range(g.Start, g.End)}
}

// sectionOf returns a heading with the tasks under it.
func (d *doc) sectionOf(heading answer.Todo) string {
	return d.quote(heading.Start, heading.SectionEnd)
}
