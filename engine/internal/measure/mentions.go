package measure

import (
	"strings"

	"sextant/engine/answer"
	"sextant/engine/internal/retrieve"
	"sextant/index"
	"sextant/index/files"
)

// pathNamed says that the goal has the file's path, or the end of it. It is 1 divided
// by the number of files that the path fits.
var pathNamed = &Signal{
	Name: "path_named", Group: "paths and modules named", Factors: Semantic | Structural, Prior: strong, about: howFound,
	measure: func(_ *pool, c *candidate) reading {
		lead := c.Paths.Strongest()
		return shown(lead.Strength, "the goal names %s", lead.Text)
	},
}

// moduleNamed says that the goal has the dotted name of the file's module.
var moduleNamed = &Signal{
	Name: "module_named", Group: "paths and modules named", Factors: Structural, Prior: slight, about: howFound,
	measure: func(_ *pool, c *candidate) reading {
		lead := c.Modules.Strongest()
		return shown(lead.Strength, "the goal names %s", lead.Text)
	},
}

// holdsGoal says that the goal is written inside one of the file's definitions.
var holdsGoal = &Signal{
	Name: "holds_goal", Factors: Structural, Fixed: 1, about: howFound,
	measure: func(p *pool, c *candidate) reading {
		if !c.HoldsGoal {
			return reading{}
		}
		return shown(1, "the goal is written in %s", p.Query.Origin.Definition)
	},
}

// inStackTrace says that a frame of the goal's stack traces is in the file.
var inStackTrace = &Signal{
	Name: "in_stack_trace", Group: "stack frames", Factors: Semantic | Structural, Prior: fair, about: howFound,
	measure: func(_ *pool, c *candidate) reading { return shown(c.Frames.Strongest(), "in the stack trace") },
}

// innermostFrame is 1 for the file where a stack trace's failure happened, 1/2 for the
// file that called it, and so on. Frames outside the workspace are not counted.
var innermostFrame = &Signal{
	Name: "innermost_frame", Group: "stack frames", Factors: Semantic | Structural, Prior: strong, about: howFound,
	measure: func(_ *pool, c *candidate) reading {
		r := plain(c.Frames.Closeness())
		for i, frame := range c.Frames {
			if x := float32(frame.Strength); frame.Nearness == 1 && x > c.Frames[:i].Closeness() {
				r.facts = []Fact{newFact(x, "the innermost frame of the stack trace")}
			}
		}
		return r
	},
}

// definesTitleName grows with the file's definitions whose names the title writes as code.
var definesTitleName = &Signal{
	Name: "defines_title_name", Group: "definitions named", Factors: Structural, Prior: slight, about: howFound,
	measure: func(p *pool, c *candidate) reading { return definedNames(p, c, c.TitleNames) },
}

// definesProseName grows with the file's definitions that the goal's prose names.
var definesProseName = &Signal{
	Name: "defines_prose_name", Group: "definitions named", Factors: Structural, Prior: slight, about: howFound,
	measure: func(p *pool, c *candidate) reading { return definedNames(p, c, c.ProseNames) },
}

// definedNames is ln(1 + the sum of the leads' strengths). A name that very many files
// define is not shown as evidence.
func definedNames(p *pool, c *candidate, leads retrieve.Leads) reading {
	if len(leads) == 0 || isOnlyUnderTest(p, c) {
		return reading{}
	}
	r := plain(leads.Total())
	for _, lead := range leads {
		if lead.Meanings <= retrieve.MaxMeanings {
			r.facts = append(r.facts, newFact(lead.Strength, "defines %s", definedName{p.Snapshot, c.File, lead.Text}))
		}
	}
	return r
}

// isOnlyUnderTest reports whether the goal asks for tests and the file holds none.
// It may define what is to be tested, but the change belongs elsewhere.
func isOnlyUnderTest(p *pool, c *candidate) bool {
	return p.Query.Goal.Type == answer.Test && c.Role != files.Test && !c.Content.HasTests()
}

// A definedName prints a name as its file spells it.
type definedName struct {
	snapshot *index.Snapshot
	file     index.FileID
	name     string
}

func (d definedName) String() string {
	spelling := d.name
	for _, def := range d.snapshot.Defs(d.file) {
		if def.Name == d.name {
			return d.name
		} else if strings.EqualFold(def.Name, d.name) {
			spelling = def.Name
		}
	}
	return spelling
}
