package todo

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"sextant/index/lang"
)

// A block is the range of one comment, which may have several lines.
type block struct {
	start, end int
	// opener is set if no grammar found the comment. Its range then leaves out its delimiters.
	opener string
}

// A delimiter is a pair from [lang.Conventions.BlockComments].
type delimiter struct{ opener, closer string }

// delimiters has the longest openers first, so that "{{!--" wins over "{{!".
var delimiters = sync.OnceValue(func() (all []delimiter) {
	for _, pair := range lang.AllConventions().BlockComments {
		opener, closer, _ := strings.Cut(pair, "…")
		all = append(all, delimiter{opener, closer})
	}
	slices.SortStableFunc(all, func(a, b delimiter) int { return len(b.opener) - len(a.opener) })
	return all
})

// blocksIn returns the comments of code, or else the block comments of a text, in order.
func blocksIn(l *lang.Language, text []byte) (blocks []block) {
	if l.IsCode() {
		for _, r := range l.Comments(text) {
			blocks = append(blocks, block{start: r[0], end: r[1]})
		}
		return blocks
	}
	possible := slices.DeleteFunc(slices.Clone(delimiters()), func(d delimiter) bool {
		return l.IsProse() && d.opener != "<!--" || !bytes.Contains(text, []byte(d.opener))
	})
	for at := 0; at < len(text) && len(possible) > 0; at++ {
		i := slices.IndexFunc(possible, func(d delimiter) bool { return d.opensAt(text, at) })
		if i < 0 {
			continue
		}
		b, next, closed := possible[i].blockAt(text, at)
		if !closed { // nor is any later one, so the rest of the text is searched only once
			possible = slices.Delete(possible, i, i+1)
			continue
		}
		blocks, at = append(blocks, b), next-1
	}
	return blocks
}

func (d delimiter) opensAt(text []byte, at int) bool {
	switch {
	case text[at] != d.opener[0] || !bytes.HasPrefix(text[at:], []byte(d.opener)):
		return false
	case d.closer == "":
		before := bytes.TrimRight(text[:at], " \t")
		return len(before) == 0 || before[len(before)-1] == '\n'
	}
	// In "src/*" and "${#list}" the characters mean something else.
	return at == 0 || text[at-1] != '$' && (d.opener[0] != '/' || strings.IndexByte(" \t\r\n;{}%", text[at-1]) >= 0)
}

// blockAt returns the comment that opens at an offset, and the offset after it.
func (d delimiter) blockAt(text []byte, at int) (b block, next int, closed bool) {
	start := at + len(d.opener)
	if d.closer == "" {
		end := endOfIndented(text, at)
		return block{start, end, d.opener}, end, true
	}
	inside, _, closed := bytes.Cut(text[start:], []byte(d.closer))
	// A mark before the closer trims the space after the tag, and a row of stars is an ornament.
	return block{start, start + len(bytes.TrimRight(inside, "-~*")), d.opener}, start + len(inside) + len(d.closer), closed
}

// endOfIndented returns the end of the line at an offset, or of those indented under it.
func endOfIndented(text []byte, at int) int {
	indent, end := at-bytes.LastIndexByte(text[:at], '\n')-1, at
	for line := range bytes.Lines(text[at:]) {
		if depth := bytes.IndexFunc(line, func(r rune) bool { return !unicode.IsSpace(r) }); end > at && depth <= indent {
			break
		}
		end += len(line)
	}
	return end
}

// blockIn returns the first of the sorted blocks that has a part between two offsets.
func blockIn(blocks []block, from, to int) (block, bool) {
	i, _ := slices.BinarySearchFunc(blocks, from+1, func(b block, at int) int { return cmp.Compare(b.end, at) })
	if i == len(blocks) || blocks[i].start >= to {
		return block{}, false
	}
	return blocks[i], true
}
