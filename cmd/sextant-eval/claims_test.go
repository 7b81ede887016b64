package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// The second commit breaks a caller and the third mends it, so the run of both is sound.
func TestFalseClaimsCountsCommitsAndRunsApart(t *testing.T) {
	repos := t.TempDir()
	t.Setenv("SEXTANT_CACHE_DIR", t.TempDir())
	dir := filepath.Join(repos, "shop")
	git := func(args ...string) {
		cmd := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
		cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("git %v: %v\n%s", args, err, out)
		}
	}
	git("init", "-q", dir)
	for _, names := range [][2]string{{"pay", "pay"}, {"charge", "pay"}, {"charge", "charge"}} {
		save(t, filepath.Join(dir, "lib.py"), "def "+names[0]+"():\n    pass\n")
		save(t, filepath.Join(dir, "use.py"), "from lib import "+names[1]+"\n")
		git("-C", dir, "add", "-A")
		git("-C", dir, "commit", "-qm", "Change a name")
	}
	out := mustExecute(t, "false-claims", "--repos", repos, "--run", "2", "shop")
	const claim = " broken: use.py:1:17: imports `pay`, which was renamed to `charge` (lib.py)\n"
	if strings.Count(out, claim) != 1 || !regexp.MustCompile(`all +2 +1 +0 +2 +0 +0 +0\n`).MatchString(out) {
		t.Error(out)
	}
}
