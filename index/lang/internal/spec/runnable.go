package spec

import (
	"regexp"

	"sextant/index/lang/internal/lazy"
)

// A Runnable is one kind of file that a test runner accepts. Helpers, fixtures and mocks
// lie beside such files and are often named like them, so the text counts too.
type Runnable struct {
	// Names are patterns, written as [Language.TestFiles] are.
	Names []string
	// Holds are what the text must have, all of them.
	Holds []func() *regexp.Regexp
}

// Runs describes the files that have one of some names, and match every pattern. In a
// pattern, ^ and $ match at each line.
func Runs(names []string, patterns ...string) Runnable {
	r := Runnable{Names: names}
	for _, pattern := range patterns {
		r.Holds = append(r.Holds, lazy.Regexp("(?m)"+pattern))
	}
	return r
}
