package golang

import (
	"sextant/index/lang/internal/signature"
	"sextant/index/lang/internal/syntax"
)

func signatures() *signature.Rules {
	return &signature.Rules{
		Language:   "go",
		Overriding: signature.SameCount,
		Readers: map[string]func(*signature.Reader, syntax.Node){
			"type_spec": func(r *signature.Reader, n syntax.Node) { r.Open(n, n.Field("name").Text()) },

			"function_declaration method_declaration method_elem": readFunction,
			"call_expression":            readCall,
			"type_conversion_expression": readGenericCall,
		},
	}
}

func readFunction(r *signature.Reader, n syntax.Node) {
	f := signature.Form{Receiver: n.Kind() != "function_declaration", Types: signature.Text(n.Field("type_parameters"))}
	if f.Receiver {
		f.Add(signature.Parameter{})
	}
	f.Parameters = append(f.Parameters, readParameters(n.Field("parameters"))...)
	if result := n.Field("result"); result.Kind() == "parameter_list" {
		for _, p := range readParameters(result) {
			f.Types += p.Type + ","
		}
	} else if result.Exists() {
		f.Types += signature.Text(result) + ","
	}
	owner, _ := r.Owner()
	for d := range n.Field("receiver").Descendants {
		if d.Kind() == "type_identifier" {
			owner = d.Text()
			break
		}
	}
	r.FunctionOf(owner, n, n.Field("name"), n.Field("body"), f)
}

func readParameters(list syntax.Node) (parameters []signature.Parameter) {
	for n := range list.Children {
		p := signature.Parameter{Type: signature.Text(n.Field("type")), Variadic: n.Kind() == "variadic_parameter_declaration"}
		if !n.Field("name").Exists() {
			parameters = append(parameters, p)
		}
		for name := range n.Children {
			if name.FieldName() == "name" {
				p.Name = name.Text()
				parameters = append(parameters, p)
			}
		}
	}
	return parameters
}

func readCall(r *signature.Reader, n syntax.Node) {
	var c signature.Call
	callee, arguments := n.Field("function"), n.Field("arguments")
	if callee.Kind() == "selector_expression" {
		operand := callee.Field("operand")
		c.Qualifier, callee = operand.Field("field").Or(operand).Text(), callee.Field("field")
		if operand.Kind() == "parenthesized_expression" || operand.Kind() == "type_instantiation_expression" { // (*T).Method
			c.Through = signature.ThroughValueOrType
		}
	}
	for a := range arguments.Children {
		if a.Kind() == "variadic_argument" {
			c.Spread = true
		} else {
			c.Add("")
		}
	}
	c.MayExpand = arguments.ChildCount() == 1 && mayGiveSeveral(arguments.First())
	if callee.IsLeaf() {
		r.Call(n, callee, c)
	}
}

// readGenericCall reads f[T](x), which the grammar takes for a conversion.
func readGenericCall(r *signature.Reader, n syntax.Node) {
	if t := n.Field("type"); t.Kind() == "generic_type" {
		callee := t.Field("type")
		r.Call(n, callee.Field("name").Or(callee), signature.Call{Arguments: []string{""}, MayExpand: mayGiveSeveral(n.Field("operand"))})
	}
}

// mayGiveSeveral reports whether an only argument may be a call with several results, as in f(g()).
func mayGiveSeveral(argument syntax.Node) bool {
	switch argument.Kind() {
	case "call_expression":
		return !builtins()[argument.Field("function").Text()]
	case "type_conversion_expression":
		return argument.Field("type").Kind() == "generic_type"
	case "parenthesized_expression":
		return mayGiveSeveral(argument.First())
	}
	return false
}
