package index

import (
	"context"
	"path"
	"slices"
	"sync"

	"sextant/index/files"
	"sextant/index/internal/live"
)

// This file answers questions about what the index lacks, or could not read well.

// Formats returns the settings by which files are read.
func (s *Snapshot) Formats() files.Formats { return s.opts.Formats }

// Garbled returns the paths of the indexed files whose text is [files.Text.Garbled], in order.
func (s *Snapshot) Garbled() []string {
	type key struct{}
	return s.Memo(key{}, func() any {
		var paths []string
		for _, seg := range s.segments {
			for i := range seg.Files {
				if seg.Files[i].Garbled && seg.IsIndexed(i) {
					paths = append(paths, seg.Files[i].Path)
				}
			}
		}
		slices.Sort(paths)
		return paths
	}).([]string)
}

// Unlisted returns, with their reasons, those of some paths that are on disk but no part of
// the workspace.
func (s *Snapshot) Unlisted(ctx context.Context, paths []string) []files.Skip {
	if !s.source.IsDisk() {
		return nil
	}
	unknown := slices.DeleteFunc(slices.Clone(paths), func(file string) bool { return s.disk.Knows(file) })
	return files.Unlisted(ctx, s.root, s.opts.Exclude, unknown)
}

// UnlistedNearby is Unlisted for the wanted files that lie beside indexed ones. It checks every
// folder of the workspace, but none that is ignored as a whole, such as a build's, and none of the
// many that hold only translations.
func (s *Snapshot) UnlistedNearby(ctx context.Context, wanted func(file string) bool) []files.Skip {
	if !s.source.IsDisk() {
		return nil
	}
	type key struct{}
	folders := live.Memo(s.disk, key{}, s.indexedFolders)
	unknown := make([][]string, len(folders))
	s.Share(len(folders), func(_, i int) {
		if ctx.Err() == nil {
			unknown[i] = s.unknownIn(&folders[i])
		}
	})
	return s.Unlisted(ctx, slices.DeleteFunc(slices.Concat(unknown...), func(file string) bool { return !wanted(file) }))
}

// An indexedFolder is a folder with an indexed file on disk, and what was last seen in it.
type indexedFolder struct {
	prefix string // "" or "dir/"

	mu      sync.Mutex
	names   files.Names
	unknown []string // the paths of those names that the snapshot does not know
}

func (s *Snapshot) indexedFolders() []indexedFolder {
	var prefixes []string
	for _, seg := range s.disk.Segments {
		for i := range seg.Files {
			f := &seg.Files[i]
			prefix, _ := path.Split(f.Path)
			if isNew := len(prefixes) == 0 || prefixes[len(prefixes)-1] != prefix; isNew && seg.IsIndexed(i) && (!files.IsTranslation(f.Path) || f.Language().IsCode()) {
				prefixes = append(prefixes, prefix)
			}
		}
	}
	slices.Sort(prefixes)
	prefixes = slices.Compact(prefixes)
	folders := make([]indexedFolder, len(prefixes))
	for i, prefix := range prefixes {
		folders[i].prefix = prefix
	}
	return folders
}

// unknownIn returns the files that are in a folder now, and that the snapshot does not know.
func (s *Snapshot) unknownIn(folder *indexedFolder) []string {
	folder.mu.Lock()
	defer folder.mu.Unlock()
	if names := s.folders.Names(folder.prefix); names != folder.names {
		folder.names, folder.unknown = names, nil
		for name := range names.All() {
			if file := folder.prefix + name; !s.disk.Knows(file) {
				folder.unknown = append(folder.unknown, file)
			}
		}
	}
	return folder.unknown
}

// UnindexedSize returns the size of a file that is not indexed, or 0 if it is not known.
func (s *Snapshot) UnindexedSize(file string) int64 {
	info, _ := s.source.Stat(file)
	return info.Size
}

// ReadUnindexed returns the text of a file that is not indexed, even if it looks binary or is
// larger than the settings allow. It fails for one of more than maxSize bytes.
func (s *Snapshot) ReadUnindexed(file string, maxSize int64) (text []byte, ok bool) {
	if b := s.buffers[file]; b != nil {
		return b.raw, true
	}
	var raw []byte
	var reason files.Reason
	if s.source.IsDisk() {
		raw, reason = files.Read(s.root, file, maxSize)
	} else {
		raw, reason = s.source.Read(file)
	}
	return s.opts.Formats.DecodePart(file, raw), reason == ""
}
