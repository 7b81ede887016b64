package session

import (
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
)

// A member is a folder, and the name that one session's answers give it. The name is
// "" if no other folder was joined with it.
type member struct {
	*folder
	name string
}

// Join returns a session that puts each question to the folders of all the given
// sessions, and merges their answers. Every result then names its folder. The first
// folder's limit, threshold, weights and strategy hold for all, and it wins a tie.
// A folder with the root of an earlier one is left out.
//
// The folders are shared, not opened again, so joining is cheap. Closing the result
// closes them all.
func Join(first *Session, others ...*Session) *Session {
	joined := &Session{}
	for _, s := range append([]*Session{first}, others...) {
		joined.opened = append(joined.opened, s.opened...)
		for _, m := range s.members {
			if !slices.ContainsFunc(joined.members, func(other member) bool { return other.physical == m.physical }) {
				joined.members = append(joined.members, member{folder: m.folder})
			}
		}
	}
	if len(joined.members) > 1 {
		for i, m := range joined.members {
			joined.members[i].name = shortestName(m.folder, joined.members)
		}
	}
	return joined
}

// shortestName returns as many of the last elements of a folder's root as it takes
// to tell it from the others.
func shortestName(f *folder, all []member) string {
	for n := 1; ; n++ {
		name := lastElements(f.base, n)
		shared := slices.ContainsFunc(all, func(m member) bool { return m.folder != f && lastElements(m.base, n) == name })
		if !shared || name == filepath.ToSlash(f.base) {
			return name
		}
	}
}

func lastElements(dir string, n int) string {
	above := dir
	for range n {
		if above == filepath.Dir(above) {
			return filepath.ToSlash(dir)
		}
		above = filepath.Dir(above)
	}
	rel, _ := filepath.Rel(above, dir) // it cannot fail, since one holds the other
	return filepath.ToSlash(rel)
}

// Name returns what answers call the first folder. It is "" unless the folder was
// joined with another.
func (s *Session) Name() string { return s.first().name }

// Folders returns a session on each folder alone. Their answers still name the folder.
func (s *Session) Folders() []*Session {
	folders := make([]*Session, len(s.members))
	for i, m := range s.members {
		folders[i] = m.alone()
	}
	return folders
}

// Folder returns a session on the folder that an answer names. It returns the first
// folder if none has that name.
func (s *Session) Folder(name string) *Session { return s.named(name).alone() }

func (s *Session) named(name string) member {
	return s.members[max(0, slices.IndexFunc(s.members, func(m member) bool { return m.name == name }))]
}

func (m member) alone() *Session { return &Session{[]member{m}, []*folder{m.folder}} }

// fileKey identifies the file at a path in a named folder. It is the same for one
// file in two folders that overlap.
func (s *Session) fileKey(folder, path string) string {
	return filepath.Join(s.named(folder).physical, filepath.FromSlash(path))
}

// A part is one folder's answer to a question.
type part[T any] struct {
	folder string
	result T
}

// gather puts a question to each of some folders in turn. Only the first must still
// be open, since an editor can remove another while the question is under way.
func gather[T any](areas []area, askOne func(area) (T, error)) ([]part[T], error) {
	var parts []part[T]
	for i, a := range areas {
		result, err := askOne(a)
		switch {
		case err == nil:
			parts = append(parts, part[T]{a.name, result})
		case len(areas) == 1:
			return nil, err
		case i == 0 || !errors.Is(err, ErrClosed):
			return nil, fmt.Errorf("in %s: %w", a.name, err)
		}
	}
	return parts, nil
}

// nameFolder sets every field called Folder in an answer. The code that makes answers
// sees one snapshot, and does not know what its folder is called.
func nameFolder(v reflect.Value, name string) {
	switch v.Kind() {
	case reflect.Pointer:
		nameFolder(v.Elem(), name)
	case reflect.Slice:
		for i := range v.Len() {
			nameFolder(v.Index(i), name)
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.Name == "Folder" {
				value.SetString(name)
			} else if field.IsExported() {
				nameFolder(value, name)
			}
		}
	}
}
