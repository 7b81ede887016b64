package session

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/internal/gate"
	"sextant/engine/internal/node"
	"sextant/engine/internal/overview"
	"sextant/index"
)

// DefaultMapBudget is the number of tokens in a map of one screen.
const DefaultMapBudget = overview.DefaultBudget

// A MapRequest asks what a folder or a file holds.
type MapRequest struct {
	// Path is a path from the root, or an absolute name. The empty one is the root. Where there
	// are several folders, it may start with the name of one.
	Path string
	// Budget is the most tokens in the map's Text. If it is nil, the map fits a screen.
	Budget *int
	// Render, if set, writes the Text in another format, which the budget then governs. It is
	// called several times, with more or less detail.
	Render func(*answer.Map) string
}

// Map returns the parts of a folder, its entry points and its routes, or the outline of a
// file. Of several folders it takes the first that has the path, and warns of the others.
func (s *Session) Map(ctx context.Context, req MapRequest) (*answer.Map, error) {
	return respond(ctx, s, s.mapOf, req)
}

func (s *Session) mapOf(ctx context.Context, req MapRequest) (*answer.Map, error) {
	if err := checkCount("budget", req.Budget); err != nil {
		return nil, err
	}
	members, name := s.route(req.Path)
	m := members[max(0, slices.IndexFunc(members, func(m member) bool {
		_, inside := m.root().PathOf(m.absolute(name))
		return inside && m.has(name)
	}))]
	path, inside := m.root().PathOf(m.absolute(name))
	if !inside {
		return nil, badInput("path", fmt.Errorf("%s is outside the workspace %s", req.Path, m.base))
	}
	budget := DefaultMapBudget
	override(&budget, req.Budget)

	whole, err := ask(ctx, m, wholeIndex, func(q *question) (*answer.Map, error) {
		return read(q, func(snapshot *index.Snapshot) (*answer.Map, error) {
			if err := m.checkMapped(snapshot, path); err != nil {
				return nil, badInput("path", err)
			}
			return overview.Build(q.ctx, snapshot, path, budget)
		})
	})
	if err != nil {
		return nil, err
	}
	if len(members) > 1 && name == "" {
		whole.Warnings = append(whole.Warnings, fmt.Sprintf("this is the map of %s alone; give another folder's name as the path, such as %s", m.name, members[1].name))
	}

	// A mask may be longer than its secret, so the map is masked before it is measured.
	gate.Of(ctx).Pass(whole)
	render := req.Render
	if render == nil {
		render = func(cut *answer.Map) string { return overview.Text(cut, cmp.Or(m.name, filepath.Base(m.base))) }
	}
	fitted, err := overview.Fit(whole, render, req.Budget == nil && req.Render == nil)
	return fitted, badInput("budget", err)
}

// checkMapped says why a path has no map, if it has none.
func (f *folder) checkMapped(snapshot *index.Snapshot, path string) error {
	if _, isFile := snapshot.Lookup(path); isFile || path == "" || snapshot.HasDir(path) {
		return nil
	}
	if f.has(path) {
		return fmt.Errorf("%s has no file that is indexed: it is empty, ignored or skipped", path)
	}
	if near := node.NearPaths(snapshot, path); len(near) > 0 {
		return fmt.Errorf("there is no folder or file %s; nearest: %s", path, strings.Join(near, ", "))
	}
	return fmt.Errorf("there is no folder or file %s", path)
}
