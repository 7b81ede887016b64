// Package affinity says which of several folders a goal is about, by its words.
//
// A ranking scores each file against the best in its own folder, so every folder has
// some file that scores well. How common the goal's words are is something that can be
// compared between folders. docs/dev/folders.md has what that is worth.
package affinity

import (
	"math"
	"slices"

	"sextant/engine/internal/goal"
	"sextant/engine/internal/query"
	"sextant/index"
)

// A Word is a word of a goal, as one folder has it.
type Word struct {
	// Weight is how much the word counts in the goal. An ordinary word weighs 1.
	Weight float64
	// Rate is the number of files that have the word, divided by the size of the folder.
	Rate float64
}

// Words returns the words of a goal. Their order depends on the goal alone. A folder's
// size is taken in tokens, since long files hold more words by chance.
func Words(s *index.Snapshot, text string) []Word {
	meanTokens, _ := s.MeanTokens()
	size := max(meanTokens*float64(s.Len()), 1)
	words := []Word{}
	for _, t := range query.New(goal.Read(text), "", "", nil).Terms {
		if t.All > 0 {
			words = append(words, Word{float64(t.All), float64(len(s.Postings(t.Key))) / size})
		}
	}
	return words
}

const (
	// smoothing is the part of each word that is spread evenly over the folders, so that
	// one missing word does not rule a folder out. It was chosen by eye.
	smoothing = 0.2
	// strength keeps the shares mild, since a goal often needs a change in two folders.
	// It did best of 0.15, 0.3 and 0.6.
	strength = 0.3
)

// Shares returns what to multiply each folder's scores by, given the same goal's words
// in each. The folder that fits best gets 1, and the others get less. All get 1 if the
// words of any folder are missing.
//
// This is a query-likelihood model with Jelinek-Mercer smoothing. It takes the mean over
// the words, so that a long goal does not make the shares more extreme than a short one.
func Shares(folders [][]Word) []float64 {
	fits := make([]float64, len(folders))
	if !slices.ContainsFunc(folders, func(words []Word) bool { return len(words) != len(folders[0]) }) {
		fits = meanLogLikelihoods(folders)
	}
	best := slices.Max(fits)
	for f, fit := range fits {
		fits[f] = math.Exp(strength * (fit - best))
	}
	return fits
}

func meanLogLikelihoods(folders [][]Word) []float64 {
	sums, weights := make([]float64, len(folders)), 0.0
	for i, word := range folders[0] {
		var total float64
		for _, words := range folders {
			total += words[i].Rate
		}
		if total == 0 {
			continue // a word that no folder has does not tell them apart
		}
		weights += word.Weight
		for f, words := range folders {
			sums[f] += word.Weight * math.Log((1-smoothing)*words[i].Rate/total+smoothing/float64(len(folders)))
		}
	}
	for f := range sums {
		sums[f] /= max(weights, 1)
	}
	return sums
}
