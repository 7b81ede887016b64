package swift

import (
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/rule"
)

// targetSetting maps the name of a target to the folder that its "path" gives, or to "".
const targetSetting = "target"

var (
	lineComment = lazy.Regexp(`(?m)(?:^|\s)//.*`)
	targetStart = lazy.Regexp(`\.(?:target|executableTarget|testTarget|macro|plugin)\(\s*name:\s*"([^"]+)"`)
	targetPath  = lazy.Regexp(`\bpath:\s*"([^"]*)"`)
)

// readManifest reads the targets that Package.swift spells out. The file is a
// program, and is not run.
func readManifest(text []byte) (h facts.Header) {
	text = lineComment().ReplaceAll(text, nil)
	for {
		m := targetStart().FindSubmatchIndex(text)
		if m == nil {
			return h
		}
		name := string(text[m[2]:m[3]])
		var arguments []byte
		arguments, text = cutArguments(text[m[1]:])
		folder := ""
		if path := targetPath().FindSubmatch(arguments); path != nil {
			folder = "./" + string(path[1])
		}
		rule.AddSetting(&h, targetSetting, name, folder)
	}
}

// cutArguments cuts text at the bracket that closes the call it is in. It leaves out
// the calls inside, such as a dependency on another target.
func cutArguments(text []byte) (arguments, rest []byte) {
	depth := 0
	for i, c := range text {
		switch {
		case c == '(':
			depth++
		case c == ')' && depth == 0:
			return arguments, text[i:]
		case c == ')':
			depth--
		case depth == 0:
			arguments = append(arguments, c)
		}
	}
	return arguments, nil
}
