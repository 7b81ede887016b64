// Package document applies an editor's changes to a text, and converts between
// the protocol's positions and the byte offsets that the rest of Sextant uses.
package document

import (
	"bytes"
	"slices"
	"sort"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"
)

var byteOrderMark = []byte("\uFEFF")

// A Text is an immutable text, with the encoding in which its columns count.
type Text struct {
	raw      []byte // as the editor has it
	clean    []byte // as the index has it
	lines    []int  // where each line starts in raw
	encoding protocol.PositionEncodingKind
}

// New returns the text of raw, which must not change afterwards.
func New(raw []byte, encoding protocol.PositionEncodingKind) *Text {
	t := &Text{raw: raw, lines: []int{0}, encoding: encoding}
	clean, shared := raw, true
	for i, c := range raw {
		loneCR := c == '\r' && (i+1 == len(raw) || raw[i+1] != '\n')
		if loneCR {
			if shared {
				clean, shared = slices.Clone(raw), false
			}
			clean[i] = '\n'
		}
		if loneCR || c == '\n' {
			t.lines = append(t.lines, i+1)
		}
	}
	t.clean = bytes.TrimPrefix(clean, byteOrderMark)
	return t
}

// Bytes returns the text as the index has it: with no byte order mark, and LF
// for a lone CR. Offsets count in these bytes.
func (t *Text) Bytes() []byte { return t.clean }

// Offset converts a position. One inside a character moves to its start, and
// one past the end of its line, or of the text, moves to that end.
func (t *Text) Offset(p protocol.Position) int {
	return max(0, t.rawOffset(p)-t.markSize())
}

// Offsets converts a range, whichever of its ends comes first.
func (t *Text) Offsets(r protocol.Range) (start, end int) {
	a, b := t.Offset(r.Start), t.Offset(r.End)
	return min(a, b), max(a, b)
}

// Range converts two offsets, clamping them to the text.
func (t *Text) Range(start, end int) protocol.Range {
	return protocol.Range{Start: t.position(start), End: t.position(end)}
}

func (t *Text) markSize() int { return len(t.raw) - len(t.clean) }

func (t *Text) rawOffset(p protocol.Position) int {
	if int64(p.Line) >= int64(len(t.lines)) {
		return len(t.raw)
	}
	offset, left := t.lines[p.Line], int64(p.Character)
	for offset < len(t.raw) && t.raw[offset] != '\n' && t.raw[offset] != '\r' {
		size, width := t.character(offset)
		if left -= int64(width); left < 0 {
			break
		}
		offset += size
	}
	return offset
}

func (t *Text) position(offset int) protocol.Position {
	offset = min(max(0, offset)+t.markSize(), len(t.raw))
	line := sort.SearchInts(t.lines, offset+1) - 1
	column := 0
	for i := t.lines[line]; i < offset && t.raw[i] != '\r'; {
		size, width := t.character(i)
		if i += size; i <= offset {
			column += width
		}
	}
	return protocol.Position{Line: uint32(line), Character: uint32(column)}
}

// character measures the character at a raw offset, in bytes and in columns.
func (t *Text) character(offset int) (size, width int) {
	r, size := utf8.DecodeRune(t.raw[offset:])
	switch t.encoding {
	case protocol.PositionEncodingKindUTF8:
		return size, size
	case protocol.PositionEncodingKindUTF32:
		return size, 1
	}
	return size, utf16.RuneLen(r)
}
