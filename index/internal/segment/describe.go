package segment

import (
	"github.com/zeebo/xxh3"

	"sextant/index/files"
	"sextant/index/internal/store"
)

// Describe returns what can be told of a text without parsing it.
func Describe(path string, text files.Text, formats files.Formats) File {
	f := File{Path: path, Hash: xxh3.Hash(text.Bytes), Traits: formats.TraitsOf(path, text.Bytes), Garbled: text.Garbled}
	f.Role = f.RoleAt(path)
	if files.Minified(path, text.Bytes) {
		f.Skip = files.MinifiedText
	}
	return f
}

// TestPatterns are the user's globs for which files are tests, as files.MatchAny reads
// them. What they decide is not stored, so changing them parses nothing.
type TestPatterns struct{ Tests, NotTests []string }

// Open is the function [Open], with the patterns applied to the roles of the files.
func (p TestPatterns) Open(stored *store.File) (*Segment, error) {
	seg, err := Open(stored)
	if err != nil {
		return nil, err
	}
	for i := range seg.Files {
		switch f := &seg.Files[i]; {
		case files.MatchAny(p.NotTests, f.Path):
			if f.Role == files.Test {
				f.Role = f.NonTestRoleAt(f.Path)
			}
		case files.MatchAny(p.Tests, f.Path):
			f.Role = files.Test
		}
	}
	return seg, nil
}
