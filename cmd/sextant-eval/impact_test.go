package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"sextant/engine/eval"
)

// In these repositories a setting always changes with its reader, and shares a word with it.
func TestImpactLearnsFromOtherRepositories(t *testing.T) {
	repos := t.TempDir()
	t.Setenv("SEXTANT_CACHE_DIR", t.TempDir())
	var lines strings.Builder
	for _, repo := range []string{"north", "south"} {
		dir := filepath.Join(repos, repo)
		git := func(args ...string) string {
			cmd := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
			cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
			out, err := cmd.CombinedOutput()
			if err != nil {
				t.Fatalf("git %v: %v\n%s", args, err, out)
			}
			return strings.TrimSpace(string(out))
		}
		git("init", "-q", dir)
		commit := func(version int, topics ...int) string {
			for _, topic := range topics {
				word := []string{"invoice", "parcel", "coupon"}[topic]
				save(t, filepath.Join(dir, fmt.Sprintf("r%d.py", topic)), fmt.Sprintf("limit = setting('%s', %d)\n", word, version))
				save(t, filepath.Join(dir, fmt.Sprintf("s%d.py", topic)), fmt.Sprintf("%s = %d\n", word, version))
			}
			git("-C", dir, "add", "-A")
			git("-C", dir, "commit", "-qm", "Raise a limit")
			return git("-C", dir, "rev-parse", "HEAD")
		}
		before := commit(0, 0, 1, 2)
		for topic := range 3 {
			after := commit(1, topic)
			fmt.Fprintf(&lines, `{"repo":%q,"commit":%q,"change":%q,"given":["r%d.py"],"files":["s%d.py"]}`+"\n", repo, before, after, topic, topic)
			before = after
		}
	}
	cases, weights := save(t, filepath.Join(repos, "pairs.jsonl"), lines.String()), filepath.Join(repos, "weights.json")
	out := mustExecute(t, "impact", "--repos", repos, "--hold-out", "--out", weights, cases)
	if !regexp.MustCompile(`pairs +companions +as given +6 +100\.0 `).MatchString(out) {
		t.Error(out)
	}
	mined := mustExecute(t, "mine", "--impact", filepath.Join(repos, "north"))
	if pairs := regexp.MustCompile(`"given":\["[rs]\d\.py"\],"files":\["[rs]\d\.py"\]`); len(pairs.FindAllString(mined, -1)) != 3 {
		t.Error(mined)
	}
	var fitted eval.ImpactWeights
	text, _ := os.ReadFile(weights)
	if err := json.Unmarshal(text, &fitted); err != nil || fitted.Companions.Features["shared_words/most"] <= 0 {
		t.Errorf("%v\n%s", err, text)
	}

	mustExecute(t, "impact", "--repos", repos, "--only", "shared_words", "--out", weights, cases)
	text, _ = os.ReadFile(weights)
	if err := json.Unmarshal(text, &fitted); err != nil {
		t.Fatal(err)
	}
	for name, builtIn := range eval.ImpactFitted().Companions.Features {
		if isFitted := fitted.Companions.Features[name] != builtIn; isFitted != strings.HasPrefix(name, "shared_words") {
			t.Errorf("--only shared_words took %s from %v to %v", name, builtIn, fitted.Companions.Features[name])
		}
	}
}
