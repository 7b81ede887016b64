package javascript

import (
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/token"
)

// tokenRows reads the containers of Angular, NestJS, Inversify and tsyringe, and what the components
// of Vue and Svelte provide to those below them.
func tokenRows() []layer.Row {
	const style, containers = "javascript", "container Container injector $injector moduleRef"
	return []layer.Row{
		token.Asking("inject Inject injectAll getContext", "-", "", style),
		token.Asking("get resolve", containers, "", style),
		{Calls: "provide setContext", Read: func(r *layer.Reader, c layer.Call) {
			if c.Arg(1).Exists() {
				token.Provide(r, c.Node, c.Arg(0), r.Mention(c.Arg(1)), style)
			}
		}},
		{Calls: "register registerSingleton registerInstance set", On: containers, Read: func(r *layer.Reader, c layer.Call) {
			token.Provide(r, c.Node, c.Arg(0), r.Mention(r.Entry(c.Arg(1), services).Or(c.Arg(1))), style)
		}},
		{Calls: "to toConstantValue toDynamicValue toFactory", Clues: "bind", Read: func(r *layer.Reader, c layer.Call) {
			if bind := c.Previous(); bind.Is("bind rebind") {
				token.Provide(r, c.Node, bind.Arg(0), r.Mention(c.Arg(0)), style)
			}
		}},
		{Nodes: "object", Clues: "provide:", Read: func(r *layer.Reader, c layer.Call) {
			if service := r.Entry(c.Node, services); service.Exists() {
				token.Provide(r, c.Node, r.Entry(c.Node, "provide"), r.Mention(service), style)
			}
		}},
	}
}

// services are the options of a provider that say what it gives.
const services = "useClass useExisting useFactory useToken useValue"
