package ruby

import (
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
	"sextant/index/lang/internal/syntax"
)

// This file reads "Dir[pattern].each { |file| require file }".

func globKey() string { return facts.ImportKey("ruby:*") }

func isGlob(module string) bool { return strings.Contains(module, "*") }

// requireGlob records the pattern over whose files the block around a require runs, if there is one.
func requireGlob(x *extract.Extractor, require syntax.Node) {
	list := require.Parent().Parent().Parent().Field("receiver")
	for list.Field("method").TextIs("sort") || list.Field("method").TextIs("sort_by") {
		list = list.Field("receiver")
	}
	var pattern string
	switch {
	case list.Kind() == "element_reference" && list.First().TextIs("Dir"):
		pattern = evalPath(list.Last())
	case list.Field("method").TextIs("glob") && list.First().TextIs("Dir"):
		pattern = evalPath(list.Field("arguments").First())
	case list.Field("method").TextIs("glob"):
		pattern = joinPaths([]syntax.Node{list.First(), list.Field("arguments").First()}, "/")
	}
	if isGlob(pattern) {
		x.AddImportAt(facts.Import{Module: pattern}, list.Start())
	}
}

// locateGlob starts a pattern at the file's folder, or else at the nearest one above that has its first folders.
func locateGlob(w rule.Workspace, from rule.File, pattern string) (rule.Module, bool) {
	fixed, rest := rule.SplitGlob(pattern)
	for dir := range relpath.Ancestors(relpath.Dir(w.Path(from))) {
		if start := relpath.Join(dir, "./"+fixed); w.HasDir(start) {
			return rule.Module{File: rule.NoFile, Dir: start, Group: rest}, true
		}
	}
	return rule.Module{File: rule.NoFile, Group: "/"}, true // it matches nothing, which is no error
}

func (importRule) Gathered(w rule.Workspace, m rule.Module) []rule.File {
	if m.Group == "" {
		return nil
	}
	return rule.Glob(w, m.Dir, m.Group)
}
