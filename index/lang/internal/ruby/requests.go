package ruby

import (
	"bytes"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/route"
	"sextant/index/lang/internal/syntax"
)

// routeRows reads the routes of Rails, the helpers that name them, and the requests of its tests.
func routeRows() []layer.Row {
	return []layer.Row{
		{Calls: "draw append prepend", On: "routes", Read: readDrawing},
		{Calls: "namespace scope resources resource constraints get post put patch delete match root", On: "-", Read: readDrawnFile},
		{Calls: route.Verbs, On: "-", Read: func(r *layer.Reader, c layer.Call) {
			if r.FunctionAround(c.Node).Exists() && !isInRoutes(c.Node) && !c.Option("to").Exists() {
				route.Request(r, methodOfCall(r, c), c.Arg(0), route.Outgoing)
			}
		}},
		{Calls: "visit redirect_to", On: "-", Read: func(r *layer.Reader, c layer.Call) { route.Request(r, "GET", c.Arg(0), route.Link) }},
		{Nodes: "identifier", Read: readHelper},
	}
}

// routeMarks reads the links and the helpers in views.
func routeMarks() []layer.Mark {
	return append(route.Links(), layer.Mark{After: "_path", Ending: true, Read: markHelper}, layer.Mark{After: "_url", Ending: true, Read: markHelper})
}

// routeNamed returns the name of the route that a helper such as "edit_story_path" is for.
func routeNamed(helper []byte) (string, bool) {
	name, ok := bytes.CutSuffix(helper, []byte("_path"))
	if !ok {
		name, ok = bytes.CutSuffix(helper, []byte("_url"))
	}
	if !ok {
		return "", false
	}
	return string(name), len(name) > 0
}

func readHelper(r *layer.Reader, c layer.Call) {
	name, ok := routeNamed(c.Node.Bytes())
	if !ok {
		return
	}
	value := c.Node
	if call := r.CallAt(value.Parent()); call.Name == value {
		if value = call.Node; call.Receiver.Exists() && !layer.IsOneOf(r.LastName(call.Receiver), "url_helpers helpers main_app routes Routes") {
			return
		}
	} else if r.IsFunction(value.Parent()) || r.Declaration(value).Exists() {
		return
	}
	methods := methodOfCall(r, r.CallAt(givenTo(value)))
	r.Uses = append(r.Uses, layer.Use{Kind: facts.Route, Key: methods + " " + name, Style: route.Named, At: layer.SpanOf(c.Node)})
}

// givenTo returns the call that has a node for an argument.
func givenTo(n syntax.Node) syntax.Node {
	if n = n.Parent(); n.Kind() == "pair" {
		n = n.Parent()
	}
	return n.Parent()
}

// methodOfCall returns the method of the request that a call makes of a path. Most helpers make links.
func methodOfCall(r *layer.Reader, c layer.Call) string {
	switch written := c.Option("method"); {
	case c.Is(route.Verbs):
		return route.Methods(c.Name.Text())
	case written.Exists():
		return route.Methods(r.Words(written)...)
	case c.Is("button_to form_tag form_with form_for"):
		return submitMethods
	}
	return "GET"
}

// submitMethods are those of a form, which Rails chooses by whether its model is new.
const submitMethods = "POST|PATCH"

var (
	writtenMethod = lazy.Regexp(`method(?:: *| *=> *)["':](\w+)`)
	submits       = lazy.Regexp(`\b(?:button_to|form_tag|form_with|form_for|formaction|\w+_post)\b`)
)

// markHelper reads a helper in a view, and takes its method from the code around it.
func markHelper(m *layer.Markup, at int) {
	span := m.WordAt(at - 1)
	name, ok := routeNamed(m.Text[span.Start:span.End])
	if !ok || span.Start > 0 && strings.IndexByte(`.@:"'`, m.Text[span.Start-1]) >= 0 || bytes.HasPrefix(m.Text[span.End:], []byte(":")) {
		return
	}
	const reach = 300 // bytes on each side in which the call is sought; chosen by eye
	before, after := m.Text[max(span.Start-reach, 0):span.Start], m.Text[span.End:min(span.End+reach, len(m.Text))]
	opener, closer := "<%", "%>"
	if !bytes.Contains(before, []byte(opener)) { // Haml and Slim
		opener, closer = "\n", "\n"
	}
	before = before[bytes.LastIndex(before, []byte(opener))+1:]
	after, _, _ = bytes.Cut(after, []byte(closer))
	methods := route.MethodAt(m, span.Start)
	if written := writtenMethod().FindSubmatch(m.Text[span.Start-len(before) : span.End+len(after)]); written != nil {
		methods = route.Methods(string(written[1]))
	} else if submits().Match(before) {
		methods = submitMethods
	} else if methods == route.Any {
		methods = "GET"
	}
	route.RequestAt(m, methods, name, span, route.Named)
}
