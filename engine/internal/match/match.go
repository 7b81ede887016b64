// Package match says how well a query's words fit the things in a workspace:
// whole files, the definitions in them, and the subjects of commits. It does not
// know which files are candidates, nor what a match is worth.
//
// The scores are Okapi BM25 unless they say otherwise. A constant that names no
// source was chosen by eye.
package match

import (
	"math"
	"path"
	"slices"
	"strings"

	"sextant/index/lang"
)

// k1 is how slowly repeats of a term stop counting. This is BM25's customary value.
const k1 = 1.2

// BM25's b for each kind of text: how much a match is discounted for the text's
// length, from 0 for not at all to 1 for in proportion.
const (
	fileB    = 0.6
	namesB   = 0.5
	unitB    = 0.6
	subjectB = 0.5
)

// idf is BM25's inverse document frequency, in the form that is never negative.
func idf(having, total int) float32 {
	return float32(math.Log(1 + (float64(total-having)+0.5)/(float64(having)+0.5)))
}

// boundedIDF weighs the words of a title against each other. The bounds keep one
// unknown word from outweighing the rest, and let every word count in a
// workspace of a few files.
func boundedIDF(having, total int) float32 { return min(max(idf(having, total), 1), 5) }

// saturate is BM25's weight for count uses in a text whose length is the given
// multiple of the mean.
func saturate(count int32, b, length float32) float32 {
	return float32(count) * (k1 + 1) / (float32(count) + k1*(1-b+b*length))
}

// Scores are compared with the best among the files of the role that the goal wants.
const (
	// UnwantedShare is how much of another role's score counts in finding that best.
	// If the wanted files hardly match, the best of them is then not a perfect match.
	UnwantedShare = 0.5
	// MaxRatio is how far a file of another role can beat that best. It is low
	// enough for the role's penalty to still count.
	MaxRatio = 1.5
)

// Ratio returns x as a part of best, up to MaxRatio, or 0 if best is 0.
func Ratio(x, best float32) float64 {
	if best <= 0 {
		return 0
	}
	return float64(min(x/best, MaxRatio))
}

// FileStem returns a file's name without its extensions. For a file that stands
// for its folder, such as __init__.py, it returns the folder's name.
func FileStem(file string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(path.Base(file), "."), ".")
	if dir := path.Dir(file); dir != "." && slices.Contains(lang.AllConventions().FolderStems, name) {
		return path.Base(dir)
	}
	return name
}
