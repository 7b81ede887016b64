package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"sextant/engine/answer"
	"sextant/engine/session"
)

const referenceHelp = `REF is a name (PayoutService), a qualified name (PayoutService.refund,
billing::refund), a path or the end of one, an id (fn:billing.py:refund), or a
route ("GET /api/books/{id}") or other key.`

// nodeFlags are the flags of the commands that take a reference.
type nodeFlags struct {
	strategy      string
	noInteractive bool
}

func (f *nodeFlags) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.strategy, "strategy", "", "settle an ambiguity by `S`: prefer-source (default), interactive, first-match or strict")
	cmd.Flags().BoolVar(&f.noInteractive, "no-interactive", false, "never ask")
	cmd.Args = func(_ *cobra.Command, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf("give one name, path or id, not %d", len(args))
		}
		return nil
	}
}

// request opens the workspace, and reads the reference and the flags.
func (f *nodeFlags) request(a *app, typed string) (*workspace, session.NodeRequest, error) {
	w, err := a.openWorkspace()
	if err != nil {
		return nil, session.NodeRequest{}, err
	}
	req := session.NodeRequest{Reference: w.fromShell(typed), Strategy: answer.Strategy(f.strategy), Scope: w.scope}
	if !f.noInteractive && a.log.terminal && term.IsTerminal(int(a.stdin.Fd())) {
		req.Choose = func(candidates []answer.Node) (int, error) {
			choices := make([]string, len(candidates))
			for i, n := range candidates {
				choices[i] = fmt.Sprintf("%s  %s  %s", n.Qualified(), describeKind(n), w.location(n.Folder, n.Path, n.Line))
			}
			return pick(a.stdin, a.log, fmt.Sprintf("Which %s?", req.Reference), choices)
		}
	}
	return w, req, nil
}

// fromShell turns "./a.py", "../a.py" and absolute names into the id of that one
// file. Other references are left as they are.
func (w *workspace) fromShell(reference string) string {
	name := reference
	if slashed := filepath.ToSlash(name); strings.HasPrefix(slashed, "./") || strings.HasPrefix(slashed, "../") {
		name = filepath.Join(w.shellBase(), name)
	} else if !filepath.IsAbs(name) {
		return reference
	}
	if info, err := os.Stat(name); err == nil && !info.IsDir() {
		for _, folder := range w.Folders() {
			if path, inside := folder.Root().PathOf(name); inside {
				return "mod:" + answer.InFolder(folder.Name(), path)
			}
		}
	}
	return reference
}

func (a *app) nodeCommand() *cobra.Command {
	var flags nodeFlags
	cmd := &cobra.Command{
		Use:   "node REF",
		Short: "Find the definition that a name means, source before tests",
		Long: `Find the definition or the file that a reference means. Source wins over a
test of the same name, and the other matches are listed too.

` + referenceHelp,
		Example: `  sextant node PayoutService
  sextant node PayoutService.refund --strategy strict --json
  sextant node refund --strategy interactive`,
	}
	flags.addFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		w, req, err := flags.request(a, args[0])
		if err != nil {
			return err
		}
		result, err := w.FindNode(cmd.Context(), req)
		if err != nil {
			return err
		}
		result.Reference = args[0]
		defer a.warn(result.Warnings...)
		if a.json {
			return cmp.Or(a.out.json(result), unresolved(result))
		}
		printNodeResult(a.out, w, result)
		return unresolved(result)
	}
	return cmd
}

// unresolved returns the error for a result with no node.
func unresolved(result *answer.Lookup) error {
	switch {
	case result.Node != nil:
		return nil
	case result.Ambiguous:
		return &exitError{fmt.Errorf("%q is ambiguous: use a qualified name or one of the ids", result.Reference), exitAmbiguous}
	case len(result.Suggestions) > 0:
		return notFound("nothing matches %q; did you mean %s?", result.Reference, strings.Join(result.Suggestions, ", "))
	}
	return notFound("nothing matches %q", result.Reference)
}

func printNodeResult(p *printer, w *workspace, result *answer.Lookup) {
	if result.Node == nil {
		for _, n := range result.Candidates() {
			p.line("%s  %s  %s", w.location(n.Folder, n.Path, n.Line), cyan.of(fullID(n)), faint.of(describeKind(n)))
		}
		if listed := len(result.Candidates()); listed < result.Total {
			p.line("%s", faint.of(fmt.Sprintf("… and %d more", result.Total-listed)))
		}
		return
	}

	n := *result.Node
	p.line("%s  %s  %s", bold.of(w.location(n.Folder, n.Path, n.Line)), cyan.of(shortName(n)), faint.of(describeMatch(n)))
	if result.Total == 1 {
		return
	}
	heading := fmt.Sprintf("Other matches (%d)", result.Total-1)
	const fewAlternatives = 5
	shown := result.Alternatives[:min(len(result.Alternatives), fewAlternatives)]
	if result.Ambiguous {
		heading = "Ambiguous. " + heading
		shown = result.Alternatives[:min(len(result.Alternatives), max(len(result.Candidates()), fewAlternatives))]
	}
	p.line("")
	p.line("%s", bold.of(heading))
	for _, n := range shown {
		p.line("  %s  %s  %s", w.location(n.Folder, n.Path, n.Line), cyan.of(shortName(n)), faint.of(describeMatch(n)))
	}
	if rest := result.Total - 1 - len(shown); rest > 0 {
		p.line("  %s", faint.of(fmt.Sprintf("… and %d more", rest)))
	}
}

// fullID returns an id that also says which folder its path is in.
func fullID(n answer.Node) string {
	return strings.Replace(n.ID, ":"+n.Path, ":"+answer.InFolder(n.Folder, n.Path), 1)
}

// shortName is what to call a node beside its location.
func shortName(n answer.Node) string {
	if n.IsFile() {
		return n.Name
	}
	return n.Qualified()
}

func describeKind(n answer.Node) string {
	if n.Uncertain {
		n.Kind = "uncertain " + n.Kind
	}
	if n.IsTest {
		return "test " + n.Kind
	}
	return n.Kind
}

func describeMatch(n answer.Node) string {
	return fmt.Sprintf("%s, %s %d", describeKind(n), n.Match, n.Score)
}
