package measure

import (
	"math"
	"slices"
	"strings"

	"sextant/engine/internal/match"
	"sextant/index/terms"
)

// text is the BM25 of the file's text for the whole goal, against the best file's.
var text = &Signal{
	Name: "text", Group: "text", Factors: Semantic, Prior: fair,
	measure: func(p *pool, c *candidate) reading {
		return plain(match.Ratio(p.Text.Of(c.File).Body, p.Text.Best.Body))
	},
}

// allFields is the BM25F of the file's text, names, path and commit subjects as
// one document, against the best file's.
var allFields = &Signal{
	Name: "all_fields", Group: "fields as one", Factors: Semantic, Prior: fair,
	measure: func(p *pool, c *candidate) reading { return plain(bm25f(p).whole[c.Index]) },
}

// allFieldsTitle is allFields for the title alone.
var allFieldsTitle = &Signal{
	Name: "all_fields_title", Group: "fields as one", Factors: Semantic, Prior: fair, about: itsWords,
	measure: func(p *pool, c *candidate) reading {
		return reading{float32(bm25f(p).title[c.Index]), wordsMatched(p, c)}
	},
}

type fieldScores struct{ whole, title []float64 }

// Scored apart, the fields would reward one word four times over. Together, they
// reward the file whose commits supply the word that its text lacks.
var bm25f = perPool(func(p *pool) fieldScores {
	whole, title := make([]float64, len(p.Candidates)), make([]float64, len(p.Candidates))
	for i, c := range p.Candidates {
		whole[i], title[i] = match.AllFields(p.Text, &c.Content, p.Commits, c.Changes.Commits)
	}
	return fieldScores{againstBest(p, whole), againstBest(p, title)}
})

// identifiers is the BM25 of the file's text for the names that the goal writes
// as code, against the best file's.
var identifiers = &Signal{
	Name: "identifiers", Group: "identifiers", Factors: Semantic, Prior: slight,
	measure: func(p *pool, c *candidate) reading {
		return plain(match.Ratio(p.Text.Of(c.File).Identifiers, p.Text.Best.Identifiers))
	},
}

// titleCoverage is the part of the title that the file has in its text or its path.
var titleCoverage = &Signal{
	Name: "title_coverage", Group: "title coverage", Factors: Semantic, Prior: fair,
	measure: func(p *pool, c *candidate) reading {
		return plain(match.Ratio(c.Content.TitleWeight, p.Text.TitleWeight))
	},
}

// size is the logarithm of the file's length against the workspace's mean.
var size = &Signal{
	Name: "size", Group: "size", Factors: Semantic | Structural,
	measure: func(p *pool, c *candidate) reading {
		const padding = 20 // tokens, so that an empty file has a logarithm
		mean, _ := p.Snapshot.MeanTokens()
		tokens := p.Snapshot.Tokens(c.File) - p.Query.Origin.Tokens(c.File)
		return plain(math.Log((float64(tokens)+padding)/(mean+padding)) / 3)
	},
}

// unknownTitleWords is the part of the title that no file in the workspace has.
//
// It is the same for every file, so it hardly changes their order. It tells a goal
// about this workspace from one that is not, which scores against the best cannot.
var unknownTitleWords = &Signal{
	Name: "unknown_title_words", Group: "fit of the goal", Factors: everyFactor, Prior: penalty,
	measure: func(p *pool, _ *candidate) reading { return plain(unknownPart(p)) },
}

var unknownPart = perPool(func(p *pool) float64 {
	var unknown float32
	for _, t := range p.Text.Terms {
		if t.Files == 0 && terms.IsPair(t.Word) {
			unknown += t.TitleWeight / 2 // every other pair spans two words, and is no word itself
		} else if t.Files == 0 {
			unknown += t.TitleWeight
		}
	}
	// A goal that points at one of the files is about them, whatever its title says.
	var pointed float32
	for _, c := range p.Candidates {
		pointed = max(pointed, c.Paths.Strongest().Strength, c.Frames.Strongest())
	}
	return match.Ratio(unknown*(1-pointed), p.Text.TitleWeight)
})

// wordsMatched is the one line of evidence for all the signals of words. It is
// worth the file's matches with the title and with the whole goal.
func wordsMatched(p *pool, c *candidate) []Fact {
	if len(c.Content.Terms) == 0 {
		return nil
	}
	own, best := p.Text.Of(c.File), &p.Text.Best
	worth := float32(match.Ratio(own.BodyTitle, best.BodyTitle)) + float32(match.Ratio(own.Body, best.Body))
	return []Fact{newFact(worth, "matches %s", wordList(c.Content.Terms))}
}

// A wordList prints terms as the goal spells them, leaving out the parts of an
// identifier that matches whole.
type wordList []*match.Term

func (list wordList) String() string {
	const maxWords = 6
	var words []string
	for _, t := range list {
		word := t.Word
		if whole := terms.Whole(word); whole != t.Key {
			parts := terms.Split(word)
			i := slices.IndexFunc(parts, func(part string) bool { return terms.Whole(part) == t.Key })
			if i < 0 || slices.ContainsFunc(list, func(other *match.Term) bool { return other.Key == whole }) {
				continue
			}
			word = parts[i]
		}
		words = append(words, word)
	}
	if len(words) == 0 {
		return list[0].Word
	}
	return strings.Join(words[:min(len(words), maxWords)], ", ")
}
