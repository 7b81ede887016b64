package index

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"path"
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

// idBlock is how many ids a segment takes at a time, so that a small table can
// give the segment of any id. A larger block makes the table shorter, and leaves
// more ids unused. It was chosen by eye.
const idBlock = 64

// A Snapshot is the index at one moment: the files on disk, overlaid with
// unsaved buffers. It never changes. Get one from Workspace.View.
type Snapshot struct {
	// All fields but memo are set once, by newSnapshot or With, and read without a lock.
	workspace *Workspace
	disk      *diskIndex
	buffers   map[string]*buffer
	// segments are those of disk, and then one for each buffer that differs from its
	// file. A path is live in at most one of them.
	segments []liveSegment
	// firstIDs holds the id of each segment's first file. The others follow in order.
	firstIDs []FileID
	// segmentOfBlock holds an index into segments for each block of ids.
	segmentOfBlock []int32
	totals

	// attributes reads the .gitattributes files on its first call.
	attributes func() *files.Attributes

	memo sync.Map    // see Memo
	aged []sync.Once // one for each segment; see FileMemo
}

func (w *Workspace) newSnapshot(disk *diskIndex, buffers map[string]*buffer) *Snapshot {
	s := &Snapshot{workspace: w, disk: disk, buffers: buffers, segments: slices.Clone(disk.segments)}
	for _, path := range slices.Sorted(maps.Keys(buffers)) {
		if !w.admits(disk, path) {
			delete(buffers, path)
			continue
		}
		if i, file, ok := disk.find(path); ok {
			if disk.segments[i].Files[file].Hash == buffers[path].decoded().hash {
				continue
			}
			s.segments[i] = s.segments[i].clone()
			s.segments[i].setLive(file, false)
		}
		s.segments = append(s.segments, allLive(buffers[path].segment()))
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
		s.files += seg.files
		s.tokens += seg.tokens
		s.nameTokens += seg.nameTokens
	}
	s.attributes = sync.OnceValue(s.readAttributes)
	s.aged = make([]sync.Once, len(s.segments))
}

func (s *Snapshot) readAttributes() *files.Attributes {
	found := slices.Clone(s.Named(lang.AttributesFile))
	// Outer folders come first, since their paths are shorter.
	slices.SortFunc(found, func(a, b FileID) int { return len(s.Path(a)) - len(s.Path(b)) })
	attributes := new(files.Attributes)
	for _, f := range found {
		if path.Base(s.Path(f)) == lang.AttributesFile {
			attributes.Add(s.Path(f), s.Links(f))
		}
	}
	return attributes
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
func (s *Snapshot) Root() files.Root { return s.workspace.root }

// Len returns the number of indexed files.
func (s *Snapshot) Len() int { return int(s.files) }

// Limit is above every FileID, for sizing a slice that is indexed by them.
func (s *Snapshot) Limit() int { return len(s.segmentOfBlock) * idBlock }

// Files yields every indexed file, in no particular order.
func (s *Snapshot) Files() iter.Seq[FileID] {
	return func(yield func(FileID) bool) {
		for i, seg := range s.segments {
			for file := range seg.live.all() {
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
	skipped := []files.Skip{}
	for path, reason := range s.disk.skipped {
		if s.buffers[path] == nil {
			skipped = append(skipped, files.Skip{Path: path, Reason: reason})
		}
	}
	for _, seg := range s.segments {
		for file := range seg.live.all() {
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
		if file, ok := s.segments[i].Find(path); ok && s.segments[i].indexed(file) {
			return s.firstIDs[i] + FileID(file), true
		}
	}
	return 0, false
}

// Path returns a file's path below the root, with slashes.
func (s *Snapshot) Path(f FileID) string { return s.file(f).Path }

// Role returns what a file is for, after the user's patterns and .gitattributes.
func (s *Snapshot) Role(f FileID) files.Role {
	file := s.file(f)
	return s.attributes().Role(file.Path, file.Role)
}

// Language returns a file's language.
func (s *Snapshot) Language(f FileID) *lang.Language { return s.file(f).Language() }

// Size returns the length of a file's text in bytes.
func (s *Snapshot) Size(f FileID) int { return int(s.file(f).Size) }

// Defs decodes a file's definitions.
func (s *Snapshot) Defs(f FileID) []lang.Def {
	seg, file := s.segmentOf(f)
	return seg.Defs(file)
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
	raw, reason := s.workspace.source.read(file.Path)
	if reason != "" {
		return nil, fmt.Errorf("%s: %s", file.Path, reason)
	}
	text, err := files.DecodeFile(file.Path, raw)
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
	for i := range s.segments {
		seg := &s.segments[i]
		for file, _ := seg.Find(prefix); file < len(seg.Files) && strings.HasPrefix(seg.Files[file].Path, prefix); file++ {
			if seg.indexed(file) {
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
			if seg.indexed(file) {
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

// FileMemo is Memo for what depends only on one file's path and text. The value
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
	// Only a snapshot that adds to a memo ages it, so that typing in one file does
	// not push out what is kept of the others.
	s.aged[seg].Do(memo.Age)
	return memo.Keep(file, key, value)
}
