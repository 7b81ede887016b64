package sparse

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"sextant/engine/internal/steer"
	"sextant/index/files"
)

// workspace tells steering what can be known of some files with no index.
func (s *Searcher) workspace(ctx context.Context, paths []string) steer.Workspace {
	return steer.Workspace{
		Root: s.root, Paths: slices.Values(paths), Text: s.text,
		Role: func(path string) files.Role { return s.role(path, files.Traits{}) },
		MaySpell: func(words []string) (found []string) {
			styles := slices.Compact([]string{strings.Join(words, ""), strings.Join(words, "_"), strings.Join(words, "-")})
			hits, _ := s.scan(ctx, paths, styles) // the scan for the goal's keywords gives the same warning
			for _, h := range slices.Concat(hits...) {
				found = append(found, paths[h.file])
			}
			slices.Sort(found)
			return slices.Compact(found)
		},
	}
}

// including adds to some matches the readable files that are not among them yet.
func (s *Searcher) including(matches []match, paths []string) []match {
	for _, file := range paths {
		if !slices.ContainsFunc(matches, func(m match) bool { return m.path == file }) && s.text(file) != nil {
			matches = append(matches, match{path: file, role: s.role(file, files.Traits{})})
		}
	}
	return matches
}

// steered returns the matches as negations and precedents order them. The best still has a score of 1.
func (s *Searcher) steered(found *findings, matches []match) []match {
	matches, named := s.including(matches, found.steering.Precedents()), found.named()
	for i, m := range matches {
		matches[i].score = found.steering.Effect(m.path, slices.Contains(named, m.path)).On(m.score)
	}
	return bestFirst(matches)
}

// bestFirst sorts matches, with ties left as they are, and scales the best score to 1.
func bestFirst(matches []match) []match {
	slices.SortStableFunc(matches, func(x, y match) int { return cmp.Compare(y.score, x.score) })
	for i := range slices.Backward(matches) {
		matches[i].score /= matches[0].score
	}
	return matches
}
