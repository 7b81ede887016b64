package index

import (
	"bytes"
	"context"
	"crypto/sha1"
	"runtime"
	"slices"
	"strconv"

	"github.com/zeebo/xxh3"
	"golang.org/x/sync/errgroup"

	"sextant/index/files"
	"sextant/index/internal/history"
	"sextant/index/internal/segment"
	"sextant/index/lang"
)

// maxSegmentWeight bounds the text behind one segment, and so the memory that
// indexing takes and the work that a killed process loses. It was chosen by eye.
const maxSegmentWeight = 48 << 20

// An ingestWorker is what one goroutine keeps from file to file.
type ingestWorker struct {
	reader    fileReader
	extractor segment.Extractor
}

// ingest reads files. Those that a segment already has become live there, and the
// rest go into new segments, one of which is written while the next is parsed.
func (r *refresher) ingest(ctx context.Context, changed []listedFile) error {
	if len(changed) == 0 {
		return nil
	}
	own := len(r.next.segments)
	stored := slices.Concat(r.next.segments, r.openOthers(changed))
	workers := make([]ingestWorker, runtime.GOMAXPROCS(0))
	for i := range workers {
		workers[i].reader = r.source.reader()
		defer workers[i].reader.Close()
	}
	var writing errgroup.Group
	writing.SetLimit(1)
	var added []liveSegment
	var err error
	for done, total := 0, len(changed); len(changed) > 0 && err == nil; {
		n := 0
		for weight := int64(0); n < len(changed) && weight < maxSegmentWeight; n++ {
			weight += changed[n].info.Size
		}
		batch, docs, same := changed[:n], make([]segment.Doc, n), make([]*sameFile, n)
		changed = changed[n:]
		err = inParallel(ctx, len(workers), n, func(worker, i int) {
			docs[i], same[i] = r.read(&workers[worker], batch[i], stored)
			r.mu.Lock()
			defer r.mu.Unlock()
			if done++; r.opts.Progress != nil {
				r.opts.Progress(done, total)
			}
		})
		r.adopt(stored, same)
		// What was parsed before a cancellation is worth keeping too.
		if docs = slices.DeleteFunc(docs, func(d segment.Doc) bool { return d.Path == "" }); len(docs) > 0 {
			writing.Go(func() error {
				seg, err := r.writeSegment(docs)
				added = append(added, seg)
				return err
			})
		}
	}
	if err := writing.Wait(); err != nil {
		return err
	}
	slices.Reverse(added)
	borrowed := slices.DeleteFunc(stored[own:], func(seg liveSegment) bool { return seg.liveWeight == 0 })
	r.next.segments = slices.Concat(added, stored[:own], borrowed)
	return err
}

func (r *refresher) writeSegment(docs []segment.Doc) (liveSegment, error) {
	seg, err := openSegment(r.save(r.cache.newSegmentName(), segment.Build(docs)), r.opts)
	if err != nil {
		return liveSegment{}, err
	}
	return allLive(seg), nil
}

// read returns the stored file that can stand for f, or else the doc to store for it,
// or neither if it cannot be read. It parses the file unless a stored one is its
// twin, with the same text and language.
func (r *refresher) read(w *ingestWorker, f listedFile, stored []liveSegment) (segment.Doc, *sameFile) {
	raw, reason := w.reader.Read(f.path)
	if reason != "" {
		// The file may be readable next time, so the cache is not told.
		r.skip(f.path, reason)
		return segment.Doc{}, nil
	}
	blobs := blobIDs(raw)
	if same := findSame(stored, f, blobs); same != nil {
		return segment.Doc{}, same
	}
	text, err := files.DecodeFile(f.path, raw)
	doc := segment.Doc{File: describe(f.path, text)}
	doc.Stamp, doc.ModTime, doc.Blobs = f.info.Stamp, f.info.ModTime.Unix(), blobs
	if err != nil {
		doc.Skip = files.Binary
	}
	if doc.Skip != "" {
		return doc, nil
	}

	language := doc.Language()
	for _, seg := range stored {
		for _, file := range seg.WithHash(doc.Hash) {
			if twin := &seg.Files[file]; twin.Skip == "" && twin.Language() == language {
				doc.Measures, doc.Content = twin.Measures, seg.Content(file)
				r.locked(func() { r.stats.Reused++ })
				return doc, nil
			}
		}
	}
	doc.Measures, doc.Content = w.extractor.Extract(text, language, r.opts.Embedder)
	r.locked(func() { r.stats.Parsed++ })
	return doc, nil
}

// describe returns what can be told of a text without parsing it.
func describe(path string, text []byte) segment.File {
	f := segment.File{Path: path, Hash: xxh3.Hash(text), Interpreter: lang.Interpreter(path, text), Generated: files.LooksGenerated(text)}
	f.Role = files.RoleOf(path, f.Generated)
	if files.Minified(path, text) {
		f.Skip = files.MinifiedText
	}
	return f
}

// blobIDs returns the starts of the ids that git would give a file, as it is and
// with CRLF turned into LF. They let the index tell an uncommitted file by
// itself: "git status" would be slower, and would run the repository's filters.
func blobIDs(raw []byte) [2]uint64 {
	ids := [2]uint64{blobID(raw)}
	if crlf := []byte("\r\n"); bytes.Contains(raw, crlf) {
		ids[1] = blobID(bytes.ReplaceAll(raw, crlf, []byte("\n")))
	}
	return ids
}

func blobID(content []byte) uint64 {
	h := sha1.New()
	h.Write([]byte("blob " + strconv.Itoa(len(content)) + "\x00"))
	h.Write(content)
	return history.BlobPrefix(h.Sum(nil))
}
