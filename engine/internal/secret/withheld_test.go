package secret

import (
	"regexp"
	"strings"
	"testing"
)

func TestEveryWithheldGlobHasAClue(t *testing.T) {
	braces := regexp.MustCompile(`\{[^{}]*\}`)
	for globs := append([]string{}, withheldFiles...); len(globs) > 0; globs = globs[1:] {
		glob := globs[0]
		at := braces.FindStringIndex(glob)
		if at == nil {
			if !containsAny("/"+glob, withheldClues...) {
				t.Errorf("%s has no clue, so it is never tried", glob)
			}
			continue
		}
		for choice := range strings.SplitSeq(glob[at[0]+1:at[1]-1], ",") {
			globs = append(globs, glob[:at[0]]+choice+glob[at[1]:])
		}
	}
}
