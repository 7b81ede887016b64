package markup

import (
	"bytes"
	"html"
	"regexp"
	"slices"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
)

func TestMarkupStaysText(t *testing.T) {
	style := Style{Markdown: true}
	tag := regexp.MustCompile(`<(/?\w*)[^>]*>`)
	for _, s := range []string{
		"**bold** _it_ __init__.py snake_case ~~gone~~ é_a_é",
		"[run](command:evil) ![img](x.png) <img src=x> &amp;",
		"a `b` ``c`` \\* $x$ | y",
		"`", "x](y) [", "https://example.com www.example.com a@example.com",
	} {
		for markdown, wantTags := range map[string][]string{
			style.Text(s):              {"p", "/p"},
			style.Code(s):              {"p", "code", "/code", "/p"},
			style.Link(s, "file:///a"): {"p", "a", "code", "/code", "/a", "/p"},
		} {
			var out bytes.Buffer
			if err := goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(markdown), &out); err != nil {
				t.Fatal(err)
			}
			var tags []string
			for _, m := range tag.FindAllStringSubmatch(out.String(), -1) {
				tags = append(tags, m[1])
			}
			if text := html.UnescapeString(tag.ReplaceAllString(out.String(), "")); text != s+"\n" || !slices.Equal(tags, wantTags) {
				t.Errorf("%s renders as %s", markdown, &out)
			}
		}
	}
}

func TestMessage(t *testing.T) {
	if got, want := Message("a\n\x1b[31m[x](command:y)"), "a \uFFFD[31m[x] (command:y)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
