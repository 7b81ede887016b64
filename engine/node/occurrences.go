package node

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"sextant/engine/internal/secret"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/terms"
)

// Occurrences are the lines that spell a text. They stand in for a node where there
// is none, as for a field, a key of the settings or a message.
type Occurrences struct {
	// Text is the reference or, if no line has all of a qualified one, its last name.
	Text string
	// Lines are those of source first, by path and line.
	Lines []Occurrence
	// MoreFiles is how many other files may have the text too, and were not read.
	MoreFiles int
}

// An Occurrence is one line, with its secrets masked.
type Occurrence struct {
	Path string
	Line int
	// Text is the line, or the part of a long one around what was sought.
	Text string
}

// Both limits were chosen by eye.
const (
	maxOccurrences = 200 // after which no other file is read
	contextBytes   = 60  // on each side of what was sought
)

// FindOccurrences returns the lines in a folder that spell a reference, in the same
// case and not as part of a longer word. It leaves out the files that may hold
// secrets. The only error is the context's.
func FindOccurrences(ctx context.Context, s *index.Snapshot, reference, scope string) (*Occurrences, error) {
	reference = strings.TrimSpace(reference)
	found, err := occurrencesOf(ctx, s, reference, scopePrefix(scope))
	if parts := splitQualified(reference); err == nil && len(found.Lines) == 0 && len(parts) > 1 && !strings.Contains(reference, " ") {
		return occurrencesOf(ctx, s, parts[len(parts)-1], scopePrefix(scope))
	}
	return found, err
}

func occurrencesOf(ctx context.Context, s *index.Snapshot, sought, prefix string) (*Occurrences, error) {
	found := &Occurrences{Text: sought}
	candidates := slices.DeleteFunc(filesWithWords(s, sought), func(f index.FileID) bool { return !strings.HasPrefix(s.Path(f), prefix) })
	order := func(f index.FileID) int { return slices.Index([]files.Role{files.Test, files.Source}, s.Role(f)) }
	slices.SortFunc(candidates, func(a, b index.FileID) int {
		return cmp.Or(order(b)-order(a), strings.Compare(s.Path(a), s.Path(b)))
	})
	for i, f := range candidates {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if len(found.Lines) >= maxOccurrences {
			found.MoreFiles += len(candidates) - i
			break
		}
		path := s.Path(f)
		text, err := s.Text(f)
		if err != nil {
			found.MoreFiles++
		}
		if err != nil || !bytes.Contains(text, []byte(sought)) || secret.Withheld(path, text) {
			continue
		}
		// The masked text is searched, or a guess at a secret would be confirmed.
		for n, line := range strings.Split(secret.Mask(path, string(text)), "\n") {
			if at := indexWhole(line, sought); at >= 0 {
				found.Lines = append(found.Lines, Occurrence{path, n + 1, around(line, at, at+len(sought))})
			}
		}
	}
	return found, nil
}

// filesWithWords returns the files that have every searchable word of text. That is
// all files if it has no such word.
func filesWithWords(s *index.Snapshot, text string) []index.FileID {
	words, wordsIn := 0, make([]int, s.Limit())
	for _, word := range terms.Words(text) {
		words++
		for _, posting := range s.Postings(terms.Expand(word)[0]) {
			wordsIn[posting.File]++
		}
	}
	return slices.DeleteFunc(slices.Collect(s.Files()), func(f index.FileID) bool { return wordsIn[f] < words })
}

// indexWhole is strings.Index for a part that neither starts nor ends inside a word.
func indexWhole(line, part string) int {
	inWord := func(r rune, _ int) bool {
		return r == '_' || unicode.IsDigit(r) || unicode.IsUpper(r) || unicode.IsLower(r)
	}
	splitsWord := func(at int) bool {
		return inWord(utf8.DecodeLastRuneInString(line[:at])) && inWord(utf8.DecodeRuneInString(line[at:]))
	}
	for at := 0; ; at++ {
		i := strings.Index(line[at:], part)
		if i < 0 {
			return -1
		}
		if at += i; !splitsWord(at) && !splitsWord(at+len(part)) {
			return at
		}
	}
}

// around returns line[start:end], with some of what is on each side.
func around(line string, start, end int) string {
	before, after := strings.TrimLeft(line[:start], " \t"), strings.TrimRight(line[end:], " \t\r")
	if len(before) > contextBytes {
		before = "…" + before[len(before)-contextBytes:]
	}
	if len(after) > contextBytes {
		after = after[:contextBytes] + "…"
	}
	return strings.ToValidUTF8(before+line[start:end]+after, "")
}
