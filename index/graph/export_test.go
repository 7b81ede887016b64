package graph

import "sextant/index"

// New returns a graph that has bound nothing yet.
func New(s *index.Snapshot) *Graph { return &Graph{w: newWorkspace(s)} }
