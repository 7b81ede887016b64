package impact

import (
	"slices"

	"sextant/engine/internal/unread"
	"sextant/index/lang"
)

// skippedUsers returns warnings that name the files that are not indexed, but spell what the
// change may have broken. With allChanged, it also looks for the definitions that were only
// edited, and in ignored files.
func (a *assessment) skippedUsers(allChanged bool) []string {
	search := unread.Search{Names: slices.Clone(a.suspects), Scope: a.req.Scope, Ignored: allChanged && len(a.suspects) > 0}
	var languages []*lang.Language
	for _, e := range a.edits {
		f, ok := e.Old.File()
		if !ok || !a.comparison.Before.Language(f).IsCode() {
			continue
		}
		languages = append(languages, a.comparison.Before.Language(f))
		if e.IsGone() {
			search.Names = append(search.Names, unread.NameOfFile(e.OldPath))
		}
		for _, d := range e.Defs {
			if allChanged && d.Old >= 0 {
				search.Names = append(search.Names, e.Old.Defs[d.Old].Name)
			}
		}
	}
	if languages = slices.CompactFunc(languages, (*lang.Language).SameFamily); len(languages) == 1 {
		search.Language = languages[0]
	}
	slices.Sort(search.Names)
	search.Names = slices.Compact(search.Names)
	_, warnings := search.Run(a.ctx, a.after)
	return warnings
}
