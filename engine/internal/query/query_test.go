package query_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"sextant/engine/answer"
	"sextant/engine/internal/goal"
	"sextant/engine/internal/query"
	"sextant/index/files"
	"sextant/index/terms"
)

func read(text string) *query.Query { return query.New(goal.Read(text), "", "", nil) }

func TestTermWeights(t *testing.T) {
	const twice = 1 + math.Ln2
	for _, test := range []struct {
		rule, goal, context, word string
		want                      *query.Term // nil if the word is not searched for
	}{
		{rule: "a word of the title counts in every part",
			goal: "Slow invoice", word: "invoice", want: &query.Term{All: 1, Title: 1, Prose: 1, TitlePart: 1}},
		{rule: "an inflection is the same term",
			goal: "Slow invoices", word: "invoice", want: &query.Term{All: 1, Title: 1, Prose: 1, TitlePart: 1}},
		{rule: "a word of the prose is not in the title",
			goal: "Slow export\nIt is the invoice.", word: "invoice", want: &query.Term{All: 1, Prose: 1}},
		{rule: "a word of pasted code is not in the prose, and is no identifier",
			goal: "Slow export\n```\nprint(invoice)\n```", word: "invoice", want: &query.Term{All: 1}},
		{rule: "a word of a stack trace counts half",
			goal: "Slow export\n  File \"app.py\", line 3, in invoice", word: "invoice", want: &query.Term{All: 0.5}},
		{rule: "a repeat adds only its logarithm",
			goal: "Slow invoice\nIt is the invoice.", word: "invoice", want: &query.Term{All: twice, Title: 1, Prose: twice, TitlePart: 1}},
		{rule: "a stop word is dropped",
			goal: "Export the invoice", word: "the"},
		{rule: "a word that any goal might use counts for little",
			goal: "Update invoice", word: "update", want: &query.Term{All: 0.3, Title: 0.3, Prose: 0.3, TitlePart: 0.3}},
		{rule: "a whole identifier is half of its word",
			goal: "Slow sendInvoice", word: "send_invoice", want: &query.Term{All: 1, Title: 1, Prose: 1, TitlePart: 0.5, Identifier: 1}},
		{rule: "its parts weigh less, and share the other half",
			goal: "Slow sendInvoice", word: "invoice", want: &query.Term{All: 0.6, Title: 0.6, Prose: 0.6, TitlePart: 0.25}},
		{rule: "backticks make a plain word an identifier",
			goal: "Slow `invoice`", word: "invoice", want: &query.Term{All: 1, Title: 1, Prose: 1, TitlePart: 1, Identifier: 1}},
		{rule: "two words of the title make a compound",
			goal: "Honour keep alive", word: "keepAlive", want: &query.Term{Compound: 1}},
		{rule: "so do three, even around a stop word",
			goal: "Honour time to live", word: "timeToLive", want: &query.Term{Compound: 1}},
		{rule: "four do not",
			goal: "Honour time to live", word: "honourTimeToLive"},
		{rule: "nor do words between two stop words",
			goal: "Crash in the parser", word: "inThe"},
		{rule: "nor do words of the prose",
			goal: "Slow proxy\nIt ignores keep alive.", word: "keepAlive"},
		{rule: "a word of the context counts for little, and is no part of the title to cover",
			goal: "Slow export", context: "Invoices", word: "invoice", want: &query.Term{All: 0.3, Title: 0.3, Prose: 0.3}},
		{rule: "a context does not answer a goal with no words",
			goal: "Do it", context: "Invoices", word: "invoice"},
	} {
		t.Run(test.rule, func(t *testing.T) {
			got := query.New(goal.Read(test.goal), test.context, "", nil).Find(terms.Whole(test.word))
			weightsOnly := cmpopts.IgnoreFields(query.Term{}, "Key", "Index", "Word")
			if diff := cmp.Diff(test.want, got, weightsOnly, cmpopts.EquateApprox(0, 1e-6)); diff != "" {
				t.Errorf("%s in %q (-want +got):\n%s", test.word, test.goal, diff)
			}
		})
	}
}

func TestALongGoalLosesItsPastedCodeFirst(t *testing.T) {
	var code strings.Builder
	for i := range 300 {
		fmt.Fprintf(&code, "call_%d()\n", i)
	}
	q := read("Slow invoice\n```\n" + code.String() + "```\nIt began with `sendReceipt`.")
	if len(q.Terms) != 200 || len(q.Names) != 80 {
		t.Errorf("kept %d terms and %d names, want 200 and 80", len(q.Terms), len(q.Names))
	}
	for word, want := range map[string]bool{"invoice": true, "sendReceipt": true, "call_299": false} {
		if term, name := q.Find(terms.Whole(word)) != nil, q.Naming(word).Anywhere; term != want || name != want {
			t.Errorf("%s is kept as a term: %t, as a name: %t; want %t", word, term, name, want)
		}
	}
	for i, term := range q.Terms {
		if term.Index != i || q.Find(term.Key) != term {
			t.Errorf("term %d, %s, has index %d or is not found by its key", i, term.Word, term.Index)
		}
	}
}

func TestNaming(t *testing.T) {
	q := read("Slow invoice in `Cart.total`\nIt calls is_valid first.\n```\nrun_checkout(cart)\n```")
	for name, want := range map[string]query.Naming{
		"invoice":      {Anywhere: true, InTitle: true},
		"Cart":         {Anywhere: true, InTitle: true, AsCode: true},
		"total":        {Anywhere: true, InTitle: true, AsCode: true},
		"is_valid":     {Anywhere: true, InProse: true, AsCode: true},
		"is_valid?":    {Anywhere: true, InProse: true, AsCode: true},
		"run_checkout": {Anywhere: true, AsCode: true},
		"Total":        {},
		"Cart.total":   {},
	} {
		if got := q.Naming(name); got != want {
			t.Errorf("Naming(%q) = %+v, want %+v", name, got, want)
		}
	}
}

func TestEachTypeOfChangeWantsOneRole(t *testing.T) {
	for change, want := range map[answer.ChangeType]files.Role{
		answer.AddFeature: files.Source, answer.Refactor: files.Source, answer.BugFix: files.Source, answer.Unknown: files.Source,
		answer.Test: files.Test, answer.Documentation: files.Doc,
	} {
		q := query.New(&goal.Parsed{Type: change}, "", "", nil)
		all := []files.Role{files.Source, files.Test, files.Doc, files.Example, files.Generated, files.Vendored}
		if got := slices.DeleteFunc(all, func(r files.Role) bool { return !q.Wants(r) }); !slices.Equal(got, []files.Role{want}) {
			t.Errorf("%v wants %v, not just %v", change, got, want)
		}
	}
}

func TestABodyIsFiveNewWords(t *testing.T) {
	for text, want := range map[string]bool{
		"Slow invoice export drops customer address lines":  false,
		"Slow invoice\nexport drops customer address":       false,
		"Slow invoice\nslow invoice export drops customer":  false,
		"Slow invoice\nexport drops customer address lines": true,
	} {
		if got := read(text).HasBody(); got != want {
			t.Errorf("HasBody(%q) = %t, want %t", text, got, want)
		}
	}
}

func TestAScopeMatchesWholeSegments(t *testing.T) {
	for scope, want := range map[string]bool{
		"": true, ".": true, "shop": true, "shop/": true, "/shop/api": true, "shop/api/cart.py": true,
		"sho": false, "api": false, "shop/api/cart": false,
	} {
		if got := query.InScope(scope, "shop/api/cart.py"); got != want {
			t.Errorf("InScope(%q) = %t, want %t", scope, got, want)
		}
	}
}
