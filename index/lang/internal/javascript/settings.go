package javascript

import (
	"slices"
	"strconv"
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// A framework's settings are code, which Sextant never runs. This file reads the
// literal values in them, and stores each as an import that nothing can see: the
// Alias is a dotted key, and the Module its value.

const settingFlags = facts.Quiet | facts.ExportOnly

func isSetting(imp facts.Import) bool { return imp.Flags == settingFlags && imp.Path == "" }

// The first parts of the keys.
const (
	nuxt               = "nuxt"
	svelteKit          = "kit"
	unpluginImports    = "auto-import"
	unpluginComponents = "components"
)

// wantedOptions are those that say where names come from.
var wantedOptions = []string{"alias", "components", "directoryAsNamespace", "dirs", "extends", "files", "imports", "modules", "srcDir"}

// visitProgram reads a file, and then any settings that it holds.
func visitProgram(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.VisitChildren(n)
	// configurers are the functions that take a framework's options.
	configurers := map[string]string{}
	for c := range n.Children {
		if c.Kind() == "export_statement" && c.Field("value").First().TextIs("defineNuxtConfig") { // it needs no import
			configurers["defineNuxtConfig"] = nuxt
		}
	}
	for _, imp := range x.Header.Imports {
		switch name, subpath := splitPackage(imp.Module); {
		case imp.Path == "defineNuxtConfig":
			configurers[imp.Alias] = nuxt
		case name == "unplugin-auto-import" && imp.Path != "Options":
			configurers[imp.Alias] = unpluginImports
		case name == "unplugin-vue-components" && subpath != "./resolvers":
			configurers[imp.Alias] = unpluginComponents
		case strings.HasPrefix(name, "@sveltejs/adapter-") || imp.Path == "sveltekit":
			configurers[imp.Alias] = svelteKit
		}
	}
	if len(configurers) == 0 {
		return facts.Unknown
	}
	for c := range n.Descendants {
		if framework := configurers[c.Field("function").Text()]; framework != "" && c.Kind() == "call_expression" {
			addOptions(x, framework, c.Field("arguments").First())
		} else if c.Kind() == "pair" && c.Field("key").TextIs(svelteKit) {
			addOptions(x, svelteKit, c.Field("value"))
		}
	}
	return facts.Unknown
}

func addOptions(x *extract.Extractor, framework string, options syntax.Node) {
	x.AddImport(facts.Import{Alias: framework + ".", Module: ".", Flags: settingFlags})
	for option := range options.Children {
		if key := option.Field("key").Unquoted(); slices.Contains(wantedOptions, key) {
			addSetting(x, framework+"."+key, option.Field("value"))
		}
	}
}

// addSetting records the literals in a value. An array's keys are its indexes.
func addSetting(x *extract.Extractor, key string, value syntax.Node) {
	switch value.Kind() {
	case "string", "true", "false":
		x.AddImport(facts.Import{Alias: key, Module: value.Unquoted(), Flags: settingFlags})
	case "object":
		for entry := range value.Children {
			addSetting(x, key+"."+entry.Field("key").Unquoted(), entry.Field("value"))
		}
	case "array":
		i := 0
		for item := range value.Children {
			addSetting(x, key+"."+strconv.Itoa(i), item)
			i++
		}
	case "call_expression", "new_expression": // such as resolve("./lib") or fileURLToPath(new URL("./lib", …))
		arguments := value.Field("arguments")
		if arguments.First().TextIs("__dirname") && arguments.ChildCount() == 2 {
			addSetting(x, key, arguments.Last())
		} else if arguments.ChildCount() == 1 || value.First().TextIs("URL") {
			addSetting(x, key, arguments.First())
		}
	}
}

// settings are what one file configures.
type settings []facts.Import

func (s settings) has(framework string) bool { return s.value(framework+".", "") != "" }

func (s settings) value(key, otherwise string) string {
	for _, setting := range s {
		if setting.Alias == key {
			return setting.Module
		}
	}
	return otherwise
}

// values returns the strings of an array. A single string counts as an array of one.
func (s settings) values(key string, otherwise ...string) []string {
	var all []string
	for _, entry := range append(s.entries(key), settings{{Module: s.value(key, "")}}) {
		if value := entry.value("", ""); value != "" {
			all = append(all, value)
		}
	}
	if all == nil {
		return otherwise
	}
	return all
}

// entries returns the settings in each item of some arrays, with keys that start there.
func (s settings) entries(keys ...string) []settings {
	var all []settings
	for _, key := range keys {
		previous := ""
		for _, setting := range s {
			rest, ok := strings.CutPrefix(setting.Alias, key+".")
			index, inner, _ := strings.Cut(rest, ".")
			if _, err := strconv.Atoi(index); !ok || err != nil {
				continue
			}
			if index != previous {
				all, previous = append(all, nil), index
			}
			all[len(all)-1] = append(all[len(all)-1], facts.Import{Alias: inner, Module: setting.Module})
		}
	}
	return all
}
