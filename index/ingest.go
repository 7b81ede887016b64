package index

import (
	"bytes"
	"context"
	"crypto/sha1"
	"slices"
	"strconv"

	"github.com/zeebo/xxh3"
	"golang.org/x/sync/errgroup"

	"sextant/index/files"
	"sextant/index/internal/history"
	"sextant/index/internal/segment"
	"sextant/index/lang"
)

// segmentWeight bounds the text behind one segment, and so the memory that
// indexing takes and the work that a killed process loses.
const segmentWeight = 48 << 20

// ingest reads files into new segments. One is written while the next is parsed.
func (r *refresher) ingest(ctx context.Context, changed []entry) error {
	stored := slices.Clone(r.next.layers)
	var writing errgroup.Group
	writing.SetLimit(1)
	var added []layer
	var err error
	for done, total := 0, len(changed); len(changed) > 0 && err == nil; {
		n := 0
		for weight := int64(0); n < len(changed) && weight < segmentWeight; n++ {
			weight += changed[n].info.Size
		}
		batch, docs := changed[:n], make([]segment.Doc, n)
		changed = changed[n:]
		err = inParallel(ctx, n, func(i int) {
			docs[i] = r.read(batch[i], stored)
			r.mu.Lock()
			defer r.mu.Unlock()
			if done++; r.opts.Progress != nil {
				r.opts.Progress(done, total)
			}
		})
		// What was parsed before a cancellation is worth keeping too.
		if docs = slices.DeleteFunc(docs, func(d segment.Doc) bool { return d.Path == "" }); len(docs) > 0 {
			writing.Go(func() error {
				l, err := r.write(docs)
				added = append(added, l)
				return err
			})
		}
	}
	if err := writing.Wait(); err != nil {
		return err
	}
	slices.Reverse(added)
	r.next.layers = append(added, r.next.layers...)
	return err
}

func (r *refresher) write(docs []segment.Doc) (layer, error) {
	s, err := openShard(r.save(newSegmentName(), segment.Build(docs)), r.opts)
	if err != nil {
		return layer{}, err
	}
	return fullLayer(s), nil
}

// read returns the doc to store for a file, or the zero Doc if there is nothing
// to store. The layers in stored are those of r.next.
func (r *refresher) read(e entry, stored []layer) segment.Doc {
	raw, reason := r.source.read(e.path)
	if reason != "" { // which may pass, so it is not stored
		r.skip(e.path, reason)
		return segment.Doc{}
	}
	text, err := files.Decode(raw)
	doc := segment.Doc{File: describe(e.path, text)}
	doc.Stamp, doc.ModTime, doc.Blobs = e.info.Stamp, e.info.ModTime.Unix(), blobIDs(raw)
	if err != nil {
		doc.Skip = files.Binary
	}
	if doc.Skip != "" {
		return doc
	}

	language := lang.Detect(e.path)
	for i, l := range stored {
		for _, file := range l.byHash()[doc.Hash] {
			twin := &l.Files[file]
			if twin.Skip != "" || lang.Detect(twin.Path) != language {
				continue
			}
			if doc.Stamp == 0 && twin.Path == doc.Path && twin.ModTime == doc.ModTime && twin.Blobs == doc.Blobs {
				r.locked(func() { r.next.layers[i].setLive(file, true) }) // no better stamp to store
				return segment.Doc{}
			}
			doc.Measures, doc.Content = twin.Measures, l.Content(file)
			r.locked(func() { r.stats.Reused++ })
			return doc
		}
	}
	doc.Measures, doc.Content = segment.Extract(text, language, r.opts.Embedder)
	r.locked(func() { r.stats.Parsed++ })
	return doc
}

func (r *refresher) locked(do func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	do()
}

// describe returns what can be told of a text without parsing it.
func describe(path string, text []byte) segment.File {
	f := segment.File{Path: path, Hash: xxh3.Hash(text), Generated: files.LooksGenerated(text)}
	f.Role = files.RoleOf(path, f.Generated)
	if files.Minified(path, text) {
		f.Skip = files.MinifiedText
	}
	return f
}

// blobIDs lets the index tell an uncommitted file by itself. "git status" would
// be slower, and would run the repository's filters.
func blobIDs(raw []byte) [2]uint64 {
	id := func(content []byte) uint64 {
		h := sha1.New()
		h.Write([]byte("blob " + strconv.Itoa(len(content)) + "\x00"))
		h.Write(content)
		return history.BlobPrefix(h.Sum(nil))
	}
	ids := [2]uint64{id(raw)}
	if crlf := []byte("\r\n"); bytes.Contains(raw, crlf) {
		ids[1] = id(bytes.ReplaceAll(raw, crlf, []byte("\n")))
	}
	return ids
}
