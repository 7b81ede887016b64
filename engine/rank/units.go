package rank

import (
	"cmp"
	"slices"
	"strings"

	"sextant/engine/goal"
	"sextant/engine/score"
	"sextant/index"
	"sextant/index/terms"
)

// A unitScore is how well one definition's own text, and its name, match.
type unitScore struct {
	index.Unit
	body, bodyTitle, bodyProse float32
	name, nameTitle            float32
	cover                      float32
	similarity                 float32
}

// unitScores is what the units of all candidates are measured with and against.
type unitScores struct {
	terms   []*queryTerm
	probe   *index.Probe // each term's body term, then its name term
	scratch []index.Unit
	best    unitScore
}

const (
	// meanUnit is the usual length of a function, in terms.
	meanUnit     = 120
	maxUnitTerms = 80
	wordsShown   = 6
)

func (r *ranker) prepareUnits() {
	u := &r.units
	for _, q := range r.query.terms {
		if q.files > 0 {
			u.terms = append(u.terms, q)
		}
	}
	worth := func(q *queryTerm) float32 { return q.idf * (q.all + 3*q.title + q.compound) }
	slices.SortStableFunc(u.terms, func(a, b *queryTerm) int { return cmp.Compare(worth(b), worth(a)) })
	u.terms = u.terms[:min(len(u.terms), maxUnitTerms)]
	var list []terms.Term
	for _, q := range u.terms {
		list = append(list, q.term, q.term.In(terms.Name))
	}
	u.probe = r.snapshot.Probe(list)
}

func (r *ranker) measureUnits(c *candidate) {
	u := &r.units
	if u.probe == nil {
		r.prepareUnits()
	}
	u.scratch = r.snapshot.Units(u.scratch[:0], c.file)
	c.units = make([]unitScore, len(u.scratch))
	var total float64
	for i, unit := range u.scratch {
		if i == r.origin.unitIn(c.file) {
			unit.Tokens = max(unit.Tokens-int32(r.origin.tokens), 0)
		}
		c.units[i].Unit = unit
		total += float64(unit.Tokens)
	}

	var inBody [maxUnitTerms]bool
	ownUnit := r.origin.unitIn(c.file)
	meanTokens, _ := r.snapshot.MeanTokens()
	length := float32(1 - fieldsB + fieldsB*total/max(meanTokens, 1))
	inPath := terms.Of(c.path)
	for _, term := range inPath {
		if q := r.query.byTerm[term]; q != nil {
			c.uses[q.index] = pathUses
		}
	}
	u.probe.Uses(c.file, func(probed, unit, count int) {
		q, s := u.terms[probed/2], &c.units[unit]
		if probed%2 == 1 {
			c.uses[q.index] += float32(count)
			s.name += q.idf * q.all
			s.nameTitle += q.idf * (q.title + q.compound)
			return
		}
		if unit == ownUnit {
			if count -= int(r.origin.counts[q.term]); count <= 0 {
				return
			}
		}
		inBody[probed/2] = true
		c.uses[q.index] += float32(count) / length
		x := q.idf * saturate(int32(count), unitB, float32(s.Tokens)/meanUnit)
		s.body += x * (q.all + q.compound/2)
		s.bodyTitle += x * (q.title + q.compound/2)
		s.bodyProse += x * q.prose
		s.cover += q.share
	})
	c.bestUnit = r.bestUnit(c)
	r.measureCover(c, inBody[:], inPath)
}

// measureCover asks how much of the title a file has, in its text or its path.
func (r *ranker) measureCover(c *candidate, inBody []bool, inPath []terms.Term) {
	var covered float32
	var words matchedWords
	for i, q := range r.units.terms {
		pathHas := q.share > 0 && slices.Contains(inPath, q.term)
		if pathHas || inBody[i] {
			covered += q.share
		}
		if (inBody[i] || pathHas) && len(words) < 2*wordsShown {
			words = append(words, q)
		}
	}
	c.set(score.Cover, ratio(covered, r.query.subject))
	if len(words) > 0 {
		// The line takes its place among the evidence from the signal that carries the text.
		carrier := score.BodyTitle
		if r.snapshot.History() != nil {
			carrier = score.FieldsTitle
		}
		c.evidence = append(c.evidence, evidence{carrier, c.signals[score.BodyTitle] + c.signals[score.Body], "matches %s", []any{words}})
	}
}

// matchedWords prints terms as the goal spells them, leaving out the parts of
// an identifier that matches whole.
type matchedWords []*queryTerm

func (m matchedWords) String() string {
	var words []string
	for _, q := range m {
		word := q.word
		if terms.Whole(word) != q.term {
			parts := terms.Split(word)
			i := slices.IndexFunc(parts, func(part string) bool { return terms.Whole(part) == q.term })
			if i < 0 || slices.ContainsFunc(m, func(whole *queryTerm) bool { return whole.term == terms.Whole(word) }) {
				continue
			}
			word = parts[i]
		}
		words = append(words, word)
	}
	if len(words) == 0 {
		return m[0].word
	}
	return strings.Join(words[:min(len(words), wordsShown)], ", ")
}

// unitIn returns the unit of f that holds the goal, or -1.
func (o *origin) unitIn(f index.FileID) int {
	if o.is(f) {
		return o.unit
	}
	return -1
}

func (u *unitScore) raise(by *unitScore) {
	u.body, u.bodyTitle, u.bodyProse = max(u.body, by.body), max(u.bodyTitle, by.bodyTitle), max(u.bodyProse, by.bodyProse)
	u.name, u.nameTitle = max(u.name, by.name), max(u.nameTitle, by.nameTitle)
}

// bestUnit returns the best of each of a file's unit scores. Tests inside a
// source file do not speak for it.
func (r *ranker) bestUnit(c *candidate) (best unitScore) {
	for i := range c.units {
		if u := &c.units[i]; !u.Test || r.change == goal.Test {
			best.raise(u)
		}
	}
	return best
}

// compareUnits scores each file's best function against the best of all.
func (r *ranker) compareUnits() {
	best, other := &r.units.best, new(unitScore)
	for _, c := range r.candidates {
		if r.wants(c.role) {
			best.raise(&c.bestUnit)
		} else {
			other.raise(&c.bestUnit)
		}
	}
	best.raise(&unitScore{
		body: other.body / 2, bodyTitle: other.bodyTitle / 2, bodyProse: other.bodyProse / 2,
		name: other.name / 2, nameTitle: other.nameTitle / 2,
	})
	for _, c := range r.candidates {
		c.set(score.Function, ratio(c.bestUnit.body, best.body))
	}
}
