package index

import (
	"sync"

	"github.com/zeebo/xxh3"

	"sextant/index/files"
	"sextant/index/internal/segment"
	"sextant/index/internal/store"
)

// A buffer is one version of an editor's text. Its functions do their work on the
// first call, when a snapshot needs it, so versions that no request sees cost
// nothing. They are safe for concurrent use.
type buffer struct {
	decoded func() decodedText
	segment func() *segment.Segment // of this one file, in memory
}

type decodedText struct {
	text []byte
	hash uint64
	skip files.Reason // why there is no text, or ""
}

func newBuffer(path string, raw []byte, opts Options) *buffer {
	b := new(buffer)
	b.decoded = sync.OnceValue(func() decodedText {
		if int64(len(raw)) > files.SizeLimit(path, opts.MaxFileSize) {
			return decodedText{skip: files.TooLarge}
		}
		text, err := files.DecodeFile(path, raw)
		if err != nil {
			return decodedText{skip: files.Binary}
		}
		return decodedText{text: text, hash: xxh3.Hash(text)}
	})
	b.segment = sync.OnceValue(func() *segment.Segment {
		d := b.decoded()
		doc := segment.Doc{File: describe(path, d.text)}
		if d.skip != "" {
			doc.Skip = d.skip
		}
		if doc.Skip == "" {
			doc.Measures, doc.Content = segment.Extract(d.text, doc.Language(), opts.Embedder)
			doc.Blobs = blobIDs(d.text)
		}
		seg, err := openSegment(store.InMemory(segment.Build([]segment.Doc{doc})), opts)
		if err != nil {
			panic(err) // an image in memory cannot be damaged
		}
		return seg
	})
	return b
}

// admits reports whether a buffer belongs in the index. One whose file is on
// disk but was not listed is ignored by git, and saving it would not add it.
func (w *Workspace) admits(disk *diskIndex, path string) bool {
	if files.MatchAny(w.opts.Exclude, path) {
		return false
	}
	if !disk.listed || disk.knows(path) {
		return true
	}
	_, reason := w.source.stat(path)
	return reason == files.Vanished
}
