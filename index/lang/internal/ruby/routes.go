package ruby

import (
	"bytes"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// useControllers makes a file of routes use the controllers that its routes lead to, and call each
// action that it spells as "stories#show".
func useControllers(x *extract.Extractor, root syntax.Node) {
	for _, p := range x.Providers(root) {
		if p.Kind != facts.Route || p.Target.Name == "" {
			continue
		}
		controller := x.Ambient(p.Target.Name)
		if i := bytes.Index(x.Text[p.Whole.Start:p.Whole.End], []byte("#"+p.Target.Member)); i >= 0 {
			start, action := p.Whole.Start+i+len("#"), x.Expr(facts.OpMember, x.Result(controller), x.NameID([]byte(p.Target.Member)))
			x.Mention(start, action)
			x.ProbeRange(start, start+len(p.Target.Member), action)
			x.Call(action, root.Absent())
		} else {
			x.Mention(p.At.Start, controller)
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
