package dart

import (
	"cmp"
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

// The graph does not carry type arguments into a library's generics. This file says how types
// flow through the usual ones: those of Flutter, and of the libraries that hold an app's state.

// heldBy gives the member through which the heirs of a class reach a value of its last type
// argument, or "".
func heldBy(class string) string {
	switch class {
	case "State", "ConsumerState":
		return "widget"
	case "Bloc", "Cubit", "Notifier", "StateNotifier", "ReduxNotifier":
		return "state"
	case "ValueNotifier":
		return "value"
	case "GetView":
		return "controller"
	}
	return ""
}

// finders return a value of the type that they are asked for, from a context or a container of services.
var finders = lazy.Words(`get find of maybeOf read watch getIt locator sl inject instance I
	dependOnInheritedWidgetOfExactType findAncestorStateOfType findAncestorWidgetOfExactType`)

// A provider is taken for an object with these two members. No code can spell the first.
const (
	providedValue    = "provided value"
	providedNotifier = "notifier"
)

// libraryResult returns what a call gives if it is a library's, or Unknown. first is the value
// of its first argument.
func libraryResult(x *extract.Extractor, callee operand, first facts.ExprID) facts.ExprID {
	name := callee.name.Text()
	member := func(name string) facts.ExprID { return x.Expr(facts.OpMember, first, x.NameID([]byte(name))) }
	switch isGeneric := callee.argument != facts.Unknown; {
	case isGeneric && finders()[name]:
		return instanceOf(x, callee.argument)
	case (name == "read" || name == "watch") && x.Body.LastName(first) == providedNotifier:
		return instanceOf(x, first)
	case name == "read" || name == "watch":
		return member(providedValue)
	case name == "notifier":
		return member(providedNotifier)
	case isTypeName(name) && strings.HasSuffix(name, "Provider"):
		value := cmp.Or(callee.argument, x.Result(first))
		if strings.Contains(name, "Future") || strings.Contains(name, "Stream") || strings.Contains(name, "Async") {
			value = x.List(value)
		}
		entry := func(name string, t facts.ExprID) facts.ExprID {
			return x.Expr(facts.OpEntry, t, x.NameID([]byte(name)))
		}
		return x.Both(entry(providedValue, value), entry(providedNotifier, cmp.Or(callee.firstArgument, x.Result(first))))
	case isGeneric && (name == "whereType" || name == "cast" || x.Instantiate(callee.value, callee.argument) != callee.value):
		return x.List(callee.argument)
	}
	return facts.Unknown
}

// builderArgument returns what is expected of "builder:" in a call such as "Consumer<Cart>(…)",
// or Unknown. That is a pair of the context and the value that the builder is given.
func builderArgument(x *extract.Extractor, callee operand, label syntax.Node) facts.ExprID {
	if callee.argument == facts.Unknown || !label.TextIs("builder") && !label.TextIs("listener") {
		return facts.Unknown
	}
	value := instanceOf(x, callee.argument)
	if callee.name.TextIs("FutureBuilder") || callee.name.TextIs("StreamBuilder") {
		value = x.List(callee.argument)
	}
	return x.Expr(facts.OpPair, facts.Unknown, int32(value))
}

// builtValue takes the value out of such a pair. For anything else it returns Unknown.
func builtValue(x *extract.Extractor, expected facts.ExprID) facts.ExprID {
	if e := x.Body.Exprs[expected]; e.Op == facts.OpPair {
		return facts.ExprID(e.N)
	}
	return facts.Unknown
}
