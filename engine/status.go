package engine

import (
	"slices"

	"sextant/engine/rank"
	"sextant/index"
	"sextant/index/files"
)

// Status describes what is indexed, and what is not.
type Status struct {
	Root  string `json:"root"`
	Git   bool   `json:"git"`
	Files int    `json:"files"`
	// Languages and Roles count files.
	Languages map[string]int `json:"languages"`
	Roles     map[string]int `json:"roles"`
	Cache     CacheStatus    `json:"cache"`
	// Model names the embedding model in use. It is "" if there is none.
	Model   string       `json:"model"`
	Skipped []files.Skip `json:"skipped"`
}

// CacheStatus says where a workspace's index is kept.
type CacheStatus struct {
	Dir   string `json:"dir"`
	Bytes int64  `json:"bytes"`
}

// StatusOf describes a snapshot of the workspace. The files that it counts and
// lists are those in the folder scope, which is "" for all of them.
func StatusOf(ws *index.Workspace, s *index.Snapshot, scope string) Status {
	inScope := rank.Request{Scope: scope}.InScope
	status := Status{
		Root:      ws.Root().Dir,
		Git:       ws.Root().Git,
		Languages: map[string]int{},
		Roles:     map[string]int{},
		Skipped:   slices.DeleteFunc(s.Skipped(), func(skip files.Skip) bool { return !inScope(skip.Path) }),
	}
	status.Cache.Dir, status.Cache.Bytes = ws.Cache()
	switch model := s.Embedder().(type) {
	case interface{ Name() string }:
		status.Model = model.Name()
	case index.Embedder:
		status.Model = model.ID()
	}
	for f := range s.Files() {
		if inScope(s.Path(f)) {
			status.Files++
			status.Languages[s.Language(f).Name]++
			status.Roles[s.Role(f).String()]++
		}
	}
	return status
}
