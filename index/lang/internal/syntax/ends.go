package syntax

import (
	"bytes"
	"slices"
	"strings"
)

// In a language where "end" closes a function, the parser may take that "end" to close a
// half-written statement inside it. The function then seems to contain all the functions
// after it. Indentation shows where its writer meant it to stop.

// withoutBrokenFunctions returns the text of a tree without the bodies of the
// functions that do not parse on their own, or nil if there is none.
func withoutBrokenFunctions(root Node) []byte {
	text, changed := bytes.Clone(root.tree.text), false
	keywords := strings.Fields(root.tree.grammar.EndedFunctions)
	parses := func(function []byte) bool {
		alone, err := root.tree.grammar.parseRange(function, 0, len(function))
		if err != nil {
			return false
		}
		defer alone.Release()
		return !alone.IsBroken()
	}
	for rest := text; len(rest) > 0; {
		size := len(firstLine(rest))
		if slices.Contains(keywords, firstWord(rest[:size])) {
			size = functionSize(rest)
			if function := rest[:size]; !parses(function) {
				if emptyFunction(function); !parses(function) {
					Blank(function)
				}
				changed = true
			}
		}
		rest = rest[size:]
	}
	if !changed {
		return nil
	}
	return text
}

func firstLine(text []byte) []byte {
	for line := range bytes.Lines(text) {
		return line
	}
	return nil
}

func firstWord(line []byte) string {
	for word := range bytes.FieldsSeq(line) {
		return string(word)
	}
	return ""
}

func indentOf(line []byte) int { return len(line) - len(bytes.TrimLeft(line, " \t")) }

// functionSize returns how many bytes the function at the start of text takes, by its indentation.
func functionSize(text []byte) int {
	head := firstLine(text)
	size := len(head)
	for line := range bytes.Lines(text[size:]) {
		if word := firstWord(line); word != "" && indentOf(line) <= indentOf(head) {
			switch {
			case indentOf(line) < indentOf(head):
				return size
			case word == "end":
				return size + len(line)
			case !slices.Contains([]string{")", "rescue", "ensure", "else", "catch", "after"}, word):
				return size
			}
		}
		size += len(line)
	}
	return size
}

// emptyFunction blanks all of a function but its first line, and puts "end" on
// the last line that has room for it.
func emptyFunction(function []byte) {
	body := function[len(firstLine(function)):]
	end := len(bytes.TrimRight(body, " \t\r\n"))
	Blank(body)
	if i := bytes.LastIndex(body[:end], []byte("   ")); i >= 0 {
		copy(body[i:], "end")
	}
}
