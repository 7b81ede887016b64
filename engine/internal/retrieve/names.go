package retrieve

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/internal/goal"
	"sextant/engine/internal/query"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/graph"
	"sextant/index/lang"
)

// These are the weights of lesser names, where a type or a function that the goal's
// prose names weighs 1.
const (
	variableWeight  = 0.5  // a variable, or anything else but a type or a function
	pastedWeight    = 0.5  // a dotted name that is only in pasted code
	errorTypeWeight = 0.25 // goals quote an error's type far more often than they change it
)

// addNames adds the files that define the goal's names.
func addNames(ctx context.Context, found *set) {
	q := found.query
	for _, name := range q.Names {
		if ctx.Err() != nil {
			return
		}
		if strings.Contains(name.Text, ".") {
			addDotted(found, name)
		}
	}
	for _, name := range q.NameParts {
		if ctx.Err() != nil {
			return
		}
		if q.Naming(name).AsCode || !goal.IsRoutine(strings.ToLower(name)) {
			addDefiners(found, name)
		}
	}
}

// addDotted adds the files that a dotted name may mean, reading it both as a module's
// name and as Type.member.
func addDotted(found *set, name goal.Name) {
	parts, weight := strings.Split(name.Text, "."), pastedWeight
	if name.Counts[goal.Title]+name.Counts[goal.Prose] > 0 {
		weight = 1
	}
	// Up to two parts at the end may be a type and its member.
	for n := len(parts); n > 1 && n >= len(parts)-2; n-- {
		module := strings.Join(parts[:n], ".")
		if ref, ok := graph.Of(found.snapshot).Module(module); ok {
			if c := found.add(ref.File); c != nil {
				c.Modules = append(c.Modules, newLead(module, weight, 1))
			}
			break
		}
	}
	for i := 1; i < len(parts); i++ {
		owner, member := parts[i-1], parts[i]
		if len(owner) < 3 || len(member) < 2 {
			continue // too short to be more than a local variable
		}
		found.addMeant(definingBoth(found.snapshot, found.query, owner, member))
	}
}

// addDefiners adds the files that define a name, and records the name as a lead to
// each.
func addDefiners(found *set, name string) {
	all, naming := definers(found.snapshot, found.query, name), found.query.Naming(name)
	for _, c := range found.addMeant(filesOf(all)) {
		weight := all[slices.IndexFunc(all, func(d definer) bool { return d.file == c.File })].weight
		if isErrorType(name) {
			weight *= errorTypeWeight
		}
		switch lead := newLead(name, weight, len(all)); {
		case naming.InTitle && naming.AsCode:
			c.TitleNames = append(c.TitleNames, lead)
		case naming.InTitle: // a plain word may match a name by chance, so it is no lead
		case naming.InProse:
			c.ProseNames = append(c.ProseNames, lead)
		}
	}
}

func isErrorType(name string) bool {
	return strings.HasSuffix(name, "Error") || strings.HasSuffix(name, "Exception") || strings.HasSuffix(name, "Warning")
}

// A definer is a file that defines a name.
type definer struct {
	file   index.FileID
	weight float64
}

// definers returns the files that define name, sorted by path. Definitions outside
// source, such as those in tests, count only if the goal wants that role or if nothing
// else defines the name.
func definers(s *index.Snapshot, q *query.Query, name string) []definer {
	var wanted, others []definer
	for _, hit := range defining(s, name) {
		d := definer{hit.File, 1}
		if !hit.Kind.IsType() && !hit.Kind.IsFunc() {
			d.weight = variableWeight
		}
		if role := s.Role(hit.File); q.Wants(role) && (!hit.Test || q.Goal.Type == answer.Test) || role == files.Source && !hit.Test {
			wanted = append(wanted, d)
		} else {
			others = append(others, d)
		}
	}
	if len(wanted) == 0 {
		wanted = others
	}
	slices.SortFunc(wanted, func(a, b definer) int {
		return cmp.Or(strings.Compare(s.Path(a.file), s.Path(b.file)), cmp.Compare(b.weight, a.weight))
	})
	return slices.CompactFunc(wanted, func(a, b definer) bool { return a.file == b.file })
}

// defining returns the definitions of a name. If there are none, it tries endings such
// as the "?" of "valid?", which in a goal cannot be told from punctuation.
func defining(s *index.Snapshot, name string) []index.NameHit {
	hits := s.Defining(name)
	if len(hits) == 0 {
		for _, ending := range lang.AllConventions().NameEndings {
			hits = append(hits, s.Defining(name+ending)...)
		}
	}
	return hits
}

func filesOf(definers []definer) []index.FileID {
	list := make([]index.FileID, len(definers))
	for i, d := range definers {
		list[i] = d.file
	}
	return list
}

// definingBoth returns the files that define both names.
func definingBoth(s *index.Snapshot, q *query.Query, owner, member string) []index.FileID {
	owners := filesOf(definers(s, q, owner))
	if len(owners) == 0 {
		return nil
	}
	members := defining(s, member)
	return slices.DeleteFunc(owners, func(f index.FileID) bool {
		return !slices.ContainsFunc(members, func(hit index.NameHit) bool { return hit.File == f })
	})
}
