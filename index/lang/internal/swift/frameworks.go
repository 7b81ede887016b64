package swift

import (
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// argumentType returns the type that Apple's frameworks expect of an argument, for
// the few types that apps commonly extend. Code then writes only ".font(.brand)".
func argumentType(x *extract.Extractor, function, argument syntax.Node) facts.ExprID {
	if value := argument.Field("value").Bytes(); len(value) == 0 || value[0] != '.' && value[0] != '\\' {
		return facts.Unknown
	}
	method, label := function.Last().First().Or(function).Text(), argument.Field("name").Text()
	switch method + ":" + label {
	case "environment:":
		if !argument.Previous().Exists() {
			return libraryType(x, "EnvironmentValues")
		}
	case "font:":
		return libraryType(x, "Font")
	case "background:", "fill:", "foregroundColor:", "foregroundStyle:", "tint:":
		return libraryType(x, "Color")
	case "padding:", "frame:width", "frame:minWidth", "frame:maxWidth", "frame:height", "frame:minHeight", "frame:maxHeight",
		"HStack:spacing", "VStack:spacing", "LazyHStack:spacing", "LazyVStack:spacing":
		return libraryType(x, "CGFloat")
	case "post:name", "publisher:for", "addObserver:name", "addObserver:forName":
		return libraryType(x, "Notification.Name")
	}
	return facts.Unknown
}

// libraryType makes the expression for a type that the code does not spell.
func libraryType(x *extract.Extractor, dotted string) facts.ExprID {
	op, t := facts.OpTypeName, facts.Unknown
	for name := range strings.SplitSeq(dotted, ".") {
		op, t = facts.OpMember, x.Expr(op, t, x.NameID([]byte(name)))
	}
	return t
}
