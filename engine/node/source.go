package node

import (
	"strings"

	"sextant/engine/internal/secret"
	"sextant/index"
)

// A Source is the text of a node, with its secrets masked as they are in a pack.
type Source struct {
	// Line is the number of the first of Lines. For a definition that is where its
	// comment or its decorators start.
	Line  int
	Lines []string
	// Withheld says that the file may hold secrets, and so there are no lines.
	Withheld bool
	// Members are the definitions directly inside the node, in order.
	Members []Node
}

// SourceOf reads the text of a node of the snapshot.
func SourceOf(s *index.Snapshot, n Node) (*Source, error) {
	text, err := s.Text(n.Ref.File)
	if err != nil {
		return nil, err
	}
	if secret.Withheld(n.Path, text) {
		return &Source{Withheld: true}, nil
	}
	// The whole file is masked, since a secret's key may be on a line above the node.
	masked := secret.Mask(n.Path, strings.ReplaceAll(string(text), "\r\n", "\n"))
	source := &Source{Line: 1, Lines: strings.Split(strings.TrimSuffix(masked, "\n"), "\n")}
	c := newCatalog(s)
	if !n.IsFile() {
		def := c.def(n.Ref)
		end := min(def.EndLine, len(source.Lines))
		source.Line, source.Lines = def.StartLine, source.Lines[min(def.StartLine-1, end):end]
	}
	for i, def := range c.defsOf(n.Ref.File) {
		if def.Parent == n.Ref.Def {
			source.Members = append(source.Members, c.node(index.DefRef{File: n.Ref.File, Def: i}))
		}
	}
	return source, nil
}
