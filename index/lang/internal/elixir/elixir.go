// Package elixir describes Elixir.
//
// Its grammar has only calls and operators, so a definition is a call of def.
// Aliases are expanded as a file is read, which leaves every module a full name.
package elixir

import (
	"github.com/smacker/go-tree-sitter/elixir"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/fullname"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/plain"
	"sextant/index/lang/internal/spec"
	"sextant/index/lang/internal/syntax"
)

// Languages returns the kinds of file that this package describes.
func Languages() []spec.Language {
	return []spec.Language{{
		Name:         "elixir",
		Extensions:   []string{".ex", ".exs"},
		Interpreters: []string{"elixir"},
		Marks:        heexMarks(),
		EditorIDs:    []string{"elixir"},
		VimFiletypes: []string{"elixir"},
		TestDirs:     []string{"test"},
		TestFiles:    []string{"*_test.exs"},
		Runnable:     runnable(),
		Table:        table(),
		Rule:         fullname.Rule{Family: "elixir"},
		Scoping:      scoping(),
		Frames: []spec.FrameFormat{{
			Pattern: lazy.Regexp(`^(?:\(\w+(?: \S+)?\) )?(?P<path>\S+\.(?:exs?|h?eex)):(?P<line>\d+): (?:\(\w+\)$|(?:anonymous fn/\d+ in )?(?P<function>[A-Z][\w.]*[?!]?)(?:/\d+$|\(|\."))`),
			Clue:    "ex",
		}},
		Conventions: spec.Conventions{
			NameEndings:    []string{"?", "!"},
			ArityMarks:     []string{"/"},
			CommentOpeners: []string{"#"},
			ToolFolders:    []string{".elixir_ls"},
		},

		Provision: provided,
	}, plain.Template(".heex .eex .leex", heexMarks())}
}

// builtins are the common names that the language provides.
var builtins = lazy.Words(`
	apply byte_size elem get_in hd inspect is_atom is_binary is_function is_integer is_list is_map is_nil
	length map_size max min put_in raise self send spawn then tl to_string update_in`)

func table() *extract.Table {
	return &extract.Table{
		Signatures: signatures(),
		Layers:     layers(),
		Grammar: &syntax.Grammar{
			Load:           elixir.GetLanguage,
			Text:           "string charlist sigil quoted_content atom",
			Literals:       "char",
			EndedFunctions: "def defp defmacro defmacrop test",
		},
		Handlers: map[string]extract.Handler{
			"call":                        visitCall,
			"alias dot":                   visitModule,
			"identifier":                  visitIdentifier,
			"map":                         visitMap,
			"stab_clause":                 visitStabClause,
			"sigil":                       visitSigil,
			"binary_operator":             visitBinary,
			"unary_operator":              visitUnary,
			"do_block anonymous_function": visitBlock,
		},
	}
}

// runnable describes what mix test takes.
func runnable() []spec.Runnable {
	return []spec.Runnable{
		spec.Runs([]string{"*_test.exs"}),
	}
}
