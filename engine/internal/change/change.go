// Package change reads a change, from git or from a diff, as the text of each file
// before and after it, and tells which lines and definitions differ.
package change

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"sextant/index"
	"sextant/index/files"
)

// MaxFiles is how many files a change may have. It bounds the memory that their texts take,
// and was chosen by eye to lie beyond any commit that a hook is likely to meet.
const MaxFiles = 10_000

// A Change is the files that were added, edited, moved or removed, sorted by path.
type Change struct {
	Files []File
	// Warnings say how the checkout limits what can be known of the change.
	Warnings []string

	// unstaged holds, for a staged change, the files that the next commit would hold
	// otherwise than the workspace does. A nil text is a file that it would lack.
	unstaged map[string][]byte
}

// Surroundings returns the snapshot in which to look for what the change affects. That is s,
// unless the change is the staged one. Then it is s without the edits and files that are not
// staged, since those neither mend nor break the next commit.
func (c *Change) Surroundings(s *index.Snapshot) *index.Snapshot { return s.With(c.unstaged) }

// A File is one file's part in a change.
type File struct {
	Path string
	// OldPath is Path, unless the file was moved.
	OldPath string
	// Before and After are decoded as the index decodes text. Before is nil for a new
	// file, and After for a removed one.
	Before, After []byte
	// Unread is "" if the texts are known. Otherwise it says why they are not, and each of
	// Before and After is either nil, as above, or empty.
	Unread string
}

// An InputError is a mistake in the request, such as an unknown revision.
type InputError struct {
	// Field names the part of the request that is wrong: "base", "staged", "diff", "paths" or "".
	Field string
	error
}

func badInput(field, format string, args ...any) error {
	return &InputError{field, fmt.Errorf(format, args...)}
}

// TooLarge returns the error for a change that has more than limit files.
func TooLarge(limit int) error {
	return badInput("", "the change has more than %d files: narrow it with paths", limit)
}

var errTooLarge = TooLarge(MaxFiles)

// A Filter is the files and folders to which a change is narrowed. If it is empty, or
// holds "", it takes everything.
type Filter []string

func (f Filter) takes(paths ...string) bool {
	return len(f) == 0 || slices.ContainsFunc(f, func(dir string) bool {
		return slices.ContainsFunc(paths, func(path string) bool { return within(dir, path) })
	})
}

func within(dir, path string) bool {
	return dir == "" || path == dir || strings.HasPrefix(path, dir+"/")
}

// add takes in a file, unless nothing but its line ends differ.
func (c *Change) add(f File) error {
	if f.Unread == "" && f.Path == f.OldPath && sameText(f.Before, f.After) {
		return nil
	}
	if len(c.Files) == MaxFiles {
		return errTooLarge
	}
	if f.Unread != "" {
		f.Before, f.After = f.Before[:0], f.After[:0] // nil stays nil
	}
	c.Files = append(c.Files, f)
	return nil
}

// warn adds a warning, unless the change has it already.
func (c *Change) warn(warning string) {
	if !slices.Contains(c.Warnings, warning) {
		c.Warnings = append(c.Warnings, warning)
	}
}

func sameText(a, b []byte) bool {
	return (a == nil) == (b == nil) && (bytes.Equal(a, b) || bytes.Equal(withoutCR(a), withoutCR(b)))
}

// withoutCR turns CRLF into LF. It returns text itself if that has no carriage return.
func withoutCR(text []byte) []byte {
	if bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
}

// finish sorts the files. First, where the filter names a path in which nothing has changed,
// it adds the files there unchanged: the user is asking what a change to them would affect.
func (c *Change) finish(s *index.Snapshot, filter Filter) (*Change, error) {
	for _, dir := range filter {
		if dir == "" || slices.ContainsFunc(c.Files, func(f File) bool { return within(dir, f.Path) || within(dir, f.OldPath) }) {
			continue
		}
		unchanged := s.Under(dir)
		if f, ok := s.Lookup(dir); ok {
			unchanged = append(unchanged, f)
		}
		if len(unchanged) == 0 {
			return nil, badInput("paths", "%s is neither changed nor indexed", dir)
		}
		if len(c.Files)+len(unchanged) > MaxFiles {
			return nil, errTooLarge
		}
		for _, f := range unchanged {
			path := s.Path(f)
			text, unread := current(s, path)
			c.Files = append(c.Files, File{path, path, text, text, unread})
		}
	}
	slices.SortStableFunc(c.Files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	c.Files = slices.CompactFunc(c.Files, func(a, b File) bool { return a.Path == b.Path })
	return c, nil
}

// current returns a file's text as the snapshot has it, or nil if there is no such file.
func current(s *index.Snapshot, path string) (text []byte, unread string) {
	if f, ok := s.Lookup(path); ok {
		if text, err := s.Text(f); err == nil {
			return present(text), ""
		}
	}
	return saved(s, path)
}

// saved is like current, but ignores unsaved edits.
func saved(s *index.Snapshot, path string) (text []byte, unread string) {
	switch raw, reason := s.Saved(path); reason {
	case "":
		return decode(s.Formats(), path, raw)
	case files.Vanished:
		return nil, ""
	default:
		return []byte{}, string(reason)
	}
}

// decode turns a file's bytes into the text that the index would have for it.
func decode(formats files.Formats, path string, raw []byte) (text []byte, unread string) {
	decoded, err := formats.Decode(path, raw)
	if err != nil {
		return []byte{}, string(files.Binary)
	}
	return present(decoded.Bytes), ""
}

// present makes sure that the text of an empty file is not nil, which would mean no file.
func present(text []byte) []byte {
	if text == nil {
		return []byte{}
	}
	return text
}
