package lsp_test

import "testing"

// VS Code writes a Windows drive as e%3A, and other editors as E: or e:.
func TestSpellingsOfADriveNameOneDocument(t *testing.T) {
	e := connect(t, "")
	e.Initialize(object{"rootUri": nil})
	e.Open("file:///e%3A/shop/a.py", "def first(): pass\n")
	for name, spelling := range map[string]string{"lower": "file:///e:/shop/a.py", "upper": "file:///E:/shop/a.py"} {
		params := e.Document(spelling)
		params["contentChanges"] = []object{{"text": "def " + name + "(): pass\n"}}
		e.Notify("textDocument/didChange", params)
		var found nodeResult
		e.Run("gotoNode", object{"reference": name}, &found)
		same(t, spelling, "file:///e%3A/shop/a.py", found.Node.URI)
	}
}
