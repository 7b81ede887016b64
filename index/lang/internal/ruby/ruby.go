// Package ruby describes Ruby, with what Rails and RSpec add to it.
package ruby

import (
	"github.com/smacker/go-tree-sitter/ruby"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/fullname"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/plain"
	"sextant/index/lang/internal/spec"
	"sextant/index/lang/internal/syntax"
)

// Languages returns the kinds of file that this package describes.
func Languages() []spec.Language {
	return []spec.Language{{
		Name:         "ruby",
		Extensions:   []string{".rb", ".rake", ".gemspec", ".ru", ".jbuilder", ".builder", ".thor", ".podspec", ".rabl"},
		FileNames:    []string{"Rakefile", "Gemfile", "Guardfile", "Capfile", "Vagrantfile", "Podfile", "Fastfile", "Brewfile", "Dangerfile", "Appraisals"},
		Interpreters: []string{"ruby", "jruby"},
		EditorIDs:    []string{"ruby"},
		VimFiletypes: []string{"ruby"},
		TestDirs:     []string{"spec", "test", "tests", "features/step_definitions", "features/support"},
		TestFiles:    []string{"*_spec.rb", "*_test.rb", "test_*.rb"},
		Runnable:     runnable(),
		Table:        table(),
		Rule:         importRule{fullname.Rule{Family: "ruby"}},
		Scoping:      scoping(),
		Frames: []spec.FrameFormat{{ // RSpec puts "# " before a frame, and Rails the name of a gem
			Pattern: lazy.Regexp(`^(?:from |# |\d+: from |\S+ \([\w.]+\) )?(?:\./)?(?P<path>\S+\.\w+):(?P<line>\d+):in [\x60'](?:.* in )?(?:[\w:]+[#.])?(?P<function>[^']*)'`),
			Clue:    ":in ",
		}},
		Conventions: spec.Conventions{
			ScopeSeparators: []string{"::"},
			DocSeparators:   []string{"#"},
			FieldMarks:      []string{"@"},
			NameEndings:     []string{"?", "!"},
			CommentOpeners:  []string{"#"},
			ToolFolders:     []string{".bundle"},
		},

		Provision: provided,
	}, plain.Template(".erb .haml .slim", viewMarks())}
}

// builtins are the common names that the language provides.
var builtins = lazy.Words(`
	abort at_exit exit fail format lambda load loop p pp print printf proc puts raise rand require
	require_relative sleep sprintf system warn`)

func table() *extract.Table {
	return &extract.Table{
		Signatures: signatures(),
		Layers:     layers(),
		Grammar: &syntax.Grammar{
			Load:           ruby.GetLanguage,
			Text:           "string string_content heredoc_content simple_symbol uninterpreted",
			Literals:       "regex character heredoc_body string_array symbol_array",
			EndedFunctions: "def it",
		},
		Finish: useControllers,
		Handlers: map[string]extract.Handler{
			"class":                   visitType(facts.Class),
			"module":                  visitType(facts.Module),
			"method singleton_method": visitMethod,
			"alias":                   visitAlias,
			"undef":                   extract.Ignore,

			"identifier":                       visitIdentifier,
			"constant scope_resolution":        visitConstant,
			"instance_variable class_variable": visitVariable,
			"self":                             visitSelf,
			"super":                            visitSuper,
			"call":                             visitCall,
			"pair":                             visitPair,
			"assignment operator_assignment":   visitAssignment,

			"method_parameters lambda_parameters block_parameters": visitParameters,
			"block do_block lambda":                                extract.Block,
			"for":                                                  visitFor,
			"rescue":                                               visitRescue,
			"in_clause match_pattern test_pattern":                 visitPatternMatch,

			"body_statement block_body begin parenthesized_statements then else": visitStatements,
			"if unless elsif conditional case when":                              visitBranches,
			"binary":                                                             visitBinary,
			"array":                                                              extract.ListOf(extract.FirstChild),
			"element_reference":                                                  extract.ElementOf(extract.FirstChild),
			"string hash regex subshell":                                         extract.Builtin,
		},
	}
}

// runnable describes what RSpec and Minitest take. The second row is for Rails's test classes and
// the like, which leaves out test_helper.rb.
func runnable() []spec.Runnable {
	return []spec.Runnable{
		spec.Runs([]string{"*_spec.rb", "spec_*.rb", "*_test.rb", "test_*.rb"}, `^\s*(RSpec\.)?(describe|context|feature)\b`),
		spec.Runs([]string{"*_test.rb", "test_*.rb", "spec_*.rb", "tc_*.rb"}, `^\s*(def test_|(test|it|should) +['"])|^\s*class \w+Test <`),
	}
}
