package index

import (
	"iter"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"sextant/index/files"
	"sextant/index/internal/history"
	"sextant/index/internal/segment"
	"sextant/index/internal/store"
)

// A state is the index of what is on disk at one moment. It is immutable.
type state struct {
	layers  []layer                 // newest first
	skipped map[string]files.Reason // the listed files that are in no layer
	past    *past                   // nil outside git, and before the first commit
	listed  bool                    // whether the workspace has been looked at
	refs    atomic.Int32
}

// retain takes a reference. The first one keeps the state's files mapped.
func (s *state) retain() *state {
	if s.refs.Add(1) == 1 {
		for m := range s.mappings() {
			m.refs.Add(1)
		}
	}
	return s
}

func (s *state) release() {
	if s.refs.Add(-1) == 0 {
		for m := range s.mappings() {
			m.release()
		}
	}
}

func (s *state) mappings() iter.Seq[*mapping] {
	return func(yield func(*mapping) bool) {
		for _, l := range s.layers {
			if !yield(l.mapping) {
				return
			}
		}
		if s.past != nil {
			yield(s.past.mapping)
		}
	}
}

// find returns the layer and the index of the current version of a file, which
// may be one that was skipped for its content.
func (s *state) find(path string) (layer, file int, ok bool) {
	for i, l := range s.layers {
		if file, ok := l.Find(path); ok && l.live.has(file) {
			return i, file, true
		}
	}
	return 0, 0, false
}

// knows reports whether path was listed and is there.
func (s *state) knows(path string) bool {
	_, _, ok := s.find(path)
	return ok || s.skipped[path] != ""
}

// A mapping is an open cache file, which states share.
type mapping struct {
	file *store.File
	name string // in the cache folder; "" if it is only in memory
	refs atomic.Int32
}

// newMapping returns a mapping with one reference, the caller's.
func newMapping(file *store.File, name string) *mapping {
	m := &mapping{file: file, name: name}
	m.refs.Store(1)
	return m
}

func (m *mapping) release() {
	if m.refs.Add(-1) == 0 {
		_ = m.file.Close() // nothing was written
	}
}

type past struct {
	*mapping
	*history.History
	tip history.Tip
}

// A shard is an open segment.
type shard struct {
	*mapping
	*segment.Segment
	weight int64 // of all its files; see weigh
	// byHash is built when first needed.
	byHash func() map[uint64][]int
}

func openShard(m *mapping, opts Options) (*shard, error) {
	seg, err := segment.Open(m.file)
	if err != nil {
		return nil, err
	}
	s := &shard{mapping: m, Segment: seg}
	for i := range seg.Files {
		f := &seg.Files[i]
		s.weight += weigh(f)
		// The user's patterns are not stored, so changing them parses nothing.
		switch {
		case files.MatchAny(opts.NotTests, f.Path):
			if f.Role == files.Test {
				f.Role = files.NonTestRole(f.Path, f.Generated)
			}
		case files.MatchAny(opts.Tests, f.Path):
			f.Role = files.Test
		}
	}
	s.byHash = sync.OnceValue(func() map[uint64][]int {
		index := make(map[uint64][]int, len(seg.Files))
		for i, f := range seg.Files {
			index[f.Hash] = append(index[f.Hash], i)
		}
		return index
	})
	return s, nil
}

// weigh estimates what a file costs to keep, in bytes of text.
func weigh(f *segment.File) int64 { return int64(f.Size) + 256 }

// A layer is a shard, and which of its files are current.
type layer struct {
	*shard
	live bitset
	totals
}

// totals are sums over live files. They are whole numbers, so they do not
// depend on how files are spread over layers.
type totals struct {
	liveWeight                int64
	files, tokens, nameTokens int64 // of the files that are not skipped
}

func newLayer(s *shard) layer { return layer{shard: s, live: make(bitset, (len(s.Files)+63)/64)} }

func (l layer) clone() layer {
	l.live = slices.Clone(l.live)
	return l
}

func (l *layer) setLive(file int, live bool) {
	if l.live.has(file) == live {
		return
	}
	l.live[file/64] ^= 1 << (file % 64)
	sign := int64(-1)
	if live {
		sign = 1
	}
	f := &l.Files[file]
	l.liveWeight += sign * weigh(f)
	if f.Skip == "" {
		l.files += sign
		l.tokens += sign * int64(f.Tokens)
		l.nameTokens += sign * int64(f.NameTokens)
	}
}

func fullLayer(s *shard) layer {
	l := newLayer(s)
	for i := range s.Files {
		l.setLive(i, true)
	}
	return l
}

// indexed reports whether a file is current and has facts.
func (l *layer) indexed(file int) bool { return l.live.has(file) && l.Files[file].Skip == "" }

type bitset []uint64

func (b bitset) has(i int) bool { return b[i>>6]>>(i&63)&1 != 0 }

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
