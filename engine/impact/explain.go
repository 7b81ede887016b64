package impact

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"sextant/engine/internal/change"
	"sextant/engine/internal/companion"
)

// How much is said of each file.
const (
	evidenceShown = 4
	symbolsShown  = 5
)

// plainest are the signals that tell a reader most. They are shown as if they weighed 1
// more, since a fit may give their weight to vaguer signals that rest on the same facts.
var plainest = []*companion.Signal{companion.NamedTest, companion.Uses, companion.UsesIndirectly, companion.Overrides}

// best returns the candidates that reach a confidence, explained.
func (a *assessment) best(all []*candidate, m *Model, limit int, minConfidence float64) []File {
	confidences, weights := m.Confidences(sampleOf(all).Features), m.vector()
	order := make([]int, len(all))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(confidences[j], confidences[i]) })
	kept := []File{}
	for _, i := range order {
		confidence := math.Round(confidences[i]*1000) / 1000
		if len(kept) == limit || confidence < minConfidence {
			break
		}
		kept = append(kept, a.explain(all[i], confidence, all[i].reasons(weights)))
	}
	return kept
}

// A reason is a line of evidence, with what it adds to a score.
type reason struct {
	text string
	// word is what to look for in the file, or "".
	word  string
	worth float64
}

// reasons returns a candidate's evidence, the weightiest first. There is at least one.
func (c *candidate) reasons(weights []float64) []reason {
	var all []reason
	worth := func(feature int) float64 { return weights[feature] * float64(c.features[feature]) }
	add := func(r reason) {
		// Two signals may rest on one fact.
		i := slices.IndexFunc(all, func(other reason) bool { return other.text == r.text || r.word != "" && other.word == r.word })
		if i < 0 {
			all = append(all, r)
			return
		}
		if strings.HasPrefix(all[i].text, "also has") {
			all[i].text = r.text // any other wording says more
		}
		all[i].worth += r.worth
	}
	for i, t := range traits {
		if feature := 2*len(c.Readings) + i; t.evidence != nil && c.features[feature] > 0 {
			add(reason{text: t.evidence(c), worth: worth(feature)})
		}
	}
	if c.broken != nil {
		all[0].word, all[0].worth = c.broken.Uses[strings.LastIndexByte(c.broken.Uses, '.')+1:], math.Inf(1)
	}
	for i, r := range c.Readings {
		if r.Clue != nil {
			value := worth(2*i) + worth(2*i+1)
			if slices.Contains(plainest, bounds.Signals[i]) {
				value += float64(c.features[2*i])
			}
			add(reason{r.Clue.String(), r.Clue.Word, value})
		}
	}
	if len(all) == 0 { // only signals that rest on many faint facts have led here
		return []reason{{text: "resembles the change in its words or its history, with no direct link"}}
	}
	slices.SortStableFunc(all, func(x, y reason) int { return cmp.Compare(y.worth, x.worth) })
	return all
}

func (a *assessment) explain(c *candidate, confidence float64, reasons []reason) File {
	file := File{Path: c.Path, Line: 1, Confidence: confidence, Symbols: []Symbol{}}
	for _, r := range reasons[:min(len(reasons), evidenceShown)] {
		file.Evidence = append(file.Evidence, r.text)
	}
	f, _ := a.after.Lookup(c.Path)
	v := a.versionOf(f)
	if symbols, line := pointedAt(v, reasons); line > 0 {
		file.Symbols, file.Line = symbols, line
	}
	if c.broken != nil {
		file.Line = c.broken.Sites[0].Line
	}
	return file
}

// pointedAt returns the definitions that have the words of some evidence, and the best
// line of all. A word counts for less the lower its reason stands, and the more
// definitions have it.
func pointedAt(v *change.Version, reasons []reason) (symbols []Symbol, line int) {
	scores, firstLine := map[int]float64{}, map[int]int{}
	for rank, r := range reasons {
		holders := map[int]bool{}
		for _, offset := range offsetsOf(v.All(), r.word) {
			at := v.At(offset)
			holder := v.Holder(at)
			for holder >= 0 && isLocal(v.Defs, v.Defs[holder]) {
				holder = v.Defs[holder].Parent
			}
			if holders[holder] = true; firstLine[holder] == 0 {
				firstLine[holder] = at
			}
		}
		for holder := range holders {
			scores[holder] += 1 / float64(rank+1) / math.Sqrt(float64(len(holders)))
		}
	}
	line = firstLine[-1]
	var defs []int
	for def := range scores {
		if def >= 0 {
			defs = append(defs, def)
		}
	}
	slices.SortFunc(defs, func(i, j int) int { return cmp.Or(cmp.Compare(scores[j], scores[i]), i-j) })
	symbols = []Symbol{}
	for _, def := range defs[:min(len(defs), symbolsShown)] {
		symbols = append(symbols, symbolOf(v.Defs[def]))
	}
	if len(defs) > 0 {
		line = firstLine[defs[0]]
	}
	return symbols, line
}

// offsetsOf returns where text has a word, or a phrase, that is not part of a longer word.
func offsetsOf(text, word string) []int {
	var offsets []int
	for at := 0; word != ""; at += len(word) {
		i := strings.Index(text[at:], word)
		if i < 0 {
			break
		}
		if at += i; (at == 0 || !isWordByte(text[at-1])) && (at+len(word) == len(text) || !isWordByte(text[at+len(word)])) {
			offsets = append(offsets, at)
		}
	}
	return offsets
}

func isWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}
