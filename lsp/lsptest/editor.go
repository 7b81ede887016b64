// Package lsptest is a scripted editor, for testing the language server over
// the wire. It knows JSON and nothing of the server's types.
package lsptest

import (
	"context"
	"encoding/json"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf16"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"
)

// patience bounds every wait. It is long: it only turns a hang into a failure.
const patience = 30 * time.Second

// Object is a JSON object.
type Object = map[string]any

// An Editor is a client that counts columns in UTF-16.
type Editor struct {
	// Root is the folder that paths start from.
	Root string
	Conn jsonrpc2.Conn

	t     testing.TB
	texts map[string]string

	mu       sync.Mutex
	received map[string][]json.RawMessage
	replies  map[string]func(json.RawMessage) any
}

// Connect returns an editor that has sent nothing yet.
func Connect(t testing.TB, root string, from io.Reader, to io.WriteCloser) *Editor {
	e := &Editor{
		Root: root,
		Conn: jsonrpc2.NewConn(jsonrpc2.NewStream(struct {
			io.Reader
			io.WriteCloser
		}{from, to})),
		t:        t,
		texts:    map[string]string{},
		received: map[string][]json.RawMessage{},
		replies:  map[string]func(json.RawMessage) any{},
	}
	e.Conn.Go(context.Background(), func(ctx context.Context, req *jsonrpc2.Request) (any, error) {
		method, params := strings.Clone(req.Method()), json.RawMessage(slices.Clone(req.Params()))
		e.mu.Lock()
		e.received[method] = append(e.received[method], params)
		reply := e.replies[method]
		e.mu.Unlock()
		if req.IsCall() {
			jsonrpc2.Async(ctx)
		}
		if reply == nil {
			return nil, nil
		}
		return reply(params), nil
	})
	return e
}

// Initialize opens Root, with params laid over a minimal request.
func (e *Editor) Initialize(params Object) (result Object) {
	e.t.Helper()
	all := Object{"processId": nil, "rootUri": uri.File(e.Root), "capabilities": Object{}}
	maps.Copy(all, params)
	e.Call("initialize", all, &result)
	e.Notify("initialized", Object{})
	return result
}

// Reply sets the answer to one of the server's requests. The default is null.
func (e *Editor) Reply(method string, reply func(params json.RawMessage) any) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.replies[method] = reply
}

// Received returns the params of what the server has sent with that method.
func (e *Editor) Received(method string) []string {
	e.mu.Lock()
	defer e.mu.Unlock()
	var all []string
	for _, params := range e.received[method] {
		all = append(all, string(params))
	}
	return all
}

// Try sends a request and decodes its result.
func (e *Editor) Try(method string, params, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	var raw json.RawMessage
	if _, err := e.Conn.Call(ctx, method, params, &raw); err != nil || len(raw) == 0 || result == nil {
		return err
	}
	return json.Unmarshal(raw, result)
}

// Call is Try for a request that must succeed.
func (e *Editor) Call(method string, params, result any) {
	e.t.Helper()
	if err := e.Try(method, params, result); err != nil {
		e.t.Fatalf("%s %.300v: %v", method, params, err)
	}
}

// Notify sends a notification.
func (e *Editor) Notify(method string, params any) {
	e.t.Helper()
	if err := e.Conn.Notify(context.Background(), method, params); err != nil {
		e.t.Fatalf("%s: %v", method, err)
	}
}

// Run executes one of the server's commands, named without "sextant.".
func (e *Editor) Run(command string, argument, result any) {
	e.t.Helper()
	e.Call("workspace/executeCommand", Command(command, argument), result)
}

// Command returns the params that execute a command.
func Command(name string, argument any) Object {
	return Object{"command": "sextant." + name, "arguments": []any{argument}}
}

// URI returns the URI of a path. A URI is returned as it is.
func (e *Editor) URI(path string) string {
	if strings.HasPrefix(path, "file:") || strings.HasPrefix(path, "untitled:") {
		return path
	}
	return string(uri.File(filepath.Join(e.Root, filepath.FromSlash(path))))
}

// Document returns params that name a document.
func (e *Editor) Document(path string) Object {
	return Object{"textDocument": Object{"uri": e.URI(path)}}
}

// Open opens a document with the given text.
func (e *Editor) Open(path, text string) {
	e.t.Helper()
	e.texts[path] = text
	e.Notify("textDocument/didOpen", Object{"textDocument": Object{"uri": e.URI(path), "languageId": "plaintext", "version": 1, "text": text}})
}

// Texts returns the open documents' texts, by path.
func (e *Editor) Texts() map[string]string { return maps.Clone(e.texts) }

// Edit replaces the bytes from start to end, as an incremental change.
func (e *Editor) Edit(path string, start, end int, with string) {
	e.t.Helper()
	text := e.texts[path]
	e.texts[path] = text[:start] + with + text[end:]
	params := e.Document(path)
	params["contentChanges"] = []Object{{"range": Object{"start": Position(text, start), "end": Position(text, end)}, "text": with}}
	e.Notify("textDocument/didChange", params)
}

// Close closes a document without saving it.
func (e *Editor) Close(path string) {
	e.t.Helper()
	delete(e.texts, path)
	e.Notify("textDocument/didClose", e.Document(path))
}

// At returns params for the place in an open document where the last copy of
// text starts.
func (e *Editor) At(path, text string) Object {
	e.t.Helper()
	offset := strings.LastIndex(e.texts[path], text)
	if offset < 0 {
		e.t.Fatalf("%s does not hold %q", path, text)
	}
	params := e.Document(path)
	params["position"] = Position(e.texts[path], offset)
	return params
}

// Position converts an offset in a text whose lines end in LF or CRLF.
func Position(text string, offset int) Object {
	before := text[:offset]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return Object{"line": strings.Count(before, "\n"), "character": len(utf16.Encode([]rune(line)))}
}

// Eventually waits until check has no complaint, as it must after a change on disk.
func Eventually(t testing.TB, check func() (complaint string)) {
	t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		complaint := check()
		if complaint == "" {
			return
		}
		if time.Now().After(deadline) {
			t.Fatal(complaint)
		}
	}
}
