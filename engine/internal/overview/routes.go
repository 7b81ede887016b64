package overview

import (
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/internal/query"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/lang"
)

// A route is one that the mapped files declare.
type route struct {
	// path has no slash at its start.
	methods, path string
	node          index.DefRef
	uncertain     bool
}

// routes groups the routes by their prefixes, as the code is grouped by its folders.
func (v *survey) routes() []answer.RouteGroup {
	all := v.declaredRoutes()
	groups := []answer.RouteGroup{}
	if len(all) == 0 {
		return groups
	}
	const fewest, tokensPerGroup = 2, 375 // chosen by eye
	n := min(max(v.budget/tokensPerGroup, fewest), maxParts)
	isWorthALine := func(b *branch) bool { return b.weight > 1 || len(all) <= n }
	for _, leaves := range divide(treeOfRoutes(all), n, isWorthALine) {
		var group []route
		for _, i := range slices.Sorted(slices.Values(leaves)) {
			group = append(group, all[i])
		}
		groups = append(groups, v.describeRoutes(group))
	}
	return groups
}

func treeOfRoutes(routes []route) *branch {
	return growTree("", len(routes), func(i int) (string, float64) { return routes[i].path, 1 })
}

// declaredRoutes returns those of the source. A description of an API, such as an OpenAPI file,
// repeats them, and so counts only if the code has none.
func (v *survey) declaredRoutes() (routes []route) {
	// The routes of tests and examples are shown only to someone who asks about just those.
	asked := files.RoleOf(v.top+"/file", false)
	for _, described := range []bool{false, true} {
		provided := v.graph.KeysIn(lang.Route, func(f index.FileID) bool {
			path, role := v.s.Path(f), v.s.Role(f)
			return query.InScope(v.top, path) && lang.DescribesRoutes(path) == described &&
				(role == files.Source || role == files.Generated || role == asked || path == v.top)
		})
		seen := map[string]bool{}
		for _, p := range provided {
			if methods, path, _ := strings.Cut(lang.ShownKey(p.Key), " /"); !seen[p.Path+p.Key] {
				seen[p.Path+p.Key] = true
				routes = append(routes, route{methods, path, p.Node, p.Uncertain})
			}
		}
		if routes != nil {
			break
		}
	}
	return routes
}

func (v *survey) describeRoutes(routes []route) answer.RouteGroup {
	prefix := treeOfRoutes(routes).shortest()
	group := answer.RouteGroup{Prefix: "/" + prefix.path, Count: len(routes), Next: []string{}, Line: 1}
	methods, paths := map[string]int{}, map[string]int{}
	for _, r := range routes {
		if paths[v.s.Path(r.node.File)]++; r.uncertain {
			group.Uncertain++
		}
		for method := range strings.SplitSeq(r.methods, "|") {
			methods[method]++
		}
	}
	for _, method := range byCount(methods) {
		group.Methods = append(group.Methods, answer.Word(method))
	}
	for _, next := range prefix.children {
		if !strings.HasPrefix(next.name, "{") {
			group.Next = append(group.Next, next.name)
		}
	}
	group.Path = byCount(paths)[0]
	firstThere := routes[slices.IndexFunc(routes, func(r route) bool { return v.s.Path(r.node.File) == group.Path })]
	if p := v.s.Provider(firstThere.node); p != nil {
		group.Line = p.Line
	}
	return group
}
