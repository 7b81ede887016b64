package graph

import (
	"iter"
	"slices"

	"sextant/index"
	"sextant/index/lang"
)

// This file makes the edges of keys: from the code that uses one to its provider, and from a
// provider to the code that it leads to.

// A BoundKey is a use of a key, with what it means.
type BoundKey struct {
	// KeyUse has the Key that is sought, with its prefix and the constants of other files.
	lang.KeyUse
	// From is the node in which the key is used.
	From index.DefRef
	// Found are the providers that it means, best first.
	Found []lang.Provided
	// Sure is set if the key is known to mean all that was Found. If that is nothing, the key
	// is wholly known, and matches no provider. Only a use that is sure makes edges.
	Sure bool
}

// KeysUsed binds the keys that a file uses, in the order of its text.
func (g *Graph) KeysUsed(f index.FileID) []BoundKey {
	return locked(g, func() (bound []BoundKey) {
		for _, use := range g.w.s.Layers(f).Uses {
			bound = append(bound, g.w.bindKey(g.w.file(f), use)...)
		}
		return bound
	})
}

// KeysAt binds the innermost keys that a file uses at a byte offset.
func (g *Graph) KeysAt(f index.FileID, offset int) []BoundKey {
	return locked(g, func() (bound []BoundKey) {
		uses := slices.DeleteFunc(slices.Clone(g.w.s.Layers(f).Uses), func(use lang.KeyUse) bool { return !use.At.Holds(offset) })
		for _, use := range lang.Best(uses, func(use lang.KeyUse) int { return g.w.s.Size(f) - (use.At.End - use.At.Start) }) {
			bound = append(bound, g.w.bindKey(g.w.file(f), use)...)
		}
		return bound
	})
}

// bindKey binds a use of f, once for each prefix that it may have.
func (w *workspace) bindKey(f *file, use lang.KeyUse) []BoundKey {
	return w.bindKeyBy(w.matcher, f, use)
}

func (w *workspace) bindKeyBy(matcher func(lang.Kind, string) lang.Matcher, f *file, use lang.KeyUse) (bound []BoundKey) {
	if use.Under.By == lang.ByInheritance {
		for _, inherited := range w.usesFilledBy(f, use, func(index.DefRef) bool { return true }) {
			bound = append(bound, w.bindKeyBy(matcher, f, inherited)...)
		}
		return bound
	}
	prefixes := []prefix{{}}
	if id, ok := w.groupAt(use.Kind, f, use.Under); ok && w.group(id, f).Kind == use.Kind || use.Under.By == lang.ByPlacement {
		prefixes = w.prefixesOf(use.Kind, f, use.Under)
	} else if use.Tentative {
		return nil
	}
	matching, written := lang.MatchingOf(use.Kind), w.filled(f, use.Key)
	for _, before := range prefixes {
		b := BoundKey{KeyUse: use, From: f.around(use.At.Start)}
		b.Key = matching.Joined(before.key, written)
		// The word is the one under which the file is listed, so that reverse questions agree.
		b.Found, b.Sure = matcher(use.Kind, matching.WordOf(use.Key))(lang.Sought{Key: b.Key, Style: use.Style, Path: f.path(), Test: f.isTest()})
		bound = append(bound, b)
	}
	return bound
}

// usesFilledBy returns the uses that a type of f inherits, and that have a hole for the member to
// which it gives a value. They are placed at that value. Only the methods that inMethod accepts count.
func (w *workspace) usesFilledBy(f *file, member lang.KeyUse, inMethod func(index.DefRef) bool) (uses []lang.KeyUse) {
	heir := f.around(member.Under.At)
	if heir.Def == wholeFile || !f.Defs()[heir.Def].Kind.IsType() {
		return nil
	}
	b := w.newBinder()
	for _, base := range b.lineage(heir).types {
		home := w.file(base.File)
		for _, use := range w.s.Layers(base.File).Uses {
			method := home.around(use.At.Start)
			if base == heir || use.Kind != member.Kind || method.Def == wholeFile || b.def(method).Parent != base.Def || !inMethod(method) ||
				len(b.ownMembers(heir, b.def(method).Name)) > 0 { // it is overridden
				continue
			}
			filled := false
			key := lang.FillKey(use.Key, func(offset int) string {
				if m, ok := home.mentionAt(int32(offset)); ok && home.nameOf(m) == member.Under.Name {
					filled = true
					return member.Key
				}
				return lang.Hole
			})
			if filled {
				uses = append(uses, lang.KeyUse{Kind: use.Kind, Key: key, Style: use.Style, At: member.At})
			}
		}
	}
	return uses
}

// edgeOfKey returns the kind of the edges to the providers of a kind of key.
func edgeOfKey(kind lang.Kind) EdgeKind {
	switch kind {
	case lang.Route:
		return Requests
	case lang.Template:
		return Renders
	}
	return Reads
}

// uses returns the edges that a key would make if it were sure.
func (b *BoundKey) uses() (uses []Use) {
	for _, p := range b.Found {
		uses = append(uses, Use{Edge: Edge{From: b.From, To: p.Node, Kind: edgeOfKey(b.Kind)}, Site: Site{b.From.File, b.At.Start}})
	}
	return uses
}

// A readers holds all the uses of the keys of one word, by what they mean or may mean.
type readers struct{ sure, possible map[index.DefRef][]Use }

// readersOf binds every use of the keys of one word. That is done once, so asking about
// each of many keys costs no more than asking about one.
func (g *Graph) readersOf(of wordOfKind) readers {
	type key wordOfKind
	if known, ok := locked(g, func() any { return g.w.memo[key(of)] }).(readers); ok {
		return known
	}
	all := readers{map[index.DefRef][]Use{}, map[index.DefRef][]Use{}}
	for _, id := range locked(g, func() []index.FileID { return g.w.WithKey(lang.UserKey(of.kind, of.word)) }) {
		if g.ctx.Err() != nil {
			return all
		}
		for _, use := range g.w.s.Layers(id).Uses {
			if use.Kind != of.kind || lang.MatchingOf(of.kind).WordOf(use.Key) != of.word {
				continue
			}
			for _, bound := range locked(g, func() []BoundKey { return g.w.bindKey(g.w.file(id), use) }) {
				byTarget := all.possible
				if bound.Sure {
					byTarget = all.sure
				}
				for _, u := range bound.uses() {
					byTarget[u.To] = append(byTarget[u.To], u)
				}
			}
		}
	}
	return locked(g, func() readers { return memo(g.w, key(of), func() readers { return all }) })
}

// usesOfKeys returns the sure or the possible uses of the keys that a node provides, by path.
func (g *Graph) usesOfKeys(n index.DefRef, sure bool) (uses []Use) {
	for _, k := range g.Keys(n) {
		if p := g.w.s.Provider(n); p != nil {
			k.Key, k.Alias = p.Key, p.Alias
		}
		for _, word := range wordsOf(k.Kind, k.Key, k.Alias) {
			if all := g.readersOf(word); sure {
				uses = append(uses, all.sure[n]...)
			} else {
				uses = append(uses, all.possible[n]...)
			}
		}
	}
	if sure {
		uses = append(uses, g.usesOfStandIn(n)...)
	}
	return g.w.sortUses(uses)
}

// usesOfStandIn returns the uses of the constant or the field that stands for a provider's key,
// as uses of that key.
func (g *Graph) usesOfStandIn(n index.DefRef) (uses []Use) {
	p := g.w.s.Provider(n)
	if p == nil || p.Target.By == 0 || !lang.MatchingOf(p.Kind).TargetStandsIn {
		return nil
	}
	for i, d := range g.w.s.AllDefs(n.File) {
		if d.NameStart != p.Target.At {
			continue
		}
		for u := range g.Uses(index.DefRef{File: n.File, Def: i}, Query{SkipUsedImports: true}) {
			u.To, u.Kind = n, edgeOfKey(p.Kind)
			uses = append(uses, u)
		}
	}
	return uses
}

// UsesOfKey returns the uses that spell a key just so, by path, whether or not anything provides
// it. An environment variable often has readers and no provider.
func (g *Graph) UsesOfKey(kind lang.Kind, key string) []BoundKey {
	return locked(g, func() (bound []BoundKey) {
		for _, id := range g.w.WithKey(lang.UserKey(kind, lang.MatchingOf(kind).WordOf(key))) {
			for _, use := range g.w.s.Layers(id).Uses {
				if use.Kind == kind && use.Key == key {
					bound = append(bound, g.w.bindKey(g.w.file(id), use)...)
				}
			}
		}
		return bound
	})
}

// keyUses yields the uses of the keys that a node provides.
func (g *Graph) keyUses(n index.DefRef, q Query) iter.Seq[Use] {
	return func(yield func(Use) bool) {
		if !q.Kinds.Has(Keyed) || !yieldAll(g.usesOfKeys(n, true), yield) || n.Def != wholeFile || !q.Members {
			return
		}
		for i := range g.w.s.Layers(n.File).Providers {
			if !yieldAll(g.usesOfKeys(index.ProviderRef(n.File, i), true), yield) {
				return
			}
		}
	}
}

// possibleKeyUses is [Graph.Possible] for the keys that a node provides.
func (g *Graph) possibleKeyUses(n index.DefRef, limit int, keep func(path string) bool) (possible PossibleUses) {
	for _, u := range g.usesOfKeys(n, false) {
		if keep != nil && !keep(g.w.s.Path(u.Site.File)) {
			continue
		}
		if len(possible.List) == limit {
			possible.More++
		} else if text, err := g.w.s.Text(u.Site.File); err != nil {
			possible.More++
		} else {
			at := g.Position(u.Site)
			possible.List = append(possible.List, PossibleUse{u.Site, at, excerpt(text, u.Site, at)})
		}
	}
	return possible
}

// dispatchesOf returns the edges from a provider to the code that it leads to. If that should
// be a member which the workspace lacks, as one that a library's base class has, it is the owner.
func (w *workspace) dispatchesOf(n index.DefRef) (uses []Use) {
	p, f, b := w.s.Provider(n), w.file(n.File), w.newBinder()
	if lang.MatchingOf(p.Kind).TargetStandsIn {
		return nil
	}
	v := b.pointedTo(f, p.Target)
	if p.Target.Member != "" && v.Found() {
		if member := b.member(f, instanceOf(v), p.Target.Member, lang.Anything); member.Targets() != nil {
			v = member
		} else if static := b.member(f, v, p.Target.Member, lang.Anything); static.Targets() != nil {
			v = static
		}
	}
	for _, to := range v.Targets() {
		uses = append(uses, Use{Edge: Edge{From: n, To: to, Kind: Dispatches}, Site: Site{n.File, p.At.Start}})
	}
	return uses
}

// dispatches yields the edges from providers to a node, or to its members.
func (g *Graph) dispatches(n index.DefRef, q Query) iter.Seq[Use] {
	return func(yield func(Use) bool) {
		if q.Kinds.Has(Dispatches) {
			yieldAll(locked(g, func() []Use { return g.w.dispatchesTo(g.w.extentFor(n, q)) }), yield)
		}
	}
}

func (w *workspace) dispatchesTo(target *extent) (uses []Use) {
	nodes, files := target.named(), append([]index.FileID{target.node.File}, w.wirings()...)
	for _, n := range nodes {
		files = append(files, n.File)
	}
	for name := range w.spellings(nodes) {
		files = append(files, w.WithKey(lang.TargetKey(name))...)
	}
	if target.node.Def == wholeFile {
		nodes = append(nodes, target.node)
		files = append(files, w.WithKey(lang.TargetKey(lang.Stem(w.s.Path(target.node.File))))...)
	}
	slices.Sort(files)
	type key index.FileID
	for _, id := range slices.Compact(files) {
		byTarget := memo(w, key(id), func() map[index.DefRef][]Use {
			byTarget := map[index.DefRef][]Use{}
			for i := range w.s.Layers(id).Providers {
				for _, u := range w.dispatchesOf(index.ProviderRef(id, i)) {
					byTarget[u.To] = append(byTarget[u.To], u)
				}
			}
			return byTarget
		})
		for _, n := range nodes {
			uses = append(uses, byTarget[n]...)
		}
	}
	return w.sortUses(uses)
}

// keyDependencies returns the uses of keys, of some kinds, that are written in an extent.
func (w *workspace) keyDependencies(inside *extent, kinds EdgeKind) (uses []Use) {
	if !kinds.Has(Keyed) {
		return nil
	}
	for _, f := range inside.files {
		for _, use := range w.s.Layers(f.id).Uses {
			if !kinds.Has(edgeOfKey(use.Kind)) || !inside.has(f.around(use.At.Start)) {
				continue
			}
			for _, bound := range w.bindKey(f, use) {
				if lang.MatchingOf(use.Kind).Versions { // code depends on a message, and not on fifty translations
					bound.Found = bound.Found[:min(1, len(bound.Found))]
				}
				if bound.Sure {
					uses = append(uses, bound.uses()...)
				}
			}
		}
	}
	return uses
}

// providerDependencies is [Graph.Dependencies] for a provider. One that names no target, as a
// route with its handler written in place, depends on what its own text uses.
func (g *Graph) providerDependencies(n index.DefRef, kinds EdgeKind) (uses []Use) {
	p := g.w.s.Provider(n)
	if p.Target.By != 0 && !lang.MatchingOf(p.Kind).TargetStandsIn {
		if kinds.Has(Dispatches) {
			uses = locked(g, func() []Use { return g.w.dispatchesOf(n) })
		}
		return uses
	}
	around := locked(g, func() index.DefRef { return g.w.file(n.File).around(p.At.Start) })
	for _, u := range g.Dependencies(around, kinds&^Imports) {
		if u.Site.File == n.File && p.Whole.Holds(u.Site.Offset) && u.To != n {
			u.From = n
			uses = append(uses, u)
		}
	}
	return uses
}
