// Package lazy builds the tables of languages on first use. A package variable
// that did so itself would slow the start of every command.
package lazy

import (
	"regexp"
	"strings"
	"sync"
)

// Regexp returns a function that compiles expr once.
func Regexp(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// Words returns a function that builds the Set of words once.
func Words(words string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool { return Set(words) })
}

// Set returns the set of words, which are separated by white space.
func Set(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
