// Package component describes the single-file components of Vue, Svelte and
// Astro. A scanner finds the scripts, the tags and the expressions in the markup,
// and the tables of JavaScript read the code. A component is its file's node.
package component

import (
	"slices"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/javascript"
	"sextant/index/lang/internal/message"
	"sextant/index/lang/internal/reference"
	"sextant/index/lang/internal/route"
	"sextant/index/lang/internal/spec"
	"sextant/index/lang/internal/syntax"
)

// The kinds of node that the scanner makes.
const (
	document   = "document"
	element    = "element" // an element or a block, in which locals hold
	comment    = "comment"
	tag        = "tag"        // the name of a component in use
	implied    = "implied"    // a name that an attribute implies, as "v-focus" does "vFocus"
	local      = "local"      // a name that a loop or a slot declares
	source     = "source"     // what a loop runs over, outside the scope of its locals
	include    = "include"    // the path of a file that holds a script, a style sheet or the template
	expression = "expression" // other code in the markup

	// A script's kind is the name of its language.
	scriptJS  = "javascript"
	scriptTS  = "typescript"
	scriptTSX = "tsx"

	scripts  = scriptJS + " " + scriptTS + " " + scriptTSX
	allKinds = document + " " + element + " " + comment + " " + tag + " " + implied + " " +
		local + " " + source + " " + include + " " + expression + " " + scripts
)

// Languages returns the kinds of file that this package describes.
func Languages() []spec.Language {
	// Astro's expressions may hold markup.
	return []spec.Language{language(vue, scriptTS), language(svelte, scriptTS), language(astro, scriptTSX)}
}

// language describes a dialect whose markup has expressions in one of the scripts' languages.
func language(d dialect, expressions string) spec.Language {
	byName := map[string]spec.Language{}
	for _, l := range javascript.Languages() {
		byName[l.Name] = l
	}
	r := reader{dialect: d, tables: map[string]*extract.Table{
		scriptJS: byName[scriptJS].Table, scriptTS: byName[scriptTS].Table, scriptTSX: byName[scriptTSX].Table,
		expression: byName[expressions].Table, source: byName[expressions].Table,
	}}
	if d == svelte {
		for _, l := range byName {
			readStores(l.Table)
		}
	}
	grammars := map[string]*syntax.Grammar{}
	for kind, table := range r.tables {
		grammars[kind] = table.Grammar
	}
	name, host := string(d), byName[scriptTS]
	return spec.Language{
		Name:         name,
		Extensions:   []string{"." + name},
		EditorIDs:    []string{name},
		VimFiletypes: []string{name},
		TestDirs:     host.TestDirs,
		TestFiles:    host.TestFiles,
		Table: &extract.Table{
			Grammar:    &syntax.Grammar{Scan: d.scan, ScanKinds: allKinds, Embedded: grammars, Text: document + " " + element},
			Handlers:   r.handlers(),
			Signatures: r.signatures(),
		},
		Marks:       slices.Concat(route.Links(), message.AttributeMarks(), reference.StyleMarks()),
		Component:   true,
		Rule:        host.Rule,
		Scoping:     host.Scoping,
		Conventions: spec.Conventions{CommentOpeners: []string{"<!--"}, CommentClosers: []string{"-->"}},

		Provision: host.Provision,
	}
}
