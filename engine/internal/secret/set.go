package secret

import (
	"slices"
	"strings"
)

// IsDistinctive reports whether a value cannot be an ordinary word or name, so that
// wherever it stands it is the same secret.
func IsDistinctive(value string) bool {
	return len(value) >= shortestMixed && lookOf(value) >= mixed && lookFor(nil, value) >= mixed
}

// A Set finds known secrets in other text. The zero Set is empty.
type Set struct {
	byStart map[string][]string
}

// Add adds a value, if it is distinctive.
func (s *Set) Add(value string) {
	const mostAlike = 16 // keeps the search linear; each of more such values is still found where it has a name
	if len(value) > reach || !IsDistinctive(value) {
		return
	}
	if s.byStart == nil {
		s.byStart = map[string][]string{}
	}
	if alike := s.byStart[value[:shortestMixed]]; len(alike) < mostAlike && !slices.Contains(alike, value) {
		s.byStart[value[:shortestMixed]] = append(alike, value)
	}
}

// Find returns where a text has the set's values, other than inside a longer word.
func (s *Set) Find(text string) (spans []Span) {
	if len(s.byStart) == 0 {
		return nil
	}
	for at := 0; at+shortestMixed <= len(text); at++ {
		if isSpace(text[at]) || isWordByte(byteAt(text, at-1)) {
			continue
		}
		end := at
		for _, value := range s.byStart[text[at:at+shortestMixed]] {
			if strings.HasPrefix(text[at:], value) && !isWordByte(byteAt(text, at+len(value))) {
				end = max(end, at+len(value))
			}
		}
		if end > at {
			spans, at = append(spans, Span{at, end}), end-1
		}
	}
	return spans
}
