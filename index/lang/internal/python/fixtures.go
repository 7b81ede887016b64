package python

import (
	"bytes"
	"slices"
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/provision"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
	"sextant/index/lang/internal/syntax"
)

// This file follows pytest's fixtures, which a test asks for by the names of its parameters.

// autouse is a second name of each fixture that tests get without asking.
const autouse = "@autouse"

// decoratorsOf yields the expressions that decorate a function or a class.
func decoratorsOf(definition syntax.Node) func(func(syntax.Node) bool) {
	return func(yield func(syntax.Node) bool) {
		for d := definition.Parent().First(); d.Kind() == "decorator" && yield(d.First()); {
			d = d.Next()
		}
	}
}

// fixtureMark returns the decorator that makes a function a fixture, if it has one.
func fixtureMark(function syntax.Node) syntax.Node {
	for d := range decoratorsOf(function) {
		callee := d.Field("function").Or(d)
		if name := callee.Field("attribute").Or(callee); name.TextIs("fixture") || name.TextIs("yield_fixture") {
			return d
		}
	}
	return function.Absent()
}

// defineFixture marks the open Def as a fixture. Each other name that it has is stored as an export.
func defineFixture(x *extract.Extractor, mark syntax.Node) {
	x.MarkAmbient(x.Current)
	for option := range mark.Field("arguments").Children {
		alias := facts.Import{Path: x.Defs[x.Current].Name, Scope: facts.FileScope, Flags: facts.ExportOnly}
		if option.First().TextIs("name") && option.Last().Kind() == "string" {
			alias.Alias = option.Last().Unquoted()
		} else if option.First().TextIs("autouse") && option.Last().TextIs("True") {
			alias.Alias = autouse
		}
		if alias.Alias != "" {
			x.Header.Imports = append(x.Header.Imports, alias)
		}
	}
}

// inFixture reports whether the open Def is a fixture.
func inFixture(x *extract.Extractor) bool {
	return len(x.Header.Ambient) > 0 && x.Header.Ambient[len(x.Header.Ambient)-1] == x.Current
}

// takesFixtures reports whether pytest supplies the arguments of the open Def.
func takesFixtures(x *extract.Extractor) bool {
	if x.Current < 0 {
		return false
	}
	d := &x.Defs[x.Current]
	return inFixture(x) || strings.HasPrefix(d.Name, "test") && (d.Parent < 0 || x.Defs[d.Parent].Kind.IsType())
}

// askByParameter records that a parameter asks for a fixture, and returns what that gives. One with
// a default does not ask, and nor does one to which a decorator gives values.
func askByParameter(x *extract.Extractor, parameter, name syntax.Node) facts.ExprID {
	if name.Kind() != "identifier" || parameter.Field("value").Exists() || !parameter.IsLeaf() && parameter.Kind() != "typed_parameter" {
		return facts.Unknown
	}
	function := parameter.Parent().Parent()
	class := function.Parent()
	for class.Exists() && class.Kind() != "class_definition" {
		class = class.Parent()
	}
	for _, decorated := range [...]syntax.Node{function, class} {
		for d := range decoratorsOf(decorated) {
			// The names come first, and the values after them may be very long.
			names := d.Field("arguments").First()
			if bytes.HasSuffix(d.First().Bytes(), []byte("parametrize")) && provision.Words(name.Text()).In(names.Text()) && !isIndirect(d) {
				return facts.Unknown
			}
		}
	}
	fixture := x.Ambient(name.Text())
	x.Found(name, fixture)
	return x.Result(fixture)
}

// isIndirect reports whether parametrize passes its values through fixtures.
func isIndirect(call syntax.Node) bool {
	for option := range call.Field("arguments").Children {
		if option.First().TextIs("indirect") {
			return true
		}
	}
	return false
}

// askByString records the fixtures that a call names in strings, if it is one that does.
func askByString(x *extract.Extractor, name, arguments syntax.Node) {
	if !name.TextIs("usefixtures") && !name.TextIs("getfixturevalue") && !name.TextIs("lazy_fixture") {
		return
	}
	for argument := range arguments.Children {
		if content := argument.Child("string_content"); content.Exists() {
			x.Found(content, x.Ambient(content.Text()))
		}
	}
}

// importPlugins records the modules that "pytest_plugins" lists. They are marked as Declarations.
func importPlugins(x *extract.Extractor, assignment syntax.Node) {
	for n := range assignment.Descendants {
		if n.Kind() == "string_content" {
			x.AddImport(facts.Import{Module: n.Text(), Flags: facts.Declaration}, n)
		}
	}
}

// findFixture searches as pytest does: the test's class, its module, each conftest.py above that,
// and then their plugins. A fixture that asks for its own name means the one that it overrides.
func findFixture(b rule.Binder, f rule.Source, scope facts.Scope, name string) rule.Value {
	var found []rule.DefRef
	if !b.HasKey(facts.AmbientKey(name)) || !b.IsTest(f.ID()) && len(f.Header().Ambient) == 0 {
		return pluginsFixture()
	}
	take := func(lookup func(function string) rule.Value) bool {
		for _, function := range functionsCalled(b, name) {
			for _, ref := range lookup(function).Defs {
				if ref != rule.Ref(f, int(scope)) && isFixtureCalled(b.Source(ref.File), ref.Def, name) {
					found = append(found, ref)
				}
			}
		}
		return found != nil && name != autouse
	}
	for s := scope; s >= 0; s = f.Outside(int(s)) {
		if f.Defs()[s].Kind.IsType() && take(func(function string) rule.Value { return b.TypeMember(rule.Ref(f, int(s)), function, rule.Anything) }) {
			return rule.Value{Defs: found}
		}
	}
	for _, module := range append([]rule.File{f.ID()}, sharedModules(b, relpath.Dir(b.Path(f.ID())))...) {
		if take(func(function string) rule.Value {
			return b.Resolve(b.Source(module), facts.FileScope, function, rule.Anything)
		}) {
			break
		}
	}
	if found == nil {
		return pluginsFixture()
	}
	return rule.Value{Defs: found}
}

// pluginsFixture is a fixture that the workspace lacks. What it gives is not known.
func pluginsFixture() rule.Value { return rule.Value{Library: true, Returns: &rule.Value{}} }

// functionsCalled lists the names of the functions that may be a fixture of some name.
func functionsCalled(w rule.Workspace, fixture string) []string {
	type key struct{ fixture string }
	return rule.Memo(w, key{fixture}, func() []string {
		names := []string{fixture}
		for _, f := range w.WithKey(facts.AmbientKey(fixture)) {
			for _, imp := range w.Header(f).Imports {
				if imp.Has(facts.ExportOnly) && imp.Alias == fixture && !slices.Contains(names, imp.Path) {
					names = append(names, imp.Path)
				}
			}
		}
		return names
	})
}

func isFixtureCalled(f rule.Source, def int, fixture string) bool {
	function, isRenamed := f.Defs()[def].Name, false
	for _, imp := range f.Header().Imports {
		if imp.Has(facts.ExportOnly) && imp.Path == function {
			if imp.Alias == fixture {
				return true
			}
			isRenamed = isRenamed || imp.Alias != autouse
		}
	}
	return function == fixture && !isRenamed && rule.IsAmbient(f, def)
}

// sharedModules lists the modules whose fixtures the tests of a folder share, nearest first.
func sharedModules(w rule.Workspace, dir string) []rule.File {
	type key struct{ dir string }
	return rule.Memo(w, key{dir}, func() (modules []rule.File) {
		for dir := range relpath.Ancestors(dir) {
			if f, ok := w.Lookup(relpath.Join(dir, "conftest.py")); ok {
				modules = append(modules, f)
			}
		}
		for i := 0; i < len(modules); i++ {
			for _, imp := range w.Header(modules[i]).Imports {
				if !imp.Has(facts.Declaration) {
					continue
				}
				if m, ok := (importRule{}).Locate(w, modules[i], imp); ok && m.File != rule.NoFile && !slices.Contains(modules, m.File) {
					modules = append(modules, m.File)
				}
			}
		}
		return modules
	})
}
