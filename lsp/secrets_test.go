package lsp_test

import (
	"fmt"
	"strings"
	"testing"

	"sextant/lsp/lsptest"
)

// The server takes these texts from the document itself, and not from an answer.
func TestLensesAndActionsHoldNoSecret(t *testing.T) {
	e := start(t, newFolder(t, shop).dir, nil)
	for name, text := range map[string]string{
		"plan.md":       "# Move\n\n- [ ] move postgres://app:swordfish@db/shop to the vault\n",
		"db.yml":        "# TODO: rotate this\npassword: swordfish\n",
		".env":          "# TODO: drop swordfish\nHOST=swordfish\n",
		".aws/notes.sh": "# TODO: drop swordfish\n",
	} {
		e.Open(name, text)
		var lenses, actions any
		e.Call("textDocument/codeLens", e.Document(name), &lenses)
		params := e.Document(name)
		selected := strings.LastIndex(text, "ordfish")
		params["range"] = object{"start": lsptest.Position(text, selected), "end": lsptest.Position(text, len(text))}
		params["context"] = object{"diagnostics": []any{}}
		e.Call("textDocument/codeAction", params, &actions)
		if replies := fmt.Sprint(lenses, actions); strings.Contains(replies, "ordfish") || !strings.Contains(replies, "[masked]") {
			t.Errorf("%s: %s", name, replies)
		}
	}
}
