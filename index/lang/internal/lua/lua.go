// Package lua describes Lua. A module is the table that its file returns.
package lua

import (
	"slices"
	"strings"

	sitter "github.com/smacker/go-tree-sitter"
	grammar "github.com/tree-sitter-grammars/tree-sitter-lua/bindings/go"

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
		Name:         "lua",
		Extensions:   []string{".lua"},
		Interpreters: []string{"lua", "luajit"},
		EditorIDs:    []string{"lua"},
		VimFiletypes: []string{"lua"},
		TestDirs:     []string{"spec", "test", "tests"},
		TestFiles:    []string{"*_spec.lua", "*_test.lua", "test_*.lua"},
		Runnable:     runnable(),
		Table: &extract.Table{
			Grammar: &syntax.Grammar{
				Load:     func() *sitter.Language { return sitter.NewLanguage(grammar.Language()) },
				Opaque:   "string",
				Text:     "string",
				Wrappers: "variable_declaration",
			},
			Finish: markGlobals,
			Handlers: map[string]extract.Handler{
				"identifier": extract.Identifier,
				"dot_index_expression method_index_expression": extract.Selection,

				"function_declaration":           visitFunction,
				"function_definition":            extract.Block,
				"parameters":                     extract.DeclareAll,
				"variable_declaration":           visitDeclaration,
				"assignment_statement":           visitAssignment,
				"field":                          visitField,
				"function_call":                  visitCall,
				"return_statement":               visitReturn,
				"for_statement do_statement":     extract.Block,
				"while_statement block":          extract.Block,
				"for_generic_clause":             visitLoopHead,
				"for_numeric_clause":             visitLoopHead,
				"parenthesized_expression":       extract.FirstChild,
				"goto_statement label_statement": extract.Ignore,
			},
		},
		Rule:    rule.ByPath{Candidates: candidates, Index: "init"},
		Scoping: rule.Scoping{Family: "lua", Builtins: builtins(), SharedGlobals: true, Hooks: rule.Hooks{Ambient: global}},
		Frames: []spec.FrameFormat{{
			Pattern: lazy.Regexp(`^(?P<path>\S+\.lua):(?P<line>\d+): in (?:(?:function|method|field|local|upvalue) '(?P<function>[^']+)')?`),
			Clue:    ".lua:",
		}},

		Provision: provided,
	}}
}

// candidates stands in for package.path, which is set at run time. It tries each folder around
// the file, and the folders there in which projects keep modules. Below a folder called "lua", names
// start at that, so a sibling is never taken for a library of its name.
func candidates(dir, module string) (paths []string) {
	if strings.HasSuffix(module, ".lua") { // as dofile takes it
		for dir := range relpath.Ancestors(dir) {
			paths = append(paths, relpath.Join(dir, module))
		}
	}
	if i := strings.LastIndex("/"+dir+"/", "/lua/"); i >= 0 {
		dir = dir[:max(i-1, 0)]
	}
	for dir := range relpath.Ancestors(dir) {
		for _, root := range []string{"lua", "", "src", "lib"} {
			file := relpath.Join(dir, root, strings.ReplaceAll(module, ".", "/"))
			paths = append(paths, file+".lua", file+"/init.lua")
		}
	}
	return paths
}

// markGlobals lets other files use the top-level names that are not local.
func markGlobals(x *extract.Extractor, _ syntax.Node) {
	for i, d := range x.Defs {
		_, isLocal := slices.BinarySearch(x.Header.Private, i)
		_, isHidden := slices.BinarySearch(x.Header.Hidden, i)
		if d.Parent < 0 && (d.Owner == "" && d.Kind != facts.Method || d.Owner == "_G") && !isLocal && !isHidden {
			x.MarkAmbient(i)
		}
	}
}

func global(b rule.Binder, f rule.Source, _ facts.Scope, name string) rule.Value {
	return rule.Value{Defs: rule.InNearestFile(b, f.ID(), rule.Globals(b, f, name))}
}

// builtins are the common names that the language provides.
var builtins = lazy.Words(`
	assert coroutine debug error getmetatable io ipairs math next os package pairs pcall print rawget rawset
	require select setmetatable string table tonumber tostring type unpack utf8 xpcall`)

// runnable describes what Busted, LuaUnit and mini.test take.
func runnable() []spec.Runnable {
	return []spec.Runnable{
		spec.Runs([]string{"*_spec.lua", "*_test.lua"}),
		spec.Runs([]string{"test_*.lua"}, `\b(describe|it|new_set)\(|function [\w.:]*[tT]est`),
	}
}
