package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"sextant/engine/session"
)

// usageError turns a complaint of cobra's into one line with a way forward.
func usageError(cmd *cobra.Command, err error) error {
	problem := strings.Join(strings.Fields(err.Error()), " ")
	if _, unknown := errors.AsType[*pflag.NotExistError](err); unknown && strings.Contains(cmd.Use, " ") {
		problem += `; if that is not a flag, put "--" before it`
	}
	return badInput("%s (see %s --help)", problem, cmd.CommandPath())
}

// protectDashedText moves behind a "--" the arguments that start with a dash
// but are plainly prose, such as "--force is ignored" or "- [ ] Add a login".
func protectDashedText(root *cobra.Command, args []string) []string {
	cmd, _, err := root.Find(args)
	if err != nil || cmd == root {
		return args
	}
	lookup := func(arg string) *pflag.Flag {
		if name, long := strings.CutPrefix(arg, "--"); long {
			return cmd.Flag(name)
		} else if len(arg) == 2 && arg[0] == '-' {
			return cmd.Flags().ShorthandLookup(arg[1:])
		}
		return nil
	}

	var kept, text, rest []string
	for i := 0; i < len(args); i++ {
		arg := args[i]
		name, _, hasValue := strings.Cut(arg, "=")
		flag := lookup(name)
		switch {
		case arg == "--":
			rest, i = args[i+1:], len(args)
		case flag != nil && flag.NoOptDefVal == "" && !hasValue && i+1 < len(args):
			kept = append(kept, arg, args[i+1])
			i++
		case flag == nil && strings.HasPrefix(arg, "-") && strings.ContainsFunc(arg, unicode.IsSpace):
			text = append(text, arg)
		default:
			kept = append(kept, arg)
		}
	}
	if len(text) == 0 {
		return args
	}
	return slices.Concat(kept, []string{"--"}, text, rest)
}

// goalHelp is for the help of each command that takes a goal.
const goalHelp = `GOAL is a sentence or a whole issue. Give it as text, as - to read standard
input, or with --file.`

// A goalSource is where a command's GOAL comes from, and what steers its answer.
type goalSource struct {
	file string // after read, an absolute path or ""
	steeringFlags
}

func (g *goalSource) addFlag(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&g.file, "file", "f", "", "read the goal from `PATH`")
	g.addSteeringFlags(cmd)
}

// read opens the workspace, and returns the goal as clean text. Several arguments
// are the words of one goal that was not quoted.
func (g *goalSource) read(a *app, args []string) (*workspace, session.Goal, error) {
	w, err := a.openWorkspace()
	if err != nil {
		return nil, session.Goal{}, err
	}
	raw, err := g.readBytes(a, args)
	if err != nil {
		return nil, session.Goal{}, err
	}
	text, garbled, err := w.FormatOf(g.file).Decode(raw)
	if err != nil {
		return nil, session.Goal{}, badInput("cannot read the goal: %w", err)
	} else if garbled != "" {
		a.warn("some characters of the goal could not be read: " + garbled)
	}
	read := session.Goal{
		Text:     strings.TrimRightFunc(strings.ReplaceAll(string(text), "\r\n", "\n"), unicode.IsSpace),
		Steering: g.steering(w),
	}
	if g.file != "" {
		read.Origin = &session.Origin{Path: g.file, End: len(text)}
	}
	return w, read, nil
}

func (g *goalSource) readBytes(a *app, args []string) ([]byte, error) {
	source := a.stdin
	switch {
	case g.file != "" && len(args) > 0:
		return nil, badInput("give the goal as text or with --file, not both")
	case g.file == "" && len(args) == 0:
		return nil, badInput("no goal: give it as text, as - for standard input, or with --file PATH")
	case g.file == "-":
		g.file = ""
	case g.file != "":
		file, err := a.openNamed(g.file)
		if err != nil {
			return nil, badInput("cannot read the goal: %w", err)
		}
		defer func() { _ = file.Close() }()
		source = file
		g.file, _ = filepath.Abs(file.Name()) // it is only the goal's origin, so an error does no harm
	case !slices.Equal(args, []string{"-"}):
		return []byte(strings.Join(args, " ")), nil
	}

	const maxEncodedSize = 2*session.MaxGoalSize + 2 // in UTF-16, with its mark
	raw, err := io.ReadAll(io.LimitReader(source, maxEncodedSize+1))
	if err != nil {
		return nil, badInput("cannot read the goal: %w", err)
	}
	if len(raw) > maxEncodedSize {
		return nil, badInput("%w", session.ErrGoalTooLarge)
	}
	return raw, nil
}

// openNamed opens a file that was named from the current folder or from -C.
func (a *app) openNamed(name string) (*os.File, error) {
	file, err := os.Open(name)
	if err == nil || filepath.IsAbs(name) {
		return file, err
	}
	for _, dir := range a.dirs {
		if file, err := os.Open(filepath.Join(dir, name)); err == nil {
			return file, nil
		}
	}
	return nil, err
}

// given returns a flag's value, or nil if the flag was left out, so that the
// settings decide.
func given[T any](cmd *cobra.Command, name string, value T) *T {
	if !cmd.Flags().Changed(name) {
		return nil
	}
	return &value
}

// flagOfField names the flag that sets each field of a session's requests.
var flagOfField = map[string]string{
	"budget": "--budget", "context": "--context", "depth": "--depth", "kind": "--kind", "limit": "--limit",
	"minConfidence": "--min-confidence", "scope": "--scope", "strategy": "--strategy", "type": "--type",
	"to": "--to", "base": "--base", "diff": "--diff", "staged": "--staged", "exclude": "--exclude", "like": "--like", "rerank": "--rerank",
}

// blameFlag rewords the session's complaint about a field as one about its flag.
func blameFlag(field, complaint string) string {
	flag, ok := flagOfField[field]
	if !ok {
		return complaint
	}
	if rest, named := strings.CutPrefix(complaint, field); named {
		return flag + rest
	}
	return flag + ": " + complaint
}
