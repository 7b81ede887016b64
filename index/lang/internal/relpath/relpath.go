// Package relpath handles paths as the index spells them: with slashes,
// relative to the root, and with "" for the root itself.
package relpath

import (
	"iter"
	"path"
	"strings"
)

// IsRelative reports whether an import starts with "." or "..", and so from the
// folder of its file.
func IsRelative(specifier string) bool {
	first, _, _ := strings.Cut(specifier, "/")
	return first == "." || first == ".."
}

// MatchStar matches s against a pattern with at most one star, and returns what
// the star stood for.
func MatchStar(pattern, s string) (star string, ok bool) {
	prefix, suffix, found := strings.Cut(pattern, "*")
	if !found {
		return "", pattern == s
	}
	if s, ok = strings.CutPrefix(s, prefix); ok {
		s, ok = strings.CutSuffix(s, suffix)
	}
	if !ok {
		return "", false
	}
	return s, true
}

// Stem returns the last segment of a path, without its extension.
func Stem(file string) string {
	base := path.Base(file)
	return strings.TrimSuffix(base, path.Ext(base))
}

// Dir returns the folder of a path, which is "" at the root.
func Dir(file string) string { return file[:max(strings.LastIndexByte(file, '/'), 0)] }

// Join is path.Join with "" for the root.
func Join(elements ...string) string {
	if joined := path.Join(elements...); joined != "." {
		return joined
	}
	return ""
}

// Ancestors yields a folder and those above it, ending with the root.
func Ancestors(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) && dir != "" {
			dir = Dir(dir)
		}
	}
}

// IsUnder reports whether a path is dir or lies below it.
func IsUnder(file, dir string) bool {
	rest, ok := strings.CutPrefix(file, dir)
	return ok && (dir == "" || rest == "" || rest[0] == '/')
}

// SharedDepth counts the leading folders that two paths have in common.
func SharedDepth(a, b string) int {
	depth := 0
	for i := 0; i < len(a) && i < len(b) && a[i] == b[i]; i++ {
		if a[i] == '/' {
			depth++
		}
	}
	return depth
}
