package golang

import (
	"slices"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
)

// conformance matches types with the interfaces whose methods they have.
type conformance struct{}

func (conformance) Fulfilled(b rule.Binder, t, method rule.DefRef) []rule.DefRef {
	return rule.Filter(interfaceMethods(b, b.Def(method).Name), func(declared rule.DefRef) bool {
		iface, _ := b.Owner(declared)
		return satisfies(b, t, iface)
	})
}

func (conformance) Interfaces(b rule.Binder, t rule.DefRef) []rule.DefRef {
	var declaring []rule.DefRef
	for name := range methodSetOf(b, t).methods {
		for _, method := range interfaceMethods(b, name) {
			iface, _ := b.Owner(method)
			declaring = append(declaring, iface)
		}
	}
	candidates := withEmbedders(b, declaring, func(iface rule.DefRef) bool { return isInterface(b, iface) })
	return rule.Filter(candidates, func(iface rule.DefRef) bool { return satisfies(b, t, iface) })
}

func (conformance) Satisfying(b rule.Binder, iface rule.DefRef) []rule.DefRef {
	if !isInterface(b, iface) {
		return nil
	}
	// Each such type has every method, so the one with the rarest name finds them all.
	var rarest []rule.DefRef
	for name := range methodSetOf(b, iface).methods {
		if methods := b.Methods(name); rarest == nil || len(methods) < len(rarest) {
			rarest = methods
		}
	}
	var owners []rule.DefRef
	for _, method := range rarest {
		if owner, ok := b.Owner(method); ok && isGo(b, owner) {
			owners = append(owners, owner)
		}
	}
	candidates := withEmbedders(b, owners, func(rule.DefRef) bool { return true })
	return rule.Filter(candidates, func(t rule.DefRef) bool { return satisfies(b, t, iface) })
}

// mayStandFor allows for an interface, or the method's own type, embedding a library's
// type. Its methods are not known, so the one may satisfy the other after all.
func mayStandFor(b rule.Binder, method rule.DefRef, member rule.Value) bool {
	targets := member.Targets()
	if len(targets) == 0 || targets[0].Def == rule.WholeFile {
		return false
	}
	iface, _ := b.Owner(targets[0])
	t, ok := b.Owner(method)
	return ok && isInterface(b, iface) && b.Def(t).Kind != facts.Interface && shapeOf(b, method) == shapeOf(b, targets[0]) &&
		(hasMethodsOf(b, t, iface) || methodSetOf(b, t).partial)
}

// A methodSet holds the methods that a type has or embeds, by name.
type methodSet struct {
	methods map[string]rule.DefRef
	// partial is set if a library's type adds methods, which cannot be known.
	partial bool
}

func methodSetOf(b rule.Binder, t rule.DefRef) methodSet {
	type key rule.DefRef
	return rule.Memo(b, key(t), func() methodSet {
		types, open := b.Fresh().Lineage(t)
		set := methodSet{map[string]rule.DefRef{}, open}
		for _, ancestor := range types {
			for _, member := range b.AllMembers(ancestor) {
				d := b.Def(member)
				if _, hidden := set.methods[d.Name]; !hidden && d.Kind == facts.Method {
					set.methods[d.Name] = member
				}
			}
		}
		return set
	})
}

func isGo(b rule.Binder, n rule.DefRef) bool {
	return b.Source(n.File).Semantics().Scoping.Family == family
}

func isInterface(b rule.Binder, n rule.DefRef) bool {
	return n.Def != rule.WholeFile && isGo(b, n) && b.Def(n).Kind == facts.Interface
}

func shapeOf(b rule.Binder, method rule.DefRef) uint32 {
	return b.Source(method.File).Signature(method.Def).Shape
}

// interfaceMethods returns the methods of a name that interfaces declare.
func interfaceMethods(b rule.Binder, name string) []rule.DefRef {
	type key string
	return rule.Memo(b, key(name), func() []rule.DefRef {
		return rule.Filter(b.Methods(name), func(method rule.DefRef) bool {
			return isInterface(b, rule.DefRef{File: method.File, Def: b.Def(method).Parent})
		})
	})
}

// satisfies reports whether all the methods of an interface are known, and a type has them.
func satisfies(b rule.Binder, t, iface rule.DefRef) bool {
	return b.Def(t).Kind != facts.Interface && !methodSetOf(b, iface).partial && hasMethodsOf(b, t, iface)
}

// hasMethodsOf reports whether an interface has methods that are declared in the
// workspace, and a type has all of those.
func hasMethodsOf(b rule.Binder, t, iface rule.DefRef) bool {
	wanted, has := methodSetOf(b, iface).methods, methodSetOf(b, t).methods
	for name, want := range wanted {
		method, ok := has[name]
		if !ok || shapeOf(b, method) != shapeOf(b, want) {
			return false
		}
		// A name that is not exported belongs to its package.
		if !facts.StartsUpper(name) && relpath.Dir(b.Path(method.File)) != relpath.Dir(b.Path(want.File)) {
			return false
		}
	}
	return len(wanted) > 0
}

// withEmbedders returns some types and all that embed them, at any depth and without
// repeats. It neither returns nor goes on from a type that follow rejects.
func withEmbedders(b rule.Binder, queue []rule.DefRef, follow func(rule.DefRef) bool) []rule.DefRef {
	var all []rule.DefRef
	for seen := map[rule.DefRef]bool{}; len(queue) > 0; queue = queue[1:] {
		if t := queue[0]; !seen[t] && follow(t) {
			seen[t], all, queue = true, append(all, t), append(queue, embedders(b, t)...)
		}
	}
	return all
}

// embedders returns the types that directly embed a type.
func embedders(b rule.Binder, t rule.DefRef) []rule.DefRef {
	type key rule.DefRef
	return rule.Memo(b, key(t), func() (found []rule.DefRef) {
		b, name := b.Fresh(), b.Def(t).Name
		for _, id := range b.WithKey(facts.CallKey(name)) {
			f := b.Source(id)
			for _, base := range f.Body().Bases {
				if f.Body().MayName(base.Base, name) && slices.Contains(b.Eval(f, base.Scope, base.Base).Defs, t) {
					found = append(found, b.Eval(f, base.Scope, base.Type).Defs...)
				}
			}
		}
		return found
	})
}
