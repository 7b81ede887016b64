package component

import (
	"bytes"
	"slices"
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/javascript"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

// A reader turns the nodes that the scanner made into facts.
type reader struct {
	dialect dialect
	// tables read the nodes that hold code, by kind.
	tables map[string]*extract.Table
}

func (r reader) handlers() map[string]extract.Handler {
	return map[string]extract.Handler{
		document:                  r.visitDocument,
		element:                   visitElement,
		tag:                       r.visitTag,
		expression + " " + source: r.visitCode,
		include:                   extract.ImportOf(func(n syntax.Node) syntax.Node { return n }, 0),
		implied:                   visitReference,
	}
}

// visitDocument reads the scripts first, since the markup sees what they declare
// wherever they stand.
func (r reader) visitDocument(x *extract.Extractor, n syntax.Node) facts.ExprID {
	var members []member
	for c := range n.Descendants {
		if kind := c.Kind(); kind == scriptJS || kind == scriptTS || kind == scriptTSX {
			x.InEmbedded(c, r.tables[kind], func(root syntax.Node) {
				x.Visit(root)
				if r.dialect == vue {
					members = append(members, vueMembers(x, root)...)
				}
			})
		}
	}
	x.NoDefs = true
	x.InBlock(func() {
		bindMembers(x, members)
		visitElement(x, n)
	})
	return facts.Unknown
}

func visitElement(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.InBlock(func() {
		for c := range n.Children {
			if c.Kind() == source {
				x.Visit(c)
			}
		}
		for c := range n.Children {
			if c.Kind() == local {
				x.Declare(c, facts.Unknown)
			}
		}
		for c := range n.Children {
			if c.Kind() != source {
				x.Visit(c)
			}
		}
	})
	return facts.Unknown
}

func (r reader) visitCode(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.InEmbedded(n, r.tables[n.Kind()], func(root syntax.Node) { x.Visit(root) })
	return facts.Unknown
}

// visitTag follows Vue in taking <user-card> for userCard or else for UserCard.
func (r reader) visitTag(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name := n.Text()
	if r.dialect == vue && !strings.Contains(name, ".") {
		switch name = camelCase(name); {
		case isImported(x, name):
		case isImported(x, javascript.Capitalize(name)) || isDeclared(x, javascript.Capitalize(name)):
			name = javascript.Capitalize(name)
		default:
			name = javascript.GlobalTag(javascript.Capitalize(name))
		}
	}
	return usePath(x, n, name)
}

func visitReference(x *extract.Extractor, n syntax.Node) facts.ExprID {
	return usePath(x, n, camelCase(n.Text()))
}

func isImported(x *extract.Extractor, name string) bool {
	return slices.ContainsFunc(x.Header.Imports, func(imp facts.Import) bool { return imp.Alias == name && imp.Module != "" })
}

// isDeclared reports whether a name is a value of the script, or a local of the markup.
func isDeclared(x *extract.Extractor, name string) bool {
	return x.IsLocal(x.NameID([]byte(name))) || slices.ContainsFunc(x.Defs, func(d facts.Def) bool {
		return d.Name == name && d.Owner == "" && d.Kind != facts.Type && d.Kind != facts.Interface
	})
}

// usePath records that n refers to a dotted path, which it may spell otherwise.
func usePath(x *extract.Extractor, n syntax.Node, path string) facts.ExprID {
	names := strings.Split(path, ".")
	first := x.NameID([]byte(names[0]))
	if x.IsLocal(first) {
		x.Label(n)
		return facts.Unknown
	}
	value := x.Expr(facts.OpName, facts.Unknown, first)
	for _, name := range names[1:] {
		x.Mention(n.Start(), value)
		value = x.Expr(facts.OpMember, value, x.NameID([]byte(name)))
	}
	x.Found(n, value)
	return value
}

// runes are the names with a dollar that Svelte itself provides.
var runes = lazy.Words("$bindable $derived $effect $host $inspect $props $state")

// readStores makes a table of JavaScript take "$cart" for a use of the store "cart".
func readStores(table *extract.Table) {
	if table == nil {
		return
	}
	for kinds, visit := range table.Handlers {
		if !syntax.HasWord([]byte(kinds), "identifier") {
			continue
		}
		table.Handlers[kinds] = func(x *extract.Extractor, n syntax.Node) facts.ExprID {
			store, ok := bytes.CutPrefix(n.Bytes(), []byte("$"))
			if !ok || len(store) == 0 || runes()[n.Text()] || x.Local(n).Declared {
				return visit(x, n)
			}
			usePath(x, n, string(store))
			return facts.Unknown // the value in the store
		}
	}
}

// camelCase turns "user-card" into "userCard".
func camelCase(name string) string {
	words := strings.Split(name, "-")
	for i := 1; i < len(words); i++ {
		words[i] = javascript.Capitalize(words[i])
	}
	return strings.Join(words, "")
}
