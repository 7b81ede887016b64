package impact_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sextant/engine/answer"
	"sextant/engine/config"
	"sextant/engine/internal/impact"
	"sextant/engine/internal/repotest"
	"sextant/index"
)

const shop = `
-- shop/pay.py --
from django.db import models

def refund(order, reason):
    return order.total - fee(order)

def fee(order):
    return 1

class Card(models.Model):
    def charge(self):
        return 2
-- shop/web.py --
from shop.pay import Card, refund

def cancel(order):
    Card().charge()
    return refund(
        order,
        "cancelled",
    )
-- shop/stock.py --
def reserve(item):
    return item
-- tests/test_web.py --
from shop.web import cancel

def test_cancel():
    cancel(None)

def test_nothing():
    pass
-- tests/test_stock.py --
from shop.stock import reserve

def test_reserve():
    reserve(1)
-- go.mod --
module shop
-- tax/rate.go --
package tax

func Rate() int { return 19 }

func Zone() int { return 1 }
-- tax/sum.go --
package tax

func Sum() int { return Rate() }
`

func assess(r *repotest.Repo, req impact.Request) (result *answer.Impact) {
	req.Limit = impact.DefaultLimit
	r.View(func(s *index.Snapshot) (err error) {
		result, err = impact.Assess(r.Context(), s, config.Default(), req)
		return err
	})
	return result
}

func TestWhatIsBroken(t *testing.T) {
	type edit struct{ path, old, with string }
	signature := edit{"shop/pay.py", "(order, reason)", "(order, reason, user)"}
	for name, c := range map[string]struct {
		edits []edit
		want  []string
	}{
		"body":   {[]edit{{"shop/pay.py", "- fee", "+ fee"}}, nil},
		"layout": {[]edit{{"shop/pay.py", "(order, reason)", "(\n    order,  # whose\n    reason,\n)"}}, nil},
		"rename in one file": {
			[]edit{{"shop/pay.py", "def fee(", "\n\ndef cost("}},
			[]string{"shop/pay.py:4:26 calls `fee`, which was renamed to `cost`"},
		},
		"finished rename": {[]edit{{"shop/pay.py", "refund", "repay"}, {"shop/web.py", "refund", "repay"}}, nil},
		"only the import renamed": {
			[]edit{{"shop/pay.py", "refund", "repay"}, {"shop/web.py", ", refund", ", repay"}},
			[]string{"shop/web.py:5:12 calls `refund`, which was renamed to `repay`"},
		},
		"method of a class with a library's base": {
			[]edit{{"shop/pay.py", "    def charge(self):\n        return 2", "    pass"}},
			nil, // the base may have it too
		},
		"signature":                  {[]edit{signature}, []string{"shop/web.py:5:12 calls `refund`, whose signature changed: it passes 2 arguments, and 3 are required"}},
		"signature and its argument": {[]edit{signature, {"shop/web.py", `"cancelled",`, `"cancelled", None,`}}, nil},
		"move within a package": {
			[]edit{{"tax/rate.go", "func Rate() int { return 19 }\n", ""}, {"tax/sum.go", "func Sum", "func Rate() int { return 19 }\nfunc Sum"}},
			nil,
		},
		"result": {
			[]edit{{"tax/rate.go", "Rate() int", "Rate() int64"}},
			nil,
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := repotest.New(t, shop)
			for _, e := range c.edits {
				r.Replace(e.path, e.old, e.with)
			}
			if diff := cmp.Diff(c.want, broken(assess(r, impact.Request{}))); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func broken(result *answer.Impact) (sites []string) {
	for _, d := range result.Dependents {
		if d.Broken {
			sites = append(sites, fmt.Sprintf("%s:%d:%d %s", d.Path, d.Sites[0].Line, d.Sites[0].Column, d.Evidence))
		}
	}
	return sites
}

func TestAChangeOfTypesIsSaidOnceAtTheDefinition(t *testing.T) {
	r := repotest.New(t, shop)
	r.Replace("tax/rate.go", "Rate() int", "Rate() int64")
	result := assess(r, impact.Request{})
	if symbols := result.Changed[0].Symbols; len(symbols) != 1 || !symbols[0].SignatureChanged || !symbols[0].OnlyTypes {
		t.Errorf("symbols: %+v", symbols)
	}
	if uses := result.Dependents; len(uses) != 1 || uses[0].Verdict() != answer.NoVerdict {
		t.Errorf("dependents: %+v", uses)
	}
}

func TestASyntaxErrorRemovesNoDefinition(t *testing.T) {
	r := repotest.New(t, shop)
	r.Replace("shop/pay.py", "def refund(order, reason):", "def (order, reason")
	result := assess(r, impact.Request{})
	if slices.ContainsFunc(result.Changed[0].Symbols, func(s answer.ChangedSymbol) bool { return s.Status == answer.Removed }) || broken(result) != nil {
		t.Errorf("changed %+v, and broke %v", result.Changed, broken(result))
	}
	if !slices.ContainsFunc(result.Warnings, func(w string) bool { return strings.Contains(w, "syntax errors") && strings.Contains(w, "shop/pay.py") }) {
		t.Errorf("warnings: %q", result.Warnings)
	}
}

func TestAFileThatIsNoLongerParsedIsNamedInAWarning(t *testing.T) {
	for name, test := range map[string]struct {
		ending  string
		isNamed bool
	}{"readable": {"return 1 # a remark", false}, "minified": {"return 1 # " + strings.Repeat("a remark ", 20_000), true}} {
		r := repotest.New(t, shop)
		r.Replace("shop/pay.py", "return 1", test.ending)
		result := assess(r, impact.Request{})
		isNamed := slices.ContainsFunc(result.Warnings, func(w string) bool { return strings.Contains(w, "shop/pay.py minified") })
		if isNamed != test.isNamed || broken(result) != nil {
			t.Errorf("%s: broke %v, with the warnings %q", name, broken(result), result.Warnings)
		}
	}
}

func TestJudgeGivesTheVerdictsOfAssessAndNoMore(t *testing.T) {
	r := repotest.New(t, shop+"-- shop/order.html --\n{{ order.refund() }}\n")
	r.Replace("shop/pay.py", "def refund", "def repay")
	r.Replace("shop/pay.py", "return 1", "return 3")
	all := assess(r, impact.Request{}).Dependents
	r.View(func(s *index.Snapshot) error {
		verdicts, err := impact.Judge(r.Context(), s, impact.Request{})
		if err != nil {
			return err
		}
		var got []string
		for _, d := range verdicts.Dependents {
			got = append(got, fmt.Sprintf("%s: %s %s, of %s:%d:%d %s", d.Verdict(), d.Path, d.Sites[0].Name, d.Definition.Path, d.Definition.Line, d.Definition.Column, d.Definition.Name))
		}
		const repay = " refund, of shop/pay.py:3:5 repay"
		want := []string{"broken: shop/web.py" + repay, "broken: shop/web.py" + repay, "possibly broken: shop/order.html" + repay}
		if diff := cmp.Diff(want, got) + cmp.Diff(all[:len(want)], verdicts.Dependents); diff != "" || len(all) == len(want) {
			t.Errorf("of %d dependents:\n%s", len(all), diff)
		}
		return nil
	})
}

func TestAMovedFileBreaksItsImports(t *testing.T) {
	r := repotest.New(t, shop)
	r.Write("depot/stock.py", r.Read("shop/stock.py"))
	r.Git("mv", "tax/rate.go", "tax/rates.go")
	if err := os.Remove(filepath.Join(r.Dir, "shop/stock.py")); err != nil {
		t.Fatal(err)
	}
	got := broken(assess(r, impact.Request{}))
	if len(got) == 0 || !strings.HasPrefix(got[0], "tests/test_stock.py:1:") || !strings.HasSuffix(got[0], "moved to depot/stock.py") {
		t.Error(got)
	}
}

func TestAChangeLeadsToItsCallerAndItsTest(t *testing.T) {
	r := repotest.New(t, shop)
	r.Replace("shop/pay.py", "def refund", "def repay")
	result := assess(r, impact.Request{MinConfidence: impact.DefaultMinConfidence})
	renamed := answer.ChangedSymbol{Symbol: answer.Symbol{Name: "repay", Kind: "function", Line: 3}, Status: answer.Renamed, OldName: "refund"}
	if diff := cmp.Diff([]answer.ChangedSymbol{renamed}, result.Changed[0].Symbols); diff != "" {
		t.Error(diff)
	}
	if len(result.Companions) != 1 || result.Companions[0].Path != "shop/web.py" {
		t.Errorf("companions: %+v", result.Companions)
	}

	r.Git("checkout", ".")
	r.Replace("shop/pay.py", "return 1", "return 3")
	test := assess(r, impact.Request{}).Tests[0]
	if test.Path != "tests/test_web.py" || test.Symbols[0].Name != "test_cancel" || !slices.Contains(test.Evidence, "reaches fee through `cancel`") {
		t.Errorf("first test: %+v", test)
	}
}

func TestPathsNarrowOrStandForThemselves(t *testing.T) {
	r := repotest.New(t, shop)
	r.Replace("shop/pay.py", "return 1", "return 3")
	r.Replace("tax/rate.go", "19", "7")
	result := assess(r, impact.Request{Paths: []string{"tax", "shop/stock.py"}})
	var got []string
	for _, c := range result.Changed {
		got = append(got, c.Path+" "+string(c.Status))
	}
	if want := []string{"shop/stock.py unchanged", "tax/rate.go changed"}; !slices.Equal(got, want) {
		t.Error(got)
	}
	if result.Tests[0].Path != "tests/test_stock.py" {
		t.Errorf("tests: %+v", result.Tests)
	}
}

func TestNoProgramOfTheRepositoryIsRun(t *testing.T) {
	r := repotest.New(t, shop+"-- .gitattributes --\n*.py diff=own filter=own\n")
	trace := filepath.Join(t.TempDir(), "ran")
	r.Replace("shop/pay.py", "return 1", "return 3")
	r.Git("add", "-A")
	r.Replace("shop/pay.py", "return 2", "return 4")
	for _, key := range []string{"diff.external", "diff.own.command", "diff.own.textconv", "filter.own.clean", "core.fsmonitor"} {
		r.Git("config", key, "touch '"+filepath.ToSlash(trace)+"' #")
	}
	for _, req := range []impact.Request{{}, {Staged: true}, {Base: "main"}} {
		if got := assess(r, req).Changed; len(got) != 1 {
			t.Errorf("%+v changed %+v", req, got)
		}
	}
	if _, err := os.Stat(trace); err == nil {
		t.Error("a program was run")
	}
}

func TestWeightsAreThoseOfTheFeatures(t *testing.T) {
	for _, m := range []impact.Model{impact.Fitted().Companions, impact.Fitted().Tests} {
		for name := range m.Features {
			if !slices.Contains(impact.FeatureNames(), name) {
				t.Errorf("%s has a weight, and is no feature", name)
			}
		}
	}
}
