package entry

import (
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"sextant/engine/answer"
	"sextant/engine/internal/lazy"
	"sextant/engine/internal/query"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/lang"
)

// A declaration is what a manifest says of one entry point.
type declaration struct {
	name string
	// runs is a path, a module or a command line. The entry point is the first file that it names.
	runs string
	// class stands in for runs, where the manifest names a class in the code beside it.
	class    string
	kind     string
	strength strength
	// deploys says that this is how the project is run in production.
	deploys bool
}

// A manifest is a kind of file that declares entry points.
type manifest struct {
	name string
	read func(text string) []declaration
}

func manifests() []manifest {
	return []manifest{
		{"package.json", readPackageJSON},
		{"composer.json", readComposerJSON},
		{"pyproject.toml", readPyproject},
		{"setup.py", readSetup},
		{"setup.cfg", readSetup},
		{"Cargo.toml", readCargo},
		{"go.mod", readGoMod},
		{"AndroidManifest.xml", readAndroidManifest},
		// These come last, since they may name a program that one of the others declares.
		{"Procfile", readProcfile},
		{"Dockerfile", readDockerfile},
	}
}

func (d *finder) manifests() {
	for _, m := range manifests() {
		found := slices.DeleteFunc(d.s.Named(m.name), func(f index.FileID) bool {
			return !d.counts(f) || path.Ext(d.s.Path(f)) == ".dev" // as in "Procfile.dev"
		})
		for _, f := range found[:min(len(found), maxTried)] {
			for _, decl := range m.read(d.text(f)) {
				d.declare(f, decl)
			}
		}
	}
}

func (d *finder) declare(manifest index.FileID, decl declaration) {
	at := d.s.Path(manifest)
	f, ok := d.fileRunBy(lang.Dir(at), decl)
	if decl.class != "" {
		f, ok = d.classUnder(lang.Dir(at), decl.class)
	}
	if !ok && decl.deploys && decl.name != "" {
		f, ok = manifest, true // the manifest is then all that is known of it
		decl.strength = minor
	}
	if !ok || d.s.Role(f) == files.Test {
		return
	}
	if p := d.points[f]; p == nil || !decl.deploys {
		d.add(f, answer.EntryPoint{Name: decl.name, Kind: decl.kind, Line: d.lineOfTarget(f, decl), Why: answer.Word(at)}, decl.strength)
	}
	d.points[f].deployed = d.points[f].deployed || decl.deploys && f != manifest
}

// fileRunBy returns the first file that a word of a declaration names, from a folder.
func (d *finder) fileRunBy(dir string, decl declaration) (index.FileID, bool) {
	words := strings.FieldsFunc(decl.runs, func(r rune) bool { return strings.ContainsRune(" \t\r\n\"',[]&;", r) })
	for _, word := range words {
		if strings.HasPrefix(word, "-") {
			continue
		}
		if f, ok := d.sourceOf(dir, word); ok {
			return f, true
		}
		if module, _, _ := strings.Cut(word, ":"); strings.ContainsAny(word, ".:") && decl.kind != library {
			if ref, ok := d.graph.Module(module); ok {
				return ref.File, true
			}
		}
		if f, ok := d.programCalled(path.Base(word)); ok && decl.deploys {
			return f, true
		}
	}
	return 0, false
}

// sourceOf finds the code at a path, or that from which a build would write it.
func (d *finder) sourceOf(dir, name string) (index.FileID, bool) {
	if !strings.ContainsAny(name, "./") {
		return 0, false
	}
	name = path.Clean(strings.TrimPrefix(name, "/"))
	stem := strings.TrimSuffix(name, path.Ext(name))
	stems := []string{stem}
	if top, rest, ok := strings.Cut(stem, "/"); ok && isIn(" dist build lib out ", top) {
		stems = append(stems, "src/"+rest, rest, "src/"+path.Base(rest))
	}
	candidates := []string{name}
	for _, stem := range stems {
		for _, ending := range []string{".ts", ".tsx", ".js", ".mjs", "/index.ts", "/index.js"} {
			candidates = append(candidates, stem+ending)
		}
	}
	for _, candidate := range candidates {
		if f, ok := d.s.Lookup(path.Join(dir, candidate)); ok && d.s.Language(f).IsCode() && d.s.Role(f) != files.Generated {
			return f, true
		}
	}
	return 0, false
}

// lineOfTarget returns the line of the class or the function that a declaration names in a
// file, as "shop.cli:main" does, or else 0.
func (d *finder) lineOfTarget(f index.FileID, decl declaration) int {
	_, function, _ := strings.Cut(decl.runs, ":")
	for _, def := range d.s.Defs(f) {
		if def.Qualified() == cmp.Or(decl.class, function) {
			return def.Line
		}
	}
	return 0
}

// classUnder returns the first file below a folder that defines a type of some name.
func (d *finder) classUnder(dir, name string) (index.FileID, bool) {
	var found []index.FileID
	for _, hit := range d.s.Defining(name) {
		if hit.Kind.IsType() && query.InScope(dir, d.s.Path(hit.File)) {
			found = append(found, hit.File)
		}
	}
	if len(found) == 0 {
		return 0, false
	}
	return d.s.SortByPath(found)[0], true
}

// programCalled returns the one entry point so far that has a name.
func (d *finder) programCalled(name string) (f index.FileID, ok bool) {
	found := 0
	for _, p := range d.points {
		if p.strength >= plain && strings.EqualFold(p.Name, name) {
			f, found = p.file, found+1
		}
	}
	return f, found == 1
}

// programs declares each entry of a table, by name.
func programs(table map[string]string) (all []declaration) {
	for _, name := range slices.Sorted(maps.Keys(table)) {
		all = append(all, declaration{name: name, runs: table[name], kind: program, strength: declared})
	}
	return all
}

// The readers pass over faults, since what was read before one still helps.

func readPackageJSON(text string) []declaration {
	var file struct {
		Name, Main, Module string
		Bin, Exports       json.RawMessage
		Scripts            map[string]string
	}
	_ = json.Unmarshal([]byte(text), &file)
	var bins map[string]string
	if only := ""; json.Unmarshal(file.Bin, &only) == nil {
		bins = map[string]string{path.Base(file.Name): only}
	} else {
		_ = json.Unmarshal(file.Bin, &bins)
	}
	all := append(programs(bins), declaration{name: file.Name, runs: file.Scripts["start"], kind: server, strength: declared})
	for _, script := range []string{"serve", "dev"} {
		all = append(all, declaration{name: file.Name, runs: file.Scripts[script], kind: server, strength: weak})
	}
	var exports map[string]json.RawMessage
	if _ = json.Unmarshal(file.Exports, &exports); exports["."] != nil {
		file.Exports = exports["."]
	}
	top := strings.Join(append([]string{file.Module, file.Main}, exportedPath().FindAllString(string(file.Exports), 4)...), " ")
	if strings.TrimSpace(top) != "" {
		top = "src/index " + top // what a package ships is mostly built from that
	}
	return append(all, declaration{name: file.Name, runs: top, kind: library, strength: weak})
}

var exportedPath = lazy.Regexp(`\./[^"*]+\.[cm]?[jt]sx?\b`)

func readComposerJSON(text string) (all []declaration) {
	var file struct{ Bin []string }
	_ = json.Unmarshal([]byte(text), &file)
	for _, bin := range file.Bin {
		all = append(all, declaration{runs: "./" + bin, kind: program, strength: declared})
	}
	return all
}

func readPyproject(text string) []declaration {
	type project struct {
		Name       string
		Scripts    map[string]string
		GUIScripts map[string]string `toml:"gui-scripts"`
	}
	var file struct {
		Project project
		Tool    struct{ Poetry project }
	}
	_ = toml.Unmarshal([]byte(text), &file)
	all := slices.Concat(programs(file.Project.Scripts), programs(file.Project.GUIScripts), programs(file.Tool.Poetry.Scripts))
	name := cmp.Or(file.Project.Name, file.Tool.Poetry.Name)
	top := strings.ReplaceAll(strings.ToLower(name), "-", "_") + "/__init__.py"
	return append(all, declaration{name: name, runs: "./" + top + " src/" + top + " lib/" + top, kind: library, strength: weak})
}

var (
	scriptsSection = lazy.Regexp(`(?:console|gui)_scripts\W*?[=:]\s*(?:\[[^\]]*|(?:.*\n[ \t]+)*.*)`)
	script         = lazy.Regexp(`([\w.-]+) *= *([\w.]+:[\w.]+)`)
)

func readSetup(text string) []declaration {
	table := map[string]string{}
	for _, section := range scriptsSection().FindAllString(text, -1) {
		for _, match := range script().FindAllStringSubmatch(section, -1) {
			table[match[1]] = match[2]
		}
	}
	return programs(table)
}

func readCargo(text string) []declaration {
	type target struct{ Name, Path string }
	var file struct {
		Package target
		Bin     []target
	}
	_ = toml.Unmarshal([]byte(text), &file)
	table := map[string]string{file.Package.Name: "src/main.rs"}
	for _, bin := range file.Bin {
		table[bin.Name] = cmp.Or(bin.Path, "src/bin/"+bin.Name+".rs src/bin/"+bin.Name+"/main.rs src/main.rs")
	}
	return programs(table)
}

var modulePath = lazy.Regexp(`(?m)^module\s+"?(?:\S*/)??([^/\s"]+)(?:/v\d+)?"?\s*$`)

// readGoMod takes the file that is named after the module for the top of a library.
func readGoMod(text string) []declaration {
	if name := modulePath().FindStringSubmatch(text); name != nil {
		return []declaration{{name: name[1], runs: "./" + name[1] + ".go", kind: library, strength: weak}}
	}
	return nil
}

var (
	activity     = lazy.Regexp(`(?s)<activity\s[^>]*[^/]>.*?</activity>`)
	activityName = lazy.Regexp(`android:name="([\w.]+)"`)
)

// readAndroidManifest finds the activities that the launcher starts.
func readAndroidManifest(text string) (all []declaration) {
	for _, element := range activity().FindAllString(text, -1) {
		if name := activityName().FindStringSubmatch(element); name != nil && strings.Contains(element, "category.LAUNCHER") {
			all = append(all, declaration{class: name[1][strings.LastIndexByte(name[1], '.')+1:], kind: app, strength: framed})
		}
	}
	return all
}

func readProcfile(text string) (all []declaration) {
	for line := range strings.Lines(text) {
		name, command, ok := strings.Cut(strings.TrimSpace(line), ":")
		switch {
		case !ok || strings.ContainsAny(name, "# "):
		case name == "web":
			all = append(all, declaration{name: name, runs: command, kind: server, strength: declared, deploys: true})
		default:
			all = append(all, declaration{name: name, runs: command, kind: job, strength: minor, deploys: true})
		}
	}
	return all
}

var dockerCommand = lazy.Regexp(`(?mi)^(?:ENTRYPOINT|CMD)\s+((?:.*\\\r?\n)*.*)`)

// readDockerfile joins ENTRYPOINT and CMD, as Docker does.
func readDockerfile(text string) []declaration {
	var words []string
	for _, match := range dockerCommand().FindAllStringSubmatch(text, -1) {
		words = append(words, strings.TrimSpace(match[1]))
	}
	return []declaration{{runs: strings.Join(words, " "), kind: program, strength: weak, deploys: true}}
}
