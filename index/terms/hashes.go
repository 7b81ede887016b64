package terms

import (
	"cmp"
	"math/bits"
	"slices"
)

// A hashTable is a map whose keys are hashes already. It uses open addressing, so
// a lookup mostly touches one line of the processor's cache. With Go's maps,
// looking words up and stemming the new ones took a fifth of a first index. The
// zero value is ready.
type hashTable[V any] struct {
	slots  []slot[V] // a power of two of them, at most half in use
	len    int
	moving []slot[V] // scratch space for grow
}

type slot[V any] struct {
	key   uint64 // 0 if the slot is free
	value V
}

// at returns a pointer to a key's value, which is valid until the next call, and whether
// the key was already there. A new key is added, with a zero value.
func (t *hashTable[V]) at(key uint64) (value *V, known bool) {
	if 2*t.len >= len(t.slots) {
		t.grow()
	}
	key = max(key, 1) // 0 marks a free slot
	mask := uint64(len(t.slots) - 1)
	for i := key & mask; ; i = (i + 1) & mask {
		switch s := &t.slots[i]; s.key {
		case key:
			return &s.value, true
		case 0:
			s.key = key
			t.len++
			return &s.value, false
		}
	}
}

// likely returns the value in the first slot where a key could be. It may be another
// key's, or zero. The table must have had a key.
func (t *hashTable[V]) likely(key uint64) V { return t.slots[key&uint64(len(t.slots)-1)].value }

// minSlots is the size of a new table. It was chosen by eye to hold most files' terms.
const minSlots = 1024

func (t *hashTable[V]) grow() {
	old, size := t.slots, max(2*len(t.slots), minSlots)
	if size <= cap(old) { // the new table will reuse the memory of the old one, as after shrink
		t.moving = append(t.moving[:0], old...)
		old = t.moving
	}
	t.resize(size)
	for _, s := range old {
		if s.key != 0 {
			value, _ := t.at(s.key)
			*value = s.value
		}
	}
}

func (t *hashTable[V]) clear() { t.resize(len(t.slots)) }

// shrink empties the table, and makes it small enough to be quick to empty again.
func (t *hashTable[V]) shrink() { t.resize(min(len(t.slots), minSlots)) }

// resize empties the table. It keeps the memory of a larger one.
func (t *hashTable[V]) resize(slots int) {
	if t.len = 0; slots > cap(t.slots) {
		t.slots = make([]slot[V], slots)
		return
	}
	t.slots = t.slots[:slots]
	clear(t.slots)
}

// A hashSorter sorts by keys that are spread evenly, in linear time: one pass on
// their top bits leaves buckets that are tiny or of one key.
type hashSorter[T any] struct {
	sorted []T
	ends   []int32
}

// sort returns a sorted copy of list, which is good until the next call.
func (s *hashSorter[T]) sort(list []T, key func(T) uint64) []T {
	width := bits.Len(uint(len(list)))
	shift := 64 - width
	s.ends = append(s.ends[:0], make([]int32, 1<<width+1)...)
	s.sorted = slices.Grow(s.sorted[:0], len(list))[:len(list)]
	for _, item := range list {
		s.ends[key(item)>>shift+1]++
	}
	for i := 1; i < len(s.ends); i++ {
		s.ends[i] += s.ends[i-1]
	}
	for _, item := range list {
		end := &s.ends[key(item)>>shift]
		s.sorted[*end] = item
		*end++
	}
	start := int32(0)
	for _, end := range s.ends {
		if end-start > 1 {
			slices.SortFunc(s.sorted[start:end], func(a, b T) int { return cmp.Compare(key(a), key(b)) })
		}
		start = end
	}
	return s.sorted
}
