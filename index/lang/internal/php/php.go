// Package php describes PHP, and the composer.json that says where its classes lie.
package php

import (
	"github.com/smacker/go-tree-sitter/php"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/plain"
	"sextant/index/lang/internal/spec"
	"sextant/index/lang/internal/syntax"
)

// Languages returns the kinds of file that this package describes.
func Languages() []spec.Language {
	return []spec.Language{{
		// A Blade template has the extension of PHP, but is not PHP. It is listed first,
		// so that it wins.
		Name: "blade", FileNames: []string{"*.blade.php"}, EditorIDs: []string{"blade"}, VimFiletypes: []string{"blade"},
		Marks:       bladeMarks(),
		Conventions: spec.Conventions{CommentOpeners: []string{"{{--"}, CommentClosers: []string{"--}}"}},
	}, {
		Name:         "php",
		Extensions:   []string{".php", ".phtml"},
		Opening:      spec.Opening{Starts: []string{"<?php"}}, // as in Drupal's .module, .install and .inc
		Interpreters: []string{"php"},
		EditorIDs:    []string{"php"},
		VimFiletypes: []string{"php"},
		TestDirs:     []string{"tests", "Tests", "test", "spec"},
		TestFiles:    []string{"*Test.php", "*Cest.php"},
		Runnable:     runnable(),
		Table:        table(),
		Rule:         importRule{},
		Scoping:      scoping(),
		Frames: []spec.FrameFormat{{ // the function that a frame names is the one called from its line
			Pattern: lazy.Regexp(`^#\d+ (?P<path>\S.*?\.php)\((?P<line>\d+)\): `),
			Prefix:  "#", Clue: ".php(",
		}, { // PHPUnit, Pest and Symfony
			Pattern: lazy.Regexp(`^(?:at |\d+ +)?(?:\S+\(.*\) (?:at )?)?(?P<path>\S+\.php):(?P<line>\d+)$`),
			Clue:    ".php:",
		}, {
			Pattern: lazy.Regexp(`^(?:PHP [\w ]+:|(?:Fatal|Parse) error:|Warning:|Notice:|Deprecated:|thrown) .*?in (?P<path>\S+\.php)(?::| on line )(?P<line>\d+)$`),
			Clue:    ".php",
		}},
		Conventions: spec.Conventions{
			ScopeSeparators: []string{"::"},
			PathSeparators:  []string{`\`},
			FieldMarks:      []string{fieldMark},
			MemberOperators: []string{"->"},
			TraceHeadings:   []string{"[previous exception]"},
		},

		Provision: provided,
	}, {
		Name: composer, FileNames: []string{"composer.json"}, Manifest: readComposer,
	}, plain.Template(".twig", twigMarks())}
}

// builtins are the common names that the language provides.
var builtins = lazy.Words(`
	array_filter array_key_exists array_keys array_map array_merge array_values count empty explode implode
	in_array is_array is_null is_string isset json_decode json_encode preg_match sprintf str_replace strlen
	strpos strtolower substr trim`)

func table() *extract.Table {
	return &extract.Table{
		Signatures: signatures(),
		Layers:     layers(),
		Grammar: &syntax.Grammar{
			Load:     php.GetLanguage,
			Prepare:  withoutNewSyntax,
			Opaque:   "variable_name nowdoc",
			Text:     "string string_content encapsed_string text nowdoc",
			Literals: "heredoc",
			Methods:  "method_declaration",
		},
		Use: func(path []string) []string { return path },
		Handlers: map[string]extract.Handler{
			"namespace_definition":      visitNamespace,
			"namespace_use_declaration": visitUse,
			"require_expression require_once_expression include_expression include_once_expression": visitInclude,

			"class_declaration":                      visitType(facts.Class),
			"interface_declaration":                  visitType(facts.Interface),
			"trait_declaration":                      visitType(facts.Trait),
			"enum_declaration":                       visitType(facts.Enum),
			"base_clause class_interface_clause":     visitBases,
			"use_declaration":                        visitBases,
			"function_definition method_declaration": visitFunction,
			"const_declaration":                      visitConstants,
			"enum_case":                              visitEnumCase,
			"property_declaration":                   visitProperties,

			"simple_parameter variadic_parameter property_promotion_parameter": visitParameter,
			"anonymous_function_creation_expression arrow_function":            extract.Block,

			"name qualified_name relative_scope": visitName,
			"variable_name":                      visitVariable,
			"union_type type_list":               visitUnion,
			"named_type optional_type parenthesized_expression clone_expression": extract.FirstChild,

			"function_call_expression": visitFunctionCall,
			"member_call_expression nullsafe_member_call_expression scoped_call_expression":                visitMethodCall,
			"member_access_expression nullsafe_member_access_expression scoped_property_access_expression": visitProperty,
			"class_constant_access_expression": visitClassConstant,
			"object_creation_expression":       visitNew,
			"array_creation_expression":        visitArray,
			"assignment_expression":            visitAssignment,
			"binary_expression":                visitBinary,
			"expression_statement":             visitStatement,
			"foreach_statement":                visitForEach,
			"catch_clause":                     visitCatch,
			"subscript_expression":             extract.ElementOf(visitSubscripted),
			"argument":                         func(x *extract.Extractor, n syntax.Node) facts.ExprID { return x.Visit(n.Last()) },
			"string encapsed_string":           extract.Builtin,
			"declare_directive goto_statement named_label_statement": extract.Ignore,
			"use_as_clause use_instead_of_clause":                    visitTraitRule,
		},
	}
}

// runnable describes what PHPUnit, Pest, Codeception and phpspec take. An abstract class is not run.
func runnable() []spec.Runnable {
	return []spec.Runnable{
		spec.Runs([]string{"*Test.php", "*Cest.php", "*Spec.php"}, `^\s*((final|readonly) +)*class \w|^(it|test|describe|arch)\(`),
	}
}
