package lang

// This file reads the syntax of ES modules and of CommonJS.

func scriptImport(x *extractor, n node) ExprID {
	if clause := n.child("import_require_clause"); clause.exists() {
		x.addImport(Import{Module: clause.field("source").unquoted(), Alias: clause.first().text()}, clause.first())
		return Unknown
	}
	module, before := n.field("source").unquoted(), len(x.header.Imports)
	if module == "" {
		return Unknown
	}
	for c := range n.child("import_clause").children {
		switch c.kind() {
		case "identifier":
			x.addImport(Import{Module: module, Path: DefaultName, Alias: c.text()}, c)
		case "namespace_import":
			x.addImport(Import{Module: module, Alias: c.first().text()}, c.first())
		case "named_imports":
			scriptSpecifiers(x, c, module, 0)
		}
	}
	if len(x.header.Imports) == before {
		x.addImport(Import{Module: module})
	}
	return Unknown
}

func scriptSpecifiers(x *extractor, list node, module string, flags ImportFlags) {
	for c := range list.children {
		name := c.field("name")
		alias := c.field("alias").or(name)
		imp := Import{Module: module, Path: name.unquoted(), Alias: alias.unquoted(), Flags: flags}
		if name.exists() {
			x.addImport(imp, name, alias)
		}
	}
}

const scriptExported = Exported | ExportOnly

func scriptExport(x *extractor, n node) ExprID {
	module := n.field("source").unquoted()
	clause, namespace := n.child("export_clause"), n.child("namespace_export")
	switch {
	case clause.first().exists():
		scriptSpecifiers(x, clause, module, scriptExported)
	case namespace.exists():
		x.addImport(Import{Module: module, Alias: namespace.first().or(namespace).unquoted(), Flags: scriptExported})
	case clause.exists():
		x.addImport(Import{Module: module})
	case module != "":
		x.addImport(Import{Module: module, Flags: scriptExported | Wildcard})
	default:
		x.visitChildren(n)
		if last := n.last(); last.role() != "declaration" || hasWord(n.before(last), DefaultName) {
			scriptExportAs(x, DefaultName, last)
		}
	}
	return Unknown
}

// scriptExportAs exports what value names, if it has a name.
func scriptExportAs(x *extractor, alias string, value node) {
	if name := value.field("name").or(value); name.hasSuffix("identifier") && name.isLeaf() {
		x.addImport(Import{Path: name.text(), Alias: alias, Flags: scriptExported})
	}
}

// requiredModule returns the module that a call to require or import loads.
func requiredModule(call node) (string, bool) {
	if call.kind() != "call_expression" || !call.first().is("require") && call.first().kind() != "import" {
		return "", false
	}
	argument := call.field("arguments").first()
	literal := argument.kind() == "string" || argument.kind() == "template_string" && !argument.child("template_substitution").exists()
	return argument.unquoted(), literal && argument.unquoted() != ""
}

// scriptRequire reads "const name = require(...)" as an import, if it is one.
func scriptRequire(x *extractor, name, value node) bool {
	var path string
	if value.kind() == "member_expression" {
		value, path = value.field("object"), value.field("property").text()
	}
	if value.kind() == "await_expression" {
		value = value.first()
	} else if value.first().kind() == "import" {
		return false
	}
	module, ok := requiredModule(value)
	if !ok {
		return false
	}
	if name.kind() == "identifier" {
		x.addImport(Import{Module: module, Path: path, Alias: name.text()}, name)
		return true
	}
	x.addImport(Import{Module: module})
	for c := range name.children {
		if key, alias := c.field("key").or(c), c.field("value").or(c); alias.isLeaf() {
			x.addImport(Import{Module: module, Path: JoinNames(path, key.text()), Alias: alias.text()}, key, alias)
		}
	}
	return true
}

// scriptCommonExport reads an assignment to module.exports or one of its
// properties, if n is one.
func scriptCommonExport(x *extractor, n node) bool {
	left, right := n.field("left"), n.field("right")
	isExports := func(n node) bool { return n.is("module.exports") || n.is("exports") }
	switch module, required := requiredModule(right); {
	case !x.atTopLevel():
		return false
	case isExports(left.field("object")):
		scriptExportProperty(x, n, left.field("property"), right)
	case !isExports(left):
		return false
	case required:
		x.addImport(Import{Module: module, Flags: scriptExported | Wildcard})
		x.addImport(Import{Module: module, Path: DefaultName, Alias: DefaultName, Flags: scriptExported})
	case right.kind() == "object":
		for c := range right.children {
			scriptExportProperty(x, c, c.field("key").or(c.field("name")).or(c), c.field("value").or(c))
		}
	case isScriptFunction(right) && right.field("name").exists():
		x.define(n, right.field("name"), Function, func() { scriptBody(x, right, true) })
		scriptExportAs(x, DefaultName, right)
	default:
		x.visit(right)
		scriptExportAs(x, DefaultName, right)
	}
	return true
}

func scriptExportProperty(x *extractor, n, name, value node) {
	switch module, required := requiredModule(value); {
	case !name.hasSuffix("identifier"):
		x.visit(value)
	case required:
		x.addImport(Import{Module: module, Alias: name.text(), Flags: scriptExported}, name)
	case isScriptFunction(value) || value.kind() == "method_definition":
		x.define(n, name, Function, func() { scriptBody(x, value, true) })
	case value.hasSuffix("identifier") || value.kind() == "class":
		x.visit(value)
		scriptExportAs(x, name.text(), value)
	default:
		x.define(n, name, Variable, func() { x.setType(x.visit(value)) })
	}
}
