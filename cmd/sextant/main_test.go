package main

import (
	"encoding/json"
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// TestMain puts the test binary on PATH as sextant.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"sextant": main})
}

// samples holds a small workspace for each language.
var samples = filepath.Join("..", "..", "testdata")

// isolated returns variables that keep the user's cache and git settings out
// of a test.
func isolated(t *testing.T) []string {
	return []string{
		"SEXTANT_CACHE_DIR=" + t.TempDir(),
		"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
		"GORACE=atexit_sleep_ms=0",
	}
}

// TestScripts runs testdata/script. Beside testscript's commands there are:
//
//	exits CODE PROGRAM ARGS...   exec, and expect this exit code
//	sample LANGUAGE              copy that workspace into the current folder
//	unquoted FILE TEXT [TIMES]   write TEXT, in which Go's escapes count
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           filepath.Join("testdata", "script"),
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, isolated(t)...)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				code := 0
				if err := ts.Exec(args[1], args[2:]...); err != nil {
					exit, ok := errors.AsType[*exec.ExitError](err)
					if !ok {
						ts.Fatalf("%v", err)
					}
					code = exit.ExitCode()
				}
				if strconv.Itoa(code) != args[0] {
					ts.Fatalf("exit code %d, want %s", code, args[0])
				}
			},
			"sample": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.CopyFS(ts.MkAbs("."), os.DirFS(filepath.Join(samples, args[0]))))
			},
			"unquoted": func(ts *testscript.TestScript, _ bool, args []string) {
				name, err := strconv.Unquote(`"` + args[0] + `"`)
				ts.Check(err)
				text, err := strconv.Unquote(`"` + args[1] + `"`)
				ts.Check(err)
				if len(args) > 2 {
					times, err := strconv.Atoi(args[2])
					ts.Check(err)
					text = strings.Repeat(text, times)
				}
				ts.Check(os.WriteFile(ts.MkAbs(name), []byte(text), 0o644))
			},
		},
	})
}

// A project is a copy of a sample workspace, with a cache of its own.
type project struct {
	dir string
	env []string
}

func newProject(t *testing.T, language string) project {
	t.Helper()
	p := project{t.TempDir(), append(os.Environ(), isolated(t)...)}
	if err := os.CopyFS(p.dir, os.DirFS(filepath.Join(samples, language))); err != nil {
		t.Fatal(err)
	}
	return p
}

func (p project) command(t *testing.T, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "sextant", args...)
	cmd.Dir, cmd.Env = p.dir, p.env
	return cmd
}

// decode runs sextant with --json, and accepts an answer or "nothing found".
func (p project) decode(t *testing.T, into any, args ...string) {
	t.Helper()
	cmd := p.command(t, append(args, "--json")...)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err == nil || cmd.ProcessState.ExitCode() == exitNotFound {
		err = json.Unmarshal(out, into)
	}
	if err != nil {
		t.Fatalf("sextant %q: %v\n%s", args, err, &stderr)
	}
}
