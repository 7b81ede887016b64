package extract

import (
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// OpenSpace starts a namespace. It lasts to the end of the file, or of the
// InSpace call around it.
func (x *Extractor) OpenSpace(name string, start, end int) {
	// Each definition is stored under its full name, so that must not grow without end.
	const maxNameSize = 512
	full := x.Header.SpaceName(x.space)
	if len(full) < maxNameSize {
		full = facts.JoinNames(full, name)
	}
	x.Header.Spaces = append(x.Header.Spaces, facts.Space{Name: full, Start: start, End: end})
	x.space = facts.SpaceScope(len(x.Header.Spaces) - 1)
	x.importedNames = x.importedNames[:0] // DottedPath has read the name as an import's
}

// SpaceName returns the dotted name of the open namespace.
func (x *Extractor) SpaceName() string { return x.Header.SpaceName(x.space) }

// LeaveSpace ends the open namespaces, so that the next is not inside them.
func (x *Extractor) LeaveSpace() { x.space = facts.FileScope }

// InSpace visits a namespace's body.
func (x *Extractor) InSpace(name string, body syntax.Node) {
	outer := x.space
	x.OpenSpace(name, body.Start(), body.End())
	x.VisitChildren(body)
	x.space = outer
}

// AddImport records an import. names are the nodes that spell it, and a cursor on one
// of them leads to what is imported.
func (x *Extractor) AddImport(imp facts.Import, names ...syntax.Node) {
	imp.Scope = x.scope()
	if imp.Module == "" && imp.Path == "" {
		return
	}
	x.Header.Imports = append(x.Header.Imports, imp)
	for _, name := range names {
		x.FoundImport(name, imp)
	}
	x.mentionImport()
}

// AddImportAt records an import that has no node, and is written at an offset.
func (x *Extractor) AddImportAt(imp facts.Import, offset int) {
	x.visiting = offset
	x.AddImport(imp)
}

// DottedPath joins the identifiers in n to prefix, with dots. A cursor on one of them
// leads to the path up to that identifier, which as turns into an import.
func (x *Extractor) DottedPath(prefix string, n syntax.Node, as func(path string) facts.Import) string {
	if n.IsLeaf() {
		if n.Start() < n.End() {
			prefix = facts.JoinNames(prefix, string(withoutBackticks(n.Bytes())))
			x.FoundImport(n, as(prefix))
		}
		return prefix
	}
	for c := range n.Children {
		if !c.KindEndsIn("argument_list") && !c.KindEndsIn("arguments") {
			prefix = x.DottedPath(prefix, c, as)
		}
	}
	return prefix
}

// AsPath and AsModule tell DottedPath which part of an Import a path is.
func AsPath(path string) facts.Import   { return facts.Import{Path: path} }
func AsModule(path string) facts.Import { return facts.Import{Module: path} }
