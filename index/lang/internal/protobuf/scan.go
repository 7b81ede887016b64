package protobuf

import (
	"bytes"
	"text/scanner"

	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

// The tree-sitter grammar reads only proto3, and gives up on a whole file in
// proto2. Protobuf's tokens are near enough Go's for the standard scanner.

const kinds = "file comment package import public_import message enum service rpc block name type"

type token struct {
	text       string
	start, end int
	isWord     bool
}

func tokenize(b *syntax.Builder) []token {
	var s scanner.Scanner
	s.Init(bytes.NewReader(b.Text))
	s.Mode = scanner.ScanIdents | scanner.ScanInts | scanner.ScanChars | scanner.ScanStrings | scanner.ScanComments
	s.Error = func(*scanner.Scanner, string) {} // such as for a string in single quotes, which it still reads
	var tokens []token
	for kind := s.Scan(); kind != scanner.EOF; kind = s.Scan() {
		t := token{s.TokenText(), s.Offset, s.Pos().Offset, kind == scanner.Ident}
		if kind == scanner.Comment {
			b.Comment(t.start, t.end)
		} else {
			tokens = append(tokens, t)
		}
	}
	return tokens
}

// scan cuts the tokens into statements, each of which ends in a semicolon or
// opens a block.
func scan(b *syntax.Builder) {
	tokens := tokenize(b)
	start, blocks, inValue := 0, 0, 0 // inValue counts the open braces of an option's value
	for i, t := range tokens {
		switch {
		case t.text == "{" && (inValue > 0 || i > 0 && tokens[i-1].text == "="):
			inValue++
		case inValue > 0:
			if t.text == "}" {
				inValue--
			}
		case t.text == "}":
			if start = i + 1; blocks > 0 {
				blocks--
				b.Close(t.end)
			}
		case t.text == "{":
			openStatement(b, tokens[start:i+1])
			start, blocks = i+1, blocks+1
		case t.text == ";":
			openStatement(b, tokens[start:i+1])
			b.Close(t.end)
			start = i + 1
		case i > start && i+2 < len(tokens) && declares()[t.text] && tokens[i+2].text == "{":
			start = i // the statement before lacks its end
		}
	}
}

var (
	declares = lazy.Words("message enum service")
	// modifiers may stand before a type, and scalars are types that no file defines.
	modifiers = lazy.Words("export extend group local map optional repeated required returns stream")
	scalars   = lazy.Words("bool bytes double fixed32 fixed64 float int32 int64 sfixed32 sfixed64 sint32 sint64 string uint32 uint64")
)

// openStatement opens the node for some tokens, of which the last ends them.
func openStatement(b *syntax.Builder, tokens []token) {
	keyword, last := tokens[0].text, len(tokens)-1
	named := func(kind string, from, to int) {
		b.Open(kind, tokens[0].start)
		if from <= to {
			b.Leaf("name", tokens[from].start, tokens[to].end)
		}
	}
	switch {
	case last == 2 && declares()[keyword] && tokens[1].isWord:
		named(keyword, 1, 1)
	case last > 1 && keyword == "rpc" && tokens[1].isWord:
		named(keyword, 1, 1)
		addTypes(b, tokens[2:])
	case last > 1 && keyword == "import" && tokens[1].text == "public":
		named("public_import", last-1, last-1)
	case last > 1 && keyword == "import":
		named(keyword, last-1, last-1)
	case keyword == "package":
		named(keyword, 1, last-1)
	case keyword == "extend":
		b.Open("block", tokens[0].start)
		addTypes(b, tokens)
	default:
		b.Open("block", tokens[0].start)
		for i, t := range tokens {
			if t.text == "=" && keyword != "option" { // a field's name is the word before
				addTypes(b, tokens[:max(i-1, 0)])
				break
			}
		}
	}
}

// addTypes adds a node for each dotted name among some tokens.
func addTypes(b *syntax.Builder, tokens []token) {
	for i := 0; i < len(tokens); i++ {
		if t := tokens[i]; !t.isWord || modifiers()[t.text] || scalars()[t.text] {
			continue
		}
		b.Open("type", tokens[i].start)
		b.Leaf("name", tokens[i].start, tokens[i].end)
		for ; i+2 < len(tokens) && tokens[i+1].text == "." && tokens[i+2].isWord; i += 2 {
			b.Leaf("name", tokens[i+2].start, tokens[i+2].end)
		}
		b.Close(tokens[i].end)
	}
}
