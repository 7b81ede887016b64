package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"sync"

	"go.lsp.dev/uri"

	"sextant/engine/session"
	"sextant/lsp/internal/debounce"
)

// quietRescan is how many files a rescan may read without showing progress. Such a
// rescan ends before the editor could show a report.
const quietRescan = 100

// A folder is a workspace folder: its session, and the URIs by which the client
// knows its files.
type folder struct {
	*session.Session
	// uri and dir are the folder that the client named, which may lie below the
	// session's root. They are zero for the folder that stands in for none.
	uri uri.URI
	dir string

	news *news
	// check renews the folder's diagnostics.
	check *debounce.Task
	// complaint is why the last check was not complete, or "". Only check uses it.
	complaint string

	mu      sync.Mutex
	buffers map[uri.URI]buffer // the open documents that lie in the folder
}

// A buffer is the text of an open document, and its path in a folder.
type buffer struct {
	path    string
	text    []byte
	deleted bool // its file has been deleted, so the session is not given this text
}

// newFolder returns a folder that has no session yet.
func (s *server) newFolder(u uri.URI) *folder {
	f := &folder{uri: u, news: &news{client: s.state.client, folder: u}, buffers: map[uri.URI]buffer{}}
	f.check = debounce.New(s.ctx, typingPause, func(ctx context.Context) { s.check(ctx, f) })
	return f
}

// openFolder starts to index the workspace folder at u.
func (s *server) openFolder(u uri.URI) (_ *folder, err error) {
	if !u.IsFile() {
		return nil, fmt.Errorf("cannot index %s: it is not a folder on this machine", u)
	}
	f := s.newFolder(u)
	f.dir = filepath.Clean(u.FsPath())
	f.Session, err = session.Open(u.FsPath(), s.state.client.sessionOptions(f, &u, u.FsPath()))
	if errors.Is(err, session.ErrTooBroad) {
		return nil, fmt.Errorf("%w: open a project's folder instead", err)
	} else if err != nil {
		return nil, err
	}
	return f, nil
}

// openStandIn returns the folder to use when the client has no workspace folder. It
// indexes only the open documents under dir.
func (s *server) openStandIn(dir string) *folder {
	f := s.newFolder("")
	f.Session, _ = session.OpenEmpty(dir, s.state.client.sessionOptions(f, nil, dir)) // a watching session only warns of bad settings
	return f
}

// sessionOptions connects a folder's session to the client. The settings are asked for at
// scope, which is nil for those of no folder.
func (c *client) sessionOptions(f *folder, scope *uri.URI, dir string) session.Options {
	shown, activity := &progress{client: c}, "Indexing "+filepath.Base(dir)
	return session.Options{
		Watch:    true,
		Settings: func(ctx context.Context) json.RawMessage { return c.settings(ctx, scope) },
		Listener: session.Listener{
			Warn: c.warn,
			Log:  func(message string) { c.log.Print(message) },
			Progress: func(done, total int) {
				if total == 0 {
					shown.report(activity, 0, 0)
				} else if total > quietRescan {
					shown.report(fmt.Sprintf("%s: %d of %d files", activity, done, total), int64(done), int64(total))
				}
			},
			ProgressEnd: shown.end,
			Problems:    f.news.setProblems,
			Changed: func() {
				f.check.Soon()
				f.news.changed()
			},
		},
	}
}

func (f *folder) isStandIn() bool { return f.dir == "" }

// pathOf returns the path in the folder of a file's URI.
func (f *folder) pathOf(u uri.URI) (string, bool) {
	f.mu.Lock()
	b, open := f.buffers[u]
	f.mu.Unlock()
	if open || !u.IsFile() {
		return b.path, open
	}
	path, inside := f.Root().PathOf(u.FsPath())
	return path, inside && path != ""
}

// uriOf returns the URI of a path, in the client's spelling.
func (f *folder) uriOf(path string) uri.URI {
	f.mu.Lock()
	defer f.mu.Unlock()
	if u, ok := f.documentAt(path); ok {
		return u
	}
	return uri.File(f.Root().Abs(path))
}

// documentAt finds the document that is open at path. With symbolic links two documents
// can have the same path, and it then takes the first by URI. The caller holds f.mu.
func (f *folder) documentAt(path string) (first uri.URI, ok bool) {
	for u, b := range f.buffers {
		if b.path == path && (!ok || u < first) {
			first, ok = u, true
		}
	}
	return first, ok
}

func (f *folder) setDocument(d *doc) {
	if path, ok := f.pathOf(d.uri); ok {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.buffers[d.uri] = buffer{path: path, text: d.text.Bytes()}
		f.SetBuffer(path, d.text.Bytes())
		f.check.AfterPause()
	}
}

func (f *folder) setDeleted(u uri.URI, deleted bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	b, ok := f.buffers[u]
	if !ok || b.deleted == deleted {
		return
	}
	b.deleted = deleted
	f.buffers[u] = b
	if deleted {
		f.DropBuffer(b.path)
	} else {
		f.SetBuffer(b.path, b.text)
	}
}

func (f *folder) closeDocument(u uri.URI) {
	f.mu.Lock()
	defer f.mu.Unlock()
	b, ok := f.buffers[u]
	if !ok {
		return
	}
	delete(f.buffers, u)
	if other, ok := f.documentAt(b.path); ok && !f.buffers[other].deleted {
		f.SetBuffer(b.path, f.buffers[other].text)
	} else {
		f.DropBuffer(b.path)
	}
	f.check.AfterPause()
}
