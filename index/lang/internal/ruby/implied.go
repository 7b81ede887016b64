package ruby

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/fullname"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/route"
	"sextant/index/lang/internal/rule"
	"sextant/index/lang/internal/syntax"
)

// This file finds the classes whose names Rails derives from a word, as it does those of
// controllers, associations and factories. The result depends on the application's inflections.

// impliedClass finds the first of some dotted full names, which are separated by spaces. A dot
// may come before a name, so that the text ends in a dot and the last name of all.
func impliedClass(b rule.Binder, f rule.Source, _ facts.Scope, names string) rule.Value {
	if class, ok := strings.CutPrefix(names, drawersModule); ok {
		names = ""
		for _, module := range drawersOf(b, f.ID()) {
			names += strings.TrimPrefix(module+class, ".") + " "
		}
	}
	for plain := range strings.FieldsSeq(names) {
		for _, name := range [...]string{inflected(b, plain), plain} {
			if v := fullname.ConstantIn(b, f, f.Semantics(), facts.OuterSpace(name), facts.LastName(name)); v.Defs != nil {
				return v
			}
		}
	}
	return rule.Value{Library: true}
}

// drawersModule starts the name of a controller in a file that "draw" may load. It stands for the module
// around that call, which is in another file.
const drawersModule = "^"

// The settings that Ruby's files have.
const (
	inflectionSetting = "inflection" // maps a word as it would be written to what is declared
	drawSetting       = "draw"       // maps the name of a file of routes to the module in which it is drawn
)

const settingFlags = facts.Quiet | facts.ExportOnly

func settingKey(setting string) string { return facts.ManifestKey("ruby " + setting) }

// noteSetting records "inflect.acronym 'API'", "inflect.irregular 'cactus', 'cacti'" and "draw :admin".
func noteSetting(x *extract.Extractor, call syntax.Node) {
	add := func(key, from, to string) {
		x.Header.Imports = append(x.Header.Imports, facts.Import{Path: key, Alias: from, Module: to, Scope: facts.FileScope, Flags: settingFlags})
	}
	first := call.Field("arguments").First()
	switch string(call.Field("method").Bytes()) {
	case "acronym":
		add(inflectionSetting, camelize(strings.ToLower(symbolName(first))), symbolName(first))
	case "irregular":
		add(inflectionSetting, camelize(route.Singular(symbolName(first.Next()))), camelize(symbolName(first)))
	case "draw":
		if symbolName(first) != "" && !call.Field("receiver").Exists() {
			add(drawSetting, symbolName(first), moduleAround(call))
		}
	}
}

// moduleAround returns the dotted name of the module that the namespaces and scopes around a route add up to.
func moduleAround(n syntax.Node) (module string) {
	for ; n.Exists(); n = n.Parent() {
		name := option(n, "module")
		if n.Field("method").TextIs("namespace") {
			name = name.Or(n.Field("arguments").First())
		}
		for _, part := range slices.Backward(strings.Split(symbolName(name), "/")) {
			module = facts.JoinNames(camelize(part), module)
		}
	}
	return module
}

// drawersOf lists the modules in which a file's routes are drawn. There is none if nothing loads it.
func drawersOf(w rule.Workspace, f rule.File) (modules []string) {
	for _, drawer := range w.WithKey(settingKey(drawSetting)) {
		for _, draw := range rule.Settings(w.Header(drawer), drawSetting) {
			if drawn, _ := rule.NearestFile(w, relpath.Dir(w.Path(drawer)), "routes/"+draw.Alias+".rb"); drawn == f {
				modules = append(modules, draw.Module)
			}
		}
	}
	return modules
}

// inflections maps the plain form of a word, such as "Api", to what is declared.
func inflections(w rule.Workspace) map[string]string {
	type key struct{}
	return rule.Memo(w, key{}, func() map[string]string {
		all := map[string]string{}
		for _, f := range w.WithKey(settingKey(inflectionSetting)) {
			for _, word := range rule.Settings(w.Header(f), inflectionSetting) {
				if word.Alias != "" && word.Module != "" {
					all[word.Alias] = word.Module
				}
			}
		}
		return all
	})
}

var capitalWord = lazy.Regexp(`[A-Z][a-z0-9]*`)

// inflected turns Api.UsersController into API.UsersController.
func inflected(w rule.Workspace, name string) string {
	all := inflections(w)
	if len(all) == 0 {
		return name
	}
	return capitalWord().ReplaceAllStringFunc(name, func(word string) string { return cmp.Or(all[word], word) })
}

// uninflected is the reverse.
func uninflected(w rule.Workspace, name string) string {
	all := inflections(w)
	// The longer comes first, so that "APIs" is not read as "API".
	for _, plain := range slices.Backward(slices.Sorted(maps.Keys(all))) {
		name = strings.ReplaceAll(name, all[plain], plain)
	}
	return name
}
