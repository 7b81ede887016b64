package ruby

import (
	"bytes"
	"slices"
	"strings"

	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/signature"
	"sextant/index/lang/internal/syntax"
)

func signatures() *signature.Rules {
	return &signature.Rules{
		Language: "ruby", DefaultsAnywhere: true, Match: match,
		Readers: map[string]func(*signature.Reader, syntax.Node){
			"class module":            readType,
			"method singleton_method": readMethod,
			"call":                    readCall,
			"identifier":              readBareCall,
			"alias":                   readAlias,
			"unary":                   skipDefined,
			"undef":                   func(r *signature.Reader, _ syntax.Node) { r.Skip() },
		},
	}
}

// match adds that a method with no keyword parameters takes keywords as one more
// argument, a hash.
func match(c signature.Call, f signature.Form) (signature.Fit, string) {
	first := slices.IndexFunc(c.Arguments, func(name string) bool { return name != "" })
	if first >= 0 && !slices.ContainsFunc(f.Parameters, func(p signature.Parameter) bool { return p.Passing == signature.ByName }) {
		c.Arguments = make([]string, first+1)
	}
	return signature.Match(c, f)
}

func readType(r *signature.Reader, n syntax.Node) {
	name := n.Field("name")
	r.Type(n, name.Field("name").Or(name), signature.Type{})
}

// plainWrappers take a method's definition, and leave its parameters as they are.
var plainWrappers = lazy.Words(`helper_method module_function private private_class_method protected public public_class_method ruby2_keywords`)

func readMethod(r *signature.Reader, n syntax.Node) {
	name, body := n.Field("name"), n.Field("body")
	var f signature.Form
	for p := range n.Field("parameters").Children {
		parameter := signature.Parameter{Name: p.Field("name").Or(p).Text(), Optional: p.Field("value").Exists()}
		switch p.Kind() {
		case "block_parameter", "hash_splat_nil": // any method may be given a block
			continue
		case "keyword_parameter":
			parameter.Passing = signature.ByName
		case "splat_parameter", "forward_parameter":
			parameter.Name, parameter.Variadic = p.Field("name").Text(), true
		case "hash_splat_parameter":
			parameter.Name, parameter.Variadic, parameter.Passing = p.Field("name").Text(), true, signature.ByName
		}
		f.Add(parameter)
	}
	f.Uncertain = n.Parent().Kind() == "argument_list" && !plainWrappers()[n.Parent().Parent().Field("method").Text()]
	if name.TextIs("initialize") {
		r.Constructor(n, "initialize", name.Start(), body, f)
		return
	}
	if name.TextIs("new") { // it takes the place of the one that calls initialize
		r.UnknownConstructor()
	}
	r.Function(n, name, body, f)
}

// readAlias notes that a name now stands for another method.
func readAlias(r *signature.Reader, n syntax.Node) {
	r.UnknownFunction(strings.TrimPrefix(n.Field("name").Text(), ":"))
	r.Skip()
}

func skipDefined(r *signature.Reader, n syntax.Node) {
	if signature.HasWord(n.TextBefore(n.First()), "defined") {
		r.Skip()
	}
}

// readBareCall reads a name on its own, which calls a method unless it is a local.
func readBareCall(r *signature.Reader, n syntax.Node) {
	if field := n.FieldName(); field != "method" && field != "name" && (field != "left" || n.Parent().Kind() == "binary") {
		r.Call(n, n, signature.Call{})
	}
}

func readCall(r *signature.Reader, n syntax.Node) {
	name, receiver, arguments := n.Field("method"), n.Field("receiver"), n.Field("arguments")
	if name.TextIs("alias_method") || name.TextIs("define_method") {
		r.UnknownFunction(strings.TrimPrefix(arguments.First().Unquoted(), ":"))
	}
	if expectsArgumentError(n) {
		r.Skip()
		return
	}
	// An assignment calls a setter. A bare "new" may make an instance of a subclass.
	isAssigned := n.FieldName() == "left" && n.Parent().KindEndsIn("assignment") || n.Parent().Kind() == "left_assignment_list"
	c := signature.Call{Constructs: name.Kind() == "super" || name.TextIs("new") && (receiver.Kind() == "constant" || receiver.Kind() == "scope_resolution")}
	for a := range arguments.Children {
		switch key := a.Field("key"); {
		case a.Kind() == "block_argument" || a.Kind() == "heredoc_body":
		case key.Kind() == "hash_key_symbol" || key.Kind() == "simple_symbol":
			c.Add(strings.TrimPrefix(key.Text(), ":"))
		case key.Kind() == "string" && bytes.Contains(key.TextBetween(a.Field("value")), []byte("=>")):
			c.Add(key.Text())
		case a.Kind() == "pair" || a.KindEndsIn("splat_argument") || a.Kind() == "forward_argument":
			c.Spread = true
		default:
			c.Add("")
		}
	}
	if isAssigned || name.Kind() == "super" && (!arguments.Exists() || !inDeclaredType(r)) {
		return
	}
	r.Call(n, name, c)
	if c.Constructs && receiver.Exists() { // the graph has this call at the name of the class
		r.Call(n, receiver.Field("name").Or(receiver), c)
	}
}

// inDeclaredType reports whether the open method is written directly in a class, and not in
// a block such as that of Class.new, where it has other ancestors.
func inDeclaredType(r *signature.Reader) bool {
	_, method := r.Owner()
	return method.Parent().Parent().Kind() == "class"
}

// expectsArgumentError reports whether a call is a test that its block raises that error.
func expectsArgumentError(n syntax.Node) bool {
	hasBlock := n.Field("block").Exists() || n.Field("receiver").Field("block").Exists() || n.Field("receiver").Kind() == "lambda"
	return hasBlock && signature.HasWord(n.Field("arguments").Bytes(), "ArgumentError")
}
