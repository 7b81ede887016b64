// Package notebook describes Jupyter notebooks. Their code cells are read as
// Python where they stand in the JSON, so every position is one in the file.
package notebook

import (
	"bytes"

	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/python"
	"sextant/index/lang/internal/spec"
	"sextant/index/lang/internal/syntax"
)

// Languages returns the kinds of file that this package describes.
func Languages() []spec.Language {
	host := python.Languages()[0]
	host.Table.Grammar.Prepare = asPython
	return []spec.Language{{
		Name:         "notebook",
		Extensions:   []string{".ipynb"},
		EditorIDs:    []string{"jupyter"},
		VimFiletypes: []string{"json"}, // which is what Neovim takes a notebook for
		TestFiles:    []string{"test_*.ipynb"},
		Runnable:     []spec.Runnable{spec.Runs([]string{"test_*.ipynb"})},
		Table:        host.Table,
		Rule:         host.Rule,
		Scoping:      host.Scoping,
		Written:      withoutOutputs,
		Conventions: spec.Conventions{
			LongLineExtensions: []string{".ipynb"},
			GeneratedEndings:   []string{"-checkpoint.ipynb"},
			ToolFolders:        []string{".ipynb_checkpoints"},
		},

		Provision: host.Provision,
	}}
}

// inlineData is an image that has been pasted into a cell.
var inlineData = lazy.Regexp(`;base64,[A-Za-z0-9+/=]+`)

// withoutOutputs blanks what nobody wrote: outputs, images and the cells' metadata.
func withoutOutputs(text []byte) []byte {
	text = bytes.Clone(text)
	for _, r := range read(text).unwritten {
		syntax.Blank(text[r.start:r.end])
	}
	for _, m := range inlineData().FindAllIndex(text, -1) {
		syntax.Blank(text[m[0]:m[1]])
	}
	return text
}
