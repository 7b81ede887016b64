package match

import (
	"math"
	"math/bits"
	"slices"

	"sextant/engine/internal/query"
	"sextant/index"
	"sextant/index/terms"
)

// These are the constants of BM25F, the form of BM25 for a document with several
// fields. It adds up a term's weighted frequencies in all fields, and only then
// saturates the sum. One use in the text of a file of mean length has a frequency of 1,
// and so does one definition with the term in its name.
const (
	pathFrequency    = 8   // of a term in the path
	subjectFrequency = 3   // of a term in the subject of a commit to this file alone
	meanCommits      = 60  // taken as the mean number of commits to a file
	fieldsK1         = 6   // the frequency at which a term earns half of its IDF
	fieldsB          = 0.9 // BM25's b for the text
)

// A fieldCounter adds up the BM25F frequencies of the query's terms in one file.
type fieldCounter struct {
	frequencies []float32 // parallel to the query's terms
	textLength  float32   // what a count in the text is divided by
}

func newFieldCounter(s *index.Snapshot, q *query.Query, inPath []terms.Term, tokens float64) fieldCounter {
	meanTokens, _ := s.MeanTokens()
	c := fieldCounter{make([]float32, len(q.Terms)), float32(1 - fieldsB + fieldsB*tokens/max(meanTokens, 1))}
	for _, key := range inPath {
		if t := q.Find(key); t != nil {
			c.frequencies[t.Index] = pathFrequency
		}
	}
	return c
}

func (c fieldCounter) addText(t *Term, count int) {
	c.frequencies[t.Index] += float32(count) / c.textLength
}

func (c fieldCounter) addNames(t *Term, count int) {
	c.frequencies[t.Index] += float32(count)
}

// AllFields returns a file's BM25F for the whole goal and for its title, which is this
// sum over the terms:
//
//	weight in the query × idf × frequency / (frequency + fieldsK1)
//
// The fields are the file's text, the names that it defines, its path, and the subjects
// of fileCommits. Without history fileCommits is empty, and commits may be nil.
func AllFields(text *Text, content *Content, commits *Commits, fileCommits []int) (whole, title float64) {
	frequencies := slices.Clone(content.frequencies)
	// The subjects are one field, whose length is the number of commits.
	length := 0.5 + float64(len(fileCommits))/meanCommits
	for _, commit := range fileCommits {
		for set := commits.termSets[commit]; set != 0; set &= set - 1 {
			_, files := commits.history.Size(commit)
			share := 1 / math.Sqrt(float64(files))
			frequencies[commits.terms[bits.TrailingZeros64(uint64(set))].Index] += float32(subjectFrequency * share / length)
		}
	}
	for i, frequency := range frequencies {
		t := &text.Terms[i]
		x := t.IDF * frequency / (frequency + fieldsK1)
		whole += float64(x * t.All)
		title += float64(x * (t.Title + t.Compound))
	}
	return whole, title
}
