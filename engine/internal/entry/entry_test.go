package entry

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sextant/engine/internal/repotest"
	"sextant/index"
)

// Each top-level folder of the archive is a project. Its comment lists their entry points, the main one first.
func TestEntryPoints(t *testing.T) {
	archive, err := os.ReadFile("testdata/projects.txtar")
	if err != nil {
		t.Fatal(err)
	}
	comment, _, _ := strings.Cut(string(archive), "\n-- ")
	repotest.New(t, string(archive)).View(func(s *index.Snapshot) error {
		var projects, got []string
		for _, f := range s.Under("") {
			project, _, _ := strings.Cut(s.Path(f), "/")
			projects = append(projects, project)
		}
		for _, project := range slices.Compact(projects) {
			for _, e := range Find(t.Context(), s, project) {
				got = append(got, fmt.Sprintf("%s:%d %s %s", e.Path, e.Line, e.Kind, e.Name))
			}
		}
		if diff := cmp.Diff(strings.Split(comment, "\n"), got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
		return nil
	})
}

// A pattern is compiled only for a workspace that has a file to try it on.
func TestPatternsCompile(t *testing.T) {
	for _, c := range conventions() {
		if _, err := regexp.Compile(c.holds); err != nil {
			t.Error(err)
		}
	}
}
