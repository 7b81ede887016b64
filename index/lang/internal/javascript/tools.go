package javascript

import (
	"cmp"
	"path"
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
	"sextant/index/lang/internal/syntax"
)

// This file reads how bundlers, test runners and Babel are told to find modules. Their settings may be
// JSON or a script of any name. Both are turned into plain values, and stored as settings of the Header.

// The keys of those settings.
const (
	aliasSetting    = "alias"    // maps a pattern with at most one star to a path or to another module
	suffixSetting   = "suffix"   // as ".ios", which marks a variant of a module
	replacedSetting = "replaced" // maps a file to what takes its place on some platform
	// moduleNameSetting is the name that a module of AMD gives itself.
	moduleNameSetting = "module name"
	// computedSetting says that some aliases are known only by running the script.
	computedSetting = "computed"
)

var toolSettingsFiles = []string{
	".babelrc", ".babelrc.json", "babel.config.json", "jest*.json", ".jestconfig.json", "deno.json", "deno.jsonc", "import_map.json", "importmap.json",
}

// A tools gathers the settings of one file.
type tools struct{ header *facts.Header }

// add stores a setting as an import that no code can see.
func (t tools) add(key, from, target string) {
	t.header.Imports = append(t.header.Imports, facts.Import{Path: key, Alias: from, Module: target, Scope: facts.FileScope, Flags: settingFlags})
}

// readScriptedSettings finds settings in a script, by the names that tools give them.
func readScriptedSettings(x *extract.Extractor, root syntax.Node) {
	t, s := tools{&x.Header}, newScript(root)
	for n := range root.Descendants {
		if !n.IsLeaf() {
			continue
		}
		switch word := unquoted(n.Bytes()); string(word) {
		case "resolve":
			if value := valueAt(n); value.Exists() {
				t.readResolve(s.value(value, nil), value)
			}
		case "alias":
			t.readAliasAt(s, n)
		case "modules":
			if method := n.Parent().Next(); isUnderResolve(n) && (method.TextIs("push") || method.TextIs("unshift") || method.TextIs("add")) {
				t.readRoots(s.value(argumentsOf(method).First(), nil))
			} else if isUnderResolve(n) {
				t.readRoots(s.value(valueAt(n), nil))
			}
		case "resolveAlias", "extraNodeModules":
			if value := valueAt(n); value.Exists() {
				t.readAliases(s.value(value, nil))
			}
		case "addAliases", "addWebpackAlias", "addAlias":
			t.readArguments(s, argumentsOf(n))
		case "moduleNameMapper", "modulePaths", "moduleDirectories":
			if value := valueAt(n); value.Exists() {
				t.readJest(string(word), s.value(value, nil), s.value(entryOf(objectOf(n), "rootDir"), nil))
			}
		case "module-resolver", "babel-plugin-module-resolver", "root-import", "babel-plugin-root-import":
			if options := n.Next().Or(n.Parent().Parent().Next()); options.Exists() && (n.Parent().Kind() == "array" || n.Parent().Parent().Parent().Kind() == "array") {
				t.readBabelPlugin(string(word), s.value(options, nil))
			}
		}
	}
	// What a function from elsewhere returns may be any settings at all.
	if last := root.Last().Last(); root.Last().Kind() == "export_statement" || isExports(last.Field("left")) {
		if call := last.Field("right").Or(last); call.Kind() == "call_expression" && isOpaque(s, call) {
			t.add(computedSetting, "", "")
		}
	}
}

// isOpaque reports whether a call is given no settings, and is of no function that the script has.
func isOpaque(s *script, call syntax.Node) bool {
	argument := call.Field("arguments").First()
	return !argument.Exists() && !s.constant(call.First().Text()).Exists() || argument.Kind() == "call_expression" && isOpaque(s, argument)
}

func unquoted(text []byte) []byte {
	if len(text) > 2 && (text[0] == '"' || text[0] == '\'') {
		return text[1 : len(text)-1]
	}
	return text
}

// isUnderResolve reports whether a name is selected as in "config.resolve.alias".
func isUnderResolve(name syntax.Node) bool {
	return name.Parent().Kind() == "member_expression" && name.Previous().Last().TextIs("resolve")
}

// objectOf returns the literal that has a key.
func objectOf(key syntax.Node) syntax.Node {
	if key.Parent().Kind() == "pair" {
		return key.Parent().Parent()
	}
	return key.Parent()
}

// valueAt returns the value that a name is given, as the key of an entry or as a member that is assigned.
func valueAt(key syntax.Node) syntax.Node {
	switch parent := key.Parent(); {
	case parent.Kind() == "pair" && parent.First() == key:
		return parent.Last()
	case key.Kind() == "shorthand_property_identifier":
		return key
	case parent.Kind() == "member_expression" && parent.Last() == key && parent.Parent().Kind() == "assignment_expression" && parent.Parent().First() == parent:
		return parent.Next()
	}
	return key.Absent()
}

// argumentsOf returns the arguments of the call that a name is the last of.
func argumentsOf(name syntax.Node) syntax.Node {
	if name.Parent().Kind() == "member_expression" && name.Parent().Last() == name {
		name = name.Parent()
	}
	if name.Parent().First() != name {
		return name.Absent()
	}
	return name.Parent().Field("arguments")
}

// readAliasAt reads what follows the word "alias", where that is a tool's and not under "resolve".
func (t tools) readAliasAt(s *script, word syntax.Node) {
	chain := word.Parent()
	if value := valueAt(word); value.Exists() {
		options := objectOf(word)
		owner := options.Parent().Field("key").Unquoted()
		// These are the signs of Vitest, Craco and esbuild.
		if isUnderResolve(word) || owner == "test" || owner == "webpack" || entryOf(options, "bundle").Or(entryOf(options, "entryPoints")).Exists() {
			t.readAliases(s.value(value, nil))
		}
		return
	}
	if options := argumentsOf(word).First(); options.Exists() {
		if entries := entryOf(options, "entries"); entries.Exists() { // Rollup's plugin
			t.readAliases(s.value(entries, nil))
		} else if chain.First().TextIs("mix") {
			t.readAliases(s.value(options, nil))
		}
	}
	if !isUnderResolve(word) {
		return
	}
	// The script changes "config.resolve.alias".
	switch outer := chain.Parent(); {
	case outer.Parent().Field("left") == outer:
		name, _ := s.text(outer.Field("index"), nil)
		t.readAlias(outer.Field("property").Text()+name, s.value(outer.Parent().Last(), nil))
	case outer.Kind() == "arguments" && outer.Parent().First().TextIs("Object.assign"):
		t.readAliases(s.value(outer.Last(), nil))
	default:
		for method := outer.Last(); method.TextIs("set") || method.TextIs("push") || method.TextIs("unshift"); {
			arguments := argumentsOf(method)
			t.readArguments(s, arguments)
			method = arguments.Parent().Next()
		}
	}
}

// readArguments reads a name and its target, or else a collection of aliases.
func (t tools) readArguments(s *script, arguments syntax.Node) {
	if name, ok := s.text(arguments.First(), nil); ok {
		t.readAlias(name, s.value(arguments.First().Next(), nil))
	} else if arguments.First().Exists() {
		t.readAliases(s.value(arguments.First(), nil))
	}
}

// readResolve reads the option "resolve" of Vite, webpack and their kin.
func (t tools) readResolve(value any, written syntax.Node) {
	options, _ := value.(map[string]any)
	if value == nil && written.Kind() == "call_expression" {
		t.add(computedSetting, "", "")
	}
	if aliases, ok := options["alias"]; ok {
		t.readAliases(aliases)
	}
	t.readRoots(options["modules"])
	for _, extension := range rule.StringsIn(options["extensions"]) {
		if suffix := strings.TrimSuffix(extension, path.Ext(extension)); suffix != "" && suffix != ".d" {
			t.add(suffixSetting, "", suffix)
		}
	}
}

// readAliases reads a map from names to targets, or a list of objects that each have both.
func (t tools) readAliases(value any) {
	switch value := value.(type) {
	case nil:
		t.add(computedSetting, "", "")
	case []any:
		for _, item := range value {
			t.readAliases(item)
		}
	case map[string]any:
		switch find := value["find"].(type) {
		case regex:
			t.readRegexp(string(find), value["replacement"], true)
		case string:
			t.readAlias(find, value["replacement"])
		default:
			for name, target := range rule.Entries(value) {
				t.readAlias(name, target)
			}
		}
	}
}

// readAlias reads one alias, which stands for a module and for all below it unless it says otherwise.
func (t tools) readAlias(name string, value any) {
	if strings.HasPrefix(name, "^") {
		t.readRegexp(name, value, false)
		return
	}
	for _, target := range t.targets(value) {
		if exact, ok := strings.CutSuffix(name, "$"); ok && exact != "" {
			t.add(aliasSetting, exact, target)
		} else if strings.Contains(name, "*") {
			t.add(aliasSetting, name, strings.ReplaceAll(target, "$1", "*"))
		} else if name != "" {
			name, target := strings.TrimSuffix(name, "/"), strings.TrimSuffix(target, "/")
			t.add(aliasSetting, name, target)
			t.add(aliasSetting, name+"/*", target+"/*")
		}
	}
}

// targets lists the paths and the modules in a value, and notes if it is not known.
func (t tools) targets(value any) (targets []string) {
	if value == nil {
		t.add(computedSetting, "", "")
	}
	for _, target := range rule.StringsIn(value) {
		if relpath.IsRelative(target) || path.IsAbs(target) {
			target = rootDir + "/" + target
		}
		if target != "" {
			targets = append(targets, target)
		}
	}
	return targets
}

// readRegexp reads an alias that is a regular expression. With keepsRest, the target replaces only
// what that matches, and not the whole specifier.
func (t tools) readRegexp(expr string, value any, keepsRest bool) {
	forms, ok := patternsOfRegexp(expr)
	if !ok {
		t.add(computedSetting, "", "")
	}
	for _, target := range t.targets(value) {
		for _, form := range forms {
			if pattern, filled := form.mapping(target, keepsRest); strings.Count(pattern, "*") <= 1 && !strings.HasPrefix(pattern, "*") {
				t.add(aliasSetting, pattern, filled)
			}
		}
	}
}

// readRoots reads the folders in which a bare specifier is sought.
func (t tools) readRoots(value any) {
	for _, root := range rule.StringsIn(value) {
		if !isAnchored(root) {
			root = rootDir + "/" + root
		}
		if !strings.Contains(root, "node_modules") && !strings.Contains(root, "*") {
			t.add(aliasSetting, "*", root+"/*")
		}
	}
}

// readJest reads one option of a project of Jest, given the project's option "rootDir".
func (t tools) readJest(option string, value, projectRoot any) {
	first := len(t.header.Imports)
	switch {
	case option != "moduleNameMapper":
		t.readRoots(value)
	case value == nil:
		t.add(computedSetting, "", "")
	default:
		for expr, target := range rule.Entries(value) {
			t.readRegexp(expr, target, false)
		}
	}
	if root, ok := projectRoot.(string); ok {
		if !isAnchored(root) {
			root = fileDir + "/" + root
		}
		for i := first; i < len(t.header.Imports); i++ {
			t.header.Imports[i].Module = strings.Replace(t.header.Imports[i].Module, rootDir, root, 1)
		}
	}
}

// readBabelPlugin reads the options of a plugin, if it is one of those that find modules.
func (t tools) readBabelPlugin(plugin string, options any) {
	switch strings.TrimPrefix(plugin, "babel-plugin-") {
	case "module-resolver":
		if aliases := rule.ValueAt(options, "alias"); aliases != nil || options == nil {
			t.readAliases(aliases)
		}
		t.readRoots(rule.ValueAt(options, "root"))
	case "root-import":
		roots, isList := rule.ValueAt(options, "paths").([]any)
		if !isList {
			roots = []any{options}
		}
		for _, root := range roots {
			prefix, _ := rule.ValueAt(root, "rootPathPrefix").(string)
			dir, _ := rule.ValueAt(root, "rootPathSuffix").(string)
			t.readAlias(cmp.Or(prefix, "~"), rootDir+"/"+dir)
		}
	}
}

// readToolSettings reads the JSON of Jest or Babel, or an import map.
func readToolSettings(text []byte) (h facts.Header) {
	file, t := decodeJSON(parseJSON(text)), tools{&h}
	t.readJestAndBabel(file)
	for name, target := range rule.Entries(rule.ValueAt(file, "imports")) {
		if target, _ := target.(string); relpath.IsRelative(target) {
			t.readAlias(name, fileDir+"/"+target)
		}
	}
	return h
}

// readJestAndBabel finds their settings at any depth, since both have projects and overrides.
func (t tools) readJestAndBabel(value any) {
	list, _ := value.([]any)
	if len(list) > 1 {
		plugin, _ := list[0].(string)
		t.readBabelPlugin(plugin, list[1])
	}
	for _, item := range list {
		t.readJestAndBabel(item)
	}
	for key, inner := range rule.Entries(value) {
		if key == "moduleNameMapper" || key == "modulePaths" || key == "moduleDirectories" {
			t.readJest(key, inner, rule.ValueAt(value, "rootDir"))
		} else {
			t.readJestAndBabel(inner)
		}
	}
}

// toolDefaults are the settings that a package gets by depending on a tool: aliases, and the suffixes of platforms.
func toolDefaults(dependency string) (aliases, suffixes string) {
	switch dependency {
	case "@vue/cli-service":
		return "@=src", ""
	case "laravel-vite-plugin":
		return "@=resources/js", ""
	case "@docusaurus/core":
		return "@site=.", ""
	case "parcel":
		return "~=.", ""
	case "@quasar/app-vite", "@quasar/app-webpack":
		return "app=. src=src assets=src/assets boot=src/boot components=src/components layouts=src/layouts pages=src/pages stores=src/stores", ""
	case "react-native", "expo", "@nativescript/core":
		return "", platformSuffixes
	}
	return "", ""
}

// readPackageTools reads what a package.json tells other tools than Node.
func (t tools) readPackageTools(file any) {
	t.readJestAndBabel([]any{rule.ValueAt(file, "jest"), rule.ValueAt(file, "babel")})
	for name, target := range rule.Entries(rule.ValueAt(file, "_moduleAliases")) {
		if target, ok := target.(string); ok {
			t.readAlias(name, fileDir+"/"+target)
		}
	}
	t.readRoots(rule.ValueAt(file, "_moduleDirectories"))
	for _, key := range []string{"alias", "browser", "react-native"} {
		for name, target := range rule.Entries(rule.ValueAt(file, key)) {
			if path, ok := target.(string); ok && relpath.IsRelative(name) {
				t.add(replacedSetting, name, path)
			} else if ok && key == "alias" {
				t.readAlias(name, path)
			}
		}
	}
	for _, key := range []string{"dependencies", "devDependencies", "peerDependencies"} {
		for name, version := range rule.Entries(rule.ValueAt(file, key)) {
			version, _ := version.(string)
			if protocol, dir, _ := strings.Cut(version, ":"); protocol == "link" || protocol == "file" || protocol == "portal" {
				t.readAlias(name, fileDir+"/"+dir)
			}
			aliases, suffixes := toolDefaults(name)
			for alias := range strings.FieldsSeq(aliases) {
				name, dir, _ := strings.Cut(alias, "=")
				t.readAlias(name+"/*", fileDir+"/"+dir+"/*")
			}
			for suffix := range strings.FieldsSeq(suffixes) {
				t.add(suffixSetting, "", suffix)
			}
		}
	}
}
