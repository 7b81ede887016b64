package affinity

import (
	"slices"
	"testing"
)

func rates(list ...float64) (words []Word) {
	for _, rate := range list {
		words = append(words, Word{Weight: 1, Rate: rate})
	}
	return words
}

func TestTheFolderWithTheGoalsWordsKeepsItsScores(t *testing.T) {
	shares := Shares([][]Word{rates(0, 0), rates(2, 1), rates(2, 0)})
	if ordered := 0 < shares[0] && shares[0] < shares[2] && shares[2] < 1; !ordered || shares[1] != 1 {
		t.Errorf("no word, both words and one word give %v", shares)
	}
}

func TestSharesAreEvenWithoutEvidence(t *testing.T) {
	for name, folders := range map[string][][]Word{
		"the same rates":            {rates(1, 3), rates(1, 3)},
		"one word each":             {rates(5, 0), rates(0, 1)},
		"words that nobody has":     {rates(0), rates(0)},
		"no words":                  {rates(), rates()},
		"a folder not yet indexed":  {rates(1, 1), nil},
		"the first not yet indexed": {nil, rates(1, 1)},
	} {
		if shares := Shares(folders); !slices.Equal(shares, []float64{1, 1}) {
			t.Errorf("%s: got %v", name, shares)
		}
	}
}

func TestALongGoalIsNoMoreDecisiveThanAShortOne(t *testing.T) {
	short, long := Shares([][]Word{rates(1), rates(0)}), Shares([][]Word{rates(1, 1), rates(0, 0)})
	if !slices.Equal(short, long) {
		t.Errorf("one word gives %v, and two give %v", short, long)
	}
}
