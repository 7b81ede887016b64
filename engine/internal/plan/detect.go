package plan

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"sextant/index/lang"
)

var (
	planName = regexp.MustCompile(`(?i)(?:\b|_)(?:plan|todo|task|roadmap|step)s?(?:\b|_)`)
	// standardName matches files such as README and LICENSE. Their lists are of features,
	// releases or clauses, and not of steps.
	standardName = regexp.MustCompile(`(?i)^(?:readme|change(?:log|s)|history|news|licen[cs]e|copying|notice|contributing|code.of.conduct|security|authors)\b`)
	subgoalsKey  = regexp.MustCompile(`"subgoals"\s*:`)
)

// IsWrittenIn reports whether a file that nobody has called a plan looks like one.
// [Parse] takes any text. The name is "" for a text that has none.
func IsWrittenIn(name, text string) bool {
	if source, ok := asJSON(text); ok {
		return subgoalsKey.MatchString(source)
	}
	language := lang.Detect(name)
	if strings.TrimSpace(text) == "" || name != "" && !language.IsProse() && path.Ext(name) != "" {
		return false
	}
	lines := strings.Split(text, "\n")
	anyItem := func(accept func(rest string) bool) bool {
		return slices.ContainsFunc(lines, func(line string) bool {
			line = strings.TrimSpace(line)
			marker := itemLine.FindString(line)
			return marker != "" && accept(line[len(marker):])
		})
	}
	switch {
	case anyItem(checkbox.MatchString), planName.MatchString(name):
		return true
	case standardName.MatchString(name):
		return false
	}
	return (name == "" || language.Name == "markdown") && anyItem(func(string) bool { return true })
}
