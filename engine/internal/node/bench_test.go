package node

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"sextant/index"
)

// BenchmarkResolve looks names up among a million, each of three words from a
// vocabulary in which "init" is as common as it is in a kernel.
func BenchmarkResolve(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	words := []string{"init", "device", "read", "buffer"}
	for len(words) < 5000 {
		word := make([]byte, 3+random.IntN(5))
		for i := range word {
			word[i] = byte('a' + random.IntN(26))
		}
		words = append(words, string(word))
	}
	zipf := rand.NewZipf(random, 1.01, 10, uint64(len(words)-1))
	word := func() string { return words[zipf.Uint64()] }

	var archive strings.Builder
	for file := range 20_000 {
		fmt.Fprintf(&archive, "-- %s/%s%d.py --\n", word(), word(), file)
		for range 50 {
			fmt.Fprintf(&archive, "def %s_%s_%s(): pass\n", word(), word(), word())
		}
	}
	inArchive(b, archive.String(), func(s *index.Snapshot) {
		for _, c := range [][2]string{
			{"exact", "device_buffer_init"}, {"common", "init"}, {"wrong-case", "Init"}, {"one-letter", "e"},
			{"qualified", "device.init"}, {"typo", "device_bufer_init"},
		} {
			b.Run(c[0], func(b *testing.B) {
				var result *Result
				for b.Loop() {
					result = resolve(b, s, c[1], Options{})
				}
				b.ReportMetric(float64(result.Total), "matches")
			})
		}
	})
}
