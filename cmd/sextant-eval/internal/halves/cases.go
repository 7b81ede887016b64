// Package halves measures impact on real changes of which a part is withheld, and fits
// its weights.
package halves

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sextant/cmd/sextant-eval/internal/cases"
	"sextant/engine/config"
	"sextant/engine/eval"
	"sextant/index"
	"sextant/index/files"
)

// A Case is a part of a commit, and the files to find from it: a line of a case file.
type Case struct {
	ID   string `json:"id"`
	Repo string `json:"repo"`
	// Commit is the tree before the change, and Change the commit that made it.
	Commit string   `json:"commit"`
	Change string   `json:"change"`
	Given  []string `json:"given"`
	// Files are the tests that the commit modified, if all are tests, and otherwise the
	// rest of its source files.
	Files []string `json:"files"`

	// Set is the name of the case file, without its extension.
	Set string `json:"-"`
}

// Read returns the cases of the given files, in order.
func Read(names ...string) ([]Case, error) {
	var all []Case
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		for i, line := range slices.Collect(bytes.Lines(text)) {
			if len(bytes.TrimSpace(line)) == 0 {
				continue
			}
			c := Case{Set: strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))}
			if err := json.Unmarshal(line, &c); err != nil {
				return nil, fmt.Errorf("%s:%d: %w", name, i+1, err)
			}
			if c.Repo == "" || c.Commit == "" || c.Change == "" || len(c.Given) == 0 || len(c.Files) == 0 {
				return nil, fmt.Errorf(`%s:%d: a case needs "repo", "commit", "change", "given" and "files"`, name, i+1)
			}
			all = append(all, c)
		}
	}
	return all, nil
}

// A Variant is one way to ask a case.
type Variant string

// The variants. The last three are only for companions.
const (
	AsGiven  Variant = "as given"
	WithGoal Variant = "with its subject as the goal"
	Swapped  Variant = "another file given"
	LastFile Variant = "all files given but one"
	Finished Variant = "finished"
)

// Variants lists them all.
var Variants = []Variant{AsGiven, WithGoal, Swapped, LastFile, Finished}

// An Example is a case in one variant, with its candidates measured.
type Example struct {
	ID, Repo, Set string
	Variant       Variant
	// ForTests says that tests are sought, rather than companions.
	ForTests bool
	Right    []string
	eval.ImpactSample
}

// Measure returns the examples of some cases.
func Measure(ctx context.Context, walker cases.Walker, all []Case) ([]*Example, error) {
	commits := make([]cases.Case, len(all))
	for i, c := range all {
		commits[i] = cases.Case{Repo: c.Repo, Commit: c.Commit}
	}
	byCase := make([][]*Example, len(all))
	err := walker.Walk(ctx, commits, func(i int, s *index.Snapshot) (err error) {
		if byCase[i], err = all[i].measure(ctx, s, walker.Config); err != nil {
			return fmt.Errorf("%s: %w", all[i].ID, err)
		}
		return nil
	})
	return slices.Concat(byCase...), err
}

func (c Case) measure(ctx context.Context, s *index.Snapshot, cfg config.Config) ([]*Example, error) {
	forTests := !slices.ContainsFunc(c.Files, func(path string) bool {
		f, ok := s.Lookup(path)
		return !ok || s.Role(f) != files.Test
	}) || c.Set == "tests"
	subject, err := index.Git(ctx, s.Root().Dir, "log", "-1", "--format=%s", "--end-of-options", c.Change, "--")
	if err != nil {
		return nil, err
	}
	var examples []*Example
	for _, variant := range Variants {
		given, right, req := c.Given, c.Files, eval.ImpactRequest{}
		switch {
		case variant == WithGoal:
			req.Goal = strings.TrimSpace(string(subject))
		case variant == AsGiven:
		case forTests || variant == LastFile && len(right) == 1:
			continue
		case variant == Swapped:
			given, right = right[len(right)-1:], slices.Concat(given, right[:len(right)-1])
		case variant == LastFile:
			given, right = slices.Concat(given, right[:len(right)-1]), right[len(right)-1:]
		case variant == Finished:
			given, right = slices.Concat(given, right), nil
		}
		args := []string{"diff-tree", "-r", "-p", "--end-of-options", c.Commit, c.Change, "--"}
		for _, path := range given {
			args = append(args, ":(literal)"+path)
		}
		if req.Diff, err = index.Git(ctx, s.Root().Dir, args...); err != nil {
			return nil, err
		}
		if len(req.Diff) == 0 {
			return nil, fmt.Errorf("%s does not change %s", c.Change, strings.Join(given, ", "))
		}
		sample, tests, err := eval.MeasureImpact(ctx, s, cfg, req)
		if err != nil {
			return nil, err
		}
		if forTests {
			sample = tests
		}
		examples = append(examples, &Example{c.ID, c.Repo, c.Set, variant, forTests, right, sample})
	}
	return examples, nil
}
