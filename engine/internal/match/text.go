package match

import (
	"context"
	"slices"
	"sync"

	"sextant/engine/internal/query"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/terms"
)

// Scores say how well one whole file matches. A field whose name ends in Title is for
// the goal's title alone, and the others are for the whole goal.
type Scores struct {
	Body, BodyTitle float32 // in its text
	Path, PathTitle float32 // in its path
	NamesTitle      float32 // in the names that it defines
	// Compounds and Identifiers are like Body, but count only the terms that
	// [query.Term] marks as compounds or as identifiers.
	Compounds, Identifiers float32
}

// raise sets each score to the other's times share, where that is higher.
func (s *Scores) raise(other *Scores, share float32) {
	lift := func(score *float32, x float32) {
		if x *= share; x > *score {
			*score = x
		}
	}
	lift(&s.Body, other.Body)
	lift(&s.BodyTitle, other.BodyTitle)
	lift(&s.Path, other.Path)
	lift(&s.PathTitle, other.PathTitle)
	lift(&s.NamesTitle, other.NamesTitle)
	lift(&s.Compounds, other.Compounds)
	lift(&s.Identifiers, other.Identifiers)
}

// A File is a file that has at least one of the query's terms, with its scores.
type File struct {
	Scores
	ID   index.FileID
	Role files.Role

	length, namesLength float32 // as multiples of the mean
}

// A Term is a term of the query, with how common it is in the workspace.
type Term struct {
	*query.Term
	IDF   float32
	Files int // how many files have it
	Paths int // how many paths have it
	// TitleWeight is the term's importance in the title: its TitlePart times its
	// bounded IDF. It is 0 for a term that is not in the title.
	TitleWeight float32
}

// Text is the result of searching every file for a query.
type Text struct {
	Terms []Term // parallel to the query's
	// TitleWeight is the sum of the terms' TitleWeight, whether or not a file has them.
	TitleWeight float32
	Files       []File // in no particular order
	// Best holds the reference for each score, as described at [UnwantedShare]. Its
	// fields may come from different files.
	Best Scores

	slots []int32 // for each FileID, 1 + its index in Files, or 0 if it is not there
}

// In a large workspace one search needs megabytes. These pools let the next search
// reuse them.
var (
	textPool     = sync.Pool{New: func() any { return new(Text) }}
	postingsPool = sync.Pool{New: func() any { return new([]index.Posting) }}
)

// Search scores every file that has a term of the query.
func Search(ctx context.Context, s *index.Snapshot, q *query.Query) (*Text, error) {
	t := textPool.Get().(*Text)
	*t = Text{
		Terms: make([]Term, len(q.Terms)),
		Files: slices.Grow(t.Files[:0], s.Len()),
		slots: append(t.slots[:0], make([]int32, s.Limit())...),
	}
	meanTokens, meanNames := s.MeanTokens()
	meanTokens, meanNames = max(meanTokens, 1), max(meanNames, 1)
	list := postingsPool.Get().(*[]index.Posting)
	defer postingsPool.Put(list)
	// postings returns the files that have a term, and adds the new ones to t.Files.
	// Its result is valid until the next call.
	postings := func(term terms.Term) []index.Posting {
		*list = withoutOrigin(s.AppendPostings((*list)[:0], term), term, q.Origin)
		for _, p := range *list {
			if f := p.File; t.slots[f] == 0 {
				t.Files = append(t.Files, File{
					ID: f, Role: s.Role(f),
					length: float32(float64(s.Tokens(f)) / meanTokens), namesLength: float32(float64(s.NameTokens(f)) / meanNames),
				})
				t.slots[f] = int32(len(t.Files))
			}
		}
		return *list
	}

	for i, asked := range q.Terms {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		inText := postings(asked.Key)
		term := &t.Terms[i]
		*term = Term{
			Term: asked, Files: len(inText), IDF: idf(len(inText), s.Len()),
			TitleWeight: asked.TitlePart * boundedIDF(len(inText), s.Len()),
		}
		t.TitleWeight += term.TitleWeight
		t.scoreBodies(term, inText)
		if term.Files > 0 {
			t.scoreNames(term, postings(asked.Key.In(terms.Name)), s.Len())
		}
		t.scorePaths(term, postings(asked.Key.In(terms.Path)), s.Len())
	}
	t.findBest(s, q)
	return t, nil
}

// withoutOrigin takes the goal's own text out of a term's postings.
func withoutOrigin(list []index.Posting, term terms.Term, origin *query.Origin) []index.Posting {
	own := origin.Count(term)
	if own == 0 {
		return list
	}
	if i := slices.IndexFunc(list, func(p index.Posting) bool { return p.File == origin.File }); i >= 0 {
		if list[i].Count -= own; list[i].Count <= 0 {
			return slices.Delete(list, i, i+1)
		}
	}
	return list
}

func (t *Text) file(f index.FileID) *File { return &t.Files[t.slots[f]-1] }

func (t *Text) scoreBodies(term *Term, postings []index.Posting) {
	for _, p := range postings {
		f := t.file(p.File)
		x := term.IDF * saturate(p.Count, fileB, f.length)
		f.Body += x * term.All
		f.BodyTitle += x * term.Title
		f.Compounds += x * term.Compound
		f.Identifiers += x * term.Identifier
	}
}

func (t *Text) scoreNames(term *Term, postings []index.Posting, total int) {
	weight := idf(len(postings), total)
	for _, p := range postings {
		f := t.file(p.File)
		f.NamesTitle += weight * saturate(p.Count, namesB, f.namesLength) * (term.Title + term.Compound)
	}
}

// scorePaths adds a term to the scores of the paths that have it. This is not BM25: a
// term counts once however often a path has it, and length is ignored.
func (t *Text) scorePaths(term *Term, postings []index.Posting, total int) {
	term.Paths = len(postings)
	// The two IDFs are averaged, because a word that is common in text says little even
	// if few paths have it.
	weight := (idf(len(postings), total) + term.IDF) / 2
	for _, p := range postings {
		f := t.file(p.File)
		f.Path += weight * (term.All + term.Compound)
		f.PathTitle += weight * (term.Title + term.Compound)
	}
}

// findBest fills in Best from the files that may be in the answer.
func (t *Text) findBest(s *index.Snapshot, q *query.Query) {
	var unwanted Scores
	for i := range t.Files {
		switch f := &t.Files[i]; {
		case !q.Allows(s, f.ID):
		case q.Wants(f.Role):
			t.Best.raise(&f.Scores, 1)
		default:
			unwanted.raise(&f.Scores, 1)
		}
	}
	t.Best.raise(&unwanted, UnwantedShare)
}

// Of returns the scores of any file. They are 0 if it has no term of the query.
func (t *Text) Of(f index.FileID) Scores {
	if t.slots[f] == 0 {
		return Scores{}
	}
	return t.file(f).Scores
}

// Relevance blends a file's scores into one, which is 1 for a wanted file that is best
// at all of them. The weights were chosen by eye and must not be fitted: Relevance
// picks the candidates that a fit learns from, so fitting it would make each fit depend
// on the one before.
func (t *Text) Relevance(f index.FileID) float32 {
	if t.slots[f] == 0 {
		return 0
	}
	s, best := t.file(f), &t.Best
	return float32(0.25*Ratio(s.Body, best.Body) + 0.3*Ratio(s.BodyTitle, best.BodyTitle) +
		0.1*Ratio(s.Path, best.Path) + 0.15*Ratio(s.PathTitle, best.PathTitle) +
		0.15*Ratio(s.NamesTitle, best.NamesTitle) + 0.05*Ratio(s.Compounds, best.Compounds))
}

// Release lets a later search use t's memory. Calling it is optional, and t must
// not be used afterwards.
func (t *Text) Release() { textPool.Put(t) }
