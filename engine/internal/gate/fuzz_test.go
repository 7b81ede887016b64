package gate

import (
	"strings"
	"testing"

	"sextant/engine/answer"
)

// FuzzPass surrounds a secret with any text, in its file and in an answer.
func FuzzPass(f *testing.F) {
	const password = "Zq7" + "vK2m9Xw4" // made up
	f.Add("host: db\n", "calls `", "`, which was removed")
	f.Add("# [masked]\r\n", "fn:a.yml:", "é_𝄀")
	f.Fuzz(func(t *testing.T, rest, before, after string) {
		if strings.Contains(rest+before+after, password[:4]) {
			t.Skip("the text has the secret in another place")
		}
		_, g := New(t.Context())
		g.NoteChange("a.yml", []byte("password: "+password+"\nnext: 1\n"+rest))
		text := before + " " + password + " " + after
		file := answer.RankedFile{Path: "a.yml", Evidence: []string{text}, Symbols: []answer.RankedSymbol{{ID: "sec:a.yml:" + text, Name: text}}}
		g.Pass(&file)
		for _, shown := range []string{file.Evidence[0], file.Symbols[0].ID, file.Symbols[0].Name, g.Message(text)} {
			if strings.Contains(shown, password) {
				t.Errorf("%q is shown as %q", text, shown)
			}
		}
	})
}
