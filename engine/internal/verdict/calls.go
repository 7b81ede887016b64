package verdict

import (
	"slices"
	"strings"

	"sextant/engine/internal/change"
	"sextant/index"
	"sextant/index/graph"
	"sextant/index/lang"
)

// weighCall judges a call whose name still has definitions. It is broken if it fitted the
// old ones, and cannot fit the new. A change of types alone breaks no call here, since
// nothing knows the types of the arguments.
func (j *judge) weighCall(u use, targets []index.DefRef) {
	f, was, is := j.reshaping(u, targets)
	// Outside a function, what looks like a call of one in C is a prototype that a macro has disguised.
	if f == nil || f.rules.TextMacros && f.def.Kind == lang.Function && !isInFunction(*j.after.version(u.File), u.Offset) {
		return
	}
	call := j.after.version(u.File).Signatures().CallAt(u.Offset)
	old := j.before.version(u.was.File).Signatures().CallAt(u.was.Offset)
	if fit, _ := call.Refit(is, old, was); fit != lang.CannotFit {
		return
	}
	how, trace := proved, j.after.graph.Trace(u.Lookup)
	if j.after.Language(u.File).Scoping.Overloads && len(trace.Namesakes) > 0 {
		is = append(j.forms(j.after, trace.Namesakes), is...)
		// One of the overloads may be a library's.
		if how, _ = j.isInherited(miss{u, f, trace}); f.rules.Universal.Has(u.Name) {
			return
		}
	}
	// A call that the change has rewritten, and that fits neither version, may be of something else.
	if fit, _ := call.Fit(was); fit == lang.CannotFit || j.isNewBareName(u) {
		how = min(how, doubtful)
	}
	if fit, why := call.Refit(is, old, was); fit == lang.CannotFit {
		j.pronounce(how, charge{at: u.Site, name: u.Name, kind: u.Kind, of: f, reason: "whose signature changed: " + why})
	}
}

// reshaping returns the definition whose shape has changed under a call, with the forms that
// the call could take before and can take now. It is nil if there is none.
func (j *judge) reshaping(u use, targets []index.DefRef) (_ *fate, was, is lang.Forms) {
	if u.Kind != graph.Calls || len(targets) == 0 || targets[0].Def < 0 || u.was == nil || len(u.was.Targets) == 0 {
		return nil, nil, nil
	}
	oldTargets := j.callees(j.before, u.was.Targets)
	f := j.gravest(oldTargets)
	isEdited := func(ref index.DefRef) bool { return j.Taking(j.before.Path(ref.File)) != nil }
	if f.isFile() || f.what == unproved || !slices.ContainsFunc(oldTargets, isEdited) {
		return nil, nil, nil
	}
	was, is = j.forms(j.before, oldTargets), j.forms(j.after, j.callees(j.after, targets))
	if lang.CompareForms(was, is) != lang.ShapeDiffers {
		return nil, nil, nil
	}
	return f, was, is
}

// parseCallers parses, on two cores, the files whose calls weighCall will have to read.
func (j *judge) parseCallers(uses []use) {
	var callers []*change.Version
	for _, u := range uses {
		if f, _, _ := j.reshaping(u, u.Targets); f != nil {
			callers = append(callers, j.after.version(u.File))
		}
	}
	callers = slices.Compact(callers)
	j.After.Share(len(callers), func(_, i int) {
		if j.ctx.Err() == nil {
			callers[i].Signatures()
		}
	})
}

// callees returns the targets of a call, with a class that has no constructor replaced by
// the ancestor whose constructor it inherits.
func (j *judge) callees(s side, targets []index.DefRef) []index.DefRef {
	class := targets[0]
	rules := s.Language(class.File).Provision()
	if len(targets) > 1 || class.Def < 0 || !rules.InheritsConstructors || s.def(class).Kind != lang.Class {
		return targets
	}
	type key struct {
		*index.Snapshot
		class index.DefRef
	}
	return remembered(j, key{s.Snapshot, class}, func() []index.DefRef {
		types, foreign := s.graph.Ancestry(class)
		for _, t := range types {
			// A decorator may write a constructor, and a library's base may have one.
			isDecorated := strings.Contains(heading(*s.version(t.File), s.def(t), rules), "@")
			if s.hasConstructor(t) || isDecorated {
				return []index.DefRef{t}
			}
			if slices.ContainsFunc(foreign, func(base graph.ForeignType) bool { return *base.Heir == t && !rules.EmptyBases.Has(base.Name) }) {
				break
			}
		}
		return targets
	})
}

func (s side) hasConstructor(t index.DefRef) bool {
	defs := s.version(t.File).Defs
	for i := t.Def + 1; i < len(defs) && defs[i].Parent >= t.Def && !defs[i].Kind.IsField(); i++ {
		if defs[i].Parent == t.Def && defs[i].Kind == lang.Constructor {
			return true
		}
	}
	return false
}

// heirsOf returns the old classes that may inherit the constructor of another, at any depth.
func (j *judge) heirsOf(class index.DefRef) (heirs []index.DefRef) {
	seen := map[index.DefRef]bool{class: true}
	for bases := []index.DefRef{class}; len(bases) > 0; bases = bases[1:] {
		for u := range j.before.graph.Uses(bases[0], graph.Query{Kinds: graph.Inherits}) {
			if !seen[u.From] && u.From.Def >= 0 && !j.before.hasConstructor(u.From) {
				seen[u.From], heirs, bases = true, append(heirs, u.From), append(bases, u.From)
			}
		}
	}
	return heirs
}

// forms returns every list of parameters that some definitions may be called with.
func (j *judge) forms(s side, defs []index.DefRef) (all lang.Forms) {
	type key struct {
		*index.Snapshot
		index.DefRef
	}
	for _, ref := range defs {
		if ref.Def < 0 {
			continue
		}
		all = append(all, remembered(j, key{s.Snapshot, ref}, func() lang.Forms {
			return s.version(ref.File).Signatures().Of(s.def(ref), s.prototypesOf(ref)...)
		})...)
	}
	return all
}

// prototypesOf returns the included files that may declare a definition, with defaults
// that the definition itself does not repeat.
func (s side) prototypesOf(ref index.DefRef) (headers []*lang.Signatures) {
	if !s.Language(ref.File).Provision().Linked {
		return nil
	}
	spelling := s.graph.Spelling(s.def(ref).Name)
	for _, f := range s.graph.Imports(ref.File) {
		if slices.Contains(spelling, f) {
			headers = append(headers, s.version(f).Signatures())
		}
	}
	return headers
}

// weighAccess judges a use that is still bound, to what its file may no longer see.
func (j *judge) weighAccess(u use) {
	var f *fate
	for _, ref := range u.was.Targets {
		if f = j.fateOf(ref); f.what != hidden || !slices.Contains(u.Targets, f.now) || len(u.Targets) > len(u.was.Targets) {
			return
		}
	}
	home, user := f.edit.New, j.after.version(u.File)
	if u.File == f.now.File || f.newDef.Parent >= 0 && home.Defs[f.newDef.Parent].Kind == lang.Trait {
		return // a trait's members become those of the class that uses it
	}
	// Another part of the same type sees its private members.
	for i := user.Holder(user.At(u.Offset)); i >= 0; i = user.Defs[i].Parent {
		if d := user.Defs[i]; f.newDef.Owner != "" && (d.Qualified() == f.newDef.Owner || d.Owner == f.newDef.Owner) {
			return
		}
	}
	isMemberOfInterface := f.newDef.Parent >= 0 && home.Defs[f.newDef.Parent].Kind == lang.Interface
	isOutOfReach := f.isNoLongerPublic() && !f.rules.Neighbours(f.edit.Path, j.after.Path(u.File)) &&
		!isMemberOfInterface && !isMarkedOverride(home, f.newDef, f.rules)
	if f.hasBecomePrivate() || isOutOfReach {
		how, doubt := j.isGenerated(miss{u, f, j.after.graph.Trace(u.Lookup)})
		reason := f.describe()
		if how == doubtful {
			reason += "; " + doubt
		}
		j.pronounce(how, charge{at: u.Site, name: u.Name, kind: u.Kind, of: f, reason: reason})
	}
}
