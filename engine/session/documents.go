package session

import (
	"bytes"
	"context"
	"fmt"

	"sextant/engine/definition"
	"sextant/engine/node"
	"sextant/engine/subject"
	"sextant/index"
	"sextant/index/lang"
)

// A Document is a text that an editor shows.
type Document struct {
	// Path is "" for a document that is no file of the workspace.
	Path string
	// Language may be nil, in which case the path decides.
	Language *lang.Language
	// Text is what the editor shows. If that differs from the disk, it must have
	// been given to [Session.SetBuffer].
	Text []byte
}

// A NameRequest asks what the name under a cursor means.
type NameRequest struct {
	Document Document
	Offset   int
}

// A NameResult is the name under a cursor, and what it means.
type NameResult struct {
	definition.Name
	// Places are those of the name's targets.
	Places []Place
}

// NameAt finds the definition of the name under a cursor: in code, a comment, a
// string or prose. While a first index is being built in the background, it
// answers from the buffers alone. It fails with [ErrOutdated] if the session has
// another text for the document.
func (s *Session) NameAt(ctx context.Context, req NameRequest) (*NameResult, error) {
	return withName(ctx, s, indexSoFar, req, func(_ *question, snapshot *index.Snapshot, name definition.Name) (*NameResult, error) {
		return &NameResult{name, placesOf(snapshot, name.Targets)}, nil
	})
}

// withName calls then with the name under a cursor, and the snapshot that it
// belongs to.
func withName[T any](ctx context.Context, s *Session, n need, req NameRequest, then func(*question, *index.Snapshot, definition.Name) (T, error)) (none T, _ error) {
	doc := req.Document
	if req.Offset < 0 || req.Offset > len(doc.Text) {
		return none, badInput("offset", fmt.Errorf("offset %d is outside a text of %d bytes", req.Offset, len(doc.Text)))
	}
	if doc.Language == nil {
		doc.Language = lang.DetectText(doc.Path, doc.Text)
	}
	return ask(ctx, s, n, func(q *question) (T, error) {
		return read(q, func(snapshot *index.Snapshot) (T, error) {
			f, ok := snapshot.Lookup(doc.Path)
			if !ok {
				return then(q, snapshot, definition.InUnindexed(snapshot, doc.Language, doc.Text, req.Offset))
			}
			if indexed, err := snapshot.Text(f); err != nil || !bytes.Equal(indexed, doc.Language.Written(doc.Text)) {
				return none, ErrOutdated
			}
			return then(q, snapshot, definition.At(snapshot, f, doc.Text, req.Offset))
		})
	})
}

// A LandmarksRequest asks for the definitions in a file that lead somewhere else.
type LandmarksRequest struct {
	Path string
	// Tests and Types say which of the two lists are wanted.
	Tests, Types bool
}

// Landmarks are the definitions in a file that lead somewhere else.
type Landmarks struct {
	// Tests are the top-level tests whose subject is known.
	Tests []Landmark
	// Types are the top-level types that are not tests.
	Types []Landmark
}

// A Landmark is a definition, and the node that it leads to: a test's subject, or
// the type itself.
type Landmark struct {
	Place Place
	// Name is the node's name, and Reference finds it.
	Name, Reference string
}

// Landmarks lists where an editor can offer a way to a test's subject, or to a
// type's tests and dependents. While a first index is being built in the
// background it lists nothing, and [Listener.Changed] says when to ask again.
func (s *Session) Landmarks(ctx context.Context, req LandmarksRequest) (Landmarks, error) {
	return ask(ctx, s, indexSoFar, func(q *question) (Landmarks, error) {
		if !q.indexed() || !req.Tests && !req.Types {
			return Landmarks{}, nil
		}
		return read(q, func(snapshot *index.Snapshot) (marks Landmarks, _ error) {
			f, ok := snapshot.Lookup(req.Path)
			if !ok || !snapshot.Language(f).IsCode() {
				return marks, nil
			}
			placeOf := placesIn(snapshot)
			if req.Tests {
				for _, test := range subject.OfTests(snapshot, f) {
					marks.Tests = append(marks.Tests, Landmark{placeOf(test.Test), test.Name, test.Reference})
				}
			}
			for i, def := range snapshot.Defs(f) {
				if !req.Types || !def.Kind.IsType() || def.Parent >= 0 {
					continue
				}
				if n := node.Of(snapshot, index.DefRef{File: f, Def: i}); !n.IsTest {
					marks.Types = append(marks.Types, Landmark{placeOf(n.Ref), n.Name, n.ID})
				}
			}
			return marks, nil
		})
	})
}
