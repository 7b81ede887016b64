package companion

import (
	"math"
	"slices"
	"strings"

	"sextant/index"
	"sextant/index/files"
	"sextant/index/lang"
	"sextant/index/terms"
)

// ifTelling returns c, unless so many files have its word that it tells nothing. In a
// small workspace, even a keyword is in few files.
func (q *search) ifTelling(having []index.FileID, c *Clue) *Clue {
	if len(having) > 1+q.s.Len()/8 {
		return nil
	}
	return c
}

// NamesSourceOften is NamesSource by how often the file has the name, however common.
var NamesSourceOften = &Signal{
	Name: "names_source_often",
	reach: func(q *search, from *source, emit emit) {
		if name, _, _ := strings.Cut(from.base, "."); name != "" {
			having, _ := q.s.RarePostings(terms.Whole(name), 4*q.Common)
			for _, p := range having {
				x := q.rarity(len(having)) * float64(p.Count) / float64(p.Count+10)
				emit(p.File, x*x, nil)
			}
		}
	},
}

// defParts returns the parts of the names of a source's Defs.
func (q *search) defParts(from *source) []terms.Term {
	var names strings.Builder
	for _, i := range from.Defs[:min(len(from.Defs), maxWords)] {
		if def := q.def(from.ref(i)); def.Kind != lang.Section {
			names.WriteString(def.Name + " ")
		}
	}
	return distinctParts(names.String())
}

// DefsAlike is WordParts from the names of the Defs to the names that the file defines,
// as from refund to test_refund_twice.
var DefsAlike = &Signal{
	Name: "defs_alike",
	reach: func(q *search, from *source, emit emit) {
		parts := q.defParts(from)
		for i, t := range parts {
			parts[i] = t.In(terms.Name)
		}
		q.match(from, parts, q.Common, emit)
	},
}

// PathParts is how much of the file's name is among the parts of the changed words and
// of the names of the Defs.
var PathParts = &Signal{
	Name: "path_parts",
	describe: func(q *search, all []*Companion, emit emit) {
		weights := map[terms.Term]float64{}
		for _, from := range q.sources {
			parts := q.defParts(from)
			for _, w := range q.wordsOf(from) {
				parts = append(parts, terms.Expand(w.text)...)
			}
			for _, t := range parts {
				weights[t] = max(weights[t], from.Weight)
			}
		}
		rarity := map[terms.Term]float64{}
		for _, c := range all {
			var shared, whole float64
			for _, t := range nameWords(c.Path) {
				if rarity[t] == 0 {
					rarity[t] = q.rarity(len(q.s.Postings(t.In(terms.Path))))
				}
				shared, whole = shared+weights[t]*rarity[t], whole+rarity[t]
			}
			if shared > 0 {
				emit(c.File, math.Pow(shared*shared/whole, 2), nil)
			}
		}
	},
}

// TestsUser says that the file is the test, by its name, of a file that uses the Defs.
var TestsUser = &Signal{
	Name: "tests_user",
	reach: func(q *search, from *source, emit emit) {
		met := map[index.FileID]bool{from.File: true}
		for _, i := range from.Defs {
			edges := q.usersOf(from.ref(i))
			for _, e := range edges {
				if user := e.From.File; !met[user] && q.s.Role(user) != files.Test {
					met[user] = true
					c := clue("", "is the test of %s, which %s `%s`", q.s.Path(user), e.Kind, q.def(from.ref(i)).Qualified())
					spread(q.graph.NamedTests(user), 1/math.Sqrt(float64(countFiles(edges))), c, emit)
				}
			}
		}
	},
}

// ChangedWithFolder is ChangedTogether for the latest commits of the source's folder. It
// serves a source that has few commits of its own.
var ChangedWithFolder = &Signal{
	Name: "changed_with_folder", NeedsHistory: true,
	reach: func(q *search, from *source, emit emit) {
		beside := q.s.InDir(lang.Dir(from.path))
		if len(beside) > q.Common {
			return
		}
		var commits []int
		for _, f := range beside {
			own := q.commitsOf(f)
			commits = append(commits, own[:min(len(own), q.Commits)]...)
		}
		slices.Sort(commits)
		commits = slices.Compact(commits)
		commits = commits[:min(len(commits), q.Commits/2)]
		q.vote(commits, func(int) float64 { return 1 / float64(len(commits)+2) }, emit)
	},
}

// vote gives the weight of each small commit to its files.
func (q *search) vote(commits []int, weight func(commit int) float64, emit emit) {
	h := q.s.History()
	for _, commit := range commits {
		if _, files := h.Size(commit); files <= maxCommitFiles {
			for path := range h.Changed(commit) {
				if f, ok := q.s.Lookup(path); ok {
					emit(f, weight(commit)/math.Sqrt(float64(max(files-1, 1))), nil)
				}
			}
		}
	}
}

// CreatedTogether says that one commit brought in both the file and the source.
var CreatedTogether = &Signal{
	Name: "created_together", NeedsHistory: true,
	describe: func(q *search, all []*Companion, emit emit) {
		q.bestOverSources(all, emit, func(from *source, c *Companion) float64 {
			own, other := q.commitsOf(from.File), q.commitsOf(c.File)
			if len(own) == 0 || len(other) == 0 || own[len(own)-1] != other[len(other)-1] {
				return 0
			}
			_, files := q.s.History().Size(own[len(own)-1])
			return 1 / float64(max(files-1, 1))
		})
	},
}

// ChangedForWords says that the file was in the commits whose subjects have most of the
// changed words.
var ChangedForWords = &Signal{
	Name: "changed_for_words", NeedsHistory: true,
	reach: func(q *search, from *source, emit emit) {
		h, parts := q.s.History(), q.defParts(from)
		for _, w := range q.wordsOf(from) {
			parts = append(parts, terms.Expand(w.text)...)
		}
		slices.Sort(parts)
		scores := map[int]float64{}
		for _, t := range slices.Compact(parts) {
			var having []int
			for commit := range h.Docs(t) {
				if having = append(having, commit); len(having) > q.Commits {
					having = nil
					break
				}
			}
			for _, commit := range having {
				scores[commit] += 1 / math.Sqrt(float64(len(having)))
			}
		}
		for _, commit := range q.latestCommits(from) {
			if scores[commit] > 0 {
				scores[commit] *= 4
			}
		}
		var commits []int
		for commit := range scores {
			commits = append(commits, commit)
		}
		slices.SortFunc(commits, func(a, b int) int {
			if scores[a] != scores[b] {
				return int(math.Copysign(1, scores[b]-scores[a]))
			}
			return a - b
		})
		q.vote(commits[:min(len(commits), 10)], func(commit int) float64 { return scores[commit] / 4 }, emit)
	},
}
