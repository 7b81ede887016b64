// Package postings is an inverted index from terms to numbered documents. The
// documents are files in a segment, and commits in the history.
package postings

import (
	"iter"
	"math/bits"
	"slices"
	"sort"

	"sextant/index/internal/coding"
	"sextant/index/internal/store"
	"sextant/index/terms"
)

// A Builder collects postings. The zero value is ready.
type Builder struct{ entries []entry }

type entry struct {
	term       terms.Term
	doc, count int32
}

// Grow makes room for n more postings.
func (b *Builder) Grow(n int) { b.entries = slices.Grow(b.entries, n) }

// Add records that t occurs count times in doc. Documents come in ascending
// order, and each gives a term once.
func (b *Builder) Add(doc int, t terms.Term, count int) {
	b.entries = append(b.entries, entry{t, int32(doc), int32(count)})
}

// Save writes the table into image. The dictionary is the sorted terms, and a
// term's place in it is its ordinal. Each term has a list of its documents, each
// as the step from the one before, shifted left by one bit. That bit is set if a
// count follows; otherwise the count is 1, as most are.
//
// If visit is not nil, it is called for every posting, in ascending order of
// terms.
func (b *Builder) Save(image store.Image, visit func(doc, ordinal int, t terms.Term)) {
	var dictionary coding.Encoder
	var lists store.PackedListBuilder
	entries := sortByTerm(b.entries)
	b.entries = nil
	for ordinal := 0; len(entries) > 0; ordinal++ {
		t, prev := entries[0].term, int32(0)
		dictionary.Uint64(uint64(t))
		for ; len(entries) > 0 && entries[0].term == t; entries = entries[1:] {
			e := entries[0]
			if step := int(e.doc-prev) << 1; e.count == 1 {
				lists.Int(step)
			} else {
				lists.Int(step | 1)
				lists.Int(int(e.count))
			}
			prev = e.doc
			if visit != nil {
				visit(int(e.doc), ordinal, t)
			}
		}
		lists.End()
	}
	image["dictionary"] = dictionary
	lists.Save(image, "postings")
}

// sortByTerm orders entries by term, then document. Terms are hashes, so one
// counting pass on their top bits leaves buckets that are small or of one term.
func sortByTerm(entries []entry) []entry {
	const perBucket, maxWidth = 8, 18 // chosen by eye; 18 bits make a table of 1 MiB
	width := min(bits.Len(uint(len(entries)/perBucket)), maxWidth)
	shift := 64 - width
	ends := make([]int32, 1<<width+1)
	for _, e := range entries {
		ends[e.term>>shift+1]++
	}
	for i := 1; i < len(ends); i++ {
		ends[i] += ends[i-1]
	}
	sorted := make([]entry, len(entries))
	for _, e := range entries {
		sorted[ends[e.term>>shift]] = e
		ends[e.term>>shift]++
	}
	start := int32(0)
	for _, end := range ends[:len(ends)-1] {
		slices.SortFunc(sorted[start:end], compareEntries)
		start = end
	}
	return sorted
}

func compareEntries(a, b entry) int {
	switch {
	case a.term < b.term:
		return -1
	case a.term > b.term:
		return 1
	}
	return int(a.doc - b.doc)
}

// A Table reads what a Builder saved. Use it under store.Guard.
type Table struct {
	dictionary *store.Section
	lists      store.PackedList
}

// Open returns the table that is in f.
func Open(f *store.File) Table { return Table{f.Section("dictionary"), f.PackedList("postings")} }

// Ordinal returns the place of t in the dictionary.
func (p Table) Ordinal(t terms.Term) (int, bool) {
	// Hashes are spread evenly, so t lies close to its share of the way along.
	// Starting there, and widening the range until it holds t, touches one block of
	// the file where a plain binary search would touch a dozen.
	const firstStep = 32 // chosen by eye
	n := p.dictionary.Len() / 8
	guess, _ := bits.Mul64(uint64(t), uint64(n))
	lo, hi := int(guess), int(guess)
	for step := firstStep; lo > 0 && p.Term(lo) > t; step *= 2 {
		lo, hi = max(lo-step, 0), lo
	}
	for step := firstStep; hi < n && p.Term(hi) < t; step *= 2 {
		lo, hi = hi, min(hi+step, n)
	}
	i := lo + sort.Search(hi-lo, func(i int) bool { return p.Term(lo+i) >= t })
	return i, i < n && p.Term(i) == t
}

// Term returns the term at a place in the dictionary.
func (p Table) Term(ordinal int) terms.Term { return terms.Term(p.dictionary.Uint64(ordinal)) }

// Docs yields each document that has t, with the count.
func (p Table) Docs(t terms.Term) iter.Seq2[int, int] {
	return func(yield func(doc, count int) bool) {
		ordinal, ok := p.Ordinal(t)
		if !ok {
			return
		}
		list := coding.Decoder(p.lists.At(ordinal))
		for doc := 0; len(list) > 0; {
			step, count := 0, 1
			if len(list) >= 2 && list[0]|list[1] < 0x80 {
				// In a long list nearly every number is one byte. The processor cannot
				// predict whether a count follows, so a mask stands in for that branch.
				step = int(list[0])
				hasCount := step & 1
				count += (int(list[1]) - 1) & -hasCount
				list = list[1+hasCount:]
			} else if step = list.Int(); step&1 != 0 {
				count = list.Int()
			}
			doc += step >> 1
			if !yield(doc, count) {
				return
			}
		}
	}
}
