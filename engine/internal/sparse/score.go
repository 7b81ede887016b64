package sparse

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/internal/goal"
	"sextant/engine/internal/rank"
	"sextant/index/files"
	"sextant/index/terms"
)

// A keyword is a word of the goal, and the files that hold it.
type keyword struct {
	text    string  // as the goal spells it
	needle  string  // what is searched for
	weight  float64 // by its place in the goal; [Searcher.score] multiplies it by its rarity
	inTitle bool
	hits    []hit
}

// A keyword's weight starts from 1 + ln(count).
const (
	titleBonus       = 3
	identifierFactor = 1.5
	contextWeight    = 0.7 // the whole weight of a word that only the parent goal has
)

// keywordsOf returns the weightiest keywords of a goal, and of its context.
func keywordsOf(g *goal.Parsed, context string) []keyword {
	var keywords []keyword
	index := make(map[string]int)
	add := func(word string, weight float64, inTitle bool) {
		needle := needleOf(word)
		if i, ok := index[needle]; ok {
			keywords[i].weight = max(keywords[i].weight, weight)
		} else {
			index[needle] = len(keywords)
			keywords = append(keywords, keyword{text: word, needle: needle, weight: weight, inTitle: inTitle})
		}
	}
	for _, k := range g.Keywords {
		count := 0
		for _, n := range k.Counts {
			count += n
		}
		weight := 1 + math.Log(float64(count))
		if k.InTitle {
			weight += titleBonus
		}
		if len(terms.Split(k.Text)) > 1 {
			weight *= identifierFactor
		}
		add(k.Text, weight, k.InTitle)
	}
	if goal.Check(context) == nil {
		for _, k := range goal.Read(context).Keywords {
			add(k.Text, contextWeight, false)
		}
	}
	slices.SortStableFunc(keywords, func(x, y keyword) int { return cmp.Compare(y.weight, x.weight) })
	const most = maxKeywords / 2 // more keywords would slow the scan, and add little
	return keywords[:min(len(keywords), most)]
}

// needleOf drops the ending of an inflected word, so that "tokens" finds "token".
func needleOf(word string) string {
	lower := strings.ToLower(word)
	if len(lower) != len(word) {
		return word // a letter such as İ, whose other case would not find it
	}
	if len(terms.Split(word)) == 1 {
		for _, ending := range []string{"ies", "es", "s", "ing", "ed"} {
			if base, ok := strings.CutSuffix(lower, ending); ok && len(base) > shortKeyword && terms.Stem(lower) != lower {
				return base
			}
		}
	}
	return lower
}

// A match is a file that holds some of the keywords.
type match struct {
	path     string
	role     files.Role
	keywords uint64 // a bit for each of the findings' keywords that it holds
	score    float64
}

// score ranks the files in scope by BM25, counting their paths too. The best
// gets a score of 1. For the files in named, a keyword in the path is enough.
func (s *Searcher) score(found *findings, req rank.Request, named []string) []match {
	const (
		k1, b = 1.2, 0.5 // of BM25; k1 has its customary value
		// A keyword in the path adds this much of its weight, and as much again in the name.
		inPath, inName = 1.0, 1.0
		// The files without a hit were perhaps never read, so this stands in for the mean size.
		typicalSize = 16 << 10
		// BM25's IDF is raised to this power, or an issue's many plain words would
		// outvote its one rare name. It did better on the issues of docs/dev/accuracy.md.
		rarityPower = 1.5
	)

	byFile := make([]match, len(found.paths))
	for i := range found.keywords {
		k := &found.keywords[i]
		n := float64(len(k.hits))
		k.weight *= math.Pow(math.Log1p((float64(len(found.paths))-n+0.5)/(n+0.5)), rarityPower)
		for _, h := range k.hits {
			m, count := &byFile[h.file], float64(h.count)
			if m.keywords == 0 {
				m.path = found.paths[h.file]
				m.role = h.role
			}
			m.keywords |= 1 << i
			m.score += k.weight * count * (k1 + 1) / (count + k1*(1-b+b*float64(h.size)/typicalSize))
		}
	}

	inPaths := newMatcher(needles(found.keywords))
	for _, path := range named {
		file, _ := slices.BinarySearch(found.paths, path)
		if m := &byFile[file]; m.keywords == 0 && s.text(path) != nil {
			m.path, m.role = path, s.role(path, files.Traits{})
			counts := inPaths.count([]byte(path))
			for i := range found.keywords {
				m.keywords |= uint64(min(counts[i], 1)) << i
			}
		}
	}

	matches := slices.DeleteFunc(byFile, func(m match) bool { return m.keywords == 0 || !req.InScope(m.path) || !found.steering.Allows(m.path) })
	for i := range matches {
		m := &matches[i]
		whole, name := inPaths.count([]byte(m.path)), inPaths.count([]byte(m.path[strings.LastIndexByte(m.path, '/')+1:]))
		for i, k := range found.keywords {
			m.score += k.weight * (inPath*float64(min(whole[i], 1)) + inName*float64(min(name[i], 1)))
		}
		m.score *= suitability(m.role, found.goal.Type)
	}
	return bestFirst(matches) // ties stay by path
}

func needles(keywords []keyword) []string {
	list := make([]string, len(keywords))
	for i, k := range keywords {
		list[i] = k.needle
	}
	return list
}

func (s *Searcher) role(path string, traits files.Traits) files.Role {
	switch {
	case files.MatchAny(s.cfg.Files.NotTests, path):
		return traits.NonTestRoleAt(path)
	case files.MatchAny(s.cfg.Files.Tests, path):
		return files.Test
	}
	return traits.RoleAt(path)
}

// suitability lowers the files that a change is less likely to be about. Tests
// and documents repeat a goal's words more than the code does.
func suitability(role files.Role, change answer.ChangeType) float64 {
	wanted := files.Source
	switch change {
	case answer.Test:
		wanted = files.Test
	case answer.Documentation:
		wanted = files.Doc
	}
	if role == wanted {
		return 1
	}
	return 0.5
}

// keywordsIn returns the keywords of a match, the weightiest first.
func (f *findings) keywordsIn(m match) []keyword {
	var list []keyword
	for i, k := range f.keywords {
		if m.keywords&(1<<i) != 0 {
			list = append(list, k)
		}
	}
	slices.SortStableFunc(list, func(x, y keyword) int { return cmp.Compare(y.weight, x.weight) })
	return list
}

func spellings(keywords []keyword) []string {
	list := make([]string, len(keywords))
	for i, k := range keywords {
		list[i] = k.text
	}
	return list
}

func round(score float64) float64 { return math.Round(score*1000) / 1000 }
