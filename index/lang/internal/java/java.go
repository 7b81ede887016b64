// Package java describes Java.
package java

import (
	"slices"

	"github.com/smacker/go-tree-sitter/java"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/jvm"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/rule"
	"sextant/index/lang/internal/spec"
	"sextant/index/lang/internal/syntax"
)

// Languages returns the kinds of file that this package describes.
func Languages() []spec.Language {
	return []spec.Language{{
		Name:                       "java",
		Extensions:                 []string{".java"},
		EditorIDs:                  []string{"java"},
		VimFiletypes:               []string{"java"},
		TestDirs:                   jvm.TestDirs(),
		TestFiles:                  []string{"*Test.java", "*Tests.java"},
		Runnable:                   jvm.Runnable(),
		Table:                      table(),
		Rule:                       jvm.Rule{},
		Scoping:                    rule.Scoping{Family: jvm.Family, ImplicitThis: true, Overloads: true, FieldsApart: true, Builtins: builtins()},
		ConstructorsNamedAfterType: true,
		Frames: []spec.FrameFormat{{
			Pattern: lazy.Regexp(`^at (?:\S+/)?(?P<function>[\w$.]+\.[\w$<>]+)\((?P<path>[\w$]+\.\w+)(?::(?P<line>\d+))?\)`),
			Prefix:  "at ", Path: jvm.FramePath,
		}},
		Conventions: spec.Conventions{
			DocSeparators: []string{"#"},
			TraceHeadings: []string{"Caused by"},
			ToolFolders:   []string{".gradle"},
			// The build tools of Scala and Clojure also write their output to "target".
			TargetOwners: []string{"pom.xml", "build.sbt", "project.clj"},
		},

		Compiled:  true,
		Provision: provided,
	}}
}

// builtins are the common names that the language provides.
var builtins = lazy.Words(`
	Boolean Byte Character Class Comparable Deprecated Double Enum Error Exception Float
	IllegalArgumentException IllegalStateException Integer Iterable Long Math Number Object Override
	Runnable Runtime RuntimeException Short String StringBuilder System Thread Throwable Void java javax`)

func table() *extract.Table {
	return &extract.Table{
		Signatures: signatures(),
		Layers:     layers(),
		Grammar: &syntax.Grammar{
			Load:     java.GetLanguage,
			Opaque:   "string_literal",
			Text:     "string_literal string_fragment multiline_string_fragment",
			Literals: "character_literal",
			Methods:  "method_declaration",
		},
		Containers: "List ArrayList LinkedList Set HashSet Collection Iterable Queue Deque",
		Combinators: &extract.Combinators{
			OverElements: lazy.Set("allMatch anyMatch flatMap forEach map noneMatch removeIf"),
			Filters:      lazy.Set("distinct filter iterator limit sorted stream subList toList"),
			Pickers:      lazy.Set("get getFirst getLast next peek poll pop"),
		},
		// By convention, the first name with a capital is the type.
		Use:   func(path []string) []string { return path[:slices.IndexFunc(path, facts.StartsUpper)+1] },
		Paths: "field_access scoped_type_identifier scoped_identifier",
		Handlers: map[string]extract.Handler{
			"identifier":      extract.UsedIdentifier,
			"type_identifier": extract.TypeName,
			"scoped_type_identifier scoped_identifier": extract.Selection,
			"field_access": visitFieldAccess,

			"package_declaration":                                     visitPackage,
			"import_declaration":                                      visitImport,
			"class_declaration record_declaration":                    extract.TypeDefinition(facts.Class),
			"interface_declaration annotation_type_declaration":       extract.TypeDefinition(facts.Interface),
			"enum_declaration":                                        extract.TypeDefinition(facts.Enum),
			"method_declaration annotation_type_element_declaration":  extract.Method(facts.Method, "type"),
			"constructor_declaration compact_constructor_declaration": extract.Method(facts.Constructor, "type"),
			"superclass":                            extract.Bases,
			"super_interfaces extends_interfaces":   visitInterfaces,
			"field_declaration":                     visitField,
			"constant_declaration":                  extract.Constants,
			"local_variable_declaration":            extract.Declarators,
			"formal_parameter spread_parameter":     visitParameter,
			"catch_formal_parameter resource":       visitParameter,
			"type_parameter":                        extract.TypeParameter,
			"enum_constant":                         extract.EnumMember,
			"enhanced_for_statement":                extract.ForEach("name", "value"),
			"instanceof_expression":                 visitInstanceOf,
			"type_pattern record_pattern_component": visitTypePattern,
			"switch_expression":                     visitSwitch,
			"switch_label":                          visitSwitchLabel,
			"lambda_expression":                     visitLambda,
			"method_invocation":                     visitCall,
			"method_reference":                      extract.MethodValue(extract.Selection),
			"object_creation_expression":            visitNew,
			"element_value_pair":                    extract.OnlyField("value"),
			"labeled_statement":                     func(x *extract.Extractor, n syntax.Node) facts.ExprID { return x.Visit(n.Last()) },
			"break_statement continue_statement module_declaration": extract.Ignore,
			"this":                                extract.This,
			"super":                               extract.Super,
			"generic_type":                        extract.Generic,
			"array_type":                          extract.ListOf(extract.FirstChild),
			"array_access":                        extract.ElementOf(extract.FirstChild),
			"cast_expression":                     extract.ValueOf("type"),
			"parenthesized_expression catch_type": extract.FirstChild,
			"integral_type floating_point_type boolean_type": extract.Builtin,
			"string_literal class_literal":                   extract.Builtin,
			"block for_statement catch_clause switch_block":  extract.Block,
			"try_with_resources_statement":                   extract.Block,
		},
	}
}
