package store

// packSize is how many items of a PackedList share an offset.
const packSize = 8

// A PackedList is a List for items so short that an offset each would outweigh
// them. Items carry their lengths, and only every few have an offset.
type PackedList struct{ packs List }

// PackedList returns the list that a PackedListBuilder saved under name. Call it
// under Guard.
func (f *File) PackedList(name string) PackedList { return PackedList{f.List(name)} }

// At returns item i, without copying it.
func (l PackedList) At(i int) []byte {
	pack := Decoder(l.packs.At(i / packSize))
	for range i % packSize {
		pack.Bytes()
	}
	return pack.Bytes()
}

// A PackedListBuilder builds a PackedList: encode an item, then call End.
type PackedListBuilder struct {
	Encoder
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
