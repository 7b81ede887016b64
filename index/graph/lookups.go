package graph

import (
	"maps"
	"slices"

	"sextant/index"
	"sextant/index/lang"
)

// This file and trace.go serve a caller that compares two snapshots. It needs the
// mentions that bind to nothing as well as the others, and the reason for each.

// A Lookup is one mention of a name, with what it means.
type Lookup struct {
	Site
	Name string
	// Kind is what the mention is written as: Imports, Calls, Inherits or Uses.
	Kind EdgeKind
	// Found says that it means something in the workspace, which need not be a node.
	Found bool
	// Targets are the nodes that it names, fields included. An imported folder is given as its first file.
	Targets []index.DefRef
	// From is the module as an import spells it. It is "" for any other mention.
	From string

	mention lang.Mention
}

// IsKey reports whether the mention is a key in a literal or a pattern.
func (l Lookup) IsKey() bool { return l.mention.Role == lang.Key }

// IsLabel reports whether the mention labels an argument, and so may name a mere parameter.
func (l Lookup) IsLabel() bool { return l.mention.Role == lang.Argument }

// IsShadowed reports whether a key in the same place may be what the mention means.
func (l Lookup) IsShadowed() bool { return l.mention.Role == lang.Shadowed }

// Selects reports whether a mention takes a member from something, be it with a dot or with a pattern.
func (g *Graph) Selects(l Lookup) bool {
	return !l.IsKey() && !l.IsLabel() && locked(g, func() bool { return g.w.file(l.File).Body().Exprs[l.mention.Expr].Op == lang.OpMember })
}

// Lookups binds the mentions in a file that wanted accepts, and returns them in order. A
// name that the syntax mentions twice in one place is given once, unless it is both a key
// and a variable.
func (g *Graph) Lookups(id index.FileID, wanted func(name string, kind EdgeKind) bool) []Lookup {
	return locked(g, func() (all []Lookup) {
		f, b := g.w.file(id), g.w.spareBinder()
		defer b.release()
		if f.language.Rule == nil {
			return nil
		}
		// Each name is asked about once for each kind.
		names := f.mentionNames()
		asked, accepted := make([]EdgeKind, len(names.names)), make([]EdgeKind, len(names.names))
		for i, m := range f.mentions() {
			spelling, kind := names.of[i], kindOf(m)
			name := names.names[spelling]
			if !asked[spelling].Has(kind) && wanted(name, kind) {
				accepted[spelling] |= kind
			}
			if asked[spelling] |= kind; !accepted[spelling].Has(kind) {
				continue
			}
			v := b.meaning(f, m)
			l := Lookup{Site{id, int(m.Offset)}, name, kindOf(m), v.Found(), slices.Clone(v.Named()), "", m}
			if l.Kind == Imports && f.Body().Exprs[m.Expr].Op == lang.OpImport {
				l.From = f.importOf(m).Module
			}
			if l.Kind == Imports && l.Targets == nil && v.Module.Dir != "" {
				if files := v.Language.Rule.Holders(g.w, f.id, v.Module, ""); len(files) > 0 {
					l.Targets = []index.DefRef{{File: files[0], Def: wholeFile}}
				}
			}
			switch last := len(all) - 1; {
			case last < 0 || all[last].Site != l.Site || all[last].Name != name || all[last].IsKey() != l.IsKey():
				all = append(all, l)
			case l.Found && !all[last].Found, l.Found == all[last].Found && l.Kind == Calls:
				all[last] = l
			}
		}
		return all
	})
}

func kindOf(m lang.Mention) EdgeKind {
	switch m.Role {
	case lang.Imported:
		return Imports
	case lang.Called:
		return Calls
	case lang.Extended:
		return Inherits
	}
	return Uses
}

// Names returns, in order, the names under which code may mention a definition: its own,
// and those that imports give it.
func (g *Graph) Names(n index.DefRef) []string {
	return locked(g, func() []string { return slices.Sorted(maps.Keys(g.w.spellings([]index.DefRef{n}))) })
}

// Mentioning returns the files that may have a mention of a name. It binds nothing.
func (g *Graph) Mentioning(name string) []index.FileID {
	return locked(g, func() []index.FileID { return g.w.mayMention(name) })
}

// Spelling returns the files of any kind whose text may have a name.
func (g *Graph) Spelling(name string) []index.FileID {
	return locked(g, func() []index.FileID { return g.w.maySpell(name) })
}

// MayMean reports whether a mention that is not bound to a definition could still reach
// it at run time, as a possible use does.
func (g *Graph) MayMean(l Lookup, n index.DefRef) bool {
	return locked(g, func() bool {
		f, b := g.w.file(l.File), g.w.newBinder()
		return f.language.SameFamily(g.w.file(n.File).language) && !b.decidesMention(f, l.mention, n)
	})
}
