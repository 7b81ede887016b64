package component

import (
	"slices"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// A member is a name that a Vue template sees although no script has it in scope:
// a prop, or something in the component's options.
type member struct {
	name  string
	value facts.ExprID
	// ofOptions is set if it hides a name that the script declares.
	ofOptions bool
}

// vueMembers lists the members that a script declares. The script must have been visited
// already.
func vueMembers(x *extract.Extractor, script syntax.Node) []member {
	var members []member
	for n := range script.Descendants {
		switch {
		case n.Kind() == "call_expression" && n.First().TextIs("defineProps"):
			for _, name := range propNames(x, n) {
				members = append(members, member{name: name})
			}
		case n.Kind() == "export_statement":
			options := n.Field("value")
			members = append(members, optionMembers(x, options.Field("arguments").First().Or(options))...)
		}
	}
	return members
}

// propNames reads a call of defineProps, whose type may be one of the file's own.
func propNames(x *extract.Extractor, call syntax.Node) []string {
	declared := call.Field("type_arguments").First().Or(call.Field("arguments").First())
	names := x.FieldsOf(declared.Text())
	for c := range declared.Children {
		names = append(names, keyOf(c).Unquoted())
	}
	return names
}

func keyOf(entry syntax.Node) syntax.Node {
	return entry.Field("key").Or(entry.Field("name")).Or(entry)
}

// optionMembers reads the object that a component of the Options API exports.
func optionMembers(x *extract.Extractor, options syntax.Node) []member {
	var members []member
	for option := range options.Children {
		entries := option.Field("value")
		switch keyOf(option).Text() {
		case "props", "methods", "computed", "inject":
		case "data":
			entries = option.Field("body").Child("return_statement").First()
		default:
			continue
		}
		for entry := range entries.Children {
			key := keyOf(entry)
			if key.Kind() == "shorthand_property_identifier" {
				continue // it means what the script means by it
			}
			m := member{name: key.Unquoted(), ofOptions: true}
			if i := slices.IndexFunc(x.Defs, func(d facts.Def) bool { return d.NameStart == key.Start() }); i >= 0 {
				m.value = x.Expr(facts.OpDef, facts.Unknown, int32(i))
			}
			members = append(members, m)
		}
	}
	return members
}

// bindMembers makes members locals, so that none is taken for an auto-import.
func bindMembers(x *extract.Extractor, members []member) {
	declared := map[string]bool{}
	for _, d := range x.Defs {
		declared[d.Qualified()] = true
	}
	for _, m := range members {
		if m.ofOptions || !declared[m.name] {
			x.Bind([]byte(m.name), m.value)
		}
	}
}
