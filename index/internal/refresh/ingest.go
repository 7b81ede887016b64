package refresh

import (
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"sextant/index/files"
	"sextant/index/internal/history"
	"sextant/index/internal/live"
	"sextant/index/internal/segment"
	"sextant/index/internal/source"
)

// maxSegmentWeight bounds the text behind one segment, and so the memory that
// indexing takes and the work that a killed process loses. It was chosen by eye.
const maxSegmentWeight = 48 << 20

// An ingestWorker is what one goroutine keeps from file to file.
type ingestWorker struct {
	reader    source.Reader
	extractor segment.Extractor
}

// ingest reads files. Those that a segment already has become live there, and the
// rest go into new segments, one of which is written while the next is parsed.
func (r *run) ingest(ctx context.Context, changed []listedFile) error {
	if len(changed) == 0 {
		return nil
	}
	own := len(r.next.Segments)
	stored := slices.Concat(r.next.Segments, r.openOthers(changed))
	workers := make([]ingestWorker, runtime.GOMAXPROCS(0))
	for i := range workers {
		workers[i].reader = r.Source.NewReader()
		defer workers[i].reader.Close()
	}
	var writing errgroup.Group
	writing.SetLimit(1)
	var added []live.Segment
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
			if done++; r.Progress != nil {
				r.Progress(done, total)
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
	borrowed := slices.DeleteFunc(stored[own:], func(seg live.Segment) bool { return seg.Totals.Weight == 0 })
	r.next.Segments = slices.Concat(added, stored[:own], borrowed)
	return err
}

func (r *run) writeSegment(docs []segment.Doc) (live.Segment, error) {
	seg, err := r.Tests.Open(r.save(r.Cache.NewSegmentName(), segment.Build(docs)))
	if err != nil {
		return live.Segment{}, err
	}
	return live.All(seg), nil
}

// read reads a changed file. If a segment already has it, with the same path and bytes,
// read returns that stored file. If it cannot be read, both results are zero. Otherwise the
// result is the doc to store. Its facts are copied from a stored file with the same text
// and language if there is one, and are parsed if not.
func (r *run) read(w *ingestWorker, f listedFile, stored []live.Segment) (segment.Doc, *sameFile) {
	raw, reason := w.reader.Read(f.path)
	if reason != "" {
		// The file may be readable next time, so the cache is not told.
		r.skip(f.path, reason)
		return segment.Doc{}, nil
	}
	blobs := history.BlobIDs(raw)
	if same := findSame(stored, f, blobs); same != nil {
		return segment.Doc{}, same
	}
	text, err := r.Formats.Decode(f.path, raw)
	doc := segment.Doc{File: segment.Describe(f.path, text, r.Formats)}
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
	doc.Measures, doc.Content = w.extractor.Extract(text.Bytes, language, r.Embedder)
	r.locked(func() { r.stats.Parsed++ })
	return doc, nil
}
