package document

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"go.lsp.dev/protocol"
)

// A Change replaces a range, or the whole text if it has none. It stands in for the
// protocol package's type, which takes a null range for the empty one at the start.
type Change struct {
	Range *protocol.Range `json:"range"`
	Text  string          `json:"text"`
}

// Apply returns the text after each change in turn. A range that runs past the
// text is clamped; the error says so, but the result is still the one to use.
func (t *Text) Apply(changes []Change) (*Text, error) {
	d := draft{above: t.rawLines(), encoding: t.encoding}
	var problems []error
	for _, change := range changes {
		if change.Range == nil {
			d.above, d.below = New([]byte(change.Text), t.encoding).rawLines(), nil
		} else {
			problems = append(problems, d.replace(*change.Range, change.Text))
		}
	}
	slices.Reverse(d.below)
	return New(bytes.Join(append(d.above, d.below...), nil), t.encoding), errors.Join(problems...)
}

// rawLines returns the lines with their ends. The last has none, and may be empty.
func (t *Text) rawLines() [][]byte {
	lines, end := make([][]byte, len(t.lines)), len(t.raw)
	for i, start := range slices.Backward(t.lines) {
		lines[i], end = t.raw[start:end], start
	}
	return lines
}

// A draft is a text that is split at the last change. A replace-all sends thousands
// of changes, each near the one before, and each then costs only the lines between.
type draft struct {
	above    [][]byte
	below    [][]byte // last line first
	encoding protocol.PositionEncodingKind
}

func (d *draft) replace(r protocol.Range, s string) (err error) {
	count := int64(len(d.above) + len(d.below))
	first, last := int64(min(r.Start.Line, r.End.Line)), int64(max(r.Start.Line, r.End.Line))
	if last > count {
		err = fmt.Errorf("a change reaches line %d of a text of %d lines", last+1, count)
	}
	// The line before is taken too, since its CR may join a new LF.
	from, to := max(min(first, count-1)-1, 0), int(min(last+1, count))
	for len(d.above) > to {
		move(&d.above, &d.below)
	}
	for len(d.above) < to {
		move(&d.below, &d.above)
	}
	part := New(bytes.Join(d.above[from:], nil), d.encoding)
	offset := func(p protocol.Position) int {
		p.Line -= uint32(from)
		return part.rawOffset(p)
	}
	start, end := offset(r.Start), offset(r.End)
	if start > end {
		start, end, err = end, start, fmt.Errorf("a change on line %d ends before it starts", int64(r.End.Line)+1)
	}
	lines := New(slices.Concat(part.raw[:start], []byte(s), part.raw[end:]), d.encoding).rawLines()
	if len(d.below) > 0 {
		lines = lines[:len(lines)-1] // the empty one is where the next line starts
	}
	d.above = append(d.above[:from], lines...)
	return err
}

func move(from, to *[][]byte) {
	last := len(*from) - 1
	*from, *to = (*from)[:last], append(*to, (*from)[last])
}
