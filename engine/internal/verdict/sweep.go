package verdict

import (
	"cmp"
	"maps"
	"slices"

	"sextant/engine/internal/change"
	"sextant/index"
	"sextant/index/graph"
	"sextant/index/lang"
)

// A use is a mention after the change.
type use struct {
	graph.Lookup
	// was is the same mention before the change. It is nil for one that the change wrote.
	was *graph.Lookup
}

// A selection is the mentions of one file that have to be bound.
type selection struct {
	names        map[string]bool
	imports, all bool
}

func (s *selection) has(name string, kind graph.EdgeKind) bool {
	return s.all || s.imports && kind == graph.Imports || s.names[name]
}

// A plan holds a selection for some of the files after the change.
type plan map[index.FileID]*selection

func (p plan) of(f index.FileID) *selection {
	if p[f] == nil {
		p[f] = &selection{names: map[string]bool{}}
	}
	return p[f]
}

// plan selects every mention whose meaning the change may have altered.
func (j *judge) plan(suspects []*fate) plan {
	p, sought := plan{}, map[string]bool{}
	seek := func(name string) {
		if !sought[name] && j.ctx.Err() == nil {
			sought[name] = true
			for _, file := range j.after.graph.Mentioning(name) {
				p.of(file).names[name] = true
			}
		}
	}
	for _, f := range suspects {
		if j.ctx.Err() != nil {
			break
		}
		for _, name := range j.before.graph.Names(f.old) {
			switch {
			case isLocal(f):
				p.of(f.now.File).names[name] = true
			case f.def.Kind == lang.Constructor && f.def.Owner != "":
				// Every class may have a constructor of this name, and only an heir names this one.
				for _, file := range j.after.graph.Mentioning(lastName(f.def.Owner)) {
					p.of(file).names[name] = true
				}
			default:
				seek(name)
			}
		}
		if f.what == intact && f.def.Kind == lang.Class && f.rules.InheritsConstructors {
			for _, heir := range j.heirsOf(f.old) {
				seek(j.before.def(heir).Name)
			}
		}
	}
	for _, e := range j.Edits {
		if old, ok := e.Old.File(); ok && !e.Damaged && j.ctx.Err() == nil {
			j.planImports(p, e, old)
			for _, name := range j.disinherited(e, old) {
				seek(name)
			}
		}
	}
	return p
}

// isLocal reports whether a definition was a function's own, so that no other file could
// name it. Such a function is still there, or else the definition would be no suspect.
func isLocal(f *fate) bool {
	return f.def.Parent >= 0 && f.def.Kind != lang.Method && f.edit.Old.Defs[f.def.Parent].Kind.IsFunc() && f.edit.After != nil
}

// disinherited returns the names of the members of each base that an edit has taken from a
// type which it has kept.
func (j *judge) disinherited(e *change.Edit, old index.FileID) (names []string) {
	file, exists := e.New.File()
	if !exists || !slices.ContainsFunc(e.Defs, func(d change.DefChange) bool { return d.Old >= 0 && d.New >= 0 && e.Old.Defs[d.Old].Kind.IsType() }) {
		return nil
	}
	type key struct {
		heir int // after the change
		base string
	}
	isBase := func(_ string, kind graph.EdgeKind) bool { return kind == graph.Inherits }
	kept := map[key]bool{}
	for _, l := range j.after.graph.Lookups(file, isBase) {
		kept[key{e.New.Holder(e.New.At(l.Offset)), l.Name}] = true
	}
	for _, l := range j.before.graph.Lookups(old, isBase) {
		heir := e.Old.Holder(e.Old.At(l.Offset))
		if heir < 0 || e.NewOf[heir] < 0 || kept[key{e.NewOf[heir], l.Name}] || len(l.Targets) == 0 || j.fateOf(l.Targets[0]).what != intact {
			continue
		}
		base := l.Targets[0]
		for _, d := range j.before.version(base.File).Defs {
			if d.Parent == base.Def && d.Kind != lang.Constructor {
				names = append(names, d.Name)
			}
		}
	}
	return names
}

// planImports selects the mentions that relied on an edited file's place or its imports.
func (j *judge) planImports(p plan, e *change.Edit, old index.FileID) {
	ofImporters := func(choose func(*selection)) {
		for importer := range j.before.graph.Importers(old) {
			if f, ok := j.fileNow(importer); ok {
				choose(p.of(f))
			}
		}
	}
	if e.IsGone() {
		ofImporters(func(s *selection) { s.imports = true })
	}
	file, exists := e.New.File()
	if !exists {
		return
	}
	was, is := e.Old.Header(), e.New.Header()
	if e.IsGone() || len(was.Spaces) > 0 && (len(is.Spaces) == 0 || was.Spaces[0].Name != is.Spaces[0].Name) {
		p.of(file).all = true // it has other neighbours now
	}
	if j.before.Language(old).Provision().Linked {
		return // what an include brought may also come by ways that the graph does not follow
	}
	passedOn := &selection{names: map[string]bool{}}
	for _, imp := range lostImports(was, is) {
		p.of(file).add(imp)
		if imp.Has(lang.Exported) && imp.Scope < 0 {
			passedOn.add(imp)
		}
	}
	for _, imp := range is.Imports {
		// An import that follows a path and binds no name hides one, as Dart's "hide" does.
		if imp.Flags == lang.Quiet && imp.Path != "" && imp.Alias == "" && !slices.Contains(was.Imports, imp) {
			p.of(file).names[imp.Path], passedOn.names[imp.Path] = true, true
		}
	}
	if passedOn.all || len(passedOn.names) > 0 {
		for _, importer := range j.takers(old) {
			if f, ok := j.fileNow(importer); ok {
				p.of(f).all = p.of(f).all || passedOn.all
				maps.Copy(p.of(f).names, passedOn.names)
			}
		}
	}
}

// add selects the names that an import brought in.
func (s *selection) add(imp lang.Import) {
	s.all = s.all || imp.Has(lang.Wildcard)
	s.names[imp.Alias] = true
}

// lostImports returns the imports that a file had and no longer has.
func lostImports(was, is *lang.Header) []lang.Import {
	kept := map[lang.Import]bool{}
	for _, imp := range is.Imports {
		imp.Scope = 0
		kept[imp] = true
	}
	return slices.DeleteFunc(slices.Clone(was.Imports), func(imp lang.Import) bool {
		imp.Scope = 0
		return kept[imp] || imp.Alias == "" && !imp.Has(lang.Wildcard)
	})
}

// takers returns the old files that may have got some names from a module: those that
// import it and, where one of them passes on all that it imports, its importers too.
func (j *judge) takers(module index.FileID) (all []index.FileID) {
	seen := map[index.FileID]bool{module: true}
	passesAllOn := func(imp lang.Import) bool { return imp.Has(lang.Wildcard) && imp.Has(lang.Exported) }
	for modules := []index.FileID{module}; len(modules) > 0; modules = modules[1:] {
		for importer := range j.before.graph.Importers(modules[0]) {
			if seen[importer] {
				continue
			}
			seen[importer], all = true, append(all, importer)
			if slices.ContainsFunc(lang.DecodeHeader(j.before.Links(importer)).Imports, passesAllOn) {
				modules = append(modules, importer)
			}
		}
	}
	return all
}

// fileNow returns what an old file has become, and false if it is gone.
func (j *judge) fileNow(old index.FileID) (index.FileID, bool) {
	if e := j.Taking(j.before.Path(old)); e != nil {
		return e.New.File()
	}
	return j.after.Lookup(j.before.Path(old))
}

// sweep binds the selected mentions, each with what it was before the change.
func (j *judge) sweep(p plan) (uses []use) {
	files := j.after.SortByPath(slices.Collect(maps.Keys(p)))
	earlier, later := make([][]graph.Lookup, len(files)), make([][]graph.Lookup, len(files))
	// Each side has a graph of its own, so the two can be bound at once.
	wait := j.Before.Meanwhile(func() {
		for i := 0; i < len(files) && j.ctx.Err() == nil; i++ {
			earlier[i] = j.earlierLookups(files[i], p[files[i]])
		}
	})
	defer wait()
	for i := 0; i < len(files) && j.ctx.Err() == nil; i++ {
		if e := j.Making(j.after.Path(files[i])); e == nil || e.Unread == "" {
			later[i] = j.after.graph.Lookups(files[i], p[files[i]].has)
		}
	}
	wait()
	for i, file := range files {
		uses = append(uses, j.pair(file, earlier[i], later[i])...)
	}
	return uses
}

// earlierLookups binds the selected mentions of a file as it was before the change.
func (j *judge) earlierLookups(file index.FileID, wanted *selection) []graph.Lookup {
	path := j.after.Path(file)
	old, existed := j.before.Lookup(path)
	if e := j.Making(path); e != nil {
		old, existed = e.Old.File()
	}
	if !existed {
		return nil
	}
	return j.before.graph.Lookups(old, wanted.has)
}

// pair joins each of a file's later mentions with the earlier one that it was.
func (j *judge) pair(file index.FileID, earlier, later []graph.Lookup) []use {
	uses := make([]use, len(later))
	for i, l := range later {
		uses[i] = use{l, lookupAt(earlier, l.Offset, l)}
	}
	if e := j.Making(j.after.Path(file)); e != nil {
		pairAcrossEdit(e, uses, earlier)
	}
	return uses
}

// lookupAt finds at an offset the mention that is like another.
func lookupAt(all []graph.Lookup, offset int, like graph.Lookup) *graph.Lookup {
	i, _ := slices.BinarySearchFunc(all, offset, func(l graph.Lookup, offset int) int { return cmp.Compare(l.Offset, offset) })
	for ; i < len(all) && all[i].Offset == offset; i++ {
		if all[i].Name == like.Name && all[i].IsKey() == like.IsKey() {
			return &all[i]
		}
	}
	return nil
}

// pairAcrossEdit finds what each use of an edited file was. A use on a new line is taken
// for one on a line that went, if both are written alike: first in the lines that it
// replaced, and then anywhere in the file, since code is often moved about. Before either,
// an import is taken for one from the same module.
func pairAcrossEdit(e *change.Edit, uses []use, earlier []graph.Lookup) {
	const anywhere = -1
	type likeness struct {
		qualifier, name            string
		kind                       graph.EdgeKind
		isKey, isLabel, inFunction bool
	}
	likenessOf := func(v change.Version, l graph.Lookup) likeness {
		return likeness{qualifier(v.All(), l.Offset), l.Name, l.Kind, l.IsKey(), l.IsLabel(), isInFunction(v, l.Offset)}
	}
	type key struct {
		hunk int
		from string
		likeness
	}
	replaced := map[key]*graph.Lookup{}
	for i, l := range slices.Backward(earlier) {
		if hunk := e.Hunks.Replacing(e.Old.At(l.Offset)); hunk >= 0 {
			like := likenessOf(e.Old, l)
			for _, k := range []key{{hunk, l.From, like}, {anywhere, l.From, like}, {hunk, "", like}, {anywhere, "", like}} {
				replaced[k] = &earlier[i]
			}
		}
	}
	back := e.Hunks.Reversed()
	for i := range uses {
		u := &uses[i]
		line := e.New.At(u.Offset)
		if oldLine, kept := back.Follow(line); kept {
			u.was = lookupAt(earlier, e.Old.Offset(oldLine)+u.Offset-e.New.Offset(line), u.Lookup)
		} else {
			hunk, like := back.Replacing(line), likenessOf(e.New, u.Lookup)
			u.was = cmp.Or(replaced[key{hunk, u.From, like}], replaced[key{anywhere, u.From, like}], replaced[key{hunk, "", like}], replaced[key{anywhere, "", like}])
		}
	}
}
