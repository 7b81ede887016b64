package prose

import (
	"cmp"
	"strings"

	"sextant/index/lang/internal/lazy"
)

var (
	// picture matches an image in Markdown, HTML or AsciiDoc, and a substitution in
	// reStructuredText, which is how a badge is written there. Its group is Markdown's alt text.
	picture = lazy.Regexp(`!\[([^\]]*)\](?:\([^)]*\)|\[[^\]]*\])|<img\b[^>]*>|\bimage:\S+\[[^\]]*\]|(?:^| )\|[^\s|][^|]*\|_?`)
	// link matches a link in Markdown, reStructuredText or AsciiDoc, with its text in one of the groups.
	link = lazy.Regexp(`\[([^\]]*)\](?:\([^)]*\)|\[[^\]]*\])|\x60([^\x60<]*)<[^>]*>\x60_+|\bhttps?://[^\s\[]+\[([^\]]*)\]`)
	// ornament matches the tags that headings are dressed in, and an anchor such as "{#usage}".
	ornament = lazy.Regexp(`</?(?:a|b|br|code|div|em|i|kbd|p|picture|small|source|span|strong|sub|sup)\b[^>]*>|\{#[^}]*\}`)
)

// shownTitle returns a heading as a reader sees it: with no badges, addresses or tags.
func shownTitle(written string) string {
	if !strings.ContainsAny(written, "[<|{") {
		return written
	}
	without := func(pictures string) string {
		text := link().ReplaceAllString(picture().ReplaceAllString(written, pictures), "$1$2$3")
		return strings.Join(strings.Fields(ornament().ReplaceAllString(text, " ")), " ")
	}
	return cmp.Or(without(" "), without("$1"), "(picture)")
}
