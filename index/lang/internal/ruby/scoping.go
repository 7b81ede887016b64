package ruby

import (
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/fullname"
	"sextant/index/lang/internal/rule"
)

func scoping() rule.Scoping {
	return rule.Scoping{
		Family: "ruby", Builtins: builtins(),
		TypesAreNamespaces: true, DeepImports: true, LastBaseFirst: true, PunctuatedNames: true,
		Hooks: rule.Hooks{Resolve: resolve, Ambient: impliedClass, AmbientName: uninflected, Holds: fullname.Holds, Member: member, Reach: reach},
	}
}

func resolve(b rule.Binder, f rule.Source, scope facts.Scope, name string, want rule.Want) rule.Value {
	if fullname.IsConstant(name) {
		return resolveConstant(b, f, scope, name, want)
	}
	v, inner := b.InScopes(f, scope, name, want)
	// A library may run the code with any module mixed in, so its method may be one of ours.
	v.Derived = v.Derived || v.Library && !inner
	return v
}

// resolveConstant seeks a constant in the types around a scope, then in the ancestors of
// the innermost, and last at the top level. The name of a base skips the ancestors,
// because they depend on it.
func resolveConstant(b rule.Binder, f rule.Source, scope facts.Scope, name string, want rule.Want) rule.Value {
	innermost := facts.FileScope
	for s := scope; s >= 0; s = f.Outside(int(s)) {
		if d := &f.Defs()[s]; d.Kind.IsType() {
			if v := fullname.ConstantIn(b, f, f.Semantics(), d.Qualified(), name); v.Found() {
				return v
			}
			innermost = max(innermost, s)
		}
	}
	if innermost != facts.FileScope && want != rule.OnlyTypes {
		if v := fullname.InheritedConstant(b, f, rule.Ref(f, int(innermost)), name); v.Found() {
			return v
		}
	}
	return fullname.ConstantIn(b, f, f.Semantics(), "", name)
}

func member(b rule.Binder, from rule.Source, v rule.Value, name string, want rule.Want) (rule.Value, bool) {
	if v.Element != nil { // a query has the class methods of its model
		m, ok := member(b, from, rule.Value{Defs: v.Element.Defs}, name, want)
		return m.Merge(rule.Value{Library: true, Derived: true}), ok
	}
	if !fullname.IsType(b, v) {
		return rule.Value{}, false
	}
	var nearest rule.Value
	m := fullname.Member(b, from, v, name, want, func(t rule.DefRef) (rule.Value, bool) {
		found, ok := attribute(b, v, t, name)
		nearest = nearest.Merge(found)
		return found, ok
	})
	if nearest.Field { // it is what the name means, wherever its type comes from
		m.Field, m.Fields = true, nearest.Fields
	}
	return m, true
}

// attribute finds an accessor or an instance variable that the type t itself declares.
func attribute(b rule.Binder, receiver rule.Value, t rule.DefRef, name string) (rule.Value, bool) {
	field := b.Field(t, name)
	if reader, isWriter := strings.CutSuffix(name, "="); field.Field && isWriter {
		// An accessor or a property is one Def, which both reads and writes.
		if property := b.Field(t, reader); property.Fields != nil {
			return property, true
		}
		return rule.Value{Defs: fullname.Reachable(b, receiver, t, b.OwnMembers(t, reader))}, true
	}
	// If the type of an instance variable is not known here, an ancestor may show it.
	return field, field.Field && (name[0] != '@' || field.Defs != nil || field.Element != nil)
}

// reach allows for a top-level function being a method of every object.
func reach(d *facts.Def, usual rule.Reach) rule.Reach {
	if usual == rule.ByName && d.Kind.IsFunc() {
		return rule.AsMember
	}
	return usual
}
