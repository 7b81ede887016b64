package index

import (
	"iter"
	"math/bits"
	"slices"

	"sextant/index/files"
	"sextant/index/internal/segment"
	"sextant/index/internal/store"
)

// A liveSegment is a segment, and which of its files are live: current, and not
// an old version or a copy of what another segment has.
//
// The segment never changes, and every index that uses it shares it. Copies of a
// liveSegment share the set of live files too, so clone one before changing that.
type liveSegment struct {
	*segment.Segment
	live bitset
	// seen replaces the stamps and times of Files, unless it is nil. Those are of the
	// work tree and the moment in which the segment was written. It never changes
	// once an index has it.
	seen []sighting
	totals
}

// totals are sums over live files. They are whole numbers, so they do not
// depend on how files are spread over segments.
type totals struct {
	liveWeight                int64
	files, tokens, nameTokens int64 // of the files that are not skipped
}

// openSegment opens a stored segment, and applies the user's patterns for tests to
// the roles of its files. Those are not stored, so changing them parses nothing.
func openSegment(stored *store.File, opts Options) (*segment.Segment, error) {
	seg, err := segment.Open(stored)
	if err != nil {
		return nil, err
	}
	for i := range seg.Files {
		switch f := &seg.Files[i]; {
		case files.MatchAny(opts.NotTests, f.Path):
			if f.Role == files.Test {
				f.Role = files.NonTestRole(f.Path, f.Generated)
			}
		case files.MatchAny(opts.Tests, f.Path):
			f.Role = files.Test
		}
	}
	return seg, nil
}

func noneLive(seg *segment.Segment, seen []sighting) liveSegment {
	return liveSegment{Segment: seg, live: make(bitset, (len(seg.Files)+63)/64), seen: seen}
}

func allLive(seg *segment.Segment) liveSegment {
	s := noneLive(seg, nil)
	for file := range seg.Files {
		s.setLive(file, true)
	}
	return s
}

func (s liveSegment) clone() liveSegment {
	s.live = slices.Clone(s.live)
	return s
}

// sighting returns how this work tree last saw a file.
func (s *liveSegment) sighting(file int) sighting {
	if s.seen != nil {
		return s.seen[file]
	}
	return sighting{s.Files[file].Stamp, s.Files[file].ModTime}
}

// sightings returns a copy of the sighting of every file.
func (s *liveSegment) sightings() []sighting {
	seen := make([]sighting, len(s.Files))
	for file := range seen {
		seen[file] = s.sighting(file)
	}
	return seen
}

// setLive changes whether a file is live, and keeps the totals in step.
func (s *liveSegment) setLive(file int, live bool) {
	if s.live.has(file) == live {
		return
	}
	s.live.flip(file)
	sign := int64(-1)
	if live {
		sign = 1
	}
	f := &s.Files[file]
	s.liveWeight += sign * f.Weight()
	if f.Skip == "" {
		s.files += sign
		s.tokens += sign * int64(f.Tokens)
		s.nameTokens += sign * int64(f.NameTokens)
	}
}

// indexed reports whether a file is live and has facts.
func (s *liveSegment) indexed(file int) bool { return s.live.has(file) && s.Files[file].Skip == "" }

// deadWeight is the weight of the files that are not live.
func (s *liveSegment) deadWeight() int64 { return s.Weight - s.liveWeight }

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
