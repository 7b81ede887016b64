package lsp

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"strings"
	"sync"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"sextant/engine/answer"
	"sextant/engine/session"
	"sextant/lsp/internal/document"
)

// A doc is one version of an open document.
type doc struct {
	uri      uri.URI
	language session.Language
	text     *document.Text
	goals    func() []answer.Todo // found once, when first wanted
	// quote gives a range of the text with its secrets masked. No reply may hold text that
	// was taken from the document in another way.
	quote func(start, end int) string
	// hadFile says that the file was on disk when the document was last opened, changed or saved.
	hadFile bool
}

func newDoc(u uri.URI, id protocol.LanguageKind, text *document.Text) *doc {
	language := session.DetectLanguage(uri.Basename(u), text.Bytes())
	// A cell has the name of its notebook, but holds only code.
	if !u.IsFile() && (uri.Extname(u) == "" || language.IsNotebook()) {
		language = session.EditorLanguage(string(id))
	}
	return (&doc{uri: u, language: language}).with(text)
}

// with returns the version of d that has the given text.
func (d *doc) with(text *document.Text) *doc {
	// The path says how secrets are written in the file, and whether it is withheld. It is the
	// whole path, since a folder such as ".aws" may lie above the workspace.
	whole := session.Document{Path: strings.TrimPrefix(d.uri.Path(), "/"), Language: d.language, Text: text.Bytes()}
	return &doc{uri: d.uri, language: d.language, text: text, goals: sync.OnceValue(whole.Todos), quote: whole.Quoter()}
}

func (s *server) didOpen(params *protocol.DidOpenTextDocumentParams) error {
	item := params.TextDocument
	if item.URI.IsZero() {
		return errors.New("the document has no URI")
	}
	s.update(newDoc(item.URI, item.LanguageID, document.New([]byte(item.Text), s.state.client.encoding)))
	if f := s.state.folders[0]; f.isStandIn() && f.Root().Dir != s.commonDir() {
		s.setFolders(nil)
	}
	return nil
}

type didChangeParams struct {
	TextDocument   protocol.TextDocumentIdentifier `json:"textDocument"`
	ContentChanges []document.Change               `json:"contentChanges"`
}

func (s *server) didChange(params *didChangeParams) error {
	old, ok := s.state.docs[params.TextDocument.URI]
	if !ok {
		return fmt.Errorf("%s is not open", params.TextDocument.URI)
	}
	text, err := old.text.Apply(params.ContentChanges)
	s.update(old.with(text))
	if err != nil {
		return fmt.Errorf("%s: %w", old.uri, err)
	}
	return nil
}

// update gives a document's text to every folder, since folders can overlap.
func (s *server) update(d *doc) {
	d.hadFile = d.uri.IsFile() && !isMissing(d.uri)
	docs := map[uri.URI]*doc{}
	maps.Copy(docs, s.state.docs)
	docs[d.uri] = d
	s.state.docs = docs
	s.shown.distrust(d.uri)
	for _, f := range s.state.folders {
		f.setDocument(d)
	}
}

func (s *server) didSave(params *protocol.DidSaveTextDocumentParams) error {
	if d, ok := s.state.docs[params.TextDocument.URI]; ok && !d.hadFile {
		s.update(d.with(d.text))
	}
	s.changedOnDisk(params.TextDocument.URI)
	return nil
}

// noticeDeletions takes out of the index the documents whose files were deleted, and
// which an editor keeps open all the same. Editing one, or restoring it, puts it back.
func (s *server) noticeDeletions() {
	for u, d := range s.state.docs {
		if d.hadFile {
			deleted := isMissing(u)
			for _, f := range s.state.folders {
				f.setDeleted(u, deleted)
			}
		}
	}
}

func isMissing(file uri.URI) bool {
	_, err := os.Stat(file.FsPath())
	return errors.Is(err, fs.ErrNotExist)
}

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) error {
	u := params.TextDocument.URI
	if _, ok := s.state.docs[u]; !ok {
		return fmt.Errorf("%s is not open", u)
	}
	s.state.docs = maps.Clone(s.state.docs)
	delete(s.state.docs, u)
	s.shown.distrust(u)
	for _, f := range s.state.folders {
		f.closeDocument(u)
	}
	return nil
}

func (s *server) didChangeWatchedFiles(params *protocol.DidChangeWatchedFilesParams) error {
	for _, change := range params.Changes {
		s.changedOnDisk(change.URI)
	}
	return nil
}

// changedOnDisk tells the sessions at once that a file has changed, because the next
// request may arrive before the watcher notices.
func (s *server) changedOnDisk(u uri.URI) {
	for _, f := range s.state.folders {
		if path, ok := f.pathOf(u); ok {
			f.ChangedOnDisk(path)
			f.check.Soon()
		}
	}
}
