package php

import (
	"bytes"
	"iter"
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

// A docTag is a line of a doc comment such as "@param Page[] $pages".
type docTag struct {
	name, typeName, variable string
	end                      int // the offset in the file after the last of those
}

var (
	tagPattern = lazy.Regexp(`@(var|param|return|property[\w-]*)[ \t]+((?:[^\s<*]|<[^>\n]*>)+)(?:[ \t]+(\$\w+))?`)
	// These generic types hold their last argument.
	containers = lazy.Words(`array iterable list non-empty-array non-empty-list ArrayCollection Collection EloquentCollection Generator Traversable`)
)

// docTags yields the tags that give types in the doc comment above a node.
func docTags(n syntax.Node) iter.Seq[docTag] {
	return func(yield func(docTag) bool) {
		comment := n.Previous()
		if !comment.IsComment() || !bytes.HasPrefix(comment.Bytes(), []byte("/**")) || !bytes.Contains(comment.Bytes(), []byte("@")) {
			return
		}
		text := comment.Text()
		for _, at := range tagPattern().FindAllStringSubmatchIndex(text, -1) {
			group := func(i int) string { return text[max(at[2*i], 0):max(at[2*i+1], 0)] }
			if !yield(docTag{group(1), group(2), group(3), comment.Start() + at[1]}) {
				return
			}
		}
	}
}

// documented evaluates the type that a tag above n gives to a variable, or to any if that is "".
func documented(x *extract.Extractor, n syntax.Node, name, variable string) facts.ExprID {
	for tag := range docTags(n) {
		if tag.name == name && (variable == "" || tag.variable == "" && name == "var" || tag.variable == variable) {
			return docType(x, tag.typeName)
		}
	}
	return facts.Unknown
}

// docType evaluates a type as a doc comment spells it.
func docType(x *extract.Extractor, text string) facts.ExprID {
	text = strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(text, "?"), "null|"), "|null")
	if element, ok := strings.CutSuffix(text, "[]"); ok { // also "Collection|Page[]"
		return listOf(x, docType(x, element[strings.LastIndexByte(element, '|')+1:]))
	}
	name, arguments, _ := strings.Cut(text, "<")
	switch last := facts.LastName(dotted(name)); {
	case strings.ContainsAny(name, "|&({") || strings.Contains(arguments, ">|"):
		return facts.Unknown
	case containers()[last] && arguments != "":
		return listOf(x, docType(x, strings.Trim(arguments[strings.LastIndexByte(arguments, ',')+1:], "> ")))
	case name == "$this" || name == "self" || name == "static":
		return x.Self
	case facts.StartsUpper(last) && !isTemplate(last):
		return evalName(x, name)
	}
	return facts.Unknown
}

// isTemplate reports whether a name is that of a type parameter by convention, as T and TValue are.
func isTemplate(name string) bool {
	return len(name) == 1 || name[0] == 'T' && facts.StartsUpper(name[1:]) && name != strings.ToUpper(name)
}

func listOf(x *extract.Extractor, element facts.ExprID) facts.ExprID {
	if element == facts.Unknown {
		return facts.Unknown
	}
	return x.List(element)
}
