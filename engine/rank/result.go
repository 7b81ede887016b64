package rank

import (
	"fmt"
	"math"
	"strings"

	"sextant/engine/config"
	"sextant/engine/goal"
	"sextant/engine/score"
)

// A Request is a goal to resolve. The limit and the threshold are configuration.
type Request struct {
	Goal string
	// Context is the parent goal, which counts for less.
	Context string
	// Type is "" to have the goal classified.
	Type goal.ChangeType
	// Scope is a folder that results must be in, or "".
	Scope  string
	Origin *Origin
}

// An Origin is where in the workspace a goal is written, in bytes. That text is
// not evidence for its own file.
type Origin struct {
	Path       string
	Start, End int
}

// A Result is the answer to a Request.
type Result struct {
	Goal       string          `json:"goal"`
	ChangeType goal.ChangeType `json:"change_type"`
	// BestEffort says that no file reached the threshold.
	BestEffort bool       `json:"best_effort"`
	Warnings   []string   `json:"warnings"`
	Files      []File     `json:"files"`
	Related    []Related  `json:"related"`
	Weights    Factors    `json:"weights"`
	Candidates Candidates `json:"candidates"`
}

// Candidates counts the files that were scored.
type Candidates struct {
	Text       int `json:"text"`
	Structural int `json:"structural"` // found by name, graph or history alone
	Passed     int `json:"passed"`     // at or above the threshold
}

// A File is a file to change, and why.
type File struct {
	Path string `json:"path"`
	// Line is where to open the file: its best symbol, or 1.
	Line        int      `json:"line"`
	Confidence  float64  `json:"confidence"`
	Explanation string   `json:"explanation"`
	Factors     Factors  `json:"factors"`
	Evidence    []string `json:"evidence"`
	Symbols     []Symbol `json:"symbols"`
	// Mentioned says that the goal names the file, in a stack frame or otherwise.
	Mentioned bool `json:"mentioned"`
}

// Factors are the four parts of a confidence, or their weights.
type Factors struct {
	Semantic      float64 `json:"semantic"`
	Structural    float64 `json:"structural"`
	Recency       float64 `json:"recency"`
	TypeRelevance float64 `json:"type_relevance"`
}

// FactorsOf returns the factors for a file's signals, to three places.
func FactorsOf(w *score.Weights, signals *score.Signals, typeRelevance float64) Factors {
	return Factors{
		Semantic:      round(w.Factor(score.Semantic, signals)),
		Structural:    round(w.Factor(score.Structural, signals)),
		Recency:       round(w.Factor(score.Recency, signals)),
		TypeRelevance: typeRelevance,
	}
}

// Confidence returns the weighted sum of the factors, to three places. Scores
// are rounded before they are compared, so that what is shown is what was used.
func (f Factors) Confidence(w config.Weights) float64 {
	return round(w.Semantic*f.Semantic + w.Structural*f.Structural + w.Recency*f.Recency + w.TypeRelevance*f.TypeRelevance)
}

func round(x float64) float64 { return math.Round(x*1000) / 1000 }

// Explain puts the factors into words.
func (f Factors) Explain(recentlyModified bool) string {
	var reasons []string
	if f.Semantic > 0.7 {
		reasons = append(reasons, fmt.Sprintf("strong keyword match (%.2f)", f.Semantic))
	} else if f.Semantic > 0.4 {
		reasons = append(reasons, fmt.Sprintf("moderate keyword match (%.2f)", f.Semantic))
	}
	if f.Structural > 0.5 {
		reasons = append(reasons, fmt.Sprintf("structurally related (%.2f)", f.Structural))
	}
	if recentlyModified {
		reasons = append(reasons, "recently modified")
	}
	if f.TypeRelevance < 0.5 {
		reasons = append(reasons, "lower type relevance")
	}
	if len(reasons) == 0 {
		return "general relevance"
	}
	return strings.Join(reasons, "; ")
}

// A Symbol is a definition to look at. Scores compare across files.
type Symbol struct {
	ID      string  `json:"id"`
	Name    string  `json:"name"`
	Line    int     `json:"line"`
	EndLine int     `json:"end_line"`
	Score   float64 `json:"score"`
}

// A Related file is reached from the results by the structure of the change type.
type Related struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
	Depth  int    `json:"depth"`
}

// bestEffortFiles is how many files are returned when none is confident.
const bestEffortFiles = 3

// Keep returns how many of the confidences, best first, make an answer, and
// whether that answer is a best effort.
func Keep(confidences []float64, cfg config.Resolve) (n int, bestEffort bool) {
	if n = passing(confidences, cfg); n > 0 {
		return min(n, cfg.MaxFiles), false
	}
	return min(len(confidences), cfg.MaxFiles, bestEffortFiles), len(confidences) > 0
}

func passing(confidences []float64, cfg config.Resolve) (n int) {
	for n < len(confidences) && confidences[n] >= cfg.MinConfidence {
		n++
	}
	return n
}

// NewResult returns the answer made of ranked files, best first.
func NewResult(req Request, change goal.ChangeType, ranked []File, cfg config.Resolve) *Result {
	confidences := make([]float64, len(ranked))
	for i, f := range ranked {
		confidences[i] = f.Confidence
	}
	n, bestEffort := Keep(confidences, cfg)
	r := &Result{
		Goal: req.Goal, ChangeType: change, BestEffort: bestEffort,
		Warnings: []string{}, Files: append([]File{}, ranked[:n]...), Related: []Related{},
		Weights:    Factors(cfg.Weights),
		Candidates: Candidates{Text: len(ranked), Passed: passing(confidences, cfg)},
	}
	if bestEffort {
		r.Warnings = append(r.Warnings, fmt.Sprintf("no file reached a confidence of %g; these are the best guesses", cfg.MinConfidence))
	} else if n == 0 {
		r.Warnings = append(r.Warnings, "nothing in the goal matches a file")
	}
	return r
}
