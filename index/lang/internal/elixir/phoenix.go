package elixir

import (
	"bytes"
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

// This file reads what Phoenix adds to the language: routes, and templates in sigils.

// routeScope is the name of a hidden local. Its value is the module to which the
// controllers of the enclosed routes are relative.
const routeScope = "@scope"

var routeMacros = lazy.Words(`get post put patch delete head options connect trace live forward resources match`)

// visitRoute handles a route or a scope of them, and reports whether the call was one.
func visitRoute(x *extract.Extractor, call syntax.Node) bool {
	if call.First().TextIs("scope") {
		return visitScope(x, call)
	}
	args := call.Child("arguments")
	path := args.First()
	if call.First().TextIs("match") { // which takes the method first
		path = path.Next()
	}
	target := path.Next()
	if target.Kind() != "alias" || path.Kind() != "string" || !routeMacros()[string(call.First().Bytes())] {
		return false
	}
	x.VisitExcept(args, target)
	module := useModule(x, facts.JoinNames(scopeOf(x, call), moduleName(x, target)), target, facts.OpName)
	if action := target.Next(); action.Kind() == "atom" && !call.First().TextIs("live") {
		// An action takes the connection and the parameters.
		x.CallWith(x.MemberNamed(module, action.Text()[1:], action), call.Absent(), func() int { return 2 })
	}
	x.InScope(func() { x.Visit(call.Child("do_block")) })
	return true
}

// visitScope handles a scope that gives its routes an alias, as an argument or as an option.
func visitScope(x *extract.Extractor, call syntax.Node) bool {
	args, block := call.Child("arguments"), call.Child("do_block")
	alias := args.Child("alias").Or(option(call, "alias"))
	if !alias.Exists() || !block.Exists() {
		return false
	}
	x.VisitExcept(args, alias, alias.Parent().Parent())
	x.InScope(func() {
		x.Bind([]byte(routeScope), moduleNamed(x, facts.JoinNames(scopeOf(x, call), moduleName(x, alias)), facts.OpName))
		x.Visit(block)
	})
	return true
}

// scopeOf returns the alias that the scopes around a route or a scope add up to.
func scopeOf(x *extract.Extractor, call syntax.Node) string {
	if option(call, "alias").TextIs("false") {
		return ""
	}
	outer, _ := x.PathOf(x.LocalNamed(routeScope).Value)
	return outer
}

// templatePart matches the start of a component's tag, of code, or of what holds no code.
var templatePart = lazy.Regexp(`<((?:[A-Z]\w*\.)*[A-Z]\w*)?\.([a-z_]\w*)|\{|<%[=!#]?|<!--|<script\b|<style\b`)

// visitSigil visits the code and the components in a ~H template.
func visitSigil(x *extract.Extractor, n syntax.Node) facts.ExprID {
	content := n.Child("quoted_content")
	if !n.First().TextIs("H") {
		return x.VisitChildren(n)
	}
	for at, end := content.Start(), content.End(); at < end; {
		m := templatePart().FindSubmatchIndex(x.Text[at:end])
		if m == nil {
			break
		}
		from, opener := at, string(x.Text[at+m[0]:at+m[1]])
		at += m[1]
		if m[4] >= 0 {
			callComponent(x, n, string(x.Text[from+m[0]+1:from+m[4]-1]), from+m[4], at)
			continue
		}
		size, isCode := partSize(opener, x.Text[at:end])
		if isCode {
			x.Reparse(n, at, at+size)
		}
		at += size
	}
	return facts.Unknown
}

// partSize returns how much of text belongs to the part of a template that opener starts.
func partSize(opener string, text []byte) (size int, isCode bool) {
	closer := "%>"
	switch opener {
	case "{":
		for depth := 1; size < len(text); size++ {
			if text[size] == '{' {
				depth++
			} else if text[size] == '}' {
				if depth--; depth == 0 {
					break
				}
			}
		}
		return size, true
	case "<!--":
		closer = "-->"
	case "<script", "<style":
		closer = "</" + opener[1:]
	}
	part, _, _ := bytes.Cut(text, []byte(closer))
	return len(part), opener == "<%" || opener == "<%="
}

// callComponent records <Module.name> or <.name>, whose name lies between two offsets.
func callComponent(x *extract.Extractor, sigil syntax.Node, written string, start, end int) {
	name := string(x.Text[start:end])
	component := localFunction(x, name, 1)
	if written != "" {
		module := moduleNamed(x, expandAlias(x, written), facts.OpName)
		x.NoteConstant(module)
		x.Mention(start-1-len(facts.LastName(written)), module)
		component = x.Expr(facts.OpMember, module, x.NameID([]byte(name)))
	}
	x.Mention(start, component)
	x.ProbeRange(start, end, component)
	x.CallWith(component, sigil.Absent(), func() int { return 1 })
}

// readViews reads the modules in which a controller's "render" seeks its template, which are named
// after the controller.
func readViews(r *layer.Reader, c layer.Call) {
	for outer := range c.Around {
		if name, ok := strings.CutSuffix(outer.Arg(0).Text(), "Controller"); ok && outer.Is("defmodule") {
			for _, suffix := range []string{"HTML", "JSON", "View"} {
				r.References = append(r.References, layer.Reference{Form: layer.FullName, Name: name + suffix, At: c.Name.Start()})
			}
		}
	}
}
