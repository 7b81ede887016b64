package rank

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"sextant/engine/goal"
	"sextant/engine/score"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/graph"
)

// A naming says where the goal has a name, and whether it is written as code.
type naming struct{ anywhere, inTitle, inProse, marked bool }

var definesSignals = []score.Signal{score.DefinesTitle, score.DefinesProse, score.DefinesCode, score.DefinesMember}

// findNames finds the files that define the goal's names.
func (r *ranker) findNames() {
	names := slices.Clone(r.goal.Names)
	prominence := func(n goal.Name) int { return 2*min(n.Counts[goal.Title], 1) + min(n.Counts[goal.Prose], 1) }
	slices.SortStableFunc(names, func(a, b goal.Name) int { return prominence(b) - prominence(a) })

	r.named = map[string]naming{}
	var parts []string
	for _, name := range names[:min(len(names), maxNames)] {
		split := strings.Split(name.Text, ".")
		for _, part := range split {
			if len(part) < 2 {
				continue
			}
			n := r.named[part]
			if !n.anywhere {
				parts = append(parts, part)
			}
			r.named[part] = naming{
				anywhere: true,
				inTitle:  n.inTitle || name.Counts[goal.Title] > 0,
				inProse:  n.inProse || name.Counts[goal.Prose] > 0,
				marked:   n.marked || name.Marked,
			}
		}
		if len(split) > 1 {
			r.findQualified(name, split)
		}
	}
	for _, part := range parts {
		if n := r.named[part]; n.marked || !goal.IsRoutine(strings.ToLower(part)) {
			r.findDefiners(part, n)
		}
	}
	for _, c := range r.candidates {
		for _, signal := range definesSignals {
			c.set(signal, math.Log1p(float64(c.signals[signal])))
		}
	}
}

func (r *ranker) findDefiners(name string, n naming) {
	definers := r.definers(name)
	for _, c := range r.sharing(filesOf(definers)) {
		d := definers[slices.IndexFunc(definers, func(d definer) bool { return d.file == c.file })]
		share := d.weight / float64(len(definers))
		if isFailure(name) {
			share /= 4 // an error is reported far more often than it is changed
		}
		note := func(signal score.Signal, value float64) {
			c.noteIf(len(definers) <= maxSharing, signal, value, "defines %s", definedName{r.snapshot, c.file, name})
		}
		switch {
		case n.inTitle && n.marked:
			note(score.DefinesTitle, share)
		case n.inTitle: // a plain word that is also a name only makes a candidate
		case n.inProse:
			note(score.DefinesProse, share)
		default:
			note(score.DefinesCode, share)
		}
	}
}

// A definer is a file that defines a name.
type definer struct {
	file   index.FileID
	weight float64 // 1 for a type or a function, less for a variable
}

// definers returns, by path, the files that define name. Tests and examples
// count only if they are what the goal is after, or if nothing else defines it.
func (r *ranker) definers(name string) []definer {
	var wanted, others []definer
	for _, hit := range r.snapshot.Defining(name) {
		d := definer{hit.File, 1}
		if !hit.Kind.IsType() && !hit.Kind.IsFunc() {
			d.weight = 0.5
		}
		if role := r.snapshot.Role(hit.File); r.wants(role) && (!hit.Test || r.change == goal.Test) || role == files.Source && !hit.Test {
			wanted = append(wanted, d)
		} else {
			others = append(others, d)
		}
	}
	if len(wanted) == 0 {
		wanted = others
	}
	slices.SortFunc(wanted, func(a, b definer) int {
		return cmp.Or(strings.Compare(r.snapshot.Path(a.file), r.snapshot.Path(b.file)), cmp.Compare(b.weight, a.weight))
	})
	return slices.CompactFunc(wanted, func(a, b definer) bool { return a.file == b.file })
}

func filesOf(definers []definer) []index.FileID {
	list := make([]index.FileID, len(definers))
	for i, d := range definers {
		list[i] = d.file
	}
	return list
}

func (r *ranker) definingBoth(owner, member string) []index.FileID {
	owners := filesOf(r.definers(owner))
	if len(owners) == 0 {
		return nil
	}
	members := r.snapshot.Defining(member)
	return slices.DeleteFunc(owners, func(f index.FileID) bool {
		return !slices.ContainsFunc(members, func(hit index.NameHit) bool { return hit.File == f })
	})
}

func isFailure(name string) bool {
	return strings.HasSuffix(name, "Error") || strings.HasSuffix(name, "Exception") || strings.HasSuffix(name, "Warning")
}

// A definedName prints a name as its file spells it.
type definedName struct {
	snapshot *index.Snapshot
	file     index.FileID
	name     string
}

func (d definedName) String() string {
	spelling := d.name
	for _, def := range d.snapshot.Defs(d.file) {
		if def.Name == d.name {
			return d.name
		} else if strings.EqualFold(def.Name, d.name) {
			spelling = def.Name
		}
	}
	return spelling
}

// findQualified takes a dotted name as a module's path, and as Type.member.
func (r *ranker) findQualified(name goal.Name, parts []string) {
	weight := 0.5
	if name.Counts[goal.Title]+name.Counts[goal.Prose] > 0 {
		weight = 1
	}
	for n := len(parts); n > 1 && n > len(parts)-3; n-- {
		module := strings.Join(parts[:n], ".")
		if ref, ok := graph.Of(r.snapshot).Module(module); ok {
			if c := r.add(ref.File); c != nil {
				c.raise(score.Module, weight, "the goal names %s", module)
			}
			break
		}
	}
	for i := 1; i < len(parts); i++ {
		if len(parts[i]) < 2 || len(parts[i-1]) < 3 {
			continue
		}
		found := r.definingBoth(parts[i-1], parts[i])
		for _, c := range r.sharing(found) {
			c.note(score.DefinesMember, weight/float64(len(found)), "defines %s.%s", parts[i-1], parts[i])
		}
	}
}
