package extract_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/smacker/go-tree-sitter/golang"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/langtest"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
	"sextant/index/lang/internal/spec"
	"sextant/index/lang/internal/syntax"
)

// tiny is a whole language that is only a table and a short rule. It borrows the
// grammar of Go, and imports files by their paths.
func tiny() spec.Language {
	return spec.Language{
		Name: "tiny",
		Table: &extract.Table{
			Grammar: &syntax.Grammar{Load: golang.GetLanguage},
			Handlers: map[string]extract.Handler{
				"type_spec":                        extract.Definition(facts.Type, extract.Field("name")),
				"function_declaration method_elem": extract.Definition(facts.Function, extract.Field("name")),
				"const_spec":                       extract.Definition(facts.Constant, extract.Child("identifier")),
				"call_expression":                  extract.CallOf(extract.Field("function")),
				"import_spec":                      extract.ImportOf(extract.Field("path"), facts.Wildcard),
			},
		},
		Rule: rule.ByPath{
			Index: "init",
			Candidates: func(dir, module string) []string {
				return []string{relpath.Join(dir, module+".tiny"), relpath.Join(module, "init.tiny")}
			},
		},
		Scoping: rule.Scoping{Family: "tiny"},
	}
}

const mainText = `package main
import ("money"; "store"; "missing")
const Limit = 3
type Cart interface { Total() }
func checkout() {
	const local = 1
	charge(round(local))
}
`

func TestTableGivesDefinitionsAndCalls(t *testing.T) {
	l := tiny()
	langtest.CheckKinds(t, []spec.Language{l})
	f := l.Table.Extract([]byte(mainText), &l.Scoping, l.Rule, nil)
	var got []string
	for _, d := range f.Defs {
		got = append(got, fmt.Sprint(d.Kind, " ", d.Qualified(), " ", d.StartLine, "-", d.EndLine))
	}
	body := facts.DecodeBody(f.Links)
	for _, call := range body.Calls {
		got = append(got, f.Defs[call.Scope].Name+" calls "+body.LastName(call.Callee))
	}
	want := []string{
		"constant Limit 3-3", "type Cart 4-4", "method Cart.Total 4-4", "function checkout 5-8",
		"checkout calls charge", "checkout calls round",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestByPathBindsImportsBothWays(t *testing.T) {
	l := tiny()
	main := l.Table.Extract([]byte(mainText), &l.Scoping, l.Rule, nil)
	w := workspace{paths: []string{"app/main.tiny", "app/money.tiny", "store/init.tiny", "unused.tiny"}, keys: main.Keys}
	var imported, withImporters []string
	for _, imp := range facts.DecodeHeader(main.Links).Imports {
		if m, ok := l.Rule.Locate(w, 0, imp); ok {
			imported = append(imported, w.Path(m.File))
		}
	}
	for f, file := range w.paths {
		if slices.Contains(l.Rule.Importers(w, rule.File(f)), 0) {
			withImporters = append(withImporters, file)
		}
	}
	if want := w.paths[1:3]; !slices.Equal(imported, want) || !slices.Equal(withImporters, want) {
		t.Errorf("main imports %v and is an importer of %v, want %v for both", imported, withImporters, want)
	}
}

// A workspace is some paths, of which only the first has keys.
type workspace struct {
	rule.Workspace
	paths, keys []string
}

func (w workspace) Path(f rule.File) string { return w.paths[f] }

func (w workspace) Lookup(file string) (rule.File, bool) {
	i := slices.Index(w.paths, file)
	return rule.File(i), i >= 0
}

func (w workspace) WithKey(key string) []rule.File {
	if slices.Contains(w.keys, key) {
		return []rule.File{0}
	}
	return nil
}
