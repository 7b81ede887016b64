package elixir

import (
	"bytes"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

// This file reads what Phoenix adds to the language: routes, and templates in sigils.

// routeScope is a local for the module that the routes around it are relative to.
const routeScope = "@scope"

var routeMacros = lazy.Words(`scope get post put patch delete head options live forward resources`)

// visitRoute handles a route or a scope of them, and reports whether the call was one.
func visitRoute(x *extract.Extractor, call syntax.Node) bool {
	args := call.Child("arguments")
	target, block := args.First().Next(), call.Child("do_block")
	if target.Kind() != "alias" || args.First().Kind() != "string" || !routeMacros()[string(call.First().Bytes())] {
		return false
	}
	outer, _ := x.PathOf(x.LocalNamed(routeScope).Value)
	name := facts.JoinNames(outer, moduleName(x, target))
	x.VisitExcept(args, target)
	x.InScope(func() {
		if call.First().TextIs("scope") {
			x.Bind([]byte(routeScope), moduleNamed(x, name, facts.OpName))
		} else if module, action := useModule(x, name, target, facts.OpName), target.Next(); action.Kind() == "atom" && !call.First().TextIs("live") {
			// An action takes the connection and the parameters.
			x.CallWith(x.MemberNamed(module, action.Text()[1:], action), call.Absent(), func() int { return 2 })
		}
		x.Visit(block)
	})
	return true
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
