package node

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"sextant/engine/config"
	"sextant/index"
)

// A Strategy says what to do when a reference matches several nodes.
type Strategy string

// The strategies. [Resolve] treats Interactive as PreferSource: asking, among
// [Result.Candidates], is up to the caller.
const (
	PreferSource Strategy = "prefer-source"
	Interactive  Strategy = "interactive"
	FirstMatch   Strategy = "first-match"
	Strict       Strategy = "strict"
)

// ParseStrategy checks a strategy's name. The empty name is PreferSource.
func ParseStrategy(name string) (Strategy, error) {
	if name != "" && !slices.Contains(config.Strategies, name) {
		return "", fmt.Errorf("unknown strategy %q: use one of %s", name, strings.Join(config.Strategies, ", "))
	}
	return cmp.Or(Strategy(name), PreferSource), nil
}

// Options adjust [Resolve]. The zero value gives the defaults.
type Options struct {
	Strategy Strategy
	// Scope is a folder, relative to the root, that holds all results.
	Scope string
	// ExactOnly leaves out suffix and fuzzy matches, and suggestions.
	ExactOnly bool
	// Limit is the most alternatives to list; 0 means 20.
	Limit int
}

const (
	defaultLimit     = 20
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

// A Result is the answer for one reference.
type Result struct {
	Reference string `json:"reference"`
	// Ambiguous says that more than one node has the best kind of match.
	Ambiguous bool `json:"ambiguous"`
	// Node is nil if nothing matched, or if Strict met an ambiguity.
	Node *Node `json:"node"`
	// Alternatives are the best of the other matches, best first.
	Alternatives []Node `json:"alternatives"`
	// Total counts all matches, Node included.
	Total int `json:"total"`
	// Suggestions are near names, when nothing matched.
	Suggestions []string `json:"suggestions,omitempty"`
}

// Matches returns the node, if there is one, and then its alternatives.
func (r *Result) Matches() []Node {
	if r.Node == nil {
		return slices.Clone(r.Alternatives)
	}
	return append([]Node{*r.Node}, r.Alternatives...)
}

// Candidates returns the listed nodes that have the best kind of match, best
// first: those that a user is asked to choose among.
func (r *Result) Candidates() []Node {
	matches := r.Matches()
	slices.SortFunc(matches, byScore)
	end := 0
	for end < len(matches) && matches[end].Match == matches[0].Match {
		end++
	}
	return matches[:end]
}

// Choose makes one of the matches the node, and the rest its alternatives.
func (r *Result) Choose(chosen Node) {
	r.Alternatives = slices.DeleteFunc(r.Matches(), func(n Node) bool { return n.ID == chosen.ID })
	slices.SortFunc(r.Alternatives, byScore)
	r.Node = &chosen
}

func byScore(a, b Node) int {
	return cmp.Or(cmp.Compare(b.Score, a.Score), strings.Compare(a.ID, b.ID))
}

// Resolve finds the node that a reference means. Finding nothing, or too much
// for Strict, is a result and not an error.
func Resolve(s *index.Snapshot, reference string, opts Options) (*Result, error) {
	if err := Check(reference); err != nil {
		return nil, err
	}
	limit := cmp.Or(max(opts.Limit, 0), defaultLimit)
	q := newSearch(s, opts, limit+1)
	q.run(strings.TrimSpace(reference))

	result := &Result{Reference: reference, Total: q.total, Alternatives: q.nodes(q.best)}
	result.Ambiguous = len(result.Candidates()) > 1
	switch {
	case q.total == 0:
		if !opts.ExactOnly {
			result.Suggestions = q.suggest(strings.TrimSpace(reference))
		}
	case opts.Strategy == FirstMatch:
		result.Choose(q.nodes(q.first)[0])
	case opts.Strategy != Strict || !result.Ambiguous:
		result.Choose(preferred(s, result.Alternatives, reference))
	}
	result.Alternatives = result.Alternatives[:min(limit, len(result.Alternatives))]
	return result, nil
}

// preferred returns the first of the best matches. But where a type is known by
// its full name, "Story" means the one at the top level before Admin::Story.
func preferred(s *index.Snapshot, best []Node, reference string) Node {
	if s.Language(best[0].Ref.File).Scoping.FullNames {
		for _, n := range best {
			if n.Score == best[0].Score && n.Ref.Def >= 0 && s.Defs(n.Ref.File)[n.Ref.Def].Qualified() == reference && n.Kind == best[0].Kind {
				return n
			}
		}
	}
	return best[0]
}
