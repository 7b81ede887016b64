package verdict

import (
	"slices"
	"strings"

	"sextant/index"
	"sextant/index/graph"
	"sextant/index/lang"
)

// isInherited excuses a member that a library's type, or an heir, may have too.
func (j *judge) isInherited(m miss) (certainty, string) {
	// Where members need no receiver, a bare name may have meant an inherited one all along.
	mayBeMember := m.seeksMember() || m.End == graph.InScope && j.after.Language(m.File).Scoping.ImplicitThis
	if m.isFile() || m.def.Kind.IsType() || !mayBeMember {
		return proved, ""
	}
	if i := slices.IndexFunc(m.Foreign, func(t graph.ForeignType) bool { return j.bringsMembers(t, m.rules) }); i >= 0 {
		isOwnMember := m.Foreign[i].Heir != nil && m.seeksMember()
		switch {
		case j.didOverride(m.fate), slices.ContainsFunc(m.Foreign, j.isNewBase):
			return sound, ""
		case j.hadOverridingOverload(m.fate):
			return doubtful, "a library's type has a member of that name"
		case isOwnMember && m.rules.AlwaysMarked:
		// A member that is given another name or signature was the project's to shape. Only
		// if its name is plain, and overrides go unmarked, may a library well have it too.
		case m.what != removed && (isDistinctive(m.def.Name) || m.Foreign[i].Heir == nil || isOwnMember && !m.rules.Dynamic && m.rules.Overrides != ""):
		case !m.seeksMember() && isDistinctive(m.def.Name):
		default:
			return doubtful, "a library's type may have it too"
		}
	}
	if !m.rules.Dynamic || m.End != graph.InValue {
		return proved, ""
	}
	switch isInHeir := j.isInHeir(m); {
	case isInHeir && m.what == removed, m.isAssigned && m.what == removed:
		return sound, ""
	case isInHeir:
		return doubtful, "some heirs still have it"
	case m.isAssigned:
		return doubtful, "an assignment may create it"
	}
	return proved, ""
}

// mayBeReceivers excuses a bare name that may be a member of something that is not written: of a
// switch's subject, or of a lambda's receiver.
func (j *judge) mayBeReceivers(m miss) (certainty, string) {
	if m.End != graph.InScope || !j.after.Language(m.File).Scoping.ImplicitThis {
		return proved, ""
	}
	isName := func(name string, _ graph.EdgeKind) bool { return name == m.Name }
	isMember := func(hit index.DefRef) bool { return j.after.def(hit).Owner != "" }
	if m.IsShadowed() && slices.ContainsFunc(j.after.graph.Lookups(m.File, isName), func(l graph.Lookup) bool { return l.Site == m.Site && l.Found }) {
		return sound, ""
	}
	isNew := j.isNewBareName(m.use)
	if isNew && m.what == removed || (isNew || m.IsShadowed()) && slices.ContainsFunc(j.after.namesakes(m.Name), isMember) {
		return doubtful, "it may be a member of something that is not written here"
	}
	return proved, ""
}

// isNewBareName reports whether the change has just written a name that a lambda's receiver could
// supply. Its author is likely to know of a receiver that the graph does not.
func (j *judge) isNewBareName(u use) bool {
	e := j.Making(j.after.Path(u.File))
	return j.after.Language(u.File).Provision().LambdaReceivers && e != nil && j.isNewLine(e, e.New.At(u.Offset)) && qualifier(e.New.All(), u.Offset) == ""
}

// isInAnotherPart excuses a member that has gone from a type which is joined from several.
func (j *judge) isInAnotherPart(m miss) (certainty, string) {
	if m.what == removed && m.seeksMember() && slices.ContainsFunc(m.Types, func(t index.DefRef) bool {
		d := j.after.def(t)
		return d.Kind == lang.Type && strings.Contains(j.after.version(t.File).Slice(d.NameStart, d.End), "> &")
	}) {
		return doubtful, "another part of its type may have it"
	}
	return proved, ""
}

// noteAssignment records a use that may bring a lost member into being.
func (j *judge) noteAssignment(u use) {
	const reach = 20 // bytes in which to seek the sign
	if u.Found || u.was == nil || len(u.was.Targets) == 0 || !j.after.Language(u.File).Provision().Dynamic {
		return
	}
	f, end := j.gravest(u.was.Targets), u.Offset+len(u.Name)
	// Where a writer is a method, its name ends in the sign.
	if !f.def.Kind.IsFunc() && !u.IsLabel() && isAssigned(j.after.version(u.File).Slice(end, end+reach)) {
		f.isAssigned = true
	}
}

// isInHeir reports whether an heir of the receiver's type still has a lost member.
func (j *judge) isInHeir(m miss) bool {
	if !m.def.Kind.IsField() {
		return len(j.overriders(m.fate)) > 0
	}
	type key struct {
		*fate
		receiver string
	}
	return remembered(j, key{m.fate, m.Receiver}, func() bool {
		return slices.ContainsFunc(j.after.namesakes(m.def.Name), func(other index.DefRef) bool {
			return j.after.Language(other.File).SameFamily(j.after.Language(m.File)) && j.after.graph.MayJoin(other, m.Types)
		})
	})
}

// bringsMembers reports whether a library's type may give its heir members of any name.
func (j *judge) bringsMembers(t graph.ForeignType, rules *lang.Provision) bool {
	if t.Heir == nil {
		return true
	}
	if rules.Conforms != "" {
		d := j.after.def(*t.Heir)
		opening, _, _ := strings.Cut(j.after.version(t.Heir.File).Slice(d.NameStart, d.End), "{")
		if _, listed, ok := strings.Cut(opening, rules.Conforms); ok && lang.Words(t.Name).In(listed) {
			return false
		}
	}
	return !rules.EmptyBases.Has(t.Name)
}

// isNewBase reports whether the change has given a type of the workspace this base.
func (j *judge) isNewBase(t graph.ForeignType) bool {
	if t.Heir == nil {
		return false
	}
	type key struct {
		heir index.DefRef
		base string
	}
	e := j.Making(j.after.Path(t.Heir.File))
	return e != nil && remembered(j, key{*t.Heir, t.Name}, func() bool {
		isNewAlias := j.after.def(*t.Heir).Kind == lang.Type && j.isNewDef(*t.Heir)
		return isNewAlias || len(lang.WordOffsets(e.New.All(), t.Name)) > len(lang.WordOffsets(e.Old.All(), t.Name))
	})
}

// didOverride reports whether an old member showed that it overrode another: by a mark,
// or by a line that hands on to the inherited one.
func (j *judge) didOverride(f *fate) bool {
	type key struct{ *fate }
	return remembered(j, key{f}, func() bool {
		v := j.before.version(f.old.File)
		for line := range strings.Lines(v.Slice(f.def.NameStart+len(f.def.Name), f.def.End)) {
			if f.rules.Super.In(line) && !lang.LooksLikeComment(line) {
				return true
			}
		}
		return isMarkedOverride(*v, f.def, f.rules)
	})
}

// hadOverridingOverload reports whether an old member shared its name with one that was marked as an override.
func (j *judge) hadOverridingOverload(f *fate) bool {
	type key struct{ *fate }
	return remembered(j, key{f}, func() bool {
		v := j.before.version(f.old.File)
		return slices.ContainsFunc(v.Defs, func(d lang.Def) bool {
			return d.Parent == f.def.Parent && d.Name == f.def.Name && isMarkedOverride(*v, d, f.rules)
		})
	})
}

// isUnchecked excuses a member of a mere description of a type, for code that no compiler
// holds to that description. The object itself may still have the member.
func (j *judge) isUnchecked(m miss) (certainty, string) {
	text, casts := j.after.version(m.File).All(), j.after.Language(m.File).Provision().Casts
	if m.End == graph.InValue && qualifier(text, m.Offset) == "" && casts.Has(wordAfterBraces(text, m.Offset)) {
		return doubtful, "a cast allows keys that its type lacks"
	}
	if m.isFile() || m.def.Parent < 0 || m.rules.Dynamic || !j.after.Language(m.File).Provision().Dynamic {
		return proved, ""
	}
	for owner := m.def.Parent; owner >= 0; {
		d := j.before.def(index.DefRef{File: m.old.File, Def: owner})
		if d.Kind == lang.Interface || d.Kind == lang.Type {
			return doubtful, "only its declared type has changed"
		}
		owner = d.Parent
	}
	return proved, ""
}
