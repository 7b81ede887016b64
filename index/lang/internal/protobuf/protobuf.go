// Package protobuf describes Protocol Buffers.
package protobuf

import (
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/rule"
	"sextant/index/lang/internal/spec"
	"sextant/index/lang/internal/syntax"
)

// Languages returns the kinds of file that this package describes.
func Languages() []spec.Language {
	return []spec.Language{{
		Name:         "protobuf",
		Extensions:   []string{".proto"},
		EditorIDs:    []string{"proto", "proto3"},
		VimFiletypes: []string{"proto"},
		Table: &extract.Table{
			Grammar: &syntax.Grammar{Scan: scan, ScanKinds: kinds},
			Handlers: map[string]extract.Handler{
				"message":       extract.Definition(facts.Struct, extract.Child("name")),
				"enum":          extract.Definition(facts.Enum, extract.Child("name")),
				"service":       extract.Definition(facts.Interface, extract.Child("name")),
				"rpc":           extract.Definition(facts.Function, extract.Child("name")),
				"import":        extract.ImportOf(extract.Child("name"), 0),
				"public_import": extract.ImportOf(extract.Child("name"), facts.Exported),
				"package":       visitPackage,
				"type":          visitType,
			},
		},
		Rule:    importRule{},
		Scoping: rule.Scoping{Family: "protobuf", ImplicitThis: true},
	}, {
		Name: "buf", FileNames: bufManifests, Manifest: readBuf,
	}}
}

func visitPackage(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if x.AtTopLevel() && x.Header.Spaces == nil && n.First().Exists() {
		x.OpenSpace(strings.Join(strings.Fields(n.First().Text()), ""), n.Start(), len(x.Text))
	}
	return facts.Unknown
}

// visitType reads a dotted name, of which each part is a child.
func visitType(x *extract.Extractor, n syntax.Node) facts.ExprID {
	value := x.Expr(facts.OpTypeName, facts.Unknown, x.NameID(n.First().Bytes()))
	x.Found(n.First(), value)
	for name := n.First().Next(); name.Exists(); name = name.Next() {
		value = x.Member(value, name)
	}
	return value
}
