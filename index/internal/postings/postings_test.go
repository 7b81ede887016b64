package postings

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"sextant/index/internal/store"
	"sextant/index/terms"
)

type posting struct{ doc, count int }

// A Table answers as a map does. The terms' top bits are cleared by shift and
// set by floor, which spoils the even spread that Ordinal hopes for.
func FuzzTable(f *testing.F) {
	f.Add(uint64(1), uint16(0), uint8(0), uint64(0))
	f.Add(uint64(2), uint16(1), uint8(0), uint64(0))
	f.Add(uint64(3), uint16(500), uint8(0), uint64(0))
	f.Add(uint64(4), uint16(500), uint8(55), uint64(0))
	f.Add(uint64(5), uint16(500), uint8(55), uint64(math.MaxUint64-511))
	f.Fuzz(func(t *testing.T, seed uint64, docs uint16, shift uint8, floor uint64) {
		random := rand.New(rand.NewPCG(seed, 0))
		want := map[terms.Term][]posting{}
		var builder Builder
		for doc := 0; doc < int(docs%1024)*100; doc += 1 + random.IntN(200) {
			counts := map[terms.Term]int{}
			for range random.IntN(10) {
				counts[terms.Term(random.Uint64()>>(shift%64)|floor)] = 1 << random.IntN(10)
			}
			for term, count := range counts {
				builder.Add(doc, term, count)
				want[term] = append(want[term], posting{doc, count})
			}
		}
		dictionary := slices.Sorted(maps.Keys(want))
		image, visited := store.Image{}, map[terms.Term]int{}
		builder.Save(image, func(doc, ordinal int, term terms.Term) {
			if dictionary[ordinal] != term || want[term][visited[term]].doc != doc {
				t.Fatalf("visited term %x of document %d, with ordinal %d", term, doc, ordinal)
			}
			visited[term]++
		})
		table := Open(store.InMemory(image))

		asked := []terms.Term{0, math.MaxUint64}
		for _, term := range dictionary {
			asked = append(asked, term-1, term, term+1)
		}
		for _, term := range asked {
			var got []posting
			for doc, count := range table.Docs(term) {
				got = append(got, posting{doc, count})
			}
			if !slices.Equal(got, want[term]) || visited[term] != len(got) {
				t.Fatalf("term %x: got %v and %d visits, want %v", term, got, visited[term], want[term])
			}
		}
	})
}
