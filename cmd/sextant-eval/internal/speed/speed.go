// Package speed measures the sextant program from outside, as a shell and an
// editor would run it. Each row has a limit, which is a target set for the
// project. docs/performance.md gives the method and the limits.
package speed

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"
)

// Options say what to measure.
type Options struct {
	// Program is the sextant binary.
	Program string
	// Rows are among those of [Rows]. The default is all.
	Rows []string
	// CacheDir keeps the index from one run to the next, if it is set.
	CacheDir string
	// Goals are whole texts. By default they are drawn from the workspace.
	Goals []string
	// Edits is how many edits the row "endurance" makes.
	Edits int
	// Hub is the definition whose dependents the row "hub" asks for.
	Hub string
}

type row struct {
	name    string
	measure func(*bench) error
}

// rows are in the order in which they run: a later one finds the cache warm.
var rows = []row{
	{"cold", (*bench).coldIndex},
	{"growth", (*bench).growth},
	{"size", (*bench).cacheSize},
	{"command", (*bench).warmCommand},
	{"changed", (*bench).changedCommand},
	{"goals", (*bench).shortGoals},
	{"issues", (*bench).longGoals},
	{"node", (*bench).nodeLookup},
	{"edit", (*bench).editThenLookup},
	{"impact", (*bench).impactOfEdits},
	{"hub", (*bench).dependentsOfHub},
	{"mcp", (*bench).agentCall},
	{"idle", (*bench).idleAfterWork},
	{"endurance", (*bench).endurance},
	{"early", (*bench).earlyAnswer},
	{"first", (*bench).idleAfterIndexing},
	{"worktree", (*bench).newWorkTree},
}

// Rows returns the names of the measures.
func Rows() (names []string) {
	for _, r := range rows {
		names = append(names, r.name)
	}
	return names
}

// A bench is one run of the rows.
type bench struct {
	Options
	ctx    context.Context
	out    io.Writer
	temp   string
	corpus *corpus

	// scan and cold measure on their first call, and several rows share the result.
	scan func() (time.Duration, error)
	cold func() (usage, error)
	// shared is the server of the rows that need a running one, or nil.
	shared *server
}

// Run measures the workspace at dir, and prints each row as it gets it.
func Run(ctx context.Context, dir string, opts Options, out io.Writer) (err error) {
	for _, name := range opts.Rows {
		if !slices.Contains(Rows(), name) {
			return fmt.Errorf("no row is called %q: choose from %s", name, strings.Join(Rows(), ", "))
		}
	}
	b := &bench{Options: opts, ctx: ctx, out: out}
	if b.corpus, err = readCorpus(ctx, dir); err != nil {
		return err
	}
	if len(b.Goals) == 0 {
		if b.Goals, err = b.corpus.goals(); err != nil {
			return err
		}
	}
	if b.temp, err = os.MkdirTemp("", "sextant-speed"); err != nil {
		return err
	}
	defer func() {
		b.stopServer()
		err = cmp.Or(err, os.RemoveAll(b.temp))
	}()
	if b.CacheDir, err = filepath.Abs(cmp.Or(b.CacheDir, filepath.Join(b.temp, "cache"))); err != nil {
		return err
	}
	b.scan = sync.OnceValues(b.scanYardstick)
	b.cold = sync.OnceValues(func() (usage, error) { return b.index(b.corpus.root.Dir, b.CacheDir) })

	if _, err := fmt.Fprintf(out, "%d files, %s of text, %d goals; %s/%s, %d cores\n\n"+
		"| Measure | Result | Ratio | Limit | |\n|---|--:|--:|--:|---|\n",
		len(b.corpus.files), megabytes(b.corpus.bytes), len(b.Goals), runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0)); err != nil {
		return err
	}
	for _, r := range rows {
		if len(b.Rows) == 0 || slices.Contains(b.Rows, r.name) {
			if err := r.measure(b); err != nil {
				return fmt.Errorf("%s: %w", r.name, err)
			}
		}
	}
	return nil
}

// largeCorpus is the number of files from which the second of two limits applies.
const largeCorpus = 30_000

// limit picks a row's limit by the size of the workspace.
func (b *bench) limit(small, large float64) float64 {
	if len(b.corpus.files) >= largeCorpus {
		return large
	}
	return small
}

func (b *bench) print(cells ...string) error {
	_, err := fmt.Fprintf(b.out, "| %s |\n", strings.Join(cells, " | "))
	return err
}

func (b *bench) printYardstick(name string, took time.Duration) error {
	return b.print("*"+name+"*", duration(took), "", "", "")
}

// printRatio prints a result that is ratio times what base names.
func (b *bench) printRatio(name, result string, ratio float64, base string, limit float64) error {
	return b.print(name, result, fmt.Sprintf("%.2f × %s", ratio, base), fmt.Sprintf("%.3g ×", limit), verdict(ratio <= limit))
}

func (b *bench) printAgainstScan(name string, took time.Duration, limit float64) error {
	scan, err := b.scan()
	if err != nil {
		return err
	}
	return b.printRatio(name, duration(took), took.Seconds()/scan.Seconds(), "scan", limit)
}

// printMemory takes its limit in megabytes, and 0 bytes to mean unknown.
func (b *bench) printMemory(name string, bytes int64, limit float64) error {
	if bytes == 0 {
		return b.printUnknown(name)
	}
	return b.print(name, megabytes(bytes), "", megabytes(int64(limit*1e6)), verdict(float64(bytes) <= limit*1e6))
}

func (b *bench) printUnknown(name string) error { return b.print(name, "", "", "", "not measured") }

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "**missed**"
}

func megabytes(n int64) string { return fmt.Sprintf("%.0f MB", float64(n)/1e6) }

func duration(d time.Duration) string {
	switch {
	case d >= 2*time.Second:
		return fmt.Sprintf("%.1f s", d.Seconds())
	case d >= 20*time.Millisecond:
		return fmt.Sprintf("%.0f ms", 1000*d.Seconds())
	}
	return fmt.Sprintf("%.1f ms", 1000*d.Seconds())
}

// percentile returns the least value that p percent of the values do not exceed.
func percentile[T cmp.Ordered](values []T, p float64) T {
	sorted := slices.Sorted(slices.Values(values))
	return sorted[max(int(math.Ceil(p*float64(len(sorted))/100))-1, 0)]
}

// timeEach returns how long each of n calls took.
func timeEach(n int, do func(i int) error) ([]time.Duration, error) {
	times := make([]time.Duration, n)
	for i := range times {
		start := time.Now()
		if err := do(i); err != nil {
			return nil, err
		}
		times[i] = time.Since(start)
	}
	return times, nil
}
