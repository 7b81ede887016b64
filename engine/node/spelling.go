package node

import (
	"cmp"
	"slices"
	"strings"

	"sextant/index/lang"
)

// This file reads a reference as code or a document spells it. Its language is
// not known, so the conventions of every language apply.

// withoutArguments reduces a name as code spells it, such as "Map<K, V>.get(key)"
// or "select!", to the name that was defined.
func withoutArguments(reference string) string {
	if namesOperator(reference) {
		return reference
	}
	var name []rune
	depth := 0
	for _, r := range reference {
		switch {
		// A bracket that opens a part, as in Go's "(*T).m", holds the name.
		case strings.ContainsRune("(<[", r) && len(name) > 0 && name[len(name)-1] != '.':
			depth++
		case strings.ContainsRune(")>]", r) && depth > 0:
			depth--
		case depth == 0:
			name = append(name, r)
		}
	}
	bare := string(name)
	for _, mark := range lang.AllConventions().CallMarks {
		bare = strings.TrimSuffix(bare, mark)
	}
	return cmp.Or(bare, reference)
}

// splitQualified splits "a.b", "a::b", "A#b" and Go's "(*A).b" alike: at every
// character of a separator. It returns nothing for a path.
func splitQualified(reference string) []string {
	if strings.ContainsAny(reference, `/\`) {
		return nil
	}
	c := lang.AllConventions()
	separators := "." + strings.Join(c.ScopeSeparators, "") + strings.Join(c.DocSeparators, "")
	if !namesOperator(reference) {
		separators += strings.Join(c.NameDecorations, "")
	}
	parts := strings.FieldsFunc(reference, func(r rune) bool { return strings.ContainsRune(separators, r) })
	for i := 1; i < len(parts); i++ {
		if strings.Contains(reference, "#"+parts[i]) && strings.Trim(parts[i], "0123456789") == "" {
			return nil // "#2" belongs to ids
		}
	}
	return parts
}

// namesOperator reports whether a reference is like "Matrix::operator()", whose
// brackets are part of the name.
func namesOperator(reference string) bool {
	return slices.ContainsFunc(lang.AllConventions().OperatorKeywords, func(keyword string) bool { return strings.Contains(reference, keyword) })
}

// withoutRoot drops a first part, such as "crate", that only says where a name starts.
func withoutRoot(dotted string) string {
	if first, rest, ok := strings.Cut(dotted, "."); ok && slices.Contains(lang.AllConventions().RootModules, first) {
		return rest
	}
	return dotted
}
