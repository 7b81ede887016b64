package syntax

import "bytes"

var newline = []byte{'\n'}

func startsLine(text []byte, offset int) bool {
	before := bytes.TrimRight(text[:offset], " \t")
	return len(before) == 0 || before[len(before)-1] == '\n'
}

// TrimEnd returns where a range ends without its trailing white space.
func TrimEnd(text []byte, start, end int) int {
	return start + len(bytes.TrimRight(text[start:end], " \t\r\n"))
}

// Blank overwrites text with spaces and keeps its line breaks, so that the
// parser skips it and no position moves.
func Blank(text []byte) {
	for i, b := range text {
		if b != '\n' {
			text[i] = ' '
		}
	}
}

// HasWord reports whether word stands in text with space around it.
func HasWord(text []byte, word string) bool {
	for w := range bytes.FieldsSeq(text) {
		if string(w) == word {
			return true
		}
	}
	return false
}
