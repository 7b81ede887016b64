package sparse

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"sextant/index/files"
)

// A hit says that a file holds a keyword.
type hit struct {
	file    int32 // an index into the listing
	count   int32
	size    int32 // of the file, in bytes
	role    files.Role
	garbled bool
}

// A scan is one pass over the workspace, for several keywords.
type scan struct {
	*Searcher
	paths   []string
	matcher *matcher
	// ripgrep becomes nil once it has failed, or has ruled out too few files to save time.
	ripgrep atomic.Pointer[ripgrep]

	mu      sync.Mutex
	hits    [][]hit // by keyword, in no order
	warning string
}

// scan returns the hits of each keyword. If ctx ends first they are partial.
func (s *Searcher) scan(ctx context.Context, paths, keywords []string) (hits [][]hit, warning string) {
	sc := &scan{Searcher: s, paths: paths, matcher: newMatcher(keywords), hits: make([][]hit, len(keywords))}
	sc.ripgrep.Store(newRipgrep(s.program, s.root.Dir, keywords))

	var group errgroup.Group
	group.SetLimit(s.cfg.Search.Parallelism)
	for start := 0; start < len(paths) && ctx.Err() == nil; {
		first, end := start, start+batchLen(paths[start:], len(paths)/s.cfg.Search.Parallelism+1)
		group.Go(func() error {
			// The limit also holds across the requests that share the Searcher.
			if err := s.slots.Acquire(ctx, 1); err != nil {
				return err
			}
			defer s.slots.Release(1)
			reader := files.Reader{Root: s.root, MaxSize: s.cfg.Files.MaxSize}
			defer reader.Close()
			for _, file := range sc.candidates(ctx, first, end) {
				if ctx.Err() == nil {
					sc.count(file, s.readText(&reader, paths[file]))
				}
			}
			return nil
		})
		start = end
	}
	_ = group.Wait() // the only error is that of ctx
	return sc.hits, sc.warning
}

// batchLen returns how many of paths fit one command line, up to about share.
func batchLen(paths []string, share int) int {
	room := 120_000 // bytes, safely under what each system allows
	if runtime.GOOS == "windows" {
		room = 30_000
	}
	const (
		overhead = 12  // a pointer, or quotes and a space, and "./"
		smallest = 200 // fewer files are not worth another process
	)
	for i, path := range paths {
		if room -= len(path) + overhead; i > 0 && (room < 0 || i >= max(share, smallest)) {
			return i
		}
	}
	return len(paths)
}

// candidates returns the files of a batch that have to be read.
func (sc *scan) candidates(ctx context.Context, start, end int) []int32 {
	batch := make([]int32, 0, end-start)
	for i := start; i < end; i++ {
		batch = append(batch, int32(i))
	}
	rg := sc.ripgrep.Load()
	if rg == nil {
		return batch
	}

	// Given a link or a pipe by name, ripgrep would follow it or wait on it.
	var paths []string
	for _, path := range sc.paths[start:end] {
		if ctx.Err() != nil {
			return nil
		}
		if _, reason := files.Stat(sc.root, path, sc.cfg.Files.MaxSize); reason == "" && !sc.isEncoded(path) {
			paths = append(paths, path)
		}
	}
	found, err := rg.filter(ctx, paths)
	if err != nil {
		if ctx.Err() == nil && sc.ripgrep.Swap(nil) != nil {
			sc.warning = "ripgrep failed, so the built-in scan was used: " + err.Error()
		}
		return batch
	}
	if len(found) > len(paths)/2 {
		sc.ripgrep.Store(nil) // it rules out too few files, so most would be read twice
	}
	return slices.DeleteFunc(batch, func(file int32) bool { return !found[sc.paths[file]] && !sc.isEncoded(sc.paths[file]) })
}

// isEncoded reports whether the settings name a file's encoding. Ripgrep cannot read such a file.
func (s *Searcher) isEncoded(path string) bool { return s.formats.EncodingName(path) != "" }

func (sc *scan) count(file int32, decoded files.Text) {
	path, text := sc.paths[file], decoded.Bytes
	counts := sc.matcher.count(text)
	if counts == [maxKeywords]int32{} || files.Minified(path, text) {
		return
	}
	role := sc.role(path, sc.formats.TraitsOf(path, text))
	sc.mu.Lock()
	defer sc.mu.Unlock()
	for k := range sc.hits {
		if counts[k] > 0 {
			sc.hits[k] = append(sc.hits[k], hit{file, counts[k], int32(len(text)), role, decoded.Garbled})
		}
	}
}

// text returns the text of a file, or nil if the index would skip the file.
func (s *Searcher) text(path string) []byte {
	reader := files.Reader{Root: s.root, MaxSize: s.cfg.Files.MaxSize}
	defer reader.Close()
	return s.readText(&reader, path).Bytes
}

// whySkipped returns why the index would skip a file, or "".
func (s *Searcher) whySkipped(path string) files.Reason {
	raw, reason := files.Read(s.root, path, s.cfg.Files.MaxSize)
	if reason != "" {
		return reason
	}
	if text, err := s.formats.Decode(path, raw); err != nil {
		return files.Binary
	} else if files.Minified(path, text.Bytes) {
		return files.MinifiedText
	}
	return ""
}

func (s *Searcher) readText(reader *files.Reader, path string) (text files.Text) {
	if raw, reason := reader.Read(path); reason == "" {
		text, _ = s.formats.Decode(path, raw) // a binary file has no text
	}
	return text
}
