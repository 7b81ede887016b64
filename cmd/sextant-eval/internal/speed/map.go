package speed

import (
	"time"
)

// mapCommand times the default map of the whole workspace.
func (b *bench) mapCommand() error {
	if err := b.touchCache(); err != nil {
		return err
	}
	times, err := timeEach(1+commandRuns, func(int) error {
		_, err := b.output("map")
		return err
	})
	if err != nil {
		return err
	}
	return b.printAgainstScan("`sextant map`, whole process", percentile(times[1:], 50), 3) // the first may have had to index
}

// waysBetweenNodes times the search for a path between the most used definitions of the map's
// parts. Those are hubs, and where no path exists the search has to bind all that either reaches.
func (b *bench) waysBetweenNodes() error {
	const name = "A path between two hubs in a running server, after an edit"
	s, err := b.warmServer()
	if err != nil {
		return err
	}
	var overview struct {
		Parts []struct{ Definitions []struct{ ID string } }
	}
	if err := s.execute("map", object{}, &overview); err != nil {
		return err
	}
	var hubs []string
	for _, part := range overview.Parts {
		if len(part.Definitions) > 0 {
			hubs = append(hubs, part.Definitions[0].ID)
		}
	}
	if len(hubs) < 2 {
		return b.printUnknown(name)
	}
	sub, err := b.corpus.subject(100)
	if err != nil {
		return err
	}

	var times []time.Duration
	err = s.editing(sub, func() error {
		for run := range commandRuns {
			// After an edit, every name is bound anew.
			if err := s.rename(sub, run+1); err != nil {
				return err
			}
			from := run % len(hubs)
			to := (from + 1 + run*7%(len(hubs)-1)) % len(hubs)
			started := time.Now()
			if _, err := s.reply("dependencies", object{"reference": hubs[from], "to": hubs[to]}); err != nil {
				return err
			}
			times = append(times, time.Since(started))
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := b.printAgainstScan(name, percentile(times, 50), 2); err != nil {
		return err
	}
	return b.printAgainstScan("The same, p95", percentile(times, 95), 2)
}
