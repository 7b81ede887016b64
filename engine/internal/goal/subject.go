package goal

import (
	"slices"
	"strings"

	"sextant/index/terms"
)

// pronouns may stand for the subject of an earlier sentence.
var pronouns = wordSet("it its them their this that these those")

// Subject returns the words of a title that say what it is about, without the verb. It
// also reports whether the title refers back to an earlier one, as "Add tests for it"
// does. That is so if a pronoun comes before any subject.
func Subject(title string) (words []string, refersBack bool) {
	var all []string
	for _, word := range terms.Words(title) {
		all = append(all, word)
	}
	isSubject := func(word string) bool {
		word = strings.ToLower(word)
		return !IsStopWord(word) && !IsRoutine(word) && word != "unit"
	}
	for i, word := range all {
		lower := strings.ToLower(word)
		// "This" in "Test this parser" points at what follows it.
		standsAlone := lower != "this" && lower != "that" && lower != "these" && lower != "those" ||
			!slices.ContainsFunc(all[i+1:min(i+2, len(all))], isSubject)
		if pronouns[lower] && standsAlone && len(words) == 0 {
			refersBack = true
		} else if i > 0 && isSubject(word) { // a step opens with its verb
			words = append(words, word)
		}
	}
	return words, refersBack
}
