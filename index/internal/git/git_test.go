//go:build unix

package git

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// trapScript makes a repository in which every configurable program leaves a
// file called "ran" beside the work tree.
const trapScript = `
set -e
printf '#!/bin/sh\ntouch "%s/ran"\n' "$PWD" > trap; chmod +x trap; trap=$PWD/trap
git init -q repo; cd repo
git config user.name test; git config user.email test@example.com
printf 'a filter=plain diff=d\nb filter=odd=name\n' > .gitattributes
echo one > a; echo one > b; git add .; git commit -qm first
signed=$(git cat-file commit HEAD | awk '/^$/ && !done { print "gpgsig -----BEGIN PGP SIGNATURE-----"; done = 1 } 1')
git update-ref HEAD "$(echo "$signed" | git hash-object -t commit -w --stdin)"
echo two > a; echo two > b; touch -t 200001010000 .gitattributes
for key in core.fsmonitor core.pager diff.external diff.d.textconv gpg.program filter.plain.clean filter.odd=name.clean; do
	git config "$key" "$trap"
done
git config filter.plain.required true; git config log.showSignature true
mkdir -p .git/hooks; cp "$trap" .git/hooks/post-index-change
`

func TestConfiguredProgramsDoNotRun(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	setup := exec.Command("sh", "-c", trapScript)
	setup.Dir = dir
	if out, err := setup.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	repo, mark := filepath.Join(dir, "repo"), filepath.Join(dir, "ran")
	indexBefore, _ := os.ReadFile(filepath.Join(repo, ".git", "index"))

	commands := [][]string{{"ls-files", "-m"}, {"status", "--porcelain"}, {"diff", "HEAD"}, {"log", "-p"}}
	for _, args := range commands {
		if out, err := Output(t.Context(), repo, args...); err != nil || len(out) == 0 {
			t.Errorf("git %v printed %q: %v", args, out, err)
		}
		if os.Remove(mark) == nil {
			t.Errorf("git %v ran a configured program", args)
		}
	}
	if indexAfter, err := os.ReadFile(filepath.Join(repo, ".git", "index")); err != nil || !bytes.Equal(indexBefore, indexAfter) {
		t.Errorf("git's index was rewritten (%v)", err)
	}
	for _, args := range commands {
		_ = exec.Command("git", append([]string{"-C", repo}, args...)...).Run() // only the mark matters
		if os.Remove(mark) != nil {
			t.Errorf("plain git %v runs no program either, so this test proves nothing", args)
		}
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
