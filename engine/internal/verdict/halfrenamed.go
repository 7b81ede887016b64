package verdict

import (
	"maps"
	"slices"
	"strings"

	"sextant/engine/internal/change"
	"sextant/index"
	"sextant/index/graph"
	"sextant/index/lang"
)

// This file doubts the uses of a name that was renamed in one place and nowhere else, where
// no definition has lost it: another one keeps it, or it never was a definition.

// weighRebound judges a use that is still bound, to a twin of the renamed definition: its
// version for another platform, or an assignment that also creates the field.
func (j *judge) weighRebound(u use, f *fate) {
	type key struct{ *fate }
	if f.what != renamed || f.def.Kind.IsFunc() && j.after.Language(u.File).Scoping.Overloads {
		return
	}
	hasTwin := f.def.Kind.IsField() && f.rules.Dynamic // not every assignment is a definition
	if len(u.Targets) > 0 {
		twin := u.Targets[0]
		hasTwin = twin.Def >= 0 && j.after.def(twin).Qualified() == f.name() && !j.isNewDef(twin)
	}
	if hasTwin && remembered(j, key{f}, func() bool { return j.isUnfinished(f) }) {
		j.pronounce(doubtful, charge{at: u.Site, name: u.Name, kind: u.Kind, of: f, reason: f.describe() + "; another definition keeps the name"})
	}
}

// addHalfRenamedDoubts seeks the members that an edit has renamed without making a suspect.
// A later assignment may keep a field's old name alive, and a member of a type that is
// written inside another is no definition.
func (j *judge) addHalfRenamedDoubts(e *change.Edit) {
	oldFile, existed := e.Old.File()
	if !existed || e.After == nil || e.Damaged || j.before.Language(oldFile).Rule == nil {
		return
	}
	for _, h := range e.Hunks {
		if h.Old.End != h.Old.Start+1 || h.New.End != h.New.Start+1 || j.ctx.Err() != nil {
			continue
		}
		old, now, column := changedWord(e.Old.Line(h.Old.Start), e.New.Line(h.New.Start))
		if old == "" {
			continue
		}
		f := &fate{oldPath: e.OldPath, edit: e, what: renamed, newDef: lang.Def{Name: now, NameStart: e.New.Offset(h.New.Start) + column}}
		offset, holder := e.Old.Offset(h.Old.Start)+column, e.Old.Holder(h.Old.Start)
		switch i := slices.IndexFunc(e.Old.Defs, func(d lang.Def) bool { return d.NameStart == offset }); {
		case i >= 0 && e.Old.Defs[i].Kind.IsField() && e.NewOf[i] >= 0 && e.New.Defs[e.NewOf[i]].Name == old:
			f.old, f.def = index.DefRef{File: oldFile, Def: i}, e.Old.Defs[i]
			file, _ := e.New.File()
			j.doubtSelections(f, index.DefRef{File: file, Def: e.NewOf[i]}, "; an assignment may create it")
		case i < 0 && holder >= 0 && isMemberOfShape(e.Old, e.Old.Defs[holder], offset, old):
			f.old, f.def = index.DefRef{File: oldFile, Def: holder}, lang.Def{Name: old, Kind: lang.Field, Owner: e.Old.Defs[holder].Qualified()}
			j.doubtSelections(f, index.DefRef{Def: lang.WholeFile}, "")
		}
	}
}

// changedWord returns the one word in which two lines differ, and its column. The first is
// "" if they differ otherwise.
func changedWord(before, after string) (old, now string, column int) {
	for column < min(len(before), len(after)) && before[column] == after[column] {
		column++
	}
	column = len(strings.TrimRightFunc(before[:column], func(r rune) bool { return isOfWord(r) && r != '$' })) // a sigil is no part of a name
	oldRest, newRest := strings.TrimLeftFunc(before[column:], isOfWord), strings.TrimLeftFunc(after[column:], isOfWord)
	if now = strings.TrimSuffix(after[column:], newRest); oldRest != newRest || now == "" {
		return "", "", 0
	}
	return strings.TrimSuffix(before[column:], oldRest), now, column
}

// onlyRenames reports whether all that has changed in a new line is that a definition has lost a name.
func (j *judge) onlyRenames(e *change.Edit, line int, name string) bool {
	i := j.hunksBack(e).Replacing(line)
	if i < 0 {
		return false
	}
	h := e.Hunks[i]
	oldLine := h.Old.Start + line - h.New.Start
	if !h.Old.Has(oldLine) {
		return false
	}
	old, _, column := changedWord(e.Old.Line(oldLine), e.New.Line(line))
	return old == name && slices.ContainsFunc(e.Old.Defs, func(d lang.Def) bool { return d.NameStart == e.Old.Offset(oldLine)+column })
}

// isMemberOfShape reports whether a word opens a line of an interface or an alias as a
// member does, and not as a parameter.
func isMemberOfShape(v change.Version, holder lang.Def, offset int, word string) bool {
	if holder.Kind != lang.Interface && holder.Kind != lang.Type || strings.TrimSpace(v.Slice(v.Offset(v.At(offset)), offset)) != "" {
		return false
	}
	before := v.Slice(holder.NameStart, offset)
	return strings.Count(before, "(") == strings.Count(before, ")") && strings.ContainsAny(v.Slice(offset+len(word), offset+len(word)+1), ":?(<")
}

// doubtSelections doubts the places that select a half-renamed member from a receiver of
// unknown type, or that are bound to what is left of it.
func (j *judge) doubtSelections(f *fate, left index.DefRef, why string) {
	name, language := f.def.Name, j.before.Language(f.old.File)
	if j.timesWritten(f.newDef.Name) != 1 {
		return
	}
	for _, file := range j.after.SortByPath(slices.Collect(maps.Keys(j.spellers(f, name)))) {
		if !j.after.Language(file).SameFamily(language) || j.ctx.Err() != nil {
			continue
		}
		v, isBoundToIt, isSelected := j.after.version(file), map[int]bool{}, map[int]bool{}
		for _, l := range j.after.graph.Lookups(file, func(other string, _ graph.EdgeKind) bool { return other == name }) {
			if len(l.Targets) > 0 {
				isBoundToIt[l.Offset] = slices.Contains(l.Targets, left)
			} else if !l.Found && j.after.graph.Selects(l) {
				isSelected[l.Offset] = true
			}
		}
		for _, offset := range lang.WordOffsets(v.All(), name) {
			at := graph.Site{File: file, Offset: offset}
			isUse, isBound := isBoundToIt[offset]
			if !isBound {
				isUse = (isSelected[offset] || qualifier(v.All(), offset) != "") && spellingOf(*v, offset, name) == asCode &&
					!lang.LooksLikeComment(v.Slice(lineAround(*v, offset))) && !j.isOfAnotherType(at, lostName{fate: f})
			}
			if isUse {
				j.pronounce(doubtful, charge{at: at, name: name, kind: graph.Uses, of: f, verb: "may use", reason: f.describe() + why})
			}
		}
	}
}
