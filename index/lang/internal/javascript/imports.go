package javascript

import (
	"path"
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
)

// importRule resolves specifiers as TypeScript does, with the workspace's
// packages standing in for node_modules.
type importRule struct{ rule.Base }

func (importRule) Locate(w rule.Workspace, from rule.File, imp facts.Import) (rule.Module, bool) {
	if isPatterns(imp.Module) {
		return locatePatterns(w, from, imp.Module), true
	}
	dir, specifier := relpath.Dir(w.Path(from)), withoutLoaders(imp.Module)
	if relpath.IsRelative(specifier) {
		find := moduleAt
		if base := path.Base(specifier); base == "." || base == ".." || strings.HasSuffix(specifier, "/") {
			find = folderAt
		}
		if m, ok := find(w, relpath.Join(dir, specifier)); ok {
			return m, true
		}
		for _, sibling := range siblingDirs(w, dir) {
			if m, ok := find(w, relpath.Join(sibling, specifier)); ok {
				return m, true
			}
		}
		return rule.Module{}, false
	}
	if path.IsAbs(specifier) { // as Vite and Parcel take it
		return moduleAt(w, placesOf(w, from, specifier)[0])
	}
	for _, target := range projectPlaces(w, dir, specifier) {
		if m, ok := moduleAt(w, relpath.Join(target)); ok {
			return m, true
		}
	}
	if strings.HasPrefix(specifier, "#") {
		if manifest, ok := rule.NearestFile(w, dir, packageJSON); ok {
			if m, ok := packageTarget(w, manifest, targetsOf(w, manifest, "imports", specifier, from)); ok {
				return m, true
			}
		}
	}
	if m, ok := locateAlias(w, from, specifier); ok {
		return m, true
	}
	if m, ok := locatePackage(w, from, specifier); ok {
		return m, true
	}
	return locateNamedModule(w, from, specifier)
}

// withoutLoaders drops what tells a bundler how to load a file: "raw-loader!" before it, or "?raw" after.
func withoutLoaders(specifier string) string {
	specifier, _, _ = strings.Cut(specifier[strings.LastIndexByte(specifier, '!')+1:], "?")
	return specifier
}

// projectPlaces lists the paths that the tsconfigs of a folder give to a specifier.
func projectPlaces(w rule.Workspace, dir, specifier string) (places []string) {
	for _, p := range projectsFor(w, dir) {
		places = append(places, mapPattern(p.paths, specifier)...)
		for _, baseURL := range p.settings["baseUrl"] {
			places = append(places, relpath.Join(baseURL, specifier))
		}
	}
	return places
}

// locatePackage finds a specifier among the workspace's own packages.
func locatePackage(w rule.Workspace, from rule.File, specifier string) (rule.Module, bool) {
	name, subpath := splitPackage(specifier)
	if manifest, ok := rule.PackageNamed(w, packageJSON, from, name); ok {
		return packageExport(w, manifest, subpath, from)
	}
	return rule.Module{}, false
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
	moduleExtensions = []string{".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".json"}
	// sourceExtensions are those of the files that compile to each extension.
	sourceExtensions = map[string][]string{
		".js": {".ts", ".tsx", ".js", ".jsx", ".d.ts"}, ".jsx": {".tsx", ".jsx"},
		".mjs": {".mts", ".mjs", ".d.mts"}, ".cjs": {".cts", ".cjs", ".d.cts"},
	}
)

// moduleAt finds what a path means as a file, or else as a folder.
func moduleAt(w rule.Workspace, file string) (rule.Module, bool) {
	type key struct{ file string }
	m := rule.Memo(w, key{file}, func() rule.Module {
		if m, ok := fileAt(w, file); ok {
			return m
		}
		if m, ok := folderAt(w, file); ok {
			return m
		}
		return rule.FileModule(rule.NoFile)
	})
	return m, m.File != rule.NoFile
}

// plainFileAt is fileAt without variants.
func plainFileAt(w rule.Workspace, file string) (rule.Module, bool) {
	var paths []string
	for _, source := range sourceExtensions[path.Ext(file)] {
		paths = append(paths, strings.TrimSuffix(file, path.Ext(file))+source)
	}
	if path.Ext(file) != "" {
		paths = append(paths, file)
	}
	for _, ext := range moduleExtensions {
		paths = append(paths, file+ext)
	}
	return rule.FirstFile(w, paths...)
}

func folderAt(w rule.Workspace, dir string) (rule.Module, bool) {
	if manifest, ok := w.Lookup(relpath.Join(dir, packageJSON)); ok {
		return packageExport(w, manifest, ".", rule.NoFile)
	}
	return fileAt(w, relpath.Join(dir, "index"))
}

func packageExport(w rule.Workspace, manifest rule.File, subpath string, from rule.File) (rule.Module, bool) {
	targets := targetsOf(w, manifest, "exports", subpath, from)
	return packageTarget(w, manifest, append(targets, subpath, path.Join("src", subpath)))
}

// targetsOf lists what a package's exports or imports map a name to, for a file. Only
// its extension says for sure that a file is CommonJS.
func targetsOf(w rule.Workspace, manifest rule.File, key, name string, from rule.File) (targets []string) {
	if ext := path.Ext(rule.PathOf(w, from)); ext == ".cjs" || ext == ".cts" {
		targets = mapPattern(rule.Settings(w.Header(manifest), key+forRequire), name)
	}
	return append(targets, mapPattern(rule.Settings(w.Header(manifest), key), name)...)
}

// buildFolders are the usual names for what a package builds from its src, and
// for the folders in that.
var buildFolders = lazy.Words("dist lib build out esm cjs es mjs umd commonjs module types src")

// packageTarget finds the first of a package's targets. They often name build
// output, for which the source stands.
func packageTarget(w rule.Workspace, manifest rule.File, targets []string) (rule.Module, bool) {
	dir := relpath.Dir(w.Path(manifest))
	for _, target := range targets {
		target = path.Clean(target)
		for _, p := range append(sourcesOf(w, dir, target), target) {
			if m, ok := fileAt(w, relpath.Join(dir, p)); ok && p != "." {
				return m, true
			}
			if m, ok := fileAt(w, relpath.Join(dir, p, "index")); ok {
				return m, true
			}
		}
	}
	return rule.Module{}, false
}

// sourcesOf lists the paths, in the package at dir, from which target may be built.
func sourcesOf(w rule.Workspace, dir, target string) (sources []string) {
	if config, ok := w.Lookup(relpath.Join(dir, "tsconfig.json")); ok {
		settings, built := loadProject(w, config).settings, relpath.Join(dir, trimExtension(target))
		for _, out := range settings["outDir"] {
			for _, root := range settings["rootDir"] {
				if relpath.IsUnder(built, out) && relpath.IsUnder(root+"/", dir) {
					sources = append(sources, path.Join("./"+root[len(dir):], built[len(out):]))
				}
			}
		}
	}
	if strings.HasPrefix(target, "src/") {
		return sources
	}
	for {
		first, rest, ok := strings.Cut(target, "/")
		if !ok || !buildFolders()[first] {
			return sources
		}
		sources, target = append(sources, path.Join("src", trimExtension(rest))), rest
	}
}

// mapPattern returns the targets of the pattern that fits name best: an exact
// one, or else that with the most before its star.
func mapPattern(mappings []facts.Import, name string) []string {
	fitting := rule.Filter(mappings, func(m facts.Import) bool {
		_, ok := relpath.MatchStar(m.Alias, name)
		return ok
	})
	var targets []string
	// A pattern with no star scores more than its length, and so beats any with one.
	for _, m := range rule.Best(fitting, func(m facts.Import) int { return strings.IndexByte(m.Alias+" *", '*') }) {
		star, _ := relpath.MatchStar(m.Alias, name)
		targets = append(targets, strings.ReplaceAll(m.Module, "*", star))
	}
	return targets
}

func trimExtension(file string) string {
	if ext := path.Ext(file); slices.Contains(moduleExtensions, ext) {
		return strings.TrimSuffix(strings.TrimSuffix(file, ext), ".d")
	}
	return file
}

// specifierKey returns the key of a specifier or a path, which is its last segment that
// is not "index". It is "." for a specifier such as "../..", which has no name.
func specifierKey(specifier string) string {
	specifier = trimExtension(path.Clean(withoutLoaders(specifier)))
	if path.Base(specifier) == "index" {
		specifier = path.Dir(specifier)
	}
	return facts.ImportKey(strings.ReplaceAll(path.Base(specifier), "..", "."))
}

func (importRule) Keys(h *facts.Header, _ []facts.Def, add func(string)) {
	for _, imp := range h.Imports {
		switch {
		case imp.Flags == settingFlags && imp.Path != "":
			if add(toolKey(imp.Path)); imp.Path == moduleNameSetting {
				add(namedModuleKey(imp.Module))
			}
		case isPatterns(imp.Module):
			add(patternsKey())
		case imp.Module != "":
			add(specifierKey(imp.Module))
		}
	}
}

// importersAs works out every specifier that a manifest could map to f, if its path were file.
func importersAs(w rule.Workspace, f rule.File, file string) []rule.File {
	keys := append(aliasKeys(w, f), specifierKey(file))
	segments := strings.Split(trimExtension(file), "/")
	// addMapping adds the specifiers that a mapping could turn into this file, or
	// into a folder above it.
	addMapping := func(m facts.Import) {
		_, afterStar, hasStar := strings.Cut(m.Module, "*")
		for i, segment := range segments {
			switch {
			case !hasStar && specifierKey(m.Module) != specifierKey(path.Join(segments[:i+1]...)):
			case hasStar && !strings.Contains(afterStar, "/") && i < len(segments)-1 && segments[i+1] != "index":
			default:
				keys = append(keys, specifierKey(strings.ReplaceAll(m.Alias, "*", segment)))
			}
		}
	}
	for _, m := range allPaths(w) {
		addMapping(m)
	}
	for _, set := range aliasSets(w) {
		for _, m := range set.toPaths {
			addMapping(m)
		}
	}
	var files []rule.File
	if path.Base(trimExtension(file)) == "index" {
		for _, dir := range append(siblingDirs(w, relpath.Dir(file)), relpath.Dir(file)) {
			files = append(files, rule.FilesUnder(w, w.WithKey(specifierKey(".")), dir)...)
		}
	}
	if manifest, ok := rule.NearestFile(w, relpath.Dir(file), packageJSON); ok {
		h, dir := w.Header(manifest), relpath.Dir(w.Path(manifest))
		if entry, ok := packageExport(w, manifest, ".", rule.NoFile); ok && entry.File == f {
			keys = append(keys, specifierKey(h.Package), specifierKey(dir))
			files = append(files, rule.FilesUnder(w, w.WithKey(specifierKey(".")), dir)...)
		}
		for _, m := range h.Imports {
			if m.Flags == settingFlags {
				continue
			}
			if target, ok := packageTarget(w, manifest, []string{m.Module}); ok && target.File == f {
				if keys = append(keys, specifierKey(m.Alias)); m.Alias == "." {
					keys = append(keys, specifierKey(h.Package))
				}
			} else if strings.Contains(m.Alias, "*") {
				addMapping(m)
			}
		}
	}
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		if key != specifierKey(".") {
			files = append(files, w.WithKey(key)...)
		}
	}
	return files
}
