package plain

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func TestPassagesStartAtBlocks(t *testing.T) {
	body := func(indent string, lines int) string { return strings.Repeat(indent+"step();\n", lines) }
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"a program": {
			"class Cart {\n  // Adds up.\n  int total() {\n" + body("    ", 30) + "  }\n\n  @override\n  void empty(bool now) {\n" + body("    ", 20) + "  }\n}\n",
			[]string{"1-34 class Cart at 1", "36-59 void empty at 37"},
		},
		"settings": {
			"server:\n" + strings.Repeat("  port: 1\n", 9) + "password: hunter2\n",
			[]string{"1-10 server at 1", "11-11 password at 11"},
		},
		"a template": {
			"<form id=\"login\">\n" + body("  ", 9) + "</form>\n<footer class=\"wide\">\n</footer>\n",
			[]string{"1-11 login at 1", "12-13 wide at 12"},
		},
		"only a comment": {"\r\n# Ask first\r\n", []string{"2-2 Ask first at 2"}},
		"no words":       {"1 2\n3 4\n", nil},
	} {
		var got []string
		for _, p := range Passages([]byte(c.text)) {
			got = append(got, fmt.Sprintf("%d-%d %s at %d", p.StartLine, p.EndLine, p.Name, p.Line))
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestAPassageOfATemplateIsNotNamedAfterItsMarkup(t *testing.T) {
	for text, want := range map[string]string{
		"<% if @user.is_admin? %>\n<p>Hello</p>":                            "user.is_admin",
		"<dt>Karma:</dt>\n<dd><%= @user.karma %></dd>":                      "Karma",
		"<div class=\"box wide\">\n<h2 class=\"big\">Your invitations</h2>": "Your invitations",
		"<div>\n<h1>{{ trans('entities.pages_copy') }}</h1>":                "entities.pages_copy",
		"@section('body')\n<div id=\"main\">":                               "body",
		"{% block sidebar %}\n<ul>":                                         "sidebar",
		"<table><thead>\n<input name=\"token\" value=\"hunter2\">":          "token",
		"<dependency>\n<id>hunter2</id>":                                    "dependency",
	} {
		if got := Passages([]byte(text))[0].Name; got != want {
			t.Errorf("%q is named %q, want %q", text, got, want)
		}
	}
}

func TestPassagesAreInOrderAndShort(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pieces := rapid.SampledFrom([]string{"a b\n", "  é: 1\n", "\t}\n", "</p>\n", "# c\r\n", "@x\n", "7\n", "    deep\n"})
		text := strings.Join(rapid.SliceOfN(pieces, 0, 200).Draw(t, "lines"), "")
		end := 0
		for _, p := range Passages([]byte(text)) {
			if p.Start < end || p.EndLine-p.StartLine >= maxLines || !strings.HasPrefix(text[p.NameStart:p.End], p.Name) {
				t.Fatalf("%+v follows offset %d", p, end)
			}
			end = p.End
		}
	})
}
