// Package overview makes the map of a folder or a file: its parts, where it starts, and the
// routes that it serves. [Build] gathers more than a budget has room for, and [Fit] cuts that.
// docs/dev/map.md gives the method.
package overview

import (
	"cmp"
	"context"
	"fmt"

	"sextant/engine/answer"
	"sextant/engine/internal/entry"
	"sextant/engine/internal/pack"
	"sextant/index"
	"sextant/index/graph"
)

// A survey is the making of one map.
type survey struct {
	ctx   context.Context
	s     *index.Snapshot
	graph *graph.Graph
	// top is the folder or the file that is mapped. The root is "".
	top    string
	budget int
}

// Build returns the uncut map of a path, which the snapshot must have. The budget decides how
// finely it is divided. The only error is the context's.
func Build(ctx context.Context, s *index.Snapshot, path string, budget int) (*answer.Map, error) {
	v := &survey{ctx, s, graph.Of(s).WithContext(ctx), path, budget}
	m := &answer.Map{
		Parts: []answer.Part{}, Aside: []answer.Aside{}, Outline: []answer.OutlineItem{}, Warnings: []string{}, Budget: budget,
	}
	// The tokenizer takes as long to load as a small map does to make.
	wait := s.Meanwhile(func() {
		m.Routes = v.routes()
		pack.CountTokens("")
	})
	defer wait()

	if f, isFile := s.Lookup(path); isFile {
		v.describeFile(m, f)
	} else {
		v.describeFolder(m)
	}
	m.EntryPoints = entry.Find(ctx, s, path)
	wait()
	return m, ctx.Err()
}

func (v *survey) describeFolder(m *answer.Map) {
	code, others := v.sortFiles(v.s.Under(v.top))
	m.Commits = v.weigh(code)
	m.Area, m.Aside = v.area(v.top, code), v.aside(others)
	m.Purpose = v.purposeOf(v.top)

	parts := v.divideCode(code)
	usage := v.tally(code)
	for _, p := range parts {
		m.Parts = append(m.Parts, v.describePart(p, parts, usage, m))
	}
	dropRepeatedPurposes(m.Parts)
	if m.Estimated = usage.read < usage.all; m.Estimated {
		m.Warnings = append(m.Warnings, fmt.Sprintf("the counts of uses are estimates, from %d of %d files", usage.read, usage.all))
	}
}

// shown spells a path as a map does.
func shown(path string) string { return cmp.Or(path, ".") }

func first[T any](list []T, n int) []T { return list[:max(0, min(n, len(list)))] }
