package swift

import (
	"bytes"
	"fmt"
	"slices"

	"sextant/index/lang/internal/signature"
	"sextant/index/lang/internal/syntax"
)

func signatures() *signature.Rules {
	return &signature.Rules{
		Language: "swift", Overloads: true, Overriding: signature.SameLabels, Match: match,
		Readers: map[string]func(*signature.Reader, syntax.Node){
			"class_declaration protocol_declaration":             readType,
			"function_declaration protocol_function_declaration": readFunction,
			"init_declaration":                       readInit,
			"call_expression constructor_expression": readCall,
		},
	}
}

// match takes the arguments in the order of the parameters, each under its label.
func match(c signature.Call, f signature.Form) (signature.Fit, string) {
	reason := matchLabels(c, f.Parameters)
	switch {
	case reason == "":
		return signature.Fits, ""
	case f.DefaultsElsewhere:
		return signature.Unknown, ""
	}
	return signature.CannotFit, reason
}

// matchLabels says why a call does not fit, or returns "".
func matchLabels(c signature.Call, parameters []signature.Parameter) string {
	for _, argument := range c.Arguments {
		if argument != "" && !slices.ContainsFunc(parameters, func(p signature.Parameter) bool { return p.Label() == argument }) {
			return fmt.Sprintf("it passes %s, which no parameter has", describeLabel(argument))
		}
	}
	arguments := c.Arguments
	for ; len(arguments) > 0 && len(parameters) > 0; parameters = parameters[1:] {
		if p := parameters[0]; p.Label() == arguments[0] {
			for arguments = arguments[1:]; p.Variadic && len(arguments) > 0 && arguments[0] == ""; {
				arguments = arguments[1:]
			}
		} else if p.IsRequired() {
			return fmt.Sprintf("it passes %s where %s is required", describeLabel(arguments[0]), describeLabel(p.Label()))
		}
	}
	if len(arguments) > 0 {
		return fmt.Sprintf("it passes %s, and no parameter is left to take that", describeLabel(arguments[0]))
	}
	if c.Trailing > len(parameters) {
		return "it passes a trailing closure, and no parameter is left to take that"
	}
	// The first trailing closure has no label, and fills whichever parameter its type suits.
	spare := c.Trailing
	for _, p := range parameters {
		if p.IsRequired() {
			if spare--; spare < 0 {
				return fmt.Sprintf("it passes nothing for %s, which is required", p.Name)
			}
		}
	}
	return ""
}

func describeLabel(label string) string {
	if label == "" {
		return "an argument with no label"
	}
	return "the label " + label
}

func readType(r *signature.Reader, n syntax.Node) {
	name := n.Field("name")
	head := n.TextBefore(name)
	if syntax.HasWord(head, "extension") {
		r.Open(n, calledName(name).Or(name).Text())
		return
	}
	// A protocol's requirement may have a default, so no type is sure to need a method.
	r.Type(n, name, signature.Type{Abstract: true, Generated: hasMacro(n) || n.Kind() == "protocol_declaration"})
	if body := n.Field("body"); syntax.HasWord(head, "struct") && !body.Child("init_declaration").Exists() {
		f := readProperties(body)
		f.Open = isOpen(n)
		r.PrimaryConstructor(n, name, f)
	}
}

// isOpen reports whether a type may have members that are not declared in the workspace.
func isOpen(t syntax.Node) bool {
	return t.Child("inheritance_specifier").Exists() || syntax.HasWord(t.TextBefore(t.Field("name")), "extension")
}

// hasMacro reports whether a declaration has an attribute that may add to it. Those of
// the language start with a small letter.
func hasMacro(n syntax.Node) bool {
	for a := range n.Child("modifiers").Children {
		if name := a.First().Text(); a.Kind() == "attribute" && signature.IsTypeName(name) && name != "MainActor" && name != "Sendable" {
			return true
		}
	}
	return false
}

// readProperties returns the initializer that a struct gets from its stored properties.
func readProperties(body syntax.Node) (f signature.Form) {
	for n := range body.Children {
		name, t := n.Field("name"), n.Child("type_annotation")
		if n.Kind() != "property_declaration" || n.Child("computed_property").Exists() || signature.HasWord(n.TextBefore(name), "static") {
			continue
		}
		isConstant, hasValue := n.Child("value_binding_pattern").TextIs("let"), n.Field("value").Exists()
		// A wrapper decides for itself, and several names may share a declaration.
		f.Uncertain = f.Uncertain || hasMacro(n) || name.ChildCount() != 1 || hasSecondName(n)
		if !isConstant || !hasValue {
			isOptional := bytes.HasSuffix(t.Bytes(), []byte("?")) || bytes.HasSuffix(t.Bytes(), []byte("!")) || signature.HasWord(t.Bytes(), "Optional")
			f.Add(signature.Parameter{Name: signature.Name(name), Type: signature.Text(t), Passing: signature.ByName, Optional: hasValue || !isConstant && isOptional})
		}
	}
	return f
}

func hasSecondName(property syntax.Node) bool {
	for c := range property.Children {
		if c.Kind() == "pattern" && c != property.Field("name") {
			return true
		}
	}
	return false
}

func readFunction(r *signature.Reader, n syntax.Node) {
	r.Function(n, n.Field("name"), n.Field("body"), readForm(r, n))
}

func readInit(r *signature.Reader, n syntax.Node) {
	const keyword = "init"
	start := max(n.Start(), n.Child("modifiers").End())
	start += bytes.Index(n.Bytes()[start-n.Start():], []byte(keyword))
	r.Constructor(n, keyword, start, n.Field("body"), readForm(r, n))
}

func readForm(r *signature.Reader, n syntax.Node) signature.Form {
	_, owner := r.Owner()
	f := signature.Form{Overrides: signature.HasWord(n.Child("modifiers").Bytes(), "override"), Open: isOpen(owner), Uncertain: hasMacro(n)}
	// An extension of a protocol may give a requirement's parameters their defaults.
	f.DefaultsElsewhere = owner.Kind() == "protocol_declaration"
	for c := range n.Children {
		switch {
		case c.Kind() == "parameter":
			p := signature.Parameter{
				Name: signature.Name(c.First()), Type: signature.Text(c.Last()), Passing: signature.ByName,
				Optional: c.Next().FieldName() == "default_value" || bytes.HasPrefix(bytes.TrimSpace(n.Bytes()[c.End()-n.Start():]), []byte("=")),
				Variadic: bytes.HasSuffix(c.Bytes(), []byte("...")),
			}
			if p.Name == "_" {
				p.Name, p.Passing = signature.Name(c.Field("name")), signature.ByPosition
			}
			f.Add(p)
		case c.KindEndsIn("_type") || c.Kind() == "throws" || c.Kind() == "type_parameters":
			f.Types += signature.Text(c) + " "
		}
	}
	return f
}

// calledName returns the name that a callee ends in. The grammar takes the operators
// before a call for a part of the callee.
func calledName(n syntax.Node) syntax.Node {
	switch n.Kind() {
	case "navigation_expression", "navigation_suffix", "prefix_expression", "additive_expression", "multiplicative_expression":
		return calledName(n.Last())
	case "user_type":
		if last := n.Last(); last.Kind() == "type_arguments" {
			return last.Previous()
		}
		return n.Last()
	case "simple_identifier":
		return n
	}
	return n.Absent()
}

func readCall(r *signature.Reader, n syntax.Node) {
	callee, suffix := n.First(), n.Last()
	name, list := calledName(callee), suffix.Child("value_arguments")
	if !name.Exists() || bytes.HasPrefix(list.Bytes(), []byte("[")) {
		return
	}
	c := signature.Call{Constructs: n.Kind() == "constructor_expression"}
	for a := range list.Children {
		if a.Field("reference_specifier").Exists() { // f(a:b:) names the function
			return
		}
		c.Add(signature.Name(a.Field("name")))
	}
	c.Trailing = trailingClosures(suffix)
	// The grammar may take a closure after the brackets for a call of the result.
	if outer := n.Next(); outer.Kind() == "call_suffix" && outer.First().Kind() == "lambda_literal" {
		c.Trailing, n = c.Trailing+trailingClosures(outer), n.Parent()
	}
	// Card.pay(card)(amount: 1) first takes the instance.
	if n.Next().Kind() == "call_suffix" && slices.Equal(c.Arguments, []string{""}) && signature.IsTypeName(callee.Field("target").Text()) {
		return
	}
	r.Call(n, name, c)
}

func trailingClosures(suffix syntax.Node) (count int) {
	for c := range suffix.Children {
		if c.Kind() == "lambda_literal" {
			count++
		}
	}
	return count
}
