// Package speed measures the sextant program from outside, as a shell and an
// editor would run it. Each row has a limit, which is a target set for the
// project. docs/dev/performance.md gives the method and the limits.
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
	// Runs is how often all is measured, yardsticks included. With several, the medians follow.
	Runs int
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
	{"url", (*bench).goalsWithURL},
	{"node", (*bench).nodeLookup},
	{"edit", (*bench).editThenLookup},
	{"impact", (*bench).impactOfEdits},
	{"diagnostics", (*bench).diagnosticsOfEdit},
	{"hub", (*bench).dependentsOfHub},
	{"map", (*bench).mapCommand},
	{"path", (*bench).waysBetweenNodes},
	{"mcp", (*bench).agentCall},
	{"idle", (*bench).idleAfterWork},
	{"endurance", (*bench).endurance},
	{"early", (*bench).earlyAnswer},
	{"first", (*bench).idleAfterIndexing},
	{"worktree", (*bench).newWorkTree},
	{"scale", (*bench).scale},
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
	lines  []line // those printed so far

	// scan and cold measure on their first call, and several rows share the result.
	scan func() (time.Duration, error)
	cold func() (usage, error)
	// shared is the server of the rows that need a running one, or nil.
	shared *server
}

// Run measures the workspace at dir, and prints each row as it gets it.
func Run(ctx context.Context, dir string, opts Options, out io.Writer) error {
	for _, name := range opts.Rows {
		if !slices.Contains(Rows(), name) {
			return fmt.Errorf("no row is called %q: choose from %s", name, strings.Join(Rows(), ", "))
		}
	}
	c, err := readCorpus(ctx, dir)
	if err == nil && len(opts.Goals) == 0 {
		opts.Goals, err = c.goals()
	}
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(out, "%d files, %s of text, %d goals; %s/%s, %d cores\n\n",
		len(c.files), megabytes(c.bytes), len(opts.Goals), runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0)); err != nil {
		return err
	}
	var runs [][]line
	for range max(opts.Runs, 1) {
		b := &bench{Options: opts, ctx: ctx, out: out, corpus: c}
		if err := b.run(); err != nil {
			return err
		}
		runs = append(runs, b.lines)
	}
	if len(runs) == 1 {
		return nil
	}
	return writeMedians(out, runs)
}

func (b *bench) run() (err error) {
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

	if _, err := io.WriteString(b.out, tableHead); err != nil {
		return err
	}
	for _, r := range rows {
		if len(b.Rows) == 0 || slices.Contains(b.Rows, r.name) {
			if err := r.measure(b); err != nil {
				return fmt.Errorf("%s: %w", r.name, err)
			}
		}
	}
	_, err = fmt.Fprintln(b.out)
	return err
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
