package graph

import (
	"slices"
	"strings"

	"sextant/index"
	"sextant/index/lang"
)

// A component is a file that markup can use as a tag. It is named after the file and has
// no Def, so the file itself is the node that the tag uses.

// isComponent reports whether a node is a file that code can use as a value.
func (w *workspace) isComponent(n index.DefRef) bool {
	return n.Def == wholeFile && w.file(n.File).language.IsComponent()
}

// usesOfComponent returns the tags and other names that mean a node, if it is a component.
func (w *workspace) usesOfComponent(n index.DefRef) []Use {
	if !w.isComponent(n) {
		return nil
	}
	var uses []Use
	seen := map[index.FileID]bool{n.File: true}
	for homes := []index.FileID{n.File}; len(homes) > 0; homes = homes[1:] {
		for _, id := range w.importerCandidates(w.file(homes[0])) {
			f, b := w.file(id), w.newBinder()
			if seen[id] || !slices.ContainsFunc(w.imports(f), func(e Edge) bool { return e.To.File == homes[0] }) {
				continue
			}
			seen[id] = true
			for _, m := range f.mentions() {
				uses = append(uses, slices.DeleteFunc(b.uses(f, m), func(u Use) bool { return u.To != n })...)
			}
			if slices.ContainsFunc(f.Header().Imports, func(imp lang.Import) bool { return imp.Has(lang.Exported) }) {
				homes = append(homes, id) // it may pass the component on
			}
		}
	}
	uses = w.sortUses(uses)
	slices.SortStableFunc(uses, func(a, b Use) int { return strings.Compare(w.s.Path(a.Site.File), w.s.Path(b.Site.File)) })
	return uses
}

// Component finds the one component that a tag such as "user-card" would name.
func (g *Graph) Component(tag string) (index.FileID, bool) {
	for _, l := range lang.Families() {
		if _, hasTags := l.Rule.(lang.AutoImporter); !hasTags {
			continue
		}
		if found := locked(g, func() []index.DefRef { return g.w.find(&l.Semantics, []string{tag}) }); found != nil {
			return found[0].File, true
		}
	}
	return 0, false
}
