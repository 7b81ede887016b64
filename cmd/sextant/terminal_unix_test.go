//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/term"
)

// onTerminal runs sextant on a pseudo-terminal, types keys once the picker is
// up, and returns the output that follows the last erasure, and all of it.
func onTerminal(t *testing.T, p project, keys string, args ...string) (last, all string, code int) {
	t.Helper()
	cmd := p.command(t, args...)
	cmd.Env = append(cmd.Env, "TERM=xterm")
	terminal, tty, err := pty.Open()
	if err != nil {
		t.Skipf("no pseudo-terminal here: %v", err)
	}
	defer func() { _ = terminal.Close() }()
	before, _ := term.GetState(int(terminal.Fd()))
	cmd.Stdin, cmd.Stdout, cmd.Stderr = tty, tty, tty
	if err := errors.Join(pty.Setsize(tty, &pty.Winsize{Rows: 10, Cols: 70}), cmd.Start(), tty.Close()); err != nil {
		t.Fatal(err)
	}
	stuck, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	defer context.AfterFunc(stuck, func() { _ = cmd.Process.Kill() })()

	for chunk := make([]byte, 4096); ; {
		n, err := terminal.Read(chunk)
		all += string(chunk[:n])
		if err != nil {
			break
		}
		if keys != "" && strings.Contains(all, "Enter to choose") {
			if _, err := terminal.WriteString(keys); err != nil {
				t.Fatal(err)
			}
			keys = ""
		}
	}
	_ = cmd.Wait() // the exit code is returned
	if after, err := term.GetState(int(terminal.Fd())); err == nil && before != nil && *after != *before {
		t.Error("the terminal was left in raw mode")
	}
	erased := strings.Split(all, "\x1b[J")
	return erased[len(erased)-1], all, cmd.ProcessState.ExitCode()
}

func TestPicker(t *testing.T) {
	const source, double = "Services/PayoutService.cs:5", "Billing.Tests/Fakes.cs:5"
	p := newProject(t, "csharp")
	p.env = append(p.env, "NO_COLOR=1")
	for keys, want := range map[string]string{
		"\r":             source,
		"\x1b[B\r":       double,
		"\x1bOA\r":       double,
		"jj\x1b[1;5Cx\r": source,
		"92\r":           double,
		"\x1b":           "sextant: nothing was chosen",
		"\x03":           "sextant: nothing was chosen",
	} {
		for _, command := range []string{"node", "deps"} {
			last, all, code := onTerminal(t, p, keys, command, "PayoutService", "--strategy=interactive")
			if !strings.HasPrefix(last, want) || (code == exitAnswer) != strings.Contains(want, ".cs") {
				t.Errorf("%s, keys %q: exit code %d after %q, want %q", command, keys, code, last, want)
			}
			if !strings.Contains(all, "test class  "+double) {
				t.Errorf("%s: the picker did not offer the test double: %q", command, all)
			}
		}
	}
	for _, args := range [][]string{{"PayoutService", "--no-interactive"}, {"PayoutService.Send"}} {
		_, all, code := onTerminal(t, p, "q", append([]string{"node", "--strategy=interactive"}, args...)...)
		if code != exitAnswer || !strings.HasPrefix(all, "Services/PayoutService.cs:") {
			t.Errorf("node %q should not ask: %q", args, all)
		}
	}
}

func TestColourAndProgressNeedATerminal(t *testing.T) {
	p := newProject(t, "go")
	for i := range 100 {
		if err := os.WriteFile(filepath.Join(p.dir, fmt.Sprintf("note%d.md", i)), fmt.Append(nil, i), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	p.env = append(p.env, "NO_COLOR=")
	if _, all, _ := onTerminal(t, p, "", "node", "backoff"); !strings.Contains(all, "Indexing") || !strings.Contains(all, "\x1b[36mbackoff") {
		t.Errorf("want progress and colour on a terminal: %q", all)
	}
	if out, err := p.command(t, "index", "--rebuild").CombinedOutput(); err != nil || strings.ContainsAny(string(out), "\r\x1b") {
		t.Errorf("want plain text in a pipe: %q, %v", out, err)
	}
	p.env = append(p.env, "NO_COLOR=1")
	if _, all, _ := onTerminal(t, p, "", "node", "backoff"); strings.Contains(all, "\x1b") {
		t.Errorf("want no colour with NO_COLOR: %q", all)
	}
}
