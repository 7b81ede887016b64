package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"sextant/engine/answer"
	"sextant/engine/config"
	"sextant/engine/session"
)

// rankFlags are the flags of the commands that rank files for a goal.
type rankFlags struct {
	goalSource
	context       string
	changeType    string
	limit         int
	minConfidence float64
	verbose       bool
	rerank        bool
}

func (f *rankFlags) addFlags(cmd *cobra.Command) {
	f.addFlag(cmd)
	flags, defaults := cmd.Flags(), config.Default().Resolve
	flags.StringVar(&f.context, "context", "", "the parent goal, as `TEXT` that counts for less")
	flags.StringVar(&f.changeType, "type", "", "set the change `TYPE`: add_feature, refactor, bug_fix, test, documentation or unknown")
	flags.IntVarP(&f.limit, "limit", "n", defaults.MaxFiles, "list at most `N` files")
	flags.Float64Var(&f.minConfidence, "min-confidence", defaults.MinConfidence, "keep files that score at least `X`, from 0 to 1")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "show the candidates, each file's factors and evidence, and the request of --rerank")
	addRerankFlag(cmd, &f.rerank)
}

// request opens the workspace, and reads the goal and the flags.
func (f *rankFlags) request(a *app, cmd *cobra.Command, args []string) (*workspace, session.ResolveRequest, error) {
	w, g, err := f.read(a, args)
	g.Context, g.Type = f.context, answer.ChangeType(f.changeType)
	return w, session.ResolveRequest{Goal: g, Rerank: f.rerank, Cutoff: session.Cutoff{
		Limit:         given(cmd, "limit", f.limit),
		MinConfidence: given(cmd, "min-confidence", f.minConfidence),
	}}, err
}

func (a *app) resolveCommand() *cobra.Command {
	var flags rankFlags
	cmd := &cobra.Command{
		Use:   "resolve GOAL",
		Short: "Rank the files to change for a goal",
		Long: `Rank the files to change for a goal. Each comes with a confidence from 0 to 1,
a reason, and the functions to look at. Related files follow: the callers,
imports or tests that this kind of change tends to reach.

` + goalHelp,
		Example: `  sextant resolve "Fix the crash when a token has expired"
  sextant resolve --file issue.md --verbose
  sextant resolve "Add a setting to mute alarms" --like DIM_AT_NIGHT --exclude '*.md'
  git log -1 --format=%B | sextant resolve - --json`,
	}
	flags.addFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		w, req, err := flags.request(a, cmd, args)
		if err != nil {
			return err
		}
		result, err := w.Resolve(cmd.Context(), req)
		if err != nil {
			return err
		}
		return a.showResolved(w, result, flags.verbose)
	}
	return cmd
}

func (a *app) showResolved(w *workspace, result *answer.Ranking, verbose bool) error {
	if verbose {
		a.showRequest(result.Rerank)
	}
	if a.json {
		output := struct {
			*answer.Ranking
			Index *answer.Indexing `json:"index,omitempty"`
		}{Ranking: result}
		if verbose {
			output.Index = &result.Index
		}
		if err := a.out.json(output); err != nil {
			return err
		}
	} else {
		if verbose {
			a.out.line("%s %s", faint.of("index:      "), describeIndexing(result.Index))
			printCandidates(a.out, result)
		}
		printSteering(a.out, result.Steering, verbose)
		printFiles(a.out, w, result.Files, result.MinConfidence, verbose)
		printRunnersUp(a.out, w, result.RunnersUp)
		printRelated(a.out, w, result.Related)
	}

	if len(result.Files) > 0 {
		a.warn(result.Warnings...)
		return nil
	}
	if len(result.Warnings) == 0 {
		return notFound("no file matches the goal")
	}
	return notFound("%s", strings.Join(result.Warnings, "; "))
}

func printCandidates(p *printer, result *answer.Ranking) {
	c, weights := result.Candidates, result.Weights
	p.line("%s %s", faint.of("change type:"), string(result.ChangeType))
	p.line("%s %d by text, %d structural; %d passed the threshold of %g",
		faint.of("candidates: "), c.Text, c.Structural, c.Passed, result.MinConfidence)
	p.line("%s %s", faint.of("weights:    "), describeFactors(weights))
	p.line("")
}

func describeFactors(f answer.Factors) string {
	return fmt.Sprintf("semantic %.2f, structural %.2f, recency %.2f, type relevance %.2f",
		f.Semantic, f.Structural, f.Recency, f.TypeRelevance)
}

// printFiles lists ranked files, each with its reason and its best symbols.
func printFiles(p *printer, w *workspace, ranked []answer.RankedFile, threshold float64, verbose bool) {
	const indent = "      "
	for _, file := range ranked {
		tint := green
		if file.Confidence < threshold {
			tint = yellow
		}
		p.line("%s  %s", tint.of(fmt.Sprintf("%.2f", file.Confidence)), bold.of(w.location(file.Folder, file.Path, max(file.Line, 1))))
		if choice := file.ModelChoice; choice != nil {
			p.line(indent+"%s %s", yellow.of(fmt.Sprintf("the model's choice (local rank %d):", file.LocalRank)), choice.Reason)
		}
		p.line(indent+"%s", faint.of(file.Explanation))
		if verbose {
			p.line(indent+"%s", describeFactors(file.Factors))
			for _, fact := range file.Evidence {
				p.line(indent+"- %s", fact)
			}
		}
		for _, symbol := range file.Symbols {
			p.line(indent+"%s  %s", w.location(file.Folder, file.Path, symbol.Line), cyan.of(symbol.Name))
		}
	}
}

// printRunnersUp gives each a line, with its best symbol.
func printRunnersUp(p *printer, w *workspace, files []answer.RankedFile) {
	if len(files) == 0 {
		return
	}
	p.line("")
	p.line("%s %s", bold.of("Runners-up"), faint.of("(below the threshold)"))
	for _, file := range files {
		place := w.location(file.Folder, file.Path, max(file.Line, 1))
		if len(file.Symbols) == 0 {
			p.line("      %s  %s", faint.of(fmt.Sprintf("%.2f", file.Confidence)), place)
		} else {
			p.line("      %s  %s  %s", faint.of(fmt.Sprintf("%.2f", file.Confidence)), place, cyan.of(file.Symbols[0].Name))
		}
	}
}

func printRelated(p *printer, w *workspace, related []answer.RelatedFile) {
	if len(related) == 0 {
		return
	}
	p.line("")
	p.line("%s", bold.of("Related"))
	for _, file := range related {
		p.line("      %s  %s", w.location(file.Folder, file.Path, 1), faint.of(file.Reason))
	}
}
