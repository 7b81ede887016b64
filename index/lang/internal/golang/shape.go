package golang

import (
	"bytes"

	"github.com/zeebo/xxh3"

	"sextant/index/lang/internal/syntax"
)

// shape hashes the types of a method's parameters and results. Packages are left
// out, since two files may spell one type differently.
func shape(method syntax.Node) uint32 {
	return uint32(xxh3.Hash(appendSignature(nil, method)))
}

func appendSignature(text []byte, function syntax.Node) []byte {
	text = appendTypes(text, function.Field("parameters"))
	return appendTypes(append(text, '>'), function.Field("result"))
}

// appendTypes spells the type of each parameter in a list, or a lone result.
func appendTypes(text []byte, list syntax.Node) []byte {
	if list.Exists() && list.Kind() != "parameter_list" {
		return append(appendType(text, list), ',')
	}
	for p := range list.Children {
		for range max(p.ChildCount()-1, 1) { // once for each name
			if p.Kind() == "variadic_parameter_declaration" {
				text = append(text, "..."...)
			}
			text = append(appendType(text, p.Field("type")), ',')
		}
	}
	return text
}

// aliases are the predeclared names that mean another type.
var aliases = map[string]string{"any": "interface{}", "byte": "uint8", "rune": "int32"}

func appendType(text []byte, t syntax.Node) []byte {
	switch kind := t.Kind(); {
	case kind == "qualified_type", kind == "parenthesized_type":
		return appendType(text, t.Last())
	case kind == "function_type":
		return append(appendSignature(append(text, '('), t), ')')
	case aliases[string(t.Bytes())] != "":
		return append(text, aliases[t.Text()]...)
	case t.IsLeaf():
		return append(text, bytes.Join(bytes.Fields(t.Bytes()), nil)...)
	}
	text = append(text, bytes.Join(bytes.Fields(t.TextBefore(t.First())), nil)...)
	for c := range t.Children {
		text = append(appendType(text, c), ';')
	}
	return text
}
