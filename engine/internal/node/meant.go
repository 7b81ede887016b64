package node

import "sextant/index"

// Meant returns a node that is known to be the one meant, as a match by its id.
func Meant(s *index.Snapshot, ref index.DefRef) Node {
	n := Of(s, ref)
	c := candidate{match: exactID, test: n.IsTest}
	n.Match, n.Score = c.match.String(), c.score()
	return n
}
