package jvm

import (
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/token"
)

// tokenRows reads the names of Spring's beans.
func tokenRows() []layer.Row {
	const clue = "springframework"
	asking := token.Asking("Qualifier Resource DependsOn getBean", "", clue, Family)
	return []layer.Row{
		asking,
		// A bean that is given no name has that of its class, with a small first letter.
		{Calls: asking.Calls, Clues: clue, Read: func(r *layer.Reader, c layer.Call) {
			key := c.Option("name value").Or(c.Arg(0))
			if name, ok := r.Literal(key); ok && name != "" {
				class := strings.ToUpper(name[:1]) + name[1:]
				r.References = append(r.References, layer.Reference{Form: layer.NameEnding, Name: class, At: r.KeySpan(key).Start})
			}
		}},
		{Calls: "Component Service Repository Bean", Clues: clue, Read: func(r *layer.Reader, c layer.Call) {
			names := c.Option("name value").Or(c.Arg(0))
			for _, name := range r.Entries(names) {
				token.Provide(r, c.Node, name, layer.Enclosing(c.Node), Family)
			}
			if method := r.FunctionAround(c.Node); !names.Exists() && c.Is("Bean") && method.Exists() {
				name := method.Field("name").Or(method.Child("simple_identifier"))
				r.Providers = append(r.Providers, layer.Provider{
					Kind: facts.Token, Key: name.Text(), Style: Family, At: layer.SpanOf(c.Name), Whole: layer.SpanOf(c.Node), Target: layer.Enclosing(c.Node),
				})
			}
		}},
	}
}
