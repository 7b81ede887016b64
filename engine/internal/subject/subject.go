// Package subject finds what a test class or function is a test of.
package subject

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"sextant/engine/internal/node"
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
	// Reference is a text that the node resolver resolves to the subject. It is Name if
	// that finds the subject first, and otherwise the subject's id.
	Reference string
}

// OfTests returns the subjects of the top-level tests in a file, leaving out the tests
// whose subject is not known. It guesses names from each test's name, and looks them up
// first in the near files: the test's own file, the files that it tests, and those that
// it imports.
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
		for _, g := range guesses(stem) {
			n, ok := known[g.name]
			if !ok {
				n = find(s, f, near, g.name)
				known[g.name] = n
			}
			if n.ID != "" && g.isConvincing(n, slices.Contains(near, n.Ref.File)) {
				subjects = append(subjects, Subject{index.DefRef{File: f, Def: i}, n.Qualified(), referenceTo(s, n)})
				break
			}
		}
	}
	return subjects
}

// A guess is a name that a test may be named after.
type guess struct {
	name string
	// whole says that the name is all of the test's stem, and not only its start.
	whole bool
}

// isConvincing reports whether n, which has the guessed name, is likely to be the
// subject. A single word such as "run" can fit by chance, and so can the start of a
// test's name. So a definition outside the near files needs the whole stem, which
// must be several words or capitalised. In a near file, only a member that matches
// just the first word of the stem is refused.
func (g guess) isConvincing(n node.Node, near bool) bool {
	oneWord := !strings.ContainsFunc(g.name[1:], func(r rune) bool { return r == '_' || r == '.' || unicode.IsUpper(r) })
	if !near {
		return g.whole && (!oneWord || uncapitalise(g.name) != g.name)
	}
	return g.whole || !oneWord || !strings.Contains(n.Qualified(), ".")
}

// withoutAffixes returns the stem of a test's name, which is the name without a prefix
// or a suffix such as "test_" or "Tests". It reports whether there was one.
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

// guesses returns the names that a stem may stand for, the likeliest first. After the
// whole stem come ever shorter starts of it, because the last words of a test's name
// often describe the case, as in "refund_twice".
func guesses(stem string) []guess {
	all := []guess{{name: stem, whole: true}, {name: uncapitalise(stem), whole: true}}
	if owner, rest, ok := strings.Cut(stem, "_"); ok && uncapitalise(owner) != owner {
		method, _, _ := strings.Cut(rest, "_")
		// Go names the test of a method like TestServer_Close.
		all = append(all, guess{name: owner + "." + method}, guess{name: owner + "." + uncapitalise(method)})
	}
	for end := len(stem) - 1; end > 0; end-- {
		if stem[end] == '_' || 'A' <= stem[end] && stem[end] <= 'Z' && 'a' <= stem[end-1] && stem[end-1] <= 'z' {
			all = append(all, guess{name: stem[:end]}, guess{name: uncapitalise(stem[:end])})
		}
	}
	return all
}

func uncapitalise(name string) string {
	if name == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToLower(first)) + name[size:]
}

// find returns the type or function outside tests that has a name, or the zero Node. It
// prefers the near files, and in them a top-level definition to a member. Failing
// those, it takes a top-level definition in the test's language if there is only one.
func find(s *index.Snapshot, test index.FileID, near []index.FileID, name string) node.Node {
	var exact, members, elsewhere []index.DefRef
	for _, hit := range s.Defining(name[strings.LastIndexByte(name, '.')+1:]) {
		if hit.Test || s.Role(hit.File) == files.Test || !hit.Kind.IsType() && !hit.Kind.IsFunc() || hit.Kind == lang.Constructor {
			continue
		}
		isNear := slices.Contains(near, hit.File)
		if !isNear && (hit.Kind == lang.Method || s.Language(hit.File) != s.Language(test)) {
			continue
		}
		defs := s.Defs(hit.File)
		def := defs[hit.Def]
		switch {
		case def.Parent >= 0 && defs[def.Parent].Kind.IsFunc(): // it is local to a function, so no test can reach it
		case def.Name != name && def.Qualified() != name:
		case !isNear:
			if def.Owner == "" {
				elsewhere = append(elsewhere, hit.DefRef)
			}
		case def.Qualified() == name:
			exact = append(exact, hit.DefRef)
		default:
			members = append(members, hit.DefRef)
		}
	}
	byNearness := func(a, b index.DefRef) int {
		return cmp.Or(cmp.Compare(slices.Index(near, a.File), slices.Index(near, b.File)), cmp.Compare(a.Def, b.Def))
	}
	switch {
	case len(exact) > 0:
		return node.Of(s, slices.MinFunc(exact, byNearness))
	case len(members) > 0:
		return node.Of(s, slices.MinFunc(members, byNearness))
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
