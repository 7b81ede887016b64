package subject

import (
	"maps"
	"testing"

	"sextant/engine/internal/repotest"
	"sextant/index"
)

func TestOfTests(t *testing.T) {
	for _, test := range []struct {
		rule, path string
		want       map[string]string // from a test's name to its subject's Reference
		workspace  string
	}{
		{"a prefix or a suffix marks a top-level test", "tests/test_cart.py",
			map[string]string{"TestCart": "Cart", "CartTests": "Cart", "test_total": "total"}, `
-- cart.py --
class Cart: pass
def total(): pass
def imony(): pass
-- tests/test_cart.py --
import cart
class TestCart:
    def test_total(self): pass
class CartTests: pass
def test_total(): pass
def total(): pass
def testimony(): pass
def test_(): pass
test_cart = None
`},
		{"the longest start of the name wins, and the rest describes the case", "tests/test_cart.py",
			map[string]string{"test_refund_all_twice": "refund_all", "test_refund_twice": "refund"}, `
-- cart.py --
def refund(): pass
def refund_all(): pass
-- tests/test_cart.py --
def test_refund_all_twice(): pass
def test_refund_twice(): pass
`},
		{"a member needs the whole name or several words, and loses to a function", "tests/test_cart.py",
			map[string]string{"test_run": "Cart.run", "test_add_line_twice": "Cart.add_line", "test_total": "fn:cart.py:total"}, `
-- cart.py --
class Cart:
    def run(self): pass
    def add_line(self): pass
    def total(self): pass
def total(): pass
-- tests/test_cart.py --
def test_run(): pass
def test_run_twice(): pass
def test_add_line_twice(): pass
def test_total(): pass
`},
		{"far from the test, the name must be whole, distinctive and the only one", "tests/test_misc.py",
			map[string]string{"TestLedger": "Ledger", "test_close_books": "close_books"}, `
-- bank.py --
class Ledger:
    def audit_books(self): pass
class Twin: pass
def close_books(): pass
def run(): pass
-- shop.py --
class Twin: pass
-- page.js --
class Page {}
-- tests/test_misc.py --
class TestLedger: pass
def test_close_books(): pass
def test_close_books_twice(): pass
def test_audit_books(): pass
def test_run(): pass
class TestTwin: pass
class TestPage: pass
`},
		{"an import chooses between equal names, and an id says which", "tests/test_misc.py",
			map[string]string{"TestTwin": "cls:shop.py:Twin"}, `
-- bank.py --
class Twin: pass
-- shop.py --
class Twin: pass
-- tests/test_misc.py --
from shop import Twin
class TestTwin: pass
`},
		{"a test's helper, a local function and a variable are no subjects", "tests/test_cart.py", nil, `
-- cart.py --
max_items = 3
def total():
    def add_up(): pass
-- tests/test_cart.py --
class FakeCart: pass
class TestFakeCart: pass
def test_add_up(): pass
def test_max_items(): pass
`},
		{"Go names a method after its type, and may capitalise a name", "server_test.go",
			map[string]string{"TestServer_Close": "Server.Close", "TestServer_Idle": "Server", "TestParseHeader": "parseHeader"}, `
-- server.go --
package web
type Server struct{}
func (s *Server) Close() {}
func parseHeader() {}
-- server_test.go --
package web
func TestServer_Close() {}
func TestServer_Idle() {}
func TestParseHeader() {}
`},
		{"a test inside source needs no prefix", "cart.rs", map[string]string{"refund_twice": "refund"}, `
-- cart.rs --
fn refund() {}
#[test]
fn refund_twice() {}
`},
		{"a name alone does not make source a test", "cart.py", nil, `
-- cart.py --
def connection(): pass
def test_connection(): pass
`},
	} {
		t.Run(test.rule, func(t *testing.T) {
			repotest.New(t, test.workspace).View(func(s *index.Snapshot) error {
				f, got := repotest.File(t, s, test.path), map[string]string{}
				for _, subject := range OfTests(s, f) {
					got[s.Defs(f)[subject.Test.Def].Qualified()] = subject.Reference
				}
				if !maps.Equal(got, test.want) {
					t.Errorf("got %v, want %v", got, test.want)
				}
				return nil
			})
		})
	}
}
