package keyfile

import (
	"bytes"

	"github.com/go-json-experiment/json/jsontext"

	"sextant/index/lang/internal/layer"
)

// JSON reads an object. One with comments, trailing commas or a fault is read as a [Literal].
func JSON(text []byte) []Entry {
	r := jsonReader{text: text, Decoder: jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))}
	var root Entry
	if r.value(&root, 0) != nil {
		return Literal(text)
	}
	return root.Entries
}

type jsonReader struct {
	*jsontext.Decoder
	text []byte
}

func (r jsonReader) offset() int { return int(r.InputOffset()) }

// next returns where the next token starts.
func (r jsonReader) next() int {
	return len(r.text) - len(bytes.TrimLeft(r.text[r.offset():], " \t\r\n,:"))
}

func (r jsonReader) value(e *Entry, depth int) error {
	defer func() { e.Whole.End = r.offset() }()
	if depth > maxDepth {
		return r.SkipValue()
	}
	token, err := r.ReadToken()
	if err != nil {
		return err
	}
	kind := token.Kind()
	if kind != '{' && kind != '[' {
		e.Value = token.String()
		return nil
	}
	for r.PeekKind() != '}' && r.PeekKind() != ']' {
		start := r.next()
		inner := Entry{At: layer.Span{Start: start, End: start}, Whole: layer.Span{Start: start}}
		if kind == '{' {
			name, err := r.ReadToken()
			if err != nil {
				return err
			}
			inner.Key, inner.At = name.String(), layer.Span{Start: start + 1, End: r.offset() - 1}
		}
		if err := r.value(&inner, depth+1); err != nil {
			return err
		}
		e.Entries = append(e.Entries, inner)
	}
	_, err = r.ReadToken()
	return err
}
