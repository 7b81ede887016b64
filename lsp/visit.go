package lsp

import (
	"context"
	"fmt"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"sextant/engine/config"
	"sextant/engine/session"
	"sextant/lsp/internal/document"
)

// A visit is a call that is about one document.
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
	c := st.callIn(u)
	cfg, err := c.folder.Settings(ctx) // first, since they say how a document is read
	if err != nil {
		return nil, err
	}
	d, err := st.document(u)
	if err != nil {
		return nil, nil
	}
	path, _ := c.folder.pathOf(u)
	return &visit{c, d, path, cfg.Editor.For(d.language.Name())}, nil
}

func (v *visit) cursor(at protocol.Position) session.NameRequest {
	return session.NameRequest{
		Document: session.Document{Path: v.path, Language: v.doc.language, Text: v.doc.text.Bytes()},
		Offset:   v.doc.text.Offset(at),
	}
}

// document returns the open document at u, or else the file.
func (st state) document(u uri.URI) (*doc, error) {
	d, isOpen := st.docs[u]
	if !isOpen {
		text, err := st.read(u)
		if err != nil {
			return nil, err
		}
		d = newDoc(u, "", text)
	}
	if u.IsFile() {
		if language, ok := st.folderFor(u).FormatOf(u.FsPath()).Language(); ok && language != d.language {
			return (&doc{uri: u, language: language, hadFile: d.hadFile}).with(d.text), nil
		}
	}
	return d, nil
}

// read returns the text of a document, or else of the file that u names.
func (st state) read(u uri.URI) (*document.Text, error) {
	if d, ok := st.docs[u]; ok {
		return d.text, nil
	}
	if !u.IsFile() {
		return nil, fmt.Errorf("%s is not open", u)
	} else if isMissing(u) {
		return nil, fmt.Errorf("%s has been deleted or moved", uri.Basename(u))
	}
	text, err := st.folderFor(u).FormatOf(u.FsPath()).ReadFile(u.FsPath())
	if err != nil {
		return nil, err
	}
	return document.New(text, st.client.encoding), nil
}
