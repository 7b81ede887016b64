package session

import (
	"cmp"
	"fmt"

	"sextant/engine/answer"
	"sextant/engine/config"
	"sextant/engine/internal/goal"
	"sextant/engine/internal/rank"
)

// A Goal is a change that someone wants to make.
type Goal struct {
	// Text is a sentence, a TODO or a whole issue, of up to 1 MiB. Phrases such as "not in X"
	// and "like X" steer the answer.
	Text string
	// Context is the parent goal, which counts for less.
	Context string
	// Type is the kind of change. If it is "", it is read from the text.
	Type answer.ChangeType
	// Scope may also be a file or a pattern, as the entries of Steering may.
	Scope Scope
	Steering
	// Origin is where in the workspace the goal is written, if anywhere. A goal
	// does not find its own text.
	Origin *Origin
}

// MaxGoalSize is the length in bytes of the longest goal or plan.
const MaxGoalSize = goal.MaxSize

// CheckGoal refuses the text of a goal that is empty or too large.
func CheckGoal(text string) error { return goal.Check(text) }

// An Origin is a range of bytes in a file.
type Origin struct {
	// Path is a path from the first folder's root, or an absolute name.
	Path       string
	Start, End int
}

// check returns the areas in which to look for g, unless g is at fault.
func (s *Session) check(g Goal) ([]area, error) {
	if err := goal.Check(g.Text); err != nil {
		return nil, badInput("goal", err)
	}
	if g.Type != "" {
		if _, err := goal.ParseChangeType(string(g.Type)); err != nil {
			return nil, badInput("type", err)
		}
	}
	if len(g.Context) > goal.MaxSize {
		return nil, badInput("context", fmt.Errorf("context: %w", goal.ErrTooLarge))
	}
	return s.steeredAreas(g)
}

// request returns g as the ranking of one area takes it.
func (s *Session) request(g Goal, a area) rank.Request {
	req := rank.Request{Goal: g.Text, Context: g.Context, Type: g.Type, Wishes: a.wishes, Folder: a.name}
	if at := g.Origin; at != nil {
		if path, inside := a.root().PathOf(s.first().absolute(at.Path)); inside {
			req.Origin = &rank.Origin{Path: path, Start: at.Start, End: at.End}
		}
	}
	return req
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

// A yardstick makes the rankings of several folders measure alike. It takes the limit,
// the threshold and the weights from the first folder that is asked.
type yardstick struct {
	Cutoff
	settings *config.Resolve // nil until a folder has been asked
}

// apply overrides the settings of a question.
func (y *yardstick) apply(q *question) {
	own := &q.cfg.Resolve
	if y.settings == nil {
		override(&own.MaxFiles, y.Limit)
		override(&own.MinConfidence, y.MinConfidence)
		y.settings = own
	}
	own.MaxFiles, own.MinConfidence, own.Weights = y.settings.MaxFiles, y.settings.MinConfidence, y.settings.Weights
}
