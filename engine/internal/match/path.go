package match

import (
	"path"

	"sextant/index"
	"sextant/index/files"
	"sextant/index/terms"
)

// PathWords are the words of a file's path, as terms.
type PathWords struct {
	// OwnName is the file's name or, for a test, the name of what it tests.
	OwnName string
	// All has the words of the whole path and their parts. Name has the parts of OwnName,
	// and Folder those of the name of the file's folder.
	All, Name, Folder []terms.Term
}

// wordsOfPath keeps its result, since most goals meet many of the same files and stemming is slow.
func wordsOfPath(s *index.Snapshot, f index.FileID) *PathWords {
	type isTest bool // other files have a say in that, so it may differ between snapshots
	key := isTest(s.Role(f) == files.Test)
	return s.FileMemo(f, key, func() any {
		file, name := s.Path(f), ""
		if key {
			name = s.Language(f).TestSubject(file)
		}
		if name == "" {
			name = FileStem(file)
		}
		return &PathWords{name, terms.Of(file), terms.Parts(name), terms.Parts(path.Base(path.Dir(file)))}
	}).(*PathWords)
}
