package rank

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"sextant/engine/goal"
	"sextant/engine/score"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/graph"
)

const (
	numHits = 3
	// neighbourCandidates is how many new files each hit brings in, each way.
	neighbourCandidates = 4
	// A file that more than this many may import is a hub. Being one of its
	// importers means little, and finding them all would take long.
	maxImporters = 40
)

// pickHits chooses the files that the signals of structure start from.
func (r *ranker) pickHits() {
	var top float32
	function := func(c *candidate) float32 { return c.bestUnit.body + c.bestUnit.bodyTitle }
	for _, c := range r.candidates {
		if c.role == files.Source {
			top = max(top, function(c))
		}
	}
	for _, c := range r.candidates {
		s := &c.signals
		c.rough = 0.6*r.text.rough(r.text.of(c.file)) + 0.25*float32(ratio(function(c), top)) +
			0.25*s[score.DefinesTitle] + 0.1*s[score.DefinesProse] + 0.2*s[score.Mentioned] + 0.1*s[score.Innermost] + s[score.Origin]/4
		if c.role == files.Source && r.snapshot.Language(c.file).IsCode() {
			r.hits = append(r.hits, c)
		}
	}
	slices.SortFunc(r.hits, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(b.rough, a.rough), strings.Compare(a.path, b.path))
	})
	r.hits = r.hits[:min(len(r.hits), numHits)]
}

// followsEdges reports whether the graph may be used at all.
func (r *ranker) followsEdges() bool {
	return r.cfg.StructuralAnalysis && r.cfg.MaxDepth > 0 && r.change != goal.Documentation
}

// addBest makes candidates of the files in list that match the text best.
func (r *ranker) addBest(list []index.FileID, limit int) {
	top := best{limit: limit}
	for _, f := range list {
		if r.byFile[f] == nil && r.wants(r.snapshot.Role(f)) && r.eligible(f) {
			top.offer(r.snapshot, ranked{f, r.text.rough(r.text.of(f)) + 0.001})
		}
	}
	for _, entry := range top.list {
		r.add(entry.file)
	}
}

// spread passes weight on to the candidates in list. Each gets less if they are
// many, or if many others import it: otherwise hubs would win every goal.
func (r *ranker) spread(list []index.FileID, signal score.Signal, weight float64, format string, from string) {
	r.addBest(list, neighbourCandidates)
	for _, f := range list {
		if c := r.byFile[f]; c != nil && c.path != from {
			c.note(signal, weight*math.Pow(float64(len(list)*max(r.importerBound(c), 1)), -0.25), format, from)
		}
	}
}

func (r *ranker) importerBound(c *candidate) int {
	if !c.bounded {
		c.importerBound, c.bounded = graph.Of(r.snapshot).ImporterBound(c.file), true
	}
	return c.importerBound
}

// followGraph favours the files around the hits.
func (r *ranker) followGraph() {
	if !r.followsEdges() {
		return
	}
	g := graph.Of(r.snapshot)
	for _, hit := range r.hits {
		weight := math.Pow(float64(hit.rough/r.hits[0].rough), 2)
		if math.IsNaN(weight) {
			return // nothing matches but through history or vectors
		}
		r.spread(g.Imports(hit.file), score.ImportedByHit, weight, "imported by %s", hit.path)
		if r.importerBound(hit) <= maxImporters {
			r.spread(slices.Collect(g.Importers(hit.file)), score.ImportsHit, weight, "imports %s", hit.path)
		}
		r.spread(r.callees(hit), score.CalledByHit, weight, "called from the best match in %s", hit.path)
	}
}

// bestDef returns the definition of a candidate that matches best, or the file.
func bestDef(c *candidate) index.DefRef {
	ref, top := index.DefRef{File: c.file, Def: -1}, float32(0)
	for i, u := range c.units[min(1, len(c.units)):] {
		if x := u.body + u.bodyTitle + u.nameTitle; x > top {
			ref.Def, top = i, x
		}
	}
	return ref
}

// callees returns the files that a candidate's best definition calls.
func (r *ranker) callees(c *candidate) []index.FileID {
	if ref := bestDef(c); ref.Def >= 0 {
		return r.calledBy(ref)
	}
	return nil
}

// calledBy returns the other files that a node calls.
func (r *ranker) calledBy(from index.DefRef) []index.FileID {
	var list []index.FileID
	for _, edge := range graph.Of(r.snapshot).Out(from) {
		if edge.Kind == graph.Calls && edge.To.File != from.File && !slices.Contains(list, edge.To.File) {
			list = append(list, edge.To.File)
		}
	}
	return list
}

// followTests lets matching tests speak for what they test, since a test often
// has the words of a bug report that the code lacks. For a goal about tests, the
// hits speak for their tests instead.
func (r *ranker) followTests() {
	if !r.followsEdges() {
		return
	}
	g := graph.Of(r.snapshot)
	if r.change == goal.Test {
		for _, hit := range r.hits {
			tests := g.NamedTests(hit.file)
			for _, c := range r.sharing(tests) {
				c.raise(score.Namesake, float64(min(hit.rough, 1))/math.Sqrt(float64(len(tests))), "tests %s", hit.path)
			}
		}
		return
	}
	for i, test := range r.text.tests {
		from, weight := r.snapshot.Path(test.file), math.Pow(float64(min(test.score, 1)), 2)
		subjects := g.NamedSubjects(test.file)
		for _, c := range r.sharing(subjects) {
			c.raise(score.Namesake, weight/math.Sqrt(float64(len(subjects))), "its test %s matches", from)
		}
		if c := r.byFile[test.file]; c != nil && i < numHits {
			r.spread(r.callees(c), score.TestVotes, weight, "called by a matching test in %s", from)
		}
	}
}
