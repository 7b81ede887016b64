package missed

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/eval"
	"sextant/index"
)

// A Tally counts files, each once for every edit that breaks it.
type Tally struct {
	Edits, Files int
	// Broken are those of Files that are called broken, and Either those with any verdict.
	Broken, Either int
	// Others are called broken, and are not among Files. Most implement what was changed.
	Others int
}

// Add adds another tally to t.
func (t *Tally) Add(other Tally) {
	*t = Tally{t.Edits + other.Edits, t.Files + other.Files, t.Broken + other.Broken, t.Either + other.Either, t.Others + other.Others}
}

// A Trial makes edits to one checkout, one at a time and in memory.
type Trial struct {
	Snapshot    *index.Snapshot
	Definitions []*Definition
	Options
	// Log is told of each file that is not called broken, and of each of the Others.
	Log io.Writer
}

// Run makes one kind of edit.
func (t Trial) Run(ctx context.Context, e Edit) (tally Tally, _ error) {
	all := slices.SortedFunc(slices.Values(t.Definitions), func(a, b *Definition) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), a.Line-b.Line, a.Column-b.Column)
	})
	shuffle(all, t.Seed)
	for _, d := range all {
		users := d.Users
		if e.OfCalls {
			users = d.Callers
		}
		f, ok := t.Snapshot.Lookup(d.Path)
		if !ok || d.Kind != e.Kind || len(users) == 0 || tally.Edits == t.Count {
			continue
		}
		text, err := t.Snapshot.Text(f)
		if err != nil {
			return tally, err
		}
		at, ok := locate(d, string(text), t.Snapshot.Defs(f))
		if !ok {
			return tally, fmt.Errorf("%s:%d does not have %s: the kept answers are of another commit", d.Path, d.Line, d.Name)
		}
		if edited := e.apply(at); edited != "" {
			verdicts, err := eval.JudgeChange(ctx, t.Snapshot, eval.ImpactRequest{Diff: diffOf(d.Path, at.text, edited)})
			if err != nil {
				return tally, fmt.Errorf("%s, %s:%d: %w", e.Name, d.Path, d.Line, err)
			}
			tally.Add(t.compare(fmt.Sprintf("%s %s (%s:%d)", e.Name, d.Name, d.Path, d.Line), d.Path, users, verdicts))
		}
	}
	return tally, nil
}

// compare counts the verdicts on one edit. The file that was edited is left out.
func (t Trial) compare(title, edited string, users map[string]int, verdicts *answer.Verdicts) Tally {
	tally, gravest := Tally{Edits: 1, Files: len(users)}, map[string]answer.Dependent{}
	for _, d := range slices.Backward(verdicts.Dependents) {
		gravest[d.Path] = d
	}
	log := func(what, path string, line int, note string) {
		_, _ = fmt.Fprintf(t.Log, "%s\t%s\t%s:%d\t%s\t%s\n", what, title, path, line, t.line(path, line), note)
	}
	for _, path := range slices.Sorted(maps.Keys(users)) {
		d := gravest[path]
		if d.Verdict() != answer.NoVerdict {
			tally.Either++
		}
		if d.Broken {
			tally.Broken++
		} else {
			log(d.Verdict().String(), path, users[path], cmp.Or(d.Evidence, strings.Join(verdicts.Warnings, "; ")))
		}
	}
	for _, path := range slices.Sorted(maps.Keys(gravest)) {
		if d := gravest[path]; d.Broken && users[path] == 0 && path != edited {
			tally.Others++
			log("other", path, d.Sites[0].Line, d.Evidence)
		}
	}
	return tally
}

func (t Trial) line(path string, number int) string {
	if f, ok := t.Snapshot.Lookup(path); ok {
		text, _ := t.Snapshot.Text(f) // the line is only shown
		if lines := strings.Split(string(text), "\n"); number <= len(lines) {
			return strings.Join(strings.Fields(lines[number-1]), " ")
		}
	}
	return ""
}
