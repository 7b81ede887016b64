package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"sextant/cmd/sextant-eval/internal/cases"
	"sextant/engine/answer"
	"sextant/engine/eval"
	"sextant/index"
)

// negations are the wordings that the cases take in turn.
var negations = []string{
	"%s, not in %s", "%s, except %s", "%s. Don't touch %s", "%s without changing %s", "%s (not in `%s`)",
	"%s not in %s", "%s\n\nPlease leave %s alone.", "%s. The problem isn't in %s.", "%s, but do not modify %s", "%s except in %s",
}

func exclusionCommand() *cobra.Command {
	var flags walkFlags
	cmd := &cobra.Command{
		Use:   "exclusion CASES.jsonl...",
		Short: "Rule out each case's first wrong file, by a flag and by words",
		Long: `Rank each case, and then rank it twice more with its first wrong file ruled out:
as --exclude does, and by a negation at the end of the goal. "gone" is the share of
cases in which that file has left the first five. Each case in which it has not is listed.`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			all, err := cases.Read(args...)
			if err != nil {
				return err
			}
			walker := flags.walker(cmd)
			asItIs := orderTally{name: "as it is"}
			steered, gone := [...]orderTally{{name: "by a flag"}, {name: "by words"}}, [2]share{}
			err = walker.Walk(cmd.Context(), all, func(i int, s *index.Snapshot) error {
				c := all[i]
				ranking, err := eval.Resolve(cmd.Context(), s, walker.Config, c.Request())
				if err != nil {
					return fmt.Errorf("%s: %w", c.ID, err)
				}
				wrong := slices.DeleteFunc(pathsOf(ranking), func(path string) bool { return slices.Contains(c.Files, path) })
				if len(wrong) == 0 {
					return nil // there is nothing to rule out
				}
				asItIs.add(c, pathsOf(ranking))

				byFlag, byWords := c.Request(), c.Request()
				byFlag.Wishes.Exclude = []eval.Entry{{Shown: wrong[0], Text: "/" + wrong[0]}}
				byWords.Goal = fmt.Sprintf(negations[i%len(negations)], c.Goal, wrong[0])
				for way, req := range []eval.Request{byFlag, byWords} {
					if ranking, err = eval.Resolve(cmd.Context(), s, walker.Config, req); err != nil {
						return fmt.Errorf("%s: %w", c.ID, err)
					}
					steered[way].add(c, pathsOf(ranking))
					stays := slices.Contains(pathsOf(ranking), wrong[0])
					if gone[way].count(!stays); stays {
						cmd.Printf("%s: %q stays for %q\n", c.ID, wrong[0], req.Goal)
					}
				}
				return nil
			})
			if err != nil {
				return err
			}
			t := newTable(cmd.OutOrStdout(), "ranked", "n", "Acc@1", "Acc@5", "gone")
			t.row(asItIs.cells()...)
			for way, tally := range steered {
				t.row(append(tally.cells(), gone[way].percent())...)
			}
			return t.Flush()
		},
	}
	flags.register(cmd)
	return cmd
}

func pathsOf(ranking *answer.Ranking) (paths []string) {
	for _, f := range slices.Concat(ranking.Files, ranking.RunnersUp) {
		paths = append(paths, f.Path)
	}
	return paths
}

// An orderTally adds up Acc@1 and Acc@5 for one way to order the files.
type orderTally struct {
	name        string
	first, five share
}

func (t *orderTally) add(c cases.Case, paths []string) {
	isAccurateAt := func(k int) bool {
		right := slices.DeleteFunc(slices.Clone(paths[:min(k, len(paths))]), func(path string) bool { return !slices.Contains(c.Files, path) })
		return len(right) >= min(k, len(c.Files))
	}
	t.first.count(isAccurateAt(1))
	t.five.count(isAccurateAt(5))
}

func (t *orderTally) cells() []string {
	return []string{t.name, fmt.Sprint(t.first.whole), t.first.percent(), t.five.percent()}
}
