package plan

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"sextant/engine/answer"
	"sextant/engine/config"
	"sextant/engine/internal/canceltest"
	"sextant/engine/internal/goal"
	"sextant/engine/internal/rank"
	"sextant/index"
	"sextant/index/files"
)

func mustParse(t *testing.T, text string) *Plan {
	t.Helper()
	p, err := Parse(text)
	if err != nil {
		t.Fatalf("Parse(%q): %v", text, err)
	}
	return p
}

// summary gives a plan as "goal: title | title".
func summary(p *Plan) string {
	var titles []string
	for _, s := range p.Subgoals {
		titles = append(titles, s.Title)
	}
	return p.Goal + ": " + strings.Join(titles, " | ")
}

func inUTF16(text string) string {
	encoded := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		encoded = append(encoded, byte(unit), byte(unit>>8))
	}
	return string(encoded)
}

var spellings = []string{
	"# Add OAuth\n\n- Check tokens\n- Store keys\n",
	"# Add OAuth #\n* [ ] Check tokens\n* [x] Store keys",
	"Add OAuth\n=====\n1) Check tokens\n2) Store keys",
	"Add OAuth:\n1. Check\n   tokens\n2. Store keys",
	"#\tAdd OAuth\n\n\t-\tCheck tokens\n\t-\tStore keys",
	"## Add OAuth\n• Check tokens\n•\u00a0Store keys",
	"# Add OAuth\n[ ] Check tokens\n[ ] Store keys\n- [ ]\n-\n",
	"# Add OAuth\nStep 1: Check tokens\nStep 2: Store keys",
	"> # Add OAuth\n> - Check tokens\n>   - Store keys",
	"---\ntags:\n- x\n---\n<!--\n- hint\n-->\n# Add OAuth\nWhy.\n- Check tokens\n```sh\n# a\n- b\n```\n* * *\n## Later\n+ Store keys",
	"# Add OAuth\n## Check tokens\nSoon.\n## Store keys",
	"# Add OAuth\nCheck tokens, then Store keys.",
	`{"goal": "Add OAuth", "subgoals": [{"title": "Check tokens"}, "Store keys"]}`,
	"```json\n{\"goal\": \"Add OAuth\",\n\"subgoals\": [\"Check tokens\", \"Store keys\"]}\n```\n",
}

func TestSpellingsOfOnePlan(t *testing.T) {
	for _, text := range spellings {
		for _, text := range []string{
			text, "\ufeff" + text, inUTF16(text),
			strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r"),
		} {
			if got, want := summary(mustParse(t, text)), "Add OAuth: Check tokens | Store keys"; got != want {
				t.Errorf("Parse(%q) = %q, want %q", text, got, want)
			}
		}
	}
}

func TestProse(t *testing.T) {
	for text, want := range map[string]string{
		"Add OAuth2 support":                                 "Add OAuth2 support",
		"Parse and validate tokens.":                         "Parse and validate tokens",
		"First, add a cache, then test it and then ship it":  "add a cache | test it | ship it",
		"Fix auth.py in v1.2. Then update the docs; tag it!": "Fix auth.py in v1.2 | update the docs | tag it!",
		"fix login. add tests":                               "fix login | add tests",
		"Cache reads, e.g. Redis, files etc. for an hour":    "Cache reads, e.g. Redis, files etc. for an hour",
		"If it has expired, then renew it":                   "If it has expired, then renew it",
		"Log it when it fails, then retry":                   "Log it when it fails | retry",
		"Show \"Done. Next\" (see a. b) in `x; y`":           "Show \"Done. Next\" (see a. b) in `x; y`",
		"Add a cache\nUpdate the docs":                       "Add a cache | Update the docs",
		"Add a cache to the\nDjango views that\nare slow":    "Add a cache to the Django views that are slow",
		"添加缓存，然后更新文档。修复登录":                                   "添加缓存 | 更新文档 | 修复登录",
		"[WIP] Add a cache":                                  "[WIP] Add a cache",
		"{id} is lost in routes":                             "{id} is lost in routes",
		"-Werror breaks `<!-- x -->`":                        "-Werror breaks `<!-- x -->`",
	} {
		if got, want := summary(mustParse(t, text)), oneLine(text)+": "+want; got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func TestRequests(t *testing.T) {
	p := mustParse(t, "# Add OAuth\n## Server\n- [x] Tokens\n  - Expiry\n\n    See jwt.py\n- Keys\n\nThanks")
	var got []string
	for _, s := range p.Subgoals {
		req := p.request(s, rank.Request{Context: "extra"})
		got = append(got, fmt.Sprintf("%s:%d %v %q %q", s.ID, s.Line, s.Done, req.Goal, req.Context))
	}
	want := []string{
		`sg-1:3 true "Tokens" "Add OAuth\nServer\nextra"`,
		`sg-2:4 false "Expiry\nSee jwt.py" "Add OAuth\nServer\nTokens\nextra"`,
		`sg-3:7 false "Keys" "Add OAuth\nServer\nextra"`,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}

	p = mustParse(t, "Add OAuth.")
	if req := p.request(p.Subgoals[0], rank.Request{}); req.Context != "" {
		t.Errorf("a single step has itself as context: %q", req.Context)
	}
	p = mustParse(t, `{"goal": "g", "subgoals": [{"title": "t", "change_type": "test"}]}`)
	for base, want := range map[answer.ChangeType]answer.ChangeType{"": "test", "refactor": "refactor"} {
		if got := p.request(p.Subgoals[0], rank.Request{Type: base}).Type; got != want {
			t.Errorf("with the type %q: got %q, want %q", base, got, want)
		}
	}
}

func TestMalformed(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"goal\": \"g\"\n\"subgoals\": []}":        "line 3: invalid JSON",
		"{\"goal\": \"g\",\r\n\"subgoals\": [\r\n\r\n": "line 2: the JSON ends too early",
		"\n{goal: 1}":                                              "line 2: invalid JSON",
		"// plan\n{\"goal\": \"g\"}":                               "line 1: invalid JSON",
		"{\"goal\": \"g\",\n\"goal\": \"h\"}":                      "line 2: invalid JSON: duplicate",
		"{\"goal\": \"g\"}\n\n{}":                                  "line 3: there is text after",
		"```json\n{\"goal\":\n7}\n```":                             `line 3: "goal" must be a string`,
		`[{"title": "t"}]`:                                         "line 1: expected an object",
		`{"subgoals": ["t"]}`:                                      `line 1: the plan has no "goal"`,
		"{\"goal\": \"g\",\n\"subgoals\": {}}":                     `line 2: "subgoals" must be an array`,
		"{\"goal\": \"g\", \"subgoals\": [\"t\",\n7]}":             "line 2: a subgoal must be",
		"{\"goal\": \"g\", \"subgoals\": [\n\"t\",\n{\"id\": 1}]}": `line 3: the subgoal has no "title"`,
		"{\"goal\": \"g\", \"subgoals\": [{\"title\": \"t\",\n\"change_type\": \"x\"}]}": "line 2: ",
		strings.Repeat("- step\n", 600): "line 501: more than 500 subgoals",
	} {
		_, err := Parse(text)
		if _, ok := errors.AsType[*Error](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%.60q) gave %v, want %q", text, err, want)
		}
	}
	for text, want := range map[string]error{
		" \n": goal.ErrEmpty, "<!-- only -->\n-": goal.ErrEmpty, strings.Repeat("x", goal.MaxSize+1): goal.ErrTooLarge,
	} {
		if _, err := Parse(text); !errors.Is(err, want) {
			t.Errorf("Parse(%.20q) gave %v, want %v", text, err, want)
		}
	}
}

// withoutFiles answers each subgoal as an empty workspace would.
func withoutFiles(t *testing.T, p *Plan) string {
	r := p.unranked()
	for i := range r.Subgoals {
		r.Subgoals[i].Ranking = &answer.Ranking{ChangeType: "unknown"}
	}
	out, err := json.Marshal(r)
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}

func TestJSONKeepsIDsAndKeys(t *testing.T) {
	got := withoutFiles(t, mustParse(t, `{"z": 12345678901234567890.0, "goal": "g", "warnings": "mine", "subgoals": [
		{"owner": {"b": 1, "a": null}, "id": 7, "title": "a", "files": ["old"], "line": "mine"},
		"b",
		{"id": "sg-2", "title": "c"}]}`))
	const answer = `"change_type":"unknown","best_effort":false`
	want := `{"z":12345678901234567890.0,"goal":"g","warnings":"mine","subgoals":[` +
		`{"owner":{"b":1,"a":null},"id":7,"title":"a","files":[],"line":"mine",` + answer + `,"runners_up":[]},` +
		`{"id":"sg-3","title":"b",` + answer + `,"files":[],"runners_up":[]},` +
		`{"id":"sg-2","title":"c",` + answer + `,"files":[],"runners_up":[]}]}`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// FuzzParse checks that any text is refused or gives a plan whose JSON reads
// back as the same plan.
func FuzzParse(f *testing.F) {
	for _, text := range spellings {
		f.Add(text)
	}
	f.Add("First, do this (a. b); then that.\nFinally 添加，然后 go")
	f.Fuzz(func(t *testing.T, text string) {
		p, err := Parse(text)
		if err != nil {
			if e, ok := errors.AsType[*Error](err); ok && (e.Line < 1 || e.Line > len(text)) {
				t.Errorf("impossible line in %v", err)
			}
			return
		}
		for _, s := range p.Subgoals {
			if s.ID == "" || strings.TrimSpace(s.Title) == "" {
				t.Errorf("incomplete subgoal %+v", s)
			}
		}
		if got, want := summary(mustParse(t, withoutFiles(t, p))), summary(p); got != want {
			t.Errorf("read back %q, want %q", got, want)
		}
	})
}

func TestCancellation(t *testing.T) {
	ws := index.Open(files.Root{Dir: t.TempDir()}, index.Options{CacheDir: t.TempDir()})
	defer func() { _ = ws.Close() }()
	if _, err := ws.Refresh(t.Context()); err != nil {
		t.Fatal(err)
	}
	p := mustParse(t, "- Add a cart\n- Add a coupon\n- Add a refund")
	if err := ws.View(t.Context(), func(s *index.Snapshot) error {
		checks := canceltest.AtEveryCheck(t, func(ctx context.Context) error {
			_, err := Resolve(ctx, s, config.Default(), p, rank.Request{})
			return err
		})
		if checks < len(p.Subgoals) {
			t.Errorf("%d subgoals, but only %d checks of the context", len(p.Subgoals), checks)
		}
		return nil
	}); err != nil {
		t.Fatal(err)
	}
}

func TestColoursHideNoStep(t *testing.T) {
	p, err := Parse("- [ ] Add a menu\n\x1b[32m- [ ] Price it\x1b[0m\n")
	if err != nil || len(p.Subgoals) != 2 || p.Subgoals[1].Title != "Price it" {
		t.Errorf("got %+v, %v; want both steps", p, err)
	}
}
