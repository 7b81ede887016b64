package session

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/internal/steer"
)

// Steering is what a user knows of the answer to a goal.
//
// Each entry is a pattern as in .gitignore, or the absolute name of a file or a folder. In a
// session with several folders, a pattern may start with the name of one of them.
type Steering struct {
	// Scopes join the goal's Scope. A result must be in one of them all.
	Scopes List
	// Exclude leaves files out.
	Exclude List
	// Like gives precedents, each of which may also be a name or a commit. The files that spell
	// one, or that changed when it was added, come first.
	Like List
}

// A List is some strings. In JSON it may also be one string.
type List []string

// UnmarshalJSON reads a string or an array of them.
func (l *List) UnmarshalJSON(text []byte) error {
	var one string
	if json.Unmarshal(text, &one) != nil {
		return json.Unmarshal(text, (*[]string)(l))
	}
	if *l = nil; one != "" {
		*l = List{one}
	}
	return nil
}

// maxEntries bounds the work that one request can ask for.
const maxEntries = 1000

// scopes returns all the scopes of a goal.
func (g Goal) scopes() []string {
	return slices.DeleteFunc(append([]string{string(g.Scope)}, g.Scopes...), func(scope string) bool { return scope == "" })
}

// steeredAreas returns the folders that a goal's scopes leave, unless its steering is at fault.
func (s *Session) steeredAreas(g Goal) (areas []area, _ error) {
	scopes, err := s.entries("scope", g.scopes(), s.scopeEntry)
	if err != nil {
		return nil, err
	}
	excluded, err := s.entries("exclude", g.Exclude, s.patternEntry)
	if err != nil {
		return nil, err
	}
	precedents, err := s.entries("like", g.Like, s.precedentEntry)
	if err != nil {
		return nil, err
	}
	isOpen := len(g.scopes()) == 0 || strings.HasPrefix(g.scopes()[0], "!")
	for _, m := range s.members {
		scope := scopes[m.folder]
		if !isOpen {
			// What only takes back another folder's scope must not open this one.
			for len(scope) > 0 && scope[0].Negated {
				scope = scope[1:]
			}
		}
		if isOpen || len(scope) > 0 {
			areas = append(areas, area{member: m, wishes: steer.Wishes{Scope: scope, Exclude: excluded[m.folder], Like: precedents[m.folder]}})
		}
	}
	return areas, nil
}

// A reading is one entry of a request, for each folder that it is about.
type reading map[*folder]steer.Entry

// entries reads a field of a request for each folder.
func (s *Session) entries(field string, given []string, read func(string) (reading, error)) (map[*folder][]steer.Entry, error) {
	if len(given) > maxEntries {
		return nil, badInput(field, fmt.Errorf("%s has over %d entries", field, maxEntries))
	}
	all := map[*folder][]steer.Entry{}
	for _, text := range given {
		negated := field != "like" && strings.HasPrefix(text, "!") // a precedent is no pattern
		if negated {
			text = text[1:]
		}
		if strings.TrimSpace(text) == "" {
			return nil, badInput(field, fmt.Errorf("%s cannot be empty", field))
		}
		entries, err := read(text)
		if err != nil {
			return nil, badInput(field, err)
		}
		for f, e := range entries {
			if e.Negated = negated; negated {
				e.Shown = "!" + e.Shown
			}
			all[f] = append(all[f], e)
		}
	}
	return all, nil
}

// scopeEntry prefers a folder, as the scope of any other question is, to a pattern.
func (s *Session) scopeEntry(text string) (reading, error) {
	areas, notFolder := s.areas(Scope(text))
	if notFolder == nil {
		entries := reading{}
		for _, a := range areas {
			entries[a.folder] = pathEntry(a.member, a.scope)
		}
		return entries, nil
	}
	if _, err := os.Stat(text); !s.isAnywhere(text) && (err == nil && filepath.IsAbs(text) || strings.HasPrefix(text, "..")) {
		return nil, notFolder // it lies outside, so it is not worth indexing to find that nothing matches
	}
	return s.patternEntry(text)
}

// isAnywhere reports whether a name leads to something inside one of the folders.
func (s *Session) isAnywhere(name string) bool {
	return slices.ContainsFunc(s.members, func(m member) bool {
		_, inside := m.root().PathOf(m.absolute(name))
		return inside || filepath.IsLocal("./"+name) && m.has("./"+name)
	})
}

func (s *Session) patternEntry(text string) (reading, error) {
	entries := s.locate(text)
	for _, e := range entries {
		if err := steer.CheckPattern(e.Text); err != nil && !e.IsPath {
			return nil, err
		}
	}
	return entries, nil
}

func (s *Session) precedentEntry(text string) (reading, error) { return s.locate(text), nil }

// locate returns an entry for the folders that an absolute name, or the name of a folder, leads
// into. Any other entry is for all of them.
func (s *Session) locate(text string) reading {
	entries := reading{}
	for _, m := range s.members {
		path, inside := strings.CutPrefix(filepath.ToSlash(text)+"/", m.name+"/")
		path = strings.TrimRight(path, "/")
		if filepath.IsAbs(text) {
			path, inside = m.root().PathOf(text)
		} else if m.name == "" || !m.has(path) && !steer.IsGlob(path) {
			continue
		}
		if inside && steer.IsGlob(path) && !m.has(path) {
			entries[m.folder] = steer.Entry{Shown: answer.InFolder(m.name, path), Text: "/" + path}
		} else if inside {
			entries[m.folder] = pathEntry(m, path)
		}
	}
	if len(entries) == 0 {
		for _, m := range s.members {
			entries[m.folder] = steer.Entry{Shown: text, Text: text}
		}
	}
	return entries
}

func pathEntry(m member, path string) steer.Entry {
	shown := strings.TrimSuffix(answer.InFolder(m.name, path), "/")
	if shown == "" {
		shown = "."
	}
	return steer.Entry{Shown: shown, Text: path, IsPath: true}
}

// checkSteering adds a warning for each piece of steering that has matched nothing in any
// folder. It refuses a goal none of whose scopes is a folder or matches a file.
func (s *Session) checkSteering(g Goal, inForce []answer.Steer, warnings *[]string) error {
	*warnings = slices.Insert(*warnings, 0, steer.Warnings(inForce)...)
	scopes := g.scopes()
	if len(scopes) == 0 || strings.HasPrefix(scopes[0], "!") ||
		slices.ContainsFunc(inForce, func(s answer.Steer) bool { return s.Kind == answer.SteerScope && s.Files > 0 }) ||
		slices.ContainsFunc(scopes, func(scope string) bool { return len(s.InScope(Scope(scope))) > 0 }) {
		return nil
	}
	return badInput("scope", fmt.Errorf("scope %s: no such folder, and no file matches that pattern", strings.Join(scopes, ", ")))
}
