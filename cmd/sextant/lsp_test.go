package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"sextant/lsp/lsptest"
)

// serve starts the program as a language server. At the end of the test it
// must exit cleanly, having logged nothing.
func (p project) serve(t *testing.T) *lsptest.Editor {
	t.Helper()
	cmd := p.command(t, "lsp", "--stdio")
	cmd.Cancel = nil
	var stderr strings.Builder
	cmd.Stderr = &stderr
	in, errIn := cmd.StdinPipe()
	out, errOut := cmd.StdoutPipe()
	if err := errors.Join(errIn, errOut, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	e := lsptest.Connect(t, p.dir, out, in)
	t.Cleanup(func() {
		e.Call("shutdown", nil, nil)
		e.Notify("exit", nil)
		<-e.Conn.Done()
		if err := errors.Join(e.Conn.Err(), cmd.Wait()); err != nil || stderr.Len() > 0 {
			t.Errorf("the server ended with %v\n%s", err, &stderr)
		}
	})
	e.Initialize(nil)
	return e
}

// withoutEditorKeys ignores what only the server adds.
var withoutEditorKeys = cmpopts.IgnoreMapEntries(func(key string, _ any) bool {
	return key == "uri" || key == "range" || key == "strategy" || key == "markdown" || key == "stats" || strings.HasSuffix(key, "equal")
})

func TestServerAnswersAsTheCommandLineDoes(t *testing.T) {
	p := newProject(t, "python")
	e := p.serve(t)
	const goal = "Fix the crash when a token has expired"
	const plan = "# Sign-in\n- [ ] Validate the token\n- [ ] Add a route\n"
	for _, test := range []struct {
		command  string
		argument lsptest.Object
		args     []string
	}{
		{"resolveGoal", lsptest.Object{"goal": goal, "wait": true}, []string{"resolve", goal}},
		{
			"resolveGoal", lsptest.Object{"goal": "token", "context": "routes", "type": "test", "limit": 2, "minConfidence": 0},
			[]string{"resolve", "token", "--context=routes", "--type=test", "--limit=2", "--min-confidence=0"},
		},
		{"gotoNode", lsptest.Object{"reference": "token"}, []string{"node", "token"}},
		{"resolvePlan", lsptest.Object{"text": plan}, []string{"plan", plan}},
		{"buildContext", lsptest.Object{"goal": goal, "budget": 900}, []string{"context", goal, "--budget=900"}},
	} {
		var want, got lsptest.Object
		p.decode(t, &want, test.args...)
		e.Run(test.command, test.argument, &got)
		if test.command == "gotoNode" {
			want["warnings"] = []any{} // only a server can lack a folder
		}
		if diff := cmp.Diff(want, got, withoutEditorKeys); diff != "" || !strings.Contains(fmt.Sprint(got), "uri:file://") {
			t.Errorf("%s (-command line +server):\n%s\nin %v", test.command, diff, got)
		}
	}
}

func TestServerEndsWhenItsInputCannotBeFramed(t *testing.T) {
	cmd := newProject(t, "python").command(t, "lsp")
	cmd.Stdin = strings.NewReader("{\"jsonrpc\": \"2.0\"}\n")
	if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != exitFailure || !strings.Contains(string(out), "Content-Length") {
		t.Errorf("exit code %d: %s", cmd.ProcessState.ExitCode(), out)
	}
}

func TestServerExitsWhenItsInputIsClosed(t *testing.T) {
	p := newProject(t, "python")
	cmd := p.command(t, "lsp")
	in, errIn := cmd.StdinPipe()
	out, errOut := cmd.StdoutPipe()
	must(t, errors.Join(errIn, errOut, cmd.Start()))
	e := lsptest.Connect(t, p.dir, out, in)
	e.Initialize(nil)
	e.Run("status", lsptest.Object{}, nil)
	must(t, in.Close())
	<-e.Conn.Done()
	must(t, cmd.Wait())
}

func TestServersAndCommandsShareAWorkspace(t *testing.T) {
	p := newProject(t, "python")
	servers := []*lsptest.Editor{p.serve(t), p.serve(t)}
	type result struct{ Node struct{ ID string } }

	// Other calls keep reading, writing and rebuilding the cache throughout.
	var others sync.WaitGroup
	stop := make(chan struct{})
	defer others.Wait()
	defer close(stop)
	others.Go(func() {
		for i := 0; ; i++ {
			args := [][]string{{"resolve", "token"}, {"status"}, {"index", "--rebuild"}}[i%3]
			if out, err := p.command(t, args...).CombinedOutput(); err != nil {
				t.Errorf("sextant %q: %v\n%s", args, err, out)
			}
			select {
			case <-stop:
				return
			default:
			}
		}
	})

	for round := range 20 {
		// Every version of a file has the same size, and most the same second.
		path, name := fmt.Sprintf("shared%d.py", round%3), fmt.Sprintf("version_%02d", round)
		if err := os.WriteFile(filepath.Join(p.dir, path), []byte("def "+name+"(): pass\n"), 0o644); err != nil {
			t.Fatal(err)
		}
		want := "fn:" + path + ":" + name
		var got result
		if p.decode(t, &got, "node", name); got.Node.ID != want {
			t.Fatalf("the command line found %q, want %s", got.Node.ID, want)
		}
		for _, e := range servers {
			lsptest.Eventually(t, func() string {
				var current, replaced result
				e.Run("gotoNode", lsptest.Object{"reference": name}, &current)
				e.Run("gotoNode", lsptest.Object{"reference": fmt.Sprintf("version_%02d", round-3)}, &replaced)
				return cmp.Diff([]string{want, ""}, []string{current.Node.ID, replaced.Node.ID})
			})
		}
		if round%7 == 6 {
			servers[round%2].Run("reindex", nil, nil)
		}
	}
}
