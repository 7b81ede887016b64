package java

import (
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
)

// importRule finds a type by its package clause, wherever its file lies.
type importRule struct{ rule.Namespaces }

// Around is the file's own package alone: it does not see the packages around it.
func (importRule) Around(_ rule.Workspace, _ rule.File, space string) []rule.Module {
	return []rule.Module{rule.SpaceModule(space)}
}

func (r importRule) Root(w rule.Workspace, from rule.File, _, name string) (rule.Module, bool) {
	return r.Namespaces.Root(w, from, "", name)
}

func (importRule) Holders(w rule.Workspace, from rule.File, m rule.Module, name string) []rule.File {
	return rule.NearestProject(w, from, rule.Declaring(w, from, ".java", m.Space, name), func(f rule.File) string { return relpath.Dir(w.Path(f)) })
}
