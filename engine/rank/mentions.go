package rank

import (
	"path"
	"strings"

	"sextant/engine/score"
	"sextant/index"
)

// Bounds on the work that one goal can ask for.
const (
	maxPaths  = 100
	maxFrames = 100
	maxNames  = 80
	// A name that more files share says too little to make them all candidates.
	maxSharing = 8
)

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
