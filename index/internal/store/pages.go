package store

import (
	"encoding/binary"
	"fmt"
	"io"
	"slices"
)

// The layout of a bbolt page, which the library keeps private. A header has an id
// of 8 bytes, flags of 2 and a count of 2. A branch element ends in its child's id.
const (
	pageHeaderSize    = 16
	branchElementSize = 16
	branchFlag        = 0x01
)

// pages reads the structure of a bbolt file, which has no checksums.
type pages struct {
	file        io.ReaderAt
	size, count uint64
}

// checkTree returns an error unless the pages below root form a tree inside the
// file. bbolt recovers from no cycle: it descends until the stack overflows, and
// that ends the process. Any other fault in a page is a panic or a wrong section,
// and both are caught.
func (p pages) checkTree(root uint64) error {
	seen := map[uint64]bool{}
	for queue := []uint64{root}; len(queue) > 0; queue = queue[1:] {
		id := queue[0]
		if id < 2 || id >= p.count || seen[id] { // the first two describe the file
			return fmt.Errorf("a bad link to page %d", id)
		}
		seen[id] = true
		children, err := p.children(id)
		if err != nil {
			return fmt.Errorf("page %d: %w", id, err)
		}
		queue = append(queue, children...)
	}
	return nil
}

// children returns the pages that a branch leads to, and none for any other page.
func (p pages) children(id uint64) (ids []uint64, err error) {
	var header [pageHeaderSize]byte
	start := int64(id * p.size)
	if _, err := p.file.ReadAt(header[:], start); err != nil || binary.NativeEndian.Uint16(header[8:])&branchFlag == 0 {
		return nil, err
	}
	elements := make([]byte, branchElementSize*int(binary.NativeEndian.Uint16(header[10:])))
	if _, err := p.file.ReadAt(elements, start+pageHeaderSize); err != nil {
		return nil, err
	}
	for element := range slices.Chunk(elements, branchElementSize) {
		ids = append(ids, binary.NativeEndian.Uint64(element[8:]))
	}
	return ids, nil
}
