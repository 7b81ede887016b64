//go:build unix

package git

import (
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/creack/pty"
)

// trapScript makes a repository in which every configurable program is a trap. When one is
// run, it leaves a file of its own name in the folder "ran", beside the work tree.
const trapScript = `
set -e
top=$PWD; mkdir ran traps
arm() { printf '#!/bin/sh\ntouch "%s/ran/%s"\n' "$top" "$1" > "$2"; chmod +x "$2"; }
git init -q repo; cd repo
git config user.name test; git config user.email test@example.com
printf 'a filter=plain diff=d\nb filter=odd=name\n' > .gitattributes
echo one > a; echo one > b; git add .; git commit -qm first
signed=$(git cat-file commit HEAD | awk '/^$/ && !done { print "gpgsig -----BEGIN PGP SIGNATURE-----"; done = 1 } 1')
git update-ref HEAD "$(echo "$signed" | git hash-object -t commit -w --stdin)"
echo two > a; echo two > b; touch -t 200001010000 .gitattributes
for key in "$@"; do
	case $key in
	hook) mkdir -p .git/hooks; arm hook .git/hooks/post-index-change ;;
	*) arm "$key" "$top/traps/$key"; git config "$key" "$top/traps/$key" ;;
	esac
done
git config filter.plain.required true; git config log.showSignature true
`

var traps = []string{
	"core.fsmonitor", "core.pager", "diff.d.textconv", "diff.external",
	"filter.odd=name.clean", "filter.plain.clean", "filter.plain.smudge", "gpg.program", "hook",
}

// runOnTerminal runs cmd with a terminal for its output, without which git starts no pager.
func runOnTerminal(t *testing.T, cmd *exec.Cmd) error {
	screen, terminal, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = terminal.Close(), screen.Close() }()
	go func() { _, _ = io.Copy(io.Discard, screen) }()
	cmd.Stdout = terminal
	return cmd.Run()
}

func TestConfiguredProgramsDoNotRun(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_PAGER", "")                        // so that it is restored afterwards
	if err := os.Unsetenv("GIT_PAGER"); err != nil { // it would overrule core.pager
		t.Fatal(err)
	}
	setup := exec.Command("sh", append([]string{"-c", trapScript, "sh"}, traps...)...)
	setup.Dir = dir
	if out, err := setup.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	ran := func() (names []string) {
		entries, _ := os.ReadDir(filepath.Join(dir, "ran"))
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
		return names
	}
	repo := filepath.Join(dir, "repo")
	indexBefore, _ := os.ReadFile(filepath.Join(repo, ".git", "index"))

	commands := [][]string{{"ls-files", "-m"}, {"status", "--porcelain"}, {"diff", "HEAD"}, {"log", "-p"}}
	for _, args := range commands {
		if out, err := Output(t.Context(), repo, args...); err != nil || len(out) == 0 {
			t.Errorf("git %v printed %q: %v", args, out, err)
		}
		if err := runOnTerminal(t, Command(t.Context(), repo, args...)); err != nil {
			t.Errorf("git %v on a terminal: %v", args, err)
		}
		if names := ran(); len(names) > 0 {
			t.Fatalf("git %v ran %q", args, names)
		}
	}
	if indexAfter, err := os.ReadFile(filepath.Join(repo, ".git", "index")); err != nil || !bytes.Equal(indexBefore, indexAfter) {
		t.Errorf("git's index was rewritten (%v)", err)
	}

	// Plain git must spring every trap, or the checks above prove nothing about that one.
	// A trap may make git fail or stop early, so each command is also run without the pager
	// and the monitor, which come first.
	for _, args := range commands {
		_ = exec.Command("git", append([]string{"-C", repo, "-c", "core.fsmonitor="}, args...)...).Run()
		_ = runOnTerminal(t, exec.Command("git", append([]string{"-C", repo}, args...)...))
	}
	if names := ran(); !slices.Equal(names, traps) {
		t.Errorf("plain git ran only %q of %q", names, traps)
	}
}

func TestInheritedRepositoryIsIgnored(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("GIT_DIR", filepath.Join(dir, "elsewhere"))
	if _, err := Output(t.Context(), dir, "init", "-q"); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(filepath.Join(dir, ".git")); err != nil {
		t.Errorf("git followed GIT_DIR: %v", err)
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	if _, err := Output(t.Context(), t.TempDir(), "no-such-verb"); err == nil || !strings.Contains(err.Error(), "no-such-verb") {
		t.Errorf("error = %v, want git's complaint", err)
	}
	t.Setenv("PATH", "")
	if _, err := Output(t.Context(), t.TempDir(), "version"); !errors.Is(err, exec.ErrNotFound) {
		t.Errorf("error = %v, want exec.ErrNotFound", err)
	}
}

func TestAComplaintKeepsItsRemedy(t *testing.T) {
	got := complaint("fatal: detected dubious ownership\nTo add an exception, call:\n\n\tgit config --global --add safe.directory /a\n")
	if !strings.HasSuffix(got, "call: git config --global --add safe.directory /a") {
		t.Errorf("got %q", got)
	}
}

func TestAnOldGitIsNamedAsTheCause(t *testing.T) {
	dir := t.TempDir()
	const oldGit = "#!/bin/sh\necho 'Unknown option: --no-optional-locks' >&2; exit 129\n"
	if err := os.WriteFile(filepath.Join(dir, "git"), []byte(oldGit), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir)
	if _, err := Output(t.Context(), dir, "ls-files"); err == nil || !strings.Contains(err.Error(), "needs version 2.15") {
		t.Errorf("error %v, want the version that is needed", err)
	}
}
