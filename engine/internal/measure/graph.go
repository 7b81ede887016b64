package measure

import (
	"math"

	"sextant/engine/internal/retrieve"
)

// importedBySeed grows with the seeds, the best few source files, that import the file.
var importedBySeed = &Signal{
	Name: "imported_by_seed", Group: "graph", Factors: Structural, Prior: slight, about: itsLinks,
	measure: func(_ *pool, c *candidate) reading { return sumLinks(c, retrieve.ImportedBySeed, "imported by %s") },
}

// importsSeed grows with the seeds that the file imports.
var importsSeed = &Signal{
	Name: "imports_seed", Group: "graph", Factors: Structural, Prior: slight, about: itsLinks,
	measure: func(_ *pool, c *candidate) reading { return sumLinks(c, retrieve.ImportsSeed, "imports %s") },
}

// sumLinks adds up the links of one kind. Each counts for less if it leads to many
// files, or if many others import this one: otherwise hubs would win every goal.
func sumLinks(c *candidate, kind retrieve.LinkKind, format string) (r reading) {
	for i, link := range c.Links {
		if link.Kind == kind {
			x := float32(link.Weight * math.Pow(float64(link.Targets*max(link.Importers, 1)), -0.25))
			r.value, r.facts = r.value+x, append(r.facts, linkFact(c, i, x, format))
		}
	}
	return r
}

func linkFact(c *candidate, link int, value float32, format string) Fact {
	fact := newFact(value, format, c.Links[link].From)
	fact.link = link
	return fact
}

// pairedByTestName is how well the test that is named after the file matches or,
// for a goal about tests, the seed that the file is named after.
var pairedByTestName = &Signal{
	Name: "paired_by_test_name", Group: "matching tests", Factors: Structural, Prior: slight, about: itsLinks,
	measure: func(_ *pool, c *candidate) (best reading) {
		for i, link := range c.Links {
			var format string
			switch link.Kind {
			case retrieve.SubjectOfTest:
				format = "its test %s matches"
			case retrieve.TestOfSeed:
				format = "tests %s"
			default:
				continue
			}
			if x := float32(link.Weight / math.Sqrt(float64(link.Targets))); x > best.value {
				best = reading{x, []Fact{linkFact(c, i, x, format)}}
			}
		}
		return best
	},
}
