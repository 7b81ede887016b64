package dart

import (
	"path"
	"slices"
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/keyfile"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
	"sextant/index/lang/internal/syntax"
)

const pubspec = "pubspec"

func readPubspec(text []byte) facts.Header {
	return facts.Header{Package: keyfile.Entry{Entries: keyfile.YAML(text)}.Get("name").Value}
}

// The flags of an import tell the four directives apart.
const (
	importFlags facts.ImportFlags = 0
	exportFlags                   = facts.Exported | facts.ExportOnly
	partFlags                     = facts.Declaration | facts.Exported
	partOfFlags                   = facts.Declaration
)

// visitDirective records an import for each of a directive's files, of which there are several
// if it has conditions. Each is followed by one for every name that it shows or hides.
func visitDirective(x *extract.Extractor, n syntax.Node) facts.ExprID {
	flags := map[string]facts.ImportFlags{"import": importFlags, "export": exportFlags, "part": partFlags, "part_of": partOfFlags}[n.Kind()]
	prefix, names := n.Child("prefix"), slices.AppendSeq(slices.Collect(n.Child("show").Children), n.Child("hide").Children)
	visitHeading(x, n)
	x.Label(prefix)
	const mostVariants = 8 // which keeps their number times that of the names linear
	variants := 0
	for uri := range n.Children {
		if uri.Kind() != "uri" || variants == mostVariants {
			continue
		}
		variants++
		whole := facts.Import{Module: strings.Trim(strings.TrimPrefix(uri.Text(), "r"), `"'`), Alias: prefix.Text(), Flags: flags}
		if whole.Module == "" {
			continue
		}
		if !prefix.Exists() && !n.Child("show").Exists() && flags != partOfFlags {
			whole.Flags |= facts.Wildcard
		}
		x.AddImport(whole, uri)
		for _, name := range names {
			one := facts.Import{Module: whole.Module, Path: name.Text(), Flags: flags}
			if name.Parent().Kind() == "hide" {
				one.Flags = facts.Quiet
			} else if !prefix.Exists() {
				one.Alias = one.Path
			}
			if name.Kind() == "identifier" {
				x.AddImport(one, name)
			}
		}
	}
	return facts.Unknown
}

// importRule binds the paths of files. A module is a library: a file with its parts, and with
// what it exports.
type importRule struct{ rule.Base }

// Locate gives a module the prefix of its import for a name, since several imports may share that.
func (importRule) Locate(w rule.Workspace, from rule.File, imp facts.Import) (rule.Module, bool) {
	file := relpath.Join(relpath.Dir(w.Path(from)), imp.Module)
	if address, ok := strings.CutPrefix(imp.Module, "package:"); ok {
		name, rest, _ := strings.Cut(address, "/")
		manifest, ok := rule.PackageNamed(w, pubspec, from, name)
		if !ok {
			return rule.Module{}, false
		}
		file = relpath.Join(relpath.Dir(w.Path(manifest)), "lib", rest)
	} else if strings.HasPrefix(imp.Module, "/") { // from the top of its own package
		if manifest, ok := rule.NearestFile(w, relpath.Dir(w.Path(from)), "pubspec.yaml"); ok {
			file = relpath.Join(relpath.Dir(w.Path(manifest)), "lib", imp.Module)
		}
	}
	m, ok := rule.FirstFile(w, file)
	if imp.Path == "" {
		m.Name = imp.Alias
	}
	return m, ok
}

func (importRule) Holders(w rule.Workspace, from rule.File, m rule.Module, name string) []rule.File {
	switch {
	case name == "":
		return []rule.File{m.File}
	case m.Name != "" && from != rule.NoFile:
		return imported(w, libraryOf(w, from), m.Name, name)
	}
	return exported(w, m.File, name)
}

// Keys lists a file under the name of each that it imports, and of each of its parts.
func (importRule) Keys(h *facts.Header, _ []facts.Def, add func(string)) {
	for _, imp := range h.Imports {
		if add(facts.ImportKey(path.Base(imp.Module))); imp.Flags&partFlags == partFlags {
			add(facts.DeclarationKey(path.Base(imp.Module)))
		}
	}
}

func (importRule) Importers(w rule.Workspace, f rule.File) []rule.File {
	return w.WithKey(facts.ImportKey(path.Base(w.Path(f))))
}
