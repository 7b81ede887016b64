package golang

import (
	"bytes"
	"go/build/constraint"
	"path"
	"strings"

	"golang.org/x/mod/modfile"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
)

// readGoMod reads go.mod or go.work. It goes by the syntax alone, since the
// strict parsers refuse directives newer than they are.
func readGoMod(text []byte) facts.Header {
	h := facts.Header{Package: modfile.ModulePath(text)}
	file, err := modfile.ParseLax("", text, nil)
	if err != nil {
		return h
	}
	read := func(verb string, args []string) {
		if len(args) == 0 {
			return
		}
		if dir := strings.Trim(args[len(args)-1], `"`); verb == "use" || verb == "replace" && modfile.IsDirectoryPath(dir) {
			rule.AddSetting(&h, verb, strings.Trim(args[0], `"`), dir)
		}
	}
	for _, statement := range file.Syntax.Stmt {
		switch s := statement.(type) {
		case *modfile.Line:
			read(s.Token[0], s.Token[1:])
		case *modfile.LineBlock:
			for _, line := range s.Line {
				read(s.Token[0], line.Token)
			}
		}
	}
	return h
}

// importRule maps import paths to folders. A file depends on those files of a
// package that define the names it uses.
type importRule struct{ rule.Base }

// modulesFor maps module paths to folders, for the module that holds dir. It also
// returns the folders whose vendor that module may use.
func modulesFor(w rule.Workspace, dir string) (modules map[string]string, vendors []string) {
	type key struct{ mod, work rule.File }
	mod, inModule := rule.NearestFile(w, dir, goMod)
	work, inWorkspace := rule.NearestFile(w, dir, goWork)
	home := relpath.Dir(rule.PathOf(w, mod))
	if inWorkspace {
		vendors = append(vendors, relpath.Dir(w.Path(work)))
	}
	// The go.mod of a vendored package is ignored, and its imports come from the same
	// vendor folder.
	if outer, _, ok := strings.Cut("/"+dir, "/vendor/"); ok {
		vendors = append(vendors, strings.TrimPrefix(outer, "/"))
	}
	return rule.Memo(w, key{mod, work}, func() map[string]string {
		modules := map[string]string{}
		for _, f := range []rule.File{mod, work} {
			if f == rule.NoFile {
				continue
			}
			for _, setting := range w.Header(f).Imports {
				target := relpath.Join(relpath.Dir(w.Path(f)), setting.Module)
				if setting.Path == "replace" {
					modules[setting.Alias] = target
				} else if used, ok := w.Lookup(relpath.Join(target, goMod)); ok {
					modules[w.Header(used).Package] = target
				}
			}
		}
		if inModule {
			modules[w.Header(mod).Package] = home
		}
		return modules
	}), append(vendors, home)
}

func (importRule) Locate(w rule.Workspace, from rule.File, imp facts.Import) (rule.Module, bool) {
	type key struct{ dir string }
	type view struct {
		modules map[string]string
		vendors []string
	}
	dir := relpath.Dir(w.Path(from))
	v := rule.Memo(w, key{dir}, func() (v view) {
		v.modules, v.vendors = modulesFor(w, dir)
		return v
	})
	for prefix := imp.Module; prefix != ""; prefix = relpath.Dir(prefix) {
		root, ok := v.modules[prefix]
		if !ok { // a module that is required by version, and developed here too
			var f rule.File
			if f, ok = rule.PackageNamed(w, goMod, from, prefix); ok {
				root = relpath.Dir(w.Path(f))
			}
		}
		if ok {
			if m, ok := packageIn(w, relpath.Join(root, "."+imp.Module[len(prefix):])); ok {
				return m, true
			}
		}
	}
	for _, dir := range v.vendors {
		if m, ok := packageIn(w, relpath.Join(dir, "vendor", imp.Module)); ok {
			return m, true
		}
	}
	return rule.Module{}, false
}

func isTest(file string) bool { return strings.HasSuffix(file, "_test.go") }

// isSource reports whether the go command reads a file of this name.
func isSource(file string) bool {
	return strings.HasSuffix(file, ".go") && strings.IndexAny(path.Base(file), "._") != 0
}

// ignoredMark ends the package's name in a file that no build includes. Such a
// script is run by itself, so it is no part of the package beside it.
const ignoredMark = " (ignored)"

// isIgnored reports whether the text above a package clause needs the tag "ignore".
func isIgnored(head []byte) bool {
	if !bytes.Contains(head, []byte("ignore")) {
		return false
	}
	for line := range bytes.Lines(head) {
		if expr, err := constraint.Parse(string(bytes.TrimSpace(line))); err == nil && needsIgnore(expr) {
			return true
		}
	}
	return false
}

func needsIgnore(expr constraint.Expr) bool {
	switch expr := expr.(type) {
	case *constraint.TagExpr:
		return expr.Tag == "ignore"
	case *constraint.AndExpr:
		return needsIgnore(expr.X) || needsIgnore(expr.Y)
	case *constraint.OrExpr:
		return needsIgnore(expr.X) && needsIgnore(expr.Y)
	}
	return false
}

// packageIn returns the package that can be imported from a folder.
func packageIn(w rule.Workspace, dir string) (rule.Module, bool) {
	type key struct{ dir string }
	name := rule.Memo(w, key{dir}, func() (name string) {
		// A file under a build tag may name another package, so the name that most files
		// give wins.
		files := map[string]int{}
		for _, f := range w.InDir(dir) {
			if file := w.Path(f); isSource(file) && !isTest(file) {
				pkg := w.Header(f).Package
				if pkg == "" || strings.HasSuffix(pkg, ignoredMark) {
					continue
				}
				if files[pkg]++; name == "" || name == "main" || pkg != "main" && files[pkg] > files[name] {
					name = pkg
				}
			}
		}
		return name
	})
	return rule.Module{File: rule.NoFile, Dir: dir, Name: name}, name != ""
}

func (importRule) Holders(w rule.Workspace, from rule.File, m rule.Module, name string) []rule.File {
	seesTests := isTest(rule.PathOf(w, from)) && relpath.Dir(w.Path(from)) == m.Dir && name != ""
	inPackage := func(file string) bool {
		return relpath.Dir(file) == m.Dir && isSource(file) && (seesTests || !isTest(file))
	}
	type key struct {
		dir, pkg, name string
		seesTests      bool
	}
	return rule.Memo(w, key{m.Dir, m.Name, name, seesTests}, func() []rule.File {
		var files []rule.File
		if name == "" {
			files = rule.Filter(w.InDir(m.Dir), func(f rule.File) bool { return inPackage(w.Path(f)) })
		} else {
			files = w.Defining(name, inPackage)
		}
		return rule.Filter(files, func(f rule.File) bool { return w.Header(f).Package == m.Name })
	})
}

func (importRule) Around(w rule.Workspace, from rule.File, _ string) []rule.Module {
	return []rule.Module{{File: rule.NoFile, Dir: relpath.Dir(w.Path(from)), Name: w.Header(from).Package}}
}

// Find takes a package by its name, if only one has it.
func (importRule) Find(w rule.Workspace, names []string) (rule.Module, bool) {
	if len(names) != 1 {
		return rule.Module{}, false
	}
	files := rule.WithoutTests(w, rule.NoFile, w.WithKey(packageKey(names[0])))
	for _, f := range files {
		if relpath.Dir(w.Path(f)) != relpath.Dir(w.Path(files[0])) {
			return rule.Module{}, false
		}
	}
	if len(files) == 0 {
		return rule.Module{}, false
	}
	return packageIn(w, relpath.Dir(w.Path(files[0])))
}

func packageKey(name string) string { return facts.SpaceKey("go/" + name) }

func (importRule) Keys(h *facts.Header, _ []facts.Def, add func(string)) {
	add(packageKey(h.Package))
	for _, imp := range h.Imports {
		add(facts.ImportKey(imp.Module))
	}
}

func (importRule) Importers(w rule.Workspace, f rule.File) []rule.File {
	file := w.Path(f)
	if path.Ext(file) != ".go" {
		return nil
	}
	dir := relpath.Dir(file)
	files := rule.Filter(w.InDir(dir), func(g rule.File) bool { return path.Ext(w.Path(g)) == ".go" })
	if isTest(file) {
		return files
	}
	importedAs := func(module, root string) {
		if relpath.IsUnder(dir, root) {
			files = append(files, w.WithKey(facts.ImportKey(path.Join(module, dir[len(root):])))...)
		}
	}
	for _, kind := range []string{goMod, goWork} {
		for _, manifest := range w.WithKey(facts.ManifestKey(kind)) {
			home := relpath.Dir(w.Path(manifest))
			importedAs(w.Header(manifest).Package, home)
			for _, replace := range rule.Settings(w.Header(manifest), "replace") {
				importedAs(replace.Alias, relpath.Join(home, replace.Module))
			}
		}
	}
	if _, vendored, ok := strings.Cut("/"+dir, "/vendor/"); ok {
		files = append(files, w.WithKey(facts.ImportKey(vendored))...)
	}
	return files
}
