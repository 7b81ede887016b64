// Package unread says where an answer may be wrong because of a file that the index has
// skipped, has never listed, or could not decode.
package unread

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"sextant/engine/internal/gate"
	"sextant/engine/internal/query"
	"sextant/engine/internal/secret"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/lang"
)

// These limits were chosen by eye.
const (
	// maxBytes bounds what one question reads of such files.
	maxBytes = 64 << 20
	// A quick search reads nothing if there is more than maxQuickBytes to read, and seeks no
	// ignored file in a workspace of over maxQuickFiles.
	maxQuickBytes = 16 << 20
	maxQuickFiles = 20_000
)

// A Search looks for names in the files that are not indexed.
type Search struct {
	Names []string
	// Language is that in which the names are defined, or nil if that is not known. Code
	// of another family cannot use them.
	Language *lang.Language
	// Scope is a folder that the files must be in, or "".
	Scope string
	// Ignored adds the files that git ignores, where they lie among indexed ones. Finding
	// them takes a read of every folder.
	Ignored bool
	// Quick is for a question that is otherwise answered in milliseconds.
	Quick bool
	// Quiet leaves out the files that could not be searched, for an answer that does not claim to be complete.
	Quiet bool
}

// Run returns the files that spell one of the names, with a warning for each of the first few. It adds
// those that could not be searched, which share one warning.
func (q Search) Run(ctx context.Context, s *index.Snapshot) (found []files.Skip, warnings []string) {
	if len(q.Names) == 0 {
		return nil, nil
	}
	wanted := func(file string) bool { return q.mayUseNames(s, file) }
	skips := slices.DeleteFunc(s.Skipped(), func(skip files.Skip) bool { return !isFileOfItsOwn(skip.Reason) || !wanted(skip.Path) })
	if q.Ignored && (!q.Quick || s.Len() <= maxQuickFiles) {
		// What the user has excluded is not wanted in any answer.
		skips = append(skips, slices.DeleteFunc(s.UnlistedNearby(ctx, wanted), func(skip files.Skip) bool { return skip.Reason != files.Ignored })...)
	}
	room := int64(maxBytes)
	if q.Quick {
		room = quickRoom(s, skips)
	}
	var unsearched []files.Skip
	for _, skip := range skips {
		if ctx.Err() != nil {
			break
		}
		text, ok := []byte(nil), false
		if room > 0 {
			text, ok = s.ReadUnindexed(skip.Path, room)
			room -= int64(len(text))
		}
		if !ok && !q.Quiet {
			found, unsearched = append(found, skip), append(unsearched, skip)
		} else if name := firstSpelled(text, q.Names); name != "" {
			found = append(found, skip)
			warnings = append(warnings, fmt.Sprintf("%s spells `%s`, but was skipped (%s), so this answer may be incomplete", skip.Path, name, describe(skip.Reason)))
		}
	}
	return found, append(firstFew(warnings), notSearched(unsearched)...)
}

// quickRoom returns how many bytes a quick search may read. That is none if the files that would each
// fit do not fit together, since reading a few of them would cost time and settle nothing.
func quickRoom(s *index.Snapshot, skips []files.Skip) int64 {
	var total int64
	for _, skip := range skips {
		if size := s.UnindexedSize(skip.Path); size <= maxQuickBytes {
			total += size
		}
		if total > maxQuickBytes {
			return 0
		}
	}
	return maxQuickBytes
}

// notSearched returns one warning for all of some files, since they are the same whatever was asked.
func notSearched(skips []files.Skip) []string {
	if len(skips) == 0 {
		return nil
	}
	others := ""
	if len(skips) > 1 {
		others = fmt.Sprintf(", one of %d such files", len(skips))
	}
	return []string{fmt.Sprintf("%s was not searched (%s)%s, so this answer may be incomplete", skips[0].Path, describe(skips[0].Reason), others)}
}

// isFileOfItsOwn is false for a link, whose target is indexed under its own path, and for
// what is no file.
func isFileOfItsOwn(reason files.Reason) bool {
	return !slices.Contains([]files.Reason{files.Symlink, files.NotRegular, files.Vanished, files.OtherRepository}, reason)
}

// mayUseNames spares the pictures, data and bundles that make up most of what is skipped.
func (q Search) mayUseNames(s *index.Snapshot, file string) bool {
	language := lang.DetectAs(file, s.Formats().LanguageName(file))
	if language.IsCode() && q.Language != nil && q.Language.IsCode() && !language.SameFamily(q.Language) {
		return false
	}
	return (language.IsCode() || language.IsTemplate()) && query.InScope(q.Scope, file) && !secret.Withheld(file) &&
		!files.Minified(file, nil) && files.RoleOf(file, false) != files.Vendored
}

func describe(reason files.Reason) string {
	if reason == files.TooLarge {
		return "too large for files.max_size"
	}
	return string(reason)
}

// firstSpelled returns the first of some names that a text has as a whole word, or "".
func firstSpelled(text []byte, names []string) string {
	if bytes.IndexByte(text, 0) >= 0 {
		text = bytes.ReplaceAll(text, []byte{0}, nil) // which also joins the letters of UTF-16 with no mark
	}
	inWord := func(r rune, _ int) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	for _, name := range names {
		for at := 0; name != ""; {
			i := bytes.Index(text[at:], []byte(name))
			if i < 0 {
				break
			}
			before := text[:at+i]
			if at += i + len(name); !inWord(utf8.DecodeLastRune(before)) && !inWord(utf8.DecodeRune(text[at:])) {
				return name
			}
		}
	}
	return ""
}

// NameOfFile returns the word by which other files would refer to one.
func NameOfFile(file string) string {
	if name := lang.Stem(file); !slices.Contains(lang.AllConventions().FolderStems, name) || !strings.Contains(file, "/") {
		return name
	}
	return path.Base(path.Dir(file))
}

// Garbled takes the files that could not be decoded, and returns the warnings for those that an
// answer holds.
func Garbled(formats files.Formats, garbled []string, answer any) (warnings []string) {
	if len(garbled) == 0 {
		return nil
	}
	held, byReason := gate.PathsIn(answer), map[string][]string{}
	for _, file := range garbled {
		if held[file] {
			reason := formats.WhyGarbled(file)
			byReason[reason] = append(byReason[reason], file)
		}
	}
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		const named = 3
		paths := byReason[reason]
		list := strings.Join(paths[:min(len(paths), named)], ", ")
		if len(paths) > named {
			list += fmt.Sprintf(" and %d more", len(paths)-named)
		}
		warnings = append(warnings, fmt.Sprintf("some characters of %s could not be read: %s", list, reason))
	}
	return warnings
}

// firstFew keeps a goal that names "bundle.js" from listing every bundle.
func firstFew(warnings []string) []string {
	const few = 5
	if extra := len(warnings) - few; extra > 0 {
		return append(warnings[:few], fmt.Sprintf("and %d more that were skipped", extra))
	}
	return warnings
}
