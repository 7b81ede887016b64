package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync/atomic"

	"github.com/zeebo/xxh3"
)

// ErrDamaged reports a file that was truncated or changed after it was written.
var ErrDamaged = errors.New("damaged cache")

// damage is the panic that carries a failed check up to Guard. Returning an
// error from every read would burden each query for an event that none of them
// can handle.
type damage string

// Guard calls read, and returns ErrDamaged if read touches a block that fails
// its checksum or that has been cut off the mapped file. It covers the calling
// goroutine only.
func Guard(read func() error) (err error) {
	defer panicOnFault()()
	defer func() {
		switch r := recover().(type) {
		case nil:
		case damage, interface{ Addr() uintptr }:
			err = fmt.Errorf("%w: %v", ErrDamaged, r)
		default:
			panic(r)
		}
	}()
	return read()
}

func panicOnFault() (restore func()) {
	old := debug.SetPanicOnFault(true)
	return func() { debug.SetPanicOnFault(old) }
}

// blockSize is a page: most reads are of a few bytes, far from the last.
const blockSize = 4 << 10

// A Section is a read-only run of bytes. Read it under Guard.
type Section struct {
	data     []byte
	sums     []byte // nil in memory
	verified []atomic.Bool
}

func newCheckedSection(data, sums []byte) *Section {
	return &Section{data: data, sums: sums, verified: make([]atomic.Bool, len(sums)/8)}
}

func blockSums(data []byte) []byte {
	var sums []byte
	for block := range slices.Chunk(data, blockSize) {
		sums = binary.LittleEndian.AppendUint64(sums, xxh3.Hash(block))
	}
	return sums
}

func (s *Section) verify(block int) {
	data := s.data[block*blockSize : min((block+1)*blockSize, len(s.data))]
	if xxh3.Hash(data) != binary.LittleEndian.Uint64(s.sums[block*8:]) {
		panic(damage("checksum mismatch"))
	}
	s.verified[block].Store(true)
}

// Len returns the size of the section in bytes.
func (s *Section) Len() int { return len(s.data) }

// Slice returns bytes start to end, without copying them.
func (s *Section) Slice(start, end int) []byte {
	if start > end || end > len(s.data) {
		panic(damage("offset out of range"))
	}
	if s.sums != nil {
		for block := start / blockSize; block*blockSize < end; block++ {
			if !s.verified[block].Load() {
				s.verify(block)
			}
		}
	}
	return s.data[start:end:end]
}

// All returns the whole section, without copying it.
func (s *Section) All() []byte { return s.Slice(0, len(s.data)) }

// Uint64 treats the section as an array, and returns element i.
func (s *Section) Uint64(i int) uint64 { return binary.LittleEndian.Uint64(s.Slice(i*8, i*8+8)) }

// A List is an array of byte strings, kept as two sections.
type List struct{ offsets, data *Section }

// List returns the list that a ListBuilder saved under name. Call it under Guard.
func (f *File) List(name string) List {
	return List{f.Section(name + ".offsets"), f.Section(name)}
}

// Len returns the number of items.
func (l List) Len() int { return l.offsets.Len()/4 - 1 }

// At returns item i, without copying it.
func (l List) At(i int) []byte {
	bounds := l.offsets.Slice(i*4, i*4+8)
	return l.data.Slice(int(binary.LittleEndian.Uint32(bounds)), int(binary.LittleEndian.Uint32(bounds[4:])))
}

// NextContaining returns the first item in [from, to) that has part in it, or
// to. Items lie end to end, so it searches them in one pass.
func (l List) NextContaining(from, to int, part []byte) int {
	if len(part) == 0 {
		return from
	}
	bounds := l.offsets.Slice(from*4, to*4+4)
	start := func(i int) int { return int(binary.LittleEndian.Uint32(bounds[(i-from)*4:])) }
	for i := from; i < to; i++ {
		at := bytes.Index(l.data.Slice(start(i), start(to)), part)
		if at < 0 {
			break
		}
		for at += start(i); i+1 < to && start(i+1) <= at; {
			i++
		}
		if at+len(part) <= start(i+1) {
			return i
		}
	}
	return to
}

// Find returns the index of item in a sorted list.
func (l List) Find(item string) (int, bool) {
	lo, hi := 0, l.Len()
	for lo < hi {
		if mid := (lo + hi) / 2; string(l.At(mid)) < item {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	return lo, lo < l.Len() && string(l.At(lo)) == item
}

// A ListBuilder builds a List: encode an item, then call End.
type ListBuilder struct {
	Encoder
	ends []byte
}

// End closes the current item.
func (b *ListBuilder) End() {
	b.ends = binary.LittleEndian.AppendUint32(b.ends, uint32(len(b.Encoder)))
}

// Add appends a whole item.
func (b *ListBuilder) Add(item []byte) {
	b.Encoder = append(b.Encoder, item...)
	b.End()
}

// Save puts the list into image.
func (b *ListBuilder) Save(image Image, name string) {
	image[name] = b.Encoder
	image[name+".offsets"] = append(make([]byte, 4, 4+len(b.ends)), b.ends...)
}
