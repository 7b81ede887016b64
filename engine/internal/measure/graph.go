package measure

import (
	"math"

	"sextant/engine/internal/retrieve"
)

// importedBySeed grows with the seeds, the best few source files, that import the file.
var importedBySeed = &Signal{
	Name: "imported_by_seed", Group: "graph", Factors: Structural, Prior: slight, about: itsHops,
	measure: func(_ *pool, c *candidate) reading { return sumHops(c, retrieve.ImportedBySeed, "imported by %s") },
}

// importsSeed grows with the seeds that the file imports.
var importsSeed = &Signal{
	Name: "imports_seed", Group: "graph", Factors: Structural, Prior: slight, about: itsHops,
	measure: func(_ *pool, c *candidate) reading { return sumHops(c, retrieve.ImportsSeed, "imports %s") },
}

// sumHops adds up the file's hops of one kind. Each hop's weight is divided by the
// fourth root of its number of targets times the file's number of importers. Otherwise
// a file that everything imports would rank high for every goal.
func sumHops(c *candidate, kind retrieve.HopKind, format string) (r reading) {
	for i, hop := range c.Hops {
		if hop.Kind == kind {
			x := float32(hop.Weight * math.Pow(float64(hop.Targets*max(hop.Importers, 1)), -0.25))
			r.value, r.facts = r.value+x, append(r.facts, hopFact(c, i, x, format))
		}
	}
	return r
}

// spellsSeedName grows with the rare names that a seed defines, that have words of the title, and
// that the file spells in any style. See [retrieve.SpellsName].
var spellsSeedName = &Signal{
	Name: "spells_seed_name", Group: "rare words", Factors: Structural, Fixed: 0.6, about: itsHops,
	measure: func(_ *pool, c *candidate) (r reading) {
		const worthShowing = 0.3
		for i, hop := range c.Hops {
			if hop.Kind != retrieve.SpellsName {
				continue
			}
			if r.value += float32(hop.Weight); hop.Weight >= worthShowing {
				fact := newFact(float32(hop.Weight), "has a spelling of `%s`, which %s defines", hop.Name, hop.From)
				fact.hop = i
				r.facts = append(r.facts, fact)
			}
		}
		return r
	},
}

func hopFact(c *candidate, hop int, value float32, format string) Fact {
	fact := newFact(value, format, c.Hops[hop].From)
	fact.hop = hop
	return fact
}

// pairedByTestName is how well a test that is named after the file matches the goal.
// For a goal about tests it works the other way: the file is a test, and the value is
// how well the seed that it is named after matches.
var pairedByTestName = &Signal{
	Name: "paired_by_test_name", Group: "matching tests", Factors: Structural, Prior: slight, about: itsHops,
	measure: func(_ *pool, c *candidate) (best reading) {
		for i, hop := range c.Hops {
			var format string
			switch hop.Kind {
			case retrieve.SubjectOfTest:
				format = "its test %s matches"
			case retrieve.TestOfSeed:
				format = "tests %s"
			default:
				continue
			}
			if x := float32(hop.Weight / math.Sqrt(float64(hop.Targets))); x > best.value {
				best = reading{x, []Fact{hopFact(c, i, x, format)}}
			}
		}
		return best
	},
}
