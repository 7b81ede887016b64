package rank

import (
	"context"
	"fmt"

	"sextant/engine/answer"
	"sextant/engine/config"
	"sextant/engine/internal/query"
	"sextant/engine/internal/steer"
)

// A Request is a goal to resolve. The limit and the threshold are configuration.
type Request struct {
	Goal string
	// Context is the parent goal, which counts for less.
	Context string
	// Type is "" to have the goal classified.
	Type answer.ChangeType
	// Scope is a folder that results must be in, or "".
	Scope  string
	Origin *Origin
	// Folder is what the session calls the workspace, if it has several.
	Folder string
	Wishes steer.Wishes
	// Shortlist is the least number of files to list, whatever the limit. Those beyond the
	// limit are added to the runners-up, however confident they are.
	Shortlist int

	wished *steer.Steering // what Wishes come to, if that is known already
}

// Prepared returns req for several goals in one workspace, which then share the work that
// its wishes take.
func (req Request) Prepared(ctx context.Context, w steer.Workspace) (_ Request, err error) {
	if req.wished != nil {
		return req, nil
	}
	w.Folder = req.Folder
	if at := req.Origin; at != nil {
		w = w.Without(at.Path, at.Start, at.End)
	}
	req.wished, err = steer.New(ctx, w, req.Wishes)
	return req, err
}

// Steering returns what the request's wishes and its goal's words come to in a workspace.
func (req Request) Steering(ctx context.Context, w steer.Workspace) (*steer.Steering, error) {
	req, err := req.Prepared(ctx, w)
	if err != nil {
		return nil, err
	}
	return req.wished.Reading(ctx, req.Goal, req.Context)
}

// InScope reports whether the request's scope holds path.
func (req Request) InScope(path string) bool { return query.InScope(req.Scope, path) }

// An Origin is where in the workspace a goal is written, in bytes. That text is
// not evidence for its own file.
type Origin struct {
	Path       string
	Start, End int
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
func NewResult(req Request, change answer.ChangeType, ranked []answer.RankedFile, cfg config.Resolve) *answer.Ranking {
	confidences := make([]float64, len(ranked))
	for i, f := range ranked {
		confidences[i] = f.Confidence
	}
	n, bestEffort := Keep(confidences, cfg)
	r := &answer.Ranking{
		Goal: req.Goal, ChangeType: change, BestEffort: bestEffort, MinConfidence: cfg.MinConfidence,
		Warnings: []string{}, Files: append([]answer.RankedFile{}, ranked[:n]...), Related: []answer.RelatedFile{},
		RunnersUp:  append([]answer.RankedFile{}, ranked[n:max(n, min(len(ranked), max(cfg.MaxFiles, req.Shortlist)))]...),
		Weights:    answer.Factors(cfg.Weights),
		Candidates: answer.Candidates{Text: len(ranked), Passed: passing(confidences, cfg)},
	}
	return r
}

// CutoffWarnings say that a ranking has no confident file, or no file at all. They
// are not among the warnings of [Resolve], because they may no longer be true once
// its answer is merged with that of another folder.
func CutoffWarnings(r *answer.Ranking) []string {
	switch {
	case r.BestEffort:
		return []string{fmt.Sprintf("no file reached a confidence of %g; these are the best guesses", r.MinConfidence)}
	case len(r.Files) == 0:
		return []string{"nothing in the goal matches a file"}
	}
	return []string{}
}
