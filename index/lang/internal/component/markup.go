package component

import (
	"bytes"
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

// A dialect is a framework's kind of markup.
type dialect string

const (
	vue    dialect = "vue"
	svelte dialect = "svelte"
	astro  dialect = "astro"
)

// A scanner reads markup in one pass. It accepts any text, and skips what it cannot
// understand.
type scanner struct {
	*syntax.Builder
	dialect dialect
	at      int
	// open names the open elements and blocks, outermost first.
	open []string
	// verbatim is the length of open inside the element that has v-pre, or 0.
	verbatim int
	// unclosed counts the searches for a closing bracket that reached the end.
	unclosed int
}

// A span is a range of the text.
type span struct{ start, end int }

// An attribute's value is inside its quotes or braces, and is empty if it has none.
type attribute struct {
	name, value span
	// code is what stands in braces, in the value or in place of the attribute.
	code []span
}

func (s *scanner) text(r span) string { return string(s.Text[r.start:r.end]) }

func (s *scanner) looksAt(prefix string) bool { return bytes.HasPrefix(s.Text[s.at:], []byte(prefix)) }

// find returns the offset of the next mark, or the end of the text.
func (s *scanner) find(mark string) int {
	if i := bytes.Index(s.Text[s.at:], []byte(mark)); i >= 0 {
		return s.at + i
	}
	return len(s.Text)
}

// advance moves on by some bytes, but not past the end.
func (s *scanner) advance(n int) { s.at = min(s.at+n, len(s.Text)) }

const space = " \t\r\n"

// skipTo moves to the next of some bytes, and returns what it passed.
func (s *scanner) skipTo(stops string) span {
	start := s.at
	for s.at < len(s.Text) && strings.IndexByte(stops, s.Text[s.at]) < 0 {
		s.at++
	}
	return span{start, s.at}
}

func (s *scanner) skipSpace() { s.at = len(s.Text) - len(bytes.TrimLeft(s.Text[s.at:], space)) }

func (d dialect) scan(b *syntax.Builder) {
	s := &scanner{Builder: b, dialect: d}
	if d == astro {
		s.frontMatter()
	}
	for s.skipTo("<{"); s.at < len(s.Text); s.skipTo("<{") {
		switch {
		case s.looksAt("<!--"):
			s.comment("-->")
		case s.looksAt("</"):
			s.advance(2)
			s.closeElement(s.text(s.skipTo(space + "<>")))
		case s.looksAt("<") && s.at+1 < len(s.Text) && isLetter(s.Text[s.at+1]):
			s.element()
		case d == vue && s.looksAt("{{") && s.verbatim == 0:
			s.interpolation()
		case d == svelte && s.looksAt("{"):
			s.svelteTag()
		case d == astro && s.looksAt("{"):
			s.code(expression, s.braces())
		default:
			s.at++
		}
	}
}

// frontMatter reads the script between Astro's two fences.
func (s *scanner) frontMatter() {
	if s.skipSpace(); s.looksAt("---") {
		s.advance(3)
		start := s.at
		s.at = s.find("\n---")
		s.Leaf(scriptTS, start, s.at)
	}
}

func (s *scanner) comment(closer string) {
	start := s.at
	s.at = s.find(closer)
	s.advance(len(closer))
	s.Leaf(comment, start, s.at)
}

var voidElements = lazy.Words("area base br col embed hr img input link meta param source track wbr")

// element reads a start tag, and the content too if that is not markup.
func (s *scanner) element() {
	start := s.at
	s.at++
	nameAt := s.skipTo(space + "/<>{")
	name, attributes := s.text(nameAt), s.attributes()
	selfClosing := s.looksAt("/>")
	if s.skipTo("<>"); s.looksAt(">") {
		s.at++
	}
	// At the top of a Vue file, other elements than the template are custom blocks.
	isCustomBlock := s.dialect == vue && len(s.open) == 0 && name != "template"
	for _, a := range attributes {
		if s.text(a.name) == "src" && a.code == nil && (name == "script" || name == "style" || s.dialect == vue && len(s.open) == 0) {
			s.Leaf(include, a.value.start, a.value.end)
		}
	}
	if !selfClosing && (name == "script" || name == "style" || isCustomBlock) {
		s.rawContent(name, attributes)
		return
	}
	s.openElement(name, start)
	if s.dialect == vue && s.verbatim == 0 && s.has(attributes, "v-pre") {
		s.verbatim = len(s.open)
	}
	if s.verbatim == 0 {
		if s.namesComponent(name) {
			s.Leaf(tag, nameAt.start, nameAt.end)
		}
		for _, a := range attributes {
			s.attribute(a)
		}
	}
	if selfClosing || voidElements()[name] {
		s.closeElement(name)
	}
}

func (s *scanner) namesComponent(name string) bool {
	if s.dialect == vue {
		return !nativeElements()[name] && !strings.Contains(name, ":")
	}
	return facts.StartsUpper(name) || strings.Contains(name, ".")
}

func (s *scanner) attribute(a attribute) {
	switch s.dialect {
	case vue:
		s.vueAttribute(a)
	case svelte:
		s.svelteDirective(a)
	}
	for _, r := range a.code {
		s.braced(r)
	}
}

// attributes reads up to the end of a start tag.
func (s *scanner) attributes() []attribute {
	var all []attribute
	for s.skipSpace(); s.at < len(s.Text) && !s.looksAt(">") && !s.looksAt("/>") && !s.looksAt("<"); s.skipSpace() {
		var a attribute
		if s.dialect != vue && s.looksAt("{") {
			a.code = []span{s.braces()}
		} else if a.name = s.skipTo(space + "=<>/"); a.name.start == s.at {
			s.at++ // a stray slash or equals sign
		} else if s.skipSpace(); s.looksAt("=") {
			s.at++
			s.skipSpace()
			s.value(&a)
		}
		all = append(all, a)
	}
	return all
}

func (s *scanner) value(a *attribute) {
	switch {
	case s.dialect != vue && s.looksAt("{"):
		a.value = s.braces()
		a.code = []span{a.value}
	case s.looksAt(`"`) || s.looksAt("'"):
		stops := string(s.Text[s.at])
		if s.dialect == svelte {
			stops += "{"
		}
		s.at++
		a.value.start = s.at
		for s.skipTo(stops); s.looksAt("{"); s.skipTo(stops) {
			a.code = append(a.code, s.braces())
		}
		a.value.end = s.at
		// A quote that is left open must not take in the script below.
		if i := bytes.Index(s.Text[a.value.start:s.at], []byte("\n<script")); i >= 0 {
			s.at = a.value.start + i
			a.value, a.code = span{}, nil
		}
		s.advance(1)
	default:
		a.value = s.skipTo(space + ">")
	}
}

func (s *scanner) has(attributes []attribute, name string) bool {
	return slices.ContainsFunc(attributes, func(a attribute) bool { return s.text(a.name) == name })
}

func (s *scanner) valueOf(attributes []attribute, name string) string {
	for _, a := range attributes {
		if s.text(a.name) == name {
			return s.text(a.value)
		}
	}
	return ""
}

// rawContent reads a script, a style sheet or a custom block.
func (s *scanner) rawContent(name string, attributes []attribute) {
	end := s.find("</" + name)
	if name == "style" {
		s.styleComments(end, s.has(attributes, "lang"))
	} else if kind := s.scriptKind(attributes); name == "script" && kind != "" {
		s.Leaf(kind, s.at, end)
	}
	s.at = end
}

// scriptKind returns "" for a script that holds data, or another language.
func (s *scanner) scriptKind(attributes []attribute) string {
	if t := s.valueOf(attributes, "type"); t != "" && t != "module" && !strings.HasSuffix(t, "script") {
		return ""
	}
	switch language := s.valueOf(attributes, "lang"); {
	case language == "tsx":
		return scriptTSX
	case language == "ts" || language == "typescript" || s.dialect == astro:
		return scriptTS
	case language == "" || language == "js" || language == "jsx":
		return scriptJS
	}
	return ""
}

// styleComments finds the comments up to end. Sass and its like also have "//".
func (s *scanner) styleComments(end int, lineComments bool) {
	whole := s.Text
	s.Text = whole[:end]
	for s.skipTo(`/"'`); s.at < end; s.skipTo(`/"'`) {
		switch {
		case s.looksAt("/*"):
			s.comment("*/")
		case lineComments && s.looksAt("//") && strings.IndexByte(space, s.Text[s.at-1]) >= 0:
			s.comment("\n")
		default:
			s.at = skipString(s.Text, s.at)
		}
	}
	s.Text = whole
}

func (s *scanner) openElement(name string, start int) {
	s.open = append(s.open, name)
	s.Open(element, start)
}

// maxImplied is how many open elements an end tag may close besides its own. It
// was chosen by eye, and keeps stray end tags from costing a search each.
const maxImplied = 64

// closeElement closes the innermost element of a name, with those left open in it.
func (s *scanner) closeElement(name string) {
	for i := len(s.open) - 1; i >= max(0, len(s.open)-1-maxImplied); i-- {
		if s.open[i] != name {
			continue
		}
		for ; len(s.open) > i; s.open = s.open[:len(s.open)-1] {
			s.Close(s.at)
		}
		if len(s.open) < s.verbatim {
			s.verbatim = 0
		}
		return
	}
}
