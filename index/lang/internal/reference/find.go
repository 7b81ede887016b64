package reference

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
)

// A Search finds what the references of one file mean.
type Search struct {
	rule.Workspace
	From rule.File
	// InModules evaluates a full name that starts with a module, in one family of languages.
	InModules func(family string, names []string) []rule.DefRef
	// Bundled finds a file as a script beside From would import it, with the aliases of its bundler.
	Bundled func(specifier string) (rule.File, bool)
}

// Find returns what a reference surely means, which is mostly nothing.
func (s Search) Find(r layer.Reference) (found []rule.DefRef) {
	if !r.Form.IsPath() {
		return s.definitions(r)
	}
	for _, f := range s.files(r) {
		if f != s.From {
			found = append(found, rule.DefRef{File: f, Def: rule.WholeFile})
		}
	}
	return found
}

func (s Search) files(r layer.Reference) []rule.File {
	dir := relpath.Dir(s.Path(s.From))
	switch r.Form {
	case layer.Pattern:
		return slices.Concat(rule.Glob(s, dir, r.Name), rule.Glob(s, dir, r.Name+"/**"))
	case layer.StyleSheet:
		return s.styleSheet(r.Name)
	case layer.PathEnding:
		var files []rule.File
		for _, extension := range []string{"", ".js", ".ts", ".vue"} {
			files = append(files, s.ending(r.Name+extension, func(string) bool { return true })...)
		}
		return s.nearest(files)
	}
	if !strings.Contains(r.Name, "/") {
		if strings.HasPrefix(dir, ".") { // as in .github, whose commands run at the root
			return s.first(relpath.Join(dir, r.Name), r.Name)
		}
		return s.first(relpath.Join(dir, r.Name))
	}
	return s.fileAt(dir, r.Name)
}

// fileAt finds a path that has a folder. Where it starts is seldom written, so the likely places are tried in turn.
func (s Search) fileAt(dir, name string) []rule.File {
	if relpath.IsRelative(name) {
		file := relpath.Join(dir, name)
		if found := s.first(file, file+".ts", file+".js"); found != nil || strings.HasPrefix(name, "../") {
			return found
		}
	}
	if name[0] == '~' || name[0] == '@' {
		if f, ok := s.Bundled(name); ok && layer.WordOfPath(s.Path(f)) == layer.WordOfPath(name) {
			return []rule.File{f}
		}
	}
	for start := range relpath.Ancestors(dir) {
		if found := s.first(relpath.Join(start, "./"+name)); found != nil {
			return found
		}
	}
	isPublic := func(root string) bool { return publicFolders()[path.Base(root)] }
	if found := s.nearest(s.ending(strings.TrimLeft(name, "./"), isPublic)); found != nil || !path.IsAbs(name) || formatOf(s.Path(s.From)) != commands {
		return found
	}
	// A container has the workspace in some folder of its own.
	for rest := name[1:]; strings.Count(rest, "/") > 1; {
		_, rest, _ = strings.Cut(rest, "/")
		if found := s.first(rest); found != nil {
			return found
		}
	}
	return nil
}

// publicFolders are those whose files a server or an asset pipeline knows by the rest of their paths.
var publicFolders = lazy.Words("assets public resources static web webapp www wwwroot")

func (s Search) first(paths ...string) []rule.File {
	if m, ok := rule.FirstFile(s, paths...); ok {
		return []rule.File{m.File}
	}
	return nil
}

// ending lists the files whose paths are some ending after a folder that isRoot accepts.
func (s Search) ending(ending string, isRoot func(dir string) bool) []rule.File {
	return rule.Filter(rule.WithoutTests(s, s.From, s.Named(path.Base(ending))), func(f rule.File) bool {
		root, ok := strings.CutSuffix("/"+s.Path(f), "/"+ending)
		return ok && isRoot(root)
	})
}

// nearest keeps the one file that is nearer than all others.
func (s Search) nearest(files []rule.File) []rule.File {
	if files = rule.Best(files, s.nearness); len(files) == 1 {
		return files
	}
	return nil
}

func (s Search) nearness(f rule.File) int { return relpath.SharedDepth(s.Path(f), s.Path(s.From)) }

// styleSheet searches as Sass does: beside the file, then by a bundler's aliases, and last in the folders
// above, which are mostly on its load path.
func (s Search) styleSheet(name string) []rule.File {
	var forms []string
	for _, extension := range []string{"", ".scss", ".sass", ".css", ".less", ".styl"} {
		forms = append(forms, name+extension, path.Dir(name)+"/_"+path.Base(name)+extension, name+"/index"+extension, name+"/_index"+extension)
	}
	home := relpath.Dir(s.Path(s.From))
	for dir := range relpath.Ancestors(home) {
		for _, form := range forms {
			if f, ok := s.Lookup(relpath.Join(dir, form)); ok && f != s.From {
				return []rule.File{f}
			}
		}
		for i := 0; dir == home && i < len(forms); i++ {
			for _, specifier := range []string{forms[i], strings.TrimPrefix(forms[i], "~")} {
				if f, ok := s.Bundled(specifier); ok && formatOf(s.Path(f)) == styles {
					return []rule.File{f}
				}
			}
		}
		if relpath.IsRelative(name) {
			break
		}
	}
	return nil
}

// definitions finds a name by the full names of the definitions that end like it, or else through modules.
func (s Search) definitions(r layer.Reference) []rule.DefRef {
	family, last := cmp.Or(r.Family, s.Source(s.From).Semantics().Scoping.Family), facts.LastName(r.Name)
	if formatOf(s.Path(s.From)) != none { // a script names the code of other languages
		family = r.Family
	}
	var found []rule.DefRef
	for _, f := range rule.WithoutTests(s, s.From, s.Defining(last, func(string) bool { return true })) {
		if home := s.Source(f); family == "" || family == home.Semantics().Scoping.Family {
			found = append(found, rule.DefsNamed(home, last, func(def int, _ *facts.Def) bool { return s.fits(r, home, def) })...)
		}
	}
	if found == nil && r.Form == layer.FullName && strings.Contains(r.Name, ".") {
		return s.inModules(family, r.Name)
	}
	return rule.InNearestFile(s, s.From, found)
}

func (s Search) fits(r layer.Reference, home rule.Source, def int) bool {
	d, space := &home.Defs()[def], home.SpaceOf(facts.Scope(def))
	full := facts.JoinNames(space, d.Qualified())
	switch r.Form {
	case layer.Helper:
		return d.Kind == facts.Method && strings.HasSuffix(d.Owner, "Helper")
	case layer.NameEnding: // a namesake in a script is no class that a framework would load
		return strings.HasSuffix("."+full, "."+r.Name) && d.Kind.IsType() == facts.StartsUpper(d.Name) && home.Semantics().Scoping.Family != "javascript"
	}
	// Where a file is a module, a name with no namespace is not a full one.
	return full == r.Name && (space != "" || r.Family == "php" || home.Semantics().Scoping.TypesAreNamespaces)
}

// inModules serves Python, and the classes that Kotlin makes of its files.
func (s Search) inModules(family, name string) []rule.DefRef {
	switch {
	case strings.HasSuffix(name, "Kt") && (family == "" || family == "java"):
		family = "java"
	case family == "" || family == "python":
		family = "python"
	default:
		return nil
	}
	// What the name leads to must be found again under its last word, which an alias would prevent.
	return rule.Filter(s.InModules(family, strings.Split(name, ".")), func(ref rule.DefRef) bool {
		return slices.Contains(Words(s, ref), facts.LastName(name)) && (s.IsTest(s.From) || !s.IsTest(ref.File))
	})
}

// Words returns each [layer.Reference.Word] that a reference to a node may have.
func Words(w rule.Workspace, n rule.DefRef) []string {
	if n.Def != rule.WholeFile {
		return []string{w.Source(n.File).Defs()[n.Def].Name}
	}
	file := w.Path(n.File)
	words := []string{layer.AnyWord, layer.WordOfPath(file)}
	switch stem := relpath.Stem(file); {
	case stem == "__init__" || words[1] == "index":
		words = append(words, path.Base(relpath.Dir(file)))
	case path.Ext(file) == ".kt" && stem != "":
		words = append(words, strings.ToUpper(stem[:1])+stem[1:]+"Kt")
	case strings.HasPrefix(stem, "_"): // a module keeps the underscore that a path's word drops
		words = append(words, stem)
	}
	return words
}
