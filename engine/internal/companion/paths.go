package companion

import (
	"math"
	"path"
	"slices"
	"strings"

	"sextant/index"
	"sextant/index/lang"
	"sextant/index/terms"
)

// SameStem says that the file has the source's name, in another folder or with another
// extension. It finds a C file's header, or a component's style sheet.
var SameStem = &Signal{
	Name: "same_stem",
	reach: func(q *search, from *source, emit emit) {
		if named := q.s.Named(lang.Stem(from.path)); len(named) <= q.Common {
			spread(named, 1/math.Sqrt(float64(max(len(named)-1, 1))), clue("", "has the name of %s", from.path), emit)
		}
	},
}

// NamesAlike is how far the two file names have the same words, with rare words
// counting for more. It is the shared fraction of one name times that of the other.
var NamesAlike = &Signal{
	Name: "names_alike",
	reach: func(q *search, from *source, emit emit) {
		own, like := q.wordsOfPath(from.File).name, clue("", "is named like %s", from.base)
		weigh := func(words []terms.Term) (sum float64) {
			for _, t := range words {
				sum += q.pathRarity(t)
			}
			return sum
		}
		met := map[index.FileID]bool{}
		for _, t := range own {
			having, _ := q.s.RarePostings(t.In(terms.Path), 2*q.Common)
			for _, p := range having {
				if met[p.File] || q.Keep != nil && !q.Keep(p.File) {
					continue
				}
				met[p.File] = true
				other := q.wordsOfPath(p.File).name
				shared := weigh(slices.DeleteFunc(slices.Clone(other), func(t terms.Term) bool { return !slices.Contains(own, t) }))
				if shared > 0 {
					emit(p.File, shared*shared/(weigh(own)*weigh(other)), like)
				}
			}
		}
	},
}

// NamedTest says that the file is a test that is named after the source, or the reverse.
var NamedTest = &Signal{
	Name: "named_test", aside: true,
	reach: func(q *search, from *source, emit emit) {
		spread(q.graph.NamedTests(from.File), 1, clue("", "is the test of %s by its name", from.base), emit)
		spread(q.graph.NamedSubjects(from.File), 1, clue("", "is what %s is named after", from.base), emit)
	},
}

// SameFolder says that the file is beside the source, which means more in a small folder.
var SameFolder = &Signal{
	Name: "same_folder",
	reach: func(q *search, from *source, emit emit) {
		if beside := q.s.InDir(lang.Dir(from.path)); len(beside) <= q.Common {
			spread(beside, 1/math.Sqrt(float64(max(len(beside)-1, 1))), clue("", "is in the folder of %s", from.base), emit)
		}
	},
}

// NearFolder is high if the deepest folder that holds both the file and a source has
// few files under it.
var NearFolder = &Signal{
	Name: "near_folder",
	describe: func(q *search, all []*Companion, emit emit) {
		nearness := map[string]float64{}
		q.bestOverSources(all, emit, func(c *Companion) func(*source) float64 {
			return func(from *source) float64 {
				dir := commonFolder(from.path, c.Path)
				near, ok := nearness[dir]
				if !ok && dir != "" {
					near = q.rarity(len(q.s.Under(dir)))
					nearness[dir] = near
				}
				return near
			}
		})
	},
}

// PathsAlike is the squared cosine between the words of the two whole paths, each word
// weighted by its rarity. It finds the views of a controller, and tests in a tree that
// mirrors the source.
var PathsAlike = &Signal{
	Name:     "paths_alike",
	describe: pathsAlike(func(*source) float64 { return 1 }),
}

// MainPath is PathsAlike with each source counting by how much of it has changed.
var MainPath = &Signal{
	Name:     "main_path",
	describe: pathsAlike(func(from *source) float64 { return from.share }),
}

func pathsAlike(weight func(*source) float64) func(*search, []*Companion, emit) {
	return func(q *search, all []*Companion, emit emit) {
		for _, from := range q.sources {
			from.weighed = q.pathOf(from.File)
		}
		q.bestOverSources(all, emit, func(c *Companion) func(*source) float64 {
			other := q.pathOf(c.File)
			return func(from *source) float64 {
				var shared float64
				for i, t := range other.words {
					if slices.Contains(from.weighed.words, t) {
						shared += other.weights[i]
					}
				}
				if shared == 0 {
					return 0
				}
				return weight(from) * shared * shared / (from.weighed.sum * other.sum)
			}
		})
	}
}

// PathParts is how much of the file's name occurs in the changed words and in the names
// of the Defs, once those are split into their parts.
var PathParts = &Signal{
	Name: "path_parts",
	describe: func(q *search, all []*Companion, emit emit) {
		weights := map[terms.Term]float64{}
		for _, from := range q.sources {
			for _, t := range append(q.defParts(from), q.wordParts(from)...) {
				weights[t] = max(weights[t], from.Weight)
			}
		}
		for _, c := range all {
			var shared, whole float64
			for _, t := range q.wordsOfPath(c.File).name {
				rarity := q.pathRarity(t)
				shared, whole = shared+weights[t]*rarity, whole+rarity
			}
			if shared > 0 {
				x := shared * shared / whole
				emit(c.File, x*x, nil)
			}
		}
	},
}

// SameType says that the file has the extension of a source, or is of its family of languages.
var SameType = &Signal{
	Name: "same_type",
	describe: func(q *search, all []*Companion, emit emit) {
		q.bestOverSources(all, emit, func(c *Companion) func(*source) float64 {
			extension, language := path.Ext(c.Path), q.s.Language(c.File)
			return func(from *source) float64 {
				if path.Ext(from.path) == extension || from.language.IsCode() && from.language.SameFamily(language) {
					return 1
				}
				return 0
			}
		})
	},
}

// Length grows with the file's size. A long file has many words by chance, and also
// more that may need to change.
var Length = &Signal{
	Name: "length",
	describe: func(q *search, all []*Companion, emit emit) {
		for _, c := range all {
			x := math.Log1p(float64(q.s.Tokens(c.File))) / 10
			emit(c.File, x*x, nil)
		}
	},
}

// bestOverSources gives each companion the best value that any other source gives it. The
// function valuer looks at a companion once, for all the sources.
func (q *search) bestOverSources(all []*Companion, emit emit, valuer func(*Companion) func(*source) float64) {
	for _, c := range all {
		best, value := 0.0, valuer(c)
		for _, from := range q.sources {
			if from.File != c.File {
				best = max(best, from.Weight*value(from))
			}
		}
		emit(c.File, best, nil)
	}
}

// spread gives one value and one clue to several files.
func spread(to []index.FileID, value float64, c *Clue, emit emit) {
	for _, f := range to {
		emit(f, value, c)
	}
}

// rarity is the inverse document frequency of something that having files have, scaled
// to be 1 for one file and just above 0 for all of them.
func (q *search) rarity(having int) float64 {
	all := float64(q.s.Len() + 2)
	return math.Log(all/float64(max(having, 1))) / math.Log(all)
}

func (q *search) pathRarity(t terms.Term) float64 {
	rarity, ok := q.pathRarities[t]
	if !ok {
		q.postings = q.s.AppendPostings(q.postings[:0], t.In(terms.Path))
		rarity = q.rarity(len(q.postings))
		q.pathRarities[t] = rarity
	}
	return rarity
}

// A weighedPath is the words of a path, with the squares of their rarities.
type weighedPath struct {
	words   []terms.Term
	weights []float64
	sum     float64
}

func (q *search) pathOf(f index.FileID) *weighedPath {
	p := q.paths[f]
	if p == nil {
		p = &weighedPath{words: q.wordsOfPath(f).whole}
		p.weights = make([]float64, len(p.words))
		for i, t := range p.words {
			rarity := q.pathRarity(t)
			p.weights[i] = rarity * rarity
			p.sum += p.weights[i]
		}
		q.paths[f] = p
	}
	return p
}

// pathWords are the words of a whole path without its extension, and those of its ownName.
type pathWords struct{ whole, name []terms.Term }

// wordsOfPath keeps its result, since a change reaches thousands of files and stemming is slow.
func (q *search) wordsOfPath(f index.FileID) *pathWords {
	type key struct{}
	return q.s.FileMemo(f, key{}, func() any {
		file := q.s.Path(f)
		return &pathWords{q.distinctParts(strings.TrimSuffix(file, path.Ext(file))), q.distinctParts(ownName(file))}
	}).(*pathWords)
}

// ownName returns a file's name, less its extensions and any word that marks a test. A
// file such as index.ts goes by the name of its folder.
func ownName(file string) string {
	name := lang.Detect(file).TestSubject(file)
	if name == "" {
		name, _, _ = strings.Cut(strings.TrimPrefix(path.Base(file), "."), ".")
	}
	if slices.Contains(lang.AllConventions().FolderStems, name) {
		name = path.Base(lang.Dir(file))
	}
	return name
}

// distinctParts returns the terms of the parts of the words of text, in a fixed order.
func (q *search) distinctParts(text string) []terms.Term {
	var all []terms.Term
	for _, word := range terms.Words(text) {
		parts, ok := q.parts[word]
		if !ok {
			parts = terms.Expand(word)
			q.parts[word] = parts
		}
		all = append(all, parts[min(1, len(parts)-1):]...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func commonFolder(a, b string) string {
	end := 0
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i] == '/' {
			end = i
		}
	}
	return a[:end]
}
