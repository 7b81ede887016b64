package retrieve

import (
	"context"
	"math"
	"slices"

	"sextant/engine/answer"
	"sextant/engine/internal/match"
	"sextant/index"
	"sextant/index/graph"
)

// A HopKind says how a candidate is related to the file that leads to it.
type HopKind uint8

// The kinds of Hop.
const (
	ImportedBySeed HopKind = iota // a seed imports the candidate
	ImportsSeed                   // the candidate imports a seed
	SubjectOfTest                 // a matching test is named after the candidate
	TestOfSeed                    // the candidate is a test that is named after a seed
	SpellsName                    // the candidate has a name that a seed defines, perhaps in another style
)

// A Hop is one step in the graph, from a file that matches well to a candidate.
type Hop struct {
	Kind HopKind
	// From is the path of the file that the hop starts at.
	From string
	// Weight is how well that file matches, from 0 to 1.
	Weight float64
	// Targets is how many files the same kind of hop leads to from that file.
	Targets int
	// Importers is an upper bound on the number of files that import the candidate. It
	// is set only for hops along imports.
	Importers int
	// Name is the most telling of the names that a hop of the kind SpellsName goes by.
	Name string
}

const (
	// newPerHop is how many new candidates one kind of hop from one file may add.
	newPerHop = 4
	// maxImporters is how many files may import a seed for them to be followed. With
	// more, importing it means little, and finding them all would take long.
	maxImporters = 40
)

// A walker adds the files that are one step away in the graph.
type walker struct {
	found     *set
	text      *match.Text
	graph     *graph.Graph
	importers map[index.FileID]int // what ImporterBound has returned
}

// addGraphNeighbours adds the files around the seeds and around the tests that match best.
func addGraphNeighbours(ctx context.Context, found *set, text *match.Text, seeds []*Candidate, tests []scored) {
	w := &walker{found, text, graph.Of(found.snapshot).WithContext(ctx), map[index.FileID]int{}}
	w.followSeeds(ctx, seeds)
	if found.query.Goal.Type == answer.Test {
		w.findTests(seeds)
	} else {
		w.followTests(ctx, tests)
	}
}

func (w *walker) followSeeds(ctx context.Context, seeds []*Candidate) {
	for _, seed := range seeds {
		// If the best guess is 0, the seeds came only from history or embeddings.
		if seeds[0].FirstGuess == 0 || ctx.Err() != nil {
			return
		}
		weight := math.Pow(float64(seed.FirstGuess/seeds[0].FirstGuess), 2)
		w.hop(ImportedBySeed, seed.Path, weight, w.graph.Imports(seed.File))
		if w.importerBound(seed.File) <= maxImporters {
			w.hop(ImportsSeed, seed.Path, weight, slices.Collect(w.graph.Importers(seed.File)))
		}
		w.followSpellings(seed, weight)
	}
}

// followTests goes from matching tests to what they test, since a test often has
// the words of a bug report that the code lacks.
func (w *walker) followTests(ctx context.Context, tests []scored) {
	for _, test := range tests {
		if ctx.Err() != nil {
			return
		}
		from, weight := w.found.snapshot.Path(test.file), math.Pow(float64(min(test.score, 1)), 2)
		w.hopByName(SubjectOfTest, from, weight, w.graph.NamedSubjects(test.file))
	}
}

func (w *walker) findTests(seeds []*Candidate) {
	for _, seed := range seeds {
		w.hopByName(TestOfSeed, seed.Path, float64(min(seed.FirstGuess, 1)), w.graph.NamedTests(seed.File))
	}
}

// hop adds the few wanted targets whose text matches best. It then records a Hop on
// every target that is a candidate, whether new or not.
func (w *walker) hop(kind HopKind, from string, weight float64, targets []index.FileID) {
	const floor = 0.001 // lets in a file that has no word of the goal
	best := shortlist{limit: newPerHop}
	for _, f := range targets {
		if w.found.byFile[f] == nil && w.found.wants(f) && w.found.allows(f) {
			best.offer(w.found.snapshot, scored{f, w.text.Relevance(f) + floor})
		}
	}
	w.found.addAll(best)
	for _, f := range targets {
		if c := w.found.byFile[f]; c != nil && c.Path != from {
			c.Hops = append(c.Hops, Hop{Kind: kind, From: from, Weight: weight, Targets: len(targets), Importers: w.importerBound(f)})
		}
	}
}

// hopByName is like hop, between a test and the file that it is named after. It adds
// the targets whatever their text, unless they are too many.
func (w *walker) hopByName(kind HopKind, from string, weight float64, targets []index.FileID) {
	for _, c := range w.found.addMeant(targets) {
		c.Hops = append(c.Hops, Hop{Kind: kind, From: from, Weight: weight, Targets: len(targets)})
	}
}

func (w *walker) importerBound(f index.FileID) int {
	n, ok := w.importers[f]
	if !ok {
		n = w.graph.ImporterBound(f)
		w.importers[f] = n
	}
	return n
}
