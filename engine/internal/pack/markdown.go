package pack

import (
	"fmt"
	"strings"
	"sync"
	"unicode"

	"github.com/tiktoken-go/tokenizer/codec"

	"sextant/engine/answer"
)

// encoding is built on first use, so that other commands do not pay for it.
var encoding = sync.OnceValue(codec.NewCl100kBase)

// CountTokens returns the length of text in the encoding that [answer.Tokenizer] names.
func CountTokens(text string) int {
	n, err := encoding().Count(text)
	if err != nil {
		return len(text) // no token is shorter than a byte
	}
	return n
}

// Each part of the document ends in a blank line and starts with a visible character.
// The tokenizer never joins text across such a boundary, so the tokens of the document
// are the sum of those of its parts.

// titleMarkdown cuts the title to about room tokens. It names the folder at which the
// paths start, unless that is "".
func titleMarkdown(title, folder string, room int) string {
	const mostTokens, mostRunes = 60, 400
	for runes := []rune(title); len(runes) > 0 && (len(runes) > mostRunes || CountTokens(title) > min(room, mostTokens)); {
		runes = runes[:min(len(runes)*3/4, mostRunes)]
		title = string(runes) + "…"
	}
	if folder != "" {
		folder = " in " + codeSpan(folder)
	}
	return "# Context for " + codeSpan(title) + folder + "\n\n"
}

func tierMarkdown(t tier) string { return "## " + tierHeadings[t] + "\n\n" }

func fileMarkdown(path string, why reason) string {
	if why.path != "" {
		why.path = codeSpan(why.path)
	}
	return fmt.Sprintf("### %s (%s)\n\n", codeSpan(path), why)
}

func itemMarkdown(item answer.Excerpt, language string) string {
	label := fmt.Sprintf("Lines %d-%d", item.Line, item.EndLine)
	if item.Outline {
		label, language = "Outline", ""
	}
	text := visible(item.Text, "\n\t")
	fence := strings.Repeat("`", max(3, longestBacktickRun(text)+1))
	return fmt.Sprintf("%s:\n%s%s\n%s\n%s\n\n", label, fence, language, text, fence)
}

// codeSpan makes one line of text inert in Markdown.
func codeSpan(text string) string {
	text = visible(text, "")
	ticks := strings.Repeat("`", longestBacktickRun(text)+1)
	if strings.Trim(text, "` ") != text {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

func longestBacktickRun(text string) (longest int) {
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		longest = max(longest, len(run))
	}
	return longest
}

// visible replaces control characters, other than those in keep, with their
// pictures, since a pack is often printed to a terminal.
func visible(text, keep string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case !unicode.IsControl(r) || strings.ContainsRune(keep, r):
			return r
		case r < ' ':
			return '␀' + r
		}
		return unicode.ReplacementChar
	}, text)
}
