package definition

import (
	"slices"

	"sextant/index"
	"sextant/index/files"
	"sextant/index/graph"
	"sextant/index/lang"
)

// This file decides what a key under a cursor means: a route, a message, a setting or a template.

// A Key is one that is used or provided under a cursor.
type Key struct {
	Kind lang.Kind
	Text string
	// Providers are all that it surely means, the original of a message first. There are none if
	// nothing provides it, as is usual for an environment variable.
	Providers []index.DefRef
}

// withKey adds to a name what is known of the key around it. A name that code binds keeps its
// definition, unless that is only an accessor which was generated for the key.
func withKey(s *index.Snapshot, f index.FileID, text []byte, offset int, name Name, state graph.State) Name {
	key, at, targets := usedAt(s, f, offset)
	if key == nil {
		key, at, targets = providedAt(s, f, offset, len(name.Targets) == 0 || name.Plain)
	}
	switch {
	case key == nil:
		// Anywhere in a template that names nothing else, references are to the template.
		whole := index.DefRef{File: f, Def: lang.WholeFile}
		if provided := graph.Of(s).Keys(whole); len(provided) > 0 && !s.Language(f).IsCode() && (len(name.Targets) == 0 || name.Plain) {
			name.Key = &Key{provided[0].Kind, provided[0].Key, []index.DefRef{whole}}
		}
	case state == graph.Bound && s.Role(name.Targets[0].File) != files.Generated:
		if name.Start == at.Start && name.End == at.End && name.Targets[0].File == f && key.Kind == lang.Setting {
			name.Key = key // a constant that is also a setting, as in Django
		}
	case len(targets) > 0:
		return Name{Text: string(text[at.Start:at.End]), Start: at.Start, End: at.End, InText: true, Targets: targets, Key: key}
	case len(name.Targets) == 0 || name.Plain:
		name.Key = key
	}
	return name
}

// usedAt returns the key that is used at an offset, and where to go for it.
func usedAt(s *index.Snapshot, f index.FileID, offset int) (key *Key, at lang.KeySpan, targets []index.DefRef) {
	for _, use := range graph.Of(s).KeysAt(f, offset) {
		if key == nil {
			key, at = &Key{Kind: use.Kind, Text: use.Key}, use.At
		}
		for _, p := range use.Found {
			if use.Sure {
				key.Providers = append(key.Providers, p.Node)
			}
		}
		for _, p := range originals(use.Found, use.Sure) {
			targets = append(targets, destinations(s, p.Node)...)
		}
	}
	return key, at, distinct(targets)
}

// originals leaves out the translations of messages.
func originals(found []lang.Provided, sure bool) []lang.Provided {
	if len(found) == 0 || found[0].Kind != lang.Message {
		return found
	}
	if sure {
		return found[:1]
	}
	firstOnShelf := map[string]string{}
	return slices.DeleteFunc(slices.Clone(found), func(p lang.Provided) bool {
		shelf, _ := lang.ShelfOf(p.Path)
		if firstOnShelf[shelf] == "" {
			firstOnShelf[shelf] = p.Path
		}
		return firstOnShelf[shelf] != p.Path
	})
}

// destinations returns the code that a provider leads to, such as a route's handler, or else itself.
func destinations(s *index.Snapshot, provider index.DefRef) (found []index.DefRef) {
	if s.Provider(provider) != nil {
		for _, use := range graph.Of(s).Dependencies(provider, graph.Dispatches) {
			found = append(found, use.To)
		}
	}
	if found == nil {
		return []index.DefRef{provider}
	}
	return found
}

// providedAt is usedAt for a provider. If orInside is set, the text of a message counts as its key.
func providedAt(s *index.Snapshot, f index.FileID, offset int, orInside bool) (key *Key, at lang.KeySpan, targets []index.DefRef) {
	providers, g := s.Layers(f).Providers, graph.Of(s)
	for i, p := range providers {
		if !p.At.Holds(offset) && (!orInside || p.Kind != lang.Message || p.Text == "" || !p.Whole.Holds(offset)) {
			continue
		}
		if key == nil || p.At != at && !at.Holds(offset) {
			key, at, targets = &Key{Kind: p.Kind, Text: p.Key}, p.At, nil
		} else if p.At != at {
			continue
		}
		ref := index.ProviderRef(f, i)
		meant := []index.DefRef{ref}
		switch p.Kind {
		case lang.Message:
			if found, sure := g.FindKey(p.Kind, lang.Sought{Key: p.Key, Style: p.Style, Path: s.Path(f), Test: true}); sure && len(found) > 0 {
				meant = nodesOf(found)
			}
		case lang.Setting: // a variable that a deployment sets stands for the setting that it spells
			found, _ := g.FindKey(p.Kind, lang.Sought{Key: p.Key})
			meant = append(nodesOf(slices.DeleteFunc(found, func(k lang.Provided) bool { return k.Alias != p.Key })), ref)
		}
		key.Providers, targets = distinct(append(append(key.Providers, meant...), ref)), append(targets, destinations(s, meant[0])...)
	}
	return key, at, distinct(targets)
}

func nodesOf(provided []lang.Provided) (nodes []index.DefRef) {
	for _, p := range provided {
		nodes = append(nodes, p.Node)
	}
	return nodes
}

// distinct keeps the first of each node.
func distinct(nodes []index.DefRef) []index.DefRef {
	seen := map[index.DefRef]bool{}
	return slices.DeleteFunc(nodes, func(n index.DefRef) bool {
		defer func() { seen[n] = true }()
		return seen[n]
	})
}
