package main_test

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"

	"sextant/lsp/lsptest"
)

// serve starts the language server, with the flags that clients give it.
func (o *observer) serve() (e *lsptest.Editor, stop func()) {
	cmd := o.command("lsp", "--stdio", "--clientProcessId="+strconv.Itoa(os.Getpid()))
	in, errIn := cmd.StdinPipe()
	out, errOut := cmd.StdoutPipe()
	must(o.t, errors.Join(errIn, errOut, cmd.Start()))
	o.t.Cleanup(func() { _ = in.Close() }) // which ends the server if the test stops early
	e = lsptest.Connect(o.t, o.root, out, in)
	return e, func() {
		e.Call("shutdown", nil, nil)
		e.Notify("exit", nil)
		<-e.Conn.Done()
		must(o.t, cmd.Wait())
	}
}

// server observes the server's capabilities, lenses and commands.
func (o *observer) server() {
	e, stop := o.serve()
	defer stop()
	blog := string(uri.File(o.blog))
	initialized := e.Initialize(object{
		"workspaceFolders":      []object{{"uri": uri.File(o.root), "name": "shop"}, {"uri": blog, "name": "blog"}},
		"initializationOptions": object{"editor": object{"source_lenses": true}, "model": object{"name": servedModel}},
	})
	o.addKeys("lsp initialize ", initialized)
	for _, name := range initialized["capabilities"].(object)["executeCommandProvider"].(object)["commands"].([]any) {
		o.add("lsp command %s", name)
	}
	// With both indexes ready, no answer below is an early one.
	e.Run("status", object{}, nil)
	e.Run("status", object{"uri": blog}, nil)
	o.lenses(e)

	diff, err := os.ReadFile(filepath.Join(o.root, "rename.diff"))
	must(o.t, err)
	origin := object{"uri": e.URI("auth/oauth.py"), "range": object{
		"start": object{"line": 8, "character": 0}, "end": object{"line": 10, "character": 0},
	}}
	ranking := object{"context": "serve a login request", "type": "test", "limit": 1, "minConfidence": 1, "scope": "api", "origin": origin}
	for _, c := range []struct {
		name               string
		required, optional object
	}{
		{"resolveGoal", object{"goal": "refactor validate_token"}, with(ranking, "wait", true)},
		{"resolvePlan", object{"text": "# Sign-in\n- Refactor validate_token\n"}, ranking},
		{"resolvePlan", object{"uri": e.URI("plan.json")}, nil},
		{"buildContext", object{"goal": "validate_token"}, object{"context": "serve a login request", "type": "test", "origin": origin, "budget": 150, "scope": "api"}},
		{"gotoNode", object{"reference": "Token"}, object{"strategy": "strict", "scope": "tests"}},
		{"gotoNode", object{"reference": "validate_tokem"}, nil},
		{"completeNode", object{"prefix": "Token"}, object{"limit": 1}},
		{"dependencies", object{"reference": "Token"}, object{"reverse": true, "strategy": "strict", "scope": "tests"}},
		{"dependencies", object{"reference": "validate_token", "reverse": true}, object{"depth": 2, "testsOnly": true, "kind": "inherits"}},
		{"dependencies", object{"reference": "validate_tokem"}, nil},
		{"dependencies", object{"reference": "expired", "reverse": true}, object{"allPossible": true, "allFolders": true}},
		{"resolveGoal", object{"goal": "a word of a post"}, object{"allFolders": true, "reread": true}},
		{"resolveGoal", object{"goal": "token", "minConfidence": 0.99}, nil},
		{"resolvePlan", object{"text": "A word of a post"}, object{"allFolders": true, "ifPlan": true}},
		{"buildContext", object{"goal": "a word of a post"}, object{"allFolders": true}},
		{"gotoNode", object{"reference": "posts.py"}, object{"allFolders": true}},
		{"gotoNode", object{"reference": "Token"}, object{"limit": 1}},
		{"completeNode", object{"prefix": "posts"}, object{"allFolders": true}},
		{"impact", object{"paths": []string{"auth/oauth.py"}}, object{"goal": "login", "scope": "api", "minConfidence": 0, "staged": true, "base": "missing"}},
		{"impact", object{"diff": string(diff), "minConfidence": 0}, object{"limit": 1}},
		{"status", object{}, object{"scope": "auth"}},
		{"reindex", object{}, object{"scope": "auth"}},
		{"pullModel", object{}, object{"name": "test/missing"}},
	} {
		usual := o.execute(e, c.name, c.required)
		for key := range c.required {
			without := maps.Clone(c.required)
			delete(without, key)
			o.compare(c.name, key, usual, o.execute(e, c.name, without))
		}
		if c.optional == nil {
			continue
		}
		for key, value := range with(with(c.optional, "uri", blog), "show", true) {
			o.compare(c.name, key, usual, o.execute(e, c.name, with(c.required, key, value)))
			// No key takes a list, so a server that reads the key refuses this.
			o.add("lsp %s with a list for %s gives %s", c.name, key, o.execute(e, c.name, with(c.required, key, []int{1})))
		}
	}
}

func with(arguments object, key string, value any) object {
	more := maps.Clone(arguments)
	more[key] = value
	return more
}

// execute runs a command and observes the keys of its result. It returns the
// result as text, or the code of its error.
func (o *observer) execute(e *lsptest.Editor, command string, arguments object) string {
	var result object
	err := e.Try("workspace/executeCommand", lsptest.Command(command, arguments), &result)
	if refusal, ok := errors.AsType[*jsonrpc2.Error](err); ok {
		return "error " + strconv.Itoa(int(refusal.Code))
	}
	must(o.t, err)
	o.addKeys("lsp "+command+" result ", result)
	delete(result, "cache") // its size differs between equal calls
	return o.encode(result)
}

// compare observes what it does to a command to give a key, or to leave it out.
func (o *observer) compare(command, key, usual, other string) {
	if strings.HasPrefix(other, "error") {
		o.add("lsp %s argument %s decides between an answer and %s", command, key, other)
		return
	}
	o.add("lsp %s argument %s is accepted", command, key)
	if other != usual {
		o.add("lsp %s argument %s changes the answer", command, key)
	}
}

// lenses observes the commands in lenses, which the plugins intercept.
func (o *observer) lenses(e *lsptest.Editor) {
	for _, path := range []string{"PLAN.md", "auth/oauth.py", "tests/test_oauth.py"} {
		text, err := os.ReadFile(filepath.Join(o.root, path))
		must(o.t, err)
		e.Open(path, string(text))
		var lenses []struct {
			Command struct {
				Command   string
				Arguments []any
			}
		}
		e.Call("textDocument/codeLens", e.Document(path), &lenses)
		for _, lens := range lenses {
			o.addKeys("lsp lens "+lens.Command.Command+" arguments", lens.Command.Arguments)
		}
	}
}
