// Package javascript describes JavaScript, TypeScript and TSX, with
// package.json and tsconfig.json. The grammars of TypeScript extend that of
// JavaScript, so the three share their handlers.
package javascript

import (
	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/javascript"
	"github.com/smacker/go-tree-sitter/typescript/tsx"
	"github.com/smacker/go-tree-sitter/typescript/typescript"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/spec"
	"sextant/index/lang/internal/syntax"
)

// The names of the manifests, as languages.
const (
	packageJSON  = "package.json"
	tsconfig     = "tsconfig"
	toolSettings = "js-settings"
)

// Languages returns the kinds of file that this package describes.
func Languages() []spec.Language {
	js := language("javascript", javascript.GetLanguage, ".js", ".jsx", ".mjs", ".cjs", ".es6", ".jsm")
	js.EditorIDs = []string{"javascript", "javascriptreact"}
	js.Placements = routePlacements()
	js.Interpreters = []string{"node", "nodejs", "zx"}
	js.Frames = []spec.FrameFormat{{
		Pattern: lazy.Regexp(`^at (?:(?:async |new )?(?P<function>\S+) (?:\[as \S+\] )?\()?(?P<path>.+?\.\w+):(?P<line>\d+):\d+\)?$`),
		Prefix:  "at ",
	}}
	js.Conventions = spec.Conventions{
		DocSeparators:      []string{"#"},
		FolderStems:        []string{"index"},
		GeneratedEndings:   []string{"-shrinkwrap.json", ".js.map", ".css.map", "_pb.js", "_pb.d.ts"},
		VendorFolders:      []string{"node_modules", "bower_components", ".yarn"},
		ToolFolders:        []string{"node_modules"},
		MinifiedExtensions: []string{".js", ".mjs", ".cjs", ".css"},
	}
	ts := language("typescript", typescript.GetLanguage, ".ts", ".mts", ".cts")
	ts.EditorIDs = []string{"typescript"}
	ts.Interpreters = []string{"bun", "deno", "ts-node", "tsx"}
	react := language("tsx", tsx.GetLanguage, ".tsx")
	react.EditorIDs = []string{"typescriptreact"}
	ts.Table.DeclaresFields, react.Table.DeclaresFields = true, true
	ts.Provision.Dynamic, react.Provision.Dynamic = false, false // the compiler checks each member
	ts.Compiled, react.Compiled = true, true
	js.VimFiletypes, ts.VimFiletypes, react.VimFiletypes = js.EditorIDs, ts.EditorIDs, react.EditorIDs
	return append(templates(),
		js, ts, react,
		spec.Language{Name: packageJSON, FileNames: []string{packageJSON}, Manifest: readPackageJSON},
		spec.Language{Name: tsconfig, FileNames: []string{"tsconfig*.json", "jsconfig*.json", "*.tsconfig.json"}, Manifest: readTSConfig},
		spec.Language{Name: toolSettings, FileNames: toolSettingsFiles, Manifest: readToolSettings},
		spec.Language{Name: "text", Extensions: []string{".json"}, Manifest: readAnyJSON},
	)
}

func language(name string, load func() *sitter.Language, extensions ...string) spec.Language {
	return spec.Language{
		Name:       name,
		Extensions: extensions,
		TestDirs:   []string{"__tests__", "test", "tests"},
		TestFiles:  []string{"*.test.?", "*.spec.?", "*.test-d.?", "*.spec-d.?", "*.test.d.ts", "*.spec.d.ts"},
		Runnable:   runnable(),
		Table:      table(name, load),
		Rule:       frameworkRule{},
		Scoping:    scoping(),

		Provision: provided,
	}
}

// builtins are the common names that the language provides.
var builtins = lazy.Words(`
	Array Boolean Buffer Date Element Error Event Function JSON Map Math Node Number Object Omit Partial
	Pick Promise Proxy Readonly Record Reflect RegExp Request Required Response ReturnType Set String
	Symbol TypeError URL WeakMap WeakSet afterEach arguments beforeEach clearTimeout console describe
	document expect exports fetch globalThis it module parseFloat parseInt process require setInterval
	setTimeout test window`)

func table(language string, load func() *sitter.Language) *extract.Table {
	return &extract.Table{
		Signatures: signatures(language),
		Layers:     layers(),
		Grammar: &syntax.Grammar{
			Load:     load,
			Prepare:  withoutNewSyntax,
			Opaque:   "string regex",
			Text:     "string string_fragment template_string jsx_text",
			Wrappers: "export_statement ambient_declaration lexical_declaration variable_declaration expression_statement",
			Prefixes: "decorator",
			Literals: "regex",
			Methods:  "method_definition",
		},
		Finish: func(x *extract.Extractor, root syntax.Node) {
			markScriptGlobals(x, root)
			readScriptedSettings(x, root)
		},
		Containers: "Array ReadonlyArray Set Iterable Promise",
		Pointers:   "Readonly Partial Required NonNullable Omit Pick",
		Combinators: &extract.Combinators{
			OverElements: lazy.Set("every findIndex flatMap forEach map some then"),
			Filters:      lazy.Set("concat filter reverse slice sort toSorted values"),
			Pickers:      lazy.Set("at find findLast pop shift"),
		},
		Handlers: map[string]extract.Handler{
			"identifier type_identifier shorthand_property_identifier": extract.Identifier,
			"nested_type_identifier nested_identifier":                 extract.Selection,
			"member_expression": visitMember,

			"program":             visitProgram,
			"ambient_declaration": visitAmbient,

			"class_declaration abstract_class_declaration class":  visitClass,
			"function_declaration generator_function_declaration": visitFunction,
			"function_signature": visitFunction,
			"function_expression generator_function arrow_function": visitClosure,
			"method_definition method_signature":                    visitMethod,
			"abstract_method_signature":                             visitMethod,
			"public_field_definition field_definition":              visitField,
			"property_signature":                                    visitField,
			"interface_declaration":                                 withVisibility(extract.TypeDefinition(facts.Interface)),
			"enum_declaration":                                      withVisibility(extract.TypeDefinition(facts.Enum)),
			"enum_body":                                             visitEnumBody,
			"type_alias_declaration":                                withVisibility(extract.TypeAlias("value")),
			"internal_module":                                       withVisibility(visitNamespace),
			"class_heritage implements_clause extends_type_clause":  extract.Bases,
			"extends_clause":                                        extract.FirstChild,
			"variable_declarator":                                   visitVariable,
			"assignment_expression":                                 visitAssignment,
			"object":                                                visitObject,
			"object_type":                                           visitObjectType,
			"intersection_type":                                     visitIntersection,
			"lookup_type":                                           visitLookupType,
			"function_type":                                         visitFunctionType,
			"return_statement":                                      visitReturn,
			"formal_parameters":                                     visitParameters,
			"type_parameter mapped_type_clause infer_type":          extract.TypeParameter,
			"for_in_statement":                                      visitForIn,
			"catch_clause":                                          visitCatch,
			"import_statement":                                      visitImport,
			"export_statement":                                      visitExport,
			"call_expression":                                       visitCall,
			"new_expression":                                        visitNew,
			"jsx_opening_element jsx_self_closing_element":          visitJSXElement,
			"jsx_closing_element":                                   visitJSXElement,
			"this this_type":                                        extract.This,
			"super":                                                 extract.Super,
			"generic_type":                                          visitGeneric,
			"union_type":                                            visitUnion,
			"array_type":                                            extract.ListOf(extract.FirstChild),
			"subscript_expression await_expression":                 extract.ElementOf(extract.FirstChild),
			"as_expression satisfies_expression":                    visitCast,
			"string template_string array regex":                    extract.Builtin,
			"predefined_type":                                       visitPredefinedType,
			"statement_block for_statement switch_body":             extract.Block,
			"class_static_block":                                    visitStaticBlock,
			"call_signature":                                        visitCallSignature,
			"constructor_type":                                      extract.Block,
			"index_signature":                                       visitIndexSignature,
			"tuple_type":                                            visitTupleType,
			"construct_signature conditional_type":                  extract.Block,
			"parenthesized_expression non_null_expression":          extract.FirstChild,
			"type_annotation parenthesized_type type_query":         extract.FirstChild,
			"readonly_type":                                         extract.FirstChild,
		},
	}
}

// runnable describes what Jest, Vitest, Mocha, Playwright, Cypress and the type testers take. A
// file that is not named as a test must declare one outside any function.
func runnable() []spec.Runnable {
	return []spec.Runnable{
		spec.Runs([]string{"*.test.?", "*.spec.?", "*.cy.?", "*.e2e.?", "*.e2e-spec.?", "*.test-d.?", "*.spec-d.?", "*.tst.?", "*.test.d.ts", "*.spec.d.ts"}),
		spec.Runs([]string{"*"}, `^(await +)?(\w+\.)?(describe|it|test|suite)(\.(each|only|skip|todo|serial|concurrent|describe|skipIf|runIf))*[(\x60]`),
	}
}
