package query

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"sextant/engine/goal"
	"sextant/index"
)

// maxSkipWarnings keeps a goal that names "bundle.js" from listing every bundle.
const maxSkipWarnings = 5

// SkipWarnings says why the files that a goal names are missing from the index.
func SkipWarnings(s *index.Snapshot, g *goal.Goal) (warnings []string) {
	var mentions []string
	for _, p := range g.Paths {
		mentions = append(mentions, p.Text)
	}
	for _, frame := range g.Frames {
		mentions = append(mentions, frame.Path)
	}
	for _, name := range g.Names { // a file of a type that goals seldom name reads as a dotted name
		if strings.Contains(name.Text, ".") {
			mentions = append(mentions, name.Text)
		}
	}
	if len(mentions) == 0 {
		return nil
	}
	byBase := map[string][]string{}
	for _, mention := range mentions {
		mention = path.Clean("/" + mention)
		byBase[path.Base(mention)] = append(byBase[path.Base(mention)], mention)
	}
	for _, skip := range s.Skipped() {
		file := "/" + skip.Path
		named := slices.ContainsFunc(byBase[path.Base(file)], func(mention string) bool {
			return strings.HasSuffix(file, mention) || strings.HasSuffix(mention, file)
		})
		if _, isSearched := s.Lookup(skip.Path); named && !isSearched {
			warnings = append(warnings, fmt.Sprintf("the goal names %s, which was skipped: %s", skip.Path, skip.Reason))
		}
	}
	if extra := len(warnings) - maxSkipWarnings; extra > 0 {
		warnings = append(warnings[:maxSkipWarnings], fmt.Sprintf("and %d more that `sextant status` lists", extra))
	}
	return warnings
}
