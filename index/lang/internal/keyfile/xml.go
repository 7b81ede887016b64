package keyfile

import (
	"bytes"
	"encoding/xml"
	"io"

	"sextant/index/lang/internal/layer"
)

// An Element is one of XML.
type Element struct {
	Name string
	// Text is all the text inside, without any tags.
	Text string
	// Whole includes the tags, and Inner is what lies between them.
	Whole, Inner layer.Span
	Children     []*Element

	attributes []xml.Attr
	// textAt is the range of Text in the text of the whole document.
	textAt layer.Span
	source []byte
}

// XML returns the elements of a file up to its first fault, parents first.
func XML(text []byte) (all []*Element) {
	d := xml.NewDecoder(bytes.NewReader(text))
	d.Strict, d.Entity = false, xml.HTMLEntity
	// The text is UTF-8 by now, whatever it says of itself.
	d.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	var open []*Element
	var characters []byte
	for len(open) <= maxDepth {
		start := int(d.InputOffset())
		token, err := d.RawToken()
		if err != nil {
			break
		}
		end := int(d.InputOffset())
		switch token := token.(type) {
		case xml.StartElement:
			e := &Element{
				Name: token.Name.Local, attributes: token.Attr, source: text,
				Whole: layer.Span{Start: start, End: end}, Inner: layer.Span{Start: end, End: end},
				textAt: layer.Span{Start: len(characters), End: len(characters)},
			}
			if len(open) > 0 {
				open[len(open)-1].Children = append(open[len(open)-1].Children, e)
			}
			all, open = append(all, e), append(open, e)
		case xml.CharData:
			characters = append(characters, token...)
		case xml.EndElement:
			if last := len(open) - 1; last >= 0 {
				open[last].Inner.End, open[last].Whole.End, open[last].textAt.End = start, end, len(characters)
				open = open[:last]
			}
		}
	}
	joined := string(characters)
	for _, e := range all {
		e.Text = joined[e.textAt.Start:e.textAt.End]
	}
	return all
}

// Attribute returns the value of an attribute, or "".
func (e *Element) Attribute(name string) string {
	for _, a := range e.attributes {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// AttributeSpan returns where the value of an attribute is written, or else the start tag.
func (e *Element) AttributeSpan(name string) layer.Span {
	tag := e.source[e.Whole.Start:e.Inner.Start]
	if _, rest, ok := bytes.Cut(tag, []byte(" "+name+"=")); ok && len(rest) > 0 {
		if size := bytes.IndexByte(rest[1:], rest[0]); size >= 0 {
			start := e.Inner.Start - len(rest) + 1
			return layer.Span{Start: start, End: start + size}
		}
	}
	return layer.Span{Start: e.Whole.Start, End: e.Inner.Start}
}

// Find returns the first element of a name below e, or else an empty one.
func (e *Element) Find(name string) *Element {
	for _, child := range e.Children {
		if child.Name == name {
			return child
		}
		if found := child.Find(name); found.Name != "" {
			return found
		}
	}
	return &Element{}
}
