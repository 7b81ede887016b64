package segment

import (
	"cmp"
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"
	"strings"

	"sextant/index/internal/coding"
	"sextant/index/internal/store"
	"sextant/index/lang"
)

// Names lists, in lower case, names that a segment's files have or define.
type Names struct {
	text store.List       // sorted
	hits store.PackedList // for each name of text, its definitions
	// trigrams has a row for each hash of a trigram, with a bit for each group of
	// names that has it. A substring search reads the rows of its own trigrams,
	// and then only the groups that are in all of them.
	trigrams *store.Section
}

// The shape of the trigram filter, which costs four bytes for each name. Both
// numbers were chosen by eye.
const (
	groupSize   = 16 // names that share a bit
	rowBits     = 9
	trigramRows = 1 << rowBits
)

// rowsOf yields the row of each trigram of name.
func rowsOf(name string) iter.Seq[int] {
	const goldenRatio = 0x9e3779b1 // the usual factor of multiplicative hashing
	return func(yield func(int) bool) {
		for i := 0; i+3 <= len(name); i++ {
			trigram := uint32(name[i]) | uint32(name[i+1])<<8 | uint32(name[i+2])<<16
			if !yield(int(trigram * goldenRatio >> (32 - rowBits))) {
				return
			}
		}
	}
}

// rowSize returns the bytes in a row, rounded up to whole 64-bit words.
func rowSize(names int) int { return (names + 64*groupSize - 1) / (64 * groupSize) * 8 }

// A Hit is one definition of a name.
type Hit struct {
	File, Def int
	Kind      lang.Kind
	Test      bool
	Capitals  uint8 // see the function Capitals
}

// Capitals has bit i set if byte i from the end of name is a capital letter.
// Names are listed in lower case, and this lets a search rule out a suffix in the
// wrong case without decoding the file. It covers seven bytes, which fit a
// one-byte varint.
func Capitals(name string) (mask uint8) {
	for i := range min(len(name), 7) {
		if c := name[len(name)-1-i]; 'A' <= c && c <= 'Z' {
			mask |= 1 << i
		}
	}
	return mask
}

type nameEntry struct {
	name            string
	file, def, kind int32
	capitals        uint8
}

func saveNames(image store.Image, docs []Doc) {
	total := 0
	for _, doc := range docs {
		total += countDefs(doc.parts[partDefs])
	}
	var dotted, fields, paths []nameEntry
	plain := make([]nameEntry, 0, total)
	for file, doc := range docs {
		if doc.Skip == "" {
			paths = append(paths, nameEntry{name: strings.ToLower(doc.Path), file: int32(file)})
		}
		for i, def := range decodeDefs(doc.parts[partDefs], doc.parts[partFields]) {
			if def.Kind == lang.Section {
				continue
			}
			e := nameEntry{strings.ToLower(def.Name), int32(file), int32(i), int32(packKind(def)), Capitals(def.Name)}
			if def.Kind.IsField() {
				fields = append(fields, e)
				continue
			}
			plain = append(plain, e)
			if qualified := def.Qualified(); strings.Contains(qualified, ".") {
				e.name = strings.ToLower(qualified)
				dotted = append(dotted, e)
			}
		}
	}
	saveNameList(image, "names", plain)
	saveNameList(image, "dotted", dotted)
	saveNameList(image, "fields", fields)
	saveNameList(image, "lower-paths", paths)
}

func saveNameList(image store.Image, section string, entries []nameEntry) {
	slices.SortFunc(entries, func(a, b nameEntry) int {
		if c := strings.Compare(a.name, b.name); c != 0 {
			return c
		}
		return cmp.Or(cmp.Compare(a.file, b.file), cmp.Compare(a.def, b.def))
	})
	var text store.ListBuilder
	var hits store.PackedListBuilder
	var distinct []string
	for len(entries) > 0 {
		name := entries[0].name
		text.Add([]byte(name))
		for ; len(entries) > 0 && entries[0].name == name; entries = entries[1:] {
			hits.Int(int(entries[0].file))
			hits.Int(int(entries[0].def))
			hits.Int(int(entries[0].kind))
			hits.Int(int(entries[0].capitals))
		}
		hits.End()
		distinct = append(distinct, name)
	}
	size := rowSize(len(distinct))
	trigrams := make([]byte, trigramRows*size)
	for i, name := range distinct {
		group := i / groupSize
		for row := range rowsOf(name) {
			trigrams[row*size+group/8] |= 1 << (group % 8)
		}
	}
	text.Save(image, section)
	hits.Save(image, section+".hits")
	image[section+".trigrams"] = trigrams
}

func openNames(f *store.File, section string) Names {
	return Names{f.List(section), f.PackedList(section + ".hits"), f.Section(section + ".trigrams")}
}

func (n *Names) yieldHits(i int, yield func(Hit) bool) bool {
	for d := coding.Decoder(n.hits.At(i)); len(d) > 0; {
		hit := Hit{File: d.Int(), Def: d.Int()}
		hit.Kind, hit.Test = unpackKind(d.Int())
		hit.Capitals = uint8(d.Int())
		if !yield(hit) {
			return false
		}
	}
	return true
}

// Defining yields the definitions of a lower-case name.
func (n *Names) Defining(name string) iter.Seq[Hit] {
	return func(yield func(Hit) bool) {
		if i, ok := n.text.Find(name); ok {
			n.yieldHits(i, yield)
		}
	}
}

// Containing yields the definitions whose lower-cased name has part in it.
func (n *Names) Containing(part string) iter.Seq2[string, Hit] {
	return func(yield func(string, Hit) bool) {
		needle, count := []byte(part), n.text.Len()
		for at, groups := range n.groupsWith(part) {
			for ; groups != 0; groups &= groups - 1 {
				first := min((64*at+bits.TrailingZeros64(groups))*groupSize, count)
				end := min(first+groupSize, count)
				for i := n.text.NextContaining(first, end, needle); i < end; i = n.text.NextContaining(i+1, end, needle) {
					name := string(n.text.At(i))
					if !n.yieldHits(i, func(hit Hit) bool { return yield(name, hit) }) {
						return
					}
				}
			}
		}
	}
}

// groupsWith returns a bit for each group that may have part in a name.
func (n *Names) groupsWith(part string) []uint64 {
	size := rowSize(n.text.Len())
	groups := slices.Repeat([]uint64{^uint64(0)}, size/8)
	for row := range rowsOf(part) {
		words := n.trigrams.Slice(row*size, (row+1)*size)
		for i := range groups {
			groups[i] &= binary.LittleEndian.Uint64(words[8*i:])
		}
	}
	return groups
}
