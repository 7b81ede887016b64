package lua

import (
	"bytes"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

func visitFunction(x *extract.Extractor, n syntax.Node) facts.ExprID {
	defineFunction(x, n, n.Field("name"), n, bytes.HasPrefix(n.Bytes(), []byte("local")))
	return facts.Unknown
}

// defineFunction defines what n assigns to target: a name, or a field of a table.
func defineFunction(x *extract.Extractor, n, target, function syntax.Node, isLocal bool) {
	name, kind, table := target, facts.Function, facts.Unknown
	// A function that is not local is seen outside the block that defines it.
	owner, blocks := x.Owner, x.Blocks
	if !isLocal && x.Current < 0 && !x.Local(target).Declared {
		x.Blocks = 0
	}
	if !target.IsLeaf() {
		name, kind, table = target.Last(), facts.Method, x.Visit(target.First())
		x.Owner = string(bytes.Join(bytes.Fields(target.First().Bytes()), nil))
	}
	x.Define(n, name, kind, func() {
		if isLocal && blocks == 0 {
			x.MarkPrivate()
		}
		x.Signature().Receiver = table
		x.InBlock(func() {
			if target.Kind() == "method_index_expression" {
				x.Bind([]byte("self"), table)
			}
			x.VisitExcept(function, target)
		})
	})
	x.Owner, x.Blocks = owner, blocks
}

// isPath reports whether n is a name, or names with dots between them.
func isPath(n syntax.Node) bool {
	for n.Kind() == "dot_index_expression" {
		n = n.First()
	}
	return n.Kind() == "identifier"
}

// visitDeclaration handles "local a, b", which may also assign.
func visitDeclaration(x *extract.Extractor, n syntax.Node) facts.ExprID {
	assign(x, n.Child("assignment_statement").Or(n), true)
	return facts.Unknown
}

func visitAssignment(x *extract.Extractor, n syntax.Node) facts.ExprID {
	assign(x, n, false)
	return facts.Unknown
}

func assign(x *extract.Extractor, n syntax.Node, isLocal bool) {
	targets, values := n.Child("variable_list"), n.Child("expression_list")
	value := values.First()
	if module := protectedRequire(value); module.Exists() && isLocal && targets.ChildCount() == 2 {
		x.Declare(targets.First(), facts.Unknown)
		if x.AtTopLevel() {
			x.AddImport(facts.Import{Module: module.Unquoted(), Alias: targets.Last().Text()}, targets.Last())
		} else {
			x.Declare(targets.Last(), importModule(x, module))
		}
		return
	}
	for target := range targets.Children {
		if target.Kind() == "attribute" {
			continue
		}
		module, path := required(value)
		isName := target.Kind() == "identifier"
		switch {
		case isName && isLocal && module != "" && x.AtTopLevel():
			x.AddImport(facts.Import{Module: module, Path: path, Alias: target.Text()}, target)
		case value.Kind() == "function_definition" && isPath(target) && (isLocal || x.Current < 0):
			defineFunction(x, n, target, value, isLocal)
		case isName && x.AtTopLevel() && (isLocal || !x.Local(target).Declared):
			// Declaring it too keeps a later assignment from being a second definition.
			x.Declare(target, x.Define(n, target, facts.Variable, func() {
				if isLocal {
					x.MarkPrivate()
				}
				x.SetType(x.Visit(value))
			}))
		case isLocal:
			x.Declare(target, x.Visit(value))
		default:
			x.Visit(target)
			x.Visit(value)
		}
		value = value.Next()
	}
	for ; value.Exists(); value = value.Next() {
		x.Visit(value)
	}
}

// visitField defines the functions in a table that is not itself local.
func visitField(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, value := n.Field("name"), n.Field("value")
	switch {
	case name.Start() != n.Start(): // the key is computed, or there is none
		x.VisitChildren(n)
	case x.Blocks == 0 && value.Kind() == "function_definition":
		x.Define(n, name, facts.Method, func() { x.Visit(value) })
	default:
		x.Label(name)
		x.Visit(value)
	}
	return facts.Unknown
}

// required returns the module that n requires, and the field that it takes of it.
func required(n syntax.Node) (module, field string) {
	if n.Kind() == "dot_index_expression" {
		n, field = n.First(), n.Last().Text()
	}
	if argument := n.Field("arguments").First(); n.Kind() == "function_call" && n.First().TextIs("require") && argument.Kind() == "string" {
		return argument.Unquoted(), field
	}
	return "", ""
}

// protectedRequire returns the string in "pcall(require, name)" or "xpcall(require, handler, name)".
func protectedRequire(n syntax.Node) syntax.Node {
	arguments := n.Field("arguments")
	if (n.First().TextIs("pcall") || n.First().TextIs("xpcall")) && arguments.First().TextIs("require") && arguments.Last().Kind() == "string" {
		return arguments.Last()
	}
	return n.Absent()
}

// importModule imports what a string names, and evaluates to that.
func importModule(x *extract.Extractor, name syntax.Node) facts.ExprID {
	if name.Unquoted() == "" {
		return facts.Unknown
	}
	x.AddImport(facts.Import{Module: name.Unquoted()}, name)
	return x.Expr(facts.OpImport, facts.Unknown, int32(len(x.Header.Imports)-1))
}

func visitCall(x *extract.Extractor, n syntax.Node) facts.ExprID {
	module := protectedRequire(n)
	if file := n.Field("arguments").First(); (n.First().TextIs("dofile") || n.First().TextIs("loadfile")) && file.Kind() == "string" {
		module = file
	}
	if module.Exists() {
		importModule(x, module)
	}
	if module, _ := required(n); module != "" {
		x.AddImport(facts.Import{Module: module}, n.Field("arguments"))
		return x.Expr(facts.OpImport, facts.Unknown, int32(len(x.Header.Imports)-1))
	}
	return extract.Invocation("name")(x, n)
}

// visitReturn exports what the file returns: a name, or the fields of a table.
func visitReturn(x *extract.Extractor, n syntax.Node) facts.ExprID {
	value := n.First().First()
	if value.First().TextIs("setmetatable") {
		value = value.Field("arguments").First()
	}
	export := func(alias string, name syntax.Node) {
		if name.Kind() == "identifier" {
			x.AddImport(facts.Import{Path: name.Text(), Alias: alias, Flags: facts.Exported | facts.ExportOnly})
		}
	}
	if !x.AtTopLevel() || value != n.First().First() || value.Kind() != "table_constructor" {
		if x.AtTopLevel() {
			export(facts.DefaultName, value)
		}
		return x.VisitChildren(n)
	}
	for field := range value.Children {
		name, value := field.Field("name"), field.Field("value")
		if name.Start() == field.Start() && value.Kind() == "function_definition" {
			defineFunction(x, field, name, value, false)
			continue
		}
		if x.Visit(field); name.Start() == field.Start() {
			export(name.Text(), value)
		}
	}
	return facts.Unknown
}

func visitLoopHead(x *extract.Extractor, n syntax.Node) facts.ExprID {
	names := n.First()
	x.VisitExcept(n, names)
	if names.IsLeaf() {
		x.Declare(names, facts.Unknown)
	}
	return extract.DeclareAll(x, names)
}
