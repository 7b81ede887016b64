package graph

import (
	"slices"

	"sextant/index"
	"sextant/index/lang"
)

// A lineage is a type and its ancestors, in the order in which they are searched.
type lineage struct {
	types           []index.DefRef
	structures      []lang.Structure // the ancestors that have no name
	pending         bool             // it is still being worked out
	leavesWorkspace bool             // some ancestor is a library's, and may have any member
}

// lineage works out the lineage of a type.
func (b *binder) lineage(t index.DefRef) lineage {
	line, ok := b.lineages[t]
	if ok {
		b.cutShort = b.cutShort || line.pending
		return line
	}
	if line, ok = b.settledLineages[t]; ok && b.depth < maxDepth/2 {
		return line
	}
	line = lineage{types: []index.DefRef{t}}
	if b.depth >= maxDepth {
		b.cutShort = true
		return line
	}
	b.lineages[t] = lineage{types: line.types, pending: true} // a type that inherits from itself finds this, and stops
	b.depth++
	var orders [][]index.DefRef
	for _, base := range b.bases(t) {
		line.leavesWorkspace = line.leavesWorkspace || base.Library
		if base.Structure != nil {
			line.structures = append(line.structures, *base.Structure)
		}
		for _, ref := range base.Defs {
			inherited := b.lineage(ref)
			for _, s := range inherited.structures {
				if !slices.Contains(line.structures, s) {
					line.structures = append(line.structures, s)
				}
			}
			line.leavesWorkspace = line.leavesWorkspace || inherited.leavesWorkspace
			orders = append(orders, inherited.types)
		}
	}
	if ancestors := b.file(t.File).hooks().Ancestors; ancestors != nil {
		line.types = ancestors(t, orders)
	} else if orders != nil {
		line.types = heirsFirst(t, orders)
	}
	b.depth--
	b.lineages[t] = line
	// Only a short lineage is shared. Building on a long one, a later question could see
	// further than maxDepth allows, and answers would depend on their order.
	if !b.cutShort && len(line.types) < maxDepth/10 && line.structures == nil {
		b.settledLineages[t] = line
	}
	return line
}

// heirsFirst puts a type and its ancestors in order, given that order for each of its
// bases. An ancestor that several share comes after all that derive from it.
func heirsFirst(t index.DefRef, bases [][]index.DefRef) []index.DefRef {
	types := []index.DefRef{t}
	for _, ancestors := range bases {
		for _, ancestor := range ancestors {
			if ancestor != t {
				types = append(slices.DeleteFunc(types, func(earlier index.DefRef) bool { return earlier == ancestor }), ancestor)
			}
		}
	}
	return types
}

// bases evaluates what a type directly extends, or is an alias of.
func (b *binder) bases(t index.DefRef) []value {
	var all []value
	if b.def(t).Kind == lang.Type {
		all = append(all, b.declaredType(t, 0))
	}
	b.eachBase(t, func(f *file, base lang.Base) { all = append(all, b.typeOf(b.eval(f, base.Scope, base.Base))) })
	if b.file(t.File).scoping().LastBaseFirst {
		slices.Reverse(all)
	}
	return all
}

// eachBase calls visit with each base that is written for a type, in any file.
func (b *binder) eachBase(t index.DefRef, visit func(*file, lang.Base)) {
	parts, name := b.partsOf(t), b.def(t).Name
	for _, f := range b.filesExtending(t) {
		for _, base := range f.Body().Bases {
			// Most bases are of another of the file's own types, which needs no evaluation to see.
			if e := f.Body().Exprs[base.Type]; e.Op == lang.OpDef && !slices.Contains(parts, f.ref(int(e.N))) && !f.Defs()[e.N].Kind.IsField() {
				continue
			}
			if f.Body().MayName(base.Type, name) && slices.ContainsFunc(b.eval(f, base.Scope, base.Type).Defs, func(ref index.DefRef) bool { return slices.Contains(parts, ref) }) {
				visit(f, base)
			}
		}
	}
}

// super evaluates "super" inside the type v, which stands for all its direct bases.
func (b *binder) super(v value) value {
	if v.Defs == nil {
		return value{}
	}
	var inherited value
	for _, base := range b.bases(v.Defs[0]) {
		inherited.Defs = append(inherited.Defs, base.Defs...)
		inherited.Library = inherited.Library || base.Library
	}
	// Where a type is a namespace, its own functions reach those of its bases.
	inherited.Instance = v.Instance || !b.file(v.Defs[0].File).scoping().TypesAreNamespaces || !b.def(v.Defs[0]).Kind.IsType()
	return inherited
}

// supertypes lists the type of v, its ancestors, the library types that those extend,
// and last the type that any value has.
func (b *binder) supertypes(v value) []value {
	var own, libraries []value
	if v.Defs == nil && v.Library {
		libraries = append(libraries, v)
	}
	for _, t := range v.Defs {
		for _, ancestor := range b.lineage(t).types {
			own = append(own, value{Defs: []index.DefRef{ancestor}})
			libraries = append(libraries, slices.DeleteFunc(b.bases(ancestor), func(base value) bool { return !base.Library })...)
		}
	}
	if v.Known() {
		libraries = append(libraries, libraryValue)
	}
	return append(own, libraries...)
}
