package python

import (
	"path"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/rule"
)

// The manifests that say where a project's modules are.
var (
	tomlManifests = []string{"pyproject.toml", "pytest.toml", ".pytest.toml"}
	iniManifests  = []string{"setup.cfg", "pytest.ini", ".pytest.ini", "tox.ini"}
)

// The settings that are read from them.
const (
	sourceRoot = "root"    // a folder on the import path
	packageDir = "package" // the folder of a package that has another name
)

// rootSettings are the keys of pyproject.toml whose values are source roots.
var rootSettings = []string{
	"tool.setuptools.packages.find.where", "tool.pdm.build.package-dir", "tool.maturin.python-source",
	"tool.uv.build-backend.module-root", "tool.pytest.ini_options.pythonpath", "tool.pytest.pythonpath", "pytest.pythonpath",
}

func readTOML(text []byte) (h facts.Header) {
	var file map[string]any
	_ = toml.Unmarshal(text, &file) // what was read before a fault still helps
	at := func(key string) any { return rule.ValueAt(file, strings.Split(key, ".")...) }
	for name, dir := range rule.Entries(at("tool.setuptools.package-dir")) {
		addPackageDir(&h, name, rule.StringsIn(dir)...)
	}
	for _, key := range rootSettings {
		addPackageDir(&h, "", rule.StringsIn(at(key))...)
	}
	poetry, _ := at("tool.poetry.packages").([]any)
	for _, p := range poetry {
		addPackageDir(&h, "", rule.StringsIn(rule.ValueAt(p, "from"))...)
	}
	for _, hatch := range []string{"tool.hatch.build", "tool.hatch.build.targets.wheel"} {
		for _, dir := range rule.StringsIn(at(hatch + ".packages")) {
			addPackageDir(&h, "", path.Dir(path.Clean(dir)))
		}
		if dirs, ok := at(hatch + ".sources").([]any); ok {
			addPackageDir(&h, "", rule.StringsIn(dirs)...)
		}
		for dir, renamed := range rule.Entries(at(hatch + ".sources")) {
			name, _ := renamed.(string)
			addPackageDir(&h, name, dir)
		}
	}
	return h
}

// readINI reads the same settings in their older form, where a value may go on
// over indented lines.
func readINI(text []byte) (h facts.Header) {
	var section, key string
	for line := range strings.Lines(string(text)) {
		value := strings.TrimSpace(line)
		switch {
		case value == "" || value[0] == '#' || value[0] == ';':
			continue
		case line[0] == '[':
			section, key = value, ""
			continue
		case line[0] != ' ' && line[0] != '\t':
			key, value, _ = strings.Cut(value, "=")
		}
		switch section + strings.TrimSpace(key) {
		case "[pytest]pythonpath", "[tool:pytest]pythonpath", "[options.packages.find]where":
			addPackageDir(&h, "", strings.Fields(value)...)
		case "[options]package_dir":
			if name, dir, ok := strings.Cut(value, "="); ok {
				addPackageDir(&h, strings.TrimSpace(name), strings.TrimSpace(dir))
			}
		}
	}
	return h
}

// addPackageDir records where a package is. With no name, that is all packages.
func addPackageDir(h *facts.Header, name string, dirs ...string) {
	if name == "" {
		rule.AddSetting(h, sourceRoot, "", dirs...)
	} else {
		rule.AddSetting(h, packageDir, strings.ReplaceAll(name, ".", "/"), dirs...)
	}
}
