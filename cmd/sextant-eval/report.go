package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"sextant/cmd/sextant-eval/internal/fit"
)

// A share is a count out of a total.
type share struct{ part, whole float64 }

func (s *share) count(yes bool) {
	if s.whole++; yes {
		s.part++
	}
}

func (s share) format(verb string, scale float64) string {
	if s.whole == 0 {
		return "-"
	}
	return fmt.Sprintf(verb, scale*s.part/s.whole)
}

func (s share) percent() string  { return s.format("%.1f", 100) }
func (s share) fraction() string { return s.format("%.3f", 1) }

var cutoffs = [...]int{1, 2, 3, 5, 10}

// A summary adds up outcomes.
type summary struct {
	cases                   int
	accuracy                [len(cutoffs)]share
	reciprocal              share
	precision, recall       share
	inFirstTen              share // of the right files
	unsure, functions, seen share
}

func summarise(outcomes []fit.Outcome) summary {
	s := summary{cases: len(outcomes)}
	for _, o := range outcomes {
		s.unsure.count(o.Kept == 0)
		if len(o.Case.Files) == 0 {
			continue
		}
		for i, k := range cutoffs {
			s.accuracy[i].count(o.AccurateAt(k))
		}
		if s.reciprocal.whole++; len(o.Places) > 0 {
			s.reciprocal.part += 1 / float64(o.Places[0])
		}
		right := float64(o.RightWithin(o.Kept))
		s.precision = share{s.precision.part + right, s.precision.whole + float64(o.Kept)}
		s.recall = share{s.recall.part + right, s.recall.whole + float64(len(o.Case.Files))}
		s.inFirstTen = share{s.inFirstTen.part + float64(o.RightWithin(10)), s.recall.whole}
		s.seen.count(len(o.Places) == len(o.Case.Files))
		if len(o.Functions) > 0 {
			s.functions.count(o.FunctionsHeld)
		}
	}
	return s
}

// groupBy returns the groups' names in order, and their outcomes.
func groupBy(outcomes []fit.Outcome, key func(fit.Outcome) string) ([]string, map[string][]fit.Outcome) {
	groups := map[string][]fit.Outcome{}
	for _, o := range outcomes {
		groups[key(o)] = append(groups[key(o)], o)
	}
	return slices.Sorted(maps.Keys(groups)), groups
}

func bySet(o fit.Outcome) string  { return o.Set }
func byRepo(o fit.Outcome) string { return o.Repo }

// A table aligns rows of cells.
type table struct{ *tabwriter.Writer }

func newTable(out io.Writer, header ...string) table {
	t := table{tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)}
	t.row(header...)
	return t
}

// row leaves errors to Flush.
func (t table) row(cells ...string) { _, _ = fmt.Fprintln(t, strings.Join(cells, "\t")) }

func report(out io.Writer, outcomes []fit.Outcome, perRepo bool) error {
	t := newTable(out, "cases", "n", "Acc@1", "Acc@2", "Acc@3", "Acc@5", "Acc@10", "MRR", "precision", "recall",
		"unsure", "candidates", fmt.Sprintf("functions@%d", fit.BestFunctions), "files@10")
	row := func(name string, outcomes []fit.Outcome) {
		s := summarise(outcomes)
		t.row(name, fmt.Sprint(s.cases), s.accuracy[0].percent(), s.accuracy[1].percent(), s.accuracy[2].percent(),
			s.accuracy[3].percent(), s.accuracy[4].percent(), s.reciprocal.fraction(), s.precision.fraction(), s.recall.fraction(),
			s.unsure.percent(), s.seen.percent(), s.functions.percent(), fmt.Sprintf("%.0f/%.0f", s.inFirstTen.part, s.inFirstTen.whole))
	}
	names, sets := groupBy(outcomes, bySet)
	for _, name := range names {
		row(name, sets[name])
		repos, groups := groupBy(sets[name], byRepo)
		for _, repo := range repos {
			if perRepo {
				row("  "+repo, groups[repo])
			}
		}
	}
	t.row()
	t.row("right, by confidence", "< 0.5", "0.5-0.6", "0.6-0.7", "0.7-0.8", "0.8-0.9", ">= 0.9")
	for _, name := range names {
		if len(sets[name][0].Case.Files) > 0 {
			t.row(append([]string{name}, bands(sets[name])...)...)
		}
	}
	return t.Flush()
}

// bands says how many of each case's first ten files fall in each band of
// confidence, and how often they are right.
func bands(outcomes []fit.Outcome) []string {
	var shares [6]share
	for _, o := range outcomes {
		for i, f := range o.Ranked[:min(len(o.Ranked), 10)] {
			shares[min(max(int(f.Confidence*10+1e-9)-4, 0), 5)].count(slices.Contains(o.Places, i+1))
		}
	}
	var cells []string
	for _, s := range shares {
		cells = append(cells, fmt.Sprintf("%s of %.0f", s.format("%.0f%%", 100), s.whole))
	}
	return cells
}

// reportMisses lists the cases whose first file is wrong, for reading.
func reportMisses(out io.Writer, outcomes []fit.Outcome) error {
	var b strings.Builder
	for _, o := range outcomes {
		if offTopic := len(o.Case.Files) == 0; offTopic && o.Kept == 0 || !offTopic && o.AccurateAt(1) {
			continue
		}
		title, _, _ := strings.Cut(o.Goal, "\n")
		fmt.Fprintf(&b, "%s %s [%s] %q\n", o.Set, o.ID, o.Type, title)
		for i, f := range o.Ranked {
			if right := slices.Contains(o.Places, i+1); right {
				fmt.Fprintf(&b, "  right %3d %.3f %q\n", i+1, f.Confidence, f.Path)
			} else if i < 2 {
				fmt.Fprintf(&b, "  wrong %3d %.3f %q\n", i+1, f.Confidence, f.Path)
			}
		}
		for _, path := range o.Case.Files {
			if !slices.ContainsFunc(o.Ranked, func(f fit.Ranked) bool { return f.Path == path }) {
				fmt.Fprintf(&b, "  right   -       %q\n", path)
			}
		}
	}
	_, err := io.WriteString(out, b.String())
	return err
}
