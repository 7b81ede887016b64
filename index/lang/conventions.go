package lang

import (
	"reflect"
	"slices"
	"sync"

	"sextant/index/lang/internal/spec"
)

// This file serves text whose language is not known, such as a goal or a
// reference, by asking every language.

// Conventions are the customs of languages and their tools: how names are
// joined, how tests are named, which files are generated, and the like.
type Conventions = spec.Conventions

// AllConventions returns the conventions of all languages together, each list
// without repeats. Callers share the result, and must not change it.
func AllConventions() *Conventions { return allConventions() }

var allConventions = sync.OnceValue(func() *Conventions {
	// These belong to no one language.
	all := &Conventions{
		TestPrefixes:   []string{"test", "Test"},
		TestSuffixes:   []string{"Tests", "Test", "Spec", "_tests", "_test"},
		CommentOpeners: []string{"--", ";", "%"},
		// Templates mix their own comments with those of HTML, styles and scripts.
		BlockComments: []string{
			"<!--…-->", "/*…*/", "{#…#}", "<%#…%>", "<%-#…%>", "<%--…--%>", "<%!--…--%>", "<#--…-->", "@*…*@", "{*…*}",
			"{{--…--}}", "{{!--…--}}", "{{!…}}", "{% comment %}…{% endcomment", "{%- comment -%}…{%- endcomment",
			"-#…", "//-…", "/ …", "/!…",
		},
	}
	// Every field is a list of strings, so a new one needs no line here.
	lists := reflect.ValueOf(all).Elem()
	for _, l := range known().all {
		own := reflect.ValueOf(&l.spec.Conventions).Elem()
		for i := range lists.NumField() {
			list := lists.Field(i).Addr().Interface().(*[]string)
			for _, item := range *own.Field(i).Addr().Interface().(*[]string) {
				if !slices.Contains(*list, item) {
					*list = append(*list, item)
				}
			}
		}
	}
	return all
})

// QuotedImports reads the imports on a line of code that a goal quotes. Each has
// a Module, and either the Path of a name in it or an Alias for it.
func QuotedImports(line string) []Import {
	var imports []Import
	for _, l := range known().all {
		if l.spec.QuotedImports != nil {
			imports = append(imports, l.spec.QuotedImports(line)...)
		}
	}
	return imports
}
