package session

import (
	"cmp"
	"context"
	"fmt"

	"sextant/engine/goal"
	"sextant/engine/pack"
	"sextant/engine/plan"
	"sextant/engine/rank"
	"sextant/engine/sparse"
	"sextant/index"
)

// A Goal is a change that someone wants to make.
type Goal struct {
	// Text is a sentence, a TODO or a whole issue, of up to 1 MiB.
	Text string
	// Context is the parent goal, which counts for less.
	Context string
	// Type is the kind of change. If it is "", it is read from the text.
	Type  goal.ChangeType
	Scope Scope
	// Origin is where in the workspace the goal is written, if anywhere. A goal
	// does not find its own text.
	Origin *rank.Origin
}

// check returns g as the engine takes it.
func (s *Session) check(g Goal) (rank.Request, error) {
	if err := goal.Check(g.Text); err != nil {
		return rank.Request{}, badInput("goal", err)
	}
	if g.Type != "" {
		if _, err := goal.ParseChangeType(string(g.Type)); err != nil {
			return rank.Request{}, badInput("type", err)
		}
	}
	if len(g.Context) > goal.MaxSize {
		return rank.Request{}, badInput("context", fmt.Errorf("context: %w", goal.ErrTooLarge))
	}
	scope, err := s.ScopePath(g.Scope)
	return rank.Request{Goal: g.Text, Context: g.Context, Type: g.Type, Scope: scope, Origin: g.Origin}, err
}

// A Cutoff says how many ranked files make an answer. Where a field is nil, the
// settings decide.
type Cutoff struct {
	// Limit is the most files to list.
	Limit *int
	// MinConfidence is the score, from 0 to 1, that a file must reach.
	MinConfidence *float64
}

func (c Cutoff) check() error {
	return cmp.Or(checkCount("limit", c.Limit), checkConfidence(c.MinConfidence))
}

func (c Cutoff) apply(q *question) {
	override(&q.cfg.Resolve.MaxFiles, c.Limit)
	override(&q.cfg.Resolve.MinConfidence, c.MinConfidence)
}

// A ResolveRequest asks which files to change for a goal.
type ResolveRequest struct {
	Goal Goal
	Cutoff
	// Early accepts an answer from a keyword search, with a warning, while a first
	// index is being built in the background.
	Early bool
}

// A ResolveResult is the files to change for a goal, best first.
type ResolveResult struct {
	*rank.Result
	// MinConfidence is the threshold that applied.
	MinConfidence float64 `json:"-"`
	// Index is the work that it took to bring the index up to date for this
	// question. It is zero in a session that watches.
	Index IndexResult `json:"-"`
}

// Resolve ranks the files to change for a goal, and explains each score.
func (s *Session) Resolve(ctx context.Context, req ResolveRequest) (*ResolveResult, error) {
	checked, err := s.check(req.Goal)
	if err := cmp.Or(req.check(), err); err != nil {
		return nil, err
	}
	n := wholeIndex
	if req.Early && s.dir != "" {
		n = indexSoFar
	}
	return ask(ctx, s, n, func(q *question) (*ResolveResult, error) {
		req.apply(q)
		ranked, err := q.resolve(checked)
		if err != nil {
			return nil, err
		}
		return &ResolveResult{ranked, q.cfg.Resolve.MinConfidence, indexResult(q.stats)}, nil
	})
}

func (q *question) resolve(req rank.Request) (*rank.Result, error) {
	if !q.indexed() {
		if result, err := q.earlyAnswer(req); result != nil || err != nil {
			return result, err
		}
	}
	return read(q, func(snapshot *index.Snapshot) (*rank.Result, error) {
		return rank.Resolve(q.ctx, snapshot, q.cfg, req)
	})
}

// A PlanRequest asks which files to change for each step of a plan.
type PlanRequest struct {
	// Plan has the plan as its text, in Markdown, JSON or prose. Its other fields
	// hold for every step.
	Plan Goal
	Cutoff
}

// A PlanResult is a plan with the files for each of its steps.
type PlanResult struct {
	*plan.Result
	// MinConfidence is the threshold that applied.
	MinConfidence float64
}

// Plan resolves each step of a plan, with the plan's goal as its context. The
// cause of the error for a malformed plan is a [*plan.Error].
func (s *Session) Plan(ctx context.Context, req PlanRequest) (*PlanResult, error) {
	checked, err := s.check(req.Plan)
	if err := cmp.Or(req.check(), err); err != nil {
		return nil, err
	}
	parsed, err := plan.Parse(req.Plan.Text)
	if err != nil {
		return nil, badInput("plan", err)
	}
	return ask(ctx, s, wholeIndex, func(q *question) (*PlanResult, error) {
		req.apply(q)
		return read(q, func(snapshot *index.Snapshot) (*PlanResult, error) {
			result, err := plan.Resolve(q.ctx, snapshot, q.cfg, parsed, checked)
			if err != nil {
				return nil, err
			}
			return &PlanResult{result, q.cfg.Resolve.MinConfidence}, nil
		})
	})
}

// A PackRequest asks for the code to read for a goal.
type PackRequest struct {
	Goal Goal
	// Budget is the most tokens to use. If it is nil, the settings decide.
	Budget *int
}

// Pack gathers the code to read for a goal, cut to a token budget.
func (s *Session) Pack(ctx context.Context, req PackRequest) (*pack.Pack, error) {
	checked, err := s.check(req.Goal)
	if err := cmp.Or(checkCount("budget", req.Budget), err); err != nil {
		return nil, err
	}
	return ask(ctx, s, wholeIndex, func(q *question) (*pack.Pack, error) {
		override(&q.cfg.Context.Budget, req.Budget)
		return read(q, func(snapshot *index.Snapshot) (*pack.Pack, error) {
			return pack.Build(q.ctx, snapshot, q.cfg, checked)
		})
	})
}

// A SearchRequest asks for the files that hold a goal's keywords.
type SearchRequest struct {
	Goal Goal
	// Limit is the most files to list. If it is nil, the settings decide.
	Limit *int
}

// Search finds files by a goal's keywords. It needs no index and builds none. It
// reads the disk, and so does not see buffers.
func (s *Session) Search(ctx context.Context, req SearchRequest) (*sparse.Result, error) {
	checked, err := s.check(req.Goal)
	if err := cmp.Or(checkCount("limit", req.Limit), err); err != nil {
		return nil, err
	}
	return untilClosed(ctx, s, func(ctx context.Context) (*sparse.Result, error) {
		cfg, err := s.Settings(ctx)
		if err != nil {
			return nil, err
		}
		override(&cfg.Search.MaxResults, req.Limit)
		return sparse.New(s.disk(), cfg).Search(ctx, checked)
	})
}
