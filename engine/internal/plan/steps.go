package plan

import (
	"slices"
	"strings"
)

// IsNothingElse reports whether a text that was given as a goal can only be a plan. It is
// then JSON with subgoals, or a list of tasks with at most a heading and one paragraph before
// it. An issue has more prose, even if it has checkboxes too.
func IsNothingElse(text string) bool {
	if !strings.Contains(text, "[ ]") && !strings.Contains(text, `"subgoals"`) {
		return false // the usual goal needs no parse
	}
	if source, ok := asJSON(text); ok {
		_, err := parseJSON(source)
		return err == nil && subgoalsKey.MatchString(source)
	}
	blocks := scanBlocks(strings.ReplaceAll(text, "\r\n", "\n"))
	isProse := func(b block) bool { return b.indent == 0 && (b.kind == paragraph || b.kind == code) }
	first := slices.IndexFunc(blocks, func(b block) bool { return b.kind == item })
	if first < 0 || first > 2 || slices.ContainsFunc(blocks[first:], isProse) {
		return false
	}
	return slices.ContainsFunc(blocks, func(b block) bool { return b.isTask && !b.done })
}

// OpenText returns the steps that are not done, a line each.
func (p *Plan) OpenText() string {
	var lines []string
	for _, sub := range p.Subgoals {
		if !sub.Done {
			lines = append(lines, oneLine(sub.Title+" "+sub.details))
		}
	}
	return strings.Join(lines, "\n")
}
