package javascript

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
	"sextant/index/lang/internal/syntax"
)

// This file reads the calls that depend on modules without giving one as their value: patterns,
// workers, mocks and AMD.

// importIndirectly records the modules that a call or a "new" names, if it is such a one.
func importIndirectly(x *extract.Extractor, call syntax.Node) {
	first := call.Field("arguments").First()
	add := func(n syntax.Node) {
		if n.Kind() == "string" {
			x.AddImport(facts.Import{Module: n.Unquoted()}, n)
		}
	}
	switch string(call.First().Bytes()) {
	case "import", "require", "define":
		if first.Kind() == "string" && call.First().TextIs("define") { // the module's own name
			tools{&x.Header}.add(moduleNameSetting, "", first.Unquoted())
			first = first.Next()
		}
		if first.Kind() == "array" && !call.First().TextIs("import") {
			for module := range first.Children {
				add(module)
			}
		} else if !call.First().TextIs("define") {
			addPatterns(x, first, patternsOfTemplate(first)...)
		}
	case "require.resolve", "import.meta.resolve", "jest.mock", "jest.doMock", "jest.requireActual", "vi.mock", "vi.doMock", "vi.importActual":
		add(first)
	case "URL":
		if file := first.Unquoted(); first.Next().TextIs("import.meta.url") && path.Ext(file) != "" && relpath.IsRelative(file) {
			add(first)
			addPatterns(x, first, patternsOfTemplate(first)...)
		}
	case "import.meta.glob", "import.meta.globEager", "Astro.glob":
		addGlobs(x, first, entryOf(first.Next(), "base").Unquoted())
	case "resolveComponent":
		if first.Kind() == "string" {
			x.Mention(first.Start()+1, x.Named(facts.OpName, GlobalTag(pascalCase(strings.Split(first.Unquoted(), "-")))))
		}
	case "require.context":
		addContext(x, first, first.Next(), first.Next().Next())
	case "import.meta.webpackContext":
		addContext(x, first, entryOf(first.Next(), "recursive"), entryOf(first.Next(), "regExp"))
	}
}

// namedModuleKey lists the files that define a module of AMD under a name.
func namedModuleKey(name string) string { return facts.DeclarationKey("amd:" + name) }

// locateNamedModule finds the one file that does so.
func locateNamedModule(w rule.Workspace, from rule.File, name string) (rule.Module, bool) {
	if !w.HasKey(toolKey(moduleNameSetting)) {
		return rule.Module{}, false
	}
	files := rule.WithoutTests(w, from, w.WithKey(namedModuleKey(name)))
	if len(files) != 1 || projectOf(w, files[0]) != projectOf(w, from) {
		return rule.Module{}, false
	}
	return rule.FileModule(files[0]), true
}

// entryOf returns the value of a key in an object literal.
func entryOf(object syntax.Node, key string) syntax.Node {
	for entry := range object.Children {
		if entry.Field("key").Unquoted() == key {
			return entry.Field("value")
		}
	}
	return object.Absent()
}

// The Module of an import by patterns has each on a line of its own, after an empty line. These
// marks start one that excludes files, and a regular expression that they must all match.
const (
	patternSeparator = "\n"
	excludes         = "!"
	mustMatch        = "?"
)

func isPatterns(module string) bool { return strings.HasPrefix(module, patternSeparator) }

func patternsKey() string { return facts.ImportKey("javascript:*") }

func addPatterns(x *extract.Extractor, at syntax.Node, patterns ...string) {
	if len(patterns) > 0 {
		x.AddImportAt(facts.Import{Module: patternSeparator + strings.Join(patterns, patternSeparator)}, at.Start())
	}
}

// choice matches a list of alternatives as Vite may write it, where the matcher wants braces.
var choice = lazy.Regexp(`@?\(([\w.-]+(?:\|[\w.-]+)+)\)`)

// addGlobs records one of Vite's patterns, or a list of them. They match no hidden file.
func addGlobs(x *extract.Extractor, written syntax.Node, base string) {
	patterns := rule.StringsIn(newScript(written.Absent()).value(written, nil))
	for i, pattern := range patterns {
		glob := strings.TrimPrefix(pattern, excludes)
		if patterns[i] = pattern[:len(pattern)-len(glob)]; base != "" && relpath.IsRelative(glob) {
			glob = strings.TrimSuffix(base, "/") + "/" + glob
		}
		patterns[i] += choice().ReplaceAllStringFunc(glob, func(list string) string {
			return "{" + strings.ReplaceAll(strings.Trim(list, "@()"), "|", ",") + "}"
		})
	}
	if patterns != nil {
		addPatterns(x, written, append(patterns, excludes+"**/.*")...)
	}
}

// addContext records one of webpack's contexts, if all of it is written out.
func addContext(x *extract.Extractor, dir, recursive, filter syntax.Node) {
	patterns := []string{strings.TrimSuffix(dir.Unquoted(), "/") + "/**"}
	if recursive.TextIs("false") {
		patterns[0] = strings.TrimSuffix(patterns[0], "*")
	}
	if filter.Exists() {
		patterns = append(patterns, mustMatch+regexpOf(filter))
	}
	if dir.Kind() == "string" && (!filter.Exists() || filter.Kind() == "regex") {
		addPatterns(x, dir, patterns...)
	}
}

// regexpOf returns the literal of a regular expression in Go's spelling.
func regexpOf(n syntax.Node) string {
	text := n.Text()
	end := max(strings.LastIndexByte(text, '/'), 0)
	expr := text[min(1, end):end]
	if strings.Contains(text[end:], "i") {
		return "(?i)" + expr
	}
	return expr
}

// patternsOfTemplate returns what a bundler takes in for a path with parts that are computed. The
// path must name a folder, or it might be any file.
func patternsOfTemplate(n syntax.Node) []string {
	pattern := withStars(n)
	for strings.Contains(pattern, "**") {
		pattern = strings.ReplaceAll(pattern, "**", "*")
	}
	dir, rest := rule.SplitGlob(pattern)
	if !strings.Contains(rest, "*") || strings.Trim(dir, "./") == "" && strings.Trim(rest, "*/") == "" || dir == "" {
		return nil
	}
	const modules, tests = ".{js,jsx,mjs,cjs,ts,tsx,vue,svelte,json}", excludes + "**/*.{test,spec,d}.*"
	switch path.Ext(pattern) {
	case "":
		return []string{pattern + modules, pattern + "/index" + modules, tests}
	case ".js":
		return []string{strings.TrimSuffix(pattern, ".js") + ".{js,ts,tsx}", tests}
	}
	return []string{pattern, tests}
}

// withStars evaluates a string, with a star for each part that is computed.
func withStars(n syntax.Node) string {
	switch n.Kind() {
	case "string":
		return n.Unquoted()
	case "binary_expression":
		if isSum(n) {
			return withStars(n.First()) + withStars(n.Last())
		}
	case "template_string":
		text, _ := joinTemplate(n, func(syntax.Node) (string, bool) { return "*", true })
		return text
	}
	return "*"
}

// locatePatterns returns a module with no file, whose Group has the folder of each pattern from the root.
func locatePatterns(w rule.Workspace, from rule.File, module string) rule.Module {
	var group []string
	for pattern := range strings.SplitSeq(module[len(patternSeparator):], patternSeparator) {
		glob, isExcluded := strings.CutPrefix(pattern, excludes)
		fixed, rest := rule.SplitGlob(glob)
		dirs := placesOf(w, from, fixed+"x")
		i := slices.IndexFunc(dirs, func(file string) bool { return w.HasDir(relpath.Dir(file)) || relpath.Dir(file) == "" })
		switch {
		case strings.HasPrefix(pattern, mustMatch):
			group = append(group, mustMatch, "", pattern[len(mustMatch):])
		case isExcluded && fixed == "":
			group = append(group, excludes, "", rest)
		case i >= 0 && fixed != "":
			group = append(group, pattern[:len(pattern)-len(glob)], relpath.Dir(dirs[i]), rest)
		}
	}
	return rule.Module{File: rule.NoFile, Group: strings.Join(group, patternSeparator)}
}

// matchingFiles lists the files of such a Group, which has three lines for each pattern: its mark, its
// folder and the rest.
func matchingFiles(w rule.Workspace, group string) (files []rule.File) {
	lines := strings.Split(group, patternSeparator)
	if len(lines)%3 != 0 { // a folder has a line break in its name
		return nil
	}
	for p := range slices.Chunk(lines, 3) {
		switch mark, dir, rest := p[0], p[1], p[2]; mark {
		case excludes:
			files = slices.DeleteFunc(files, func(f rule.File) bool { return rule.MatchesGlob(w.Path(f), dir, rest) })
		case mustMatch: // which sees a path from the context's folder
			filter, err := regexp.Compile(rest)
			files = slices.DeleteFunc(files, func(f rule.File) bool {
				return err != nil || !filter.MatchString("./"+strings.TrimPrefix(w.Path(f)[len(lines[1]):], "/"))
			})
		default:
			files = append(files, rule.Glob(w, dir, rest)...)
		}
	}
	return files
}
