package lsp_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"sextant/lsp/lsptest"
)

func TestTheReplyComesBeforeThePrompt(t *testing.T) {
	e := start(t, newFolder(t, shop).dir, nil)
	replied := make(chan struct{})
	e.Reply("window/showMessageRequest", func(params json.RawMessage) any {
		<-replied
		var request struct{ Actions []object }
		_ = json.Unmarshal(params, &request)
		return request.Actions[0]
	})
	same(t, "result", "auth/oauth.py", e.files(object{"goal": "validate the OAuth token", "show": true})[0])
	close(replied)
	e.await("window/showDocument", "auth/oauth.py")
}

func TestAClientWithNoLensesAndNoPrompts(t *testing.T) {
	f := newRepository(t, shop)
	e := connect(t, f.dir)
	e.Initialize(nil)
	e.Run("status", object{}, nil)
	const path, text = "jobs.py", "# TODO: validate the OAuth token\n"
	e.Open(path, text)
	same(t, "definition of the marker", "auth/oauth.py:3:0-0", e.definition(path, "ODO")[0])
	same(t, "definition of a word", nil, e.definition(path, "the"))

	params := e.Document(path)
	params["range"] = object{"start": lsptest.Position(text, 9), "end": lsptest.Position(text, 10)}
	params["context"] = object{"diagnostics": []any{}}
	var actions []struct {
		Title, Command string
		Arguments      []object
	}
	e.Call("textDocument/codeAction", params, &actions)
	if len(actions) != 2 {
		t.Fatalf("got %v", actions)
	}
	same(t, "titles", "Resolve files for this goal; Show the impact of the uncommitted change", actions[0].Title+"; "+actions[1].Title)
	e.click(lens{Command: actions[0]}, nil)
	e.await("window/showMessage", "search the workspace symbols")
	listed := e.symbols("?")[0]
	if !strings.HasPrefix(listed, "auth/oauth.py:4 (0.") || !strings.HasSuffix(listed, " auth/oauth.py") {
		t.Errorf("listed %q", listed)
	}
}

func TestWhatIsCutShortSaysSo(t *testing.T) {
	f := newFolder(t, "")
	for i := range 49 {
		f.write(fmt.Sprintf("m%d.py", i), "def __init__():\n    return cache\n")
	}
	e := start(t, f.dir, nil)
	var found struct{ Alternatives []object }
	e.Run("gotoNode", object{"reference": "__init__", "limit": 100}, &found)
	same(t, "with a limit", 48, len(found.Alternatives))
	e.Run("gotoNode", object{"reference": "__init__", "strategy": "interactive", "show": true}, nil)
	e.await("window/showMessageRequest", "the best 21 of 49 matches")

	e.Notify("workspace/didChangeConfiguration", object{"settings": object{"sextant": object{"resolve": object{"max_files": 12, "min_confidence": 0}}}})
	e.Open("tasks.md", strings.Repeat("- [ ] Fix the cache\n", 1003))
	holds(t, e.hover("tasks.md", "cache"), "\nand 2 more\n")
	_, titles := e.lenses("tasks.md")
	same(t, "last lens", "999 Resolve files for this goal (the 3 goals below have no lens)", titles[len(titles)-1])
}

func TestAnEmptyAnswerNamesItsCause(t *testing.T) {
	f := newFolder(t, shop)
	e := start(t, f.dir, nil)
	e.Run("buildContext", object{"goal": "validate the OAuth token", "budget": 20, "show": true}, nil)
	e.await("window/showMessage", "nothing fits in a budget of 20 tokens")

	e = connect(t, f.dir)
	e.Initialize(object{"rootUri": nil})
	for _, command := range []string{"resolveGoal", "resolvePlan", "buildContext", "gotoNode"} {
		var result struct{ Warnings []string }
		e.Run(command, object{"goal": "refund", "text": "refund", "reference": "refund"}, &result)
		holds(t, fmt.Sprint(command, result.Warnings), "[no project folder is open")
	}
}

func TestOnlyAPlanIsTakenForOne(t *testing.T) {
	f := newFolder(t, shop+"-- LICENSE.txt --\n1. Definitions.\n-- notes.md --\n- Refund an order\n")
	e := start(t, f.dir, nil)
	for path, want := range map[string]bool{"LICENSE.txt": false, "notes.md": true} {
		var plan object
		e.Run("resolvePlan", object{"uri": e.URI(path), "ifPlan": true}, &plan)
		same(t, path, want, plan != nil)
	}
}
