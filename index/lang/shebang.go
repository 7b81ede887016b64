package lang

import (
	"bytes"
	"path"
	"slices"
	"strings"
)

// Interpreter returns the program, without its version, that the first line of a
// script names: "python" for "#!/usr/bin/env -S python3.12 -u". It is "" if there is
// none, or if the file's name says what the language is.
func Interpreter(file string, text []byte) string {
	line, ok := bytes.CutPrefix(text, []byte("#!"))
	if !ok || Detect(file) != known().plainText || strings.Contains(path.Base(file)[1:], ".") {
		return ""
	}
	line, _, _ = bytes.Cut(line, []byte("\n"))
	for word := range bytes.FieldsSeq(line) {
		// The arguments of env are options and settings, and then the program.
		if program := path.Base(string(word)); program != "env" && word[0] != '-' && !bytes.ContainsRune(word, '=') {
			return strings.TrimRight(program, "0123456789.")
		}
	}
	return ""
}

// DetectScript is [Detect] for a file whose [Interpreter] is known.
func DetectScript(file, interpreter string) *Language {
	if interpreter != "" {
		for _, l := range known().all {
			if slices.Contains(l.spec.Interpreters, interpreter) {
				return l
			}
		}
	}
	return Detect(file)
}

// DetectText is [Detect] for a file whose text is at hand.
func DetectText(file string, text []byte) *Language {
	return DetectScript(file, Interpreter(file, text))
}
