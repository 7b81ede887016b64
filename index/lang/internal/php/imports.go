package php

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
	"sextant/index/lang/internal/syntax"
)

// dotted spells a name of PHP as facts do.
func dotted(name string) string { return strings.ReplaceAll(strings.Trim(name, `\`), `\`, ".") }

func visitNamespace(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name := dotted(n.Field("name").Text())
	if body := n.Field("body"); body.Exists() {
		x.InSpace(name, body)
		return facts.Unknown
	}
	// A namespace statement lasts until the next one, which starts a sibling and not a
	// nested namespace.
	last := n
	for last.Next().Exists() && last.Next().Kind() != n.Kind() {
		last = last.Next()
	}
	x.LeaveSpace()
	x.OpenSpace(name, n.End(), last.End())
	return facts.Unknown
}

// visitSubscripted evaluates what has a subscript. In "$a[KEY]" within a string, the key is text,
// unless braces surround it all.
func visitSubscripted(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if kind := n.Parent().Kind(); (kind == "encapsed_string" || kind == "heredoc_body") && x.Text[n.Start()-1] != '{' && n.Last().Kind() == "name" {
		return x.Visit(n.First())
	}
	return extract.FirstChild(x, n)
}

func visitUse(x *extract.Extractor, n syntax.Node) facts.ExprID {
	prefix, clauses := "", n
	if group := n.Child("namespace_use_group"); group.Exists() {
		prefix, clauses = dotted(n.Child("namespace_name").Text()), group
	}
	for clause := range clauses.Children {
		name := clause.First()
		path := facts.JoinNames(prefix, dotted(name.Text()))
		imp := facts.Import{Module: rule.RootModule, Path: path, Alias: facts.LastName(path)}
		alias := clause.Child("namespace_aliasing_clause").First()
		if alias.Exists() {
			imp.Alias = alias.Text()
		}
		if path != "" {
			x.AddImport(imp, name.Last().Or(name), alias)
		}
	}
	return facts.Unknown
}

// noteAbsolute records a name that starts with a backslash as an import that binds no name.
func noteAbsolute(x *extract.Extractor, path string) {
	// Only recent imports are checked for a repeat. A missed one only wastes room,
	// whereas checking all would take quadratic time.
	const maxSought = 256
	imp := facts.Import{Module: rule.RootModule, Path: path, Scope: facts.FileScope}
	if recent := x.Header.Imports[max(len(x.Header.Imports)-maxSought, 0):]; path != "" && !slices.Contains(recent, imp) {
		x.Header.Imports = append(x.Header.Imports, imp)
	}
}

func visitInclude(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if file := evalPath(n.First()); file != "" {
		x.AddImport(facts.Import{Module: file}, n.First())
		return facts.Unknown
	}
	return x.VisitChildren(n)
}

// evalPath returns the path that an expression builds, from the folder of its
// file, or "" if only running it would tell.
func evalPath(n syntax.Node) string {
	switch {
	case n.TextIs("__DIR__") || n.TextIs("dirname(__FILE__)"):
		return "."
	case n.TextIs("dirname(__DIR__)"):
		return ".."
	case n.Kind() == "string_content":
		return n.Text()
	case n.ChildCount() == 1 && (n.IsText() || n.Kind() == "parenthesized_expression"):
		return evalPath(n.First())
	case n.Kind() == "binary_expression":
		if left, right := evalPath(n.First()), evalPath(n.Last()); left != "" && right != "" {
			return left + right
		}
	}
	return ""
}

const composer = "composer"

// readComposer reads the folders in which PSR-4 seeks the classes of each namespace.
func readComposer(text []byte) facts.Header {
	var manifest any
	_ = json.Unmarshal(text, &manifest) // a broken manifest has no settings
	var h facts.Header
	for _, section := range []string{"autoload", "autoload-dev"} {
		for prefix, folders := range rule.Entries(rule.ValueAt(manifest, section, "psr-4")) {
			rule.AddSetting(&h, "psr-4", dotted(prefix), rule.StringsIn(folders)...)
		}
	}
	return h
}

// importRule finds a name by its namespace, wherever its file lies. Where several
// files declare it, the one that Composer would load wins.
type importRule struct{ rule.Namespaces }

func (importRule) Locate(w rule.Workspace, from rule.File, imp facts.Import) (rule.Module, bool) {
	if imp.Module == rule.RootModule {
		return rule.SpaceModule(""), true
	}
	if path.IsAbs(imp.Module) {
		return rule.Module{}, false
	}
	return rule.FirstFile(w, relpath.Join(relpath.Dir(w.Path(from)), imp.Module), relpath.Join(imp.Module))
}

// Around is the file's own namespace, and the global one on which functions and constants fall back.
func (importRule) Around(_ rule.Workspace, _ rule.File, space string) []rule.Module {
	return slices.Compact([]rule.Module{rule.SpaceModule(space), rule.SpaceModule("")})
}

func (r importRule) Root(w rule.Workspace, _ rule.File, space, name string) (rule.Module, bool) {
	return r.Child(w, rule.SpaceModule(space), name)
}

func (importRule) Holders(w rule.Workspace, from rule.File, m rule.Module, name string) []rule.File {
	files := rule.Declaring(w, from, "php", m.Space, name)
	if len(files) < 2 {
		return files
	}
	if f, ok := autoloaded(w, from, facts.JoinNames(m.Space, name)); ok && slices.Contains(files, f) {
		return []rule.File{f}
	}
	if source := rule.WithoutTests(w, rule.NoFile, files); source != nil {
		files = source
	}
	return rule.NearestProject(w, from, files, func(f rule.File) string { return relpath.Dir(w.Path(f)) })
}

// autoloaded finds the file of a class by the PSR-4 settings nearest to from.
func autoloaded(w rule.Workspace, from rule.File, class string) (rule.File, bool) {
	for dir := range relpath.Ancestors(relpath.Dir(rule.PathOf(w, from))) {
		manifest, ok := w.Lookup(relpath.Join(dir, "composer.json"))
		if !ok {
			continue
		}
		for _, setting := range rule.Settings(w.Header(manifest), "psr-4") {
			rest, ok := strings.CutPrefix(class, setting.Alias+".")
			if !ok && setting.Alias != "" {
				continue
			}
			if f, ok := w.Lookup(relpath.Join(dir, setting.Module, strings.ReplaceAll(rest, ".", "/")+".php")); ok {
				return f, true
			}
		}
	}
	return rule.NoFile, false
}

func (r importRule) Keys(h *facts.Header, defs []facts.Def, add func(string)) {
	r.Namespaces.Keys(h, defs, add)
	for _, d := range defs {
		if d.Parent < 0 && d.Kind != facts.Method {
			add(facts.DeclarationKey(d.Name))
		}
	}
	for _, imp := range h.Imports {
		if imp.Module != rule.RootModule {
			add(facts.ImportKey(path.Base(imp.Module)))
		}
	}
}

func (r importRule) Importers(w rule.Workspace, f rule.File) []rule.File {
	return append(r.Namespaces.Importers(w, f), w.WithKey(facts.ImportKey(path.Base(w.Path(f))))...)
}
