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
// The first two are packages in engine/internal, and the third is package score.
// This package runs them, explains, and holds the types of the answer.
package rank

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"sextant/engine/config"
	"sextant/engine/goal"
	"sextant/engine/internal/measure"
	"sextant/engine/internal/query"
	"sextant/engine/internal/retrieve"
	"sextant/engine/rank/internal/related"
	"sextant/engine/score"
	"sextant/index"
)

// symbolsShown is how many definitions a result lists for each file.
const symbolsShown = 5

// Resolve answers a request.
func Resolve(ctx context.Context, s *index.Snapshot, cfg config.Config, req Request) (*Result, error) {
	r, err := newRanking(ctx, s, cfg.Resolve, req)
	if err != nil {
		return nil, err
	}
	defer r.pool.Release()

	unexplained := make([]File, len(r.files))
	for i, f := range r.files {
		unexplained[i].Confidence = f.confidence
	}
	result := NewResult(req, r.pool.Query.Goal.Type, unexplained, cfg.Resolve)
	result.Warnings = append(result.Warnings, query.SkipWarnings(s, r.pool.Query.Goal)...)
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
		result.Related = append(result.Related, Related(f))
	}
	return result, nil
}

// All returns every candidate, best first, each with every symbol that matches.
func All(ctx context.Context, s *index.Snapshot, cfg config.Config, req Request) ([]File, error) {
	r, err := newRanking(ctx, s, cfg.Resolve, req)
	if err != nil {
		return nil, err
	}
	defer r.pool.Release()
	all := make([]File, len(r.files))
	for i, f := range r.files {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		all[i] = r.explain(f, len(f.Content.Units))
	}
	return all, nil
}

// A ranking is the output of the first three stages.
type ranking struct {
	pool    *retrieve.Pool
	profile score.Profile
	weights *score.Weights
	files   []scoredFile // best first
}

type scoredFile struct {
	*measure.File
	factors    Factors
	confidence float64
}

func newRanking(ctx context.Context, s *index.Snapshot, cfg config.Resolve, req Request) (*ranking, error) {
	q, err := req.query(s)
	if err != nil {
		return nil, err
	}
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
	return &ranking{pool, profile, weights, scoreFiles(measured, q.Goal.Type, weights, cfg.Weights)}, nil
}

// query checks the request and reads its goal.
func (req Request) query(s *index.Snapshot) (*query.Query, error) {
	if err := goal.Check(req.Goal); err != nil {
		return nil, err
	}
	if len(req.Context) > goal.MaxSize {
		return nil, fmt.Errorf("context: %w", goal.ErrTooLarge)
	}
	g := goal.Read(req.Goal)
	g.Type = cmp.Or(req.Type, g.Type)
	var origin *query.Origin
	if at := req.Origin; at != nil {
		origin = query.Locate(s, at.Path, at.Start, at.End)
	}
	return query.New(g, req.Context, req.Scope, origin), nil
}

// scoreFiles orders files by confidence, with ties going by path.
func scoreFiles(measured []measure.File, change goal.ChangeType, fitted *score.Weights, shares config.Weights) []scoredFile {
	files := make([]scoredFile, len(measured))
	for i := range measured {
		f := &measured[i]
		factors := FactorsOf(fitted, (*score.Signals)(&f.Values), TypeRelevance(change, f.Path, f.Role))
		files[i] = scoredFile{f, factors, factors.Confidence(shares)}
	}
	slices.SortFunc(files, func(a, b scoredFile) int {
		return cmp.Or(cmp.Compare(b.confidence, a.confidence), strings.Compare(a.Path, b.Path))
	})
	return files
}
