package dart

import (
	"strings"

	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

// No grammar of Dart is served as a Go module, so the files named scan_*.go make its tree by
// recursive descent. The tokens know where their brackets close, so any look ahead takes a
// few steps, nothing is read twice, and the cost is linear.
//
// The tree is flatter than the language's grammar. An "expression" lists its operands and
// operators with no precedence, and each operand is a "chain": a first value and then
// what is selected from it, such as a "member" or some "arguments".
const kinds = `source comment ERROR
	import export part part_of uri prefix show hide
	class mixin enum extension extension_type typedef superclass mixins interfaces enum_constant
	function getter setter constructor initializers variables variable annotation static name
	parameters optional named parameter required this super
	type function_type record_type type_arguments type_parameters type_parameter
	block arrow return if branch for source_of switch case catch exit
	expression operator await is is_not as cascade chain identifier member arguments index label
	lambda parenthesized list string interpolation number literal
	pattern binding object_pattern field shorthand destructuring`

// maxNesting bounds the parser's recursion. It was chosen by eye, to lie far beyond written
// code and within the depth that a tree may have.
const maxNesting = 200

// reserved are the words that cannot be a name.
var reserved = lazy.Words(`assert break case catch class const continue default do else enum extends false final finally for
	if in is new null rethrow return super switch this throw true try var while with`)

// A parser makes the nodes of one text.
type parser struct {
	b      *syntax.Builder
	tokens []token
	at     int
	// limit is the index of the token that closes the innermost bracket. No rule sees past it.
	limit   int
	nesting int
}

func scan(b *syntax.Builder) {
	p := parser{b: b, tokens: tokenize(string(b.Text), b.Comment)}
	p.limit = len(p.tokens)
	p.repeat(func() { p.declaration("") })
}

// token returns the token at an index, or the zero one outside the innermost bracket.
func (p *parser) token(i int) token {
	if i < 0 || i >= p.limit {
		return token{}
	}
	return p.tokens[i]
}

func (p *parser) text(i int) string { return p.token(i).text }

func (p *parser) is(text string) bool { return p.text(p.at) == text }

// isOneOf reports whether the token at an index is one of some, which are separated by spaces.
func (p *parser) isOneOf(i int, texts string) bool {
	want := p.text(i)
	for text := range strings.SplitSeq(texts, " ") {
		if text == want {
			return true
		}
	}
	return false
}

func (p *parser) isName(i int) bool { return p.token(i).kind == word && !reserved()[p.text(i)] }

// after returns the index that follows a token, or the group that it opens.
func (p *parser) after(i int) int { return max(i, int(p.token(i).match)) + 1 }

// afterAngles returns the index that follows the type arguments at an index, if there are any.
func (p *parser) afterAngles(i int) int {
	if p.opensAngles(i) {
		return p.after(i)
	}
	return i
}

func (p *parser) opensAngles(i int) bool {
	return p.text(i) == "<" && p.token(i).match != 0 && int(p.token(i).match) < p.limit
}

// take passes over the next token if it has a text, and reports whether it did.
func (p *parser) take(text string) bool {
	if !p.is(text) {
		return false
	}
	p.at++
	return true
}

func (p *parser) expect(text string) {
	if !p.take(text) {
		p.fault()
	}
}

// done returns the offset after the last token that was read.
func (p *parser) done() int {
	if p.at == 0 {
		return 0
	}
	return p.tokens[p.at-1].end()
}

// fault notes that something is missing here.
func (p *parser) fault() { p.b.Fault(p.done(), p.done()) }

// node makes a node of all that inside reads. There is none if no token is left.
func (p *parser) node(kind string, inside func()) {
	if p.at >= p.limit {
		p.fault()
		return
	}
	start := int(p.tokens[p.at].start)
	p.b.Open(kind, start)
	inside()
	p.b.Close(max(start, p.done()))
}

// leaf makes a node of the next token.
func (p *parser) leaf(kind string) {
	t := p.tokens[p.at]
	p.b.Leaf(kind, int(t.start), t.end())
	p.at++
}

// word makes a node of the next token, which must be a name.
func (p *parser) word(kind string) {
	if p.isName(p.at) {
		p.leaf(kind)
	} else {
		p.fault()
	}
}

// inside reads the group that the next token opens.
func (p *parser) inside(read func()) {
	outer := p.limit
	p.limit = int(p.tokens[p.at].match)
	p.at++
	p.nested(read)
	p.repeat(func() {})
	p.at, p.limit = p.limit+1, outer
	if p.tokens[p.at-1].text == "" {
		p.fault()
	}
}

// nested runs a rule that may lead back to itself. If that goes too deep, the rest of the
// innermost bracket is left out.
func (p *parser) nested(read func()) {
	if p.nesting == maxNesting {
		p.b.TooDeep()
		p.at = p.limit
		return
	}
	p.nesting++
	read()
	p.nesting--
}

// group makes a node of a bracket, and reads its items up to each comma.
func (p *parser) group(kind string, item func()) {
	p.node(kind, func() { p.inside(func() { p.separated(item) }) })
}

func (p *parser) separated(item func()) {
	p.repeat(func() {
		before := p.at
		if item(); p.at > before && p.at < p.limit {
			p.expect(",")
		}
	})
}

// repeat reads items to the end of the innermost bracket. Where no item starts, it notes a fault
// and goes on.
func (p *parser) repeat(item func()) {
	for p.at < p.limit {
		before := p.at
		if item(); p.at > before {
			continue
		}
		switch t := p.tokens[p.at]; {
		case t.kind == quote:
			p.fault()
			p.string()
		case t.text == "{":
			p.fault()
			p.block()
		case t.match != 0 && t.text != "<":
			p.fault()
			p.group("list", p.element)
		default:
			p.b.Fault(int(t.start), t.end())
			p.at++
		}
	}
}

// optional runs a rule if the next token has a text.
func (p *parser) optional(text string, read func()) {
	if p.is(text) {
		read()
	}
}
