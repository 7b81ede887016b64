package measure

import (
	"math"
	"path"
	"strings"

	"sextant/engine/internal/match"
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

// pathWordsTitle is pathWords for the title alone.
var pathWordsTitle = &Signal{
	Name: "path_title", Group: "path", Factors: Semantic, Prior: slight,
	measure: func(p *pool, c *candidate) reading {
		return plain(match.Ratio(p.Text.Of(c.File).PathTitle, p.Text.Best.PathTitle))
	},
}

// rareFileName is high if the file's whole name is a word of the goal that few files have.
var rareFileName = &Signal{
	Name: "rare_file_name", Group: "file name", Factors: Structural, Prior: slight,
	measure: func(p *pool, c *candidate) reading {
		t := p.Query.Find(terms.Whole(fileNames(p)[c.Index]))
		if t == nil {
			return reading{}
		}
		rarity := 1 / math.Sqrt(float64(max(p.Text.Terms[t.Index].WantedFiles, 1)))
		return plain(float64(min(t.Title+t.Compound+t.Prose/3, 1)) * rarity)
	},
}

// fileNameInTitle is the part of the file's name that the title's words make up.
//
// BM25 does not ask this: "cache" is all of cache.py, but a third of
// cache_key_builder.py. It counts letters, since names such as healthchecks.go
// run their words together.
var fileNameInTitle = &Signal{
	Name: "file_name_in_title", Group: "file name", Factors: Semantic | Structural, Prior: slight, about: itsPath,
	measure: func(p *pool, c *candidate) reading {
		name, letters := squeeze(fileNames(p)[c.Index]), float32(0)
		for _, t := range p.Query.Terms {
			if t.TitlePart > 0 && len(t.Stem) >= 3 && strings.Contains(name, t.Stem) {
				letters += float32(len(t.Stem)) * t.TitlePart
			}
		}
		x := min(match.Ratio(letters, float32(len(name))), 1)
		return shownIf(x > 0.7, x, "its name is in the title")
	},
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

// inTopicFolder is how much a folder above the file is named like the title's
// prefix, such as "proxy:".
var inTopicFolder = &Signal{
	Name: "in_topic_folder", Group: "topic prefix", Factors: Structural, Prior: slight, about: itsPath,
	measure: func(p *pool, c *candidate) reading {
		m := topicMatches(p).folder[c.Index]
		return shown(m.likeness, "in a folder named like the topic %q", m.topic)
	},
}

// namedLikeTopic is how much the file itself is named like the title's prefix.
var namedLikeTopic = &Signal{
	Name: "named_like_topic", Group: "topic prefix", Factors: Structural, Prior: slight, about: itsPath,
	measure: func(p *pool, c *candidate) reading {
		m := topicMatches(p).file[c.Index]
		return shown(m.likeness, "named like the topic %q", m.topic)
	},
}

// outsideTopicFolder says that the title's prefix names a folder, and that the
// file has nothing to do with it.
//
// Many prefixes, such as "Question:", name no folder and so count against no file.
var outsideTopicFolder = &Signal{
	Name: "outside_topic_folder", Group: "topic prefix", Factors: Structural, Prior: -fair, AlwaysShown: true,
	measure: func(p *pool, c *candidate) reading {
		m := topicMatches(p)
		if m.folder[c.Index].likeness > 0 || m.file[c.Index].likeness > 0 {
			return reading{}
		}
		return shown(m.bestFolder, "outside the folder that is named like the title's prefix")
	},
}

// A topicMatch is the topic that a name is most like.
type topicMatch struct {
	topic    string
	likeness float32
}

func (m *topicMatch) offer(topic string, likeness float64) {
	if float32(likeness) > m.likeness {
		*m = topicMatch{topic, float32(likeness)}
	}
}

type topicScores struct {
	file, folder []topicMatch // for each candidate
	bestFolder   float32
}

var topicMatches = perPool(func(p *pool) *topicScores {
	m := &topicScores{file: make([]topicMatch, len(p.Candidates)), folder: make([]topicMatch, len(p.Candidates))}
	for _, topic := range p.Query.Goal.Topics {
		for part := range strings.SplitSeq(topic, "/") {
			part = squeeze(part)
			for i, c := range p.Candidates {
				m.file[i].offer(topic, likeness(part, squeeze(fileNames(p)[i])))
				folders := strings.Split(path.Dir(c.Path), "/")
				for depth, folder := range folders {
					// A file in a subfolder would more likely have that as its topic.
					nearness := max(1-0.25*float64(len(folders)-1-depth), 0.5)
					m.folder[i].offer(topic, nearness*likeness(part, squeeze(folder)))
				}
				m.bestFolder = max(m.bestFolder, m.folder[i].likeness)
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
