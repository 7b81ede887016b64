package verdict

import (
	"slices"
	"strings"

	"sextant/engine/internal/change"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/graph"
	"sextant/index/lang"
)

// An excuse looks for one way in which a missing name may exist after all. It returns
// proved if that way is closed, and with doubtful it says why the way may be open.
type excuse func(*judge, miss) (certainty, string)

// excuses are tried in this order, the cheap ones first.
var excuses = []excuse{
	(*judge).isLanguages,
	(*judge).isImportedAnew,
	(*judge).isStillExported,
	(*judge).isNoUse,
	(*judge).isGuarded,
	(*judge).isModuleProvided,
	(*judge).isReplacedByLibrary,
	(*judge).isDefinedElsewhere,
	(*judge).isInherited,
	(*judge).mayBeReceivers,
	(*judge).isInAnotherPart,
	(*judge).isUnchecked,
	(*judge).isSpelledAnew,
	(*judge).isGenerated,
	(*judge).hidNamesake,
	(*judge).filledAGap,
	(*judge).wasAmbient,
	(*judge).wasMisread,
	(*judge).isStillWritten,
	(*judge).mayNameField,
	(*judge).isAssignedFromInside,
}

// isLanguages excuses a name that the language itself provides.
func (j *judge) isLanguages(m miss) (certainty, string) {
	isUniversal := m.rules.Universal.Has(m.Name) && (m.isMember() || m.def.Kind.IsType() && m.rules.MayReopen != nil)
	if m.End == graph.Builtin || m.End == graph.InScope && !m.isMember() && m.rules.Globals.Has(m.Name) || isUniversal {
		return sound, ""
	}
	return proved, ""
}

// wasAmbient excuses a global or a fixture. A page or a plugin may supply one, with nothing in the
// workspace to show it.
func (j *judge) wasAmbient(m miss) (certainty, string) {
	_, wasAmbient := slices.BinarySearch(j.before.version(m.old.File).Header().Ambient, m.old.Def)
	isOwn := m.def.Owner == "" && j.after.Path(m.File) == m.oldPath && j.after.Role(m.File) != files.Test
	if wasAmbient && m.Import == nil && m.End == graph.InScope && !isOwn {
		return doubtful, "another script or a plugin may supply it"
	}
	return proved, ""
}

// isAssignedFromInside excuses a variable of a module while a function there still declares it as global.
func (j *judge) isAssignedFromInside(m miss) (certainty, string) {
	if m.rules.Outer == "" || m.isFile() || m.def.Owner != "" || m.edit == nil || m.edit.IsGone() {
		return proved, ""
	}
	type key struct{ *fate }
	if remembered(j, key{m.fate}, func() bool {
		return slices.ContainsFunc(lang.WordOffsets(m.edit.New.All(), m.def.Name), func(offset int) bool {
			keyword, _, _ := strings.Cut(strings.TrimSpace(m.edit.New.Slice(lineAround(m.edit.New, offset))), " ")
			return m.rules.Outer.Has(keyword)
		})
	}) {
		return doubtful, "a function may still assign it as a global"
	}
	return proved, ""
}

// isImportedAnew excuses a name that the change now takes from somewhere else.
func (j *judge) isImportedAnew(m miss) (certainty, string) {
	switch isNew := m.Import != nil && j.isNewImport(*m.Import); {
	case isNew && (m.End == graph.NoModule || m.End == graph.InModule && m.Module == nil):
		return sound, "" // from a library
	case slices.ContainsFunc(m.Wildcards, j.isNewImport) && m.what == renamed:
		return doubtful, "a library that is now imported may have it"
	case slices.ContainsFunc(m.Wildcards, j.isNewImport):
		return sound, ""
	case isNew && m.what == intact:
		return sound, "" // it is the use that has changed
	case m.what == intact && slices.ContainsFunc(j.after.version(m.File).Header().Imports, func(imp lang.Import) bool {
		return imp.Alias == m.Name && j.isNewImport(graph.FileImport{File: m.File, Import: imp})
	}):
		return sound, "" // the search has followed another import of the name
	case isNew:
		return doubtful, "the module that it is now imported from does not seem to have it"
	case m.End == graph.InModule && m.what == removed && len(m.Wildcards) > 0:
		return doubtful, "its module also passes on a library's names"
	}
	return proved, ""
}

func (j *judge) isNewImport(imp graph.FileImport) bool {
	e := j.Making(j.after.Path(imp.File))
	return e != nil && remembered(j, imp, func() bool {
		return !slices.ContainsFunc(e.Old.Header().Imports, func(old lang.Import) bool {
			// A path may have been cut down to the name that is mentioned.
			return old.Module == imp.Module && old.Alias == imp.Alias && (old.Path == imp.Path || strings.HasPrefix(old.Path, imp.Path+"."))
		})
	})
}

// isStillExported excuses a name that its module may now export in a way that the graph does
// not follow: a main value that has no name, or a re-export that is written otherwise.
func (j *judge) isStillExported(m miss) (certainty, string) {
	if m.End != graph.InModule || m.Module == nil {
		return proved, ""
	}
	type key struct {
		module index.FileID
		name   string
	}
	text, e := j.after.version(*m.Module).All(), j.Making(j.after.Path(*m.Module))
	if m.Import != nil && (m.Import.Path == "" || m.Import.Path == lang.DefaultName) {
		if remembered(j, key{module: *m.Module}, func() bool { return m.rules.MainExports.In(text) }) {
			return sound, ""
		}
	} else if m.what == intact && e != nil && remembered(j, key{*m.Module, m.Name}, func() bool {
		// It is spelled as often as it was, or in an import and an export that are both new.
		offsets := lang.WordOffsets(text, m.Name)
		return len(offsets) >= max(len(lang.WordOffsets(e.Old.All(), m.Name)), 1) ||
			len(slices.DeleteFunc(offsets, func(offset int) bool { return !j.isNewLine(e, e.New.At(offset)) })) > 1
	}) {
		return sound, ""
	}
	return proved, ""
}

// isNoUse excuses a mention of a field that may stand without one: the label of an argument
// for which the type still has a parameter, and the name of a property that does not say
// that it overrides another.
func (j *judge) isNoUse(m miss) (certainty, string) {
	if !m.def.Kind.IsField() {
		return proved, ""
	}
	type key struct {
		index.DefRef
		name string
	}
	spellsName := func(t index.DefRef) bool {
		return remembered(j, key{t, m.Name}, func() bool {
			if forms := j.forms(j.after, []index.DefRef{t}).String(); !strings.Contains(forms, "(?)") {
				return lang.Words(m.Name).In(forms) || strings.Contains(forms, "...")
			}
			d := j.after.def(t)
			return slices.ContainsFunc(slices.Collect(strings.Lines(j.after.version(t.File).Slice(d.NameStart, d.End))), func(line string) bool {
				return lang.Words(m.Name).In(strings.ReplaceAll(line, "."+m.Name, "")) && strings.ContainsAny(line, "(,:") && !lang.LooksLikeComment(line)
			})
		})
	}
	if m.IsLabel() && slices.ContainsFunc(m.Types, spellsName) {
		return sound, "" // if it has none after all, the call itself cannot fit
	}
	v := j.after.version(m.File)
	if i, ok := j.fieldsByOffset(m.File)[m.Offset]; ok && !isMarkedOverride(*v, v.Defs[i], m.rules) && j.after.Language(m.File).Scoping.ImplicitThis {
		return sound, ""
	}
	return proved, ""
}

// fieldsByOffset returns the fields of a file, by where their names start.
func (j *judge) fieldsByOffset(f index.FileID) map[int]int {
	type key index.FileID
	return remembered(j, key(f), func() map[int]int {
		byOffset := map[int]int{}
		for i, d := range j.after.version(f).Defs {
			if d.Kind.IsField() {
				byOffset[d.NameStart] = i
			}
		}
		return byOffset
	})
}

// isGuarded excuses a use whose code expects that the name may be missing.
func (j *judge) isGuarded(m miss) (certainty, string) {
	// These are how many lines after a use, or after an import, its failure may be caught.
	// They were chosen by eye.
	const afterUse, afterImport = 1, 4
	v, rules := j.after.version(m.File), j.after.Language(m.File).Provision()
	isRescued := func(line, reach int) bool {
		return rules.Rescues.In(v.Slice(v.Offset(max(line-2, 1)), min(v.Offset(line+reach+1), v.Offset(line)+maxLineSize)))
	}
	type key struct {
		file index.FileID
		name string
	}
	throughout := remembered(j, key{m.File, m.Name}, func() bool {
		return isTestedFor(*v, m.Name, rules) || rules.Rescues.In(v.All()) && slices.ContainsFunc(j.importsOf(m.File, m.Name), func(l graph.Lookup) bool {
			line := v.At(l.Offset)
			return indentOf(v.Line(line)) > 0 && isRescued(line, afterImport)
		})
	})
	hasRescues := remembered(j, key{file: m.File}, func() bool { return rules.Rescues.In(v.All()) })
	if throughout || hasRescues && m.Kind != graph.Imports && isRescued(v.At(m.Offset), afterUse) {
		return sound, ""
	}
	return proved, ""
}

func (j *judge) importsOf(f index.FileID, name string) []graph.Lookup {
	return j.after.graph.Lookups(f, func(other string, kind graph.EdgeKind) bool { return kind == graph.Imports && other == name })
}

// isDefinedElsewhere excuses a name that has a definition which may serve the use, although
// the graph does not lead there.
func (j *judge) isDefinedElsewhere(m miss) (certainty, string) {
	if m.isFile() {
		return proved, ""
	}
	type key struct {
		*fate
		receiver string
		end      graph.End
	}
	serves := func(hit index.DefRef) bool {
		d := j.after.def(hit)
		if !j.after.Language(hit.File).SameFamily(j.after.Language(m.File)) || hit == m.now && m.what < moved || j.isApart(m.fate, hit) {
			return false
		}
		space, oldSpace := spaceOf(*j.after.version(hit.File), d), spaceOf(*j.before.version(m.old.File), m.def)
		if d.Owner == m.def.Owner && space == oldSpace && (m.rules.Linked || space != "" && m.Module == nil) {
			return true
		}
		// A package may inherit its members too, from a trait beside it.
		isMember := m.seeksMember() || space != "" && space == oldSpace && d.Kind == lang.Method && !m.isMember() && m.Module == nil
		isNew := j.isNewDef(hit) || hit == m.now
		isOfBase := slices.ContainsFunc(m.Foreign, func(t graph.ForeignType) bool { return t.Name != "" && t.Name == d.Owner })
		return isMember && isNew && (isOfBase || j.after.graph.MayJoin(hit, m.Types) || m.rules.Extends.In(j.after.version(hit.File).Line(d.Line)))
	}
	if remembered(j, key{m.fate, m.Receiver, m.End}, func() bool { return slices.ContainsFunc(j.after.namesakes(m.def.Name), serves) }) {
		return sound, ""
	}
	return proved, ""
}

// isNewDef reports whether the change has written the line of a definition's name.
func (j *judge) isNewDef(ref index.DefRef) bool {
	e := j.Making(j.after.Path(ref.File))
	return e != nil && j.isNewLine(e, j.after.def(ref).Line)
}

func (j *judge) isNewLine(e *change.Edit, line int) bool {
	return j.hunksBack(e).Replacing(line) >= 0
}
