package cfamily

import (
	"bytes"
	"strings"

	"sextant/index/lang/internal/signature"
	"sextant/index/lang/internal/syntax"
)

// A signatureReader reads C or, if plus is set, C++.
type signatureReader struct{ plus bool }

func signatures(language string) *signature.Rules {
	s := signatureReader{plus: language == "cpp"}
	return &signature.Rules{
		Language: "c", Overloads: s.plus, Overriding: signature.SameCount,
		Readers: map[string]func(*signature.Reader, syntax.Node){
			"function_definition declaration field_declaration": s.readFunction,
			"class_specifier struct_specifier union_specifier":  s.readClass,
			"preproc_function_def":                              readMacro,
			"preproc_def":                                       readAlias,
			"using_declaration":                                 readUsing,
			"call_expression new_expression":                    readCall,
		},
	}
}

// copyConstructor is what every class has, without declaring it.
func copyConstructor() signature.Form {
	return signature.Form{Parameters: []signature.Parameter{{Name: "other"}}, Possible: true}
}

func (s signatureReader) readClass(r *signature.Reader, n syntax.Node) {
	if !n.Field("body").Exists() {
		return
	}
	name, _ := splitName(n.Field("name"))
	r.Type(n, name, signature.Type{Abstract: true, NeverConstructed: !s.plus}) // a class need not say that it is abstract
	if s.plus {
		r.ImplicitConstructor(copyConstructor())
	}
}

// splitName returns the last name in a::b::c<T>, and the one before that.
func splitName(n syntax.Node) (name syntax.Node, scope string) {
	for ; n.Kind() == "qualified_identifier"; n = n.Field("name") {
		scope = n.Field("scope").Field("name").Or(n.Field("scope")).Text()
	}
	if strings.HasPrefix(n.Kind(), "template_") {
		n = n.Field("name")
	}
	return n, scope
}

func (s signatureReader) readFunction(r *signature.Reader, n syntax.Node) {
	declared, declarator := declaredName(n.Field("declarator"))
	isPrototype := n.Kind() != "function_definition"
	owner, _ := r.Owner()
	// Inside a function, "A a(b);" declares a variable.
	if !declarator.Exists() || isPrototype && owner != "" && !r.InType() {
		return
	}
	// Only C++ goes by prototypes, and many of its headers are taken for C.
	s.plus = s.plus || isPrototype
	name, scope := splitName(declared)
	f := s.readParameters(declarator.Field("parameters"))
	f.Types = signature.Text(n.Field("type"), declarator.Child("type_qualifier"), declarator.Child("trailing_return_type")) +
		strings.Trim(string(n.Field("declarator").TextBefore(declarator)), " \t\r\n")
	f.Overrides, f.Prototype = declarator.Child("virtual_specifier").Exists(), isPrototype
	isLocal := scope == "" && (r.InType() || syntax.HasWord(n.TextBefore(declarator), "static") || inUnnamedNamespace(n))
	f.DefaultsElsewhere = s.plus && !isPrototype && !isLocal
	// What has no result and is no constructor is made by a macro, as a test is.
	f.Uncertain = f.Uncertain || !n.Field("type").Exists() && !name.TextIs(scope) && !name.TextIs(owner)
	body := n.Field("body")
	switch {
	case scope != "" && name.TextIs(scope):
		r.ImplicitConstructorOf(scope, copyConstructor())
		r.ConstructorOf(scope, n, scope, name.Start(), body, f)
	case r.InType() && name.TextIs(owner):
		r.Constructor(n, owner, name.Start(), body, f)
	case scope != "":
		r.FunctionOf(scope, n, name, body, f)
	default:
		r.Function(n, name, body, f)
	}
}

func inUnnamedNamespace(n syntax.Node) bool {
	for ; n.Exists(); n = n.Parent() {
		if n.Kind() == "namespace_definition" && !n.Field("name").Exists() {
			return true
		}
	}
	return false
}

func (s signatureReader) readParameters(list syntax.Node) (f signature.Form) {
	switch text := signature.Text(list); {
	case text == "(void)":
		return f
	case text == "()" && !s.plus: // before C23, this says nothing of the parameters
		f.Add(signature.Parameter{Variadic: true})
		return f
	}
	for p := range list.Children {
		name, _ := declaredName(p.Field("declarator"))
		t, _, _ := strings.Cut(signature.TextWithout(p, name), "=")
		f.Add(signature.Parameter{
			Name: name.Text(), Type: t, Optional: p.Field("default_value").Exists(), Variadic: strings.HasPrefix(p.Kind(), "variadic_"),
		})
		// An old-style definition checks no call, and a macro may stand for any parameters.
		mayBeMacro := p.Field("type").Kind() == "macro_type_specifier" || isMacro(p.Field("type")) && !name.Exists()
		f.Uncertain = f.Uncertain || p.Kind() == "identifier" || mayBeMacro
	}
	if s.plus && strings.HasSuffix(signature.Text(list), "...)") && !strings.HasPrefix(list.Last().Kind(), "variadic_") {
		f.Add(signature.Parameter{Variadic: true}) // this grammar gives the dots no node
	}
	return f
}

// readMacro reads a macro with parameters. Its argument may be empty, so M() passes one.
func readMacro(r *signature.Reader, n syntax.Node) {
	var f signature.Form
	list := strings.ReplaceAll(strings.Trim(signature.Text(n.Field("parameters")), "()"), `\`, "")
	for name := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
		name, isVariadic := strings.CutSuffix(name, "...")
		f.Add(signature.Parameter{Name: name, Variadic: isVariadic})
	}
	if len(f.Parameters) == 1 && f.Parameters[0].IsRequired() {
		f.Parameters[0].Optional = true
	}
	r.FunctionOf("", n, n.Field("name"), n.Field("value"), f)
}

// readAlias notes that a macro with no parameters may stand for another function.
func readAlias(r *signature.Reader, n syntax.Node) { r.UnknownFunction(n.Field("name").Text()) }

// readUsing notes the overloads or the constructors that "using Base::name" brings in.
func readUsing(r *signature.Reader, n syntax.Node) {
	name, scope := splitName(n.Last())
	r.UnknownFunction(name.Text())
	if r.InType() && name.TextIs(scope) {
		r.UnknownConstructor()
	}
}

func readCall(r *signature.Reader, n syntax.Node) {
	callee := n.Field("function").Or(n.Field("type"))
	name, _ := splitName(callee.Field("field").Or(callee))
	arguments := n.Field("arguments")
	if !name.IsLeaf() || arguments.Kind() != "argument_list" {
		return
	}
	// "::name" is written to get past a namesake, often to the system's function.
	c := signature.Call{Constructs: n.Kind() == "new_expression", Open: bytes.HasPrefix(callee.Bytes(), []byte("::"))}
	for a := range arguments.Children {
		if bytes.HasSuffix(a.Bytes(), []byte("...")) {
			c.Spread = true
			continue
		}
		c.Add("")
		// A macro's arguments are split at every comma outside round brackets.
		hasBareComma := bytes.ContainsRune(a.Bytes(), ',') && !a.IsText() && bytes.ContainsAny(a.Bytes(), "{<")
		c.MayExpand = c.MayExpand || hasBareComma || isMacro(a.Field("function").Or(a))
	}
	r.Call(n, name, c)
}

// isMacro reports whether a node is a name that is spelled as macros are.
func isMacro(n syntax.Node) bool {
	name := n.Bytes()
	return n.KindEndsIn("identifier") && len(name) > 1 && bytes.Equal(name, bytes.ToUpper(name))
}
