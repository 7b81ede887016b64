package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"path/filepath"
	"reflect"
	"sync"

	"go.lsp.dev/uri"

	"sextant/engine/config"
	"sextant/engine/sparse"
	"sextant/index"
	"sextant/index/files"
)

// A folder is a workspace folder: its settings, the documents open in it, and
// the indexer that those settings call for.
type folder struct {
	ctx    context.Context
	cancel func()
	client *client
	uri    uri.URI
	dir    string     // the folder that the client named
	root   files.Root // the work tree around dir
	base   string     // where paths start
	work   sync.WaitGroup

	reloading sync.Mutex // held while settings are applied
	settings  json.RawMessage
	complaint string // about the settings, last shown

	mu         sync.Mutex
	configured chan struct{} // closed once the latest settings are applied
	cfg        config.Config
	searcher   *sparse.Searcher
	indexer    *indexer // nil until first configured
	buffers    map[uri.URI]buffer
}

// A buffer is the text of a document that lies in a folder.
type buffer struct {
	path string
	text []byte
}

func newFolder(ctx context.Context, c *client, u uri.URI, root files.Root) *folder {
	f := newLooseFolder(ctx, c, root.Dir)
	f.uri, f.dir, f.root = u, filepath.Clean(u.FsPath()), root
	return f
}

// newLooseFolder returns a folder that indexes only the open files under base.
func newLooseFolder(ctx context.Context, c *client, base string) *folder {
	ctx, cancel := context.WithCancel(ctx)
	return &folder{ctx: ctx, cancel: cancel, client: c, base: base, cfg: config.Default(), buffers: map[uri.URI]buffer{}}
}

func (f *folder) loose() bool { return f.root.Dir == "" }

func (f *folder) close() {
	f.cancel()
	f.work.Wait()
}

// configure applies the settings that fetch returns, in the background and
// after any earlier ones. Later requests wait for them.
func (f *folder) configure(fetch func(context.Context) json.RawMessage) {
	f.mu.Lock()
	defer f.mu.Unlock()
	earlier, done := f.configured, make(chan struct{})
	f.configured = done
	f.work.Go(func() {
		defer close(done)
		if earlier != nil {
			<-earlier
		}
		settings := fetch(f.ctx)
		f.reloading.Lock()
		f.settings = settings
		f.reloading.Unlock()
		f.reload(false)
	})
}

// reload reads the configuration again, and replaces the indexer if it must or
// if restart is set.
func (f *folder) reload(restart bool) {
	f.reloading.Lock()
	defer f.reloading.Unlock()
	if f.ctx.Err() != nil {
		return
	}
	// Only reload writes cfg and indexer, so it may read them unlocked.
	old, oldIndexer := f.cfg, f.indexer
	cfg, err := config.Load(f.root.Dir, f.settings)
	if err == nil {
		f.complaint = ""
	} else if cfg = old; err.Error() != f.complaint {
		f.complaint = err.Error()
		f.client.warn(f.complaint)
	}
	restart = restart || oldIndexer == nil || cfg.Model != old.Model || !reflect.DeepEqual(cfg.Files, old.Files)
	if !restart && reflect.DeepEqual(cfg, old) {
		return
	}

	next := oldIndexer
	if restart {
		next = newIndexer(f, cfg)
	}
	f.mu.Lock()
	f.cfg, f.indexer, f.searcher = cfg, next, sparse.New(f.root, cfg)
	if restart {
		for _, b := range f.buffers {
			next.ws.SetBuffer(b.path, b.text)
		}
	}
	f.mu.Unlock()
	if restart {
		if oldIndexer != nil {
			oldIndexer.stop()
		}
		f.work.Go(next.run)
	}
	if oldIndexer != nil {
		f.client.refreshLenses()
	}
}

// A view is a folder's settings and index, as one request uses them.
type view struct {
	*folder
	cfg      config.Config
	searcher *sparse.Searcher
	indexer  *indexer
}

var errFolderClosed = errors.New("the workspace folder was closed")

// enter returns a view, which must be left. With wait it is one whose index is
// ready.
func (f *folder) enter(ctx context.Context, wait bool) (*view, error) {
	for {
		f.mu.Lock()
		configured := f.configured
		f.mu.Unlock()
		select {
		case <-configured:
		case <-ctx.Done():
			return nil, ctx.Err()
		}

		f.mu.Lock()
		v := &view{f, f.cfg, f.searcher, f.indexer}
		if v.indexer == nil || v.indexer.retired || f.ctx.Err() != nil {
			f.mu.Unlock()
			return nil, errFolderClosed
		}
		v.indexer.users.Add(1)
		f.mu.Unlock()
		if !wait {
			return v, nil
		}
		select {
		case <-v.indexer.tried:
			if err := v.indexer.failure(); err != nil {
				v.leave()
				return nil, err
			}
			return v, nil
		case <-v.indexer.ctx.Done(): // replaced or closed
			v.leave()
		case <-ctx.Done():
			v.leave()
			return nil, ctx.Err()
		}
	}
}

func (v *view) leave() {
	v.indexer.worked()
	v.indexer.users.Done()
}

// withSnapshot returns what read makes of the latest snapshot.
func withSnapshot[T any](ctx context.Context, v *view, read func(*index.Snapshot) (T, error)) (result T, err error) {
	err = v.indexer.ws.View(ctx, func(s *index.Snapshot) (err error) {
		result, err = read(s)
		return err
	})
	return result, err
}

// pathOf returns the path in the folder of a file's URI.
func (f *folder) pathOf(u uri.URI) (string, bool) {
	f.mu.Lock()
	b, open := f.buffers[u]
	f.mu.Unlock()
	if open || !u.IsFile() {
		return b.path, open
	}
	return relative(f.base, u.FsPath())
}

// uriOf returns the URI of a path, in the client's spelling.
func (f *folder) uriOf(path string) uri.URI {
	f.mu.Lock()
	defer f.mu.Unlock()
	if u, ok := f.bufferAt(path); ok {
		return u
	}
	return uri.File(filepath.Join(f.base, filepath.FromSlash(path)))
}

// bufferAt finds the document open at path. A link can make that two documents.
func (f *folder) bufferAt(path string) (first uri.URI, ok bool) {
	for u, b := range f.buffers {
		if b.path == path && (!ok || u < first) {
			first, ok = u, true
		}
	}
	return first, ok
}

func (f *folder) setBuffer(d *doc) {
	if path, ok := f.pathOf(d.uri); ok {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.buffers[d.uri] = buffer{path, d.text.Bytes()}
		if f.indexer != nil {
			f.indexer.ws.SetBuffer(path, d.text.Bytes())
		}
	}
}

func (f *folder) dropBuffer(u uri.URI) {
	f.mu.Lock()
	defer f.mu.Unlock()
	b, ok := f.buffers[u]
	delete(f.buffers, u)
	if !ok || f.indexer == nil {
		return
	}
	if other, ok := f.bufferAt(b.path); ok {
		f.indexer.ws.SetBuffer(b.path, f.buffers[other].text)
	} else {
		f.indexer.ws.DropBuffer(b.path)
	}
}

func (f *folder) changedOnDisk(u uri.URI) {
	path, ok := f.pathOf(u)
	f.mu.Lock()
	x := f.indexer
	f.mu.Unlock()
	if ok && x != nil {
		x.touched(path)
	}
}

// dropSearches forgets the sparse search's hits, since files have changed.
func (f *folder) dropSearches() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.searcher.Invalidate()
}
