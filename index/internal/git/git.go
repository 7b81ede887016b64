// Package git runs the git program on a repository that is not trusted.
//
// A repository's own configuration can name programs: a file system monitor,
// hooks, filters, diff drivers, a signature checker, a transport. Opening a
// workspace must run none of them, so every call to git goes through here.
package git

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// safeOptions come before every subcommand. They turn off the programs that git
// would start, the writing of its index, and settings that change its output.
var safeOptions = []string{
	"--no-pager",
	"--no-optional-locks",
	"-c", "core.fsmonitor=",
	"-c", "core.hooksPath=" + os.DevNull,
	"-c", "core.quotePath=false",
	"-c", "color.ui=false",
	"-c", "diff.autoRefreshIndex=false",
	"-c", "log.mailmap=false",
	"-c", "log.showSignature=false",
}

// emptyVariable is an environment variable with no value, for --config-env.
const emptyVariable = "SEXTANT_EMPTY"

var safeVariables = []string{
	"GIT_ALLOW_PROTOCOL=", // stops a fetch in a git too old to know GIT_NO_LAZY_FETCH
	"GIT_NO_LAZY_FETCH=1",
	"GIT_TERMINAL_PROMPT=0",
	"LC_ALL=C",
	emptyVariable + "=",
}

// redirecting holds the variables that would point git at another repository
// or change what an argument means. A git hook inherits several of them.
var redirecting = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX",
	"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_NAMESPACE",
	"GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS",
}

// Command prepares "git args..." in dir; args start with the subcommand. The
// command runs none of the repository's configured programs, takes no lock
// and never fetches.
func Command(ctx context.Context, dir string, args ...string) *exec.Cmd {
	options := slices.Clone(safeOptions)
	if len(args) > 0 {
		if comparesWorkTree(args) {
			options = append(options, withoutFilters(ctx, dir)...)
		}
		args = slices.Concat(args[:1], safeFlags(args[0]), args[1:])
	}
	cmd := exec.CommandContext(ctx, "git", append(options, args...)...)
	cmd.Dir = dir
	cmd.Env = append(slices.DeleteFunc(cmd.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(redirecting, name)
	}), safeVariables...)
	return cmd
}

// Output runs [Command] and returns what it printed. The error holds git's
// complaint, and wraps [exec.ErrNotFound] without git.
func Output(ctx context.Context, dir string, args ...string) ([]byte, error) {
	return OutputFor(ctx, dir, nil, args...)
}

// OutputFor is [Output] for a command that reads its standard input.
func OutputFor(ctx context.Context, dir string, input io.Reader, args ...string) ([]byte, error) {
	cmd := Command(ctx, dir, args...)
	cmd.Stdin = input
	return run(ctx, cmd)
}

// OutputWithIndex is [Output] with another file in the place of git's index, unless
// indexFile is "".
func OutputWithIndex(ctx context.Context, dir, indexFile string, args ...string) ([]byte, error) {
	cmd := Command(ctx, dir, args...)
	if indexFile != "" {
		cmd.Env = append(cmd.Env, "GIT_INDEX_FILE="+indexFile)
	}
	return run(ctx, cmd)
}

func run(ctx context.Context, cmd *exec.Cmd) ([]byte, error) {
	// Git flushes a pipe after each record. Waking the reader so often adds half to the time of a long log.
	cmd.Env = append(cmd.Env, "GIT_FLUSH=0")
	out, err := cmd.Output()
	if err == nil {
		return out, nil
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		if need := neededVersion(string(exit.Stderr)); need != "" {
			return nil, fmt.Errorf("git is too old: %s (%w)", need, err)
		}
		return nil, fmt.Errorf("git: %s (%w)", complaint(string(exit.Stderr)), err)
	}
	return nil, fmt.Errorf("git: %w", err)
}

// neededVersion tells from git's refusal of an option which version has it, or returns "".
// No subcommand is given an option that is newer than the first of these.
func neededVersion(stderr string) string {
	switch line, _, _ := strings.Cut(strings.ToLower(stderr), "\n"); {
	case line == "unknown option: --no-optional-locks":
		return "Sextant needs version 2.15 or later"
	case strings.HasPrefix(line, "unknown option: --config-env"):
		return `a filter with "=" in its name can be turned off only in version 2.31 or later`
	}
	return ""
}

// complaint puts git's first few lines on one. They hold the cause, and for a folder
// that git does not trust, the command that mends it.
func complaint(stderr string) string {
	const maxLines = 4
	var lines []string
	for line := range strings.Lines(stderr) {
		if strings.HasPrefix(line, "usage:") || len(lines) == maxLines {
			break
		}
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, " ")
}

// safeFlags turns off diff drivers, and the descent into submodules, where
// another configuration would apply.
func safeFlags(subcommand string) []string {
	switch subcommand {
	case "log", "show", "diff-tree":
		return []string{"--no-ext-diff", "--no-textconv"}
	case "diff", "diff-files", "diff-index":
		return []string{"--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty"}
	case "status":
		return []string{"--ignore-submodules=dirty"}
	}
	return nil
}

// comparesWorkTree reports whether git may hash files of the work tree, which
// sends them through the configured filters.
func comparesWorkTree(args []string) bool {
	switch args[0] {
	case "status", "diff", "diff-files", "diff-index":
		return true
	case "ls-files":
		return slices.Contains(args, "-m") || slices.Contains(args, "--modified")
	}
	return false
}

// withoutFilters returns options that blank every configured filter. Git has
// no one switch for this.
func withoutFilters(ctx context.Context, dir string) []string {
	// The command fails when there are no filters.
	keys, _ := Output(ctx, dir, "config", "-z", "--name-only", "--get-regexp", `^filter\..*\.(clean|smudge|process|required)$`)
	var options []string
	for key := range strings.FieldsFuncSeq(string(keys), func(r rune) bool { return r == 0 }) {
		if strings.Contains(key, "=") { // which -c would split at
			options = append(options, "--config-env="+key+"="+emptyVariable)
		} else {
			options = append(options, "-c", key+"=")
		}
	}
	return options
}
