package rank

import (
	"fmt"

	"sextant/engine/config"
	"sextant/engine/goal"
	"sextant/engine/internal/query"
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

// InScope reports whether the request's scope holds path.
func (req Request) InScope(path string) bool { return query.InScope(req.Scope, path) }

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
	BestEffort bool     `json:"best_effort"`
	Warnings   []string `json:"warnings"`
	Files      []File   `json:"files"`
	// RunnersUp are the next best files, as many as the limit has room for. None of
	// them reached the threshold.
	RunnersUp  []File     `json:"runners_up"`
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

// A Symbol is a definition to look at. Scores compare across files.
type Symbol struct {
	ID      string  `json:"id"`
	Name    string  `json:"name"`
	Line    int     `json:"line"`
	EndLine int     `json:"end_line"`
	Score   float64 `json:"score"`
}

// A Related file is near the results in the way that matters for the type of change.
type Related struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
	Depth  int    `json:"depth"`
}

// bestEffortFiles is how many files are returned when none is confident. It was
// chosen by eye.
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
		RunnersUp:  append([]File{}, ranked[n:max(n, min(len(ranked), cfg.MaxFiles))]...),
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
