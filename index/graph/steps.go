package graph

import (
	"cmp"
	"maps"
	"slices"

	"sextant/index"
	"sextant/index/files"
	"sextant/index/lang"
)

// This file serves a search that follows code forwards as it would run.

// A Visit is a node that such a search has come to. What an inherited method does depends on the
// object that it is called on, so Self is the type of that. It is Node if no more is known.
type Visit struct{ Node, Self index.DefRef }

// A Step is a use, with the visit that it leads to.
type Step struct {
	Use
	Next Visit
}

// A StepQuery asks for more steps than the usual ones.
type StepQuery struct {
	// Methods adds the steps of a type's methods. Naming a type runs none of those, so its usual
	// steps are those of its declaration and its constructors.
	Methods bool
	// Reads adds the uses of messages and settings. They lead nowhere, and may cost the
	// reading of many catalogs.
	Reads bool
	// Tests adds the implementations in tests.
	Tests bool
}

// Steps returns the uses that lead on from a visit. Unlike [Graph.Dependencies], it keeps those that
// stay inside the node. A call of a method also leads to each implementation that it may reach,
// marked as Through.
func (g *Graph) Steps(v Visit, q StepQuery) (steps []Step) {
	if g.w.s.Provider(v.Node) != nil {
		for _, u := range g.Dependencies(v.Node, AllKinds) {
			steps = append(steps, Step{u, Visit{u.To, u.To}})
		}
		return steps
	}
	return locked(g, func() []Step {
		b := g.w.newBinder()
		text := g.w.boundIn(v.Node, q.Reads)
		uses := slices.Clip(text.uses)
		if q.Methods {
			uses = append(uses, text.inherited...)
			for _, method := range text.methods {
				uses = append(uses, g.w.boundIn(method, q.Reads).uses...)
			}
		}
		for _, u := range uses {
			if u.onSelf && v.Self != v.Node {
				u.receiver = v.Self
			}
			steps = b.appendSteps(steps, u, q)
		}
		if v.Self != v.Node {
			for _, u := range g.w.keysFilledFor(v) {
				steps = append(steps, Step{u, Visit{u.To, u.To}})
			}
		}
		return steps
	})
}

// A receivedUse is a use, with what is known of the object whose method it names.
type receivedUse struct {
	Use
	// receiver is the type of that object, or To if there is none or it is not known.
	receiver index.DefRef
	// onSelf says that it is the object of the method that makes the use. viaSuper says that the
	// use passes over that object's own implementation.
	onSelf, viaSuper bool
}

// appendSteps adds the steps that one use makes.
func (b *binder) appendSteps(steps []Step, u receivedUse, q StepQuery) []Step {
	if u.Kind == Inherits && u.receiver != u.To {
		return append(steps, Step{u.Use, Visit{u.To, u.receiver}})
	}
	if !u.Kind.Has(Calls|Uses) || u.To.Def == wholeFile || !b.def(u.To).Kind.IsFunc() {
		return append(steps, Step{u.Use, Visit{u.To, u.To}})
	}
	owner, _ := b.ownerOf(u.To)
	isKnown := u.receiver != u.To && u.receiver != owner
	visit := func(method, owner index.DefRef) Visit {
		if isKnown && owner != u.receiver && slices.Contains(b.lineage(u.receiver).types, owner) {
			return Visit{method, u.receiver}
		}
		return Visit{method, method}
	}
	steps = append(steps, Step{u.Use, visit(u.To, owner)})
	if u.viaSuper || b.def(u.To).Kind != lang.Method {
		return steps
	}
	for _, method := range b.implementersOf(u.To, q.Tests) {
		heir, named := b.ownerOf(method)
		onBranch := !isKnown || !named || slices.Contains(b.lineage(heir).types, u.receiver) || slices.Contains(b.lineage(u.receiver).types, heir)
		if onBranch && (named || u.Kind == Calls) {
			steps = append(steps, Step{Use{Edge{From: u.From, To: method, Kind: u.Kind}, u.Site, &u.To}, visit(method, heir)})
		}
	}
	return steps
}

// implementersOf returns the methods that implement or override one. Most are in tests, so leaving
// those out spares the decoding of many files.
func (w *workspace) implementersOf(method index.DefRef, inTests bool) []index.DefRef {
	name := w.file(method.File).Defs()[method.Def].Name
	if inTests {
		return w.overriders(name)[method]
	}
	type key string
	return memo(w, key(name), func() map[index.DefRef][]index.DefRef {
		hits := slices.DeleteFunc(w.s.Defining(name), func(hit index.NameHit) bool {
			return hit.Kind != lang.Method || hit.Test || w.s.Role(hit.File) == files.Test
		})
		slices.SortFunc(hits, func(a, b index.NameHit) int { return w.compareRefs(a.DefRef, b.DefRef) })
		b, byBase := w.newBinder(), map[index.DefRef][]index.DefRef{}
		for _, hit := range hits {
			for _, base := range b.overridden(hit.DefRef) {
				byBase[base] = append(byBase[base], hit.DefRef)
			}
		}
		return byBase
	})[method]
}

// A boundText is the uses that a node's text makes. That of a type leaves out its methods, and lists them.
type boundText struct {
	uses    []receivedUse
	methods []index.DefRef
	// inherited are the uses of keys that a type's inherited methods make with its values.
	inherited []receivedUse
}

// boundIn binds the text of a node, once for each snapshot.
func (w *workspace) boundIn(n index.DefRef, reads bool) boundText {
	type key struct {
		node  index.DefRef
		reads bool
	}
	return memo(w, key{n, reads}, func() (text boundText) {
		b, home := w.newBinder(), w.file(n.File)
		if w.isField(n) {
			for _, m := range home.mentionsWithin(b.def(n)) {
				for _, u := range b.uses(home, m) {
					u.From = n
					text.uses = append(text.uses, b.received(home, m, u))
				}
			}
			return text
		}
		inside := w.extent(n)
		if n.Def != wholeFile && b.def(n).Kind.IsType() {
			text.methods = inside.dropMethods()
		}
		for _, f := range inside.files {
			for _, m := range inside.mentionsIn(f) {
				// A base is written outside the type that inherits from it.
				if !inside.isFunction && m.Role != lang.Extended && !inside.has(f.holder(m)) {
					continue
				}
				for _, u := range b.uses(f, m) {
					if inside.has(u.From) && (u.To != n || inside.isFunction) {
						text.uses = append(text.uses, b.received(f, m, u))
					}
				}
			}
		}

		keyed := Requests | Renders
		// A token is read too, and leads on to the service that it stands for.
		if reads || slices.ContainsFunc(w.s.Layers(n.File).Uses, func(use lang.KeyUse) bool { return use.Kind == lang.Token }) {
			keyed |= Reads
		}
		others := slices.Concat(w.keyDependencies(inside, keyed), w.referencesIn(inside), b.implementedBy(n))
		if n.Def == wholeFile {
			others = append(others, w.importUses(home)...)
		}
		for _, u := range others {
			isInherited := func(use lang.KeyUse) bool { return use.Under.By == lang.ByInheritance && use.At.Start == u.Site.Offset }
			if n.Def != wholeFile && slices.ContainsFunc(w.s.Layers(u.Site.File).Uses, isInherited) {
				text.inherited = append(text.inherited, receivedUse{Use: u, receiver: u.To})
			} else {
				text.uses = append(text.uses, receivedUse{Use: u, receiver: u.To})
			}
		}
		return text
	})
}

// received finds the receiver of the use that a mention makes.
func (b *binder) received(f *file, m lang.Mention, u Use) receivedUse {
	r := receivedUse{Use: u, receiver: u.To}
	switch exprs := f.Body().Exprs; {
	case u.Kind == Inherits:
		r.receiver, r.onSelf = u.From, true
	case u.To.Def == wholeFile || !b.def(u.To).Kind.IsFunc() || b.def(u.To).Owner == "":
	case exprs[m.Expr].Op != lang.OpMember, exprs[exprs[m.Expr].X].Op == lang.OpDef, exprs[exprs[m.Expr].X].Op == lang.OpSuper:
		r.onSelf, r.viaSuper = true, exprs[m.Expr].Op == lang.OpMember && exprs[exprs[m.Expr].X].Op == lang.OpSuper
		if u.From.Def != wholeFile {
			if owner, ok := b.ownerOf(u.From); ok && f.hooks().Conformance == nil {
				r.receiver = owner
			}
		}
	case f.hooks().Conformance == nil:
		if types := b.typeOf(b.eval(f, m.Scope, exprs[m.Expr].X)).Defs; len(types) == 1 && b.def(types[0]).Kind < lang.Type {
			r.receiver = types[0]
		}
	}
	return r
}

// keysFilledFor returns the uses of keys in an inherited method that are whole only with the values
// that its object's type gives, such as the path that a generic client requests.
func (w *workspace) keysFilledFor(v Visit) (uses []Use) {
	f := w.file(v.Self.File)
	for _, member := range w.s.Layers(f.id).Uses {
		if member.Under.By != lang.ByInheritance || f.around(member.Under.At) != v.Self {
			continue
		}
		for _, use := range w.usesFilledBy(f, member, func(method index.DefRef) bool { return method == v.Node }) {
			for _, bound := range w.bindKey(f, use) {
				if bound.Sure {
					uses = append(uses, bound.uses()...)
				}
			}
		}
	}
	return uses
}

// dropMethods takes out of an extent each function but the constructors, with what is nested in it.
// It returns those functions.
func (e *extent) dropMethods() (methods []index.DefRef) {
	for _, f := range e.files {
		dropped := map[int]bool{}
		for i, d := range f.Defs() {
			if !e.has(f.ref(i)) || !dropped[d.Parent] && (!d.Kind.IsFunc() || d.Kind == lang.Constructor) {
				continue
			}
			if dropped[i] = true; !dropped[d.Parent] {
				methods = append(methods, f.ref(i))
			}
			delete(e.defs, f.ref(i))
		}
	}
	return methods
}

// mentionsIn returns the mentions of a file that the extent may hold. As a rule those are a small part of all.
func (e *extent) mentionsIn(f *file) []lang.Mention {
	if e.node.Def == wholeFile || f.id != e.node.File || !e.isFunction && f.language.DefinesMethodsApart() {
		return f.mentions()
	}
	return f.mentionsWithin(&f.Defs()[e.node.Def])
}

func (f *file) mentionsWithin(d *lang.Def) []lang.Mention {
	all := f.mentions()
	from := func(offset int) int {
		i, _ := slices.BinarySearchFunc(all, offset, func(m lang.Mention, offset int) int { return cmp.Compare(int(m.Offset), offset) })
		return i
	}
	return all[from(d.Start):from(d.End)]
}

// Members returns a node, and the definitions that count as a part of it, in no particular order.
func (g *Graph) Members(n index.DefRef) []index.DefRef {
	if g.w.s.Provider(n) != nil {
		return []index.DefRef{n}
	}
	return locked(g, func() []index.DefRef { return slices.Collect(maps.Keys(g.w.extent(n).defs)) })
}
