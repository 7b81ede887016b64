package store

import (
	"encoding/binary"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync/atomic"

	"github.com/zeebo/xxh3"

	"sextant/index/internal/coding"
)

// ErrDamaged reports a file that was truncated or changed after it was written.
var ErrDamaged = errors.New("damaged cache")

// A ReadError is a read that Guard has cut short. It matches ErrDamaged.
type ReadError struct {
	Cause any
	Stack []byte
}

func (e *ReadError) Error() string { return fmt.Sprintf("%v: %v", ErrDamaged, e.Cause) }

func (e *ReadError) Unwrap() error { return ErrDamaged }

// Guard calls read, and returns a [ReadError] if read touches a block that fails
// its checksum, or faults as it would on a mapped file that has been truncated. It
// covers the calling goroutine only.
//
// A bug can fault too. [File.Verify] tells whether a file really is damaged.
func Guard(read func() error) (err error) {
	defer panicOnFault()()
	defer func() {
		switch r := recover().(type) {
		case nil:
		case coding.Damage, memoryFault:
			err = &ReadError{r, debug.Stack()}
		default:
			panic(r)
		}
	}()
	return read()
}

// A memoryFault is the panic of a read from an address that is not mapped.
type memoryFault = interface{ Addr() uintptr }

// panicOnFault makes a fault on this goroutine a panic, and not a crash.
func panicOnFault() (restore func()) {
	old := debug.SetPanicOnFault(true)
	return func() { debug.SetPanicOnFault(old) }
}

// blockSize is how many bytes share a checksum. It is one page of memory, because
// most reads are of a few bytes that lie far from the last read, and each pays
// for checking its whole block.
const blockSize = 4 << 10

// A Section is a read-only run of bytes. Read it under Guard.
type Section struct {
	data []byte
	// sums holds eight bytes of checksum for each block. It is nil for a file that
	// is only in memory, which is never checked.
	sums []byte
	// verified says which blocks have passed their check. It needs no lock: readers
	// that race only check a block twice.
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
		panic(coding.Damage("checksum mismatch"))
	}
	s.verified[block].Store(true)
}

// Len returns the size of the section in bytes.
func (s *Section) Len() int { return len(s.data) }

// Slice returns bytes start to end, without copying them.
func (s *Section) Slice(start, end int) []byte {
	if start > end || end > len(s.data) {
		panic(coding.Damage("offset out of range"))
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
