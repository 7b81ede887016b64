package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"sextant/engine/answer"
	"sextant/engine/session"
	"sextant/index"
)

func mapCommand() *cobra.Command {
	var program string
	cmd := &cobra.Command{
		Use:   "map DIR[=MAIN]...",
		Short: "Check the maps of some work trees against git, and against their budgets",
		Long: `Check the default map of each work tree, and print a Markdown table. MAIN is the path of
its main program. Which files are source, and which have changed, is taken from git and
from their names, and not from Sextant. docs/dev/map.md explains the columns.`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			table := "| Project | Source files | Changed files held | Not by the root's rest | Largest part | Main program | Over budget |\n" +
				"|---|--:|--:|--:|--:|--:|--:|\n"
			for _, arg := range args {
				dir, main, _ := strings.Cut(arg, "=")
				row, err := mapCheck{cmd.Context(), program, dir}.row(main)
				if err != nil {
					return fmt.Errorf("%s: %w", dir, err)
				}
				table += "| " + strings.Join(row, " | ") + " |\n"
			}
			_, err := fmt.Fprint(cmd.OutOrStdout(), table)
			return err
		},
	}
	cmd.Flags().StringVar(&program, "sextant", "sextant", "the `program` to check")
	return cmd
}

type mapCheck struct {
	ctx          context.Context
	program, dir string
}

func (c mapCheck) run(args ...string) ([]byte, error) {
	return exec.CommandContext(c.ctx, c.program, append([]string{"-C", c.dir, "map"}, args...)...).Output()
}

// sourceFiles returns the paths that a git command lists, if their names are those of source.
func (c mapCheck) sourceFiles(args ...string) ([]string, error) {
	code := regexp.MustCompile(`\.(py|go|rs|[cm]?[jt]sx?|vue|svelte|java|kt|scala|cs|swift|rb|php|exs?|c|h|cc|cpp|hpp|dart|lua)$`)
	aside := regexp.MustCompile(`(?i)(^|/)(\w*tests?|spec|__tests__|testdata|e2e|vendor|third_?party|generated|lang|locales?|translations)/|[._-](test|spec|gen|min|pb)\.\w+$|(^|/)test_`)
	out, err := index.Git(c.ctx, c.dir, args...)
	paths := strings.FieldsFunc(string(out), func(r rune) bool { return r == 0 || r == '\n' })
	paths = slices.DeleteFunc(paths, func(path string) bool { return !code.MatchString(path) || aside.MatchString(path) })
	return slices.Compact(slices.Sorted(slices.Values(paths))), err
}

func (c mapCheck) row(main string) ([]string, error) {
	var m answer.Map
	out, err := c.run("--json")
	if err == nil {
		err = json.Unmarshal(out, &m)
	}
	source, sourceErr := c.sourceFiles("ls-files", "-z")
	changed, changedErr := c.sourceFiles("log", "-200", "--no-merges", "--format=", "--name-only", "-z")
	over, budgetErr := c.overBudget()
	if err := errors.Join(err, sourceErr, changedErr, budgetErr); err != nil {
		return nil, err
	}

	changed = slices.DeleteFunc(changed, func(path string) bool { return !slices.Contains(source, path) })
	held, named := 0, 0
	for _, file := range changed {
		if part := partOf(&m, file); part != "" {
			if held++; part != "." || path.Dir(file) == "." {
				named++
			}
		}
	}
	rank := "none given"
	if i := slices.IndexFunc(m.EntryPoints, func(e answer.EntryPoint) bool { return e.Path == main }); i >= 0 {
		rank = strconv.Itoa(i + 1)
	} else if main != "" {
		rank = "not listed"
	}
	share := func(n int) string { return fmt.Sprintf("%.0f%%", 100*float64(n)/float64(max(len(changed), 1))) }
	return []string{filepath.Base(c.dir), strconv.Itoa(len(source)), share(held), share(named), c.largestPart(&m, source), rank, over}, nil
}

// partOf returns the longest path of a part that is above a file, or "".
func partOf(m *answer.Map, file string) (longest string) {
	for _, p := range m.Parts {
		if (p.Path == "." || strings.HasPrefix(file+"/", p.Path+"/")) && len(p.Path) >= len(longest) {
			longest = p.Path
		}
	}
	return longest
}

// largestPart returns the greatest share of the source's bytes that one part holds.
func (c mapCheck) largestPart(m *answer.Map, source []string) string {
	bytes, hasFolders, total, largest := map[string]int64{}, map[string]bool{}, int64(1), ""
	for _, file := range source {
		if info, err := os.Stat(filepath.Join(c.dir, file)); err == nil {
			part := partOf(m, file)
			bytes[part], total = bytes[part]+info.Size(), total+info.Size()
			if hasFolders[part] = hasFolders[part] || path.Dir(file) != part; bytes[part] > bytes[largest] {
				largest = part
			}
		}
	}
	share := fmt.Sprintf("%.0f%%", 100*float64(bytes[largest])/float64(total))
	if !hasFolders[largest] {
		share += ", flat"
	}
	return share
}

// overBudget counts the maps, in each format and at several budgets, that have too many tokens.
func (c mapCheck) overBudget() (string, error) {
	over, runs := 0, 0
	for _, format := range []string{"text", "mermaid"} {
		for _, budget := range []int{150, 600, session.DefaultMapBudget, 6000} {
			out, err := c.run("--format", format, "--budget", strconv.Itoa(budget))
			if err != nil {
				return "", fmt.Errorf("%s in %d tokens: %w", format, budget, err)
			}
			if runs++; session.CountTokens(string(out)) > budget {
				over++
			}
		}
	}
	return fmt.Sprintf("%d of %d", over, runs), nil
}
