package speed

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"time"
)

// diagnosticsOfEdit times the diagnostics for the unsaved rename of one function. It asks for
// them with a command, which does what the server does after a pause in typing.
func (b *bench) diagnosticsOfEdit() error {
	const changes = 100
	s, err := b.warmServer()
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(1, 2))
	var times []time.Duration
	warned := 0
	for range changes {
		edited := b.corpus.edits(random, 1)
		if len(edited) == 0 {
			return errors.New("the workspace has no function to edit")
		}
		var result struct{ Files []struct{} }
		started := time.Now()
		err := s.editing(edited[0], func() error {
			defer func() { times = append(times, time.Since(started)) }()
			return s.execute("diagnostics", object{}, &result)
		})
		if err != nil {
			return err
		}
		warned += min(len(result.Files), 1)
	}
	if warned == 0 {
		return fmt.Errorf("none of %d renames gave a diagnostic: is the workspace a git repository with a commit?", changes)
	}
	return b.printAgainstScan("Diagnostics for a rename, p95", percentile(times, 95), b.limit(0.8, 1))
}
