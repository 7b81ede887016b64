// Package lazy compiles patterns on first use, so that a command does not pay at its start for
// those that it never needs.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns a function that gives the compiled expression. It is safe for concurrent use.
func Regexp(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}
