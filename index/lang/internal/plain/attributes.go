package plain

import (
	"strconv"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/rule"
)

// AttributesFile is the name of the file in which git keeps the attributes of paths.
const AttributesFile = ".gitattributes"

// readAttributes keeps the attributes by which a project tells GitHub's Linguist
// what it did not write. Each becomes a setting from a pattern to "true", "false",
// or "" for an attribute that is taken back.
func readAttributes(text []byte) (h facts.Header) {
	for line := range strings.Lines(string(text)) {
		pattern, rest := cutPattern(strings.TrimSpace(line))
		if pattern == "" || pattern[0] == '#' || pattern[0] == '!' { // git refuses a negated pattern here
			continue
		}
		for attribute := range strings.FieldsSeq(rest) {
			name, value, _ := strings.Cut(strings.TrimLeft(attribute, "-!"), "=")
			switch {
			case name != "linguist-generated" && name != "linguist-vendored":
			case attribute[0] == '!':
				rule.AddSetting(&h, name, pattern, "")
			default:
				rule.AddSetting(&h, name, pattern, strconv.FormatBool(attribute[0] != '-' && value != "false"))
			}
		}
	}
	return h
}

// cutPattern takes the first field of a line, which is quoted if it has spaces.
func cutPattern(line string) (pattern, rest string) {
	if quoted, err := strconv.QuotedPrefix(line); err == nil && line[0] == '"' {
		pattern, _ = strconv.Unquote(quoted) // QuotedPrefix has checked it
		return pattern, line[len(quoted):]
	}
	if end := strings.IndexAny(line, " \t"); end >= 0 {
		return line[:end], line[end:]
	}
	return line, ""
}
