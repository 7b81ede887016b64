package impact

import (
	"context"
	_ "embed"
	"encoding/json"
	"math"
	"slices"
	"sync"

	"sextant/engine/answer"
	"sextant/engine/config"
	"sextant/index"
)

// Weights are what "sextant-eval impact fit" finds.
type Weights struct {
	Companions Model `json:"companions"`
	Tests      Model `json:"tests"`
}

// A Model turns the features of some candidates into confidences.
type Model struct {
	// Features holds a weight for each of FeatureNames. One that is missing is 0.
	Features map[string]float64 `json:"features"`
	// The odds of a file are exp(Bias + Score × its score + Share × the log of its share),
	// where shares are the softmax of the scores. A file that stands out is likelier,
	// but so is one with much evidence, whatever the others have.
	Bias  float64 `json:"bias"`
	Score float64 `json:"score"`
	Share float64 `json:"share"`
}

//go:embed weights.json
var weightsJSON []byte

// Fitted returns the built-in weights, which the caller must not change.
func Fitted() *Weights { return fitted() }

var fitted = sync.OnceValue(func() *Weights {
	w := new(Weights)
	if err := json.Unmarshal(weightsJSON, w); err != nil {
		panic(err) // the file is part of the program
	}
	return w
})

func (m *Model) vector() []float64 {
	var weights []float64
	for _, name := range FeatureNames() {
		weights = append(weights, m.Features[name])
	}
	return weights
}

// Scores returns the score of each candidate, and the log of its share.
func (m *Model) Scores(features [][]float32) (scores, shares []float64) {
	if len(features) == 0 {
		return nil, nil
	}
	weights := m.vector()
	scores, shares = make([]float64, len(features)), make([]float64, len(features))
	for i, row := range features {
		for j, x := range row {
			scores[i] += weights[j] * float64(x)
		}
	}
	best, sum := slices.Max(scores), 0.0
	for _, score := range scores {
		sum += math.Exp(score - best)
	}
	for i, score := range scores {
		shares[i] = score - best - math.Log(sum)
	}
	return scores, shares
}

// Confidences returns the confidence of each candidate.
func (m *Model) Confidences(features [][]float32) []float64 {
	scores, shares := m.Scores(features)
	for i := range scores {
		scores[i] = 1 / (1 + math.Exp(-m.Bias-m.Score*scores[i]-m.Share*shares[i]))
	}
	return scores
}

// A Sample is some candidates, by path, before weights are applied.
type Sample struct {
	Paths    []string
	Features [][]float32
	// Unlisted says of each test whether it is left out even if there is room for it.
	Unlisted []bool
	// Own are the files that are listed whatever the weights: the change's own tests.
	Own []answer.NeededFile
}

// Measure returns the candidates behind Assess, for fitting weights.
func Measure(ctx context.Context, s *index.Snapshot, cfg config.Config, req Request) (companions, tests Sample, err error) {
	a, err := assess(ctx, s, req, maxRanked)
	if err != nil {
		return Sample{}, Sample{}, err
	}
	forCompanions, forTests, err := a.candidates(cfg)
	ranked(slices.Clone(forTests), &Fitted().Tests)
	tests = sampleOf(forTests)
	for _, c := range forTests {
		tests.Unlisted = append(tests.Unlisted, !a.mayList(c))
	}
	tests.Own = a.ownTests()
	return sampleOf(forCompanions), tests, err
}

func sampleOf(all []*candidate) (sample Sample) {
	for _, c := range all {
		sample.Paths, sample.Features = append(sample.Paths, c.Path), append(sample.Features, c.features)
	}
	return sample
}
