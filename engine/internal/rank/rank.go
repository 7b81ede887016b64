// Package rank finds the files to change for a goal.
//
// A ranking has four stages. Each takes the output of the one before, and changes
// nothing in it.
//
//	retrieve  query → a few hundred candidates, with what led to each
//	measure   candidates → signals, with their evidence
//	score     signals → factors and a confidence, by fitted weights
//	explain   the best files → lines of evidence, definitions and related files
//
// The first three are packages of their own. This package runs them, and explains.
package rank

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/config"
	"sextant/engine/internal/goal"
	"sextant/engine/internal/measure"
	"sextant/engine/internal/query"
	"sextant/engine/internal/related"
	"sextant/engine/internal/retrieve"
	"sextant/engine/internal/score"
	"sextant/engine/internal/steer"
	"sextant/engine/internal/unread"
	"sextant/index"
)

// symbolsShown is how many definitions a result lists for each file.
const symbolsShown = 5

// Resolve answers a request.
func Resolve(ctx context.Context, s *index.Snapshot, cfg config.Config, req Request) (*answer.Ranking, error) {
	r, err := newRanking(ctx, s, cfg.Resolve, req)
	if err != nil {
		return nil, err
	}
	defer r.pool.Release()

	unexplained := make([]answer.RankedFile, len(r.files))
	for i, f := range r.files {
		unexplained[i].Confidence = f.confidence
	}
	result := NewResult(req, r.pool.Query.Goal.Type, unexplained, cfg.Resolve)
	result.Warnings = append(result.Warnings, unread.InGoal(ctx, s, r.pool.Query.Goal)...)
	result.Steering = r.steering.InForce
	result.Candidates.Text, result.Candidates.Structural = r.pool.ByText, len(r.files)-r.pool.ByText

	kept := make([]*retrieve.Candidate, len(result.Files))
	for i, f := range r.files[:len(kept)] {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		kept[i], result.Files[i] = f.Candidate, r.explain(f, symbolsShown)
	}
	for i := range result.RunnersUp {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		result.RunnersUp[i] = r.explain(r.files[len(kept)+i], symbolsShown)
	}
	around, err := related.Files(ctx, r.pool, kept, cfg.Resolve.MaxDepth)
	if err != nil {
		return nil, err
	}
	for _, f := range around {
		if r.steering.Welcomes(f.Path) {
			result.Related = append(result.Related, answer.RelatedFile{Path: f.Path, Reason: f.Reason, Depth: f.Depth})
		}
	}
	return result, nil
}

// All returns every candidate that no negation rules out, best first, each with every symbol
// that matches. It also returns the steering that applied.
func All(ctx context.Context, s *index.Snapshot, cfg config.Config, req Request) ([]answer.RankedFile, *steer.Steering, error) {
	r, err := newRanking(ctx, s, cfg.Resolve, req)
	if err != nil {
		return nil, nil, err
	}
	defer r.pool.Release()
	var all []answer.RankedFile
	for _, f := range r.files {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		if r.steering.Welcomes(f.Path) || f.Named() {
			all = append(all, r.explain(f, len(f.Content.Units)))
		}
	}
	return all, r.steering, nil
}

// A ranking is the output of the first three stages.
type ranking struct {
	pool     *retrieve.Pool
	steering *steer.Steering
	profile  score.Profile
	weights  *score.Weights
	files    []scoredFile // best first
}

type scoredFile struct {
	*measure.File
	factors    answer.Factors
	confidence float64
	// fromContext says that the factors were lowered by [ranking.doubt].
	fromContext bool
	steered     steer.Effect // which the factors include
}

func newRanking(ctx context.Context, s *index.Snapshot, cfg config.Resolve, req Request) (*ranking, error) {
	if err := req.check(); err != nil {
		return nil, err
	}
	steering, err := req.Steering(ctx, steer.Indexed(s))
	if err != nil {
		return nil, err
	}
	q := req.query(s, steering)
	pool, err := retrieve.Candidates(ctx, s, q, retrieve.Options{Graph: cfg.StructuralAnalysis && cfg.MaxDepth > 0})
	if err != nil {
		return nil, err
	}
	measured, err := measure.Files(ctx, pool)
	if err != nil {
		return nil, err
	}
	profile := score.Profile{History: s.History() != nil, Model: s.Embedder() != nil, Long: q.HasBody()}
	weights := score.Fitted()[profile]
	r := &ranking{pool, steering, profile, weights, scoreFiles(measured, steering, q.Goal.Type, weights, cfg.Weights)}
	if restsOnContext(pool, req) {
		r.doubt(cfg.Weights)
	}
	return r, nil
}

func (req Request) check() error {
	if len(req.Context) > goal.MaxSize {
		return fmt.Errorf("context: %w", goal.ErrTooLarge)
	}
	return goal.Check(req.Goal)
}

// query reads what steering has left of the request's goal.
func (req Request) query(s *index.Snapshot, steering *steer.Steering) *query.Query {
	g := goal.Read(steering.Goal)
	g.Type = cmp.Or(req.Type, g.Type)
	var origin *query.Origin
	if at := req.Origin; at != nil {
		origin = query.Locate(s, at.Path, at.Start, at.End)
	}
	return query.New(g, steering.Context, req.Scope, origin).Steered(steering)
}

// scoreFiles orders files by confidence, with ties going by path.
func scoreFiles(measured []measure.File, steering *steer.Steering, change answer.ChangeType, fitted *score.Weights, shares config.Weights) []scoredFile {
	files := make([]scoredFile, len(measured))
	for i := range measured {
		f := &measured[i]
		effect := steering.Effect(f.Path, f.Named())
		factors := Steered(FactorsOf(fitted, (*score.Signals)(&f.Values), TypeRelevance(change, f.Path, f.Role)), effect)
		files[i] = scoredFile{File: f, factors: factors, confidence: Confidence(factors, shares), steered: effect}
	}
	sortFiles(files)
	return files
}

func sortFiles(files []scoredFile) {
	slices.SortFunc(files, func(a, b scoredFile) int {
		return cmp.Or(cmp.Compare(b.confidence, a.confidence), strings.Compare(a.Path, b.Path))
	})
}
