package gate

import (
	"strings"
	"unicode"

	"sextant/engine/internal/secret"
)

// An origin says how a question came to read a text.
type origin int

const (
	listed    origin = iota // a file that the answer names
	changed                 // one side of a changed file
	requested               // a goal or another text of the request
)

// A source is a text that parts of an answer may have been taken from. All that is
// known of it is worked out on first use.
type source struct {
	path, text string
	origin     origin
	// unread is set for a file that has changed since it was indexed. Its text is "".
	unread bool

	spans    []secret.Span
	searched bool
	// hidden is the folded secrets, one on each line. rest is the text without them, and
	// shown its folded words.
	hidden, rest string
	shown        map[string]bool
}

func (s *source) secrets() []secret.Span {
	if !s.searched {
		s.spans, s.searched = secret.Find(s.path, s.text), true
		var hidden strings.Builder
		for _, span := range s.spans {
			hidden.WriteString(fold(s.text[span.Start:span.End]) + "\n")
		}
		s.hidden = hidden.String()
	}
	return s.spans
}

func (s *source) masked() string {
	if s.rest == "" {
		s.rest = secret.Replace(s.text, s.secrets())
	}
	return s.rest
}

// fold makes the spellings of a word alike, as the index does: "DB_HOST" and "dbHost".
func fold(text string) string { return strings.ToLower(strings.ReplaceAll(text, "_", "")) }

// secretsIn returns the parts of an excerpt that are secrets where the text first has it,
// unless the text also shows the excerpt whole.
func (s *source) secretsIn(excerpt string) (parts []secret.Span, line int) {
	at := -1
	if len(s.secrets()) > 0 {
		at = strings.Index(s.text, excerpt)
	}
	if at < 0 || strings.Contains(s.masked(), excerpt) {
		return nil, 0
	}
	return secret.Within(s.spans, secret.Span{Start: at, End: at + len(excerpt)}), 1 + strings.Count(s.text[:at], "\n")
}

// shows reports whether the text has a folded word outside its secrets.
func (s *source) shows(word string) bool {
	if s.shown == nil {
		s.shown = map[string]bool{}
		for _, span := range wordsIn(s.masked()) {
			whole := strings.ToLower(s.rest[span.Start:span.End])
			s.shown[fold(whole)] = true
			for part := range strings.SplitSeq(whole, "_") {
				s.shown[part] = true
			}
		}
	}
	return s.shown[word]
}

// shortestPart is how long a piece of a longer word must be to say anything about it.
const shortestPart = 4

// hides reports whether the text has a folded word only in its secrets. The word
// may have been split from a longer one there, or cut short.
func (s *source) hides(word string) bool {
	if s.unread {
		return secret.Withheld(s.path) || strings.ContainsAny(word, "0123456789") && len(word) > shortestPart
	}
	if s.secrets(); word == "" || !strings.Contains(s.hidden, word) {
		return false
	}
	return (len(word) >= shortestPart || s.hasWhole(word)) && !s.shows(word)
}

// hasWhole reports whether a secret has a word that is not part of a longer one.
func (s *source) hasWhole(word string) bool {
	for _, span := range wordsIn(s.hidden) {
		if strings.TrimLeft(s.hidden[span.Start:span.End], "0123456789") == word {
			return true
		}
	}
	return false
}

// lineOf returns the first line on which a secret has a folded word, or 0.
func (s *source) lineOf(word string) int {
	at := strings.Index(s.hidden, word)
	if at < 0 {
		return 0
	}
	span := s.spans[strings.Count(s.hidden[:at], "\n")]
	return 1 + strings.Count(s.text[:span.Start], "\n")
}

// spellsMask reports whether a line of the text has the mask of its own accord.
func (s *source) spellsMask(line int) bool {
	if !strings.Contains(s.text, secret.Masked) {
		return false
	}
	lines := strings.Split(s.text, "\n")
	return 0 < line && line <= len(lines) && strings.Contains(lines[line-1], secret.Masked)
}

// wordsIn returns the runs of letters, digits and underscores in a text.
func wordsIn(text string) (words []secret.Span) {
	start := -1
	for i, r := range text {
		switch inWord := unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_'; {
		case inWord && start < 0:
			start = i
		case !inWord && start >= 0:
			words, start = append(words, secret.Span{Start: start, End: i}), -1
		}
	}
	if start >= 0 {
		words = append(words, secret.Span{Start: start, End: len(text)})
	}
	return words
}
