package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/pelletier/go-toml/v2"

	"sextant/engine/answer"
)

type knownGoal struct {
	Workspace, Type, Goal string
	Files                 []string
}

func readGoals(t *testing.T) []knownGoal {
	t.Helper()
	var list struct{ Goals []knownGoal }
	text, err := os.ReadFile(filepath.Join(samples, "goals.toml"))
	if err == nil {
		err = toml.Unmarshal(text, &list)
	}
	if err != nil {
		t.Fatal(err)
	}
	return list.Goals
}

// TestGoals records how well the goals with known answers are resolved. The
// golden file shows any change; the floor stops -update from hiding a bad one.
func TestGoals(t *testing.T) {
	const leastRecall = 0.85
	var (
		report                         strings.Builder
		first, right, wanted, returned int
		projects                       = map[string]project{}
		goals                          = readGoals(t)
	)
	for _, g := range goals {
		if _, ok := projects[g.Workspace]; !ok {
			projects[g.Workspace] = newProject(t, g.Workspace)
		}
		var result answer.Ranking
		projects[g.Workspace].decode(t, &result, "resolve", g.Goal)
		title, _, _ := strings.Cut(g.Goal, "\n")
		if string(result.ChangeType) != g.Type {
			t.Errorf("%q is read as %s, want %s", title, result.ChangeType, g.Type)
		}

		fmt.Fprintf(&report, "%s, %s: %s\n", g.Workspace, g.Type, title)
		missed := slices.Clone(g.Files)
		for i, file := range result.Files {
			mark := "extra"
			if at := slices.Index(missed, file.Path); at >= 0 {
				mark, missed = "right", slices.Delete(missed, at, at+1)
				right++
				if i == 0 {
					first++
				}
			}
			fmt.Fprintf(&report, "  %-6s %s\n", mark, file.Path)
		}
		for _, path := range missed {
			fmt.Fprintf(&report, "  missed %s\n", path)
		}
		wanted, returned = wanted+len(g.Files), returned+len(result.Files)
	}

	recall := float64(right) / float64(wanted)
	got := fmt.Sprintf("right first  %d of %d goals\nrecall       %.2f (%d of %d files)\nprecision    %.2f (%d of %d files)\n\n%s",
		first, len(goals), recall, right, wanted, float64(right)/float64(returned), right, returned, &report)
	if recall < leastRecall {
		t.Errorf("recall is %.2f, below %.2f", recall, leastRecall)
	}
	golden := filepath.Join(samples, "goals.golden")
	if *update {
		if err := os.WriteFile(golden, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(golden)
	if diff := cmp.Diff(string(want), got); err != nil || diff != "" {
		t.Errorf("if this is meant, run with -update: %v (-golden +got):\n%s", err, diff)
	}
}

// TestRelatedFollowsTheChangeType asks for one file, so that whatever the
// structure reaches is listed as related, however the weights are fitted.
func TestRelatedFollowsTheChangeType(t *testing.T) {
	for _, c := range []struct {
		name, workspace, goal, best string
		want                        map[string]int // path to depth
		absent                      string
	}{
		{
			name: "a refactor reaches callers two hops away, with no word in common", workspace: "rust",
			goal: "Refactor varint encode", best: "src/varint.rs",
			want: map[string]int{"src/wal.rs": 1, "src/store.rs": 2},
		},
		{
			name: "a fix reaches what the file uses, and its tests", workspace: "python",
			goal: "Fix validate_token", best: "webauth/auth/oauth.py",
			want:   map[string]int{"webauth/settings.py": 1, "tests/test_oauth.py": 1},
			absent: "webauth/storage/pool.py",
		},
		{
			name: "a feature reaches the same folder", workspace: "csharp",
			goal: "Add yen to ExchangeRates", best: "Services/ExchangeRates.cs",
			want:   map[string]int{"Services/IBankGateway.cs": 1},
			absent: "Controllers/PayoutsController.cs",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			var result answer.Ranking
			newProject(t, c.workspace).decode(t, &result, "resolve", c.goal, "--limit=1")
			depths := map[string]int{}
			for _, file := range result.Related {
				depths[file.Path] = file.Depth
			}
			if len(result.Files) != 1 || result.Files[0].Path != c.best || depths[c.absent] != 0 {
				t.Errorf("files %+v, related %+v", result.Files, result.Related)
			}
			for path, want := range c.want {
				if depths[path] != want {
					t.Errorf("want %s at depth %d in %+v", path, want, result.Related)
				}
			}
		})
	}
}

func TestTestGoalListsTheSubjectsTests(t *testing.T) {
	// These words are in the subject alone.
	var result answer.Ranking
	newProject(t, "python").decode(t, &result, "resolve", "Add tests for the pbkdf2 salt")
	const test = "tests/test_passwords.py"
	if !slices.ContainsFunc(result.Files, func(f answer.RankedFile) bool { return f.Path == test }) &&
		!slices.ContainsFunc(result.Related, func(f answer.RelatedFile) bool { return f.Path == test }) {
		t.Errorf("%s is in neither %+v nor %+v", test, result.Files, result.Related)
	}
}

func TestDocumentationGoalFollowsNoEdge(t *testing.T) {
	var result answer.Ranking
	newProject(t, "rust").decode(t, &result, "resolve", "Document varint encode")
	if len(result.Files) == 0 || len(result.Related) > 0 || result.Candidates.Structural > 0 {
		t.Errorf("%+v", result)
	}
}
