package impact

import (
	"cmp"
	"fmt"
	"slices"

	"sextant/index"
	"sextant/index/graph"
	"sextant/index/lang"
)

// maxDependents is how many uses that are not broken are listed. It was chosen by eye.
const maxDependents = 200

// dependents returns the broken uses, and then those of the other changed definitions.
func (a *assessment) dependents() []Dependent {
	found := dependentList{}
	g, budget := graph.Of(a.after).WithContext(a.ctx), bounds.Budget
	var hubs []string
	for _, e := range a.edits {
		f, ok := a.after.Lookup(e.Path)
		if !ok {
			continue
		}
		for _, i := range e.usedDefs() {
			ref, def := index.DefRef{File: f, Def: i}, e.now.Defs[i]
			cost := bounds.Hub + 1
			if budget > 0 {
				cost = g.UserBound(ref, bounds.Hub)
			}
			if cost > min(bounds.Hub, budget) {
				hubs = append(hubs, def.Qualified())
				continue
			}
			budget -= cost
			for _, link := range g.NamedUses(ref) {
				evidence := fmt.Sprintf("%s `%s`", link.Kind, def.Qualified())
				for _, site := range link.Sites {
					isInside := site.File == f && def.Start <= site.Offset && site.Offset < def.End
					if site.Line > 0 && !isInside && !a.isListedAsBroken(site) {
						a.addUse(&found, place{file: site.File, offset: site.Offset}, Dependent{Uses: def.Qualified(), Kind: link.Kind.String(), Evidence: evidence})
					}
				}
			}
		}
	}
	a.warnOf("the uses of %s are not listed, as too many files would have to be read; deps --reverse finds them", hubs)
	sound := found.sorted()
	if len(sound) > maxDependents {
		a.warnings = append(a.warnings, fmt.Sprintf("%d more dependents, none of them broken, are not listed", len(sound)-maxDependents))
		sound = sound[:maxDependents]
	}
	return append(append([]Dependent{}, a.broken...), sound...)
}

// usedDefs returns the definitions whose uses are wanted: the changed ones that were
// there before or, of a file that stands for itself, those at its top level.
func (e *edit) usedDefs() []int {
	var defs []int
	for _, d := range e.defs {
		if d.Old >= 0 && d.New >= 0 {
			defs = append(defs, d.New)
		}
	}
	if e.isUnchanged() {
		for i, d := range e.now.Defs {
			if d.Parent < 0 {
				defs = append(defs, i)
			}
		}
	}
	return slices.DeleteFunc(defs, func(i int) bool { return e.now.Defs[i].Kind == lang.Section })
}

func (a *assessment) isListedAsBroken(site graph.Site) bool {
	path := a.after.Path(site.File)
	i, _ := slices.BinarySearchFunc(a.broken, path, func(d Dependent, path string) int { return cmp.Compare(d.Path, path) })
	for ; i < len(a.broken) && a.broken[i].Path == path; i++ {
		if slices.ContainsFunc(a.broken[i].Sites, func(s Site) bool { return s.Line == site.Line && s.Column == site.Column }) {
			return true
		}
	}
	return false
}

// A dependentList gathers sites into dependents, by path. The zero value is ready.
type dependentList struct{ byPath map[string][]Dependent }

// addUse adds a site to the dependent that holds it and is otherwise like d.
func (a *assessment) addUse(list *dependentList, at place, d Dependent) {
	if d.Path = a.after.Path(at.file); !a.inScope(d.Path) {
		return
	}
	v := a.versionOf(at.file)
	if at.offset >= len(v.All()) {
		return // the file has changed since it was indexed
	}
	line := v.At(at.offset)
	before := v.All()[v.Offset(line):at.offset]
	site := Site{line, len(before) + 1, before}
	if holder := v.Holder(line); holder >= 0 {
		d.Name = v.Defs[holder].Qualified()
	}
	if list.byPath == nil {
		list.byPath = map[string][]Dependent{}
	}
	inFile := list.byPath[d.Path]
	i := slices.IndexFunc(inFile, func(other Dependent) bool { return other.Name == d.Name && other.Evidence == d.Evidence })
	if i < 0 {
		d.Sites = []Site{site}
		list.byPath[d.Path] = append(inFile, d)
	} else if !slices.Contains(inFile[i].Sites, site) {
		inFile[i].Sites = append(inFile[i].Sites, site)
	}
}

func (list *dependentList) has(path string, line int) bool {
	return slices.ContainsFunc(list.byPath[path], func(d Dependent) bool {
		return slices.ContainsFunc(d.Sites, func(s Site) bool { return s.Line == line })
	})
}

// sorted returns the dependents by path, and then by their first site.
func (list *dependentList) sorted() []Dependent {
	bySite := func(x, y Site) int { return cmp.Or(x.Line-y.Line, x.Column-y.Column) }
	var all []Dependent
	for _, inFile := range list.byPath {
		for _, d := range inFile {
			slices.SortFunc(d.Sites, bySite)
			all = append(all, d)
		}
	}
	slices.SortFunc(all, func(x, y Dependent) int {
		return cmp.Or(cmp.Compare(x.Path, y.Path), bySite(x.Sites[0], y.Sites[0]), cmp.Compare(x.Evidence, y.Evidence))
	})
	return all
}
