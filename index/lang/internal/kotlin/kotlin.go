// Package kotlin describes Kotlin.
package kotlin

import (
	"github.com/smacker/go-tree-sitter/kotlin"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/jvm"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/spec"
	"sextant/index/lang/internal/syntax"
)

// Languages returns the kinds of file that this package describes.
func Languages() []spec.Language {
	return []spec.Language{{
		Name:         "kotlin",
		Extensions:   []string{".kt", ".kts"},
		EditorIDs:    []string{"kotlin", "kotlinscript"},
		VimFiletypes: []string{"kotlin"},
		TestDirs:     jvm.TestDirs(),
		SourceDirs:   jvm.SourceDirs(),
		// The test of a file's top-level functions is named after the class that holds them.
		TestFiles: []string{"*KtTest.kt", "*Test.kt", "*Tests.kt"},
		TestNames: []string{"*Spec.kt"},
		Runnable:  jvm.Runnable(),
		Table:     table(),
		Rule:      jvm.Rule{},
		Scoping:   scoping(),
		// Java's format reads most frames. These are for a name with spaces or a hyphen, and for native code.
		Frames: []spec.FrameFormat{{
			Pattern: lazy.Regexp(`^at (?:\S+/)?(?P<function>[\w$.]+\.[^.()/]+)\((?P<path>[\w$.-]+\.kts?)(?::(?P<line>\d+))?\)`),
			Prefix:  "at ", Clue: ".kt", Path: jvm.FramePath,
		}, {
			Pattern: lazy.Regexp(`^at \d+ .* kfun:(?P<function>[\w.#]+).* \((?P<path>[^()]+\.kt):(?P<line>\d+):\d+\)$`),
			Prefix:  "at ", Clue: " kfun:",
		}},
		Conventions: spec.Conventions{ToolFolders: []string{".kotlin"}},

		Compiled:  true,
		Provision: provided,
	}}
}

// builtins are the common names that need no import.
var builtins = lazy.Words(`
	Any Array Boolean Byte ByteArray Char CharSequence Comparable Deprecated Double Enum Exception Float
	IllegalArgumentException IllegalStateException Int IntArray Lazy Long Map MutableMap Nothing Number OptIn Pair
	Regex Result Short String StringBuilder Suppress TODO Throwable Triple Unit
	arrayOf buildList buildString check checkNotNull emptyList emptyMap emptySet error lazy listOf mapOf
	mutableListOf mutableMapOf mutableSetOf println repeat require requireNotNull run runCatching setOf with
	java javax kotlin`)

func table() *extract.Table {
	return &extract.Table{
		Signatures: signatures(),
		Layers:     layers(),
		Grammar: &syntax.Grammar{
			Load:     kotlin.GetLanguage,
			Prepare:  prepare,
			Text:     "string_literal string_content",
			Literals: "character_literal",
			Methods:  "function_declaration",
		},
		Containers: `List MutableList ArrayList Set MutableSet Collection Iterable Sequence Array
			Flow StateFlow SharedFlow MutableStateFlow MutableSharedFlow`,
		Use:             jvm.Use,
		Paths:           "navigation_expression",
		MembersHideUses: true,
		Handlers: map[string]extract.Handler{
			"package_header":                       visitPackage,
			"import_header":                        visitImport,
			"file_annotation":                      visitFileAnnotation,
			"class_declaration object_declaration": visitClass,
			"companion_object":                     visitCompanion,
			"object_literal":                       visitObjectLiteral,
			"class_parameter":                      visitClassParameter,
			"enum_entry":                           visitEnumEntry,
			"type_alias":                           visitTypeAlias,
			"function_declaration":                 visitFunction,
			"secondary_constructor":                visitConstructor,
			"anonymous_initializer":                visitInitializer,
			"property_declaration":                 visitProperty,
			"getter setter":                        visitStrayAccessor,
			"prefix_expression":                    visitPrefixed,
			"type_parameter":                       extract.TypeParameter,

			"parameter parameter_with_optional_type variable_declaration": visitVariable,

			"simple_identifier interpolated_identifier": visitIdentifier,
			"type_identifier":                extract.TypeName,
			"user_type":                      extract.TypePath,
			"navigation_expression":          visitSelection,
			"directly_assignable_expression": visitAssignee,
			"callable_reference":             visitReference,
			"call_expression":                visitCall,
			"constructor_invocation":         visitConstructorCall,
			"infix_expression":               visitInfix,
			"value_argument":                 visitArgument,
			"lambda_literal":                 visitLambda,
			"for_statement":                  visitFor,
			"when_expression":                visitWhen,
			"catch_block":                    visitCatch,
			"this_expression":                visitThis,
			"super_expression":               extract.Super,
			"indexing_expression":            extract.ElementOf(extract.FirstChild),
			"string_literal":                 extract.Builtin,

			"nullable_type parenthesized_type parenthesized_expression": extract.FirstChild,
			"postfix_expression elvis_expression explicit_delegation":   extract.FirstChild,
			"as_expression type_projection type_test":                   extract.LastChild,
			"statements anonymous_function":                             extract.Block,
		},
	}
}
