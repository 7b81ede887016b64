package lang

// This file holds the handlers that Java, C# and C++ share.

// method handles a member function whose result type is in the given role.
func method(kind Kind, result string) handler {
	return func(x *extractor, n node) ExprID {
		if x.inType() && x.blocks > x.typeBlocks || !x.inType() && x.def >= 0 && n.parent().kind() == "class_body" {
			// The class has no name, so its methods are part of what holds it.
			x.block(func() { x.visitExcept(n, n.field("name")) })
			return Unknown
		}
		return x.function(n, n.field("name"), kind, result)
	}
}

// parameter declares a parameter, and counts it if it is one of the open Def.
// The parameters of a type, as a record has, are its fields.
func (x *extractor) parameter(n, name node, value ExprID, optional, variadic bool) {
	owner := n.parent().parent()
	ofDef := x.def >= 0 && owner.holds(x.defs[x.def].NameStart) && n.parent().start() > x.defs[x.def].NameStart
	switch {
	case ofDef && x.inType():
		x.addField(name, value)
		return
	case ofDef:
		x.countParameter(optional, variadic)
	}
	x.declare(name, value)
}

// declaredType evaluates a type, of which "var" says nothing.
func (x *extractor) declaredType(t node) ExprID {
	if t.is("var") {
		return Unknown
	}
	return x.visitType(t)
}

// visitType evaluates a type. Where types have no node kind of their own, a
// variable of the same name must not be taken for one.
func (x *extractor) visitType(t node) ExprID {
	if t.kind() != "identifier" {
		return x.visit(t)
	}
	if l := x.local(t); l.declared && (l.value == Unknown || x.namesDef(l.value, t)) {
		return identifier(x, t)
	}
	value := x.expr(OpTypeName, Unknown, x.nameID(t.bytes()))
	x.found(t, value)
	x.use(value)
	return value
}

// declarators handles "T a = 1, b" as locals or as fields.
func declarators(x *extractor, n node) ExprID {
	t := n.field("type")
	declared := x.declaredType(t)
	for c := range n.children {
		if c.kind() != "variable_declarator" {
			if c != t {
				x.visit(c)
			}
			continue
		}
		name, value := c.field("name").or(c.first()), declared
		if c.last() != name {
			if initial := x.visit(c.last()); t.is("var") {
				value = initial
			}
			if c.last().kind() == "implicit_object_creation_expression" {
				x.call(declared, c.last().child("argument_list"))
			}
		}
		switch {
		case !name.isLeaf():
			declareAll(x, name)
		case x.inType() && x.blocks == x.typeBlocks:
			x.addField(name, value)
		default:
			x.declare(name, value)
		}
	}
	return Unknown
}

// declareAll declares every identifier in a pattern.
func declareAll(x *extractor, pattern node) ExprID {
	for c := range pattern.descendants {
		if c.kind() == "identifier" {
			x.declare(c, Unknown)
		}
	}
	return Unknown
}

func enumMember(x *extractor, n node) ExprID {
	name := n.field("name")
	x.addField(name, x.self)
	x.block(func() { x.visitExcept(n, name) })
	return Unknown
}

// forEach handles a loop whose variable and source are in the given roles.
func forEach(variable, source string) handler {
	return func(x *extractor, n node) ExprID {
		x.block(func() {
			t, name := n.field("type"), n.field(variable)
			value := x.declaredType(t)
			if element := x.element(x.visit(n.field(source))); value == Unknown {
				value = element
			}
			for name.hasSuffix("declarator") {
				name = name.last()
			}
			x.declare(name, value)
			declareAll(x, name)
			x.visit(n.field("body"))
		})
		return Unknown
	}
}
