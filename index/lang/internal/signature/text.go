package signature

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// Text returns the text of some nodes without what a formatter may change: white
// space, comments, trailing separators and the style of quotes.
func Text(nodes ...syntax.Node) string {
	var text strings.Builder
	for _, n := range nodes {
		text.WriteString(TextWithout(n, n.Absent()))
	}
	return text.String()
}

// TextWithout is [Text] for one node, less one of its descendants.
func TextWithout(n, omitted syntax.Node) string {
	var kept []byte
	text, at := n.Bytes(), 0
	for d := range n.Descendants {
		if start := d.Start() - n.Start(); (d.IsComment() || d == omitted) && start >= at {
			kept, at = append(kept, text[at:start]...), d.End()-n.Start()
		}
	}
	return formatting.Replace(string(bytes.Join(bytes.Fields(append(kept, text[at:]...)), nil)))
}

var formatting = strings.NewReplacer(",)", ")", ",]", "]", ",>", ">", ",}", "}", ";}", "}", "'", `"`)

// Name returns a name without the marks that let a keyword be one.
func Name(n syntax.Node) string { return strings.Trim(n.Text(), "`@") }

// nameStart returns the offset at which the facts have a name.
func nameStart(n syntax.Node) int {
	if bytes.HasPrefix(n.Bytes(), []byte("`")) {
		return n.Start() + 1
	}
	return n.Start()
}

// HasWord reports whether any of some words stands in a text, whatever is around it.
func HasWord(text []byte, words ...string) bool {
	for word := range bytes.FieldsFuncSeq(text, isNotInWord) {
		if slices.Contains(words, string(word)) {
			return true
		}
	}
	return false
}

func isNotInWord(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// IsTypeName reports whether a name is spelled as types are, and not as variables or
// constants.
func IsTypeName(name string) bool {
	name = strings.TrimLeft(name, "_")
	return facts.StartsUpper(name) && (name != strings.ToUpper(name) || len(name) == 1)
}
