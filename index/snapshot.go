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
	"sextant/index/internal/live"
	"sextant/index/internal/segment"
	"sextant/index/internal/source"
	"sextant/index/lang"
)

// A FileID names a file within one Snapshot. Equal snapshots may number their
// files differently, so results are never ordered by it.
type FileID = lang.File

// idBlock is how many ids a segment takes at a time, so that a small table can
// give the segment of any id. A larger block makes the table shorter, and leaves
// more ids unused. It was chosen by eye.
const idBlock = 64

// An origin says which files a workspace has, and how they are read. It never changes, and
// is all that a snapshot knows of its workspace.
type origin struct {
	root   files.Root
	opts   Options
	source source.Source
	// folders finds the files that lie beside those of the source.
	folders *files.FolderReader
}

// A Snapshot is the index at one moment: the files on disk, overlaid with
// unsaved buffers. It never changes. Get one from Workspace.View.
type Snapshot struct {
	// All fields but memo are set once, by newSnapshot or With, and read without a lock.
	*origin
	disk    *live.Index
	buffers map[string]*buffer
	// segments are those of disk, and then one for each buffer that differs from its
	// file. A path is live in at most one of them.
	segments []live.Segment
	// firstIDs holds the id of each segment's first file. The others follow in order.
	firstIDs []FileID
	// segmentOfBlock holds an index into segments for each block of ids.
	segmentOfBlock []int32
	totals         live.Totals

	// attributes reads the .gitattributes files on its first call.
	attributes func() *files.Attributes

	memo sync.Map  // see Memo
	aged sync.Once // see FileMemo
}

func newSnapshot(o *origin, disk *live.Index, buffers map[string]*buffer) *Snapshot {
	s := &Snapshot{origin: o, disk: disk, buffers: buffers, segments: slices.Clone(disk.Segments)}
	for _, path := range slices.Sorted(maps.Keys(buffers)) {
		if !s.admits(path) {
			delete(buffers, path)
			continue
		}
		if i, file, ok := disk.Find(path); ok {
			if disk.Segments[i].Files[file].Hash == buffers[path].decoded().hash {
				continue
			}
			s.segments[i] = s.segments[i].Clone()
			s.segments[i].SetLive(file, false)
		}
		s.segments = append(s.segments, live.All(buffers[path].segment()))
	}
	s.number()
	return s
}

// number gives ids to the files of the segments, and adds up their totals.
func (s *Snapshot) number() {
	for i, seg := range s.segments {
		s.firstIDs = append(s.firstIDs, FileID(s.Limit()))
		for n := 0; n < len(seg.Files); n += idBlock {
			s.segmentOfBlock = append(s.segmentOfBlock, int32(i))
		}
		s.totals.Files += seg.Totals.Files
		s.totals.Tokens += seg.Totals.Tokens
		s.totals.NameTokens += seg.Totals.NameTokens
	}
	s.attributes = sync.OnceValue(s.readAttributes)
}

// locate returns the index of f's segment, and of f within that.
func (s *Snapshot) locate(f FileID) (seg, file int) {
	seg = int(s.segmentOfBlock[f/idBlock])
	return seg, int(f - s.firstIDs[seg])
}

// segmentOf returns f's segment, and the index of f within that.
func (s *Snapshot) segmentOf(f FileID) (*segment.Segment, int) {
	seg, file := s.locate(f)
	return s.segments[seg].Segment, file
}

func (s *Snapshot) file(f FileID) *segment.File {
	seg, file := s.locate(f)
	return &s.segments[seg].Files[file]
}

// Root returns the workspace's folder.
func (s *Snapshot) Root() files.Root { return s.root }

// Len returns the number of indexed files.
func (s *Snapshot) Len() int { return int(s.totals.Files) }

// Limit returns a number above every FileID, for sizing a slice that is indexed by them.
func (s *Snapshot) Limit() int { return len(s.segmentOfBlock) * idBlock }

// Files yields every indexed file, in no particular order.
func (s *Snapshot) Files() iter.Seq[FileID] {
	return func(yield func(FileID) bool) {
		for i, seg := range s.segments {
			for file := range seg.Live() {
				if seg.Files[file].Skip == "" && !yield(s.firstIDs[i]+FileID(file)) {
					return
				}
			}
		}
	}
}

// Skipped returns, by path, the files that are not indexed and those that are
// searched as text because parsing was given up.
func (s *Snapshot) Skipped() []files.Skip {
	type key struct{}
	return slices.Clone(s.Memo(key{}, func() any { return s.listSkipped() }).([]files.Skip))
}

func (s *Snapshot) listSkipped() []files.Skip {
	skipped := []files.Skip{}
	for path, reason := range s.disk.Skipped {
		if s.buffers[path] == nil {
			skipped = append(skipped, files.Skip{Path: path, Reason: reason})
		}
	}
	for _, seg := range s.segments {
		for file := range seg.Live() {
			if f := &seg.Files[file]; f.Skip != "" {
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
	for i := range s.segments {
		if file, ok := s.segments[i].Find(path); ok && s.segments[i].IsIndexed(file) {
			return s.firstIDs[i] + FileID(file), true
		}
	}
	return 0, false
}

// Path returns a file's path below the root, with slashes.
func (s *Snapshot) Path(f FileID) string { return s.file(f).Path }

// Language returns a file's language.
func (s *Snapshot) Language(f FileID) *lang.Language { return s.file(f).Language() }

// Size returns the length of a file's text in bytes.
func (s *Snapshot) Size(f FileID) int { return int(s.file(f).Size) }

// AllDefs decodes a file's definitions and, after those, its fields. It is the list that
// a [DefRef] indexes.
func (s *Snapshot) AllDefs(f FileID) []lang.Def {
	seg, file := s.segmentOf(f)
	return seg.AllDefs(file)
}

// Defs is AllDefs without the fields. These are the passages that ranking reads, and they
// are ordered by Start.
func (s *Snapshot) Defs(f FileID) []lang.Def {
	seg, file := s.segmentOf(f)
	return seg.Defs(file)
}

// KeptDefs is AllDefs for a file that later questions are likely to read too. It is decoded
// once for all of them, so the result must not be changed.
func (s *Snapshot) KeptDefs(f FileID) []lang.Def {
	type key struct{}
	return s.FileMemo(f, key{}, func() any { return s.AllDefs(f) }).([]lang.Def)
}

// Links returns a file's lang.Facts.Links. The bytes are the cache's own: they
// must not be changed, or kept after the View.
func (s *Snapshot) Links(f FileID) []byte {
	seg, file := s.segmentOf(f)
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
	raw, reason := s.source.Read(file.Path)
	if reason != "" {
		return nil, fmt.Errorf("%s: %s", file.Path, reason)
	}
	text, err := s.opts.Formats.Decode(file.Path, raw)
	if err != nil || xxh3.Hash(text.Bytes) != file.Hash {
		return nil, fmt.Errorf("%s: %w", file.Path, ErrChanged)
	}
	return text.Bytes, nil
}

// Saved returns the bytes that a file has on disk, whatever the editor has.
func (s *Snapshot) Saved(path string) ([]byte, files.Reason) {
	if s.Root().Dir == "" {
		return nil, files.Vanished
	}
	if _, reason := s.source.Stat(path); reason != "" {
		return nil, reason
	}
	return s.source.Read(path)
}

// Under returns the files at any depth below dir, by path. The root is "".
func (s *Snapshot) Under(dir string) []FileID { return s.below(dir, true) }

// InDir returns the files directly in dir, by path. The root is "".
func (s *Snapshot) InDir(dir string) []FileID { return s.below(dir, false) }

// HasDir reports whether any file is below dir, without listing them.
func (s *Snapshot) HasDir(dir string) bool {
	prefix := strings.TrimPrefix(dir+"/", "/")
	for i := range s.segments {
		seg := &s.segments[i]
		for file, _ := seg.Find(prefix); file < len(seg.Files) && strings.HasPrefix(seg.Files[file].Path, prefix); file++ {
			if seg.IsIndexed(file) {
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
	for i := range s.segments {
		seg := &s.segments[i]
		for file, _ := seg.Find(prefix); file < len(seg.Files) && strings.HasPrefix(seg.Files[file].Path, prefix); {
			if child, _, nested := strings.Cut(seg.Files[file].Path[len(prefix):], "/"); nested && !recursive {
				file, _ = seg.Find(prefix + child + string('/'+1)) // the first path after all those in that folder
				continue
			}
			if seg.IsIndexed(file) {
				found = append(found, s.firstIDs[i]+FileID(file))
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

// FileMemo is Memo for what depends only on the key and on one file's path and text. The value
// serves later snapshots that have this version of the file, until they stop asking
// for it or [Workspace.Forget] is called. Nil is not kept.
func (s *Snapshot) FileMemo(f FileID, key any, build func() any) any {
	seg, file := s.locate(f)
	memo := &s.segments[seg].Memo
	if value := memo.Load(file, key); value != nil {
		return value
	}
	value := build()
	if value == nil {
		return nil
	}
	// Only a snapshot that adds to the memos of the disk ages them, so that typing in one file
	// does not push out what is kept of the others. All age together, or else those of the
	// segments that are seldom asked about would go on growing for hours.
	if seg < len(s.disk.Segments) {
		s.aged.Do(func() {
			for _, each := range s.segments {
				each.Memo.Age()
			}
		})
	}
	return memo.Keep(file, key, value)
}
