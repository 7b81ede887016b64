package retrieve

import (
	"context"
	"math"
	"slices"

	"sextant/engine/internal/companion"
	"sextant/engine/internal/match"
	"sextant/index"
)

// companionSignals are the signals of package companion that were found to improve the
// ranking of goals. The rest serve only "sextant impact".
var companionSignals = []*companion.Signal{companion.ChangedTogetherLately, companion.SharedWords, companion.UsedBy}

const (
	// defsPerSeed is how many of a seed's best definitions are assumed to change.
	defsPerSeed = 2
	// byCompanions is how many new candidates addCompanions may add.
	byCompanions = 12
)

// Companion returns the candidate's reading for one of companionSignals: how likely it
// is to change too, supposing that the seeds' best definitions change.
func (c *Candidate) Companion(signal *companion.Signal) companion.Reading {
	if c.companion == nil {
		return companion.Reading{}
	}
	return c.companion[slices.Index(companionSignals, signal)]
}

// findCompanions supposes that the seeds' best definitions change, and returns the files
// that are then likely to change too. This is the question that "sextant impact"
// answers for a real change. It runs beside the other ways to find candidates.
func findCompanions(ctx context.Context, s *index.Snapshot, seeds []*Candidate, useGraph bool) []*companion.Companion {
	var sources []companion.Source
	for _, seed := range seeds {
		source := companion.Source{File: seed.File, Weight: seed.Chance}
		if useGraph {
			source.Defs = seed.Content.BestDefs(defsPerSeed)
		}
		sources = append(sources, source)
	}
	opts := companion.Quick
	opts.Signals, opts.Lane = companionSignals, 1
	reached, _ := companion.Find(ctx, s, sources, opts) // its only error is that of ctx, which readNew reports
	return reached
}

// addCompanions adds the likeliest of the files that findCompanions has reached.
func addCompanions(found *set, text *match.Text, reached []*companion.Companion) {
	best := shortlist{limit: byCompanions}
	for _, c := range reached {
		if found.byFile[c.File] == nil && found.isPlausible(c.File, found.snapshot.Role(c.File)) {
			sum := text.Relevance(c.File)
			for _, r := range c.Readings {
				sum += float32(math.Sqrt(r.Value))
			}
			best.offer(found.snapshot, scored{c.File, sum})
		}
	}
	found.addAll(best)
	for _, c := range reached {
		if candidate := found.byFile[c.File]; candidate != nil {
			candidate.companion = c.Readings
		}
	}
}
