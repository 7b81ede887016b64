package measure

import (
	"slices"

	"sextant/engine/internal/trail"
	"sextant/index/files"
	"sextant/index/lang"
)

// The signals in this file are the strengths of the trails from the goal's strings. Each is 1
// for a string that leads to this file alone, and 1/√n for one that leads to n files.

// handlesAddress says that the file answers a URL of the goal.
var handlesAddress = fromTrails("handles_address", trail.Handles)

// showsQuotedText says that the file shows a text that the goal quotes.
var showsQuotedText = fromTrails("shows_quoted_text", trail.Shows)

// readsNamedKey says that the file reads a setting, a variable or a message that the goal names.
var readsNamedKey = fromTrails("reads_named_key", trail.Reads)

func fromTrails(name string, kind trail.Kind) *Signal {
	return &Signal{
		Name: name, Group: "strings", Factors: Semantic | Structural, Prior: decisive, about: howFound,
		measure: func(_ *pool, c *candidate) reading {
			t := c.Trails.Strongest(kind)
			return shown(t.Strength, "%s", t.Chain)
		},
	}
}

// otherTranslation says that the file is a translation, and that a text or a key of the goal was
// found elsewhere. It then matches only because it repeats the key, or the original text.
var otherTranslation = &Signal{
	Name: "other_translation", Factors: Semantic, Fixed: -8, AlwaysShown: true,
	measure: func(p *pool, c *candidate) reading {
		if len(c.Trails) > 0 || !hasTrails(p) || !mayBeTranslation(p, c) || titleHas(p, translationWords) {
			return reading{}
		}
		return shown(1, "ranked lower as a translation")
	},
}

// mayBeTranslation also holds for a file among the catalogs whose name gives no known language.
func mayBeTranslation(p *pool, c *candidate) bool {
	return files.IsTranslation(c.Path) ||
		!p.Snapshot.Language(c.File).IsCode() && files.HoldsMessages(c.Path) && !lang.IsCatalog(lang.Message, c.Path)
}

var hasTrails = perPool(func(p *pool) bool {
	return slices.ContainsFunc(p.Candidates, func(c *candidate) bool { return len(c.Trails) > 0 })
})
