package session_test

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sextant/engine/answer"
	"sextant/engine/internal/repotest"
	"sextant/engine/session"
)

const invoicing = `
-- web/invoice.js --
export function invoiceTotal(invoice) { return invoice.total }
-- web/[id]/invoice.js --
export const total = 'invoice'
-- api/invoice.py --
class Invoice:
    def total(self): return 1
-- api/report.py --
def round_invoice_total(invoice): return invoice.total()

def print_total(invoice):
    """Write a line of the report, with room for a long heading above it."""
    print(invoice)
-- api/settings.py --
VOLUME = 1
-- web/form.js --
export const fields = ['volume']
-- web/lamp.js --
export function glow() {}
-- deploy/defaults.yml --
volume: 1
-- tests/test_invoice.py --
def test_invoice_total(): pass
`

// invoicingFolder has no history, by which every file would be a candidate for every goal.
func invoicingFolder(t *testing.T) string {
	dir := repotest.New(t, invoicing).Dir
	if err := os.RemoveAll(filepath.Join(dir, ".git")); err != nil {
		t.Fatal(err)
	}
	return dir
}

// invoicingRepo has one commit that adds a setting, in three styles and one more file.
func invoicingRepo(t *testing.T) (r *repotest.Repo, added string) {
	r = repotest.New(t, invoicing)
	r.Write("api/settings.py", "VOLUME = 1\nDIM_AT_NIGHT = True\n")
	r.Write("web/form.js", "export const fields = ['volume']\nexport function setDimAtNight() {}\n")
	r.Write("deploy/defaults.yml", "volume: 1\ndim-at-night: true\n")
	r.Touch("web/lamp.js")
	r.Commit("Darken")
	added = strings.TrimSpace(r.Git("rev-parse", "HEAD"))
	r.Touch("api/settings.py", "api/report.py")
	r.Commit("Tidy")
	return r, added
}

func steered(t *testing.T, s *session.Session, text string, steering session.Steering) *answer.Ranking {
	t.Helper()
	ranking, err := s.Resolve(t.Context(), session.ResolveRequest{
		Goal: session.Goal{Text: text, Steering: steering}, Cutoff: session.Cutoff{Limit: new(20)},
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range slices.Concat(ranking.Files, ranking.RunnersUp) {
		x := f.Factors
		if sum := 0.4*x.Semantic + 0.3*x.Structural + 0.2*x.Recency + 0.1*x.TypeRelevance; math.Abs(sum-f.Confidence) > 0.001 {
			t.Errorf("%s has a confidence of %v, but its factors come to %v", f.Path, f.Confidence, sum)
		}
	}
	return ranking
}

func listed(r *answer.Ranking) (paths []string) {
	for _, f := range slices.Concat(r.Files, r.RunnersUp) {
		paths = append(paths, answer.InFolder(f.Folder, f.Path))
	}
	return paths
}

func wantFiles(t *testing.T, what any, got []string, want string) {
	t.Helper()
	if got := strings.Join(slices.Sorted(slices.Values(got)), " "); got != want {
		t.Errorf("%v gives %q, want %q", what, got, want)
	}
}

func wantText(t *testing.T, got any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(fmt.Sprint(got), part) {
			t.Errorf("%q is missing from %v", part, got)
		}
	}
}

func TestScopesAndExclusions(t *testing.T) {
	dir := invoicingFolder(t)
	s := open(t, dir, session.Options{})
	type list = session.List
	for _, test := range []struct {
		scopes, exclude list
		want            string
	}{
		{list{"web", "tests"}, nil, "tests/test_invoice.py web/[id]/invoice.js web/invoice.js"},
		{list{"*.py"}, list{"tests/"}, "api/invoice.py api/report.py"},
		{list{"/api/*.py", "!report.py"}, nil, "api/invoice.py"},
		{list{"!api", "!tests"}, list{"web/[id]/invoice.js"}, "web/invoice.js"},
		{list{"web/invoice.js"}, nil, "web/invoice.js"},
		{nil, list{"invoice.*", "/tests"}, "api/report.py"},
		{nil, list{"*.py", "*.js", "!api/**"}, "api/invoice.py api/report.py"},
		{list{filepath.Join(dir, "web")}, list{filepath.Join(dir, "web", "[id]")}, "web/invoice.js"},
	} {
		steering := session.Steering{Scopes: test.scopes, Exclude: test.exclude}
		ranking := steered(t, s, "Fix the invoice total", steering)
		paths := listed(ranking)
		for _, f := range ranking.Related {
			paths = append(paths, f.Path)
		}
		wantFiles(t, steering, slices.Compact(slices.Sorted(slices.Values(paths))), test.want)
		if len(ranking.Steering) != len(test.scopes)+len(test.exclude) {
			t.Errorf("%v is echoed as %v", steering, ranking.Steering)
		}

		found, err := s.Search(t.Context(), session.SearchRequest{Goal: session.Goal{Text: "invoice total", Steering: steering}})
		if err != nil || len(found.Files) != len(strings.Fields(test.want)) {
			t.Errorf("a search with %v gives %v, %v", steering, found, err)
		}
	}

	ranking := steered(t, s, "Fix the invoice total, not in web/gone.js", session.Steering{Scopes: list{"api", "*.rb"}, Exclude: list{"*.go"}, Like: list{"NO_SUCH_NAME"}})
	wantText(t, ranking.Warnings, "scope *.rb matches no file", "exclude *.go matches no file", "matches NO_SUCH_NAME", "nothing matches web/gone.js")
	_, err := s.Resolve(t.Context(), session.ResolveRequest{Goal: session.Goal{Text: "invoice", Scope: "*.rb"}})
	if bad, ok := errors.AsType[*session.InputError](err); !ok || bad.Field != "scope" {
		t.Errorf("a scope that matches nothing gives %v", err)
	}
}

func TestNegation(t *testing.T) {
	s := open(t, invoicingFolder(t), session.Options{})
	for phrase, want := range map[string]string{
		"not in web/invoice.js":           "web/invoice.js",
		"don't touch invoice.js":          "web/[id]/invoice.js web/invoice.js",
		"except in the web folder":        "web/[id]/invoice.js web/invoice.js",
		"excluding api/*.py":              "api/invoice.py api/report.py",
		"without changing `Invoice`":      "api/invoice.py",
		"and leave the tests alone":       "tests/test_invoice.py",
		"not in web/, but web/invoice.js": "web/[id]/invoice.js web/form.js web/lamp.js",
	} {
		ranking := steered(t, s, "Fix the invoice total, "+phrase, session.Steering{})
		all := slices.Concat(ranking.Files, ranking.RunnersUp)
		lowered := slices.DeleteFunc(slices.Clone(all), func(f answer.RankedFile) bool { return !strings.Contains(f.Explanation, `lowered, as the goal says "`) })
		wantFiles(t, phrase, listed(&answer.Ranking{Files: lowered}), want)
		if slices.ContainsFunc(lowered, func(f answer.RankedFile) bool { return f.Confidence > 0.2 || f.Mentioned }) {
			t.Errorf("%s leaves %v", phrase, lowered)
		}
	}

	symptom := steered(t, s, "The total is not shown in web/invoice.js", session.Steering{})
	if symptom.Files[0].Path != "web/invoice.js" || symptom.Steering != nil {
		t.Errorf("a symptom gives %v and %v", listed(symptom), symptom.Steering)
	}

	// One small function does not take its whole file with it.
	small := steered(t, s, "Fix the total in the report without changing round_invoice_total", session.Steering{Scopes: session.List{"api/report.py"}})
	if f := small.Files[0]; f.Confidence < 0.3 || f.Symbols[0].Name != "print_total" || len(f.Symbols) > 1 {
		t.Errorf("got %+v", f)
	}
}

func TestPrecedents(t *testing.T) {
	r, added := invoicingRepo(t)
	r.Git("branch", "darken", added)
	s := open(t, r.Dir, session.Options{})
	const goal, change = "Add a setting for the invoice", "api/settings.py deploy/defaults.yml web/form.js web/lamp.js"
	for _, precedent := range []string{"DIM_AT_NIGHT", "--dim-at-night", "settings.dimAtNight", added[:7], "HEAD~1", "darken"} {
		ranking := steered(t, s, goal, session.Steering{Like: session.List{precedent}})
		wantFiles(t, precedent, listed(ranking)[:4], change)
	}

	ranking := steered(t, s, goal+" like DIM_AT_NIGHT", session.Steering{})
	wantFiles(t, "a goal's words", listed(ranking)[:4], change)
	wantText(t, ranking.Steering, `the goal says "like DIM_AT_NIGHT"`, added[:8])
	if f := ranking.Files[0]; f.Path != "api/settings.py" || f.Line != 2 || !strings.HasSuffix(f.Explanation, "spells `DIM_AT_NIGHT`") {
		t.Errorf("the first file is %+v", f)
	}

	r.Write("api/export_csv.py", "def run(): pass\n")
	r.Write("api/menu.py", "ITEMS = ['export-csv']\n")
	r.Touch("deploy/defaults.yml")
	r.Commit("Spreadsheets")
	ranking = steered(t, s, goal, session.Steering{Like: session.List{"export_csv.py"}})
	wantFiles(t, "a path", listed(ranking)[:3], "api/export_csv.py api/menu.py deploy/defaults.yml")

	r.Write("api/export_pdf.py", "def run(): pass\n")
	r.Write("web/form.css", "p {}\n")
	wantText(t, steered(t, s, goal, session.Steering{Like: session.List{"export_csv.py"}}), "is named like export_csv.py")
	wantText(t, steered(t, s, goal, session.Steering{Like: session.List{"DIM_AT_NIGHT"}}), "goes with form.js")

	written := filepath.Join(t.TempDir(), "written")
	for _, option := range []string{"--output=" + written, "--all", "^HEAD", "HEAD~1..HEAD"} {
		wantText(t, steered(t, s, goal, session.Steering{Like: session.List{option}}).Warnings, "no file, name or commit matches "+option)
	}
	if _, err := os.Stat(written); err == nil {
		t.Error("git took a precedent for an option")
	}
}

func TestAPrecedentWithNoFilesLowersNothing(t *testing.T) {
	dir := invoicingFolder(t)
	const text = "Fix the invoice total like OLD_ROUNDING"
	write(t, dir, "issue.md", text)
	s := open(t, dir, session.Options{})
	for want, g := range map[string]session.Goal{
		"no file, name or commit matches OLD_ROUNDING": {Text: text, Origin: &session.Origin{Path: "issue.md", End: len(text)}},
		"all its files are out of scope or excluded":   {Text: text, Steering: session.Steering{Exclude: session.List{"*.md"}}},
	} {
		ranking, err := s.Resolve(t.Context(), session.ResolveRequest{Goal: g})
		if err != nil || strings.Contains(fmt.Sprint(ranking.Files), "steering has changed") {
			t.Fatalf("got %v, %v", ranking, err)
		}
		wantText(t, ranking.Warnings, want)
	}
}

func TestSteeringOfPlansAndPacks(t *testing.T) {
	r, _ := invoicingRepo(t)
	s := open(t, r.Dir, session.Options{})
	steering := session.Steering{Exclude: session.List{"report.py", "*.go"}}
	plan, err := s.Plan(t.Context(), session.PlanRequest{Plan: session.Goal{
		Text: "# Invoices, without touching web/\n- Fix the invoice total\n- Print the invoice total\n", Steering: steering,
	}})
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range plan.Subgoals {
		if paths := listed(step.Ranking); paths[0] != "api/invoice.py" || slices.Contains(paths, "api/report.py") {
			t.Errorf("%s gives %v", step.Title, paths)
		}
		wantText(t, step.Ranking.Steering, "without touching web/")
	}
	if warnings := strings.Join(plan.AllWarnings(), "\n"); strings.Count(warnings, "*.go matches no file") != 1 {
		t.Errorf("the warnings are %s", warnings)
	}

	steering.Like = session.List{"DIM_AT_NIGHT"}
	for _, text := range []string{"Fix the invoice total, not in web/invoice.js", "- [ ] Fix the invoice total, not in web/invoice.js"} {
		p, err := s.Pack(t.Context(), session.PackRequest{Goal: session.Goal{Text: text, Steering: steering}})
		if err != nil {
			t.Fatal(err)
		}
		wantText(t, p.Markdown, "dim-at-night: true")
		wantText(t, p.Warnings, "*.go matches no file")
		if strings.Contains(p.Markdown, "invoiceTotal") || strings.Contains(p.Markdown, "print_total") {
			t.Errorf("the pack is\n%s", p.Markdown)
		}
	}
}

func TestSteeringOfSeveralFolders(t *testing.T) {
	r, _ := invoicingRepo(t)
	other := repotest.New(t, "-- src/invoice.rb --\ndef invoice_total; end\n")
	s := session.Join(open(t, other.Dir, session.Options{}), open(t, r.Dir, session.Options{}))
	first, second := filepath.Base(other.Dir)+"/", filepath.Base(r.Dir)+"/"
	const goal = "Fix the invoice total"

	ranking := steered(t, s, goal, session.Steering{Scopes: session.List{"src", second + "api/*.py"}, Exclude: session.List{"report.py", "settings.*"}})
	wantFiles(t, "scopes", listed(ranking), second+"api/invoice.py "+first+"src/invoice.rb")
	if warnings := fmt.Sprint(ranking.Warnings); strings.Contains(warnings, "matches no file") {
		t.Errorf("a pattern that one folder has gives %s", warnings)
	}
	if paths := listed(steered(t, s, goal, session.Steering{Like: session.List{"DIM_AT_NIGHT"}})); slices.Index(paths, first+"src/invoice.rb") < 4 {
		t.Errorf("a folder without the precedent keeps its lead: %v", paths)
	}
	for _, place := range []string{first + "src/invoice.rb", first + "src/", first + "**/*.rb"} {
		if paths := listed(steered(t, s, goal+", not in "+place, session.Steering{})); slices.Index(paths, first+"src/invoice.rb") < 4 {
			t.Errorf("a negation of %s gives %v", place, paths)
		}
	}
}
