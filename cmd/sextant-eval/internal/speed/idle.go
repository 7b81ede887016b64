package speed

import (
	"fmt"
	"time"
)

// settle is how long a server is left alone before it counts as idle. It must be
// longer than the server waits before it gives memory back.
const settle = 5 * time.Second

func (b *bench) idleAfterWork() error {
	s, err := b.warmServer()
	if err != nil {
		return err
	}
	if err := b.printIdleMemory("Idle server's own memory, after the requests above", s); err != nil {
		return err
	}
	const name, watched, limit = "Idle server's CPU time in 10 s", 10 * time.Second, 10 * time.Millisecond
	before := cpuTime(s.cmd.Process)
	if before == 0 {
		return b.printUnknown(name)
	}
	b.sleep(watched)
	used := cpuTime(s.cmd.Process) - before
	return b.printTime(name, used, limit)
}

func (b *bench) idleAfterIndexing() error {
	return b.withColdServer(func(s *server, _ time.Time) error {
		if err := s.awaitIndex(); err != nil {
			return err
		}
		return b.printIdleMemory("Idle server's own memory, after it has built the index", s)
	})
}

func (b *bench) printIdleMemory(name string, s *server) error {
	b.sleep(settle)
	return b.printMemory(name, ownMemory(s.cmd.Process), b.limit(100, 400))
}

func (b *bench) sleep(d time.Duration) {
	select {
	case <-time.After(d):
	case <-b.ctx.Done():
	}
}

// endurance checks that memory does not grow over many edits. It looks each edit
// up, and now and then saves the file and asks a goal.
func (b *bench) endurance() error {
	const parts = 10
	saveEvery := max(min(b.Edits/parts, 50), 1)
	n := b.Edits / saveEvery / parts // samples in a tenth
	sub, err := b.corpus.subject(100)
	if err != nil {
		return err
	}
	s, err := b.warmServer()
	if err != nil {
		return err
	}
	var samples []int64
	err = b.corpus.withCopy(sub, func(sub subject, save func(int) error) error {
		return s.editing(sub, func() error {
			for edit := 1; edit <= b.Edits; edit++ {
				if err := s.rename(sub, edit); err != nil {
					return err
				}
				if edit%saveEvery != 0 {
					continue
				}
				if err := save(edit); err != nil {
					return err
				}
				// Some goals need more memory than others, so the last tenth repeats the second's.
				goal := len(samples)
				if last := b.Edits/saveEvery - n; goal >= last {
					goal += n - last
				}
				if _, err := s.resolve(title(b.Goals[goal%len(b.Goals)])); err != nil {
					return err
				}
				samples = append(samples, ownMemory(s.cmd.Process))
			}
			return nil
		})
	})
	if err != nil {
		return err
	}
	name := fmt.Sprintf("Memory over %d edits, second tenth against last", b.Edits)
	if n == 0 || samples[0] == 0 {
		return b.printUnknown(name)
	}
	early, late := percentile(samples[n:2*n], 50), percentile(samples[len(samples)-n:], 50)
	return b.printRatio(name, megabytes(early)+" → "+megabytes(late), float64(late)/float64(early), "the second", 1.1)
}
