package node

import (
	"path"
	"slices"
	"strings"

	"sextant/index"
	"sextant/index/graph"
	"sextant/index/lang"
)

// matchQualified finds the definitions that fit a name of several parts. asPath is the
// same reference read as a path, since a name such as "oauth.py" could be either.
func (q *search) matchQualified(parts []string, asPath string) {
	matches := map[index.DefRef]match{}
	dotted := strings.Join(parts, ".")
	hasExact := false
	for _, ref := range q.mayMatchQualified(parts) {
		if m := q.compareQualified(ref.File, q.def(ref), dotted); m != noMatch {
			matches[ref], hasExact = m, hasExact || m == exactName
		}
	}

	// Only the graph knows modules and re-exports.
	if !hasExact && !q.namesFile(asPath) {
		if ref, ok := graph.Of(q.s).Module(dotted); ok {
			matches[ref] = exactName
		}
	}

	// If a type matches, its constructors are not listed as well.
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

// compareQualified says how a dotted name fits a definition of f.
func (q *search) compareQualified(f index.FileID, def lang.Def, dotted string) match {
	qualified := def.Qualified()
	switch m := compareNames(qualified, dotted); {
	case m == exactName || q.isInModule(f, def, dotted):
		return exactName
	case m == suffix:
		return suffix
	case strings.Contains(strings.ToLower(qualified), strings.ToLower(dotted)):
		return fuzzy
	}
	return noMatch
}

// namesFile reports whether a reference is the end of some path.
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
	if len(members) == 0 { // this skips the search for a name such as "main.c", whose parts occur in a great many names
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
	besideOwner := func(f index.FileID) bool {
		return q.s.Language(f).DefinesMethodsApart() && ownerFolders[path.Dir(q.s.Path(f))]
	}
	for _, hit := range members {
		if lower := strings.ToLower(q.def(hit.DefRef).Name); lower == name || !strings.HasPrefix(lower, name) {
			continue
		}
		if ownerFiles[hit.File] || hit.Kind == lang.Method && besideOwner(hit.File) {
			refs = append(refs, hit.DefRef)
		}
	}
	return refs
}

// isInModule reports whether dotted is a definition's qualified name after the
// end of a name for its module. "billing.refund" fits refund in billing.rs, in
// billing/api.go, and in a namespace or an inline module called billing.
func (q *search) isInModule(f index.FileID, def lang.Def, dotted string) bool {
	module, ok := strings.CutSuffix(dotted, "."+def.Qualified())
	if !ok {
		return false
	}
	module = asModulePath.Replace(withoutRoot(module)) + "/"
	file, namespace := q.s.Path(f), lang.Namespace(q.s.Links(f), def)
	return slices.ContainsFunc([]string{trimExt(file), path.Dir(file), namespace}, func(name string) bool {
		return endsInSegments(asModulePath.Replace(name+"/"), module)
	})
}

// asModulePath makes a folder such as "shop-api/src/" or "Shop.Api/" look like
// the module name that stands for it.
var asModulePath = strings.NewReplacer("/src/", "/", "-", "_", ".", "/")
