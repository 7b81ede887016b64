package graph

import (
	"slices"

	"sextant/index"
	"sextant/index/files"
	"sextant/index/lang"
)

// A workspace is a snapshot with what has been decoded from it. It is the
// lang.Workspace that import rules see.
//
// It keeps only what does not depend on the order of questions. What is worked
// out in the middle of a cycle stays in a binder, which serves one question.
type workspace struct {
	s     *index.Snapshot
	files map[index.FileID]*file
	keyed map[string][]lang.File
	memo  map[any]any

	reExports map[reExport]value
	// settledLineages are those that every binder would find.
	settledLineages map[index.DefRef]lineage
	// usesByName holds all that each name was found to mean, in any file.
	usesByName map[string]map[index.DefRef][]use
}

func newWorkspace(s *index.Snapshot) *workspace {
	return &workspace{
		s: s, files: map[index.FileID]*file{}, reExports: map[reExport]value{},
		keyed: map[string][]lang.File{}, memo: map[any]any{},
		settledLineages: map[index.DefRef]lineage{}, usesByName: map[string]map[index.DefRef][]use{},
	}
}

func convert[To, From ~int32](files []From) []To {
	converted := make([]To, len(files))
	for i, f := range files {
		converted[i] = To(f)
	}
	return converted
}

func (w *workspace) Lookup(path string) (lang.File, bool) {
	f, ok := w.s.Lookup(path)
	return lang.File(f), ok
}

func (w *workspace) Path(f lang.File) string         { return w.s.Path(index.FileID(f)) }
func (w *workspace) IsTest(f lang.File) bool         { return w.s.Role(index.FileID(f)) == files.Test }
func (w *workspace) Header(f lang.File) *lang.Header { return w.file(index.FileID(f)).header() }
func (w *workspace) HasDir(dir string) bool          { return w.s.HasDir(dir) }
func (w *workspace) InDir(dir string) []lang.File    { return convert[lang.File](w.s.InDir(dir)) }
func (w *workspace) Named(base string) []lang.File   { return convert[lang.File](w.s.Named(base)) }

func (w *workspace) WithKey(key string) []lang.File {
	found, ok := w.keyed[key]
	if !ok {
		found = convert[lang.File](w.s.WithKey(key))
		w.keyed[key] = found
	}
	return found
}

func (w *workspace) HasKey(key string) bool {
	type hasKey string
	return w.Memo(hasKey(key), func() any { return w.s.CountKey(key) > 0 }).(bool)
}

func (w *workspace) Defining(name string, keep func(path string) bool) []lang.File {
	var found []index.FileID
	for _, hit := range w.s.Defining(name) {
		if keep(w.s.Path(hit.File)) {
			found = append(found, hit.File)
		}
	}
	return convert[lang.File](slices.Compact(w.s.SortByPath(found)))
}

func (w *workspace) TopLevel(id lang.File, space, name string) (kind lang.Kind, private, ok bool) {
	f := w.file(index.FileID(id))
	for _, d := range f.named(name) {
		if f.isTopLevel(d) && f.spaceOf(lang.Scope(d)) == space && (!ok || private) {
			kind, private, ok = f.defs()[d].Kind, f.isPrivate(d), true
		}
	}
	return kind, private, ok
}

func (w *workspace) TopLevelNames(id lang.File) []string {
	f := w.file(index.FileID(id))
	var names []string
	for i, d := range f.defs() {
		if f.hasFullName(i) {
			names = append(names, d.Name)
		}
	}
	return names
}

func (w *workspace) Memo(key any, build func() any) any {
	value, ok := w.memo[key]
	if !ok {
		value = build()
		w.memo[key] = value
	}
	return value
}

// A file decodes each part of its facts when that is first needed.
type file struct {
	s        *index.Snapshot
	id       index.FileID
	language *lang.Language

	decoded struct {
		header   *lang.Header
		body     *lang.Body
		defs     []lang.Def
		mentions []lang.Mention
	}
	mentionScans   int                // how often mentionsOf has been called
	mentionsByName map[string][]int32 // indexes into mentions
	lineStarts     []int32

	byName  map[string][]int // indexes into defs
	scans   int              // how often named has been called
	aliases []string         // parallel to the imports of the header

	imports   []Edge
	importers []index.FileID
}

func (w *workspace) file(id index.FileID) *file {
	f, ok := w.files[id]
	if !ok {
		f = &file{s: w.s, id: id, language: w.s.Language(id)}
		w.files[id] = f
	}
	return f
}

// langFile returns f as import rules know it. A nil f stands outside any file.
func (f *file) langFile() lang.File {
	if f == nil {
		return lang.NoFile
	}
	return lang.File(f.id)
}

func (f *file) path() string             { return f.s.Path(f.id) }
func (f *file) isTest() bool             { return f.s.Role(f.id) == files.Test }
func (f *file) scoping() *lang.Scoping   { return &f.language.Scoping }
func (f *file) ref(def int) index.DefRef { return index.DefRef{File: f.id, Def: max(def, wholeFile)} }

// nonNil lets nil mean that a list has not been worked out yet.
func nonNil[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// scansBeforeMap is how often a file is searched for a name before it gets a map.
// Most files are searched only a few times. The number was chosen by eye.
const scansBeforeMap = 16

// named returns the indexes of the Defs with a name.
func (f *file) named(name string) []int {
	if !f.language.IsCode() {
		return nil // its sections are not names, even if code imports the file
	}
	defs := f.defs()
	if f.scans++; f.scans <= scansBeforeMap {
		var found []int
		for i := range defs {
			if defs[i].Name == name {
				found = append(found, i)
			}
		}
		return found
	}
	if f.byName == nil {
		f.byName = make(map[string][]int, len(defs))
		for i := range defs {
			f.byName[defs[i].Name] = append(f.byName[defs[i].Name], i)
		}
	}
	return f.byName[name]
}

// refs returns the Defs with a name that keep accepts.
func (f *file) refs(name string, keep func(i int, d *lang.Def) bool) []index.DefRef {
	var found []index.DefRef
	for _, i := range f.named(name) {
		if keep(i, &f.defs()[i]) {
			found = append(found, f.ref(i))
		}
	}
	return found
}

func (f *file) isTopLevel(def int) bool {
	d := &f.defs()[def]
	_, hidden := slices.BinarySearch(f.header().Hidden, def)
	return d.Owner == "" && d.Kind != lang.Method && !hidden
}

func (f *file) isPrivate(def int) bool {
	_, private := slices.BinarySearch(f.header().Private, def)
	return private
}

// spaceOf returns the name of the namespace around a scope.
func (f *file) spaceOf(scope lang.Scope) string {
	h := f.header()
	if scope >= 0 && len(h.Spaces) > 0 {
		scope = h.SpaceAt(f.defs()[scope].NameStart)
	}
	return h.SpaceName(scope)
}

// outside returns the scope in which a Def is written.
func (f *file) outside(def int) lang.Scope {
	d := &f.defs()[def]
	if d.Parent >= 0 {
		return lang.Scope(d.Parent)
	}
	return f.header().SpaceAt(d.NameStart)
}

func (f *file) signature(def int) lang.Signature {
	all := f.body().Signatures
	if i, ok := slices.BinarySearchFunc(all, def, func(s lang.Signature, def int) int { return s.Def - def }); ok {
		return all[i]
	}
	return lang.Signature{Def: def}
}
