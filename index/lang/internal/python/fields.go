package python

import (
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

// declareVariable declares a name that is assigned outside any function. In a class it
// is an attribute, which a dataclass or a model takes as a keyword argument.
func declareVariable(x *extract.Extractor, n, name syntax.Node, value func() facts.ExprID) {
	switch {
	case !x.InTypeBody():
		x.DeclareVariable(n, name, variableKind(name.Text()), value)
		return
	case isInEnum(n) && !strings.HasPrefix(name.Text(), "_"):
		x.AddField(n, name, facts.EnumMember, facts.Declared, value())
	default:
		x.AddField(n, name, facts.Field, facts.Memberwise, value())
	}
	if n.Field("right").Exists() {
		markAttribute(x, name, facts.Unknown)
	}
}

// isInEnum reports whether a statement is in a class whose base is named like an enum's.
func isInEnum(n syntax.Node) bool {
	for base := range n.Parent().Parent().Parent().Field("superclasses").Children {
		for _, ending := range [...]string{"Enum", "Flag", "Choices"} {
			if base.Kind() != "keyword_argument" && strings.HasSuffix(base.Text(), ending) {
				return true
			}
		}
	}
	return false
}

// fieldTakers are the usual names of functions whose keyword arguments are fields.
var fieldTakers = lazy.Words(`
	_replace cls create evolve exclude filter filter_by get get_or_create model_construct replace update update_or_create`)

// visitKeyword handles the name of a keyword argument in a call of function, whose value
// is callee. "Model.objects.filter(name=...)" names a field of the model.
func visitKeyword(x *extract.Extractor, function syntax.Node, callee facts.ExprID, keyword syntax.Node) {
	if !fieldTakers()[string(function.Last().Or(function).Bytes())] {
		x.Argument(callee, keyword)
		return
	}
	switch e := x.Body.Exprs[callee]; {
	case function.TextIs("cls") && x.Self != facts.Unknown:
		x.Argument(x.Self, keyword)
	case e.Op == facts.OpMember && x.Body.LastName(e.X) == "objects":
		x.FieldArgument(x.Body.Exprs[e.X].X, keyword)
	default:
		x.FieldArgument(facts.Unknown, keyword)
	}
}

// visitClassPattern handles "case Point(x=0)".
func visitClassPattern(x *extract.Extractor, n syntax.Node) facts.ExprID {
	class := x.Visit(n.First())
	for c := n.First().Next(); c.Exists(); c = c.Next() {
		if keyword := c.Child("keyword_pattern"); keyword.Exists() {
			x.Key(class, keyword.First())
			x.VisitExcept(keyword, keyword.First())
		} else {
			x.Visit(c)
		}
	}
	return facts.Unknown
}

// visitDottedName handles a name in a pattern. Without a dot it captures, unless it is a class.
func visitDottedName(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if n.ChildCount() == 1 && x.Blocks > 0 && n.Parent().Kind() != "class_pattern" {
		x.Declare(n.First(), facts.Unknown)
		return facts.Unknown
	}
	value := x.Visit(n.First())
	for c := n.First().Next(); c.Exists(); c = c.Next() {
		value = x.Member(value, c)
	}
	return value
}

// visitSplatPattern handles the "*rest" of a case, which captures as a bare name does.
func visitSplatPattern(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if x.Blocks > 0 {
		return extract.DeclareAll(x, n)
	}
	return facts.Unknown
}
