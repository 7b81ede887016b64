// Package rust describes Rust and Cargo.toml.
package rust

import (
	"github.com/smacker/go-tree-sitter/rust"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/rule"
	"sextant/index/lang/internal/spec"
	"sextant/index/lang/internal/syntax"
)

const cargo = "cargo"

// Languages returns the kinds of file that this package describes.
func Languages() []spec.Language {
	return []spec.Language{{
		Name:         "rust",
		Extensions:   []string{".rs"},
		EditorIDs:    []string{"rust"},
		VimFiletypes: []string{"rust"},
		TestDirs:     []string{"tests"},
		TestFiles:    []string{"*_test.rs", "tests.rs"},
		Runnable:     runnable(),
		Table:        table(),
		Rule:         importRule{},
		Scoping:      rule.Scoping{Family: "rust", ReExports: true, FieldsApart: true, ClosedSpaces: true, ChainedImports: true, ParentModule: "super", Builtins: builtins()},
		MethodsApart: true,
		// The lines of a backtrace, "at src/main.rs:3:1", are read as those of Node are.
		Frames: []spec.FrameFormat{{
			Pattern: lazy.Regexp(`panicked at (?:'.*', )?(?P<path>\S+\.rs):(?P<line>\d+)`),
			Clue:    "panicked at",
		}},
		Conventions: spec.Conventions{
			ScopeSeparators: []string{"::"},
			CallMarks:       []string{facts.MacroMark},
			RootModules:     []string{"crate"},
			FolderStems:     []string{"mod"},
			TargetOwners:    []string{"Cargo.toml"},
		},

		Compiled:  true,
		Provision: provided,
	}, {
		Name: cargo, FileNames: []string{"Cargo.toml"}, Manifest: readCargo,
	}}
}

// builtins are the common names that the language provides.
var builtins = lazy.Words(`
	AsRef Box Clone Copy Default Drop Eq Err Fn FnMut FnOnce From Into IntoIterator Iterator None Ok
	Option Ord PartialEq PartialOrd Result Send Sized Some String Sync ToString Unpin Vec alloc core
	drop std assert! assert_eq! assert_ne! debug_assert! eprintln! format! matches! panic! println!
	todo! unreachable! vec! write! writeln!`)

func table() *extract.Table {
	return &extract.Table{
		Signatures: signatures(),
		Layers:     layers(),
		Grammar: &syntax.Grammar{
			Load:     rust.GetLanguage,
			Opaque:   "string_literal raw_string_literal attribute_item inner_attribute_item lifetime label",
			Text:     "string_literal raw_string_literal string_content",
			Prefixes: "attribute_item",
			Literals: "char_literal",
		},
		Containers: "Vec VecDeque Option Result",
		Pointers:   "Box Rc Arc Pin Cow MutexGuard RwLockReadGuard RwLockWriteGuard",
		Combinators: &extract.Combinators{
			OverElements: lazy.Set("all and_then any filter_map flat_map for_each is_some_and map"),
			Filters:      lazy.Set("as_deref as_mut as_ref cloned filter find first get into_iter iter iter_mut last next ok pop rev take take_while"),
			Pickers:      lazy.Set("unwrap_or unwrap_or_default"),
		},
		Use: func(path []string) []string {
			if builtins()[path[0]] {
				return nil
			}
			return path
		},
		Paths: "scoped_identifier scoped_type_identifier",
		Handlers: map[string]extract.Handler{
			"identifier crate super": extract.Identifier,
			"type_identifier":        visitTypeName,
			"self":                   visitSelf,
			"scoped_type_identifier field_expression": extract.Selection,
			"scoped_identifier":                       extract.MethodValue(extract.Selection),

			"use_declaration":                       item(visitUse),
			"extern_crate_declaration":              visitExternCrate,
			"mod_item":                              item(visitModule),
			"struct_item union_item":                item(visitType(facts.Struct)),
			"enum_item":                             item(visitType(facts.Enum)),
			"trait_item":                            item(visitType(facts.Trait)),
			"type_item":                             item(visitAlias),
			"impl_item":                             item(visitImpl),
			"function_item function_signature_item": item(visitFunction),
			"const_item":                            item(visitVariable(facts.Constant)),
			"static_item":                           item(visitVariable(facts.Variable)),
			"macro_definition":                      item(visitMacro),
			"macro_invocation":                      item(visitMacroCall),
			"inner_attribute_item":                  visitInnerAttribute,
			"field_declaration":                     visitField,
			"enum_variant":                          visitVariant,
			"type_parameters":                       visitTypeParameters,
			"type_binding":                          extract.ButField("name"),
			"parameter let_declaration":             visitLet,
			"let_condition":                         visitLet,
			"for_expression":                        visitFor,
			"match_pattern closure_parameters":      visitPatterns,
			"call_expression":                       visitCall,
			"struct_expression":                     visitStruct,
			"generic_type":                          extract.Generic,
			"array_type":                            extract.ListOf(extract.FirstChild),
			"try_expression index_expression":       extract.ElementOf(extract.FirstChild),
			"reference_type pointer_type":           extract.LastChild,
			"reference_expression":                  extract.LastChild,
			"type_cast_expression":                  extract.LastChild,
			"dynamic_type abstract_type":            extract.LastChild,
			"generic_function await_expression":     extract.FirstChild,
			"generic_type_with_turbofish":           extract.FirstChild,
			"parenthesized_expression bounded_type": extract.FirstChild,
			"unary_expression":                      extract.FirstChild,
			"primitive_type string_literal":         extract.Builtin,
			"block match_arm closure_expression":    extract.Block,
			"if_expression while_expression":        extract.Block,
			"visibility_modifier associated_type":   extract.Ignore,
		},
	}
}

// runnable describes the files with tests, which may stand beside the code that they test. A macro
// may write them, and is then mostly named for that.
func runnable() []spec.Runnable {
	return []spec.Runnable{
		spec.Runs([]string{"*.rs"}, `^\s*(#\[(cfg_attr\(.*, *)?(\w+::)*(\w*test|test_\w+|quickcheck)\b|\w*test\w*! *[({])`),
	}
}
