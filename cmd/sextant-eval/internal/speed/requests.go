package speed

import (
	"errors"
	"fmt"
	"os"
	"time"

	"sextant/index/lang"
)

func (b *bench) shortGoals() error {
	return b.timeGoals("Goal in a running server, one line, p95", title, b.goalLimit())
}

func (b *bench) goalLimit() float64 { return b.limit(0.15, 0.1) }

func (b *bench) longGoals() error {
	return b.timeGoals("The same, whole texts", func(goal string) string { return goal }, b.limit(1, 0.5))
}

// timeGoals asks each goal once, so that no answer can be a remembered one.
func (b *bench) timeGoals(name string, part func(goal string) string, limit float64) error {
	s, err := b.warmServer()
	if err != nil {
		return err
	}
	found := 0
	times, err := timeEach(len(b.Goals), func(i int) error {
		n, err := s.resolve(part(b.Goals[i]))
		found += n
		return err
	})
	if err != nil {
		return err
	}
	if found == 0 {
		return errors.New("no goal found any file")
	}
	return b.printAgainstScan(name, percentile(times, 95), limit)
}

func (b *bench) nodeLookup() error {
	references := b.corpus.references()
	if len(references) == 0 {
		return errors.New("the workspace has no name to look up")
	}
	s, err := b.warmServer()
	if err != nil {
		return err
	}
	times, err := timeEach(len(references), func(i int) error {
		_, err := s.lookUp(references[i])
		return err
	})
	if err != nil {
		return err
	}
	return b.printTime("Node lookup, p95, fuzzy and misspelt included", percentile(times, 95), 10*time.Millisecond)
}

func (b *bench) editThenLookup() error {
	const edits = 200
	sub, err := b.corpus.subject(2000)
	if err != nil {
		return err
	}
	s, err := b.warmServer()
	if err != nil {
		return err
	}
	var times, parses []time.Duration
	err = s.editing(sub, func() (err error) {
		times, err = timeEach(edits, func(i int) error { return s.rename(sub, i+1) })
		return err
	})
	if err == nil {
		parses, err = timeEach(edits/4, func(int) error { lang.Detect(sub.path).ParseOnly(sub.text); return nil })
	}
	if err != nil {
		return err
	}
	took := percentile(times, 95)
	return b.printRatio(fmt.Sprintf("`didChange`, then `gotoNode` on the new name, %d lines, p95", sub.lines),
		duration(took), took.Seconds()/percentile(parses, 50).Seconds(), "parsing it", 4)
}

// earlyAnswer times the first goal of a server with no index, from the start of
// its process.
func (b *bench) earlyAnswer() error {
	var times []time.Duration
	for run := range 5 {
		err := b.withColdServer(func(s *server, started time.Time) error {
			_, err := s.resolve(title(b.Goals[run%len(b.Goals)]))
			times = append(times, time.Since(started))
			return err
		})
		if err != nil {
			return err
		}
	}
	return b.printAgainstScan("First answer of a server with no index", percentile(times, 50), 10)
}

func (b *bench) withColdServer(use func(s *server, started time.Time) error) error {
	b.stopServer()
	cacheDir, err := os.MkdirTemp(b.temp, "cache")
	if err != nil {
		return err
	}
	started := time.Now()
	s, err := b.startServer(cacheDir)
	if err != nil {
		return err
	}
	err = use(s, started)
	s.stop()
	return errors.Join(err, os.RemoveAll(cacheDir))
}
