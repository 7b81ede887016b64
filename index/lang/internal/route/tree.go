package route

import (
	"strings"

	"sextant/index/lang/internal/layer"
)

// A node is a place in the tree of the segments of paths.
type node struct {
	// literals are for the segments with no parameter. patterns are for those that have both
	// text and parameters, with a hole for each. order lists the keys of both.
	literals, patterns map[string]*node
	order, patterned   []string
	parameter          *node
	// routes end here, and rest take whatever follows.
	routes, rest []layer.Provided
}

func isLiteral(segment string) bool { return !strings.ContainsAny(segment, "{"+layer.Hole) }

// isPartlyKnown reports whether a segment of a request has both text and a hole.
func isPartlyKnown(segment string) bool {
	return !layer.IsWhole(segment) && strings.Trim(segment, layer.Hole) != ""
}

// maxOptional is how many parameters of a path may be left out, each of which doubles its forms.
// It was chosen by eye.
const maxOptional = 6

func (n *node) add(segments []string, p layer.Provided) {
	for i, segment := range segments {
		isLast := i == len(segments)-1
		if isLast && strings.HasPrefix(segment, "{") && strings.HasSuffix(segment, restMark+"}") {
			n.rest = append(n.rest, p)
			return
		}
		if strings.HasPrefix(segment, "{") && strings.HasSuffix(segment, optionalMark+"}") && strings.Count(p.Key, optionalMark) <= maxOptional {
			n.add(segments[i+1:], p)
		}
		n = n.child(braced().ReplaceAllLiteralString(segment, layer.Hole))
	}
	n.routes = append(n.routes, p)
}

func (n *node) child(segment string) *node {
	if strings.Trim(segment, layer.Hole) == "" {
		if n.parameter == nil {
			n.parameter = new(node)
		}
		return n.parameter
	}
	children, order := &n.literals, &n.order
	if !layer.IsWhole(segment) {
		children, order = &n.patterns, &n.patterned
	}
	if *children == nil {
		*children = map[string]*node{}
	}
	if (*children)[segment] == nil {
		(*children)[segment], *order = new(node), append(*order, segment)
	}
	return (*children)[segment]
}

// A search says which routes a walk down the tree accepts.
type search struct {
	request
	// style, if set, is that of the routes that count.
	style string
	// loose lets a hole of the request stand for text of a route too.
	loose bool
	// needsLiteral is set if a route must share a segment with the request. It is always so for
	// code, whose every picture and style sheet would otherwise lead to "/{page}".
	needsLiteral bool
	// hasLiteral says that it does, so far.
	hasLiteral bool
}

// maxLoose is how many texts a hole may stand for, beyond which it says nothing. It was chosen by eye.
const maxLoose = 40

// find returns the routes below n that fit some segments best. As in most frameworks, text
// wins over a parameter, from the left.
func (n *node) find(segments []string, s search) (found []layer.Provided) {
	if len(segments) == 0 {
		if found = s.accepted(n.routes); found == nil && len(s.segments) > 0 {
			found = s.accepted(n.rest)
		}
		return found
	}
	segment, below, shared := segments[0], segments[1:], s
	shared.hasLiteral = true
	if next := n.literals[segment]; next != nil {
		if found = next.find(below, shared); found != nil {
			return found
		}
	}
	for _, pattern := range n.patterned {
		if fits(pattern, segment) {
			found = append(found, n.patterns[pattern].find(below, shared)...)
		}
	}
	// A last segment such as "books{…}" may be a word and then a query, or more of the path.
	if found == nil && n.parameter != nil && (s.loose || len(below) > 0 || !isPartlyKnown(segment) || !strings.HasSuffix(segment, layer.Hole)) {
		found = n.parameter.find(below, s)
	}
	if s.loose && !layer.IsWhole(segment) && len(n.order) <= maxLoose && (s.hasLiteral || isPartlyKnown(segment)) {
		for _, text := range n.order {
			if fits(segment, text) {
				found = append(found, n.literals[text].find(below, shared)...)
			}
		}
	}
	// What starts with a hole may be meant for any of the routes here.
	if found == nil && (layer.IsWhole(segment) || len(n.order) == 0 || s.Path == "") {
		found = s.accepted(n.rest)
	}
	return found
}

func (s search) accepted(routes []layer.Provided) (found []layer.Provided) {
	if !s.hasLiteral && len(s.segments) > 0 && (s.needsLiteral || s.Path != "") {
		return nil
	}
	for _, p := range routes {
		if s.sees(p) && s.takes(p) && (s.style == "" || p.Style == s.style) {
			found = append(found, p)
		}
	}
	return found
}

// fits reports whether text is a pattern with something, or nothing, in each of its holes.
func fits(pattern, text string) bool {
	parts := strings.Split(pattern, layer.Hole)
	if len(parts) == 1 {
		return pattern == text
	}
	text, ok := strings.CutPrefix(text, parts[0])
	for _, part := range parts[1 : len(parts)-1] {
		if ok {
			_, text, ok = strings.Cut(text, part)
		}
	}
	return ok && strings.HasSuffix(text, parts[len(parts)-1])
}
