package session

import (
	"context"
	"slices"

	"sextant/engine/definition"
	"sextant/engine/node"
	"sextant/index"
)

// A UsesRequest asks about the definition that the name under a cursor means.
type UsesRequest struct {
	NameRequest
	// TextOnly gives no answer for a name in code, only for one in a comment, a
	// string or a document.
	TextOnly bool
}

// A ReferencesRequest asks where a definition is named.
type ReferencesRequest struct {
	UsesRequest
	// Declaration puts the definition's own name first.
	Declaration bool
}

// References returns the places that name what the name under a cursor means. If
// none is certain it returns the first possible ones, lest live code look unused.
// It fails as [Session.NameAt] does, but waits for the index.
func (s *Session) References(ctx context.Context, req ReferencesRequest) ([]Place, error) {
	return withName(ctx, s, wholeIndex, req.NameRequest, func(q *question, snapshot *index.Snapshot, name definition.Name) (places []Place, _ error) {
		targets := req.targets(name)
		sites, err := node.References(q.ctx, snapshot, targets, maxPossible)
		if req.Declaration {
			places = placesOf(snapshot, targets)
		}
		declared, placeOf := len(places), sitesIn(snapshot)
		for _, site := range sites {
			if place := placeOf(site); !slices.Contains(places[:declared], place) {
				places = append(places, place)
			}
		}
		return places, err
	})
}

// Implementations returns the places of the types or methods that implement,
// extend or override what the name under a cursor means, at any distance. It fails
// as [Session.NameAt] does, but waits for the index.
func (s *Session) Implementations(ctx context.Context, req UsesRequest) ([]Place, error) {
	return withName(ctx, s, wholeIndex, req.NameRequest, func(q *question, snapshot *index.Snapshot, name definition.Name) ([]Place, error) {
		found, err := node.Implementations(q.ctx, snapshot, req.targets(name))
		return placesOf(snapshot, found), err
	})
}

// targets returns the definitions to ask about. Namesakes that tie give none,
// since their uses could not be told apart in one list.
func (req UsesRequest) targets(name definition.Name) []index.DefRef {
	if req.TextOnly && !name.InText || name.Candidates != nil && len(name.Targets) > 1 {
		return nil
	}
	return name.Targets
}
