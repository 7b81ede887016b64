package measure

import (
	"math"
	"slices"
	"strings"

	"sextant/engine/internal/match"
	"sextant/engine/internal/trail"
	"sextant/index/terms"
)

// text is the BM25 of the file's text for the whole goal, relative to the best.
var text = &Signal{
	Name: "text", Group: "text", Factors: Semantic, Prior: fair,
	measure: func(p *pool, c *candidate) reading {
		return plain(match.Ratio(p.Text.Of(c.File).Body, p.Text.Best.Body))
	},
}

// allFields is the BM25F of the file's text, names, path and commit subjects as one
// document, relative to the best.
//
// Separate scores for the four fields would reward one word four times over. BM25F
// rewards the file that has all the words between its fields, as when its commits
// supply a word that its text lacks.
var allFields = &Signal{
	Name: "all_fields", Group: "fields as one", Factors: Semantic, Prior: fair,
	measure: func(p *pool, c *candidate) reading { return plain(bm25f(p).whole[c.Index]) },
}

// allFieldsTitle is allFields for the title alone. It also carries the line of evidence
// that lists the matching words, which stands for all the signals of words.
var allFieldsTitle = &Signal{
	Name: "all_fields_title", Group: "fields as one", Factors: Semantic, Prior: fair, about: itsWords,
	measure: func(p *pool, c *candidate) reading {
		return reading{float32(bm25f(p).title[c.Index]), wordsMatched(p, c)}
	},
}

type fieldScores struct{ whole, title []float64 }

// bm25f computes allFields and allFieldsTitle for every candidate.
var bm25f = perPool(func(p *pool) fieldScores {
	whole, title := make([]float64, len(p.Candidates)), make([]float64, len(p.Candidates))
	for i, c := range p.Candidates {
		whole[i], title[i] = match.AllFields(p.Text, &c.Content, p.Commits, c.Changes.Commits)
	}
	return fieldScores{relativeToBest(p, whole), relativeToBest(p, title)}
})

// identifiers is the BM25 of the file's text for the names that the goal writes as
// code, relative to the best.
var identifiers = &Signal{
	Name: "identifiers", Group: "identifiers", Factors: Semantic, Prior: slight,
	measure: func(p *pool, c *candidate) reading {
		return plain(match.Ratio(p.Text.Of(c.File).Identifiers, p.Text.Best.Identifiers))
	},
}

// titleCoverage is the fraction of the title that the file has in its text or its path,
// with rare words counting for more.
var titleCoverage = &Signal{
	Name: "title_coverage", Group: "title coverage", Factors: Semantic, Prior: fair,
	measure: func(p *pool, c *candidate) reading {
		return plain(match.Ratio(c.Content.TitleWeight, p.Text.TitleWeight))
	},
}

// size is a third of the logarithm of the file's length over the workspace's mean. It
// has no prior, so the fit decides whether long files are likelier.
var size = &Signal{
	Name: "size", Group: "size", Factors: Semantic | Structural,
	measure: func(p *pool, c *candidate) reading {
		const padding = 20 // tokens, so that an empty file has a logarithm
		mean, _ := p.Snapshot.MeanTokens()
		tokens := p.Snapshot.Tokens(c.File) - p.Query.Origin.Tokens(c.File)
		return plain(math.Log((float64(tokens)+padding)/(mean+padding)) / 3)
	},
}

// unknownTitleWords is the fraction of the title that no file in the workspace has.
//
// It is the same for every file, so it hardly changes their order. It lowers all
// confidences for a goal that is about something else. Scores relative to the best
// cannot do that, since some file is always the best.
var unknownTitleWords = &Signal{
	Name: "unknown_title_words", Group: "fit of the goal", Factors: everyFactor, Prior: penalty,
	measure: func(p *pool, _ *candidate) reading { return plain(unknownPart(p)) },
}

var unknownPart = perPool(func(p *pool) float64 {
	var unknown float32
	for _, t := range p.Text.Terms {
		if t.Files == 0 && terms.IsPair(t.Word) {
			// Text without spaces is searched by pairs of characters. About half of
			// those straddle two words, so it says less that no file has one.
			unknown += t.TitleWeight / 2
		} else if t.Files == 0 {
			unknown += t.TitleWeight
		}
	}
	// A goal that has the path or a stack frame of one of the files, or a string that leads
	// to one, is about this workspace, whatever its title says.
	var pointed float32
	for _, c := range p.Candidates {
		pointed = max(pointed, c.Paths.Strongest().Strength, c.Frames.Strongest(), float32(c.Trails.Strongest(trail.Ends).Strength))
	}
	return match.Ratio(unknown*(1-pointed), p.Text.TitleWeight)
})

// wordsMatched returns the line of evidence that lists the matching words. Its value,
// which only orders the lines, is the sum of the file's relative BM25 for the title and
// for the whole goal.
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
