// Package sql describes SQL, in as much as its dialects agree on: what a CREATE
// statement defines, and where tables, types and routines are named.
package sql

import (
	"slices"
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
	"sextant/index/lang/internal/spec"
	"sextant/index/lang/internal/syntax"
)

const family = "sql"

// Languages returns the kinds of file that this package describes.
func Languages() []spec.Language {
	return []spec.Language{{
		Name:         "sql",
		Extensions:   []string{".sql", ".pgsql", ".psql", ".ddl"},
		EditorIDs:    []string{"sql"},
		VimFiletypes: []string{"sql", "mysql", "plsql"},
		Table: &extract.Table{
			Grammar: &syntax.Grammar{Scan: scan, ScanKinds: kinds, Text: "file statement table type routine object"},
			Handlers: map[string]extract.Handler{
				"table":          definition(facts.Struct),
				"type":           definition(facts.Type),
				"routine":        definition(facts.Function),
				"object":         definition(facts.Variable),
				"statement":      visitStatement,
				"reference call": visitReference,
			},
		},
		Rule:    schemaRule{},
		Scoping: rule.Scoping{Family: family, ImportsByUse: true},

		Provision: provided,
	}}
}

// defaultSchemas are those that a name with no schema is in.
var defaultSchemas = lazy.Words("dbo main public")

// split returns the last two parts of a dotted name. A default schema is absent.
func split(n syntax.Node) (schema, name syntax.Node) {
	name = n.Last()
	if schema = name.Previous(); schema.IsComment() || defaultSchemas()[strings.ToLower(schema.Text())] {
		return n.Absent(), name
	}
	return schema, name
}

func definition(kind facts.Kind) extract.Handler {
	return func(x *extract.Extractor, n syntax.Node) facts.ExprID {
		schema, name := split(n.Child("defined"))
		x.Owner = schema.Text()
		x.Define(n, name, kind, func() { visitStatement(x, n) })
		x.Owner = ""
		return facts.Unknown
	}
}

// visitStatement lets the names after WITH hide those of tables.
func visitStatement(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.InBlock(func() {
		for c := range n.Children {
			if c.Kind() == "local" {
				x.Declare(c, facts.Unknown)
			}
			x.Visit(c)
		}
	})
	return facts.Unknown
}

func visitReference(x *extract.Extractor, n syntax.Node) (value facts.ExprID) {
	if schema, name := split(n); schema.Exists() {
		value = x.Member(extract.Identifier(x, schema), name)
	} else {
		value = extract.Identifier(x, name)
	}
	if n.Kind() == "call" {
		x.Call(value, n.Absent())
	}
	return value
}

// schemaRule lets a file name what any other defines.
type schemaRule struct{ rule.Base }

func (schemaRule) Around(rule.Workspace, rule.File, string) []rule.Module {
	return []rule.Module{rule.SpaceModule("")}
}

func (schemaRule) Root(w rule.Workspace, _ rule.File, _, name string) (rule.Module, bool) {
	return rule.Module{File: rule.NoFile, Owner: name}, w.HasKey(key(name + "."))
}

// Holders gives the nearest file that defines a name. If two are as near, as when
// a later migration replaces a view, choosing would be a guess.
func (schemaRule) Holders(w rule.Workspace, from rule.File, m rule.Module, name string) []rule.File {
	files := w.WithKey(key(facts.JoinNames(m.Owner, name)))
	if slices.Contains(files, from) {
		return []rule.File{from}
	}
	files = rule.Best(rule.WithoutTests(w, from, files), func(f rule.File) int { return relpath.SharedDepth(w.Path(f), rule.PathOf(w, from)) })
	if len(files) != 1 {
		return nil
	}
	return files
}

func key(name string) string { return facts.DeclarationKey("sql:" + name) }

func (schemaRule) Keys(_ *facts.Header, defs []facts.Def, add func(string)) {
	for _, d := range defs {
		if add(key(d.Qualified())); d.Owner != "" {
			add(key(d.Owner + "."))
		}
	}
}

// Importers lists the files that spell any name that f defines, since they need no import.
func (schemaRule) Importers(w rule.Workspace, f rule.File) []rule.File {
	source := w.Source(f)
	if source.Semantics().Scoping.Family != family {
		return nil
	}
	var files []rule.File
	for _, d := range source.Defs() {
		files = append(files, w.Mentioning(family, d.Name)...)
	}
	return files
}
