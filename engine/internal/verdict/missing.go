package verdict

import (
	"cmp"
	"fmt"
	"slices"

	"sextant/index"
	"sextant/index/graph"
	"sextant/index/lang"
)

// A miss is a use that was bound before the change, and no longer is.
type miss struct {
	use
	*fate
	graph.Trace
}

// seeksMember reports whether the name was sought among the members of a type or an object.
func (m miss) seeksMember() bool {
	return m.End == graph.InValue || m.End == graph.InScope && m.isMember()
}

// weighMissing judges such a use. The graph does not see all that a language allows, so
// the use is broken only if nothing else can account for its name.
func (j *judge) weighMissing(u use) {
	m := miss{u, j.gravest(u.was.Targets), j.after.graph.Trace(u.Lookup)}
	if m.what == unproved || j.isTraceDamaged(m) {
		return
	}
	if m.seeksMember() {
		m.Namesakes = slices.DeleteFunc(m.Namesakes, func(other index.DefRef) bool { return j.isApart(m.fate, other) })
		// The graph binds a call to no overload that cannot take its arguments.
		if len(m.Namesakes) > 0 && m.newDef.Kind == m.def.Kind || len(m.Namesakes) > 0 && m.what == removed {
			j.weighCall(u, m.Namesakes)
			return
		}
		if m.what == intact && m.newDef.Kind == m.def.Kind && !j.isDisinherited(m) || m.End == graph.InValue && !j.hasSameReceiver(m) {
			j.unbound[u.Name] = append(j.unbound[u.Name], u) // it is the receiver that has changed
			return
		}
	}
	how, reason := proved, j.describeMiss(m)
	for _, excuse := range excuses {
		if excused, doubt := excuse(j, m); excused == sound {
			m.hasWorkingUse = true
			return
		} else if excused == doubtful && how == proved {
			how, reason = doubtful, reason+"; "+doubt
		}
	}
	j.pronounce(how, charge{at: u.Site, name: u.Name, kind: u.Kind, of: m.fate, reason: reason})
}

// isApart reports whether one of two definitions is a field and the other a method, in a
// language that tells them apart by their uses. A getter often has its field's name there.
func (j *judge) isApart(f *fate, other index.DefRef) bool {
	was, is := f.def.Kind, j.after.def(other).Kind
	return j.after.Language(other.File).Scoping.FieldsApart && !j.isNewDef(other) && (was == lang.Method && is == lang.Field || was.IsField() && is == lang.Method)
}

// gravest returns the fate of the target that the change has done most to.
func (j *judge) gravest(targets []index.DefRef) *fate {
	return j.fateOf(slices.MaxFunc(targets, func(a, b index.DefRef) int { return cmp.Compare(j.fateOf(a).what, j.fateOf(b).what) }))
}

// isTraceDamaged reports whether the search went through a file with new syntax errors.
func (j *judge) isTraceDamaged(m miss) bool {
	isDamaged := func(f index.FileID) bool {
		e := j.Making(j.after.Path(f))
		return e != nil && (e.Damaged || e.Unread != "" || e.Before == nil && e.New.Header().Faults > 0)
	}
	return slices.ContainsFunc(j.homes(m), isDamaged) || m.what == intact && isDamaged(m.File)
}

// homes returns the files, after the change, that would have to provide a missing name.
func (j *judge) homes(m miss) (homes []index.FileID) {
	if f, ok := j.fileNow(m.old.File); ok {
		homes = append(homes, f)
	}
	if m.Module != nil {
		homes = append(homes, *m.Module)
	}
	for _, t := range m.Types {
		homes = append(homes, t.File)
	}
	return homes
}

func (j *judge) hasSameReceiver(m miss) bool {
	return m.Receiver != "" && m.Receiver == j.before.graph.Trace(*m.was).Receiver
}

// isDisinherited reports whether the type that was searched no longer has the type of an
// intact member among its ancestors, although all the ancestors that it names are found.
func (j *judge) isDisinherited(m miss) bool {
	isOwner := func(t index.DefRef) bool { return j.after.def(t).Qualified() == m.newDef.Owner }
	return len(m.Types) > 0 && !slices.ContainsFunc(m.Types, isOwner) && len(m.Foreign) <= len(j.before.graph.Trace(*m.was).Foreign) &&
		slices.ContainsFunc(m.Types, func(t index.DefRef) bool { return j.Making(j.after.Path(t.File)) != nil })
}

func (j *judge) describeMiss(m miss) string {
	switch {
	case m.what != intact:
		return m.describe()
	case m.newDef.Kind != m.def.Kind:
		return "which is no longer a " + m.def.Kind.String()
	case m.seeksMember():
		return "which is no longer inherited from " + m.def.Owner
	case m.End == graph.InModule && m.Module != nil:
		return fmt.Sprintf("which %s no longer provides", j.after.Path(*m.Module))
	case m.End == graph.InScope:
		return "which is no longer in scope here"
	}
	return "which its import no longer leads to"
}
