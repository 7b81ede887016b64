// Package cfamily describes C and C++. The grammar of C++ extends that of C, so
// the two share their handlers.
package cfamily

import (
	"path"
	"slices"
	"strings"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/c"
	"github.com/smacker/go-tree-sitter/cpp"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/spec"
	"sextant/index/lang/internal/syntax"
)

var (
	cExtensions   = []string{".c", ".h"}
	cppExtensions = []string{".cc", ".cpp", ".cxx", ".c++", ".hh", ".hpp", ".hxx", ".h++", ".ipp", ".inl", ".tpp", ".tcc", ".txx", ".ino", ".cu", ".cuh", ".cppm", ".ccm", ".cxxm", ".ixx", ".mpp"}
)

// Languages returns the kinds of file that this package describes.
func Languages() []spec.Language {
	plain, plus := language("c", c.GetLanguage, cExtensions), language("cpp", cpp.GetLanguage, cppExtensions)
	plain.Scoping.NoConstructors = true
	plain.Table.Handlers["field_expression"], plain.Table.Handlers["call_expression"] = visitPlainField, visitPlainCall
	plain.Dialect = func(text []byte) *extract.Table {
		if isCPlusPlus(text) {
			return plus.Table
		}
		return plain.Table
	}
	plus.MethodsApart = true
	plus.EditorIDs, plus.VimFiletypes = []string{"cpp", "cuda-cpp", "cuda"}, []string{"cpp", "cuda"}
	plus.Conventions = spec.Conventions{
		ScopeSeparators:  []string{"::"},
		MemberOperators:  []string{"->"},
		OperatorKeywords: []string{"operator"},
		CommentOpeners:   []string{"//", "/*"},
		CommentClosers:   []string{"*/"},
		GeneratedEndings: []string{".pb.cc", ".pb.h"},
	}
	return []spec.Language{plain, plus}
}

func language(name string, load func() *sitter.Language, extensions []string) spec.Language {
	return spec.Language{
		Name:                       name,
		Extensions:                 extensions,
		EditorIDs:                  []string{name},
		VimFiletypes:               []string{name},
		TestDirs:                   []string{"test", "tests"},
		TestFiles:                  []string{"test_*.?", "*_test.?", "*_unittest.?"},
		Runnable:                   runnable(),
		Table:                      table(name, load),
		Rule:                       importRule{},
		Scoping:                    scoping(),
		ConstructorsNamedAfterType: true, // also in C, whose headers may be C++

		Compiled:  true,
		Provision: provided,
	}
}

// inFamily reports whether a file is C or C++.
func inFamily(file string) bool {
	extension := strings.ToLower(path.Ext(file))
	return slices.Contains(cExtensions, extension) || slices.Contains(cppExtensions, extension)
}

// builtins are the common names that the language provides.
var builtins = lazy.Words(`
	FILE abort assert atoi calloc close errno exit fclose fflush fopen fprintf fputs fread free fwrite
	getenv malloc memcmp memcpy memmove memset open printf puts qsort read realloc snprintf sprintf std
	stderr stdout strcat strchr strcmp strcpy strdup strlen strncmp strncpy strstr strtol time write`)

func table(language string, load func() *sitter.Language) *extract.Table {
	return &extract.Table{
		Signatures: signatures(language),
		Layers:     layers(),
		Grammar: &syntax.Grammar{
			Load:       load,
			Prepare:    asPlainCode,
			Opaque:     "string_literal raw_string_literal preproc_params",
			Text:       "string_literal raw_string_literal string_content system_lib_string preproc_arg",
			Wrappers:   "template_declaration",
			Literals:   "char_literal character",
			Directives: "preproc_def preproc_function_def",
			RunOn:      "function_definition",
		},
		Containers: "vector list deque set array span",
		Pointers:   "unique_ptr shared_ptr",
		Handlers: map[string]extract.Handler{
			"identifier namespace_identifier": extract.Identifier,
			"type_identifier":                 visitTypeName,
			"field_expression":                extract.Selection,

			"translation_unit":                 visitFile,
			"preproc_include":                  visitInclude,
			"preproc_def":                      visitDefine,
			"preproc_function_def":             visitDefine,
			"function_definition":              visitFunction,
			"declaration field_declaration":    visitDeclaration,
			"type_definition":                  visitTypedef,
			"struct_specifier union_specifier": visitRecord(facts.Struct),
			"class_specifier":                  visitRecord(facts.Class),
			"enum_specifier":                   visitRecord(facts.Enum),
			"enumerator":                       visitEnumerator,
			"initializer_list":                 visitInitializers,
			"compound_literal_expression":      visitCompoundLiteral,
			"offsetof_expression":              visitOffsetOf,
			"parameter_list":                   visitParameters,
			"parameter_declaration":            visitParameter,
			"optional_parameter_declaration":   visitParameter,
			"variadic_parameter_declaration":   visitParameter,
			"call_expression":                  extract.Invocation("function"),
			"compound_statement for_statement": extract.Block,
			"subscript_expression":             extract.ElementOf(extract.FirstChild),
			"cast_expression type_descriptor":  extract.ValueOf("type"),
			"parenthesized_expression":         extract.FirstChild,
			"pointer_expression":               extract.FirstChild,

			"namespace_definition":                visitNamespace,
			"using_declaration":                   visitUsing,
			"alias_declaration":                   extract.TypeAlias("type"),
			"base_class_clause":                   extract.Bases,
			"field_initializer":                   visitMemberInitializer,
			"qualified_identifier":                visitQualified,
			"template_type template_function":     extract.Generic,
			"type_parameter_declaration":          extract.TypeParameter,
			"variadic_type_parameter_declaration": extract.TypeParameter,
			"optional_type_parameter_declaration": visitDefaultedType,
			"lambda_capture_specifier":            visitCaptures,
			"new_expression":                      extract.Invocation("type"),
			"for_range_loop":                      extract.ForEach("declarator", "right"),
			"this":                                extract.This,
			"template_declaration":                visitTemplate,
			"lambda_expression catch_clause":      extract.Block,
			"friend_declaration":                  extract.Ignore,
		},
	}
}

// runnable describes the sources that declare tests with the macros of a framework, and the test
// programs. A header is never one.
func runnable() []spec.Runnable {
	sources := []string{"*.c", "*.cc", "*.cpp", "*.cxx", "*.c++"}
	return []spec.Runnable{
		spec.Runs(sources, `^\s*(\w*TEST(_[FP]|_IMPL|_CASE\w*|_METHOD)?|SCENARIO|Test|QTEST_\w*MAIN) *\(`),
		spec.Runs([]string{"test_*", "test-*", "*_test.?", "*-test.?", "*_tests.?", "*_unittest.?", "check_*"}, `^(int +)?main *\(`),
	}
}
