package speed

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"sextant/index/files"
	"sextant/index/lang"
)

// impactOfEdits times changes of one to ten unsaved files. Each is new to the server, so
// every name is bound anew.
func (b *bench) impactOfEdits() error {
	const changes = 100
	s, err := b.warmServer()
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(1, 1))
	var times []time.Duration
	for i := range changes {
		edited := b.corpus.edits(random, 1+i%10)
		if len(edited) == 0 {
			return errors.New("the workspace has no function to edit")
		}
		ask := func() error {
			if _, err := s.lookUp(edited[0].path); err != nil { // this makes the server parse the new texts before the timing starts
				return err
			}
			var result struct{ Changed []struct{} }
			started := time.Now()
			err := s.execute("impact", object{}, &result)
			times = append(times, time.Since(started))
			if err == nil && len(result.Changed) < len(edited) {
				err = fmt.Errorf("%d files were edited, and %d found changed", len(edited), len(result.Changed))
			}
			return err
		}
		for _, sub := range edited {
			inner := ask
			ask = func() error { return s.editing(sub, inner) }
		}
		if err := ask(); err != nil {
			return err
		}
	}
	return b.printAgainstScan("Impact of a change of up to ten files, p95", percentile(times, 95), b.limit(0.8, 1))
}

// edits returns up to n source files, each with one function changed: the first is
// renamed, and the others have their last line twice. A file is drawn in step with
// its size, as real changes fall.
func (c *corpus) edits(random *rand.Rand, n int) []subject {
	var weighted []file
	for _, f := range c.code {
		if files.RoleOf(f.path, false) == files.Source {
			weighted = append(weighted, slices.Repeat([]file{f}, 1+f.lines/50)...)
		}
	}
	var edited []subject
	for try := 0; len(edited) < n && try < 20*n && len(weighted) > 0; try++ {
		f := weighted[random.IntN(len(weighted))]
		text, _ := c.read(f.path)
		functions := slices.DeleteFunc(lang.Detect(f.path).Extract(text).Defs, func(def lang.Def) bool {
			return def.Kind != lang.Function && def.Kind != lang.Method || !bytes.HasPrefix(text[def.NameStart:], []byte(def.Name))
		})
		if len(functions) == 0 || slices.ContainsFunc(edited, func(s subject) bool { return s.path == f.path }) {
			continue
		}
		sub := subject{f, text, functions[random.IntN(len(functions))]}
		if end := sub.def.End; len(edited) == 0 {
			sub.text = sub.after(1)
		} else {
			sub.text = slices.Concat(text[:end], text[max(bytes.LastIndexByte(text[:end], '\n'), 0):end], text[end:])
		}
		edited = append(edited, sub)
	}
	return edited
}
