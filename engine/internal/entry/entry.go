// Package entry finds where a workspace's programs, servers, commands and jobs start. It reads
// what languages, frameworks and manifests say of that, and runs nothing.
package entry

import (
	"cmp"
	"context"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/internal/query"
	"sextant/engine/internal/secret"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/graph"
	"sextant/index/lang"
)

// The kinds of entry point.
const (
	program = "program"
	server  = "server"
	app     = "app"
	library = "library"
	command = "command"
	job     = "job"
)

// A strength says how surely something marks the main entry point. The values, and the other
// numbers in a score, were chosen by eye.
type strength float64

const (
	minor    strength = 0 // one of many, such as a job
	weak     strength = 2 // a script, or a library's top
	plain    strength = 4 // a main function
	declared strength = 5 // a manifest ships it
	framed   strength = 7 // a framework starts there, and then loads the code with no import
)

// A point is an entry point, with the evidence for it.
type point struct {
	answer.EntryPoint
	file     index.FileID
	strength strength
	// deployed says that a container or a process list starts it.
	deployed bool
	score    float64
}

// A finder is one search. Each file is one entry point at most.
type finder struct {
	ctx    context.Context
	s      *index.Snapshot
	graph  *graph.Graph
	points map[index.FileID]*point
}

// Find returns the entry points at or below a path, the main one first. If ctx ends, the list is incomplete.
func Find(ctx context.Context, s *index.Snapshot, under string) []answer.EntryPoint {
	d := &finder{ctx, s, graph.Of(s).WithContext(ctx), map[index.FileID]*point{}}
	d.mainFunctions()
	d.conventions()
	d.manifests()

	points := slices.DeleteFunc(slices.Collect(maps.Values(d.points)), func(p *point) bool { return !query.InScope(under, p.Path) })
	d.rank(points)
	list := make([]answer.EntryPoint, len(points))
	for i, p := range points {
		list[i] = p.EntryPoint
	}
	return list
}

// counts reports whether a file is the project's own, and no test.
func (d *finder) counts(f index.FileID) bool {
	return d.s.Role(f) == files.Source || d.s.Role(f) == files.Example
}

// text returns "" for a file that cannot or must not be read.
func (d *finder) text(f index.FileID) string {
	if d.ctx.Err() != nil || secret.Withheld(d.s.Path(f)) {
		return ""
	}
	text, _ := d.s.Text(f)
	return string(text)
}

// add records evidence about a file. The strongest names it, and the first that has a line places it.
func (d *finder) add(f index.FileID, e answer.EntryPoint, s strength) *point {
	p, known := d.points[f]
	if !known {
		p = &point{file: f, strength: s}
		d.points[f] = p
	}
	line := max(p.Line, 1)
	if line == 1 {
		line = max(e.Line, 1)
	}
	if !known || s > p.strength {
		e.Path = d.s.Path(f)
		e.Name = cmp.Or(e.Name, nameOf(e.Path))
		p.EntryPoint, p.strength = e, s
	}
	p.Line = line
	return p
}

// nameOf returns the last segment of a path that says more than "main" or "src" does.
func nameOf(file string) string {
	const plainNames = " main __main__ __init__ index program app application lib mod src bin cmd public config source sources java kotlin scala "
	for _, name := range slices.Backward(strings.Split(strings.TrimSuffix(file, path.Ext(file)), "/")) {
		if !isIn(plainNames, strings.ToLower(name)) {
			return name
		}
	}
	return path.Base(file)
}

func isIn(words, word string) bool { return strings.Contains(words, " "+word+" ") }

// rank sorts entry points. Programs come by their score. Commands and jobs follow the likely
// ones, and take turns, so that a short list has both.
func (d *finder) rank(points []*point) {
	byScore := func(a, b *point) int { return cmp.Or(cmp.Compare(b.score, a.score), strings.Compare(a.Path, b.Path)) }
	for _, p := range points {
		p.score = d.standing(p)
	}
	slices.SortFunc(points, byScore)
	const mostFollowed, likely = 24, 3
	turns := map[string]float64{}
	for i, p := range points {
		if p.strength > minor && i < mostFollowed {
			p.score += d.reach(p)
		}
	}
	slices.SortFunc(points, byScore)
	for i, p := range points {
		if p.strength == minor || i >= likely {
			turns[p.Kind]++
			p.score = -100 - turns[p.Kind]
		}
	}
	slices.SortStableFunc(points, func(a, b *point) int { return cmp.Compare(b.score, a.score) })
}

// standing scores an entry point by its evidence and its place.
func (d *finder) standing(p *point) float64 {
	const sidelines = " scripts script tools tool tooling hack contrib dev devtools misc extras build ci fuzz fuzzing" +
		" gen codegen generator generators utils util support website www docs playground sandbox testing debug" +
		" example examples sample samples demo template templates "
	score := float64(p.strength)
	if p.deployed {
		score += 2
	}
	folders := strings.FieldsFunc(strings.ToLower(lang.Dir(p.Path)), func(r rune) bool { return r == '/' })
	if d.s.Role(p.file) != files.Source || slices.ContainsFunc(folders, func(name string) bool {
		return isIn(sidelines, name[strings.LastIndexAny(name, "-_.")+1:]) || name[0] == '.'
	}) {
		score -= 5
	}
	// Folders inside "src" are those of packages, and say nothing of how far from the top a project is.
	if i := slices.Index(folders, "src"); i >= 0 {
		folders = folders[:i]
	}
	return score - 0.3*float64(len(folders))
}

// reach scores a program by how many files it imports at any distance, since the main one draws on
// most of the code and a tool on little. It scores a library by how many files import it.
func (d *finder) reach(p *point) float64 {
	const enough, enoughImporters = 60, 200
	reached := []index.FileID{p.file}
	if p.Kind == library {
		for importer := range d.graph.Importers(p.file) {
			if reached = append(reached, importer); len(reached) == enoughImporters {
				break
			}
		}
		return math.Log2(float64(len(reached))) * 0.6
	}
	for i := 0; i < len(reached) && len(reached) < enough; i++ {
		for _, next := range d.graph.Imports(reached[i]) {
			if !slices.Contains(reached, next) {
				reached = append(reached, next)
			}
		}
	}
	return math.Log2(float64(min(len(reached), enough))) * 0.5
}
