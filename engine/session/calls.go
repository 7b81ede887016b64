package session

import (
	"context"

	"sextant/engine/answer"
	"sextant/engine/internal/definition"
	"sextant/engine/internal/node"
	"sextant/index"
)

// Callables returns what the name under a cursor means, if that can call or be called. It
// fails as [Session.NameAt] does, but waits for the index.
func (s *Session) Callables(ctx context.Context, req UsesRequest) ([]answer.Callable, error) {
	return respond(ctx, s, s.callables, req)
}

func (s *Session) callables(ctx context.Context, req UsesRequest) ([]answer.Callable, error) {
	return withName(ctx, s.first(), wholeIndex, req.NameRequest, func(_ *question, snapshot *index.Snapshot, name definition.Name) (found []answer.Callable, _ error) {
		sites := newSiteReader(snapshot)
		for _, target := range req.targets(name) {
			if node.IsCallable(snapshot, target) {
				found = append(found, sites.callable(node.Of(snapshot, target)))
			}
		}
		return found, nil
	})
}

// A CallsRequest asks for one level of a call hierarchy.
type CallsRequest struct {
	// ID is that of a node in the first folder.
	ID string
	// Incoming asks for its callers, rather than for what it calls.
	Incoming bool
}

// Calls returns the callers of a node or its callees, source before tests. A request and a
// route's dispatch count as calls. There are none for an id that no node has any longer.
func (s *Session) Calls(ctx context.Context, req CallsRequest) ([]answer.Call, error) {
	return respond(ctx, s, s.calls, req)
}

func (s *Session) calls(ctx context.Context, req CallsRequest) ([]answer.Call, error) {
	if err := node.Check(req.ID); err != nil {
		return nil, badInput("id", err)
	}
	return ask(ctx, s.first(), wholeIndex, func(q *question) ([]answer.Call, error) {
		return read(q, func(snapshot *index.Snapshot) (calls []answer.Call, _ error) {
			resolved, err := node.Resolve(snapshot, req.ID, node.Options{ExactOnly: true})
			if err != nil || resolved.Node == nil || resolved.Node.ID != req.ID {
				return nil, err
			}
			found, err := node.Calls(q.ctx, snapshot, resolved.WithRef(*resolved.Node).Ref, req.Incoming)
			sites := newSiteReader(snapshot)
			for _, call := range found {
				for i := range call.Sites {
					sites.addText(&call.Sites[i])
				}
				calls = append(calls, answer.Call{Callable: sites.callable(call.Node), Through: call.Through, Sites: call.Sites})
			}
			return calls, err
		})
	})
}

func (r *siteReader) callable(n node.Node) answer.Callable {
	c := answer.Callable{Node: n.Node, StartLine: 1, EndLine: 1}
	if c.Site = new(r.of(n.Ref)); !n.IsFile() {
		def := r.def(n.Ref)
		c.StartLine, c.EndLine = def.StartLine, def.EndLine
	}
	return c
}
