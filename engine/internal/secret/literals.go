package secret

import (
	"strings"

	"sextant/engine/internal/lazy"
)

// delimiters open and close a literal. Of two that start alike, the longer is first.
var delimiters = []struct {
	opening, closing string
	manyLines        bool
}{
	{`"""`, `"""`, true}, {`'''`, `'''`, true}, {`\"`, `\"`, false}, {`\'`, `\'`, false}, {`"`, `"`, false}, {`'`, `'`, false}, {"`", "`", true},
	{"&quot;", "&quot;", false}, {"“", "”", false},
	{"%q(", ")", true}, {"%q{", "}", true}, {"%q[", "]", true}, {"%Q(", ")", true}, {"%Q{", "}", true}, {"~s(", ")", true}, {"~S(", ")", true},
	{"[[", "]]", true}, {"[=[", "]=]", true},
}

var (
	// literalPrefix is what may stand before a quote: Python's b, C#'s @, Rust's r#.
	literalPrefix = lazy.Regexp(`^(?:[bBrRuUfFLNEs]|[bBrRfF]{2}|u8|[$@]{1,2}|b?r?#+|~[sSc])\\?["']`)
	heredoc       = lazy.Regexp(`^<<[<~-]?[ ]?["']?([A-Z][A-Z_]+)["']?`)
)

// A literal is a string as it is written.
type literal struct {
	content Span
	end     int // after its closing quote
}

// literalAt reads the string that starts at an offset, if one does. One that is
// not closed within the reading's reach runs to the end of that.
func (r *reading) literalAt(at int) (l literal, ok bool) {
	rest := r.text[at:]
	if !isAlnum(byteAt(rest, 0)) && !isOneOf(byteAt(rest, 0), "\"'`\\&%~[<$@#“") {
		return l, false
	}
	if start := rest[:min(len(rest), 5)]; !isQuote(byteAt(start, 0)) && strings.ContainsAny(start, `"'`) {
		if m := literalPrefix().FindString(start); m != "" {
			at += len(strings.TrimRight(m, `\"'`))
			rest = r.text[at:]
		}
	}
	if strings.HasPrefix(rest, "<<") {
		return r.heredocAt(at)
	}
	if isAlnum(byteAt(rest, 0)) {
		return l, false
	}
	for _, d := range delimiters {
		if !strings.HasPrefix(rest, d.opening) {
			continue
		}
		start := at + len(d.opening)
		if d.opening == "`" && r.isBareFormat() || d.opening == "[[" && (r.format != code || !isAlnum(byteAt(r.text, start))) {
			return l, false // a command, or a list of lists
		}
		end := closingQuote(r.text, start, d.closing, d.manyLines || r.format != loose && !r.inText)
		if end < 0 || end == len(r.text) && !r.isCut() {
			return l, false
		}
		return literal{Span{start, end}, min(len(r.text), end+len(d.closing))}, true
	}
	return l, false
}

// closingQuote returns where the literal whose content starts at an offset is closed.
// That is -1 if its line ends too soon, and the length of the text if that does.
func closingQuote(text string, at int, quote string, manyLines bool) int {
	for ; at < len(text); at++ {
		switch {
		case quote == "'" && strings.HasPrefix(text[at:], "''") && isAlnum(byteAt(text, at+2)): // a quote, in SQL and YAML
			at++
		case strings.HasPrefix(text[at:], quote):
			return at
		case text[at] == '\\':
			at++
		case text[at] == '\n' && !manyLines:
			return -1
		}
	}
	return len(text)
}

func (r *reading) heredocAt(at int) (l literal, ok bool) {
	m := heredoc().FindStringSubmatch(r.text[at:])
	if m == nil {
		return l, false
	}
	start := lineEnd(r.text, at)
	end := start
	for line := range strings.Lines(r.text[start:]) {
		if strings.HasPrefix(strings.TrimSpace(line), m[1]) {
			return literal{Span{start, end}, end + len(line) - 1}, true
		}
		end += len(line)
	}
	return literal{Span{start, end}, end}, r.isCut()
}

// nextSetting matches what follows the semicolon that ends a bare value.
var nextSetting = lazy.Regexp(`^;(?:$|[\s"'\\<)]|[A-Za-z][\w ]*=)`)

// wordAt returns the value without quotes that starts at an offset, in the middle of
// a line. Any of stops ends it too.
func (r *reading) wordAt(at int, stops string) Span {
	end := at
	for ; end < len(r.text); end++ {
		b := r.text[end]
		if isOneOf(b, "${<#%") && (end == at || b == '$') && strings.ContainsAny(head(r.text[end:]), "})>") {
			if m := leadingSubstitution().FindString(r.text[end:min(len(r.text), end+reach)]); m != "" {
				end += len(m) - 1
				continue
			}
		}
		isTag := b == '<' && byteAt(r.text, end+1) == '/'
		isEscape := b == '\\' && (r.inText || r.format == loose || isSpace(byteAt(r.text, end+1)))
		if isSpace(b) || isQuote(b) || isTag || isEscape || isOneOf(b, stops) || b == ';' && nextSetting().MatchString(r.text[end:min(len(r.text), end+32)]) {
			break
		}
	}
	// What closes a bracket or a sentence around the value is not part of it.
	for end > at {
		last := r.text[end-1]
		if i := strings.IndexByte(")]}>", last); !isOneOf(last, ",.") && (i < 0 || strings.IndexByte(r.text[at:end], "([{<"[i]) >= 0) {
			break
		}
		end--
	}
	return Span{at, end}
}

// restOfLine returns the value without quotes that runs to the end of its line, and over
// the next if a backslash says so. A comment is no part of it.
func (r *reading) restOfLine(at int) Span {
	end := lineEnd(r.text, at)
	for end < len(r.text) && strings.HasSuffix(strings.TrimSuffix(r.text[at:end], "\r"), `\`) {
		end = lineEnd(r.text, end+1)
	}
	for _, comment := range []string{" #", "\t#", " ;", " //"} {
		if i := strings.Index(r.text[at:end], comment); i >= 0 {
			end = at + i
		}
	}
	return Span{at, max(at, skipBack(r.text, end, func(b byte) bool { return isSpace(b) || b == ',' || b == ';' }))}
}
