package query

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"sextant/engine/internal/goal"
	"sextant/index/terms"
)

// A Term is something to search for, with its weight in each part of the goal.
type Term struct {
	Key   terms.Term
	Index int    // in Query.Terms
	Word  string // the word that it first came from, as the goal spells it

	// All is the term's weight in the whole goal, Title in the title alone, and Prose
	// in the title and the prose, leaving out pasted code and stack traces. One use of
	// an ordinary word weighs 1.
	All, Title, Prose float32
	// Compound is 1 if the term is adjacent words of the title run together, and
	// otherwise 0. It lets "keep alive" find keepAlive.
	Compound float32
	// Identifier is 1 if the term is a whole name that the title or the prose writes as
	// code, and otherwise 0.
	Identifier float32
	// TitlePart is the fraction of one word of the title that the term stands for. It
	// keeps an identifier with many parts from counting as many words when a file is
	// asked how much of the title it covers.
	TitlePart float32
}

// These are the weights of lesser terms, where a whole word of the goal weighs 1.
const (
	partWeight    = 0.6 // a part of an identifier
	contextWeight = 0.3 // a word of the parent goal
	routineWeight = 0.3 // a word that any goal might use
	traceWeight   = 0.5 // a word of a stack trace
)

// maxTerms bounds the work that one goal can ask for.
const maxTerms = 200

// addTerms fills in Terms. If there are too many, it keeps those of the title first,
// then identifiers, then those of the prose.
func (q *Query) addTerms(context string) {
	for _, k := range q.Goal.Keywords {
		q.addKeyword(k, false)
	}
	q.markIdentifiers()
	if len(q.Goal.Lines) > 0 {
		q.addCompounds(q.Goal.Lines[0].Text)
	}
	// The context only refines a goal. If the goal has no words to search for, the
	// context's words alone would answer the parent goal instead.
	if len(q.Terms) > 0 && goal.Check(context) == nil {
		for _, k := range goal.Read(context).Keywords {
			q.addKeyword(k, true)
		}
	}
	if len(q.Terms) > maxTerms {
		importance := func(t *Term) float32 { return 4*(t.Title+t.Compound) + 2*t.Identifier + t.Prose + t.All }
		slices.SortStableFunc(q.Terms, func(a, b *Term) int { return cmp.Compare(importance(b), importance(a)) })
		for _, t := range q.Terms[maxTerms:] {
			delete(q.byTerm, t.Key)
		}
		q.Terms = q.Terms[:maxTerms]
	}
	for i, t := range q.Terms {
		t.Index = i
		t.All, t.Title, t.Prose = damp(t.All), damp(t.Title), damp(t.Prose)
	}
}

// damp makes each repeat of a word count for less than the one before. It is the
// standard sublinear term frequency, 1 + ln(count).
func damp(count float32) float32 {
	if count <= 1 {
		return count
	}
	return 1 + float32(math.Log(float64(count)))
}

// entry returns the Term for key, which it adds if it is new.
func (q *Query) entry(key terms.Term, word string) *Term {
	t := q.byTerm[key]
	if t == nil {
		t = &Term{Key: key, Word: word}
		q.byTerm[key], q.Terms = t, append(q.Terms, t)
	}
	return t
}

// addKeyword adds a word, and its parts if it is an identifier.
func (q *Query) addKeyword(k goal.Keyword, fromContext bool) {
	weight, inOwnTitle := float32(1), k.InTitle && !fromContext
	if fromContext {
		weight = contextWeight
	}
	if goal.IsRoutine(strings.ToLower(k.Text)) {
		weight *= routineWeight
	}
	title, prose := float32(k.Counts[goal.Title]), float32(k.Counts[goal.Prose])
	code, trace := float32(k.Counts[goal.Code]), float32(k.Counts[goal.Trace])
	keys := terms.Expand(k.Text) // the whole word, then its parts
	for i, key := range keys {
		t, w := q.entry(key, k.Text), weight
		if i > 0 {
			w *= partWeight
		}
		t.All += w * (title + prose + code + trace*traceWeight)
		t.Title += w * title
		t.Prose += w * (title + prose)
		if inOwnTitle {
			t.TitlePart = max(t.TitlePart, weight*partOfWord(i, len(keys)))
		}
	}
}

// partOfWord returns the fraction of a word that the i'th of its n terms stands for.
// The first term of an identifier is the whole identifier, which gets one half. Its
// parts share the other half.
func partOfWord(i, n int) float32 {
	switch {
	case n == 1:
		return 1
	case i == 0:
		return 0.5
	}
	return 0.5 / float32(n-1)
}

// markIdentifiers sets Term.Identifier. It leaves out names that occur only in pasted
// code, where every word is written as code.
func (q *Query) markIdentifiers() {
	for _, name := range q.Goal.Names {
		if !name.Marked || name.Counts[goal.Title]+name.Counts[goal.Prose] == 0 {
			continue
		}
		for _, word := range terms.Words(name.Text) {
			if t := q.byTerm[terms.Whole(word)]; t != nil {
				t.Identifier = 1
			}
		}
	}
}

// addCompounds adds each run of two or three words of the title as if it were one
// identifier, unless the run both starts and ends with a stop word.
func (q *Query) addCompounds(title string) {
	var words []string
	for _, word := range terms.Words(title) {
		words = append(words, word)
	}
	for i := range words {
		for n := 2; n <= 3 && i+n <= len(words); n++ {
			run := words[i : i+n]
			if goal.IsStopWord(strings.ToLower(run[0])) && goal.IsStopWord(strings.ToLower(run[n-1])) {
				continue
			}
			if t := q.entry(terms.Whole(strings.Join(run, "_")), strings.Join(run, " ")); t.Title == 0 {
				t.Compound = 1
			}
		}
	}
}
