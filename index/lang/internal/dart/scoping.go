package dart

import (
	"slices"
	"strings"

	"sextant/index/lang/internal/extension"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/rule"
)

func scoping() rule.Scoping {
	return rule.Scoping{
		Family: family, ImplicitThis: true,
		Hooks: rule.Hooks{Resolve: resolve, Member: namedConstructor, Extensions: extensions().Find},
	}
}

// resolve seeks a bare name in the type around it, then in the library and its imports, and only
// then among what the type inherits. Any other name is taken for one of the standard libraries.
func resolve(b rule.Binder, f rule.Source, scope facts.Scope, name string, want rule.Want) rule.Value {
	var this rule.Value
	for s := scope; s >= 0 && want != rule.OnlyTypes; s = f.Outside(int(s)) {
		def := rule.Ref(f, int(s))
		if rule.HasReceiver(f, def.Def) {
			this = b.Receiver(f, def.Def)
		}
		if !b.Def(def).Kind.IsType() {
			continue
		}
		if own := (rule.Value{Defs: b.OwnMembers(def, name)}); own.Found() {
			return own
		} else if field := b.Field(def, name); field.Found() {
			return field
		}
		if !this.Known() {
			this.Defs = []rule.DefRef{def}
		}
	}
	if defs := topLevel(b, f.ID(), name); defs != nil {
		return rule.Value{Defs: defs}
	}
	isPrefix := func(imp *facts.Import) bool { return imp.Path == "" }
	if prefix := b.Imported(b.Source(libraryOf(b, f.ID())), name, isPrefix); prefix.Known() {
		return prefix
	}
	v := rule.Value{}
	for _, t := range this.Defs {
		v = v.Merge(b.TypeMember(t, name, want))
	}
	if !v.Found() && this.Known() {
		v = v.Merge(rule.Value{Defs: extensions().Exact(b, f, this, name, want)})
	}
	if facts.StartsUpper(name) && !v.Found() {
		return rule.Value{Library: true} // a library's type, and no member of a base
	}
	return v.Merge(rule.Value{Library: true})
}

// namedConstructor finds "Cart.empty", which the usual search for a member passes over.
func namedConstructor(b rule.Binder, _ rule.Source, v rule.Value, name string, _ rule.Want) (rule.Value, bool) {
	for _, t := range v.Defs {
		found := rule.DefsNamed(b.Source(t.File), name, func(_ int, d *facts.Def) bool { return d.Parent == t.Def && d.Kind == facts.Constructor })
		if found != nil && !v.Instance {
			return rule.Value{Defs: found}, true
		}
	}
	return rule.Value{}, false
}

// extensions finds the members of those that a file can see: all of its own library, and those
// whose name it imports, with a prefix or without.
func extensions() extension.Finder {
	visible := func(b rule.Binder, from rule.Source, name string) []rule.DefRef {
		library := libraryOf(b, from.ID())
		return extension.In(b, from, b.WithKey(facts.ExtensionMethodKey(name)), name, func(member rule.DefRef) bool {
			if libraryOf(b, member.File) == library {
				return true
			}
			owner := b.Def(member).Owner
			brings := func(d directive) bool {
				return d.flags == importFlags && d.passes(owner) && slices.Contains(exported(b, d.target, owner), member.File)
			}
			return b.Def(member).Parent >= 0 && !strings.HasPrefix(name, "_") && slices.ContainsFunc(directivesOf(b, library), brings)
		})
	}
	return extension.Finder{Visible: visible, MayBe: extension.Imported.MayBe}
}
