package verdict_test

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"sextant/engine/internal/canceltest"
	"sextant/engine/internal/change"
	"sextant/engine/internal/repotest"
	"sextant/engine/internal/verdict"
	"sextant/index"
)

// TestVerdicts runs the archives in testdata. The files of each are a workspace, and its
// comment holds cases. A case starts with "# " and its name, and has these lines, whose
// texts are quoted as in Go:
//
//	sub PATH OLD NEW    replaces a text throughout a file
//	add PATH TEXT       appends to a file, or makes it
//	rm PATH             removes a file
//	mv PATH NEW         moves a file
//	given …             does one of those before the change, and not as a part of it
//	broken PATH:LINE…   lists all the broken uses; with no such line there are none
//	possibly PATH:LINE… lists all the possibly broken ones
//	says TEXT           is the message of one of them
//	damaged PATH…       lists the files that could not be checked
func TestVerdicts(t *testing.T) {
	names, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(names) == 0 {
		t.Fatal("no archives:", err)
	}
	repotest.New(t, "-- README --\n").View(func(empty *index.Snapshot) error {
		for _, name := range names {
			archive, err := txtar.ParseFile(name)
			if err != nil {
				return err
			}
			workspace := map[string][]byte{}
			for _, f := range archive.Files {
				workspace[f.Name] = f.Data
			}
			base := empty.With(workspace)
			for _, text := range strings.Split("\n"+string(archive.Comment), "\n# ")[1:] {
				title, script, _ := strings.Cut(text, "\n")
				t.Run(strings.TrimSuffix(filepath.Base(name), ".txtar")+"/"+title, func(t *testing.T) {
					readCase(t, workspace, script).run(t, base)
				})
			}
		}
		return nil
	})
}

// A testCase is a workspace on both sides of a change, with the verdicts that are expected.
type testCase struct {
	given, before, after map[string][]byte
	oldPaths             map[string]string // of the files that were moved
	want                 map[string][]string
}

func readCase(t *testing.T, workspace map[string][]byte, script string) *testCase {
	c := &testCase{map[string][]byte{}, maps.Clone(workspace), maps.Clone(workspace), map[string]string{}, map[string][]string{}}
	for line := range strings.Lines(script) {
		line, isGiven := strings.CutPrefix(line, "given ")
		words := splitQuoted(t, line)
		if len(words) == 0 {
			continue
		}
		switch verb, path := words[0], words[1]; verb {
		case "sub":
			if !strings.Contains(string(c.after[path]), words[2]) {
				t.Fatalf("%s has no %q", path, words[2])
			}
			c.after[path] = []byte(strings.ReplaceAll(string(c.after[path]), words[2], words[3]))
		case "add":
			c.after[path] = []byte(string(c.after[path]) + words[2])
		case "rm":
			c.after[path] = nil
		case "mv":
			c.after[words[2]], c.oldPaths[words[2]] = c.after[path], path
			delete(c.after, path)
		case "broken", "possibly", "says", "damaged":
			c.want[verb] = append(c.want[verb], words[1:]...)
		default:
			t.Fatalf("cannot read %q", line)
		}
		if isGiven {
			c.before[words[1]], c.given[words[1]] = c.after[words[1]], c.after[words[1]]
		}
	}
	return c
}

func splitQuoted(t *testing.T, line string) (words []string) {
	for line = strings.TrimSpace(line); line != ""; line = strings.TrimSpace(line) {
		word, rest, _ := strings.Cut(line, " ")
		if quoted, err := strconv.QuotedPrefix(line); err == nil {
			if word, err = strconv.Unquote(quoted); err != nil {
				t.Fatal(err)
			}
			rest = line[len(quoted):]
		}
		words, line = append(words, word), rest
	}
	return words
}

func (c *testCase) compare(ctx context.Context, base *index.Snapshot) (*change.Comparison, error) {
	var files []change.File
	for _, path := range slices.Sorted(maps.Keys(c.after)) {
		old, moved := c.oldPaths[path]
		if !moved {
			old = path
		}
		if moved || string(c.before[path]) != string(c.after[path]) {
			files = append(files, change.File{Path: path, OldPath: old, Before: c.before[old], After: c.after[path]})
		}
	}
	return change.NewComparison(ctx, base.With(c.given), &change.Change{Files: files})
}

func (c *testCase) find(ctx context.Context, base *index.Snapshot) (*verdict.Findings, error) {
	compared, err := c.compare(ctx, base)
	if err != nil {
		return nil, err
	}
	return verdict.Find(ctx, compared)
}

func (c *testCase) run(t *testing.T, base *index.Snapshot) {
	found, err := c.find(t.Context(), base)
	if err != nil {
		t.Fatal(err)
	}
	got, messages := map[string][]string{}, []string{}
	for _, v := range found.Verdicts {
		text, key := c.after[v.Use.Path], "possibly"
		if v.Broken {
			key = "broken"
		}
		got[key] = append(got[key], fmt.Sprintf("%s:%d", v.Use.Path, change.LinesOf(text).At(v.Use.Offset)))
		messages = append(messages, v.Message)
		// What a message quotes first is the use, as its file has it.
		if opening, _, _ := strings.Cut(v.Message, ","); strings.Contains(opening, "`") &&
			!strings.HasSuffix(opening, "`"+string(text[v.Use.Offset:v.Use.Offset+v.Use.Length])+"`") {
			t.Errorf("%s does not have what %q quotes", v.Use.Path, v.Message)
		}
	}
	for _, message := range c.want["says"] {
		if slices.Contains(messages, message) {
			got["says"] = append(got["says"], message)
		}
	}
	if found.Damaged != nil {
		got["damaged"] = found.Damaged
	}
	if !cmp.Equal(c.want, got) {
		t.Errorf("got  %v\nwant %v\n%s", got, c.want, strings.Join(messages, "\n"))
	}
}

// manyCallers returns a rename of a function that one file calls n times.
func manyCallers(n int) (*testCase, map[string][]byte) {
	var user strings.Builder
	user.WriteString("from lib import pay_fee\n")
	for i := range n {
		fmt.Fprintf(&user, "def user%d(other):\n    pay_fee(1)\n    other.pay_fee(1)\n", i)
	}
	before := map[string][]byte{"lib.py": []byte("def pay_fee(a):\n    pass\n"), "user.py": []byte(user.String())}
	after := maps.Clone(before)
	after["lib.py"] = []byte("def charge(a):\n    pass\n")
	return &testCase{before: before, after: after}, before
}

func TestFindStopsWhereverItIsCancelled(t *testing.T) {
	c, workspace := manyCallers(2)
	repotest.New(t, "-- README --\n").View(func(empty *index.Snapshot) error {
		base := empty.With(workspace)
		canceltest.AtEveryCheck(t, func(ctx context.Context) error {
			_, err := c.find(ctx, base)
			return err
		})
		return nil
	})
}

func TestAVerdictLeadsToItsDefinition(t *testing.T) {
	c, workspace := manyCallers(1)
	repotest.New(t, "-- README --\n").View(func(empty *index.Snapshot) error {
		for text, want := range map[string]verdict.Span{
			"\n\ndef charge(a):\n    pass\n": {Path: "lib.py", Offset: 6, Length: 6},
			"":                               {Path: "lib.py"},
		} {
			c.after["lib.py"] = []byte(text)
			found, err := c.find(t.Context(), empty.With(workspace))
			if err != nil {
				return err
			}
			if got := found.Verdicts[0].Definition; got != want {
				t.Errorf("after %q: got %+v, want %+v", text, got, want)
			}
		}
		return nil
	})
}

// BenchmarkManyCallers reports the time for each caller, which must not grow with their number.
func BenchmarkManyCallers(b *testing.B) {
	for _, n := range []int{1_000, 10_000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			c, workspace := manyCallers(n)
			repotest.New(b, "-- README --\n").View(func(empty *index.Snapshot) error {
				base := empty.With(workspace)
				for b.Loop() {
					if _, err := c.find(b.Context(), base); err != nil {
						return err
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/caller")
				return nil
			})
		})
	}
}
