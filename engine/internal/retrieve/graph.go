package retrieve

import (
	"context"
	"math"
	"slices"

	"sextant/engine/goal"
	"sextant/engine/internal/match"
	"sextant/index"
	"sextant/index/graph"
)

// A LinkKind says what a candidate is to the file that leads to it.
type LinkKind uint8

// The kinds of Link.
const (
	ImportedBySeed LinkKind = iota
	ImportsSeed
	SubjectOfTest // a matching test is named after it
	TestOfSeed    // it is a test that is named after a seed
)

// A Link is one step in the graph, from a file that matches well to a candidate.
type Link struct {
	Kind LinkKind
	From string // a path
	// Weight is how well that file matches, from 0 to 1.
	Weight float64
	// Targets is how many files the same step leads to.
	Targets int
	// Importers is at most how many files import the candidate. It is set only for
	// the links of imports.
	Importers int
}

const (
	// newPerStep is how many new candidates one step from one file may add.
	newPerStep = 4
	// A file that more than this many may import is a hub. Being one of its
	// importers means little, and finding them all would take long.
	maxImporters = 40
)

// A linker adds the files that are one step away in the graph.
type linker struct {
	found     *set
	text      *match.Text
	graph     *graph.Graph
	importers map[index.FileID]int // what ImporterBound has returned
}

// addLinked adds the files around the seeds and around the tests that match best.
func addLinked(ctx context.Context, found *set, text *match.Text, seeds []*Candidate, tests []scored) {
	l := &linker{found, text, graph.Of(found.snapshot).WithContext(ctx), map[index.FileID]int{}}
	l.followSeeds(ctx, seeds)
	if found.query.Goal.Type == goal.Test {
		l.findTests(seeds)
	} else {
		l.followTests(ctx, tests)
	}
}

func (l *linker) followSeeds(ctx context.Context, seeds []*Candidate) {
	for _, seed := range seeds {
		// If the best guess is 0, the seeds came only from history or embeddings.
		if seeds[0].FirstGuess == 0 || ctx.Err() != nil {
			return
		}
		weight := math.Pow(float64(seed.FirstGuess/seeds[0].FirstGuess), 2)
		l.step(ImportedBySeed, seed.Path, weight, l.graph.Imports(seed.File))
		if l.importerBound(seed.File) <= maxImporters {
			l.step(ImportsSeed, seed.Path, weight, slices.Collect(l.graph.Importers(seed.File)))
		}
	}
}

// followTests goes from matching tests to what they test, since a test often has
// the words of a bug report that the code lacks.
func (l *linker) followTests(ctx context.Context, tests []scored) {
	for _, test := range tests {
		if ctx.Err() != nil {
			return
		}
		from, weight := l.found.snapshot.Path(test.file), math.Pow(float64(min(test.score, 1)), 2)
		l.stepByName(SubjectOfTest, from, weight, l.graph.NamedSubjects(test.file))
	}
}

func (l *linker) findTests(seeds []*Candidate) {
	for _, seed := range seeds {
		l.stepByName(TestOfSeed, seed.Path, float64(min(seed.FirstGuess, 1)), l.graph.NamedTests(seed.File))
	}
}

// step adds the targets whose text matches best, and links to every target that
// is then a candidate.
func (l *linker) step(kind LinkKind, from string, weight float64, targets []index.FileID) {
	const floor = 0.001 // lets in a file that has no word of the goal
	best := shortlist{limit: newPerStep}
	for _, f := range targets {
		if l.found.byFile[f] == nil && l.found.wants(f) && l.found.allows(f) {
			best.offer(l.found.snapshot, scored{f, l.text.Relevance(f) + floor})
		}
	}
	l.found.addAll(best)
	for _, f := range targets {
		if c := l.found.byFile[f]; c != nil && c.Path != from {
			c.Links = append(c.Links, Link{kind, from, weight, len(targets), l.importerBound(f)})
		}
	}
}

// stepByName is step between a test and the file that it is named after.
func (l *linker) stepByName(kind LinkKind, from string, weight float64, targets []index.FileID) {
	for _, c := range l.found.addMeant(targets) {
		c.Links = append(c.Links, Link{Kind: kind, From: from, Weight: weight, Targets: len(targets)})
	}
}

func (l *linker) importerBound(f index.FileID) int {
	n, ok := l.importers[f]
	if !ok {
		n = l.graph.ImporterBound(f)
		l.importers[f] = n
	}
	return n
}
