package sparse

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"sextant/engine/answer"
	"sextant/engine/config"
	"sextant/engine/internal/goal"
	"sextant/engine/internal/rank"
	"sextant/index/files"
)

type tree = map[string]string

func write(t *testing.T, dir string, contents tree) files.Root {
	t.Helper()
	for name, text := range contents {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o777)); err != nil {
			t.Fatal(err)
		}
	}
	return files.Root{Dir: dir}
}

func search(t *testing.T, s *Searcher, req rank.Request) (paths []string, result *Result) {
	t.Helper()
	result, err := s.Search(t.Context(), req)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range result.Files {
		paths = append(paths, f.Path)
	}
	return paths, result
}

func wantPaths(t *testing.T, s *Searcher, text string, want ...string) {
	t.Helper()
	if got, _ := search(t, s, rank.Request{Goal: text}); !slices.Equal(got, want) {
		t.Errorf("%q found %q, want %q", text, got, want)
	}
}

func TestRanking(t *testing.T) {
	cfg := config.Default()
	root := write(t, t.TempDir(), tree{
		"a.py": "request", "b.py": "request", "c.py": "Request", "d/rare.py": "nonce",
		"tests/test_e.py": "request", "f.py": "nothing", "TODO.md": "check the nonces of requests",
	})
	req := rank.Request{Goal: "check the nonces of requests", Origin: &rank.Origin{Path: "TODO.md"}}
	got, result := search(t, New(root, cfg), req)
	if want := []string{"d/rare.py", "a.py", "b.py", "c.py", "tests/test_e.py"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if diff := cmp.Diff(answer.SearchHit{Path: "d/rare.py", Score: 1, Keywords: []string{"nonces"}}, result.Files[0]); diff != "" {
		t.Error(diff)
	}
	req.Scope = "d"
	if got, _ := search(t, New(root, cfg), req); !slices.Equal(got, []string{"d/rare.py"}) {
		t.Errorf("in a scope: %q", got)
	}
	cfg.Search.MaxResults = 1
	wantPaths(t, New(root, cfg), "Add tests for a request", "tests/test_e.py")

	if _, err := New(root, cfg).Search(t.Context(), rank.Request{Goal: " "}); !errors.Is(err, goal.ErrEmpty) {
		t.Errorf("an empty goal gave %v", err)
	}
}

func TestANamedFileNeedNotHoldItsName(t *testing.T) {
	root := write(t, t.TempDir(), tree{"auth/oauth.py": "pass", "routes.py": "import oauth", "other.py": "pass"})
	wantPaths(t, New(root, config.Default()), "auth/oauth.py", "auth/oauth.py", "routes.py")
}

func TestANamedFileThatIsSkippedGetsAWarning(t *testing.T) {
	cfg := config.Default()
	cfg.Files.MaxSize = 10
	root := write(t, t.TempDir(), tree{"a.py": "refund", "db/dump.sql": "refund the order", "shop.min.js": "refund()", "fw.py": "\x00", "other.py": "\x00"})
	_, result := search(t, New(root, cfg), rank.Request{Goal: "refund in a.py, db/dump.sql, shop.min.js and fw.py, and again in /srv/fw.py"})
	want := []string{
		"the goal names db/dump.sql, which was skipped: too large",
		"the goal names fw.py, which was skipped: binary",
		"the goal names shop.min.js, which was skipped: minified",
	}
	if diff := cmp.Diff(want, result.Warnings); diff != "" {
		t.Errorf("warnings (-want +got):\n%s", diff)
	}
}

func TestRipgrepAndScanAgree(t *testing.T) {
	outside := write(t, t.TempDir(), tree{"secret.txt": "payout", "rc": "--glob=!*.py\n--max-count=0\n"})
	t.Setenv("RIPGREP_CONFIG_PATH", outside.Abs("rc"))
	root := write(t, t.TempDir(), tree{
		"plain.py": "PAYOUT", "-": "payout", "--help.py": "payout", "sp ace#%/日本.py": "payout",
		".hidden/x.py": "payout", "build/x.py": "payout", ".ignore": "*.py\n", ".gitignore": "ignored.py\n",
		"utf16.py": "\xff\xfep\x00a\x00y\x00o\x00u\x00t\x00", "late-nul.py": strings.Repeat("x\n", 5000) + "\x00 payout",
		"ignored.py": "payout", "excluded/x.py": "payout", "node_modules/x.js": "payout", "binary.dat": "\x00payout",
		"large.py": strings.Repeat("payout\n", 3000), "a.min.js": strings.Repeat("payout", 999),
		"latin1.py": "caf\xe9", "accent.py": "CAFÉ", "cafe.py": "cafe", "russian.py": "ВЫПЛАТА", "chinese.py": "用户登录失败",
		"io.py": "readIO(IOError)", "action.py": "action IOTA",
	})
	if runtime.GOOS != "windows" {
		if err := errors.Join(os.Symlink(outside.Abs("secret.txt"), root.Abs("link.py")), os.Symlink(outside.Dir, root.Abs("dir"))); err != nil {
			t.Fatal(err)
		}
	}
	cfg := config.Default()
	cfg.Files.Exclude, cfg.Files.MaxSize = []string{"excluded"}, 20000
	cfg.Files.Encodings = map[string]string{"latin1.py": "latin1"}

	payout := []string{"-", "--help.py", ".hidden/x.py", "build/x.py", "late-nul.py", "plain.py", "sp ace#%/日本.py", "utf16.py"}
	for text, want := range map[string][]string{
		"payouts":                      payout,
		"--payout (.*)+ [ $(x) `y` \\": payout,
		"café":                         {"accent.py", "latin1.py"},
		"выплата":                      {"russian.py"},
		"修复登录":                         {"chinese.py"},
		"io":                           {"io.py"},
		"absent":                       nil,
	} {
		builtIn, withRipgrep := New(root, cfg), New(root, cfg)
		builtIn.program = ""
		got, expected := search(t, builtIn, rank.Request{Goal: text})
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%q found %q, want %q", text, got, want)
		}
		if _, result := search(t, withRipgrep, rank.Request{Goal: text}); !cmp.Equal(expected, result) {
			t.Errorf("%q with ripgrep: %s", text, cmp.Diff(expected, result))
		}
	}
	if New(root, cfg).program == "" {
		t.Skip("ripgrep is not installed, so only the built-in scan was tested")
	}
}

// fakeRipgrep returns a shell script to stand in for ripgrep.
func fakeRipgrep(t *testing.T, script string) string {
	if runtime.GOOS == "windows" {
		t.Skip("needs a shell")
	}
	return write(t, t.TempDir(), tree{"rg": "#!/bin/sh\n" + script}).Abs("rg")
}

func TestBrokenRipgrep(t *testing.T) {
	s := New(write(t, t.TempDir(), tree{"a.py": "payout"}), config.Default())
	s.program = fakeRipgrep(t, "echo no such flag >&2; exit 1")
	got, result := search(t, s, rank.Request{Goal: "payout"})
	if !slices.Equal(got, []string{"a.py"}) || !strings.Contains(fmt.Sprint(result.Warnings), "no such flag") {
		t.Errorf("got %+v", result)
	}
}

func TestTimeoutReturnsWhatItHas(t *testing.T) {
	contents := tree{"a.py": "payout", "z.py": "payout"}
	for i := range 300 { // two batches
		contents[fmt.Sprintf("m%d.py", i)] = ""
	}
	cfg := config.Default()
	cfg.Search.TimeoutSeconds = 2
	s := New(write(t, t.TempDir(), contents), cfg)
	s.program = fakeRipgrep(t, `case "$*" in *z.py*) exec sleep 60;; esac; printf './a.py\0'`)
	got, result := search(t, s, rank.Request{Goal: "payout"})
	if !slices.Equal(got, []string{"a.py"}) || len(result.Warnings) != 1 || !strings.Contains(result.Warnings[0], "timed out after 2s") {
		t.Errorf("got %+v", result)
	}

	s.program = ""
	wantPaths(t, s, "payout", "a.py", "z.py") // the partial hits were not cached

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.Search(ctx, rank.Request{Goal: "other"}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled search gave %v", err)
	}
}

func TestCache(t *testing.T) {
	cfg := config.Default()
	cfg.Search.CacheSize = 2
	root := write(t, t.TempDir(), tree{"a.py": "alpha beta"})
	s := New(root, cfg)
	wantPaths(t, s, "alpha beta", "a.py")
	write(t, root.Dir, tree{"a.py": "", "b.py": "alpha"})

	wantPaths(t, s, "alpha", "a.py") // cached
	wantPaths(t, s, "gamma")         // evicts beta
	wantPaths(t, s, "alpha", "a.py")
	wantPaths(t, s, "beta")
	s.Invalidate()
	wantPaths(t, s, "alpha", "b.py")

	write(t, root.Dir, tree{"b.py": ""})
	s.cache.Load().expires = time.Now()
	wantPaths(t, s, "alpha")
}

func TestMatcherCountsEveryOccurrence(t *testing.T) {
	letters := rapid.SampledFrom([]rune("abABéÉ登_ "))
	cases := rapid.Custom(func(t *rapid.T) []string {
		return append(rapid.SliceOfN(rapid.StringOfN(letters, 1, 5, -1), 1, maxKeywords).Draw(t, "keywords"), rapid.StringOfN(letters, 0, 99, -1).Draw(t, "text"))
	})
	for seed := range 300 {
		c := cases.Example(seed)
		keywords, text := c[:len(c)-1], []byte(c[len(c)-1])
		var want [maxKeywords]int32
		for k, keyword := range keywords {
			for at := range text {
				if occursAt(text, at, []byte(keyword)) {
					want[k]++
				}
			}
		}
		if got := newMatcher(keywords).count(text); got != want {
			t.Fatalf("%q in %q: got %v, want %v", keywords, text, got, want)
		}
	}
}

func TestEarly(t *testing.T) {
	cfg := config.Default()
	s := New(write(t, t.TempDir(), tree{
		"auth/oauth.py": "import os\n\n\ndef validate_token(token):\n    return token.expired\n",
		"api/routes.py": "token\n", "api/named.py": "pass\n", "tests/test_oauth.py": "validate_token(token.expired)\n",
	}), cfg)
	early := func(text string) *answer.Ranking {
		result, err := s.Early(t.Context(), cfg, rank.Request{Goal: text})
		if err != nil || !strings.Contains(fmt.Sprint(result.Warnings), "index") {
			t.Fatalf("Early(%q) = %+v, %v; want a warning about the index", text, result, err)
		}
		return result
	}

	result := early("Fix validate_token for an expired token")
	if f := result.Files[0]; f.Path != "auth/oauth.py" || f.Line != 4 || result.BestEffort || result.ChangeType != answer.BugFix {
		t.Errorf("got %+v", result)
	}
	result = early("Tokens are lost\n  File \"/srv/app/api/named.py\", line 1, in main")
	if !slices.ContainsFunc(result.Files, func(f answer.RankedFile) bool { return f.Path == "api/named.py" && f.Mentioned }) {
		t.Errorf("the file in the trace is missing from %+v", result)
	}
	if result := early("zebra"); result.Files == nil || len(result.Files) > 0 {
		t.Errorf("got %+v for a goal that matches nothing", result)
	}
}
