package message

import (
	"bytes"
	"strings"

	"sextant/index/lang/internal/keyfile"
	"sextant/index/lang/internal/layer"
)

// A poEntry is a message of gettext while it is read.
type poEntry struct {
	context, id, plural string
	translations        []string
	at, whole           layer.Span
}

// readGettext leaves out the header, and the entries that are commented out as obsolete.
func readGettext(_ string, source []byte) []layer.Provider {
	providers := make([]layer.Provider, 0, bytes.Count(source, []byte("\nmsgid ")))
	var e poEntry
	finish := func() {
		if e.id != "" {
			style := Gettext
			if e.context != "" {
				style = Style{Formats: Gettext, Context: e.context}.String()
			}
			providers = append(providers, provider(e.id, e.at, e.whole, style, append(e.translations, e.id, e.plural)...))
		}
		e = poEntry{}
	}
	text := string(source)
	for at := 0; at < len(text); {
		line, _, _ := strings.Cut(text[at:], "\n")
		keyword, _, ok := strings.Cut(line, `"`)
		if !ok || !strings.HasPrefix(line, "msg") {
			at += len(line) + 1
			continue
		}
		value, span := poString(text, at+len(keyword))
		if keyword = strings.TrimSpace(keyword); e.translations != nil && (keyword == "msgctxt" || keyword == "msgid") {
			finish()
		}
		if e.whole.End == 0 {
			e.whole.Start = at
		}
		switch keyword {
		case "msgctxt":
			e.context = value
		case "msgid":
			e.id, e.at = value, span
		case "msgid_plural":
			e.plural = value
		default:
			e.translations = append(e.translations, value)
		}
		at = min(span.End+1, len(text))
		e.whole.End = at
	}
	finish()
	return providers
}

// poString joins the strings on the lines that start at a quote. The span runs from the first
// character of text to the last.
func poString(text string, at int) (value string, span layer.Span) {
	var parts []string
	for at < len(text) && text[at] == '"' {
		line, rest, _ := strings.Cut(text[at+1:], "\n")
		part := strings.TrimSuffix(strings.TrimRight(line, " \t\r"), `"`)
		if len(parts) == 0 {
			span.Start = at + 1
		}
		if span.End = at + 1 + len(part); part != "" {
			parts = append(parts, part)
		}
		at = len(text) - len(strings.TrimLeft(rest, " \t"))
	}
	return keyfile.Unescape(strings.Join(parts, "")), span
}
