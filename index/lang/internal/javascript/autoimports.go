package javascript

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
)

// A scope is the names that some files of an app get with no import.
type scope struct {
	// exports are the files, folders and patterns whose exports are in scope.
	exports    []string
	components []componentDir
	// offers is built on first use. A name that two files offer has NoFile.
	offers map[string]rule.Offer
}

// A componentDir is a folder in which each file, at any depth, is a component.
type componentDir struct {
	dir, prefix string
	// prefixed is set if a name starts with those of the folders on the way.
	prefixed bool
	// lazy is set if "Lazy" may come before a name.
	lazy bool
}

func (frameworkRule) HasAutoImports(w rule.Workspace, from rule.File) bool {
	s := scopeOf(w, from)
	return s != nil && len(s.names(w)) > 0
}

func (frameworkRule) AutoImport(w rule.Workspace, from rule.File, name string) (rule.Offer, bool) {
	s := scopeOf(w, from)
	if s == nil {
		return rule.Offer{}, false
	}
	offer, ok := s.names(w)[name]
	return offer, ok && offer.File != rule.NoFile
}

// Find takes a single name for a tag: that of a Vue file, or one that is on offer.
func (frameworkRule) Find(w rule.Workspace, names []string) (rule.Module, bool) {
	if len(names) != 1 {
		return rule.Module{}, false
	}
	name := pascalCase(strings.Split(names[0], "-"))
	files := slices.Clone(w.Named(name + ".vue"))
	for _, a := range apps(w) {
		if offer, ok := a.client.names(w)[GlobalTag(name)]; ok && offer.File != rule.NoFile && path.Ext(w.Path(offer.File)) == ".vue" {
			files = append(files, offer.File)
		}
	}
	slices.Sort(files)
	if files = slices.Compact(files); len(files) != 1 {
		return rule.Module{}, false
	}
	return rule.FileModule(files[0]), true
}

func scopeOf(w rule.Workspace, f rule.File) *scope {
	switch a := appOf(w, f); {
	case a == nil:
		return nil
	case a.serverDir != "" && relpath.IsUnder(w.Path(f), a.serverDir):
		return &a.server
	default:
		return &a.client
	}
}

func (frameworkRule) Offered(w rule.Workspace, f rule.File) []string {
	type key struct{}
	return slices.Clone(rule.Memo(w, key{}, func() map[rule.File][]string {
		byFile := map[rule.File][]string{}
		for _, a := range apps(w) {
			for _, s := range []*scope{&a.client, &a.server} {
				for name, offer := range s.names(w) {
					byFile[offer.File] = append(byFile[offer.File], name)
				}
			}
		}
		return byFile
	})[f])
}

func (s *scope) names(w rule.Workspace) map[string]rule.Offer {
	if s.offers != nil {
		return s.offers
	}
	s.offers = map[string]rule.Offer{}
	seen := map[rule.File]bool{}
	for _, pattern := range s.exports {
		for _, f := range scriptsAt(w, pattern) {
			s.addExports(w, f, f, seen)
		}
	}
	clear(seen)
	for _, c := range s.components {
		for _, f := range w.Under(c.dir) {
			if name := c.nameOf(w.Path(f)); name != "" && !seen[f] && !w.IsTest(f) {
				seen[f] = true
				s.addComponent(w, name, f)
				if c.lazy {
					s.addComponent(w, "Lazy"+name, f)
				}
			}
		}
	}
	return s.offers
}

func (s *scope) add(name string, offer rule.Offer) {
	if other, taken := s.offers[name]; taken && other.File != offer.File {
		offer.File = rule.NoFile
	}
	s.offers[name] = offer
}

// GlobalTag returns the name under which a component is known that only a tag can refer
// to. It differs from any name in a script, since a type there is often called like the
// component.
func GlobalTag(name string) string { return name + ">" }

// addComponent offers a component under a name. If it has one file for the browser and
// one for the server, the browser's is taken.
func (s *scope) addComponent(w rule.Workspace, name string, f rule.File) {
	name = GlobalTag(name)
	if _, taken := s.offers[name]; !taken || !strings.Contains(path.Base(w.Path(f)), ".server.") {
		s.add(name, rule.Offer{File: f, Name: facts.DefaultName})
	}
}

// addExports offers the exports of f, which is entry or a file that it passes on.
func (s *scope) addExports(w rule.Workspace, entry, f rule.File, seen map[rule.File]bool) {
	if seen[f] {
		return
	}
	seen[f] = true
	for _, name := range w.TopLevelNames(f) {
		if _, private, _ := w.TopLevel(f, "", name); !private {
			s.add(name, rule.Offer{File: f, Name: name})
		}
	}
	for _, imp := range w.Header(f).Imports {
		switch {
		case !imp.Has(facts.Exported):
		case imp.Has(facts.Wildcard):
			if m, ok := (frameworkRule{}).Locate(w, f, imp); ok {
				s.addExports(w, entry, m.File, seen)
			}
		case imp.Alias != facts.DefaultName:
			s.add(imp.Alias, rule.Offer{File: f, Name: imp.Alias})
		case f == entry: // a default export goes by the name of its file
			words := splitWords(facts.ModuleStem("/" + strings.TrimSuffix(trimExtension(w.Path(f)), "/index")))
			if len(words) > 0 {
				s.add(words[0]+pascalCase(words[1:]), rule.Offer{File: f, Name: facts.DefaultName})
			}
		}
	}
}

// scriptsAt lists the scripts that a file, a folder or a pattern stands for.
func scriptsAt(w rule.Workspace, pattern string) []rule.File {
	files := w.InDir(pattern)
	if f, ok := w.Lookup(pattern); ok {
		files = []rule.File{f}
	} else if strings.ContainsAny(pattern, "*{") {
		base, _ := doublestar.SplitPattern(pattern)
		files = rule.Filter(w.Under(relpath.Join(base)), func(f rule.File) bool {
			return doublestar.MatchUnvalidated(pattern, w.Path(f))
		})
	}
	return rule.Filter(files, func(f rule.File) bool { return isScript(w.Path(f)) && !w.IsTest(f) })
}

func isScript(file string) bool {
	return slices.Contains(moduleExtensions, path.Ext(file)) && path.Ext(file) != ".json"
}

var (
	renderingMode = lazy.Regexp(`(\.(client|server|global|island|setup))+$`)
	// A folder in parentheses only groups files, and is no part of their names.
	groupingFolder = lazy.Regexp(`/\([^/]*\)`)
)

// nameOf returns the name of the component in a file, or "". As in Nuxt, the name starts
// with those of the folders, and words that the file's name repeats from them are
// dropped.
func (c componentDir) nameOf(file string) string {
	if !isScript(file) && path.Ext(file) != ".vue" || strings.HasSuffix(file, ".d.ts") {
		return ""
	}
	stem, folders := renderingMode().ReplaceAllString(relpath.Stem(file), ""), strings.TrimPrefix(relpath.Dir(file), c.dir)
	folders = groupingFolder().ReplaceAllString(folders, "")
	if strings.EqualFold(stem, "index") {
		stem = path.Base("/" + folders)
	}
	prefix, own := splitWords(c.prefix), splitWords(stem)
	if c.prefixed {
		prefix = append(prefix, splitWords(folders)...)
	}
	for i := range prefix {
		if repeated := prefix[i:]; len(repeated) <= len(own) && slices.EqualFunc(repeated, own[:len(repeated)], strings.EqualFold) {
			prefix = prefix[:i]
			break
		}
	}
	return pascalCase(append(prefix, own...))
}

var word = lazy.Regexp(`\p{Lu}?[^\p{Lu}\s/._-]+|\p{Lu}`)

// splitWords splits a name or a path at separators and capitals.
func splitWords(name string) []string { return word().FindAllString(name, -1) }

func pascalCase(words []string) string {
	var name strings.Builder
	for _, w := range words {
		name.WriteString(Capitalize(w))
	}
	return name.String()
}

// Capitalize puts the first letter of a name in upper case.
func Capitalize(name string) string {
	if r, size := utf8.DecodeRuneInString(name); unicode.IsLower(r) {
		return string(unicode.ToUpper(r)) + name[size:]
	}
	return name
}
