package dart

import (
	"strings"

	"sextant/index/lang/internal/facts"
)

// afterAnnotation returns the index that follows the annotation at an index.
func (p *parser) afterAnnotation(i int) int {
	for i += 2; p.text(i) == "." && p.isName(i+1); {
		i += 2
	}
	// After a space, brackets hold the record that a declaration starts with.
	if i = p.afterAngles(i); p.text(i) == "(" && int(p.token(i).start) == p.token(i-1).end() {
		return p.after(i)
	}
	return i
}

func (p *parser) isAnnotation(i int) bool { return p.text(i) == "@" && p.isName(i+1) }

func (p *parser) annotations() {
	for p.isAnnotation(p.at) {
		outer := p.limit
		p.limit = p.afterAnnotation(p.at)
		p.node("annotation", func() {
			p.at++
			p.chain(false)
		})
		p.at, p.limit = p.limit, outer
	}
}

// afterHead returns the index that follows the annotations and the modifiers at an index.
func (p *parser) afterHead(i int) int {
	for p.isAnnotation(i) {
		i = p.afterAnnotation(i)
	}
	for p.isModifier(i) {
		i++
	}
	return i
}

func (p *parser) isModifier(i int) bool {
	switch next := p.token(i + 1); p.text(i) {
	case "const", "final", "var":
		return true
	case "abstract", "covariant", "external", "late", "static":
		return next.kind == word || next.text == "("
	case "base", "factory", "interface", "sealed":
		return next.kind == word
	case "mixin":
		return next.text == "class"
	}
	return false
}

// head reads the annotations and the modifiers of a declaration.
func (p *parser) head() {
	for p.annotations(); p.isModifier(p.at); {
		if p.is("static") {
			p.leaf("static")
		} else {
			p.at++
		}
	}
}

// declaration reads one at the top level or, if owner is not "", in the type of that name.
func (p *parser) declaration(owner string) {
	start := p.afterHead(p.at)
	keyword, next := p.text(start), p.token(start+1)
	switch isTop := owner == ""; {
	case p.take(";"):
	case isTop && next.kind == quote && p.isOneOf(start, "import export part"):
		p.node(keyword, p.directive)
	case isTop && keyword == "part" && next.text == "of":
		p.node("part_of", p.directive)
	case isTop && keyword == "library" && (next.kind == word || next.text == ";"):
		p.head()
		p.skipNames()
		p.expect(";")
	case isTop && keyword == "extension" && next.text == "type" && p.text(start+2) != "on":
		p.node("extension_type", p.typeDeclaration)
	case isTop && (next.kind == word || next.text == "<") && p.isOneOf(start, "class mixin enum extension"):
		p.node(keyword, p.typeDeclaration)
	case isTop && keyword == "typedef":
		p.node(keyword, p.typedef)
	case !isTop && (keyword == owner || p.isName(start) && isTypeName(keyword) && keyword != "Function") && (next.text == "(" || next.text == "." && p.text(start+3) == "("):
		p.node("constructor", p.constructor) // under any type's name, since its class may be half renamed
	default:
		p.functionOrVariables(start)
	}
}

func isTypeName(name string) bool { return facts.StartsUpper(strings.TrimLeft(name, "_$")) }

func (p *parser) skipNames() {
	for p.token(p.at).kind == word || p.is(".") {
		p.at++
	}
}

func (p *parser) directive() {
	p.head()
	if p.at++; p.take("of") {
		p.skipNames() // those of a library, in the old form
	}
	for {
		switch {
		case p.token(p.at).kind == quote:
			p.node("uri", p.string)
		case p.is("if") && p.text(p.at+1) == "(":
			p.at++
			p.inside(func() {
				if p.skipNames(); p.take("==") {
					p.expression()
				}
			})
		case p.take("deferred"):
		case p.take("as"):
			p.word("prefix")
		case p.isOneOf(p.at, "show hide"):
			p.node(p.text(p.at), func() {
				p.at++
				for p.word("identifier"); p.take(","); {
					p.word("identifier")
				}
			})
		default:
			p.expect(";")
			return
		}
	}
}

// typeDeclaration reads a class, a mixin, an enum, an extension or an extension type.
func (p *parser) typeDeclaration() {
	p.head()
	keyword, name := p.text(p.at), "?"
	if p.at++; keyword == "extension" && p.is("type") && p.text(p.at+1) != "on" {
		p.at++
	}
	p.take("const")
	if p.isName(p.at) && !p.is("on") {
		name = p.text(p.at)
		p.leaf("name")
	}
	if p.typeParameters(); p.take(".") {
		p.skipNames() // that of the constructor in the heading
	}
	p.optional("(", p.parameters)
	for _, clause := range [...]struct{ words, kind string }{{"extends on =", "superclass"}, {"with", "mixins"}, {"implements", "interfaces"}} {
		if p.isOneOf(p.at, clause.words) {
			p.node(clause.kind, func() {
				p.at++
				for p.typ(); p.take(","); {
					p.typ()
				}
			})
		}
	}
	if !p.is("{") {
		p.expect(";")
		return
	}
	p.inside(func() {
		for keyword == "enum" && p.isName(p.afterHead(p.at)) {
			if p.node("enum_constant", p.enumConstant); !p.take(",") {
				break
			}
		}
		p.repeat(func() { p.declaration(name) })
	})
}

func (p *parser) enumConstant() {
	p.head()
	p.word("name")
	p.selectors()
}

func (p *parser) typedef() {
	p.head()
	if p.at++; p.text(p.afterAngles(p.at+1)) == "=" {
		p.word("name")
		p.typeParameters()
		p.expect("=")
		p.typ()
	} else { // the old form, which is written as a function
		if p.hasTypeAndName(p.at) {
			p.typ()
		}
		p.word("name")
		p.typeParameters()
		p.optional("(", p.parameters)
	}
	p.expect(";")
}

func (p *parser) constructor() {
	p.head()
	if p.text(p.at+1) == "." {
		p.leaf("identifier")
		p.at++
	}
	p.leaf("name")
	if p.optional("(", p.parameters); p.is(":") {
		p.node("initializers", func() {
			p.at++
			for p.beforeBody(); p.take(","); {
				p.beforeBody()
			}
		})
	}
	if p.take("=") { // a factory that stands for another constructor
		p.expression()
	}
	p.body()
}

// functionOrVariables reads a declaration whose type or name starts at an index.
func (p *parser) functionOrVariables(start int) {
	kind, name := p.classify(start)
	if kind == "" {
		p.head() // so that it is not looked through again
		return
	}
	p.node(kind, func() {
		if p.head(); p.at < name {
			p.typeUpTo(name)
		}
		if kind != "variables" {
			p.function()
			return
		}
		p.variables()
		p.expect(";")
	})
}

// classify returns the kind of the function or the variables at an index, and the index that
// follows their type. The kind is "" if neither is there.
func (p *parser) classify(start int) (kind string, name int) {
	isAccessor := func(i int) bool { return p.isOneOf(i, "get set") && p.isName(i+1) }
	if name = start; !isAccessor(start) && p.hasTypeAndName(start) {
		name = p.afterType(start)
	}
	switch {
	case isAccessor(name):
		return p.text(name) + "ter", name
	case !p.isName(name):
		return "", 0
	case p.text(p.afterAngles(name+1)) == "(" || p.afterOperator(name) > 0:
		return "function", name
	case p.isOneOf(name+1, "= ; , in") || name > p.at && name+1 == p.limit:
		return "variables", name
	}
	return "", 0
}

// afterOperator returns the index that follows a name such as "operator []=", or 0.
func (p *parser) afterOperator(i int) int {
	const mostSigns = 3
	for end := i + 2; p.text(i) == "operator" && end <= i+1+mostSigns && p.token(end-1).kind == sign && !p.isOneOf(i+1, "( = ; ,"); end++ {
		if p.text(end) == "(" {
			return end
		}
	}
	return 0
}

// function reads from the name of a function, or from the word before that of an accessor.
func (p *parser) function() {
	if p.isOneOf(p.at, "get set") && p.isName(p.at+1) {
		p.at++
	}
	if end := p.afterOperator(p.at); end > 0 {
		p.node("name", func() { p.at = end })
	} else {
		p.word("name")
	}
	p.typeParameters()
	p.optional("(", p.parameters)
	p.body()
}

func (p *parser) body() {
	p.take("native") // as the standard libraries have it
	if !p.code() {
		p.expect(";")
	}
}

// code reads the body of a function, if it has one, and reports whether that was a block.
func (p *parser) code() (isBlock bool) {
	if p.take("async") || p.take("sync") {
		p.take("*")
	}
	if p.is("{") {
		p.block()
		return true
	}
	if p.is("=>") {
		p.node("arrow", func() {
			p.at++
			p.expression()
		})
	}
	return false
}

// variables reads the names that follow a type, with their values.
func (p *parser) variables() {
	for more := true; more; more = p.take(",") {
		p.node("variable", func() {
			if p.word("name"); p.take("=") {
				p.expression()
			}
		})
	}
}
