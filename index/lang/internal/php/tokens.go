package php

import (
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/token"
)

// tokenRows reads the services that Laravel's container, or one of PSR-11, knows by a string, and
// the factories of models.
func tokenRows() []layer.Row {
	const style, containers = "php", "app $app App container $container"
	return []layer.Row{
		token.Asking("app resolve", "-", "", style),
		token.Asking("make get", containers, "", style),
		// A model's factory is named after it.
		{Calls: "factory", Read: func(r *layer.Reader, c layer.Call) {
			if model := r.LastName(c.Receiver); facts.StartsUpper(model.Text()) {
				r.References = append(r.References, layer.Reference{Form: layer.NameEnding, Name: model.Text() + "Factory", At: c.Name.Start()})
			}
		}},
		{Calls: "bind singleton scoped instance set", On: containers, Read: func(r *layer.Reader, c layer.Call) {
			class := c.Arg(1)
			if class.Last().TextIs("class") {
				class = class.First()
			}
			token.Provide(r, c.Node, c.Arg(0), r.Mention(class), style)
		}},
	}
}
