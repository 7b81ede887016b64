package javascript

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
)

// This file applies the settings that tools.go has read.

// toolKey lists the scripts that have some setting.
func toolKey(setting string) string { return facts.ManifestKey("script with " + setting) }

// withSetting lists the files that may have a setting of tools.
func withSetting(w rule.Workspace, setting string) []rule.File {
	return slices.Concat(w.WithKey(toolKey(setting)), w.WithKey(facts.ManifestKey(toolSettings)), w.WithKey(facts.ManifestKey(packageJSON)))
}

// An aliasSet is the aliases of one file. They serve all of the package that it is in.
type aliasSet struct {
	file, pkg string
	// toPaths have paths from the root as their targets, and toModules have specifiers.
	toPaths, toModules []facts.Import
}

func aliasSets(w rule.Workspace) []aliasSet {
	type key struct{}
	return rule.Memo(w, key{}, func() (sets []aliasSet) {
		for _, f := range withSetting(w, aliasSetting) {
			if aliases := rule.Settings(w.Header(f), aliasSetting); aliases != nil {
				sets = append(sets, newAliasSet(w, w.Path(f), aliases))
			}
		}
		// Rails pins the modules in these folders under their own paths.
		for _, f := range w.Named("importmap.rb") {
			app := relpath.Dir(relpath.Dir(w.Path(f)))
			sets = append(sets, aliasSet{file: w.Path(f), pkg: app, toPaths: []facts.Import{
				{Alias: "*", Module: relpath.Join(app, "app/javascript/*")}, {Alias: "*", Module: relpath.Join(app, "vendor/javascript/*")},
			}})
		}
		return sets
	})
}

func newAliasSet(w rule.Workspace, file string, aliases []facts.Import) aliasSet {
	set, dir := aliasSet{file: file, pkg: packageDir(w, relpath.Dir(file))}, relpath.Dir(file)
	for _, alias := range aliases {
		var starts []string
		rest, isBeside := strings.CutPrefix(alias.Module, fileDir)
		if isBeside {
			starts = []string{dir}
		} else if rest, isBeside = strings.CutPrefix(alias.Module, rootDir); isBeside {
			starts = slices.Compact([]string{dir, set.pkg}) // the tool may run in either
		} else {
			set.toModules = append(set.toModules, alias)
		}
		for _, start := range starts {
			set.toPaths = append(set.toPaths, facts.Import{Alias: alias.Alias, Module: relpath.Join(start, "./"+rest)})
		}
	}
	return set
}

// packageDir returns the folder of the nearest package.json, or else the root.
func packageDir(w rule.Workspace, dir string) string {
	manifest, _ := rule.NearestFile(w, dir, packageJSON)
	return relpath.Dir(rule.PathOf(w, manifest))
}

// aliasesFor lists the sets that serve the files of a folder, nearest first.
func aliasesFor(w rule.Workspace, dir string) []aliasSet {
	type key struct{ dir string }
	return rule.Memo(w, key{dir}, func() []aliasSet {
		sets := rule.Filter(aliasSets(w), func(set aliasSet) bool { return relpath.IsUnder(dir+"/", set.pkg) })
		slices.SortStableFunc(sets, func(a, b aliasSet) int {
			return cmp.Or(relpath.SharedDepth(b.file, dir+"/")-relpath.SharedDepth(a.file, dir+"/"), strings.Count(a.file, "/")-strings.Count(b.file, "/"))
		})
		return sets
	})
}

// locateAlias finds a specifier by the aliases of tools. One that puts a stand-in in a module's place
// holds only for tests.
func locateAlias(w rule.Workspace, from rule.File, specifier string) (rule.Module, bool) {
	for _, set := range aliasesFor(w, relpath.Dir(w.Path(from))) {
		for _, target := range mapPattern(set.toPaths, specifier) {
			if m, ok := moduleAt(w, relpath.Join(target)); ok && (w.IsTest(from) || !isStandIn(w, m.File)) {
				return m, true
			}
		}
		for _, target := range mapPattern(set.toModules, specifier) {
			if m, ok := locatePackage(w, from, target); ok {
				return m, true
			}
		}
	}
	return rule.Module{}, false
}

func isStandIn(w rule.Workspace, f rule.File) bool {
	return w.IsTest(f) || strings.Contains(strings.ToLower(w.Path(f)), "mock")
}

// placesOf lists the paths that a specifier may stand for, whether or not they exist.
func placesOf(w rule.Workspace, from rule.File, specifier string) (places []string) {
	dir := relpath.Dir(w.Path(from))
	switch {
	case relpath.IsRelative(specifier):
		return []string{relpath.Join(dir, specifier)}
	case path.IsAbs(specifier):
		return []string{relpath.Join(packageDir(w, dir), "."+specifier)}
	}
	places = projectPlaces(w, dir, specifier)
	if manifest, ok := rule.NearestFile(w, dir, packageJSON); ok {
		for _, target := range targetsOf(w, manifest, "imports", specifier, from) {
			places = append(places, relpath.Join(relpath.Dir(w.Path(manifest)), target))
		}
	}
	for _, set := range aliasesFor(w, dir) {
		places = append(places, mapPattern(set.toPaths, specifier)...)
	}
	if app := appOf(w, from); app != nil {
		places = append(places, mapPattern(app.aliases, specifier)...)
	}
	return places
}

// aliasKeys lists the keys of the other names that f has: its own, and the aliases with no star that lead to it.
func aliasKeys(w rule.Workspace, f rule.File) (keys []string) {
	for _, name := range rule.Settings(w.Header(f), moduleNameSetting) {
		keys = append(keys, specifierKey(name.Module))
	}
	for _, set := range aliasSets(w) {
		for _, alias := range slices.Concat(set.toPaths, set.toModules) {
			if strings.Contains(alias.Alias, "*") {
				continue
			}
			m, ok := moduleAt(w, alias.Module)
			if !ok {
				m, ok = locatePackage(w, f, alias.Module)
			}
			if ok && m.File == f {
				keys = append(keys, specifierKey(alias.Alias))
			}
		}
	}
	return keys
}

// Unread lists the settings of tools whose aliases only running them would tell.
func (importRule) Unread(w rule.Workspace) []rule.File {
	// Other code may well have an option called "resolve".
	return rule.Filter(w.WithKey(toolKey(computedSetting)), func(f rule.File) bool {
		return !w.IsTest(f) && toolName().MatchString(w.Path(f))
	})
}

var toolName = lazy.Regexp(`(?:^|[/.])(?:vite|vitest|webpack|rspack|rollup|jest|babel|babelrc|metro|craco|vue\.config|next\.config)[./-]`)
