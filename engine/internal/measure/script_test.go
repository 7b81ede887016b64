package measure

import (
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"sextant/engine/internal/goal"
	"sextant/engine/internal/query"
	"sextant/engine/internal/repotest"
	"sextant/engine/internal/retrieve"
	"sextant/index"
	"sextant/index/embed"
	"sextant/index/embed/embedtest"
	"sextant/index/lang"
)

// A script is a file in testdata. It is a txtar archive whose files are committed as
// a workspace on day 0. The text above the files is run line by line:
//
//	# COMMENT
//	> TEXT                       a line of a goal; adjacent lines make one goal
//	written_in PATH              the goal above is a comment in that file
//	SIGNAL PATH VALUE EVIDENCE   a file's signal for that goal
//	SIGNAL PATH:NAME VALUE       a definition's signal for that goal
//	commit SUBJECT: PATH...      changes the files and commits them
//	day N                        sets the date of the commits that follow
//	create PATH                  adds an empty file and does not commit it
//	model WORD..., WORD...       installs a model in which each group are synonyms
//	remove_git                   leaves the workspace without a history
//
// EVIDENCE is all of the signal's lines, joined by "; ", with COMMIT for a commit's
// id. If it is left out, there must be none. Work each VALUE out from the signal's
// formula, to three places, and show how in a comment.
type script struct {
	name, archive string
	steps         []step
}

// A step is either a command that changes the workspace, or a question.
type step struct {
	command  func(t *testing.T, r *repotest.Repo, argument string)
	argument string
	question *question
}

// A question is a goal with what some signals must be for it.
type question struct {
	goal, writtenIn string
	wants           []want
}

type want struct {
	line               int
	signal, path, name string // name is that of a definition, or "" for the file
	value              float64
	evidence           string
}

// fileConfidence is what the signals of a definition are told of its file.
const fileConfidence = 0.75

var commands = map[string]func(t *testing.T, r *repotest.Repo, argument string){
	"commit": func(_ *testing.T, r *repotest.Repo, argument string) {
		subject, paths, _ := strings.Cut(argument, ": ")
		r.Touch(strings.Fields(paths)...)
		r.Commit(subject)
	},
	"day": func(t *testing.T, _ *repotest.Repo, argument string) {
		n, err := strconv.Atoi(argument)
		must(t, err)
		setDay(t, n)
	},
	"create": func(_ *testing.T, r *repotest.Repo, path string) { r.Write(path, "") },
	"model": func(t *testing.T, r *repotest.Repo, argument string) {
		var groups [][]string
		for group := range strings.SplitSeq(argument, ",") {
			groups = append(groups, strings.Fields(group))
		}
		model, err := embed.Load(embedtest.Write(t, groups...))
		must(t, err)
		r.Embedder = model
	},
	"remove_git": func(t *testing.T, r *repotest.Repo, _ string) { must(t, os.RemoveAll(filepath.Join(r.Dir, ".git"))) },
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func setDay(t *testing.T, n int) {
	date := time.Date(2020, time.January, 1+n, 0, 0, 0, 0, time.UTC).Format(time.RFC3339)
	t.Setenv("GIT_AUTHOR_DATE", date)
	t.Setenv("GIT_COMMITTER_DATE", date)
}

func readScripts(t *testing.T) (scripts []script) {
	names, err := filepath.Glob("testdata/*.txtar")
	must(t, err)
	for _, name := range names {
		text, err := os.ReadFile(name)
		must(t, err)
		scripts = append(scripts, script{name, string(text), parseSteps(t, name, string(txtar.Parse(text).Comment))})
	}
	return scripts
}

func parseSteps(t *testing.T, file, text string) (steps []step) {
	var q *question // the one that the following lines belong to
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		switch word, rest, _ := strings.Cut(line, " "); {
		case word == "" || word == "#":
		case word == ">" && q != nil && strings.HasPrefix(lines[i-1], ">"):
			q.goal += "\n" + rest
		case word == ">":
			q = &question{goal: rest}
			steps = append(steps, step{question: q})
		case commands[word] != nil:
			q, steps = nil, append(steps, step{command: commands[word], argument: rest})
		case q == nil:
			t.Fatalf("%s:%d: %s is no command, and no goal comes before it", file, i+1, word)
		case word == "written_in":
			q.writtenIn = rest
		default:
			w := want{line: i + 1, signal: word}
			target, rest, _ := strings.Cut(rest, " ")
			w.path, w.name, _ = strings.Cut(target, ":")
			number, evidence, _ := strings.Cut(rest, " ")
			value, err := strconv.ParseFloat(number, 64)
			if err != nil {
				t.Fatalf("%s:%d: want SIGNAL PATH VALUE, but: %v", file, i+1, err)
			}
			w.value, w.evidence = value, evidence
			q.wants = append(q.wants, w)
		}
	}
	return steps
}

// run runs the script, and calls check for each question. Each call of retrieval
// returns a new pool for that question.
func (sc script) run(t *testing.T, check func(q *question, retrieval func() *retrieve.Pool)) {
	setDay(t, 0)
	r := repotest.New(t, sc.archive)
	for _, step := range sc.steps {
		q := step.question
		if q == nil {
			step.command(t, r, step.argument)
			continue
		}
		r.View(func(s *index.Snapshot) error {
			var origin *query.Origin
			if q.writtenIn != "" {
				start := strings.Index(r.Read(q.writtenIn), q.goal)
				if start < 0 {
					t.Fatalf("%s does not have the goal %q", q.writtenIn, q.goal)
				}
				origin = query.Locate(s, q.writtenIn, start, start+len(q.goal))
			}
			check(q, func() *retrieve.Pool {
				p, err := retrieve.Candidates(t.Context(), s, query.New(goal.Read(q.goal), "", "", origin), retrieve.Options{Graph: true})
				must(t, err)
				return p
			})
			return nil
		})
	}
}

var commitID = regexp.MustCompile(`\b[0-9a-f]{8}\b`)

// check compares one line of a script with what was measured.
func (w want) check(t *testing.T, script string, p *retrieve.Pool, measured []File) {
	fail := func(format string, args ...any) {
		t.Errorf("%s:%d: "+format, append([]any{script, w.line}, args...)...)
	}
	i := slices.IndexFunc(measured, func(f File) bool { return f.Path == w.path })
	if i < 0 {
		fail("%s is not a candidate", w.path)
		return
	}
	f := &measured[i]

	var value float32
	var evidence []string
	if w.name == "" {
		signal := slices.IndexFunc(Signals[:], func(s *Signal) bool { return s.Name == w.signal })
		if signal < 0 {
			fail("files have no signal %s", w.signal)
			return
		}
		value = f.Values[signal]
		for _, fact := range f.Facts() {
			if fact.Signal == signal {
				evidence = append(evidence, commitID.ReplaceAllString(fact.Text(), "COMMIT"))
			}
		}
	} else {
		signal := slices.IndexFunc(SymbolSignals[:], func(s SymbolSignal) bool { return s.Name == w.signal })
		if signal < 0 {
			fail("definitions have no signal %s", w.signal)
			return
		}
		values, ok := symbolValues(p, f, w.name)
		if !ok {
			fail("no definition %s matches in %s", w.name, w.path)
			return
		}
		value = values[signal]
	}

	tolerance := 0.001
	if w.value == 0 {
		tolerance = 1e-9
	}
	if got := strings.Join(evidence, "; "); !(math.Abs(float64(value)-w.value) < tolerance) || got != w.evidence {
		fail("%s is %.4f %q, want %v %q", w.signal, value, got, w.value, w.evidence)
	}
}

func symbolValues(p *retrieve.Pool, f *File, name string) (_ SymbolValues, ok bool) {
	defs := p.Snapshot.Defs(f.File)
	def := slices.IndexFunc(defs, func(d lang.Def) bool { return d.Qualified() == name })
	for i, values := range Symbols(p, f.Candidate, defs, fileConfidence) {
		if i == def {
			return values, true
		}
	}
	return SymbolValues{}, false
}
