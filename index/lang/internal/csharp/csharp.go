// Package csharp describes C# and its project files.
package csharp

import (
	"github.com/smacker/go-tree-sitter/csharp"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/spec"
	"sextant/index/lang/internal/syntax"
)

const csproj = "csproj"

// Languages returns the kinds of file that this package describes.
func Languages() []spec.Language {
	return []spec.Language{{
		Name:                       "csharp",
		Extensions:                 []string{".cs", ".csx", ".cake"},
		EditorIDs:                  []string{"csharp"},
		VimFiletypes:               []string{"cs"},
		TestDirs:                   []string{"*.Tests", "UnitTests", "*.UnitTests", "*.IntegrationTests"},
		TestFiles:                  []string{"*Tests.cs"},
		Runnable:                   runnable(),
		Table:                      table(),
		Rule:                       importRule{},
		Scoping:                    scoping(),
		ConstructorsNamedAfterType: true,
		Frames: []spec.FrameFormat{{
			Pattern: lazy.Regexp(`^at (?P<function>[\w.<>+\x60\[\],|]+)\(.*\)(?: in (?P<path>.+):line (?P<line>\d+))?$`),
			Prefix:  "at ", Loose: true,
		}},
		Conventions: spec.Conventions{
			OperatorKeywords: []string{"operator"},
			GeneratedEndings: []string{".designer.cs", ".g.cs", ".g.i.cs"},
		},

		Compiled:  true,
		Provision: provided,
	}, {
		Name: csproj, FileNames: []string{"*.csproj"}, Manifest: readMSBuild,
	}, {
		Name: "msbuild", Extensions: []string{".props", ".targets"}, Manifest: readMSBuild,
	}, razor()}
}

// builtins are the common names that the language provides.
var builtins = lazy.Words(`
	Action Array Console Convert DateTime Dictionary Exception File Func Guid IEnumerable List Math
	Microsoft Object Path Stream String System Task TimeSpan Type nameof value bool byte char decimal
	double float int long object sbyte short string uint ulong ushort void`)

func table() *extract.Table {
	return &extract.Table{
		Signatures: signatures(),
		Layers:     layers(),
		Grammar: &syntax.Grammar{
			Load:    csharp.GetLanguage,
			Prepare: withoutNewSyntax,
			Opaque:  "string_literal raw_string_literal",
			Text: `string_literal raw_string_literal verbatim_string_literal interpolated_string_expression
				string_content string_literal_content preproc_arg`,
			Wrappers: "field_declaration",
			Literals: "character_literal character_literal_content",
			Methods:  "method_declaration",
		},
		Containers: `List IList IReadOnlyList IEnumerable IAsyncEnumerable ICollection IReadOnlyCollection
			HashSet ISet Span ReadOnlySpan Task ValueTask`,
		Combinators: &extract.Combinators{
			OverElements: lazy.Set("All Any Count ForEach GroupBy Max Min Select SelectMany Sum ToDictionary"),
			Filters:      lazy.Set("Distinct DistinctBy OrderBy OrderByDescending Skip Take ThenBy ToArray ToList Where"),
			Pickers:      lazy.Set("Find First FirstOrDefault Last LastOrDefault MaxBy MinBy Single SingleOrDefault"),
		},
		// By convention, namespaces and types start with a capital.
		Use: func(path []string) []string {
			if !facts.StartsUpper(path[0]) {
				return nil
			}
			return path
		},
		Paths: "member_access_expression qualified_name",
		Handlers: map[string]extract.Handler{
			"identifier": visitIdentifier,
			"member_access_expression qualified_name": visitSelection,

			"using_directive":                               visitUsing,
			"namespace_declaration":                         visitNamespace,
			"file_scoped_namespace_declaration":             visitNamespace,
			"class_declaration record_declaration":          visitType(facts.Class),
			"struct_declaration":                            visitType(facts.Struct),
			"interface_declaration":                         visitType(facts.Interface),
			"enum_declaration":                              extract.TypeDefinition(facts.Enum),
			"delegate_declaration":                          visitDelegate,
			"labeled_statement goto_statement":              visitLabeled,
			"method_declaration":                            extract.Method(facts.Method, "returns"),
			"constructor_declaration":                       extract.Method(facts.Constructor, "returns"),
			"local_function_statement":                      visitLocalFunction,
			"base_list":                                     extract.Bases,
			"property_declaration event_declaration":        visitProperty,
			"variable_declaration":                          visitVariables,
			"enum_member_declaration":                       extract.EnumMember,
			"parameter_list":                                visitParameters,
			"type_parameter":                                extract.TypeParameter,
			"declaration_expression declaration_pattern":    visitDeclaration,
			"catch_declaration":                             visitDeclaration,
			"implicit_parameter":                            visitImplicitParameter,
			"foreach_statement":                             extract.ForEach("left", "right"),
			"invocation_expression":                         visitCall,
			"object_creation_expression":                    visitNew,
			"conditional_access_expression":                 visitConditionalAccess,
			"initializer_expression":                        visitInitializer,
			"implicit_object_creation_expression":           visitImplicitNew,
			"assignment_expression":                         visitAssignment,
			"with_expression":                               visitWith,
			"anonymous_object_creation_expression":          visitAnonymousObject,
			"is_pattern_expression switch_expression":       visitMatch,
			"recursive_pattern":                             visitRecursivePattern,
			"query_expression":                              visitQuery,
			"tuple_element":                                 visitTupleElement,
			"attribute":                                     visitAttribute,
			"argument attribute_argument":                   func(x *extract.Extractor, n syntax.Node) facts.ExprID { return x.Visit(n.Last()) },
			"generic_name":                                  extract.Generic,
			"array_type":                                    extract.ListOf(extract.FirstChild),
			"element_access_expression await_expression":    extract.ElementOf(extract.FirstChild),
			"cast_expression":                               extract.ValueOf("type"),
			"as_expression":                                 extract.LastChild,
			"alias_qualified_name":                          func(x *extract.Extractor, n syntax.Node) facts.ExprID { return x.Visit(n.Last()) },
			"predefined_type":                               extract.Identifier,
			"string_literal":                                extract.Builtin,
			"parenthesized_expression nullable_type":        extract.FirstChild,
			"postfix_unary_expression ref_type":             extract.FirstChild,
			"primary_constructor_base_type":                 extract.FirstChild,
			"block for_statement catch_clause":              extract.Block,
			"lambda_expression anonymous_method_expression": extract.Block,
			"using_statement switch_section":                extract.Block,
			"operator_declaration indexer_declaration":      extract.Block,
			"conversion_operator_declaration":               extract.Block,
			"destructor_declaration":                        extract.Block,
		},
	}
}

// runnable describes what xUnit, NUnit and MSTest find: a class that is not abstract, and has
// tests or inherits them.
func runnable() []spec.Runnable {
	const concrete = `^\s*((public|internal|sealed|static|partial|unsafe) +)*(class|record) `
	return []spec.Runnable{
		spec.Runs([]string{"*.cs"}, concrete, `[\[,]\s*(\w*(Fact|Theory|TestMethod)|Test|TestCase|TestCaseSource|TestFixture)\s*[\](,]`),
		spec.Runs([]string{"*Tests.cs", "*Test.cs"}, concrete, `\bclass \w+Tests?\b[^{\n]*:`),
	}
}
