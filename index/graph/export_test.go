package graph

import "sextant/index"

// New returns a graph that has bound nothing yet.
func New(s *index.Snapshot) *Graph { return newGraph(s) }

// ImporterTries returns how many files Importers would try for f.
func (g *Graph) ImporterTries(f index.FileID) int { return len(g.likelyImporters(f)) }
