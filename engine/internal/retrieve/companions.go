package retrieve

import (
	"context"
	"math"
	"slices"

	"sextant/engine/internal/companion"
	"sextant/engine/internal/match"
	"sextant/index"
)

// companionSignals are those of package companion that helped to rank goals.
var companionSignals = []*companion.Signal{companion.ChangedTogetherLately, companion.SharedWords, companion.UsedBy}

const (
	// defsPerSeed is how many of a seed's best definitions stand for the change to it.
	defsPerSeed = 2
	// byCompanions is how many new candidates the second pass may add.
	byCompanions = 12
)

// Companion returns what a signal of package companion says of the candidate, if the
// seeds' best definitions were the first part of a change.
func (c *Candidate) Companion(signal *companion.Signal) companion.Reading {
	if c.companion == nil {
		return companion.Reading{}
	}
	return c.companion[slices.Index(companionSignals, signal)]
}

// addCompanions is the second pass. It asks what "sextant impact" would: if these
// definitions change, which other files are likely to?
func addCompanions(ctx context.Context, found *set, text *match.Text, seeds []*Candidate, useGraph bool) error {
	var sources []companion.Source
	for _, seed := range seeds {
		source := companion.Source{File: seed.File, Weight: seed.Share}
		if useGraph {
			source.Defs = seed.Content.BestDefs(defsPerSeed)
		}
		sources = append(sources, source)
	}
	opts := companion.Quick
	opts.Signals = companionSignals
	opts.Keep = func(f index.FileID) bool {
		return found.byFile[f] != nil || found.isPlausible(f, found.snapshot.Role(f))
	}
	reached, err := companion.Find(ctx, found.snapshot, sources, opts)
	if err != nil {
		return err
	}
	best := shortlist{limit: byCompanions}
	for _, c := range reached {
		if found.byFile[c.File] == nil {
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
	return nil
}
