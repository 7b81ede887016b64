// Package scala describes Scala 2 and 3.
package scala

import (
	"github.com/smacker/go-tree-sitter/scala"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/jvm"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/spec"
	"sextant/index/lang/internal/syntax"
)

// Languages returns the kinds of file that this package describes.
func Languages() []spec.Language {
	return []spec.Language{{
		Name:         "scala",
		Extensions:   []string{".scala", ".sbt"},
		EditorIDs:    []string{"scala", "sbt"},
		VimFiletypes: []string{"scala", "sbt"},
		TestDirs:     append(jvm.TestDirs(), "test/src"), // the last is Mill's
		SourceDirs:   jvm.SourceDirs(),
		TestFiles:    []string{"*Test.scala", "*Tests.scala", "*.test.scala"},
		TestNames:    []string{"*Spec.scala", "*Suite.scala"},
		Runnable:     jvm.Runnable(),
		Table:        table(),
		Rule:         jvm.Rule{},
		Scoping:      scoping(),
		// Java's format reads a bare frame. These are a frame and a failed assertion in sbt's log.
		Frames: []spec.FrameFormat{{
			Pattern: lazy.Regexp(`^\[(?:info|error)\]\s+at (?:\S+/)?(?P<function>[\w$.]+\.[\w$<>]+)\((?P<path>[\w$]+\.\w+):(?P<line>\d+)\)`),
			Prefix:  "[", Clue: "at ", Path: jvm.FramePath,
		}, {
			Pattern: lazy.Regexp(`^\[info\] .* \((?P<path>\w+\.scala):(?P<line>\d+)\)$`),
			Prefix:  "[info] ", Clue: ".scala:",
		}},
		Conventions: spec.Conventions{ToolFolders: []string{".bloop", ".bsp", ".metals", ".scala-build"}},

		Compiled:  true,
		Provision: provided,
	}}
}

// builtins are the common names that need no import.
var builtins = lazy.Words(`
	Any AnyRef AnyVal Array BigDecimal BigInt Boolean Byte Char Double Either Exception Float
	IllegalArgumentException IllegalStateException Int Iterator Left List Long Map Nil None Nothing Option Ordering
	Right RuntimeException Seq Set Short Some String StringBuilder System Throwable Unit Vector
	assert classOf implicitly println require summon java javax scala`)

func table() *extract.Table {
	return &extract.Table{
		Signatures: signatures(),
		Grammar: &syntax.Grammar{
			Load:     scala.GetLanguage,
			Opaque:   "string",
			Text:     "string interpolated_string",
			Literals: "character_literal",
			Methods:  "function_definition",
		},
		Containers:      "List Seq IndexedSeq Vector Set Array Iterable Iterator Option Future Try",
		Use:             jvm.Use,
		Paths:           "field_expression stable_identifier stable_type_identifier",
		MembersHideUses: true,
		Handlers: map[string]extract.Handler{
			"package_clause package_object":                     visitPackage,
			"import_declaration export_declaration":             visitImport,
			"class_definition object_definition full_enum_case": typeDefinition(facts.Class),
			"trait_definition":                                  typeDefinition(facts.Trait),
			"enum_definition":                                   typeDefinition(facts.Enum),
			"simple_enum_case":                                  extract.EnumMember,
			"type_definition":                                   visitTypeDefinition,
			"extends_clause":                                    visitExtends,
			"self_type":                                         visitSelfType,
			"type_parameters":                                   visitTypeParameters,
			"class_parameter":                                   visitClassParameter,
			"parameter binding":                                 visitParameter,
			"function_definition function_declaration":          visitFunction,
			"extension_definition":                              visitExtension,
			"given_definition":                                  visitGiven,
			"val_definition var_definition":                     visitValue,
			"val_declaration var_declaration":                   visitValue,
			"identifier":                                        visitIdentifier,
			"wildcard":                                          visitPlaceholder,
			"type_identifier":                                   extract.TypeName,
			"field_expression":                                  visitSelection,
			"stable_identifier stable_type_identifier":          extract.Selection,
			"generic_type":                                      extract.Generic,
			"generic_function":                                  visitGenericFunction,
			"call_expression":                                   visitCall,
			"infix_expression":                                  visitInfix,
			"instance_expression":                               visitNew,
			"assignment_expression":                             visitAssignment,
			"lambda_expression case_block":                      visitLambda,
			"case_clause":                                       visitCase,
			"for_expression":                                    extract.Block,
			"enumerator":                                        visitEnumerator,
			"block indented_block":                              visitBlock,
			"string interpolated_string_expression":             visitString,
			"repeated_parameter_type":                           extract.ListOf(extract.FirstChild),
			"parenthesized_expression compound_type":            extract.FirstChild,
			"ascription_expression lazy_parameter_type":         extract.LastChild,
			"access_modifier":                                   extract.Ignore,
		},
	}
}
