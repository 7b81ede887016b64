// Package shell describes the scripts of sh, Bash and, as far as it is like them, Zsh.
package shell

import (
	"bytes"
	"strings"

	"github.com/smacker/go-tree-sitter/bash"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
	"sextant/index/lang/internal/spec"
	"sextant/index/lang/internal/syntax"
)

// Languages returns the kinds of file that this package describes.
func Languages() []spec.Language {
	return []spec.Language{{
		Name:         "shell",
		Extensions:   []string{".sh", ".bash", ".zsh", ".ksh"},
		Interpreters: []string{"sh", "ash", "bash", "dash", "ksh", "zsh"},
		EditorIDs:    []string{"shellscript", "sh", "bash", "zsh"},
		VimFiletypes: []string{"sh", "bash", "zsh"},
		TestFiles:    []string{"test_*.?", "*_test.?", "*.test.?"},
		Runnable:     runnable(),
		Table: &extract.Table{
			Grammar: &syntax.Grammar{
				Load:     bash.GetLanguage,
				Text:     "string raw_string string_content heredoc_body heredoc_content",
				Wrappers: "declaration_command",
			},
			Handlers: map[string]extract.Handler{
				"function_definition": extract.Definition(facts.Function, extract.Field("name")),
				"command":             visitCommand,
				"variable_assignment": visitAssignment,
				"variable_name":       visitVariable,
			},
		},
		Rule: rule.ByPath{Candidates: func(dir, module string) []string {
			return []string{relpath.Join(dir, module), relpath.Join(module)}
		}},
		Scoping: rule.Scoping{Family: "shell"},
		Frames: []spec.FrameFormat{{
			Pattern: lazy.Regexp(`^(?P<path>\S+\.(?:sh|bash)): line (?P<line>\d+): `),
			Clue:    ": line ",
		}},

		Provision: provided,
	}}
}

// isSetting reports whether a variable's name is in capitals. By custom only such
// variables are shared between scripts, so only they are Defs. Their names also cannot
// clash with those of functions.
func isSetting(name syntax.Node) bool {
	return name.Kind() == "variable_name" && bytes.Equal(name.Bytes(), bytes.ToUpper(name.Bytes())) && bytes.ContainsAny(name.Bytes(), "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
}

// declaresLocal reports whether n is an operand of "local" or its like, in a function.
func declaresLocal(x *extract.Extractor, n syntax.Node) bool {
	command := n.Parent()
	return x.Blocks > 0 && command.Kind() == "declaration_command" &&
		!bytes.HasPrefix(command.Bytes(), []byte("export")) && !bytes.HasPrefix(command.Bytes(), []byte("readonly"))
}

// visitAssignment takes the first assignment at the top level for the definition.
func visitAssignment(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, value := n.Field("name"), n.Field("value")
	switch {
	case !isSetting(name) || n.Parent().Kind() == "command": // "LANG=C sort" sets nothing here
		x.Visit(value)
	case declaresLocal(x, n):
		x.Visit(value)
		x.Declare(name, facts.Unknown)
	case x.AtTopLevel() && !x.Local(name).Declared:
		x.Declare(name, x.Define(n, name, facts.Variable, func() { x.Visit(value) }))
	default:
		x.VisitChildren(n)
	}
	return facts.Unknown
}

func visitVariable(x *extract.Extractor, n syntax.Node) facts.ExprID {
	switch {
	case !isSetting(n):
	case declaresLocal(x, n):
		x.Declare(n, facts.Unknown)
	default:
		extract.Identifier(x, n)
	}
	return facts.Unknown
}

var (
	// runners take a script as their first argument.
	runners = lazy.Words("bash dash exec ksh sh zsh")
	// callers take a function as their first argument.
	callers = lazy.Words("time trap")
)

func visitCommand(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, argument := n.Field("name").First(), n.Field("argument")
	switch word := name.Text(); {
	case word == "source" || word == ".":
		addScript(x, argument, facts.Wildcard|facts.Exported)
	case runners()[word] && !strings.HasPrefix(argument.Text(), "-"):
		addScript(x, argument, 0)
	case strings.Contains(word, "/"):
		addScript(x, name, 0)
	case callers()[word] && argument.Kind() == "word":
		extract.Identifier(x, argument)
	case name.Kind() == "word":
		x.Call(extract.Identifier(x, name), n.Absent())
	}
	return x.VisitChildren(n)
}

// addScript imports the file that a word names. What is computed at its start, as
// in "$(dirname "$0")/lib.sh", is taken for the script's folder or for the root.
func addScript(x *extract.Extractor, word syntax.Node, flags facts.ImportFlags) {
	start := word.Start()
	for n := range word.Descendants {
		if n.KindEndsIn("expansion") || n.Kind() == "command_substitution" {
			start = max(start, n.End())
		}
	}
	file := strings.NewReplacer(`"`, "", "'", "").Replace(string(word.Bytes()[start-word.Start():]))
	file, fromFolder := strings.CutPrefix(file, "/")
	if isComputed := start > word.Start(); isComputed == fromFolder && !strings.ContainsAny(file, "$~") {
		x.AddImport(facts.Import{Module: file, Flags: flags}, word)
	}
}

// runnable describes the scripts that are tests by their name.
func runnable() []spec.Runnable {
	return []spec.Runnable{
		spec.Runs([]string{"test_*.?", "*_test.?", "*.test.?"}),
	}
}
