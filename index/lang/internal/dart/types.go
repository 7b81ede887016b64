package dart

import (
	"slices"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// instanceOf returns the expression for a value of a type. The facts do not usually tell the two
// apart, but "Result.error" may be a constructor where "result.error" is a field.
func instanceOf(x *extract.Extractor, t facts.ExprID) facts.ExprID {
	if t == facts.Unknown {
		return t
	}
	return x.Element(x.List(t))
}

// typeOf returns the child that gives the type of a declaration, which may have none.
func typeOf(n syntax.Node) syntax.Node {
	for c := range n.Children {
		switch c.Kind() {
		case "type", "function_type", "record_type":
			return c
		case "name", "variable":
			return n.Absent()
		}
	}
	return n.Absent()
}

func visitNamedType(x *extract.Extractor, n syntax.Node) facts.ExprID {
	base, argument := splitType(x, n)
	if !n.Child("type_arguments").Exists() && !n.First().TextIs("List") {
		return base
	}
	return x.Instantiate(base, argument)
}

// splitType evaluates the name of a type, and the last of its arguments.
func splitType(x *extract.Extractor, n syntax.Node) (base, argument facts.ExprID) {
	argument = extract.LastChild(x, n.Child("type_arguments"))
	switch first := n.First(); {
	case n.Kind() != "type":
		return x.Visit(n), facts.Unknown
	case first.Kind() != "identifier" || first.TextIs("void") || first.TextIs("dynamic"):
		return facts.Unknown, argument
	case first.Next().Kind() == "identifier": // after the prefix of an import
		prefix := x.Named(facts.OpName, first.Text())
		x.Found(first, prefix)
		return x.Member(prefix, first.Next()), argument
	case x.Local(first).Declared: // a type parameter, which stands for its bound
		return extract.Identifier(x, first), argument
	default:
		base = x.Named(facts.OpTypeName, first.Text())
		x.Found(first, base)
		return base, argument
	}
}

func visitFunctionType(x *extract.Extractor, n syntax.Node) (result facts.ExprID) {
	x.InBlock(func() {
		x.Visit(n.Child("type_parameters"))
		result = x.Visit(typeOf(n))
		x.VisitExcept(n, typeOf(n), n.Child("type_parameters"))
	})
	return x.Returning(result)
}

// visitRecordType gives a record the members that it names.
func visitRecordType(x *extract.Extractor, n syntax.Node) (record facts.ExprID) {
	x.InBlock(func() {
		for parameter := range parametersIn(n.First()) {
			if value := x.Visit(parameter); parameter.Parent().Kind() == "named" {
				record = x.Both(record, x.Entry(parameter.Child("name"), value))
			}
		}
	})
	return record
}

// parametersIn yields those of a list, the optional and the named ones too.
func parametersIn(list syntax.Node) func(yield func(syntax.Node) bool) {
	return func(yield func(syntax.Node) bool) {
		for c := range list.Children {
			if c.Kind() == "parameter" && !yield(c) {
				return
			}
			for inner := range c.Children {
				if inner.Kind() == "parameter" && !yield(inner) {
					return
				}
			}
		}
	}
}

func visitTypeParameter(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name := n.Child("name")
	x.Declare(name, facts.Unknown) // its bound may name it
	x.Declare(name, x.Visit(name.Next()))
	return facts.Unknown
}

// visitBases records those of the open type, in the order in which a member is sought in them.
func visitBases(x *extract.Extractor, n syntax.Node) {
	mixins := slices.Collect(n.Child("mixins").Children)
	slices.Reverse(mixins)
	for _, t := range slices.AppendSeq(slices.AppendSeq(mixins, n.Child("superclass").Children), n.Child("interfaces").Children) {
		base, argument := splitType(x, t)
		x.Inherit(base)
		if member := heldBy(x.Body.LastName(base)); member != "" && argument != facts.Unknown {
			x.ImplyField(member, argument)
		}
	}
}

// typeAgain evaluates the name of a type that has been visited, and mentions nothing.
func typeAgain(x *extract.Extractor, t syntax.Node) facts.ExprID {
	switch first := t.First(); {
	case t.Kind() != "type" || x.Local(first).Declared:
		return facts.Unknown
	case first.Next().Kind() == "identifier":
		return x.Expr(facts.OpMember, x.Named(facts.OpName, first.Text()), x.NameID(first.Next().Bytes()))
	default:
		return x.Named(facts.OpTypeName, first.Text())
	}
}
