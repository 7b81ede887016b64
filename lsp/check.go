package lsp

import (
	"context"
	"maps"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// typingPause is how long a folder must go unedited before it is checked. It was chosen by
// eye, to be longer than the gap between two keys of a word.
const typingPause = 500 * time.Millisecond

const methodSettled = "sextant/settled"

// check publishes the diagnostics of a folder, and then tells the client that its views are
// worth refreshing. Any further change ends ctx, and nothing more is sent.
func (s *server) check(ctx context.Context, f *folder) {
	defer func() {
		if cause := recover(); cause != nil { // no request is waiting that could fail instead
			s.log.Printf("checking %s: panic: %v\n%s", f.dir, cause, debug.Stack())
		}
	}()
	st, isRunning := s.currentState()
	if !isRunning {
		return
	}
	c := st.client
	var files []fileDiagnostics
	if c.takesDiagnostics && slices.Contains(st.folders, f) {
		files = call{state: st, folder: f}.diagnoseQuietly(ctx)
	}
	for _, file := range s.shown.differences(f, files) {
		if ctx.Err() != nil {
			return
		}
		s.shown.record(f, file, func() {
			c.logError("publishing diagnostics", c.notify(c.ctx, protocol.MethodTextDocumentPublishDiagnostics, file))
		})
	}
	if c.takesSettled && ctx.Err() == nil {
		c.logError("telling of a pause", c.notify(c.ctx, methodSettled, struct {
			Folder uri.URI `json:"folder,omitzero"`
		}{f.uri}))
	}
}

// currentState returns the state that a request would get now.
func (s *server) currentState() (_ state, isRunning bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.noticeDeletions()
	return s.state, s.phase == running
}

// diagnoseQuietly returns the diagnostics of the call's folder, or none if they cannot be
// found. Nobody has asked, so what went wrong is only logged, and only once in a row.
func (c call) diagnoseQuietly(ctx context.Context) (files []fileDiagnostics) {
	var complaint string
	if result, err := c.diagnostics(ctx, commonArgs{}); err != nil {
		complaint = err.Error()
	} else {
		files, complaint = result.Files, strings.Join(result.Warnings, "; ")
	}
	if ctx.Err() == nil && complaint != c.folder.complaint {
		if c.folder.complaint = complaint; complaint != "" {
			c.client.log.Printf("checking %s: %q", c.folder.Root().Dir, complaint)
		}
	}
	return files
}

// shownDiagnostics remembers what the client has been sent, so that a check sends only what
// differs. It is safe for concurrent use, and its zero value is ready.
type shownDiagnostics struct {
	// sending is held from recording a file until it has been sent, so that the client ends
	// up with what is recorded. It is taken before mu.
	sending sync.Mutex
	// mu guards files. Typing takes it, so it is never held while the client is written to.
	mu    sync.Mutex
	files map[uri.URI]shownFile
}

type shownFile struct {
	// by is the folder that sent them. A file can pass to another as folders come and go.
	by *folder
	// diagnostics are nil if the client may no longer have them as they were sent.
	diagnostics []diagnostic
}

// distrust has a file's diagnostics sent again. Editors move them as a document is edited,
// and some drop them when it is closed.
func (s *shownDiagnostics) distrust(u uri.URI) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if file, ok := s.files[u]; ok {
		s.files[u] = shownFile{by: file.by}
	}
}

// differences returns what to send so that the client has, of a folder, just these files.
func (s *shownDiagnostics) differences(f *folder, files []fileDiagnostics) (changed []fileDiagnostics) {
	s.mu.Lock()
	gone := maps.Clone(s.files)
	s.mu.Unlock()
	for _, file := range files {
		if shown := gone[file.URI]; shown.by != f || !reflect.DeepEqual(shown.diagnostics, file.Diagnostics) {
			changed = append(changed, file)
		}
		delete(gone, file.URI)
	}
	for _, u := range slices.Sorted(maps.Keys(gone)) {
		if gone[u].by == f {
			changed = append(changed, fileDiagnostics{u, []diagnostic{}})
		}
	}
	return changed
}

// record notes a folder's diagnostics for a file, and calls send. It does neither if that
// would clear those of another folder, which has taken the file over meanwhile.
func (s *shownDiagnostics) record(f *folder, file fileDiagnostics, send func()) {
	s.sending.Lock()
	defer s.sending.Unlock()
	if s.replace(f, file) {
		send()
	}
}

func (s *shownDiagnostics) replace(f *folder, file fileDiagnostics) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case len(file.Diagnostics) > 0:
		if s.files == nil {
			s.files = map[uri.URI]shownFile{}
		}
		s.files[file.URI] = shownFile{f, file.Diagnostics}
	case s.files[file.URI].by == f:
		delete(s.files, file.URI)
	default:
		return false
	}
	return true
}
