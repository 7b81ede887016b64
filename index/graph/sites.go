package graph

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"sextant/index"
	"sextant/index/lang"
)

// A Site is where a name is written.
type Site struct {
	File   index.FileID
	Offset int // of the name's first byte
}

// A Position is the line and column of a site. Both count from 1, Column in bytes.
type Position struct{ Line, Column int }

// Position returns the line and column of a site, for which it reads the file once. The
// result is zero if the file has changed since it was indexed.
func (g *Graph) Position(site Site) Position {
	return locked(g, func() Position {
		f := g.w.file(site.File)
		if f.lineStarts == nil {
			f.lineStarts = nonNil(fromText(f.s, f.id, lineStartsPart, lineStarts))
		}
		return positionAt(f.lineStarts, site.Offset)
	})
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

func positionAt(lineStarts []int32, offset int) Position {
	line, _ := slices.BinarySearch(lineStarts, int32(offset)+1)
	if line == 0 {
		return Position{}
	}
	return Position{line, offset - int(lineStarts[line-1]) + 1}
}

// importUses returns the import edges of f with their sites. Those are the imports that
// lead to a file or, if none is needed, the names that do.
func (w *workspace) importUses(f *file) []Use {
	type key index.FileID
	return w.Memo(key(f.id), func() any { return w.findImportUses(f) }).([]Use)
}

func (w *workspace) findImportUses(f *file) []Use {
	written, implied := map[index.FileID][]Site{}, map[index.FileID][]Site{}
	b, edges := w.newBinder(), w.imports(f)
	for _, m := range f.mentions() {
		if m.Role == lang.Imported && m.N == 0 {
			for _, to := range b.filesImported(f, f.importOf(m)) {
				written[to] = append(written[to], Site{f.id, int(m.Offset)})
			}
		}
	}
	if slices.ContainsFunc(edges, func(e Edge) bool { return written[e.To.File] == nil || w.isComponent(e.To) }) {
		for _, m := range f.mentions() {
			for _, u := range b.uses(f, m) {
				implied[u.To.File] = append(implied[u.To.File], Site{f.id, int(m.Offset)})
			}
		}
	}
	var uses []Use
	for _, e := range edges {
		sites := written[e.To.File]
		if sites == nil || w.isComponent(e.To) && implied[e.To.File] != nil { // a component's tags are more useful sites than its import
			sites = implied[e.To.File]
		}
		if sites == nil { // no single name is the cause, so the start of the file stands in
			sites = []Site{{File: f.id}}
		}
		for _, site := range slices.Compact(sites) {
			uses = append(uses, Use{Edge: e, Site: site})
		}
	}
	return uses
}

// filesImported returns the files that one import of f may make it depend on.
func (b *binder) filesImported(f *file, imp lang.Import) []index.FileID {
	if !isDependency(imp) {
		return nil
	}
	set := importSet{b, f, map[index.FileID]string{}}
	start, names := b.importStart(f, imp)
	if end := set.addPath(start, names, true); end.IsModule() && end.Module.File == lang.NoFile {
		set.addWholePackage(end.Module)
	}
	return slices.Collect(maps.Keys(set.via))
}

// holder returns the node that a mention belongs to. That is its scope, except that a
// decorator or an annotation belongs to the Def on which it is written.
func (f *file) holder(m lang.Mention) index.DefRef {
	defs, offset := f.Defs()[:f.firstField()], int(m.Offset)
	i, _ := slices.BinarySearchFunc(defs, offset+1, func(d lang.Def, next int) int { return cmp.Compare(d.Start, next) })
	if i--; i > int(m.Scope) && i >= 0 && m.Role != lang.Imported && offset < defs[i].End && defs[i].Parent == max(int(m.Scope), wholeFile) {
		return f.ref(i)
	}
	return f.ref(int(m.Scope))
}
