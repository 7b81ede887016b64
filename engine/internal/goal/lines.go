package goal

import (
	"strings"
	"unicode"

	"sextant/engine/internal/lazy"
	"sextant/index/lang"
)

var (
	htmlComment = lazy.Regexp(`(?s)<!--.*?-->`)
	// marker matches what may come before a title: a heading's or a list's mark,
	// a checkbox, the start of a comment, and a word such as TODO.
	marker = lazy.Regexp(`^(?:#{1,6}\s+|(?:[-*+]|\d+[.)])\s+(?:\[[ xX]\]\s+)?)?(?:(?://+|#|/\*+|--)\s*)?(?:(?:TODO|FIXME|GOAL)\b(?:\([^)]*\))?:?\s*)?`)
	// A heading of an issue template, rather than one that the reporter wrote.
	templateHeading = lazy.Regexp(`(?i)^(?:(?:bug|feature|issue|problem|code|error)s? ?(?:report|request|summary|description|sample)?|description|summary|` +
		`(?:expected|actual|current|desired|observed) (?:behaviou?rs?|results?|outcomes?|output)|(?:steps?(?:/code)?|how|code) (?:to|for) reproduc\w+.*|to reproduce|reproduction|` +
		`describe (?:the|alternatives) .*|is your feature request related .*|what (?:happened|did you expect.*|you expected.*)|additional (?:context|information)|` +
		`anything else.*|(?:minimal|mcve|mvce) .*|proposed solution|relevant log output|screenshots?|no response|details|last modified by .*|` +
		`(?:[\w.]+ )?versions?(?: info\w*)?|environment(?: info\w*)?|system (?:details|info\w*)|operating system|os|installation|checklist)$`)
	// A line of a list of installed versions: "numpy: 1.21.0", "six==1.16", "xarray: None".
	versionLine = lazy.Regexp(`^[-*\s]*[\w .()-]{1,32}(?::\s*|==|\s+)(?:v?\d+\.\d[\w.+-]*|None)(?:\s+[(\[|].*|\s+\w*_\d+.*)?$`)
	// This matches a checkbox of an issue template, such as one that says that the
	// reporter has read the manual.
	checkbox = lazy.Regexp(`(?i)^[-*]\s+\[[ x]\]\s+(?:I |I'|.*\b(?:searched|duplicate|latest version|code of conduct|self-contained|copy & pastes)\b)`)
)

// splitLines drops the lines of an issue template, and marks each other line as the
// title, prose, code or a stack trace.
func splitLines(text string) []Line {
	if strings.Contains(text, "<!--") {
		if rest := htmlComment().ReplaceAllString(text, ""); strings.TrimSpace(rest) != "" {
			text = rest
		}
	}
	var lines []Line
	fenced, traced := false, false
	for raw := range strings.SplitSeq(text, "\n") {
		line := strings.TrimSpace(raw)
		if (strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")) && !strings.Contains(line[3:], "```") {
			fenced = !fenced
			continue
		}
		if len(lines) == 0 {
			line = withoutTitleLabel(line)
		}
		if line == "" || isBoilerplate(line, len(lines) == 0) {
			continue
		}
		indented := raw[0] == ' ' || raw[0] == '\t'
		_, isFrame := lang.ReadFrame(line)
		traced = isFrame || traced && (indented || isNumbered(line))
		part := Prose
		switch {
		case len(lines) == 0:
			part, line = Title, line[len(marker().FindString(line)):]
		case traced:
			part = Trace
		case fenced || looksLikeCode(raw, line):
			part = Code
		}
		if line != "" {
			lines = append(lines, Line{line, part})
		}
	}
	if first, _, _ := strings.Cut(strings.TrimSpace(text), "\n"); len(lines) == 0 {
		return []Line{{first, Title}} // it only looked like boilerplate
	}
	return lines
}

// titleLabel matches "## Title" on a line of its own, and "**Title:**" before the title.
var titleLabel = lazy.Regexp(`(?i)^["#*_\s]*(?:(?:issue|bug|pr) )?(?:title|subject)(?:[*_\s]*:[*_\s]*|[*_\s]*$)`)

func withoutTitleLabel(line string) string {
	head := strings.ToLower(line[:min(len(line), 24)]) // a cheap test first, so that most goals never compile the pattern
	if !strings.Contains(head, "title") && !strings.Contains(head, "subject") {
		return line
	}
	return line[len(titleLabel().FindString(line)):]
}

// isBoilerplate reports whether a line comes from an issue template. The test is
// stricter for the first line, which is usually the title.
func isBoilerplate(line string, first bool) bool {
	if line[0] == '-' || line[0] == '*' {
		if strings.Contains(line, "] ") && checkbox().MatchString(line) {
			return true
		}
	}
	if len(line) > 100 { // too long for a heading or a version
		return false
	}
	bare := strings.Trim(line, "#*_:?.<>/() \t")
	if (bare != line || !first) && strings.Count(bare, " ") < 12 && templateHeading().MatchString(bare) {
		return true
	}
	return !first && (strings.ContainsFunc(line, unicode.IsDigit) || strings.HasSuffix(line, "None")) &&
		versionLine().MatchString(line)
}

// isNumbered reports whether a line starts with a line number, as the source that
// IPython prints under a frame does.
func isNumbered(line string) bool {
	line = strings.TrimLeft(line, "-> ")
	return line != "" && unicode.IsDigit(rune(line[0]))
}

// looksLikeCode finds code that is not fenced: it is indented, has a prompt, or
// has the punctuation of code and no English but what is also a keyword.
func looksLikeCode(raw, line string) bool {
	if strings.HasPrefix(raw, "\t") || strings.HasPrefix(raw, "    ") || strings.HasPrefix(line, ">>>") || strings.HasPrefix(line, "$ ") {
		return true
	}
	words := strings.Fields(line)
	for _, word := range words {
		if word != "in" && word != "from" && word != "as" && word != "for" && word != "if" && IsStopWord(strings.ToLower(word)) {
			return false
		}
	}
	return strings.ContainsAny(line, "=({[;") || words[0] == "from" || words[0] == "import"
}
