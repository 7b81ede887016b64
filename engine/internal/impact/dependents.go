package impact

import (
	"cmp"
	"fmt"
	"slices"

	"sextant/engine/answer"
	"sextant/engine/internal/change"
	"sextant/index"
	"sextant/index/graph"
	"sextant/index/lang"
)

// maxDependents is how many uses with no verdict are listed. It was chosen by eye.
const maxDependents = 200

// dependents returns the uses that have a verdict, and then those of the other changed definitions.
func (a *assessment) dependents() []answer.Dependent {
	found := dependentList{}
	g, budget := graph.Of(a.after).WithContext(a.ctx), bounds.Budget
	var hubs []string
	for _, e := range a.edits {
		f, ok := a.after.Lookup(e.Path)
		if !ok {
			continue
		}
		for _, i := range usedDefs(e) {
			ref, def := index.DefRef{File: f, Def: i}, e.New.Defs[i]
			cost := bounds.Hub + 1
			if budget > 0 {
				cost = g.UsesCost(ref, bounds.Hub)
			}
			if cost > min(bounds.Hub, budget) && !a.req.AllTests { // the search for all tests has bound them already
				hubs = append(hubs, def.Qualified())
				continue
			}
			budget -= cost
			for use := range g.Uses(ref, graph.Query{ByType: true, SkipUsedImports: true}) {
				isInside := use.Site.File == f && def.Start <= use.Site.Offset && use.Site.Offset < def.End
				if !isInside && !a.hasVerdict[use.Site] {
					written := a.versionOf(use.Site.File).NameAt(use.Site.Offset, a.versionOf(use.To.File).Defs[use.To.Def].Name)
					a.addUse(found, use.Site, len(written), answer.Dependent{Uses: def.Qualified(), Kind: use.Kind.String(), Evidence: describeUse(use.Kind, written, def)})
				}
			}
		}
	}
	a.warnOf("the uses of %s are not listed, as too many files would have to be read; deps --reverse finds them", hubs)
	sound := found.sorted()
	if len(sound) > maxDependents && !a.req.AllTests {
		a.warnings = append(a.warnings, fmt.Sprintf("%d more dependents, none of them broken, are not listed", len(sound)-maxDependents))
		sound = sound[:maxDependents]
	}
	return append(append([]answer.Dependent{}, a.judged...), sound...)
}

// describeUse quotes a use as it is written, and names the definition if that says more.
func describeUse(kind graph.EdgeKind, written string, def lang.Def) string {
	switch {
	case written == "":
		return fmt.Sprintf("%s %s", kind, def.Qualified())
	case written == def.Qualified():
		return fmt.Sprintf("%s `%s`", kind, written)
	}
	return fmt.Sprintf("%s `%s` (%s)", kind, written, def.Qualified())
}

// usedDefs returns the definitions whose uses are wanted: the changed ones that were
// there before or, of a file that stands for itself, those at its top level.
func usedDefs(e *change.Edit) []int {
	var defs []int
	for _, d := range e.Defs {
		if d.Old >= 0 && d.New >= 0 {
			defs = append(defs, d.New)
		}
	}
	if e.IsUnchanged() {
		for i, d := range e.New.Defs {
			if d.Parent < 0 {
				defs = append(defs, i)
			}
		}
	}
	return slices.DeleteFunc(defs, func(i int) bool { return e.New.Defs[i].Kind == lang.Section })
}

// A dependentList gathers sites into dependents.
type dependentList map[dependentKey]*answer.Dependent

// A dependentKey is what the sites of one dependent have in common.
type dependentKey struct{ path, holder, uses, evidence string }

// addUse adds a name of some length to the dependent that holds it and is otherwise like d.
func (a *assessment) addUse(list dependentList, at graph.Site, length int, d answer.Dependent) {
	v := a.versionOf(at.File)
	if d.Path = a.after.Path(at.File); !a.inScope(d.Path) || at.Offset >= len(v.All()) {
		return // the last means that the file has changed since it was indexed
	}
	site := spanAt(v.Lines, at.Offset, length)
	// A passage is named by its first word, which says nothing of a later line.
	if holder := v.Holder(site.Line); holder >= 0 && (v.Defs[holder].Kind != lang.Section || a.after.Language(at.File).IsProse()) {
		d.Name = v.Defs[holder].Qualified()
	}
	key := dependentKey{d.Path, d.Name, d.Uses, d.Evidence}
	if list[key] == nil {
		list[key] = &d
	}
	list[key].Sites = append(list[key].Sites, site)
}

func spanAt(text change.Lines, offset, length int) answer.Span {
	line := text.At(offset)
	before := text.Slice(text.Offset(line), offset)
	return answer.Span{Position: answer.Position{Line: line, Column: len(before) + 1, Before: before}, Name: text.Slice(offset, offset+length)}
}

// sorted returns the dependents by verdict, then by path, and then by their first site.
func (list dependentList) sorted() []answer.Dependent {
	bySite := func(x, y answer.Span) int { return cmp.Or(x.Line-y.Line, x.Column-y.Column) }
	all := []answer.Dependent{}
	for _, d := range list {
		slices.SortFunc(d.Sites, bySite)
		d.Sites = slices.Compact(d.Sites)
		all = append(all, *d)
	}
	slices.SortFunc(all, func(x, y answer.Dependent) int {
		return cmp.Or(cmp.Compare(y.Verdict(), x.Verdict()), cmp.Compare(x.Path, y.Path), bySite(x.Sites[0], y.Sites[0]),
			cmp.Compare(x.Evidence, y.Evidence), cmp.Compare(x.Uses, y.Uses))
	})
	return all
}
