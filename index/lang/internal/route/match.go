package route

import (
	"path"
	"slices"
	"strings"

	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
)

// A table holds the routes of a workspace, so that finding those of a request takes a time
// that depends on the length of its path, and not on their number.
type table struct {
	// open holds the uncertain routes again, since those may have more before their paths.
	all, open *node
	// bases are the nodes below all at which the base of an API, such as "/api/v1", ends.
	bases   []*node
	byAlias map[string][]layer.Provided
}

func newMatcher(routes []layer.Provided) layer.Matcher {
	t := &table{all: new(node), open: new(node), byAlias: map[string][]layer.Provided{}}
	for _, p := range routes {
		if p.Alias != "" {
			t.byAlias[p.Alias] = append(t.byAlias[p.Alias], p)
		}
		_, written := split(p.Key)
		segments := segmentsOf(strings.ToLower(written))
		if p.Uncertain {
			// Nothing is known to follow a hole, and a path of parameters alone would fit anything.
			for i, s := range slices.Backward(segments) {
				if strings.Contains(s, layer.Hole) {
					segments = segments[i+1:]
					break
				}
			}
			if !slices.ContainsFunc(segments, isLiteral) {
				continue
			}
			t.open.add(segments, p)
		}
		if layer.IsWhole(p.Key) {
			t.all.add(segments, p)
		}
	}
	t.findBases(t.all)
	return t.match
}

// baseSegment matches the segments that a client is usually given once, in its base URL.
var baseSegment = lazy.Regexp(`^(?:_?api|rest|v\d+(?:\.\d+)?)$`)

func (t *table) findBases(n *node) {
	for _, segment := range n.order {
		if next := n.literals[segment]; next != nil && baseSegment().MatchString(segment) {
			t.bases = append(t.bases, next)
			t.findBases(next)
		}
	}
}

// A request is a key to match, taken apart.
type request struct {
	layer.Sought
	methods string
	// segments are in lower case. Each parameter in them is a hole.
	segments []string
	// hasBase is set if the path follows something that is not known.
	hasBase bool
}

var (
	origin    = lazy.Regexp(`^(?:[a-z]+:)?//([^/]*)`)
	localHost = lazy.Regexp(`^(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]|testserver|\x00)(?::|$)`)
	braced    = lazy.Regexp(`\{[^{}]*\}`)
)

// parse returns false for a request that code makes to another server.
func parse(s layer.Sought) (q request, ok bool) {
	methods, address := split(s.Key)
	q = request{Sought: s, methods: methods}
	if m := origin().FindStringSubmatch(address); m != nil {
		if s.Path != "" && !localHost().MatchString(m[1]) {
			return q, false
		}
		address = "/" + address[len(m[0]):]
	}
	address = braced().ReplaceAllLiteralString(withBraces(address), layer.Hole)
	if end := strings.IndexAny(address, "?#"); end >= 0 {
		address = address[:end]
	}
	q.hasBase = strings.HasPrefix(address, layer.Hole)
	q.segments = segmentsOf(strings.ToLower(strings.TrimLeft(address, layer.Hole)))
	return q, len(q.segments) > 0 || strings.HasPrefix(address, "/")
}

func (t *table) match(s layer.Sought) (found []layer.Provided, sure bool) {
	if s.Style == Named || s.Path == "" && !looksLikeRoute(s.Key) {
		return t.matchName(s)
	}
	q, ok := parse(s)
	if !ok {
		return nil, false
	}
	isOwn := s.Style != Outgoing || s.Test
	if found = t.matchPath(q); found != nil {
		found, sure = q.choose(found)
		return found, sure && isOwn
	}
	found = t.matchLoosely(q)
	if found != nil {
		found, _ = q.choose(found)
	}
	return found, found == nil && isOwn && !q.hasBase && !slices.ContainsFunc(q.segments, isPartlyKnown)
}

// matchPath returns the routes whose whole path is that of the request.
func (t *table) matchPath(q request) []layer.Provided {
	found := t.all.find(q.segments, search{request: q})
	if last := len(q.segments) - 1; last >= 0 {
		format := path.Ext(q.segments[last])
		if format != "" && !slices.ContainsFunc(found, func(p layer.Provided) bool { return p.Style != Formats || strings.HasSuffix(p.Key, format) }) {
			bare := append(slices.Clone(q.segments[:last]), strings.TrimSuffix(q.segments[last], format))
			if without := t.all.find(bare, search{request: q, style: Formats}); without != nil {
				found = without
			}
		}
	}
	// Where code shows that it has a base, a route under one is as likely as one that is not.
	if q.hasBase || found == nil && q.Style == Client {
		for _, base := range t.bases {
			found = append(found, base.find(q.segments, search{request: q})...)
		}
	}
	return found
}

// matchLoosely returns the routes that the request may mean, if less is known than its path shows.
func (t *table) matchLoosely(q request) (found []layer.Provided) {
	if slices.ContainsFunc(q.segments, func(s string) bool { return !layer.IsWhole(s) }) {
		for _, start := range append([]*node{t.all}, t.bases...) {
			if start == t.all || q.hasBase || q.Style == Client {
				found = append(found, start.find(q.segments, search{request: q, loose: true})...)
			}
		}
	}
	// A pasted address may have the folder in which the application was installed.
	const maxFolders = 2 // chosen by eye
	for skipped := 0; found == nil && skipped < len(q.segments); skipped++ {
		if found = t.open.find(q.segments[skipped:], search{request: q}); found == nil && q.Path == "" && skipped <= maxFolders {
			found = t.all.find(q.segments[skipped:], search{request: q, needsLiteral: true})
		}
	}
	return found
}

func (t *table) matchName(s layer.Sought) ([]layer.Provided, bool) {
	methods, name := split(s.Key)
	q := request{Sought: s, methods: methods}
	named := slices.DeleteFunc(slices.Clone(t.byAlias[name]), func(p layer.Provided) bool { return !q.sees(p) })
	if len(named) == 0 {
		return nil, layer.IsWhole(name)
	}
	if taking := slices.DeleteFunc(slices.Clone(named), func(p layer.Provided) bool { return !q.takes(p) }); len(taking) > 0 {
		return q.choose(taking)
	}
	// The name only gives a path, at which another route may take the method.
	_, written := split(named[0].Key)
	s.Key, s.Style = methods+" "+written, Link
	if found, sure := t.match(s); found != nil {
		return found, sure
	}
	return named, false
}

// sees reports whether a request can mean a route. One that a test sets up serves only the tests beside it.
func (q request) sees(p layer.Provided) bool {
	dir := relpath.Dir(p.Path)
	return (!p.Test || q.Path == "" || q.Test && (dir == "" || strings.HasPrefix(q.Path, dir+"/"))) && (p.Style != Page || q.Style != Client)
}

// takes reports whether a route takes one of the request's methods.
func (q request) takes(p layer.Provided) bool {
	methods, _ := split(p.Key)
	if q.methods == "" || q.methods == Any || methods == Any {
		return true
	}
	for method := range strings.SplitSeq(q.methods, "|") {
		if strings.Contains(methods, method) || method == "HEAD" && strings.Contains(methods, "GET") {
			return true
		}
	}
	return false
}

// choose keeps the likeliest of some routes that all fit. Code is sure of its route if one is
// left. A person who gives no method gets the routes for all, with GET first.
func (q request) choose(found []layer.Provided) ([]layer.Provided, bool) {
	methodsOf := func(p layer.Provided) string { methods, _ := split(p.Key); return methods }
	for _, preference := range []func(layer.Provided) int{
		func(p layer.Provided) int { return score(p.Style != Described) },
		func(p layer.Provided) int { return score(!p.Uncertain) },
		func(p layer.Provided) int { return score(q.Path != "" || !p.Test) },
		func(p layer.Provided) int { return score(q.Path == p.Path) },
		func(p layer.Provided) int { return score(q.Path != "") * layer.Nearness(q.Path, p.Path) },
		func(p layer.Provided) int { return score(q.methods != "" && q.methods != Any && methodsOf(p) != Any) },
	} {
		found = rule.Best(found, preference)
	}
	// A route that a class inherits is mounted once more than the one that overrides it.
	all := slices.Clone(found)
	found = slices.DeleteFunc(found, func(p layer.Provided) bool {
		return len(all) <= rule.MaxTargets && slices.ContainsFunc(all, func(other layer.Provided) bool {
			return other.Key == p.Key && other.Alias == p.Alias && other.Mounts < p.Mounts
		})
	})
	slices.SortStableFunc(found, func(a, b layer.Provided) int {
		return score(strings.Contains(methodsOf(b), "GET")) - score(strings.Contains(methodsOf(a), "GET"))
	})
	found = slices.CompactFunc(found, func(a, b layer.Provided) bool { return a.Node == b.Node })
	return found, len(found) == 1 || q.Path == ""
}

func score(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
