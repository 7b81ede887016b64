package session

import (
	"fmt"
	"slices"
	"strings"

	"sextant/engine/internal/secret"
	"sextant/engine/node"
	"sextant/index"
)

// maskWarnings names the files whose excerpts, in found or among the possible uses,
// have had a value masked.
func maskWarnings(s *index.Snapshot, found *NodeResult, possible []node.PossibleUse) []string {
	var paths []string
	note := func(path, excerpt string) {
		if strings.Contains(excerpt, secret.Masked) && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	if found.Source != nil {
		for _, line := range found.Source.Lines {
			note(found.Node.Path, line)
		}
	}
	if found.Occurrences != nil {
		for _, line := range found.Occurrences.Lines {
			note(line.Path, line.Text)
		}
	}
	for _, use := range possible {
		note(use.Path, use.Text)
	}
	// A file may spell the mask itself.
	paths = slices.DeleteFunc(paths, func(path string) bool {
		f, _ := s.Lookup(path)
		text, err := s.Text(f)
		return err == nil && secret.Mask(path, string(text)) == string(text)
	})
	if len(paths) == 0 {
		return nil
	}
	const mostNamed = 3 // an agent's answer has few tokens to spare
	list := strings.Join(paths[:min(len(paths), mostNamed)], ", ")
	if more := len(paths) - mostNamed; more > 0 {
		list += fmt.Sprintf(" and %d more", more)
	}
	return []string{"masked what may be secrets in " + list}
}
