package lang

import (
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"sextant/index/lang/internal/cfamily"
	"sextant/index/lang/internal/component"
	"sextant/index/lang/internal/csharp"
	"sextant/index/lang/internal/dart"
	"sextant/index/lang/internal/elixir"
	"sextant/index/lang/internal/golang"
	"sextant/index/lang/internal/java"
	"sextant/index/lang/internal/javascript"
	"sextant/index/lang/internal/kotlin"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/lua"
	"sextant/index/lang/internal/notebook"
	"sextant/index/lang/internal/php"
	"sextant/index/lang/internal/plain"
	"sextant/index/lang/internal/prose"
	"sextant/index/lang/internal/protobuf"
	"sextant/index/lang/internal/python"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/ruby"
	"sextant/index/lang/internal/rust"
	"sextant/index/lang/internal/scala"
	"sextant/index/lang/internal/shell"
	"sextant/index/lang/internal/spec"
	"sextant/index/lang/internal/sql"
	"sextant/index/lang/internal/swift"
	"sextant/index/lang/internal/terraform"
)

//go:generate go test -run TestVimFiletypes -update

// packages is the one list of languages. A full name such as "shop.Cart" is
// sought in each family in this order.
var packages = []func() []spec.Language{
	cfamily.Languages,
	csharp.Languages,
	dart.Languages,
	elixir.Languages,
	golang.Languages,
	java.Languages,
	kotlin.Languages, // before JavaScript, whose frames also fit those of native code
	javascript.Languages,
	component.Languages,
	php.Languages,
	plain.Languages,
	prose.Languages,
	python.Languages,
	notebook.Languages,
	ruby.Languages,
	rust.Languages,
	lua.Languages,
	protobuf.Languages,
	shell.Languages,
	sql.Languages,
	terraform.Languages,
	scala.Languages,
	swift.Languages,
}

// A catalog is the languages of all packages, arranged for lookup.
type catalog struct {
	all        []*Language
	byName     map[string]*Language
	byFileName map[string]*Language
	// byPattern has the file names with a star, by their extension.
	byPattern   map[string][]namePattern
	byExtension map[string]*Language
	families    []*Language
	plainText   *Language
	catalogs    []layer.Catalog
	placements  map[Kind][]Placement
}

type namePattern struct {
	pattern  string
	language *Language
}

// known builds the catalog on first use, which "sextant version" never makes.
var known = sync.OnceValue(func() *catalog {
	c := &catalog{
		byFileName: map[string]*Language{}, byPattern: map[string][]namePattern{}, byExtension: map[string]*Language{},
		plainText: newLanguage(plain.Text()), placements: map[Kind][]Placement{},
	}
	c.byName = map[string]*Language{c.plainText.Name: c.plainText}
	for _, languages := range packages {
		for _, s := range languages() {
			c.add(newLanguage(s))
		}
	}
	return c
})

func (c *catalog) add(l *Language) {
	c.all, c.catalogs = append(c.all, l), append(c.catalogs, l.spec.Catalogs...)
	if c.byName[l.Name] == nil {
		c.byName[l.Name] = l
	}
	for _, p := range l.spec.Placements {
		c.placements[p.Kind] = append(c.placements[p.Kind], p)
	}
	for _, extension := range l.spec.Extensions {
		c.byExtension[extension] = l
	}
	for _, name := range l.spec.FileNames {
		if strings.Contains(name, "*") {
			c.byPattern[path.Ext(name)] = append(c.byPattern[path.Ext(name)], namePattern{name, l})
		} else {
			c.byFileName[name] = l
		}
	}
	if l.Rule != nil && !slices.ContainsFunc(c.families, l.SameFamily) {
		c.families = append(c.families, l)
	}
}

// Detect returns the language of a file, by its name alone. It is never nil.
func Detect(file string) *Language {
	c, base := known(), path.Base(file)
	if l, ok := c.byFileName[base]; ok {
		return l
	}
	extension := path.Ext(base)
	for _, p := range c.byPattern[extension] {
		if _, ok := relpath.MatchStar(p.pattern, base); ok {
			return p.language
		}
	}
	if l, ok := c.byExtension[strings.ToLower(extension)]; ok {
		return l
	}
	return c.plainText
}

// HasKnownName reports whether some language claims a file by its name or its extension.
func HasKnownName(file string) bool { return Detect(file) != known().plainText }

// ForEditorID returns the language that the Language Server Protocol calls id,
// such as "typescriptreact". It is never nil.
func ForEditorID(id string) *Language {
	for _, l := range known().all {
		if slices.Contains(l.spec.EditorIDs, id) {
			return l
		}
	}
	return known().plainText
}

// Names returns, in order, the names by which settings refer to languages.
func Names() []string { return slices.Sorted(maps.Keys(known().byName)) }

// Families returns one language of each family, in a fixed order.
func Families() []*Language { return known().families }
