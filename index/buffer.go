package index

import (
	"sync"

	"github.com/zeebo/xxh3"

	"sextant/index/files"
	"sextant/index/internal/history"
	"sextant/index/internal/segment"
	"sextant/index/internal/store"
)

// A buffer is one version of an editor's text. Its functions do their work on the
// first call, when a snapshot needs it, so versions that no request sees cost
// nothing. They are safe for concurrent use.
type buffer struct {
	raw     []byte
	decoded func() decodedText
	segment func() *segment.Segment // of this one file, in memory
}

type decodedText struct {
	text []byte
	hash uint64
	skip files.Reason // why there is no text, or ""
}

func newBuffer(path string, raw []byte, opts Options) *buffer {
	b := &buffer{raw: raw}
	b.decoded = sync.OnceValue(func() decodedText {
		if int64(len(raw)) > files.SizeLimit(path, opts.MaxFileSize) {
			return decodedText{skip: files.TooLarge}
		}
		text, err := opts.Formats.ForUTF8().Decode(path, raw)
		if err != nil {
			return decodedText{skip: files.Binary}
		}
		return decodedText{text: text.Bytes, hash: xxh3.Hash(text.Bytes)}
	})
	b.segment = sync.OnceValue(func() *segment.Segment {
		d := b.decoded()
		doc := segment.Doc{File: segment.Describe(path, files.Text{Bytes: d.text}, opts.Formats)}
		if d.skip != "" {
			doc.Skip = d.skip
		}
		if doc.Skip == "" {
			doc.Measures, doc.Content = segment.Extract(d.text, doc.Language(), opts.Embedder)
			doc.Blobs = history.BlobIDs(d.text)
		}
		seg, err := opts.testPatterns().Open(store.InMemory(segment.Build([]segment.Doc{doc})))
		if err != nil {
			panic(err) // an image in memory cannot be damaged
		}
		return seg
	})
	return b
}

// admits reports whether a buffer belongs in the index. One whose file is on
// disk but was not listed is ignored by git, and saving it would not add it.
func (s *Snapshot) admits(path string) bool {
	if files.MatchAny(s.opts.Exclude, path) {
		return false
	}
	if !s.disk.Listed || s.disk.Knows(path) {
		return true
	}
	_, reason := s.source.Stat(path)
	return reason == files.Vanished
}
