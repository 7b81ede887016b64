// Package node resolves a reference (an id, a name, a qualified name or a
// path) to a file or a definition, preferring source to tests, and follows
// the graph from there. Every feature that takes a name goes through it.
package node

import (
	"path"

	"sextant/engine/answer"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/lang"
)

// A Node is a file or a definition, and where to find it in a snapshot.
type Node struct {
	answer.Node
	// Ref is valid only in the snapshot that the node came from.
	Ref index.DefRef
}

const (
	fileKind   = "module"
	filePrefix = "mod"
	wholeFile  = -1 // the DefRef.Def of a file
)

// Of describes a file or a definition of the snapshot.
func Of(s *index.Snapshot, ref index.DefRef) Node {
	return newCatalog(s).node(ref)
}

// A catalog describes nodes, and decodes each file once for a request.
type catalog struct {
	s    *index.Snapshot
	defs map[index.FileID][]lang.Def
	ids  map[index.FileID][]string
}

func newCatalog(s *index.Snapshot) *catalog {
	return &catalog{s, map[index.FileID][]lang.Def{}, map[index.FileID][]string{}}
}

func (c *catalog) defsOf(f index.FileID) []lang.Def {
	defs, ok := c.defs[f]
	if !ok {
		defs = c.s.KeptDefs(f)
		c.defs[f] = defs
	}
	return defs
}

func (c *catalog) idsOf(f index.FileID) []string {
	ids, ok := c.ids[f]
	if !ok {
		type key struct{}
		ids = c.s.FileMemo(f, key{}, func() any { return lang.IDs(c.s.Path(f), c.defsOf(f)) }).([]string)
		c.ids[f] = ids
	}
	return ids
}

func (c *catalog) def(ref index.DefRef) lang.Def {
	if i, ok := index.ProviderIndex(ref); ok {
		defs, _ := c.providersOf(ref.File)
		return defs[i]
	}
	return c.defsOf(ref.File)[ref.Def]
}

func (c *catalog) inTestFile(f index.FileID) bool { return c.s.Role(f) == files.Test }

func (c *catalog) node(ref index.DefRef) Node {
	n := Node{answer.Node{Path: c.s.Path(ref.File), IsTest: c.inTestFile(ref.File)}, ref}
	if ref.Def == wholeFile {
		n.ID, n.Name, n.Kind, n.Line = filePrefix+":"+n.Path, path.Base(n.Path), fileKind, 1
		return n
	}
	if i, ok := index.ProviderIndex(ref); ok {
		c.describeProvider(&n, i)
		return n
	}
	def := c.def(ref)
	n.ID, n.Name, n.Kind, n.Line = c.idsOf(ref.File)[ref.Def], def.Name, def.Kind.String(), def.Line
	n.Owner, n.IsTest = def.Owner, n.IsTest || def.Test
	return n
}

// AllOf describes a file's definitions, fields aside, in the order of [index.Snapshot.Defs].
func AllOf(s *index.Snapshot, f index.FileID) []answer.Node {
	c := newCatalog(s)
	nodes := make([]answer.Node, len(s.Defs(f)))
	for i := range nodes {
		nodes[i] = c.node(index.DefRef{File: f, Def: i}).Node
	}
	return nodes
}
