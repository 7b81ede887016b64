package graph

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"sextant/index"
	"sextant/index/files"
	"sextant/index/lang"
	"sextant/index/terms"
)

// This file makes the edges of the kind [Names]: from a string, a setting or a template to the file or
// the definition that it spells.

// references returns those of f: the ones that are stored, or else the ones in its text.
func (w *workspace) references(f *file) []lang.Reference {
	if !w.mayRefer(f.id) {
		if !f.language.IsCode() {
			return nil // this spares reading a catalog
		}
		return w.s.Layers(f.id).References
	}
	type key string
	return fromText(w.s, f.id, key(f.path()), func(text []byte) []lang.Reference { return lang.ReadReferences(f.path(), text) })
}

// maxReferring is the most bytes that a file may have for its references to be read. Larger ones are
// data. The number was chosen by eye.
const maxReferring = 200_000

// mayRefer reports whether people write the references of a file, which then are not stored.
func (w *workspace) mayRefer(id index.FileID) bool {
	known, ok := w.referring[id]
	if !ok {
		role, path := w.s.Role(id), w.s.Path(id)
		known = lang.MayRefer(path) && role != files.Generated && role != files.Vendored && w.s.Size(id) <= maxReferring && !lang.IsCatalog(lang.Message, path)
		w.referring[id] = known
	}
	return known
}

// bindReference returns the edges that a reference of f makes. It makes none that another kind has already.
func (w *workspace) bindReference(f *file, r lang.Reference) (uses []Use) {
	for _, to := range lang.FindReference(w, f.id, r, w.find) {
		isImported := func(e Edge) bool { return e.To == to }
		isRendered := func(use lang.KeyUse) bool { return use.Kind == lang.Template && use.At.Holds(r.At) }
		if to.Def == wholeFile && (slices.ContainsFunc(w.imports(f), isImported) || slices.ContainsFunc(w.s.Layers(f.id).Uses, isRendered)) {
			continue
		}
		if from := f.around(r.At); from != to {
			uses = append(uses, Use{Edge: Edge{From: from, To: to, Kind: Names}, Site: Site{f.id, r.At}})
		}
	}
	return uses
}

// referencesIn returns the edges that the references in an extent make.
func (w *workspace) referencesIn(inside *extent) (uses []Use) {
	for _, f := range inside.files {
		for _, r := range w.references(f) {
			if inside.has(f.around(r.At)) {
				uses = append(uses, slices.DeleteFunc(w.bindReference(f, r), func(u Use) bool { return inside.has(u.To) })...)
			}
		}
	}
	return uses
}

// referrers yields the references to a node or its members. Those to a file are to its definitions too,
// since they are no imports that would stand for them.
func (g *Graph) referrers(n index.DefRef, q Query) iter.Seq[Use] {
	return func(yield func(Use) bool) {
		if !q.Kinds.Has(Names) {
			return
		}
		q.Members = q.Members || n.Def == wholeFile
		target := locked(g, func() *extent { return g.w.extentFor(n, q) })
		var uses []Use
		for _, word := range locked(g, func() []string { return g.w.referenceWords(target) }) {
			for to, all := range g.referencesWith(word) {
				if target.has(to) || to == target.constructs {
					uses = append(uses, all...)
				}
			}
		}
		uses = g.w.sortUses(slices.DeleteFunc(uses, func(u Use) bool { return !target.reachedBy(u.Edge) }))
		slices.SortStableFunc(uses, func(a, b Use) int { return strings.Compare(g.w.s.Path(a.Site.File), g.w.s.Path(b.Site.File)) })
		yieldAll(uses, yield)
	}
}

// referenceWords returns the distinct words that a reference into an extent may have.
func (w *workspace) referenceWords(target *extent) (words []string) {
	for n := range target.defs {
		if n.Def == wholeFile || !w.isField(n) && w.file(n.File).language.IsCode() {
			words = append(words, lang.ReferenceWords(w, n)...)
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}

// referencesWith returns, by target, the edges that all the references with a word make. A walk
// asks about thousands of definitions, and many share their name. The caller must not change the result.
func (g *Graph) referencesWith(word string) map[index.DefRef][]Use {
	type key string
	if known, ok := g.w.searched.Load(key(word)); ok {
		return known.(map[index.DefRef][]Use)
	}
	having := locked(g, func() []index.FileID {
		return g.w.sortedFiles(g.w.WithKey(lang.ReferenceKey(word)), g.w.referringWith(word))
	})
	found := make([][]Use, len(having))
	g.share(len(having), func(lane *Graph, i int) {
		if g.ctx.Err() == nil {
			found[i] = locked(lane, func() []Use { return lane.w.bindReferencesWith(lane.w.file(having[i]), word) })
		}
	})
	byTarget := map[index.DefRef][]Use{}
	for _, u := range slices.Concat(found...) {
		byTarget[u.To] = append(byTarget[u.To], u)
	}
	if g.ctx.Err() == nil {
		g.w.searched.Store(key(word), byTarget)
	}
	return byTarget
}

func (w *workspace) bindReferencesWith(f *file, word string) (uses []Use) {
	type key index.FileID
	byWord := memo(w, key(f.id), func() map[string][]lang.Reference {
		byWord := map[string][]lang.Reference{}
		for _, r := range w.references(f) {
			byWord[r.Word()] = append(byWord[r.Word()], r)
		}
		return byWord
	})
	for _, r := range byWord[word] {
		uses = append(uses, w.bindReference(f, r)...)
	}
	return uses
}

// referringWith lists the files whose references are not stored, and whose text has the parts of a word.
func (w *workspace) referringWith(word string) []index.FileID {
	type key string
	return memo(w, key(word), func() (found []index.FileID) {
		var parts []string
		for _, part := range terms.Words(strings.Join(terms.Split(word), " ")) {
			if !unicode.IsDigit(rune(part[0])) {
				parts = append(parts, part)
			}
		}
		if parts == nil && word != lang.AnyWord { // it is too short to be indexed
			return slices.DeleteFunc(slices.Collect(w.s.Files()), func(id index.FileID) bool { return !w.mayRefer(id) })
		}
		for i, part := range parts {
			having := w.referringWithPart(part)
			if i > 0 {
				having = slices.DeleteFunc(slices.Clone(having), func(id index.FileID) bool { return !slices.Contains(found, id) })
			}
			if found = having; len(found) == 0 {
				break
			}
		}
		return found
	})
}

func (w *workspace) referringWithPart(part string) []index.FileID {
	type key string
	return memo(w, key(part), func() (found []index.FileID) {
		for id := range w.s.Having(terms.Whole(part)) {
			if w.mayRefer(id) {
				found = append(found, id)
			}
		}
		return found
	})
}
