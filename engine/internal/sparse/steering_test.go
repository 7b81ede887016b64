package sparse

import (
	"slices"
	"strings"
	"testing"

	"sextant/engine/config"
	"sextant/engine/internal/rank"
	"sextant/engine/internal/repotest"
	"sextant/engine/internal/steer"
	"sextant/index/files"
)

func TestAnEarlyAnswerIsSteered(t *testing.T) {
	r := repotest.New(t, `
-- api/invoice.py --
def invoice_total(): pass
-- web/invoice.js --
function invoiceTotal(invoice) { return invoice.total }
-- web/form.js --
function setDimAtNight() {}
`)
	r.Write("lamp.py", "glow = 1\n")
	r.Commit("Glow")
	s := New(files.Root{Dir: r.Dir, Git: true}, config.Default())
	entry := func(text string) []steer.Entry { return []steer.Entry{{Shown: text, Text: text}} }
	const goal = "Fix the invoice total"
	for want, req := range map[string]rank.Request{
		"web/invoice.js api/invoice.py":         {Goal: goal},
		"api/invoice.py web/invoice.js":         {Goal: goal + ", not in web/invoice.js"},
		"api/invoice.py":                        {Goal: goal, Wishes: steer.Wishes{Exclude: entry("*.js")}},
		"web/form.js web/invoice.js":            {Goal: goal + " like DIM_AT_NIGHT", Wishes: steer.Wishes{Scope: entry("web/")}},
		"lamp.py web/invoice.js api/invoice.py": {Goal: goal, Wishes: steer.Wishes{Like: entry("HEAD")}},
	} {
		ranking, err := s.Early(t.Context(), config.Default(), req)
		if err != nil {
			t.Fatal(err)
		}
		var paths []string
		for _, f := range slices.Concat(ranking.Files, ranking.RunnersUp) {
			paths = append(paths, f.Path)
		}
		if got := strings.Join(paths, " "); got != want {
			t.Errorf("%+v gives %s, want %s", req, got, want)
		}
	}
}
