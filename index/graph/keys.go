package graph

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"sextant/index"
	"sextant/index/lang"
	"sextant/index/terms"
)

// This file finds the providers of keys: the routes, messages and other names that cross
// languages. It knows no framework, and no kind of key.

// Keys returns the complete keys that a node provides. A provider has one for each place
// where it is mounted, and a file has one if its path gives it any.
func (g *Graph) Keys(n index.DefRef) []lang.Provided {
	return locked(g, func() []lang.Provided { return slices.Clone(g.w.keysOf(n)) })
}

// AllKeys returns every key of a kind, by path. It reads all the catalogs of that kind.
func (g *Graph) AllKeys(kind lang.Kind) []lang.Provided {
	return g.KeysIn(kind, func(index.FileID) bool { return true })
}

// KeysIn is [Graph.AllKeys] for the files that keep accepts. The others are not read.
func (g *Graph) KeysIn(kind lang.Kind, keep func(index.FileID) bool) []lang.Provided {
	return locked(g, func() (all []lang.Provided) {
		for _, id := range g.w.sortedFiles(g.w.WithKey(lang.AnyProviderKey(kind)), g.w.catalogs(kind)) {
			if !keep(id) {
				continue
			}
			for i, p := range g.w.s.Layers(id).Providers {
				if p.Kind == kind {
					all = append(all, g.w.keysOf(index.ProviderRef(id, i))...)
				}
			}
		}
		all = append(all, slices.DeleteFunc(g.w.placedFiles(kind, ""), func(p lang.Provided) bool { return !keep(p.Node.File) })...)
		slices.SortStableFunc(all, func(a, b lang.Provided) int { return strings.Compare(a.Path, b.Path) })
		return all
	})
}

// FindKey returns the providers that a key means, best first. If sure is false, it may mean
// any of them, or none. For a message that a person has typed, translations are left out.
func (g *Graph) FindKey(kind lang.Kind, key lang.Sought) (found []lang.Provided, sure bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	matcher, matching := g.w.matcher, lang.MatchingOf(kind)
	if key.Path == "" && matching.Versions && matching.WordIsWritten {
		matcher = g.w.matcherOfFirstVersions
	}
	found, sure = matcher(kind, matching.WordOf(key.Key))(key)
	return slices.Clone(found), sure
}

// matcherOfFirstVersions is [workspace.matcher] with one catalog of each set of translations. A
// key that a person has typed means the original, and the others may be a hundred files to read.
func (w *workspace) matcherOfFirstVersions(kind lang.Kind, word string) lang.Matcher {
	type key wordOfKind
	return memo(w, key{kind, word}, func() lang.Matcher {
		first, ranks := map[string]index.FileID{}, map[string]int{}
		for _, id := range w.sortedFiles(w.catalogsWith(kind, word)) {
			shelf, rank := lang.ShelfOf(w.s.Path(id))
			if best, ok := ranks[shelf]; !ok || rank < best {
				first[shelf], ranks[shelf] = id, rank
			}
		}
		return w.newMatcher(kind, word, slices.Collect(maps.Values(first)))
	})
}

// memo is [workspace.Memo] with types.
func memo[T any](w *workspace, key any, build func() T) T {
	return w.Memo(key, func() any { return build() }).(T)
}

// sortedFiles returns the files of some lists by path, each once.
func (w *workspace) sortedFiles(lists ...[]index.FileID) []index.FileID {
	return slices.Compact(w.s.SortByPath(slices.Concat(lists...)))
}

// A wordOfKind names the keys that may match each other.
type wordOfKind struct {
	kind lang.Kind
	word string
}

// matcher returns the search among the providers of one word.
func (w *workspace) matcher(kind lang.Kind, word string) lang.Matcher {
	type key wordOfKind
	return memo(w, key{kind, word}, func() lang.Matcher { return w.newMatcher(kind, word, w.catalogsWith(kind, word)) })
}

func (w *workspace) newMatcher(kind lang.Kind, word string, catalogs []index.FileID) lang.Matcher {
	var provided []lang.Provided
	for _, id := range w.sortedFiles(w.WithKey(lang.ProviderKey(kind, word)), catalogs) {
		for _, i := range w.providersByWord(id)[wordOfKind{kind, word}] {
			provided = append(provided, w.keysOf(index.ProviderRef(id, i))...)
		}
	}
	return lang.MatchingOf(kind).Matcher(append(provided, w.placedFiles(kind, word)...))
}

// providersByWord returns the indexes of a file's providers. It outlives the snapshot, since an
// editor asks about the same catalogs after every keystroke.
func (w *workspace) providersByWord(id index.FileID) map[wordOfKind][]int {
	layers := w.s.Layers(id)
	return *kept(w.s, id, layers, func() *map[wordOfKind][]int {
		byWord := map[wordOfKind][]int{}
		for i, p := range layers.Providers {
			for _, word := range wordsOf(p.Kind, p.Key, p.Alias) {
				byWord[word] = append(byWord[word], i)
			}
		}
		return &byWord
	})
}

func wordsOf(kind lang.Kind, key, alias string) (words []wordOfKind) {
	for _, word := range lang.MatchingOf(kind).WordsOf(key, alias) {
		words = append(words, wordOfKind{kind, word})
	}
	return words
}

// catalogs returns the files that are lists of keys of a kind, in no particular order.
func (w *workspace) catalogs(kind lang.Kind) []index.FileID {
	type key lang.Kind
	return memo(w, key(kind), func() (found []index.FileID) {
		for id := range w.s.Files() {
			if lang.IsCatalog(kind, w.s.Path(id)) {
				found = append(found, id)
			}
		}
		return found
	})
}

// wirings returns the catalogs that may have mounts and targets, which the index does not list.
func (w *workspace) wirings() []index.FileID {
	type key struct{}
	return memo(w, key{}, func() (found []index.FileID) {
		for _, claims := range lang.Wirings() {
			for id := range w.s.Files() {
				if claims(w.s.Path(id)) {
					found = append(found, id)
				}
			}
		}
		return found
	})
}

// catalogsWith leaves out the catalogs whose text shows that they have no key with a word.
func (w *workspace) catalogsWith(kind lang.Kind, word string) []index.FileID {
	found := w.catalogs(kind)
	if !lang.MatchingOf(kind).WordIsWritten {
		return found
	}
	if word == lang.Hole {
		return nil
	}
	found = slices.Clone(found)
	var spelling []bool // by file, since a map of all the files with a common word is slow to fill
	for _, part := range terms.Words(word) {
		if len(found) == 0 {
			break
		}
		spelling = append(spelling[:0], make([]bool, w.s.Limit())...)
		for _, t := range []terms.Term{terms.Whole(part), terms.Whole(part).In(terms.Path)} {
			for id := range w.s.Having(t) {
				spelling[id] = true
			}
		}
		found = slices.DeleteFunc(found, func(id index.FileID) bool { return !spelling[id] })
	}
	return found
}

// placedFiles returns the keys that whole files provide, among those that may have a word.
func (w *workspace) placedFiles(kind lang.Kind, word string) (provided []lang.Provided) {
	var files []index.FileID
	for _, placement := range lang.Placements(kind) {
		files = append(files, placement.Files(w, word)...)
	}
	for _, id := range w.sortedFiles(files) {
		for _, p := range w.keysOf(index.DefRef{File: id, Def: wholeFile}) {
			if p.Kind == kind {
				provided = append(provided, p)
			}
		}
	}
	return provided
}

// keysOf is [Graph.Keys]. The result is shared.
func (w *workspace) keysOf(n index.DefRef) []lang.Provided {
	p := w.s.Provider(n)
	if p == nil && n.Def != wholeFile {
		return nil
	}
	type key index.DefRef
	return memo(w, key(n), func() (keys []lang.Provided) {
		f := w.file(n.File)
		add := func(k lang.Provided) {
			k.Node, k.Path, k.Test, k.Uncertain = n, f.path(), f.isTest(), k.Uncertain || !lang.IsWholeKey(k.Key)
			if k.Key = lang.MatchingOf(k.Kind).Tidied(k.Key); !slices.Contains(keys, k) {
				keys = append(keys, k)
			}
		}
		if p != nil {
			for _, before := range w.prefixesOf(p.Kind, f, p.Under) {
				k := lang.Provided{Kind: p.Kind, Style: p.Style, Uncertain: before.uncertain, Mounts: before.mounts}
				if k.Key = lang.MatchingOf(p.Kind).Joined(before.key, w.filled(f, p.Key)); p.Alias != "" {
					k.Alias = before.alias + p.Alias
				}
				add(k)
			}
			return keys
		}
		for _, kind := range lang.KeyKinds() {
			for _, placement := range lang.Placements(kind) {
				if key, whole := placement.Key(w, f.path()); whole && key != "" {
					add(lang.Provided{Kind: kind, Key: key, Style: placement.Style})
				}
			}
		}
		return keys
	})
}

// filled puts the constants of other files into the holes of a key of f.
func (w *workspace) filled(f *file, key string) string {
	const maxConstants = 64 // for one key; chosen by eye to lie far beyond written code
	budget := maxConstants
	var fill func(f *file, key string) string
	fill = func(f *file, key string) string {
		return lang.FillKey(key, func(offset int) string {
			named := w.newBinder().namedAt(f, offset).Targets()
			if budget--; len(named) != 1 || budget < 0 {
				return lang.Hole
			}
			if text, ok := w.constant(named[0]); ok {
				return fill(w.file(named[0].File), text)
			}
			return lang.Hole
		})
	}
	return fill(f, key)
}

// constant returns the string that a definition is known to be.
func (w *workspace) constant(n index.DefRef) (text string, ok bool) {
	if n.Def == wholeFile {
		return "", false
	}
	constants := w.s.Layers(n.File).Constants
	i, ok := slices.BinarySearchFunc(constants, w.file(n.File).Defs()[n.Def].NameStart, func(c lang.KeyConstant, at int) int { return cmp.Compare(c.At, at) })
	if !ok {
		return "", false
	}
	return constants[i].Text, true
}
