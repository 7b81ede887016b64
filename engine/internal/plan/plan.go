// Package plan reads a goal with subgoals from Markdown, JSON or prose, and
// ranks the files for each subgoal in the context of the goal.
package plan

import (
	"errors"
	"fmt"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/internal/goal"
	"sextant/index/files"
)

// maxSubgoals bounds the work for a text that was never meant as a plan.
const maxSubgoals = 500

// A Plan is a goal and the steps towards it.
type Plan struct {
	Goal     string // empty for a bare list
	Subgoals []Subgoal
	Warnings []string

	source object // the JSON that it was read from, if any; the output keeps its keys
}

// A Subgoal is one step of a plan.
type Subgoal struct {
	ID    string
	Title string
	Line  int  // where it starts in the plan, from 1
	Done  bool // a ticked checkbox

	details string            // what the plan says under the title
	context string            // the section and the items that it stands under
	kind    answer.ChangeType // if the plan sets it
	source  object            // as in Plan
}

// An Error is a fault in a plan.
type Error struct {
	Line    int
	Message string
}

// ErrMalformed is the cause of every [*Error].
var ErrMalformed = errors.New("malformed plan")

func (e *Error) Error() string {
	return fmt.Sprintf("%v: line %d: %s", ErrMalformed, e.Line, e.Message)
}
func (e *Error) Unwrap() error { return ErrMalformed }

// Parse reads a plan, telling the format from the text. It fails with an
// [*Error], or as [goal.Check] does.
func Parse(text string) (*Plan, error) {
	if err := goal.Check(text); err != nil {
		return nil, err
	}
	decoded, err := files.Decode([]byte(text))
	if err != nil {
		return nil, &Error{1, err.Error()}
	}
	text = strings.ReplaceAll(goal.WithoutColours(string(decoded.Bytes)), "\r\n", "\n")

	var p *Plan
	if source, ok := asJSON(text); !ok {
		p = parseMarkdown(text)
	} else if p, err = parseJSON(source); err != nil {
		return nil, err
	}
	switch {
	case len(p.Subgoals) > maxSubgoals:
		return nil, &Error{p.Subgoals[maxSubgoals].Line, fmt.Sprintf("more than %d subgoals", maxSubgoals)}
	case len(p.Subgoals) == 0 && oneLine(p.Goal) == "":
		return nil, goal.ErrEmpty
	case len(p.Subgoals) == 0:
		p.Subgoals = []Subgoal{{Title: p.Goal, Line: 1}}
	}
	p.assignIDs()
	return p, nil
}

// assignIDs numbers the subgoals that have no id by their place, skipping the
// ids that are taken.
func (p *Plan) assignIDs() {
	taken := make(map[string]bool)
	for _, s := range p.Subgoals {
		taken[s.ID] = true
	}
	for i := range p.Subgoals {
		for n := i + 1; p.Subgoals[i].ID == ""; n++ {
			if id := fmt.Sprintf("sg-%d", n); !taken[id] {
				p.Subgoals[i].ID, taken[id] = id, true
			}
		}
	}
}

// oneLine replaces each run of white space by one space.
func oneLine(text string) string {
	return strings.Join(strings.Fields(text), " ")
}
