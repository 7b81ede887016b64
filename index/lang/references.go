package lang

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

// This file holds what handlers share: expressions, locals and references.

func (x *extractor) nameID(name []byte) int32 {
	id, ok := x.nameIDs[string(name)]
	if !ok {
		id = int32(len(x.body.Names))
		x.body.Names, x.locals = append(x.body.Names, string(name)), append(x.locals, local{})
		x.nameIDs[x.body.Names[id]] = id
	}
	return id
}

// expr returns the id of an expression. Equal expressions have one id.
func (x *extractor) expr(op Op, operand ExprID, n int32) ExprID {
	if operand == Unknown && op.hasOperand() && op != OpPair && op != OpList {
		return Unknown
	}
	e := Expr{op, operand, n}
	id, ok := x.exprIDs[e]
	if !ok {
		id = ExprID(len(x.body.Exprs))
		x.body.Exprs, x.exprIDs[e] = append(x.body.Exprs, e), id
	}
	return id
}

func (x *extractor) list(element ExprID) ExprID  { return x.expr(OpList, element, 0) }
func (x *extractor) element(list ExprID) ExprID  { return x.expr(OpElement, list, 0) }
func (x *extractor) result(callee ExprID) ExprID { return x.expr(OpResult, callee, 0) }

// scoped runs inside, and then forgets the locals that it declared.
func (x *extractor) scoped(inside func()) {
	mark := len(x.shadowed)
	inside()
	for i := len(x.shadowed) - 1; i >= mark; i-- {
		x.locals[x.shadowed[i].name] = x.shadowed[i].was
	}
	x.shadowed = x.shadowed[:mark]
}

// block runs inside as the body of a function, where variables are local.
func (x *extractor) block(inside func()) {
	if inside != nil {
		x.blocks++
		x.scoped(inside)
		x.blocks--
	}
}

// bind makes name a local that stands for value.
func (x *extractor) bind(name []byte, value ExprID) {
	id := x.nameID(name)
	x.shadowed = append(x.shadowed, shadow{id, x.locals[id]})
	x.locals[id] = local{true, value, x.blocks}
}

// declare makes an identifier a local that stands for value.
func (x *extractor) declare(name node, value ExprID) {
	if name.exists() {
		x.bind(name.bytes(), value)
	}
}

func (x *extractor) local(name node) local {
	id := x.nameID(name.bytes())
	return x.locals[id]
}

// identifier evaluates a name.
func identifier(x *extractor, n node) ExprID {
	id := x.nameID(n.bytes())
	if l := x.locals[id]; l.declared {
		if n.holds(x.cursor) && x.namesDef(l.value, n) {
			x.found(n, l.value)
		}
		return l.value
	}
	value := x.expr(OpName, Unknown, id)
	x.found(n, value)
	return value
}

// namesDef reports whether the local name is itself the definition value, not
// a variable that holds it or an instance of it.
func (x *extractor) namesDef(value ExprID, name node) bool {
	e := x.body.Exprs[value]
	return e.Op == OpDef && name.is(x.defs[e.N].Name)
}

// usedIdentifier evaluates a name that may be defined by another file with no
// import to say so.
func usedIdentifier(x *extractor, n node) ExprID {
	value := identifier(x, n)
	if !x.local(n).declared {
		x.use(value)
	}
	return value
}

// use notes a dotted path for Header.Uses, in place of its prefix.
func (x *extractor) use(path ExprID) {
	u := use{x.space, path}
	if _, seen := x.useIndex[u]; !seen {
		x.uses, x.useIndex[u] = append(x.uses, u), true
	}
	if e := x.body.Exprs[path]; e.Op == OpMember {
		x.useIndex[use{x.space, e.X}] = false
	}
}

// isPath reports whether n is spelled as names with dots or colons between
// them, and does not start with a local.
func (x *extractor) isPath(n node) bool {
	start := n.start()
	for !n.isLeaf() {
		if !x.grammar.paths[n.kind()] {
			return false
		}
		n = n.first()
	}
	return n.exists() && n.start() == start && !x.local(n).declared
}

// member evaluates the selection of name from a value.
func (x *extractor) member(of ExprID, name node) ExprID {
	if !name.exists() {
		return Unknown
	}
	value := x.expr(OpMember, of, x.nameID(name.bytes()))
	x.found(name, value)
	return value
}

// selection handles "a.b", whose first and last children are a and b.
func selection(x *extractor, n node) ExprID {
	object, name := n.first(), n.last()
	var of ExprID
	switch lead := n.before(object); {
	case object != name:
		of = x.visit(object)
	case bytes.HasPrefix(lead, []byte("this")): // C#'s grammar gives these two no node
		of = x.self
	case bytes.HasPrefix(lead, []byte("base")):
		of = super(x, n)
	default:
		return x.visit(name)
	}
	if !name.isLeaf() { // the name has type arguments, or a keyword before it
		x.visitExcept(name, name.first())
		name = name.first()
	}
	value := x.member(of, name)
	if x.grammar.use != nil && value != Unknown && x.isPath(n) {
		x.use(value)
	}
	return value
}

// call records a call, and returns its result.
func (x *extractor) call(callee ExprID, args node) ExprID {
	if op := x.body.Exprs[callee].Op; op.isNamed() || op == OpDef {
		c := Call{Scope: x.scope(), Callee: callee}
		if x.language.Scoping.Overloads {
			c.Args = args.count()
			if x.probe.Expr == callee && x.probe.End <= args.start() && args.parent().holds(x.cursor) {
				x.probe.Args = c.Args
			}
		}
		if !x.calls[c] {
			x.body.Calls, x.calls[c] = append(x.body.Calls, c), true
		}
	}
	return x.result(callee)
}

// callee evaluates what is called. A local stands for its type, and calling it
// does not call the type.
func (x *extractor) callee(n node) ExprID {
	value := x.visit(n)
	if n.isLeaf() && x.local(n).declared && !x.namesDef(value, n) || n.isLeaf() && !n.hasSuffix("identifier") {
		return Unknown
	}
	return value
}

// invocation handles a call or a "new" whose callee is in the given role.
func invocation(role string) handler {
	return func(x *extractor, n node) ExprID {
		function := n.field(role)
		result := x.call(x.callee(function), n.field("arguments"))
		x.visitExcept(n, function)
		return result
	}
}

// inherit records that the type in hand extends base.
func (x *extractor) inherit(base ExprID) {
	if base != Unknown && x.self != Unknown {
		// A base is named from outside the type that it is a base of.
		scope := x.scope()
		if x.inType() {
			scope = x.space
			if parent := x.defs[x.def].Parent; parent >= 0 {
				scope = Scope(parent)
			}
		}
		x.body.Bases = append(x.body.Bases, Base{scope, x.self, base})
	}
}

// addField records a field of the type in hand. The first known type is kept.
func (x *extractor) addField(name node, value ExprID) {
	self := x.body.Exprs[x.self]
	if self.Op != OpDef || !name.exists() || x.grammar.untyped {
		return
	}
	key := fieldKey{int(self.N), x.nameID(name.bytes())}
	field := Field{key.owner, x.body.Names[key.name], x.scope(), value}
	if i, ok := x.fields[key]; !ok {
		x.fields[key] = len(x.body.Fields)
		x.body.Fields = append(x.body.Fields, field)
	} else if x.body.Fields[i].Type == Unknown {
		x.body.Fields[i] = field
	}
}

func startsUpper(name string) bool {
	r, _ := utf8.DecodeRuneInString(name)
	return unicode.IsUpper(r)
}

// hasWord reports whether word stands in text with space around it.
func hasWord(text []byte, word string) bool {
	for w := range bytes.FieldsSeq(text) {
		if string(w) == word {
			return true
		}
	}
	return false
}
