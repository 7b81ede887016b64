package match

import (
	"cmp"
	"slices"

	"sextant/engine/goal"
	"sextant/engine/internal/query"
	"sextant/index"
	"sextant/index/terms"
)

// UnitScores are the matches of one [index.Unit], which is a definition without
// its members. A suffix names the part of the goal that a score is for.
type UnitScores struct {
	Body, BodyTitle, BodyProse float32 // in its text
	Name, NameTitle            float32 // in its name
}

// Raise lifts each score to a share of the other's.
func (u *UnitScores) Raise(other *UnitScores, share float32) {
	u.Body = max(u.Body, other.Body*share)
	u.BodyTitle = max(u.BodyTitle, other.BodyTitle*share)
	u.BodyProse = max(u.BodyProse, other.BodyProse*share)
	u.Name = max(u.Name, other.Name*share)
	u.NameTitle = max(u.NameTitle, other.NameTitle*share)
}

// A Unit is an [index.Unit] with how well it matches.
type Unit struct {
	index.Unit
	UnitScores
	// TitleWeight is the sum of that of the terms in its text.
	TitleWeight float32
	// Similarity is the mean of its cosines with the title and with the whole goal.
	Similarity float32
}

// Content is how the inside of one file matches, definition by definition.
type Content struct {
	// Units[i+1] is for the file's definition i, and Units[0] for the rest of it.
	Units []Unit
	// BestUnit has the best of each score. Tests inside the file count only for
	// a goal about tests.
	BestUnit UnitScores
	// TitleWeight is the sum of that of the terms in the file's text or path.
	TitleWeight float32
	// Terms are the most telling of those terms, in that order.
	Terms []*Term
	// TitleCosine and GoalCosine are those of its most similar units, or 0.
	TitleCosine, GoalCosine float32

	// frequencies are those of BM25F for each term of the query, in every field
	// but the commits.
	frequencies []float32
}

// BestDefs returns the indexes of the definitions that match best, in that order.
func (c *Content) BestDefs(limit int) []int {
	score := func(def int) float32 { u := &c.Units[def+1]; return u.Body + u.BodyTitle + u.NameTitle }
	var defs []int
	for def := range len(c.Units) - 1 {
		if score(def) > 0 {
			defs = append(defs, def)
		}
	}
	slices.SortStableFunc(defs, func(a, b int) int { return cmp.Compare(score(b), score(a)) })
	return defs[:min(len(defs), limit)]
}

// HasTests reports whether any definition in the file is a test.
func (c *Content) HasTests() bool {
	return slices.ContainsFunc(c.Units, func(u Unit) bool { return u.Test })
}

const (
	// meanUnitTokens stands in for the mean length of a function.
	meanUnitTokens = 120
	// maxProbed is how many of the query's terms are looked for inside a file.
	maxProbed = 80
	// maxContentTerms is the length of Content.Terms.
	maxContentTerms = 12
)

// A Reader matches a query inside one file after another. That costs too much
// to do for every file.
type Reader struct {
	snapshot *index.Snapshot
	query    *query.Query
	vectors  Vectors
	terms    []*Term      // the most telling first
	probe    *index.Probe // for each of terms, in text and then in names
	scratch  []index.Unit
}

// NewReader returns a Reader for the query that text and vectors were made from.
func NewReader(s *index.Snapshot, q *query.Query, text *Text, vectors Vectors) *Reader {
	r := &Reader{snapshot: s, query: q, vectors: vectors}
	for i := range text.Terms {
		if t := &text.Terms[i]; t.Files > 0 {
			r.terms = append(r.terms, t)
		}
	}
	worth := func(t *Term) float32 { return t.IDF * (t.All + 3*t.Title + t.Compound) }
	slices.SortStableFunc(r.terms, func(a, b *Term) int { return cmp.Compare(worth(b), worth(a)) })
	r.terms = r.terms[:min(len(r.terms), maxProbed)]
	var keys []terms.Term
	for _, t := range r.terms {
		keys = append(keys, t.Key, t.Key.In(terms.Name))
	}
	r.probe = s.Probe(keys)
	return r
}

// Read returns how the inside of a file matches.
func (r *Reader) Read(f index.FileID) Content {
	origin, originUnit := r.query.Origin, -1
	if origin.In(f) {
		originUnit = origin.Unit
	}
	r.scratch = r.snapshot.Units(r.scratch[:0], f)
	c := Content{Units: make([]Unit, len(r.scratch))}
	var tokens float64
	for i, unit := range r.scratch {
		if i == originUnit {
			unit.Tokens = max(unit.Tokens-int32(origin.Tokens(f)), 0)
		}
		c.Units[i].Unit = unit
		tokens += float64(unit.Tokens)
	}

	inPath := terms.Of(r.snapshot.Path(f))
	fields := newFieldCounter(r.snapshot, r.query, inPath, tokens)
	var inText [maxProbed]bool
	r.probe.Uses(f, func(probed, unit, count int) {
		t, u := r.terms[probed/2], &c.Units[unit]
		if inName := probed%2 == 1; inName {
			fields.addNames(t, count)
			u.Name += t.IDF * t.All
			u.NameTitle += t.IDF * (t.Title + t.Compound)
			return
		}
		if unit == originUnit {
			if count -= int(origin.Count(t.Key)); count <= 0 {
				return
			}
		}
		inText[probed/2] = true
		fields.addText(t, count)
		x := t.IDF * saturate(int32(count), unitB, float32(u.Tokens)/meanUnitTokens)
		u.Body += x * (t.All + t.Compound/2)
		u.BodyTitle += x * (t.Title + t.Compound/2)
		u.BodyProse += x * t.Prose
		u.TitleWeight += t.TitleWeight
	})
	c.frequencies = fields.frequencies

	for i := range c.Units {
		if u := &c.Units[i]; !u.Test || r.query.Goal.Type == goal.Test {
			c.BestUnit.Raise(&u.UnitScores, 1)
		}
	}
	for i, t := range r.terms {
		if inText[i] || t.TitleWeight > 0 && slices.Contains(inPath, t.Key) {
			c.TitleWeight += t.TitleWeight
			if len(c.Terms) < maxContentTerms {
				c.Terms = append(c.Terms, t)
			}
		}
	}
	r.vectors.compare(f, &c)
	return c
}
