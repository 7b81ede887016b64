package goal

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sextant/engine/answer"
)

func TestChangeType(t *testing.T) {
	for want, goals := range map[answer.ChangeType][]string{
		answer.AddFeature: {
			"Implement OAuth2 token validation", "feat(api): pagination", "Build a CSV exporter", "TODO: add retries",
			"Add a comment form to the blog", "Create a document store", "添加登录功能", "Add error handling to uploads",
		},
		answer.Refactor: {"Refactor the parser", "Clean up the session code", "Simplifying checkout", "perf: faster lookups"},
		answer.BugFix: {
			"fix: wrong total", "Login crashes on an empty password", "KeyError in the cart", "Fixed the test runner flag",
			"Totals are wrong\nThis failing test shows it:\n```\ndef test_total(): ...\n```", "Fix rounding in the test client",
			"Doc rendering is incorrect for tuples",
		},
		answer.Test: {
			"Add tests for the parser", "test(core): cover retries", "Fix the flaky login test", "Increase coverage of billing",
			"Verify that refunds are idempotent", "fix(tests): use a fake clock", "Write unit tests for Cart", "Test the exporter",
			"Verify the JWT parser", "signal: remove channels from tests",
		},
		answer.Documentation: {"docs: typo", "Document the retry policy", "Update README.md", "Fix broken links in the docs", "Add comments to the lexer"},
		answer.Unknown:       {"Address the latest feedback", "Validate tokens on login", "Verify signatures on receipt", "Session timeout", "Look at `fix` and add_user"},
	} {
		for _, text := range goals {
			if got := Read(text).Type; got != want {
				t.Errorf("%q is %s, want %s", text, got, want)
			}
		}
	}
}

func TestFrames(t *testing.T) {
	for trace, want := range map[string]string{
		"  File \"/srv/app/main.py\", line 3, in run\n    go()\n  File \"C:\\my app\\db.py\", line 9, in go": "C:/my app/db.py:9 go, /srv/app/main.py:3 run",
		"main.run(0x1)\n\t/src/app/run.go:12 +0x1d\nmain.main()\n\t/src/app/main.go:5":                       "/src/app/run.go:12 , /src/app/main.go:5 ",
		"    at Cart.total (/app/cart.js:4:11)\n    at /app/index.ts:2:1":                                    "/app/cart.js:4 Cart.total, /app/index.ts:2 ",
		"\tat com.shop.Cart$Line.total(Cart.java:42)":                                                        "com/shop/Cart.java:42 com.shop.Cart$Line.total",
		"   at Shop.Cart.Total(Int32 n) in C:\\src\\Cart.cs:line 7\n   at Shop.App.Main()":                   "C:/src/Cart.cs:7 Shop.Cart.Total, :0 Shop.App.Main",
		"thread 'main' panicked at src/cart.rs:8:5:\n  1: shop::run\n      at ./src/main.rs:3:1":             "src/cart.rs:8 , ./src/main.rs:3 ",
		"The bug is in cart.py in total":                                                                     "",
	} {
		var got []string
		for depth, f := range Read("Crash\n" + trace).Frames {
			if got = append(got, fmt.Sprintf("%s:%d %s", f.Path, f.Line, f.Function)); f.Depth != depth {
				t.Errorf("%s has depth %d, want %d", f.Path, f.Depth, depth)
			}
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%q:\n got %q\nwant %q", trace, got, want)
		}
	}
}

func TestMentions(t *testing.T) {
	g := Read("-fix(auth): “token has expired” from Session::renew\r\n" +
		"See https://example.com/o/r/blob/main/auth/jwt.py#L10 and src\\auth\\keys.py:7.\r\nfrom app.db import Row")
	for _, p := range []Path{{"auth/jwt.py", 10}, {"src/auth/keys.py", 7}} {
		if !slices.Contains(g.Paths, p) {
			t.Errorf("no %v in %v", p, g.Paths)
		}
	}
	for _, name := range []string{"Session.renew", "app.db.Row"} {
		if !slices.ContainsFunc(g.Names, func(n Name) bool { return n.Text == name && n.Marked }) {
			t.Errorf("no %s in %v", name, g.Names)
		}
	}
	if diff := cmp.Diff([]string{"token has expired"}, g.Quotes); diff != "" {
		t.Error(diff)
	}
}

func TestAddresses(t *testing.T) {
	for text, want := range map[string][]Address{
		"500 at https://shop.example.com/orders/42?page=2#top.": {{Path: "/orders/42", Remote: true}},
		"Fails\nPOST `http://localhost:3000/orders` hangs":      {{Method: "POST", Path: "/orders", Part: Prose}},
		"See (shop.example.com/#/orders/7) and /cart, too":      {{Path: "/orders/7", Remote: true}, {Path: "/cart"}},
		"As in https://github.com/o/r/issues/12":                nil,
		"Read and/or write / delete // shop/cart.py":            nil,
	} {
		if diff := cmp.Diff(want, Read(text).Addresses); diff != "" {
			t.Errorf("%q: %s", text, diff)
		}
	}
}

func TestTexts(t *testing.T) {
	for text, want := range map[string][]string{
		"„Buch gelöscht“ and 「保存しました」":                    {`Buch gelöscht" and "保存しました`, "Buch gelöscht", "保存しました"},
		`The 'Archive' button ignores 'all' and "maxAge"`: {"Archive"},
		"`Cart` is odd\n> No such order\n    f('a b c')":  {"No such order"},
	} {
		if diff := cmp.Diff(want, Read(text).Texts); diff != "" {
			t.Errorf("%q: %s", text, diff)
		}
	}
}

func TestStringsGiveNoChangeType(t *testing.T) {
	for _, text := range []string{`"Test notification sent" is shown twice`, "/docs is slow"} {
		if got := Read(text).Type; got != "unknown" {
			t.Errorf("%q is a %s", text, got)
		}
	}
}

func TestBoilerplateIsIgnored(t *testing.T) {
	g := Read("<!-- Thanks for reporting -->\n### Bug report\n# SQL io leak\n**Expected behavior**\n- [x] I searched the tracker\nclosed sockets\nnumpy: 1.21.0\n")
	var got []string
	for _, k := range g.Keywords {
		got = append(got, k.Text)
	}
	if want := "SQL io leak closed sockets"; strings.Join(got, " ") != want || g.Title != "SQL io leak" {
		t.Errorf("title %q and keywords %q, want %q", g.Title, got, want)
	}
}

func TestCheck(t *testing.T) {
	for text, want := range map[string]error{"": ErrEmpty, "\ufeff \r\n": ErrEmpty, strings.Repeat("x", MaxSize+1): ErrTooLarge, "x": nil} {
		if err := Check(text); !errors.Is(err, want) {
			t.Errorf("Check(%.10q) = %v, want %v", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"fix(a): `b.c` \"d e f\"\n  File \"x.py\", line 1\n```", "<!-- -->", "TODO:", "[a]", "http://%zz `", "#1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if Check(text) != nil {
			return
		}
		g := Read(text)
		if _, err := ParseChangeType(string(g.Type)); err != nil || len(g.Lines) == 0 {
			t.Errorf("type %q, %d lines", g.Type, len(g.Lines))
		}
	})
}

func TestTopics(t *testing.T) {
	for title, want := range map[string]string{
		"proxy: retry the dial":                         "proxy",
		"fix(compiler, ssr): hoist constants":           "compiler ssr",
		"Warnings: keep the cause":                      "Warnings",
		"TypeError: reply is not a function":            "",
		"java.io.IOException: stream closed":            "",
		"[parser] DeprecationWarning: invalid sequence": "parser",
	} {
		if got := strings.Join(Read(title).Topics, " "); got != want {
			t.Errorf("%q: topics %q, want %q", title, got, want)
		}
	}
	g := Read("TypeError: reply is not a function")
	if !slices.ContainsFunc(g.Keywords, func(k Keyword) bool { return k.Text == "TypeError" }) {
		t.Errorf("the exception's name is not searched for: %+v", g.Keywords)
	}
}

func TestTitleLabelsAreDropped(t *testing.T) {
	for text, want := range map[string]string{
		"## Title\n\nCart total is wrong\nMore": "Cart total is wrong",
		"**Title:** Cart total is wrong":        "Cart total is wrong",
		"# Issue Title: Cart total is wrong":    "Cart total is wrong",
		"Title is cut off in the list":          "Title is cut off in the list",
		"Title":                                 "Title",
	} {
		if got := Read(text).Title; got != want {
			t.Errorf("the title of %q is %q, want %q", text, got, want)
		}
	}
}

func TestSubject(t *testing.T) {
	for title, want := range map[string]string{
		"Add a refund endpoint":          "refund endpoint",
		"Cache the token and refresh it": "token refresh",
		"Test this parser":               "parser",
		"Add unit tests for it":          "refers back",
		"Document that in the README":    "refers back",
	} {
		words, refersBack := Subject(title)
		if refersBack {
			words = []string{"refers back"}
		}
		if got := strings.Join(words, " "); got != want {
			t.Errorf("Subject(%q) = %q, want %q", title, got, want)
		}
	}
}
