package change

import (
	"bytes"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
	"github.com/rogpeppe/go-internal/diff"
)

// A Range is the lines from Start up to, but without, End. They count from 1.
type Range struct{ Start, End int }

// Has reports whether a line is in the range.
func (r Range) Has(line int) bool { return r.Start <= line && line < r.End }

// A Hunk says that some lines were replaced by others. Either range may be empty.
type Hunk struct{ Old, New Range }

// Hunks are the differences of two texts, in order.
type Hunks []Hunk

// Compare returns the lines that differ. Line ends do not count.
func Compare(before, after []byte) Hunks {
	unified := diff.Diff("old", withoutCR(before), "new", withoutCR(after))
	patches, _, err := gitdiff.Parse(bytes.NewReader(unified))
	if err != nil {
		panic(err) // the diff was written just above
	}
	var hunks Hunks
	for _, p := range patches {
		for _, fragment := range p.TextFragments {
			oldLine, newLine, open := max(int(fragment.OldPosition), 1), max(int(fragment.NewPosition), 1), false
			for _, line := range fragment.Lines {
				if line.Op != gitdiff.OpContext && !open {
					hunks = append(hunks, Hunk{Range{oldLine, oldLine}, Range{newLine, newLine}})
				}
				if line.Old() {
					oldLine++
				}
				if line.New() {
					newLine++
				}
				if open = line.Op != gitdiff.OpContext; open {
					hunks[len(hunks)-1].Old.End, hunks[len(hunks)-1].New.End = oldLine, newLine
				}
			}
		}
	}
	return hunks
}

// Follow returns where an old line is now. If it was changed, that is the start of
// what replaced it.
func (hunks Hunks) Follow(old int) (line int, kept bool) {
	i, _ := slices.BinarySearchFunc(hunks, old+1, func(h Hunk, next int) int { return h.Old.Start - next })
	if i == 0 {
		return old, true
	}
	h := hunks[i-1]
	if h.Old.Has(old) {
		return h.New.Start, false
	}
	return old - h.Old.End + h.New.End, true
}

// Touch reports whether a new line from first to last was added, or one between them removed.
func (hunks Hunks) Touch(first, last int) bool {
	return slices.ContainsFunc(hunks, func(h Hunk) bool { return h.New.Start <= last && h.New.End > first })
}

// Lines gives a text by its lines, which count from 1.
type Lines struct {
	text   string
	starts []int // of each line, and then the length of the text
}

// LinesOf finds the lines of a text.
func LinesOf(text []byte) Lines {
	l := Lines{string(text), make([]int, 1, bytes.Count(text, []byte("\n"))+2)}
	for line := range strings.Lines(l.text) {
		l.starts = append(l.starts, l.starts[len(l.starts)-1]+len(line))
	}
	return l
}

// Offset returns the first byte of a line, or the end of the text if it has no such line.
func (l Lines) Offset(line int) int { return l.starts[min(line, len(l.starts))-1] }

// At returns the line that holds a byte.
func (l Lines) At(offset int) int {
	line, _ := slices.BinarySearch(l.starts, offset+1)
	return line
}

// Text returns the lines of a range.
func (l Lines) Text(r Range) string { return l.text[l.Offset(r.Start):l.Offset(r.End)] }

// Line returns one line.
func (l Lines) Line(line int) string { return l.Text(Range{line, line + 1}) }

// All returns the whole text.
func (l Lines) All() string { return l.text }
