package impact

import (
	"fmt"
	"slices"

	"sextant/engine/internal/change"
	"sextant/index"
	"sextant/index/graph"
	"sextant/index/lang"
)

// A breach is a definition whose uses may no longer work. They are found in the snapshot
// from before the change, since afterwards they bind to nothing.
type breach struct {
	in  *edit
	ref index.DefRef // in the snapshot before
	def lang.Def
	// what ends the sentence "calls `refund`, …".
	what string
	// stillNamed says that only its signature is another.
	stillNamed bool
}

// findBroken returns the uses that the change has broken and left as they were.
func (a *assessment) findBroken() []Dependent {
	var found dependentList
	g := graph.Of(a.before).WithContext(a.ctx)
	for _, e := range a.edits {
		f, ok := a.before.Lookup(e.OldPath)
		if !ok || e.Unread != "" || e.Before == nil {
			continue
		}
		for _, b := range e.breaches(f) {
			links := g.References(b.ref)
			if b.stillNamed || !e.isGone() {
				links = append(links, g.Implementations(b.ref)...)
			}
			for _, link := range links {
				if link.Through != nil || link.Kind == graph.Imports && b.stillNamed {
					continue
				}
				evidence := fmt.Sprintf("%s `%s`, %s", link.Kind, b.def.Qualified(), b.what)
				for _, site := range link.Sites {
					if at, ok := a.follow(site, b.def.Name); ok && a.isBroken(b, link.Kind, at) {
						a.addUse(&found, at, Dependent{Uses: b.def.Qualified(), Kind: link.Kind.String(), Broken: true, Evidence: evidence})
					}
				}
			}
		}
		if e.isGone() {
			a.addBrokenImports(&found, e, f)
		}
	}
	return found.sorted()
}

func (e *edit) breaches(f index.FileID) []breach {
	var all []breach
	add := func(old int, what string, stillNamed bool) {
		if def := e.old.Defs[old]; def.Kind != lang.Section && !isLocal(e.old.Defs, def) {
			all = append(all, breach{e, index.DefRef{File: f, Def: old}, def, what, stillNamed})
		}
	}
	for _, d := range e.defs {
		switch {
		case d.New < 0:
			add(d.Old, "which was removed", false)
		case d.Renamed:
			add(d.Old, fmt.Sprintf("which was renamed to `%s`", e.now.Defs[d.New].Name), false)
		case d.Signature:
			add(d.Old, "whose signature changed", true)
		}
	}
	return all
}

// A place is a byte of a file as the change leaves it.
type place struct {
	file   index.FileID
	offset int
	// rewritten says that its line is part of the change.
	rewritten bool
}

// follow returns where a site from before the change is now. On a line that was
// rewritten, that is where the new lines still have the name.
func (a *assessment) follow(site graph.Site, name string) (place, bool) {
	path := a.before.Path(site.File)
	i := slices.IndexFunc(a.edits, func(e *edit) bool { return e.OldPath == path && e.Before != nil && e.Unread == "" })
	if i < 0 {
		f, ok := a.after.Lookup(path)
		return place{f, site.Offset, false}, ok && site.Line > 0
	}
	e := a.edits[i]
	f, ok := a.after.Lookup(e.Path)
	if !ok || site.Line == 0 {
		return place{}, false
	}
	line, kept := e.hunks.Follow(site.Line)
	if kept {
		return place{f, e.now.Offset(line) + site.Column - 1, false}, true
	}
	hunk := e.hunks[slices.IndexFunc(e.hunks, func(h change.Hunk) bool { return h.Old.Has(site.Line) })]
	for _, m := range graph.Of(a.after).Mentions(f, e.now.Offset(hunk.New.Start), e.now.Offset(hunk.New.End)) {
		if m.Name == name {
			return place{f, m.Offset, true}, true
		}
	}
	return place{}, false
}

// isBroken reports whether a use is at fault now. A name may have come to mean something
// else, as when a function moves within its package.
func (a *assessment) isBroken(b breach, kind graph.EdgeKind, at place) bool {
	if b.stillNamed || kind == graph.Implements {
		e := a.byPath[a.after.Path(at.file)]
		if e == nil || at.rewritten {
			return e == nil
		}
		// Its arguments may have been brought up to date on later lines.
		return !e.hunks.Touch(e.now.At(at.offset), e.now.CallEnd(at.offset+len(b.def.Name)))
	}
	for _, m := range graph.Of(a.after).Mentions(at.file, at.offset, at.offset+1) {
		// A member that is missing is put down to a base in a library, and so is a module
		// that is. Otherwise the library's name has taken the place of the old one.
		if m.State == graph.Undecided || m.State == graph.Library && (b.def.Owner != "" || b.in.isGone()) {
			return true
		}
	}
	return false
}

// addBrokenImports adds the imports of a file that was removed or moved, unless they
// lead to it still, or their line has a broken name already.
func (a *assessment) addBrokenImports(found *dependentList, e *edit, f index.FileID) {
	before, after := graph.Of(a.before).WithContext(a.ctx), graph.Of(a.after)
	what := "which was removed"
	if e.After != nil {
		what = "which was moved to " + e.Path
	}
	for importer := range before.Importers(f) {
		for _, site := range before.ImportLink(importer, f).Sites {
			at, ok := a.follow(site, "")
			if !ok || at.rewritten {
				continue
			}
			v := a.versionOf(at.file)
			line := v.At(at.offset)
			mentions := after.Mentions(at.file, at.offset, at.offset+1)
			if len(mentions) > 0 && mentions[0].State != graph.Bound && mentions[0].State != graph.Local && !found.has(a.after.Path(at.file), line) {
				a.addUse(found, at, Dependent{Uses: e.OldPath, Kind: graph.Imports.String(), Broken: true, Evidence: fmt.Sprintf("imports %s, %s", e.OldPath, what)})
			}
		}
	}
}
