package steer

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/internal/goal"
	"sextant/index/files"
)

// A precedent is something that the goal is to be done like, and the files that are tied to it.
type precedent struct {
	ties map[string]tie
	// what says in words which files those are.
	what string
	// name is "" for a commit or a glob.
	name string
	// isVague says that the name is too common to tell one piece of work from another.
	isVague bool
}

// A tie is how closely a file belongs to a precedent.
type tie struct {
	strength float64 // up to 1
	why      string
	line     int // where it spells the precedent, or 0
}

const (
	// fewFiles is how many source files one kind of evidence may lead to, and still tie each fully.
	fewFiles = 12
	// manyFiles is how many it takes to make a precedent vague.
	manyFiles = 3 * fewFiles
	// weakestTie is the least that is worth a place among the candidates.
	weakestTie = 0.2
	// maxTies bounds the candidates that steering adds.
	maxTies = 100
)

// These weigh each kind of evidence, where spelling the very name weighs 1.
const (
	inLongerName = 0.9
	changedWith  = 0.8
	usesIt       = 0.8
	namedAlike   = 0.5
)

// smallAddition is how many source files the commit that added a precedent may change, and
// still tie each by the whole of changedWith. A larger one has mostly done other things too.
const smallAddition = 4

// roleWeights put a precedent's tests and documents after its code.
var roleWeights = [...]float64{files.Source: 1, files.Test: 0.4, files.Doc: 0.4, files.Example: 0.4, files.Generated: 0.3, files.Vendored: 0.3}

// Precedents returns the files that must be candidates, however little they match the goal.
func (s *Steering) Precedents() []string {
	paths := slices.Collect(maps.Keys(s.ties))
	slices.SortFunc(paths, func(a, b string) int {
		return cmp.Or(cmp.Compare(s.ties[b].strength, s.ties[a].strength), strings.Compare(a, b))
	})
	return paths[:min(len(paths), maxTies)]
}

// Tie returns how closely a file belongs to a precedent, from 0 to 1.
func (s *Steering) Tie(path string) float64 { return s.ties[path].strength }

// follow raises the files of a precedent. The opening says how it was asked for.
func (s *Steering) follow(p precedent, steer answer.Steer, opening string) {
	steer.Kind = answer.SteerLike
	for file, t := range p.ties {
		if !s.Allows(file) {
			continue
		}
		if steer.Files++; t.strength > s.ties[file].strength {
			s.ties[file], s.closest = t, max(s.closest, t.strength)
		}
	}
	switch {
	case steer.Files > 0:
		steer.Explanation = opening + ", which raises " + p.what
	case len(p.ties) > 0:
		steer.Explanation = opening + ": all its files are out of scope or excluded"
	case p.isVague:
		steer.Explanation = fmt.Sprintf("%s: too many files match %s for it to steer", opening, steer.Value)
	default:
		steer.Explanation = fmt.Sprintf("%s: no file, name or commit matches %s", opening, steer.Value)
	}
	s.note(steer)
}

// followDirection is follow for a goal's words. Those may be no more than a comparison, so it
// passes over a common name, and over an unknown one outside the title.
func (s *Steering) followDirection(ctx context.Context, d goal.Direction) {
	for _, target := range d.Targets {
		p := s.workspace.precedent(ctx, Entry{Text: target.Text})
		if !p.isVague && (len(p.ties) > 0 || d.InTitle) {
			s.follow(p, answer.Steer{Value: target.Text, FromGoal: true}, saying(d))
		}
	}
}

// precedent reads an entry as a path, a commit or a name. A branch may be called like a name
// in the code, so it is tried last.
func (w Workspace) precedent(ctx context.Context, e Entry) precedent {
	if e.IsPath {
		return w.likeFiles(ctx, e.Text, w.where(e.matches))
	}
	if paths := w.filesAt(e.Text); len(paths) > 0 {
		return w.likeFiles(ctx, e.Text, paths)
	}
	readings := []func(context.Context, string) precedent{w.likeName, w.likeCommit}
	if looksLikeRevision(e.Text) {
		slices.Reverse(readings)
	} else if (goal.Target{Text: e.Text}).IsSurePath() {
		readings = readings[1:]
	}
	for _, read := range readings {
		if p := read(ctx, e.Text); len(p.ties) > 0 || p.isVague {
			return p
		}
	}
	return precedent{}
}

// likeName returns the files that spell a name, and those that changed when it was added.
func (w Workspace) likeName(ctx context.Context, text string) precedent {
	n, ok := nameOf(text)
	if !ok {
		return precedent{}
	}
	p := precedent{ties: map[string]tie{}, name: n.written, what: "the files that spell it"}
	spellers, complete := w.spellers(ctx, n)
	if !complete {
		p.what = "the likeliest files that spell it"
	}
	p.isVague = w.tieAll(p.ties, spellers) > manyFiles
	definers := map[string]tie{}
	for _, d := range w.definitions(text) {
		definers[d.path] = tie{1, "defines `" + n.written + "`", spellers[d.path].line}
	}
	if len(definers) <= maxMeanings {
		w.tieAll(p.ties, definers)
	}
	if !p.isVague {
		w.tieAddition(&p, w.additionOfName(ctx, n, p.ties))
		w.tieAll(p.ties, w.namesakes(spellers))
	}
	return p
}

// likeFiles returns the files at a place, those that use them or are named like them, and
// those that changed when they were added.
func (w Workspace) likeFiles(ctx context.Context, place string, paths []string) precedent {
	if len(paths) == 0 {
		return precedent{}
	}
	p, own := precedent{ties: map[string]tie{}, what: "the files that match it"}, map[string]tie{}
	for _, file := range paths {
		own[file] = tie{strength: 1, why: "is the precedent"}
	}
	if p.isVague = w.tieAll(p.ties, own) > manyFiles; p.isVague {
		return p
	}
	p.what = "it and the files that use it"
	users := w.importers(ctx, paths)
	if n, ok := nameOf(stemOf(place)); ok && !IsGlob(path.Base(place)) {
		// One word, such as "index", ties a file only if it is rare.
		if spellers, _ := w.spellers(ctx, n); len(n.words) > 1 || len(spellers) <= fewFiles {
			p.name = n.written
			for file, t := range spellers {
				users[file] = tie{t.strength * usesIt, t.why, t.line}
			}
		}
	}
	w.tieAll(p.ties, users)
	w.tieAddition(&p, w.additionOfFiles(ctx, paths))
	if len(paths) == 1 {
		w.tieAll(p.ties, w.siblings(paths[0]))
		p.ties[paths[0]] = own[paths[0]] // whatever its role
	}
	return p
}

// likeCommit returns the files that a commit changed.
func (w Workspace) likeCommit(ctx context.Context, revision string) precedent {
	c, ok := w.commitAt(ctx, revision)
	if !ok {
		return precedent{}
	}
	p := precedent{ties: map[string]tie{}, what: "the files that " + c.shortID() + " changed"}
	changed := map[string]tie{}
	for _, file := range c.paths {
		changed[file] = tie{strength: 1, why: "changed in " + c.shortID()}
	}
	w.tieAll(p.ties, changed)
	return p
}

// tieAddition ties the files of the commit that added a precedent, if that is known.
func (w Workspace) tieAddition(p *precedent, c commit) {
	changed, before := map[string]tie{}, len(p.ties)
	strength := changedWith * min(1, smallAddition/float64(max(w.countSources(slices.Values(c.paths)), 1)))
	for _, file := range c.paths {
		changed[file] = tie{strength: strength, why: "changed when the precedent was added, in " + c.shortID()}
	}
	if w.tieAll(p.ties, changed); len(p.ties) > before {
		p.what += ", and those that changed when " + c.shortID() + " added it"
	}
}

// tieAll adds the ties of one kind of evidence to others, and returns how many are to source
// files. The more there are, the less each says.
func (w Workspace) tieAll(ties, found map[string]tie) (sources int) {
	sources = w.countSources(maps.Keys(found))
	share := min(1, math.Sqrt(fewFiles/float64(max(sources, 1))))
	for file, t := range found {
		if t.strength *= share * roleWeights[w.Role(file)]; t.strength >= weakestTie && t.strength > ties[file].strength {
			t.line = cmp.Or(t.line, ties[file].line)
			ties[file] = t
		}
	}
	return sources
}
