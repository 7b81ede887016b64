package dart

import "strings"

// A token is a word, a sign, or the quote at either end of a string. The code that is put
// into a string has tokens between its quotes, and the rest of the string has none.
type token struct {
	// text is empty for a closing bracket or quote that the file lacks.
	text  string
	start int32
	// match is the index of the token that closes this one, or 0. A "<" has one only if
	// all up to its ">" could be types.
	match int32
	kind  tokenKind
}

type tokenKind uint8

const (
	sign tokenKind = iota
	word
	number
	quote
)

func (t token) end() int { return int(t.start) + len(t.text) }

// A lexer cuts a text into tokens in one pass, with no recursion.
type lexer struct {
	text    string
	at      int
	tokens  []token
	open    []int32 // the brackets and quotes that are not closed yet, as indexes into tokens
	angles  []angle
	comment func(start, end int)
}

// An angle is a "<" that may yet turn out to open type arguments.
type angle struct {
	token int32
	depth int // how many brackets were open around it
}

// tokenize returns the tokens of a text, in which every bracket and quote is closed.
func tokenize(text string, comment func(start, end int)) []token {
	l := lexer{text: text, comment: comment, tokens: make([]token, 0, len(text)/6)}
	if strings.HasPrefix(text, "#!") {
		l.lineComment()
	}
	for l.at < len(text) {
		if inner := l.innermost(); inner.kind == quote {
			l.inString(inner.text)
		} else {
			l.inCode()
		}
	}
	for len(l.open) > 0 {
		l.close(0)
	}
	return l.tokens
}

func (l *lexer) innermost() token {
	if len(l.open) == 0 {
		return token{}
	}
	return l.tokens[l.open[len(l.open)-1]]
}

// add makes a token of the next bytes.
func (l *lexer) add(kind tokenKind, size int) {
	l.tokens = append(l.tokens, token{text: l.text[l.at : l.at+size], start: int32(l.at), kind: kind})
	l.at += size
}

func (l *lexer) push(kind tokenKind, size int) {
	l.open = append(l.open, int32(len(l.tokens)))
	l.add(kind, size)
}

// close ends the innermost bracket or string with the next bytes, of which there may be none.
func (l *lexer) close(size int) {
	l.dropAngles()
	last := len(l.open) - 1
	l.tokens[l.open[last]].match, l.open = int32(len(l.tokens)), l.open[:last]
	l.add(sign, size)
}

// dropAngles takes the "<" signs in the innermost bracket for comparisons.
func (l *lexer) dropAngles() {
	for len(l.angles) > 0 && l.angles[len(l.angles)-1].depth >= len(l.open) {
		l.angles = l.angles[:len(l.angles)-1]
	}
}

func (l *lexer) inCode() {
	switch c, rest := l.text[l.at], l.text[l.at:]; {
	case c <= ' ':
		l.at++
	case strings.HasPrefix(rest, "//"):
		l.lineComment()
	case strings.HasPrefix(rest, "/*"):
		l.blockComment()
	case c == '"' || c == '\'' || strings.HasPrefix(rest, `r"`) || strings.HasPrefix(rest, `r'`):
		l.dropAngles()
		l.push(quote, quoteSize(rest))
	case isDigit(c) || c == '.' && len(rest) > 1 && isDigit(rest[1]):
		l.dropAngles()
		l.add(number, numberSize(rest))
	case isInName(c) || c == '$':
		l.add(word, len(rest)-len(trimName(rest, true)))
	case c == '(' || c == '[' || c == '{':
		l.push(sign, 1)
	case c == ')' || c == ']' || c == '}':
		l.closeBracket(c)
	default:
		l.operator(rest)
	}
}

func (l *lexer) lineComment() {
	line, _, _ := strings.Cut(l.text[l.at:], "\n")
	l.comment(l.at, l.at+len(line))
	l.at += len(line)
}

// blockComment reads a comment, which may hold others.
func (l *lexer) blockComment() {
	start := l.at
	l.at += len("/*")
	for depth := 1; depth > 0; {
		switch rest := l.text[l.at:]; {
		case rest == "":
			l.tokens = append(l.tokens, token{text: "/*", start: int32(start)}) // which no rule accepts
			return
		case strings.HasPrefix(rest, "/*"):
			depth, l.at = depth+1, l.at+2
		case strings.HasPrefix(rest, "*/"):
			depth, l.at = depth-1, l.at+2
		default:
			l.at++
		}
	}
	l.comment(start, l.at)
}

// closeBracket closes the nearest bracket that fits, and those that were left open inside it.
func (l *lexer) closeBracket(closer byte) {
	const lookBack = 3 // chosen by eye
	opener := "([{"[strings.IndexByte(")]}", closer)]
	for back := 1; back <= min(lookBack, len(l.open)); back++ {
		t := l.tokens[l.open[len(l.open)-back]]
		if t.kind != quote && t.text[len(t.text)-1] == opener {
			for range back - 1 {
				l.close(0)
			}
			l.close(1)
			return
		} else if t.kind == quote || t.text[len(t.text)-1] == '{' {
			break
		}
	}
	l.add(sign, 1)
}

// longOperators are those of several characters, the longest first. None starts with ">",
// since that may close type arguments.
var longOperators = [...]string{
	"...?", "...", "?..", "??=", "<<=", "~/=",
	"..", "?.", "??", "=>", "==", "!=", "<=", "<<", "&&", "||", "++", "--", "~/", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=",
}

func (l *lexer) operator(rest string) {
	size := 1
	if c := rest[0]; c != ',' && c != ';' && c != ':' {
		for _, operator := range longOperators {
			if operator[0] == c && strings.HasPrefix(rest, operator) {
				size = len(operator)
				break
			}
		}
	}
	switch last := len(l.angles) - 1; rest[:size] {
	case "<":
		l.angles = append(l.angles, angle{int32(len(l.tokens)), len(l.open)})
	case ">":
		if last >= 0 && l.angles[last].depth == len(l.open) {
			l.tokens[l.angles[last].token].match, l.angles = int32(len(l.tokens)), l.angles[:last]
		}
	case ".", ",", "?", "@":
	default:
		l.dropAngles()
	}
	l.add(sign, size)
}

// inString reads on to the end of a string, or to the next code inside it.
func (l *lexer) inString(opening string) {
	closing, isRaw := strings.CutPrefix(opening, "r")
	for ; l.at < len(l.text); l.at++ {
		switch c, rest := l.text[l.at], l.text[l.at:]; {
		case c == closing[0] && strings.HasPrefix(rest, closing):
			l.close(len(closing))
			return
		case c == '\n' && len(closing) == 1:
			l.close(0)
			return
		case isRaw || len(rest) == 1:
		case c == '\\' && rest[1] != '\n':
			l.at++
		case c == '$' && rest[1] == '{':
			l.push(sign, len("${"))
			return
		case c == '$' && isInName(rest[1]) && !isDigit(rest[1]) && rest[1] < 0x80:
			l.at++
			l.add(word, len(rest)-1-len(trimName(rest[1:], false)))
			return
		}
	}
}

func quoteSize(text string) int {
	quotes := strings.TrimPrefix(text, "r")
	if strings.HasPrefix(quotes, `"""`) || strings.HasPrefix(quotes, "'''") {
		return len(text) - len(quotes) + 3
	}
	return len(text) - len(quotes) + 1
}

func numberSize(text string) int {
	size := 1
	for size < len(text) && (isInName(text[size]) || text[size] == '.' && size+1 < len(text) && isDigit(text[size+1])) {
		size++
	}
	return size
}

// trimName takes a name off the start of a text. In a string, it ends before a "$" and before
// what is not ASCII.
func trimName(text string, inCode bool) string {
	for text != "" && (isInName(text[0]) && (inCode || text[0] < 0x80) || inCode && text[0] == '$') {
		text = text[1:]
	}
	return text
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// isInName takes in what is not ASCII, so that no token ends inside a character.
func isInName(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || isDigit(c) || c == '_' || c >= 0x80
}
