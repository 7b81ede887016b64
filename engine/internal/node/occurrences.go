package node

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"sextant/engine/answer"
	"sextant/engine/internal/secret"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/terms"
)

// Both limits were chosen by eye.
const (
	maxFiles     = 50 // the search stops once this many files have an occurrence
	contextBytes = 60 // on each side of what was sought
)

// FindOccurrences returns the lines in a folder that spell a reference, in the same
// case and not as part of a longer word. "PATH:text" keeps to one file or folder. It
// leaves out the files that may hold secrets. The only error is the context's.
func FindOccurrences(ctx context.Context, s *index.Snapshot, reference, scope string) (*answer.Occurrences, error) {
	reference = strings.TrimSpace(reference)
	scope, within := scopePrefix(scope), ""
	if place, text, ok := strings.Cut(reference, ":"); ok && text != "" && text[0] != ':' && isPlace(s, place) {
		reference, within = text, scopePrefix(place)
	}
	wanted := func(path string) bool { return strings.HasPrefix(path, scope) && strings.HasPrefix(path+"/", within) }
	found, err := occurrencesOf(ctx, s, reference, wanted)
	if parts := splitQualified(reference); err == nil && len(found.Lines) == 0 && len(parts) > 1 && !strings.Contains(reference, " ") {
		return occurrencesOf(ctx, s, parts[len(parts)-1], wanted)
	}
	return found, err
}

// isPlace reports whether text is the path of a file, or of a folder with a slash in
// it. Without one, "config: not found" would be a search of a folder.
func isPlace(s *index.Snapshot, text string) bool {
	_, isFile := s.Lookup(text)
	return isFile || strings.Contains(text, "/") && s.HasDir(strings.TrimSuffix(text, "/"))
}

func occurrencesOf(ctx context.Context, s *index.Snapshot, sought string, wanted func(path string) bool) (*answer.Occurrences, error) {
	found := &answer.Occurrences{Text: sought}
	candidates := slices.DeleteFunc(filesWithWords(s, sought), func(f index.FileID) bool { return !wanted(s.Path(f)) })
	order := func(f index.FileID) int { return slices.Index([]files.Role{files.Test, files.Source}, s.Role(f)) }
	slices.SortFunc(candidates, func(a, b index.FileID) int {
		return cmp.Or(order(b)-order(a), strings.Compare(s.Path(a), s.Path(b)))
	})
	filesWithIt := 0
	for i, f := range candidates {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if filesWithIt == maxFiles {
			found.MoreFiles += len(candidates) - i
			break
		}
		path := s.Path(f)
		text, err := s.Text(f)
		if err != nil {
			found.MoreFiles++
		}
		if err != nil || !bytes.Contains(text, []byte(sought)) || secret.Withheld(path) {
			continue
		}
		before := len(found.Lines)
		// The search runs on the masked text. Otherwise it would confirm a correct guess at
		// a secret.
		for n, line := range strings.Split(secret.Mask(path, string(text)), "\n") {
			if at := indexWhole(line, sought); at >= 0 {
				found.Lines = append(found.Lines, answer.Occurrence{Path: path, Line: n + 1, Text: around(line, at, at+len(sought))})
			}
		}
		if len(found.Lines) > before {
			filesWithIt++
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
