package session

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"sextant/engine/internal/steer"
)

// A Scope is a folder that all results must be in. It is a path from the root, or
// an absolute name. The empty scope is the whole workspace.
//
// In a session with several folders, a question goes only to those that have its
// scope. A path may then start with the name of one of them.
type Scope string

// An area is the part of one folder that a question is about.
type area struct {
	member
	// scope is a path from the root, or "" for all of the folder.
	scope string
	// wishes are a goal's steering, its scopes included, as the folder reads it.
	wishes steer.Wishes
}

// ScopePath checks that a scope is a folder of the workspace, and returns its
// path, which is "" for the root. Each question does this with its own scope.
func (s *Session) ScopePath(scope Scope) (string, error) {
	areas, err := s.areas(scope)
	if err != nil {
		return "", err
	}
	return areas[0].scope, nil
}

// InScope returns a session on each folder that has a scope, as [Session.Folders] does.
func (s *Session) InScope(scope Scope) (folders []*Session) {
	areas, _ := s.areas(scope) // no folder has a scope that is at fault
	for _, a := range areas {
		folders = append(folders, a.alone())
	}
	return folders
}

// areas returns a scope in each folder that has it. It fails if none has.
func (s *Session) areas(scope Scope) (areas []area, _ error) {
	members, name := s.route(string(scope))
	var firstErr error
	for _, m := range members {
		if path, err := m.scopePath(name); err == nil {
			areas = append(areas, area{member: m, scope: path})
		} else if firstErr == nil {
			firstErr = err
		}
	}
	switch {
	case len(areas) > 0:
		return areas, nil
	case len(members) > 1:
		return nil, badInput("scope", fmt.Errorf("scope %s: no such folder in any of the workspaces", scope))
	}
	return nil, firstErr
}

// everywhere returns the whole of each folder.
func (s *Session) everywhere() []area {
	areas, _ := s.areas("") // every folder has the empty scope
	return areas
}

// route returns the folders that a path may lie in, and the path within them. That
// is one folder if the path starts with its name, and the rest exists there.
func (s *Session) route(path string) ([]member, string) {
	for _, m := range s.members {
		rest, ok := strings.CutPrefix(filepath.ToSlash(path)+"/", m.name+"/")
		if rest = strings.TrimSuffix(rest, "/"); ok && m.name != "" && m.has(rest) {
			return []member{m}, rest
		}
	}
	return s.members, path
}

func (f *folder) scopePath(scope string) (string, error) {
	if scope == "" {
		return "", nil
	}
	name := f.absolute(scope)
	path, inside := f.root().PathOf(name)
	problem := "the folder is outside"
	if info, err := os.Stat(name); err != nil || !info.IsDir() {
		problem = "no such folder in"
	} else if inside {
		return path, nil
	}
	return "", badInput("scope", fmt.Errorf("scope %s: %s the workspace %s", scope, problem, f.base))
}

// has reports whether there is a file or a folder of some name on disk.
func (f *folder) has(name string) bool {
	_, err := os.Lstat(f.absolute(name))
	return err == nil
}

// absolute returns the absolute form of a name that may be a path from the root.
func (f *folder) absolute(name string) string {
	if name = filepath.FromSlash(name); filepath.IsAbs(name) {
		return name
	}
	return f.root().Abs(name)
}
