package lsp_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.lsp.dev/protocol"

	"sextant/lsp/lsptest"
)

// startingCommits is how many tagged commits a session can check out.
const startingCommits = 3

// checkOut goes to another commit, or now and then makes one of what is on disk.
func (s session) checkOut() {
	if s.rand.IntN(4) == 0 {
		s.disk.git("add", "-A")
		s.disk.git("commit", "-q", "--allow-empty", "-m", "Fix the alpha cache")
	} else {
		s.disk.git("checkout", "-q", "-f", "--detach", fmt.Sprint("start", s.rand.IntN(startingCommits)))
	}
}

// askAndCancel sends a costly request, cancels it at a random moment, and does not wait for the
// server to stop. It reports whether the cancellation came before the answer.
func (s session) askAndCancel() (cancelled bool) {
	command := pick(s.rand, []object{
		lsptest.Command("resolveGoal", object{"goal": "Refactor Gamma.delta"}),
		lsptest.Command("dependencies", object{"reference": pick(s.rand, modelNames), "reverse": true, "depth": 3}),
		lsptest.Command("buildContext", object{"goal": "alpha and Gamma"}),
		lsptest.Command("impact", object{}),
		lsptest.Command("diagnostics", object{}),
	})
	ctx, cancel := context.WithCancel(s.t.Context())
	defer time.AfterFunc(time.Microsecond<<s.rand.IntN(15), cancel).Stop()
	defer cancel()
	err := protocol.Call(ctx, s.Conn, "workspace/executeCommand", command, nil)
	if err != nil && ctx.Err() == nil {
		s.t.Errorf("%v: %v", command, err)
	}
	return err != nil
}

func TestServerOutlastsEditsCheckoutsAndCancellations(t *testing.T) {
	rounds, steps := 2, 50
	if os.Getenv("SEXTANT_TEST_LONG") != "" {
		rounds = 40
	}
	r := rand.New(rand.NewPCG(1, 0))
	disk := newRepository(t, payments)
	for commit := range startingCommits {
		for _, path := range modelPaths {
			disk.write(path, pick(r, snippets)+pick(r, snippets)+pick(r, snippets))
		}
		disk.write("b.py", base)
		disk.write("pkg/c.py", heir)
		disk.commit("Cache alpha")
		disk.git("tag", fmt.Sprint("start", commit))
	}
	withDiagnostics := func() *editor {
		e := connect(t, disk.dir)
		e.Initialize(object{"capabilities": live})
		e.Run("status", object{}, nil)
		return e
	}
	s := session{withDiagnostics(), disk, r, map[string]bool{}}
	s.renameRefund(disk) // so that there is always something to report

	cancelled := 0
	for range rounds {
		for range steps {
			switch action := r.IntN(10); {
			case action == 0:
				s.checkOut()
			case action < 4 && s.askAndCancel():
				cancelled++
			default:
				s.step()
			}
		}
		t.Setenv("SEXTANT_CACHE_DIR", t.TempDir())
		fresh := withDiagnostics()
		s.replay(fresh)
		answers := func(e *editor) []any {
			var impact any
			e.Run("impact", object{}, &impact)
			return []any{e.answers(), impact, e.describe(e.diagnose())}
		}
		want, shown := answers(fresh), fresh.describe(fresh.diagnose())
		check(t, fresh.quit())
		if !slices.Contains(shown, renamedCall) {
			t.Fatalf("a fresh server reports only %q", shown)
		}
		lsptest.Eventually(t, func() string { return cmp.Diff(want, answers(s.editor)) })
		s.awaitShown(shown...)
	}
	if cancelled == 0 {
		t.Error("every request was answered before it was cancelled")
	}
}
