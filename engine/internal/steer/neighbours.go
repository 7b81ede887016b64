package steer

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"sextant/index/graph"
)

// This file finds the files that stand next to those of a precedent.

// importers returns the files that import one of some others.
func (w Workspace) importers(ctx context.Context, paths []string) map[string]tie {
	const maxImporters = 200 // so many would each be too weak a tie to be worth finding
	found, s := map[string]tie{}, w.snapshot
	if s == nil {
		return found
	}
	g := graph.Of(s).WithContext(ctx)
	for _, file := range paths {
		if f, _ := s.Lookup(file); g.ImporterBound(f) <= maxImporters {
			for importer := range g.Importers(f) {
				found[s.Path(importer)] = tie{strength: usesIt, why: "imports " + file}
			}
		}
	}
	return found
}

// namesakes returns the files that differ from one of some spellers only in their extension, as a
// header or a form does.
func (w Workspace) namesakes(spellers map[string]tie) map[string]tie {
	withoutExtension := func(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }
	byStem, found := map[string]string{}, map[string]tie{}
	for _, file := range slices.Sorted(maps.Keys(spellers)) {
		if !strings.HasPrefix(path.Base(file), ".") {
			byStem[withoutExtension(file)] = file
		}
	}
	for file := range w.Paths {
		if speller := byStem[withoutExtension(file)]; speller != "" && spellers[file].strength == 0 {
			found[file] = tie{strength: namedAlike, why: "goes with " + path.Base(speller) + ", which spells the precedent"}
		}
	}
	return found
}

// siblings returns the files beside one whose names start or end with the same word, as
// reply_mailer.rb does beside message_mailer.rb.
func (w Workspace) siblings(of string) map[string]tie {
	found, words := map[string]tie{}, splitName(stemOf(of))
	for file := range w.Paths {
		if path.Dir(file) != path.Dir(of) || len(words) == 0 {
			continue
		}
		if own := splitName(stemOf(file)); len(own) > 0 && (own[0] == words[0] || own[len(own)-1] == words[len(words)-1]) {
			found[file] = tie{strength: namedAlike, why: "is named like " + path.Base(of)}
		}
	}
	return found
}
