package change

import (
	"strings"
	"testing"

	"sextant/engine/internal/repotest"
	"sextant/index"
)

func fromDiff(diff string) question {
	return func(t *testing.T, s *index.Snapshot) (*Change, error) {
		return FromDiff(t.Context(), s, []byte(diff), nil)
	}
}

// wantAsSince checks that diffs read as the change since main does, applied or not.
func wantAsSince(t *testing.T, r *repotest.Repo, diffs ...string) {
	t.Helper()
	var files string
	r.View(func(s *index.Snapshot) error {
		c, err := since("main")(t, s)
		if err == nil {
			files = describe(c)
		}
		return err
	})
	if files == "" {
		t.Fatal("nothing has changed")
	}
	for _, branch := range []string{"topic", "main"} {
		r.Git("checkout", "-q", branch)
		for _, diff := range diffs {
			want(t, r, fromDiff(diff), files)
		}
	}
}

func TestADiffIsDecodedAsItsFilesAre(t *testing.T) {
	const notebook = `{"cells": [{"cell_type": "code",
"outputs": [{"text": ["hi"]}],
"source": ["def old(): pass"]}]}
`
	r := repotest.New(t, small)
	texts := map[string]string{
		"mark.cs": "\ufeffold\nrest\n", "latin.py": "caf\xe9\nold\n", "cr.py": "first\rold\rlast\n",
		"colour.txt": "\x1b[31mold\x1b[m\n", "book.ipynb": notebook,
	}
	for name, text := range texts {
		r.Write(name, text)
	}
	r.Commit("Add")
	r.Git("checkout", "-qb", "topic")
	for name := range texts {
		r.Replace(name, "old", "new")
	}
	r.Commit("Edit")
	wantAsSince(t, r, r.Git("diff", "main"))
}

func TestASeriesOfCommitsIsOneChange(t *testing.T) {
	r := repotest.New(t, start)
	r.Git("checkout", "-qb", "topic")
	r.Replace("src/pay.py", "two", "2")
	r.Write("passing.py", "soon gone\n")
	r.Write("born.py", "small\n")
	r.Commit("Edit")
	r.Git("mv", "src/pay.py", "src/money.py")
	r.Git("mv", "src/gone.py", "src/going.py")
	r.Commit("Move")
	r.Replace("src/money.py", "2", "II")
	r.Write("born.py", "grown\n")
	r.Git("rm", "-q", "passing.py", "src/going.py")
	r.Commit("Edit again")
	wantAsSince(t, r,
		r.Git("format-patch", "--stdout", "main"), r.Git("log", "-p", "main.."), r.Git("log", "-p", "--reverse", "main.."),
		r.Git("log", "-p", "--oneline", "main.."), r.Git("log", "-p", "--stat", "--color", "main.."), r.Git("diff", "--stat", "-p", "--color", "main"))
}

func TestADiffMadeInAFolderIsPlacedThereIfNoOtherFits(t *testing.T) {
	r := repotest.New(t, "-- a.py --\nroot\n-- pkg/a.py --\none\n-- other/a.py --\nother\n")
	r.Write("pkg/a.py", "two\n")
	diff := r.Git("diff", "--relative=pkg")
	want(t, r, fromDiff(diff), strings.ReplaceAll(aIsTwo, "a.py", "pkg/a.py"), "start there")
	r.Write("other/a.py", "two\n")
	want(t, r, fromDiff(diff), `a.py>a.py "">"" `+doesNotFit)
	r.Write("a.py", "one\n")
	want(t, r, fromDiff(diff), aIsTwo)
}
