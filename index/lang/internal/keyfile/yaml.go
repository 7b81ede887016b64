package keyfile

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"sextant/index/lang/internal/layer"
)

// YAML reads the documents of a file, up to one that has a fault. What an alias or a merge
// repeats is not listed again.
func YAML(text []byte) (entries []Entry) {
	r := yamlReader{text: text, line: 1, column: 1}
	for d := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		if d.Decode(&document) != nil {
			r.close(entries, len(text))
			return entries
		}
		for _, root := range document.Content {
			entries = append(entries, r.entries(root, 0)...)
		}
	}
}

// A yamlReader turns lines and columns into offsets. It only moves forward.
type yamlReader struct {
	text             []byte
	at, line, column int
}

func (r *yamlReader) offsetOf(n *yaml.Node) int {
	for r.at < len(r.text) && (r.line < n.Line || r.line == n.Line && r.column < n.Column) {
		c, size := utf8.DecodeRune(r.text[r.at:])
		r.at, r.column = r.at+size, r.column+1
		if c == '\n' || c == '\u0085' || c == '\u2028' || c == '\u2029' {
			r.line, r.column = r.line+1, 1
		}
	}
	return r.at
}

func (r *yamlReader) entries(n *yaml.Node, depth int) (entries []Entry) {
	for i := 0; i < len(n.Content) && depth <= maxDepth; i++ {
		first := n.Content[i]
		start := r.offsetOf(first)
		e := Entry{At: layer.Span{Start: start, End: start}, Whole: layer.Span{Start: start}}
		if n.Kind == yaml.MappingNode && i+1 < len(n.Content) {
			if i++; first.Tag == "!!merge" {
				continue
			}
			e.Key = first.Value
		}
		if first.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle) != 0 {
			start = min(start+1, len(r.text))
		}
		e.At = layer.Span{Start: start, End: min(start+len(e.Key), len(r.text))}
		value := n.Content[i]
		if e.Entries = r.entries(value, depth+1); value.Alias != nil {
			value = value.Alias
		}
		e.Value = strings.TrimSuffix(value.Value, "\n")
		entries = append(entries, e)
	}
	return entries
}

// close ends each entry before the next one, since the library gives only where nodes start.
func (r *yamlReader) close(entries []Entry, end int) {
	for i := len(entries) - 1; i >= 0; i-- {
		e := &entries[i]
		text := r.text[e.Whole.Start:max(e.Whole.Start, end)]
		for {
			text = bytes.TrimRight(text, " \t\r\n,-")
			last := bytes.LastIndexByte(text, '\n')
			if last < 0 || !bytes.HasPrefix(bytes.TrimSpace(text[last:]), []byte("#")) {
				break
			}
			text = text[:last]
		}
		e.Whole.End, end = e.Whole.Start+len(text), e.Whole.Start
		r.close(e.Entries, e.Whole.End)
	}
}
