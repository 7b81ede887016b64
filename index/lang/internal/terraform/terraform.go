// Package terraform describes Terraform and OpenTofu. A definition goes by its
// address, such as "var.region" or "aws_vpc.main", and a folder is one module.
package terraform

import (
	"github.com/smacker/go-tree-sitter/hcl"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/rule"
	"sextant/index/lang/internal/spec"
	"sextant/index/lang/internal/syntax"
)

var extensions = []string{".tf", ".tofu"}

// Languages returns the kinds of file that this package describes.
func Languages() []spec.Language {
	return []spec.Language{{
		Name:         "terraform",
		Extensions:   extensions,
		EditorIDs:    []string{"terraform", "opentofu"},
		VimFiletypes: []string{"terraform", "tf", "opentofu"},
		Table: &extract.Table{
			Grammar: &syntax.Grammar{Load: hcl.GetLanguage, Text: "template_literal", RunOn: "config_file"},
			Handlers: map[string]extract.Handler{
				"block":                        visitBlock,
				"variable_expr":                visitAddress,
				"for_expr template_for":        extract.Block,
				"for_intro template_for_start": visitLoopHead,
			},
		},
		Rule:    folderRule{},
		Scoping: rule.Scoping{Family: "terraform", ImportsByUse: true},
		Frames: []spec.FrameFormat{{
			Pattern: lazy.Regexp(`^(?:│\s*)?on (?P<path>\S+\.(?:tf|tofu)) line (?P<line>\d+)[,:]`),
			Clue:    " line ",
		}},
		Conventions: spec.Conventions{VendorFolders: []string{".terraform"}, ToolFolders: []string{".terraform"}},

		Provision: provided,
	}}
}
