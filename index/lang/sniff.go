package lang

import (
	"bytes"
	"path"
	"slices"
	"strings"
)

// Sniff returns the name of the language that the start of a text shows, where the file's name
// says nothing or misleads. Otherwise it returns "".
func Sniff(file string, text []byte) string {
	// Every opening and every "#!" line starts so, and few other files do.
	start := bytes.TrimLeft(text, " \t\r\n")
	if len(start) == 0 || start[0] != '<' && start[0] != '#' {
		return ""
	}
	base := path.Base(file)
	extension, isUnclaimed := strings.ToLower(path.Ext(base)), !HasKnownName(file)
	program := ""
	if isUnclaimed && !strings.Contains(base[1:], ".") {
		program = interpreter(text)
	}
	for _, l := range known().all {
		opening := l.spec.Opening
		applies := opening.Extension == extension
		if opening.Extension == "" {
			applies = isUnclaimed && !slices.Contains(sampleExtensions, extension)
		}
		opens := func(mark string) bool { return bytes.HasPrefix(start, []byte(mark)) }
		if slices.Contains(l.spec.Interpreters, program) || applies && slices.ContainsFunc(opening.Starts, opens) {
			return l.Name
		}
	}
	return ""
}

// sampleExtensions end the names of copies and patterns, whose definitions are not the program's.
var sampleExtensions = []string{".stub", ".dist", ".example", ".sample", ".template", ".in", ".bak", ".orig", ".old"}

// interpreter returns the program, without its version, that the first line of a
// script names: "python" for "#!/usr/bin/env -S python3.12 -u". It is "" if there is none.
func interpreter(text []byte) string {
	line, ok := bytes.CutPrefix(text, []byte("#!"))
	if !ok {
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

// DetectAs returns the language that has a name. If none has, as for "", it is [Detect].
func DetectAs(file, name string) *Language {
	if l := known().byName[name]; l != nil {
		return l
	}
	return Detect(file)
}

// DetectText is [Detect] for a file whose text is at hand.
func DetectText(file string, text []byte) *Language { return DetectAs(file, Sniff(file, text)) }
