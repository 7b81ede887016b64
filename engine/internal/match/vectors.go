package match

import (
	"slices"
	"strings"

	"sextant/engine/internal/goal"
	"sextant/engine/internal/query"
	"sextant/index"
)

// MinCosine is the lowest cosine at which a definition counts as a match although it
// shares no word with the goal.
const MinCosine = 0.25

// Vectors are the embeddings of a goal's title and of its whole text. The zero value
// has a cosine of 0 with everything.
type Vectors struct {
	snapshot     *index.Snapshot
	origin       *query.Origin
	title, whole []float32
}

// Embed returns the goal's vectors under the snapshot's model, if it has one.
// Stack traces are left out.
func Embed(s *index.Snapshot, q *query.Query) Vectors {
	model := s.Embedder()
	if model == nil || len(q.Goal.Lines) == 0 {
		return Vectors{}
	}
	var whole []string
	for _, line := range q.Goal.Lines {
		if line.Part != goal.Trace {
			whole = append(whole, line.Text)
		}
	}
	return Vectors{s, q.Origin, model.Embed(q.Goal.Lines[0].Text), model.Embed(strings.Join(whole, "\n"))}
}

// TitleCosine returns the cosine of the title with a file's most similar unit, or 0.
func (v Vectors) TitleCosine(f index.FileID) float32 { return highest(v.cosines(v.title, f)) }

// compare fills in the cosines of c, which is the content of f.
func (v Vectors) compare(f index.FileID, c *Content) {
	title, whole := v.cosines(v.title, f), v.cosines(v.whole, f)
	c.TitleCosine, c.GoalCosine = highest(title), highest(whole)
	for _, cosines := range [][]float32{title, whole} {
		for i, x := range cosines {
			c.Units[i].Similarity += x / 2
		}
	}
}

// cosines returns the cosine of vector with each unit of f. In the file where the goal
// is written, it is 0 for the unit around the goal and for the text outside all
// definitions, since either embedding may include the goal's own words.
func (v Vectors) cosines(vector []float32, f index.FileID) []float32 {
	if vector == nil {
		return nil
	}
	cosines := v.snapshot.Similar(vector, f)
	if v.origin.In(f) && cosines != nil {
		cosines[0], cosines[v.origin.Unit] = 0, 0
	}
	return cosines
}

func highest(cosines []float32) float32 {
	if len(cosines) == 0 {
		return 0
	}
	return max(slices.Max(cosines), 0)
}
