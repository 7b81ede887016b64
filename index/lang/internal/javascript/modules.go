package javascript

import (
	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// This file reads the syntax of ES modules and of CommonJS.

func visitImport(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if clause := n.Child("import_require_clause"); clause.Exists() {
		x.AddImport(facts.Import{Module: clause.Field("source").Unquoted(), Alias: clause.First().Text()}, clause.First())
		return facts.Unknown
	}
	module, before := n.Field("source").Unquoted(), len(x.Header.Imports)
	if module == "" {
		return facts.Unknown
	}
	for c := range n.Child("import_clause").Children {
		switch c.Kind() {
		case "identifier":
			x.AddImport(facts.Import{Module: module, Path: facts.DefaultName, Alias: c.Text()}, c)
		case "namespace_import":
			x.AddImport(facts.Import{Module: module, Alias: c.First().Text()}, c.First())
		case "named_imports":
			if module == "#imports" || module == "#components" {
				return useAutoImports(x, c, module)
			}
			visitSpecifiers(x, c, module, 0)
		}
	}
	if len(x.Header.Imports) == before {
		x.AddImport(facts.Import{Module: module})
	}
	return facts.Unknown
}

// useAutoImports reads an import from one of the modules in which Nuxt gathers what needs no import.
// The names mean just what they would without it.
func useAutoImports(x *extract.Extractor, list syntax.Node, module string) facts.ExprID {
	for c := range list.Children {
		name := c.Field("name").Text()
		if module == "#components" {
			name = GlobalTag(name)
		}
		x.Found(c.Field("name"), x.Named(facts.OpName, name))
	}
	return facts.Unknown
}

func visitSpecifiers(x *extract.Extractor, list syntax.Node, module string, flags facts.ImportFlags) {
	for c := range list.Children {
		name := c.Field("name")
		alias := c.Field("alias").Or(name)
		imp := facts.Import{Module: module, Path: name.Unquoted(), Alias: alias.Unquoted(), Flags: flags}
		if name.Exists() {
			x.AddImport(imp, name, alias)
		}
	}
}

// onlyExported are the flags of a name that importers see, but the file does
// not.
const onlyExported = facts.Exported | facts.ExportOnly

func visitExport(x *extract.Extractor, n syntax.Node) facts.ExprID {
	module := n.Field("source").Unquoted()
	clause, namespace := n.Child("export_clause"), n.Child("namespace_export")
	switch {
	case clause.First().Exists():
		visitSpecifiers(x, clause, module, onlyExported)
	case namespace.Exists():
		x.AddImport(facts.Import{Module: module, Alias: namespace.First().Or(namespace).Unquoted(), Flags: onlyExported})
	case clause.Exists():
		x.AddImport(facts.Import{Module: module})
	case module != "":
		x.AddImport(facts.Import{Module: module, Flags: onlyExported | facts.Wildcard})
	default:
		x.VisitChildren(n)
		if isDefaultExport(n) {
			exportAs(x, facts.DefaultName, n.Last())
		}
	}
	return facts.Unknown
}

// isDefaultExport reports whether an export with no list of names gives the module's main value.
func isDefaultExport(n syntax.Node) bool {
	return n.Last().FieldName() != "declaration" || syntax.HasWord(n.TextBefore(n.Last()), facts.DefaultName)
}

// exportAs exports what value names, if it has a name.
func exportAs(x *extract.Extractor, alias string, value syntax.Node) {
	if name := value.Field("name").Or(value); name.KindEndsIn("identifier") && name.IsLeaf() {
		x.AddImport(facts.Import{Path: name.Text(), Alias: alias, Flags: onlyExported})
	}
}

// requiredModule returns the module that a call to require or import loads.
func requiredModule(call syntax.Node) (string, bool) {
	if call.Kind() != "call_expression" || !call.First().TextIs("require") && call.First().Kind() != "import" {
		return "", false
	}
	argument := call.Field("arguments").First()
	literal := argument.Kind() == "string" || argument.Kind() == "template_string" && !argument.Child("template_substitution").Exists()
	return argument.Unquoted(), literal && argument.Unquoted() != ""
}

// readRequire reads "const name = require(...)" as an import, if it is one.
func readRequire(x *extract.Extractor, name, value syntax.Node) bool {
	var path string
	if value.Kind() == "member_expression" {
		value, path = value.Field("object"), value.Field("property").Text()
	}
	if value.Kind() == "await_expression" {
		value = value.First()
	} else if value.First().Kind() == "import" {
		return false
	}
	module, ok := requiredModule(value)
	if !ok {
		return false
	}
	if name.Kind() == "identifier" {
		x.AddImport(facts.Import{Module: module, Path: path, Alias: name.Text()}, name)
		return true
	}
	x.AddImport(facts.Import{Module: module})
	for c := range name.Children {
		if key, alias := c.Field("key").Or(c), c.Field("value").Or(c); alias.IsLeaf() {
			x.AddImport(facts.Import{Module: module, Path: facts.JoinNames(path, key.Text()), Alias: alias.Text()}, key, alias)
		}
	}
	return true
}

func isExports(n syntax.Node) bool { return n.TextIs("module.exports") || n.TextIs("exports") }

// readExportsAlias reads "const api = module.exports" and "const api = module.exports = {}",
// which make api the module, so that what is added to it is exported.
func readExportsAlias(x *extract.Extractor, name, value syntax.Node) {
	for value.Kind() == "assignment_expression" && !isExports(value.Field("left")) {
		value = value.Field("right")
	}
	if x.AtTopLevel() && (isExports(value) || value.Kind() == "assignment_expression") {
		exportAs(x, facts.DefaultName, name)
	}
}

// readCommonJSExport reads an assignment to module.exports or one of its
// properties, if n is one.
func readCommonJSExport(x *extract.Extractor, n syntax.Node) bool {
	left, right := n.Field("left"), n.Field("right")
	switch module, required := requiredModule(right); {
	case !x.AtTopLevel():
		return false
	case isExports(left.Field("object")):
		exportProperty(x, n, left.Field("property"), right)
	case !isExports(left):
		return false
	case required:
		x.AddImport(facts.Import{Module: module, Flags: onlyExported | facts.Wildcard})
		x.AddImport(facts.Import{Module: module, Path: facts.DefaultName, Alias: facts.DefaultName, Flags: onlyExported})
	case right.Kind() == "object":
		for c := range right.Children {
			exportProperty(x, c, c.Field("key").Or(c.Field("name")).Or(c), c.Field("value").Or(c))
		}
	case isFunction(right) && right.Field("name").Exists():
		x.Define(n, right.Field("name"), facts.Function, func() { visitBody(x, right, true) })
		exportAs(x, facts.DefaultName, right)
	default:
		x.Visit(right)
		exportAs(x, facts.DefaultName, right)
	}
	return true
}

func exportProperty(x *extract.Extractor, n, name, value syntax.Node) {
	switch module, required := requiredModule(value); {
	case !name.KindEndsIn("identifier"):
		x.Visit(value)
	case required:
		x.AddImport(facts.Import{Module: module, Alias: name.Text(), Flags: onlyExported}, name)
	case isFunction(value) || value.Kind() == "method_definition":
		x.Define(n, name, facts.Function, func() { visitBody(x, value, true) })
	case value.KindEndsIn("identifier") || value.Kind() == "class":
		x.Visit(value)
		exportAs(x, name.Text(), value)
	default:
		x.Define(n, name, facts.Variable, func() { x.SetType(x.Visit(value)) })
	}
}
