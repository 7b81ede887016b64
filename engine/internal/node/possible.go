package node

import (
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/internal/secret"
	"sextant/index"
	"sextant/index/graph"
)

// possible returns the places that may use n, and at most how many more there are.
func (w walker) possible(n index.DefRef) (uses []answer.PossibleUse, more int) {
	uses = []answer.PossibleUse{}
	if !w.Reverse || w.MaxPossible <= 0 {
		return uses, 0
	}
	found := w.graph.Possible(n, w.MaxPossible, func(path string) bool {
		f, _ := w.s.Lookup(path)
		return strings.HasPrefix(path, w.Scope) && (!w.TestsOnly || w.inTestFile(f))
	})
	var quote func(graph.PossibleUse) string
	for i, place := range found.List {
		if i == 0 || place.File != found.List[i-1].File {
			quote = quoter(w.s, place.File)
		}
		uses = append(uses, answer.PossibleUse{Site: w.site(place.Site, place.Position), Text: quote(place)})
	}
	// Of the many lines that spell "log", those with "utils.log" are the likeliest.
	if name := w.node(n).Qualified(); strings.Contains(name, ".") {
		spellsOwner := func(use answer.PossibleUse) bool { return strings.Contains(use.Text, name) }
		others := slices.DeleteFunc(slices.Clone(uses), spellsOwner)
		uses = append(slices.DeleteFunc(uses, func(use answer.PossibleUse) bool { return !spellsOwner(use) }), others...)
	}
	return uses, found.More
}

// maxMaskedLine is as many bytes as the graph quotes of a line.
const maxMaskedLine = 200

// quoter returns a function that gives what may be shown of a place in f. It masks
// the whole file, since what marks a secret may lie outside the place's text.
func quoter(s *index.Snapshot, f index.FileID) func(graph.PossibleUse) string {
	text, err := s.Text(f)
	if err != nil || secret.Withheld(s.Path(f)) {
		return func(graph.PossibleUse) string { return "" }
	}
	lines := strings.Split(secret.Mask(s.Path(f), string(text)), "\n")
	return func(place graph.PossibleUse) string {
		line := strings.TrimSpace(lines[place.Line-1])
		if !strings.Contains(line, secret.Masked) {
			return place.Text
		}
		return strings.ToValidUTF8(line[:min(len(line), maxMaskedLine)], "")
	}
}
