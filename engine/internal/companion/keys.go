package companion

import (
	"math"
	"slices"

	"sextant/index"
	"sextant/index/files"
	"sextant/index/graph"
	"sextant/index/lang"
	"sextant/index/terms"
)

// This file has the signals that follow routes, messages, settings and templates.

// maxKeys is how many keys of one source a signal follows.
const maxKeys = 24

// KeyUsers says that the file uses a key that the changed lines provide.
var KeyUsers = &Signal{
	Name: "key_users", NeedsEdit: true,
	reach: func(q *search, from *source, emit emit) {
		for _, n := range q.changedProviders(from) {
			q.emitUsers(n, 1, "%s `%s`, which %s provides", from, emit)
		}
	},
}

// Clients says that the file requests a route that leads to one of the Defs.
var Clients = &Signal{
	Name: "clients",
	reach: func(q *search, from *source, emit emit) {
		routes := q.routesTo(from)
		for _, u := range routes {
			q.emitUsers(u.From, 1/math.Sqrt(float64(len(routes))), "%s `%s`, which %s handles", from, emit)
		}
	},
}

// Routes says that the file has the route to one of the Defs, or the handler of a changed route.
var Routes = &Signal{
	Name: "routes",
	reach: func(q *search, from *source, emit emit) {
		routes := q.routesTo(from)
		for _, u := range routes {
			name := q.s.AllDefs(from.File)[u.To.Def].Name
			emit(u.From.File, 1/float64(len(routes)), clue(name, "leads `%s` to `%s`", q.shownKey(u.From), name))
		}
		for _, n := range q.changedProviders(from) {
			q.emitHandlers(n, 1, "handles `%s`, which %s declares", from, emit)
		}
	},
}

// UsedKeys says that the file provides a key that the changed lines use, or handles such a route.
var UsedKeys = &Signal{
	Name: "used_keys", NeedsEdit: true,
	reach: func(q *search, from *source, emit emit) {
		uses, met := q.changedUses(from), map[index.FileID]bool{}
		share := 1 / math.Sqrt(float64(len(uses)))
		for _, u := range uses {
			for _, p := range u.Found {
				if u.Sure && !met[p.Node.File] {
					met[p.Node.File] = true
					emit(p.Node.File, share, clue(lastWord(p.Key), "provides `%s`, which %s %s", lang.ShownKey(p.Key), from.base, u.EdgeKind()))
				}
				if u.Sure && p.Node.Def >= 0 {
					q.emitHandlers(p.Node, share, "handles `%s`, which %s requests", from, emit)
				}
			}
		}
	},
}

// Renders says that the source is a template or a page, and that the file asks for it.
var Renders = &Signal{
	Name: "renders",
	reach: func(q *search, from *source, emit emit) {
		q.emitUsers(from.ref(-1), 1, "%s `%s`, which is %s", from, emit)
	},
}

// LacksKey says that the added lines use a key that nothing provides, and that the file provides
// the keys of that kind which the source uses nearest to it. The new one probably belongs there.
var LacksKey = &Signal{
	Name: "lacks_key", NeedsEdit: true,
	reach: func(q *search, from *source, emit emit) {
		met := map[lang.Kind]bool{}
		for _, missing := range q.changedUses(from) {
			if len(missing.Found) > 0 || met[missing.Kind] || missing.Kind == lang.Template || !missing.Sure && missing.Kind != lang.Setting {
				continue
			}
			met[missing.Kind] = true
			var homes []index.FileID
			for _, u := range q.neighboursOf(from, missing) {
				for _, p := range u.Found {
					homes = append(homes, p.Node.File)
				}
				if len(homes) > 0 {
					spread(homes, 1/math.Sqrt(float64(len(homes))), clue(lastWord(u.Key), "has no `%s`, which %s %s beside `%s`",
						lang.ShownKey(missing.Key), from.base, missing.EdgeKind(), lang.ShownKey(u.Key)), emit)
					break
				}
			}
		}
	},
}

// neighboursOf binds the uses of a source that are most like one of its own: those whose keys
// start alike, and of those the nearest.
func (q *search) neighboursOf(from *source, of graph.BoundKey) []graph.BoundKey {
	const tried = 4
	uses := slices.DeleteFunc(slices.Clone(q.s.Layers(from.File).Uses), func(u lang.KeyUse) bool { return u.Kind != of.Kind || from.isChanged(u.At) })
	remoteness := func(u lang.KeyUse) int {
		shared := 0
		for shared < min(len(u.Key), len(of.Key)) && u.Key[shared] == of.Key[shared] {
			shared++
		}
		return max(u.At.Start-of.At.Start, of.At.Start-u.At.Start) - shared/4*q.s.Size(from.File)
	}
	byRemoteness := func(a, b lang.KeyUse) int { return remoteness(a) - remoteness(b) }
	slices.SortStableFunc(uses, byRemoteness)
	uses = uses[:min(len(uses), tried)]
	bound := q.graph.ChosenKeys(from.File, graph.KeyQuery{SkipGenerated: true, Wanted: func(u lang.KeyUse) bool { return slices.Contains(uses, u) }})
	slices.SortStableFunc(bound, func(a, b graph.BoundKey) int { return byRemoteness(a.KeyUse, b.KeyUse) })
	return bound
}

// isChanged reports whether some bytes of a source overlap the added text.
func (from *source) isChanged(at lang.KeySpan) bool {
	return from.Edit != nil && slices.ContainsFunc(from.Edit.Spans, func(s Span) bool { return s.Start < at.End && at.Start < s.End })
}

// changedProviders returns the first providers whose keys or values are in the added text.
func (q *search) changedProviders(from *source) (changed []index.DefRef) {
	if from.Edit == nil || q.s.Role(from.File) == files.Generated {
		return nil
	}
	for i, p := range q.s.Layers(from.File).Providers {
		if len(changed) < maxKeys && (from.isChanged(p.At) || p.Text != "" && from.isChanged(p.Whole)) {
			changed = append(changed, index.ProviderRef(from.File, i))
		}
	}
	return changed
}

// routesTo returns the first edges from routes to the Defs of a source.
func (q *search) routesTo(from *source) (routes []graph.Use) {
	if q.s.Role(from.File) != files.Source {
		return nil
	}
	for _, i := range from.Defs[:min(len(from.Defs), maxKeys)] {
		if q.def(from.ref(i)).Kind.IsFunc() {
			routes = slices.AppendSeq(routes, q.graph.Uses(from.ref(i), graph.Query{Kinds: graph.Dispatches}))
		}
	}
	return slices.DeleteFunc(routes[:min(len(routes), maxKeys)], func(u graph.Use) bool { return u.To.File != from.File || u.To.Def < 0 })
}

// changedUses binds the first keys that the added text uses.
func (q *search) changedUses(from *source) []graph.BoundKey {
	room := maxKeys
	return q.graph.ChosenKeys(from.File, graph.KeyQuery{SkipGenerated: true, Wanted: func(u lang.KeyUse) bool {
		if room == 0 || !from.isChanged(u.At) {
			return false
		}
		room--
		return true
	}})
}

// emitHandlers emits the files of the code that a route leads to. The format takes the key and the source.
func (q *search) emitHandlers(route index.DefRef, value float64, format string, from *source, emit emit) {
	if p := q.s.Provider(route); p.Kind != lang.Route || p.Target.By == 0 {
		return
	}
	for _, u := range q.graph.Dependencies(route, graph.Dispatches) {
		name := ""
		if u.To.Def >= 0 {
			name = q.s.AllDefs(u.To.File)[u.To.Def].Name
		}
		emit(u.To.File, value, clue(name, format, q.shownKey(route), from.base))
	}
}

// emitUsers shares a value among the files that use the keys of a node. The format takes what they
// do, the key and the source.
func (q *search) emitUsers(n index.DefRef, value float64, format string, from *source, emit emit) {
	keys := q.graph.Keys(n) // any after the first are the same key under other prefixes
	if len(keys) == 0 {
		return
	}
	key, written := keys[0], keys[0].Key
	if p := q.s.Provider(n); p != nil {
		written = p.Key
	}
	users := q.usersOfWord(key.Kind, lang.MatchingOf(key.Kind).WordOf(written))[n]
	for _, u := range users {
		emit(u.From.File, value/math.Sqrt(float64(len(users))), clue(lastWord(u.Key), format, u.EdgeKind(), lang.ShownKey(key.Key), from.base))
	}
}

// usersOfWord binds the uses of the keys that share a word, unless too many files have them.
// It returns the first use in each file, by provider.
func (q *search) usersOfWord(kind lang.Kind, word string) map[index.DefRef][]graph.BoundKey {
	listing := lang.UserKey(kind, word)
	if known, ok := q.keyUsers[listing]; ok {
		return known
	}
	users, having := map[index.DefRef][]graph.BoundKey{}, q.s.WithKey(listing)
	q.keyUsers[listing] = users
	if len(having) > 3*q.Common {
		return users
	}
	query := graph.KeyQuery{SkipGenerated: true, Wanted: func(u lang.KeyUse) bool { return u.Kind == kind && lang.MatchingOf(kind).WordOf(u.Key) == word }}
	for _, f := range having {
		for _, u := range q.graph.ChosenKeys(f, query) {
			for _, p := range u.Found {
				if earlier := users[p.Node]; u.Sure && (earlier == nil || earlier[len(earlier)-1].From.File != f) {
					users[p.Node] = append(earlier, u)
				}
			}
		}
	}
	return users
}

func (q *search) shownKey(n index.DefRef) string {
	if keys := q.graph.Keys(n); len(keys) > 0 {
		return lang.ShownKey(keys[0].Key)
	}
	return lang.ShownKey(q.s.Provider(n).Key)
}

// lastWord returns the word by which a key is likeliest to be found in a text.
func lastWord(key string) (last string) {
	for _, last = range terms.Words(key) {
	}
	return last
}
