package rule

import (
	"iter"
	"maps"
	"slices"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/relpath"
)

// A manifest, such as package.json, is a file whose settings steer imports. It is
// decoded into plain maps and slices, since a setting may take several shapes.

// ValueAt follows keys through nested maps. It returns nil if one is missing.
func ValueAt(value any, keys ...string) any {
	for _, key := range keys {
		table, _ := value.(map[string]any)
		value = table[key]
	}
	return value
}

// Entries yields a map's entries, by key.
func Entries(value any) iter.Seq2[string, any] {
	return func(yield func(string, any) bool) {
		table, _ := value.(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(table)) {
			if !yield(key, table[key]) {
				return
			}
		}
	}
}

// StringsIn lists the strings in a value, at any depth.
func StringsIn(value any) []string {
	var all []string
	switch value := value.(type) {
	case string:
		all = append(all, value)
	case []any:
		for _, v := range value {
			all = append(all, StringsIn(v)...)
		}
	default:
		for _, v := range Entries(value) {
			all = append(all, StringsIn(v)...)
		}
	}
	return all
}

// NearestFile finds a file of the given name in dir or the closest folder above.
func NearestFile(w Workspace, dir, name string) (File, bool) {
	for dir := range relpath.Ancestors(dir) {
		if f, ok := w.Lookup(relpath.Join(dir, name)); ok {
			return f, true
		}
	}
	return NoFile, false
}

// PackageNamed finds the manifest of a kind that declares a package: of
// several, the one nearest to from.
func PackageNamed(w Workspace, kind string, from File, name string) (File, bool) {
	type key struct{ kind string }
	byName := Memo(w, key{kind}, func() map[string][]File {
		byName := map[string][]File{}
		for _, f := range w.WithKey(facts.ManifestKey(kind)) {
			byName[w.Header(f).Package] = append(byName[w.Header(f).Package], f)
		}
		delete(byName, "")
		return byName
	})
	nearest := Best(WithoutTests(w, from, byName[name]), func(f File) int { return relpath.SharedDepth(w.Path(f), PathOf(w, from)) })
	if len(nearest) != 1 {
		return NoFile, false
	}
	return nearest[0], true
}

// AddSetting records a manifest's setting: under key, from maps to each of the targets.
func AddSetting(h *facts.Header, key, from string, targets ...string) {
	for _, target := range targets {
		h.Imports = append(h.Imports, facts.Import{Path: key, Alias: from, Module: target})
	}
}

// Settings returns what AddSetting recorded under key.
func Settings(h *facts.Header, key string) []facts.Import {
	return Filter(h.Imports, func(imp facts.Import) bool { return imp.Path == key })
}

// A Scripted is a Rule whose settings may be programs, which Sextant never runs.
type Scripted interface {
	// Unread lists the settings that say more about imports than could be read.
	Unread(w Workspace) []File
}
