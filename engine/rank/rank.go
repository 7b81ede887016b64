// Package rank finds the files to change for a goal.
//
// A ranking goes in stages. The first scores every file by its postings. The
// next add the files that the goal names, that similar commits touched, and that
// lie around the best hits. Only these few hundred candidates get the costlier
// signals. Package score then turns signals into confidences.
package rank

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"sextant/engine/config"
	"sextant/engine/goal"
	"sextant/engine/score"
	"sextant/index"
	"sextant/index/files"
)

// A ranker holds one request's work.
type ranker struct {
	snapshot *index.Snapshot
	cfg      config.Resolve
	req      Request
	goal     *goal.Goal
	change   goal.ChangeType
	origin   *origin // or nil

	query      *query
	text       *textScores
	units      unitScores
	named      map[string]naming // by each part of each of the goal's names
	commits    commitScores
	tallies    [score.NumSignals]map[string]float64 // the votes of commits, by path
	vectors    [2][]float32                         // of the title and of the whole goal
	candidates []*candidate
	byFile     map[index.FileID]*candidate
	byText     int          // how many candidates the first stage found
	hits       []*candidate // the best few, before the signals that look around them
}

// A candidate is a file that is worth scoring.
type candidate struct {
	file     index.FileID
	path     string
	role     files.Role
	signals  score.Signals
	evidence []evidence

	units    []unitScore
	bestUnit unitScore
	uses     []float32 // of each term of the query, weighted by where they are
	pointers []pointer // lines and functions that the goal points at
	changes  index.Changes
	rough    float32 // what pickHits goes by

	importerBound int
	bounded       bool // whether importerBound is known

	factors    Factors
	confidence float64
}

// evidence is formatted only for the files that are returned.
type evidence struct {
	signal score.Signal
	value  float32
	format string
	args   []any
}

// text calls the arguments' String methods itself. They may read the cache, and
// fmt would print the panic that reports damage instead of passing it on.
func (e evidence) text() string {
	args := slices.Clone(e.args)
	for i, arg := range args {
		if lazy, ok := arg.(fmt.Stringer); ok {
			args[i] = lazy.String()
		}
	}
	return fmt.Sprintf(e.format, args...)
}

// note adds to a signal and records why, so that the two cannot drift apart.
func (c *candidate) note(signal score.Signal, value float64, format string, args ...any) {
	c.signals[signal] += float32(value)
	c.evidence = append(c.evidence, evidence{signal, float32(value), format, args})
}

// noteIf is note for a signal that is only worth showing when it is strong.
func (c *candidate) noteIf(strong bool, signal score.Signal, value float64, format string, args ...any) {
	if strong {
		c.note(signal, value, format, args...)
	} else {
		c.signals[signal] += float32(value)
	}
}

// raise is note for a signal that only its strongest cause decides.
func (c *candidate) raise(signal score.Signal, value float64, format string, args ...any) {
	if float32(value) > c.signals[signal] {
		c.unset(signal)
		c.note(signal, value, format, args...)
	}
}

// unset takes back a signal and its evidence.
func (c *candidate) unset(signal score.Signal) {
	c.signals[signal] = 0
	c.evidence = slices.DeleteFunc(c.evidence, func(e evidence) bool { return e.signal == signal })
}

// set gives a value to a signal that is a measure rather than a fact to show.
func (c *candidate) set(signal score.Signal, value float64) { c.signals[signal] = float32(value) }

// add returns the candidate for f, or nil if f may not be returned.
func (r *ranker) add(f index.FileID) *candidate {
	c, ok := r.byFile[f]
	if !ok && r.eligible(f) {
		c = &candidate{file: f, path: r.snapshot.Path(f), role: r.snapshot.Role(f)}
		r.byFile[f], r.candidates = c, append(r.candidates, c)
	}
	return c
}

func (r *ranker) eligible(f index.FileID) bool {
	if r.origin != nil && r.origin.file == f && r.origin.isPlan {
		return false
	}
	return r.req.Scope == "" || r.req.InScope(r.snapshot.Path(f))
}

// relative scales a value for each candidate by the best wanted file's. If the
// wanted files hardly match, the best of them is not a good match.
func (r *ranker) relative(values []float64) []float64 {
	var top float64
	for i, c := range r.candidates {
		if r.wants(c.role) {
			top = max(top, values[i])
		} else {
			top = max(top, values[i]/2)
		}
	}
	for i, x := range values {
		values[i] = ratio(float32(x), float32(top))
	}
	return values
}

// InScope reports whether the request's scope holds path.
func (req Request) InScope(path string) bool {
	scope := strings.Trim(req.Scope, "/")
	rest, ok := strings.CutPrefix(path, scope)
	return scope == "" || scope == "." || ok && (rest == "" || rest[0] == '/')
}

// measure runs every stage.
func measure(ctx context.Context, s *index.Snapshot, cfg config.Config, req Request) (*ranker, error) {
	if err := goal.Check(req.Goal); err != nil {
		return nil, err
	}
	if len(req.Context) > goal.MaxSize {
		return nil, fmt.Errorf("context: %w", goal.ErrTooLarge)
	}
	r := &ranker{snapshot: s, cfg: cfg.Resolve, req: req, goal: goal.Read(req.Goal), byFile: map[index.FileID]*candidate{}}
	r.change = cmp.Or(req.Type, r.goal.Type)
	r.origin = locate(s, req.Origin)
	r.query = newQuery(r.goal, req.Context, r.origin)

	measured := 0
	measureNew := func() {
		for _, c := range r.candidates[measured:] {
			r.measureFile(c)
		}
		measured = len(r.candidates)
	}
	for _, stage := range []func(){
		r.searchText, r.searchVectors, r.findMentions, r.searchHistory, r.findCited, measureNew,
		r.pickHits, r.followGraph, r.followTests, r.followCommits, r.followLatest, measureNew,
		r.compareUnits, r.matchPhrases, r.compareVectors, r.compareDefinitions, r.compareTopics,
		r.measurePrecedents, r.combineFields, r.discountSubjects, r.measureActivity, r.measureGoal,
	} {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		stage()
	}

	weights := r.weights()
	for _, c := range r.candidates {
		c.factors = FactorsOf(weights, &c.signals, TypeRelevance(r.change, c.path, c.role))
		c.confidence = c.factors.Confidence(r.cfg.Weights)
	}
	slices.SortFunc(r.candidates, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(b.confidence, a.confidence), strings.Compare(a.path, b.path))
	})
	return r, nil
}

// measureFile gives a candidate the signals that do not depend on the others.
func (r *ranker) measureFile(c *candidate) {
	c.set(score.Bias, 1)
	c.uses = make([]float32, len(r.query.terms))
	r.measureText(c)
	r.measurePath(c)
	r.measureUnits(c)
	r.measureRole(c)
	c.changes = r.snapshot.Changes(c.file)
}

func (r *ranker) profile() score.Profile {
	return score.Profile{History: r.snapshot.History() != nil, Model: r.snapshot.Embedder() != nil, Long: r.isLong()}
}

// isLong reports whether the body adds enough words to be more than a wrapped title.
func (r *ranker) isLong() bool {
	const minBodyWords = 5
	words := r.goal.Keywords // those of the title come first
	return len(words) >= minBodyWords && !words[len(words)-minBodyWords].InTitle
}

func (r *ranker) weights() *score.Weights { return score.Fitted()[r.profile()] }

// symbolsShown is how many definitions a result lists for each file.
const symbolsShown = 5

// Resolve answers a request.
func Resolve(ctx context.Context, s *index.Snapshot, cfg config.Config, req Request) (*Result, error) {
	r, err := measure(ctx, s, cfg, req)
	if err != nil {
		return nil, err
	}
	defer r.release()
	ranked := make([]File, len(r.candidates))
	for i, c := range r.candidates {
		ranked[i].Confidence = c.confidence
	}
	result := NewResult(req, r.change, ranked, r.cfg)
	kept := r.candidates[:len(result.Files)]
	for i, c := range kept {
		result.Files[i] = r.describe(c, symbolsShown)
	}
	result.Related = r.related(kept)
	result.Candidates.Text, result.Candidates.Structural = r.byText, len(r.candidates)-r.byText
	return result, nil
}

// All returns every candidate, best first, each with every symbol that matches.
func All(ctx context.Context, s *index.Snapshot, cfg config.Config, req Request) ([]File, error) {
	r, err := measure(ctx, s, cfg, req)
	if err != nil {
		return nil, err
	}
	defer r.release()
	all := make([]File, len(r.candidates))
	for i, c := range r.candidates {
		all[i] = r.describe(c, len(c.units))
	}
	return all, nil
}

func (r *ranker) describe(c *candidate, symbols int) File {
	f := File{
		Path: c.path, Line: 1, Confidence: c.confidence, Factors: c.factors,
		Explanation: c.factors.Explain(c.changes.Known && c.changes.Age <= 30*day),
		Evidence:    r.explain(c),
		Symbols:     r.bestSymbols(c, symbols),
		Mentioned:   c.signals[score.Mentioned] >= 0.5 || c.signals[score.InTrace] >= 0.5 || c.signals[score.Module] >= 1,
	}
	if len(f.Symbols) > 0 {
		f.Line = f.Symbols[0].Line
	}
	return f
}

// maxEvidence keeps a hover readable.
const maxEvidence = 8

// explain returns the facts that moved a file's score most, penalties last.
func (r *ranker) explain(c *candidate) []string {
	weights := r.weights()
	effect := func(e evidence) (sum float64) {
		for f := range score.NumFactors {
			sum += weights.Files[f][e.signal] * float64(e.value)
		}
		return sum
	}
	facts := slices.Clone(c.evidence)
	slices.SortStableFunc(facts, func(a, b evidence) int { return cmp.Compare(effect(b), effect(a)) })
	lines := []string{}
	for _, e := range facts {
		always := score.Specs[e.signal].Prior < 0 || e.signal == score.Precedent
		if line := e.text(); (always || len(lines) < maxEvidence) && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}
