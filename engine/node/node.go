// Package node resolves a reference (an id, a name, a qualified name or a
// path) to a file or a definition, preferring source to tests, and follows
// the graph from there. Every feature that takes a name goes through it.
package node

import (
	"path"
	"strings"

	"sextant/index"
	"sextant/index/files"
	"sextant/index/lang"
)

// A Node is a file or a definition.
type Node struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Kind is a [lang.Kind], or "module" for a file.
	Kind   string `json:"kind"`
	Path   string `json:"path"`
	Line   int    `json:"line"`
	IsTest bool   `json:"is_test"`
	// Match and Score say how well a reference fitted. They are zero for a
	// node that was reached through the graph.
	Match string `json:"match,omitempty"`
	Score int    `json:"score,omitempty"`
	// Ref is valid only in the snapshot that the node came from.
	Ref index.DefRef `json:"-"`
}

// IsFile reports whether the node is a whole file.
func (n Node) IsFile() bool { return n.Kind == fileKind }

// IsExact reports whether the reference was the node's id or its whole name.
func (n Node) IsExact() bool { return n.Score >= int(exactName) }

// Qualified returns the name as the id has it, such as "Cart.total#2". For a
// file that is its path.
func (n Node) Qualified() string {
	if n.IsFile() {
		return n.Path
	}
	_, qualified, _ := strings.Cut(n.ID, ":"+n.Path+":")
	return qualified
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
		defs = c.s.Defs(f)
		c.defs[f] = defs
	}
	return defs
}

func (c *catalog) idsOf(f index.FileID) []string {
	ids, ok := c.ids[f]
	if !ok {
		ids = lang.IDs(c.s.Path(f), c.defsOf(f))
		c.ids[f] = ids
	}
	return ids
}

func (c *catalog) def(ref index.DefRef) lang.Def { return c.defsOf(ref.File)[ref.Def] }

func (c *catalog) inTestFile(f index.FileID) bool { return c.s.Role(f) == files.Test }

func (c *catalog) node(ref index.DefRef) Node {
	n := Node{Path: c.s.Path(ref.File), IsTest: c.inTestFile(ref.File), Ref: ref}
	if ref.Def == wholeFile {
		n.ID, n.Name, n.Kind, n.Line = filePrefix+":"+n.Path, path.Base(n.Path), fileKind, 1
		return n
	}
	def := c.def(ref)
	n.ID, n.Name, n.Kind, n.Line = c.idsOf(ref.File)[ref.Def], def.Name, def.Kind.String(), def.Line
	n.IsTest = n.IsTest || def.Test
	return n
}
