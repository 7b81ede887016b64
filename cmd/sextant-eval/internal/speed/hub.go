package speed

import (
	"encoding/json"
	"fmt"
	"time"
)

// hubRuns is fewer than commandRuns, since each run is long.
const hubRuns = 7

// dependentsOfHub times the reverse walk from a much used definition.
func (b *bench) dependentsOfHub() error {
	if b.Hub == "" {
		return b.printUnknown("Dependents of a hub, which --hub names")
	}
	s, err := b.warmServer()
	if err != nil {
		return err
	}
	commands, err := timeEach(hubRuns, func(int) error {
		_, err := b.output("deps", "--reverse", "--depth=2", "--", b.Hub)
		return err
	})
	if err != nil {
		return err
	}
	if err := b.printAgainstScan("`sextant deps "+b.Hub+" --reverse --depth 2`, whole process", percentile(commands, 50), b.limit(5, 10)); err != nil {
		return err
	}

	sub, err := b.corpus.subject(100)
	if err != nil {
		return err
	}
	var requests []time.Duration
	err = s.editing(sub, func() error {
		for run := range hubRuns {
			// After an edit, every name is bound anew.
			if err := s.rename(sub, run+1); err != nil {
				return err
			}
			started := time.Now()
			reply, err := s.reply("dependencies", object{"reference": b.Hub, "reverse": true})
			if err != nil {
				return err
			}
			// The reply runs to megabytes, and how fast this client decodes it is not the measure.
			requests = append(requests, time.Since(started))
			var result struct{ Edges []struct{} }
			if err := json.Unmarshal(reply, &result); err != nil {
				return err
			}
			if len(result.Edges) == 0 {
				return fmt.Errorf("nothing depends on %s", b.Hub)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return b.printAgainstScan("The same at depth 1 in a running server, after an edit", percentile(requests, 50), 2)
}
