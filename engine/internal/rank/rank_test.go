package rank_test

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"sextant/engine/answer"
	"sextant/engine/config"
	"sextant/engine/internal/indexing"
	"sextant/engine/internal/rank"
	"sextant/index"
	"sextant/index/files"
)

const shop = `
-- README.md --
# Shop
Tokens, invoices and shipping labels.
-- docs/invoices.md --
# Invoices
How an invoice total is rounded.
-- shop/auth.py --
def validate_token(token):
    """Check a JWT's signature and expiry."""
    if token.expired:
        raise ValueError("the session key is too old")
    return token.claims

def logout(session):
    session.clear()
-- shop/invoice.py --
from shop.money import round_half_up

class Invoice:
    def total(self):
        return round_half_up(sum(line.price for line in self.lines))
-- shop/money.py --
def round_half_up(amount):
    return int(amount * 100 + 0.5) / 100
-- shop/shipping.py --
def print_label(parcel):
    # TODO: validate the token expiry
    return parcel.address
-- shop/stock.py --
def reserve(item):
    """扣减库存"""
    item.count -= 1
-- shop/views.py --
from shop.auth import validate_token

def handle(request):
    return validate_token(request.header)
-- tests/test_invoice.py --
from shop.invoice import Invoice

def test_total():
    assert Invoice().total() == 0
-- PLAN.md --
# Next
- [ ] Round the invoice total to cents
`

type workspace struct {
	*testing.T
	dir string
	cfg config.Config
}

func newShop(t *testing.T) *workspace {
	w := &workspace{t, t.TempDir(), config.Default()}
	w.cfg.Model.Enabled = false
	for _, f := range txtar.Parse([]byte(shop)).Files {
		w.write(f.Name, string(f.Data))
	}
	return w
}

func (w *workspace) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *workspace) write(path, text string) {
	name := filepath.Join(w.dir, path)
	w.must(os.MkdirAll(filepath.Dir(name), 0o755))
	w.must(os.WriteFile(name, []byte(text), 0o644))
}

func (w *workspace) commit(subject string) {
	for _, args := range [][]string{{"init", "-q"}, {"add", "-A"}, {"-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", subject}} {
		cmd := exec.Command("git", args...)
		cmd.Dir, cmd.Env = w.dir, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
		w.must(cmd.Run())
	}
}

// view indexes the workspace as it is now, and calls use with its snapshot.
func (w *workspace) view(use func(*index.Snapshot) error) {
	w.Helper()
	root, err := files.FindRoot(w.dir)
	w.must(err)
	opts, warnings := indexing.Options(w.cfg)
	if len(warnings) > 0 {
		w.Fatal(warnings)
	}
	opts.CacheDir = w.TempDir()
	ws := index.Open(root, opts)
	defer func() { w.must(ws.Close()) }()
	_, err = ws.Refresh(w.Context())
	w.must(err)
	w.must(ws.View(w.Context(), use))
}

func (w *workspace) resolve(req rank.Request) (result *answer.Ranking) {
	w.Helper()
	w.view(func(s *index.Snapshot) (err error) {
		result, err = rank.Resolve(w.Context(), s, w.cfg, req)
		return err
	})
	return result
}

func (w *workspace) origin(path, text string) *rank.Origin {
	content, err := os.ReadFile(filepath.Join(w.dir, path))
	w.must(err)
	start := strings.Index(string(content), text)
	return &rank.Origin{Path: path, Start: start, End: start + len(text)}
}

func hasEvidence(f answer.RankedFile, part string) bool {
	return slices.ContainsFunc(f.Evidence, func(e string) bool { return strings.Contains(e, part) })
}

func TestPlainGoalsAreConfidentInTenFiles(t *testing.T) {
	w := newShop(t)
	for _, inGit := range []bool{false, true} {
		if inGit {
			w.commit("Start")
		}
		for _, c := range []struct{ goal, path, evidence string }{
			{"Fix validate_token for expired tokens", "shop/auth.py", "defines validate_token"},
			{"Check the JWT signature", "shop/auth.py", "JWT"},
			{"Users see “the session key is too old”", "shop/auth.py", "has the phrase"},
			{"Invoice.total is off by a cent", "shop/invoice.py", "fits best, Invoice.total"},
			{`Tidy shop\shipping.py`, "shop/shipping.py", "the goal names"},
			{"Print shipping labels", "shop/shipping.py", "its name is in the goal"},
			{"Add tests for the invoice total", "tests/test_invoice.py", "tests shop/invoice.py"},
			{"Add tests for Invoice.total", "tests/test_invoice.py", "tests shop/invoice.py"},
			{"Document how invoices are rounded", "docs/invoices.md", "invoices"},
			{"修复扣减库存", "shop/stock.py", "库存"},
			{
				"It crashes\nTraceback (most recent call last):\n  File \"/srv/shop/invoice.py\", line 5, in total\n" +
					"  File \"/srv/shop/money.py\", line 2, in round_half_up\n  File \"/usr/lib/json/auth.py\", line 1, in f\nTypeError",
				"shop/money.py", "innermost frame",
			},
		} {
			r := w.resolve(rank.Request{Goal: c.goal})
			if len(r.Files) == 0 || r.BestEffort || r.Files[0].Path != c.path || !hasEvidence(r.Files[0], c.evidence) {
				t.Errorf("git %v, %q: want %s with %q; got best effort %v, %+v", inGit, c.goal, c.path, c.evidence, r.BestEffort, r.Files)
			}
		}
	}
}

func TestGoalsAboutSomethingElse(t *testing.T) {
	w := newShop(t)
	if r := w.resolve(rank.Request{Goal: "zzz the qqq"}); len(r.Files) > 0 || r.BestEffort || len(rank.CutoffWarnings(r)) != 1 {
		t.Errorf("nonsense: %+v", r)
	}
	if r := w.resolve(rank.Request{Goal: "Bake half a pumpkin pie for the harvest festival"}); !r.BestEffort || len(r.Files) == 0 || len(rank.CutoffWarnings(r)) != 1 {
		t.Errorf("off topic: %+v", r)
	}
}

func TestConfidenceIsTheWeightedSum(t *testing.T) {
	w := newShop(t)
	w.cfg.Resolve.MinConfidence, w.cfg.Resolve.MaxFiles = 0, 20
	r := w.resolve(rank.Request{Goal: "Fix the invoice total"})
	for i, f := range r.Files {
		x := f.Factors
		if sum := 0.4*x.Semantic + 0.3*x.Structural + 0.2*x.Recency + 0.1*x.TypeRelevance; math.Abs(sum-f.Confidence) > 0.00051 {
			t.Errorf("%s: confidence %v, but the factors give %v", f.Path, f.Confidence, sum)
		}
		if i > 0 && f.Confidence > r.Files[i-1].Confidence {
			t.Errorf("%s is out of order", f.Path)
		}
	}
	i := slices.IndexFunc(r.Files, func(f answer.RankedFile) bool { return f.Path == "tests/test_invoice.py" })
	if i < 0 || r.Files[i].Factors.TypeRelevance != 0.5 || !hasEvidence(r.Files[i], "ranked lower as a test") {
		t.Errorf("the test's penalty is not shown: %+v", r.Files)
	}
	if s := r.Files[0].Symbols[0]; s.ID != "fn:shop/invoice.py:Invoice.total" || s.Line != 4 || s.EndLine != 5 {
		t.Errorf("best symbol: %+v", s)
	}
}

func TestAGoalDoesNotFindItself(t *testing.T) {
	w := newShop(t)
	const todo, task = "validate the token expiry", "Round the invoice total to cents"
	w.cfg.Resolve.MinConfidence, w.cfg.Resolve.MaxFiles = 0, 20
	r := w.resolve(rank.Request{Goal: todo, Origin: w.origin("shop/shipping.py", todo)})
	i := slices.IndexFunc(r.Files, func(f answer.RankedFile) bool { return f.Path == "shop/shipping.py" })
	if r.Files[0].Path != "shop/auth.py" || i < 0 || hasEvidence(r.Files[i], "token") || !hasEvidence(r.Files[i], "written in print_label") {
		t.Errorf("TODO: %+v", r.Files)
	}
	r = w.resolve(rank.Request{Goal: task, Type: answer.Documentation, Origin: w.origin("PLAN.md", task)})
	if slices.ContainsFunc(r.Files, func(f answer.RankedFile) bool { return f.Path == "PLAN.md" }) {
		t.Errorf("plan: %+v", r.Files)
	}
}

func TestScopeContextAndStructureOff(t *testing.T) {
	w := newShop(t)
	r := w.resolve(rank.Request{Goal: "Fix the invoice total", Scope: "tests/"})
	if len(r.Files) != 1 || r.Files[0].Path != "tests/test_invoice.py" || len(r.Related) > 0 {
		t.Errorf("scope: %+v", r)
	}
	w.write("shop/a.py", "def retry():\n    return upload\n")
	w.write("shop/b.py", "def retry():\n    return webhook\n")
	if r = w.resolve(rank.Request{Goal: "Limit retry", Context: "Harden the webhook"}); r.Files[0].Path != "shop/b.py" {
		t.Errorf("context: %+v", r.Files)
	}
	w.cfg.Resolve.StructuralAnalysis = false
	if r = w.resolve(rank.Request{Goal: "Refactor validate_token"}); r.BestEffort || len(r.Related) > 0 {
		t.Errorf("structure off: %+v", r)
	}
}

func TestARefactorListsEveryCallerFirst(t *testing.T) {
	w := newShop(t)
	const callers = 8
	var imports string
	for i := range callers {
		w.write(fmt.Sprintf("shop/user%d.py", i), "from shop.tax import levy_vat\n\ndef run():\n    levy_vat()\n")
		w.write(fmt.Sprintf("shop/util%d.py", i), "")
		imports += fmt.Sprintf("import shop.util%d\n", i)
	}
	w.write("shop/tax.py", imports+"def levy_vat():\n    pass\n\ndef levy_vat_twice():\n    levy_vat()\n    levy_vat()\n")
	w.cfg.Resolve.MaxFiles = 1
	r := w.resolve(rank.Request{Goal: "Refactor levy_vat"})
	if len(r.Related) < callers || slices.ContainsFunc(r.Related[:callers], func(f answer.RelatedFile) bool { return f.Reason != "calls levy_vat in shop/tax.py" }) {
		t.Errorf("got %+v", r.Related)
	}
}

func TestATestGoalRelatesOnlyTests(t *testing.T) {
	w := newShop(t)
	w.write("tests/test_checkout.py", "from shop import invoice\n")
	w.cfg.Resolve.MaxFiles = 1
	r := w.resolve(rank.Request{Goal: "Add tests for the invoice total"})
	if want := []answer.RelatedFile{{Path: "tests/test_checkout.py", Reason: "tests shop/invoice.py", Depth: 1}}; !slices.Equal(r.Related, want) {
		t.Errorf("got %+v", r.Related)
	}
}

func TestSimilarCommitsVote(t *testing.T) {
	w := newShop(t)
	w.commit("Start")
	w.write("shop/money.py", "def round_half_up(amount):\n    return amount\n")
	w.commit("Work around the quarterly ledger drift")
	r := w.resolve(rank.Request{Goal: "The ledger drift is back"})
	if len(r.Files) == 0 || r.Files[0].Path != "shop/money.py" || !hasEvidence(r.Files[0], "quarterly ledger drift") {
		t.Errorf("got %+v", r.Files)
	}
}

func TestCommitsSupplyTheWordThatTheTextLacks(t *testing.T) {
	w := newShop(t)
	w.write("shop/a.py", "def retry():\n    return 1\n")
	w.write("shop/b.py", "def retry():\n    return 1\n")
	w.commit("Start")
	w.write("shop/b.py", "def retry():\n    return 2\n")
	w.commit("Calm the webhook")
	w.write("shop/a.py", "def retry():\n    return 2\n")
	w.commit("Calm the upload")
	w.cfg.Resolve.MinConfidence = 0
	// Without history, the two would have the same semantic factor.
	r := w.resolve(rank.Request{Goal: "Limit the webhook retry"})
	if r.Files[0].Path != "shop/b.py" || r.Files[1].Path != "shop/a.py" || r.Files[0].Factors.Semantic <= r.Files[1].Factors.Semantic {
		t.Errorf("got %+v", r.Files)
	}
}

func TestCluesThatMeetInOneFunction(t *testing.T) {
	w := newShop(t)
	w.write("shop/a.py", "class Basket:\n    def merge(self): pass\n    def coupon(self): pass\n    def duplicate(self): pass\n")
	w.write("shop/b.py", "class Basket:\n    def merge(self, other):\n        for coupon in other:\n            self.duplicate(coupon)\n")
	r := w.resolve(rank.Request{Goal: "Basket.merge duplicates a coupon"})
	if r.Files[0].Path != "shop/b.py" || !hasEvidence(r.Files[0], "fits best, Basket.merge") {
		t.Errorf("got %+v", r.Files)
	}
}

func TestABusyFileIsScoredUnlessNothingMatches(t *testing.T) {
	w := newShop(t)
	for i := range 100 {
		w.write(fmt.Sprintf("shop/tax%d.py", i), "def levy():\n    return levy\n")
	}
	w.commit("Start")
	w.write("shop/faint.py", "# levy\n"+strings.Repeat("x = other\n", 50))
	w.write("shop/unrelated.py", "y = 1\n")
	w.commit("Go on")
	w.cfg.Resolve.MinConfidence, w.cfg.Resolve.MaxFiles = 0, 200
	r := w.resolve(rank.Request{Goal: "levy"})
	for _, path := range []string{"shop/faint.py", "shop/unrelated.py"} {
		if i := slices.IndexFunc(r.Files, func(f answer.RankedFile) bool { return f.Path == path }); i < 1 {
			t.Errorf("%s is at place %d, want it scored but not first", path, i)
		}
	}
	if r = w.resolve(rank.Request{Goal: "zzz the qqq"}); len(r.Files) > 0 {
		t.Errorf("nonsense: %+v", r.Files)
	}
}

func TestPastedCodeCountsAgainstTests(t *testing.T) {
	w := newShop(t)
	w.cfg.Resolve.MinConfidence, w.cfg.Resolve.MaxFiles = 0, 20
	// The recency factor has no signal of text, so only the penalty can move it.
	recency := func(body, path string) float64 {
		r := w.resolve(rank.Request{Goal: "Fix the invoice total\n\n" + body})
		return r.Files[slices.IndexFunc(r.Files, func(f answer.RankedFile) bool { return f.Path == path })].Factors.Recency
	}
	const prose, code = "assert total", "```\nassert total\n```"
	if a, b := recency(prose, "tests/test_invoice.py"), recency(code, "tests/test_invoice.py"); b >= a {
		t.Errorf("the test has %v with prose and %v with code", a, b)
	}
	if a, b := recency(prose, "shop/invoice.py"), recency(code, "shop/invoice.py"); b != a {
		t.Errorf("the source has %v with prose and %v with code", a, b)
	}
}

func TestTopicPrefix(t *testing.T) {
	const outside = "outside the folder"
	w := newShop(t)
	w.cfg.Resolve.MinConfidence = 0
	for _, folder := range []string{"mail", "proxy"} {
		w.write(folder+"/client.py", "def retry_with_backoff(request):\n    return request.send()\n")
	}
	for _, c := range []struct{ topic, other string }{{"mail", "proxy"}, {"proxy", "mail"}} {
		got := w.resolve(rank.Request{Goal: c.topic + ": retry with backoff"}).Files
		if len(got) < 2 || got[0].Path != c.topic+"/client.py" || hasEvidence(got[0], outside) ||
			got[1].Path != c.other+"/client.py" || !hasEvidence(got[1], outside) {
			t.Errorf("%s: %+v", c.topic, got)
		}
	}
	got := w.resolve(rank.Request{Goal: "network: retry with backoff"}).Files
	if len(got) < 2 || hasEvidence(got[0], outside) || hasEvidence(got[1], outside) {
		t.Errorf("a topic that names no folder: %+v", got)
	}
}
