package store

import (
	"bytes"
	"encoding/binary"
	"sort"

	"sextant/index/internal/coding"
)

// A List is an array of byte strings. One section has the items end to end, and
// another the 32-bit offsets between them.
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
	i := sort.Search(l.Len(), func(i int) bool { return string(l.At(i)) >= item })
	return i, i < l.Len() && string(l.At(i)) == item
}

// A ListBuilder builds a List: encode an item, then call End.
type ListBuilder struct {
	coding.Encoder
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

// packSize is how many items of a PackedList share an offset. More would save
// space, and make At skip more items. It was chosen by eye.
const packSize = 8

// A PackedList is a List for items so short that an offset each would outweigh
// them. Items carry their lengths, and only every few have an offset.
type PackedList struct{ packs List }

// PackedList returns the list that a PackedListBuilder saved under name. Call it
// under Guard.
func (f *File) PackedList(name string) PackedList { return PackedList{f.List(name)} }

// At returns item i, without copying it.
func (l PackedList) At(i int) []byte {
	pack := coding.Decoder(l.packs.At(i / packSize))
	for range i % packSize {
		pack.Bytes()
	}
	return pack.Bytes()
}

// A PackedListBuilder builds a PackedList: encode an item, then call End.
type PackedListBuilder struct {
	coding.Encoder
	packs ListBuilder
	items int
}

// End closes the current item.
func (b *PackedListBuilder) End() {
	if b.items > 0 && b.items%packSize == 0 {
		b.packs.End()
	}
	b.packs.Bytes(b.Encoder)
	b.Encoder = b.Encoder[:0]
	b.items++
}

// Save puts the list into image. The builder cannot be used afterwards.
func (b *PackedListBuilder) Save(image Image, name string) {
	b.packs.End()
	b.packs.Save(image, name)
}
