package dart

// afterType returns the index that follows the type at an index, or 0 if no type starts there.
func (p *parser) afterType(i int) int {
	end := p.afterPlainType(i)
	const mostFunctions = 8 // of a function that returns a function, and so on
	for range mostFunctions {
		start := max(i, end)
		if !p.isFunctionType(start) {
			break
		}
		end = p.afterNullable(p.after(p.afterAngles(start + 1)))
	}
	return end
}

// afterPlainType is afterType for a name or a record.
func (p *parser) afterPlainType(i int) int {
	switch {
	case p.isFunctionType(i):
		return 0
	case p.text(i) == "(":
		return p.afterNullable(p.after(i))
	case !p.isName(i):
		return 0
	case p.text(i+1) == "." && p.isName(i+2):
		i += 2
	}
	return p.afterNullable(p.afterAngles(i + 1))
}

func (p *parser) afterNullable(i int) int {
	if p.text(i) == "?" {
		return i + 1
	}
	return i
}

func (p *parser) isFunctionType(i int) bool {
	return p.text(i) == "Function" && p.text(p.afterAngles(i+1)) == "("
}

// hasTypeAndName reports whether a type and then a name start at an index.
func (p *parser) hasTypeAndName(i int) bool {
	end := p.afterType(i)
	return end > 0 && p.isName(end)
}

func (p *parser) typ() { p.typeUpTo(p.afterType(p.at)) }

// typeUpTo reads a type that ends before an index.
func (p *parser) typeUpTo(end int) {
	if end == 0 {
		p.fault()
		return
	}
	if plain := p.afterPlainType(p.at); plain >= end {
		p.plainType(end)
		return
	}
	p.node("function_type", func() {
		if !p.isFunctionType(p.at) {
			p.plainType(end)
		}
		for p.at < end && p.take("Function") {
			p.typeParameters()
			p.optional("(", p.typesOfParameters)
			if p.at < end {
				p.take("?")
			}
		}
	})
}

func (p *parser) plainType(end int) {
	if p.is("(") {
		p.node("record_type", p.typesOfParameters)
	} else {
		p.node("type", func() {
			if p.word("identifier"); p.is(".") && p.isName(p.at+1) {
				p.at++
				p.leaf("identifier")
			}
			p.typeArguments()
		})
	}
	if p.at < end {
		p.take("?")
	}
}

func (p *parser) typeArguments() {
	if p.opensAngles(p.at) {
		p.group("type_arguments", p.typ)
	}
}

func (p *parser) typeParameters() {
	if !p.opensAngles(p.at) {
		return
	}
	p.group("type_parameters", func() {
		p.node("type_parameter", func() {
			p.annotations()
			if p.word("name"); p.take("extends") {
				p.typ()
			}
		})
	})
}

// parameters reads those of a function, where a word that stands alone is a name.
func (p *parser) parameters() { p.group("parameters", func() { p.parameter(false) }) }

// typesOfParameters reads those of a function's type or of a record, where such a word is a type.
func (p *parser) typesOfParameters() { p.group("parameters", func() { p.parameter(true) }) }

func (p *parser) parameter(needsType bool) {
	switch {
	case p.is("["):
		p.group("optional", func() { p.parameter(needsType) })
		return
	case p.is("{"):
		p.group("named", func() { p.parameter(needsType) })
		return
	}
	p.node("parameter", func() {
		p.annotations()
		if p.is("required") && (p.token(p.at+1).kind == word || p.text(p.at+1) == "(") {
			p.leaf("required")
		}
		for p.isOneOf(p.at, "covariant final var const") {
			p.at++
		}
		if end := p.afterType(p.at); needsType || end > 0 && p.token(end).kind == word {
			p.typeUpTo(end)
		}
		if p.isOneOf(p.at, "this super") && p.text(p.at+1) == "." {
			p.leaf(p.text(p.at))
			p.at++
		}
		if !needsType || p.isName(p.at) {
			p.word("name")
		}
		if p.text(p.afterAngles(p.at)) == "(" { // it is written as the function that it takes
			p.typeParameters()
			p.parameters()
			p.take("?")
		}
		if p.take("=") || p.take(":") {
			p.expression()
		}
	})
}
