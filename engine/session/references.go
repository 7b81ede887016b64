package session

import (
	"context"
	"slices"

	"sextant/engine/answer"
	"sextant/engine/internal/definition"
	"sextant/engine/internal/node"
	"sextant/index"
	"sextant/index/lang"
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

// References returns the sites that name what the name under a cursor means. If none
// is certain it returns the first possible ones, so that live code does not look
// unused. It fails as [Session.NameAt] does, but waits for the index. [Listener.Warn] is
// told of a skipped file that spells the name.
func (s *Session) References(ctx context.Context, req ReferencesRequest) ([]answer.Site, error) {
	return respond(ctx, s, s.references, req)
}

func (s *Session) references(ctx context.Context, req ReferencesRequest) ([]answer.Site, error) {
	return withName(ctx, s.first(), wholeIndex, req.NameRequest, func(q *question, snapshot *index.Snapshot, name definition.Name) (sites []answer.Site, _ error) {
		targets, reader := req.targets(name), newSiteReader(snapshot)
		uses, err := node.References(q.ctx, snapshot, targets, maxPossible)
		if key := name.Key; key != nil && key.Providers == nil && (name.InText || !req.TextOnly) {
			uses = append(uses, node.KeyReferences(q.ctx, snapshot, key.Kind, key.Text)...)
		}
		for _, warning := range skippedUsers(q.ctx, snapshot, targets) {
			s.first().opts.Listener.Warn(warning) // a list of sites has no place for it
		}
		if req.Declaration {
			sites = reader.ofAll(targets)
		}
		declarations := sites
		for _, use := range uses {
			if reader.addText(&use); !slices.Contains(declarations, use) {
				sites = append(sites, use)
			}
		}
		return sites, err
	})
}

// Implementations returns the sites of the types or methods that implement,
// extend or override what the name under a cursor means, at any distance. Those of
// a message are its translations. It fails as [Session.NameAt] does, but waits for the index.
func (s *Session) Implementations(ctx context.Context, req UsesRequest) ([]answer.Site, error) {
	return respond(ctx, s, s.implementations, req)
}

func (s *Session) implementations(ctx context.Context, req UsesRequest) ([]answer.Site, error) {
	return withName(ctx, s.first(), wholeIndex, req.NameRequest, func(q *question, snapshot *index.Snapshot, name definition.Name) ([]answer.Site, error) {
		if name.Key != nil && name.Key.Kind == lang.Message {
			return newSiteReader(snapshot).ofAll(req.targets(name)), nil
		}
		found, err := node.Implementations(q.ctx, snapshot, req.targets(name))
		return newSiteReader(snapshot).ofAll(found), err
	})
}

// targets returns the definitions to ask about. It returns none if the name could
// equally mean several, since their uses could not be told apart in one list.
func (req UsesRequest) targets(name definition.Name) []index.DefRef {
	switch {
	case req.TextOnly && !name.InText:
		return nil
	case name.Key != nil && name.InText:
		return name.Key.Providers
	case name.Key != nil:
		return slices.Concat(name.Targets, name.Key.Providers)
	case name.Candidates != nil && len(name.Targets) > 1:
		return nil
	}
	return name.Targets
}
