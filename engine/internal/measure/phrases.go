package measure

import (
	"math"
	"slices"
	"strings"

	"sextant/engine/internal/goal"
	"sextant/index/terms"
)

// quotes is ln(1 + sum)/2 over the goal's quoted strings that the file has. Each adds 1
// divided by the number of candidates that have it.
var quotes = &Signal{
	Name: "quotes", Group: "phrases", Factors: Semantic, Prior: slight,
	measure: func(p *pool, c *candidate) reading { return phraseMatches(p)[c.Index][quoted].reading() },
}

// phrasesTitle is like quotes, for each run of three words in the title.
var phrasesTitle = &Signal{
	Name: "phrases_title", Group: "phrases", Factors: Semantic, Prior: slight,
	measure: func(p *pool, c *candidate) reading { return phraseMatches(p)[c.Index][ofTitle].reading() },
}

// phrases is like quotes, for each run of four words in the goal's prose and code.
var phrases = &Signal{
	Name: "phrases", Group: "phrases", Factors: Semantic, Prior: slight,
	measure: func(p *pool, c *candidate) reading { return phraseMatches(p)[c.Index][ofBody].reading() },
}

type phraseKind int

const (
	quoted phraseKind = iota
	ofTitle
	ofBody
	numPhraseKinds
)

// length returns how many words a phrase of this kind has, in a text of so many words.
func (k phraseKind) length(words int) int {
	switch k {
	case ofTitle:
		return 3
	case ofBody:
		return 4
	}
	return words // a quotation must match whole
}

// A phrase is a run of words in the goal. The index has runs of three, so a
// longer one is taken to be in a file if each of its runs of three is.
type phrase struct {
	text string
	runs []terms.Phrase
	kind phraseKind
}

// A phraseMatch adds up the phrases of one kind that a file has.
type phraseMatch struct {
	sum    float64 // each phrase is worth 1, divided among the candidates that have it
	rarest string
	fewest int // how many candidates have the rarest
}

func (m phraseMatch) reading() reading {
	if m.sum == 0 {
		return reading{}
	}
	return shown(math.Log1p(m.sum)/2, "has the phrase %q", m.rarest)
}

var phraseMatches = perPool(func(p *pool) [][numPhraseKinds]phraseMatch {
	all, origin := phrasesOf(p.Query.Goal), p.Query.Origin
	having := make([][]int, len(all)) // the indexes of candidates
	for _, c := range p.Candidates {
		if p.ctx.Err() != nil {
			break
		}
		has, holdsGoal := p.Snapshot.Phrases(c.File), origin.In(c.File)
		lacks := func(run terms.Phrase) bool { return !has(run) || holdsGoal && origin.HasPhrase(run) }
		for i, phrase := range all {
			if !slices.ContainsFunc(phrase.runs, lacks) {
				having[i] = append(having[i], c.Index)
			}
		}
	}
	matches := make([][numPhraseKinds]phraseMatch, len(p.Candidates))
	for i, phrase := range all {
		for _, c := range having[i] {
			m := &matches[c][phrase.kind]
			if m.sum == 0 || len(having[i]) < m.fewest {
				m.rarest, m.fewest = phrase.text, len(having[i])
			}
			m.sum += 1 / float64(len(having[i]))
		}
	}
	return matches
})

// maxPhrases bounds the work that one goal can ask for.
const maxPhrases = 300

// phrasesOf returns the goal's phrases that have at least two words that are not stop
// words. A phrase that the goal repeats is returned once, and once more if it is also a
// quotation.
func phrasesOf(g *goal.Parsed) []phrase {
	var all []phrase
	seen := map[string]bool{}
	add := func(text string, kind phraseKind) {
		var starts, ends []int
		var words []terms.Term
		var telling []bool
		for start, word := range terms.Words(text) {
			starts, ends = append(starts, start), append(ends, start+len(word))
			words, telling = append(words, terms.Whole(word)), append(telling, !goal.IsStopWord(strings.ToLower(word)))
		}
		length := kind.length(len(words))
		for i := 0; length >= 3 && i+length <= len(words) && len(all) < maxPhrases; i++ {
			p := phrase{text: text[starts[i]:ends[i+length-1]], kind: kind}
			first := slices.Index(telling[i:i+length], true)
			if seen[p.text] || first < 0 || !slices.Contains(telling[i+first+1:i+length], true) {
				continue
			}
			seen[p.text] = kind != quoted
			for j := i; j+3 <= i+length; j++ {
				p.runs = append(p.runs, terms.PhraseOf(words[j], words[j+1], words[j+2]))
			}
			all = append(all, p)
		}
	}
	for _, quote := range g.Quotes {
		add(quote, quoted)
	}
	// Stack traces are left out. Their lines quote the code of their frames, which
	// inStackTrace already counts.
	for _, line := range g.Lines {
		switch line.Part {
		case goal.Title:
			add(line.Text, ofTitle)
		case goal.Prose, goal.Code:
			add(line.Text, ofBody)
		}
	}
	return all
}
