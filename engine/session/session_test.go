package session_test

import (
	"context"
	"encoding/json"
	"errors"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"sextant/engine/answer"
	"sextant/engine/session"
)

// webauth is a workspace outside git that no test changes.
var webauth string

func TestMain(m *testing.M) {
	scratch, err := os.MkdirTemp("", "session")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	webauth = filepath.Join(scratch, "webauth")
	err = errors.Join(os.CopyFS(webauth, os.DirFS("../../testdata/python")), os.Setenv("SEXTANT_CACHE_DIR", filepath.Join(scratch, "cache")))
	if err != nil {
		log.Fatal(err)
	}
	m.Run()
}

func open(t *testing.T, dir string, opts session.Options) *session.Session {
	t.Helper()
	s, err := session.Open(dir, opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

func write(t *testing.T, dir, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func wantNode(t *testing.T, s *session.Session, reference, wantID string) {
	t.Helper()
	found, err := s.FindNode(t.Context(), session.NodeRequest{Reference: reference})
	if err != nil {
		t.Fatal(err)
	}
	got := ""
	if found.Node != nil {
		got = found.Node.ID
	}
	if got != wantID {
		t.Errorf("%s is %q, want %q", reference, got, wantID)
	}
}

func errorOf[T any](_ T, err error) error { return err }

// everyQuestion puts one good request to each method that reads the workspace.
func everyQuestion(ctx context.Context, s *session.Session) map[string]error {
	g, n := session.Goal{Text: "Expire tokens"}, session.NodeRequest{Reference: "validate_token"}
	return map[string]error{
		"Resolve":      errorOf(s.Resolve(ctx, session.ResolveRequest{Goal: g})),
		"Plan":         errorOf(s.Plan(ctx, session.PlanRequest{Plan: g})),
		"Pack":         errorOf(s.Pack(ctx, session.PackRequest{Goal: g})),
		"Search":       errorOf(s.Search(ctx, session.SearchRequest{Goal: g})),
		"FindNode":     errorOf(s.FindNode(ctx, n)),
		"Dependencies": errorOf(s.Dependencies(ctx, session.DependenciesRequest{NodeRequest: n})),
		"Complete":     errorOf(s.Complete(ctx, session.CompleteRequest{Prefix: "val"})),
		"Symbols":      errorOf(s.Symbols(ctx, session.SymbolsRequest{Query: "val"})),
		"NameAt":       errorOf(s.NameAt(ctx, session.NameRequest{Document: session.Document{Text: []byte("validate_token")}})),
		"Landmarks":    errorOf(s.Landmarks(ctx, session.LandmarksRequest{Path: "tests/test_oauth.py", Tests: true})),
		"Status":       errorOf(s.Status(ctx, session.StatusRequest{})),
		"Index":        errorOf(s.Index(ctx, session.IndexRequest{})),
	}
}

func TestEveryQuestionEndsWithItsContextOrItsSession(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, watch := range []bool{false, true} {
		s := open(t, webauth, session.Options{Watch: watch})
		expect := func(ctx context.Context, want error) {
			for method, err := range everyQuestion(ctx, s) {
				if !errors.Is(err, want) {
					t.Errorf("watch %v: %s gave %v, want %v", watch, method, err, want)
				}
			}
		}
		expect(t.Context(), nil)
		expect(cancelled, context.Canceled)
		s.Close()
		expect(t.Context(), session.ErrClosed)
	}
}

func TestAWalkStopsWhenItIsCancelled(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "a.py", "def pay(): pass\n")
	write(t, dir, "b.py", "def pay(): pass\n")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	// Choose runs after all waiting, so only the walk is left to notice.
	_, err := open(t, dir, session.Options{}).Dependencies(ctx, session.DependenciesRequest{NodeRequest: session.NodeRequest{
		Reference: "pay", Strategy: answer.Interactive,
		Choose: func([]answer.Node) (int, error) { cancel(); return 0, nil },
	}})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a cancellation", err)
	}
}

func TestBadInputNamesItsFieldBeforeAnyIndexing(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "a.py", "def pay(): pass\n")
	s := open(t, dir, session.Options{Listener: session.Listener{Progress: func(int, int) { t.Error("a file was indexed") }}})
	ctx, g, n := t.Context(), session.Goal{Text: "pay"}, session.NodeRequest{Reference: "pay"}
	resolve := func(g session.Goal, c session.Cutoff) error {
		return errorOf(s.Resolve(ctx, session.ResolveRequest{Goal: g, Cutoff: c}))
	}
	malformed := errorOf(s.Plan(ctx, session.PlanRequest{Plan: session.Goal{Text: `{"subgoals": [}`}}))
	for _, test := range []struct {
		field, want string
		err         error
	}{
		{"goal", "empty", resolve(session.Goal{Text: " "}, session.Cutoff{})},
		{"type", "chore", resolve(session.Goal{Text: "pay", Type: "chore"}, session.Cutoff{})},
		{"context", "1 MiB", resolve(session.Goal{Text: "pay", Context: strings.Repeat("x", 1<<20+1)}, session.Cutoff{})},
		{"scope", "outside", resolve(session.Goal{Text: "pay", Scope: ".."}, session.Cutoff{})},
		{"scope", "no such folder", errorOf(s.FindNode(ctx, session.NodeRequest{Reference: "pay", Scope: "a.py"}))},
		{"exclude", "not a valid glob", resolve(session.Goal{Text: "pay", Steering: session.Steering{Exclude: session.List{"[a"}}}, session.Cutoff{})},
		{"limit", "at least 1", resolve(g, session.Cutoff{Limit: new(0)})},
		{"minConfidence", "NaN", resolve(g, session.Cutoff{MinConfidence: new(math.NaN())})},
		{"plan", "line 1", malformed},
		{"reference", "empty", errorOf(s.FindNode(ctx, session.NodeRequest{}))},
		{"strategy", "best", errorOf(s.FindNode(ctx, session.NodeRequest{Reference: "pay", Strategy: "best"}))},
		{"depth", "-1", errorOf(s.Dependencies(ctx, session.DependenciesRequest{NodeRequest: n, Depth: new(-1)}))},
		{"offset", "outside", errorOf(s.NameAt(ctx, session.NameRequest{Offset: 1}))},
		{"", "does not exist", errorOf(session.Open(filepath.Join(dir, "none"), session.Options{}))},
		{"", "too broad", errorOf(session.Open("/", session.Options{}))},
	} {
		bad, ok := errors.AsType[*session.InputError](test.err)
		if !ok || bad.Field != test.field || !strings.Contains(bad.Error(), test.want) {
			t.Errorf("got %#v, want an InputError for %q that says %q", test.err, test.field, test.want)
		}
	}
	if !errors.Is(malformed, session.ErrMalformedPlan) {
		t.Errorf("%v does not wrap ErrMalformedPlan", malformed)
	}
}

func TestWithoutAWatcherEachQuestionLooksAtTheDisk(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir, session.Options{})
	wantNode(t, s, "pay", "")
	write(t, dir, "a.py", "def pay(): pass\n")
	wantNode(t, s, "pay", "fn:a.py:pay")
	s.SetBuffer("a.py", []byte("def refund(): pass\n"))
	wantNode(t, s, "pay", "")
	s.DropBuffer("a.py")
	wantNode(t, s, "pay", "fn:a.py:pay")
}

func TestReloadKeepsBuffersAndTheLastGoodSettings(t *testing.T) {
	for _, watch := range []bool{false, true} {
		dir := t.TempDir()
		write(t, dir, "a.py", "def pay(): pass\n")
		var settings atomic.Value
		var warnings atomic.Int32
		settings.Store("{}")
		s := open(t, dir, session.Options{
			Watch:    watch,
			Settings: func(context.Context) json.RawMessage { return json.RawMessage(settings.Load().(string)) },
			Listener: session.Listener{Warn: func(string) { warnings.Add(1) }},
		})
		s.SetBuffer("b.py", []byte("def refund(): pass\n"))
		wantNode(t, s, "pay", "fn:a.py:pay")
		for _, next := range []string{`{"files": {"exclude": ["a.py"]}}`, `{"files": 3}`, `{"files": 3}`} {
			settings.Store(next)
			s.Reload()
			wantNode(t, s, "pay", "")
			wantNode(t, s, "refund", "fn:b.py:refund")
		}
		if n := warnings.Load(); n != 1 {
			t.Errorf("watch %v: got %d warnings, want 1", watch, n)
		}
	}
}

func TestTheUserChoosesOnceAmongTheCandidates(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "a.py", "def pay(): pass\n")
	write(t, dir, "b.py", "class Till:\n    def pay(self): pass\n")
	asked := 0
	found, err := open(t, dir, session.Options{}).FindNode(t.Context(), session.NodeRequest{
		Reference: "pay", Strategy: answer.Interactive,
		Choose: func(candidates []answer.Node) (int, error) { asked++; return len(candidates) - 1, nil },
	})
	if err != nil {
		t.Fatal(err)
	}
	want := answer.Site{Path: "b.py", Position: answer.Position{Line: 2, Column: 9, Before: strings.Repeat(" ", len("    def "))}, Offset: 20, Name: "pay"}
	if got := *found.Node.Site; got != want || !found.Chosen || asked != 1 {
		t.Errorf("got %+v, chosen %v after %d questions; want %+v", got, found.Chosen, asked, want)
	}
}

func TestAModuleThatIsADefinitionIsNotItsFile(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "shop.rb", "LIMIT = 1\n\nmodule Billing\nend\n")
	found, err := open(t, dir, session.Options{}).FindNode(t.Context(), session.NodeRequest{Reference: "Billing", Source: true})
	if err != nil {
		t.Fatal(err)
	}
	if n := found.Node; n.IsFile() || n.Qualified() != "Billing" || found.Source.Line != 3 {
		t.Errorf("got %+v with the source %+v", n, found.Source)
	}
}

func TestJoinedFoldersAreAskedTogetherOrAlone(t *testing.T) {
	var sessions []*session.Session
	for _, name := range []string{"old/api", "new/api"} {
		dir := filepath.Join(t.TempDir(), name)
		if err := os.MkdirAll(dir, 0o755); err != nil {
			t.Fatal(err)
		}
		write(t, dir, "a.py", "def pay(): return '"+name+"'\n")
		sessions = append(sessions, open(t, dir, session.Options{}))
	}
	both := session.Join(sessions[0], sessions[1], sessions[0])
	found, err := both.FindNode(t.Context(), session.NodeRequest{
		Reference: "pay", Source: true, Strategy: answer.Interactive,
		Choose: func(candidates []answer.Node) (int, error) { return len(candidates) - 1, nil },
	})
	if err != nil {
		t.Fatal(err)
	}
	if found.Total != 2 || found.Node.Folder != "new/api" || !strings.Contains(found.Source.Lines[0], "new/api") {
		t.Errorf("got %+v of %d, with the source %+v", found.Node, found.Total, found.Source)
	}

	// An editor may remove a folder while a question is on its way.
	sessions[1].Close()
	for name, s := range map[string]*session.Session{"old/api": both, "": sessions[0]} {
		nodes, err := s.Complete(t.Context(), session.CompleteRequest{Prefix: "pay"})
		if err != nil || len(nodes) != 1 || nodes[0].Folder != name {
			t.Errorf("got %+v and %v, want one node in %q", nodes, err, name)
		}
	}
	if _, err := both.Folder("new/api").Status(t.Context(), session.StatusRequest{}); !errors.Is(err, session.ErrClosed) {
		t.Errorf("the closed folder gave %v", err)
	}
}

func TestAnOutdatedDocumentIsRefused(t *testing.T) {
	doc := session.Document{Path: "webauth/settings.py", Text: []byte("older = 1\n")}
	_, err := open(t, webauth, session.Options{}).NameAt(t.Context(), session.NameRequest{Document: doc})
	if !errors.Is(err, session.ErrOutdated) {
		t.Errorf("got %v, want ErrOutdated", err)
	}
}

func TestQuestionsOutliveAChangeOfIndexer(t *testing.T) {
	for _, watch := range []bool{false, true} {
		s := open(t, webauth, session.Options{Watch: watch})
		var askers sync.WaitGroup
		for range 3 {
			askers.Go(func() {
				s.ReloadModel()
				for method, err := range everyQuestion(t.Context(), s) {
					if err != nil {
						t.Errorf("watch %v: %s: %v", watch, method, err)
					}
				}
			})
		}
		askers.Wait()
	}
}

func TestAResidentSessionSeesAWriteAtOnce(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir, session.Options{Resident: true})
	wantNode(t, s, "refund", "")
	write(t, dir, "a.py", "def refund(): pass\n")
	wantNode(t, s, "refund", "fn:a.py:refund")
	write(t, dir, ".sextant.toml", "[files]\nexclude = ['a.py']\n")
	wantNode(t, s, "refund", "")
}

func TestARunningSessionSeesItsFolderChange(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "parent", "shop")
	if err := os.MkdirAll(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	write(t, dir, "a.py", "def alpha(): pass\n")
	s := open(t, dir, session.Options{Watch: true})
	wantNode(t, s, "alpha", "fn:a.py:alpha")
	if err := exec.Command("git", "init", "-q", dir).Run(); err != nil {
		t.Fatal(err)
	}
	if status, err := s.Status(t.Context(), session.StatusRequest{}); err != nil || !status.Git {
		t.Errorf("after git init: %+v, %v", status, err)
	}
	if runtime.GOOS == "windows" {
		return // which does not let a folder above an open one move
	}
	if err := os.Rename(filepath.Dir(dir), filepath.Dir(dir)+"2"); err != nil {
		t.Fatal(err)
	}
	if _, err := s.FindNode(t.Context(), session.NodeRequest{Reference: "alpha"}); err == nil || !strings.Contains(err.Error(), "has been moved") {
		t.Errorf("after a move: %v", err)
	}
}
