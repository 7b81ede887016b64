package node

import (
	"slices"
	"strings"

	"sextant/index"
	"sextant/index/graph"
	"sextant/index/lang"
)

// This file makes nodes of the providers of keys, such as routes and messages.

// providersOf describes the providers of a file as definitions that have their complete keys
// for names, and returns their ids too.
func (c *catalog) providersOf(f index.FileID) ([]lang.Def, []string) {
	type key index.FileID
	type described struct {
		defs []lang.Def
		ids  []string
	}
	all := c.s.Memo(key(f), func() any {
		providers := c.s.Layers(f).Providers
		defs := make([]lang.Def, len(providers))
		for i := range providers {
			defs[i] = providers[i].Def()
			if keys := graph.Of(c.s).Keys(index.ProviderRef(f, i)); len(keys) > 0 {
				defs[i].Name = lang.ShownKey(keys[0].Key)
			}
		}
		return described{defs, lang.IDs(c.s.Path(f), defs)}
	}).(described)
	return all.defs, all.ids
}

// describeProvider fills in the node of a provider.
func (c *catalog) describeProvider(n *Node, provider int) {
	defs, ids := c.providersOf(n.Ref.File)
	n.ID, n.Name, n.Kind, n.Line = ids[provider], defs[provider].Name, defs[provider].Kind.String(), defs[provider].Line
	n.Uncertain = slices.ContainsFunc(graph.Of(c.s).Keys(n.Ref), func(k lang.Provided) bool { return k.Uncertain })
}

// matchKeyID handles "route:PATH:KEY" and the other ids of providers, and "route:KEY", which
// says what kind of key is meant.
func (q *search) matchKeyID(reference string) (found bool) {
	prefix, rest, _ := strings.Cut(reference, ":")
	kinds := slices.DeleteFunc(lang.KeyKinds(), func(kind lang.Kind) bool { return kind.Prefix() != prefix })
	if len(kinds) == 0 {
		return false
	}
	for f := range q.filesBeforeColon(rest) {
		_, ids := q.providersOf(f)
		if i := slices.Index(ids, reference); i >= 0 {
			q.offerDef(index.ProviderRef(f, i), exactID)
			return true
		}
	}
	return q.matchKey(kinds[0], rest)
}

// matchKeys offers the providers of a key of any kind. A definition or a file of just that name
// comes first, and spares the search, which may have to read many catalogs.
func (q *search) matchKeys(reference string) {
	if !q.exactOnly && (len(q.best.items) == 0 || q.best.items[0].match < exactName) {
		for _, kind := range lang.KeyKinds() {
			if mayBe := lang.MatchingOf(kind).MayBe; mayBe == nil || mayBe(reference) {
				q.matchKey(kind, reference)
			}
		}
	}
}

func (q *search) matchKey(kind lang.Kind, key string) (found bool) {
	provided, sure := graph.Of(q.s).FindKey(kind, lang.Sought{Key: key})
	fit := suffix
	if sure {
		fit = exactName
	}
	offered := map[index.DefRef]bool{}
	for _, p := range provided {
		if offered[p.Node] || !strings.HasPrefix(p.Path, q.scope) {
			continue
		}
		offered[p.Node], found, q.providers = true, true, append(q.providers, p.Node)
		if p.Node.Def != wholeFile {
			q.offerDef(p.Node, fit)
		} else {
			q.withdrawFile(p.Node.File)
			q.offerFile(p.Node.File, fit)
		}
		if sure && lang.MatchingOf(kind).Versions {
			break
		}
	}
	return found
}

// withdrawFile takes back the offer of a file by its path, so that it is not listed twice.
func (q *search) withdrawFile(f index.FileID) {
	isFile := func(c candidate) bool { return c.ref == index.DefRef{File: f, Def: wholeFile} }
	if slices.ContainsFunc(q.best.items, isFile) {
		q.total--
	}
	q.best.items, q.first.items = slices.DeleteFunc(q.best.items, isFile), slices.DeleteFunc(q.first.items, isFile)
}
