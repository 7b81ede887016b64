package sql

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

// A token is a name or a mark. A string is the mark "'".
type token struct {
	// text is in lower case, and is "" for a quoted name, which is no keyword.
	text string
	// start and end leave out a name's quotes.
	start, end int
	isName     bool
	// inBody is set between dollar quotes, where a semicolon ends no statement.
	inBody bool
}

var (
	dollarQuote = lazy.Regexp(`^\$\w*\$`)
	// bracketed is a name as SQL Server quotes it, which an array's index is not.
	bracketed = lazy.Regexp(`^\[[\pL_][\pL\d_ ]*\]`)
)

func isNameByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c >= utf8.RuneSelf
}

// tokenize reads b.Text[at:end]. What is in dollar quotes is read as code, on its
// own, so that a stray quote there spoils nothing after it.
func tokenize(b *syntax.Builder, tokens []token, at, end int, inBody bool) []token {
	text := b.Text[:end]
	// past returns the offset after the next mark that follows some bytes.
	past := func(skip int, mark []byte) int {
		if i := bytes.Index(text[at+skip:], mark); i >= 0 {
			return at + skip + i + len(mark)
		}
		return end
	}
	var delimiter []byte // the dollar quote that MySQL's DELIMITER has made the end of a statement
	for next := 0; at < end; at = next {
		c, rest := text[at], text[at:]
		t := token{start: at, inBody: inBody}
		switch next = at + 1; {
		case c <= ' ':
			continue
		case bytes.HasPrefix(rest, []byte("--")), c == '#' && startsHashComment(text, at, tokens):
			next = past(1, []byte("\n"))
			b.Comment(at, next)
			continue
		case bytes.HasPrefix(rest, []byte("/*")):
			next = past(2, []byte("*/"))
			b.Comment(at, next)
			continue
		case c == '$' && !inBody && dollarQuote().Match(rest):
			quote := dollarQuote().Find(rest)
			if endsIn(tokens, "delimiter") || bytes.Equal(quote, delimiter) {
				delimiter, next = quote, at+len(quote)
				t.text, t.end = ";", next
				break
			}
			next = past(len(quote), quote)
			body := bytes.TrimSuffix(text[at+len(quote):next], quote)
			tokens = tokenize(b, append(tokens, token{text: "$$", start: at, end: at + len(quote)}), at+len(quote), at+len(quote)+len(body), true)
			t.text, t.start, t.end = "$$", at+len(quote)+len(body), next
		case c == '\'':
			next = endOfString(text, at)
			t.text, t.end = "'", next
		case c == '"' || c == '`' || c == '[' && bracketed().Match(rest) && (at == 0 || !isNameByte(text[at-1])):
			length := bytes.IndexAny(rest[1:], "\"`]\n")
			if length <= 0 || rest[1+length] == '\n' {
				continue
			}
			next = at + length + 2
			t.start, t.end, t.isName = at+1, next-1, true
		case isNameByte(c):
			for next < end && isNameByte(text[next]) {
				next++
			}
			t.text, t.end, t.isName = strings.ToLower(string(text[at:next])), next, c > '9'
		case c == ';' && endsIn(tokens, "from", "stdin"): // the rows of a dump follow
			t.text, t.end = ";", next
			next = past(1, []byte("\n\\."))
		default:
			t.text, t.end = string(c), next
		}
		tokens = append(tokens, t)
	}
	return tokens
}

// endsIn reports whether the last tokens are some words or marks.
func endsIn(tokens []token, texts ...string) bool {
	return slices.EqualFunc(tokens[max(len(tokens)-len(texts), 0):], texts, func(t token, text string) bool { return t.text == text })
}

// startsHashComment tells MySQL's comment from an operator, and from SQL Server's "#name".
func startsHashComment(text []byte, at int, before []token) bool {
	return at == 0 || text[at-1] == '\n' ||
		bytes.HasPrefix(text[at:], []byte("# ")) && (endsIn(before, ";") || endsIn(before, ",") || endsIn(before, "("))
}

// endOfString returns the offset after the string at start. A backslash escapes
// a quote in some dialects only, so it does unless the string looks finished there.
func endOfString(text []byte, start int) int {
	for i := start + 1; i < len(text); i++ {
		switch text[i] {
		case '\'':
			return i + 1
		case '\\':
			looksFinished := i+2 < len(text) && text[i+1] == '\'' && (i == start+1 || strings.IndexByte(",);\r\n", text[i+2]) >= 0)
			if !looksFinished {
				i++
			}
		}
	}
	return len(text)
}
