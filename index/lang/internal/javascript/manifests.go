package javascript

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/tailscale/hujson"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
)

// maxJSONBrackets is far more than a manifest has, and was chosen by eye.
const maxJSONBrackets = 100_000

// readJSON reads JSON with comments. A broken file reads as nothing.
func readJSON(text []byte) (value any) {
	if bytes.Count(text, []byte("["))+bytes.Count(text, []byte("{")) > maxJSONBrackets {
		return nil // hujson recurses without a limit
	}
	if standard, err := hujson.Standardize(append(bytes.Clone(text), '\n')); err == nil {
		_ = json.Unmarshal(standard, &value)
	}
	return value
}

func readPackageJSON(text []byte) facts.Header {
	file := readJSON(text)
	var h facts.Header
	h.Package, _ = rule.ValueAt(file, "name").(string)
	rule.AddSetting(&h, "exports", ".", rule.StringsIn(rule.ValueAt(file, "source"))...)
	exports, bySubpath := rule.ValueAt(file, "exports"), false
	for subpath, targets := range rule.Entries(exports) {
		if bySubpath = strings.HasPrefix(subpath, "."); bySubpath {
			rule.AddSetting(&h, "exports", subpath, rule.StringsIn(targets)...)
		}
	}
	if !bySubpath {
		rule.AddSetting(&h, "exports", ".", rule.StringsIn(exports)...)
	}
	for _, key := range []string{"module", "main", "types", "typings"} {
		rule.AddSetting(&h, "exports", ".", rule.StringsIn(rule.ValueAt(file, key))...)
	}
	for name, targets := range rule.Entries(rule.ValueAt(file, "imports")) {
		rule.AddSetting(&h, "imports", name, rule.StringsIn(targets)...)
	}
	return h
}

func readTSConfig(text []byte) facts.Header {
	file := readJSON(text)
	var h facts.Header
	rule.AddSetting(&h, "extends", "", rule.StringsIn(rule.ValueAt(file, "extends"))...)
	rule.AddSetting(&h, "references", "", rule.StringsIn(rule.ValueAt(file, "references"))...)
	rule.AddSetting(&h, "baseUrl", "", rule.StringsIn(rule.ValueAt(file, "compilerOptions", "baseUrl"))...)
	for pattern, targets := range rule.Entries(rule.ValueAt(file, "compilerOptions", "paths")) {
		rule.AddSetting(&h, "paths", pattern, rule.StringsIn(targets)...)
	}
	return h
}

// A projectConfig is a tsconfig with all that it extends.
type projectConfig struct {
	paths        []facts.Import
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
func tsconfigsFor(w rule.Workspace, dir string) []projectConfig {
	type key struct{ dir string }
	return rule.Memo(w, key{dir}, func() (configs []projectConfig) {
		if m, ok := rule.FirstFile(w, relpath.Join(dir, "tsconfig.json"), relpath.Join(dir, "jsconfig.json"), relpath.Join(dir, "tsconfig.base.json")); ok {
			configs = append(configs, loadTSConfig(w, m.File, projectConfig{}, map[rule.File]bool{}))
			// A solution file keeps its settings in the projects beside it.
			for _, reference := range rule.Settings(w.Header(m.File), "references") {
				if f, ok := w.Lookup(relpath.Join(dir, reference.Module)); ok && relpath.Dir(w.Path(f)) == dir {
					configs = append(configs, loadTSConfig(w, f, projectConfig{}, map[rule.File]bool{}))
				}
			}
		}
		if dir != "" {
			configs = append(configs, tsconfigsFor(w, relpath.Dir(dir))...)
		}
		return configs
	})
}

// loadTSConfig applies a file, after those that it extends, on top of config.
func loadTSConfig(w rule.Workspace, f rule.File, config projectConfig, seen map[rule.File]bool) projectConfig {
	if seen[f] {
		return config
	}
	seen[f] = true
	h, dir := w.Header(f), relpath.Dir(w.Path(f))
	for _, extends := range rule.Settings(h, "extends") {
		base := relpath.Join(dir, extends.Module)
		if name, subpath := splitPackage(extends.Module); !relpath.IsRelative(extends.Module) {
			if manifest, ok := rule.PackageNamed(w, packageJSON, f, name); ok {
				base = relpath.Join(relpath.Dir(w.Path(manifest)), subpath)
			}
		}
		if m, ok := rule.FirstFile(w, base, base+".json", relpath.Join(base, "tsconfig.json")); ok {
			config = loadTSConfig(w, m.File, config, seen)
		}
	}
	for _, baseURL := range rule.Settings(h, "baseUrl") {
		config.baseURL, config.hasBaseURL = relpath.Join(dir, baseURL.Module), true
	}
	if paths := rule.Settings(h, "paths"); paths != nil {
		config.paths, config.dir = paths, dir
	}
	return config
}
