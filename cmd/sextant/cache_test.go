package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

var (
	rounds       = flag.Int("rounds", 8, "how often to kill the program, and to damage its cache")
	workspaceDir = flag.String("workspace", "", "a `folder` of Python to do that on, instead of a sample")
)

// A cachedProject is a project with a warm cache and a history, and the answers
// that it gives.
type cachedProject struct {
	project
	cacheDir string
	want     []map[string]any
}

func newCachedProject(t *testing.T) cachedProject {
	p := cachedProject{project: newProject(t, "python")}
	p.git(t, "init", "-q")
	p.git(t, "add", ".")
	p.git(t, "commit", "-qm", "Check the session's token")
	if *workspaceDir != "" {
		p.dir = *workspaceDir
	}
	var status struct{ Cache struct{ Dir string } }
	p.decode(t, &status, "status")
	p.cacheDir, p.want = status.Cache.Dir, p.answers(t)
	if files, _ := p.want[0]["files"].([]any); len(files) == 0 {
		t.Fatalf("there is no answer to compare with: %v", p.want[0])
	}
	return p
}

func (p project) git(t *testing.T, args ...string) {
	t.Helper()
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Env = p.dir, p.env
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("git %q: %v\n%s", args, err, out)
	}
}

// answers reads postings, definitions, the graph, names and the history.
func (p project) answers(t *testing.T) (all []map[string]any) {
	t.Helper()
	for _, args := range [][]string{
		{"resolve", "Refactor the check of a session's token", "--limit=50", "--min-confidence=0"},
		{"node", "e"},
	} {
		var answer map[string]any
		p.decode(t, &answer, args...)
		delete(answer, "stats") // which say what was parsed
		all = append(all, answer)
	}
	return all
}

func (p cachedProject) wantSameAnswers(t *testing.T, after string) {
	t.Helper()
	if diff := cmp.Diff(p.want, p.answers(t)); diff != "" {
		t.Fatalf("after %s (-want +got):\n%s", after, diff)
	}
}

// stored returns the files of the cache that match a pattern.
func (p cachedProject) stored(t *testing.T, pattern string) []string {
	names, err := filepath.Glob(filepath.Join(p.cacheDir, pattern))
	must(t, err)
	return names
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestKilledWhileIndexing(t *testing.T) {
	p := newCachedProject(t)
	start := time.Now()
	must(t, p.command(t, "index", "--rebuild").Run())
	whole := time.Since(start)

	random := rand.New(rand.NewPCG(1, 2))
	killed, torn := 0, 0
	for killed < *rounds {
		if killed%2 == 0 {
			must(t, os.RemoveAll(p.cacheDir))
		}
		before := len(p.stored(t, "*.tmp"))
		cmd := p.command(t, "index", "--rebuild")
		must(t, cmd.Start())
		delay := time.Duration(random.Float64() * float64(whole))
		kill := time.AfterFunc(delay, func() { _ = cmd.Process.Kill() })
		err := cmd.Wait()
		if kill.Stop() || err == nil {
			must(t, err)
			whole -= whole / 10 // it got to the end first
			continue
		}
		killed++
		torn += len(p.stored(t, "*.tmp")) - before
		p.wantSameAnswers(t, fmt.Sprintf("a kill at %v", delay))
	}
	t.Logf("%d kills, which left %d files half written", killed, torn)
}

func TestDamagedCache(t *testing.T) {
	p := newCachedProject(t)
	random := rand.New(rand.NewPCG(3, 4))
	noticed := 0
	for round := range *rounds {
		names := p.stored(t, [...]string{"*.segment", "*.segment", "*.history"}[round%3])
		name := names[random.IntN(len(names))]
		data, err := os.ReadFile(name)
		must(t, err)
		if round%2 == 0 {
			data = data[:random.IntN(len(data))]
		} else {
			for range 1 + random.IntN(20) {
				data[random.IntN(len(data))] ^= byte(1 + random.IntN(255))
			}
		}
		must(t, os.WriteFile(name, data, 0o600))
		p.wantSameAnswers(t, fmt.Sprintf("round %d", round))
		if now, _ := os.ReadFile(name); string(now) != string(data) {
			noticed++
		}
	}
	if t.Logf("%d of %d damaged files were read, and replaced", noticed, *rounds); noticed == 0 {
		t.Error("the answers do not come from the cache")
	}
}
