package main_test

// The tests in the released files watch the program from outside, and write what
// they see as facts, one to a line. Every fact of every release must still be
// seen, and new ones do no harm. See docs/dev/releases.md.

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"sextant/index/embed/embedtest"
)

var (
	recordAs = flag.String("record", "", "record the facts of a release under this `name`")
	program  = flag.String("sextant", "sextant", "the `program` that TestReleasedInterface watches")
)

var releases = filepath.Join("testdata", "released")

func TestReleasedInterface(t *testing.T) {
	seen := facts{}
	for name, observe := range map[string]func(*observer){
		"flags":    func(o *observer) { o.flags() },
		"commands": (*observer).commands,
		"settings": (*observer).settings,
		"server":   (*observer).server,
		"agents":   (*observer).tools,
		"vscode":   (*observer).extension,
	} {
		t.Run(name, func(t *testing.T) { observe(newObserver(t, seen)) })
	}
	if *recordAs != "" && !t.Failed() {
		text := strings.Join(slices.Sorted(maps.Keys(seen)), "\n") + "\n"
		must(t, os.WriteFile(filepath.Join(releases, *recordAs+".txt"), []byte(text), 0o666))
	}

	recorded, _ := filepath.Glob(filepath.Join(releases, "*.txt"))
	if len(recorded) == 0 {
		t.Fatalf("%s holds no release", releases)
	}
	for _, name := range recorded {
		text, err := os.ReadFile(name)
		must(t, err)
		for line := range strings.Lines(string(text)) {
			if fact := strings.TrimSpace(line); !seen[fact] {
				t.Errorf("%s promises, but this does not hold: %s", name, fact)
			}
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type object = map[string]any

// facts is a set of one-line statements about the program.
type facts map[string]bool

func (f facts) add(format string, args ...any) { f[fmt.Sprintf(format, args...)] = true }

// addKeys adds the path and the type of every value in decoded JSON.
func (f facts) addKeys(path string, value any) {
	switch value := value.(type) {
	case object:
		for key, inner := range value {
			f.addKeys(path+"."+key, inner)
		}
	case []any:
		f.add("%s is a list", path)
		for _, inner := range value {
			f.addKeys(path+"[]", inner)
		}
	case string:
		f.add("%s is a string", path)
	case float64:
		f.add("%s is a number", path)
	case bool:
		f.add("%s is a boolean", path)
	case nil:
		f.add("%s is null", path)
	}
}

// An observer runs the program in a workspace and with a cache of its own.
type observer struct {
	facts
	t    *testing.T
	root string // the workspace
	blog string // a second workspace
	env  []string
}

// servedModel is the one model that an observer's hub has.
const servedModel = "test/tiny"

func newObserver(t *testing.T, seen facts) *observer {
	archive, err := txtar.ParseFile(filepath.Join(releases, "workspace.txtar"))
	must(t, err)
	files, err := txtar.FS(archive)
	must(t, err)
	dir := t.TempDir()
	must(t, os.CopyFS(dir, files))

	model := http.FileServer(http.Dir(embedtest.Write(t, []string{"token"})))
	hub := httptest.NewServer(http.StripPrefix("/"+servedModel+"/resolve/main", model))
	t.Cleanup(hub.Close)
	env := append(os.Environ(), "SEXTANT_CACHE_DIR="+t.TempDir(), "HF_ENDPOINT="+hub.URL,
		"GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GORACE=atexit_sleep_ms=0")
	return &observer{seen, t, filepath.Join(dir, "shop"), filepath.Join(dir, "blog"), env}
}

func (o *observer) command(args ...string) *exec.Cmd {
	cmd := exec.Command(*program, args...)
	cmd.Dir, cmd.Env = o.root, o.env
	return cmd
}

// run returns the standard output and the exit code of a command line.
func (o *observer) run(args ...string) (string, int) {
	cmd := o.command(args...)
	cmd.Stdin = strings.NewReader("validate_token")
	out, err := cmd.Output()
	if cmd.ProcessState == nil {
		o.t.Fatal(err)
	}
	return string(out), cmd.ProcessState.ExitCode()
}

func (o *observer) encode(value any) string {
	text, err := json.Marshal(value)
	must(o.t, err)
	return string(text)
}

// extension observes what the VS Code extension contributes.
func (o *observer) extension() {
	text, err := os.ReadFile(filepath.Join("..", "..", "editors", "vscode", "package.json"))
	must(o.t, err)
	var manifest struct {
		Contributes struct {
			Commands      []struct{ Command string }
			Configuration []struct {
				Properties map[string]struct {
					Type, Default any
					Enum          []string
				}
			}
		}
	}
	must(o.t, json.Unmarshal(text, &manifest))
	for _, c := range manifest.Contributes.Commands {
		o.add("vscode command %s", c.Command)
	}
	for _, section := range manifest.Contributes.Configuration {
		for key, setting := range section.Properties {
			o.add("vscode setting %s has the type %v and the default %s", key, setting.Type, o.encode(setting.Default))
			for _, choice := range setting.Enum {
				o.add("vscode setting %s takes %s", key, choice)
			}
		}
	}
}
