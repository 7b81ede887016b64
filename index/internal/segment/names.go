package segment

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"sextant/index/internal/store"
	"sextant/index/lang"
)

// names lists the lower-cased names that a segment's files define.
type names struct {
	text store.List // sorted
	hits store.List // parallel to text
	// signatures holds, for each group of names, a bit for each trigram in any of
	// them. A substring search reads only the groups that have all of its bits.
	signatures *store.Section
}

const (
	groupSize      = 16
	signatureWords = 8
)

type signature [signatureWords]uint64

func (s *signature) add(name string) {
	for i := 0; i+3 <= len(name); i++ {
		bit := (uint32(name[i]) | uint32(name[i+1])<<8 | uint32(name[i+2])<<16) * 0x9e3779b1 >> 23
		s[bit/64] |= 1 << (bit % 64)
	}
}

// A Hit is one definition of a name.
type Hit struct {
	File, Def int
	Kind      lang.Kind
	Test      bool
	Capitals  uint8
}

// Capitals has bit i set if byte i from the end of name is a capital letter. It
// covers seven bytes, and so takes one to store.
func Capitals(name string) (mask uint8) {
	for i := range min(len(name), 7) {
		if c := name[len(name)-1-i]; 'A' <= c && c <= 'Z' {
			mask |= 1 << i
		}
	}
	return mask
}

func saveNames(image store.Image, docs []Doc) {
	type entry struct {
		name            string
		file, def, kind int32
		capitals        uint8
	}
	var entries []entry
	for file, doc := range docs {
		for i, def := range decodeDefs(doc.parts[partDefs]) {
			if def.Kind != lang.Section {
				entries = append(entries, entry{strings.ToLower(def.Name), int32(file), int32(i), int32(packKind(def)), Capitals(def.Name)})
			}
		}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if c := strings.Compare(a.name, b.name); c != 0 {
			return c
		}
		return cmp.Or(cmp.Compare(a.file, b.file), cmp.Compare(a.def, b.def))
	})

	var text, hits store.ListBuilder
	var signatures []signature
	for n := 0; len(entries) > 0; n++ {
		name := entries[0].name
		text.Add([]byte(name))
		for ; len(entries) > 0 && entries[0].name == name; entries = entries[1:] {
			hits.Int(int(entries[0].file))
			hits.Int(int(entries[0].def))
			hits.Int(int(entries[0].kind))
			hits.Int(int(entries[0].capitals))
		}
		hits.End()
		if n%groupSize == 0 {
			signatures = append(signatures, signature{})
		}
		signatures[n/groupSize].add(name)
	}
	var packed store.Encoder
	for _, s := range signatures {
		for _, word := range s {
			packed.Uint64(word)
		}
	}
	text.Save(image, "names")
	hits.Save(image, "hits")
	image["signatures"] = packed
}

func openNames(f *store.File) names {
	return names{f.List("names"), f.List("hits"), f.Section("signatures")}
}

func (n names) yieldHits(i int, yield func(Hit) bool) bool {
	for d := store.Decoder(n.hits.At(i)); len(d) > 0; {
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
func (s *Segment) Defining(name string) iter.Seq[Hit] {
	return func(yield func(Hit) bool) {
		if i, ok := s.names.text.Find(name); ok {
			s.names.yieldHits(i, yield)
		}
	}
}

// NamesContaining yields the definitions whose lower-cased name has part in it.
func (s *Segment) NamesContaining(part string) iter.Seq2[string, Hit] {
	return func(yield func(string, Hit) bool) {
		var want signature
		want.add(part)
		needle, count := []byte(part), s.names.text.Len()
		signatures := store.Decoder(s.names.signatures.All())
		for first := 0; first < count; first += groupSize {
			if !covers(signatures.Take(8*signatureWords), &want) {
				continue
			}
			end := min(first+groupSize, count)
			for i := first; ; i++ {
				if i = s.names.text.NextContaining(i, end, needle); i == end {
					break
				}
				name := string(s.names.text.At(i))
				if !s.names.yieldHits(i, func(hit Hit) bool { return yield(name, hit) }) {
					return
				}
			}
		}
	}
}

func covers(have store.Decoder, want *signature) bool {
	for _, word := range want {
		if word&^have.Uint64() != 0 {
			return false
		}
	}
	return true
}
