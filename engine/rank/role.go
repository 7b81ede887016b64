package rank

import (
	"path"
	"slices"
	"strings"

	"sextant/engine/goal"
	"sextant/engine/score"
	"sextant/index/files"
	"sextant/index/terms"
)

// TypeRelevance is the fourth factor: how well a file suits a type of change.
func TypeRelevance(change goal.ChangeType, file string, role files.Role) float64 {
	switch {
	case change == goal.BugFix && role == files.Test:
		return 0.5
	case change == goal.Test && role != files.Test:
		return 0.3
	case change == goal.Documentation && !slices.Contains([]string{".md", ".rst", ".txt"}, strings.ToLower(path.Ext(file))):
		return 0.2
	}
	return 1
}

// wants reports whether the change type is about files of a role.
func (r *ranker) wants(role files.Role) bool {
	switch r.change {
	case goal.Test:
		return role == files.Test
	case goal.Documentation:
		return role == files.Doc
	}
	return role == files.Source
}

var (
	testWords = terms.Of("test tests unittest spec flaky")
	docWords  = terms.Of("doc documentation readme guide changelog tutorial")
)

func (r *ranker) titleHas(words []terms.Term) bool {
	return slices.ContainsFunc(words, func(t terms.Term) bool {
		q := r.query.byTerm[t]
		return q != nil && q.title > 0
	})
}

func (r *ranker) measureRole(c *candidate) {
	switch wanted := r.wants(c.role); {
	case c.role == files.Generated || c.role == files.Vendored:
		c.note(score.Generated, 1, "ranked lower as %s code", c.role)
	case c.role == files.Example:
		c.note(score.Example, 1, "ranked lower as an example")
	case c.role == files.Test && !wanted:
		c.note(score.Test, 1, "ranked lower as a test")
		if r.titleHas(testWords) {
			c.set(score.TestHinted, 1)
		}
	case c.role == files.Doc && !wanted:
		c.note(score.Doc, 1, "ranked lower as documentation")
		if r.titleHas(docWords) {
			c.set(score.DocHinted, 1)
		}
	}
	// Code that shows a fault reads like a test or a tutorial, not like its cause.
	if c.role != files.Source && !r.wants(c.role) && r.query.hasCode {
		c.set(score.Reproduction, 1)
	}
	if c.role != files.Doc && !r.snapshot.Language(c.file).IsCode() {
		c.note(score.Data, 1, "ranked lower as it is not in a language that Sextant parses")
	}
	if r.change == goal.Test && c.role != files.Test {
		// Rust keeps tests beside the code.
		if slices.ContainsFunc(c.units, func(u unitScore) bool { return u.Test }) {
			c.note(score.NotTest, 0.5, "ranked lower as only part of it is tests")
		} else {
			c.note(score.NotTest, 1, "ranked lower as it is not a test")
		}
	}
	if r.change == goal.Documentation && c.role != files.Doc {
		c.note(score.NotDoc, 1, "ranked lower as it is not a document")
	}
}

// discountSubjects takes back what a file got for defining the thing that a goal
// wants tested. That was of use to pickHits, but the change belongs in a test.
func (r *ranker) discountSubjects() {
	for _, c := range r.candidates {
		if c.signals[score.NotTest] == 1 {
			for _, signal := range definesSignals {
				c.unset(signal)
			}
		}
	}
}
