package keyfile

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf16"

	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/lazy"
)

const literalOpening = `\s*(?:array\s*\(|(?:[\w.]+\()?[\[{])`

// These match up to the bracket that opens the value of a file. That is the one which is
// returned or exported, or else the first that is assigned or stands alone.
var (
	literalResult = lazy.Regexp(`(?m)^(?:<\?php\s+)?(?:return|export default|module\.exports\s*=)` + literalOpening)
	literalFirst  = lazy.Regexp(`(?m)^(?:(?:export )?const \w+[^=\n]*=|\$\w+\s*=)?` + literalOpening)
)

// Literal reads the array that a file of PHP returns, or the object that one of JavaScript
// exports. A grammar would do it, but at twenty times the cost, and a question may have to read
// one file in each of fifty languages.
func Literal(text []byte) []Entry {
	start := literalResult().FindIndex(text)
	if start == nil {
		start = literalFirst().FindIndex(text)
	}
	if start == nil {
		return nil
	}
	s := &scanner{text: text, at: start[1], isPHP: bytes.HasPrefix(text, []byte("<?"))}
	return s.entries(0)
}

// A scanner reads the strings, brackets and comments of languages in the style of C.
type scanner struct {
	text  []byte
	at    int
	isPHP bool
}

func (s *scanner) has(prefix string) bool { return bytes.HasPrefix(s.text[s.at:], []byte(prefix)) }

func (s *scanner) isAt(set string) bool {
	return s.at < len(s.text) && strings.IndexByte(set, s.text[s.at]) >= 0
}

// take passes a prefix, if that comes next after any spaces and comments.
func (s *scanner) take(prefix string) bool {
	if s.skipSpace(); !s.has(prefix) {
		return false
	}
	s.at += len(prefix)
	return true
}

func (s *scanner) skipPast(end string) {
	_, rest, _ := bytes.Cut(s.text[s.at:], []byte(end))
	s.at = len(s.text) - len(rest)
}

func (s *scanner) skipSpace() {
	for {
		switch {
		case s.isAt(" \t\r\n"):
			s.at++
		case !s.isAt("/#"):
			return
		case s.has("//") || s.isPHP && s.has("#"):
			s.skipPast("\n")
		case s.has("/*"):
			s.skipPast("*/")
		default:
			return
		}
	}
}

const quotes = "\"'`"

// word reads a string, or else a name or a number. The span lacks the quotes.
func (s *scanner) word() (text string, at layer.Span) {
	if s.skipSpace(); !s.isAt(quotes) {
		for at.Start = s.at; s.at < len(s.text) && isNameByte(s.text[s.at]); {
			s.at++
		}
		at.End = s.at
		return string(s.text[at.Start:at.End]), at
	}
	quote := s.text[s.at]
	s.at++
	for at.Start = s.at; s.at < len(s.text) && s.text[s.at] != quote; s.at++ {
		if s.text[s.at] == '\\' && s.at+1 < len(s.text) {
			s.at++
		}
	}
	at.End, s.at = s.at, min(s.at+1, len(s.text))
	if text = string(s.text[at.Start:at.End]); s.isPHP && quote == '\'' {
		return strings.ReplaceAll(strings.ReplaceAll(strings.ReplaceAll(text, `\'`, `'`), `\\`, `\`), "\r\n", "\n"), at
	}
	return Unescape(text), at
}

func isNameByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c == '$' || c >= 0x80
}

// entries reads to the bracket that closes a list or a map, and passes it.
func (s *scanner) entries(depth int) (entries []Entry) {
	for s.skipSpace(); s.at < len(s.text) && !s.isAt(")]}"); s.skipSpace() {
		start := s.at
		e := Entry{Whole: layer.Span{Start: start}}
		if e.Key, e.At = s.word(); s.isPHP && !s.take("=>") || !s.isPHP && !s.take(":") {
			e.Key, e.At, s.at = "", layer.Span{Start: start, End: start}, start
		}
		s.value(&e, depth)
		entries = append(entries, e)
		s.take(",")
	}
	s.at = min(s.at+1, len(s.text))
	return entries
}

func (s *scanner) value(e *Entry, depth int) {
	s.skipSpace()
	start := s.at
	if depth < maxDepth && (s.take("[") || s.take("{") || s.take("array(") || s.take("array (")) {
		e.Entries = s.entries(depth + 1)
		e.Whole.End = s.skipExpression()
		return
	}
	for more := true; more && s.isAt(quotes); s.skipSpace() {
		part, _ := s.word()
		e.Value, e.Whole.End = e.Value+part, s.at
		more = len(e.Value) < maxKey && (s.take(".") || s.take("+"))
	}
	if s.at < len(s.text) && !s.isAt(",)]}") || s.at == start {
		e.Whole.End = s.skipExpression()
		e.Value = strings.ReplaceAll(string(s.text[start:e.Whole.End]), "\r\n", "\n")
	}
}

// skipExpression stops at the comma or the bracket that ends a value, and returns where the last
// token before that ends.
func (s *scanner) skipExpression() (end int) {
	for open := 0; ; {
		end = s.at
		switch s.skipSpace(); {
		case s.at == len(s.text) || open == 0 && s.isAt(",)]}"):
			return end
		case s.isAt(quotes):
			s.word()
			continue
		case s.isAt("([{"):
			open++
		case s.isAt(")]}"):
			open--
		}
		s.at++
	}
}

// Strings reads Apple's lines of `"key" = "value";`.
func Strings(text []byte) (entries []Entry) {
	s := &scanner{text: text}
	for s.skipSpace(); s.at < len(text); s.skipSpace() {
		e := Entry{Whole: layer.Span{Start: s.at}}
		if e.Key, e.At = s.word(); !s.take("=") {
			s.at = min(max(s.at, e.Whole.Start+1), len(text))
			continue
		}
		e.Value, _ = s.word()
		e.Whole.End = s.at
		entries = append(entries, e)
	}
	return entries
}

// Unescape resolves the escapes that most languages share. A backslash before any other
// character is dropped, and a line ends in "\n" however it was saved.
func Unescape(text string) string {
	if !strings.ContainsAny(text, "\\\r") {
		return text
	}
	var units []uint16 // a character beyond 16 bits is written as two escapes
	var b strings.Builder
	for i := 0; i < len(text); i++ {
		if i+6 <= len(text) && text[i] == '\\' && text[i+1]|0x20 == 'u' {
			if unit, err := strconv.ParseUint(text[i+2:i+6], 16, 16); err == nil {
				units, i = append(units, uint16(unit)), i+5
				continue
			}
		}
		if len(units) > 0 {
			b.WriteString(string(utf16.Decode(units)))
			units = units[:0]
		}
		c := text[i]
		if c == '\\' && i+1 < len(text) {
			i++
			c = text[i]
			if named := strings.IndexByte("nrt", c); named >= 0 {
				c = "\n\r\t"[named]
			}
		}
		if c != '\r' {
			b.WriteByte(c)
		}
	}
	return b.String() + string(utf16.Decode(units))
}
