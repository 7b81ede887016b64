package extract

import (
	"cmp"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/rule"
	"sextant/index/lang/internal/syntax"
)

// NameID returns the index of a name in Body.Names, to which it may add it.
func (x *Extractor) NameID(name []byte) int32 {
	name = withoutBackticks(name)
	id, ok := x.nameIDs[string(name)]
	if !ok {
		id = int32(len(x.Body.Names))
		x.Body.Names, x.locals = append(x.Body.Names, string(name)), append(x.locals, Local{})
		x.nameIDs[x.Body.Names[id]] = id
	}
	return id
}

// withoutBackticks returns the name that Kotlin, Scala and Swift quote where it is a keyword.
func withoutBackticks(name []byte) []byte {
	if len(name) > 2 && name[0] == '`' {
		return name[1 : len(name)-1]
	}
	return name
}

// Expr returns the id of an expression. Equal expressions have one id.
func (x *Extractor) Expr(op facts.Op, operand facts.ExprID, n int32) facts.ExprID {
	if operand == facts.Unknown && facts.HasOperand(op) && op != facts.OpPair && op != facts.OpList {
		return facts.Unknown
	}
	return x.intern(facts.Expr{Op: op, X: operand, N: n})
}

// intern is Expr, but keeps an expression whose operand is Unknown.
func (x *Extractor) intern(e facts.Expr) facts.ExprID {
	id, ok := x.exprIDs[e]
	if !ok {
		id = facts.ExprID(len(x.Body.Exprs))
		x.Body.Exprs, x.exprIDs[e] = append(x.Body.Exprs, e), id
	}
	return id
}

// List returns the expression for a container of element.
func (x *Extractor) List(element facts.ExprID) facts.ExprID { return x.Expr(facts.OpList, element, 0) }

// Element returns the expression for an element of a container.
func (x *Extractor) Element(list facts.ExprID) facts.ExprID { return x.Expr(facts.OpElement, list, 0) }

// Result returns the expression for what calling callee gives.
func (x *Extractor) Result(callee facts.ExprID) facts.ExprID {
	return x.Expr(facts.OpResult, callee, 0)
}

// InScope runs inside, and then forgets the locals that it declared.
func (x *Extractor) InScope(inside func()) {
	mark := len(x.shadowed)
	inside()
	for i := len(x.shadowed) - 1; i >= mark; i-- {
		x.locals[x.shadowed[i].name] = x.shadowed[i].was
	}
	x.shadowed = x.shadowed[:mark]
}

// InBlock runs inside as the body of a function, where variables are local.
func (x *Extractor) InBlock(inside func()) {
	if inside != nil {
		x.Blocks++
		x.InScope(inside)
		x.Blocks--
	}
}

// Bind makes name a local that stands for value.
func (x *Extractor) Bind(name []byte, value facts.ExprID) {
	id := x.NameID(name)
	x.shadowed = append(x.shadowed, shadow{id, x.locals[id]})
	x.locals[id] = Local{true, value, x.Blocks}
}

// Declare makes an identifier a local that stands for value.
func (x *Extractor) Declare(name syntax.Node, value facts.ExprID) {
	if x.Label(name); name.Exists() {
		x.Bind(name.Bytes(), cmp.Or(value, x.callbackParameter(name)))
	}
}

// Local returns what a name stands for in the open function.
func (x *Extractor) Local(name syntax.Node) Local {
	id := x.NameID(name.Bytes())
	return x.locals[id]
}

// Refine changes what a local stands for. The change lasts to the end of the scope
// that declared the local.
func (x *Extractor) Refine(name syntax.Node, value facts.ExprID) {
	id := x.NameID(name.Bytes())
	x.locals[id].Value = value
}

// DeclareOuter says that a name is not local to the open function, whatever is
// assigned to it there.
func (x *Extractor) DeclareOuter(name syntax.Node) {
	x.Declare(name, facts.Unknown)
	x.locals[x.NameID(name.Bytes())].Declared = false
}

// Identifier evaluates a name.
func Identifier(x *Extractor, n syntax.Node) facts.ExprID {
	id := x.NameID(n.Bytes())
	if l := x.locals[id]; l.Declared {
		if x.Label(n); x.NamesDef(l.Value, n) {
			x.Found(n, l.Value)
		}
		return l.Value
	}
	value := x.Expr(facts.OpName, facts.Unknown, id)
	x.Found(n, value)
	return value
}

// NamesDef reports whether a local is the very definition that value refers to, as a
// nested function is. It is false for a variable that holds the definition, or an
// instance of it.
func (x *Extractor) NamesDef(value facts.ExprID, name syntax.Node) bool {
	e := x.Body.Exprs[value]
	return e.Op == facts.OpDef && name.TextIs(x.Defs[e.N].Name)
}

// UsedIdentifier evaluates a name that may be defined by another file with no
// import to say so.
func UsedIdentifier(x *Extractor, n syntax.Node) facts.ExprID {
	value := Identifier(x, n)
	if !x.Local(n).Declared {
		x.NoteUse(value)
	}
	return value
}

// NoteUse notes a dotted path for Header.Uses. It replaces the path that is one name
// shorter.
func (x *Extractor) NoteUse(path facts.ExprID) {
	u := pathUse{x.space, path}
	if _, seen := x.useIndex[u]; !seen {
		x.uses, x.useIndex[u] = append(x.uses, u), true
	}
	if e := x.Body.Exprs[path]; e.Op == facts.OpMember {
		x.useIndex[pathUse{x.space, e.X}] = false
	}
}

// isPath reports whether n is spelled as names with dots or colons between
// them, and does not start with a local.
func (x *Extractor) isPath(n syntax.Node) bool {
	start := n.Start()
	for !n.IsLeaf() {
		if !x.table.paths[n.Kind()] {
			return false
		}
		n = n.First()
	}
	return n.Exists() && n.Start() == start && !x.Local(n).Declared
}

// Member evaluates the selection of name from a value.
func (x *Extractor) Member(of facts.ExprID, name syntax.Node) facts.ExprID {
	if !name.Exists() {
		return facts.Unknown
	}
	value := x.Expr(facts.OpMember, of, x.NameID(name.Bytes()))
	x.Found(name, value)
	return value
}

// Selection handles "a.b", whose first and last children are a and b.
func Selection(x *Extractor, n syntax.Node) facts.ExprID {
	object, name := n.First(), n.Last()
	if object == name {
		return x.Visit(name)
	}
	return x.Select(n, x.Visit(object))
}

// Select evaluates n, which selects its last child from the value of.
func (x *Extractor) Select(n syntax.Node, of facts.ExprID) facts.ExprID {
	name := n.Last()
	if !name.IsLeaf() { // the name has type arguments, or a keyword before it
		x.VisitExcept(name, name.First())
		name = name.First()
	}
	value := x.Member(of, name)
	if x.table.Use != nil && value != facts.Unknown && x.isPath(n) {
		x.NoteUse(value)
	}
	return value
}

// Call records a call, and returns its result.
func (x *Extractor) Call(callee facts.ExprID, args syntax.Node) facts.ExprID {
	return x.CallWith(callee, args, args.ChildCount)
}

// CallWith is Call where the arguments are not just the children of args, as when
// a lambda follows the brackets.
func (x *Extractor) CallWith(callee facts.ExprID, args syntax.Node, count func() int) facts.ExprID {
	if op := x.Body.Exprs[callee].Op; facts.IsNamed(op) || op == facts.OpDef {
		c := facts.Call{Scope: x.scope(), Callee: callee}
		if x.scoping.Overloads {
			c.Args = count()
			if x.probe.Expr == callee && x.probe.End <= args.Start() && args.Parent().Contains(x.Cursor) {
				x.probe.Want = rule.CalledWith(c.Args)
			}
		}
		x.giveRole(callee, facts.Called, c.Args)
		if !x.calls[c] {
			x.Body.Calls, x.calls[c] = append(x.Body.Calls, c), true
		}
	}
	return x.throughCombinator(callee, args)
}

// Callee evaluates what is called. It gives Unknown for a local variable, because a
// local evaluates to its type, and calling the variable is no call of that type.
func (x *Extractor) Callee(n syntax.Node) facts.ExprID {
	value := x.Visit(n)
	if n.IsLeaf() && x.Local(n).Declared && !x.NamesDef(value, n) || n.IsLeaf() && !n.KindEndsIn("identifier") {
		return facts.Unknown
	}
	return value
}

// Invocation handles a call or a "new" whose callee is in the given field.
func Invocation(field string) Handler {
	return func(x *Extractor, n syntax.Node) facts.ExprID {
		function := n.Field(field)
		result := x.Call(x.Callee(function), n.Field("arguments"))
		x.VisitExcept(n, function)
		return result
	}
}

// Inherit records that the current type, which is Self, extends base.
func (x *Extractor) Inherit(base facts.ExprID) {
	if base != facts.Unknown && x.Self != facts.Unknown {
		// A base is named from outside the type that it is a base of.
		scope := x.scope()
		if x.InType() {
			scope = x.space
			if parent := x.Defs[x.Current].Parent; parent >= 0 {
				scope = facts.Scope(parent)
			}
		}
		x.giveRole(base, facts.Extended, len(x.Body.Bases))
		x.Body.Bases = append(x.Body.Bases, facts.Base{Scope: scope, Type: x.Self, Base: base})
	}
}
