//go:build unix

package main

import (
	"errors"
	"os/exec"
	"testing"

	"sextant/lsp/lsptest"
)

// The server's input stays open after the editor has died, as it does when the
// editor's other children hold the pipe.
func TestServerExitsWhenTheEditorDies(t *testing.T) {
	t.Run("its parent", func(t *testing.T) { outliveEditor(t, nil) })
	t.Run("another process", func(t *testing.T) { outliveEditor(t, exec.Command("sleep", "600")) })
}

// outliveEditor starts the server from a shell, which is the editor if that is nil.
func outliveEditor(t *testing.T, editor *exec.Cmd) {
	t.Parallel()
	p := newProject(t, "python")
	shell := exec.Command("sh", "-c", "sextant lsp; true")
	shell.Dir, shell.Env = p.dir, p.env
	in, errIn := shell.StdinPipe()
	out, errOut := shell.StdoutPipe()
	must(t, errors.Join(errIn, errOut, shell.Start()))
	defer func() { _, _ = in.Close(), shell.Wait() }()
	if editor == nil {
		editor = shell
	} else {
		must(t, editor.Start())
		go func() { _ = editor.Wait() }()
	}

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
