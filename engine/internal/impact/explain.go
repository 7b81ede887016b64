package impact

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"sextant/engine/answer"
	"sextant/engine/internal/change"
	"sextant/engine/internal/companion"
	"sextant/index/lang"
	"sextant/index/terms"
)

// How much is said of each file.
const (
	evidenceShown = 4
	symbolsShown  = 5
)

// plainest are the signals that tell a reader most. They are shown as if they weighed 1
// more, since a fit may give their weight to vaguer signals that rest on the same facts.
var plainest = []*companion.Signal{
	companion.NamedTest, companion.Uses, companion.UsesIndirectly, companion.Overrides,
	companion.KeyUsers, companion.Clients, companion.Routes, companion.UsedKeys, companion.Renders, companion.SpellsField, companion.AllFields,
}

// ranked gives candidates their confidences, and sorts them by those.
func ranked(all []*candidate, m *Model) []*candidate {
	weights := m.vector()
	for i, confidence := range m.Confidences(sampleOf(all).Features) {
		all[i].confidence, all[i].weights = confidence, weights
	}
	slices.SortStableFunc(all, func(x, y *candidate) int { return cmp.Compare(y.confidence, x.confidence) })
	for _, c := range all {
		c.confidence = math.Round(c.confidence*1000) / 1000
	}
	return all
}

// best returns the first of some ranked companions, explained.
func (a *assessment) best(all []*candidate) []answer.NeededFile {
	kept := []answer.NeededFile{}
	for _, c := range all {
		if len(kept) == a.req.Limit || c.confidence < a.req.MinConfidence {
			break
		}
		kept = append(kept, a.explain(c.Path, c.confidence, c.reasons()))
	}
	return kept
}

// A reason is a line of evidence, with what it adds to a score.
type reason struct {
	text string
	// word is what to look for in the file, or "".
	word  string
	worth float64
	// line is where the evidence is, if that is known without looking for the word.
	line int
}

// reasons returns a candidate's evidence, the weightiest first. There is at least one.
func (c *candidate) reasons() []reason {
	var all []reason
	worth := func(feature int) float64 { return c.weights[feature] * float64(c.features[feature]) }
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
		all[0].line = c.broken.Sites[0].Line
	}
	for i, r := range c.Readings {
		if r.Clue != nil {
			value := worth(2*i) + worth(2*i+1)
			if slices.Contains(plainest, bounds.Signals[i]) {
				value += float64(c.features[2*i])
			}
			add(reason{text: r.Clue.String(), word: r.Clue.Word, worth: value})
		}
	}
	if len(all) == 0 { // only signals that rest on many faint facts have led here
		return []reason{{text: "resembles the change in its words or its history, with no direct link"}}
	}
	slices.SortStableFunc(all, func(x, y reason) int { return cmp.Compare(y.worth, x.worth) })
	return all
}

func (a *assessment) explain(path string, confidence float64, reasons []reason) answer.NeededFile {
	file := answer.NeededFile{Path: path, Line: 1, Confidence: confidence, Symbols: []answer.Symbol{}}
	f, _ := a.after.Lookup(path)
	v := a.versionOf(f)
	for _, r := range reasons[:min(len(reasons), evidenceShown)] {
		if evidence := r.asWrittenIn(v.All()); !slices.Contains(file.Evidence, evidence) {
			file.Evidence = append(file.Evidence, evidence)
		}
	}
	if symbols, line := pointedAt(v, reasons); line > 0 {
		file.Symbols, file.Line = symbols, line
	}
	file.Line = cmp.Or(reasons[0].line, file.Line)
	return file
}

// asWrittenIn returns the evidence so that it quotes only what a text holds. Other names
// lose their quotes. A verdict, which has a line, is left as it is.
func (r reason) asWrittenIn(text string) string {
	if r.line > 0 {
		return r.text
	}
	unquoteLacking := func(evidence string) string {
		parts := strings.Split(evidence, "`")
		for i := 1; i < len(parts); i += 2 {
			if strings.Contains(text, parts[i]) {
				parts[i] = "`" + parts[i] + "`"
			}
		}
		return strings.Join(parts, "")
	}
	before, after, quotesWord := strings.Cut(r.text, "`"+r.word+"`")
	if !quotesWord {
		return unquoteLacking(r.text)
	}
	written := spellingIn(text, r.word)
	if written == "" { // the index also lists a file under the parts of its words
		return "has a word like one in the change"
	}
	return unquoteLacking(before) + "`" + written + "`" + unquoteLacking(after)
}

// spellingIn returns how a text writes a word or a phrase, or "". The index takes
// "sendInvitation" and "send_invite" for one word, but a reader does not.
func spellingIn(text, phrase string) string {
	if strings.Contains(text, phrase) {
		return phrase
	}
	var wanted []terms.Term
	var initials string
	for _, word := range terms.Words(phrase) {
		wanted, initials = append(wanted, terms.Whole(word)), initials+initialOf(word)
	}
	for line := range strings.Lines(text) {
		var starts []int
		var met []terms.Term
		for start, word := range terms.Words(line) {
			if !strings.Contains(initials, initialOf(word)) { // which spares stemming most words
				starts, met = starts[:0], met[:0]
				continue
			}
			starts, met = append(starts, start), append(met, terms.Whole(word))
			if first := len(met) - len(wanted); first >= 0 && first < len(met) && slices.Equal(met[first:], wanted) {
				return line[starts[first] : start+len(word)]
			}
		}
	}
	return ""
}

// initialOf returns the first letter of a word in lower case, which all its spellings share.
func initialOf(word string) string {
	word = strings.TrimLeft(word, "_")
	_, size := utf8.DecodeRuneInString(word)
	return strings.ToLower(word[:size])
}

// pointedAt returns the definitions that have the words of some evidence, and the best
// line of all. A word counts for less the lower its reason stands, and the more
// definitions have it.
func pointedAt(v *change.Version, reasons []reason) (symbols []answer.Symbol, line int) {
	scores, firstLine := map[int]float64{}, map[int]int{}
	for rank, r := range reasons {
		holders := map[int]bool{}
		for _, offset := range lang.WordOffsets(v.All(), r.word) {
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
	symbols = []answer.Symbol{}
	for _, def := range defs[:min(len(defs), symbolsShown)] {
		symbols = append(symbols, symbolOf(v.Defs[def]))
	}
	if len(defs) > 0 {
		line = firstLine[defs[0]]
	}
	return symbols, line
}
