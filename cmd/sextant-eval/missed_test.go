package main

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
)

func TestMissedClaimsCountsTheUsersThatGetAVerdict(t *testing.T) {
	repos := t.TempDir()
	t.Setenv("SEXTANT_CACHE_DIR", t.TempDir())
	commit := func(name string, texts map[string]string) {
		dir := filepath.Join(repos, name)
		git := func(args ...string) {
			if out, err := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...).CombinedOutput(); err != nil {
				t.Fatalf("git %v: %v\n%s", args, err, out)
			}
		}
		git("init", "-q", dir)
		for path, text := range texts {
			save(t, filepath.Join(dir, path), text)
		}
		git("-C", dir, "add", "-A")
		git("-C", dir, "commit", "-qm", "Start")
	}
	commit("shop", map[string]string{
		"go.mod": "module shop\n\ngo 1.22\n",
		"pay.go": "package shop\n\nfunc pay(amount, fee int) {}",
		"a.go":   "package shop\n\nfunc a() { pay(1, 2) }\n",
		"b.go":   "package shop\n\nvar b = pay\n",
	})
	commit("till", map[string]string{
		"till.py":    "class Till:\n    def ring_up(self): pass\n",
		"bound.py":   "from till import Till\nTill().ring_up()\n",
		"unbound.py": "def sell(till): till.ring_up()\n",
		"comment.py": "x = 1  # ring_up\n",
	})
	out := mustExecute(t, "missed-claims", "--repos", repos, "--answers", t.TempDir(), "--misses", "shop:go", "till")
	for _, want := range []string{
		`shop +go +rename a function +1 +2 +100\.0 +100\.0 +0`,
		`shop +go +add a parameter +1 +1 +100\.0 +100\.0 +0`,
		`shop +go +remove a parameter +1 +1 +100\.0 +100\.0 +0`,
		`till +spelled +rename a function +1 +2 +50\.0 +100\.0 +0`,
		`possibly broken\trename a function ring_up \(till.py:2\)\tunbound.py:1\t`,
	} {
		if !regexp.MustCompile(want).MatchString(out) {
			t.Errorf("no %s in\n%s", want, out)
		}
	}
}
