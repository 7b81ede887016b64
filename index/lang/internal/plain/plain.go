// Package plain describes the files that no grammar here reads. Whatever people
// edit is source like any other: a program in another language, a template, a style
// sheet, settings. So only the exceptions, which are data, are listed by extension.
package plain

import (
	"slices"
	"strings"

	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/message"
	"sextant/index/lang/internal/route"
	"sextant/index/lang/internal/setting"
	"sextant/index/lang/internal/spec"
	"sextant/index/lang/internal/view"
)

// Text describes a file that no other language claims.
func Text() spec.Language {
	return spec.Language{
		Name: "text",
		// Templates and fixtures live in the test folders of the language around them.
		TestDirs: []string{
			"test", "tests", "__tests__", "testdata", "*Tests", "src/androidTest", "src/testFixtures", "integration_test",
			"spec/fixtures", "spec/support", "spec/cassettes", "spec/vcr_cassettes",
		},
		TestFiles: []string{"*_test.?", "*.test.?", "*_spec.?", "*.bats", "*.feature"},
		Runnable:  []spec.Runnable{spec.Runs([]string{"*.bats", "*.feature"})},
	}
}

// Template describes the templates with some extensions, which are separated by spaces. They are
// [Text] in which some marks find keys.
func Template(extensions string, marks []layer.Mark) spec.Language {
	l := Text()
	l.Extensions, l.Marks = strings.Fields(extensions), marks
	return l
}

// editedFiletypes are Neovim's names for common programs, templates, style sheets and
// settings that have no grammar here. It attaches a server only to the types listed.
const editedFiletypes = `
	clojure erlang fsharp groovy haskell julia nix objc objcpp ocaml perl ps1 r zig
	eelixir ejs eruby gotmpl haml handlebars heex helm html htmldjango jinja jsp liquid mustache pug qml razor slim twig
	css less sass scss
	cmake dockerfile dosini env graphql hcl jproperties jsonc make po toml xml yaml`

// Languages returns the kinds of file that this package describes, beside [Text].
func Languages() []spec.Language {
	data := Text()
	data.Data = true
	data.Extensions = []string{
		// tables and records
		".csv", ".tsv", ".psv", ".jsonl", ".ndjson", ".geojson", ".topojson", ".arff", ".dat", ".data", ".dic", ".aff",
		".ics", ".vcf", ".eml", ".mbox", ".gpx", ".kml", ".fasta", ".fastq", ".ttl", ".nt",
		// what programs print
		".log", ".out", ".golden", ".expected", ".har", ".map", ".patch", ".diff", ".lcov", ".tfstate",
		// drawings, fonts and models
		".svg", ".eps", ".ps", ".pdf", ".drawio", ".excalidraw", ".xpm", ".xbm", ".pbm", ".pgm", ".ppm", ".afm", ".bdf", ".obj", ".stl", ".gltf",
		// keys and certificates
		".pem", ".crt", ".cer", ".csr", ".key", ".pub", ".asc",
	}
	edited := Text()
	edited.Catalogs = slices.Concat([]layer.Catalog{route.OpenAPI(), route.Symfony()}, message.Catalogs(), setting.Catalogs())
	edited.Placements = []layer.Placement{view.Placement()}
	edited.VimFiletypes = strings.Fields(editedFiletypes)
	// These are the comments of Jinja and Twig, ERB, HEEx and Handlebars. "}}" is no closer,
	// since it would cut short any TODO that quotes a placeholder.
	edited.Conventions = spec.Conventions{CommentOpeners: []string{"{#", "<%#", "<%!--", "{{!"}, CommentClosers: []string{"#}", "%>", "--%>", "--}}"}}
	return append([]spec.Language{data, edited, {Name: "text", FileNames: []string{AttributesFile}, Manifest: readAttributes}}, keyed()...)
}
