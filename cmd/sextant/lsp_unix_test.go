//go:build unix

package main

import (
	"errors"
	"os/exec"
	"testing"

	"sextant/lsp/lsptest"
)

// The editor here is a shell. The server's input stays open after it has died,
// as it does when the editor's other children hold the pipe.
func TestServerExitsWhenTheEditorDies(t *testing.T) {
	p := newProject(t, "python")
	editor := exec.Command("sh", "-c", "sextant lsp; true")
	editor.Dir, editor.Env = p.dir, p.env
	in, errIn := editor.StdinPipe()
	out, errOut := editor.StdoutPipe()
	must(t, errors.Join(errIn, errOut, editor.Start()))
	defer func() { _ = editor.Wait() }()

	e := lsptest.Connect(t, p.dir, out, in)
	e.Initialize(lsptest.Object{"processId": editor.Process.Pid})
	e.Run("status", lsptest.Object{}, nil)
	must(t, editor.Process.Kill())
	lsptest.Eventually(t, func() string {
		select {
		case <-e.Conn.Done():
			return ""
		default:
			return "the server is still running"
		}
	})
}
