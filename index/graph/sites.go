package graph

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"sextant/index"
	"sextant/index/lang"
)

// A Site is where a name starts.
type Site struct {
	File   index.FileID
	Offset int // in bytes
	// Line and Column count from 1, Column in bytes. Both are 0 if the file has
	// changed since it was indexed.
	Line, Column int
}

// site gives an offset its line and column.
func (f *file) site(offset int) Site {
	if f.lineStarts == nil {
		f.lineStarts = nonNil(fromText(f.s, f.id, lineStartsPart, lineStarts))
	}
	return siteAt(f.id, f.lineStarts, offset)
}

func lineStarts(text []byte) []int32 {
	starts := make([]int32, 1, 1+bytes.Count(text, []byte{'\n'}))
	for at := 0; ; {
		i := bytes.IndexByte(text[at:], '\n')
		if i < 0 {
			return starts
		}
		at += i + 1
		starts = append(starts, int32(at))
	}
}

func siteAt(f index.FileID, lineStarts []int32, offset int) Site {
	site := Site{File: f, Offset: offset}
	if site.Line, _ = slices.BinarySearch(lineStarts, int32(offset)+1); site.Line > 0 {
		site.Column = offset - int(lineStarts[site.Line-1]) + 1
	}
	return site
}

// ImportLink returns the link between two files, where Imports or Importers has
// said that there is one. Its sites are the imports that lead to the file or, if
// none is needed, the names that do.
func (g *Graph) ImportLink(from, to index.FileID) Link {
	return locked(g, func() Link {
		for _, link := range g.w.importLinks(g.w.file(from)) {
			if link.To.File == to {
				link.Sites = slices.Clone(link.Sites)
				return link
			}
		}
		return Link{}
	})
}

// importLinks returns the import edges of f with their sites.
func (w *workspace) importLinks(f *file) []Link {
	type key index.FileID
	return w.Memo(key(f.id), func() any { return w.findImportLinks(f) }).([]Link)
}

func (w *workspace) findImportLinks(f *file) []Link {
	written, implied := map[index.FileID][]Site{}, map[index.FileID][]Site{}
	b, edges := w.newBinder(), w.imports(f)
	for _, m := range f.mentions() {
		if m.Role == lang.Imported && m.N == 0 {
			for _, to := range b.filesImported(f, f.importOf(m)) {
				written[to] = append(written[to], f.site(int(m.Offset)))
			}
		}
	}
	if slices.ContainsFunc(edges, func(e Edge) bool { return written[e.To.File] == nil || w.isComponent(e.To) }) {
		for _, m := range f.mentions() {
			for _, u := range b.uses(f, m) {
				implied[u.to.File] = append(implied[u.to.File], f.site(int(m.Offset)))
			}
		}
	}
	links := make([]Link, len(edges))
	for i, e := range edges {
		sites := written[e.To.File]
		if sites == nil || w.isComponent(e.To) && implied[e.To.File] != nil { // a tag says more than its import
			sites = implied[e.To.File]
		}
		if sites == nil { // only a module's name leads there
			sites = []Site{f.site(0)}
		}
		links[i] = Link{Edge: e, Sites: slices.Compact(sites)}
	}
	return links
}

// filesImported returns the files that one import of f may make it depend on.
func (b *binder) filesImported(f *file, imp lang.Import) []index.FileID {
	if !isDependency(imp) {
		return nil
	}
	set := importSet{b, f, map[index.FileID]string{}}
	start, names := b.importStart(f, imp)
	if end := set.addPath(start, names, true); end.isModule() && end.module.File == lang.NoFile {
		set.addWholePackage(end.module)
	}
	return slices.Collect(maps.Keys(set.via))
}

// holder returns the node that a mention is part of. That is its scope, unless it
// is written on a Def inside that, as a decorator is.
func (f *file) holder(m lang.Mention) index.DefRef {
	defs, offset := f.defs(), int(m.Offset)
	i, _ := slices.BinarySearchFunc(defs, offset+1, func(d lang.Def, next int) int { return cmp.Compare(d.Start, next) })
	if i--; i > int(m.Scope) && i >= 0 && m.Role != lang.Imported && offset < defs[i].End && defs[i].Parent == max(int(m.Scope), wholeFile) {
		return f.ref(i)
	}
	return f.ref(int(m.Scope))
}
