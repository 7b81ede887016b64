package node

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
	"pgregory.net/rapid"

	"sextant/engine/answer"
	"sextant/index"
	"sextant/index/files"
)

// inFolder runs check on a snapshot of a folder.
func inFolder(t testing.TB, dir string, opts index.Options, check func(*index.Snapshot)) {
	t.Helper()
	opts.CacheDir = t.TempDir()
	ws := index.Open(files.Root{Dir: dir}, opts)
	_, err := ws.Refresh(t.Context())
	if err == nil {
		err = ws.View(t.Context(), func(s *index.Snapshot) error { check(s); return nil })
	}
	if err := errors.Join(err, ws.Close()); err != nil {
		t.Fatal(err)
	}
}

// inArchive runs check on a snapshot of the files of a txtar archive.
func inArchive(t testing.TB, archive string, check func(*index.Snapshot)) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "tests") // which must not make its files tests
	if err := txtar.Write(txtar.Parse([]byte(archive)), dir); err != nil {
		t.Fatal(err)
	}
	inFolder(t, dir, index.Options{}, check)
}

func sample(t testing.TB, language string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("..", "..", "..", "testdata", language))); err != nil {
		t.Fatal(err)
	}
	return dir
}

func resolve(t testing.TB, s *index.Snapshot, reference string, opts Options) *Result {
	t.Helper()
	result, err := Resolve(s, reference, opts)
	if err != nil {
		t.Fatalf("Resolve(%q): %v", reference, err)
	}
	return result
}

// scored lists nodes as "id score".
func scored(nodes []answer.Node) []string {
	var lines []string
	for _, n := range nodes {
		lines = append(lines, fmt.Sprintf("%s %d", n.ID, n.Score))
	}
	return lines
}

func wantLines(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestSourceWinsOverATestDouble(t *testing.T) {
	for _, c := range []struct{ language, name, source, double string }{
		{"python", "UserRepository", "webauth/storage/users.py:UserRepository", "tests/fakes.py:UserRepository"},
		{"typescript", "ApiClient", "src/api/client.ts:ApiClient", "__tests__/doubles.ts:ApiClient"},
		{"go", "Queue", "queue/queue.go:Queue", "api/server_test.go:Queue"},
		{"java", "LoanService", "lending/src/main/java/library/lending/LoanService.java:LoanService", "catalog/src/test/java/library/catalog/LoanService.java:LoanService"},
		{"csharp", "PayoutService", "Services/PayoutService.cs:PayoutService", "Billing.Tests/Fakes.cs:PayoutService"},
		{"rust", "Journal", "src/wal.rs:Journal", "src/cache.rs:Journal"},
	} {
		t.Run(c.language, func(t *testing.T) {
			source, double := "cls:"+c.source+" 90", "cls:"+c.double+" 80"
			inFolder(t, sample(t, c.language), index.Options{}, func(s *index.Snapshot) {
				for _, strategy := range []answer.Strategy{"", answer.PreferSource, answer.Interactive} {
					got := resolve(t, s, c.name, Options{Strategy: strategy})
					wantLines(t, string(strategy), scored(got.Matches()[:2]), source, double)
					if !got.Ambiguous || got.Node.IsTest || !got.Alternatives[0].IsTest {
						t.Errorf("%s: %+v", strategy, got)
					}
				}
				wantLines(t, "first-match", scored(resolve(t, s, c.name, Options{Strategy: answer.FirstMatch}).Matches()[:2]), double, source)

				strict := resolve(t, s, c.name, Options{Strategy: answer.Strict})
				wantLines(t, "strict", scored(strict.Candidates()), source, double)
				if strict.Node != nil || !strict.Ambiguous {
					t.Errorf("strict chose %v", strict.Node)
				}
				if got := resolve(t, s, "cls:"+c.double, Options{Strategy: answer.Strict}); got.Node == nil || got.Node.Score != 100 {
					t.Errorf("strict, by id: %+v", got)
				}
			})
		})
	}
}

const shop = `
-- shop/__init__.py --
from .billing import Invoice
-- shop/billing.py --
RATE = 2
class Invoice:
    def __init__(self): pass
    def refund(self): pass
    def refund_all(self): pass
    class Line:
        def price(self): pass
class ProformaInvoice:
    def refund(self): pass
def settle(): pass
def settle(): pass
-- shop/latest.py --
def render(): pass
-- shop/render.py --
-- tests/test_billing.py --
def billing(): pass
class InvoiceTests: pass
-- Ledger.java --
class Ledger { Ledger() {} Ledger(int size) {} }
-- Ledger.md --
# Ledger
-- core/src/tax.rs --
pub fn levy() {}
mod import { fn duty() {} }
mod export { fn duty() {} }
-- till/till.go --
package till
type Till struct{}
-- till/open.go --
package till
func (t *Till) OpenDrawer() {}
-- 文档/a b#1.py --
def 结算(): pass
`

func TestReferences(t *testing.T) {
	const billing = "shop/billing.py:"
	inArchive(t, shop, func(s *index.Snapshot) {
		for reference, want := range map[string][]string{
			"Invoice":      {"cls:" + billing + "Invoice 90", "cls:" + billing + "ProformaInvoice 70", "cls:tests/test_billing.py:InvoiceTests 40"},
			"invoicetests": {"cls:tests/test_billing.py:InvoiceTests 40"},
			" RATE\n":      {"var:" + billing + "RATE 90"},
			"settle()":     {"fn:" + billing + "settle 90", "fn:" + billing + "settle#2 90"},
			"__init__":     {"fn:" + billing + "Invoice.__init__ 90", "mod:shop/__init__.py 50"},
			"结算":           {"fn:文档/a b#1.py:结算 90"},

			"fn:" + billing + "settle#2":  {"fn:" + billing + "settle#2 110"},
			"fn:文档/a b#1.py:结算":           {"fn:文档/a b#1.py:结算 110"},
			"mod:tests/test_billing.py":   {"mod:tests/test_billing.py 100"},
			billing + ":Invoice::refund":  {"fn:" + billing + "Invoice.refund 90"},
			"cls:" + billing + "Vanished": nil,

			"Invoice.refund":             {"fn:" + billing + "Invoice.refund 90", "fn:" + billing + "ProformaInvoice.refund 70", "fn:" + billing + "Invoice.refund_all 50"},
			"Line#price":                 {"fn:" + billing + "Invoice.Line.price 70"},
			"billing.Invoice.Line":       {"cls:" + billing + "Invoice.Line 90"},
			"shop.Invoice":               {"cls:" + billing + "Invoice 90"},
			"shop.latest":                {"mod:shop/latest.py 90"},
			"tax::levy":                  {"fn:core/src/tax.rs:levy 90"},
			"export::duty":               {"fn:core/src/tax.rs:duty#2 90"},
			"core::tax::levy":            {"fn:core/src/tax.rs:levy 90"},
			"(*Till).OpenDrawer":         {"fn:till/open.go:Till.OpenDrawer 90"},
			"till.open":                  {"fn:till/open.go:Till.OpenDrawer 50"},
			"Till<T>.OpenDrawer(a.b, c)": {"fn:till/open.go:Till.OpenDrawer 90"},
			"levy!":                      {"fn:core/src/tax.rs:levy 90"},
			"Till.refund":                nil,

			"billing.py":                   {"mod:shop/billing.py 90", "mod:tests/test_billing.py 60"},
			`.\shop\latest.py`:             {"mod:shop/latest.py 90"},
			s.Root().Abs("shop/latest.py"): {"mod:shop/latest.py 90"},
			"latest":                       {"mod:shop/latest.py 90"},
			"render":                       {"fn:shop/latest.py:render 90", "mod:shop/render.py 50"},
			"billing":                      {"mod:shop/billing.py 90", "fn:tests/test_billing.py:billing 80", "mod:tests/test_billing.py 40"},

			// A type stands for its constructors and its file.
			"Ledger":        {"cls:Ledger.java:Ledger 90"},
			"edge":          {"cls:Ledger.java:Ledger 50"},
			"Ledger.java":   {"mod:Ledger.java 90"},
			"Ledger.Ledger": {"cls:Ledger.java:Ledger 90"},
		} {
			got := resolve(t, s, reference, Options{})
			wantLines(t, reference, scored(got.Matches()), want...)
			if ambiguous := len(want) > 1 && got.Node.Match == got.Alternatives[0].Match; got.Total != len(want) || got.Ambiguous != ambiguous {
				t.Errorf("%s: total %d, ambiguous %v", reference, got.Total, got.Ambiguous)
			}
		}
	})
}

func TestOptions(t *testing.T) {
	inArchive(t, shop, func(s *index.Snapshot) {
		wantLines(t, "scope", scored(resolve(t, s, "Invoice", Options{Scope: "./tests/"}).Matches()), "cls:tests/test_billing.py:InvoiceTests 40")
		wantLines(t, "a scope is a whole folder", scored(resolve(t, s, "Invoice", Options{Scope: "sho"}).Matches()))
		wantLines(t, "exact", scored(resolve(t, s, "Invoice", Options{ExactOnly: true}).Matches()), "cls:shop/billing.py:Invoice 90")
		wantLines(t, "exact, wrong case", scored(resolve(t, s, "invoice", Options{ExactOnly: true}).Matches()))
		if got := resolve(t, s, "Invoice", Options{Limit: 1, Strategy: answer.Strict}); got.Node == nil || len(got.Alternatives) != 1 || got.Total != 3 {
			t.Errorf("strict, with one best match and a limit: %+v", got)
		}
		for reference, want := range map[string]error{" ": ErrEmpty, strings.Repeat("a", 5000): ErrTooLarge} {
			if _, err := Resolve(s, reference, Options{}); !errors.Is(err, want) {
				t.Errorf("error %v, want %v", err, want)
			}
		}
	})
	for _, strategy := range []answer.Strategy{answer.PreferSource, answer.Interactive, answer.FirstMatch, answer.Strict} {
		if got, err := ParseStrategy(string(strategy)); err != nil || got != strategy {
			t.Errorf("ParseStrategy(%s) = %s, %v", strategy, got, err)
		}
	}
}

func TestUsersDecideWhatIsATest(t *testing.T) {
	opts := index.Options{Tests: []string{"storage/"}, NotTests: []string{"tests/fakes.py"}}
	inFolder(t, sample(t, "python"), opts, func(s *index.Snapshot) {
		wantLines(t, "matches", scored(resolve(t, s, "UserRepository", Options{}).Matches()),
			"cls:tests/fakes.py:UserRepository 90", "cls:webauth/storage/users.py:UserRepository 80")
	})
}

func TestSuggestions(t *testing.T) {
	inArchive(t, shop, func(s *index.Snapshot) {
		for reference, want := range map[string][]string{
			"Invocie":            {"Invoice"},
			"Inovice":            {"Invoice"},
			"ProfomaInvoise":     {"ProformaInvoice"},
			"Invoice.refnd":      {"Invoice.refund", "ProformaInvoice.refund"},
			"cls:old.py:Invoice": {"Invoice"},
			"shop/biling.py":     {"shop/billing.py"},
			"Zeppelin":           nil,
		} {
			wantLines(t, reference, resolve(t, s, reference, Options{}).Suggestions, want...)
		}
	})
}

// The search decodes few of its hits. It must answer as if it had decoded all.
func TestShortlistsEqualASortOfEverything(t *testing.T) {
	name := rapid.StringMatching(`[abAB]{1,4}`)
	var archive strings.Builder
	for i, file := range []string{"x.py", "x.pyi", "x.py.py", "x/y.py", "tests/x.py", "z.py"} {
		fmt.Fprintf(&archive, "-- %s --\n", file)
		for j := range 40 {
			fmt.Fprintf(&archive, []string{"def %s(): pass\n", "class %s: pass\n"}[j%2], name.Example(i*40+j))
		}
	}
	inArchive(t, archive.String(), func(s *index.Snapshot) {
		for seed := range 60 {
			reference := name.Example(seed)
			var all []answer.Node
			for f := range s.Files() {
				for i, def := range s.Defs(f) {
					if strings.Contains(strings.ToLower(def.Name), strings.ToLower(reference)) {
						n := Of(s, index.DefRef{File: f, Def: i})
						n.Score = (&candidate{match: max(compareNames(def.Name, reference), fuzzy), test: n.IsTest}).score()
						all = append(all, n.Node)
					}
				}
			}
			slices.SortFunc(all, func(a, b answer.Node) int {
				if a.Score != b.Score {
					return b.Score - a.Score
				}
				return strings.Compare(a.ID, b.ID)
			})
			got := resolve(t, s, reference, Options{Limit: 4})
			wantLines(t, reference, scored(got.Matches()), scored(all[:min(len(all), 5)])...)
			first := slices.MinFunc(all, func(a, b answer.Node) int { return strings.Compare(a.ID, b.ID) })
			if n := resolve(t, s, reference, Options{Strategy: answer.FirstMatch}).Node; n.ID != first.ID || got.Total != len(all) {
				t.Errorf("%s: first %s of %d, want %s of %d", reference, n.ID, got.Total, first.ID, len(all))
			}
		}
	})
}

func TestOddReferences(t *testing.T) {
	inArchive(t, shop, func(s *index.Snapshot) {
		for _, reference := range []string{":", "::", ".", "..", "/", "()", "#", "mod:", "fn::", "cls:shop/billing.py:", "\xff", "a\x00b", ".py", "*", "İ"} {
			got := resolve(t, s, reference, Options{})
			if len(got.Matches()) != min(got.Total, DefaultLimit+1) || got.Ambiguous && got.Total < 2 || got.Total > s.Len() {
				t.Errorf("%q: %+v", reference, got)
			}
		}
	})
}
