package change

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
	"github.com/rogpeppe/go-internal/diff"
)

// A Range is the lines from Start up to, but not including, End. Lines count from 1.
type Range struct{ Start, End int }

// Has reports whether a line is in the range.
func (r Range) Has(line int) bool { return r.Start <= line && line < r.End }

// A Hunk says that some lines were replaced by others. Either range may be empty.
type Hunk struct{ Old, New Range }

// Hunks are the differences of two texts, in order.
type Hunks []Hunk

// Compare returns the lines that differ. Line ends do not count.
//
// The library anchors on lines that are unique in both texts, and takes O(n log n) time. It
// only prints its result, which is why that is parsed again. go-udiff returns edits, but
// gives up after 100 of them and calls all between changed. On 937 pairs of real files it
// marked 80% more lines than git does, and this library marks 13% more.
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

// Replacing returns the index of the hunk that replaces an old line, or -1.
func (hunks Hunks) Replacing(old int) int {
	i, _ := slices.BinarySearchFunc(hunks, old+1, func(h Hunk, next int) int { return h.Old.Start - next })
	if i == 0 || !hunks[i-1].Old.Has(old) {
		return -1
	}
	return i - 1
}

// Reversed returns the hunks that lead from the new text to the old.
func (hunks Hunks) Reversed() Hunks {
	reversed := make(Hunks, len(hunks))
	for i, h := range hunks {
		reversed[i] = Hunk{Old: h.New, New: h.Old}
	}
	return reversed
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

// Slice returns the bytes from start up to end, as far as the text has them.
func (l Lines) Slice(start, end int) string {
	end = min(end, len(l.text))
	return l.text[min(start, end):end]
}

// NameAt returns how the text spells a name that is mentioned at an offset. An alias spells
// another name, a tag may use another case, and an import may start with its keyword.
func (l Lines) NameAt(offset int, name string) string {
	rest := l.Slice(offset, len(l.text))
	word := rest[:len(rest)-len(strings.TrimLeftFunc(rest, func(r rune) bool { return r == '_' || unicode.In(r, unicode.Letter, unicode.Digit) }))]
	if len(word) <= len(name) && strings.HasPrefix(rest, name) {
		return name
	}
	return word
}

// All returns the whole text.
func (l Lines) All() string { return l.text }
