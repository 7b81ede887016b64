// Package match says how well a query's words fit the things in a workspace: whole
// files, the definitions in them, and the subjects of commits. It does not know which
// files are candidates, nor what a match is worth.
//
// Unless a score says otherwise it is Okapi BM25, which is this sum over the terms of
// the query:
//
//	weight in the query × idf × count × (k1 + 1) / (count + k1 × (1 - b + b × length))
//
// Here count is how often the text has the term, and length is the text's length as a
// multiple of the mean. No constant in this package is fitted. Those that name no
// source were chosen by eye.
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

// idf is BM25's inverse document frequency for a term that having of total documents
// contain. The 1 inside the logarithm keeps it positive even for a term that most
// documents have.
func idf(having, total int) float32 {
	return float32(math.Log(1 + (float64(total-having)+0.5)/(float64(having)+0.5)))
}

// boundedIDF is idf held between 1 and 5, for weighing the words of a title against
// each other. The upper bound keeps one unknown word from outweighing the rest. The
// lower one lets every word count in a workspace of only a few files.
func boundedIDF(having, total int) float32 { return min(max(idf(having, total), 1), 5) }

// saturate is the part of BM25 that depends on the text: it grows with count towards k1
// + 1. The length is a multiple of the mean length.
func saturate(count int32, b, length float32) float32 {
	return float32(count) * (k1 + 1) / (float32(count) + k1*(1-b+b*length))
}

// A BM25 score has no fixed scale, so each is divided by a reference: the best score
// among the files whose role the goal wants. These constants say how files of the other
// roles take part.
const (
	// UnwantedShare is the fraction of an unwanted file's score that competes to be the
	// reference. Without it, the best source file would look like a perfect match even
	// when only a test or a document really matches.
	UnwantedShare = 0.5
	// MaxRatio caps the quotient, which exceeds 1 when an unwanted file beats the
	// reference. The cap keeps such a match from outweighing the penalty for the file's
	// role.
	MaxRatio = 1.5
)

// Ratio returns x divided by best, but at most MaxRatio. It returns 0 if best is 0.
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
