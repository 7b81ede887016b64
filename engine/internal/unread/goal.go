package unread

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"sextant/engine/internal/goal"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/lang"
)

// InGoal returns a warning for each file that the goal names but that is not indexed, so that
// the user learns why it is not in the answer.
func InGoal(ctx context.Context, s *index.Snapshot, g *goal.Parsed) []string {
	var paths, others []string
	isLastPart := map[string]bool{}
	for _, p := range g.Paths {
		paths = append(paths, p.Text)
		isLastPart[path.Base(p.Text)] = true
	}
	for _, frame := range g.Frames {
		others = append(others, frame.Path)
	}
	// A dotted name may be a file's name too. But a path's last part is also read as
	// a name, and taking that alone would let "bank/rates.py" mean "shop/rates.py".
	for _, name := range g.Names {
		if strings.Contains(name.Text, ".") && !isLastPart[name.Text] {
			others = append(others, name.Text)
		}
	}
	all := slices.Concat(paths, others)
	unlisted := unlistedAt(ctx, s, all)
	if len(unlisted) == 0 && len(g.Frames) == 0 { // a trace names many files of libraries, which are in no folder of ours
		unlisted = unlistedAnywhere(ctx, s, paths)
	}
	return GoalWarnings(g, append(skippedAt(s, all), unlisted...))
}

// GoalWarnings words the warnings for the files that a goal names. It is no news that a stack
// trace runs through installed packages, so those get none.
func GoalWarnings(g *goal.Parsed, named []files.Skip) (warnings []string) {
	for _, skip := range named {
		if skip.Reason != files.ToolMade || len(g.Frames) == 0 {
			warnings = append(warnings, fmt.Sprintf("the goal names %s, which was skipped: %s", skip.Path, skip.Reason))
		}
	}
	return firstFew(warnings)
}

// Named returns a warning for each file that a reference may mean, but that is not indexed.
func Named(ctx context.Context, s *index.Snapshot, reference string) (warnings []string) {
	file, _, _ := strings.Cut(strings.TrimSpace(reference), ":")
	mentions := []string{file}
	unlisted := unlistedAt(ctx, s, mentions)
	if len(unlisted) == 0 {
		unlisted = unlistedAnywhere(ctx, s, mentions)
	}
	for _, skip := range append(skippedAt(s, mentions), unlisted...) {
		warnings = append(warnings, fmt.Sprintf("%s was skipped: %s", skip.Path, skip.Reason))
	}
	return firstFew(warnings)
}

// matcher returns a test of whether one of some mentions may mean a file. A mention may start
// in another machine's folders, or leave out some of ours.
func matcher(mentions []string) func(file string) bool {
	byBase := map[string][]string{}
	for _, mention := range mentions {
		mention = path.Clean("/" + mention)
		byBase[path.Base(mention)] = append(byBase[path.Base(mention)], mention)
	}
	return func(file string) bool {
		return slices.ContainsFunc(byBase[path.Base(file)], func(mention string) bool {
			return strings.HasSuffix("/"+file, mention) || strings.HasSuffix(mention, "/"+file)
		})
	}
}

func skippedAt(s *index.Snapshot, mentions []string) []files.Skip {
	if len(mentions) == 0 {
		return nil
	}
	isNamed := matcher(mentions)
	return slices.DeleteFunc(s.Skipped(), func(skip files.Skip) bool {
		if !isNamed(skip.Path) {
			return true
		}
		_, isSearched := s.Lookup(skip.Path)
		return isSearched
	})
}

// maxMentions bounds the calls to the system that one goal can cause. It was chosen by eye.
const maxMentions = 50

// unlistedAt finds the files that are no part of the workspace, and that are named from its root.
func unlistedAt(ctx context.Context, s *index.Snapshot, mentions []string) []files.Skip {
	var paths []string
	for _, mention := range mentions[:min(len(mentions), maxMentions)] {
		paths = append(paths, files.Endings(path.Clean(mention))...)
	}
	slices.Sort(paths)
	return s.Unlisted(ctx, slices.Compact(paths))
}

// unlistedAnywhere finds those that are named only by the end of their path. That is slow, so
// it is done only for the name of a source file that no indexed file has.
func unlistedAnywhere(ctx context.Context, s *index.Snapshot, mentions []string) []files.Skip {
	missing := slices.DeleteFunc(slices.Clone(mentions), func(mention string) bool {
		return strings.HasPrefix(mention, "/") || !lang.HasKnownName(mention) || len(s.Named(path.Base(mention))) > 0
	})
	if len(missing) == 0 {
		return nil
	}
	return s.UnlistedNearby(ctx, matcher(missing))
}
