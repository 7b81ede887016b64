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
	var logic, total float64
	for i, unit := range u.scratch {
		if i == r.origin.unitIn(c.file) {
			unit.Tokens = max(unit.Tokens-int32(r.origin.tokens), 0)
		}
		c.units[i].Unit = unit
		if total += float64(unit.Tokens); i > 0 && unit.Kind.IsFunc() {
			logic += float64(unit.Tokens)
		}
	}
	c.set(score.Logic, logic/max(total, 1))

	var inBody, inNames [maxUnitTerms]bool
	ownUnit := r.origin.unitIn(c.file)
	u.probe.Uses(c.file, func(probed, unit, count int) {
		q, s := u.terms[probed/2], &c.units[unit]
		if probed%2 == 1 {
			inNames[probed/2] = true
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
		x := q.idf * saturate(int32(count), unitB, float32(s.Tokens)/meanUnit)
		s.body += x * (q.all + q.compound/2)
		s.bodyTitle += x * (q.title + q.compound/2)
		s.bodyProse += x * q.prose
		s.cover += q.share
	})

	var named, covered float32
	var words matchedWords
	inPath := terms.Of(c.path)
	for i, q := range u.terms {
		pathHas := q.share > 0 && slices.Contains(inPath, q.term)
		if pathHas || inNames[i] {
			named += q.share
		}
		if pathHas || inBody[i] {
			covered += q.share
		}
		if (inBody[i] || pathHas) && len(words) < 2*wordsShown {
			words = append(words, q)
		}
	}
	c.set(score.Cover, ratio(covered, r.query.subject))
	c.set(score.NameCover, ratio(named, r.query.subject))
	if len(words) > 0 {
		c.evidence = append(c.evidence, evidence{score.BodyTitle, c.signals[score.BodyTitle] + c.signals[score.Body], "matches %s", []any{words}})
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
	u.name, u.nameTitle, u.cover = max(u.name, by.name), max(u.nameTitle, by.nameTitle), max(u.cover, by.cover)
}

// bestUnit returns the best of each of a file's unit scores, and the sum of its
// three best bodies. Tests inside a source file do not speak for it.
func (r *ranker) bestUnit(c *candidate) (best unitScore, top3 float32) {
	var top [3]float32
	for i := range c.units {
		u := &c.units[i]
		if u.Test && r.change != goal.Test {
			continue
		}
		best.raise(u)
		for n, x := 0, u.body; n < len(top); n++ {
			top[n], x = max(top[n], x), min(top[n], x)
		}
	}
	return best, top[0] + top[1] + top[2]
}

// compareUnits scores each file's best function against the best of all.
func (r *ranker) compareUnits() {
	bests, sums := make([]unitScore, len(r.candidates)), make([]float32, len(r.candidates))
	var other unitScore
	var bestSum float32
	for i, c := range r.candidates {
		bests[i], sums[i] = r.bestUnit(c)
		if r.wants(c.role) {
			r.units.best.raise(&bests[i])
			bestSum = max(bestSum, sums[i])
		} else {
			other.raise(&bests[i])
			bestSum = max(bestSum, sums[i]/2)
		}
	}
	best := &r.units.best
	best.raise(&unitScore{
		body: other.body / 2, bodyTitle: other.bodyTitle / 2, bodyProse: other.bodyProse / 2,
		name: other.name / 2, nameTitle: other.nameTitle / 2,
	})
	for i, c := range r.candidates {
		c.set(score.Function, ratio(bests[i].body, best.body))
		c.set(score.FunctionTitle, ratio(bests[i].bodyTitle, best.bodyTitle))
		c.set(score.Functions, ratio(sums[i], bestSum))
		c.set(score.FunctionName, ratio(bests[i].nameTitle, best.nameTitle))
		c.set(score.FunctionCover, ratio(bests[i].cover, r.query.subject))
	}
}
