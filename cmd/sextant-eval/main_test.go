package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"sextant/engine/eval"
)

func execute(t *testing.T, args ...string) (string, error) {
	var out bytes.Buffer
	root := newRoot()
	root.SetArgs(args)
	root.SetOut(&out)
	root.SetErr(io.Discard)
	err := root.ExecuteContext(t.Context())
	return out.String(), err
}

func mustExecute(t *testing.T, args ...string) string {
	t.Helper()
	out, err := execute(t, args...)
	if err != nil {
		t.Fatalf("%v: %v", args, err)
	}
	return out
}

func save(t *testing.T, name, text string) string {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return name
}

// project makes a repository in which each commit changes the file that it names,
// but for the last, whose subject is about another file.
func project(t *testing.T, dir string) {
	git := func(args ...string) {
		cmd := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
		cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("git %v: %v\n%s", args, err, out)
		}
	}
	write := func(topic string, limit int) {
		save(t, filepath.Join(dir, topic+".py"), fmt.Sprintf("import os\n\ndef send_%s():\n    return %d\n", topic, limit))
	}
	commit := func(subject string) {
		git("-C", dir, "add", "-A")
		git("-C", dir, "commit", "-qm", subject)
	}
	git("init", "-q", dir)
	topics := []string{"invoice", "parcel", "coupon"}
	for _, topic := range append(topics, "ledger") {
		write(topic, 0)
	}
	commit("Start the whole project")
	for _, topic := range topics {
		write(topic, 1)
		commit("Raise the limit of send_" + topic + " (#12)")
	}
	write("parcel", 2)
	commit("Bump version to 2.0")
	write("ledger", 1)
	commit("Lower the limit of send_invoice")
}

func TestMineMeasureAndFit(t *testing.T) {
	t.Setenv("SEXTANT_CACHE_DIR", t.TempDir())
	repos, mined := t.TempDir(), ""
	for _, name := range []string{"north", "south"} {
		project(t, filepath.Join(repos, name))
		mined += mustExecute(t, "mine", filepath.Join(repos, name))
	}
	if want := `"goal":"Raise the limit of send_coupon","files":["coupon.py"],"lines":{"coupon.py":[4]}`; strings.Count(mined, "\n") != 8 || !strings.Contains(mined, want) {
		t.Fatalf("want 8 cases, one with %s:\n%s", want, mined)
	}
	caseFile := save(t, filepath.Join(repos, "mined.jsonl"), mined)
	offTopic := save(t, filepath.Join(repos, "other.txt"), "# a comment\nBake a cake\n")
	signals := filepath.Join(repos, "signals")

	// Three cases in four are right.
	scored := regexp.MustCompile(`(?m)^mined +8 +75\.0 `)
	out := mustExecute(t, "accuracy", "--repos", repos, "--signals", signals, "--off-topic", offTopic, "--misses", caseFile)
	if !scored.MatchString(out) || !regexp.MustCompile(`(?m)^other +2 [- ]+100\.0 `).MatchString(out) || strings.Count(out, "Lower the limit") != 2 {
		t.Errorf("accuracy:\n%s", out)
	}
	if out := mustExecute(t, "fit", "--signals", signals, "--hold-out"); !strings.Contains(out, "  south") {
		t.Errorf("held out:\n%s", out)
	}

	var texts [2][]byte
	for i := range texts {
		name := filepath.Join(repos, "weights.json")
		mustExecute(t, "fit", "--signals", signals, "--out", name)
		texts[i], _ = os.ReadFile(name)
	}
	var fitted eval.Table
	if err := json.Unmarshal(texts[0], &fitted); err != nil || !bytes.Equal(texts[0], texts[1]) {
		t.Fatalf("two fits differ, or cannot be read: %v", err)
	}
	for _, profile := range eval.Profiles {
		if kept := *fitted[profile] == *eval.Fitted()[profile]; kept != profile.Model {
			t.Errorf("%s: built-in weights kept is %v", profile, kept)
		}
	}

	name := filepath.Join(repos, "weights.json")
	mustExecute(t, "fit", "--signals", signals, "--only", "size", "--out", name)
	if text, _ := os.ReadFile(name); json.Unmarshal(text, &fitted) != nil {
		t.Fatalf("cannot read %s", text)
	}
	for _, profile := range eval.Profiles {
		for s, spec := range eval.FileSpecs {
			f := spec.Factors[0]
			if kept := fitted[profile].Files[f][s] == eval.Fitted()[profile].Files[f][s]; kept != (spec.Group != "size") {
				t.Errorf("%s: with --only, the weight of %s kept is %v", profile, spec.Name, kept)
			}
		}
	}
}

func TestDrawnCasesAreAnswered(t *testing.T) {
	t.Setenv("SEXTANT_CACHE_DIR", t.TempDir())
	repos := t.TempDir()
	dir := filepath.Join(repos, "north")
	if err := os.MkdirAll(filepath.Join(dir, "locales"), 0o755); err != nil {
		t.Fatal(err)
	}
	save(t, filepath.Join(dir, "locales", "en.json"), `{"cart": {"k1": "{name} has nothing to pay", "k2": "This one is shown twice"}}`)
	save(t, filepath.Join(dir, "one.js"), `t("cart.k1"); t("cart.k2")`)
	save(t, filepath.Join(dir, "two.js"), `t("cart.k2"); wait(process.env.SHOP_DELAY, "Please come back in the morning")`)
	save(t, filepath.Join(dir, "api.py"), "@app.get('/carts/{id}')\ndef show(id):\n    pass\n")
	project(t, dir)
	list := save(t, filepath.Join(repos, "list"), `{"method": "GET", "path": "/carts/{id}", "handler": "show"}`)

	drawn := ""
	for kind, file := range map[string]string{"messages": "one.js", "literals": "two.js", "variables": "two.js", "urls": "api.py"} {
		out := mustExecute(t, "draw", kind, dir, "--list", list)
		if drawn += out; strings.Count(out, "\n") != 1 || !strings.Contains(out, `"files":["`+file+`"]`) || strings.Contains(out, "{name}") {
			t.Errorf("%s: want one case for %s:\n%s", kind, file, out)
		}
	}
	out := mustExecute(t, "accuracy", "--repos", repos, save(t, filepath.Join(repos, "drawn.jsonl"), drawn))
	if !regexp.MustCompile(`(?m)^drawn +4 +100\.0 `).MatchString(out) {
		t.Errorf("accuracy:\n%s", out)
	}
}

func TestBadCasesAreNamed(t *testing.T) {
	t.Setenv("SEXTANT_CACHE_DIR", t.TempDir())
	repos := t.TempDir()
	project(t, filepath.Join(repos, "north"))
	for text, want := range map[string]string{
		"\n{":                            "cases.jsonl:2",
		"":                               "has no cases",
		`{"repo":"north","commit":"ab"}`: "the goal is empty",
		`{"repo":"north","commit":"abcdef12","goal":"x"}`: "commit abcdef12",
		`{"repo":"west","commit":"HEAD","goal":"x"}`:      "west",
	} {
		_, err := execute(t, "accuracy", "--repos", repos, save(t, filepath.Join(repos, "cases.jsonl"), text))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
