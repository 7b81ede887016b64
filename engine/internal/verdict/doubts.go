package verdict

import (
	"maps"
	"path"
	"slices"
	"strings"

	"sextant/engine/internal/change"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/graph"
	"sextant/index/lang"
)

const (
	// maxSpellers is how many files may spell a name before only those are searched that
	// also spell the name of its owner. It was chosen by eye.
	maxSpellers = 150
	// maxQuietSpellers is the same for files of code, if nothing shows that the change is unfinished.
	// A name that so many use without a binding is mostly a library's. It was chosen by eye.
	maxQuietSpellers = 8
	// maxSpellingsInText is how often a file that is neither code nor a template may spell a name
	// before it is taken for a list of records. It was chosen by eye.
	maxSpellingsInText = 20
	// maxParsed is how many bytes of code are parsed in a change, to tell what is code from
	// comments and locals. In further files the look of a line decides. So many bytes take
	// about a fifth of the time of a search through a large project.
	maxParsed = 60_000
)

// addDoubts adds the places that spell a lost name and never had a binding: a member of a
// receiver of unknown type, a string, a template.
//
// Most such places mean something else. They are a real doubt only if the name is
// distinctive and has gone from the workspace, or if the change is plainly unfinished.
func (j *judge) addDoubts(suspects []*fate) {
	for _, f := range suspects {
		if !f.hasLostName() || f.def.Kind == lang.Constructor || isLocal(f) || j.ctx.Err() != nil {
			continue
		}
		name := j.before.Language(f.old.File).Scoping.Word(f.def.Name)
		if f.isMember() && (f.rules.Universal.Has(name) || j.didOverride(f)) || j.before.Language(f.old.File).Scoping.Builtins[name] {
			continue
		}
		if !f.hasBrokenUse && (f.hasWorkingUse || j.isNowADependency(f) || j.hasMovedOut(f) || j.isWrittenAtHome(f, name) || j.wasOnlyAnAlias(f, name)) {
			continue // the name still works
		}
		isGone, isUnfinished := len(j.after.namesakes(f.def.Name)) == 0, j.isUnfinished(f)
		if isUnfinished || isGone && isDistinctive(name) && !isNested(f) && f.def.Kind != lang.Variable {
			j.addDoubtsOf(lostName{f, name, isGone, isUnfinished})
		}
	}
	for _, e := range j.Edits {
		if j.ctx.Err() == nil {
			j.addUnparsedDoubts(e)
			j.addHalfRenamedDoubts(e)
		}
	}
}

// A lostName is the old name of a definition, as its uses spell it.
type lostName struct {
	*fate
	word string
	// isGone says that no definition is left with the name.
	isGone, isUnfinished bool
}

// isNested reports whether a definition lay inside a function, at any depth. Such a one is
// mostly a stand-in for a library's object, whose names it shares.
func isNested(f *fate) bool {
	for i := f.def.Parent; i >= 0; i = f.edit.Old.Defs[i].Parent {
		if f.edit.Old.Defs[i].Kind.IsFunc() {
			return true
		}
	}
	return false
}

// isWrittenAtHome reports whether the new lines of a definition's file have its old name
// outside any function, as an alias or an export would.
func (j *judge) isWrittenAtHome(f *fate, name string) bool {
	v := f.edit.New
	return slices.ContainsFunc(lang.WordOffsets(v.All(), name), func(offset int) bool {
		return j.isNewLine(f.edit, v.At(offset)) && !isInFunction(v, offset) && spellingOf(v, offset, name) == asCode &&
			!lang.LooksLikeComment(v.Slice(lineAround(v, offset)))
	})
}

// wasOnlyAnAlias reports whether a variable took its name from the member that gave it its value.
func (j *judge) wasOnlyAnAlias(f *fate, name string) bool {
	isName := func(other string, _ graph.EdgeKind) bool { return other == name }
	return (f.def.Kind == lang.Variable || f.def.Kind == lang.Constant) &&
		slices.ContainsFunc(j.before.graph.Lookups(f.old.File, isName), func(l graph.Lookup) bool { return l.Offset == f.def.NameStart })
}

// isUnfinished reports whether the uses of a definition have plainly not been seen to: one
// of them is broken, or it was renamed and the change writes the new name nowhere else.
func (j *judge) isUnfinished(f *fate) bool {
	if f.hasBrokenUse || f.what != renamed {
		return f.hasBrokenUse
	}
	// A function that is replaced by another may be taken for renamed, so its text must
	// be the same but for the name.
	rest := func(v change.Version, d lang.Def) string { return v.Slice(d.NameStart+len(d.Name), d.End) }
	return rest(f.edit.Old, f.def) == rest(f.edit.New, f.newDef) && j.timesWritten(f.newDef.Name) == 1
}

// timesWritten returns how many more times the files of the change have a word than they had.
func (j *judge) timesWritten(word string) int {
	type key string
	return remembered(j, key(word), func() (written int) {
		for _, e := range j.Edits {
			written += max(len(lang.WordOffsets(e.New.All(), word))-len(lang.WordOffsets(e.Old.All(), word)), 0)
		}
		return written
	})
}

func (j *judge) addDoubtsOf(lost lostName) {
	f, name := lost.fate, lost.word
	spellers := j.spellers(f, name)
	if !lost.isUnfinished {
		j.keepLikelySpellers(f, spellers)
	}
	doubt := func(at graph.Site, kind graph.EdgeKind, verb string) {
		j.pronounce(doubtful, charge{at: at, name: name, kind: kind, of: f, verb: verb, reason: f.describe()})
	}
	for _, u := range j.unbound[name] {
		if spellers[u.File] && !j.isOfAnotherType(u.Site, lost) && j.mayHaveMeant(u, f) {
			if how, _ := j.isGuarded(miss{use: u}); how != sound {
				doubt(u.Site, u.Kind, "may "+strings.TrimSuffix(u.Kind.String(), "s"))
			}
		}
	}
	sorted := j.after.SortByPath(slices.Collect(maps.Keys(spellers)))
	for i, offsets := range j.doubtedSpellings(sorted, lost) {
		for _, offset := range offsets {
			doubt(graph.Site{File: sorted[i], Offset: offset}, graph.Uses, "spells")
		}
	}
}

// doubtedSpellings returns where each of some files holds a lost name as a use might, with no
// mention. To read and to parse the files is most of the work, so both are done on two cores.
func (j *judge) doubtedSpellings(spellers []index.FileID, lost lostName) [][]int {
	j.after.read(j.ctx, spellers)
	doubted := make([][]int, len(spellers))
	var toParse []int
	for i, file := range spellers {
		if j.ctx.Err() != nil {
			return nil
		}
		doubted[i] = j.withoutPlainlyExplained(file, lost.word, j.loneSpellings(file, lost), map[int]bool{})
		switch size := j.after.Size(file); {
		case len(doubted[i]) == 0 || !j.after.Language(file).IsCode():
		case j.parsed+size <= maxParsed:
			j.parsed, toParse = j.parsed+size, append(toParse, i)
		default:
			// A bare word may be a local, but one after a receiver or in quotes is not.
			v := *j.after.version(file)
			doubted[i] = slices.DeleteFunc(doubted[i], func(offset int) bool {
				return qualifier(v.All(), offset) == "" && spellingOf(v, offset, lost.word) != asString
			})
		}
	}
	j.after.Share(len(toParse), func(_, n int) {
		i := toParse[n]
		doubted[i] = j.unexplained(spellers[i], lost.word, doubted[i], map[int]bool{})
	})
	return doubted
}

// spellers returns the files in which to seek a lost name. Documents, data and generated
// files are left out, and so is source if the name was a test's.
func (j *judge) spellers(f *fate, name string) map[index.FileID]bool {
	isOfTest := f.def.Test || j.before.Role(f.old.File) == files.Test
	all := slices.DeleteFunc(j.after.graph.Spelling(name), func(file index.FileID) bool {
		l, role := j.after.Language(file), j.after.Role(file)
		if isOfTest && l.IsCode() && role != files.Test && j.after.Path(file) != f.edit.Path {
			return true
		}
		return role == files.Generated || role == files.Vendored || !l.IsCode() && (role == files.Doc || l.IsProse() || l.IsData() || isOfThePast(j.after.Path(file)))
	})
	if len(all) > maxSpellers && f.def.Owner != "" {
		j.common = append(j.common, name)
		near := setOf(j.after.graph.Spelling(lastName(f.def.Owner)))
		all = slices.DeleteFunc(all, func(file index.FileID) bool { return !near[file] })
	}
	return setOf(all)
}

// isOfThePast reports whether a file records how things once were: a migration, or a schema named after its version.
func isOfThePast(file string) bool {
	return files.IsMigration(file) || strings.Contains(file, "schema") && strings.Trim(strings.TrimSuffix(path.Base(file), path.Ext(file)), "0123456789") == ""
}

// keepLikelySpellers drops the files whose spelling of a removed member is no ground for a doubt by itself.
func (j *judge) keepLikelySpellers(f *fate, spellers map[index.FileID]bool) {
	if !f.isMember() || f.what != removed {
		return
	}
	inCode := slices.DeleteFunc(slices.Collect(maps.Keys(spellers)), func(file index.FileID) bool { return !j.after.Language(file).IsCode() })
	if len(inCode) > maxQuietSpellers {
		j.common = append(j.common, f.def.Name)
		near := setOf(j.after.graph.Spelling(lastName(f.def.Owner)))
		maps.DeleteFunc(spellers, func(file index.FileID, _ bool) bool { return !near[file] && j.after.Language(file).IsCode() })
	}
}

func setOf(list []index.FileID) map[index.FileID]bool {
	set := make(map[index.FileID]bool, len(list))
	for _, f := range list {
		set[f] = true
	}
	return set
}

// isOfAnotherType reports whether a name that some definition still has is selected from what
// looks like a type, and not like the lost definition's.
func (j *judge) isOfAnotherType(at graph.Site, lost lostName) bool {
	receiver := strings.TrimRightFunc(qualifier(j.after.version(at.File).All(), at.Offset), func(r rune) bool { return !isOfWord(r) })
	return !lost.isGone && lang.StartsUpper(receiver) && receiver != "Self" && !lang.Words(receiver).In(lost.def.Owner)
}

// mayHaveMeant reports whether a mention that binds to nothing may be of an old definition.
func (j *judge) mayHaveMeant(u use, f *fate) bool {
	switch {
	case u.was == nil:
		// The change wrote it, and so its author is likely to know of some other meaning,
		// unless it is sought in the very place that had the definition.
		t := j.after.graph.Trace(u.Lookup)
		home, exists := j.fileNow(f.old.File)
		isHome := func(ref index.DefRef) bool { return j.after.def(ref).Qualified() == f.def.Owner }
		wasThere := exists && t.End == graph.InModule && t.Module != nil && *t.Module == home && !f.isMember() ||
			t.End == graph.InValue && len(t.Namesakes) == 0 && slices.ContainsFunc(t.Types, isHome)
		return (wasThere || f.hasBrokenUse && t.End == graph.InScope) && len(j.newSpellings(u.Name)) <= len(j.unbound[u.Name])
	case len(u.was.Targets) > 0:
		return slices.Contains(u.was.Targets, f.old)
	}
	return j.before.graph.MayMean(*u.was, f.old)
}

// loneSpellings returns where a file may hold a name as a use, although it is no mention.
// Some of the places may still turn out to be comments or locals.
func (j *judge) loneSpellings(file index.FileID, lost lostName) []int {
	f, name := lost.fate, lost.word
	v, language := j.after.version(file), j.after.Language(file)
	isKin := language.IsCode() && language.SameFamily(j.before.Language(f.old.File))
	e := j.Making(j.after.Path(file))
	offsets := lang.WordOffsets(v.All(), name)
	if len(offsets) > maxSpellingsInText && !language.IsCode() && !language.IsTemplate() {
		return nil
	}
	return slices.DeleteFunc(offsets, func(offset int) bool {
		if j.mentioned[graph.Site{File: file, Offset: offset}] || e != nil && (e.Unread != "" || j.isNewLine(e, v.At(offset))) {
			return true
		}
		if !language.IsCode() {
			return !isDistinctive(name) && !looksLikeUse(v.All(), offset, name) || j.declaresKeyInUse(file, offset, name)
		}
		switch spellingOf(*v, offset, name) {
		case asString:
			return !isDistinctive(name) && (!isKin || !f.rules.Dynamic && !lost.isGone) || j.readsSetting(file, offset)
		case asCode:
			return !isKin || !lost.isUnfinished && qualifier(v.All(), offset) == "" || j.isOfAnotherType(graph.Site{File: file, Offset: offset}, lost)
		}
		return true
	})
}

// readsSetting reports whether a place lies in the key of a setting that is read. That is judged as a key.
func (j *judge) readsSetting(file index.FileID, offset int) bool {
	return slices.ContainsFunc(j.after.Layers(file).Uses, func(u lang.KeyUse) bool {
		return u.Kind == lang.Setting && u.At.Start <= offset && offset < u.At.End
	})
}

// declaresKeyInUse reports whether a name in a file declares a key that code still reads. A constant
// is often named after the setting that gave it its value, and the setting may outlive it.
func (j *judge) declaresKeyInUse(file index.FileID, offset int, name string) bool {
	providers := j.after.Layers(file).Providers
	i := slices.IndexFunc(providers, func(p lang.Provider) bool { return p.At.Start == offset })
	if i < 0 {
		return false
	}
	// A project's own function may read it, and then only the quotes show that.
	isQuotedAnew := slices.ContainsFunc(j.newSpellings(name), func(s newSpelling) bool { return s.isString })
	return isQuotedAnew || len(j.after.graph.UsesOfKey(providers[i].Kind, providers[i].Key)) > 0
}

// looksLikeUse reports whether a word in a template is selected from something, selected
// from, or called.
func looksLikeUse(text string, offset int, name string) bool {
	rest := text[offset+len(name):]
	return len(qualifier(text, offset)) > 1 || strings.HasPrefix(rest, "(") || strings.HasPrefix(rest, "::") ||
		len(rest) > 1 && rest[0] == '.' && isOfWord(rune(rest[1]))
}

// addUnparsedDoubts serves a program in a language that has no grammar here. If a line
// that looked like a definition has gone, and no other is left, its name is doubted in
// every file with the same extension.
func (j *judge) addUnparsedDoubts(e *change.Edit) {
	old, ok := e.Old.File()
	if !ok || j.before.Role(old) != files.Source {
		return
	}
	if l := j.before.Language(old); l.IsCode() || l.IsProse() || l.IsData() || path.Ext(e.OldPath) == "" {
		return
	}
	for _, h := range e.Hunks {
		for line := h.Old.Start; line < h.Old.End && j.ctx.Err() == nil; line++ {
			name, at := lang.Declared(e.Old.Line(line))
			if name == "" {
				continue
			}
			f := &fate{old: index.DefRef{File: old}, oldPath: e.OldPath, edit: e, what: removed, def: lang.Def{Name: name, Line: line}}
			if twin := h.New.Start + line - h.Old.Start; h.New.Has(twin) {
				if newName, newAt := lang.Declared(e.New.Line(twin)); newAt == at && e.New.Line(twin)[at+len(newName):] == e.Old.Line(line)[at+len(name):] {
					f.what, f.newDef = renamed, lang.Def{Name: newName, NameStart: e.New.Offset(twin) + at}
				}
			}
			if f.what == renamed || isDistinctive(name) {
				for _, at := range j.unparsedUses(name, strings.TrimSpace(e.Old.Line(line)[:at+len(name)]), path.Ext(e.OldPath)) {
					j.pronounce(doubtful, charge{at: at, name: name, kind: graph.Uses, of: f, verb: "spells", reason: f.describe()})
				}
			}
		}
	}
}

// unparsedUses returns where the files with an extension spell a name, unless one of them
// still seems to define it. opening is how the line of its old definition began.
func (j *judge) unparsedUses(name, opening, extension string) (sites []graph.Site) {
	for _, file := range j.after.graph.Spelling(name) {
		if path.Ext(j.after.Path(file)) != extension || j.after.Role(file) == files.Generated {
			continue
		}
		v := j.after.version(file)
		for _, offset := range lang.WordOffsets(v.All(), name) {
			line := v.Line(v.At(offset))
			if declared, _ := lang.Declared(strings.TrimSpace(line)); declared == name || strings.HasPrefix(strings.TrimSpace(line), opening) {
				return nil
			}
			if !lang.LooksLikeComment(line) && spellingOf(*v, offset, name) == asCode {
				sites = append(sites, graph.Site{File: file, Offset: offset})
			}
		}
	}
	return sites
}
