// Package golang describes Go, go.mod and go.work.
package golang

import (
	"github.com/smacker/go-tree-sitter/golang"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/spec"
	"sextant/index/lang/internal/syntax"
)

// The names of the manifests, as files and as languages.
const (
	goMod  = "go.mod"
	goWork = "go.work"
)

// Languages returns the kinds of file that this package describes.
func Languages() []spec.Language {
	return []spec.Language{{
		Name:         "go",
		Extensions:   []string{".go"},
		EditorIDs:    []string{"go"},
		VimFiletypes: []string{"go"},
		TestDirs:     []string{"testdata"},
		TestFiles:    []string{"*_test.go"},
		Runnable:     runnable(),
		Table:        table(),
		Rule:         importRule{},
		Scoping:      scoping(),
		MethodsApart: true,
		Frames: []spec.FrameFormat{{
			Pattern: lazy.Regexp(`^(?P<path>\S.*\.go):(?P<line>\d+)(?: \+0x[0-9a-f]+.*)?$`),
			Clue:    ".go:", PathFirst: true,
		}},
		Conventions: spec.Conventions{
			NameDecorations:  []string{"(", "*", ")"},
			TestPrefixes:     []string{"Benchmark", "Fuzz", "Example"},
			TraceHeadings:    []string{"goroutine "},
			GeneratedEndings: []string{"go.sum", "go.work.sum", ".pb.go", ".pb.gw.go"},
		},

		Compiled:  true,
		Provision: provided,
	}, {
		Name: goMod, FileNames: []string{goMod}, Manifest: readGoMod,
	}, {
		Name: goWork, FileNames: []string{goWork}, Manifest: readGoMod,
	}}
}

// builtins are the common names that the language provides.
var builtins = lazy.Words(`
	_ any append bool byte cap clear close comparable complex complex64 complex128 copy delete error
	float32 float64 imag int int8 int16 int32 int64 len make max min new panic print println real
	recover rune string uint uint8 uint16 uint32 uint64 uintptr`)

func table() *extract.Table {
	return &extract.Table{
		Layers:     layers(),
		Signatures: signatures(),
		Grammar: &syntax.Grammar{
			Load:     golang.GetLanguage,
			Prepare:  withoutNewSyntax,
			Opaque:   "interpreted_string_literal",
			Text:     "interpreted_string_literal raw_string_literal",
			Wrappers: "type_declaration const_declaration var_declaration",
			Literals: "rune_literal",
			Methods:  "method_declaration",
		},
		// Only a package and one of its names can lead to another file.
		Use: func(path []string) []string {
			if len(path) == 1 && builtins()[path[0]] {
				return nil
			}
			return path[:min(len(path), 2)]
		},
		Paths: "selector_expression qualified_type",
		Handlers: map[string]extract.Handler{
			"identifier type_identifier package_identifier": extract.UsedIdentifier,
			"selector_expression qualified_type":            extract.Selection,

			"package_clause": visitPackage,
			"import_spec":    visitImport,
			"function_declaration method_declaration": visitFunction,
			"method_elem":                             visitFunction,
			"func_literal function_type":              visitFunctionLiteral,
			"type_spec type_alias":                    visitType,
			"struct_type":                             extract.FirstChild,
			"field_declaration_list":                  visitFields,
			"field_declaration":                       visitField,
			"type_elem":                               visitEmbeddedInterface,
			"parameter_list type_parameter_list":      visitParameters,
			"var_spec":                                visitVariables(facts.Variable),
			"const_spec":                              visitVariables(facts.Constant),
			"short_var_declaration receive_statement": visitShortVariables,
			"range_clause":                            visitRange,
			"type_switch_statement":                   visitTypeSwitch,
			"call_expression":                         visitCall,
			"composite_literal":                       visitLiteral,

			"type_assertion_expression type_conversion_expression": extract.ValueOf("type"),
			"slice_type array_type implicit_length_array_type":     extract.ListOf(extract.ValueOf("element")),
			"map_type channel_type":                                extract.ListOf(extract.ValueOf("value")),
			"index_expression":                                     extract.ElementOf(extract.FirstChild),
			"unary_expression":                                     visitUnary,

			"pointer_type parenthesized_type parenthesized_expression generic_type slice_expression literal_element": extract.FirstChild,
			"block if_statement for_statement expression_switch_statement expression_case default_case":              extract.Block,
			"communication_case": extract.Block,
		},
	}
}

// runnable describes the files in which go test finds something to run.
func runnable() []spec.Runnable {
	return []spec.Runnable{
		spec.Runs([]string{"*_test.go"}, `^func (\(.*\) )?(Test|Example|Benchmark|Fuzz)|\b(Describe|DescribeTable)\(`),
	}
}
