package cfamily

import (
	"slices"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/rule"
)

func scoping() rule.Scoping {
	return rule.Scoping{
		Family: "c", Builtins: builtins(), ImplicitThis: true, Overloads: true,
		Hooks: rule.Hooks{Holds: holds, Subjects: subjects},
	}
}

// holds takes private Defs too, since including a file copies all of its text.
func holds(holder rule.Source, m rule.Module, name string) []rule.DefRef {
	return rule.DefsNamed(holder, name, func(def int, _ *facts.Def) bool {
		return holder.IsTopLevel(def) && holder.SpaceOf(facts.Scope(def)) == m.Space
	})
}

// subjects adds to the headers that a test includes the files of the same name that
// implement them.
func subjects(b rule.Binder, _ rule.File, headers, sameName []rule.File) ([]rule.File, bool) {
	if headers == nil {
		return nil, false
	}
	implementations := rule.Filter(sameName, func(f rule.File) bool {
		return slices.ContainsFunc(b.Imports(f), func(included rule.File) bool { return slices.Contains(headers, included) })
	})
	return slices.Concat(headers, implementations), true
}
