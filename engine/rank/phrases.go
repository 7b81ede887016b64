package rank

import (
	"math"
	"slices"
	"strings"

	"sextant/engine/goal"
	"sextant/engine/score"
	"sextant/index/terms"
)

// A phrase is a run of words in the goal. The index has runs of three, so a
// longer one is taken to be in a file if each of its runs of three is.
type phrase struct {
	text   string
	runs   []terms.Phrase
	signal score.Signal
}

const maxPhrases = 300

func phrasesOf(g *goal.Goal) []phrase {
	var all []phrase
	seen := map[string]bool{}
	add := func(text string, length int, signal score.Signal) {
		var starts, ends []int
		var words []terms.Term
		var telling []bool
		for start, word := range terms.Words(text) {
			starts, ends = append(starts, start), append(ends, start+len(word))
			words, telling = append(words, terms.Whole(word)), append(telling, !goal.IsStopWord(strings.ToLower(word)))
		}
		if length == 0 {
			length = len(words)
		}
		for i := 0; length >= 3 && i+length <= len(words) && len(all) < maxPhrases; i++ {
			p := phrase{text: text[starts[i]:ends[i+length-1]], signal: signal}
			first := slices.Index(telling[i:i+length], true)
			if seen[p.text] && signal != score.Quotes || first < 0 || !slices.Contains(telling[i+first+1:i+length], true) {
				continue // it has fewer than two words that mean something
			}
			seen[p.text] = signal != score.Quotes
			for j := i; j+3 <= i+length; j++ {
				p.runs = append(p.runs, terms.PhraseOf(words[j], words[j+1], words[j+2]))
			}
			all = append(all, p)
		}
	}
	for _, quote := range g.Quotes {
		add(quote, 0, score.Quotes)
	}
	// A trace's lines are the code of its frames, which have signals of their own.
	for _, line := range g.Lines {
		switch line.Part {
		case goal.Title:
			add(line.Text, 3, score.PhrasesTitle)
		case goal.Prose, goal.Code:
			add(line.Text, 4, score.Phrases)
		}
	}
	return all
}

// matchPhrases shares each of the goal's phrases among the files that have it.
func (r *ranker) matchPhrases() {
	phrases := phrasesOf(r.goal)
	having := make([][]*candidate, len(phrases))
	for _, c := range r.candidates {
		has, own := r.snapshot.Phrases(c.file), r.origin.is(c.file)
		lacks := func(run terms.Phrase) bool { return !has(run) || own && r.origin.phrases[run] }
		for i, p := range phrases {
			if !slices.ContainsFunc(p.runs, lacks) {
				having[i] = append(having[i], c)
			}
		}
	}
	type key struct {
		*candidate
		score.Signal
	}
	sums, rarest := map[key]float64{}, map[key]int{}
	for i, p := range phrases {
		for _, c := range having[i] {
			k := key{c, p.signal}
			if sums[k] == 0 || len(having[i]) < len(having[rarest[k]]) {
				rarest[k] = i
			}
			sums[k] += 1 / float64(len(having[i]))
		}
	}
	for _, c := range r.candidates {
		for _, signal := range []score.Signal{score.Quotes, score.PhrasesTitle, score.Phrases} {
			if k := (key{c, signal}); sums[k] > 0 {
				c.note(signal, math.Log1p(sums[k])/2, "has the phrase %q", phrases[rarest[k]].text)
			}
		}
	}
}
