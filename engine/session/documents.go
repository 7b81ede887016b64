package session

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"sextant/engine/answer"
	"sextant/engine/internal/definition"
	"sextant/engine/internal/node"
	"sextant/engine/internal/subject"
	"sextant/engine/internal/todo"
	"sextant/index"
	"sextant/index/lang"
)

// A Document is a text that an editor shows.
type Document struct {
	// Path is "" for a document that is no file of the workspace.
	Path string
	// Language may be zero, in which case the path and the text decide.
	Language Language
	// Text is what the editor shows. If that differs from the disk, it must have
	// been given to [Session.SetBuffer].
	Text []byte
}

// A Language is one of those that Sextant tells apart, or plain text.
type Language struct{ known *lang.Language }

// DetectLanguage returns the language of a file, by its name and its text.
func DetectLanguage(name string, text []byte) Language { return Language{lang.DetectText(name, text)} }

// EditorLanguage returns the language that editors know by an id, such as "typescriptreact".
func EditorLanguage(id string) Language { return Language{lang.ForEditorID(id)} }

// Name returns the language's name in the settings. It is "" for the zero Language.
func (l Language) Name() string {
	if l.known == nil {
		return ""
	}
	return l.known.Name
}

// IsNotebook reports whether files hold the output of their code as well as the code.
func (l Language) IsNotebook() bool { return l.known != nil && l.known.HoldsOutputs() }

// IsCompiled reports whether a compiler checks every name before the code runs.
func (l Language) IsCompiled() bool { return l.known != nil && l.known.IsCompiled() }

func (d Document) language() *lang.Language {
	if d.Language.known == nil {
		return lang.DetectText(d.Path, d.Text)
	}
	return d.Language.known
}

// Todos returns the goals that are written in the document, in order and with their
// secrets masked. It reads nothing but d.Text.
func (d Document) Todos() []answer.Todo { return gatedTodos(d, todo.Find(d.language(), d.Text)) }

// A NameRequest asks what the name under a cursor means.
type NameRequest struct {
	Document Document
	Offset   int
}

// NameAt finds the definition of the name under a cursor: in code, a comment, a
// string or prose. The document belongs to the first folder. A name outside code that
// this folder does not define is looked for in the others.
//
// While a first index is being built in the background, NameAt answers from the
// buffers alone. It fails with [ErrOutdated] if the session has another text for the
// document.
func (s *Session) NameAt(ctx context.Context, req NameRequest) (*answer.Name, error) {
	return respond(ctx, s, s.nameAt, req)
}

func (s *Session) nameAt(ctx context.Context, req NameRequest) (*answer.Name, error) {
	name, err := s.first().nameAt(ctx, req)
	if err != nil || !name.InText || len(name.Sites) > 0 {
		return name, err
	}
	req.Document = Document{Language: Language{req.Document.language()}, Text: req.Document.Text}
	for _, other := range s.members[1:] {
		if elsewhere, err := other.nameAt(ctx, req); err == nil {
			name.Sites = append(name.Sites, elsewhere.Sites...)
		} else if !errors.Is(err, ErrClosed) {
			return nil, err
		}
	}
	name.Sites = distinct(name.Sites, func(site answer.Site) string { return fmt.Sprint(s.fileKey(site.Folder, site.Path), ":", site.Offset) })
	return name, nil
}

func (m member) nameAt(ctx context.Context, req NameRequest) (*answer.Name, error) {
	return withName(ctx, m, indexSoFar, req, func(_ *question, snapshot *index.Snapshot, name definition.Name) (*answer.Name, error) {
		sites := newSiteReader(snapshot)
		return &answer.Name{
			Text: name.Text, Start: name.Start, End: name.End, InText: name.InText, Plain: name.Plain,
			Sites: sites.ofAll(name.Targets), Candidates: withoutRefs(name.Candidates), Value: sites.valueOf(name.Key),
		}, nil
	})
}

// A NodeAtRequest asks for the node that the name under a cursor means.
type NodeAtRequest struct {
	NameRequest
	// NodeRequest says how to choose among several. Its Reference is not read.
	NodeRequest
}

// NodeAt is [Session.FindNode] for the name under a cursor. The node is the one that
// [Session.NameAt] leads to, and the other nodes of that name are its alternatives. If
// that leads nowhere, the name is looked up as it is written. The result's Reference is
// "" if the cursor is on no name.
func (s *Session) NodeAt(ctx context.Context, req NodeAtRequest) (*answer.Lookup, error) {
	return respond(ctx, s, s.nodeAt, req)
}

func (s *Session) nodeAt(ctx context.Context, req NodeAtRequest) (*answer.Lookup, error) {
	meant, err := withName(ctx, s.first(), wholeIndex, req.NameRequest, func(_ *question, snapshot *index.Snapshot, name definition.Name) (*answer.Lookup, error) {
		meant := &answer.Lookup{Reference: name.Written(req.Document.Text), Alternatives: []answer.Node{}}
		sites := newSiteReader(snapshot)
		for _, n := range name.Nodes(snapshot) {
			n.Site = new(sites.of(n.Ref))
			meant.Alternatives = append(meant.Alternatives, n.Node)
		}
		return meant, nil
	})
	if err != nil || meant.Reference == "" {
		return meant, err
	}
	req.Reference = meant.Reference
	found, err := s.findNode(ctx, req.NodeRequest)
	if err == nil && len(meant.Alternatives) > 0 && req.Scope == "" {
		found.Prefer(meant.Alternatives)
	}
	return found, err
}

// withName calls then with the name under a cursor, and the snapshot that it
// belongs to.
func withName[T any](ctx context.Context, m member, n need, req NameRequest, then func(*question, *index.Snapshot, definition.Name) (T, error)) (none T, _ error) {
	doc := req.Document
	if req.Offset < 0 || req.Offset > len(doc.Text) {
		return none, badInput("offset", fmt.Errorf("offset %d is outside a text of %d bytes", req.Offset, len(doc.Text)))
	}
	language := doc.language()
	return ask(ctx, m, n, func(q *question) (T, error) {
		return read(q, func(snapshot *index.Snapshot) (T, error) {
			f, ok := snapshot.Lookup(doc.Path)
			if !ok {
				return then(q, snapshot, definition.InUnindexed(snapshot, language, doc.Text, req.Offset))
			}
			if indexed, err := snapshot.Text(f); err != nil || !bytes.Equal(indexed, language.Written(doc.Text)) {
				return none, ErrOutdated
			}
			return then(q, snapshot, definition.At(snapshot, f, doc.Text, req.Offset))
		})
	})
}

// A LandmarksRequest asks for the definitions in a file from which an editor can
// offer a jump.
type LandmarksRequest struct {
	Path string
	// Tests and Types say which of the two lists are wanted.
	Tests, Types bool
}

// Landmarks lists where an editor can offer a way to a test's subject, or to a
// type's tests and dependents. While a first index is being built in the
// background it lists nothing, and [Listener.Changed] says when to ask again.
func (s *Session) Landmarks(ctx context.Context, req LandmarksRequest) (answer.Landmarks, error) {
	return respond(ctx, s, s.landmarks, req)
}

func (s *Session) landmarks(ctx context.Context, req LandmarksRequest) (answer.Landmarks, error) {
	return ask(ctx, s.first(), indexSoFar, func(q *question) (answer.Landmarks, error) {
		if !q.indexed() || !req.Tests && !req.Types {
			return answer.Landmarks{}, nil
		}
		return read(q, func(snapshot *index.Snapshot) (marks answer.Landmarks, _ error) {
			f, ok := snapshot.Lookup(req.Path)
			if !ok || !snapshot.Language(f).IsCode() {
				return marks, nil
			}
			sites := newSiteReader(snapshot)
			if req.Tests {
				for _, test := range subject.OfTests(snapshot, f) {
					marks.Tests = append(marks.Tests, answer.Landmark{Site: sites.of(test.Test), Name: test.Name, Reference: test.Reference})
				}
			}
			for i, def := range snapshot.Defs(f) {
				if !req.Types || !def.Kind.IsType() || def.Parent >= 0 {
					continue
				}
				if n := node.Of(snapshot, index.DefRef{File: f, Def: i}); !n.IsTest {
					marks.Types = append(marks.Types, answer.Landmark{Site: sites.of(n.Ref), Name: n.Name, Reference: n.ID})
				}
			}
			return marks, nil
		})
	})
}
