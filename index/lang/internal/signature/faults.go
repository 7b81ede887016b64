package signature

import (
	"bytes"
	"slices"
	"strings"

	"sextant/index/lang/internal/syntax"
)

// faults are the places where a tree does not show what the file says: where parsing
// failed, and where the text was changed so that it would not fail.
type faults struct {
	offsets []int // ascending
	// lost has the words that the parser could not place, or was not shown.
	lost map[string]bool
}

// structural are the characters whose change can alter a list of parameters or arguments.
const structural = "()[]{}<>,=|"

func findFaults(root syntax.Node, text []byte) faults {
	f := faults{lost: map[string]bool{}}
	f.addErrors(root)
	start, parsed := root.Start(), root.Bytes()
	if written := text[start:root.End()]; !bytes.Equal(parsed, written) {
		hidden := bytes.Repeat([]byte{' '}, len(written))
		for i, c := range written {
			if c == parsed[i] {
				continue
			}
			hidden[i] = c
			if strings.IndexByte(structural, c) >= 0 || strings.IndexByte(structural, parsed[i]) >= 0 {
				f.offsets = append(f.offsets, start+i)
			}
		}
		f.addLost(hidden)
	}
	slices.Sort(f.offsets)
	return f
}

func (f *faults) addErrors(n syntax.Node) {
	if n.IsError() {
		f.offsets = append(f.offsets, n.Start())
		f.addLost(n.Bytes())
		return
	}
	if !n.IsBroken() {
		return
	}
	found := len(f.offsets)
	for c := range n.Children {
		f.addErrors(c)
	}
	if len(f.offsets) == found { // a token is missing, most often the last
		f.offsets = append(f.offsets, n.End()-1)
	}
}

func (f *faults) addLost(text []byte) {
	for word := range bytes.FieldsFuncSeq(text, isNotInWord) {
		f.lost[string(word)] = true
	}
}

// noneIn reports whether a range of the text is free of faults.
func (f *faults) noneIn(start, end int) bool {
	i, _ := slices.BinarySearch(f.offsets, start)
	return i == len(f.offsets) || f.offsets[i] >= end
}
