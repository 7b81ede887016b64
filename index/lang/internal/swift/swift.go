// Package swift describes Swift.
package swift

import (
	"github.com/smacker/go-tree-sitter/swift"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/spec"
	"sextant/index/lang/internal/syntax"
)

const swiftPM = "swiftpm"

// Languages returns the kinds of file that this package describes.
func Languages() []spec.Language {
	testDirs := []string{"*Tests", "tests"}
	return []spec.Language{{
		Name:         "swift",
		Extensions:   []string{".swift"},
		EditorIDs:    []string{"swift"},
		VimFiletypes: []string{"swift"},
		TestDirs:     testDirs,
		TestFiles:    []string{"*Tests.swift"},
		TestNames:    []string{"*Test.swift", "*TestCase.swift", "*Spec.swift"},
		Runnable:     runnable(),
		Table:        table(),
		Rule:         importRule{},
		Scoping:      scoping(),
		MethodsApart: true,
		Frames:       frames(),
		Conventions: spec.Conventions{
			GeneratedEndings: []string{".pb.swift", ".grpc.swift", "package.resolved", ".pbxproj"},
			VendorFolders:    []string{"carthage"},
			ToolFolders:      []string{".build", ".swiftpm", "DerivedData"},
		},

		Compiled:  true,
		Provision: provided,
	}, {
		Name:      swiftPM,
		FileNames: []string{"Package.swift"},
		TestDirs:  testDirs,
		Manifest:  readManifest,
	}}
}

func frames() []spec.FrameFormat {
	const (
		function = `(?:static |closure #\d+ in |specialized |implicit )*(?P<function>[\w.]+)`
		place    = `\.swift):(?P<line>\d+)`
	)
	return []spec.FrameFormat{{ // a crash report of Apple's systems
		Pattern: lazy.Regexp(`^\d+\s+\S.*?\s0x[\da-f]+ ` + function + `.* \((?P<path>[^()]+` + place + `\)$`),
		Clue:    ".swift:",
	}, { // the runtime's own backtrace
		Pattern: lazy.Regexp(`^\d+ (?:\[\w+\] )*\s*(?:0x[\da-f]+ )?` + function + `.* in \S+ at (?P<path>.+` + place),
		Clue:    ".swift:",
	}, { // the debugger
		Pattern: lazy.Regexp("^(?:\\* )?frame #\\d+: [^`]*`" + function + `.* at (?P<path>.+` + place),
		Clue:    ".swift:",
	}, { // a trap, and a failure in XCTest
		Pattern: lazy.Regexp(`^(?P<path>[^:]+` + place + `: (?:Fatal error|Precondition failed|Assertion failed|error: )`),
		Clue:    ".swift:", PathFirst: true,
	}, { // a failure in Swift Testing
		Pattern: lazy.Regexp(`Test (?:(?P<function>\w+)\(|").* recorded an issue .*?\bat (?P<path>\S+` + place),
		Clue:    " recorded an issue ",
	}}
}

// builtins are the common names of the standard library.
var builtins = lazy.Words(`
	Any AnyObject Array Bool CaseIterable Character Codable CodingKey Comparable Decodable Decoder Dictionary Double
	Encodable Encoder Equatable Error Float Hashable Hasher Identifiable Int Int32 Int64 MainActor Never Optional
	Range RawRepresentable Result Sendable Set String Substring Task UInt UInt8 UInt64 Void
	abs assert fatalError max min precondition print zip`)

func table() *extract.Table {
	return &extract.Table{
		Signatures: signatures(),
		Layers:     layers(),
		Grammar: &syntax.Grammar{
			Load:     swift.GetLanguage,
			Prepare:  prepare,
			Text:     "line_string_literal multi_line_string_literal raw_string_literal line_str_text multi_line_str_text raw_str_part raw_str_end_part",
			Literals: "regex_literal",
			Methods:  "function_declaration",
		},
		Containers: "Array Set ArraySlice",
		Pointers:   "Optional",
		// If the second name has a capital, it may be a type in the module that the
		// first one names.
		Use: func(path []string) []string {
			if len(path) > 1 && facts.StartsUpper(path[0]) && facts.StartsUpper(path[1]) {
				return path[:2]
			}
			return path[:1]
		},
		Paths:           "navigation_expression",
		MembersHideUses: true,
		Handlers: map[string]extract.Handler{
			"import_declaration":                                        visitImport,
			"class_declaration protocol_declaration":                    visitType,
			"typealias_declaration associatedtype_declaration":          visitTypeAlias,
			"function_declaration protocol_function_declaration":        visitFunction,
			"macro_declaration":                                         visitFunction,
			"init_declaration deinit_declaration subscript_declaration": visitFunction,
			"property_declaration protocol_property_declaration":        visitProperty,
			"enum_entry":                 visitEnumEntry,
			"inheritance_specifier":      extract.Bases,
			"type_parameter":             visitTypeParameter,
			"attribute":                  visitAttribute,
			"parameter lambda_parameter": visitParameter,

			"simple_identifier":                            visitIdentifier,
			"type_identifier":                              visitTypeName,
			"user_type":                                    extract.TypePath,
			"navigation_expression":                        visitSelection,
			"call_expression constructor_expression":       visitCall,
			"value_argument":                               extract.OnlyField("value"),
			"tuple_expression tuple_type":                  visitTuple,
			"statement_label":                              visitStatementLabel,
			"tuple_type_item":                              lastOnly,
			"lambda_literal":                               visitLambda,
			"capture_list_item":                            visitCapture,
			"pattern":                                      visitPattern,
			"for_statement":                                visitFor,
			"if_statement while_statement":                 visitIf,
			"guard_statement":                              visitConditions,
			"switch_statement":                             visitSwitch,
			"assignment equality_expression":               visitAlike,
			"directly_assignable_expression":               extract.FirstChild,
			"catch_block":                                  visitCatch,
			"self_expression":                              extract.This,
			"super_expression":                             extract.Super,
			"array_type":                                   extract.ListOf(extract.FirstChild),
			"line_string_literal dictionary_type":          extract.Builtin,
			"optional_type postfix_expression":             extract.FirstChild,
			"nil_coalescing_expression":                    extract.FirstChild,
			"key_path_expression":                          extract.FirstChild,
			"type_annotation opaque_type":                  extract.LastChild,
			"existential_type as_expression":               extract.LastChild,
			"try_expression await_expression":              extract.LastChild,
			"statements switch_entry":                      extract.Block,
			"computed_setter willset_clause didset_clause": visitObserver,
		},
	}
}

// runnable describes what XCTest and Swift Testing find. A class may inherit all of its tests.
func runnable() []spec.Runnable {
	return []spec.Runnable{
		spec.Runs([]string{"*.swift"}, `\bfunc test\w*\(\)|@Test\b|\bfunc spec\(\)|\bclass \w+Tests *:`),
	}
}
