package javascript

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
)

// readAnyJSON reads a file that a tsconfig may extend, which can have any name.
func readAnyJSON(text []byte) facts.Header {
	if !bytes.Contains(text, []byte(`"compilerOptions"`)) && !bytes.Contains(text, []byte(`"extends"`)) {
		return facts.Header{}
	}
	return readTSConfig(text)
}

// isSet lists the keys that a tsconfig sets. Even an empty value replaces its base's.
const isSet = "set"

func readTSConfig(text []byte) facts.Header {
	file := decodeJSON(parseJSON(text))
	options := rule.ValueAt(file, "compilerOptions")
	var h facts.Header
	read := func(table any, keys ...string) {
		for key, value := range rule.Entries(table) {
			if slices.Contains(keys, key) {
				rule.AddSetting(&h, isSet, "", key)
				if key != "paths" {
					rule.AddSetting(&h, key, "", rule.StringsIn(value)...)
				}
			}
		}
	}
	read(file, "extends", "references", "include", "files")
	read(options, "baseUrl", "paths", "rootDirs", "rootDir", "outDir")
	rule.AddSetting(&h, suffixSetting, "", rule.StringsIn(rule.ValueAt(options, "moduleSuffixes"))...)
	for pattern, targets := range rule.Entries(rule.ValueAt(options, "paths")) {
		rule.AddSetting(&h, "paths", pattern, rule.StringsIn(targets)...)
	}
	return h
}

// A project is a tsconfig with all that it extends. Its paths are from the root.
type project struct {
	paths []facts.Import
	// settings are the other lists of paths, by key.
	settings map[string][]string
}

// configDir stands for the folder of the project, even in a file that it extends.
const configDir = "${configDir}"

func loadProject(w rule.Workspace, config rule.File) *project {
	type key struct{ config rule.File }
	return rule.Memo(w, key{config}, func() *project {
		home := relpath.Dir(w.Path(config))
		fromRoot := func(dir, file string) string {
			if rest, ok := strings.CutPrefix(file, configDir); ok {
				dir, file = home, "./"+rest
			}
			return relpath.Join(dir, file)
		}
		p, pathsDir := &project{settings: map[string][]string{}}, home
		for _, f := range withBases(w, config, map[rule.File]bool{}) {
			h, dir := w.Header(f), relpath.Dir(w.Path(f))
			for _, set := range rule.Settings(h, isSet) {
				if name := set.Module; name == "paths" {
					p.paths, pathsDir = rule.Settings(h, name), dir
				} else if name != "references" || f == config { // references are not inherited
					p.settings[name] = []string{}
					for _, setting := range rule.Settings(h, name) {
						p.settings[name] = append(p.settings[name], fromRoot(dir, setting.Module))
					}
				}
			}
		}
		for _, baseURL := range p.settings["baseUrl"] {
			pathsDir = baseURL
		}
		for i := range p.paths {
			p.paths[i].Module = fromRoot(pathsDir, p.paths[i].Module)
		}
		if p.settings["include"] == nil && p.settings["files"] == nil {
			p.settings["include"] = []string{home}
		}
		return p
	})
}

// withBases lists a tsconfig after the files that it extends.
func withBases(w rule.Workspace, f rule.File, seen map[rule.File]bool) (files []rule.File) {
	if seen[f] {
		return nil
	}
	seen[f] = true
	for _, extends := range rule.Settings(w.Header(f), "extends") {
		bases := []string{relpath.Join(relpath.Dir(w.Path(f)), extends.Module)}
		if name, subpath := splitPackage(extends.Module); !relpath.IsRelative(extends.Module) {
			if manifest, ok := rule.PackageNamed(w, packageJSON, f, name); ok {
				bases = nil
				for _, target := range append(mapPattern(rule.Settings(w.Header(manifest), "exports"), subpath), subpath) {
					bases = append(bases, relpath.Join(relpath.Dir(w.Path(manifest)), target))
				}
			}
		}
		for _, base := range bases {
			if config, ok := configAt(w, base); ok {
				files = append(files, withBases(w, config, seen)...)
				break
			}
		}
	}
	return append(files, f)
}

// configAt finds the tsconfig that a path names, as a file or as a folder.
func configAt(w rule.Workspace, file string) (rule.File, bool) {
	m, ok := rule.FirstFile(w, strings.TrimSuffix(file, ".json")+".json", relpath.Join(file, "tsconfig.json"))
	return m.File, ok
}

// covers reports whether the project may include files of a folder. It goes by
// folders alone, and leaves "exclude" aside.
func (p *project) covers(dir string) bool {
	return slices.ContainsFunc(slices.Concat(p.settings["include"], p.settings["files"]), func(pattern string) bool {
		fixed, wild, isGlob := strings.Cut(pattern, "*")
		if !isGlob {
			return relpath.IsUnder(dir+"/", pattern) || path.Ext(pattern) != "" && relpath.Dir(pattern) == dir
		}
		top := relpath.Dir(fixed + "*")
		return dir == top || relpath.IsUnder(dir, top) && strings.ContainsAny(wild, "*/")
	})
}

// projectsFor lists the projects that the files of a folder belong to. Bundlers take the
// nearest tsconfig. An editor goes on upwards to the first tsconfig that includes the
// files, directly or by a reference. So the list runs from the one to the other.
func projectsFor(w rule.Workspace, dir string) []*project {
	type key struct{ dir string }
	return rule.Memo(w, key{dir}, func() (nearest []*project) {
		for home := range relpath.Ancestors(dir) {
			m, ok := rule.FirstFile(w, relpath.Join(home, "tsconfig.json"), relpath.Join(home, "jsconfig.json"), relpath.Join(home, "tsconfig.base.json"))
			if !ok {
				continue
			}
			solution := withReferences(w, m.File)
			if covering := rule.Filter(solution, func(p *project) bool { return p.covers(dir) }); covering != nil {
				// A solution file's own paths serve a bundler, even if it includes nothing.
				return slices.Concat(nearest, covering, solution[:1])
			}
			if nearest == nil {
				nearest = solution[:1]
			}
		}
		return nearest
	})
}

// withReferences lists a project and all that it refers to.
func withReferences(w rule.Workspace, config rule.File) []*project {
	type key struct{ config rule.File }
	return rule.Memo(w, key{config}, func() []*project {
		all := []*project{loadProject(w, config)}
		for i := 0; i < len(all); i++ {
			for _, reference := range all[i].settings["references"] {
				if f, ok := configAt(w, reference); ok && !slices.Contains(all, loadProject(w, f)) {
					all = append(all, loadProject(w, f))
				}
			}
		}
		return all
	})
}

// allPaths lists the path mappings of every project, each once.
func allPaths(w rule.Workspace) []facts.Import {
	type key struct{}
	return rule.Memo(w, key{}, func() (all []facts.Import) {
		seen := map[facts.Import]bool{}
		for _, config := range w.WithKey(facts.ManifestKey(tsconfig)) {
			for _, p := range withReferences(w, config) {
				for _, mapping := range p.paths {
					if !seen[mapping] {
						all, seen[mapping] = append(all, mapping), true
					}
				}
			}
		}
		return all
	})
}

// siblingDirs lists the folders that rootDirs merges with dir.
func siblingDirs(w rule.Workspace, dir string) (dirs []string) {
	for _, p := range projectsFor(w, dir) {
		roots := p.settings["rootDirs"]
		holding := rule.Filter(roots, func(root string) bool { return relpath.IsUnder(dir+"/", root) })
		for _, own := range rule.Best(holding, func(root string) int { return len(root) }) {
			for _, root := range roots {
				dirs = append(dirs, relpath.Join(root, "./"+dir[len(own):]))
			}
		}
	}
	return dirs
}
