package main

import (
	"path/filepath"
	"regexp"
	"testing"
)

func TestExclusionAndRerank(t *testing.T) {
	t.Setenv("SEXTANT_CACHE_DIR", t.TempDir())
	repos, exchange := t.TempDir(), t.TempDir()
	project(t, filepath.Join(repos, "north"))
	cases := save(t, filepath.Join(repos, "cases.jsonl"),
		`{"id": "one", "repo": "north", "commit": "HEAD", "goal": "Lower the limit of send_invoice", "files": ["ledger.py"]}`)
	want := func(pattern string, args ...string) {
		t.Helper()
		if out := mustExecute(t, append(args, "--repos", repos, cases)...); !regexp.MustCompile(pattern).MatchString(out) {
			t.Errorf("%v gives\n%s", args, out)
		}
	}
	// With only four files, one that is lowered is still among the first five.
	want(`(?s)one: "invoice.py" stays.*by a flag .* 100.0\nby words .* 0.0\n`, "exclusion")

	want(`reranked +1 +0.0 +100.0 +0.0`, "rerank", "--exchange", exchange)
	save(t, filepath.Join(exchange, "one.reply.txt"), `{"files": [{"path": "ledger.py"}]}`)
	want(`reranked +1 +100.0 +100.0 +100.0`, "rerank", "--exchange", exchange)
}
