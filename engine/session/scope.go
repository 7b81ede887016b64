package session

import (
	"fmt"
	"os"
	"path/filepath"
)

// A Scope is a folder that all results must be in. It is a path from the root, or
// an absolute name. The empty scope is the whole workspace.
type Scope string

// ScopePath checks that a scope is a folder of the workspace, and returns its
// path, which is "" for the root. Each question does this with its own scope.
func (s *Session) ScopePath(scope Scope) (string, error) {
	if scope == "" {
		return "", nil
	}
	name := filepath.FromSlash(string(scope))
	if !filepath.IsAbs(name) {
		name = s.Root().Abs(name)
	}
	path, inside := s.Root().PathOf(name)
	problem := "the folder is outside"
	if info, err := os.Stat(name); err != nil || !info.IsDir() {
		problem = "no such folder in"
	} else if inside {
		return path, nil
	}
	return "", badInput("scope", fmt.Errorf("scope %s: %s the workspace %s", scope, problem, s.base))
}
