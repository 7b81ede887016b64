package speed

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// commandRuns is how many runs a command's median is taken from. It was chosen by
// eye, as were the other counts of runs and samples in this package.
const commandRuns = 21

func (b *bench) coldIndex() error {
	parse, err := b.parseYardstick()
	if err != nil {
		return err
	}
	cold, err := b.cold()
	if err != nil {
		return err
	}
	if err := b.printRatio("Cold index", duration(cold.took), cold.took.Seconds()/parse.Seconds(), "parse", b.limit(2, 1.7)); err != nil {
		return err
	}
	return b.printMemory("Peak memory while indexing", cold.peak, b.limit(300, 2000))
}

func (b *bench) growth() error {
	dir := filepath.Join(b.temp, "tenth")
	bytes, err := b.corpus.copyTenth(dir)
	if err != nil {
		return err
	}
	tenth, err := b.index(dir, filepath.Join(b.temp, "tenth-cache"))
	if err != nil {
		return err
	}
	whole, err := b.cold()
	if err != nil {
		return err
	}
	input := float64(b.corpus.bytes) / float64(max(bytes, 1))
	if err := b.printRatio("Growth of the index time from a tenth of the files", duration(tenth.took)+" → "+duration(whole.took),
		whole.took.Seconds()/tenth.took.Seconds(), "the tenth", input); err != nil {
		return err
	}
	const name = "Growth of the peak memory"
	if tenth.peak == 0 {
		return b.printUnknown(name)
	}
	return b.printRatio(name, megabytes(tenth.peak)+" → "+megabytes(whole.peak), float64(whole.peak)/float64(tenth.peak), "the tenth", input)
}

func (b *bench) cacheSize() error {
	out, err := b.output("status", "--json")
	if err != nil {
		return err
	}
	var status struct{ Cache struct{ Bytes int64 } }
	if err := json.Unmarshal(out, &status); err != nil {
		return err
	}
	size := status.Cache.Bytes
	return b.printRatio("Cache size", megabytes(size), float64(size)/float64(b.corpus.bytes), "the text", b.limit(0.9, 0.85))
}

func (b *bench) warmCommand() error {
	took, err := b.timeResolve(func(int) error { return nil })
	if err != nil {
		return err
	}
	return b.printAgainstScan("`sextant resolve`, warm, whole process", took, b.limit(0.75, 1.5))
}

func (b *bench) changedCommand() error {
	s, err := b.corpus.subject(500)
	if err != nil {
		return err
	}
	var took time.Duration
	err = b.corpus.withCopy(s, func(_ subject, save func(int) error) (err error) {
		took, err = b.timeResolve(save)
		return err
	})
	if err != nil {
		return err
	}
	return b.printAgainstScan("The same, after one file has changed", took, b.limit(3, 2))
}

// timeResolve returns the median time of the command, each run following prepare.
func (b *bench) timeResolve(prepare func(run int) error) (time.Duration, error) {
	if err := b.touchCache(); err != nil {
		return 0, err
	}
	var times []time.Duration
	for run := range 1 + commandRuns {
		if err := prepare(run); err != nil {
			return 0, err
		}
		start := time.Now()
		if _, err := b.output("resolve", "--", title(b.Goals[run%len(b.Goals)])); err != nil {
			return 0, err
		}
		times = append(times, time.Since(start))
	}
	return percentile(times[1:], 50), nil // the first may have had to index
}

// touchCache brings the cache into the system's memory, as the yardstick's first
// run does the tree, so that no row measures the disk.
func (b *bench) touchCache() error {
	return filepath.WalkDir(b.CacheDir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			_, err = os.ReadFile(name)
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil // it is still to be built, or has just been merged
		}
		return err
	})
}
