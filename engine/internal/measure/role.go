package measure

import (
	"slices"

	"sextant/engine/answer"
	"sextant/engine/internal/goal"
	"sextant/index/files"
	"sextant/index/terms"
)

// unwantedTest says that the file is a test, and that the goal is not about tests.
var unwantedTest = &Signal{
	Name: "unwanted_test", Group: "roles", Factors: everyFactor, Prior: 2 * penalty, AlwaysShown: true,
	measure: func(p *pool, c *candidate) reading {
		return shown(flag(isUnwanted(p, c, files.Test)), "ranked lower as a test")
	},
}

// unwantedDoc says that the file is a document, and that the goal is not about documents.
var unwantedDoc = &Signal{
	Name: "unwanted_doc", Group: "roles", Factors: everyFactor, Prior: 2 * penalty, AlwaysShown: true,
	measure: func(p *pool, c *candidate) reading {
		return shown(flag(isUnwanted(p, c, files.Doc)), "ranked lower as documentation")
	},
}

// example says that the file is an example.
var example = &Signal{
	Name: "example", Group: "roles", Factors: everyFactor, Prior: 2 * penalty, AlwaysShown: true,
	measure: func(_ *pool, c *candidate) reading {
		return shown(flag(c.Role == files.Example), "ranked lower as an example")
	},
}

// generated says that the file is generated or vendored. A translation is not
// counted if the title has a word for translations.
var generated = &Signal{
	Name: "generated", Group: "roles", Factors: everyFactor, Prior: 2 * penalty, AlwaysShown: true,
	measure: func(p *pool, c *candidate) reading {
		if c.Role == files.Generated && (files.IsTranslation(c.Path) || p.Snapshot.Language(c.File).IsTranslation()) {
			return shown(flag(!titleHas(p, translationWords)), "ranked lower as a translation")
		}
		return shown(flag(c.Role == files.Generated || c.Role == files.Vendored), "ranked lower as %s code", c.Role)
	},
}

var translationWords = terms.Of("translation translate translated locale localization localisation language i18n l10n")

// data says that the file holds records, a drawing or a program's output.
var data = &Signal{
	Name: "data", Group: "roles", Factors: everyFactor, Prior: 2 * penalty, AlwaysShown: true,
	measure: func(p *pool, c *candidate) reading {
		return shown(flag(p.Snapshot.Language(c.File).IsData()), "ranked lower as data")
	},
}

// migration says that the file is a past step of a database, and that the title is not about those.
// It has the words of every column that it touched, but a change adds a new one and leaves it alone.
var migration = &Signal{
	Name: "migration", Group: "migrations", Factors: everyFactor, Prior: 2 * penalty, AlwaysShown: true,
	measure: func(p *pool, c *candidate) reading {
		return shown(flag(files.IsMigration(c.Path) && !titleHas(p, migrationWords)), "ranked lower as a past migration")
	},
}

var migrationWords = terms.Of("migration migrate upgrade downgrade alembic")

// notTest says that the goal is about tests, and that the file is not one.
var notTest = &Signal{
	Name: "not_test", Group: "roles", Factors: everyFactor, Prior: 2 * penalty, AlwaysShown: true,
	measure: func(p *pool, c *candidate) reading {
		switch {
		case p.Query.Goal.Type != answer.Test || c.Role == files.Test:
			return reading{}
		case c.Content.HasTests(): // some languages keep tests beside the code
			return shown(0.5, "ranked lower as only part of it is tests")
		}
		return shown(1, "ranked lower as it is not a test")
	},
}

// notDoc says that the goal is about documents, and that the file is not one.
var notDoc = &Signal{
	Name: "not_doc", Group: "roles", Factors: everyFactor, Prior: 2 * penalty, AlwaysShown: true,
	measure: func(p *pool, c *candidate) reading {
		x := flag(p.Query.Goal.Type == answer.Documentation && c.Role != files.Doc)
		return shown(x, "ranked lower as it is not a document")
	},
}

// resemblesPastedCode says that the goal pastes code or a trace, and that the file is
// neither source nor wanted.
//
// Code that reproduces a fault has the words of a test or a tutorial, and not those of
// the code that causes it. Such files then match better than they deserve.
var resemblesPastedCode = &Signal{
	Name: "resembles_pasted_code", Group: "roles", Factors: everyFactor, Prior: penalty,
	measure: func(p *pool, c *candidate) reading {
		return plain(flag(c.Role != files.Source && !p.Query.Wants(c.Role) && pastesCode(p)))
	},
}

var pastesCode = perPool(func(p *pool) bool {
	return slices.ContainsFunc(p.Query.Goal.Lines, func(l goal.Line) bool { return l.Part == goal.Code || l.Part == goal.Trace })
})

// titleMentionsTests says that the file is an unwanted test, but that the title has a
// word for tests. It softens unwantedTest for a goal such as "Fix the flaky login
// spec".
var titleMentionsTests = &Signal{
	Name: "title_mentions_tests", Group: "roles", Factors: Semantic | Structural, Prior: slight,
	measure: func(p *pool, c *candidate) reading {
		return plain(flag(isUnwanted(p, c, files.Test) && titleHas(p, testWords)))
	},
}

var testWords = terms.Of("test tests unittest spec flaky")

func isUnwanted(p *pool, c *candidate, role files.Role) bool {
	return c.Role == role && !p.Query.Wants(role)
}

func titleHas(p *pool, words []terms.Term) bool {
	return slices.ContainsFunc(words, func(word terms.Term) bool {
		t := p.Query.Find(word)
		return t != nil && t.Title > 0
	})
}
