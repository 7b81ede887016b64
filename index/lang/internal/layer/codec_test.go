package layer

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"sextant/index/lang/internal/facts"
)

func TestAFileIsStoredWhole(t *testing.T) {
	group := Ref{By: ByMention, At: 300, Name: "router", Member: "0"}
	want := &File{
		Providers: []Provider{{
			Kind: facts.Route, Key: "GET /a", Alias: "a", Text: "text", Style: "page", At: Span{5, 9}, Whole: Span{1, 200},
			StartLine: 1, Line: 2, EndLine: 3, Under: group, Target: Ref{By: ByFullName, Name: "A.B"},
		}},
		Uses:      []Use{{Kind: facts.Message, Key: "a", Style: "page", At: Span{7, 8}, Under: group, Tentative: true}, {Kind: facts.Token}},
		Groups:    []Group{{Kind: facts.Route, Is: group, Prefix: "/a", AliasPrefix: "a.", Root: true}, {Dormant: true}},
		Mounts:    []Mount{{Kind: facts.Route, Of: group, Under: Ref{By: ByFile}, Prefix: "/a", AliasPrefix: "b.", Replaces: true}},
		Constants: []Constant{{At: 4, Text: "/b" + namedHole(12)}},
	}
	if diff := cmp.Diff(want, Decode(want.Encode())); diff != "" {
		t.Error(diff)
	}
	if stored := new(File).Encode(); stored != nil {
		t.Errorf("a file with no keys takes %d bytes", len(stored))
	}
}

func TestQuoted(t *testing.T) {
	for text, want := range map[string]string{
		` 'a.b', 1`:                   "a.b",
		`"it\"s"`:                     `it"s`,
		`"/a/{{ id("x") }}/b"`:        "/a/{…}/b",
		`'/a/' . $b->c(1, 2) . '/d')`: "/a/{…}/d",
		`'/a/' ~ id)`:                 "/a/{…}",
		`'/a/' + unclosed(`:           "/a/{…}",
		`"never closed`:               "",
		`name`:                        "",
		``:                            "",
	} {
		if key, _ := (&Markup{Text: []byte(text)}).Quoted(0); Shown(key) != want {
			t.Errorf("%s gives %q, want %q", text, Shown(key), want)
		}
	}
}
