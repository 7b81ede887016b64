package verdict

import (
	"fmt"
	"slices"
	"strings"

	"sextant/engine/internal/change"
	"sextant/index"
	"sextant/index/lang"
)

// A fate is what the change has done to an old definition, or to an old file.
type fate struct {
	old     index.DefRef // before the change
	oldPath string
	def     lang.Def // zero for a file
	rules   *lang.Provision
	// edit is nil if the change has not touched the file.
	edit *change.Edit
	what outcome
	// now and newDef are what it has become, unless it was removed.
	now    index.DefRef
	newDef lang.Def

	// These say what the sweep has found among its old uses. A working one is bound to
	// something else now, or has a sure excuse.
	hasBrokenUse, hasWorkingUse bool
	// isAssigned says that one of them assigns to it, in a language where that makes a member.
	isAssigned bool
}

// An outcome is the gravest thing that has happened to a definition.
type outcome uint8

const (
	intact   outcome = iota // it has its name and its place, though maybe another signature
	hidden                  // other files no longer see it
	moved                   // it is in another file, namespace or type
	renamed                 // it has another name
	removed                 // nothing has taken its place
	unproved                // its file cannot be read, or syntax errors hide what it is
)

func (f *fate) isFile() bool { return f.old.Def < 0 }

// hasLostName reports whether the definition no longer answers to its old name.
func (f *fate) hasLostName() bool { return f.what == renamed || f.what == removed }

func (f *fate) name() string {
	if f.isFile() {
		return f.oldPath
	}
	return f.def.Qualified()
}

// isMember reports whether the definition belongs to a type or an object.
func (f *fate) isMember() bool { return f.def.Owner != "" || f.def.Kind == lang.Method }

// fateOf follows an old definition, or an old file, through the change.
func (j *judge) fateOf(old index.DefRef) *fate {
	if f := j.fates[old]; f != nil {
		return f
	}
	path := j.before.Path(old.File)
	f := &fate{old: old, oldPath: path, now: old, rules: j.before.Language(old.File).Provision(), edit: j.Taking(path)}
	j.fates[old] = f
	if !f.isFile() {
		f.def = j.before.def(old)
	}
	e, exists := f.edit, false
	if e == nil {
		f.now.File, _ = j.after.Lookup(path)
		f.newDef = f.def
		return f
	}
	f.now.File, exists = e.New.File()
	if e.Damaged || !j.canFollow(e, old.File) {
		f.what = unproved
		return f
	}
	if !f.isFile() && isMisread(e.Old, f.def) {
		f.what = unproved
		return f
	}
	if !f.isFile() && exists {
		f.now.Def = e.NewOf[old.Def]
	}
	switch {
	case !exists || !f.isFile() && f.now.Def < 0:
		f.what = removed
	case !f.isFile():
		f.newDef = e.New.Defs[f.now.Def]
		f.what = f.compare()
	case e.IsGone():
		f.what = moved
	}
	return f
}

// canFollow reports whether an edit has removed an old file, or left one that is read in the same way.
func (j *judge) canFollow(e *change.Edit, old index.FileID) bool {
	now, exists := e.New.File()
	return e.After == nil || exists && e.Unread == "" && j.after.Language(now).SameFamily(j.before.Language(old))
}

// isMisread reports whether a definition looks like a member or a local that a syntax error
// has thrown out to the top level.
func isMisread(v change.Version, d lang.Def) bool {
	return v.Header().Faults > 0 && d.Owner == "" && d.Parent < 0 && !d.Kind.IsType() && d.Kind != lang.Macro &&
		indentOf(v.Line(d.Line)) > 0 && spaceOf(v, d) == ""
}

// compare gives the outcome for a definition that is still there.
func (f *fate) compare() outcome {
	e, was, is := f.edit, f.def, f.newDef
	// A member goes with its type, whose own uses say all that there is to say.
	keepsParent := was.Parent >= 0 && e.NewOf[was.Parent] == is.Parent && is.Parent >= 0
	_, wasPrivate := slices.BinarySearch(e.Old.Header().Private, f.old.Def)
	_, isPrivate := slices.BinarySearch(e.New.Header().Private, f.now.Def)
	switch {
	case was.Name != is.Name:
		return renamed
	case !keepsParent && (was.Owner != is.Owner || !f.isMember() && (e.IsGone() || spaceOf(e.Old, was) != spaceOf(e.New, is))):
		return moved
	case isPrivate && !wasPrivate, f.hasBecomePrivate(), f.isNoLongerPublic():
		return hidden
	}
	return intact
}

func (f *fate) hasBecomePrivate() bool {
	return hasModifier(f.edit.New, f.newDef, f.rules.Private) && !hasModifier(f.edit.Old, f.def, f.rules.Private)
}

func (f *fate) isNoLongerPublic() bool {
	return f.rules.Public.In(modifiers(f.edit.Old, f.def)) && !f.rules.Public.In(heading(f.edit.New, f.newDef, f.rules))
}

func spaceOf(v change.Version, d lang.Def) string {
	h := v.Header()
	return h.SpaceName(h.SpaceAt(d.NameStart))
}

// suspects returns the old definitions whose uses may no longer work, in the order of the
// change. An edit to a body yields none.
func (j *judge) suspects() (all []*fate) {
	for _, e := range j.Edits {
		file, ok := e.Old.File()
		if !ok || e.Damaged || j.before.Language(file).Rule == nil || j.ctx.Err() != nil {
			continue
		}
		reshaped := reshapedDefs(e)
		for i, d := range e.Old.Defs {
			if d.Parent >= 0 && e.NewOf[d.Parent] < 0 && e.NewOf[i] < 0 {
				continue // it has gone with the definition that held it
			}
			if f := j.fateOf(index.DefRef{File: file, Def: i}); f.what != unproved && (f.what != intact || reshaped[i] || f.def.Kind != f.newDef.Kind) {
				all = append(all, f)
			}
		}
	}
	return all
}

// reshapedDefs returns the old definitions that may now take other arguments. A type
// takes those of its constructors.
func reshapedDefs(e *change.Edit) map[int]bool {
	reshaped, constructed := map[int]bool{}, map[string]bool{}
	for _, d := range e.Defs {
		differs := d.Signature == lang.ShapeDiffers
		if differs {
			reshaped[d.Old] = true
		}
		v, i := e.New, d.New
		if i < 0 {
			v, i = e.Old, d.Old
		}
		if def := v.Defs[i]; def.Kind == lang.Constructor && (differs || d.Old < 0 || d.New < 0) {
			constructed[def.Owner] = true
		}
	}
	for i, d := range e.Old.Defs {
		if d.Kind.IsType() && constructed[d.Qualified()] {
			reshaped[i] = true
		}
	}
	return reshaped
}

// describe ends the sentence "calls `pay`, …" for a definition that is no longer found.
func (f *fate) describe() string {
	switch {
	case f.what == removed && f.def.Owner != "":
		return "which was removed from " + f.def.Owner
	case f.what == removed:
		return "which was removed"
	case f.what == renamed:
		return fmt.Sprintf("which was renamed to `%s`", f.newDef.Name)
	case f.what == hidden:
		return "which other files can no longer see"
	case f.edit.IsGone():
		return "which was moved to " + f.edit.Path
	}
	place := strings.Trim(spaceOf(f.edit.New, f.newDef)+"."+f.newDef.Owner, ".")
	if place == "" {
		place = "the top level"
	}
	return "which was moved to " + place
}

// placeOf returns where a definition is now, or else where it stood.
func (j *judge) placeOf(f *fate) Span {
	switch {
	case f.edit == nil:
		return Span{f.oldPath, f.def.NameStart, len(f.def.Name)}
	case f.what != removed || f.isFile():
		return Span{f.edit.Path, f.newDef.NameStart, len(f.newDef.Name)}
	}
	line, _ := f.edit.Hunks.Follow(f.def.Line)
	return Span{Path: f.edit.Path, Offset: f.edit.New.Offset(line)}
}
