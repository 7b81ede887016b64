package session

import (
	"fmt"
	"path/filepath"

	"sextant/engine/internal/indexing"
	"sextant/index/files"
	"sextant/index/lang"
)

// A Root is the top folder of a workspace.
type Root struct {
	// Dir is absolute, and keeps the caller's spelling of symbolic links.
	Dir string
	// Git says that Dir is the top of a git work tree.
	Git bool
}

// Abs returns the operating system's name for a path in the workspace.
func (r Root) Abs(path string) string { return files.Root{Dir: r.Dir}.Abs(path) }

// PathOf returns the path in the workspace of a name of the operating system's,
// however either spells its symbolic links. The root's own path is "".
func (r Root) PathOf(name string) (path string, inside bool) {
	return files.Root{Dir: r.Dir}.PathOf(name)
}

// Physical returns the absolute form of name, with the symbolic links resolved in
// as much of it as exists.
func Physical(name string) string { return files.Physical(name) }

// A Format is how the settings say that one file is read. A front end needs it for the files that
// it reads itself, so that offsets in their texts agree with those in answers. The zero value is
// that of a file with no setting.
type Format struct {
	path    string // in the workspace
	formats files.Formats
}

// FormatOf returns the format of the file with a name of the operating system's, which may be "".
// Unlike a question, it does not wait for a Reload.
func (s *Session) FormatOf(name string) Format {
	f := s.first()
	f.mu.Lock()
	formats := indexing.Formats(f.cfg)
	f.mu.Unlock()
	if name == "" || formats.String() == "" {
		return Format{}
	}
	if path, inside := f.root().PathOf(name); inside {
		return Format{path, formats}
	}
	return Format{}
}

// Decode turns bytes into UTF-8 as the index does. The warning is "" unless some could not be read.
func (f Format) Decode(raw []byte) (text []byte, warning string, err error) {
	decoded, err := f.formats.DecodeWhole(f.path, raw)
	switch {
	case decoded.Garbled && f.formats.EncodingName(f.path) != "":
		warning = "it is " + f.formats.WhyGarbled(f.path)
	case decoded.Garbled:
		warning = decoded.Complaint() + "; save it as UTF-8 or, in the workspace, name its encoding in files.encodings"
	}
	return decoded.Bytes, warning, err
}

// ReadFile returns the decoded text of a regular file of up to [MaxGoalSize] bytes. That is no
// answer, and its secrets are not masked.
func (f Format) ReadFile(name string) ([]byte, error) {
	dir, base := filepath.Split(files.Physical(name))
	raw, reason := files.Read(files.Root{Dir: dir}, base, MaxGoalSize)
	if reason != "" {
		return nil, fmt.Errorf("cannot read %s: %s", name, reason)
	}
	text, _, err := f.Decode(raw)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", name, err)
	}
	return text, nil
}

// Language returns the one that files.languages gives the file, if it gives one.
func (f Format) Language() (_ Language, ok bool) {
	if name := f.formats.LanguageName(f.path); name != "" {
		return Language{lang.DetectAs(f.path, name)}, true
	}
	return Language{}, false
}
