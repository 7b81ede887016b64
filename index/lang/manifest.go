package lang

import (
	"maps"
	"slices"
)

// These helpers read manifests decoded into plain maps and slices, in which a
// setting may take several shapes.

// lookup follows keys through nested maps. It returns nil if one is missing.
func lookup(value any, keys ...string) any {
	for _, key := range keys {
		table, _ := value.(map[string]any)
		value = table[key]
	}
	return value
}

// entries yields a map's entries, by key.
func entries(value any) func(yield func(string, any) bool) {
	return func(yield func(string, any) bool) {
		table, _ := value.(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(table)) {
			if !yield(key, table[key]) {
				return
			}
		}
	}
}

// leaves lists the strings in a value, at any depth.
func leaves(value any) []string {
	var all []string
	switch value := value.(type) {
	case string:
		all = append(all, value)
	case []any:
		for _, v := range value {
			all = append(all, leaves(v)...)
		}
	default:
		for _, v := range entries(value) {
			all = append(all, leaves(v)...)
		}
	}
	return all
}

// set records a manifest's setting: under key, from maps to each of the targets.
func (h *Header) set(key, from string, targets ...string) {
	for _, target := range targets {
		h.Imports = append(h.Imports, Import{Path: key, Alias: from, Module: target})
	}
}

// settings returns what set recorded under key.
func (h *Header) settings(key string) []Import {
	return filter(h.Imports, func(imp Import) bool { return imp.Path == key })
}

// nearestFile finds a file of the given name in dir or the closest folder above.
func nearestFile(w Workspace, dir, name string) (File, bool) {
	for dir := range ancestors(dir) {
		if f, ok := w.Lookup(join(dir, name)); ok {
			return f, true
		}
	}
	return NoFile, false
}

// packageNamed finds the manifest of a kind that declares a package: of
// several, the one nearest to from.
func packageNamed(w Workspace, kind *Language, from File, name string) (File, bool) {
	type key struct{ kind *Language }
	byName := memo(w, key{kind}, func() map[string][]File {
		byName := map[string][]File{}
		for _, f := range w.WithKey(manifestKey(kind.Name)) {
			byName[w.Header(f).Package] = append(byName[w.Header(f).Package], f)
		}
		delete(byName, "")
		return byName
	})
	nearest := Best(visible(w, from, byName[name]), func(f File) int { return sharedDepth(w.Path(f), pathOf(w, from)) })
	if len(nearest) != 1 {
		return NoFile, false
	}
	return nearest[0], true
}
