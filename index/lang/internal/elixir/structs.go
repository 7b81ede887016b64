package elixir

import (
	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

// This file reads the fields of structs and schemas, and their uses.

// fieldMark starts an atom, and so the name of a field in an expression.
const fieldMark = ":"

// defineStruct adds the fields in "defstruct [:a, b: 1]" to the open module.
func defineStruct(x *extract.Extractor, call syntax.Node) {
	list := call.Child("arguments")
	if list.First().Kind() == "list" {
		list = list.First()
	}
	for c := range list.Children {
		addAtomField(x, c, c)
	}
	for pair := range list.Child("keywords").Children {
		x.AddFieldAt(pair, pair.Start(), pair.Start()+len(keyName(pair)), facts.Field, facts.Declared, facts.Unknown)
	}
}

// fieldMacros declare a field in a schema.
var fieldMacros = lazy.Words(`belongs_to embeds_many embeds_one field has_many has_one many_to_many`)

// defineSchema adds the fields in the block of a schema to the open module.
func defineSchema(x *extract.Extractor, call syntax.Node) {
	for c := range call.Child("do_block").Children {
		if c.Kind() == "call" && fieldMacros()[c.First().Text()] {
			addAtomField(x, c, c.Child("arguments").First())
		}
	}
}

func addAtomField(x *extract.Extractor, n, atom syntax.Node) {
	if atom.Kind() == "atom" && x.InTypeBody() {
		x.AddFieldAt(n, atom.Start()+len(fieldMark), atom.End(), facts.Field, facts.Declared, facts.Unknown)
	}
}

// visitMap handles "%Module{key: value}" and "%{variable | key: value}".
func visitMap(x *extract.Extractor, n syntax.Node) facts.ExprID {
	t, content := structIn(x, n), n.Child("map_content")
	keywords := content.Child("keywords")
	if operator(content.First()) == "|" {
		keywords = content.First().Child("keywords")
	}
	for pair := range keywords.Children {
		x.KeyAt(t, pair.Start(), pair.Start()+len(keyName(pair)))
	}
	return x.VisitChildren(n)
}

// structIn returns the module of the struct that a literal or a variable is known to be.
func structIn(x *extract.Extractor, n syntax.Node) facts.ExprID {
	switch update := n.Child("map_content").First(); {
	case n.Kind() == "identifier":
		return x.Local(n).Value
	case n.Kind() != "map":
	case n.Child("struct").Exists():
		return moduleNamed(x, moduleName(x, n.Child("struct").First()), facts.OpName)
	case operator(update) == "|":
		return structIn(x, update.First())
	}
	return facts.Unknown
}

// visitMatch handles "a = b". A variable on one side is the struct that the other is.
func visitMatch(x *extract.Extractor, n syntax.Node) {
	left, right := n.First(), n.Last()
	leftStruct, rightStruct := structIn(x, left), structIn(x, right)
	x.Visit(right)
	x.Visit(left)
	switch {
	case left.Kind() == "identifier":
		x.Declare(left, rightStruct)
	case right.Kind() == "identifier" && leftStruct != facts.Unknown:
		x.Declare(right, leftStruct)
	}
}

// visitStabClause handles "pattern -> body", whose variables end with it.
func visitStabClause(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.InScope(func() { x.VisitChildren(n) })
	return facts.Unknown
}

// forgetRebound forgets which struct a variable is if it stands in a pattern, and so is bound anew.
func forgetRebound(x *extract.Extractor, variable syntax.Node) {
	if x.Local(variable).Value == facts.Unknown {
		return
	}
	for n := variable; n.Exists() && n.Kind() != "call" && n.Kind() != "body" && n.Kind() != "do_block"; n = n.Parent() {
		parent := n.Parent()
		if op := operator(parent); n.FieldName() == "left" && (op == "=" || op == "<-" || parent.Kind() == "stab_clause") {
			x.Declare(variable, facts.Unknown)
			return
		}
	}
}
