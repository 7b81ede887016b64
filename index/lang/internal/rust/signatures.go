package rust

import (
	"bytes"
	"strings"

	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/signature"
	"sextant/index/lang/internal/syntax"
)

func signatures() *signature.Rules {
	return &signature.Rules{
		Language: "rust", ValuesNeedReceiver: true, Overriding: signature.SameCount,
		Readers: map[string]func(*signature.Reader, syntax.Node){
			"impl_item trait_item mod_item":         openScope,
			"struct_item":                           readStruct,
			"function_item function_signature_item": readFunction,
			"call_expression":                       readCall,
			"macro_invocation":                      readMacro,
		},
	}
}

// plainAttributes are the attributes, by their last names, that keep an item's parameters as
// they are. Any other may be a macro that rewrites them.
var plainAttributes = lazy.Words(`allow async_trait automatically_derived cfg cfg_attr cold deny deprecated derive doc expect export_name
	forbid inline instrument link link_name link_section must_use no_mangle non_exhaustive repr serde skip target_feature track_caller unsafe warn`)

// attributeName has the last name of an attribute's path as its group.
var attributeName = lazy.Regexp(`^#\[\s*(?:\w*::)*(\w+)`)

// mayBeRewritten reports whether an item has an attribute that is not plain.
func mayBeRewritten(item syntax.Node) bool {
	for a := item.Previous(); a.Kind() == "attribute_item" || a.IsComment(); a = a.Previous() {
		if m := attributeName().FindSubmatch(a.Bytes()); !a.IsComment() && (m == nil || !plainAttributes()[string(m[1])]) {
			return true
		}
	}
	return false
}

func openScope(r *signature.Reader, n syntax.Node) {
	name := n.Field("name").Or(n.Field("type"))
	r.Open(n, name.Field("type").Or(name).Text())
}

// readStruct reads a tuple struct, whose name is a function too.
func readStruct(r *signature.Reader, n syntax.Node) {
	name, fields := n.Field("name"), n.Field("body")
	if fields.Kind() != "ordered_field_declaration_list" {
		return
	}
	f := signature.Form{Uncertain: mayBeRewritten(n)}
	for c := range fields.Children {
		if f.Uncertain = f.Uncertain || isCondition(c); c.FieldName() == "type" {
			f.Add(signature.Parameter{Type: signature.Text(c)})
		}
	}
	r.Type(n, name, signature.Type{})
	r.PrimaryConstructor(fields, name, f)
}

// isCondition reports whether a node makes what follows it depend on the build.
func isCondition(n syntax.Node) bool {
	return n.Kind() == "attribute_item" && signature.HasWord(n.Bytes(), "cfg")
}

func readFunction(r *signature.Reader, n syntax.Node) {
	_, owner := r.Owner()
	f := signature.Form{
		Types:     signature.Text(n.Child("function_modifiers"), n.Field("type_parameters"), n.Field("return_type"), n.Child("where_clause")),
		Uncertain: mayBeRewritten(n) || mayBeRewritten(owner),
		Overrides: owner.Field("trait").Exists(),
	}
	for p := range n.Field("parameters").Children {
		switch pattern := p.Field("pattern"); {
		case p.Kind() == "attribute_item":
			f.Uncertain = f.Uncertain || isCondition(p)
		case p.Kind() == "self_parameter" || pattern.Kind() == "self":
			f.Receiver = true
			f.Types += strings.TrimPrefix(signature.Text(p), "mut")
			f.Add(signature.Parameter{Name: "self"})
		default:
			parameter := signature.Parameter{Type: signature.Text(p.Field("type").Or(p)), Variadic: p.Kind() == "variadic_parameter"}
			if pattern.Kind() == "identifier" {
				parameter.Name = pattern.Text()
			}
			f.Add(parameter)
		}
	}
	r.Function(n, n.Field("name"), n.Field("body"), f)
}

func readCall(r *signature.Reader, n syntax.Node) {
	callee := n.Field("function")
	if callee.Kind() == "generic_function" {
		callee = callee.Field("function")
	}
	c := signature.Call{Through: signature.ThroughType}
	if callee.Kind() == "field_expression" {
		c.Through = signature.ThroughValue
	}
	for a := range n.Field("arguments").Children {
		if isCondition(a) {
			return
		}
		if a.Kind() != "attribute_item" {
			c.Add("")
		}
	}
	if name := callee.Field("field").Or(callee.Field("name")).Or(callee); name.IsLeaf() {
		r.Call(n, name, c)
	}
}

// expressionMacros are those of the standard library whose arguments are plain expressions.
var expressionMacros = lazy.Words(`assert assert_eq assert_ne dbg debug_assert debug_assert_eq debug_assert_ne eprint eprintln
	format format_args panic print println unreachable vec write writeln`)

func readMacro(r *signature.Reader, n syntax.Node) {
	if expressionMacros()[n.Field("macro").Text()] {
		readTokens(r, n.Child("token_tree"))
	}
}

// readTokens finds the calls in the arguments of a macro, which the grammar leaves as tokens.
func readTokens(r *signature.Reader, tree syntax.Node) {
	for list := range tree.Children {
		if list.Kind() != "token_tree" {
			continue
		}
		name := list.Previous()
		between := bytes.TrimSpace(name.TextBetween(list))
		if string(between) == "!" && !expressionMacros()[name.Text()] {
			continue
		}
		readTokens(r, list)
		if count, ok := countArguments(list); ok && name.Kind() == "identifier" && len(between) == 0 {
			c := signature.Call{Arguments: make([]string, count), Through: signature.ThroughType}
			if before := bytes.TrimRight(tree.TextBefore(name), " \t\r\n"); bytes.HasSuffix(before, []byte(".")) && !bytes.HasSuffix(before, []byte("..")) {
				c.Through = signature.ThroughValue
			}
			if !name.Previous().IsComment() {
				r.Call(list, name, c)
			}
		}
	}
}

// countArguments counts the parts of a list of tokens in round brackets. It reports false if a
// comma may belong to a closure's parameters, to generic arguments or to a comment.
func countArguments(list syntax.Node) (count int, ok bool) {
	text, at := list.Bytes(), 0
	var outline []byte // the list, with a letter in place of each bracketed part or literal
	for c := range list.Children {
		if c.Kind() == "token_tree" || c.KindEndsIn("_literal") {
			outline, at = append(append(outline, text[at:c.Start()-list.Start()]...), 'x'), c.End()-list.Start()
		}
	}
	inside, isRound := bytes.CutPrefix(append(outline, text[at:]...), []byte("("))
	inside = bytes.TrimRight(inside, "), \t\r\n")
	if len(inside) == 0 {
		return 0, isRound
	}
	commas := bytes.Count(inside, []byte(","))
	return commas + 1, isRound && !bytes.ContainsAny(inside, "/#") && (commas == 0 || !bytes.ContainsAny(inside, "|<"))
}
