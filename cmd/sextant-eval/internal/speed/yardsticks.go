package speed

import (
	"cmp"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode"

	"sextant/index/lang"
)

// scanYardstick is the median time of ripgrep for the three longest words of a
// goal's title.
func (b *bench) scanYardstick() (time.Duration, error) {
	times, err := timeEach(1+11, func(i int) error {
		words := strings.FieldsFunc(title(b.Goals[i%len(b.Goals)]), func(r rune) bool { return !unicode.IsLetter(r) })
		slices.SortStableFunc(words, func(x, y string) int { return cmp.Compare(len(y), len(x)) })
		cmd := exec.CommandContext(b.ctx, "rg", "--no-config", "-l", "-i", strings.Join(words[:min(len(words), 3)], "|"), ".")
		cmd.Dir = b.corpus.root.Dir
		// Its output is read, since ripgrep stops at the first match if none is.
		if _, err := cmd.Output(); err != nil && cmd.ProcessState.ExitCode() != 1 {
			return fmt.Errorf("the yardstick needs ripgrep: %w", err)
		}
		return nil
	})
	if err != nil {
		return 0, err
	}
	scan := percentile(times[1:], 50) // the first warms the system's caches
	return scan, b.printYardstick("scan", scan)
}

// parseYardstick is the time that all cores take to parse the source files,
// which are read beforehand.
func (b *bench) parseYardstick() (took time.Duration, err error) {
	const batchSize = 8192
	for batch := range slices.Chunk(b.corpus.code, batchSize) {
		texts := make([][]byte, len(batch))
		for i, f := range batch {
			texts[i], _ = b.corpus.read(f.path)
		}
		var workers sync.WaitGroup
		var next atomic.Int64
		start := time.Now()
		for range runtime.GOMAXPROCS(0) {
			workers.Go(func() {
				for i := int(next.Add(1)) - 1; i < len(batch) && b.ctx.Err() == nil; i = int(next.Add(1)) - 1 {
					lang.Detect(batch[i].path).ParseOnly(texts[i])
				}
			})
		}
		workers.Wait()
		took += time.Since(start)
	}
	return took, cmp.Or(b.ctx.Err(), b.printYardstick("parse", took))
}
