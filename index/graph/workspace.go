package graph

import (
	"slices"
	"sync"

	"sextant/index"
	"sextant/index/files"
	"sextant/index/lang"
)

// A workspace is a snapshot with what has been decoded from it. It is the
// [lang.Workspace] that a language's rule sees.
//
// It keeps only results that do not depend on the order of questions. A result that
// was worked out inside a cycle stays in its binder, which serves one question.
type workspace struct {
	s     *index.Snapshot
	files map[index.FileID]*file
	keyed map[string][]index.FileID
	memo  map[any]any
	spare *binder // see spareBinder

	reExports map[reExport]value
	// referring keeps the results of mayRefer.
	referring map[index.FileID]bool
	// settledLineages are those that every binder would find.
	settledLineages map[index.DefRef]lineage
	// searched holds all that a name, or the word of a reference, was found to mean in any file,
	// as a map from targets to uses. All lanes share it.
	searched *sync.Map
}

func newWorkspace(s *index.Snapshot, searched *sync.Map) *workspace {
	return &workspace{
		s: s, files: map[index.FileID]*file{}, reExports: map[reExport]value{},
		keyed: map[string][]index.FileID{}, memo: map[any]any{}, referring: map[index.FileID]bool{},
		settledLineages: map[index.DefRef]lineage{}, searched: searched,
	}
}

func (w *workspace) Lookup(path string) (index.FileID, bool) { return w.s.Lookup(path) }

func (w *workspace) Path(f index.FileID) string         { return w.s.Path(f) }
func (w *workspace) IsTest(f index.FileID) bool         { return w.s.Role(f) == files.Test }
func (w *workspace) Header(f index.FileID) *lang.Header { return w.file(f).Header() }
func (w *workspace) Source(f index.FileID) lang.Source  { return w.file(f) }
func (w *workspace) Under(dir string) []index.FileID    { return w.s.Under(dir) }
func (w *workspace) HasDir(dir string) bool             { return w.s.HasDir(dir) }
func (w *workspace) InDir(dir string) []index.FileID    { return w.s.InDir(dir) }
func (w *workspace) Named(base string) []index.FileID   { return w.s.Named(base) }

func (w *workspace) WithKey(key string) []index.FileID {
	found, ok := w.keyed[key]
	if !ok {
		found = w.s.WithKey(key)
		w.keyed[key] = found
	}
	return found
}

func (w *workspace) HasKey(key string) bool {
	type hasKey string
	return w.Memo(hasKey(key), func() any { return w.s.CountKey(key) > 0 }).(bool)
}

func (w *workspace) Defining(name string, keep func(path string) bool) []index.FileID {
	var found []index.FileID
	for _, hit := range w.s.Defining(name) {
		if keep(w.s.Path(hit.File)) {
			found = append(found, hit.File)
		}
	}
	return slices.Compact(w.s.SortByPath(found))
}

func (w *workspace) Mentioning(family, name string) []index.FileID {
	return slices.DeleteFunc(w.mayMention(name), func(f index.FileID) bool { return w.s.Language(f).Scoping.Family != family })
}

func (w *workspace) TopLevel(id index.FileID, space, name string) (kind lang.Kind, private, ok bool) {
	f := w.file(id)
	for _, d := range f.Named(name) {
		if f.IsTopLevel(d) && f.SpaceOf(lang.Scope(d)) == space && (!ok || private) {
			kind, private, ok = f.Defs()[d].Kind, f.IsPrivate(d), true
		}
	}
	return kind, private, ok
}

func (w *workspace) TopLevelNames(id index.FileID) []string {
	f := w.file(id)
	var names []string
	for i, d := range f.Defs() {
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
