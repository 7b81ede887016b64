package node

import (
	"strings"

	"sextant/engine/answer"
	"sextant/engine/internal/secret"
	"sextant/index"
)

// SourceOf reads the text of a node of the snapshot.
func SourceOf(s *index.Snapshot, n Node) (*answer.Source, error) {
	text, err := s.Text(n.Ref.File)
	if err != nil {
		return nil, err
	}
	if secret.Withheld(n.Path) {
		return &answer.Source{Withheld: true}, nil
	}
	// The whole file is masked, since a secret's key may be on a line above the node.
	masked := secret.Mask(n.Path, strings.ReplaceAll(string(text), "\r\n", "\n"))
	source := &answer.Source{Line: 1, Lines: strings.Split(strings.TrimSuffix(masked, "\n"), "\n")}
	c := newCatalog(s)
	if !n.IsFile() {
		def := c.def(n.Ref)
		end := min(def.EndLine, len(source.Lines))
		source.Line, source.Lines = def.StartLine, source.Lines[min(def.StartLine-1, end):end]
	}
	for i, def := range c.defsOf(n.Ref.File) {
		if def.Parent == n.Ref.Def && !def.Kind.IsField() {
			source.Members = append(source.Members, c.node(index.DefRef{File: n.Ref.File, Def: i}).Node)
		}
	}
	return source, nil
}
