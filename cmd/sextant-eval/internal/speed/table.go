package speed

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
)

// A line is one measure, as it is printed.
type line struct {
	name, result, ratio, limit, verdict string
	// figure is what the limit applies to. It orders the lines of several runs.
	figure float64
}

const tableHead = "| Measure | Result | Ratio | Limit | |\n|---|--:|--:|--:|---|\n"

func (l line) write(out io.Writer) error {
	_, err := fmt.Fprintf(out, "| %s |\n", strings.Join([]string{l.name, l.result, l.ratio, l.limit, l.verdict}, " | "))
	return err
}

// writeMedians prints each measure as it came out in its median run, and in how many it was met.
func writeMedians(out io.Writer, runs [][]line) error {
	if _, err := fmt.Fprintf(out, "The median of %d runs, for each measure:\n\n%s", len(runs), tableHead); err != nil {
		return err
	}
	for _, first := range runs[0] {
		all := slices.DeleteFunc(slices.Concat(runs...), func(l line) bool { return l.name != first.name })
		slices.SortFunc(all, func(a, b line) int { return cmp.Compare(a.figure, b.figure) })
		median := all[len(all)/2]
		if alike := len(slices.DeleteFunc(all, func(l line) bool { return l.verdict != median.verdict })); alike < len(runs) {
			median.verdict += fmt.Sprintf(" in %d of %d", alike, len(runs))
		}
		if err := median.write(out); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) print(l line) error {
	b.lines = append(b.lines, l)
	return l.write(b.out)
}

func (b *bench) printYardstick(name string, took time.Duration) error {
	return b.print(line{name: "*" + name + "*", result: duration(took), figure: took.Seconds()})
}

// printRatio prints a result that is ratio times what base names.
func (b *bench) printRatio(name, result string, ratio float64, base string, limit float64) error {
	return b.print(line{name, result, fmt.Sprintf("%.2f × %s", ratio, base), fmt.Sprintf("%.3g ×", limit), verdict(ratio <= limit), ratio})
}

func (b *bench) printAgainstScan(name string, took time.Duration, limit float64) error {
	scan, err := b.scan()
	if err != nil {
		return err
	}
	return b.printRatio(name, duration(took), took.Seconds()/scan.Seconds(), "scan", limit)
}

func (b *bench) printTime(name string, took, limit time.Duration) error {
	return b.print(line{name, duration(took), "", duration(limit), verdict(took < limit), took.Seconds()})
}

// printMemory takes its limit in megabytes, and 0 bytes to mean unknown.
func (b *bench) printMemory(name string, bytes int64, limit float64) error {
	if bytes == 0 {
		return b.printUnknown(name)
	}
	return b.print(line{name, megabytes(bytes), "", megabytes(int64(limit * 1e6)), verdict(float64(bytes) <= limit*1e6), float64(bytes)})
}

func (b *bench) printUnknown(name string) error {
	return b.print(line{name: name, verdict: "not measured"})
}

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
