//go:build unix

package main

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func startPipe(t *testing.T, cmd *exec.Cmd) pipe {
	in, errIn := cmd.StdinPipe()
	out, errOut := cmd.StdoutPipe()
	must(t, errors.Join(errIn, errOut, cmd.Start()))
	return pipe{t, in, bufio.NewScanner(out)}
}

// With a git that never answers, the index is never ready.
func TestMCPDoesNotWaitForTheIndex(t *testing.T) {
	p, programs := newProject(t, "python"), t.TempDir()
	p.git(t, "init", "-q")
	must(t, os.WriteFile(filepath.Join(programs, "git"), []byte("#!/bin/sh\nexec sleep 1000\n"), 0o755))
	p.env = append(p.env, "PATH="+programs+":"+os.Getenv("PATH"))
	server := p.command(t, "mcp")
	client := startPipe(t, server)
	client.initialize()

	const call = `"id":%d,"method":"tools/call","params":{"name":"find_node","arguments":{"reference":"x"}}`
	client.send(call, 1)
	client.send(`"id":2,"method":"tools/list"`)
	client.receive("resolve_goal")
	client.send(`"method":"notifications/cancelled","params":{"requestId":1}`)
	client.receive("context canceled")
	client.send(call, 3)
	client.send(`"id":4,"method":"ping"`)
	client.receive(`"id":4`)

	// The call that is still waiting does not keep the server alive.
	must(t, client.in.Close())
	for client.out.Scan() {
	}
	must(t, server.Wait())
}

// The client here is a shell. The server's input stays open after it has died.
func TestMCPEndsWithItsClient(t *testing.T) {
	p := newProject(t, "python")
	shell := exec.Command("sh", "-c", "sextant mcp; true")
	shell.Dir, shell.Env = p.dir, p.env
	client := startPipe(t, shell)
	defer func() { _ = shell.Wait() }()
	client.initialize()
	must(t, shell.Process.Kill())
	if client.out.Scan() { // which returns once the server has closed its output
		t.Errorf("got %s", client.out.Text())
	}
}
