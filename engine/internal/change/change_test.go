package change

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sextant/engine/internal/repotest"
	"sextant/index"
)

const start = `
-- src/pay.py --
one
two
three
-- src/old name.py --
moved
as
it
is
-- src/gone.py --
bye
-- src/größe.py --
small
`

func describe(c *Change) string {
	var lines []string
	for _, f := range c.Files {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s>%s %q>%q %s", f.OldPath, f.Path, f.Before, f.After, f.Unread)))
	}
	return strings.Join(lines, "\n")
}

func edited(t *testing.T) *repotest.Repo {
	r := repotest.New(t, start)
	r.Replace("src/pay.py", "two", "2")
	r.Replace("src/größe.py", "small", "large")
	r.Git("mv", "src/old name.py", "src/new name.py")
	r.Git("rm", "-q", "src/gone.py")
	r.Write("src/born.py", "hello\n")
	r.Write("logo.png", "\x00\x01")
	r.Git("add", "-A")
	return r
}

const whole = `logo.png>logo.png "">"" binary
src/born.py>src/born.py "">"hello\n"
src/gone.py>src/gone.py "bye\n">""
src/größe.py>src/größe.py "small\n">"large\n"
src/old name.py>src/new name.py "moved\nas\nit\nis\n">"moved\nas\nit\nis\n"
src/pay.py>src/pay.py "one\ntwo\nthree\n">"one\n2\nthree\n"`

func TestANewBinaryIsPartOfTheChange(t *testing.T) {
	r := repotest.New(t, start)
	r.Write("logo.png", "\x00\x01")
	r.View(func(s *index.Snapshot) error {
		c, err := Uncommitted(t.Context(), s, "", nil)
		if err == nil && describe(c) != `logo.png>logo.png "">"" binary` {
			t.Error(describe(c))
		}
		return err
	})
}

func TestEverySpellingOfAChangeReadsTheSame(t *testing.T) {
	r := edited(t)
	plain := r.Git("diff", "--cached")
	diffs := map[string]string{
		"plain": plain, "CRLF": strings.ReplaceAll(plain, "\n", "\r\n"), "mail": "Subject: Pay\n\n---\n" + plain + "-- \n2.40\n",
		"no final newline": strings.TrimSuffix(plain, "\n"),
	}
	for _, flag := range []string{"--no-prefix", "--binary", "--color", "-U0"} {
		diffs[flag] = r.Git("diff", "--cached", flag)
	}
	check := func(name string, c *Change, err error) {
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := describe(c); got != whole {
			t.Errorf("%s:\n%s", name, got)
		}
	}
	readDiffs := func(s *index.Snapshot) error {
		for name, diff := range diffs {
			c, err := FromDiff(t.Context(), s, []byte(diff), nil)
			check(name, c, err)
		}
		return nil
	}
	r.View(func(s *index.Snapshot) error {
		c, err := Staged(t.Context(), s, nil)
		check("staged", c, err)
		c, err = Uncommitted(t.Context(), s, "", nil)
		check("uncommitted", c, err)
		return readDiffs(s)
	})
	r.Git("checkout", "-qb", "topic")
	r.Commit("Pay")
	r.Git("checkout", "-q", "main")
	r.View(readDiffs) // which are now not applied
	r.Write("later.py", "main goes on\n")
	r.Commit("Go on")
	r.Git("checkout", "-q", "topic")
	r.View(func(s *index.Snapshot) error {
		c, err := Uncommitted(t.Context(), s, "main", nil)
		check("base", c, err)
		return nil
	})
}

func TestDiffsOfOtherTools(t *testing.T) {
	const hunk, pay = "@@ -2 +2 @@\n-two\n+2\n", `src/pay.py>src/pay.py "one\ntwo\nthree\n">"one\n2\nthree\n"`
	repotest.New(t, start).View(func(s *index.Snapshot) error {
		for diff, want := range map[string]string{
			"--- src/pay.py.orig\t2024-01-01\n+++ src/pay.py\t2024-01-02\n" + hunk: pay,
			"--- /x/old/src/pay.py\n+++ /x/new/src/pay.py\n" + hunk:                pay,
			"--- a/src/pay.py\n+++ b/src/pay.py\n@@ -40 +40 @@\n-two\n+2\n":        pay,
			"--- src/pay.py\n+++ src/pay.py\n@@ -2 +2 @@\n-ten\n+10\n":             `src/pay.py>src/pay.py "">"" the diff does not fit the file`,
			"--- ../pay.py\n+++ ../pay.py\n" + hunk:                                "the diff names a file outside the workspace: ../pay.py",
			"--- src/pay.py\n+++ src/pay.py\n@@ -2,2 +2,2 @@\n-two\n?\n":           `line 5: invalid line operation: '?'; make it again with "git diff" or "diff -u", and pass it on unedited`,
			"\nFix the refund\n": "line 2: not a unified diff, which git diff and diff -u write",
			"":                   "",
		} {
			c, err := FromDiff(t.Context(), s, []byte(diff), nil)
			got := fmt.Sprint(err)
			if err == nil {
				got = describe(c)
			}
			if got != want {
				t.Errorf("%q gives %s", diff, got)
			}
		}
		var huge strings.Builder
		for i := range MaxFiles + 1 {
			fmt.Fprintf(&huge, "--- /dev/null\n+++ f%d.py\n@@ -0,0 +1 @@\n+x\n", i)
		}
		if _, err := FromDiff(t.Context(), s, []byte(huge.String()), nil); err != errTooLarge {
			t.Errorf("too many files give %v", err)
		}
		return nil
	})
}

func TestBinaryFilesInAPlainDiff(t *testing.T) {
	r := repotest.New(t, start)
	r.Write("art/salt and pepper.png", "\x00\x01")
	const line, salt = "Binary files old/art/salt and pepper.png and new/art/salt and pepper.png differ\n",
		`art/salt and pepper.png>art/salt and pepper.png "">"" binary`
	r.View(func(s *index.Snapshot) error {
		for diff, want := range map[string]string{
			line: salt,
			"--- old/src/gone.py\n+++ new/src/gone.py\n@@ -1 +1 @@\n-bye\n+hi\n" + line: salt + "\n" + `src/gone.py>src/gone.py "bye\n">"hi\n"`,
			"Binary files /dev/null and b/born.png differ\r\n":                          `born.png>born.png "">"" binary`,
			"Binary files gone.png and /dev/null differ":                                `gone.png>gone.png "">"" binary`,
		} {
			if c, err := FromDiff(t.Context(), s, []byte(diff), nil); err != nil {
				t.Errorf("%q: %v", diff, err)
			} else if got := describe(c); got != want {
				t.Errorf("%q gives %s", diff, got)
			}
		}
		return nil
	})
}

func TestHunksTurnOneTextIntoTheOther(t *testing.T) {
	text := rapid.StringMatching(`([abc-]?\n){0,12}[ab]?`)
	rapid.Check(t, func(t *rapid.T) {
		before, after := []byte(text.Draw(t, "before")), []byte(text.Draw(t, "after"))
		old, now, got, at := LinesOf(before), LinesOf(after), "", 1
		for _, h := range Compare(before, after) {
			got, at = got+old.Text(Range{at, h.Old.Start})+now.Text(h.New), h.Old.End
		}
		if got += old.All()[old.Offset(at):]; got != string(after) {
			t.Fatalf("got %q", got)
		}
	})
}

func TestManySmallEditsStaySmall(t *testing.T) {
	var before, after []byte
	var want Hunks
	for line := 1; line <= 5000; line++ {
		before = fmt.Appendf(before, "line %d\n", line)
		if line%10 != 0 {
			after = fmt.Appendf(after, "line %d\n", line)
			continue
		}
		after = fmt.Appendf(after, "edited %d\n", line)
		want = append(want, Hunk{Range{line, line + 1}, Range{line, line + 1}})
	}
	if got := Compare(before, after); !slices.Equal(got, want) {
		t.Errorf("got %d hunks, want %d of one line each", len(got), len(want))
	}
}

func FuzzFromDiff(f *testing.F) {
	f.Add("diff --git src/pay.py src/pay.py\n--- src/pay.py\n+++ src/pay.py\n@@ -1,2 +1,2 @@\n one\n-two\n+2\n")
	f.Add("diff --git \"a/x y\" b/z\nrename from \"x y\"\nrename to z\n")
	f.Add("--- /dev/null\n+++ b/new.py\n@@ -0,0 +1 @@\n+x\n\\ No newline at end of file\n")
	// The fuzzer calls back on other goroutines, while this one holds the snapshot open.
	repotest.New(f, start).View(func(s *index.Snapshot) error {
		f.Fuzz(func(t *testing.T, diff string) {
			c, err := FromDiff(t.Context(), s, []byte(diff), nil)
			if _, blamed := err.(*InputError); err != nil && !blamed { //nolint:errorlint // it must not be wrapped
				t.Fatal(err)
			} else if err != nil {
				return
			}
			for _, file := range c.Files {
				if strings.HasPrefix(file.Path, "/") || strings.HasPrefix(file.Path, "../") {
					t.Errorf("%s is outside", file.Path)
				}
				Compare(file.Before, file.After)
			}
		})
		return nil
	})
}

// Git is asked only about the paths that the index doubts, unless those are many.
func TestTheUncommittedChangeIsTheSameHoweverGitIsAsked(t *testing.T) {
	for _, others := range []int{0, maxPathspecs / 20} {
		r := repotest.New(t, start+"-- src/[id].py --\nold\n-- src/i.py --\nsame\n-- zz.py --\nlast\n")
		r.Git("mv", "src/old name.py", "src/new name.py")
		r.Replace("src/new name.py", "is", "is\nnow")
		r.Replace("src/[id].py", "old", "new")
		r.Write("src/i.py", "same\n")
		r.Write("zzz.py", "after all\n")
		if err := os.Remove(filepath.Join(r.Dir, "zz.py")); err != nil {
			t.Fatal(err)
		}
		for i := range others {
			r.Write(fmt.Sprintf("others/number%d.py", i), "other\n")
		}
		r.View(func(s *index.Snapshot) error {
			if unlike, _ := s.UnlikeHead(); len(unlike) != 5+others {
				t.Errorf("with %d others, the index doubts %q", others, unlike)
			}
			c, err := Uncommitted(t.Context(), s, "", Filter{"src", "zz.py", "zzz.py"})
			const want = `src/[id].py>src/[id].py "old\n">"new\n"
src/old name.py>src/new name.py "moved\nas\nit\nis\n">"moved\nas\nit\nis\nnow\n"
zz.py>zz.py "last\n">""
zzz.py>zzz.py "">"after all\n"`
			if err == nil && describe(c) != want {
				t.Errorf("with %d others:\n%s", others, describe(c))
			}
			return err
		})
	}
}

// These are the changes that the index cannot tell from the files that it has read.
func TestGitIsAskedAboutWhatTheIndexCannotKnow(t *testing.T) {
	check := func(r *repotest.Repo, s *index.Snapshot, want string) error {
		t.Helper()
		c, err := Uncommitted(r.Context(), s, "", nil)
		if err == nil && describe(c) != want {
			t.Errorf("got\n%s\nwant\n%s", describe(c), want)
		}
		return err
	}

	reset := repotest.New(t, start)
	reset.Replace("src/gone.py", "bye", "back")
	reset.Commit("Come back")
	reset.View(func(s *index.Snapshot) error {
		reset.Git("reset", "--soft", "HEAD~")
		return check(reset, s, `src/gone.py>src/gone.py "bye\n">"back\n"`)
	})

	excluded := repotest.New(t, start)
	excluded.Exclude = []string{"*.old"}
	excluded.Git("mv", "src/gone.py", "src/gone.old")
	excluded.View(func(s *index.Snapshot) error { return check(excluded, s, `src/gone.py>src/gone.old "bye\n">"bye\n"`) })

	absorbed := repotest.New(t, start)
	absorbed.Git("update-index", "--add", "--cacheinfo", "160000,"+strings.Repeat("1", 40)+",sub")
	absorbed.Git("commit", "-qm", "Add a submodule")
	absorbed.Git("rm", "-q", "--cached", "sub")
	absorbed.Write("sub/own.py", "own\n")
	absorbed.Git("add", "sub")
	absorbed.View(func(s *index.Snapshot) error {
		return check(absorbed, s, `sub>sub "">"" a submodule`+"\n"+`sub/own.py>sub/own.py "">"own\n"`)
	})

	binary := repotest.New(t, "-- data.bin --\n\x00\n")
	binary.Write("data.bin", "\x00\r\n")
	binary.View(func(s *index.Snapshot) error { return check(binary, s, `data.bin>data.bin "">"" binary`) })
}
