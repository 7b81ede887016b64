package files

import (
	"iter"
	"os"
	"strings"
	"sync"
	"time"
)

// A FolderReader lists the regular files of folders. It reads a folder again only if its stamp
// has changed, which takes a tenth of the time to check. It is safe for concurrent use.
type FolderReader struct {
	root    Root
	trusted func() bool // whether a folder's stamp follows its entries
	read    sync.Map    // from a prefix to a folderNames
}

type folderNames struct {
	stamp uint64
	names Names
}

// Names is a list of file names that can be compared with ==.
type Names struct {
	joined string // each ends in a slash, which no name holds
}

// All yields the names.
func (n Names) All() iter.Seq[string] {
	return strings.FieldsFuncSeq(n.joined, func(r rune) bool { return r == '/' })
}

// NewFolderReader returns a reader that has read nothing yet.
func NewFolderReader(root Root) *FolderReader {
	return &FolderReader{root: root, trusted: sync.OnceValue(func() bool { return keepsFolderTimes(root.Dir) })}
}

// Names returns the names of the regular files in the folder at prefix, which is "" or "dir/". A
// folder that cannot be read has none.
func (r *FolderReader) Names(prefix string) Names {
	var now folderNames
	if r.trusted() {
		now.stamp = stampAt(r.root, prefix, time.Now())
	}
	if was, ok := r.read.Load(prefix); ok && was.(folderNames).stamp == now.stamp {
		now = was.(folderNames)
	} else {
		var names strings.Builder
		entries, _ := os.ReadDir(r.root.Abs(prefix))
		for _, entry := range entries {
			if entry.Type().IsRegular() {
				names.WriteString(entry.Name() + "/")
			}
		}
		if now.names = (Names{names.String()}); now.stamp != 0 {
			r.read.Store(prefix, now)
		}
	}
	return now.names
}
