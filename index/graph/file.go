package graph

import (
	"slices"

	"sextant/index"
	"sextant/index/files"
	"sextant/index/lang"
)

// A file decodes each part of its facts when that is first needed. It is the
// [lang.Source] that a language's hooks see.
type file struct {
	s        *index.Snapshot
	id       index.FileID
	language *lang.Language

	decoded struct {
		header   *lang.Header
		body     *lang.Body
		defs     []lang.Def
		mentions []lang.Mention
		names    *mentionNames
	}
	mentionScans int              // how often mentionsOf has been called
	spellings    map[string][]int // indexes into mentionNames.names
	lineStarts   []int32

	byName  map[string][]int // indexes into defs
	scans   int              // how often namesakes has been called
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

// ID returns the id of f. A nil f stands for code outside any file.
func (f *file) ID() index.FileID {
	if f == nil {
		return lang.NoFile
	}
	return f.id
}

func (f *file) path() string               { return f.s.Path(f.id) }
func (f *file) isTest() bool               { return f.s.Role(f.id) == files.Test }
func (f *file) scoping() *lang.Scoping     { return &f.language.Scoping }
func (f *file) hooks() *lang.Hooks         { return &f.language.Scoping.Hooks }
func (f *file) Semantics() *lang.Semantics { return &f.language.Semantics }
func (f *file) ref(def int) index.DefRef   { return index.DefRef{File: f.id, Def: max(def, wholeFile)} }

// nonNil turns a nil list into an empty one, so that a field can use nil for "not
// worked out yet".
func nonNil[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// scansBeforeMap is how often a file is searched for a name before it gets a map.
// Most files are searched only a few times. The number was chosen by eye.
const scansBeforeMap = 16

// Named returns the indexes of the Defs with a name, fields aside.
func (f *file) Named(name string) []int {
	all := f.namesakes(name)
	for len(all) > 0 && f.Defs()[all[len(all)-1]].Kind.IsField() {
		all = all[:len(all)-1]
	}
	return slices.Clip(all)
}

// namesakes returns the indexes of all Defs with a name.
func (f *file) namesakes(name string) []int {
	if !f.language.IsCode() {
		return nil // its sections are not names, even if code imports the file
	}
	defs := f.Defs()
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
	for _, i := range f.Named(name) {
		if keep(i, &f.Defs()[i]) {
			found = append(found, f.ref(i))
		}
	}
	return found
}

func (f *file) IsTopLevel(def int) bool {
	d := &f.Defs()[def]
	_, hidden := slices.BinarySearch(f.Header().Hidden, def)
	return d.Owner == "" && d.Kind != lang.Method && !hidden
}

// hasFullName reports whether other files can name a Def without a value to select it from.
func (f *file) hasFullName(def int) bool {
	return f.IsTopLevel(def) || f.scoping().TypesAreNamespaces && lang.StartsUpper(f.Defs()[def].Name)
}

func (f *file) IsPrivate(def int) bool {
	_, private := slices.BinarySearch(f.Header().Private, def)
	return private
}

// SpaceOf returns the name of the namespace around a scope.
func (f *file) SpaceOf(scope lang.Scope) string {
	h := f.Header()
	if scope >= 0 && len(h.Spaces) > 0 {
		scope = h.SpaceAt(f.Defs()[scope].NameStart)
	}
	return h.SpaceName(scope)
}

// Outside returns the scope in which a Def is written.
func (f *file) Outside(def int) lang.Scope {
	d := &f.Defs()[def]
	if d.Parent >= 0 {
		return lang.Scope(d.Parent)
	}
	return f.Header().SpaceAt(d.NameStart)
}

func (f *file) Signature(def int) lang.Signature {
	all := f.Body().Signatures
	if i, ok := slices.BinarySearchFunc(all, def, func(s lang.Signature, def int) int { return s.Def - def }); ok {
		return all[i]
	}
	return lang.Signature{Def: def}
}
