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

// MaxFiles is the size of the largest change that is read. What a larger one still
// needs is not worth guessing.
const MaxFiles = 1000

// A Change is some files, by path, with what was done to each.
type Change struct {
	Files []File
}

// A File is one file's part in a change.
type File struct {
	Path string
	// OldPath is Path, unless the file was moved.
	OldPath string
	// Before and After are decoded as the index decodes text. Before is nil for a new
	// file, and After for a removed one.
	Before, After []byte
	// Unread says why the texts are not known, if they are not. Those that are not nil
	// are then empty.
	Unread string
}

// An InputError says that what was asked for is at fault.
type InputError struct {
	// Field is "base", "staged", "diff", "paths" or "".
	Field string
	error
}

func badInput(field, format string, args ...any) error {
	return &InputError{field, fmt.Errorf(format, args...)}
}

var errTooLarge = badInput("", "the change has more than %d files: narrow it with paths", MaxFiles)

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
	c.Files = append(c.Files, f)
	return nil
}

func sameText(a, b []byte) bool {
	return (a == nil) == (b == nil) && (bytes.Equal(a, b) || bytes.Equal(withoutCR(a), withoutCR(b)))
}

// withoutCR may return text itself.
func withoutCR(text []byte) []byte {
	if bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
}

// finish lets each part of the filter that holds no change stand for itself, and puts
// the files in order.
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

// saved is current for the text on disk.
func saved(s *index.Snapshot, path string) (text []byte, unread string) {
	switch raw, reason := s.Saved(path); reason {
	case "":
		return decode(raw)
	case files.Vanished:
		return nil, ""
	default:
		return []byte{}, string(reason)
	}
}

func decode(raw []byte) (text []byte, unread string) {
	text, err := files.Decode(raw)
	if err != nil {
		return []byte{}, string(files.Binary)
	}
	return present(text), ""
}

// present keeps the text of an empty file from being taken for no file.
func present(text []byte) []byte {
	if text == nil {
		return []byte{}
	}
	return text
}
