package companion

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"sextant/engine/internal/repotest"
	"sextant/index"
	"sextant/index/lang"
)

const shop = `
-- pay/card.py --
from pay.base import Gateway
from pay.ledger import Ledger

class CardGateway(Gateway):
    def refund(self, amount):
        ledger = Ledger()
        ledger.reverse_entry(amount, max_attempts)
        return "receipt_mail"
-- pay/base.py --
class Gateway:
    def refund(self, amount):
        pass
-- pay/bank.py --
from pay.base import Gateway

class BankGateway(Gateway):
    def refund(self, amount):
        wait_for(amount, retry_limit)
-- pay/ledger.py --
class Ledger:
    pass
-- web/orders.py --
from pay.card import CardGateway

def cancel(order):
    CardGateway().refund(order.total)
-- web/card.css --
-- web/receipt_mail.html --
-- settings.ini --
max_attempts = 3
-- tests/test_card.py --
from pay.card import CardGateway
-- tests/test_orders.py --
from web.orders import cancel

def test_cancel():
    cancel(None)
`

// refund returns the one source of these tests: an edit to the last two lines of refund.
func refund(s *index.Snapshot) []Source {
	f, _ := s.Lookup("pay/card.py")
	text, _ := s.Text(f)
	start := strings.Index(string(text), "        ledger.rev")
	def := slices.IndexFunc(s.Defs(f), func(d lang.Def) bool { return d.Name == "refund" })
	edit := &Edit{Added: string(text[start:]), Removed: "wait_for(amount, retry_limit)\n", Around: "reserve(cancel)\n", Spans: []Span{{start, len(text)}}}
	return []Source{{File: f, Weight: 1, Defs: []int{def}, Edit: edit}}
}

func TestEachSignalGivesItsEvidence(t *testing.T) {
	r := repotest.New(t, shop)
	r.Replace("settings.ini", "3", "4")
	r.Replace("pay/card.py", "import Ledger", "import Ledger ")
	r.Commit("Try again")
	r.View(func(s *index.Snapshot) error {
		opts := Quick
		opts.Signals, opts.Budget = All, 100
		found, err := Find(t.Context(), s, refund(s), opts)
		for _, want := range []struct {
			signal     *Signal
			path, clue string
		}{
			{ChangedTogether, "settings.ini", "was in 2 of the last 2 commits of card.py"},
			{SameStem, "web/card.css", "has the name of pay/card.py"},
			{NamesAlike, "tests/test_card.py", "is named like card.py"},
			{NamedTest, "tests/test_card.py", "is the test of card.py by its name"},
			{SameFolder, "pay/bank.py", "is in the folder of card.py"},
			{NewWords, "settings.ini", "also has `max_attempts`"},
			{LostWords, "pay/bank.py", "has the old text `wait_for`"},
			{NearWords, "tests/test_orders.py", "has `cancel`, which is next to the change"},
			{TestsUser, "tests/test_orders.py", "is the test of web/orders.py, which calls `CardGateway.refund`"},
			{OldText, "pay/bank.py", "has the old text `wait_for(amount, retry_limit`"},
			{NamedByWord, "web/receipt_mail.html", "is named like `receipt_mail` in card.py"},
			{Uses, "web/orders.py", "calls `CardGateway.refund`"},
			{UsesIndirectly, "tests/test_orders.py", "reaches `CardGateway.refund` through `cancel`"},
			{Lacks, "pay/ledger.py", "has no `reverse_entry`, which card.py seeks there"},
			{Overrides, "pay/bank.py", "has another version of `CardGateway.refund`"},
			{Imports, "web/orders.py", "depends on card.py"},
			{ImportedBy, "pay/base.py", "card.py depends on it"},
		} {
			i := slices.IndexFunc(found, func(c *Companion) bool { return c.Path == want.path })
			if got := found[i].Readings[slices.Index(All, want.signal)]; got.Value <= 0 || got.Clue.String() != want.clue {
				t.Errorf("%s of %s is %v, %v; want %s", want.signal.Name, want.path, got.Value, got.Clue, want.clue)
			}
		}
		return err
	})
}

func TestDefinitionsStandInForAnEdit(t *testing.T) {
	repotest.New(t, shop).View(func(s *index.Snapshot) error {
		sources := refund(s)
		sources[0].Edit = nil
		reached := func(signal *Signal, opts Options) (paths []string) {
			opts.Signals = []*Signal{signal}
			found, err := Find(t.Context(), s, sources, opts)
			if err != nil {
				t.Fatal(err)
			}
			for _, c := range found {
				paths = append(paths, c.Path)
			}
			return paths
		}
		if got := reached(UsedBy, Quick); !slices.Equal(got, []string{"pay/ledger.py"}) {
			t.Errorf("refund uses %v", got)
		}
		if got := reached(SharedWords, Quick); !slices.Contains(got, "settings.ini") {
			t.Errorf("refund shares words with %v", got)
		}
		if got := reached(Uses, Quick); !slices.Equal(got, []string{"web/orders.py"}) {
			t.Errorf("refund is used by %v", got)
		}
		if got := reached(Uses, Options{Hub: 1, Budget: 100}); got != nil {
			t.Errorf("a hub was followed to %v", got)
		}
		return nil
	})
}

func TestASecondCoreChangesNoReading(t *testing.T) {
	repotest.New(t, shop).View(func(s *index.Snapshot) error {
		opts := Quick
		opts.Signals = All
		one, err := Find(t.Context(), s, refund(s), opts)
		if err != nil {
			return err
		}
		opts.TwoCores = true
		two, err := Find(t.Context(), s, refund(s), opts)
		if len(one) == 0 || !reflect.DeepEqual(one, two) {
			t.Errorf("the %d companions of one core differ from the %d of two", len(one), len(two))
		}
		return err
	})
}
