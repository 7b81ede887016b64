package dart

func (p *parser) expression() { p.nested(func() { p.operands(true) }) }

// beforeBody reads an expression that a body may follow, so that "(a) {" starts no lambda.
func (p *parser) beforeBody() { p.nested(func() { p.operands(false) }) }

func (p *parser) operands(allowsLambda bool) {
	p.node("expression", func() {
		questions := 0 // those of conditionals whose colon is still to come
		for p.operand(allowsLambda); ; {
			switch text := p.text(p.at); {
			case text == "is" || text == "as":
				p.typeTest()
				continue
			case text == ".." || text == "?..":
				p.node("cascade", func() {
					if p.text(p.at+1) == "[" {
						p.at++
					} else {
						p.member()
					}
					p.selectors()
				})
				continue
			case text == "?":
				questions++
			case text == ":" && questions > 0:
				questions--
			case !isBinary(p.token(p.at)):
				return
			}
			p.node("operator", func() {
				for p.at++; p.text(p.at-1) == ">" && p.isOneOf(p.at, "> =") && p.isJoined(p.at); {
					p.at++
				}
			})
			p.operand(allowsLambda)
		}
	})
}

// isJoined reports whether a token follows the one before it with no space.
func (p *parser) isJoined(i int) bool { return int(p.token(i).start) == p.token(i-1).end() }

func isBinary(t token) bool {
	if t.kind != sign {
		return false
	}
	switch t.text {
	case "=", "==", "!=", "<", ">", "<=", "<<", "&&", "||", "??", "+", "-", "*", "/", "%", "~/", "&", "|", "^",
		"??=", "+=", "-=", "*=", "/=", "%=", "~/=", "&=", "|=", "^=", "<<=":
		return true
	}
	return false
}

// typeTest reads "is T", "is! T" or "as T".
func (p *parser) typeTest() {
	kind := p.text(p.at)
	if p.text(p.at+1) == "!" {
		kind = "is_not"
	}
	p.node(kind, func() {
		p.at++
		p.take("!")
		// In "a is T ? b : c" the mark belongs to the conditional.
		end := p.afterType(p.at)
		if p.text(end-1) == "?" && end < p.limit && !isBinary(p.token(end)) && !p.isOneOf(end, ", ; : ? .. =>") || p.text(end-1) == "?" && p.isOneOf(end, "- <") {
			end--
		}
		p.typeUpTo(end)
	})
}

func (p *parser) operand(allowsLambda bool) {
	for {
		switch p.text(p.at) {
		case "-", "!", "~", "++", "--", "throw":
			p.leaf("operator")
		case "await":
			p.leaf("await")
		case "const", "new", "...", "...?", "?":
			p.at++
		default:
			p.chain(allowsLambda)
			return
		}
	}
}

// chain reads a value, and all that is selected from it.
func (p *parser) chain(allowsLambda bool) {
	p.node("chain", func() {
		if allowsLambda && p.text(p.afterAngles(p.at)) == "(" && p.isBody(p.after(p.afterAngles(p.at))) {
			p.node("lambda", func() {
				p.typeParameters()
				p.parameters()
				p.code()
			})
		} else if !p.primary() {
			p.fault()
			return
		}
		p.selectors()
	})
}

// primary reads the first value of a chain, and reports whether one is there.
func (p *parser) primary() bool {
	switch t := p.token(p.at); {
	case t.kind == quote:
		for p.token(p.at).kind == quote {
			p.string()
		}
	case t.kind == number:
		p.leaf("number")
	case p.isName(p.at):
		p.leaf("identifier")
	case t.text == "this" || t.text == "super":
		p.leaf(t.text)
	case p.isOneOf(p.at, "true false null assert"):
		p.leaf("literal")
	case t.text == "#":
		p.node("literal", func() {
			p.at++
			p.skipNames()
		})
	case t.text == "(":
		p.group("parenthesized", p.argument)
	case p.isOneOf(p.afterAngles(p.at), "[ {"):
		p.node("list", func() {
			p.typeArguments()
			p.inside(func() { p.separated(p.element) })
		})
	case t.text == "switch":
		p.node("switch", func() { p.choice(func() { p.separated(p.switchArm) }) })
	default:
		return t.text == "." && p.token(p.at+1).kind == word // its type is left to the context
	}
	return true
}

func (p *parser) selectors() {
	for {
		switch p.text(p.at) {
		case ".", "?.":
			p.member()
		case "(":
			p.group("arguments", p.argument)
		case "[":
			p.group("index", p.expression)
		case "!", "++", "--":
			p.at++
		case "?":
			if p.text(p.at+1) != "[" || !p.isJoined(p.at) {
				return
			}
			p.at++
		case "<":
			// Only what follows tells type arguments from two comparisons.
			if end := p.afterAngles(p.at); end == p.at || end < p.limit && !p.isOneOf(end, "( . .. , ; : == !=") {
				return
			}
			p.typeArguments()
		default:
			return
		}
	}
}

// member reads a sign such as "?.", and the name after it.
func (p *parser) member() {
	if p.at++; p.isName(p.at) || p.is("new") {
		p.leaf("member")
	} else {
		p.fault()
	}
}

func (p *parser) argument() {
	if p.isName(p.at) && p.text(p.at+1) == ":" {
		p.leaf("label")
	}
	p.take(":") // which stands alone in a pattern that is assigned to, as in "Point(:x) = p"
	p.expression()
}

// element reads one of a list, a set or a map.
func (p *parser) element() {
	inner := func() { p.nested(p.element) }
	switch {
	case p.is("if"):
		p.conditional(inner)
	case p.is("for") || p.is("await") && p.text(p.at+1) == "for":
		p.loop(inner)
	default:
		if p.expression(); p.take(":") {
			p.expression()
		}
	}
}

func (p *parser) switchArm() {
	p.node("case", func() {
		if p.guardedPattern(); p.take("=>") {
			p.expression()
		} else {
			p.fault()
		}
	})
}

// string reads one with the code that is put into it.
func (p *parser) string() {
	p.node("string", func() {
		p.inside(func() {
			for p.at < p.limit {
				if t := p.tokens[p.at]; t.kind == word {
					p.b.Open("interpolation", int(t.start)-len("$"))
					p.insertedName()
					p.b.Close(t.end())
				} else {
					p.node("interpolation", func() { p.inside(p.expression) })
				}
			}
		})
	})
}

func (p *parser) insertedName() {
	if p.is("this") {
		p.leaf("this")
	} else {
		p.leaf("identifier")
	}
}
