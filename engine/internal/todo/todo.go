// Package todo finds the goals that are written in a file: TODO, FIXME and
// GOAL: comments, open Markdown tasks, and the headings over such tasks.
package todo

import (
	"cmp"
	"slices"

	"sextant/engine/answer"
	"sextant/index/lang"
)

// Find returns the goals in text, in order.
func Find(l *lang.Language, text []byte) []answer.Todo {
	if l.Name != "markdown" {
		return inComments(l, text)
	}
	goals, code := inMarkdown(text)
	for _, g := range inComments(l, text) {
		// A marker inside a task belongs to the task.
		if !within(code, g.Start) && !slices.ContainsFunc(goals, func(t answer.Todo) bool { return t.Start <= g.Start && g.Start < t.End }) {
			goals = append(goals, g)
		}
	}
	slices.SortFunc(goals, func(a, b answer.Todo) int { return cmp.Compare(a.Start, b.Start) })
	return goals
}

// within reports whether offset lies in one of the sorted ranges.
func within(ranges [][2]int, offset int) bool {
	i, _ := slices.BinarySearchFunc(ranges, offset+1, func(r [2]int, at int) int { return cmp.Compare(r[1], at) })
	return i < len(ranges) && ranges[i][0] <= offset
}
