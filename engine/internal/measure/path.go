package measure

import (
	"math"
	"path"
	"strings"

	"sextant/engine/internal/match"
	"sextant/engine/internal/query"
	"sextant/index/terms"
)

// pathWords is the weight of the goal's words that are in the file's path, relative to
// the best.
var pathWords = &Signal{
	Name: "path", Group: "path", Factors: Semantic, Prior: slight,
	measure: func(p *pool, c *candidate) reading {
		return plain(match.Ratio(p.Text.Of(c.File).Path, p.Text.Best.Path))
	},
}

// fileNameInGoal is the fraction of the words in the file's name that the title or the
// prose has.
//
// pathWords asks the opposite, how much of the goal is in the path. So it cannot tell
// that "cache" is all of cache.py, but only a third of cache_key_builder.py.
var fileNameInGoal = &Signal{
	Name: "file_name_in_goal", Group: "path", Factors: Semantic | Structural, Prior: slight, about: itsPath,
	measure: func(p *pool, c *candidate) reading {
		x := fractionInGoal(p, c.Content.Path.Name, func(t *query.Term) bool { return t.Prose+t.Compound > 0 })
		return shownIf(x == 1, x, "its name is in the goal")
	},
}

// rareWordInName is for the word of the file's name that singles it out best among those of the
// title: that word's IDF over the highest in the title, divided by the square root of the number
// of paths that have it.
//
// The other signals of words are sums, in which several common words outweigh one rare one.
var rareWordInName = &Signal{
	Name: "rare_word_in_name", Group: "rare words", Factors: Structural, Fixed: 0.75, about: itsPath,
	measure: func(p *pool, c *candidate) (best reading) {
		const worthShowing = 0.5
		for _, word := range c.Content.Path.Name {
			asked := p.Query.Find(word)
			if asked == nil || asked.Title < 1 {
				continue
			}
			t := &p.Text.Terms[asked.Index]
			x := min(match.Ratio(t.IDF, highestTitleIDF(p)), 1) / math.Sqrt(float64(max(t.Paths, 1)))
			if float32(x) > best.value {
				best = shownIf(x >= worthShowing, x, "is named after %s, a rare word of the goal", t.Word)
			}
		}
		return best
	},
}

// highestTitleIDF leaves out the words that the workspace lacks, and those that any goal might use.
var highestTitleIDF = perPool(func(p *pool) (highest float32) {
	for _, t := range p.Text.Terms {
		if t.Title >= 1 && t.Files+t.Paths > 0 {
			highest = max(highest, t.IDF)
		}
	}
	return highest
})

// folderInTitle is the fraction of the words in the name of the file's folder that the
// title has.
var folderInTitle = &Signal{
	Name: "folder_in_title", Group: "path", Factors: Structural, Prior: slight, about: itsPath,
	measure: func(p *pool, c *candidate) reading {
		x := fractionInGoal(p, c.Content.Path.Folder, func(t *query.Term) bool { return t.Title+t.Compound > 0 })
		return shownIf(x == 1, x, "its folder's name is in the title")
	},
}

// fractionInGoal returns the fraction of a name's words that are terms of the query for
// which counts is true.
func fractionInGoal(p *pool, words []terms.Term, counts func(*query.Term) bool) float64 {
	having := 0
	for _, word := range words {
		if t := p.Query.Find(word); t != nil && counts(t) {
			having++
		}
	}
	return float64(having) / float64(max(len(words), 1))
}

// outsideTopicFolder says that the title has a prefix such as "proxy:" that names a
// folder, and that neither the file's name nor any of its folders is like it.
//
// Its value is how well the best folder fits the prefix. So a prefix that names no
// folder, such as "Question:", counts against no file.
var outsideTopicFolder = &Signal{
	Name: "outside_topic_folder", Group: "topic prefix", Factors: Structural, Prior: -fair, AlwaysShown: true,
	measure: func(p *pool, c *candidate) reading {
		m := topicMatches(p)
		if m.related[c.Index] {
			return reading{}
		}
		return shown(m.bestFolder, "outside the folder that is named like the title's prefix")
	},
}

type topicScores struct {
	related    []bool  // for each candidate, whether its name or a folder's is like a topic
	bestFolder float64 // how like a topic the best folder of any candidate is
}

var topicMatches = perPool(func(p *pool) *topicScores {
	m := &topicScores{related: make([]bool, len(p.Candidates))}
	for _, topic := range p.Query.Goal.Topics {
		for part := range strings.SplitSeq(topic, "/") {
			for i, c := range p.Candidates {
				best := 0.0
				folders := strings.Split(path.Dir(c.Path), "/")
				for depth, folder := range folders {
					// Outer folders count for less, since a goal about a file deep
					// below one would more likely name the inner folder.
					nearness := max(1-0.25*float64(len(folders)-1-depth), 0.5)
					best = max(best, nearness*likeness(part, folder))
				}
				m.related[i] = m.related[i] || best > 0 || likeness(part, c.Content.Path.OwnName) > 0
				m.bestFolder = max(m.bestFolder, best)
			}
		}
	}
	return m
})

var separators = strings.NewReplacer("_", "", "-", "", ".", "")

// likeness is 1 for names that differ only in case, separators and inflection, and less if
// one holds the other.
func likeness(topic, name string) float64 {
	topic, name = strings.ToLower(separators.Replace(topic)), strings.ToLower(separators.Replace(name))
	// A stem need not be a part of its word: that of "proxy" is "proxi".
	holds := func(whole, part string, minLength int) bool {
		stem := terms.Stem(part)
		return len(stem) >= minLength && (strings.Contains(whole, stem) || strings.Contains(whole, part))
	}
	switch {
	case terms.Stem(topic) == terms.Stem(name):
		return 1
	case holds(name, topic, 3), holds(topic, name, 4):
		return 0.6
	}
	return 0
}
