package rank

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"sextant/engine/goal"
	"sextant/engine/score"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/graph"
)

// Bounds on the work that one goal can ask for.
const (
	maxPaths  = 100
	maxFrames = 100
	maxNames  = 80
	// A name that more files share says too little to make them all candidates.
	maxSharing = 8
)

// A naming says where the goal has a name.
type naming struct{ anywhere, inTitle, inProse bool }

// findMentions finds the files that the goal names, directly or by what they define.
func (r *ranker) findMentions() {
	r.hintAtOrigin()
	for _, p := range r.goal.Paths[:min(len(r.goal.Paths), maxPaths)] {
		found := r.filesAt(p.Text)
		for _, c := range r.sharing(found) {
			c.raise(score.Mentioned, 1/float64(len(found)), "the goal names %s", p.Text)
			if p.Line > 0 {
				c.pointers = append(c.pointers, pointer{line: p.Line, nearness: 1})
			}
		}
	}
	r.findFrames()
	r.findNames()
	for _, c := range r.candidates {
		for signal := score.DefinesTitle; signal <= score.DefinesMember; signal++ {
			c.set(signal, math.Log1p(float64(c.signals[signal])))
		}
	}
}

// sharing returns the candidates among files that one mention could mean. If
// they are few, it makes candidates of them all.
func (r *ranker) sharing(found []index.FileID) []*candidate {
	var candidates []*candidate
	for _, f := range found {
		c := r.byFile[f]
		if c == nil && len(found) <= maxSharing {
			c = r.add(f)
		}
		if c != nil {
			candidates = append(candidates, c)
		}
	}
	return candidates
}

// filesAt returns the files whose paths end most like a mention. A mention may
// start in another machine's folders, but "/usr/lib/json/decoder.py" does not
// mean the workspace's "codec/decoder.py".
func (r *ranker) filesAt(mention string) []index.FileID {
	want := strings.FieldsFunc(strings.ToLower(path.Clean(mention)), func(c rune) bool { return c == '/' })
	for len(want) > 1 && (want[0] == ".." || want[0] == "~") {
		want = want[1:]
	}
	if len(want) == 0 {
		return nil
	}
	var found []index.FileID
	longest := 0
	for _, f := range r.snapshot.Named(want[len(want)-1]) {
		have := strings.Split(strings.ToLower(r.snapshot.Path(f)), "/")
		n := 1
		for n < min(len(want), len(have)) && want[len(want)-1-n] == have[len(have)-1-n] {
			n++
		}
		whole := n == len(want) || n == len(have)
		if have[len(have)-1] != want[len(want)-1] { // the mention has no extension
			whole = false
		}
		if n < 2 && !whole {
			continue
		}
		if n *= 2; n/2 == len(have) {
			n++ // README.md is the one at the root
		}
		if n > longest {
			longest, found = n, nil
		}
		if n == longest {
			found = append(found, f)
		}
	}
	return found
}

func (r *ranker) findFrames() {
	outside := 0 // frames of libraries, between this one and the innermost
	for _, frame := range r.goal.Frames[:min(len(r.goal.Frames), maxFrames)] {
		if frame.Depth == 0 {
			outside = 0
		}
		found := r.filesAt(frame.Path)
		if parts := strings.Split(frame.Function, "."); frame.Path == "" && len(parts) > 1 {
			found = r.definingBoth(parts[len(parts)-2], parts[len(parts)-1])
		}
		if len(found) == 0 {
			outside++
		}
		share, nearness := 1/float64(max(len(found), 1)), 1/float64(1+frame.Depth-outside)
		for _, c := range r.sharing(found) {
			c.raise(score.InTrace, share, "in the stack trace")
			if nearness == 1 {
				c.raise(score.Innermost, share, "the innermost frame of the stack trace")
			} else {
				c.set(score.Innermost, max(float64(c.signals[score.Innermost]), share*nearness))
			}
			c.pointers = append(c.pointers, pointer{frame.Line, frame.Function, nearness})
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

func (r *ranker) findNames() {
	names := slices.Clone(r.goal.Names)
	prominence := func(n goal.Name) int { return 4*min(n.Counts[goal.Title], 1) + 2*min(n.Counts[goal.Prose], 1) }
	slices.SortStableFunc(names, func(a, b goal.Name) int { return cmp.Compare(prominence(b), prominence(a)) })

	r.named = map[string]naming{}
	var parts []string
	marked := map[string]bool{}
	for _, name := range names[:min(len(names), maxNames)] {
		split := strings.Split(name.Text, ".")
		for _, part := range split {
			n, seen := r.named[part]
			if !seen && len(part) > 1 {
				parts = append(parts, part)
			}
			marked[part] = marked[part] || name.Marked
			r.named[part] = naming{true, n.inTitle || name.Counts[goal.Title] > 0, n.inProse || name.Counts[goal.Prose] > 0}
		}
		if len(split) > 1 {
			r.findQualified(name, split)
		}
	}
	delete(r.named, "")

	for _, part := range parts {
		n := r.named[part]
		signal, alike := score.DefinesCode, score.NamedLike
		switch {
		case n.inTitle && marked[part]:
			signal, alike = score.DefinesTitle, score.NamedLikeTitle
		case n.inTitle:
			signal = score.DefinesTitleWord
		case n.inProse:
			signal = score.DefinesProse
		}
		if goal.IsRoutine(strings.ToLower(part)) && !marked[part] {
			continue
		}
		definers := r.definers(part)
		for _, c := range r.sharing(filesOf(definers)) {
			d := definers[slices.IndexFunc(definers, func(d definer) bool { return d.file == c.file })]
			if len(definers) <= maxSharing {
				c.note(signal, d.weight/float64(len(definers)), "defines %s", definedName{r.snapshot, c.file, part})
			} else {
				c.signals[signal] += float32(d.weight / float64(len(definers)))
			}
		}
		if marked[part] && (n.inTitle || n.inProse) {
			found := slices.DeleteFunc(r.snapshot.Named(part), func(f index.FileID) bool { return r.snapshot.Role(f) != files.Source && !r.wants(r.snapshot.Role(f)) })
			for _, c := range r.sharing(found) {
				c.raise(alike, 1/float64(len(found)), "named after %s", part)
			}
		}
	}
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
