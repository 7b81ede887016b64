package gate

import (
	"slices"
	"testing"

	"sextant/engine/answer"
)

func TestFragmentsAreJudgedByTheirFiles(t *testing.T) {
	drawn := "Xk29" + "fQ7wPz41"
	g := &Gate{}
	g.NoteChange(".env", []byte("DB_USER=shop_db_user\nDB_DRIVER=mysql\nDB_PASSWORD=has-"+drawn+"\nQUEUE=refund\n"))
	g.NoteChange("db.yml", []byte("user: open\nmode: sesame\npassword: open sesame\nretry: refund\n"))
	for evidence, want := range map[string]string{
		"also has `mysql`":                      "also has `[masked]`",
		"also has `shopDbUser`":                 "also has `[masked]`",
		"also has a word like `xk29fq7w`":       "also has a word like `[masked]`",
		"has the old text `password: open ses`": "has the old text `password: [masked]`",
		"matches " + drawn + ", user":           "matches [masked], user",
		"also has `DB_PASSWORD`":                "also has `DB_PASSWORD`",
		"also has `refund`":                     "also has `refund`", // db.yml shows it
		"is named like mysql/db.yml":            "is named like mysql/db.yml",
	} {
		file := answer.NeededFile{Path: "compose.yml", Evidence: []string{evidence}}
		if g.Pass(&file); file.Evidence[0] != want {
			t.Errorf("got %q, want %q", file.Evidence[0], want)
		}
	}
}

func TestTheWarningNamesFilesAndLines(t *testing.T) {
	g := &Gate{}
	text := g.Mask("a.yml", "password: one1\nsecret: two2\nnote: '[masked]'\napi_key: three3\n")
	p := answer.Pack{Warnings: []string{"another"}, Tiers: []answer.Tier{{Items: []answer.Excerpt{{Folder: "shop", Path: "a.yml", Line: 1, Text: text}}}}}
	g.Pass(&p)
	if want := []string{"masked what may be secrets in shop/a.yml:1-2,4", "another"}; !slices.Equal(p.Warnings, want) {
		t.Errorf("got %q, want %q", p.Warnings, want)
	}
}

func TestAFileThatCannotBeReadIsNotTrusted(t *testing.T) {
	g := &Gate{}
	g.add(".netrc", "", listed).unread = true
	file := answer.NeededFile{Path: ".netrc", Symbols: []answer.Symbol{{Name: "machine db password swordfish"}}}
	if g.Pass(&file); file.Symbols[0].Name != "[masked]" {
		t.Errorf("the name is %q", file.Symbols[0].Name)
	}
}
