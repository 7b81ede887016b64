// Package dart describes Dart and Flutter, and the pubspec.yaml that names a package.
package dart

import (
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/provision"
	"sextant/index/lang/internal/spec"
	"sextant/index/lang/internal/syntax"
)

const family = "dart"

// Languages returns the kinds of file that this package describes.
func Languages() []spec.Language {
	tests := []string{"*_test.dart"}
	return []spec.Language{{
		Name:                       "dart",
		Extensions:                 []string{".dart"},
		Interpreters:               []string{"dart"},
		EditorIDs:                  []string{"dart"},
		VimFiletypes:               []string{"dart"},
		TestDirs:                   []string{"test", "tests", "integration_test", "test_driver"},
		TestFiles:                  tests,
		Runnable:                   []spec.Runnable{spec.Runs(tests)},
		Table:                      table(),
		Rule:                       importRule{},
		Scoping:                    scoping(),
		ConstructorsNamedAfterType: true,
		Frames: []spec.FrameFormat{{ // of the virtual machine, maybe after the prefix of a device's log
			Pattern: lazy.Regexp(`(?:^|: )#\d+ +(?:new )?(?P<function>[\w$.]*[\w$])[^(]*\((?:file://)?(?P<path>[^()]+\.dart)(?::(?P<line>\d+))?(?::\d+)?\)$`),
			Clue:    ".dart", Path: framePath,
		}, { // of tests, and of the web
			Pattern: lazy.Regexp(`^(?P<path>\S+\.dart) (?P<line>\d+)(?::\d+)? +(?:new )?(?P<function>[\w$.]*[\w$])?\S*$`),
			Clue:    ".dart ", Path: framePath,
		}},
		Conventions: spec.Conventions{
			GeneratedEndings: []string{
				".g.dart", ".freezed.dart", ".gr.dart", ".gen.dart", ".mocks.dart", ".mapper.dart", ".chopper.dart",
				".pb.dart", ".pbenum.dart", ".pbjson.dart", ".pbgrpc.dart", "generated_plugin_registrant.dart",
			},
			ToolFolders: []string{".dart_tool", ".pub-cache"},
		},

		Compiled: true,
		Provision: provision.Rules{
			Universal:  "toString hashCode noSuchMethod runtimeType",
			EmptyBases: "Object Exception",
			Overrides:  "@override",
			Super:      "super",
			Hooks:      "noSuchMethod",
			Generators: "@freezed @Freezed @unfreezed @riverpod @Riverpod",
		},
	}, {
		Name: pubspec, FileNames: []string{"pubspec.yaml"}, Manifest: readPubspec,
	}}
}

// framePath turns "package:shop/cart.dart" into "shop/lib/cart.dart".
func framePath(file, _ string) string {
	for _, start := range [...]string{"package:", "packages/"} {
		if name, rest, ok := strings.Cut(strings.TrimPrefix(file, start), "/"); ok && strings.HasPrefix(file, start) && !strings.HasPrefix(rest, "lib/") {
			return name + "/lib/" + rest
		}
	}
	return file
}

func table() *extract.Table {
	return &extract.Table{
		Grammar:    &syntax.Grammar{Scan: scan, ScanKinds: kinds, ScansLiterals: true, Text: "string"},
		Signatures: signatures(),
		Layers:     layers(),
		// A map counts as a container of its values, and a future as one of its result.
		Containers: `List Iterable Set Queue Map HashMap LinkedHashMap UnmodifiableListView Future FutureOr Stream StreamController
			Completer ValueNotifier ValueListenable GlobalKey AsyncSnapshot`,
		Combinators: &extract.Combinators{
			OverElements: lazy.Set("any every expand forEach indexWhere listen map removeWhere retainWhere sort then"),
			Filters:      lazy.Set("followedBy skip skipWhile sublist take takeWhile timeout toList toSet where"),
			Pickers:      lazy.Set("elementAt firstWhere firstWhereOrNull lastWhere lastWhereOrNull removeAt removeLast singleWhere singleWhereOrNull"),
		},
		Handlers: map[string]extract.Handler{
			"import export part part_of": visitDirective,

			"class extension_type":    visitType(facts.Class),
			"mixin":                   visitType(facts.Trait),
			"enum":                    visitType(facts.Enum),
			"extension":               visitExtension,
			"typedef":                 visitTypedef,
			"enum_constant":           visitEnumConstant,
			"function getter setter":  visitFunction,
			"constructor":             visitConstructor,
			"variables":               visitLocals,
			"parameter":               visitParameter,
			"type_parameter":          visitTypeParameter,
			"type":                    visitNamedType,
			"function_type":           visitFunctionType,
			"record_type":             visitRecordType,
			"block":                   extract.Block,
			"arrow return":            visitResult,
			"if":                      visitIf,
			"for":                     visitFor,
			"switch":                  visitSwitch,
			"catch":                   visitCatch,
			"destructuring":           visitDestructuring,
			"pattern":                 visitPattern,
			"expression":              visitExpression,
			"chain":                   visitChain,
			"identifier":              extract.Identifier,
			"label":                   visitLabel,
			"this":                    visitThis,
			"super":                   extract.Super,
			"lambda":                  visitLambda,
			"parenthesized":           visitParenthesized,
			"list":                    visitList,
			"string":                  visitLiteralOf("String"),
			"number":                  visitLiteralOf("int"),
			"interpolation":           visitInterpolation,
			"as source_of annotation": extract.FirstChild,
		},
	}
}
