package javascript

import (
	"maps"
	"path"
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
)

// frameworkRule adds to importRule what Nuxt, SvelteKit and the unplugin packages
// write into generated files, which are seldom checked in: aliases, and names
// that need no import.
type frameworkRule struct{ importRule }

// frameworkKey lists the files that configure a framework.
func frameworkKey() string { return facts.ManifestKey("framework") }

func (r frameworkRule) Keys(h *facts.Header, defs []facts.Def, add func(string)) {
	r.importRule.Keys(h, defs, add)
	if slices.ContainsFunc(h.Imports, isSetting) {
		add(frameworkKey())
	}
}

func (r frameworkRule) Locate(w rule.Workspace, from rule.File, imp facts.Import) (rule.Module, bool) {
	if m, ok := r.locateExact(w, from, imp); ok || !strings.Contains(imp.Module, "/") || path.Ext(imp.Module) != "" {
		return m, ok
	}
	// Vue's older tools let an import leave out the extension.
	for _, ending := range []string{".vue", "/index.vue"} {
		if m, ok := r.locateExact(w, from, facts.Import{Module: imp.Module + ending}); ok {
			return m, true
		}
	}
	return rule.Module{}, false
}

func (r frameworkRule) locateExact(w rule.Workspace, from rule.File, imp facts.Import) (rule.Module, bool) {
	if m, ok := r.importRule.Locate(w, from, imp); ok {
		return m, true
	}
	if app := appOf(w, from); app != nil {
		for _, target := range mapPattern(app.aliases, withoutLoaders(imp.Module)) {
			if m, ok := moduleAt(w, relpath.Join(target)); ok {
				return m, true
			}
		}
	}
	return rule.Module{}, false
}

func (r frameworkRule) Importers(w rule.Workspace, f rule.File) []rule.File {
	files, file := r.importRule.Importers(w, f), w.Path(f)
	if stem, ok := strings.CutSuffix(file, ".vue"); ok {
		files = append(files, w.WithKey(specifierKey(stem))...)
		if path.Base(stem) == "index" {
			files = append(files, rule.FilesUnder(w, w.WithKey(specifierKey(".")), relpath.Dir(file))...)
		}
	}
	for _, app := range apps(w) {
		for _, alias := range app.aliases {
			if m, ok := moduleAt(w, alias.Module); ok && m.File == f {
				files = append(files, w.WithKey(specifierKey(alias.Alias))...)
			}
		}
	}
	return files
}

// An app is a package that a framework builds. Its paths are from the root.
type app struct {
	dir string
	// aliases are like the paths of a tsconfig.
	aliases []facts.Import
	// client and server say what the code on each side gets with no import.
	client, server scope
	serverDir      string
	// extends are the folders of the layers that its settings name.
	extends []string
}

// apps lists the workspace's apps by folder.
func apps(w rule.Workspace) map[string]*app {
	type key struct{}
	return rule.Memo(w, key{}, func() map[string]*app {
		all := map[string]*app{}
		for _, config := range w.WithKey(frameworkKey()) {
			settings := rule.Filter(w.Header(config).Imports, isSetting)
			dir := relpath.Dir(w.Path(config))
			// A part of Vite's settings may be kept in a folder below the app's.
			if manifest, ok := rule.NearestFile(w, dir, packageJSON); ok && !strings.Contains(path.Base(w.Path(config)), ".config.") {
				dir = relpath.Dir(w.Path(manifest))
			}
			if all[dir] == nil {
				all[dir] = &app{dir: dir}
			}
			all[dir].configure(w, settings)
		}
		for _, config := range slices.Concat(w.Named("nuxt.config.js"), w.Named("nuxt.config.ts")) {
			if dir := relpath.Dir(w.Path(config)); all[dir] == nil { // before version 3 it held a plain object
				all[dir] = &app{dir: dir}
				all[dir].configureNuxt(w, nil)
			}
		}
		addLayers(all)
		return all
	})
}

// addLayers lets each app of Nuxt use what its layers offer: those that it extends, and those in its
// folder "layers".
func addLayers(all map[string]*app) {
	own := map[string]app{}
	for dir, a := range all {
		own[dir] = *a
	}
	for _, a := range all {
		for _, dir := range slices.Sorted(maps.Keys(own)) {
			if layer := own[dir]; slices.Contains(a.extends, dir) || dir != "" && relpath.Dir(dir) == relpath.Join(a.dir, "layers") {
				a.client.exports = slices.Concat(a.client.exports, layer.client.exports)
				a.client.components = slices.Concat(a.client.components, layer.client.components)
				a.server.exports = slices.Concat(a.server.exports, layer.server.exports)
			}
		}
	}
}

// appOf returns the innermost app around a file, or nil.
func appOf(w rule.Workspace, f rule.File) *app {
	if all := apps(w); len(all) > 0 {
		for dir := range relpath.Ancestors(relpath.Dir(rule.PathOf(w, f))) {
			if a := all[dir]; a != nil {
				return a
			}
		}
	}
	return nil
}

func (a *app) configure(w rule.Workspace, s settings) {
	if s.has(nuxt) {
		a.configureNuxt(w, s)
	}
	if s.has(svelteKit) {
		a.addAlias("$lib", relpath.Join(a.dir, s.value(svelteKit+".files.lib", "src/lib")))
		a.addAliases(s, svelteKit+".alias.")
	}
	if s.has(unpluginImports) {
		for _, dir := range s.values(unpluginImports + ".dirs") {
			a.client.exports = append(a.client.exports, relpath.Join(a.dir, dir))
		}
	}
	if s.has(unpluginComponents) {
		prefixed := s.value(unpluginComponents+".directoryAsNamespace", "") == "true"
		for _, dir := range s.values(unpluginComponents+".dirs", "src/components") {
			a.client.components = append(a.client.components, componentDir{dir: relpath.Join(a.dir, dir), prefixed: prefixed})
		}
	}
}

func (a *app) configureNuxt(w rule.Workspace, s settings) {
	// Since version 4 the source is in "app", if that folder has the usual contents.
	source := a.dir
	if inApp := relpath.Join(a.dir, "app"); slices.ContainsFunc([]string{"components", "composables", "layouts", "pages"},
		func(dir string) bool { return w.HasDir(inApp + "/" + dir) }) {
		source = inApp
	} else if _, ok := w.Lookup(inApp + "/app.vue"); ok {
		source = inApp
	}
	if dir := s.value(nuxt+".srcDir", ""); dir != "" {
		source = relpath.Join(a.dir, dir)
	}
	if a.serverDir = relpath.Join(a.dir, "server"); !w.HasDir(a.serverDir) {
		a.serverDir = relpath.Join(source, "server")
	}
	for _, layer := range s.values(nuxt + ".extends") {
		a.extends = append(a.extends, relpath.Join(a.dir, layer))
	}
	shared := relpath.Join(a.dir, "shared")
	for _, alias := range [][2]string{{"~", source}, {"@", source}, {"~~", a.dir}, {"@@", a.dir}, {"#shared", shared}, {"#server", a.serverDir}} {
		a.addAlias(alias[0], alias[1])
	}
	a.addAliases(s, nuxt+".alias.")
	fromSource := func(dir string) string {
		if targets := mapPattern(a.aliases, dir); targets != nil {
			return relpath.Join(targets[0])
		}
		return relpath.Join(source, dir)
	}

	a.server.exports = []string{a.serverDir + "/utils/**", shared + "/utils", shared + "/types"}
	if s.value(nuxt+".imports.autoImport", "") != "false" {
		dirs := append([]string{"composables", "utils", "#shared/utils", "#shared/types"}, s.values(nuxt+".imports.dirs")...)
		if slices.Contains(s.values(nuxt+".modules"), "@pinia/nuxt") {
			dirs = append(dirs, "stores")
		}
		for _, dir := range dirs {
			a.client.exports = append(a.client.exports, fromSource(dir))
		}
	}
	for _, entry := range s.entries(nuxt+".components", nuxt+".components.dirs") {
		if dir := entry.value("path", entry.value("", "")); dir != "" {
			a.client.components = append(a.client.components, componentDir{
				dir: fromSource(dir), prefix: entry.value("prefix", ""), prefixed: entry.value("pathPrefix", "") != "false", lazy: true,
			})
		}
	}
	if a.client.components == nil && s.value(nuxt+".components", "") != "false" {
		dirs := []string{"components/global", "components/islands", "components"}
		// Nuxt Content, which a theme may bring, has a folder of its own.
		if slices.Contains(s.values(nuxt+".modules"), "@nuxt/content") || len(a.extends) > 0 && w.HasDir(relpath.Join(a.dir, "content")) {
			dirs = slices.Insert(dirs, 0, "components/content")
		}
		for _, dir := range dirs {
			a.client.components = append(a.client.components, componentDir{dir: fromSource(dir), prefixed: true, lazy: true})
		}
	}
}

func (a *app) addAlias(name, target string) {
	name, target = strings.TrimSuffix(name, "/*"), strings.TrimSuffix(target, "/*")
	a.aliases = append(a.aliases, facts.Import{Alias: name, Module: target}, facts.Import{Alias: name + "/*", Module: relpath.Join(target, "*")})
}

// addAliases adds the settings whose keys are a prefix and then an alias.
func (a *app) addAliases(s settings, prefix string) {
	for _, setting := range s {
		if name, ok := strings.CutPrefix(setting.Alias, prefix); ok {
			a.addAlias(name, relpath.Join(a.dir, setting.Module))
		}
	}
}
