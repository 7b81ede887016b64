package dart

func (p *parser) block() { p.node("block", func() { p.inside(func() { p.repeat(p.statement) }) }) }

func (p *parser) statement() { p.nested(p.anyStatement) }

func (p *parser) anyStatement() {
	switch next := p.text(p.at + 1); p.text(p.at) {
	case ";":
		p.at++
	case "{":
		p.block()
	case "if":
		p.conditional(p.statement)
	case "for":
		p.loop(p.statement)
	case "switch":
		p.node("switch", func() { p.choice(func() { p.repeat(p.switchCase) }) })
	case "try":
		p.try()
	case "while", "do":
		// What follows reads as statements of their own: a condition, and a body.
		if p.at++; next == "(" {
			p.condition()
		}
	case "return":
		p.node("return", func() {
			if p.at++; !p.is(";") {
				p.expression()
			}
			p.expect(";")
		})
	case "break", "continue", "rethrow":
		p.node("exit", func() {
			if p.at++; p.isName(p.at) {
				p.leaf("label")
			}
			p.expect(";")
		})
	default:
		p.simpleStatement()
	}
}

func (p *parser) simpleStatement() {
	switch before := p.at; {
	case p.is("await") && p.text(p.at+1) == "for":
		p.loop(p.statement)
	case p.isName(p.at) && p.text(p.at+1) == ":":
		p.leaf("label")
		p.at++
	case p.isLocalFunction():
		p.functionOrVariables(p.afterHead(p.at))
	default:
		if p.take("yield") {
			p.take("*")
		}
		if p.localsOrExpression(); p.at > before {
			p.expect(";")
		}
	}
}

func (p *parser) isLocalFunction() bool {
	kind, name := p.classify(p.afterHead(p.at))
	return kind == "function" && !p.isOneOf(p.at, "await yield") && p.isBody(p.after(p.afterAngles(name+1)))
}

// isBody reports whether the body of a function starts at an index.
func (p *parser) isBody(i int) bool { return p.isOneOf(i, "{ => async sync") }

// localsOrExpression reads a declaration of locals, or else an expression.
func (p *parser) localsOrExpression() {
	start := p.afterHead(p.at)
	kind, name := p.classify(start)
	switch {
	case p.is("await") || p.is("const") && kind != "variables":
		p.expression()
	case kind == "variables" && name > p.at:
		p.node(kind, func() {
			if p.head(); p.at < name {
				p.typeUpTo(name)
			}
			p.variables()
		})
	case start > p.at:
		p.node("destructuring", func() {
			p.head()
			if p.pattern(true); p.take("=") {
				p.expression()
			}
		})
	default:
		p.expression()
	}
}

// condition reads the brackets after "if", "while" or "switch".
func (p *parser) condition() {
	if !p.is("(") {
		p.fault()
		return
	}
	p.inside(func() {
		if p.expression(); p.take("case") {
			p.guardedPattern()
		}
	})
}

// conditional reads an "if" with all that follows an "else". Each has a statement, or an element
// of a collection.
func (p *parser) conditional(then func()) {
	p.node("if", func() {
		for {
			p.node("branch", func() {
				p.at++
				p.condition()
				then()
			})
			if !p.take("else") {
				return
			} else if !p.is("if") {
				then()
				return
			}
		}
	})
}

// loop reads a "for", around a statement or an element of a collection.
func (p *parser) loop(then func()) {
	p.node("for", func() {
		p.take("await")
		if p.at++; !p.is("(") {
			p.fault()
			return
		}
		p.inside(func() {
			p.repeat(func() {
				switch {
				case p.take(";"), p.take(","):
				case p.take("in"):
					p.node("source_of", p.expression)
				default:
					p.localsOrExpression()
				}
			})
		})
		then()
	})
}

// choice reads a "switch", as a statement or as an expression.
func (p *parser) choice(cases func()) {
	p.at++
	if p.condition(); p.is("{") {
		p.inside(cases)
	} else {
		p.fault()
	}
}

func (p *parser) switchCase() {
	if !p.isOneOf(p.at, "case default") {
		p.statement() // a label
		return
	}
	p.node("case", func() {
		if !p.take("default") {
			p.at++
			p.guardedPattern()
		}
		p.expect(":")
		for before := -1; p.at > before && p.at < p.limit && !p.isOneOf(p.at, "case default"); {
			before = p.at
			p.statement()
		}
	})
}

func (p *parser) try() {
	p.at++
	p.optional("{", p.block)
	for p.is("catch") || p.is("on") && p.isOneOf(p.afterType(p.at+1), "catch {") {
		p.node("catch", func() {
			if p.take("on") {
				p.typ()
			}
			if p.take("catch") {
				p.optional("(", p.parameters)
			}
			p.optional("{", p.block)
		})
	}
	p.take("finally")
}

func (p *parser) guardedPattern() {
	if p.pattern(false); p.take("when") {
		p.beforeBody()
	}
}

// pattern reads patterns with the signs that join them. In a declaration, a bare name
// makes a variable. Elsewhere it is a constant.
func (p *parser) pattern(declares bool) {
	p.node("pattern", func() {
		for p.at < p.limit && !p.isOneOf(p.at, ", : => = ; in when") {
			before := p.at
			if p.patternPart(declares); p.at == before {
				return
			}
		}
	})
}

func (p *parser) patternPart(declares bool) {
	afterType := p.afterType(p.at)
	isTyped := p.hasTypeAndName(p.at) && !p.isOneOf(afterType, "when as")
	switch t := p.token(p.at); {
	case p.take("as"):
		p.node("as", p.typ)
	case t.text == "var" || t.text == "final":
		p.at++
		p.nested(func() { p.patternPart(true) })
	case isTyped || t.text == "_" || declares && p.isName(p.at) && p.text(afterType) != "(":
		p.node("binding", func() {
			if isTyped {
				p.typ()
			}
			p.word("name")
		})
	case p.isName(p.at) && p.text(afterType) == "(":
		p.node("object_pattern", func() {
			p.typ()
			p.inside(func() { p.separated(func() { p.patternField(declares) }) })
		})
	case p.opensAngles(p.at) && p.isOneOf(p.after(p.at), "[ {"):
		p.typeArguments()
	case t.text == "(" || t.text == "[" || t.text == "{":
		p.inside(func() { p.separated(func() { p.patternField(declares) }) })
	case t.kind == sign && t.text != "." && t.text != "#" || t.text == "const":
		if p.at++; t.text == ">" {
			p.take("=")
		}
	default:
		p.chain(false)
	}
}

// patternField reads a pattern in brackets, which may have a name or a key before it.
func (p *parser) patternField(declares bool) {
	p.node("field", func() {
		switch {
		case p.is(":"):
			p.leaf("shorthand")
		case p.isName(p.at) && p.text(p.at+1) == ":":
			p.leaf("label")
			p.at++
		}
		if p.pattern(declares); p.take(":") {
			p.pattern(declares)
		}
	})
}
