package retrieve

import (
	"context"
	"math"
	"path"
	"strings"

	"sextant/engine/internal/trail"
	"sextant/index"
)

// Mentions are the ways in which the goal points at one file.
type Mentions struct {
	// HoldsGoal says that the goal is written inside one of the file's definitions.
	HoldsGoal bool
	// Paths and Modules are the paths and the dotted module names in the goal that may
	// mean this file.
	Paths, Modules Leads
	// TitleNames and ProseNames are names that the file defines. The first are written
	// as code in the goal's title, and the second occur in its prose.
	TitleNames, ProseNames Leads
	// Frames are the frames of the goal's stack traces that may be in the file.
	Frames Frames
	// Commits are the commits that the goal names and that changed the file.
	Commits []NamedCommit
	// Trails lead to the file from the goal's URLs, quoted texts and keys.
	Trails trail.List
	// Precedent is how closely the file belongs to a precedent that is to be followed, from 0 to 1.
	Precedent float32
	// Positions are the lines and functions of the file that the goal points at.
	Positions []Position
}

// Named reports whether the goal names the file beyond much doubt: by a path or
// a frame that fits at most two files, or as a module outside pasted code.
func (m *Mentions) Named() bool {
	return m.Paths.Strongest().Strength >= 0.5 || m.Frames.Strongest() >= 0.5 || m.Modules.Strongest().Strength >= 1
}

// A Lead is a path or a name in the goal that may mean a file.
type Lead struct {
	Text string
	// Meanings is how many files it may mean.
	Meanings int
	// Strength is the weight of this kind of mention, at most 1, divided by Meanings.
	Strength float32
}

func newLead(text string, weight float64, meanings int) Lead {
	return Lead{text, meanings, float32(weight / float64(meanings))}
}

// Leads are the leads of one kind that point at one file.
type Leads []Lead

// Strongest returns the first of the strongest leads, or the zero Lead.
func (leads Leads) Strongest() (best Lead) {
	for _, lead := range leads {
		if lead.Strength > best.Strength {
			best = lead
		}
	}
	return best
}

// Total returns ln(1 + the sum of the strengths), so each further lead adds less.
func (leads Leads) Total() float32 {
	var sum float32
	for _, lead := range leads {
		sum += lead.Strength
	}
	return float32(math.Log1p(float64(sum)))
}

// A Frame is a frame of a stack trace that may be in a file.
type Frame struct {
	// Strength is 1 divided by the number of files that it may be in.
	Strength float64
	// Nearness is 1 for the innermost frame in the workspace, 1/2 for the next, and so on.
	Nearness float64
}

// Frames are the frames that may be in one file.
type Frames []Frame

// Strongest returns the greatest Strength, or 0.
func (frames Frames) Strongest() (best float32) {
	for _, f := range frames {
		best = max(best, float32(f.Strength))
	}
	return best
}

// Closeness returns the greatest product of Strength and Nearness, or 0.
func (frames Frames) Closeness() (best float32) {
	for _, f := range frames {
		best = max(best, float32(f.Strength*f.Nearness))
	}
	return best
}

// A Position is a line or a function that the goal points at.
type Position struct {
	Line     int    // or 0
	Function string // as a stack frame spells it, or ""
	// Nearness is as in [Frame]. It is 1 for a line given after a path and for the end of a
	// trail, and 0 for the definition in which the goal is written.
	Nearness float64
}

// These bound the work that one goal can ask for.
const (
	maxPaths  = 100
	maxFrames = 100
)

// addMentioned adds the files that the goal names, directly, by what they define, or by a precedent.
func addMentioned(ctx context.Context, found *set) {
	if origin := found.query.Origin; origin != nil && origin.Definition != "" {
		if c := found.add(origin.File); c != nil {
			c.HoldsGoal, c.Positions = true, append(c.Positions, Position{Line: origin.Line})
		}
	}
	addPaths(ctx, found)
	addFrames(ctx, found)
	addNames(ctx, found)
	addPrecedents(found)
}

func addPrecedents(found *set) {
	steering := found.query.Steering
	if steering == nil {
		return
	}
	for _, path := range steering.Precedents() {
		f, _ := found.snapshot.Lookup(path)
		if c := found.add(f); c != nil {
			c.Precedent = float32(steering.Tie(path))
		}
	}
}

// addTrails adds the files that some trails lead to.
func addTrails(found *set, trails trail.List) {
	for _, t := range trails {
		if c := found.add(t.File); c != nil {
			if c.Trails = append(c.Trails, t); t.Kind&trail.Ends != 0 {
				c.Positions = append(c.Positions, Position{Line: t.Line, Nearness: 1})
			}
		}
	}
}

func addPaths(ctx context.Context, found *set) {
	paths := found.query.Goal.Paths
	for _, p := range paths[:min(len(paths), maxPaths)] {
		if ctx.Err() != nil {
			return
		}
		meant := filesAt(found.snapshot, p.Text)
		for _, c := range found.addMeant(meant) {
			c.Paths = append(c.Paths, newLead(p.Text, 1, len(meant)))
			if p.Line > 0 {
				c.Positions = append(c.Positions, Position{Line: p.Line, Nearness: 1})
			}
		}
	}
}

func addFrames(ctx context.Context, found *set) {
	frames := found.query.Goal.Frames
	outside := 0 // how many frames between this one and the innermost are not in the workspace
	for _, frame := range frames[:min(len(frames), maxFrames)] {
		if ctx.Err() != nil {
			return
		}
		if frame.Depth == 0 {
			outside = 0
		}
		meant := filesAt(found.snapshot, frame.Path)
		if parts := strings.Split(frame.Function, "."); frame.Path == "" && len(parts) > 1 {
			meant = definingBoth(found.snapshot, found.query, parts[len(parts)-2], parts[len(parts)-1])
		}
		if len(meant) == 0 {
			outside++
			continue
		}
		nearness := 1 / float64(1+frame.Depth-outside)
		for _, c := range found.addMeant(meant) {
			c.Frames = append(c.Frames, Frame{1 / float64(len(meant)), nearness})
			c.Positions = append(c.Positions, Position{frame.Line, frame.Function, nearness})
		}
	}
}

// filesAt returns the files whose paths end most like a mention. A mention may
// start in another machine's folders, but "/usr/lib/json/decoder.py" does not
// mean the workspace's "codec/decoder.py".
func filesAt(s *index.Snapshot, mention string) []index.FileID {
	want := strings.FieldsFunc(strings.ToLower(path.Clean(mention)), func(c rune) bool { return c == '/' })
	for len(want) > 1 && (want[0] == ".." || want[0] == "~") {
		want = want[1:]
	}
	if len(want) == 0 {
		return nil
	}
	var found []index.FileID
	bestFit := 0
	for _, f := range s.Named(want[len(want)-1]) {
		have := strings.Split(strings.ToLower(s.Path(f)), "/")
		shared := 1 // parts, counted from the end
		for shared < min(len(want), len(have)) && want[len(want)-1-shared] == have[len(have)-1-shared] {
			shared++
		}
		// A name alone is enough only if it has its extension and no folder contradicts it.
		sameName := have[len(have)-1] == want[len(want)-1]
		if shared == 1 && (!sameName || len(want) > 1 && len(have) > 1) {
			continue
		}
		fit := 2 * shared
		if shared == len(have) {
			fit++ // a whole path beats a suffix, so "README.md" means the one at the root
		}
		if fit > bestFit {
			bestFit, found = fit, nil
		}
		if fit == bestFit {
			found = append(found, f)
		}
	}
	return found
}
