package definition

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"sextant/engine/internal/node"
	"sextant/index"
	"sextant/index/graph"
)

var pathLike = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\pL\pN_@+.\-/\\]*[\pL\pN_]`) })

// scopeOf returns the files whose names f can use: first f itself, then its
// imports. A name in the first group hides the same name in the second.
func scopeOf(s *index.Snapshot, f index.FileID) [][]index.FileID {
	return [][]index.FileID{{f}, graph.Of(s).Imports(f)}
}

// inText resolves a word in a comment, a string or a document. It tries it as part of a
// path, then as a qualified name, and then as a bare name.
func inText(s *index.Snapshot, text []byte, name Name, scope [][]index.FileID) Name {
	name.InText = true
	if path, ok := pathAround(s, text, name); ok {
		return path
	}

	readings := readingsOf(text, name.Start, name.End)
	candidates := name.readQualified(s, readings)
	if len(name.Targets) > 0 {
		return name
	} else if len(candidates) == 0 {
		candidates = name.readBare(s, text, readings)
	}
	for _, near := range scope {
		inScope := slices.DeleteFunc(slices.Clone(candidates), func(n node.Node) bool { return !slices.Contains(near, n.Ref.File) })
		if len(inScope) > 0 {
			candidates = inScope
			break
		}
	}
	name.choose(candidates)
	return name
}

// readQualified takes the first reading that means something together with its qualifier.
// It returns the candidates, or sets the target if the graph knows it as a module.
func (n *Name) readQualified(s *index.Snapshot, readings []reading) []node.Node {
	for _, r := range readings {
		if r.qualifier == "" {
			continue
		}
		qualified := r.qualifier + r.name
		if ref, ok := graph.Of(s).Module(qualified); ok {
			n.Text, n.Start, n.End, n.Targets = r.name, r.start, r.end, []index.DefRef{ref}
			return nil
		}
		if candidates := resolveExactly(s, qualified); len(candidates) > 0 {
			n.Text, n.Start, n.End = qualified, r.start, r.end
			return candidates
		}
	}
	return nil
}

// readBare takes the first reading whose own name is defined, and returns the candidates.
func (n *Name) readBare(s *index.Snapshot, text []byte, readings []reading) []node.Node {
	for _, r := range readings {
		candidates := resolveExactly(s, r.name)
		if n.Plain = r.qualifier == "" && isPlain(text, r); n.Plain { // nearly every noun is some field's name
			candidates = slices.DeleteFunc(candidates, node.Node.IsField)
		} else if r.qualifier != "" {
			candidates = membersAfter(r.qualifier, candidates)
		}
		if len(candidates) > 0 {
			n.Text, n.Start, n.End = r.name, r.start, r.end
			return candidates
		}
	}
	return nil
}

// membersAfter keeps the candidates that may follow an unknown qualifier. Only a member
// can: "order.refund" may be a method in the workspace, but "json.dumps" is not its
// function dumps. If the qualifier is named after a type that has such a member, as
// "order" is after Order, only that one is kept.
func membersAfter(qualifier string, candidates []node.Node) []node.Node {
	lastName := func(qualified string) string {
		names := strings.FieldsFunc(qualified, func(r rune) bool { return !isInWord(r) })
		if len(names) == 0 {
			return ""
		}
		return strings.ToLower(strings.ReplaceAll(names[len(names)-1], "_", ""))
	}
	members := slices.DeleteFunc(candidates, func(n node.Node) bool { return !hasOwner(n) })
	ofOtherType := func(n node.Node) bool { return n.IsTest || lastName(n.Owner) != lastName(qualifier) }
	if own := slices.DeleteFunc(slices.Clone(members), ofOtherType); len(own) > 0 {
		return own
	}
	return members
}

// pathAround resolves the path, such as "auth/oauth.py", that holds the name.
func pathAround(s *index.Snapshot, text []byte, name Name) (Name, bool) {
	from := max(0, name.Start-maxExtent)
	for _, m := range pathLike().FindAllIndex(text[from:min(len(text), name.End+maxExtent)], -1) {
		start, end := from+m[0], from+m[1]
		if start > name.Start || end < name.End || !bytes.ContainsAny(text[start:end], `./\`) {
			continue
		}
		found := filesAt(s, text[start:end])
		if from, to := withoutEmphasis(text, start, end); len(found) == 0 && from < to && to-from < end-start {
			start, end, found = from, to, filesAt(s, text[from:to])
		}
		name = Name{Text: fromRoot(text[start:end]), Start: start, End: end, InText: true}
		name.choose(found)
		return name, len(found) > 0
	}
	return name, false
}

// fromRoot drops the start of a path that leads out of the workspace.
func fromRoot(written []byte) string {
	path := string(written)
	for strings.HasPrefix(path, "../") || strings.HasPrefix(path, "/") {
		_, path, _ = strings.Cut(path, "/")
	}
	return path
}

// filesAt returns the files that a path may mean. The resolver also takes "a.b" for a
// module or a member, so a token with no slash must be a file's own name, such as "oauth.py".
func filesAt(s *index.Snapshot, written []byte) []node.Node {
	path := fromRoot(written)
	return slices.DeleteFunc(resolveExactly(s, path), func(n node.Node) bool {
		return n.Ref.Def >= 0 || !strings.ContainsAny(path, `/\`) && n.Name != path
	})
}

// isPlain reports whether nothing marks a word as code: no capital, digit or
// underscore in it, and no quote or parenthesis after it.
func isPlain(text []byte, r reading) bool {
	return !strings.ContainsFunc(r.name, func(r rune) bool { return !unicode.IsLower(r) }) &&
		(r.end == len(text) || !strings.ContainsRune("`(\"", rune(text[r.end])))
}
