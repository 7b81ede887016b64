package rank

import (
	"path"
	"strings"

	"sextant/engine/score"
	"sextant/index/files"
	"sextant/index/terms"
)

// stem returns a file's name without its extensions. For a file that stands for
// its folder, such as __init__.py, it returns the folder's name.
func stem(file string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(path.Base(file), "."), ".")
	if dir := path.Dir(file); dir != "." && (name == "__init__" || name == "index" || name == "mod") {
		return path.Base(dir)
	}
	return name
}

// measurePath asks how much of the file's name the goal has, which BM25 does
// not: "cache" is all of cache.py, but a third of cache_key_builder.py.
func (r *ranker) measurePath(c *candidate) {
	name := stem(c.path)
	if subject := r.snapshot.Language(c.file).TestSubject(c.path); subject != "" && c.role == files.Test {
		name = subject
	}
	if q := r.query.byTerm[terms.Whole(name)]; q != nil {
		c.set(score.RareFileName, float64(min(q.title+q.compound+q.prose/3, 1))*q.rarity())
	}
	// Names such as healthchecks.go run their words together.
	lower, covered := terms.Stem(strings.ToLower(separators.Replace(name))), float32(0)
	for _, q := range r.query.terms {
		if q.share > 0 && len(q.stem) >= 3 && strings.Contains(lower, q.stem) {
			covered += float32(len(q.stem)) * q.topical
		}
	}
	x := min(ratio(covered, float32(len(lower))), 1)
	c.noteIf(x > 0.7, score.FileNamePart, x, "its name is in the title")
	r.measureTopics(c, name)
}

// measureTopics compares a prefix such as "proxy:" with the file's path.
func (r *ranker) measureTopics(c *candidate, name string) {
	if len(r.goal.Topics) == 0 {
		return
	}
	folders := strings.Split(path.Dir(c.path), "/")
	for _, topic := range r.goal.Topics {
		for part := range strings.SplitSeq(topic, "/") {
			c.raise(score.TopicFile, likeness(part, name), "named like the topic %q", topic)
			for i, folder := range folders {
				// A file in a subfolder would more likely have that as its topic.
				nearness := max(1-0.25*float64(len(folders)-1-i), 0.5)
				c.raise(score.Topic, nearness*likeness(part, folder), "in a folder named like the topic %q", topic)
			}
		}
	}
}

// compareTopics counts against the files that lie outside the topic's folder,
// if there is such a folder. Many prefixes, such as "Question:", name none.
func (r *ranker) compareTopics() {
	var best float32
	for _, c := range r.candidates {
		best = max(best, c.signals[score.Topic])
	}
	for _, c := range r.candidates {
		if c.signals[score.Topic] == 0 && c.signals[score.TopicFile] == 0 {
			c.noteIf(best > 0, score.OutsideTopic, float64(best), "outside the folder that is named like the title's prefix")
		}
	}
}

var separators = strings.NewReplacer("_", "", "-", "", ".", "")

// likeness is 1 for two spellings of a name, and less if one holds the other.
func likeness(topic, name string) float64 {
	squeeze := func(s string) string { return terms.Stem(strings.ToLower(separators.Replace(s))) }
	a, b := squeeze(topic), squeeze(name)
	switch {
	case a == b:
		return 1
	case len(a) >= 3 && strings.Contains(b, a), len(b) >= 4 && strings.Contains(a, b):
		return 0.6
	}
	return 0
}
