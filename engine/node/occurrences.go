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
	maxFiles     = 50 // with an occurrence, after which no other is read
	contextBytes = 60 // on each side of what was sought
)

// FindOccurrences returns the lines in a folder that spell a reference, in the same
// case and not as part of a longer word. "PATH:text" keeps to one file or folder. It
// leaves out the files that may hold secrets. The only error is the context's.
func FindOccurrences(ctx context.Context, s *index.Snapshot, reference, scope string) (*Occurrences, error) {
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

func occurrencesOf(ctx context.Context, s *index.Snapshot, sought string, wanted func(path string) bool) (*Occurrences, error) {
	found := &Occurrences{Text: sought}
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
		if err != nil || !bytes.Contains(text, []byte(sought)) || secret.Withheld(path, text) {
			continue
		}
		before := len(found.Lines)
		// The masked text is searched, or a guess at a secret would be confirmed.
		for n, line := range strings.Split(secret.Mask(path, string(text)), "\n") {
			if at := indexWhole(line, sought); at >= 0 {
				found.Lines = append(found.Lines, Occurrence{path, n + 1, around(line, at, at+len(sought))})
			}
		}
		if len(found.Lines) > before {
			filesWithIt++
		}
	}
	return found, nil
}

// Sample returns n of the lines, in their order. It takes the first of each file, then
// the second, and so on, so that no file crowds out the others.
func (o *Occurrences) Sample(n int) []Occurrence {
	turn, chosen := make([]int, len(o.Lines)), make([]int, len(o.Lines))
	for i, line := range o.Lines {
		if chosen[i] = i; i > 0 && line.Path == o.Lines[i-1].Path {
			turn[i] = turn[i-1] + 1
		}
	}
	slices.SortStableFunc(chosen, func(i, j int) int { return turn[i] - turn[j] })
	var sample []Occurrence
	for _, i := range slices.Sorted(slices.Values(chosen[:n])) {
		sample = append(sample, o.Lines[i])
	}
	return sample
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
