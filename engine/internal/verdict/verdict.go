// Package verdict finds the uses that a change has broken, and those that it may have.
//
// A use is broken only on proof: it was bound to a definition before the change, it is
// still there, and it now binds to nothing or cannot fit. It is possibly broken where a
// real doubt is left. docs/dev/verdicts.md gives the rules and their measured accuracy.
//
// The work follows the change, not the workspace. The change yields suspect names
// (suspects.go). Their mentions are bound before and after it (sweep.go). Those that
// have lost their binding are weighed in missing.go against each excuse (excuses.go), and
// the others in calls.go. overrides.go weighs the methods that override a suspect, and doubts.go adds the places
// that never had a binding. keys.go does the like for routes, messages and other keys.
package verdict

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"sextant/engine/internal/change"
	"sextant/index"
	"sextant/index/graph"
	"sextant/index/lang"
)

// A Verdict says that one use is broken, or possibly so.
type Verdict struct {
	// Broken is false for a use that is only possibly broken.
	Broken bool
	// Use is where the name is written, in the text after the change.
	Use Span
	// Kind is what the use does with the definition.
	Kind graph.EdgeKind
	// Uses is the definition's name with its owner, as it was, or the old path of a file.
	Uses string
	// Message says what is wrong, as in "calls `pay`, which was removed".
	Message string
	// Definition is the changed definition's name or, with no length, the line where it stood.
	Definition Span
}

// A Span is some bytes of a file, as the change leaves it.
type Span struct {
	Path           string
	Offset, Length int
}

// Findings are the verdicts on one change.
type Findings struct {
	// Verdicts has at most one for each place, by path and then by offset.
	Verdicts []Verdict
	// Damaged lists the changed files whose definitions were not checked, since they have
	// syntax errors or conflict markers.
	Damaged []string
	// Unparsed lists those that had definitions, and are now minified or in another language.
	Unparsed []string
	// Common lists the names that so many files spell that the search for possibly broken
	// uses was cut short. The search for broken ones never is.
	Common []string
	// Suspects are the names whose uses may no longer work, wherever they are.
	Suspects []string
}

// Find returns the verdicts on a change, or the error of ctx.
func Find(ctx context.Context, c *change.Comparison) (*Findings, error) {
	j := &judge{
		ctx: ctx, Comparison: c, before: newSide(ctx, c.Before), after: newSide(ctx, c.After),
		fates: map[index.DefRef]*fate{}, verdicts: map[graph.Site]Verdict{},
		unbound: map[string][]use{}, mentioned: map[graph.Site]bool{}, memo: map[any]any{},
	}
	suspects := j.suspects()
	uses := j.sweep(j.plan(suspects))
	for _, u := range uses {
		j.mentioned[u.Site] = true
		j.noteAssignment(u)
	}
	j.parseCallers(uses)
	for _, u := range uses {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		j.weigh(u)
	}
	for _, f := range suspects {
		j.weighOverrides(f)
	}
	j.addDoubts(suspects)
	hidingKeys := j.weighKeys()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	found := &Findings{Verdicts: slices.SortedFunc(maps.Values(j.verdicts), func(a, b Verdict) int {
		return cmp.Or(cmp.Compare(a.Use.Path, b.Use.Path), a.Use.Offset-b.Use.Offset)
	}), Common: slices.Compact(slices.Sorted(slices.Values(j.common)))}
	for _, f := range suspects {
		found.Suspects = append(found.Suspects, f.def.Name)
	}
	for _, e := range c.Edits {
		if e.Damaged && slices.Contains(e.NewOf, -1) || slices.Contains(hidingKeys, e.Path) {
			found.Damaged = append(found.Damaged, e.Path)
		} else if old, _ := e.Old.File(); len(e.Old.Defs) > 0 && !j.canFollow(e, old) {
			found.Unparsed = append(found.Unparsed, e.Path)
		}
	}
	return found, nil
}

// A judge is the state of one call of Find.
type judge struct {
	ctx context.Context
	*change.Comparison
	before, after side
	// fates holds what has become of each old definition or file that was asked about.
	fates    map[index.DefRef]*fate
	verdicts map[graph.Site]Verdict
	// unbound holds, by name, the mentions that bind to nothing and have no verdict yet.
	unbound map[string][]use
	// mentioned holds the sites of all the mentions that the sweep has bound.
	mentioned map[graph.Site]bool
	// parsed counts the bytes that were parsed for doubts.
	parsed int
	common []string
	memo   map[any]any
}

// remembered works something out once for each key. Thousands of uses may ask the same
// question about one definition, and this keeps their cost linear.
func remembered[T any](j *judge, key any, work func() T) T {
	known, ok := j.memo[key].(T)
	if !ok {
		known = work()
		j.memo[key] = known
	}
	return known
}

// A side is the workspace before the change, or after it.
type side struct {
	*index.Snapshot
	graph    *graph.Graph
	versions map[index.FileID]*change.Version
}

func newSide(ctx context.Context, s *index.Snapshot) side {
	return side{s, graph.Of(s).WithContext(ctx), map[index.FileID]*change.Version{}}
}

func (s side) version(f index.FileID) *change.Version {
	if s.versions[f] == nil {
		s.versions[f] = new(change.VersionOf(s.Snapshot, f))
	}
	return s.versions[f]
}

// read makes the versions of some files ready, on two cores. From then on several goroutines may
// ask for them.
func (s side) read(ctx context.Context, all []index.FileID) {
	versions := make([]*change.Version, len(all))
	s.Share(len(all), func(_, i int) {
		if versions[i] = s.versions[all[i]]; versions[i] == nil && ctx.Err() == nil {
			versions[i] = new(change.VersionOf(s.Snapshot, all[i]))
		}
	})
	for i, f := range all {
		s.versions[f] = versions[i]
	}
}

// def returns a definition without reading its file.
func (s side) def(ref index.DefRef) lang.Def { return s.KeptDefs(ref.File)[ref.Def] }

// namesakes returns the definitions in code that have a name, fields among them.
func (s side) namesakes(name string) (all []index.DefRef) {
	for _, hit := range append(s.Defining(name), s.FieldsNamed(name)...) {
		if s.Language(hit.File).IsCode() && s.def(hit.DefRef).Name == name {
			all = append(all, hit.DefRef)
		}
	}
	return all
}

// weigh gives one mention its verdict, or keeps it for addDoubts.
func (j *judge) weigh(u use) {
	switch wasBound := u.was != nil && len(u.was.Targets) > 0; {
	case wasBound && u.Found:
		f := j.gravest(u.was.Targets)
		f.hasWorkingUse = true
		j.weighAccess(u)
		j.weighCall(u, u.Targets)
		j.weighRebound(u, f)
	case wasBound:
		j.weighMissing(u)
	case !u.Found && (u.was == nil || !u.was.Found):
		j.unbound[u.Name] = append(j.unbound[u.Name], u)
	}
}

// A certainty is what is known of one use.
type certainty uint8

const (
	sound    certainty = iota // nothing shows that it is at fault
	doubtful                  // it is possibly broken
	proved                    // it is broken
)

// A charge is a verdict in the making.
type charge struct {
	at   graph.Site // after the change
	name string     // as it is sought, which the text may spell otherwise
	kind graph.EdgeKind
	of   *fate
	// verb opens the message. If it is empty, the kind does.
	verb string
	// reason ends the message, as "which was removed" does.
	reason string
}

// pronounce records a verdict. A proof takes the place of a doubt, and not the reverse.
func (j *judge) pronounce(how certainty, c charge) {
	text := j.after.version(c.at.File)
	if earlier, ok := j.verdicts[c.at]; how == sound || ok && (earlier.Broken || how == doubtful) || c.at.Offset >= len(text.All()) {
		return // the last means that the file has changed since it was indexed
	}
	if j.takesPublishedCopy(c.at.File, c.of) {
		return
	}
	written := text.NameAt(c.at.Offset, c.name)
	subject := "`" + written + "`"
	if c.of.isFile() {
		subject = c.of.name()
	}
	c.of.hasBrokenUse = c.of.hasBrokenUse || how == proved
	j.verdicts[c.at] = Verdict{
		Broken: how == proved, Use: Span{j.after.Path(c.at.File), c.at.Offset, len(written)}, Kind: c.kind,
		Uses: c.of.name(), Definition: j.placeOf(c.of),
		Message: fmt.Sprintf("%s %s, %s", cmp.Or(c.verb, c.kind.String()), subject, c.reason),
	}
}
