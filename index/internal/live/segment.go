package live

import (
	"iter"
	"math/bits"
	"slices"

	"sextant/index/files"
	"sextant/index/internal/segment"
)

// A Segment is a stored segment, and which of its files are live.
//
// The stored segment never changes, and every index that uses it shares it. Copies of a
// Segment share the set of live files too, so call Clone before changing that.
type Segment struct {
	*segment.Segment
	// Totals are kept in step with the live files by SetLive.
	Totals Totals
	// Seen, unless it is nil, replaces the stamps and times in Files, which are those of
	// the work tree that wrote the segment. It never changes once an index has it.
	Seen []files.Sighting

	live bitset
}

// Totals are sums over live files. They are whole numbers, so they do not
// depend on how files are spread over segments.
type Totals struct {
	Weight                    int64
	Files, Tokens, NameTokens int64 // of the files that are not skipped
}

// None returns seg with no file live.
func None(seg *segment.Segment, seen []files.Sighting) Segment {
	return Segment{Segment: seg, Seen: seen, live: make(bitset, (len(seg.Files)+63)/64)}
}

// All returns seg with every file live.
func All(seg *segment.Segment) Segment {
	s := None(seg, nil)
	for file := range seg.Files {
		s.SetLive(file, true)
	}
	return s
}

// Clone returns a copy whose live files can be changed without changing those of s.
func (s Segment) Clone() Segment {
	s.live = slices.Clone(s.live)
	return s
}

// Sighting returns how this work tree last saw a file.
func (s *Segment) Sighting(file int) files.Sighting {
	if s.Seen != nil {
		return s.Seen[file]
	}
	return files.Sighting{Stamp: s.Files[file].Stamp, ModTime: s.Files[file].ModTime}
}

// Sightings returns a copy of the sighting of every file.
func (s *Segment) Sightings() []files.Sighting {
	seen := make([]files.Sighting, len(s.Files))
	for file := range seen {
		seen[file] = s.Sighting(file)
	}
	return seen
}

// SetLive changes whether a file is live.
func (s *Segment) SetLive(file int, live bool) {
	if s.live.has(file) == live {
		return
	}
	s.live.flip(file)
	sign := int64(-1)
	if live {
		sign = 1
	}
	f := &s.Files[file]
	s.Totals.Weight += sign * f.Weight()
	if f.Skip == "" {
		s.Totals.Files += sign
		s.Totals.Tokens += sign * int64(f.Tokens)
		s.Totals.NameTokens += sign * int64(f.NameTokens)
	}
}

// IsLive reports whether a file is live.
func (s *Segment) IsLive(file int) bool { return s.live.has(file) }

// IsIndexed reports whether a file is live and has facts.
func (s *Segment) IsIndexed(file int) bool { return s.live.has(file) && s.Files[file].Skip == "" }

// Live yields the live files in order.
func (s *Segment) Live() iter.Seq[int] { return s.live.all() }

// DeadWeight returns the weight of the files that are not live.
func (s *Segment) DeadWeight() int64 { return s.Weight - s.Totals.Weight }

type bitset []uint64

func (b bitset) has(i int) bool { return b[i>>6]>>(i&63)&1 != 0 }

func (b bitset) flip(i int) { b[i>>6] ^= 1 << (i & 63) }

func (b bitset) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range b {
			for ; word != 0; word &= word - 1 {
				if !yield(i*64 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}
