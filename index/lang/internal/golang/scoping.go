package golang

import (
	"iter"
	"slices"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
)

const family = "go"

func scoping() rule.Scoping {
	return rule.Scoping{
		Family: family, Builtins: builtins(), NoConstructors: true,
		Hooks: rule.Hooks{
			Package: relpath.Dir, ImpliedImports: filesOfMethods, Subjects: subjects,
			Ancestors: shallowestFirst, Conformance: conformance{}, MayStandFor: mayStandFor,
		},
	}
}

// filesOfMethods yields the files of f's own package whose methods it calls.
func filesOfMethods(b rule.Binder, f rule.Source, isNew func(rule.File) bool) iter.Seq[rule.File] {
	return func(yield func(rule.File) bool) {
		var r importRule
		body := f.Body()
		for _, call := range body.Calls {
			if body.Exprs[call.Callee].Op != facts.OpMember {
				continue
			}
			holders := r.Holders(b, f.ID(), r.Around(b, f.ID(), "")[0], body.LastName(call.Callee))
			if !slices.ContainsFunc(holders, isNew) {
				continue
			}
			for _, method := range b.Eval(f, call.Scope, call.Callee).Targets() {
				if slices.Contains(holders, method.File) && !yield(method.File) {
					return
				}
			}
		}
	}
}

// subjects takes the file of the test's name in the test's own folder, and no other.
func subjects(b rule.Binder, test rule.File, _, sameName []rule.File) ([]rule.File, bool) {
	return rule.Filter(sameName, func(f rule.File) bool { return relpath.Dir(b.Path(f)) == relpath.Dir(b.Path(test)) }), true
}

// shallowestFirst puts all the types that t embeds before any that those embed, since
// the shallowest member of a name wins.
func shallowestFirst(t rule.DefRef, bases [][]rule.DefRef) []rule.DefRef {
	types := []rule.DefRef{t}
	for _, lineage := range bases {
		types = append(types, lineage[0])
	}
	for _, ancestor := range slices.Concat(bases...) {
		if !slices.Contains(types, ancestor) {
			types = append(types, ancestor)
		}
	}
	return types
}
