package graph

import (
	"cmp"
	"slices"
	"strings"

	"sextant/index"
	"sextant/index/lang"
)

// This file binds mentions. Every use that the graph reports comes from [binder.uses].

// meaning evaluates a mention of f.
func (b *binder) meaning(f *file, m lang.Mention) value {
	return b.withoutDoubtfulField(f, m, b.evalInRole(f, m))
}

func (b *binder) evalInRole(f *file, m lang.Mention) value {
	switch m.Role {
	case lang.Key:
		return b.key(f, m)
	case lang.Argument:
		return b.argument(f, m)
	case lang.Called:
		return b.called(f, m)
	case lang.Extended:
		base := f.Body().Bases[m.N]
		return b.orDefaultExport(b.eval(f, base.Scope, base.Base))
	case lang.Imported:
		if m.N == 0 {
			return b.imported(f, int(f.Body().Exprs[m.Expr].N))
		}
		return b.follow(f, f.importOf(m))
	case lang.Passed:
		if f.scoping().Overloads && len(b.eval(f, m.Scope, m.Expr).Defs) > 1 {
			return value{} // with no arguments, nothing tells the overloads apart
		}
	case lang.Used, lang.Shadowed:
		if f.scoping().FieldsApart {
			return b.evalCalled(f, m.Scope, m.Expr, lang.NoMethods)
		}
	}
	return b.eval(f, m.Scope, m.Expr)
}

// uses returns the edges that a mention of f makes to definitions.
func (b *binder) uses(f *file, m lang.Mention) []Use {
	v := b.meaning(f, m)
	if v.Fields != nil {
		return b.fieldUses(f, m, v.Fields)
	}
	targets := v.Targets()
	if len(targets) == 0 || targets[0].Def == wholeFile && (m.Role == lang.Imported || !b.isComponent(targets[0])) {
		return nil
	}
	kind, from := Uses, f.holder(m)
	switch m.Role {
	case lang.Called:
		if callees := b.callable(f, targets); len(callees) > 0 { // calling any other type converts to it, which is a plain use
			kind, targets = Calls, callees
		}
	case lang.Extended:
		base := f.Body().Bases[m.N]
		if heirs := b.eval(f, base.Scope, base.Type).Targets(); len(heirs) > 0 && heirs[0].Def != wholeFile {
			kind, from = Inherits, heirs[0]
		}
	case lang.Imported:
		kind = Imports
	case lang.Used:
		if from.Def != wholeFile && b.def(from).NameStart == int(m.Offset) && b.expectedAt(from) != nil {
			return nil // this mention records what a literal's method implements
		}
	}
	uses := make([]Use, 0, len(targets))
	for _, to := range targets {
		if to != from || kind != Inherits {
			uses = append(uses, Use{Edge: Edge{From: from, To: to, Kind: kind}, Site: Site{f.id, int(m.Offset)}})
		}
	}
	return uses
}

// keyedKinds are the kinds of use under whose names the index lists a file.
const keyedKinds = Calls | Inherits

// mayMake reports, without binding it, whether a mention can be a use of some kinds.
func mayMake(m lang.Mention, kinds EdgeKind) bool {
	// An import counts only if nothing else uses the name, so it needs all the others.
	return kinds.Has(Uses|Imports) || m.Role == lang.Called && kinds.Has(Calls) || m.Role == lang.Extended && kinds.Has(Inherits)
}

// called evaluates the name in a call.
func (b *binder) called(f *file, m lang.Mention) value {
	want := lang.Anything
	if f.scoping().Overloads {
		want = lang.CalledWith(int(m.N))
	}
	return b.orDefaultExport(b.evalCalled(f, m.Scope, m.Expr, want))
}

// callable keeps the targets that code in f can call.
func (b *binder) callable(f *file, targets []index.DefRef) []index.DefRef {
	targets = slices.DeleteFunc(slices.Clone(targets), func(to index.DefRef) bool { return to.Def == wholeFile })
	// A type may share its name with a function or a constant, which is then
	// what is called.
	isType := func(to index.DefRef) bool { return b.def(to).Kind.IsType() }
	shared := slices.ContainsFunc(targets, func(to index.DefRef) bool { return !isType(to) })
	return slices.DeleteFunc(targets, func(to index.DefRef) bool {
		return isType(to) && (shared || f.scoping().NoConstructors && b.def(to).Kind != lang.Class)
	})
}

// importOf returns the import that a mention is in, with its path cut off after the
// mentioned name.
func (f *file) importOf(m lang.Mention) lang.Import {
	imp := f.Header().Imports[f.Body().Exprs[m.Expr].N]
	for range m.N {
		imp.Path = imp.Path[:strings.LastIndexByte(imp.Path, '.')]
	}
	return imp
}

// nameOf returns the name under which a mention is sought.
func (f *file) nameOf(m lang.Mention) string {
	switch e := f.Body().Exprs[m.Expr]; e.Op {
	case lang.OpDef:
		return f.Defs()[e.N].Name
	case lang.OpImport:
		imp := f.importOf(m)
		if imp.Path == "" || imp.Path == lang.DefaultName {
			return imp.Alias
		}
		return imp.Path[strings.LastIndexByte(imp.Path, '.')+1:]
	}
	return f.scoping().Word(f.Body().LastName(m.Expr))
}

// wordOf returns the name under which the mentions of a Def are sought.
func (f *file) wordOf(def int) string { return f.scoping().Word(f.Defs()[def].Name) }

// mentionAt returns the first mention that starts at an offset.
func (f *file) mentionAt(offset int32) (lang.Mention, bool) {
	i, ok := slices.BinarySearchFunc(f.mentions(), offset, func(m lang.Mention, offset int32) int { return cmp.Compare(m.Offset, offset) })
	if !ok {
		return lang.Mention{}, false
	}
	return f.mentions()[i], true
}
