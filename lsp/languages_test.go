package lsp_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestGoalsInEveryKindOfComment(t *testing.T) {
	e := start(t, newFolder(t, shop).dir, nil)
	// Each text has a goal on its second line, and elsewhere a TODO that is no comment.
	for path, text := range map[string]string{
		"a.vue":    "<template><p>TODO: no</p>\n<!-- TODO: refund orders --></template>\n",
		"b.vue":    "<script>a = '// TODO: no'\n// TODO: refund orders\n</script>\n",
		"c.vue":    "<style>a { content: '/* TODO: no */' }\n/* TODO: refund orders */\n</style>\n",
		"a.svelte": "<p title='TODO: no'>\n<!-- TODO: refund\n     orders -->\n</p>\n",
		"a.astro":  "---\n// TODO: refund orders\n---\n// TODO: no\n",
		"a.tf":     "a = \"# TODO: no\"\n# TODO: refund orders\n",
		"a.sql":    "SELECT '-- TODO: no';\n-- TODO: refund orders\n",
		"a.proto":  "option a = \"// TODO: no\";\n// TODO: refund orders\n",
		"a.sh":     "echo '# TODO: no'\n# TODO: refund orders\n",
		"a.lua":    "a = '-- TODO: no'\n--[[ TODO: refund orders ]]\n",
		"a.cu":     "__global__ void f() { g(\"// TODO: no\"); }\n// TODO: refund orders\n",
		"deploy":   "#!/bin/sh\n# TODO: refund orders\necho ' # TODO: no'\n",
		"a.ipynb":  `{"cells": [{"cell_type": "code", "outputs": ["# TODO: no"], "source": [` + "\n" + `"# TODO: refund orders\n", "a"]}]}`,
	} {
		e.Open(path, text)
		lenses, titles := e.lenses(path)
		if len(lenses) != 1 || !strings.HasPrefix(titles[0], "1 ") || !strings.Contains(fmt.Sprintf("%s", lenses[0].Command.Arguments), `:refund orders `) {
			t.Errorf("%s has the lenses %s", path, fmt.Sprint(lenses))
		}
	}
}

// VS Code opens each cell as a document, under the name of its notebook.
func TestGoalsInCells(t *testing.T) {
	e := start(t, newFolder(t, shop).dir, nil)
	cell := strings.Replace(e.URI("a.ipynb"), "file://", "vscode-notebook-cell:", 1) + "#W0sZmlsZQ"
	e.Notify("textDocument/didOpen", object{"textDocument": object{"uri": cell, "languageId": "python", "version": 1, "text": "# TODO: refund orders\n"}})
	var lenses []lens
	e.Call("textDocument/codeLens", object{"textDocument": object{"uri": cell}}, &lenses)
	same(t, "lenses", 1, len(lenses))
}

func TestDocumentsOfOtherSchemesAreNotIndexed(t *testing.T) {
	e := start(t, newFolder(t, shop).dir, nil)
	for _, uri := range []string{
		strings.Replace(e.URI("auth/oauth.py"), "file://", "git:", 1) + "?%7B%22ref%22%3A%22HEAD%22%7D",
		"output:extension-output-%231", "jdt://contents/rt.jar/java.lang/String.class?=x",
	} {
		const text = "# TODO: validate the OAuth token\ndef ghost(): pass\n"
		e.Notify("textDocument/didOpen", object{"textDocument": object{"uri": uri, "languageId": "python", "version": 1, "text": text}})
		params := object{"textDocument": object{"uri": uri}, "position": object{"line": 0, "character": 12}}
		var lenses []lens
		var hover struct{ Contents struct{ Value string } }
		e.Call("textDocument/codeLens", params, &lenses)
		e.Call("textDocument/hover", params, &hover)
		e.Call("textDocument/definition", params, nil)
		same(t, uri, 1, len(lenses))
		holds(t, hover.Contents.Value, "auth/oauth.py")
	}
	same(t, "nodes", []string{"", "fn:auth/oauth.py:validate_token"}, []string{e.node("ghost"), e.node("validate_token")})
	same(t, "log", "", e.logged())
}

func TestDefinitionsFromCodeInOtherFiles(t *testing.T) {
	f := newFolder(t, `
-- nuxt.config.ts --
export default defineNuxtConfig({})
-- components/user/Card.vue --
<template><p /></template>
-- sales.py --
def monthly(): pass
`)
	e := start(t, f.dir, nil)
	e.Open("app.vue", "<template>é<user-card /></template>\n")
	holds(t, fmt.Sprint(e.definition("app.vue", "card")), "components/user/Card.vue")
	e.Open("a.ipynb", `{"cells": [{"cell_type": "code", "outputs": ["é"], "source": ["import sales\n", "print(\"a\", sales.monthly())"]}]}`)
	holds(t, fmt.Sprint(e.definition("a.ipynb", "monthly")), "sales.py")
}
