package dart

import (
	"path"
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/rule"
)

// This file works out which files give a library its top-level names.

// A directive is an import, an export or a part that leads to a file of the workspace.
type directive struct {
	flags         facts.ImportFlags // importFlags or one of the other three
	target        rule.File
	prefix        string
	shown, hidden []string
}

// passes reports whether the directive lets a name through.
func (d directive) passes(name string) bool {
	return (d.shown == nil || slices.Contains(d.shown, name)) && !slices.Contains(d.hidden, name)
}

// directivesOf puts together again what visitDirective has recorded.
func directivesOf(w rule.Workspace, f rule.File) []directive {
	type key rule.File
	return rule.Memo(w, key(f), func() (all []directive) {
		for _, imp := range w.Header(f).Imports {
			switch last := len(all) - 1; {
			case imp.Path == "":
				d := directive{flags: imp.Flags &^ facts.Wildcard, target: rule.NoFile, prefix: imp.Alias}
				if m, ok := (importRule{}).Locate(w, f, imp); ok {
					d.target = m.File
				}
				all = append(all, d)
			case last < 0: // a directive may name a file of any language
			case imp.Has(facts.Quiet):
				all[last].hidden = append(all[last].hidden, imp.Path)
			default:
				all[last].shown = append(all[last].shown, imp.Path)
			}
		}
		return slices.DeleteFunc(all, func(d directive) bool { return d.target == rule.NoFile })
	})
}

// libraryOf returns the file that has f for a part, or else f. The part itself may name its
// library only by a dotted name, so it is the library that is asked.
func libraryOf(w rule.Workspace, f rule.File) rule.File {
	type key rule.File
	return rule.Memo(w, key(f), func() rule.File {
		isPart := func(d directive) bool { return d.flags == partFlags && d.target == f }
		for _, library := range w.WithKey(facts.DeclarationKey(path.Base(w.Path(f)))) {
			if slices.ContainsFunc(directivesOf(w, library), isPart) {
				return library
			}
		}
		return f
	})
}

// definers returns the files that define a name at their top level, by their libraries.
func definers(w rule.Workspace, name string) map[rule.File][]rule.File {
	type key string
	return rule.Memo(w, key(name), func() map[rule.File][]rule.File {
		byLibrary := map[rule.File][]rule.File{}
		for _, f := range w.Defining(name, func(string) bool { return true }) {
			if w.Source(f).Semantics().Scoping.Family != family {
				continue
			}
			if _, _, ok := w.TopLevel(f, "", name); ok {
				byLibrary[libraryOf(w, f)] = append(byLibrary[libraryOf(w, f)], f)
			}
		}
		return byLibrary
	})
}

// exported returns the files that define what a name means to those who import a library.
func exported(w rule.Workspace, library rule.File, name string) []rule.File {
	defined := definers(w, name)
	if len(defined) == 0 || strings.HasPrefix(name, "_") {
		return nil
	}
	if own := defined[library]; own != nil || !slices.ContainsFunc(directivesOf(w, library), isExport) {
		return own
	}
	type key struct {
		library rule.File
		name    string
	}
	return rule.Memo(w, key{library, name}, func() (found []rule.File) {
		seen := map[rule.File]bool{library: true}
		for queue := []rule.File{library}; len(queue) > 0; queue = queue[1:] {
			if own := defined[queue[0]]; own != nil {
				found = append(found, own...)
				continue
			}
			for _, d := range directivesOf(w, queue[0]) {
				if isExport(d) && d.passes(name) && !seen[d.target] {
					seen[d.target], queue = true, append(queue, d.target)
				}
			}
		}
		return found
	})
}

func isExport(d directive) bool { return d.flags == exportFlags }

// imported returns the files that define a name which a library imports, under a prefix or under
// none. Where an import has conditions, that is the file of each.
func imported(w rule.Workspace, library rule.File, prefix, name string) (found []rule.File) {
	if len(definers(w, name)) == 0 {
		return nil
	}
	for _, d := range directivesOf(w, library) {
		if d.flags != importFlags || d.prefix != prefix || !d.passes(name) {
			continue
		}
		for _, f := range exported(w, d.target, name) {
			if !slices.Contains(found, f) {
				found = append(found, f)
			}
		}
	}
	return found
}

// topLevel returns the definitions that a bare name means at the top level of a file.
func topLevel(w rule.Workspace, f rule.File, name string) (defs []rule.DefRef) {
	library := libraryOf(w, f)
	holders := definers(w, name)[library]
	if holders == nil {
		holders = imported(w, library, "", name)
	}
	for _, holder := range holders {
		source := w.Source(holder)
		defs = append(defs, rule.DefsNamed(source, name, func(def int, _ *facts.Def) bool { return source.IsTopLevel(def) })...)
	}
	return defs
}
