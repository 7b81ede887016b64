package sparse

import (
	"bytes"
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/config"
	"sextant/engine/internal/rank"
)

// Early answers a goal in the form that [rank.Resolve] does, for use until a
// first index is ready. It knows keywords, paths and stack frames, but nothing
// of definitions, the graph or history, and its result says so. cfg gives the
// limit, the threshold and the weights.
func (s *Searcher) Early(ctx context.Context, cfg config.Config, req rank.Request) (*answer.Ranking, error) {
	found, err := s.find(ctx, req)
	if err != nil {
		return nil, err
	}
	matches := s.score(found, req, nil)
	named := found.named()
	isNamed := make(map[string]bool)
	for _, file := range named {
		isNamed[file] = true
	}
	matches = s.including(matches, slices.DeleteFunc(slices.Concat(named, found.steering.Precedents()), func(file string) bool {
		return !req.InScope(file) || !found.steering.Allows(file)
	}))

	const (
		unknown       = 0.5 // a factor that cannot be measured without the index
		namedSemantic = 0.3 // the least for a file whose path is in the goal's text
	)
	type scored struct {
		match
		factors    answer.Factors
		confidence float64
	}
	all := make([]scored, len(matches))
	for i, m := range matches {
		f := answer.Factors{
			Semantic: found.semantic(m), Structural: unknown, Recency: unknown,
			TypeRelevance: rank.TypeRelevance(found.goal.Type, m.path, m.role),
		}
		if isNamed[m.path] {
			f.Semantic, f.Structural = max(f.Semantic, namedSemantic), 1
		}
		f = rank.Steered(f, found.steering.Effect(m.path, isNamed[m.path]))
		all[i] = scored{m, f, rank.Confidence(f, cfg.Resolve.Weights)}
	}
	slices.SortFunc(all, func(x, y scored) int {
		return cmp.Or(cmp.Compare(y.confidence, x.confidence), strings.Compare(x.path, y.path))
	})

	ranked := make([]answer.RankedFile, len(all))
	for i := range all {
		ranked[i].Confidence = all[i].confidence
	}
	result := rank.NewResult(req, found.goal.Type, ranked, cfg.Resolve)
	for _, shown := range [][]answer.RankedFile{result.Files, result.RunnersUp} {
		for i, c := range all[:len(shown)] {
			shown[i] = s.describe(c.path, c.factors, c.confidence, found.keywordsIn(c.match), isNamed[c.path])
			rank.ExplainSteering(&shown[i], found.steering.Effect(c.path, isNamed[c.path]))
		}
		all = all[len(shown):]
	}
	result.Steering = found.steering.InForce
	result.Warnings = append([]string{"the index is still being built, so this answer comes from a keyword search"}, found.warnings...)
	result.Warnings = append(result.Warnings, s.garbled(found, result)...)
	return result, nil
}

// semantic returns that factor of a match. It is high only for a file that is
// close to the best and has most of the title's words, since even the best file
// may be a poor one.
func (f *findings) semantic(m match) float64 {
	held, title := 1.0, 1.0
	for i, k := range f.keywords {
		if k.inTitle {
			held, title = held+float64(m.keywords>>i&1), title+1
		}
	}
	return round(m.score * m.score * held / title)
}

func (s *Searcher) describe(file string, factors answer.Factors, confidence float64, keywords []keyword, named bool) answer.RankedFile {
	f := answer.RankedFile{
		Path: file, Line: 1, Confidence: confidence, Factors: factors, Explanation: rank.Explain(factors, false),
		Evidence: []string{}, Symbols: []answer.RankedSymbol{}, Mentioned: named,
	}
	if named {
		f.Evidence = append(f.Evidence, "the goal names it")
	}
	if len(keywords) > 0 {
		const shown = 6
		f.Evidence = append(f.Evidence, "contains "+strings.Join(spellings(keywords[:min(len(keywords), shown)]), ", "))
		f.Line = bestLine(s.text(file), keywords)
	}
	return f
}

// bestLine returns the first line with the greatest weight of keywords.
func bestLine(text []byte, keywords []keyword) int {
	m := newMatcher(needles(keywords))
	number, best, most := 0, 1, 0.0
	for line := range bytes.Lines(text) {
		number++
		counts, weight := m.count(line), 0.0
		for i, k := range keywords {
			weight += k.weight * float64(min(counts[i], 1))
		}
		if weight > most {
			best, most = number, weight
		}
	}
	return best
}

// mentions returns the paths that the goal writes, those of its stack frames too.
func (f *findings) mentions() (mentions []string) {
	for _, p := range f.goal.Paths {
		mentions = append(mentions, p.Text)
	}
	for _, frame := range f.goal.Frames {
		mentions = append(mentions, frame.Path)
	}
	const most = 100 // bounds the work that one goal can ask for
	return mentions[:min(len(mentions), most)]
}

// named returns the file of each path and stack frame in the goal that fits only one.
func (f *findings) named() []string {
	byBase := make(map[string][]string) // the files that are called like a mention
	mentions := f.mentions()
	for _, mention := range mentions {
		byBase[path.Base(mention)] = nil
	}
	for _, file := range f.paths {
		base := path.Base(file)
		if same, wanted := byBase[base]; wanted {
			byBase[base] = append(same, file)
		}
	}

	var named []string
	for _, mention := range mentions {
		// A mention may start in another machine's folders, or leave out some of ours.
		fits := slices.DeleteFunc(slices.Clone(byBase[path.Base(mention)]), func(file string) bool {
			return !strings.HasSuffix("/"+mention, "/"+file) && !strings.HasSuffix(file, "/"+mention)
		})
		if len(fits) == 1 {
			named = append(named, fits[0])
		}
	}
	return named
}
