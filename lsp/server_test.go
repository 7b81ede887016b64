package lsp_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"go.lsp.dev/jsonrpc2"

	"sextant/index/embed/embedtest"
	"sextant/lsp"
	"sextant/lsp/lsptest"
)

func (e *editor) fails(code jsonrpc2.Code, part, method string, params any) {
	e.t.Helper()
	err := e.Try(method, params, nil)
	if got, ok := errors.AsType[*jsonrpc2.Error](err); !ok || got.Code != code || !strings.Contains(got.Message, part) {
		e.t.Errorf("%s %.200v: got %#v, want error %d with %q", method, params, err, code, part)
	}
}

func TestLifecycle(t *testing.T) {
	dir := newFolder(t, shop).dir
	e := connect(t, dir)
	e.fails(-32002, "initialize", "workspace/symbol", object{"query": "a"})
	e.Initialize(nil)
	e.fails(jsonrpc2.InvalidRequest, "already", "initialize", object{})
	e.Call("shutdown", nil, nil)
	e.fails(jsonrpc2.InvalidRequest, "shut down", "workspace/symbol", object{"query": "a"})
	e.Notify("exit", nil)
	check(t, e.quit())

	e = start(t, dir, nil)
	e.Notify("exit", nil)
	same(t, "exit without shutdown", true, errors.Is(e.quit(), lsp.ErrNoShutdown))

	// An editor that dies closes the input.
	check(t, start(t, dir, nil).quit())
}

func TestBadInputIsRefusedAndTheServerGoesOn(t *testing.T) {
	e := start(t, newFolder(t, shop).dir, nil)
	e.fails(jsonrpc2.MethodNotFound, "textDocument/rename", "textDocument/rename", object{})
	e.fails(jsonrpc2.InvalidParams, "missing", "textDocument/hover", nil)
	e.fails(jsonrpc2.InvalidParams, "bad params", "textDocument/hover", object{"position": "here"})
	for _, test := range []struct {
		command  string
		argument any
		want     string
	}{
		{"nothing", object{}, "unknown command"},
		{"resolveGoal", "text", "one object"},
		{"resolveGoal", object{"goal": " "}, "empty"},
		{"resolveGoal", object{"goal": strings.Repeat("x", 1<<20+1)}, "1 MiB"},
		{"resolveGoal", object{"goal": 3}, "goal cannot be a number"},
		{"resolveGoal", object{"goal": "a", "limit": "few"}, "resolveGoal: limit cannot be a string"},
		{"resolveGoal", object{"goal": "a", "type": "chore"}, "chore"},
		{"resolveGoal", object{"goal": "a", "limit": 0}, "limit"},
		{"resolveGoal", object{"goal": "a", "minConfidence": 60}, "minConfidence"},
		{"resolveGoal", object{"goal": "a", "scope": ".."}, "scope"},
		{"resolvePlan", object{"text": "{\n\"subgoals\": [}"}, "line 2"},
		{"resolvePlan", object{"uri": e.URI("none.md")}, "none.md"},
		{"gotoNode", object{}, "empty"},
		{"gotoNode", object{"reference": "a", "strategy": "best"}, "best"},
		{"pullModel", object{"name": "../up"}, "name"},
	} {
		e.fails(jsonrpc2.InvalidParams, test.want, "workspace/executeCommand", lsptest.Command(test.command, test.argument))
	}

	change := func(path string, change object) {
		params := e.Document(path)
		params["contentChanges"] = []object{change}
		e.Notify("textDocument/didChange", params)
	}
	far := object{"line": 99, "character": 99}
	change("unopened.py", object{"text": "def ghost(): pass"})
	e.Notify("textDocument/didOpen", object{"textDocument": 3})
	e.Notify("$/unknown", nil)
	e.Open("a.py", "def first(): pass\n")
	change("a.py", object{"range": nil, "text": "def second(): pass\n"})
	change("a.py", object{"range": object{"start": far, "end": far}, "text": "def third(): pass\n"})
	same(t, "nodes", []string{"", "", "fn:a.py:second", "fn:a.py:third"}, []string{e.node("ghost"), e.node("first"), e.node("second"), e.node("third")})
	holds(t, e.logged(), "unopened.py is not open", "didOpen: bad params", "line 100")

	for _, path := range []string{"a.py", "none.py", "untitled:none"} {
		params := e.Document(path)
		params["position"] = far
		e.Call("textDocument/hover", params, nil)
		e.Call("textDocument/definition", params, nil)
	}
}

func TestUsesOnlyWhatTheClientSupports(t *testing.T) {
	f := newFolder(t, shop)
	full := start(t, f.dir, nil)
	full.await("$/progress", `"begin"`)
	full.await("$/progress", `"end"`)
	full.await("workspace/codeLens/refresh", "")

	e := connect(t, f.dir)
	e.Initialize(nil)
	e.Run("resolveGoal", object{"goal": "validate the OAuth token", "show": true, "wait": true}, nil)
	e.await("window/showMessage", "auth/oauth.py")
	e.Open("a.py", "# TODO: validate the OAuth token\n")
	if hover := e.hover("a.py", "OAuth"); strings.ContainsAny(hover, "*`[") || !strings.Contains(hover, "auth/oauth.py") {
		t.Errorf("not plain text:\n%s", hover)
	}
	for _, method := range []string{"window/workDoneProgress/create", "$/progress", "workspace/codeLens/refresh", "workspace/configuration", "window/showDocument"} {
		same(t, method, nil, e.Received(method))
	}
}

func TestPositionEncodings(t *testing.T) {
	f := newFolder(t, "")
	f.write("a.ts", "/* 😀é */ class Wide {}\n")
	for encoding, column := range map[string]uint32{"utf-8": 19, "utf-16": 16, "utf-32": 15} {
		e := connect(t, f.dir)
		result := e.Initialize(object{"capabilities": object{"general": object{"positionEncodings": []string{"utf-7", encoding}}}})
		same(t, "encoding", any(encoding), result["capabilities"].(object)["positionEncoding"])
		var found nodeResult
		e.Run("gotoNode", object{"reference": "Wide"}, &found)
		same(t, encoding, column, found.Node.Range.Start.Character)
	}
}

func TestEmojiBeforeTheCursor(t *testing.T) {
	e := start(t, newFolder(t, "").dir, nil)
	e.Open("a.py", "def a(): pass\ndef b(): pass\nprint('😀😀😀😀', a, b)\n")
	same(t, "a", []string{"a.py:0:4-5"}, e.definition("a.py", "a,"))
	same(t, "b", []string{"a.py:1:4-5"}, e.definition("a.py", "b)"))
	params := e.Document("a.py")
	params["position"] = object{"line": 2, "character": 8}
	same(t, "inside an emoji", nil, e.locations("textDocument/definition", params))
}

func TestMarkupInACommitOrAGoalStaysTextInAHover(t *testing.T) {
	const markup = "refund [the order](command:y) <img src=x> **now**"
	f := newRepository(t, shop)
	f.write("refund.py", "NOTE = '"+markup+"'\n")
	f.commit("Allow \x1b[31m" + markup)
	e := start(t, f.dir, nil)
	e.Open("plan.md", "- [ ] Allow \x1b[31m"+markup+" for \""+markup+"\"")
	hover := e.hover("plan.md", "Allow")
	const escaped = `refund \[the order\](command:y) \<img src=x\> \*\*now`
	holds(t, hover, "Allow \uFFFD\\[31m"+escaped, `has the phrase "`+escaped)
	same(t, "live markup", false, strings.Contains(hover, "\x1b") || strings.Contains(hover, "[the order]"))
}

func TestEncodingsOnDisk(t *testing.T) {
	f := newFolder(t, "")
	utf16 := "\xff\xfe"
	for _, r := range "//\r\n/* é */ class Wide {}" {
		utf16 += string([]byte{byte(r), 0})
	}
	texts := map[string]string{
		"Crlf": "//\r\n/* é */ class Crlf {}", "Lone": "//\r/* é */ class Lone {}", "Mark": "\uFEFF//\n/* é */ class Mark {}",
		"Wide": utf16, "Lat1": "//\n/* \xe9 */ class Lat1 {}",
	}
	for name, text := range texts {
		f.write(name+".ts", text)
	}
	e := start(t, f.dir, nil)
	e.Open("names.md", "`Crlf` `Lone` `Mark` `Wide` `Lat1`")
	for name := range texts {
		same(t, name, []string{name + ".ts:1:14-18"}, e.definition("names.md", name))
	}
}

func TestOddNamesOpenAndStayText(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not allow these names")
	}
	f := newFolder(t, "")
	const path = "-a b#1%20+支付/[x](command:y)*`<b>\x1b.py"
	f.write(path, "def refund_order(): pass\n")
	e := start(t, f.dir, nil)
	var found nodeResult
	e.Run("gotoNode", object{"reference": "refund_order"}, &found)
	same(t, "uri", e.URI(path), found.Node.URI)

	// The client may escape less than the server does.
	e.Open(strings.NewReplacer("%2B", "+", "%3A", ":").Replace(found.Node.URI), "def refund_order_twice(): pass\n")
	same(t, "buffer", "fn:"+path+":refund_order_twice", e.node("refund_order"))
	e.Open("plan.md", "- [ ] refund the order twice")
	hover := e.hover("plan.md", "refund")
	holds(t, hover, "[`` -a b#1%20+支付/[x](command:y)*`<b>\uFFFD.py:1 ``]("+found.Node.URI+"#L1)")
	same(t, "escapes", false, strings.Contains(hover, "\x1b"))
}

func TestAnswersInTheClientsSpellingOfALink(t *testing.T) {
	f, links := newRepository(t, shop), newFolder(t, "-- secret.py --\ndef secret(): pass\n")
	if err := errors.Join(os.Symlink(f.dir, links.abs("shop")), os.Symlink(links.abs("secret.py"), f.abs("out.py"))); err != nil {
		t.Skip(err)
	}
	e := start(t, links.abs("shop"), nil)
	e.Open("out.py", links.read("secret.py"))
	e.Open("file://"+f.abs("api/routes.py"), "def by_real_name(): pass\n")
	var found nodeResult
	e.Run("gotoNode", object{"reference": "validate_token"}, &found)
	same(t, "uri", e.URI("auth/oauth.py"), found.Node.URI)
	same(t, "nodes", []string{"fn:api/routes.py:by_real_name", ""}, []string{e.node("by_real_name"), e.node("secret")})
}

func TestWorkspaceFoldersComeAndGo(t *testing.T) {
	first, second := newFolder(t, shop), newFolder(t, "-- ship.go --\npackage ship\n\nfunc Dispatch() {}\n")
	e := start(t, first.dir, nil)
	secondURI := (&lsptest.Editor{Root: second.dir}).URI("")
	change := func(key, uri string) {
		event := object{"added": []object{}, "removed": []object{}}
		event[key] = []object{{"uri": uri, "name": "x"}}
		e.Notify("workspace/didChangeWorkspaceFolders", object{"event": event})
	}
	e.Open(secondURI+"/new.go", "package ship\n\nfunc Unsaved() {}\n")
	change("added", secondURI+"/missing")
	e.await("window/showMessage", "does not exist")
	change("added", secondURI)

	var found nodeResult
	e.Run("gotoNode", object{"reference": "Unsaved", "uri": secondURI + "/ship.go"}, &found)
	same(t, "picked by uri", secondURI+"/new.go", found.Node.URI)
	same(t, "the default is the first", "", e.node("Dispatch"))
	same(t, "symbols of both", []int{1, 1}, []int{len(e.symbols("Dispatch")), len(e.symbols("validate_token"))})

	change("removed", e.URI(""))
	same(t, "second alone", []string{"fn:ship.go:Dispatch", ""}, []string{e.node("Dispatch"), e.node("validate_token")})
	change("removed", secondURI)
	same(t, "open files alone", []string{"", "fn:new.go:Unsaved"}, []string{e.node("Dispatch"), e.node("Unsaved")})
}

func TestWithNoFolderOnlyOpenFilesAreIndexed(t *testing.T) {
	f := newFolder(t, "-- tests/app/closed.py --\ndef closed(): pass\n")
	e := connect(t, f.abs("tests/app"))
	e.Initialize(object{"rootUri": nil})
	same(t, "nothing open", nil, e.files(object{"goal": "refund"}))
	e.Open("lib/pay.py", "def refund(): pass\n")
	e.Open("main.py", "from lib.pay import refund\nrefund()\n")
	same(t, "nodes", []string{"fn:lib/pay.py:refund", ""}, []string{e.node("refund"), e.node("closed")})
	same(t, "definition", []string{"lib/pay.py:0:4-10"}, e.definition("main.py", "refund"))
	same(t, "goal", []string{"lib/pay.py"}, e.files(object{"goal": "refund", "limit": 1}))
}

func TestSettingsApplyAtOnce(t *testing.T) {
	f := newFolder(t, shop+"-- .sextant.toml --\n[resolve]\nmax_files = 1\nmin_confidence = 0\n")
	e := connect(t, f.dir)
	var settings atomic.Value
	settings.Store(object{"server": object{"path": "x"}, "trace": object{"server": "off"}})
	e.Reply("workspace/configuration", func(json.RawMessage) any { return []any{settings.Load()} })
	e.Initialize(object{"capabilities": object{"workspace": object{"configuration": true}}})
	set := func(to object) {
		settings.Store(to)
		e.Notify("workspace/didChangeConfiguration", object{"settings": nil})
	}
	count := func() int { return len(e.files(object{"goal": "PayoutService", "wait": true})) }
	same(t, "from the file", 1, count())
	set(object{"resolve": object{"max_files": 2}})
	same(t, "from the editor", 2, count())
	set(object{"resolve": object{"max_files": "many"}})
	same(t, "after a bad value", 2, count())
	e.await("window/showMessage", "resolve.max_files")

	e.Open("a.py", "def unsaved(): pass\n")
	set(object{"files": object{"exclude": []string{"auth/"}}})
	same(t, "excluded", []string{"", "fn:a.py:unsaved"}, []string{e.node("validate_token"), e.node("unsaved")})
	f.write(".sextant.toml", "[files]\ntests = ['billing/']\nnot_tests = ['tests/']\n")
	e.awaitNode("PayoutService", "cls:tests/fakes.py:PayoutService")
	same(t, "warnings", 1, len(e.Received("window/showMessage")))
}

func TestPullModel(t *testing.T) {
	model := embedtest.Write(t, []string{"sign", "login"}, []string{"refund"})
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.ServeFile(w, r, filepath.Join(model, path.Base(r.URL.Path)))
	}))
	defer hub.Close()
	t.Setenv("HF_ENDPOINT", hub.URL)
	t.Setenv("SEXTANT_CACHE_DIR", t.TempDir())

	e := start(t, newFolder(t, shop+"-- door.py --\ndef login(): pass\n").dir, nil)
	goal := object{"goal": "sign", "limit": 1}
	same(t, "without a model", nil, e.files(goal))
	e.Run("pullModel", object{}, nil)
	same(t, "with a model", []string{"door.py"}, e.files(goal))
	e.await("$/progress", "Downloading")
}

func TestFollowsTheDisk(t *testing.T) {
	f := newRepository(t, shop)
	e := start(t, f.dir, nil)

	f.write("auth/oauth.py", strings.Replace(f.read("auth/oauth.py"), "validate_token", "validate_nonce", 1))
	e.awaitNode("validate_nonce", "fn:auth/oauth.py:validate_nonce")
	f.git("stash", "-q")
	e.awaitNode("validate_nonce", "")

	f.git("checkout", "-q", "-b", "shipping")
	f.write("ship/deep/er.py", "def dispatch(): pass\n")
	e.awaitNode("dispatch", "fn:ship/deep/er.py:dispatch")
	check(t, os.Rename(f.abs("ship"), f.abs("post")))
	e.awaitNode("dispatch", "fn:post/deep/er.py:dispatch")
	f.write("post/.gitignore", "deep\n")
	e.awaitNode("dispatch", "")
	check(t, os.Remove(f.abs("post/.gitignore")))
	e.awaitNode("dispatch", "fn:post/deep/er.py:dispatch")

	f.commit("Deliver parcels by zeppelin")
	lsptest.Eventually(t, func() string {
		if got := fmt.Sprint(e.files(object{"goal": "deliver parcels by zeppelin"})); !strings.Contains(got, "post/deep/er.py") {
			return "the commit is not known: " + got
		}
		return ""
	})
	f.git("checkout", "-q", "main")
	e.awaitNode("dispatch", "")
	f.git("rebase", "-q", "shipping")
	e.awaitNode("dispatch", "fn:post/deep/er.py:dispatch")
	f.git("reset", "-q", "--hard", "ORIG_HEAD")
	e.awaitNode("dispatch", "")

	var status struct{ Files int }
	e.Run("reindex", object{}, &status)
	same(t, "files", 6, status.Files)
}
