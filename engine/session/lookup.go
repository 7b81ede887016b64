package session

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/internal/gate"
	"sextant/engine/internal/node"
	"sextant/index"
)

// A walk follows the graph from a node, in the snapshot in which the node was found. It is given
// the options with which that was.
type walk func(ctx context.Context, snapshot *index.Snapshot, from node.Node, opts node.Options) (*answer.Graph, error)

// lookUp resolves a reference. If it means a node and follow is not nil, the result
// has the graph that follow gives.
func (s *Session) lookUp(ctx context.Context, req NodeRequest, follow walk) (*answer.Dependencies, error) {
	_, strategyErr := node.ParseStrategy(string(req.Strategy))
	areas, scopeErr := s.areas(req.Scope)
	if err := cmp.Or(badInput("reference", node.Check(req.Reference)), badInput("strategy", strategyErr), checkCount("limit", req.Limit), scopeErr); err != nil {
		return nil, err
	}
	typed := req.Reference
	areas, req.Reference = s.routeReference(areas, typed)
	var result *answer.Dependencies
	var err error
	if len(areas) == 1 {
		result, err = areas[0].lookUp(ctx, req, follow)
	} else {
		result, err = s.lookUpAcross(ctx, areas, req, follow)
	}
	if err != nil {
		return nil, err
	}
	result.Found.Reference = typed
	return result, nil
}

// routeReference narrows a question to one area if its reference, such as
// "client/api.ts:12", starts with the name of a folder and a path in it. The path
// may follow the prefix of an id. It returns the reference without that name.
func (s *Session) routeReference(areas []area, reference string) ([]area, string) {
	fields := strings.SplitN(strings.TrimSpace(reference), ":", 3)
	for i, field := range fields[:min(len(fields), 2)] {
		members, path := s.route(field)
		at := slices.IndexFunc(areas, func(a area) bool { return a.name == members[0].name })
		if path != field && path != "" && at >= 0 {
			fields[i] = path
			return areas[at : at+1], strings.Join(fields, ":")
		}
	}
	return areas, reference
}

// lookUpAcross first settles which node is meant. It then asks that node's folder
// for its source and its graph.
func (s *Session) lookUpAcross(ctx context.Context, areas []area, req NodeRequest, follow walk) (*answer.Dependencies, error) {
	listing := req
	listing.Choose, listing.Source = nil, false
	parts, err := gather(areas, func(a area) (*answer.Lookup, error) {
		result, err := a.lookUp(ctx, listing, nil)
		if err != nil {
			return nil, err
		}
		listing.Strategy = result.Found.Strategy // the first folder's holds for all
		return result.Found, nil
	})
	if err != nil {
		return nil, err
	}
	found := s.mergeLookups(parts, req.limit())
	if chosen, err := req.askUser(ctx, found); err != nil {
		return nil, err
	} else if chosen != nil {
		found.Choose(*chosen)
		found.Chosen = true
	}
	if found.Node == nil || follow == nil && !req.Source {
		return &answer.Dependencies{Found: found}, nil
	}

	home := areas[slices.IndexFunc(areas, func(a area) bool { return a.name == found.Node.Folder })]
	result, err := home.lookUp(ctx, NodeRequest{Reference: found.Node.ID, Strategy: found.Strategy, Source: req.Source}, follow)
	if err != nil {
		return nil, err
	}
	if again := result.Found.Node; again == nil || !again.Is(*found.Node) {
		return nil, fmt.Errorf("%s changed while it was looked up: ask again", answer.InFolder(home.name, found.Node.Path))
	}
	if graph := result.Graph; graph != nil {
		graph.Node, graph.Nodes[0] = *found.Node, *found.Node // these say how the reference matched, not the id
	}
	found.Source = result.Found.Source
	for _, warning := range result.Found.Warnings {
		if !slices.ContainsFunc(found.Warnings, func(said string) bool { return strings.HasSuffix(said, warning) }) {
			found.Warnings = append(found.Warnings, warning)
		}
	}
	return &answer.Dependencies{Found: found, Graph: result.Graph}, nil
}

// lookUp resolves a reference in one area.
func (a area) lookUp(ctx context.Context, req NodeRequest, follow walk) (*answer.Dependencies, error) {
	return ask(ctx, a.member, wholeIndex, func(q *question) (*answer.Dependencies, error) {
		opts := node.Options{Strategy: cmp.Or(req.Strategy, answer.Strategy(q.cfg.Nodes.Strategy)), Scope: a.scope, Limit: req.limit()}
		chosenID, err := a.chosenID(q, req, opts)
		if err != nil {
			return nil, err
		}
		return read(q, func(snapshot *index.Snapshot) (*answer.Dependencies, error) {
			resolved, err := node.Resolve(snapshot, req.Reference, opts)
			if err != nil {
				return nil, err
			}
			found := new(resolved.Lookup) // a copy, which does not keep the Refs alive
			if i := slices.IndexFunc(found.Matches(), func(n answer.Node) bool { return n.ID == chosenID }); i >= 0 {
				found.Choose(found.Matches()[i])
				found.Chosen = true
			}
			sites := newSiteReader(snapshot)
			for i, n := range found.Alternatives {
				found.Alternatives[i].Site = new(sites.of(resolved.WithRef(n).Ref))
			}
			result := &answer.Dependencies{Found: found}
			if found.Node != nil {
				n := resolved.WithRef(*found.Node)
				found.Node.Site = new(sites.of(n.Ref))
				if req.Source {
					found.Source, err = node.SourceOf(snapshot, n)
				}
				if follow != nil && err == nil {
					result.Graph, err = follow(q.ctx, snapshot, n, opts)
				}
			}
			if req.OrOccurrences && err == nil && !slices.ContainsFunc(found.Matches(), answer.Node.IsExact) {
				found.Occurrences, err = node.FindOccurrences(q.ctx, snapshot, req.Reference, a.scope)
			}
			if err != nil {
				return nil, err
			}
			warnOfSkipped(q.ctx, snapshot, result, a.scope)
			return result, nil
		})
	})
}

// chosenID returns the id of the node that the user picks, or "" if the user is not
// asked. No snapshot is held meanwhile, since the user may take long.
func (a area) chosenID(q *question, req NodeRequest, opts node.Options) (string, error) {
	if opts.Strategy != answer.Interactive || req.Choose == nil {
		return "", nil
	}
	found, err := read(q, func(snapshot *index.Snapshot) (*answer.Lookup, error) {
		resolved, err := node.Resolve(snapshot, req.Reference, opts)
		if err != nil {
			return nil, err
		}
		return &resolved.Lookup, nil
	})
	if err != nil {
		return "", err
	}
	nameFolder(reflect.ValueOf(found), a.name)
	chosen, err := req.askUser(q.ctx, found)
	if chosen == nil {
		return "", err
	}
	return chosen.ID, nil
}

// askUser returns the candidate that the user picks. It returns nil if the strategy is
// not interactive, nothing is ambiguous, or there is nobody to ask.
func (req NodeRequest) askUser(ctx context.Context, found *answer.Lookup) (*answer.Node, error) {
	if found.Strategy != answer.Interactive || !found.Ambiguous || req.Choose == nil {
		return nil, nil
	}
	candidates := found.Candidates()
	shown := slices.Clone(candidates)
	gate.Of(ctx).Pass(&shown)
	picked, err := req.Choose(shown)
	if err != nil {
		return nil, err
	}
	if picked < 0 || picked >= len(candidates) {
		return nil, badInput("choose", fmt.Errorf("choose returned %d, but there are %d candidates", picked, len(candidates)))
	}
	return &candidates[picked], nil
}

// limit returns the most alternatives to list.
func (req NodeRequest) limit() int { return limitOr(node.DefaultLimit, req.Limit) }
