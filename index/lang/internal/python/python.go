// Package python describes Python, and the source folders that its manifests
// declare.
package python

import (
	"strings"

	"github.com/smacker/go-tree-sitter/python"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/plain"
	"sextant/index/lang/internal/rule"
	"sextant/index/lang/internal/spec"
	"sextant/index/lang/internal/syntax"
)

// Languages returns the kinds of file that this package describes.
func Languages() []spec.Language {
	return []spec.Language{{
		Name:         "python",
		Extensions:   []string{".py", ".pyi", ".pyw", ".wsgi"},
		FileNames:    []string{"SConstruct", "SConscript", "wscript"},
		Interpreters: []string{"python", "pypy", "uv"},
		EditorIDs:    []string{"python"},
		VimFiletypes: []string{"python"},
		TestDirs:     []string{"tests"},
		TestFiles:    []string{"test_*.py", "*_test.py", "tests.py", "conftest.py"},
		Runnable:     runnable(),
		Table:        table(),
		Rule:         importRule{},
		Scoping:      rule.Scoping{Family: "python", ReExports: true, Builtins: builtins(), Hooks: rule.Hooks{Ambient: findFixture}},
		Frames: []spec.FrameFormat{{
			Pattern: lazy.Regexp(`File "(?P<path>[^"]+)", line (?P<line>\d+)(?:, in (?P<function>\S+))?`),
			Clue:    `File "`, OutermostFirst: true,
		}, { // IPython and pytest
			Pattern: lazy.Regexp(`^(?:File )?(?P<path>\S.*\.py)(?::(?P<line>\d+)[,:])? in (?P<function>[\w.<>]+)`),
			Clue:    ".py", PathFirst: true, OutermostFirst: true,
		}},
		QuotedImports: quotedImports,
		Conventions: spec.Conventions{
			TestSuffixes:       []string{"TestCase"},
			TraceHeadings:      []string{"Traceback"},
			CommentOpeners:     []string{"#"},
			FolderStems:        []string{"__init__"},
			GeneratedEndings:   []string{"_pb2.py", "_pb2.pyi", "_pb2_grpc.py"},
			HandwrittenEndings: []string{".py"},
			VendorFolders:      []string{"site-packages"},
			ToolFolders:        []string{".venv", "site-packages", "__pycache__", ".tox", ".nox", ".mypy_cache", ".pytest_cache", ".ruff_cache"},
		},

		Provision: provided,
	}, {
		Name: "pyproject", FileNames: tomlManifests, Manifest: readTOML,
	}, {
		Name: "setup.cfg", FileNames: iniManifests, Manifest: readINI,
	}, plain.Template(".html .htm .jinja .jinja2 .j2 .njk", htmlMarks())}
}

// builtins are the common names that the language provides.
var builtins = lazy.Words(`
	abs all any bool bytearray bytes callable chr classmethod compile complex delattr dict dir divmod
	enumerate eval exec filter float format frozenset getattr globals hasattr hash hex id input int
	isinstance issubclass iter len list locals map max min next object open ord pow print property range
	repr reversed round set setattr slice sorted staticmethod str sum super tuple type vars zip
	AssertionError AttributeError BaseException Exception ImportError IndexError KeyError LookupError
	NotImplementedError OSError RuntimeError StopIteration TimeoutError TypeError ValueError Warning`)

func table() *extract.Table {
	return &extract.Table{
		Layers:     layers(),
		Signatures: signatures(),
		Grammar: &syntax.Grammar{
			Load:         python.GetLanguage,
			Prepare:      func(text []byte) []byte { return joinLongComments(withoutNewSyntax(text)) },
			Opaque:       "string_content",
			Text:         "string string_content",
			Wrappers:     "decorated_definition expression_statement",
			RunOn:        "function_definition",
			ColonHeaders: "async class def elif for if while with",
		},
		Containers: "list List Sequence Iterable Iterator Generator AsyncIterator AsyncGenerator set Set frozenset Collection",
		Pointers:   "Optional Final ClassVar Annotated",
		Handlers: map[string]extract.Handler{
			"identifier":                     visitIdentifier,
			"block":                          visitBlock,
			"attribute member_type":          extract.Selection,
			"call":                           visitCall,
			"return_statement":               visitReturn,
			"expression_statement":           visitStatement,
			"yield":                          visitYield,
			"decorator":                      visitDecorator,
			"class_definition":               visitClass,
			"function_definition":            visitFunction,
			"type_alias_statement":           visitTypeAlias,
			"parameters lambda_parameters":   visitParameters,
			"assignment":                     visitAssignment,
			"named_expression":               visitWalrus,
			"for_statement for_in_clause":    visitFor,
			"as_pattern":                     visitAs,
			"class_pattern":                  visitClassPattern,
			"dotted_name":                    visitDottedName,
			"splat_pattern":                  visitSplatPattern,
			"type_parameter":                 visitTypeParameters,
			"global_statement":               visitGlobal,
			"import_statement":               visitImport,
			"import_from_statement":          visitImportFrom,
			"future_import_statement":        extract.Ignore,
			"lambda":                         extract.Block,
			"keyword_argument":               extract.OnlyField("value"),
			"type":                           visitAnnotation,
			"generic_type":                   extract.Generic,
			"subscript":                      visitSubscript,
			"parenthesized_expression await": extract.FirstChild,
			"string list dictionary set":     extract.Builtin,

			"list_comprehension set_comprehension dictionary_comprehension generator_expression": visitComprehension,
		},
	}
}

var (
	fromImport  = lazy.Regexp(`^(?:>>> |In \[\d+\]: )?from ([\w.]+) import \(?([\w, ]+)`)
	aliasImport = lazy.Regexp(`\bimport ([\w.]+) as (\w+)`)
)

// quotedImports reads "from a import b, c" and "import a as b".
func quotedImports(line string) []facts.Import {
	var imports []facts.Import
	if !strings.Contains(line, "import ") {
		return nil
	}
	if match := fromImport().FindStringSubmatch(line); match != nil {
		for name := range strings.SplitSeq(match[2], ",") {
			if name, _, _ = strings.Cut(strings.TrimSpace(name), " "); name != "" {
				imports = append(imports, facts.Import{Module: match[1], Path: name})
			}
		}
	}
	if match := aliasImport().FindStringSubmatch(line); match != nil {
		imports = append(imports, facts.Import{Module: match[1], Alias: match[2]})
	}
	return imports
}

// runnable describes what pytest and unittest collect. A class may inherit all of its tests.
func runnable() []spec.Runnable {
	return []spec.Runnable{
		spec.Runs([]string{"test*.py", "*_test.py", "*_tests.py"}, `^\s*(async +)?def test|^class (Test\w*|\w+Test(s|Case)?)\(|^test\w* *=|\bscenarios\(|^def load_tests\b|^from \S*test\S* import \*`),
	}
}
