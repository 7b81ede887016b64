package goal

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"sextant/index/lang"
)

// pattern compiles on first use, so that commands without a goal start faster.
func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

var (
	htmlComment = pattern(`(?s)<!--.*?-->`)
	marker      = pattern(`^(?:#{1,6}\s+|(?:[-*+]|\d+[.)])\s+(?:\[[ xX]\]\s+)?)?(?:(?://+|#|/\*+|--)\s*)?(?:(?:TODO|FIXME|GOAL)\b(?:\([^)]*\))?:?\s*)?`)
	// A heading of an issue template, rather than one that the reporter wrote.
	templateHeading = pattern(`(?i)^(?:(?:bug|feature|issue|problem|code|error)s? ?(?:report|request|summary|description|sample)?|description|summary|` +
		`(?:expected|actual|current|desired|observed) (?:behaviou?rs?|results?|outcomes?|output)|(?:steps?(?:/code)?|how|code) (?:to|for) reproduc\w+.*|to reproduce|reproduction|` +
		`describe (?:the|alternatives) .*|is your feature request related .*|what (?:happened|did you expect.*|you expected.*)|additional (?:context|information)|` +
		`anything else.*|(?:minimal|mcve|mvce) .*|proposed solution|relevant log output|screenshots?|no response|details|last modified by .*|` +
		`(?:[\w.]+ )?versions?(?: info\w*)?|environment(?: info\w*)?|system (?:details|info\w*)|operating system|os|installation|checklist)$`)
	// A line of a list of installed versions: "numpy: 1.21.0", "six==1.16", "xarray: None".
	versionLine = pattern(`^[-*\s]*[\w .()-]{1,32}(?::\s*|==|\s+)(?:v?\d+\.\d[\w.+-]*|None)(?:\s+[(\[|].*|\s+\w*_\d+.*)?$`)
	checkbox    = pattern(`(?i)^[-*]\s+\[[ x]\]\s+(?:I |I'|.*\b(?:searched|duplicate|latest version|code of conduct|self-contained|copy & pastes)\b)`)
)

// splitLines drops what an issue template put there, and tells the rest apart.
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
		if line == "" || boilerplate(line, len(lines) == 0) {
			continue
		}
		indented := raw[0] == ' ' || raw[0] == '\t'
		_, isFrame := lang.ReadFrame(line)
		traced = isFrame || traced && (indented || numbered(line))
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

func boilerplate(line string, first bool) bool {
	if line[0] == '-' || line[0] == '*' {
		if strings.Contains(line, "] ") && checkbox().MatchString(line) {
			return true
		}
	}
	if len(line) > 100 {
		return false
	}
	bare := strings.Trim(line, "#*_:?.<>/() \t")
	if (bare != line || !first) && strings.Count(bare, " ") < 12 && templateHeading().MatchString(bare) {
		return true
	}
	return !first && (strings.ContainsFunc(line, unicode.IsDigit) || strings.HasSuffix(line, "None")) &&
		versionLine().MatchString(line)
}

// numbered is true of the source lines that IPython prints under a frame.
func numbered(line string) bool {
	line = strings.TrimLeft(line, "-> ")
	return line != "" && unicode.IsDigit(rune(line[0]))
}

// looksLikeCode finds the code of trackers that have no fences.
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
