// Package subject finds what a test class or function is a test of.
package subject

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"sextant/engine/node"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/graph"
	"sextant/index/lang"
)

// A Subject is the definition in source that a test is named after.
type Subject struct {
	Test index.DefRef
	// Name is the subject's name, such as "PayoutService".
	Name string
	// Reference resolves to the subject: it is Name where that is enough.
	Reference string
}

// OfTests returns the subjects of the top-level tests in a file, where they are
// known. The test's name gives guesses, and the files near the test (itself, its
// subjects and its imports) choose among the definitions of those names.
func OfTests(s *index.Snapshot, f index.FileID) []Subject {
	var subjects []Subject
	var near []index.FileID
	known := map[string]node.Node{} // many tests share a subject
	defs, inTestFile := s.Defs(f), s.Role(f) == files.Test
	for i, def := range defs {
		if !inTestFile && !def.Test || def.Owner != "" || !def.Kind.IsType() && !def.Kind.IsFunc() {
			continue
		}
		stem, ok := withoutAffixes(def.Name)
		if !ok && !def.Test {
			continue
		}
		if near == nil {
			g := graph.Of(s)
			near = slices.Concat([]index.FileID{f}, g.Subjects(f), g.Imports(f))
		}
		for nth, name := range guesses(stem) {
			n, ok := known[name]
			if !ok {
				n = find(s, f, near, name)
				known[name] = n
			}
			if n.ID != "" && convincing(n, name, nth < wholeGuesses, slices.Contains(near, n.Ref.File)) {
				subjects = append(subjects, Subject{index.DefRef{File: f, Def: i}, n.Qualified(), referenceTo(s, n)})
				break
			}
		}
	}
	return subjects
}

// convincing reports whether a guess at a name is evidence enough for n. A
// single word such as "run" fits by chance, and so does part of a test's name.
// whole says that the guess keeps the whole stem, and near that n is in a near file.
func convincing(n node.Node, guess string, whole, near bool) bool {
	oneWord := !strings.ContainsFunc(guess[1:], func(r rune) bool { return r == '_' || r == '.' || unicode.IsUpper(r) })
	if !near {
		return whole && (!oneWord || uncapitalise(guess) != guess)
	}
	return whole || !oneWord || !strings.Contains(n.Qualified(), ".")
}

// withoutAffixes strips what marks a name as a test's, and reports whether
// anything did.
func withoutAffixes(name string) (string, bool) {
	for _, prefix := range lang.AllConventions().TestPrefixes {
		rest, ok := strings.CutPrefix(name, prefix)
		if next, _ := utf8.DecodeRuneInString(rest); ok && rest != "" && !unicode.IsLower(next) {
			return strings.TrimLeft(rest, "_"), true
		}
	}
	for _, suffix := range lang.AllConventions().TestSuffixes {
		if rest, ok := strings.CutSuffix(name, suffix); ok && rest != "" {
			return rest, true
		}
	}
	return name, false
}

// wholeGuesses is how many of the first guesses keep the whole stem.
const wholeGuesses = 2

// guesses returns the names that a stem may stand for, longest first. The first
// two are the whole stem; the rest drop the words that describe the case.
func guesses(stem string) []string {
	names := []string{stem, uncapitalise(stem)}
	if owner, rest, ok := strings.Cut(stem, "_"); ok && uncapitalise(owner) != owner {
		method, _, _ := strings.Cut(rest, "_")
		names = append(names, owner+"."+method, owner+"."+uncapitalise(method)) // Go's TestServer_Close
	}
	for end := len(stem) - 1; end > 0; end-- {
		if stem[end] == '_' || 'A' <= stem[end] && stem[end] <= 'Z' && 'a' <= stem[end-1] && stem[end-1] <= 'z' {
			names = append(names, stem[:end], uncapitalise(stem[:end]))
		}
	}
	return names
}

func uncapitalise(name string) string {
	if name == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToLower(first)) + name[size:]
}

// find returns the type or function in source with that name: one in a near
// file, or else the only one in the test's language that is not a member.
func find(s *index.Snapshot, test index.FileID, near []index.FileID, name string) node.Node {
	var elsewhere []index.DefRef
	// A rank is an index into near, and the lowest wins. This one is beyond them all.
	best, bestRank := index.DefRef{}, 2*len(near)
	for _, hit := range s.Defining(name[strings.LastIndexByte(name, '.')+1:]) {
		if hit.Test || s.Role(hit.File) == files.Test || !hit.Kind.IsType() && !hit.Kind.IsFunc() || hit.Kind == lang.Constructor {
			continue
		}
		rank := slices.Index(near, hit.File)
		if rank < 0 && (hit.Kind == lang.Method || s.Language(hit.File) != s.Language(test)) {
			continue
		}
		defs := s.Defs(hit.File)
		def := defs[hit.Def]
		switch {
		case def.Parent >= 0 && defs[def.Parent].Kind.IsFunc(): // no test can reach it
		case def.Name != name && def.Qualified() != name:
		case rank < 0:
			if def.Owner == "" {
				elsewhere = append(elsewhere, hit.DefRef)
			}
		default:
			if def.Qualified() != name {
				rank += len(near) // a member comes after every top-level name
			}
			if rank < bestRank || rank == bestRank && hit.Def < best.Def {
				best, bestRank = hit.DefRef, rank
			}
		}
	}
	switch {
	case bestRank < 2*len(near):
		return node.Of(s, best)
	case len(elsewhere) == 1:
		return node.Of(s, elsewhere[0])
	}
	return node.Node{}
}

// referenceTo returns the qualified name of n if that resolves to it, and
// otherwise its id.
func referenceTo(s *index.Snapshot, n node.Node) string {
	found, err := node.Resolve(s, n.Qualified(), node.Options{ExactOnly: true, Limit: 1})
	if err == nil && found.Node != nil && found.Node.ID == n.ID {
		return n.Qualified()
	}
	return n.ID
}
