package javascript

import (
	"bytes"
	"slices"
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
	"sextant/index/lang/internal/syntax"
)

// This file follows globals: what is put on the global object, what "declare global" and a
// declaration file declare, and the top-level names of a script that is no module.

// platformGlobals belong to the browser. To assign one defines nothing, and a script that has a
// namesake is not what other files mean.
var platformGlobals = lazy.Words(`
	Audio Comment Document History Image Location NodeJS Notification Option Range Selection Storage Text Window Worker
	addEventListener alert blur close closed confirm event find focus frames history length localStorage location name
	navigator open opener origin parent print prompt screen scroll scrollTo self sessionStorage status stop top undefined`)

func isGlobalObject(x *extract.Extractor, n syntax.Node) bool {
	for n.Kind() == "parenthesized_expression" || n.Kind() == "as_expression" || n.Kind() == "non_null_expression" {
		n = n.First()
	}
	switch string(n.Bytes()) {
	case "window", "globalThis", "global":
		return !x.Local(n).Declared || x.Local(n).Value == facts.Unknown && n.TextIs("window") // a wrapper passes it in
	case "self":
		return !x.Local(n).Declared && !slices.ContainsFunc(x.Defs, func(d facts.Def) bool { return d.Name == "self" })
	}
	return false
}

// visitMember takes a member of the global object for the global of that name.
func visitMember(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name := n.Last()
	if !isGlobalObject(x, n.First()) || isPlatformGlobal(name.Text()) {
		return extract.Selection(x, n)
	}
	x.Visit(n.First())
	value := x.Ambient(name.Text())
	x.Found(name, value)
	return value
}

func isPlatformGlobal(name string) bool {
	isHandler := strings.HasPrefix(name, "on") && name == strings.ToLower(name)
	return isHandler || platformGlobals()[name] || builtins()[name]
}

// globalOwner holds the Defs on the global object, whatever the code calls that.
const globalOwner = "window"

// asGlobal runs define as if at the top level, and makes globals of the Defs that it adds.
func asGlobal(x *extract.Extractor, define func()) {
	first, blocks, owner := len(x.Defs), x.Blocks, x.Owner
	x.Blocks, x.Owner = 0, globalOwner
	define()
	x.Blocks, x.Owner = blocks, owner
	for def := first; def < len(x.Defs); def++ {
		if x.Defs[def].Parent == x.Current && !isPlatformGlobal(x.Defs[def].Name) {
			x.MarkAmbient(def)
		}
	}
}

// defineGlobal handles n, which puts a value on the global object, and reports whether that is a
// definition. In a test it is only a stand-in, and in a named function anything but a function is
// mostly an update.
func defineGlobal(x *extract.Extractor, n, name, value syntax.Node) bool {
	if x.Current >= 0 && !isFunction(value) || x.NoDefs || !name.KindEndsIn("identifier") || isPlatformGlobal(name.Text()) || isInTest(n) {
		return false
	}
	asGlobal(x, func() {
		if isFunction(value) || value.Kind() == "method_definition" {
			x.Define(n, name, facts.Function, func() { visitBody(x, value, true) })
		} else {
			x.Define(n, name, facts.Variable, func() { x.SetType(x.Visit(value)) })
		}
	})
	return true
}

// isSharedObject reports whether a declaration is "var App = App || {}", with which each of several scripts
// adds to one object.
func isSharedObject(x *extract.Extractor, name, value syntax.Node) bool {
	return x.AtTopLevel() && value.Kind() == "binary_expression" && value.Last().Kind() == "object" && value.First().Last().Or(value.First()).TextIs(name.Text())
}

// isInTest reports whether a node is in a function that is given to a test's runner.
func isInTest(n syntax.Node) bool {
	for ; n.Exists(); n = n.Parent() {
		if n.Kind() == "arguments" && testHooks()[string(n.Parent().First().Bytes())] {
			return true
		}
	}
	return false
}

var testHooks = lazy.Words("after afterAll afterEach before beforeAll beforeEach describe it test")

// defineAssignedGlobals handles "Object.assign(window, {…})", and reports whether the call is one.
func defineAssignedGlobals(x *extract.Extractor, call syntax.Node) bool {
	arguments := call.Field("arguments")
	if !call.First().TextIs("Object.assign") || arguments.ChildCount() != 2 || arguments.Last().Kind() != "object" || !isGlobalObject(x, arguments.First()) {
		return false
	}
	for entry := range arguments.Last().Children {
		if !defineGlobal(x, entry, entry.Field("key").Or(entry.Field("name")).Or(entry), entry.Field("value").Or(entry)) {
			x.Visit(entry)
		}
	}
	return true
}

// visitAmbient handles "declare global {…}".
func visitAmbient(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if block := n.First(); block.Kind() == "statement_block" && x.AtTopLevel() {
		asGlobal(x, func() { x.VisitChildren(block) })
		return facts.Unknown
	}
	return x.VisitChildren(n)
}

// markScriptGlobals makes globals of the top-level names of a file that is no module.
func markScriptGlobals(x *extract.Extractor, root syntax.Node) {
	if len(x.Header.Imports) > 0 || root.Child("export_statement").Exists() || bytes.Contains(x.Text, []byte("exports")) {
		return
	}
	for def, d := range x.Defs {
		if _, hidden := slices.BinarySearch(x.Header.Hidden, def); d.Parent < 0 && d.Owner == "" && d.Kind != facts.Method && !hidden && !isPlatformGlobal(d.Name) {
			x.MarkAmbient(def)
		}
	}
}

// findGlobal lets only another script mean the top-level name of a script. A module gets what it
// needs by imports, and a name that it does not import is more likely a library's.
func findGlobal(b rule.Binder, f rule.Source, _ facts.Scope, name string) rule.Value {
	if !b.HasKey(facts.AmbientKey(name)) {
		return rule.Value{}
	}
	project := projectOf(b, f.ID())
	found := rule.Filter(rule.Globals(b, f, name), func(ref rule.DefRef) bool {
		return projectOf(b, ref.File) == project && (b.Def(ref).Owner == globalOwner || strings.HasSuffix(b.Path(ref.File), ".d.ts") || isClassicScript(b, f))
	})
	// A variable on the global object is one, wherever it is assigned.
	if !slices.ContainsFunc(found, func(ref rule.DefRef) bool {
		return b.Def(ref).Owner != globalOwner || b.Def(ref).Kind != facts.Variable
	}) {
		return rule.Value{Defs: found}
	}
	return rule.Value{Defs: rule.InNearestFile(b, f.ID(), found)}
}

func projectOf(w rule.Workspace, f rule.File) rule.File {
	manifest, _ := rule.NearestFile(w, relpath.Dir(w.Path(f)), packageJSON)
	return manifest
}

// isClassicScript reports whether a file has no imports, and exports none of its names.
func isClassicScript(w rule.Workspace, f rule.Source) bool {
	if len(f.Header().Imports) > 0 || !isScript(w.Path(f.ID())) {
		return false
	}
	for def := range f.Defs() {
		if f.IsTopLevel(def) && !f.IsPrivate(def) && !rule.IsAmbient(f, def) {
			return false
		}
	}
	return true
}
