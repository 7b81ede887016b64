package node

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"sextant/index"
	"sextant/index/graph"
	"sextant/index/lang"
)

// withoutArguments reduces a name as code spells it, such as "Map<K, V>.get(key)"
// or "select!", to the name that was defined.
func withoutArguments(reference string) string {
	if strings.Contains(reference, "operator") {
		return reference // whose brackets are its name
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
	return cmp.Or(strings.TrimSuffix(string(name), "!"), reference)
}

// splitQualified splits "a.b", "a::b", "A#b" and Go's "(*A).b" alike. It
// returns nothing for a path.
func splitQualified(reference string) []string {
	if strings.ContainsAny(reference, `/\`) {
		return nil
	}
	separators := ".:#(*)"
	if strings.Contains(reference, "operator") {
		separators = ".:#"
	}
	parts := strings.FieldsFunc(reference, func(r rune) bool { return strings.ContainsRune(separators, r) })
	for i := 1; i < len(parts); i++ {
		if strings.Contains(reference, "#"+parts[i]) && strings.Trim(parts[i], "0123456789") == "" {
			return nil // "#2" belongs to ids
		}
	}
	return parts
}

// matchQualified finds the definitions that fit a name of several parts.
// asPath is the reference read as a path, which "oauth.py" also is.
func (q *search) matchQualified(parts []string, asPath string) {
	matches := map[index.DefRef]match{}
	dotted := strings.Join(parts, ".")
	lower := strings.ToLower(dotted)
	hasExact := false
	for _, ref := range q.mayMatchQualified(parts) {
		def := q.def(ref)
		qualified := def.Qualified()
		switch m := compareNames(qualified, dotted); {
		case m == exactName || q.isInModule(ref, dotted):
			matches[ref], hasExact = exactName, true
		case m == suffix:
			matches[ref] = suffix
		case strings.Contains(strings.ToLower(qualified), lower):
			matches[ref] = fuzzy
		}
	}

	// Only the graph knows modules and re-exports.
	if !hasExact && !q.namesFile(asPath) {
		if ref, ok := graph.Of(q.s).Module(dotted); ok {
			matches[ref] = exactName
		}
	}

	for ref := range matches {
		if ref.Def != wholeFile && q.def(ref).Kind.IsType() {
			q.types[strings.ToLower(q.def(ref).Name)] = true
		}
	}
	for ref, m := range matches {
		switch {
		case ref.Def == wholeFile:
			q.offerFile(ref.File, m)
		case q.def(ref).Kind != lang.Constructor || !q.types[strings.ToLower(q.def(ref).Name)]:
			q.offerDef(ref, m)
		}
	}
}

func (q *search) namesFile(reference string) bool {
	return slices.ContainsFunc(q.s.Named(reference), func(f index.FileID) bool {
		return endsInSegments(q.s.Path(f), reference)
	})
}

// mayMatchQualified returns the definitions that are worth decoding: those
// with the last part for a name, and the members, in files that may hold the
// owner, whose names start with it.
func (q *search) mayMatchQualified(parts []string) []index.DefRef {
	owner, name := strings.ToLower(parts[len(parts)-2]), strings.ToLower(parts[len(parts)-1])
	var refs []index.DefRef
	for _, hit := range q.s.Defining(name) {
		refs = append(refs, hit.DefRef)
	}
	if q.exactOnly {
		return refs
	}
	var members []index.NameHit
	for _, hit := range q.s.DottedContaining(strings.Join(parts, ".")) {
		members = append(members, hit)
	}
	if len(members) == 0 { // as for "main.c", whose halves are part of a great many names
		return refs
	}

	ownerFiles, ownerFolders := map[index.FileID]bool{}, map[string]bool{}
	for lower, hit := range q.s.NamesContaining(owner) {
		if strings.HasSuffix(lower, owner) {
			ownerFiles[hit.File] = true
			if hit.Kind.IsType() {
				ownerFolders[path.Dir(q.s.Path(hit.File))] = true
			}
		}
	}
	for _, hit := range members {
		if lower := strings.ToLower(q.def(hit.DefRef).Name); lower == name || !strings.HasPrefix(lower, name) {
			continue
		}
		if ownerFiles[hit.File] || hit.Kind == lang.Method && q.definesMethodsApart(hit.File) && ownerFolders[path.Dir(q.s.Path(hit.File))] {
			refs = append(refs, hit.DefRef)
		}
	}
	return refs
}

// definesMethodsApart reports whether a method may be in another file than its
// type.
func (q *search) definesMethodsApart(f index.FileID) bool {
	switch q.s.Language(f).Name {
	case "go", "rust", "cpp":
		return true
	}
	return false
}

// isInModule reports whether dotted is a definition's qualified name after the
// end of a name for its module. "billing.refund" fits refund in billing.rs, in
// billing/api.go, and in a namespace or an inline module called billing.
func (q *search) isInModule(ref index.DefRef, dotted string) bool {
	def := q.def(ref)
	module, ok := strings.CutSuffix(dotted, "."+def.Qualified())
	if !ok {
		return false
	}
	module = asModulePath.Replace(strings.TrimPrefix(module, "crate.")) + "/"
	file, namespace := q.s.Path(ref.File), lang.Namespace(q.s.Links(ref.File), def)
	return slices.ContainsFunc([]string{trimExt(file), path.Dir(file), namespace}, func(name string) bool {
		return endsInSegments(asModulePath.Replace(name+"/"), module)
	})
}

// asModulePath makes a folder such as "shop-api/src/" or "Shop.Api/" look like
// the module name that stands for it.
var asModulePath = strings.NewReplacer("/src/", "/", "-", "_", ".", "/")
