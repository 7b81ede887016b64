package definition

import (
	"slices"
	"strings"
	"testing"

	"sextant/engine/internal/node"
	"sextant/engine/internal/repotest"
	"sextant/index"
	"sextant/index/lang"
)

const shop = `
-- shop/cart.py --
class Cart:
    def refund(self): pass

def total(): pass
def dumps(): pass
-- bank/ledger.py --
class Ledger:
    def refund(self): pass
    def audit(self): pass

def total(): pass
def close(): pass
-- shop/views.py --
import json
from shop.cart import total

# Ask total first, and close last.
def close(order, thing):
    dumps = total()
    json.dumps(dumps)
    thing.refund()
    thing.audit()
    thing.close()
    thing.pretend()
    thing.render()
-- tests/test_cart.py --
class Cart:
    def pretend(self): pass

def test_cart(thing):
    thing.audit()
-- web/page.js --
class Page { render() {} }
-- README.md --
A Cart has a total, or total() in code.
Use Ledger.refund and order.audit, but not json.dumps.
Read shop/cart.py, ../bank/ledger.py, views.py and bank.ledger.
`

func targetIDs(s *index.Snapshot, name Name) (ids []string) {
	for _, ref := range name.Targets {
		ids = append(ids, node.Of(s, ref).ID)
	}
	return ids
}

// cursor returns the offset in text of the "|" in at, whose other characters must be
// in the text exactly once.
func cursor(t *testing.T, text, at string) int {
	t.Helper()
	before, after, _ := strings.Cut(at, "|")
	if n := strings.Count(text, before+after); n != 1 {
		t.Fatalf("%q is in the text %d times", before+after, n)
	}
	return strings.Index(text, before+after) + len(before)
}

func TestAt(t *testing.T) {
	const views, readme = "shop/views.py", "README.md"
	tests := []struct {
		rule, path, at string
		text           string
		targets        []string
		candidates     int
		inText, plain  bool
	}{
		{rule: "an import decides, and leaves no candidates", path: views, at: "= |total()",
			text: "total", targets: []string{"fn:shop/cart.py:total"}},
		{rule: "a local has no target", path: views, at: "(|dumps)", text: "dumps"},
		{rule: "nor has a library's name", path: views, at: "json.|dumps", text: "dumps"},
		{rule: "a member of an unknown type may be any member of that name", path: views, at: "thing.|refund",
			text: "refund", targets: []string{"fn:bank/ledger.py:Ledger.refund", "fn:shop/cart.py:Cart.refund"}, candidates: 2},
		{rule: "but not a function", path: views, at: "thing.|close", text: "close"},
		{rule: "nor a test's member", path: views, at: "thing.|pretend", text: "pretend"},
		{rule: "nor another language's", path: views, at: "thing.|render", text: "render"},
		{rule: "a test may mean a member in source", path: "tests/test_cart.py", at: "thing.|audit",
			text: "audit", targets: []string{"fn:bank/ledger.py:Ledger.audit"}, candidates: 1},

		{rule: "in a comment, an imported file hides the others", path: views, at: "Ask |total",
			text: "total", targets: []string{"fn:shop/cart.py:total"}, candidates: 1, inText: true, plain: true},
		{rule: "and so does the file itself", path: views, at: "|close last",
			text: "close", targets: []string{"fn:shop/views.py:close"}, candidates: 1, inText: true, plain: true},
		{rule: "source beats a test, which stays a candidate", path: readme, at: "A |Cart",
			text: "Cart", targets: []string{"cls:shop/cart.py:Cart"}, candidates: 2, inText: true},
		{rule: "equal matches are all targets", path: readme, at: "a |total,",
			text: "total", targets: []string{"fn:bank/ledger.py:total", "fn:shop/cart.py:total"}, candidates: 2, inText: true, plain: true},
		{rule: "a parenthesis marks a word as code", path: readme, at: "|total()",
			text: "total", targets: []string{"fn:bank/ledger.py:total", "fn:shop/cart.py:total"}, candidates: 2, inText: true},
		{rule: "a known qualifier chooses", path: readme, at: "Ledger.|refund",
			text: "Ledger.refund", targets: []string{"fn:bank/ledger.py:Ledger.refund"}, candidates: 1, inText: true},
		{rule: "an unknown qualifier allows a member", path: readme, at: "order.|audit",
			text: "audit", targets: []string{"fn:bank/ledger.py:Ledger.audit"}, candidates: 1, inText: true},
		{rule: "but not a function of that name", path: readme, at: "json.|dumps", text: "dumps", inText: true},
		{rule: "only a whole name matches", path: readme, at: "|Read", text: "Read", inText: true},
		{rule: "any word of a path leads to its file", path: readme, at: "|shop/cart.py",
			text: "shop/cart.py", targets: []string{"mod:shop/cart.py"}, candidates: 1, inText: true},
		{rule: "a path may start above the workspace", path: readme, at: "bank/|ledger.py",
			text: "bank/ledger.py", targets: []string{"mod:bank/ledger.py"}, candidates: 1, inText: true},
		{rule: "a file's name is a path", path: readme, at: "|views.py",
			text: "views.py", targets: []string{"mod:shop/views.py"}, candidates: 1, inText: true},
		{rule: "a dotted name may be a module", path: readme, at: "bank.|ledger",
			text: "ledger", targets: []string{"mod:bank/ledger.py"}, inText: true},
	}
	r := repotest.New(t, shop)
	r.View(func(s *index.Snapshot) error {
		for _, test := range tests {
			t.Run(test.rule, func(t *testing.T) {
				text := r.Read(test.path)
				got := At(s, repotest.File(t, s, test.path), []byte(text), cursor(t, text, test.at))
				if ids := targetIDs(s, got); got.Text != test.text || !slices.Equal(ids, test.targets) {
					t.Errorf("%q leads to %v, want %q leading to %v", got.Text, ids, test.text, test.targets)
				}
				if len(got.Candidates) != test.candidates || got.InText != test.inText || got.Plain != test.plain {
					t.Errorf("%d candidates, in text: %t, plain: %t; want %d, %t, %t",
						len(got.Candidates), got.InText, got.Plain, test.candidates, test.inText, test.plain)
				}
			})
		}
		return nil
	})
}

func TestTheMarksAroundANameInText(t *testing.T) {
	const forum = `
-- app/user.rb --
class User
  def delete!; end
  def banned?; end
  def can_invite?; end
  def greet; end
end
-- app/story.rb --
class Story
  def delete; end
  def banned?; end
  def private; end
  def init; end
end
-- lib/repo.ex --
defmodule Repo do
  def fetch(id), do: id
  def fetch!(id), do: id
end
-- src/PageRepo.php --
<?php
class PageRepo { function destroy() {} }
class BookRepo { function destroy() {} }
function destroy() {}
`
	const user, story = "fn:app/user.rb:User.", "fn:app/story.rb:Story."
	tests := []struct{ path, at, want string }{
		{"a.md", "Call `User#|delete!`.", user + "delete!"},
		{"a.md", "Call User#delete!| now.", user + "delete!"},
		{"a.md", "Call Story#|delete!", story + "delete"},
		{"a.md", "Did you |greet?", user + "greet"},
		{"a.md", "Ask can\\_|invite? first.", user + "can_invite?"},
		{"a.md", "Ask |can\\_invite? first.", user + "can_invite?"},
		{"a.rb", "# See |can_invite?.", user + "can_invite?"},
		{"a.ex", "# Like Repo.|fetch!, but slow.", "fn:lib/repo.ex:Repo.fetch!"},
		{"a.html.erb", "<% if @user.|banned? %>", user + "banned?"},
		{"a.html.erb", "<% if story&.|banned? %>", story + "banned?"},
		{"a.html.erb", "<% if x.|delete!= 1 %>", story + "delete"},
		{"a.md", "As $this->pageRepo->|destroy does.", "fn:src/PageRepo.php:PageRepo.destroy"},

		{"a.md", "The _|PageRepo_ saves.", "cls:src/PageRepo.php:PageRepo"},
		{"a.md", "_One_ __|PageRepo__ saves.", "cls:src/PageRepo.php:PageRepo"},
		{"a.md", "_See the\n|PageRepo_.", "cls:src/PageRepo.php:PageRepo"},
		{"a.md", "_|PageRepo saves_.", "cls:src/PageRepo.php:PageRepo"},
		{"a.md", "Use _BookRepo::|destroy_.", "fn:src/PageRepo.php:BookRepo.destroy"},
		{"a.md", "Use _User#|delete!_.", user + "delete!"},
		{"a.md", "Read _app/|story.rb_.", "mod:app/story.rb"},
		{"a.md", "Keep |_private as it is.", ""},
		{"a.md", "Keep |__init__ as it is.", ""},
		{"a.md", "Keep `|_PageRepo_` as it is.", ""},
	}
	repotest.New(t, forum).View(func(s *index.Snapshot) error {
		for _, test := range tests {
			text := strings.Replace(test.at, "|", "", 1)
			got := InUnindexed(s, lang.Detect(test.path), []byte(text), strings.Index(test.at, "|"))
			if ids := strings.Join(targetIDs(s, got), " "); ids != test.want {
				t.Errorf("%s in %s leads to %q, want %q", test.at, test.path, ids, test.want)
			}
		}
		return nil
	})
}

func FuzzReadingsOf(f *testing.F) {
	f.Add("_a.b\\_c?_ __d__", 3)
	f.Fuzz(func(t *testing.T, text string, offset int) {
		word := lang.Detect("a.md").Probe([]byte(text), beforeEnding([]byte(text), min(max(offset, 0), len(text))))
		for _, r := range readingsOf([]byte(text), word.Start, word.End) {
			if r.start < 0 || r.start >= r.end || r.end > len(text) {
				t.Errorf("bad reading %+v", r)
			}
		}
	})
}

func TestAnUnindexedTextResolvesOnlyItsComments(t *testing.T) {
	const text = "# See Ledger.\nbook = Ledger()\n"
	repotest.New(t, shop).View(func(s *index.Snapshot) error {
		for at, want := range map[string][]string{"See |Ledger": {"cls:bank/ledger.py:Ledger"}, "= |Ledger": nil} {
			offset := cursor(t, text, at)
			got := InUnindexed(s, lang.Detect("draft.py"), []byte(text), offset)
			if ids := targetIDs(s, got); !slices.Equal(ids, want) || got.Start != offset || got.End != offset+len("Ledger") {
				t.Errorf("%s: bytes %d to %d lead to %v, want the word leading to %v", at, got.Start, got.End, ids, want)
			}
		}
		return nil
	})
}

func TestIsMember(t *testing.T) {
	for before, want := range map[string]bool{
		"order.": true, "order?.": true, "order->": true, "Order::": true, "order.\n    ": true,
		"": false, "return ": false, "0..": false, "f(...": false,
	} {
		if got := isMember([]byte(before+"total"), len(before)); got != want {
			t.Errorf("a name after %q is a member: %t, want %t", before, got, want)
		}
	}
}
