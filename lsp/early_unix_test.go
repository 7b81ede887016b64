//go:build unix

package lsp_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/protocol"

	"sextant/lsp/lsptest"
)

// holdHistory puts a git on PATH that reads no history until release is called,
// which keeps a first index from getting ready.
func holdHistory(t *testing.T) (release func()) {
	git, err := exec.LookPath("git")
	check(t, err)
	bin := newFolder(t, "")
	script := fmt.Sprintf(`#!/bin/sh
case " $* " in *" rev-list "*) while [ -e '%s' ]; do sleep 0.05; done ;; esac
exec '%s' "$@"
`, bin.abs("hold"), git)
	check(t, os.WriteFile(bin.abs("git"), []byte(script), 0o755))
	bin.write("hold", "")
	t.Setenv("PATH", bin.dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	return func() { check(t, os.Remove(bin.abs("hold"))) }
}

func TestBeforeTheIndexIsReady(t *testing.T) {
	f := newRepository(t, shop)
	release := holdHistory(t)
	e := connect(t, f.dir)
	e.Initialize(object{"capabilities": capable})

	var result struct {
		Warnings []string
		Files    []struct{ URI string }
	}
	e.Run("resolveGoal", object{"goal": "validate the OAuth token"}, &result)
	holds(t, fmt.Sprint(result), "still being built", e.URI("auth/oauth.py"))

	e.Open("a.py", "# TODO: refund orders\ndef here(): pass\nhere()\n")
	same(t, "definition", []string{"a.py:1:4-8"}, e.definition("a.py", "here"))
	_, titles := e.lenses("a.py")
	same(t, "lenses", []string{"0 Resolve files for this goal"}, titles)

	// Another command waits, and can be cancelled meanwhile.
	failed := make(chan error)
	go func() { failed <- e.Try("workspace/executeCommand", lsptest.Command("status", nil), nil) }()
	const id = 5 // the editor numbers its requests from 1
	lsptest.Eventually(t, func() string {
		e.Notify("$/cancelRequest", object{"id": id})
		select {
		case err := <-failed:
			same(t, "cancelled", true, protocol.ErrRequestCancelled.Is(err))
			return ""
		default:
			return "the request is still waiting"
		}
	})

	release()
	e.Run("resolveGoal", object{"goal": "validate the OAuth token", "wait": true}, &result)
	same(t, "early", false, strings.Contains(fmt.Sprint(result), "still being built"))
}

func TestACachedIndexIsWaitedFor(t *testing.T) {
	f := newRepository(t, shop)
	first := start(t, f.dir, nil)
	first.Run("status", object{}, nil)
	check(t, first.quit())
	f.write("new.py", "")
	f.commit("Give the history something to read")
	release := holdHistory(t)
	e := connect(t, f.dir)
	e.Initialize(nil)
	time.AfterFunc(time.Second, release) // well after an early answer would have come
	var result struct{ Warnings []string }
	e.Run("resolveGoal", object{"goal": "validate the OAuth token"}, &result)
	same(t, "early", false, strings.Contains(fmt.Sprint(result), "still being built"))
}

func TestExitsDuringTheFirstIndex(t *testing.T) {
	f := newRepository(t, shop)
	holdHistory(t)
	e := connect(t, f.dir)
	e.Initialize(object{"capabilities": capable})
	e.await("$/progress", "begin")
	check(t, e.quit())
}
