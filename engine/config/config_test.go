package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

func load(t *testing.T, file, settings string) (Config, error) {
	t.Helper()
	dir := t.TempDir()
	if file != "" {
		if err := os.WriteFile(filepath.Join(dir, FileName), []byte(file), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return Load(dir, []byte(settings))
}

func wantConfig(t *testing.T, file, settings string, want Config) {
	t.Helper()
	got, err := load(t, file, settings)
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("file %q, settings %q: %v (-want +got):\n%s", file, settings, err, diff)
	}
}

func TestNothingSet(t *testing.T) {
	for _, settings := range []string{"", "null", "{}", "[]", `{"sextant": null}`, `{"resolve": [], "nodes": {"strategy": null}}`} {
		wantConfig(t, "", settings, Default())
	}
}

func TestACommentMayBeInAnyEncoding(t *testing.T) {
	want := Default()
	want.Resolve.MaxFiles = 9
	wantConfig(t, "# caf\xe9\n[resolve]\nmax_files = 9 # \x82\xa0\n", "", want)
}

func TestEditorSettingsWinOverTheFile(t *testing.T) {
	const file = `
[resolve]
max_files = 9
min_confidence = 1
[resolve.weights]
semantic = 2
structural = 1
recency = 0
[editor.languages.go]
hover = false
`
	const settings = `{"resolve": {"max_files": 3, "weights": {"type_relevance": 1}},
		"editor": {"goal_lenses": false, "languages": {"go": {"definition": "off"}}}}`
	for _, settings := range []string{settings, `{"sextant": ` + settings + `}`} {
		got, err := load(t, file, settings)
		if err != nil {
			t.Fatal(err)
		}
		if want := (Resolve{1, 3, true, 2, Weights{0.5, 0.25, 0, 0.25}}); got.Resolve != want {
			t.Errorf("resolve = %+v, want %+v", got.Resolve, want)
		}
		want := Default().Editor.Features
		want.GoalLenses = false
		if got := got.Editor.For("python"); got != want {
			t.Errorf("features for Python = %+v, want %+v", got, want)
		}
		want.Hover, want.Definition = false, "off"
		if got := got.Editor.For("go"); got != want {
			t.Errorf("features for Go = %+v, want %+v", got, want)
		}
	}
}

func TestAListReplacesTheEarlierOne(t *testing.T) {
	for settings, exclude := range map[string][]string{`["c"]`: {"c"}, `[]`: {}, `{}`: {}, `null`: {"a", "b"}} {
		want := Default()
		want.Files.Exclude = exclude
		wantConfig(t, "files.exclude = ['a', 'b']", `{"files": {"exclude": `+settings+`}}`, want)
	}
}

func TestEncodings(t *testing.T) {
	const clean = "[files]\n\texclude = [\"café\"]\n"
	want := Default()
	want.Files.Exclude = []string{"café"}
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{
		clean, utf16, "\ufeff" + clean,
		strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"),
	} {
		wantConfig(t, file, "", want)
	}
}

func TestErrorsNameTheSourceAndTheKey(t *testing.T) {
	for file, want := range map[string]string{
		"[resolve]\nmax_file = 3":                  "resolve.max_file: unknown key",
		"[resolv]":                                 "resolv: unknown key",
		"resolve = 3":                              "resolve: want a table, not 3",
		"resolve.max_files = 'five'":               `resolve.max_files: want a whole number from 1 to 1000000, not "five"`,
		"resolve.max_depth = 1.5":                  "resolve.max_depth: want a whole number",
		"resolve.min_confidence = 60":              "resolve.min_confidence: want a number from 0 to 1, not 60",
		"resolve.weights.recency = nan":            "resolve.weights.recency: want a number",
		"resolve.structural_analysis = 'no'":       "resolve.structural_analysis: want true or false",
		"nodes.strategy = 'best'":                  `nodes.strategy: "best" is not one of prefer-source,`,
		"files.exclude = 'dist'":                   "files.exclude: want a list of strings",
		"files.tests = [1]":                        "files.tests: want a string, not 1",
		"files.not_tests = ['[a']":                 `files.not_tests: "[a" is not a valid glob`,
		"editor.languages.go.definition = 'maybe'": "editor.languages.go.definition:",
		"editor.diagnostics = 'on'":                `editor.diagnostics: "on" is not one of auto, always, off`,
		"editor.languages.go.diagnostics = 'on'":   "editor.languages.go.diagnostics:",
		"model.path = '/models'":                   "model.path: a workspace file cannot",
		"model.name = 'https://example.com/m'":     "model.name:",
		"model.name = '../m'":                      "model.name:",
		"\n[nodes]\nstrategy = strict":             `line 3, "strategy = strict"`,
		"[files]\nexclude = ['caf\xe9']":           "line 2 is not UTF-8",
		"a\x00":                                    "binary",

		"context.shares = {mentioned = 0, keyword = 0, neighbors = 0, semantic = 0}": "context.shares: at least one",
	} {
		if _, err := load(t, file, ""); err == nil || !strings.Contains(err.Error(), FileName+": "+want) {
			t.Errorf("%q: error %v, want %q", file, err, want)
		}
	}
	const want = "editor settings: editor.hover: want true or false, not 1"
	if _, err := load(t, "", `{"editor": {"hover": 1}}`); err == nil || err.Error() != want {
		t.Errorf("error %v, want %q", err, want)
	}
}

func TestAnUnknownNameGetsItsLineAndTheNearest(t *testing.T) {
	for file, want := range map[string]string{
		"\n[editor.languages.pyhton]":                              `editor.languages.pyhton: unknown language "pyhton"; the nearest is "python" (line 2)`,
		"[editor]\nlanguages.golang.hover = false":                 `editor.languages.golang: unknown language "golang"; the nearest is "go" (line 2)`,
		"[files.languages]\n'*.a' = 'c'\n'*.b' = 'Ruby'":           `files.languages."*.b": unknown language "Ruby"; the nearest is "ruby" (line 3)`,
		"[files]\nmax_size = 9\nencodings = {'old/' = 'shiftjis'}": `files.encodings."old/": unknown encoding "shiftjis"; the nearest is "shift_jis" (line 3)`,
		"files.encodings.old = 'latin-1'":                          `files.encodings.old: unknown encoding "latin-1"; the nearest is "latin1" (line 1)`,
		"[files.encodings]\n'[a' = 'gbk'":                          `files.encodings."[a": "[a" is not a valid glob (line 2)`,
		"[files.languages]\n'*.a' = 1":                             `files.languages."*.a": want a string, not 1 (line 2)`,
	} {
		if _, err := load(t, file, ""); err == nil || !strings.HasSuffix(err.Error(), FileName+": "+want) {
			t.Errorf("%q: error %v, want %s", file, err, want)
		}
	}
}

func TestGlobsOfTwoSourcesAddUp(t *testing.T) {
	want := Default()
	want.Files.Encodings = map[string]string{"a": "gbk", "b": "big5", "c": "koi8-r"}
	wantConfig(t, "files.encodings = {a = 'gbk', b = 'gbk'}", `{"files": {"encodings": {"a": null, "b": "big5", "c": "koi8-r"}}}`, want)
}
