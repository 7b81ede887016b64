package impact

import (
	"maps"
	"math"
	"slices"

	"sextant/engine/answer"
	"sextant/engine/config"
	"sextant/engine/internal/companion"
	"sextant/engine/internal/rank"
	"sextant/engine/internal/verdict"
	"sextant/index"
	"sextant/index/files"
)

// bounds keep a change of ten files in a large project within the time of one search
// through its text.
var bounds = companion.Options{Signals: companion.All, Common: 100, Hub: 40, Budget: 160, Commits: 100, TwoCores: true}

// A candidate is a file that may be a companion, or a test to run.
type candidate struct {
	*companion.Companion
	// broken is its first use with a verdict, or nil.
	broken *answer.Dependent
	// goal is its confidence for the request's goal, or 0.
	goal float64
	// features are the inputs of a Model, in the order of FeatureNames.
	features []float32
	// confidence is what a Model makes of those, and weights are that model's.
	confidence float64
	weights    []float64
}

func (c *candidate) reading(signal *companion.Signal) companion.Reading {
	return c.Readings[slices.Index(bounds.Signals, signal)]
}

// A trait is a feature that this package measures by itself.
type trait struct {
	name    string
	measure func(*index.Snapshot, *candidate) float64
	// evidence is nil for a trait that has none.
	evidence func(*candidate) string
}

var traits = []trait{
	{"broken", func(_ *index.Snapshot, c *candidate) float64 { return oneIf(c.broken != nil) },
		func(c *candidate) string { return c.broken.Evidence }},
	{"goal", func(_ *index.Snapshot, c *candidate) float64 { return c.goal * c.goal },
		func(*candidate) string { return "matches the goal" }},
	{"source", func(s *index.Snapshot, c *candidate) float64 { return oneIf(s.Role(c.File) == files.Source) }, nil},
	{"named_as_test", func(s *index.Snapshot, c *candidate) float64 {
		return oneIf(s.Language(c.File).TestSubject(c.Path) != "")
	}, nil},
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

// FeatureNames names the inputs of a Model. Each signal gives two: its root, and its
// part of the most that any candidate has.
func FeatureNames() []string {
	var names []string
	for _, signal := range bounds.Signals {
		names = append(names, signal.Name, signal.Name+"/most")
	}
	for _, t := range traits {
		names = append(names, t.name)
	}
	return names
}

// candidates returns, by path, the files that may be companions and those that may be
// tests to run.
func (a *assessment) candidates(cfg config.Config) (companions, tests []*candidate, err error) {
	a.kept = a.withRemovedFiles()
	s, opts := a.kept, bounds
	opts.Keep = func(f index.FileID) bool {
		path, role := s.Path(f), s.Role(f)
		return a.comparison.Making(path) == nil && a.inScope(path) && role != files.Generated && role != files.Vendored &&
			(role != files.Test || s.Language(f).MayRun(path))
	}
	// The users of a much used name take as long to find as all the signals.
	var findings *verdict.Findings
	waitForVerdicts := s.Meanwhile(func() { findings, _ = verdict.Find(a.ctx, a.comparison) }) // companion.Find reports a.ctx's error
	defer waitForVerdicts()
	forGoal, err := a.rankGoal(cfg)
	if err != nil {
		return nil, nil, err
	}
	var broken map[string]*answer.Dependent
	opts.Also = func() (also []index.FileID) {
		if waitForVerdicts(); findings != nil {
			a.take(findings)
		}
		broken = firstByPath(a.judged)
		for _, path := range slices.AppendSeq(slices.Collect(maps.Keys(broken)), maps.Keys(forGoal)) {
			if f, ok := s.Lookup(path); ok {
				also = append(also, f)
			}
		}
		return also
	}
	found, err := companion.Find(a.ctx, s, a.sources(), opts)
	if err != nil {
		return nil, nil, err
	}
	for _, f := range found {
		c := &candidate{Companion: f, broken: broken[f.Path], goal: forGoal[f.Path]}
		if s.Role(f.File) == files.Test {
			tests = append(tests, c)
		} else {
			companions = append(companions, c)
		}
	}
	setFeatures(s, companions)
	setFeatures(s, tests)
	return companions, tests, nil
}

// firstByPath returns each file's first dependent that is a definition, which says more
// than an import, or else its last. One that is broken comes before one that may be.
func firstByPath(all []answer.Dependent) map[string]*answer.Dependent {
	first := map[string]*answer.Dependent{}
	for i, d := range slices.Backward(all) {
		if other := first[d.Path]; other == nil || d.Name != "" || d.Broken && !other.Broken {
			first[d.Path] = &all[i]
		}
	}
	return first
}

// rankGoal returns the confidences of the best source files and tests for the goal.
func (a *assessment) rankGoal(cfg config.Config) (map[string]float64, error) {
	if a.req.Goal == "" {
		return nil, nil
	}
	cfg.Resolve.MaxFiles, cfg.Resolve.MinConfidence, cfg.Resolve.MaxDepth = 2*DefaultLimit, 0, 1
	confidences := map[string]float64{}
	for _, kind := range []answer.ChangeType{answer.Unknown, answer.Test} {
		result, err := rank.Resolve(a.ctx, a.kept, cfg, rank.Request{Goal: a.req.Goal, Type: kind, Scope: a.req.Scope})
		if err != nil {
			return nil, err
		}
		for _, file := range result.Files {
			if f, _ := a.kept.Lookup(file.Path); (a.kept.Role(f) == files.Test) == (kind == answer.Test) {
				confidences[file.Path] = file.Confidence
			}
		}
	}
	return confidences, nil
}

func setFeatures(s *index.Snapshot, all []*candidate) {
	const (
		ceiling = 4    // keeps a large change from outweighing all else
		damping = 0.05 // keeps a lone, faint value from counting as a full 1
	)
	most := make([]float64, len(bounds.Signals))
	for _, c := range all {
		for i, r := range c.Readings {
			most[i] = max(most[i], r.Value)
		}
	}
	for _, c := range all {
		c.features = make([]float32, 0, 2*len(most)+len(traits))
		for i, r := range c.Readings {
			c.features = append(c.features, float32(math.Sqrt(min(r.Value, ceiling))), float32(r.Value/(most[i]+damping)))
		}
		for _, t := range traits {
			c.features = append(c.features, float32(t.measure(s, c)))
		}
	}
}
