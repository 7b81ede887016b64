package overview

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/internal/node"
	"sextant/engine/internal/query"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/graph"
	"sextant/index/lang"
)

// This file counts what uses what. The graph stores no edge, so it asks each file of code what
// it names. That is far cheaper than asking who uses each definition.

// usage is what the files that were read depend on.
type usage struct {
	readings map[index.FileID]*reading
	// users has, by file and then by definition, the number of files of source that name it.
	users map[index.FileID]map[int]float64
	// Of all the files that could use something, only read were.
	read, all int
}

type reading struct {
	file index.FileID
	// standsFor is how many files it counts as. That is 1 unless it is one of a sample.
	standsFor float64
	files     []index.FileID
	named     []index.DefRef
}

// maxRead is the most files to read inside the folder that is mapped, and again outside it. It
// keeps the cost of a map from growing with the workspace, and was chosen by eye.
const maxRead = 3000

func (v *survey) tally(code []*codeFile) *usage {
	var inside, outside []index.FileID
	for _, f := range code {
		if v.s.Language(f.id).IsCode() {
			inside = append(inside, f.id)
		}
	}
	for f := range v.s.Files() {
		if v.top != "" && v.s.Language(f).IsCode() && v.s.Role(f) == files.Source && !query.InScope(v.top, v.s.Path(f)) {
			outside = append(outside, f)
		}
	}
	readings := append(sample(inside), sample(v.s.SortByPath(outside))...)
	v.s.Share(len(readings), func(lane, i int) {
		if v.ctx.Err() == nil {
			readings[i].read(v.graph.Lane(lane))
		}
	})

	u := &usage{map[index.FileID]*reading{}, map[index.FileID]map[int]float64{}, len(readings), len(inside) + len(outside)}
	for _, r := range readings {
		u.readings[r.file] = r
		for _, def := range r.named {
			if v.s.Role(r.file) != files.Source && v.s.Role(def.File) == files.Source {
				continue // an example
			}
			if u.users[def.File] == nil {
				u.users[def.File] = map[int]float64{}
			}
			u.users[def.File][def.Def] += r.standsFor
		}
	}
	return u
}

// sample takes files at even steps through a list, which gives each folder its share.
func sample(list []index.FileID) []*reading {
	readings := make([]*reading, min(len(list), maxRead))
	for i := range readings {
		readings[i] = &reading{file: list[i*len(list)/len(readings)], standsFor: float64(len(list)) / float64(len(readings))}
	}
	return readings
}

func (r *reading) read(g *graph.Graph) {
	r.files, r.named = g.Imports(r.file), g.TopLevelUses(r.file)
	for _, def := range r.named {
		r.files = append(r.files, def.File)
	}
	isRequest := func(use lang.KeyUse) bool { return use.Kind == lang.Route }
	for _, request := range g.ChosenKeys(r.file, graph.KeyQuery{Wanted: isRequest}) {
		if !request.Sure || len(request.Found) == 0 {
			continue
		}
		// A client depends on the handler, rather than on the table in which that is listed.
		served := request.Found[0].Node
		if _, isListed := index.ProviderIndex(served); isListed {
			for _, dispatch := range first(g.Dependencies(served, graph.Dispatches), 1) {
				served = dispatch.To
			}
		}
		r.files = append(r.files, served.File)
	}
}

// mostUsed returns the definitions of a part that most files name, and counts the other used ones.
func (v *survey) mostUsed(p *part, u *usage) (list []answer.UsedNode, more int) {
	type used struct {
		index.DefRef
		users float64
	}
	var all []used
	for _, f := range p.code {
		for def, users := range u.users[f.id] {
			all = append(all, used{index.DefRef{File: f.id, Def: def}, users})
		}
	}
	slices.SortFunc(all, func(a, b used) int {
		return cmp.Or(cmp.Compare(b.users, a.users), strings.Compare(v.s.Path(a.File), v.s.Path(b.File)), a.Def-b.Def)
	})
	const few, most, tokensForOneMore = 4, 50, 1000
	list = []answer.UsedNode{}
	for _, d := range all {
		if len(list) == min(few+v.budget/tokensForOneMore, most) {
			break
		}
		// Overloads, and variants for other platforms, would repeat a name.
		n := node.Of(v.s, d.DefRef).Node
		if !slices.ContainsFunc(list, func(listed answer.UsedNode) bool { return listed.Name == n.Name }) {
			list = append(list, answer.UsedNode{Node: n, Users: int(math.Round(d.users))})
		}
	}
	return list, len(all) - len(list)
}

// usesOf returns the other parts on which a part depends, the one that most of its files do first.
func (v *survey) usesOf(p *part, parts []*part, u *usage) []answer.PartUse {
	holders, counts := map[index.FileID]string{}, map[string]float64{}
	for _, f := range p.code {
		r := u.readings[f.id]
		if r == nil {
			continue
		}
		var counted []string
		for _, to := range r.files {
			holder, known := holders[to]
			if !known {
				holder = v.holderOf(to, parts)
				holders[to] = holder
			}
			if holder != "" && holder != shown(p.path) && !slices.Contains(counted, holder) {
				counted = append(counted, holder)
				counts[holder] += r.standsFor
			}
		}
	}
	uses := []answer.PartUse{}
	for _, path := range byCount(counts) {
		uses = append(uses, answer.PartUse{Path: path, Files: min(int(math.Round(counts[path])), len(p.code))})
	}
	return uses
}

// holderOf returns the path of the part that has a file, or "". For a file outside the map, that is
// the folder in which its path leaves the way to the map's own.
func (v *survey) holderOf(f index.FileID, parts []*part) (holder string) {
	path := v.s.Path(f)
	if !v.isOwnCode(f) {
		return ""
	}
	if !query.InScope(v.top, path) {
		segments := strings.Split(path, "/")
		return strings.Join(first(segments, lang.Nearness(v.top, path)+1), "/")
	}
	longest := -1
	for _, p := range parts {
		if len(p.path) > longest && query.InScope(p.path, path) {
			holder, longest = shown(p.path), len(p.path)
		}
	}
	return holder
}
