package measure

import (
	"path"
	"strings"

	"sextant/engine/internal/match"
	"sextant/engine/internal/query"
	"sextant/index/files"
	"sextant/index/terms"
)

// pathWords is the weight of the goal's words that are in the file's path, against
// the best file's.
var pathWords = &Signal{
	Name: "path", Group: "path", Factors: Semantic, Prior: slight,
	measure: func(p *pool, c *candidate) reading {
		return plain(match.Ratio(p.Text.Of(c.File).Path, p.Text.Best.Path))
	},
}

// fileNameInGoal is the part of the words of the file's name that the title and the prose have.
//
// BM25 does not ask this: "cache" is all of cache.py, but a third of cache_key_builder.py.
var fileNameInGoal = &Signal{
	Name: "file_name_in_goal", Group: "path", Factors: Semantic | Structural, Prior: slight, about: itsPath,
	measure: func(p *pool, c *candidate) reading {
		x := partHaving(p, fileNames(p)[c.Index], func(t *query.Term) bool { return t.Prose+t.Compound > 0 })
		return shownIf(x == 1, x, "its name is in the goal")
	},
}

// folderInTitle is the part of the words of the name of the file's folder that the title has.
var folderInTitle = &Signal{
	Name: "folder_in_title", Group: "path", Factors: Structural, Prior: slight, about: itsPath,
	measure: func(p *pool, c *candidate) reading {
		x := partHaving(p, path.Base(path.Dir(c.Path)), func(t *query.Term) bool { return t.Title+t.Compound > 0 })
		return shownIf(x == 1, x, "its folder's name is in the title")
	},
}

func partHaving(p *pool, name string, counts func(*query.Term) bool) float64 {
	words, having := terms.Split(name), 0
	for _, word := range words {
		if t := p.Query.Find(terms.Whole(word)); t != nil && counts(t) {
			having++
		}
	}
	return float64(having) / float64(max(len(words), 1))
}

// fileNames has each candidate's name, or for a test the name of what it tests.
var fileNames = perPool(func(p *pool) []string {
	names := make([]string, len(p.Candidates))
	for i, c := range p.Candidates {
		if c.Role == files.Test {
			names[i] = p.Snapshot.Language(c.File).TestSubject(c.Path)
		}
		if names[i] == "" {
			names[i] = match.FileStem(c.Path)
		}
	}
	return names
})

// outsideTopicFolder says that the title's prefix names a folder, and that the
// file has nothing to do with it.
//
// Many prefixes, such as "Question:", name no folder and so count against no file.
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
	related    []bool // for each candidate, whether its name or a folder's is like a topic
	bestFolder float64
}

var topicMatches = perPool(func(p *pool) *topicScores {
	m := &topicScores{related: make([]bool, len(p.Candidates))}
	for _, topic := range p.Query.Goal.Topics {
		for part := range strings.SplitSeq(topic, "/") {
			part = squeeze(part)
			for i, c := range p.Candidates {
				best := 0.0
				folders := strings.Split(path.Dir(c.Path), "/")
				for depth, folder := range folders {
					// A file in a subfolder would more likely have that as its topic.
					nearness := max(1-0.25*float64(len(folders)-1-depth), 0.5)
					best = max(best, nearness*likeness(part, squeeze(folder)))
				}
				m.related[i] = m.related[i] || best > 0 || likeness(part, squeeze(fileNames(p)[i])) > 0
				m.bestFolder = max(m.bestFolder, best)
			}
		}
	}
	return m
})

var separators = strings.NewReplacer("_", "", "-", "", ".", "")

// squeeze removes what differs between spellings of one name.
func squeeze(name string) string { return terms.Stem(strings.ToLower(separators.Replace(name))) }

// likeness is 1 for equal names, and less if one holds the other.
func likeness(topic, name string) float64 {
	switch {
	case topic == name:
		return 1
	case len(topic) >= 3 && strings.Contains(name, topic), len(name) >= 4 && strings.Contains(topic, name):
		return 0.6
	}
	return 0
}
