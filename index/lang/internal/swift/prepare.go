package swift

import (
	"bytes"

	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

// poundKeywords are the words after "#" that are not macros to the grammar.
var poundKeywords = lazy.Words(`available colorLiteral column dsohandle error externalMacro file fileID fileLiteral filePath
	function imageLiteral keyPath line selector sourceLocation unavailable warning`)

// prepare blanks the syntax that the grammar does not know, or that makes it misread the
// rest of a block.
func prepare(text []byte) []byte {
	text = bytes.Clone(text)
	var previous []byte
	for line := range bytes.Lines(text) {
		switch code := bytes.TrimSpace(line); {
		case isCondition(code): // so that all branches are read, even in a chain of calls
			condition, _, _ := bytes.Cut(line, []byte("//"))
			syntax.Blank(condition)
		case bytes.HasPrefix(code, []byte("& ")) && len(previous) > 0 && !bytes.Contains(previous, []byte("//")):
			// A list of protocols must not go on in a new line.
			copy(previous[len(bytes.TrimRight(previous, "\r\n")):], "  ")
		default:
			prepareLine(line)
		}
		previous = line
	}
	return text
}

func isCondition(code []byte) bool {
	word, isPound := bytes.CutPrefix(code, []byte("#"))
	switch string(word[:wordLength(word)]) {
	case "if", "elseif", "else", "endif":
		return isPound
	}
	return false
}

// prepareLine turns a macro into a call, and drops the keywords that say nothing of names.
func prepareLine(line []byte) {
	for i := 0; i < len(line); i++ {
		if i > 0 && line[i-1] != ' ' && line[i-1] != '\t' && line[i-1] != '(' && line[i-1] != '.' {
			continue
		}
		rest := line[i:]
		switch {
		case rest[0] == '#':
			if name := rest[1 : 1+wordLength(rest[1:])]; len(name) > 0 && !poundKeywords()[string(name)] {
				rest[0] = ' '
			}
		case rest[0] == '$' && wordLength(rest[1:]) > 0 && rest[1] > '9':
			rest[0] = ' ' // the binding "$a" has the members of a
		case i > 0 && line[i-1] == '.': // a member may be called "try"
		case bytes.HasPrefix(rest, []byte("await ")): // "if let a = await b() {" takes the block for a closure
			syntax.Blank(rest[:len("await")])
		case bytes.HasPrefix(rest, []byte("try? ")), bytes.HasPrefix(rest, []byte("try! ")), bytes.HasPrefix(rest, []byte("try ")):
			syntax.Blank(rest[:len("try?")])
		case bytes.HasPrefix(rest, []byte("nonisolated(")), bytes.HasPrefix(rest, []byte("throws(")):
			if start, end := bytes.IndexByte(rest, '('), bytes.IndexByte(rest, ')'); end > start {
				syntax.Blank(rest[start : end+1])
			}
		}
	}
}

// wordLength returns the length of the ASCII word that text starts with.
func wordLength(text []byte) int {
	for i, c := range text {
		if c != '_' && (c|0x20 < 'a' || c|0x20 > 'z') && (c < '0' || c > '9') {
			return i
		}
	}
	return len(text)
}
