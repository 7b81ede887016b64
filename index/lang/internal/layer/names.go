package layer

import "sextant/index/lang/internal/syntax"

// This file looks up names within one tree. It knows scopes only roughly, so it gives a value
// only to a name that is assigned once.

type scopedName struct {
	scope syntax.Node
	name  string
}

// A binding has no value if the name is a parameter.
type binding struct{ name, value syntax.Node }

func (r *Reader) scopeOf(n syntax.Node) syntax.Node {
	for n = n.Parent(); n.Exists() && !r.is(n, isScope); {
		n = n.Parent()
	}
	return n
}

// FunctionAround returns the innermost function that holds a node.
func (r *Reader) FunctionAround(n syntax.Node) syntax.Node {
	for n = n.Parent(); n.Exists() && !r.IsFunction(n); {
		n = n.Parent()
	}
	return n
}

// Binding splits one of the [Table.Bindings].
func (r *Reader) Binding(n syntax.Node) (name, value syntax.Node) {
	name, value = r.table.Binding(n)
	return r.Unwrapped(name), r.Unwrapped(value)
}

func (r *Reader) indexBindings() {
	r.bindings = map[scopedName][]binding{}
	add := func(scope, name, value syntax.Node) {
		key := scopedName{scope, name.Text()}
		r.bindings[key] = append(r.bindings[key], binding{name, value})
	}
	for n := range r.root.Descendants {
		if r.is(n, isBinding) {
			if name, value := r.table.Binding(n); r.is(r.Unwrapped(name), isName) {
				add(r.scopeOf(n), r.Unwrapped(name), value)
			}
		}
		if r.is(n, isFunction) {
			for _, name := range r.Parameters(n) {
				add(n, name, n.Absent())
			}
		}
	}
}

// Parameters returns the names of a function's parameters.
func (r *Reader) Parameters(function syntax.Node) (names []syntax.Node) {
	if only := function.Field("parameter"); only.Exists() {
		return []syntax.Node{only}
	}
	list := function.Field("parameters").Or(function.Child("function_value_parameters"))
	if r.is(list, isName) {
		return []syntax.Node{list}
	}
	for parameter := range list.Children {
		count := len(names)
		for c := range parameter.Children { // in Go, several may share a type
			if field := c.FieldName(); field == "name" || field == "pattern" {
				names = append(names, c)
			}
		}
		if len(names) > count {
			continue
		}
		if r.is(parameter, isName) {
			names = append(names, parameter)
		} else {
			names = append(names, parameter.First())
		}
	}
	return names
}

// lookup returns the bindings of a name in the innermost scope that has any.
func (r *Reader) lookup(name syntax.Node) []binding {
	if r.bindings == nil {
		r.indexBindings()
	}
	for key := (scopedName{r.scopeOf(name), name.Text()}); ; key.scope = r.scopeOf(key.scope) {
		if found := r.bindings[key]; found != nil || !key.scope.Exists() {
			return found
		}
	}
}

// Assigned returns the binding of a plain name that was last made before it, or else the
// first. A parameter has no value, and a name that the file does not bind has neither.
func (r *Reader) Assigned(n syntax.Node) (name, value syntax.Node) {
	name, value = n.Absent(), n.Absent()
	if !r.is(n, isName) {
		return name, value
	}
	for i, b := range r.lookup(n) {
		if i == 0 || max(b.name.End(), b.value.End()) <= n.Start() {
			name, value = b.name, b.value
		}
	}
	return name, value
}

// Declaration returns where the file first binds a plain name.
func (r *Reader) Declaration(n syntax.Node) syntax.Node {
	if !r.is(n, isName) {
		return n.Absent()
	}
	if found := r.lookup(n); found != nil {
		return found[0].name
	}
	return n.Absent()
}

// Bound returns the one value that a name has in this file. The name may be an entry of a
// map, as in "routes.books", or a member of the type in hand, as in "self::PATH".
func (r *Reader) Bound(n syntax.Node) syntax.Node {
	var found []binding
	switch n = r.Unwrapped(n); {
	case r.is(n, isName):
		found = r.lookup(n)
	case !r.is(n, isMember):
	case IsOneOf(n.First(), "this self static $this"):
		scope := r.scopeOf(n)
		for r.is(scope, isFunction) {
			scope = r.scopeOf(scope)
		}
		if r.bindings == nil {
			r.indexBindings()
		}
		found = r.bindings[scopedName{scope, r.LastName(n).Text()}]
	default:
		type members syntax.Node
		owner := r.Resolved(n.First())
		if value, ok := Once(r, members(owner), func() map[string]syntax.Node { return r.byLabel(owner) })[r.LastName(n).Text()]; ok {
			return value
		}
	}
	if len(found) != 1 {
		return n.Absent()
	}
	return found[0].value
}

func (r *Reader) byLabel(n syntax.Node) map[string]syntax.Node {
	values := map[string]syntax.Node{}
	if r.is(n, isList) {
		for label, value := range r.entries(n) {
			values[Label(label)] = value
		}
	}
	return values
}

// Resolved returns what a node stands for in this file: its value if it is a name with one,
// and else the node itself.
func (r *Reader) Resolved(n syntax.Node) syntax.Node {
	type resolved syntax.Node
	if n = r.Unwrapped(n); !r.IsName(n) {
		return n
	}
	return Once(r, resolved(n), func() syntax.Node {
		if value := r.Bound(n); value.Exists() {
			return r.Resolved(value)
		}
		return n
	}).Or(n)
}

// NameGiven returns the name that is bound to a node's value, if there is one.
func (r *Reader) NameGiven(n syntax.Node) syntax.Node {
	for r.is(n.Parent(), isWrapper) {
		n = n.Parent()
	}
	for _, around := range [...]syntax.Node{n.Parent(), n.Parent().Parent()} {
		if r.is(around, isBinding) {
			if name, value := r.table.Binding(around); value == n {
				return r.Unwrapped(name)
			}
		}
	}
	return n.Absent()
}
