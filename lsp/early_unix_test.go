//go:build unix

package lsp_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.lsp.dev/protocol"

	"sextant/lsp/lsptest"
)

// holdGit puts a git on PATH that does not run one of its commands until release is
// called. The function isHeld reports whether that command has been tried.
func holdGit(t *testing.T, command string) (isHeld func() bool, release func()) {
	git, err := exec.LookPath("git")
	check(t, err)
	bin := newFolder(t, "")
	script := fmt.Sprintf(`#!/bin/sh
case " $* " in *" %s "*) : >'%s'; while [ -e '%s' ]; do sleep 0.05; done ;; esac
exec '%s' "$@"
`, command, bin.abs("held"), bin.abs("hold"), git)
	check(t, os.WriteFile(bin.abs("git"), []byte(script), 0o755))
	bin.write("hold", "")
	t.Setenv("PATH", bin.dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	isHeld = func() bool {
		_, err := os.Stat(bin.abs("held"))
		return err == nil
	}
	return isHeld, func() { check(t, os.Remove(bin.abs("hold"))) }
}

func TestBeforeTheIndexIsReady(t *testing.T) {
	f := newRepository(t, shop)
	_, release := holdGit(t, "rev-list") // without its history, a first index is not ready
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
	_, release := holdGit(t, "rev-list")
	e := connect(t, f.dir)
	e.Initialize(nil)
	time.AfterFunc(time.Second, release) // well after an early answer would have come
	var result struct{ Warnings []string }
	e.Run("resolveGoal", object{"goal": "validate the OAuth token"}, &result)
	same(t, "early", false, strings.Contains(fmt.Sprint(result), "still being built"))
}

func TestExitsDuringTheFirstIndex(t *testing.T) {
	f := newRepository(t, shop)
	holdGit(t, "rev-list")
	e := connect(t, f.dir)
	e.Initialize(object{"capabilities": capable})
	e.await("$/progress", "begin")
	check(t, e.quit())
}

func TestACheckHoldsNothingUpAndIsDroppedOnceStale(t *testing.T) {
	f := newRepository(t, payments)
	e := connect(t, f.dir)
	e.Initialize(object{"capabilities": live})
	e.await("sextant/settled", "")

	isHeld, release := holdGit(t, "rev-parse") // a check asks for HEAD once it has its snapshot
	e.Open("pay.py", f.read("pay.py"))
	e.replace("pay.py", "refund_order", "repay")
	lsptest.Eventually(t, func() string { return cmp.Diff(true, isHeld()) })
	same(t, "a request during the check", "fn:pay.py:repay", e.node("repay"))
	e.replace("pay.py", "repay", "refund_order")
	same(t, "a request after the undo", "fn:pay.py:refund_order", e.node("refund_order"))
	e.settle(release)
	same(t, "published", nil, e.Received(publish))
}
