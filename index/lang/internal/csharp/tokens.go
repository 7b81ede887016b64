package csharp

import (
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/token"
)

// tokenRows reads the keyed services of .NET.
func tokenRows() []layer.Row {
	const style = "csharp"
	return []layer.Row{
		token.Asking("FromKeyedServices GetKeyedService GetRequiredKeyedService", "", "", style),
		{Calls: "AddKeyedSingleton AddKeyedScoped AddKeyedTransient", Read: func(r *layer.Reader, c layer.Call) {
			token.Provide(r, c.Node, c.Arg(0), r.Mention(c.Name.Next().Last()), style)
		}},
	}
}
