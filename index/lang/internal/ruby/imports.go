package ruby

import (
	"path"
	"slices"
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/fullname"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
	"sextant/index/lang/internal/syntax"
)

// visitRequire records the file that a call loads, and reports whether it is such a call.
// The Module starts with a dot if it is relative to the file, and with a slash if to the project.
func visitRequire(x *extract.Extractor, call syntax.Node, name string) bool {
	argument := call.Field("arguments").First()
	switch name {
	case "require", "require_relative", "require_dependency", "load":
	case "autoload":
		argument = argument.Next()
	default:
		return false
	}
	module := evalPath(argument)
	if module == "" {
		requireGlob(x, call)
		return false
	}
	if name == "require_relative" && !relpath.IsRelative(module) {
		module = "./" + module
	}
	x.AddImport(facts.Import{Module: module, Flags: facts.Wildcard}, argument)
	return true
}

// evalPath returns the path that an expression builds, or "" if only running it would tell.
func evalPath(n syntax.Node) string {
	receiver, method, args := n.Field("receiver"), n.Field("method"), n.Field("arguments")
	switch {
	case n.Kind() == "string_content":
		return n.Text()
	case n.Kind() == "interpolation" || method.TextIs("to_s"):
		return evalPath(n.First())
	case n.TextIs("__dir__") || n.TextIs("File.dirname(__FILE__)"):
		return "."
	case n.TextIs("__FILE__"):
		return "./file"
	case n.TextIs("Rails.root"):
		return "/"
	case n.Kind() == "string" || n.Kind() == "binary":
		return joinPaths(slices.Collect(n.Children), "")
	case method.TextIs("join") && receiver.TextIs("File"):
		return joinPaths(slices.Collect(args.Children), "/")
	case method.TextIs("join"):
		return joinPaths(slices.AppendSeq([]syntax.Node{receiver}, args.Children), "/")
	case method.TextIs("expand_path") && args.ChildCount() == 2:
		return joinPaths([]syntax.Node{args.Last(), args.First()}, "/")
	case method.TextIs("expand_path"):
		return evalPath(args.First())
	}
	return ""
}

func joinPaths(nodes []syntax.Node, separator string) string {
	parts := make([]string, len(nodes))
	for i, n := range nodes {
		if parts[i] = evalPath(n); parts[i] == "" {
			return ""
		}
	}
	return strings.Join(parts, separator)
}

// importRule finds a constant by its full name, and a required file by its path.
type importRule struct{ fullname.Rule }

// loadPath holds the folders of a project that Bundler, Rails and test runners search.
var loadPath = []string{"lib", "spec", "test"}

func (r importRule) Locate(w rule.Workspace, from rule.File, imp facts.Import) (rule.Module, bool) {
	if imp.Module == rule.RootModule {
		return r.Rule.Locate(w, from, imp)
	}
	if isGlob(imp.Module) {
		return locateGlob(w, from, imp.Module)
	}
	dir, file := relpath.Dir(w.Path(from)), imp.Module
	if extension := path.Ext(file); extension != ".rb" && extension != ".rake" {
		file += ".rb"
	}
	if relpath.IsRelative(file) {
		return rule.FirstFile(w, relpath.Join(dir, file))
	}
	if inProject := strings.TrimLeft(file, "/"); inProject != file {
		f, ok := rule.NearestFile(w, dir, inProject)
		return rule.FileModule(f), ok
	}
	for _, folder := range loadPath {
		if f, ok := rule.NearestFile(w, dir, relpath.Join(folder, file)); ok && f != from && (folder == "lib" || w.IsTest(from)) {
			return rule.FileModule(f), true
		}
	}
	// Another gem of the same repository has a lib of its own.
	others := rule.Filter(rule.WithoutTests(w, rule.NoFile, w.Named(path.Base(file))), func(f rule.File) bool {
		return f != from && strings.HasSuffix(w.Path(f), "/lib/"+file)
	})
	if len(others) != 1 {
		return rule.Module{}, false
	}
	return rule.FileModule(others[0]), true
}

// coreClasses are Ruby's own. A file that opens one only adds to it, and does not count
// as defining it.
var coreClasses = lazy.Words(`
	Array Class Comparable Date DateTime Enumerable Exception FalseClass File Float Hash IO Integer Kernel
	Module NilClass Numeric Object Proc Range Regexp Set StandardError String Symbol Time TrueClass`)

func (r importRule) Holders(w rule.Workspace, from rule.File, m rule.Module, name string) []rule.File {
	if m.Space == "" && coreClasses()[name] {
		return nil
	}
	// Nor does a file define a module that it opens only to put a class in, as is done
	// with a library's modules.
	fullName := facts.JoinNames(m.Space, name)
	return rule.Filter(r.Rule.Holders(w, from, m, name), func(f rule.File) bool {
		return fullname.IsNamedAfter(w.Path(f), fullName) || !slices.Contains(w.WithKey(wrapperKey(fullName)), f)
	})
}

// wrapperKey lists the files in which a module holds types and nothing else.
func wrapperKey(fullName string) string { return facts.SpaceKey("ruby wraps " + fullName) }

func (r importRule) Keys(h *facts.Header, defs []facts.Def, add func(string)) {
	r.Rule.Keys(h, defs, add)
	onlyTypes := map[int]bool{}
	for _, d := range defs {
		if sofar, seen := onlyTypes[d.Parent]; d.Parent >= 0 && defs[d.Parent].Kind == facts.Module {
			onlyTypes[d.Parent] = d.Kind.IsType() && (sofar || !seen)
		}
	}
	for module, wraps := range onlyTypes {
		if wraps {
			add(wrapperKey(defs[module].Qualified()))
		}
	}
	for _, imp := range h.Imports {
		switch {
		case imp.Flags == settingFlags:
			add(settingKey(imp.Path))
		case isGlob(imp.Module):
			add(globKey())
		case imp.Module != rule.RootModule:
			add(fileKey(imp.Module))
		}
	}
}

func (importRule) Importers(w rule.Workspace, f rule.File) []rule.File {
	names := w.TopLevelNames(f)
	for _, name := range names {
		names = append(names, uninflected(w, name))
	}
	return slices.Concat(rule.ImportersOfNames(w, names), w.WithKey(fileKey(w.Path(f))), w.WithKey(globKey()))
}

func fileKey(file string) string { return facts.ImportKey(facts.ModuleStem("/" + file)) }
