package index

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"

	"sextant/index/files"
	"sextant/index/internal/segment"
	"sextant/index/lang"
)

// A FileID names a file within one Snapshot. Equal snapshots may number their
// files differently, so results are never ordered by it.
type FileID int32

// idBlock is how many ids a layer takes at a time, so that a small table can
// give the layer of any id.
const idBlock = 64

// A Snapshot is the index at one moment: the files on disk, overlaid with
// unsaved buffers. It never changes. Get one from Workspace.View.
type Snapshot struct {
	workspace *Workspace
	disk      *state
	buffers   map[string]*buffer
	layers    []layer  // those of disk, then one for each buffer that differs from it
	starts    []FileID // the first id of each layer
	owners    []int32  // the layer of each block of ids
	totals
	memo sync.Map
}

func (w *Workspace) newSnapshot(disk *state, buffers map[string]*buffer) *Snapshot {
	s := &Snapshot{workspace: w, disk: disk, buffers: buffers, layers: slices.Clone(disk.layers)}
	for _, path := range slices.Sorted(maps.Keys(buffers)) {
		if !w.admits(disk, path) {
			delete(buffers, path)
			continue
		}
		if i, file, ok := disk.find(path); ok {
			if disk.layers[i].Files[file].Hash == buffers[path].decoded().hash {
				continue
			}
			s.layers[i] = s.layers[i].clone()
			s.layers[i].setLive(file, false)
		}
		s.layers = append(s.layers, fullLayer(buffers[path].shard()))
	}
	for i, l := range s.layers {
		s.starts = append(s.starts, FileID(s.Limit()))
		for n := 0; n < len(l.Files); n += idBlock {
			s.owners = append(s.owners, int32(i))
		}
		s.files += l.files
		s.tokens += l.tokens
		s.nameTokens += l.nameTokens
	}
	return s
}

// locate returns the index of f's layer, and of f within that.
func (s *Snapshot) locate(f FileID) (layer, file int) {
	layer = int(s.owners[f/idBlock])
	return layer, int(f - s.starts[layer])
}

func (s *Snapshot) segment(f FileID) (*segment.Segment, int) {
	layer, file := s.locate(f)
	return s.layers[layer].Segment, file
}

func (s *Snapshot) file(f FileID) *segment.File {
	layer, file := s.locate(f)
	return &s.layers[layer].Files[file]
}

// Root returns the workspace's folder.
func (s *Snapshot) Root() files.Root { return s.workspace.root }

// Len returns the number of indexed files.
func (s *Snapshot) Len() int { return int(s.files) }

// Limit is above every FileID, for sizing a slice that is indexed by them.
func (s *Snapshot) Limit() int { return len(s.owners) * idBlock }

// Files yields every indexed file, in no particular order.
func (s *Snapshot) Files() iter.Seq[FileID] {
	return func(yield func(FileID) bool) {
		for i, l := range s.layers {
			for file := range l.live.all() {
				if l.Files[file].Skip == "" && !yield(s.starts[i]+FileID(file)) {
					return
				}
			}
		}
	}
}

// Skipped returns, by path, the files that are not indexed and those that are
// searched as text because parsing was given up.
func (s *Snapshot) Skipped() []files.Skip {
	skipped := []files.Skip{}
	for path, reason := range s.disk.skipped {
		if s.buffers[path] == nil {
			skipped = append(skipped, files.Skip{Path: path, Reason: reason})
		}
	}
	for _, l := range s.layers {
		for file := range l.live.all() {
			if f := &l.Files[file]; f.Skip != "" {
				skipped = append(skipped, files.Skip{Path: f.Path, Reason: f.Skip})
			} else if f.Incomplete != "" {
				skipped = append(skipped, files.Skip{Path: f.Path, Reason: files.Reason(f.Incomplete + "; searched as text")})
			}
		}
	}
	slices.SortFunc(skipped, func(a, b files.Skip) int { return strings.Compare(a.Path, b.Path) })
	return skipped
}

// Lookup returns the indexed file at path.
func (s *Snapshot) Lookup(path string) (FileID, bool) {
	for i := range s.layers {
		if file, ok := s.layers[i].Find(path); ok && s.layers[i].indexed(file) {
			return s.starts[i] + FileID(file), true
		}
	}
	return 0, false
}

// Path returns a file's path below the root, with slashes.
func (s *Snapshot) Path(f FileID) string { return s.file(f).Path }

// Role returns what a file is for, after the user's patterns.
func (s *Snapshot) Role(f FileID) files.Role { return s.file(f).Role }

// Language returns a file's language.
func (s *Snapshot) Language(f FileID) *lang.Language { return lang.Detect(s.Path(f)) }

// Size returns the length of a file's text in bytes.
func (s *Snapshot) Size(f FileID) int { return int(s.file(f).Size) }

// Defs decodes a file's definitions.
func (s *Snapshot) Defs(f FileID) []lang.Def {
	seg, file := s.segment(f)
	return seg.Defs(file)
}

// Links returns a file's lang.Facts.Links. The bytes are the cache's own: they
// must not be changed, or kept after the View.
func (s *Snapshot) Links(f FileID) []byte {
	seg, file := s.segment(f)
	return seg.Links(file)
}

// ErrChanged is the error of Text for a file that has changed since the snapshot.
var ErrChanged = errors.New("changed since it was indexed")

// Text returns the text that a file's facts came from. The index keeps none, so
// unless the file is open in the editor this reads the disk.
func (s *Snapshot) Text(f FileID) ([]byte, error) {
	file := s.file(f)
	if b := s.buffers[file.Path]; b != nil {
		return b.decoded().text, nil
	}
	raw, reason := s.workspace.source.read(file.Path)
	if reason != "" {
		return nil, fmt.Errorf("%s: %s", file.Path, reason)
	}
	text, err := files.Decode(raw)
	if err != nil || xxh3.Hash(text) != file.Hash {
		return nil, fmt.Errorf("%s: %w", file.Path, ErrChanged)
	}
	return text, nil
}

// Under returns the files at any depth below dir, by path. The root is "".
func (s *Snapshot) Under(dir string) []FileID { return s.below(dir, true) }

// InDir returns the files directly in dir, by path. The root is "".
func (s *Snapshot) InDir(dir string) []FileID { return s.below(dir, false) }

// HasDir reports whether any file is below dir, without listing them.
func (s *Snapshot) HasDir(dir string) bool {
	prefix := strings.TrimPrefix(dir+"/", "/")
	for i := range s.layers {
		l := &s.layers[i]
		for file, _ := l.Find(prefix); file < len(l.Files) && strings.HasPrefix(l.Files[file].Path, prefix); file++ {
			if l.indexed(file) {
				return true
			}
		}
	}
	return false
}

func (s *Snapshot) below(dir string, recursive bool) []FileID {
	prefix := ""
	if dir != "" && dir != "." {
		prefix = strings.TrimSuffix(dir, "/") + "/"
	}
	var found []FileID
	for i := range s.layers {
		l := &s.layers[i]
		for file, _ := l.Find(prefix); file < len(l.Files) && strings.HasPrefix(l.Files[file].Path, prefix); {
			if child, _, nested := strings.Cut(l.Files[file].Path[len(prefix):], "/"); nested && !recursive {
				file, _ = l.Find(prefix + child + string('/'+1)) // past that folder
				continue
			}
			if l.indexed(file) {
				found = append(found, s.starts[i]+FileID(file))
			}
			file++
		}
	}
	return s.SortByPath(found)
}

// SortByPath sorts list in place, and returns it.
func (s *Snapshot) SortByPath(list []FileID) []FileID {
	slices.SortFunc(list, func(a, b FileID) int { return strings.Compare(s.Path(a), s.Path(b)) })
	return list
}

// Memo returns the value that build gives for key, building it once for this
// snapshot. Goroutines that race may each build it; all get the same one.
func (s *Snapshot) Memo(key any, build func() any) any {
	value, ok := s.memo.Load(key)
	if !ok {
		value, _ = s.memo.LoadOrStore(key, build())
	}
	return value
}
