package overview

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/internal/node"
	"sextant/engine/internal/secret"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/graph"
	"sextant/index/lang"
)

// describeFile gives the outline of a file, with the users of each definition.
func (v *survey) describeFile(m *answer.Map, f index.FileID) {
	m.Area = v.area(v.top, []*codeFile{v.codeFile(f)})
	language := v.s.Language(f)
	if secret.Withheld(v.top) {
		m.Warnings = append(m.Warnings, v.top+" may hold secrets, so it has no outline")
		return
	}
	if m.Purpose = v.purposeOf(v.top); !language.IsCode() && !language.IsProse() {
		return // its passages have no names
	}

	defs := v.s.Defs(f)
	for i, n := range node.AllOf(v.s, f) {
		item := answer.OutlineItem{UsedNode: answer.UsedNode{Node: n}, UsedBy: []answer.Word{}, Routes: []string{}}
		if parent := defs[i].Parent; parent >= 0 {
			item.Depth = m.Outline[parent].Depth + 1
		}
		m.Outline = append(m.Outline, item)
	}
	if language.IsCode() {
		v.addUsers(m.Outline, f, defs)
	}
}

// addUsers fills in who uses each definition of a file, or its members.
func (v *survey) addUsers(outline []answer.OutlineItem, f index.FileID, defs []lang.Def) {
	whole := index.DefRef{File: f, Def: lang.WholeFile}
	uses := slices.Collect(v.graph.Uses(whole, graph.Query{Kinds: graph.Naming | graph.Dispatches, Members: true, SkipFields: true}))
	for _, step := range v.graph.Steps(graph.Visit{Node: whole, Self: whole}, graph.StepQuery{}) {
		if step.Kind.Has(graph.Naming) {
			uses = append(uses, step.Use)
		}
	}
	for i, def := range defs {
		if method := (index.DefRef{File: f, Def: i}); def.Kind == lang.Method && len(v.graph.Overridden(method)) > 0 {
			uses = slices.AppendSeq(uses, v.graph.Uses(method, graph.Query{Indirect: true}))
		}
	}

	users := make([]map[index.FileID]int, len(defs))
	count := func(used int, site graph.Site) {
		for i := used; i >= 0; i = defs[i].Parent {
			if site.File == f {
				outline[i].UsedHere = outline[i].UsedHere || site.Offset < defs[i].Start || site.Offset >= defs[i].End
				continue
			}
			if users[i] == nil {
				users[i] = map[index.FileID]int{}
			}
			users[i][site.File]++
		}
	}
	for _, use := range uses {
		if use.To.File != f || use.To.Def < 0 || use.To.Def >= len(defs) {
			continue
		}
		if p := v.s.Provider(use.From); p == nil || p.Kind != lang.Route {
			count(use.To.Def, use.Site)
			continue
		}
		outline[use.To.Def].Routes = append(outline[use.To.Def].Routes, node.Of(v.s, use.From).Name)
		for request := range v.graph.Uses(use.From, graph.Query{}) {
			count(use.To.Def, request.Site)
		}
	}

	for i := range outline {
		const mostListed = 10
		outline[i].Users = len(users[i])
		for _, user := range first(slices.SortedFunc(maps.Keys(users[i]), v.compareUsers(users[i])), mostListed) {
			outline[i].UsedBy = append(outline[i].UsedBy, answer.Word(v.s.Path(user)))
		}
	}
}

// compareUsers puts source first, and in that the files with most uses.
func (v *survey) compareUsers(uses map[index.FileID]int) func(a, b index.FileID) int {
	rank := func(f index.FileID) files.Role { return min(v.s.Role(f), files.Source+1) }
	return func(a, b index.FileID) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), uses[b]-uses[a], strings.Compare(v.s.Path(a), v.s.Path(b)))
	}
}
