package mcp

import (
	"fmt"
	"sort"
	"strconv"
	"strings"
	"unicode"

	"sextant/engine/session"
)

// A page is the text of an answer, a line at a time.
type page struct{ strings.Builder }

// line adds one line, whatever the names and paths in it hold.
func (p *page) line(format string, args ...any) {
	p.WriteString(oneLine(fmt.Sprintf(format, args...)))
	p.WriteByte('\n')
}

// maxWarnings leaves room for the answer. It was chosen by eye.
const maxWarnings = 3

func (p *page) warnings(warnings []string) {
	for _, warning := range warnings[:min(len(warnings), maxWarnings)] {
		p.line("Warning: %s", clip(warning, maxLine/2))
	}
	if rest := len(warnings) - maxWarnings; rest > 0 {
		p.line("Left out: %s, which the command line prints.", count(rest, "warning"))
	}
}

// fit returns the page that write makes of the most items, up to n, that keep it
// within a number of tokens. Since write also says what is left out, that is
// counted too.
func fit(tokens, n int, write func(p *page, items int)) string {
	render := func(items int) string {
		var p page
		write(&p, items)
		return p.String()
	}
	tooLong := func(text string) bool {
		const longestUsualToken = 16 // bytes; far longer texts are not worth counting
		return len(text) > tokens && (len(text) > min(tokens*longestUsualToken, resultBytes) || session.CountTokens(text) > tokens)
	}
	if whole := render(n); !tooLong(whole) {
		return whole
	}
	return render(sort.Search(max(n-1, 0), func(i int) bool { return tooLong(render(i + 1)) }))
}

// maxLine is the most characters in a line of an answer. It was chosen by eye.
const maxLine = 500

// oneLine spells out control characters but tabs, and cuts a long text short.
func oneLine(text string) string {
	var out strings.Builder
	for _, r := range clip(text, maxLine) {
		if r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func clip(text string, characters int) string {
	for i := range text {
		if characters--; characters < 0 {
			return text[:i] + "…"
		}
	}
	return text
}

// count returns "1 file" or "2 files".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
