package extract

import (
	"bytes"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

// This file gives a type to what a container hands out. The containers of all languages are asked
// in much the same words, and their own signatures are generic or out of sight.

var (
	// askedFor matches the class that follows the function's name: as a type argument, or as the
	// first argument in any language's spelling.
	askedFor = lazy.Regexp(`^(?:<([\w.]+)>|\(\s*(?:typeof\()?([\w.]+?)(?:\.class|::class(?:\.java)?|\.self)?\s*[,)])`)
	// container matches the end of a receiver that is named like a container.
	container = lazy.Regexp(`(?i)(?:container|injector|locator|resolver|provider|services|context|koin|kernel|testbed|module(?:ref)?|\bapp|\bdi|\bioc)(?:\(\w*\))?[?!]*\s*\.\s*$`)
)

// OrService returns result, which is that of a call whose last name is function. If the call asks a
// container for a class, the result falls back on an instance of that.
func (x *Extractor) OrService(result facts.ExprID, call, function syntax.Node) facts.ExprID {
	const reach = 120 // bytes on either side of the name; chosen by eye
	if !call.Contains(function.Start()) || !function.Exists() {
		return result
	}
	switch string(function.Bytes()) {
	case "inject", "useService", "useInjection", "getBean",
		"GetService", "GetRequiredService", "GetKeyedService", "GetRequiredKeyedService",
		"koinInject", "viewModel", "viewModels", "activityViewModels", "hiltViewModel", "koinViewModel":
	case "get", "Get", "resolve", "Resolve", "make", "getInstance", "GetInstance":
		// Maps and promises have these too.
		receiver, rest := x.Text[max(call.Start(), function.Start()-reach):function.Start()], x.Text[function.End():call.End()]
		isKoin := len(receiver) == 0 && bytes.HasSuffix(rest, []byte(">()"))
		if !isKoin && (!isAskedForClass(rest) || !container().Match(receiver)) {
			return result
		}
	default:
		return result
	}
	m := askedFor().FindSubmatch(x.Text[function.End():min(call.End(), function.End()+reach)])
	if m == nil {
		return result
	}
	path := string(m[1]) + string(m[2])
	names := strings.Split(path, ".")
	if !facts.StartsUpper(facts.LastName(path)) && !strings.HasSuffix(path, "Key") || x.LocalNamed(names[0]).Declared {
		return result
	}
	class := x.Named(facts.OpName, names[0])
	for _, name := range names[1:] {
		class = x.Expr(facts.OpMember, class, x.NameID([]byte(name)))
	}
	if result == facts.Unknown {
		return x.Result(class)
	}
	return x.Expr(facts.OpElse, result, int32(x.Result(class)))
}

// isAskedForClass is a quick test that spares most calls the patterns: an argument with a quote or
// a digit first is no class.
func isAskedForClass(arguments []byte) bool {
	return len(arguments) > 2 && arguments[1] >= 'A' && arguments[1] != '`'
}
