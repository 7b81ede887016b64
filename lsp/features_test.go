package lsp_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"sextant/lsp/lsptest"
)

const payoutService = "cls:billing/payout.py:PayoutService"

func TestUnsavedTextIsSeenUntilClosed(t *testing.T) {
	f := newRepository(t, shop)
	e := start(t, f.dir, nil)
	const routes, notes = "api/routes.py", "notes.md"
	e.Open(notes, "- [ ] Throttle greedy crawlers\n\nSee `throttle_crawlers`.\n")
	e.Open(routes, f.read(routes))
	end := len(f.read(routes))
	e.Edit(routes, end, end, "\n\ndef throttle_crawlers(request):\n    return '😀' and validate_token(request)\n")
	e.Edit(routes, 0, 0, "from auth.oauth import validate_token\n")

	const edge = "mod:api/routes.py > mod:auth/oauth.py"
	goal := object{"goal": "throttle greedy crawlers"}
	same(t, "node", "fn:api/routes.py:throttle_crawlers", e.node("throttle_crawlers"))
	holds(t, fmt.Sprint(e.edges(object{"reference": routes})), edge)
	holds(t, fmt.Sprint(e.edges(object{"reference": "validate_token", "reverse": true})), "throttle_crawlers")
	holds(t, fmt.Sprint(e.files(goal)), routes)
	holds(t, e.hover(notes, "greedy"), routes+":12", "throttle_crawlers")
	same(t, "definition of an import", []string{"auth/oauth.py:3:4-18"}, e.definition(routes, "validate_token"))
	same(t, "definition in text", []string{"api/routes.py:11:4-21"}, e.definition(notes, "throttle_crawlers"))

	e.Close(routes)
	same(t, "node", "", e.node("throttle_crawlers"))
	same(t, "edge", false, slices.Contains(e.edges(object{"reference": routes}), edge))
	same(t, "goal", false, slices.Contains(e.files(goal), routes))
	same(t, "hover", false, strings.Contains(e.hover(notes, "greedy"), routes))
	same(t, "definition", nil, e.definition(notes, "throttle_crawlers"))
}

func TestOpeningAFileChangesNoAnswer(t *testing.T) {
	f := newRepository(t, shop)
	f.write("out/gen.py", "def validate_token(): pass\n")
	e := start(t, f.dir, nil)
	var before, after object
	e.Run("resolveGoal", object{"goal": "validate_token"}, &before)
	for _, path := range []string{"auth/oauth.py", "out/gen.py", ".git/HEAD"} {
		e.Open(path, f.read(path))
	}
	e.Open("../elsewhere.py", "def validate_token(): pass\n")
	e.Run("resolveGoal", object{"goal": "validate_token"}, &after)
	same(t, "answer", before, after)
}

func TestAGoalDoesNotFindItself(t *testing.T) {
	type ranking struct {
		Files []struct {
			Path     string
			Evidence []string
		}
	}
	byWords := func(evidence string) bool {
		return strings.HasPrefix(evidence, "matches") || strings.HasPrefix(evidence, "has the phrase")
	}
	f := newRepository(t, shop+`-- PLAN.md --
# Harden OAuth token validation

OAuth token validation is weak: validate the OAuth token expiry.

- [ ] Validate the OAuth token expiry
- [ ] Refund the payout of an order
-- util/misc.py --
# TODO: validate the OAuth token expiry

LIMIT = 3
`)
	e := start(t, f.dir, nil)
	for path, want := range map[string][]string{
		"util/misc.py": {"0 Resolve files for this goal"},
		"PLAN.md":      {"0 Resolve files for this goal", "0 Resolve this plan", "4 Resolve files for this goal", "5 Resolve files for this goal"},
	} {
		e.Open(path, f.read(path))
		lenses, titles := e.lenses(path)
		same(t, path, want, titles)
		for _, l := range lenses {
			l.Command.Arguments[0]["minConfidence"] = 0
			var result struct {
				ranking
				Subgoals []ranking
			}
			e.click(l, &result)
			// History may still tie the file to the answer, but its words may not.
			for _, r := range append(result.Subgoals, result.ranking) {
				for i, file := range r.Files {
					if file.Path == path && (i == 0 || slices.ContainsFunc(file.Evidence, byWords) || path == "PLAN.md") {
						t.Errorf("%s, line %d: %v", path, l.Range.Start.Line, r)
					}
				}
			}
			holds(t, fmt.Sprint(result), ".py")
		}
	}
	holds(t, fmt.Sprint(e.files(object{"goal": "validate the OAuth token expiry", "minConfidence": 0})), "util/misc.py", "PLAN.md")

	e.Close("PLAN.md")
	var plan struct {
		Subgoals []struct{ Files []struct{ Path, URI string } }
	}
	e.Run("resolvePlan", object{"uri": e.URI("PLAN.md")}, &plan)
	if len(plan.Subgoals) != 2 || strings.Contains(fmt.Sprint(plan), "PLAN.md") {
		t.Fatalf("got %v", plan)
	}
	same(t, "first file", e.URI("auth/oauth.py"), plan.Subgoals[0].Files[0].URI)
}

func TestAJSONPlanKeepsItsOwnKeys(t *testing.T) {
	e := start(t, newFolder(t, shop).dir, nil)
	var plan object
	e.Run("resolvePlan", object{"text": `{"goal": "Pay", "path": "a", "meta": {"path": "b"}, "subgoals": [{"title": "refund", "path": "c"}]}`}, &plan)
	same(t, "meta", any(object{"path": "b"}), plan["meta"])
	same(t, "uris", []any{nil, nil}, []any{plan["uri"], plan["subgoals"].([]any)[0].(object)["uri"]})
}

func TestBuildContext(t *testing.T) {
	e := start(t, newFolder(t, shop).dir, nil)
	var pack struct {
		Budget   int
		Markdown string
		Tiers    []struct{ Items []struct{ URI string } }
	}
	e.Run("buildContext", object{"goal": "fix auth/oauth.py", "budget": 500}, &pack)
	same(t, "budget", 500, pack.Budget)
	same(t, "mentioned", e.URI("auth/oauth.py"), pack.Tiers[0].Items[0].URI)
	holds(t, pack.Markdown, "def validate_token")
}

func TestDefinition(t *testing.T) {
	f := newFolder(t, shop+`-- a/one.py --
def twin(): pass
-- b/two.py --
def twin(): pass
-- tests/test_twin.py --
def twin(): pass
-- util/codec.py --
def dumps(): pass
def service(): pass
`)
	e := start(t, f.dir, nil)
	const routes, source = "api/routes.py", "billing/payout.py:0:6-19"
	e.Open(routes, f.read(routes)+"# 😀 PayoutService.refund, `twin` or Payout\nKEY = 'validate_token'\n")
	e.Open("README.md", "Use `PayoutService`, in billing/payout.py.\n")
	for _, test := range []struct {
		name, path, at string
		want           []string
	}{
		{"imported", routes, "PayoutService()", []string{source}},
		{"local", routes, "service)", nil},
		{"library", routes, "dumps", nil},
		{"qualified, in a comment", routes, "refund", []string{"billing/payout.py:1:8-14"}},
		{"only the best score", routes, "twin", []string{"a/one.py:0:4-8", "b/two.py:0:4-8"}},
		{"exact names only", routes, "Payout\n", nil},
		{"in a string", routes, "validate_token", []string{"auth/oauth.py:3:4-18"}},
		{"Markdown", "README.md", "Service", []string{source}},
		{"path", "README.md", "payout.py", []string{"billing/payout.py:0:0-0"}},
	} {
		same(t, test.name, test.want, e.definition(test.path, test.at))
	}

	holds(t, e.hover("README.md", "Service"), "**90** [`billing/payout.py:1`]", "**80** [`tests/fakes.py:1`]", "The first wins")
	holds(t, e.hover(routes, "twin"), "3 definitions", "tie")
	same(t, "hover on a bound name", "", e.hover(routes, "PayoutService()"))

	for mode, want := range map[string][]int{"text": {0, 1}, "off": {0, 0}, "always": {1, 1}} {
		e.Notify("workspace/didChangeConfiguration", object{"settings": object{"sextant": object{"editor": object{"definition": mode}}}})
		same(t, mode, want, []int{len(e.definition(routes, "PayoutService()")), len(e.definition(routes, "refund"))})
	}
}

func TestNodeLenses(t *testing.T) {
	f := newFolder(t, shop)
	e := start(t, f.dir, object{"editor": object{"source_lenses": true}})
	lenses, titles := e.lenses("tests/test_payout.py")
	same(t, "test", []string{"3 Go to node (prefer source): PayoutService"}, titles)
	e.click(lenses[0], nil)
	e.await("window/showDocument", "")
	holds(t, fmt.Sprint(e.Received("window/showDocument")), e.URI("billing/payout.py"), `"character":6`)
	e.await("window/showMessage", "also matches PayoutService in tests/fakes.py:1")

	lenses, titles = e.lenses("billing/payout.py")
	same(t, "source", []string{"0 Tests", "0 Dependents"}, titles)
	for i, want := range []int{1, 2} {
		var result nodeResult
		e.click(lenses[i], &result)
		same(t, titles[i], want, len(result.Edges))
	}
}

func TestSubjectsOfTests(t *testing.T) {
	e := start(t, newFolder(t, `
-- go.mod --
module m
-- server.go --
package m

type Server struct{}

func (Server) run()       {}
func (Server) closeIdle() {}
func parseLink()          {}
-- other/other.go --
package other

func parseLink() {}
func Retry()     {}
func wait()      {}
-- server_test.go --
package m

func TestServer_CloseIdle()  { Server{}.closeIdle() }
func TestServerStartsTwice() {}
func TestParseLink()         {}
func TestRetry()             {}
func TestRetryTwice()        {}
func TestRunTwice()          {}
func TestWait()              {}
func Testify()               {}
func Test_()                 {}
`).dir, nil)
	lenses, _ := e.lenses("server_test.go")
	var got []any
	for _, l := range lenses {
		got = append(got, l.Command.Arguments[0]["reference"])
	}
	same(t, "subjects", []any{"Server.closeIdle", "Server", "fn:server.go:parseLink", "Retry"}, got)
}

func TestFeaturesCanBeTurnedOffForALanguage(t *testing.T) {
	off := object{"goal_lenses": false, "node_lenses": false, "hover": false, "workspace_symbols": false}
	e := start(t, newFolder(t, shop+"-- pay.go --\npackage pay\n\ntype PayoutService int\n").dir, object{"editor": object{"languages": object{"python": off}}})
	e.Open("tests/test_a.py", "# TODO: refund orders\nclass PayoutServiceTests: pass\n")
	e.Open("a.go", "package pay\n// TODO: refund orders\n")
	_, python := e.lenses("tests/test_a.py")
	_, golang := e.lenses("a.go")
	same(t, "lenses", []int{0, 1}, []int{len(python), len(golang)})
	same(t, "hover", "", e.hover("tests/test_a.py", "refund"))
	holds(t, e.hover("a.go", "refund"), "billing/payout.py", "semantic", "0.4 × semantic")
	same(t, "symbols", []string{"PayoutService pay.go"}, e.symbols("PayoutService"))
}

func TestSymbolsAndCompletionFollowTheResolver(t *testing.T) {
	e := start(t, newFolder(t, shop).dir, nil)
	same(t, "symbols", []string{"PayoutService billing/payout.py", "PayoutService tests/fakes.py", "PayoutServiceTests tests/test_payout.py"}, e.symbols("PayoutService"))
	same(t, "letters in order", []string{"validate_token auth/oauth.py"}, e.symbols("valtok"))
	same(t, "no query", []string{"handle api/routes.py", "validate_token auth/oauth.py", "PayoutService billing/payout.py"}, e.symbols(""))
	var result struct{ Nodes []struct{ ID string } }
	e.Run("completeNode", object{"prefix": "PayoutS", "limit": 1}, &result)
	same(t, "completion", "[{"+payoutService+"}]", fmt.Sprint(result.Nodes))
}

func TestFieldsHaveTheirSymbolKinds(t *testing.T) {
	e := start(t, newFolder(t, `
-- Card.cs --
class Card { int pinField; int pinProperty { get; } }
enum Mode { pinMember }
`).dir, nil)
	var symbols []struct {
		Name, ContainerName string
		Kind                int
	}
	e.Call("workspace/symbol", object{"query": "pin"}, &symbols)
	// This client lists no kinds, so it gets Constant for a member of an enum.
	same(t, "symbols", "[{pinField Card 8} {pinProperty Card 7} {pinMember Mode 14}]", fmt.Sprint(symbols))
}

func TestPromptsOnlyWithShow(t *testing.T) {
	e := start(t, newFolder(t, shop).dir, object{"nodes": object{"strategy": "interactive"}})
	e.Reply("window/showMessageRequest", func(params json.RawMessage) any {
		var request struct{ Actions []object }
		if json.Unmarshal(params, &request) != nil {
			return nil
		}
		return request.Actions[len(request.Actions)-1]
	})
	var result nodeResult
	e.Run("gotoNode", object{"reference": "PayoutService"}, &result)
	same(t, "unasked", []string{payoutService, "interactive"}, []string{result.Node.ID, result.Strategy})
	e.Run("gotoNode", object{"reference": "PayoutService", "strategy": "strict"}, &result)
	same(t, "strict", true, result.Node == nil && result.Ambiguous)
	same(t, "prompts", nil, e.Received("window/showMessageRequest"))

	e.Run("gotoNode", object{"reference": "PayoutService", "show": true}, nil)
	e.await("window/showDocument", "tests/fakes.py")
	e.Run("resolveGoal", object{"goal": "validate the OAuth token", "limit": 1, "show": true}, nil)
	e.await("window/showDocument", "auth/oauth.py")
	opened := e.Received("window/showDocument")
	if len(opened) != 2 {
		t.Fatalf("opened %q", opened)
	}
	holds(t, opened[0], "tests/fakes.py")
	holds(t, opened[1], "auth/oauth.py", `"line":3`)
	e.Run("resolveGoal", object{"goal": "zzzqqq", "show": true}, nil)
	e.await("window/showMessage", "no file matches")
}

func TestCodeAction(t *testing.T) {
	e := start(t, newFolder(t, shop).dir, nil)
	const text = "😀 refund the payout\n"
	e.Open("untitled:Untitled-1", text)
	actions := func(start, end int, only ...string) (found []object) {
		params := e.Document("untitled:Untitled-1")
		params["range"] = object{"start": lsptest.Position(text, start), "end": lsptest.Position(text, end)}
		params["context"] = object{"diagnostics": []any{}, "only": only}
		e.Call("textDocument/codeAction", params, &found)
		return found
	}
	same(t, "no selection, or another kind", 0, len(actions(5, 5))+len(actions(5, 11, "quickfix")))
	argument := actions(5, len(text))[0]["arguments"].([]any)[0].(object)
	same(t, "goal", "refund the payout", argument["goal"])
	same(t, "file", "billing/payout.py", e.files(argument)[0])
}

func TestUntitledDocumentsHaveGoals(t *testing.T) {
	e := start(t, newFolder(t, shop).dir, nil)
	const name = "untitled:Untitled-1"
	e.Open(name, "- [ ] Validate the OAuth token\n\nPayoutService\n")
	_, titles := e.lenses(name)
	same(t, "lenses", []string{"0 Resolve files for this goal"}, titles)
	holds(t, e.hover(name, "OAuth"), "auth/oauth.py")
	same(t, "definition", []string{"billing/payout.py:0:6-19"}, e.definition(name, "PayoutService"))
}
