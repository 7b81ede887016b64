package lsp

import (
	"context"
	"fmt"
	"path/filepath"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"sextant/engine/config"
	"sextant/engine/goal"
	"sextant/engine/session"
	"sextant/index/files"
	"sextant/lsp/internal/document"
)

// A visit is a request about one document.
type visit struct {
	call
	doc *doc
	// path is "" if the document is no file of the folder.
	path string
	// features are the settings for the document's language.
	features config.Features
}

// visit begins a request about the document at u, which is read from disk if it is
// not open. It returns nil if there is no such document, or with an error.
func (st state) visit(ctx context.Context, u uri.URI) (*visit, error) {
	d, err := st.document(u)
	if err != nil {
		return nil, nil
	}
	f := st.folderFor(u)
	cfg, err := f.Settings(ctx)
	if err != nil {
		return nil, err
	}
	path, _ := f.pathOf(u)
	return &visit{call{st, f}, d, path, cfg.Editor.For(d.language.Name)}, nil
}

func (v *visit) nameAt(ctx context.Context, at protocol.Position) (*session.NameResult, error) {
	return v.folder.NameAt(ctx, v.cursor(at))
}

func (v *visit) cursor(at protocol.Position) session.NameRequest {
	return session.NameRequest{
		Document: session.Document{Path: v.path, Language: v.doc.language, Text: v.doc.text.Bytes()},
		Offset:   v.doc.text.Offset(at),
	}
}

// document returns the open document at u, or else the file.
func (st state) document(u uri.URI) (*doc, error) {
	if d, ok := st.docs[u]; ok {
		return d, nil
	}
	text, err := st.read(u)
	if err != nil {
		return nil, err
	}
	return newDoc(u, "", text), nil
}

// read returns the text of a document, or else of the file that u names.
func (st state) read(u uri.URI) (*document.Text, error) {
	if d, ok := st.docs[u]; ok {
		return d.text, nil
	}
	if !u.IsFile() {
		return nil, fmt.Errorf("%s is not open", u)
	}
	dir, name := filepath.Split(files.Physical(u.FsPath()))
	raw, reason := files.Read(files.Root{Dir: dir}, name, goal.MaxSize)
	if reason != "" {
		return nil, fmt.Errorf("cannot read %s: %s", u.FsPath(), reason)
	}
	text, err := files.Decode(raw)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", u.FsPath(), err)
	}
	return document.New(text, st.client.encoding), nil
}
