package match

import (
	"cmp"
	"slices"
	"sort"

	"sextant/engine/answer"
	"sextant/engine/internal/query"
	"sextant/index"
	"sextant/index/terms"
)

// UnitScores say how well one [index.Unit] matches. A unit is a definition without its
// members. A field whose name ends in Title is for the goal's title, one that ends in
// Prose for the title and the prose, and the others for the whole goal.
type UnitScores struct {
	Body, BodyTitle, BodyProse float32 // the BM25 of its text
	Name, NameTitle            float32 // weight times IDF, summed over the terms in its name
}

// Raise sets each score to the other's times share, where that is higher.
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
	// TitleWeight is the sum of [Term.TitleWeight] over the terms in its text.
	TitleWeight float32
	// Similarity is the mean of its cosines with the title and with the whole goal.
	Similarity float32
}

// Content is how the inside of one file matches, definition by definition.
type Content struct {
	// Path is shared with other rankings.
	Path *PathWords
	// Units[i+1] is for the file's definition i, and Units[0] for the rest of it.
	Units []Unit
	// BestUnit holds the highest of each score over Units. Tests inside the file count
	// only if the goal is about tests.
	BestUnit UnitScores
	// TitleWeight is the sum of [Term.TitleWeight] over the terms in the file's text or
	// path.
	TitleWeight float32
	// Terms are the first few of those terms, by their rarity and their weight in the
	// goal. They are shown as evidence.
	Terms []*Term
	// TitleCosine and GoalCosine are the highest cosines of any unit with the title and
	// with the whole goal. They are 0 without a model.
	TitleCosine, GoalCosine float32

	// frequencies holds the weighted BM25F frequency of each term of the query, in the
	// file's text, names and path. [AllFields] adds the commit subjects.
	frequencies []float32
}

// BestDefs returns the indexes of up to limit definitions that match, best first.
func (c *Content) BestDefs(limit int) []int {
	score := func(def int) float32 { u := &c.Units[def+1]; return u.Body + u.BodyTitle + u.NameTitle }
	var best []int
	for def := range len(c.Units) - 1 {
		if x := score(def); x > 0 && (len(best) < limit || x > score(best[limit-1])) {
			place := sort.Search(len(best), func(i int) bool { return score(best[i]) < x })
			best = slices.Insert(best, place, def)[:min(len(best)+1, limit)]
		}
	}
	return best
}

// HasTests reports whether any definition in the file is a test.
func (c *Content) HasTests() bool {
	return slices.ContainsFunc(c.Units, func(u Unit) bool { return u.Test })
}

const (
	// meanUnitTokens is taken as the mean length of a unit in BM25, in place of a
	// measured mean.
	meanUnitTokens = 120
	// maxProbed is how many of the query's terms are looked for inside a file.
	maxProbed = 80
	// maxContentTerms is the greatest length of Content.Terms.
	maxContentTerms = 12
)

// A Reader matches a query against the definitions inside a file. That costs too much
// to do for every file, so it is done only for candidates. A Reader is not safe for
// concurrent use.
type Reader struct {
	snapshot *index.Snapshot
	query    *query.Query
	vectors  Vectors
	terms    []*Term      // those that some file has, the most important first
	probe    *index.Probe // looks for each of terms in each of probedFields
	scratch  []index.Unit
}

// probedFields are where a Reader looks for a term. Its probe has one key for each
// pair of a term and a field, ordered by term.
var probedFields = [...]terms.Field{terms.Body, terms.Name}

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
		for _, field := range probedFields {
			keys = append(keys, t.Key.In(field))
		}
	}
	r.probe = s.Probe(keys)
	return r
}

// Read returns how the inside of a file matches.
func (r *Reader) Read(f index.FileID) Content {
	origin := r.query.Origin
	holdsGoal := func(unit int) bool { return origin.In(f) && unit == origin.Unit }
	r.scratch = r.snapshot.Units(r.scratch[:0], f)
	c := Content{Path: wordsOfPath(r.snapshot, f), Units: make([]Unit, len(r.scratch))}
	var tokens float64
	for i, unit := range r.scratch {
		if holdsGoal(i) {
			unit.Tokens = max(unit.Tokens-int32(origin.Tokens(f)), 0)
		}
		c.Units[i].Unit = unit
		tokens += float64(unit.Tokens)
	}

	inPath := c.Path.All
	fields := newFieldCounter(r.snapshot, r.query, inPath, tokens)
	var inText [maxProbed]bool
	r.probe.Uses(f, func(key, unit, count int) {
		term, field := key/len(probedFields), probedFields[key%len(probedFields)]
		t, u := r.terms[term], &c.Units[unit]
		if field == terms.Name {
			fields.addNames(t, count)
			u.Name += t.IDF * t.All
			u.NameTitle += t.IDF * (t.Title + t.Compound)
			return
		}
		if holdsGoal(unit) {
			if count -= int(origin.Count(t.Key)); count <= 0 {
				return
			}
		}
		inText[term] = true
		fields.addText(t, count)
		x := t.IDF * saturate(int32(count), unitB, float32(u.Tokens)/meanUnitTokens)
		u.Body += x * (t.All + t.Compound/2)
		u.BodyTitle += x * (t.Title + t.Compound/2)
		u.BodyProse += x * t.Prose
		u.TitleWeight += t.TitleWeight
	})
	c.frequencies = fields.frequencies

	for i := range c.Units {
		if u := &c.Units[i]; !u.Test || r.query.Goal.Type == answer.Test {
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
