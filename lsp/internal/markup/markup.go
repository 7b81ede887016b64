// Package markup writes hovers as Markdown or as plain text. Whatever comes
// from a workspace or a user is shown as written, never as markup.
package markup

import (
	"regexp"
	"strings"
	"unicode"
)

// A Style formats pieces of a hover.
type Style struct{ Markdown bool }

// active matches what Markdown could act on inside a line, GitHub's automatic
// links included. An underscore inside a word is inert, and is left readable.
var active = regexp.MustCompile("[\\\\`*\\[\\]<>&~|$@]|\\b_+|_+\\b|://|(?i:www)\\.")

// Text returns s for use inside a line.
func (st Style) Text(s string) string {
	s = Line(s)
	if !st.Markdown {
		return s
	}
	return active.ReplaceAllStringFunc(s, func(match string) string {
		var b strings.Builder
		for _, r := range match {
			if !unicode.IsLetter(r) && r != '/' {
				b.WriteByte('\\')
			}
			b.WriteRune(r)
		}
		return b.String()
	})
}

// Code returns s as a code span.
func (st Style) Code(s string) string {
	s = Line(s)
	if !st.Markdown {
		return s
	}
	fence := "`"
	for strings.Contains(s, fence) {
		fence += "`"
	}
	if fence != "`" {
		s = " " + s + " "
	}
	return fence + s + fence
}

// Bold returns s, emphasised.
func (st Style) Bold(s string) string {
	if !st.Markdown {
		return Line(s)
	}
	return "**" + st.Text(s) + "**"
}

// Link returns a link to a percent-encoded URI, with label as code.
func (st Style) Link(label, uri string) string {
	if !st.Markdown {
		return Line(label)
	}
	return "[" + st.Code(label) + "](" + uri + ")"
}

// Break returns a line break inside a list item.
func (st Style) Break() string {
	if !st.Markdown {
		return "\n   "
	}
	return "  \n   "
}

// Line returns s on one line, without the characters that control a terminal
// or the direction of text.
func Line(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// Message returns s for a notification, in which VS Code would follow links.
func Message(s string) string {
	return strings.ReplaceAll(Line(s), "](", "] (")
}
