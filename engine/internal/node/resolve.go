package node

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/config"
	"sextant/index"
)

// ParseStrategy checks a strategy's name. The empty name is PreferSource.
func ParseStrategy(name string) (answer.Strategy, error) {
	if name != "" && !slices.Contains(config.Strategies, name) {
		return "", fmt.Errorf("unknown strategy %q: use one of %s", name, strings.Join(config.Strategies, ", "))
	}
	return cmp.Or(answer.Strategy(name), answer.PreferSource), nil
}

// Options adjust [Resolve]. The zero value gives the defaults.
type Options struct {
	Strategy answer.Strategy
	// Scope is a folder, relative to the root, that holds all results.
	Scope string
	// ExactOnly leaves out suffix and fuzzy matches, and suggestions.
	ExactOnly bool
	// Limit is the most alternatives to list; 0 means DefaultLimit.
	Limit int
}

const (
	// DefaultLimit is the number of alternatives that are listed unless more are asked for.
	DefaultLimit     = 20
	maxReferenceSize = 4096
)

// The errors of [Resolve].
var (
	ErrEmpty    = errors.New("the reference is empty")
	ErrTooLarge = fmt.Errorf("the reference is longer than %d bytes", maxReferenceSize)
)

// Check reports whether [Resolve] would refuse the reference.
func Check(reference string) error {
	switch {
	case strings.TrimSpace(reference) == "":
		return ErrEmpty
	case len(reference) > maxReferenceSize:
		return ErrTooLarge
	}
	return nil
}

// A Result is the answer for one reference. It also knows where each of its matches
// is in the snapshot.
type Result struct {
	answer.Lookup
	refs map[string]index.DefRef // by id
}

// WithRef returns one of the result's matches together with its Ref.
func (r *Result) WithRef(match answer.Node) Node { return Node{match, r.refs[match.ID]} }

// Nodes returns the matches together with their Refs, the chosen one first.
func (r *Result) Nodes() (nodes []Node) {
	for _, match := range r.Matches() {
		nodes = append(nodes, r.WithRef(match))
	}
	return nodes
}

// note records the Refs of some matches, and returns the matches without them.
func (r *Result) note(nodes []Node) []answer.Node {
	matches := make([]answer.Node, len(nodes))
	for i, n := range nodes {
		matches[i], r.refs[n.ID] = n.Node, n.Ref
	}
	return matches
}

// Resolve finds the node that a reference means. Finding nothing, or too much
// for Strict, is a result and not an error. Interactive acts as PreferSource here,
// since asking the user is up to the caller.
func Resolve(s *index.Snapshot, reference string, opts Options) (*Result, error) {
	if err := Check(reference); err != nil {
		return nil, err
	}
	limit := cmp.Or(max(opts.Limit, 0), DefaultLimit)
	q := newSearch(s, opts, limit+1)
	q.run(strings.TrimSpace(reference))

	best := q.nodes(q.best)
	result := &Result{answer.Lookup{Reference: reference, Strategy: opts.Strategy, Total: q.total}, map[string]index.DefRef{}}
	result.Alternatives = result.note(best)
	result.Ambiguous = len(result.Candidates()) > 1
	switch {
	case q.total == 0:
		if !opts.ExactOnly {
			result.Suggestions = q.suggest(strings.TrimSpace(reference))
		}
	case opts.Strategy == answer.FirstMatch:
		result.Choose(result.note(q.nodes(q.first))[0])
	case opts.Strategy != answer.Strict || !result.Ambiguous:
		result.Choose(q.preferred(best, reference).Node)
	}
	result.Alternatives = result.Alternatives[:min(limit, len(result.Alternatives))]
	return result, nil
}

// preferred returns the first of the best matches. But where a type is known by
// its full name, "Story" means the one at the top level before Admin::Story. And the
// providers of a key have an order of their own, such as GET before other methods.
func (q *search) preferred(best []Node, reference string) Node {
	if slices.Contains(q.providers, best[0].Ref) {
		for _, ref := range q.providers {
			if i := slices.IndexFunc(best, func(n Node) bool { return n.Ref == ref && n.Score == best[0].Score }); i >= 0 {
				return best[i]
			}
		}
	}
	if q.s.Language(best[0].Ref.File).Scoping.TypesAreNamespaces {
		for _, n := range best {
			if n.Score == best[0].Score && n.Ref.Def >= 0 && q.def(n.Ref).Qualified() == reference && n.Kind == best[0].Kind {
				return n
			}
		}
	}
	return best[0]
}
