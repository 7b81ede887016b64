package lang

import (
	"bytes"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

var (
	packageJSON = register(&Language{Name: "package.json", fileNames: []string{"package.json"}, manifest: readPackageJSON})
	tsconfig    = register(&Language{
		Name:      "tsconfig",
		fileNames: []string{"tsconfig*.json", "jsconfig*.json", "*.tsconfig.json"},
		manifest:  readTSConfig,
	})
)

// readJSON reads JSON with comments. A broken file reads as nothing.
func readJSON(text []byte) (value any) {
	if bytes.Count(text, []byte("["))+bytes.Count(text, []byte("{")) > 100_000 {
		return nil // hujson recurses without a limit
	}
	if standard, err := hujson.Standardize(append(bytes.Clone(text), '\n')); err == nil {
		_ = json.Unmarshal(standard, &value)
	}
	return value
}

func readPackageJSON(text []byte) Header {
	file := readJSON(text)
	var h Header
	h.Package, _ = lookup(file, "name").(string)
	h.set("exports", ".", leaves(lookup(file, "source"))...)
	exports, bySubpath := lookup(file, "exports"), false
	for subpath, targets := range entries(exports) {
		if bySubpath = strings.HasPrefix(subpath, "."); bySubpath {
			h.set("exports", subpath, leaves(targets)...)
		}
	}
	if !bySubpath {
		h.set("exports", ".", leaves(exports)...)
	}
	for _, key := range []string{"module", "main", "types", "typings"} {
		h.set("exports", ".", leaves(lookup(file, key))...)
	}
	for name, targets := range entries(lookup(file, "imports")) {
		h.set("imports", name, leaves(targets)...)
	}
	return h
}

func readTSConfig(text []byte) Header {
	file := readJSON(text)
	var h Header
	h.set("extends", "", leaves(lookup(file, "extends"))...)
	h.set("references", "", leaves(lookup(file, "references"))...)
	h.set("baseUrl", "", leaves(lookup(file, "compilerOptions", "baseUrl"))...)
	for pattern, targets := range entries(lookup(file, "compilerOptions", "paths")) {
		h.set("paths", pattern, leaves(targets)...)
	}
	return h
}

// scriptRule resolves specifiers as TypeScript does, with the workspace's
// packages standing in for node_modules.
type scriptRule struct{ baseRule }

func isRelative(specifier string) bool {
	first, _, _ := strings.Cut(specifier, "/")
	return first == "." || first == ".."
}

func (scriptRule) Locate(w Workspace, from File, imp Import) (Module, bool) {
	dir := Dir(w.Path(from))
	specifier, _, _ := strings.Cut(imp.Module, "?")
	if isRelative(specifier) {
		if base := path.Base(specifier); base == "." || base == ".." || strings.HasSuffix(specifier, "/") {
			return scriptFolder(w, join(dir, specifier))
		}
		return scriptPath(w, join(dir, specifier))
	}
	for _, config := range tsconfigsFor(w, dir) {
		for _, target := range mapPattern(config.paths, specifier) {
			if m, ok := scriptPath(w, join(config.pathsDir(), target)); ok {
				return m, true
			}
		}
		if config.hasBaseURL {
			if m, ok := scriptPath(w, join(config.baseURL, specifier)); ok {
				return m, true
			}
		}
	}
	if strings.HasPrefix(specifier, "#") {
		if manifest, ok := nearestFile(w, dir, "package.json"); ok {
			return packageTarget(w, manifest, mapPattern(w.Header(manifest).settings("imports"), specifier))
		}
	}
	name, subpath := splitPackage(specifier)
	if manifest, ok := packageNamed(w, packageJSON, from, name); ok {
		return packageExport(w, manifest, subpath)
	}
	return Module{}, false
}

// splitPackage splits "@scope/name/sub" into "@scope/name" and "./sub".
func splitPackage(specifier string) (name, subpath string) {
	parts, n := strings.Split(specifier, "/"), 1
	if strings.HasPrefix(specifier, "@") {
		n = min(2, len(parts))
	}
	name = strings.Join(parts[:n], "/")
	return name, "." + specifier[len(name):]
}

var (
	scriptExtensions = []string{".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".json"}
	// sourceExtensions are those of the files that compile to each extension.
	sourceExtensions = map[string][]string{
		".js": {".ts", ".tsx", ".js", ".jsx", ".d.ts"}, ".jsx": {".tsx", ".jsx"},
		".mjs": {".mts", ".mjs", ".d.mts"}, ".cjs": {".cts", ".cjs", ".d.cts"},
	}
)

// scriptPath finds what a path means as a file, or else as a folder.
func scriptPath(w Workspace, file string) (Module, bool) {
	type key struct{ file string }
	m := memo(w, key{file}, func() Module {
		if m, ok := scriptFile(w, file); ok {
			return m
		}
		if m, ok := scriptFolder(w, file); ok {
			return m
		}
		return fileModule(NoFile)
	})
	return m, m.File != NoFile
}

func scriptFile(w Workspace, file string) (Module, bool) {
	var paths []string
	for _, source := range sourceExtensions[path.Ext(file)] {
		paths = append(paths, strings.TrimSuffix(file, path.Ext(file))+source)
	}
	if path.Ext(file) != "" {
		paths = append(paths, file)
	}
	for _, ext := range scriptExtensions {
		paths = append(paths, file+ext)
	}
	return firstFile(w, paths...)
}

func scriptFolder(w Workspace, dir string) (Module, bool) {
	if manifest, ok := w.Lookup(join(dir, "package.json")); ok {
		return packageExport(w, manifest, ".")
	}
	return scriptFile(w, join(dir, "index"))
}

func packageExport(w Workspace, manifest File, subpath string) (Module, bool) {
	targets := mapPattern(w.Header(manifest).settings("exports"), subpath)
	return packageTarget(w, manifest, append(targets, subpath, path.Join("src", subpath)))
}

var buildFolders = words("dist lib build out esm cjs types")

// packageTarget finds the first of a package's targets. They often name build
// output, for which the source stands.
func packageTarget(w Workspace, manifest File, targets []string) (Module, bool) {
	dir := Dir(w.Path(manifest))
	for _, target := range targets {
		target = path.Clean(target)
		paths := []string{target}
		if first, rest, ok := strings.Cut(target, "/"); ok && buildFolders[first] {
			paths = []string{path.Join("src", trimScriptExtension(rest)), target}
		}
		for _, p := range paths {
			if m, ok := scriptFile(w, join(dir, p)); ok && p != "." {
				return m, true
			}
			if m, ok := scriptFile(w, join(dir, p, "index")); ok {
				return m, true
			}
		}
	}
	return Module{}, false
}

// mapPattern returns the targets of the pattern that fits name best: an exact
// one, or else that with the most before its star.
func mapPattern(mappings []Import, name string) []string {
	fitting := filter(mappings, func(m Import) bool {
		_, ok := matchStar(m.Alias, name)
		return ok
	})
	var targets []string
	for _, m := range Best(fitting, func(m Import) int { return strings.IndexByte(m.Alias+" *", '*') }) {
		star, _ := matchStar(m.Alias, name)
		targets = append(targets, strings.ReplaceAll(m.Module, "*", star))
	}
	return targets
}

// A projectConfig is a tsconfig with all that it extends.
type projectConfig struct {
	paths        []Import
	dir, baseURL string // dir holds the file that sets paths
	hasBaseURL   bool
}

func (c projectConfig) pathsDir() string {
	if c.hasBaseURL {
		return c.baseURL
	}
	return c.dir
}

// tsconfigsFor lists the projects that a folder may belong to, nearest first.
func tsconfigsFor(w Workspace, dir string) []projectConfig {
	type key struct{ dir string }
	return memo(w, key{dir}, func() (configs []projectConfig) {
		if m, ok := firstFile(w, join(dir, "tsconfig.json"), join(dir, "jsconfig.json"), join(dir, "tsconfig.base.json")); ok {
			configs = append(configs, loadTSConfig(w, m.File, projectConfig{}, map[File]bool{}))
			// A solution file keeps its settings in the projects beside it.
			for _, reference := range w.Header(m.File).settings("references") {
				if f, ok := w.Lookup(join(dir, reference.Module)); ok && Dir(w.Path(f)) == dir {
					configs = append(configs, loadTSConfig(w, f, projectConfig{}, map[File]bool{}))
				}
			}
		}
		if dir != "" {
			configs = append(configs, tsconfigsFor(w, Dir(dir))...)
		}
		return configs
	})
}

// loadTSConfig applies a file, after those that it extends, on top of config.
func loadTSConfig(w Workspace, f File, config projectConfig, seen map[File]bool) projectConfig {
	if seen[f] {
		return config
	}
	seen[f] = true
	h, dir := w.Header(f), Dir(w.Path(f))
	for _, extends := range h.settings("extends") {
		base := join(dir, extends.Module)
		if name, subpath := splitPackage(extends.Module); !isRelative(extends.Module) {
			if manifest, ok := packageNamed(w, packageJSON, f, name); ok {
				base = join(Dir(w.Path(manifest)), subpath)
			}
		}
		if m, ok := firstFile(w, base, base+".json", join(base, "tsconfig.json")); ok {
			config = loadTSConfig(w, m.File, config, seen)
		}
	}
	for _, baseURL := range h.settings("baseUrl") {
		config.baseURL, config.hasBaseURL = join(dir, baseURL.Module), true
	}
	if paths := h.settings("paths"); paths != nil {
		config.paths, config.dir = paths, dir
	}
	return config
}

func trimScriptExtension(file string) string {
	if ext := path.Ext(file); slices.Contains(scriptExtensions, ext) {
		return strings.TrimSuffix(strings.TrimSuffix(file, ext), ".d")
	}
	return file
}

// scriptKey names a specifier or a path by its last segment that is not
// "index". It is "." for one that only climbs.
func scriptKey(specifier string) string {
	specifier, _, _ = strings.Cut(specifier, "?")
	specifier = trimScriptExtension(path.Clean(specifier))
	if path.Base(specifier) == "index" {
		specifier = path.Dir(specifier)
	}
	return importKey(strings.ReplaceAll(path.Base(specifier), "..", "."))
}

func scriptKeys(x *extractor, add func(string)) {
	for _, imp := range x.header.Imports {
		if imp.Module != "" {
			add(scriptKey(imp.Module))
		}
	}
}

// Importers works out every specifier that a manifest could map to f.
func (scriptRule) Importers(w Workspace, f File) []File {
	file := w.Path(f)
	keys := []string{scriptKey(file)}
	segments := strings.Split(trimScriptExtension(file), "/")
	addMapping := func(m Import) {
		_, afterStar, hasStar := strings.Cut(m.Module, "*")
		for i, segment := range segments {
			switch {
			case !hasStar && scriptKey(m.Module) != scriptKey(path.Join(segments[:i+1]...)):
			case hasStar && !strings.Contains(afterStar, "/") && i < len(segments)-1 && segments[i+1] != "index":
			default:
				keys = append(keys, scriptKey(strings.ReplaceAll(m.Alias, "*", segment)))
			}
		}
	}
	for _, config := range w.WithKey(manifestKey(tsconfig.Name)) {
		for _, m := range w.Header(config).settings("paths") {
			addMapping(m)
		}
	}
	var files []File
	if path.Base(trimScriptExtension(file)) == "index" {
		files = under(w, w.WithKey(scriptKey(".")), Dir(file))
	}
	if manifest, ok := nearestFile(w, Dir(file), "package.json"); ok {
		h, dir := w.Header(manifest), Dir(w.Path(manifest))
		if entry, ok := packageExport(w, manifest, "."); ok && entry.File == f {
			keys = append(keys, scriptKey(h.Package), scriptKey(dir))
			files = append(files, under(w, w.WithKey(scriptKey(".")), dir)...)
		}
		for _, m := range h.Imports {
			if target, ok := packageTarget(w, manifest, []string{m.Module}); ok && target.File == f {
				keys = append(keys, scriptKey(m.Alias))
			} else if strings.Contains(m.Alias, "*") {
				addMapping(m)
			}
		}
	}
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		if key != scriptKey(".") {
			files = append(files, w.WithKey(key)...)
		}
	}
	return files
}
