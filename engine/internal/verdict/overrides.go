package verdict

import (
	"fmt"
	"slices"

	"sextant/index"
	"sextant/index/graph"
	"sextant/index/lang"
)

// overriders returns the methods that overrode an old one, and still have its name.
func (j *judge) overriders(base *fate) []*fate {
	type key struct{ *fate }
	return remembered(j, key{base}, func() (all []*fate) {
		for u := range j.before.graph.Uses(base.old, graph.Query{Kinds: graph.Implements}) {
			if f := j.fateOf(u.From); f.what <= moved {
				all = append(all, f)
			}
		}
		return all
	})
}

// weighOverrides judges the methods that overrode a suspect, and the suspect itself if it
// was renamed away from the method that it overrode.
func (j *judge) weighOverrides(f *fate) {
	if f.def.Kind != lang.Method || j.ctx.Err() != nil {
		return
	}
	for _, heir := range j.overriders(f) {
		how, reason := j.weighOverride(heir, f)
		j.pronounceAt(heir, how, f, "overrides", reason)
	}
	if f.what != renamed || len(j.after.graph.Overridden(f.now)) > 0 {
		return
	}
	for _, ref := range j.before.graph.Overridden(f.old) {
		if j.fateOf(ref).what == intact && isMarkedOverride(f.edit.New, f.newDef, f.rules) {
			reason := fmt.Sprintf("which no longer overrides %s", j.fateOf(ref).name())
			j.pronounceAt(f, doubtful, f, "defines", reason)
		}
	}
}

func (j *judge) pronounceAt(method *fate, how certainty, of *fate, verb, reason string) {
	at := graph.Site{File: method.now.File, Offset: method.newDef.NameStart}
	j.pronounce(how, charge{at: at, name: method.newDef.Name, kind: graph.Implements, of: of, verb: verb, reason: reason})
}

// weighOverride judges a method that overrode base before the change.
func (j *judge) weighOverride(heir, base *fate) (certainty, string) {
	bases := j.after.graph.Overridden(heir.now)
	isMarked := isMarkedOverride(*j.after.version(heir.now.File), heir.newDef, heir.rules)
	if base.hasLostName() {
		switch {
		case len(bases) > 0, j.didOverride(base), base.rules.Universal.Has(base.def.Name):
			return sound, "" // it overrides what the base did, or another method of the name
		case j.isReplaced(base):
			return sound, ""
		case isMarked && base.what == renamed:
			return proved, base.describe()
		case isMarked && j.hasForeignBase(heir):
			return doubtful, base.describe() + "; a library's type may have it too"
		case isMarked:
			return proved, base.describe()
		case base.what == renamed:
			return doubtful, base.describe()
		}
		return sound, ""
	}
	if slices.ContainsFunc(bases, func(other index.DefRef) bool { return other != base.now }) && j.after.Language(heir.now.File).Scoping.Overloads {
		return sound, ""
	}
	of := func(s side, ref index.DefRef) lang.Forms { return j.forms(s, []index.DefRef{ref}) }
	if fit, why := of(j.before, heir.old).Override(of(j.before, base.old)); fit == lang.CannotFit || why != "" {
		return sound, "" // the two did not agree before either
	}
	switch fit, why := of(j.after, heir.now).Override(of(j.after, base.now)); {
	case fit == lang.CannotFit:
		return proved, "whose signature changed: " + why
	case fit == lang.FitUnknown && why != "":
		return doubtful, "whose signature changed: " + why
	}
	return sound, ""
}

// isReplaced reports whether the change has written another member with an old one's name,
// as when it moves to another ancestor or gets other parameters.
func (j *judge) isReplaced(f *fate) bool {
	type key struct{ *fate }
	return remembered(j, key{f}, func() bool {
		return slices.ContainsFunc(j.after.namesakes(f.def.Name), func(other index.DefRef) bool {
			d := j.after.def(other)
			return d.Owner == f.def.Owner || j.isNewDef(other) && !isMarkedOverride(*j.after.version(other.File), d, f.rules)
		})
	})
}

// hasForeignBase reports whether a method's type inherits members from a library.
func (j *judge) hasForeignBase(method *fate) bool {
	_, foreign := j.after.graph.Ancestry(method.now)
	return slices.ContainsFunc(foreign, func(t graph.ForeignType) bool { return j.bringsMembers(t, method.rules) })
}
