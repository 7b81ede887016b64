package ruby

import (
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/syntax"
)

// visitRoute links a route of Rails to its controller, and to the action if it names one.
func visitRoute(x *extract.Extractor, call syntax.Node) {
	args := call.Field("arguments")
	switch verb := call.Field("method").Text(); verb {
	case "get", "post", "put", "patch", "delete", "match", "root":
		target := option(call, "to").Or(args.First().Field("value")).Or(args.First())
		if controller, action, ok := strings.Cut(symbolName(target), "#"); ok && controller != "" && isInRoutes(call) {
			send(x, x.Result(constantNamed(x, controllerClass(call, controller))), action, target)
		}
	case "resources":
		if name := option(call, "controller").Or(args.First()); symbolName(name) != "" && isInRoutes(call) {
			x.Mention(name.Start()+1, constantNamed(x, controllerClass(call, symbolName(name))))
		}
	}
}

// isInRoutes reports whether a node is in the block of "routes.draw".
func isInRoutes(n syntax.Node) bool {
	for n.Exists() && !n.Field("method").TextIs("draw") {
		n = n.Parent()
	}
	return n.Exists()
}

// controllerClass turns "stories", in a route under "namespace :admin", into ::Admin::StoriesController.
func controllerClass(route syntax.Node, path string) string {
	for n := route; n.Exists() && !strings.HasPrefix(path, "/"); n = n.Parent() {
		module := option(n, "module")
		if n.Field("method").TextIs("namespace") {
			module = module.Or(n.Field("arguments").First())
		}
		if name := symbolName(module); name != "" {
			path = name + "/" + path
		}
	}
	var class string
	for part := range strings.SplitSeq(strings.TrimPrefix(path, "/"), "/") {
		class += "::" + camelize(part)
	}
	return class + "Controller"
}
