package layer

import (
	"bytes"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// A Reader is what a [Row] sees of a tree. The row adds what it finds to the File.
type Reader struct {
	*File
	// Text is the file as written.
	Text []byte

	table *Table
	root  syntax.Node
	words map[string]bool // see Has
	clued []int8          // by row: 1 if the file has one of its Clues, -1 if not, and 0 until that is known
	// bindings is built when the first name is looked up.
	bindings map[scopedName][]binding
	memo     map[any]any
	// given holds the values that [Reader.StringWith] gives to parameters.
	given map[syntax.Node]string
	// depth and steps count the open calls of String, and all since the outermost began.
	depth, steps int
}

func (r *Reader) is(n syntax.Node, c class) bool {
	return r.table.classes[n.KindID()]&c != 0 && n.Exists()
}

// IsFunction reports whether a node is a function, with or without a name.
func (r *Reader) IsFunction(n syntax.Node) bool { return r.is(n, isFunction) }

// IsList reports whether a node is a list or a map.
func (r *Reader) IsList(n syntax.Node) bool { return r.is(n, isList) }

// IsString reports whether a node is a string literal.
func (r *Reader) IsString(n syntax.Node) bool { return r.is(n, isString) }

// IsName reports whether a node is a name, with or without qualifiers.
func (r *Reader) IsName(n syntax.Node) bool { return r.is(n, isName|isMember) }

// Once returns what build gives for a key, and builds it once for the tree. While it is being
// built it is the zero value, so a cycle in the code ends.
func Once[T any](r *Reader, key any, build func() T) T {
	value, ok := r.memo[key].(T)
	if !ok {
		if r.memo == nil {
			r.memo = map[any]any{}
		}
		r.memo[key] = value
		value = build()
		r.memo[key] = value
	}
	return value
}

// SpanOf returns the range of a node.
func SpanOf(n syntax.Node) Span { return Span{n.Start(), n.End()} }

// KeySpan returns the range of a node that gives a key: what is between a string's quotes,
// or else all of it.
func (r *Reader) KeySpan(n syntax.Node) Span {
	if n = r.Unwrapped(n); r.IsString(n) {
		return contentOf(n)
	}
	return SpanOf(n)
}

// Use records that a node evaluates to a key, if any of it is known.
func (r *Reader) Use(kind facts.Kind, key syntax.Node, style string) {
	if text := r.String(key); strings.Trim(Unfilled(text), Hole) != "" {
		r.Uses = append(r.Uses, Use{Kind: kind, Key: text, Style: style, At: r.KeySpan(key)})
	}
}

// Provide records that a node declares the key that one of its parts evaluates to. It
// returns the provider for the row to fill in, or nil if the key is not wholly known.
func (r *Reader) Provide(kind facts.Kind, whole, key syntax.Node) *Provider {
	text, ok := r.Literal(key)
	if !ok || text == "" {
		return nil
	}
	r.Providers = append(r.Providers, Provider{Kind: kind, Key: text, At: r.KeySpan(key), Whole: SpanOf(whole)})
	return &r.Providers[len(r.Providers)-1]
}

// Unwrapped returns a node without the parentheses, casts and the like around it.
func (r *Reader) Unwrapped(n syntax.Node) syntax.Node {
	for r.is(n, isWrapper) {
		n = n.First()
	}
	return n
}

// LastName returns the name that a node ends in: "c" for "a.b.c" and for "a.c()".
func (r *Reader) LastName(n syntax.Node) syntax.Node {
	if n = r.Unwrapped(n); r.is(n, isCall) {
		return r.CallAt(n).Name
	}
	for r.is(n, isMember) && !n.IsLeaf() {
		n = n.Last()
	}
	return n
}

// Mention returns a Ref to what a name means. It is none if the node is no name.
func (r *Reader) Mention(n syntax.Node) Ref {
	if n = r.Unwrapped(n); !r.IsName(n) {
		return Ref{}
	}
	name := r.LastName(n)
	return Ref{By: ByMention, At: name.Start(), Name: name.Text()}
}

// Enclosing returns a Ref to the definition that a node is in, or is an annotation of.
func Enclosing(n syntax.Node) Ref { return Ref{By: ByEnclosure, At: n.Start()} }

// Declared returns a Ref to a node as a place in this file. For the name of a definition,
// that is also where a mention in another file leads.
func Declared(n syntax.Node) Ref { return Ref{By: ByOffset, At: n.Start()} }

// maxSteps bounds the work on one string, since constants can double it again and again.
// It was chosen by eye to lie far beyond written code.
const maxSteps = 200

// String evaluates a node as a string, through sums and the file's constants. Each part that
// is not known is a hole.
func (r *Reader) String(n syntax.Node) string {
	if r.depth == 0 {
		r.steps = 0
	}
	if r.steps++; r.steps > maxSteps {
		return Hole
	}
	r.depth++
	defer func() { r.depth-- }()
	n = r.Unwrapped(n)
	if r.table.Value != nil {
		if text, ok := r.table.Value(r, n); ok {
			return text
		}
	}
	switch {
	case r.is(n, isString):
		return r.content(n)
	case r.is(n, isSum) && bytes.Contains(n.First().TextBetween(n.Last()), []byte(r.table.Plus)):
		return r.String(n.First()) + r.String(n.Last())
	case !r.IsName(n):
		return Hole
	}
	if value := r.Bound(n); value.Exists() {
		return r.String(value)
	}
	if declared := r.Declaration(n); declared.Exists() {
		if text, ok := r.given[declared]; ok && len(r.lookup(n)) == 1 {
			return text
		}
		return Hole
	}
	return r.HoleFor(n)
}

// StringWith is [Reader.String] inside a function whose first parameters have some values.
func (r *Reader) StringWith(n, function syntax.Node, values []string) string {
	outer := r.given
	defer func() { r.given = outer }()
	r.given = map[syntax.Node]string{}
	for i, parameter := range r.Parameters(function) {
		if i < len(values) {
			r.given[parameter] = values[i]
		}
	}
	return r.String(n)
}

// HoleFor returns the hole for a name that may be a [Constant] of another file.
func (r *Reader) HoleFor(n syntax.Node) string { return namedHole(r.LastName(n).Start()) }

// Literal is [Reader.String] for a string that must be wholly known.
func (r *Reader) Literal(n syntax.Node) (string, bool) {
	if text := r.String(n); IsWhole(text) {
		return text, true
	}
	return "", false
}

// Optional is [Reader.String], but gives "" for the absent node.
func (r *Reader) Optional(n syntax.Node) string {
	if !n.Exists() {
		return ""
	}
	return r.String(n)
}

// contentOf returns what is between the quotes of a literal, or after a symbol's colon.
func contentOf(n syntax.Node) Span {
	text := n.Bytes()
	open := bytes.IndexAny(text, "\"'`")
	if open < 0 {
		return Span{n.End() - len(bytes.TrimPrefix(text, []byte(":"))), n.End()}
	}
	quotes := 1
	if bytes.HasPrefix(text[open:], bytes.Repeat(text[open:open+1], 3)) && len(text) >= open+6 {
		quotes = 3
	}
	end := max(bytes.LastIndexByte(text, text[open])+1-quotes, open+quotes)
	return Span{n.Start() + open + quotes, n.Start() + end}
}

var escapes = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\'`, `'`, `\/`, `/`, `\n`, "\n", `\t`, "\t")

// content evaluates a literal and the code inside it.
func (r *Reader) content(n syntax.Node) string {
	span := contentOf(n)
	prefix := bytes.TrimRight(r.Text[n.Start():span.Start], "\"'`")
	piece := func(start, end int) string {
		text := string(r.Text[start:max(start, end)])
		if !strings.Contains(text, `\`) || bytes.ContainsAny(prefix, "rR@") { // which mark a raw string
			return text
		}
		return escapes.Replace(text)
	}
	var text strings.Builder
	at := span.Start
	for insert := range n.Descendants {
		if !r.is(insert, isInsert) || insert.Start() < at {
			continue
		}
		marked, code := r.marksOf(insert)
		text.WriteString(piece(at, marked.Start))
		text.WriteString(r.String(code))
		at = marked.End
	}
	return text.String() + piece(at, span.End)
}

// marksOf returns the range of an insert with the marks around it, which some grammars leave
// out of the node, and the code in it.
func (r *Reader) marksOf(insert syntax.Node) (marked Span, code syntax.Node) {
	marked, code = SpanOf(insert), insert
	if !r.IsName(insert) && !r.is(insert, isCall) && insert.ChildCount() == 1 {
		code = insert.First()
	}
	for _, marks := range [...][2]string{{"${", "}"}, {`\(`, ")"}, {"{", "}"}, {"$", ""}} {
		if bytes.HasSuffix(r.Text[:marked.Start], []byte(marks[0])) && bytes.HasPrefix(r.Text[marked.End:], []byte(marks[1])) {
			return Span{marked.Start - len(marks[0]), marked.End + len(marks[1])}, code
		}
	}
	return marked, code
}
