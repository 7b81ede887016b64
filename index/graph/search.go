package graph

import (
	"bytes"
	"iter"
	"maps"
	"slices"

	"sextant/index"
	"sextant/index/lang"
	"sextant/index/terms"
)

// This file finds the sites that name a definition. The index says which files may
// spell its name, and only the mentions of that name in those files are bound.

// search yields the uses of some definitions, one file at a time and by path. It may
// leave out the uses that are not of the given kinds. The slices belong to the caller.
func (g *Graph) search(targets []index.DefRef, kinds EdgeKind) iter.Seq[[]Use] {
	return func(yield func([]Use) bool) {
		s := locked(g, func() *searcher { return g.w.newSearcher(targets, kinds) })
		for files, done := s.files(), 0; done < len(files); {
			batch := files[done:min(done+g.batchAfter(done), len(files))]
			done += len(batch)
			meanings := make([][][]Use, len(batch))
			g.share(len(batch), func(lane *Graph, i int) {
				if g.ctx.Err() == nil {
					meanings[i] = locked(lane, func() [][]Use { return s.bind(lane.w, batch[i]) })
				}
			})
			for i, id := range batch {
				if g.ctx.Err() != nil {
					return
				}
				if uses := s.usesIn(id, meanings[i]); uses != nil && !yield(uses) {
					return
				}
			}
		}
		for _, name := range s.names {
			if !s.keyed {
				g.w.searched.Store(name.name, name.byTarget)
			}
		}
	}
}

// A searcher holds the state of one search.
type searcher struct {
	*workspace
	// keyed is set if only calls and bases are wanted. The index has a key for those,
	// which gives far fewer files than the words of the text do.
	keyed bool
	// known has the uses under the names that an earlier search has bound in every file.
	known map[index.FileID][]Use
	// names are the other names, and toBind says which of them each file may mention.
	names  []*searchedName
	toBind map[index.FileID][]*searchedName
}

// A searchedName gathers all that the mentions of a name mean, whether or not this
// search wants it, since a walk asks about many definitions that share their name.
type searchedName struct {
	name     string
	targets  []index.DefRef
	byTarget map[index.DefRef][]Use
}

func (w *workspace) newSearcher(targets []index.DefRef, kinds EdgeKind) *searcher {
	s := &searcher{workspace: w, known: map[index.FileID][]Use{}, toBind: map[index.FileID][]*searchedName{}}
	s.keyed = !kinds.Has(Naming &^ keyedKinds)
	if s.keyed { // a field is never called or inherited from
		targets = slices.DeleteFunc(slices.Clone(targets), w.isField)
	}
	for name, named := range w.spellings(targets) {
		if byTarget, ok := w.searched.Load(name); ok {
			for _, target := range named {
				for _, u := range byTarget.(map[index.DefRef][]Use)[target] {
					s.known[u.Site.File] = append(s.known[u.Site.File], u)
				}
			}
			continue
		}
		searched := &searchedName{name, named, map[index.DefRef][]Use{}}
		s.names = append(s.names, searched)
		for _, id := range s.candidates(searched) {
			s.toBind[id] = append(s.toBind[id], searched)
		}
	}
	return s
}

// candidates returns the files in which a name has to be bound.
func (s *searcher) candidates(name *searchedName) []index.FileID {
	if !s.keyed {
		return s.mayMention(name.name)
	}
	files := s.s.WithKey(lang.CallKey(name.name))
	for _, target := range name.targets { // a file may refer to its own Defs by number
		files = append(files, target.File)
	}
	return s.withRules(files)
}

// files returns, by path, the files in which the search may find a use.
func (s *searcher) files() []index.FileID {
	files := slices.AppendSeq(slices.Collect(maps.Keys(s.known)), maps.Keys(s.toBind))
	slices.Sort(files)
	return s.s.SortByPath(slices.Compact(files))
}

// bind returns, for each of the names that a file may mention, the uses that those mentions are.
// It changes nothing in s, and binds with the workspace of the caller's lane.
func (s *searcher) bind(w *workspace, id index.FileID) [][]Use {
	names := s.toBind[id]
	f, meanings := w.file(id), make([][]Use, len(names))
	for i, name := range names {
		b := w.spareBinder()
		for _, mention := range f.mentionsOf(name.name) {
			if m := f.mentions()[mention]; !s.keyed || mayMake(m, keyedKinds) {
				meanings[i] = append(meanings[i], b.uses(f, m)...)
			}
		}
		b.release()
	}
	return meanings
}

// usesIn takes in what bind has returned for a file, and returns the uses of the search's targets.
func (s *searcher) usesIn(id index.FileID, meanings [][]Use) []Use {
	uses := s.known[id]
	for i, name := range s.toBind[id] {
		for _, u := range meanings[i] {
			if !s.keyed {
				name.byTarget[u.To] = append(name.byTarget[u.To], u)
			}
			if slices.Contains(name.targets, u.To) {
				uses = append(uses, u)
			}
		}
	}
	return s.sortUses(uses)
}

// UsesCost returns how many files [Graph.Uses] has to bind for a definition, given
// [Query.ByType] and neither members nor indirect uses. It is cheap, and stops
// counting soon after limit.
func (g *Graph) UsesCost(n index.DefRef, limit int) int {
	// The index also lists the files that have the name in a comment, or as a part of a
	// word. If it lists more than slack times the limit, the name counts as too common
	// without a closer look. The number was chosen by eye.
	const slack = 6
	return locked(g, func() int {
		if t, ok := g.w.constructed(n); ok {
			n = t
		}
		name := g.w.file(n.File).Defs()[n.Def].Name
		if _, rare := g.w.s.RarePostings(terms.Whole(name), slack*limit); !rare {
			return limit + 1
		}
		return len(g.w.mayMention(name))
	})
}

// spellings returns the names by which code may refer to some definitions, aliases
// included. Each name maps to the definitions that it may mean.
func (w *workspace) spellings(targets []index.DefRef) map[string][]index.DefRef {
	spellings := map[string][]index.DefRef{}
	for _, target := range targets {
		home := w.file(target.File)
		names := []string{home.wordOf(target.Def)}
		if home.IsTopLevel(target.Def) {
			names = append(names, w.namesOfDefault(home, names[0])...)
		}
		if respell := home.hooks().AmbientName; respell != nil {
			names = append(names, respell(w, names[0]))
		}
		for _, name := range lang.Aliases(w, names...) {
			spellings[name] = append(spellings[name], target)
		}
	}
	return spellings
}

// namesOfDefault returns the names that importers give to a definition of f, if it is
// the default export. Each importer may choose its own.
func (w *workspace) namesOfDefault(f *file, name string) []string {
	if !slices.ContainsFunc(f.Header().Imports, func(imp lang.Import) bool { return imp.Alias == lang.DefaultName && imp.Path == name }) {
		return nil
	}
	names := w.offeredNames(f)
	for homes := []*file{f}; len(homes) > 0 && len(names) < maxDepth*maxDepth; homes = homes[1:] {
		for _, id := range w.importerCandidates(homes[0]) {
			importer, b := w.file(id), w.newBinder()
			for i, imp := range importer.Header().Imports {
				if imp.Alias == "" || imp.Path != "" && imp.Path != lang.DefaultName {
					continue
				}
				if start, _ := b.importStart(importer, imp); !w.standsFor(start, homes[0].ID()) {
					continue
				}
				names = append(names, imp.Alias)
				if imp.Alias == lang.DefaultName && importer != f && b.imported(importer, i).Defs != nil {
					homes = append(homes, importer) // it passes the export on
				}
			}
		}
	}
	return names
}

// maySpell returns, in no particular order, the files whose text may have a name.
func (w *workspace) maySpell(name string) []index.FileID {
	for _, word := range terms.Words(name) {
		return slices.Collect(w.s.Having(terms.Whole(word)))
	}
	return slices.Collect(w.s.Files()) // the name is too short to be indexed
}

// mayMention returns, in no particular order, the files that may have a mention of a name.
func (w *workspace) mayMention(name string) []index.FileID {
	// The index ignores case and splits words, so check that the facts have the very name.
	spelled := []byte(name)
	files := slices.DeleteFunc(w.maySpell(name), func(f index.FileID) bool { return !bytes.Contains(w.s.Links(f), spelled) })
	files = append(files, w.s.WithKey(lang.CallKey(name))...)
	for _, hit := range w.s.Defining(name) { // a file may refer to its own Defs by number
		files = append(files, hit.File)
	}
	return w.withRules(files)
}

// withRules keeps the files whose names can be bound, and drops repeats.
func (w *workspace) withRules(files []index.FileID) []index.FileID {
	slices.Sort(files)
	return slices.DeleteFunc(slices.Compact(files), func(f index.FileID) bool { return w.s.Language(f).Rule == nil })
}
