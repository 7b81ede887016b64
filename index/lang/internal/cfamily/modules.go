package cfamily

import (
	"bytes"
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
	"sextant/index/lang/internal/syntax"
)

// This file reads what the grammar of C++ lacks: modules, and CUDA's additions.

var (
	// moduleLine has three groups: "export", the keyword, and the name of a module or a header.
	moduleLine = lazy.Regexp(`(?m)^[ \t]*(export )?(module|import)\b *([\w.:]*|<[^>\n]+>|"[^"\n]+") *;`)
	exportWord = lazy.Regexp(`(?m)^[ \t]*export\b(\s*\{)?`)
	cudaOnly   = lazy.Regexp(`\b__(?:constant|device|forceinline|global|host|managed|noinline|shared)__\b|\b__launch_bounds__\([^()\n]*\)|<<<[^;{}]*?>>>`)
)

// usesModules is a quick test that avoids running the patterns on most files. By custom,
// the keywords of modules start in the first column.
func usesModules(text []byte) bool {
	return bytes.HasPrefix(text, []byte("import ")) || bytes.HasPrefix(text, []byte("export ")) || bytes.HasPrefix(text, []byte("module")) ||
		bytes.Contains(text, []byte("\nimport ")) || bytes.Contains(text, []byte("\nexport module ")) || bytes.Contains(text, []byte("\nmodule "))
}

// asPlainCode blanks what the grammars would stumble over.
func asPlainCode(text []byte) []byte {
	text = withoutOldStylePointers(withoutSplitBraces(withoutAnnotations(text)))
	if usesModules(text) {
		text = bytes.Clone(text)
		for _, m := range moduleLine().FindAllIndex(text, -1) {
			syntax.Blank(text[m[0]:m[1]])
		}
		for _, m := range exportWord().FindAllSubmatchIndex(text, -1) {
			// The braces of "export { … }" would make its definitions local.
			if syntax.Blank(text[m[0]:m[1]]); m[2] >= 0 {
				blankCloser(text, m[1])
			}
		}
	}
	if bytes.Contains(text, []byte("__global__")) || bytes.Contains(text, []byte("__device__")) || bytes.Contains(text, []byte("<<<")) {
		text = bytes.Clone(text)
		for _, m := range cudaOnly().FindAllIndex(text, -1) {
			syntax.Blank(text[m[0]:m[1]])
		}
	}
	return text
}

// blankCloser blanks the brace that ends the block which starts at an offset.
func blankCloser(text []byte, start int) {
	for i, depth := start, 1; i < len(text); i++ {
		switch text[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				text[i] = ' '
				return
			}
		}
	}
}

// modulePrefix tells the import of a module from an include.
const modulePrefix = "module "

// visitFile records a file's module and its imports, which the grammar does not see.
func visitFile(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if usesModules(x.Text) {
		addModules(x, n)
	}
	return x.VisitChildren(n)
}

func addModules(x *extract.Extractor, root syntax.Node) {
	var primary string
	for _, m := range moduleLine().FindAllSubmatchIndex(x.Text, -1) {
		isExported, isImport, name := m[2] >= 0, x.Text[m[4]] == 'i', string(x.Text[m[6]:m[7]])
		imp := facts.Import{Module: modulePrefix + name}
		switch {
		case name == "" || name == ":private" || isInText(root, m[4]):
			continue
		case !isImport:
			if primary, _, _ = strings.Cut(name, ":"); isExported || primary != name {
				x.Header.Package = name
				continue
			} // else it is a part of the implementation, which imports the interface
		case name[0] == '<':
			imp = facts.Import{Module: strings.Trim(name, "<>"), Flags: facts.System}
		case name[0] == '"':
			imp.Module = strings.Trim(name, `"`)
		case name[0] == ':':
			imp.Module = modulePrefix + primary + name
		}
		x.AddImportAt(imp, m[6])
	}
}

// isInText reports whether an offset is in a comment or a string.
func isInText(root syntax.Node, offset int) bool {
	for n := range root.Descendants {
		if n.Start() > offset {
			break
		}
		if n.Contains(offset) && (n.IsComment() || n.IsText()) {
			return true
		}
	}
	return false
}

func moduleKey(name string) string { return facts.DeclarationKey(modulePrefix + name) }

// locateModule finds the nearest file that declares a module.
func locateModule(w rule.Workspace, from rule.File, name string) (rule.Module, bool) {
	files := rule.WithoutTests(w, from, w.WithKey(moduleKey(name)))
	files = rule.Best(files, func(f rule.File) int { return relpath.SharedDepth(w.Path(f), w.Path(from)) })
	if len(files) != 1 {
		return rule.Module{}, false
	}
	return rule.FileModule(files[0]), true
}
