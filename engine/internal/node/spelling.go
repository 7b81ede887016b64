package node

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"sextant/index"
	"sextant/index/lang"
)

// This file reads a reference as code or a document spells it. Its language is
// not known, so the conventions of every language apply.

// withoutArguments reduces a name as code spells it, such as "Map<K, V>.get(key)",
// to the name that was defined.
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
	return cmp.Or(string(name), reference)
}

// withoutCallMark reduces "select!" to the name of the macro, unless something is
// defined with the mark, as "save!" may be.
func (q *search) withoutCallMark(name string) string {
	for _, mark := range lang.AllConventions().CallMarks {
		if bare, marked := strings.CutSuffix(name, mark); marked && bare != "" {
			if parts := splitQualified(name); len(parts) == 0 || len(q.s.Defining(parts[len(parts)-1])) == 0 {
				return bare
			}
		}
	}
	return name
}

// withDots turns `App\User->save` into a dotted name. A path keeps its
// backslashes, since it has a dot or a slash.
func withDots(name string) string {
	c := lang.AllConventions()
	if strings.ContainsAny(name, "./") || namesOperator(name) {
		return name
	}
	for _, separator := range slices.Concat(c.PathSeparators, c.MemberOperators) {
		name = strings.ReplaceAll(strings.TrimPrefix(name, separator), separator, ".")
	}
	return name
}

const anyArity = -1

// cutArity splits "Cart.add/2" into a name and a number of arguments.
func cutArity(reference string) (name string, arity int) {
	for _, mark := range lang.AllConventions().ArityMarks {
		name, digits, _ := strings.Cut(reference, mark)
		if n, err := strconv.ParseUint(digits, 10, 8); err == nil && name != "" {
			return name, int(n)
		}
	}
	return reference, anyArity
}

// hasArity reports whether a Def takes as many arguments as the reference asks for, if it asks.
func (q *search) hasArity(ref index.DefRef) bool {
	if q.arity == anyArity {
		return true
	}
	if !q.s.Language(ref.File).Scoping.Overloads || !q.def(ref).Kind.IsFunc() {
		return false
	}
	for _, s := range lang.DecodeBody(q.s.Links(ref.File)).Signatures {
		if s.Def == ref.Def {
			return s.MinArgs <= q.arity && q.arity <= s.MaxArgs
		}
	}
	return q.arity == 0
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
			return nil // a suffix such as "#2" is part of an id, and not a separator
		}
	}
	return parts
}

// namesOperator reports whether a reference is like "Matrix::operator()", whose
// brackets are part of the name.
func namesOperator(reference string) bool {
	head, _, _ := strings.Cut(reference, "(")
	words := strings.FieldsFunc(head, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return slices.ContainsFunc(lang.AllConventions().OperatorKeywords, func(keyword string) bool {
		// In "operator.add(a, b)" it is the name of a module.
		return slices.Contains(words, keyword) && !strings.Contains(head, keyword+".")
	})
}

// withoutRoot drops a first part, such as "crate", that only says where a name starts.
func withoutRoot(dotted string) string {
	if first, rest, ok := strings.Cut(dotted, "."); ok && slices.Contains(lang.AllConventions().RootModules, first) {
		return rest
	}
	return dotted
}
