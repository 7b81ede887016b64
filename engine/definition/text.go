package definition

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"sextant/engine/node"
	"sextant/index"
	"sextant/index/graph"
	"sextant/index/lang"
)

// reach is how many bytes from the cursor a path or a qualified name may extend.
// It was chosen by eye, and keeps a very long line from being searched whole.
const reach = 300

var (
	pathLike = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\pL\pN_@+.\-/\\]*[\pL\pN_]`) })
	// qualifiers matches the "a.b::" at the end of a text.
	qualifiers = sync.OnceValue(func() *regexp.Regexp {
		c, separators := lang.AllConventions(), `\.`
		for _, separator := range slices.Concat(c.ScopeSeparators, c.DocSeparators) {
			separators += "|" + regexp.QuoteMeta(separator)
		}
		return regexp.MustCompile(`(?:[\pL\pN_$]+(?:` + separators + `))+$`)
	})
)

// scopeOf returns the files whose names f can use: first f itself, then its
// imports. A name in the first group hides the same name in the second.
func scopeOf(s *index.Snapshot, f index.FileID) [][]index.FileID {
	return [][]index.FileID{{f}, graph.Of(s).Imports(f)}
}

// inText resolves a word of prose as a path, a qualified name, or a bare name.
func inText(s *index.Snapshot, text []byte, name Name, scope [][]index.FileID) Name {
	name.InText = true
	if path, ok := pathAround(s, text, name); ok {
		return path
	}

	qualifier := string(qualifiers().Find(text[max(0, name.Start-reach):name.Start]))
	var candidates []node.Node
	if qualifier != "" {
		qualified := qualifier + name.Text
		if ref, ok := graph.Of(s).Module(qualified); ok {
			name.Targets = []index.DefRef{ref}
			return name
		}
		if candidates = exactly(s, qualified); len(candidates) > 0 {
			name.Text = qualified
		}
	}
	if len(candidates) == 0 {
		// After an unknown qualifier only a member will do: "order.refund" may be
		// a method of ours, but "json.dumps" is not our function dumps.
		candidates = slices.DeleteFunc(exactly(s, name.Text), func(n node.Node) bool { return qualifier != "" && !hasOwner(s, n) })
		name.Plain = qualifier == "" && isPlain(text, name)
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

// pathAround resolves the path, such as "auth/oauth.py", that holds the name.
func pathAround(s *index.Snapshot, text []byte, name Name) (Name, bool) {
	from := max(0, name.Start-reach)
	for _, m := range pathLike().FindAllIndex(text[from:min(len(text), name.End+reach)], -1) {
		start, end := from+m[0], from+m[1]
		if start > name.Start || end < name.End || !bytes.ContainsAny(text[start:end], `./\`) {
			continue
		}
		path := string(text[start:end])
		for strings.HasPrefix(path, "../") || strings.HasPrefix(path, "/") {
			_, path, _ = strings.Cut(path, "/")
		}
		// The resolver also reads "a/b" and "a.b" as modules. Only a file's own
		// name makes the whole token a path.
		found := slices.DeleteFunc(exactly(s, path), func(n node.Node) bool {
			return n.Ref.Def >= 0 || !strings.ContainsAny(path, `/\`) && n.Name != path
		})
		name = Name{Text: path, Start: start, End: end, InText: true}
		name.choose(found)
		return name, len(found) > 0
	}
	return name, false
}

// isPlain reports whether nothing marks a word as code: no capital, digit or
// underscore in it, and no quote or parenthesis after it.
func isPlain(text []byte, name Name) bool {
	return !strings.ContainsFunc(name.Text, func(r rune) bool { return !unicode.IsLower(r) }) &&
		(name.End == len(text) || !strings.ContainsRune("`(\"", rune(text[name.End])))
}
