package rank

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"

	"sextant/engine/score"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/terms"
)

// A textScore is a file's BM25 for each field and each part of the goal.
type textScore struct {
	body, bodyTitle        float32
	path, pathTitle        float32
	namesTitle             float32
	compounds, identifiers float32

	// rare is each of the title's words, shared among the files that have it. It
	// alone is not taken against the best file's.
	rare float32
}

// raise lifts each field but rare to a share of the other's.
func (t *textScore) raise(by *textScore, share float32) {
	lift := func(field *float32, x float32) {
		if x *= share; x > *field {
			*field = x
		}
	}
	lift(&t.body, by.body)
	lift(&t.bodyTitle, by.bodyTitle)
	lift(&t.path, by.path)
	lift(&t.pathTitle, by.pathTitle)
	lift(&t.namesTitle, by.namesTitle)
	lift(&t.compounds, by.compounds)
	lift(&t.identifiers, by.identifiers)
}

// textScores holds the score of every file that has a term of the query.
type textScores struct {
	slots   []int32 // by FileID: 1 + an index into matches
	matches []match
	best    textScore // each field's best among the files of the wanted role
	// tests and docs are the best matches of those roles, whatever the scope.
	tests, docs []ranked
}

type match struct {
	textScore
	file               index.FileID
	length, nameLength float32 // against the mean
	role               files.Role
}

type ranked struct {
	file  index.FileID
	score float32
}

func (t *textScores) of(f index.FileID) *textScore {
	if slot := t.slots[f]; slot > 0 {
		return &t.matches[slot-1].textScore
	}
	return new(textScore)
}

// rough is a first guess at a file's relevance, from 0 to about 1. It chooses
// candidates and hits, so it is not fitted: signals must not depend on weights.
func (t *textScores) rough(s *textScore) float32 {
	b := &t.best
	return float32(0.25*ratio(s.body, b.body) + 0.3*ratio(s.bodyTitle, b.bodyTitle) +
		0.1*ratio(s.path, b.path) + 0.15*ratio(s.pathTitle, b.pathTitle) +
		0.15*ratio(s.namesTitle, b.namesTitle) + 0.05*ratio(s.compounds, b.compounds))
}

var postingLists = sync.Pool{New: func() any { return new([]index.Posting) }}

// textPool spares each goal the megabytes that a large workspace's scores take.
var textPool = sync.Pool{New: func() any { return new(textScores) }}

// release ends the use of the ranker. It is optional.
func (r *ranker) release() { textPool.Put(r.text) }

// searchText scores every file, and takes the best as candidates.
func (r *ranker) searchText() {
	s, t := r.snapshot, textPool.Get().(*textScores)
	*t = textScores{slots: append(t.slots[:0], make([]int32, s.Limit())...), matches: slices.Grow(t.matches[:0], s.Len())}
	r.text = t
	meanTokens, meanNames := s.MeanTokens()
	meanTokens, meanNames = max(meanTokens, 1), max(meanNames, 1)
	at := func(f index.FileID) *match { return &t.matches[t.slots[f]-1] }
	list := postingLists.Get().(*[]index.Posting)
	defer postingLists.Put(list)
	postings := func(term terms.Term) []index.Posting {
		*list = r.origin.discount(s.AppendPostings((*list)[:0], term), term)
		for _, p := range *list {
			if f := p.File; t.slots[f] == 0 {
				t.matches = append(t.matches, match{
					file: f, role: s.Role(f),
					length: float32(float64(s.Tokens(f)) / meanTokens), nameLength: float32(float64(s.NameTokens(f)) / meanNames),
				})
				t.slots[f] = int32(len(t.matches))
			}
		}
		return *list
	}

	for _, q := range r.query.terms {
		found := postings(q.term)
		q.files, q.idf = len(found), idf(len(found), s.Len())
		q.share = q.topical * shareIDF(q.files, s.Len())
		r.query.subject += q.share
		for _, p := range found {
			if r.wants(at(p.File).role) {
				q.wanted++
			}
		}
		rarity := 1 / float32(max(q.wanted, 1))
		for _, p := range found {
			m := at(p.File)
			x := q.idf * saturate(p.Count, bodyB, m.length)
			m.rare += rarity * min(q.title+q.compound, 1)
			m.body += x * q.all
			m.bodyTitle += x * q.title
			m.compounds += x * q.compound
			m.identifiers += x * q.identifier
		}
		if q.files > 0 {
			found = postings(q.term.In(terms.Name))
			weight := idf(len(found), s.Len())
			for _, p := range found {
				m := at(p.File)
				m.namesTitle += weight * saturate(p.Count, nameB, m.nameLength) * (q.title + q.compound)
			}
		}
		found = postings(q.term.In(terms.Path))
		// A word that is rare in paths but common in text is still a common word.
		weight := (idf(len(found), s.Len()) + q.idf) / 2
		for _, p := range found {
			m := at(p.File)
			m.path += weight * (q.all + q.compound)
			m.pathTitle += weight * (q.title + q.compound)
		}
	}
	r.findBest()
	r.takeByText()
}

// shareIDF is idf, bounded so that one unknown word does not outweigh a title
// and so that every word counts in a workspace of a few files.
func shareIDF(having, total int) float32 { return min(max(idf(having, total), 1), 5) }

func (r *ranker) findBest() {
	t := r.text
	var other textScore
	for i := range t.matches {
		m := &t.matches[i]
		if !r.eligible(m.file) {
			continue
		}
		best := &other
		if r.wants(m.role) {
			best = &t.best
		}
		best.raise(&m.textScore, 1)
	}
	// If the wanted files hardly match, the best of them is not a good match.
	t.best.raise(&other, 0.5)
}

// How many files the first stage takes. A user who asks for more gets more.
const (
	wantedCandidates = 60
	otherCandidates  = 6 // of each other role
)

func (r *ranker) takeByText() {
	t := r.text
	var byRole [files.Vendored + 1]best
	var tests, docs = best{limit: 5}, best{limit: 3}
	for role := range byRole {
		byRole[role].limit = otherCandidates
		if r.wants(files.Role(role)) {
			byRole[role].limit = wantedCandidates
		} else if files.Role(role) == files.Source {
			byRole[role].limit = wantedCandidates / 2
		}
		if r.cfg.MaxFiles > otherCandidates {
			byRole[role].limit = max(byRole[role].limit, r.cfg.MaxFiles)
		}
	}
	for i := range t.matches {
		m := &t.matches[i]
		entry := ranked{m.file, t.rough(&m.textScore)}
		if r.eligible(m.file) {
			byRole[m.role].offer(r.snapshot, entry)
		}
		if m.role == files.Test {
			tests.offer(r.snapshot, entry)
		} else if m.role == files.Doc && (r.origin == nil || r.origin.file != m.file) {
			docs.offer(r.snapshot, entry)
		}
	}
	t.tests, t.docs = tests.list, docs.list
	for _, b := range byRole {
		for _, entry := range b.list {
			r.add(entry.file)
		}
	}
	r.byText = len(r.candidates)
}

// best keeps the highest scores that it is offered, with ties going by path.
type best struct {
	limit int
	list  []ranked
}

func (b *best) offer(s *index.Snapshot, entry ranked) {
	if entry.score <= 0 || len(b.list) == b.limit && entry.score < b.list[b.limit-1].score {
		return
	}
	i, _ := slices.BinarySearchFunc(b.list, entry, func(x, y ranked) int {
		if x.score != y.score {
			return cmp.Compare(y.score, x.score)
		}
		return strings.Compare(s.Path(x.file), s.Path(y.file))
	})
	b.list = slices.Insert(b.list, i, entry)
	b.list = b.list[:min(len(b.list), b.limit)]
}

func (r *ranker) measureText(c *candidate) {
	s, b := r.text.of(c.file), &r.text.best
	c.set(score.Body, ratio(s.body, b.body))
	c.set(score.BodyTitle, ratio(s.bodyTitle, b.bodyTitle))
	c.set(score.Path, ratio(s.path, b.path))
	c.set(score.PathTitle, ratio(s.pathTitle, b.pathTitle))
	c.set(score.NamesTitle, ratio(s.namesTitle, b.namesTitle))
	c.set(score.Identifiers, ratio(s.identifiers, b.identifiers))
	c.set(score.RareTitle, math.Log1p(float64(s.rare)))

	// Against the mean, so that a small project's files are not all too small.
	mean, _ := r.snapshot.MeanTokens()
	c.set(score.Size, math.Log((float64(r.snapshot.Tokens(c.file)-r.origin.tokensIn(c.file))+20)/(mean+20))/3)
}

// measureGoal tells every candidate how much of the title no file has. That hardly
// changes the order, but it tells a goal about this workspace from one that is
// not, which scores relative to the best hit cannot.
func (r *ranker) measureGoal() {
	var unknown float32
	for _, q := range r.query.terms {
		if q.files == 0 {
			unknown += q.share
		}
	}
	// A goal that points at one of the files is about them, whatever its title says.
	var pointed float32
	for _, c := range r.candidates {
		pointed = max(pointed, c.signals[score.Mentioned], c.signals[score.InTrace])
	}
	for _, c := range r.candidates {
		c.set(score.Foreign, ratio(unknown*(1-pointed), r.query.subject))
	}
}
