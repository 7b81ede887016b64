package python

import (
	"bytes"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/signature"
	"sextant/index/lang/internal/syntax"
)

func signatures() *signature.Rules {
	return &signature.Rules{
		Language: "python",
		Readers: map[string]func(*signature.Reader, syntax.Node){
			"class_definition":             readClass,
			"function_definition":          readFunction,
			"assignment":                   readRebinding,
			"import_from_statement":        readImported,
			"call":                         readCall,
			"with_statement try_statement": skipExpectedErrors,
		},
	}
}

// plainDecorators are those of the standard library that keep the parameters as they are.
var plainDecorators = lazy.Words(`abstractmethod asynccontextmanager cache classmethod contextmanager dataclass
	deprecated final lru_cache no_type_check overload override runtime_checkable staticmethod total_ordering`)

// decorators returns the decorators of a definition by their last names, and reports
// whether all of them are plain.
func decorators(n syntax.Node) (byName map[string]syntax.Node, plain bool) {
	byName, plain = map[string]syntax.Node{}, true
	for d := n.Previous(); d.Exists() && n.Parent().Kind() == "decorated_definition"; d = d.Previous() {
		if !d.IsComment() {
			name := facts.LastName(d.First().Field("function").Or(d.First()).Text())
			byName[name], plain = d, plain && plainDecorators()[name]
		}
	}
	return byName, plain
}

func readClass(r *signature.Reader, n syntax.Node) {
	name, bases := n.Field("name"), n.Field("superclasses")
	decorated, plain := decorators(n)
	t := signature.Type{Generated: !plain}
	for base := range bases.Children {
		// A metaclass answers the call, and an enum's looks up a member.
		text := signature.Text(base)
		isMetaclass := strings.HasPrefix(text, "metaclass=") && !strings.HasSuffix(text, "ABCMeta")
		t.Generated = t.Generated || isMetaclass || strings.HasSuffix(text, "Enum") || strings.HasSuffix(text, "Flag")
	}
	dataclass, isDataclass := decorated["dataclass"]
	if bases.IsLeaf() && !isDataclass {
		t.Implicit = &signature.Form{}
	}
	r.Type(n, name, t)
	switch {
	case definesInit(n.Field("body")):
	case isDataclass && bases.IsLeaf():
		options := signature.Text(dataclass)
		f := readFields(n.Field("body"), strings.Contains(options, "kw_only=True"))
		f.Uncertain = f.Uncertain || strings.Contains(options, "init=") || strings.Contains(options, "**")
		r.PrimaryConstructor(n, name, f)
	case bases.ChildCount() == 1 && facts.LastName(bases.First().Text()) == "NamedTuple":
		r.PrimaryConstructor(n, name, readFields(n.Field("body"), false))
	}
}

func definesInit(body syntax.Node) bool {
	for c := range body.Children {
		if c.Field("definition").Or(c).Field("name").TextIs("__init__") {
			return true
		}
	}
	return false
}

// readFields returns the constructor that a class gets from its annotated attributes.
func readFields(body syntax.Node, keywordOnly bool) (f signature.Form) {
	for statement := range body.Children {
		field := statement.First()
		annotation, value := field.Field("type"), field.Field("right")
		switch {
		case statement.Kind() == "if_statement":
			f.Uncertain = true
		case field.Kind() != "assignment" || !annotation.Exists() || signature.HasWord(annotation.Bytes(), "ClassVar"):
		case signature.HasWord(annotation.Bytes(), "KW_ONLY"):
			keywordOnly = true
		default:
			p := signature.Parameter{Name: field.First().Text(), Type: signature.Text(annotation), Passing: signature.ByPositionOrName, Optional: value.Exists()}
			if keywordOnly {
				p.Passing = signature.ByName
			}
			if facts.LastName(value.Field("function").Text()) == "field" {
				p.Optional = signature.HasWord(value.Bytes(), "default", "default_factory")
				f.Uncertain = f.Uncertain || signature.HasWord(value.Bytes(), "init", "kw_only")
			}
			f.Add(p)
		}
	}
	return f
}

func readFunction(r *signature.Reader, n syntax.Node) {
	name, body := n.Field("name"), n.Field("body")
	decorated, plain := decorators(n)
	f := readParameters(n.Field("parameters"))
	f.Types, f.Uncertain = signature.Text(n.Field("type_parameters"), n.Field("return_type")), !plain
	// Only an override of such a method is ever run, and it may take anything.
	if only := body.Last(); only.Kind() == "raise_statement" && body.ChildCount() <= 2 && signature.HasWord(only.Bytes(), "NotImplementedError") {
		f.Open = true
	}
	if signature.HasWord(n.TextBefore(name), "async") {
		f.Types += " async"
	}
	_, isStatic := decorated["staticmethod"]
	_, isOfClass := decorated["classmethod"]
	if r.InType() && !isStatic && len(f.Parameters) > 0 && !f.Parameters[0].Variadic && f.Parameters[0].Passing != signature.ByName {
		if f.Receiver = !isOfClass; isOfClass {
			f.Parameters = f.Parameters[1:]
		}
	}
	switch {
	case r.InType() && name.TextIs("__init__"):
		r.Constructor(n, "__init__", name.Start(), body, f)
		return
	case r.InType() && name.TextIs("__new__"): // it may return an object that is not initialised
		r.UnknownConstructor()
		f.Uncertain = true
	case name.TextIs("__init_subclass__"), name.TextIs("__class_getitem__"): // class methods that do not say so
		f.Uncertain = true
	}
	r.Function(n, name, body, f)
}

func readParameters(list syntax.Node) (f signature.Form) {
	passing := signature.ByPositionOrName
	for n := range list.Children {
		target := n
		if n.KindEndsIn("_parameter") {
			target = n.First()
		}
		p := signature.Parameter{
			Name: strings.TrimLeft(target.Text(), "* "), Type: signature.Text(n.Field("type")),
			Passing: passing, Optional: n.Field("value").Exists(),
		}
		switch target.Kind() {
		case "positional_separator":
			for i := range f.Parameters {
				f.Parameters[i].Passing = signature.ByPosition
			}
			continue
		case "keyword_separator":
			passing = signature.ByName
			continue
		case "list_splat_pattern":
			p.Variadic, p.Passing, passing = true, signature.ByPosition, signature.ByName
		case "dictionary_splat_pattern":
			p.Variadic, p.Passing = true, signature.ByName
		}
		f.Add(p)
	}
	return f
}

// readRebinding notes that a function's name may be given another value, as in
// "pay = logged(pay)".
func readRebinding(r *signature.Reader, n syntax.Node) {
	switch target := n.Field("left"); {
	case target.Kind() != "identifier" || !n.Field("right").Exists():
	case r.InType() && target.TextIs("__init__"):
		r.UnknownConstructor()
	default:
		r.UnknownFunction(target.Text())
	}
}

// readImported notes the names that an import binds, which a definition may only stand in for.
func readImported(r *signature.Reader, n syntax.Node) {
	for name := range n.Children {
		if name.FieldName() == "name" {
			r.UnknownFunction(name.Field("alias").Or(name).Text())
		}
	}
}

func readCall(r *signature.Reader, n syntax.Node) {
	callee, arguments := n.Field("function"), n.Field("arguments")
	if callee.Kind() == "list_splat" { // the grammar binds the star of [*f()] too tightly
		callee = callee.First()
	}
	c := signature.Call{Through: signature.ThroughValueOrType}
	if callee.Kind() == "attribute" {
		object := callee.Field("object")
		c.Qualifier, callee = object.Field("attribute").Or(object).Text(), callee.Field("attribute")
		// super(Base, self) may skip the ancestor to which the graph binds the call.
		c.Open = object.Field("function").TextIs("super") && !object.Field("arguments").IsLeaf()
		if !mayBeClass(c.Qualifier) {
			c.Through = signature.ThroughValue
		}
	}
	if arguments.Kind() == "generator_expression" {
		c.Add("")
		arguments = n.Absent()
	}
	for a := range arguments.Children {
		switch {
		case bytes.HasPrefix(a.Bytes(), []byte("*")):
			c.Spread = true
		case a.Kind() == "keyword_argument":
			c.Add(a.Field("name").Text())
		default:
			c.Add("")
		}
	}
	if callee.Kind() == "identifier" {
		r.Call(n, callee, c)
	}
}

// mayBeClass reports whether what stands before a method's name may be a class, so that
// the instance is among the arguments.
func mayBeClass(qualifier string) bool {
	if strings.HasSuffix(qualifier, ")") {
		return strings.HasPrefix(qualifier, "type(") || strings.HasPrefix(qualifier, "super(") && strings.HasSuffix(qualifier, "cls)")
	}
	return facts.StartsUpper(strings.TrimLeft(qualifier, "*_")) || qualifier == "__class__" ||
		strings.HasSuffix(qualifier, "cls") || strings.HasSuffix(qualifier, "class") || strings.HasSuffix(qualifier, "klass")
}

// skipExpectedErrors leaves out the code that expects a call not to fit: a test of that,
// or a fallback to an older signature.
func skipExpectedErrors(r *signature.Reader, n syntax.Node) {
	for c := range n.Children {
		if (c.Kind() == "with_clause" && signature.HasWord(c.Bytes(), "TypeError")) ||
			(c.Kind() == "except_clause" && signature.HasWord(c.TextBefore(c.Last()), "TypeError")) {
			r.Skip()
		}
	}
}
