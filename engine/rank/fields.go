package rank

import "sextant/engine/score"

// The constants of BM25F. A use of a term in the text of a file of mean length
// counts for 1, and so does a definition that has it in its name.
const (
	pathUses    = 8
	subjectUses = 3
	meanCommits = 60 // that touch a file
	fieldsK1    = 6
	fieldsB     = 0.9
)

// combineFields scores each file's text, names, path and commit subjects as one
// document. Scored apart, they would reward one word four times over; together,
// they reward the file whose commits supply the word that its text lacks.
func (r *ranker) combineFields() {
	if r.snapshot.History() == nil {
		return
	}
	whole, title := make([]float64, len(r.candidates)), make([]float64, len(r.candidates))
	for i, c := range r.candidates {
		for _, q := range r.query.terms {
			uses := c.uses[q.index]
			x := q.idf * uses / (uses + fieldsK1)
			whole[i] += float64(x * q.all)
			title[i] += float64(x * (q.title + q.compound))
		}
	}
	whole, title = r.relative(whole), r.relative(title)
	for i, c := range r.candidates {
		c.set(score.Fields, whole[i])
		c.set(score.FieldsTitle, title[i])
	}
}
