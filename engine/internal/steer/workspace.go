package steer

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"sextant/index"
	"sextant/index/files"
	"sextant/index/lang"
	"sextant/index/terms"
)

// A Workspace is what steering needs to know of the files. A search with no index can
// fill it in too.
type Workspace struct {
	Root files.Root
	// Folder is what the session calls the workspace, if it has several. A path may start with it.
	Folder string
	Paths  iter.Seq[string]
	Role   func(path string) files.Role
	// Text returns nil for a file that cannot be read.
	Text func(path string) []byte
	// MaySpell returns the files that may have a name made of some words, the likeliest first.
	MaySpell func(words []string) []string

	// snapshot is nil if there is no index. Definitions, imports and history are then unknown.
	snapshot *index.Snapshot
}

// Indexed returns the workspace of a snapshot.
func Indexed(s *index.Snapshot) Workspace {
	return Workspace{
		snapshot: s,
		Root:     s.Root(),
		Paths: func(yield func(string) bool) {
			for f := range s.Files() {
				if !yield(s.Path(f)) {
					return
				}
			}
		},
		Role: func(path string) files.Role {
			f, _ := s.Lookup(path)
			return s.Role(f)
		},
		Text: func(path string) []byte {
			f, _ := s.Lookup(path)
			text, _ := s.Text(f) // a file that has changed meanwhile spells nothing
			return text
		},
		MaySpell: func(words []string) []string { return maySpell(s, words) },
	}
}

// Without returns w with a range of one file's text left out, since a goal that is written there
// is no precedent for itself.
func (w Workspace) Without(path string, start, end int) Workspace {
	whole := w.Text
	w.Text = func(file string) []byte {
		text := whole(file)
		if file == path {
			text = slices.Clone(text)
			for i := max(start, 0); i < min(end, len(text)); i++ {
				if text[i] != '\n' {
					text[i] = ' '
				}
			}
		}
		return text
	}
	return w
}

// maySpell returns the files that have some words as one name, and then those that have each
// of them. Only its text can tell whether one of the latter has them in a longer name.
func maySpell(s *index.Snapshot, words []string) []string {
	asOne, wordsHeld, wanted := map[index.FileID]int{}, map[index.FileID]int{}, 0
	for _, p := range s.Postings(terms.Whole(strings.Join(words, "_"))) {
		asOne[p.File] = 1
	}
	for _, word := range terms.Words(strings.Join(words, " ")) {
		wanted++
		for _, p := range s.Postings(terms.Whole(word)) {
			wordsHeld[p.File]++
		}
	}
	var found []index.FileID
	for f := range s.Files() {
		// Translations have most words somewhere, and would use up the bytes that may be read.
		if asOne[f] > 0 || wanted > 0 && wordsHeld[f] == wanted && s.Role(f) < files.Generated {
			found = append(found, f)
		}
	}
	slices.SortFunc(found, func(a, b index.FileID) int {
		return cmp.Or(cmp.Compare(s.Role(a), s.Role(b)), asOne[b]-asOne[a], strings.Compare(s.Path(a), s.Path(b)))
	})
	paths := make([]string, len(found))
	for i, f := range found {
		paths[i] = s.Path(f)
	}
	return paths
}

// where returns, in order, the files that pass a test.
func (w Workspace) where(test func(path string) bool) (paths []string) {
	for path := range w.Paths {
		if test(path) {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}

func (w Workspace) countSources(paths iter.Seq[string]) (n int) {
	for path := range paths {
		if w.Role(path) == files.Source {
			n++
		}
	}
	return n
}

// A definition is where a name is defined.
type definition struct {
	path       string
	start, end int // in bytes
	// fillsFile says that it is most of its file, or the type that the file is named after.
	fillsFile bool
}

// definitions returns those of a name, which may be qualified. Its case must be right.
func (w Workspace) definitions(name string) (found []definition) {
	parts := strings.FieldsFunc(strings.TrimSuffix(name, "()"), func(r rune) bool { return strings.ContainsRune(".:#/", r) })
	s := w.snapshot
	if s == nil || len(parts) == 0 {
		return nil
	}
	last, qualified := parts[len(parts)-1], strings.Join(parts, ".")
	// In a goal, the "?" of "valid?" cannot be told from punctuation.
	for _, ending := range append([]string{""}, lang.AllConventions().NameEndings...) {
		for _, hit := range s.Defining(last + ending) {
			def, path := s.AllDefs(hit.File)[hit.Def], s.Path(hit.File)
			if strings.HasSuffix("."+stemOf(path)+"."+def.Qualified(), "."+qualified+ending) {
				fillsFile := 2*(def.End-def.Start) > s.Size(hit.File) || def.Kind.IsType() && isNamedAfter(path, last)
				found = append(found, definition{path, def.Start, def.End, fillsFile})
			}
		}
	}
	slices.SortFunc(found, func(a, b definition) int { return cmp.Or(strings.Compare(a.path, b.path), a.start-b.start) })
	return found
}
