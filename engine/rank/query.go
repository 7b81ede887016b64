package rank

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"sextant/engine/goal"
	"sextant/index/terms"
)

// A query is a goal as weighted terms.
type query struct {
	terms  []*queryTerm
	byTerm map[terms.Term]*queryTerm
	// subject is the sum of every term's share, known to the workspace or not.
	subject float32
	hasCode bool // or a stack trace
}

type queryTerm struct {
	term  terms.Term
	index int    // in query.terms
	word  string // where it first came from
	stem  string // of a word of the title
	// The term's weight in the whole goal and in each part.
	all, title, prose float32
	// compound is set for two adjacent words run together, which finds keepAlive
	// for "keep alive".
	compound float32
	// identifier is set for a whole name that is written as code.
	identifier float32
	// topical is the part of a title word that the term makes up. Times idf, it
	// becomes share: how much of what the title says a file with the term covers.
	topical, share float32

	idf    float32
	files  int // that have the term
	wanted int // of those, the ones whose role the change type is about
}

const (
	partWeight    = 0.6 // of a part of an identifier, against the whole
	contextWeight = 0.3
	routineWeight = 0.3 // of a word that any goal might use
	maxTerms      = 200
)

func newQuery(g *goal.Goal, context string, o *origin) *query {
	q := &query{byTerm: map[terms.Term]*queryTerm{}}
	q.hasCode = slices.ContainsFunc(g.Lines, func(l goal.Line) bool { return l.Part >= goal.Code })
	for _, k := range g.Keywords {
		q.addKeyword(k, 1)
	}
	for _, name := range g.Names {
		if !name.Marked {
			continue
		}
		for _, word := range terms.Words(name.Text) {
			if t := q.byTerm[terms.Whole(word)]; t != nil && name.Counts[goal.Title]+name.Counts[goal.Prose] > 0 {
				t.identifier = 1
			}
		}
	}
	if len(g.Lines) > 0 {
		q.addCompounds(g.Lines[0].Text)
	}
	if o != nil && o.around != "" {
		context += "\n" + o.around
	}
	// A context cannot stand in for a goal that says nothing.
	if len(q.terms) > 0 && goal.Check(context) == nil {
		for _, k := range goal.Read(context).Keywords {
			q.addKeyword(k, contextWeight)
		}
	}
	if len(q.terms) > maxTerms {
		importance := func(t *queryTerm) float32 { return 4*(t.title+t.compound) + 2*t.identifier + t.prose + t.all }
		slices.SortStableFunc(q.terms, func(a, b *queryTerm) int { return cmp.Compare(importance(b), importance(a)) })
		for _, t := range q.terms[maxTerms:] {
			delete(q.byTerm, t.term)
		}
		q.terms = q.terms[:maxTerms]
	}
	for i, t := range q.terms {
		t.index = i
		t.all, t.title, t.prose = damp(t.all), damp(t.title), damp(t.prose)
	}
	return q
}

// damp makes each repeat of a word count for less.
func damp(count float32) float32 {
	if count <= 1 {
		return count
	}
	return 1 + float32(math.Log(float64(count)))
}

func (q *query) term(t terms.Term, word string) *queryTerm {
	qt := q.byTerm[t]
	if qt == nil {
		qt = &queryTerm{term: t, word: word}
		q.byTerm[t], q.terms = qt, append(q.terms, qt)
	}
	return qt
}

func (q *query) addKeyword(k goal.Keyword, weight float32) {
	own := weight == 1
	if goal.IsRoutine(strings.ToLower(k.Text)) {
		weight *= routineWeight
	}
	expanded := terms.Expand(k.Text)
	for i, term := range expanded {
		t, w := q.term(term, k.Text), weight
		if i > 0 {
			w *= partWeight
		}
		title, prose := float32(k.Counts[goal.Title]), float32(k.Counts[goal.Prose])
		code, trace := float32(k.Counts[goal.Code]), float32(k.Counts[goal.Trace])
		t.all += w * (title + prose + code + trace/2)
		t.title += w * title
		t.prose += w * (title + prose)
		if own && k.InTitle {
			// The whole and the parts each make up half of an identifier.
			part := float32(1)
			if len(expanded) > 1 {
				if part = 0.5; i > 0 {
					part /= float32(len(expanded) - 1)
				}
			}
			t.topical = max(t.topical, weight*part)
		}
	}
	if own && k.InTitle {
		for _, part := range terms.Split(k.Text) {
			if t := q.byTerm[terms.Whole(part)]; t != nil {
				t.stem = terms.Stem(part)
			}
		}
	}
}

func (q *query) addCompounds(title string) {
	var words []string
	for _, word := range terms.Words(title) {
		words = append(words, word)
	}
	for i := range words {
		for n := 2; n <= 3 && i+n <= len(words); n++ {
			if last := strings.ToLower(words[i+n-1]); goal.IsStopWord(last) && goal.IsStopWord(strings.ToLower(words[i])) {
				continue
			}
			t := q.term(terms.Whole(strings.Join(words[i:i+n], "_")), strings.Join(words[i:i+n], " "))
			if t.title == 0 {
				t.compound = 1
			}
		}
	}
}

// rarity is 1 for a term that one wanted file has, and falls slowly from there.
func (t *queryTerm) rarity() float64 { return 1 / math.Sqrt(float64(max(t.wanted, 1))) }

// The constants of BM25.
const (
	k1    = 1.2
	bodyB = 0.6
	nameB = 0.5
	unitB = 0.6
)

func idf(having, total int) float32 {
	return float32(math.Log(1 + (float64(total-having)+0.5)/(float64(having)+0.5)))
}

// saturate is BM25's weight for count uses in a text of the given relative length.
func saturate(count int32, b, length float32) float32 {
	return float32(count) * (k1 + 1) / (float32(count) + k1*(1-b+b*length))
}

// ratio returns x against the best, which may be 0. A file of an unwanted role
// can beat the best, but not by so much that its penalty would not count.
func ratio(x, best float32) float64 {
	if best <= 0 {
		return 0
	}
	return float64(min(x/best, 1.5))
}
