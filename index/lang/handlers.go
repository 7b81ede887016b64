package lang

import "cmp"

// This file holds the handlers that serve several languages.

func ignore(*extractor, node) ExprID { return Unknown }

func builtin(x *extractor, n node) ExprID {
	x.visitChildren(n)
	return x.expr(OpBuiltin, Unknown, 0)
}

func this(x *extractor, _ node) ExprID  { return x.self }
func super(x *extractor, _ node) ExprID { return x.expr(OpSuper, x.self, 0) }

// scope handles a node whose locals end with it.
func scope(x *extractor, n node) ExprID {
	x.block(func() { x.visitChildren(n) })
	return Unknown
}

// firstChild handles a node that evaluates to its first child.
func firstChild(x *extractor, n node) ExprID {
	value := x.visit(n.first())
	x.visitExcept(n, n.first())
	return value
}

// lastChild handles a node that evaluates to its last child.
func lastChild(x *extractor, n node) (value ExprID) {
	for c := range n.children {
		value = x.visit(c)
	}
	return value
}

// valueOf handles a node that evaluates to its child in the given role.
func valueOf(role string) handler {
	return func(x *extractor, n node) (value ExprID) {
		for c := range n.children {
			if v := x.visit(c); c.role() == role {
				value = v
			}
		}
		return value
	}
}

// only handles a node whose other children are labels, not references.
func only(role string) handler {
	return func(x *extractor, n node) ExprID { return x.visit(n.field(role)) }
}

func listOf(h handler) handler {
	return func(x *extractor, n node) ExprID { return x.list(h(x, n)) }
}

func elementOf(h handler) handler {
	return func(x *extractor, n node) ExprID { return x.element(h(x, n)) }
}

// generic handles "T<A, B>", whose last child holds the arguments.
func generic(x *extractor, n node) ExprID {
	base := x.visit(n.first())
	if n.first().kind() == "identifier" && x.grammar.use != nil && x.isPath(n.first()) {
		x.use(base)
	}
	return x.instantiate(base, firstChild(x, n.last()))
}

// instantiate evaluates a generic type, given its first argument.
func (x *extractor) instantiate(base, argument ExprID) ExprID {
	switch name := x.body.LastName(base); {
	case x.grammar.pointers[name]:
		return argument
	case x.grammar.containers[name]:
		return x.list(argument)
	}
	return base
}

// bases handles a list of base types.
func bases(x *extractor, n node) ExprID {
	for c := range n.children {
		x.inherit(x.visit(c))
	}
	return Unknown
}

// typeParameter handles the declaration of a type parameter.
func typeParameter(x *extractor, n node) ExprID {
	name := n.field("name").or(n.child("type_identifier")).or(n.child("identifier"))
	x.declare(name, Unknown)
	x.visitExcept(n, name)
	return Unknown
}

// typeDefinition handles a type with a "name".
func typeDefinition(kind Kind) handler {
	return func(x *extractor, n node) ExprID {
		name := n.field("name")
		return x.define(n, name, kind, func() { x.visitExcept(n, name) })
	}
}

// typeAlias handles a type that means its child in the given role.
func typeAlias(role string) handler {
	return func(x *extractor, n node) ExprID {
		name, meaning := n.field("name"), n.field(role)
		return x.define(n, name, Type, func() {
			x.visitExcept(n, name, meaning)
			x.setType(x.visit(meaning))
		})
	}
}

// function defines a function whose result type is its child in the given role.
func (x *extractor) function(n, name node, kind Kind, result string) ExprID {
	return x.define(n, name, kind, func() { x.functionBody(n, name, result) })
}

func (x *extractor) functionBody(n, name node, result string) {
	x.block(func() {
		parameters := n.field("type_parameters")
		x.visit(parameters)
		for c := range n.children {
			if c == name || c == parameters {
				continue
			}
			if value := x.visit(c); c.role() == result && name.exists() {
				x.setType(value)
			}
		}
	})
}

// variable declares a name: as a Def at the top level, as a field directly in
// a type, and else as a local. value evaluates its type and its initialiser.
func (x *extractor) variable(n, name node, kind Kind, value func() ExprID) {
	switch {
	case x.atTopLevel() && !name.is("_"):
		x.define(n, name, kind, func() { x.setType(value()) })
	case x.inType() && x.blocks == x.typeBlocks:
		x.addField(name, value())
	default:
		x.declare(name, value())
	}
}

// typed evaluates a declaration's type and its initialiser, and prefers the type.
func (x *extractor) typed(declared, initial node) ExprID {
	t := x.visit(declared)
	return cmp.Or(t, x.visit(initial))
}

// anyArgs is the MaxArgs of a variadic function.
const anyArgs = 127

// countParameter adds a parameter to the Signature of the open function.
func (x *extractor) countParameter(optional, variadic bool) {
	s := x.signature()
	s.MaxArgs++
	if variadic {
		s.MaxArgs = anyArgs
	} else if !optional {
		s.MinArgs++
	}
}
