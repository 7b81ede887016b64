package speed

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"

	"sextant/index/files"
)

type object = map[string]any

// A server is the program's language server, with this process as its editor.
type server struct {
	ctx   context.Context
	cmd   *exec.Cmd
	input io.Closer
	conn  jsonrpc2.Conn
	root  files.Root
}

func (b *bench) startServer(cacheDir string) (*server, error) {
	s := &server{ctx: b.ctx, root: b.corpus.root, cmd: b.command(b.corpus.root.Dir, cacheDir, "lsp")}
	s.cmd.Stderr = os.Stderr
	in, errIn := s.cmd.StdinPipe()
	out, errOut := s.cmd.StdoutPipe()
	if err := errors.Join(errIn, errOut, s.cmd.Start()); err != nil {
		return nil, err
	}
	s.input = in
	s.conn = jsonrpc2.NewConn(jsonrpc2.NewStream(struct {
		io.Reader
		io.WriteCloser
	}{out, in}))
	s.conn.Go(b.ctx, func(context.Context, *jsonrpc2.Request) (any, error) { return nil, nil })

	_, err := s.call("initialize", object{
		"processId": os.Getpid(), "rootUri": uri.File(s.root.Dir),
		"capabilities": object{"general": object{"positionEncodings": []string{"utf-8"}}},
	})
	if err == nil {
		err = s.conn.Notify(b.ctx, "initialized", object{})
	}
	if err != nil {
		s.stop()
		return nil, err
	}
	return s, nil
}

// warmServer returns a server whose index is ready.
func (b *bench) warmServer() (_ *server, err error) {
	if err := b.touchCache(); err != nil {
		return nil, err
	}
	if b.shared == nil {
		if b.shared, err = b.startServer(b.CacheDir); err == nil {
			err = b.shared.awaitIndex()
		}
	}
	return b.shared, err
}

func (b *bench) stopServer() {
	if b.shared != nil {
		b.shared.stop()
		b.shared = nil
	}
}

// stop closes the server's input, and waits for it to end. How it ends is no
// part of any measure.
func (s *server) stop() {
	_ = s.input.Close()
	<-s.conn.Done()
	_ = s.cmd.Wait()
}

func (s *server) call(method string, params any) (reply json.RawMessage, _ error) {
	if _, err := s.conn.Call(s.ctx, method, params, &reply); err != nil {
		return nil, fmt.Errorf("%s: %w", method, err)
	}
	return reply, nil
}

// reply runs a command, and leaves its result undecoded.
func (s *server) reply(command string, argument object) (json.RawMessage, error) {
	return s.call("workspace/executeCommand", object{"command": "sextant." + command, "arguments": []any{argument}})
}

func (s *server) execute(command string, argument object, result any) error {
	reply, err := s.reply(command, argument)
	if err != nil {
		return err
	}
	return json.Unmarshal(reply, result)
}

func (s *server) awaitIndex() error { return s.execute("status", object{}, new(struct{})) }

// resolve returns how many files answer a goal.
func (s *server) resolve(goal string) (int, error) {
	var result struct{ Files []struct{} }
	err := s.execute("resolveGoal", object{"goal": goal}, &result)
	return len(result.Files), err
}

// lookUp returns the path of the node that a reference means, or "".
func (s *server) lookUp(reference string) (string, error) {
	var result struct{ Node struct{ Path string } }
	err := s.execute("gotoNode", object{"reference": reference}, &result)
	return result.Node.Path, err
}

// editing calls use while the subject is open.
func (s *server) editing(sub subject, use func() error) error {
	u := uri.File(s.root.Abs(sub.path))
	opened := object{"uri": u, "languageId": "plaintext", "version": 0, "text": string(sub.text)}
	if err := s.conn.Notify(s.ctx, "textDocument/didOpen", object{"textDocument": opened}); err != nil {
		return err
	}
	return errors.Join(use(), s.conn.Notify(s.ctx, "textDocument/didClose", object{"textDocument": object{"uri": u}}))
}

// rename makes an edit, numbered from 1, and finds the function by its new name.
func (s *server) rename(sub subject, edit int) error {
	before := sub.text[:sub.def.NameStart]
	line, column := bytes.Count(before, []byte("\n")), len(before)-bytes.LastIndexByte(before, '\n')-1
	err := s.conn.Notify(s.ctx, "textDocument/didChange", object{
		"textDocument": object{"uri": uri.File(s.root.Abs(sub.path)), "version": edit},
		"contentChanges": []object{{"text": sub.name(edit), "range": object{
			"start": object{"line": line, "character": column},
			"end":   object{"line": line, "character": column + len(sub.name(edit-1))},
		}}},
	})
	if err != nil {
		return err
	}
	path, err := s.lookUp(sub.name(edit))
	if err == nil && path != sub.path {
		err = fmt.Errorf("%s was found in %q, not in %s", sub.name(edit), path, sub.path)
	}
	return err
}
