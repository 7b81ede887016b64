// Package todo finds the goals that are written in a file: TODO, FIXME and
// GOAL: comments, open Markdown tasks, and the headings over such tasks.
package todo

import (
	"cmp"
	"slices"

	"sextant/index/lang"
)

// A Kind is the form in which a goal is written.
type Kind uint8

// The kinds of goal.
const (
	Comment Kind = iota
	Task
	Heading
)

// A Goal is a goal written in a file.
type Goal struct {
	Kind Kind
	// Text is the goal without its marker, checkbox or comment leaders.
	Text string
	// Context is what surrounds a task (its heading and parent items), or the
	// open tasks under a heading.
	Context string
	// Start and End are the byte offsets of the goal, marker included.
	Start, End int
	// SectionEnd is where the tasks under a heading end.
	SectionEnd int
}

// Find returns the goals in text, in order.
func Find(l *lang.Language, text []byte) []Goal {
	if l.Name != "markdown" {
		return inComments(l, text)
	}
	goals, code := inMarkdown(text)
	for _, g := range inComments(l, text) {
		// A marker inside a task belongs to the task.
		if !within(code, g.Start) && !slices.ContainsFunc(goals, func(t Goal) bool { return t.Start <= g.Start && g.Start < t.End }) {
			goals = append(goals, g)
		}
	}
	slices.SortFunc(goals, func(a, b Goal) int { return cmp.Compare(a.Start, b.Start) })
	return goals
}

// within reports whether offset lies in one of the sorted ranges.
func within(ranges [][2]int, offset int) bool {
	_, ok := rangeAt(ranges, offset)
	return ok
}

func rangeAt(ranges [][2]int, offset int) ([2]int, bool) {
	i, _ := slices.BinarySearchFunc(ranges, offset+1, func(r [2]int, at int) int { return cmp.Compare(r[1], at) })
	if i == len(ranges) || ranges[i][0] > offset {
		return [2]int{}, false
	}
	return ranges[i], true
}
