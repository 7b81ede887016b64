package lsp_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
	"go.lsp.dev/protocol"

	"sextant/lsp"
	"sextant/lsp/lsptest"
)

type object = lsptest.Object

func TestMain(m *testing.M) {
	home, err := os.MkdirTemp("", "sextant-lsp")
	for key, value := range map[string]string{
		"SEXTANT_CACHE_DIR": filepath.Join(home, "cache"),
		"XDG_CONFIG_HOME":   home,
		"GIT_CONFIG_GLOBAL": os.DevNull,
	} {
		if err == nil {
			err = os.Setenv(key, value)
		}
	}
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(home) }()
	m.Run()
}

const shop = `
-- .gitignore --
out/
-- auth/oauth.py --
"""OAuth tokens."""


def validate_token(token):
    return token.expiry > 0
-- billing/payout.py --
class PayoutService:
    def refund(self, order):
        return order.total
-- api/routes.py --
import json

from billing.payout import PayoutService


def handle(request):
    service = PayoutService()
    return json.dumps(service)
-- tests/fakes.py --
class PayoutService:
    pass
-- tests/test_payout.py --
from billing.payout import PayoutService


class PayoutServiceTests:
    def test_refund(self):
        PayoutService().refund(None)


def test_nothing_known():
    pass
`

// A folder is a workspace on disk.
type folder struct {
	t   *testing.T
	dir string
}

func newFolder(t *testing.T, archive string) folder {
	f := folder{t, t.TempDir()}
	for _, file := range txtar.Parse([]byte(archive)).Files {
		f.write(file.Name, string(file.Data))
	}
	return f
}

func newRepository(t *testing.T, archive string) folder {
	f := newFolder(t, archive)
	f.git("init", "-q", "-b", "main")
	f.commit("Start")
	return f
}

func (f folder) abs(path string) string { return filepath.Join(f.dir, filepath.FromSlash(path)) }

func (f folder) read(path string) string {
	f.t.Helper()
	text, err := os.ReadFile(f.abs(path))
	check(f.t, err)
	return string(text)
}

func (f folder) write(path, text string) {
	f.t.Helper()
	check(f.t, os.MkdirAll(filepath.Dir(f.abs(path)), 0o755))
	check(f.t, os.WriteFile(f.abs(path), []byte(text), 0o644))
}

func (f folder) git(args ...string) {
	f.t.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=t", "-c", "user.email=t@example.com"}, args...)...)
	cmd.Dir = f.dir
	if out, err := cmd.CombinedOutput(); err != nil {
		f.t.Fatalf("git %v: %v: %s", args, err, out)
	}
}

func (f folder) commit(message string) {
	f.t.Helper()
	f.git("add", "-A")
	f.git("commit", "-q", "-m", message)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t *testing.T, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func holds(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

// An editor is connected to a server in this process.
type editor struct {
	*lsptest.Editor
	t    *testing.T
	log  lockedBuffer
	quit func() error // closes the server's input, and returns what Serve did
}

type lockedBuffer struct {
	sync.Mutex
	bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.Buffer.Write(p)
}

func (e *editor) logged() string {
	e.log.Lock()
	defer e.log.Unlock()
	return e.log.String()
}

func connect(t *testing.T, dir string) *editor {
	// Real pipes have a buffer, so that both ends can write at once.
	serverIn, clientOut, err := os.Pipe()
	check(t, err)
	clientIn, serverOut, err := os.Pipe()
	check(t, err)
	e := &editor{t: t, Editor: lsptest.Connect(t, dir, clientIn, clientOut)}
	done := make(chan error, 1)
	go func() { done <- lsp.Serve(context.Background(), serverIn, serverOut, &e.log, "test") }()
	e.quit = sync.OnceValue(func() error {
		_ = clientOut.Close()
		err := <-done
		for _, end := range []io.Closer{serverIn, serverOut, clientIn} {
			_ = end.Close()
		}
		if strings.Contains(e.logged(), "panic") {
			t.Error(e.logged())
		}
		return err
	})
	t.Cleanup(func() { _ = e.quit() })
	return e
}

// capable is what a full editor supports.
var capable = object{
	"workspace":    object{"codeLens": object{"refreshSupport": true}},
	"window":       object{"workDoneProgress": true, "showDocument": object{"support": true}},
	"textDocument": object{"hover": object{"contentFormat": []string{"markdown"}}},
}

// start returns a capable editor on a folder whose index is ready.
func start(t *testing.T, dir string, settings object) *editor {
	e := connect(t, dir)
	e.Initialize(object{"capabilities": capable, "initializationOptions": object{"sextant": settings}})
	e.Run("status", object{}, nil)
	return e
}

type nodeResult struct {
	Node *struct {
		ID, URI string
		Range   protocol.Range
	}
	Ambiguous bool
	Strategy  string
	Edges     []struct{ From, To string }
}

// node returns the id that a reference resolves to, or "".
func (e *editor) node(reference string) string {
	e.t.Helper()
	var result nodeResult
	if e.Run("gotoNode", object{"reference": reference}, &result); result.Node == nil {
		return ""
	}
	return result.Node.ID
}

func (e *editor) awaitNode(reference, id string) {
	e.t.Helper()
	lsptest.Eventually(e.t, func() string { return cmp.Diff(id, e.node(reference)) })
}

// await waits until the server has sent a message that holds part.
func (e *editor) await(method, part string) {
	e.t.Helper()
	lsptest.Eventually(e.t, func() string {
		if all := e.Received(method); len(all) == 0 || !strings.Contains(strings.Join(all, "\n"), part) {
			return fmt.Sprintf("no %s with %q in %q", method, part, all)
		}
		return ""
	})
}

func (e *editor) edges(argument object) (edges []string) {
	e.t.Helper()
	var result nodeResult
	e.Run("dependencies", argument, &result)
	for _, edge := range result.Edges {
		edges = append(edges, edge.From+" > "+edge.To)
	}
	return edges
}

// files returns the paths that a goal resolves to.
func (e *editor) files(argument object) (paths []string) {
	e.t.Helper()
	var result struct{ Files []struct{ Path string } }
	e.Run("resolveGoal", argument, &result)
	for _, f := range result.Files {
		paths = append(paths, f.Path)
	}
	return paths
}

func (e *editor) definition(path, at string) []string {
	e.t.Helper()
	return e.locations("textDocument/definition", e.At(path, at))
}

// locations returns "path:line:from-to" for each answer, counting from 0.
func (e *editor) locations(method string, params object) (places []string) {
	e.t.Helper()
	var locations []struct {
		URI   string
		Range protocol.Range
	}
	e.Call(method, params, &locations)
	for _, l := range locations {
		places = append(places, fmt.Sprintf("%s:%d:%d-%d", strings.TrimPrefix(l.URI, e.URI("")+"/"), l.Range.Start.Line, l.Range.Start.Character, l.Range.End.Character))
	}
	return places
}

func (e *editor) hover(path, at string) string {
	e.t.Helper()
	var hover struct{ Contents struct{ Value string } }
	e.Call("textDocument/hover", e.At(path, at), &hover)
	return hover.Contents.Value
}

type lens struct {
	Range   protocol.Range
	Command struct {
		Title, Command string
		Arguments      []object
	}
}

// lenses returns a document's lenses, and "line title" for each.
func (e *editor) lenses(path string) (lenses []lens, titles []string) {
	e.t.Helper()
	e.Call("textDocument/codeLens", e.Document(path), &lenses)
	for _, l := range lenses {
		titles = append(titles, fmt.Sprintf("%d %s", l.Range.Start.Line, l.Command.Title))
	}
	return lenses, titles
}

func (e *editor) click(l lens, result any) {
	e.t.Helper()
	e.Call("workspace/executeCommand", object{"command": l.Command.Command, "arguments": l.Command.Arguments}, result)
}

func (e *editor) symbols(query string) (places []string) {
	e.t.Helper()
	var symbols []struct {
		Name     string
		Location struct{ URI string }
	}
	e.Call("workspace/symbol", object{"query": query}, &symbols)
	for _, s := range symbols {
		places = append(places, s.Name+" "+strings.TrimPrefix(s.Location.URI, e.URI("")+"/"))
	}
	return places
}
