package component

import (
	"bytes"
	"strings"

	"sextant/index/lang/internal/lazy"
)

// interpolation reads "{{ expression }}".
func (s *scanner) interpolation() {
	s.at++
	s.code(expression, s.braces())
}

var (
	// loop splits the value of v-for after its locals.
	loop = lazy.Regexp(`[\s)\]}](?:in|of)\s`)

	vueDirectives = lazy.Words("bind cloak else else-if for html if is memo model on once pre show slot text")

	// nativeElements are the tags of HTML and SVG, and those that Vue itself reads.
	nativeElements = lazy.Words(`
		a abbr address area article aside audio b base bdi bdo blockquote body br button canvas caption cite code
		col colgroup data datalist dd del details dfn dialog div dl dt em embed fieldset figcaption figure footer
		form h1 h2 h3 h4 h5 h6 head header hgroup hr html i iframe img input ins kbd label legend li link main map
		mark math menu meta meter nav noscript object ol optgroup option output p param picture pre progress q rp
		rt ruby s samp script search section select small source span strong style sub summary sup table tbody td
		textarea tfoot th thead time title tr track u ul var video wbr
		svg animate circle clipPath defs desc ellipse filter foreignObject g image line linearGradient marker mask
		metadata path pattern polygon polyline radialGradient rect set stop switch symbol text textPath tspan use view
		component slot template`)
)

func (s *scanner) vueAttribute(a attribute) {
	name, argument := s.vueDirective(a.name)
	hasValue := a.value.start < a.value.end
	if name != "" && !vueDirectives()[name] {
		s.Leaf(implied, a.name.start, a.name.start+len("v-")+len(name))
	}
	if inner, ok := bytes.CutPrefix(s.Text[argument.start:argument.end], []byte("[")); ok && bytes.HasSuffix(inner, []byte("]")) {
		s.code(expression, span{argument.start + 1, argument.end - 1})
	} else if name == "bind" && !hasValue && argument.start < argument.end {
		s.Leaf(implied, argument.start, argument.end) // ":id" is short for :id="id"
	}
	switch {
	case name == "" || !hasValue:
	case name == "slot":
		s.locals(a.value)
	case name == "for":
		if m := loop().FindIndex(s.Text[a.value.start:a.value.end]); m != nil {
			s.locals(span{a.value.start, a.value.start + m[0] + 1})
			s.code(source, span{a.value.start + m[1], a.value.end})
		}
	case name == "on": // a handler may be several statements
		s.Leaf(expression, a.value.start, a.value.end)
	default:
		s.code(expression, a.value)
	}
}

// vueDirective splits "v-name:argument.modifier", or one of its short forms. The
// name is "" for a plain attribute.
func (s *scanner) vueDirective(r span) (name string, argument span) {
	text, _, _ := strings.Cut(s.text(r), ".")
	argument = span{r.start + 1, r.start + len(text)}
	switch {
	case text == "slot-scope":
		return "slot", span{}
	case strings.HasPrefix(text, ":"):
		return "bind", argument
	case strings.HasPrefix(text, "@"):
		return "on", argument
	case strings.HasPrefix(text, "#"):
		return "slot", argument
	case strings.HasPrefix(text, "v-"):
		name, rest, _ := strings.Cut(text[len("v-"):], ":")
		return name, span{argument.end - len(rest), argument.end}
	}
	return "", span{}
}
