package lsp_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"go.lsp.dev/jsonrpc2"

	"sextant/lsp/lsptest"
)

// Each run starts with these two, since an override across files seldom comes about by chance.
const (
	base = "class Gamma:\n    def delta(self): pass\ndef alpha(g: Gamma): g.delta()\n"
	heir = "from b import Gamma\nclass Sub(Gamma):\n    def delta(self): pass\n"
)

var (
	modelPaths = []string{"a.py", "b.py", "pkg/__init__.py", "pkg/c.py", "pkg/d é.py", "tests/test_a.py", "web/e.ts", "web/f.ts", "notes.md"}
	modelNames = []string{"alpha", "beta", "Gamma", "delta"}
	snippets   = []string{
		"def alpha():\n    return beta()\n", "def beta():\r\n    return '😀' + alpha()\r\n",
		"class Gamma:\n    def delta(self):\n        alpha()\n", "class GammaTests(Gamma): pass\n",
		"from a import alpha\n", "from b import *\n", "from pkg import Gamma\r\n", "from .c import Gamma, beta\n",
		"import { delta } from './e'\n", "export function delta() { /* 😀 */ alpha() }\r\n",
		"class Sub(Gamma):\n    def delta(self, g: Gamma):\n        g.delta(); self.x.delta(beta)\n", "export const alpha = [delta]\n",
		"# TODO: 😀 fix the alpha cache\n", "- [ ] Rename `Gamma` 支付\n", "😀", "\r\n", "(", "'", base, heir,
	}
)

// A session makes random changes through an editor and behind its back.
type session struct {
	*editor
	disk folder
	rand *rand.Rand
	// hadFile says of each open document whether its file was there when it was last touched.
	hadFile map[string]bool
}

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

func (s session) exists(path string) bool {
	_, err := os.Stat(s.disk.abs(path))
	return err == nil
}

// offset returns a place that an editor's cursor can be in.
func (s session) offset(text string, from, span int) int {
	i := min(from+s.rand.IntN(span+1), len(text))
	for i < len(text) && (!utf8.RuneStart(text[i]) || i > 0 && text[i-1] == '\r') {
		i++
	}
	return i
}

func (s session) step() {
	path := pick(s.rand, modelPaths)
	text, open := s.Texts()[path]
	action := s.rand.IntN(12)
	switch {
	case action < 6 && !open && s.exists(path):
		s.Open(path, s.disk.read(path))
	case action < 6 && !open:
		s.Open(path, "")
	case action < 4: // at the start of a line, so that the code often parses
		at := strings.LastIndexByte(text[:s.offset(text, 0, len(text))], '\n') + 1
		s.Edit(path, at, at, pick(s.rand, snippets))
	case action < 6:
		start := s.offset(text, 0, len(text))
		s.Edit(path, start, s.offset(text, start, 20), pick(s.rand, snippets))
	case action == 6 && open:
		s.disk.write(path, text)
		s.Notify("textDocument/didSave", s.Document(path))
	case action == 7 && open:
		s.Close(path)
	case action == 8 && s.exists(path):
		to := s.disk.abs(pick(s.rand, modelPaths))
		check(s.t, os.MkdirAll(filepath.Dir(to), 0o755))
		check(s.t, os.Rename(s.disk.abs(path), to))
	case action == 9 && s.exists(path):
		check(s.t, os.Remove(s.disk.abs(path)))
	case action == 10 && s.rand.IntN(4) == 0:
		check(s.t, os.RemoveAll(s.disk.abs("pkg")))
	default:
		s.disk.write(path, pick(s.rand, snippets)+pick(s.rand, snippets))
	}
	if action < 6 || action == 6 && open {
		s.hadFile[path] = s.exists(path)
		s.symbols("") // so that the server has looked at the disk before the next step changes it
	}
}

// replay opens the same documents in another editor. A file that was deleted under
// its document is deleted again.
func (s session) replay(fresh *editor) {
	texts := s.Texts()
	for _, path := range slices.Sorted(maps.Keys(texts)) {
		deleted := s.hadFile[path] && !s.exists(path)
		if deleted {
			s.disk.write(path, "")
		}
		fresh.Open(path, texts[path])
		fresh.symbols("")
		if deleted {
			check(s.t, os.Remove(s.disk.abs(path)))
		}
	}
}

// answers asks every kind of question.
func (e *editor) answers() map[string]any {
	all := map[string]any{}
	ask := func(method string, params object) {
		var result any
		if err := e.Try(method, params, &result); err != nil {
			result = err.Error()
		}
		all[fmt.Sprint(method, params)] = result
	}
	run := func(command string, argument object) {
		ask("workspace/executeCommand", lsptest.Command(command, argument))
	}
	for _, reference := range slices.Concat(modelNames, modelPaths, []string{"Gamma.delta", "Sub.delta"}) {
		run("gotoNode", object{"reference": reference})
		run("dependencies", object{"reference": reference, "depth": 2})
		run("dependencies", object{"reference": reference, "reverse": true})
	}
	for _, goal := range []string{"fix the alpha cache", "Refactor Gamma.delta", "add tests for beta", "支付"} {
		run("resolveGoal", object{"goal": goal, "minConfidence": 0, "wait": true})
	}
	run("buildContext", object{"goal": "alpha and Gamma", "budget": 600})
	ask("workspace/symbol", object{"query": "a"})
	for path, text := range e.Texts() {
		ask("textDocument/codeLens", e.Document(path))
		for _, name := range modelNames {
			if strings.Contains(text, name) {
				ask("textDocument/definition", e.At(path, name))
				ask("textDocument/references", e.At(path, name))
				ask("textDocument/implementation", e.At(path, name))
				ask("textDocument/hover", e.At(path, name))
			}
		}
	}
	return all
}

func TestIncrementalEqualsFresh(t *testing.T) {
	seeds := uint64(4)
	if os.Getenv("SEXTANT_TEST_LONG") != "" {
		seeds = 200
	}
	// The comparison says nothing of a kind of answer that never comes up.
	unseen := []string{"kind:uses", "kind:implements", "through:", "possible:[map"}
	for seed := range seeds {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 0))
			disk := newFolder(t, "")
			for _, path := range modelPaths {
				disk.write(path, pick(r, snippets)+pick(r, snippets)+pick(r, snippets))
			}
			disk.write("b.py", base)
			disk.write("pkg/c.py", heir)
			disk.git("init", "-q")
			disk.commit("Cache alpha")
			s := session{start(t, disk.dir, nil), disk, r, map[string]bool{}}

			for _, steps := range []int{5, 20, 35, 40} {
				for range steps {
					if s.step(); r.IntN(3) == 0 {
						s.node("alpha") // so that the index passes through this state
					}
				}
				t.Setenv("SEXTANT_CACHE_DIR", t.TempDir())
				fresh := start(t, disk.dir, nil)
				s.replay(fresh)
				want := fresh.answers()
				check(t, fresh.quit())
				lsptest.Eventually(t, func() string { return cmp.Diff(want, s.answers()) })
				printed := fmt.Sprint(want)
				unseen = slices.DeleteFunc(unseen, func(part string) bool { return strings.Contains(printed, part) })
			}
		})
	}
	if len(unseen) > 0 {
		t.Errorf("no answer had %q", unseen)
	}
}

// Each change renames a function to carry the next number. A request must see
// the change before it, and may see a later one, since nothing waits for replies.
func TestInterleavedChangesAndRequests(t *testing.T) {
	const changes = 5000
	e := start(t, newFolder(t, shop).dir, nil)
	const prefix = "# 😀\r\ndef counter_"
	e.Open("a.py", prefix+"00000(): pass\n")

	var replies sync.WaitGroup
	inFlight := make(chan struct{}, 16)
	for i := 1; i <= changes; i++ {
		e.Edit("a.py", len(prefix), len(prefix)+5, fmt.Sprintf("%05d", i))
		ask := func(exact bool) {
			var result nodeResult
			err := e.Try("workspace/executeCommand", lsptest.Command("gotoNode", object{"reference": "counter_"}), &result)
			want := fmt.Sprintf("fn:a.py:counter_%05d", i)
			if err != nil || result.Node == nil || result.Node.ID < want || exact && result.Node.ID != want {
				t.Errorf("after change %d: %+v, %v", i, result.Node, err)
			}
		}
		switch inFlight <- struct{}{}; i % 10 {
		case 0:
			ask(true)
			<-inFlight
		case 1:
			at := e.At("a.py", "counter_")
			replies.Go(func() {
				const contentModified = -32801
				if err := e.Try("textDocument/definition", at, nil); err != nil && !jsonrpc2.NewError(contentModified, "").Is(err) {
					t.Errorf("after change %d: %v", i, err)
				}
				<-inFlight
			})
		default:
			replies.Go(func() {
				ask(false)
				<-inFlight
			})
		}
	}
	replies.Wait()
}
