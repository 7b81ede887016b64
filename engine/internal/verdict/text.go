package verdict

import (
	"slices"
	"strings"
	"unicode"

	"sextant/engine/internal/change"
	"sextant/index/lang"
	"sextant/index/terms"
)

// This file reads from the text what a file's facts do not record. It knows no language:
// the words that it seeks come from a [lang.Provision].

func isOfWord(r rune) bool {
	return r == '_' || r == '$' || unicode.In(r, unicode.Letter, unicode.Digit)
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

func lastName(dotted string) string { return dotted[strings.LastIndexByte(dotted, '.')+1:] }

// maxLineSize is how many bytes are read on either side of a name. It keeps a very long line
// with many uses from costing the square of its length, and was chosen by eye.
const maxLineSize = 400

// lineAround returns the range of the line that holds an offset, or of the part near that.
func lineAround(v change.Version, offset int) (start, end int) {
	line := v.At(offset)
	return max(v.Offset(line), offset-maxLineSize), min(v.Offset(line+1), offset+maxLineSize)
}

// withoutSentences empties the strings of a line, since a word such as "defined" tests nothing there.
// One with a bracket or a sigil may hold code, and stays.
func withoutSentences(line string) string {
	parts := strings.Split(line, `"`)
	for i := 1; i < len(parts)-1; i += 2 {
		if !strings.ContainsAny(parts[i], "({$") {
			parts[i] = ""
		}
	}
	return strings.Join(parts, `"`)
}

// isTestedFor reports whether a file asks if a name exists.
func isTestedFor(v change.Version, name string, rules *lang.Provision) bool {
	const operatorSize = 2
	return (rules.Fallbacks != "" || rules.Guards.In(v.All())) && slices.ContainsFunc(lang.WordOffsets(v.All(), name), func(offset int) bool {
		line, end := v.Slice(lineAround(v, offset)), offset+len(name)
		isDirective := rules.TextMacros && strings.HasPrefix(strings.TrimSpace(line), "#")
		isTest := rules.Guards.In(withoutSentences(line)) || rules.Fallbacks.Has(v.Slice(end, end+operatorSize))
		return isTest && (isDirective || !lang.LooksLikeComment(line))
	})
}

// qualifier returns what a name is selected from, as "cart." in "cart.total". It is "" for
// a bare name.
func qualifier(text string, offset int) string {
	before := text[max(offset-maxLineSize, 0):min(offset, len(text))]
	operand := strings.TrimRight(before, `.:->?\`)
	if len(operand) == len(before) {
		return ""
	}
	return before[len(strings.TrimRightFunc(operand, isOfWord)):]
}

// modifiers returns what stands before a definition's name on its line.
func modifiers(v change.Version, d lang.Def) string {
	return v.Slice(max(v.Offset(d.Line), d.Start), d.NameStart)
}

// hasModifier reports whether one of some words stands alone before a definition's name.
// So "private(set)" and "private[pkg]" are not "private".
func hasModifier(v change.Version, d lang.Def, words lang.Words) bool {
	return words != "" && slices.ContainsFunc(strings.Fields(modifiers(v, d)), words.Has)
}

// heading returns the annotations and modifiers of a definition, without its comments, and
// the first line of the block that speaks for it.
func heading(v change.Version, d lang.Def, rules *lang.Provision) string {
	var lines []string
	for line := range strings.Lines(v.Slice(d.Start, d.NameStart)) {
		if !lang.LooksLikeComment(line) {
			lines = append(lines, line)
		}
	}
	isInBlock := rules.Block != "" && d.Owner != "" && (d.Parent < 0 || !v.Defs[d.Parent].Kind.IsType())
	for line := d.Line - 1; isInBlock && line > 0; line-- {
		if text := v.Line(line); indentOf(text) < indentOf(v.Line(d.Line)) && lang.Words(rules.Block).In(text) && !lang.LooksLikeComment(text) {
			// The block's first line may be wrapped, and ends with its brace or its bounds.
			opening, _, _ := strings.Cut(v.Slice(v.Offset(line), d.Start), "{")
			opening, _, _ = strings.Cut(opening, "where")
			return opening + "\n" + strings.Join(lines, "")
		}
	}
	return strings.Join(lines, "")
}

// isMarkedOverride reports whether a member says that it overrides another. The mark may
// also follow its parameters.
func isMarkedOverride(v change.Version, d lang.Def, rules *lang.Provision) bool {
	if rules.Overrides == "" {
		return false
	}
	if rules.Overrides.In(heading(v, d, rules)) {
		return true
	}
	opening, _, _ := strings.Cut(v.Slice(d.NameStart, v.Offset(d.Line+1)), "{")
	closing := strings.LastIndexByte(opening, ')')
	return rules.Linked && closing >= 0 && rules.Overrides.In(opening[closing:])
}

// conditionOf returns the line of the innermost "#if" around a definition, or 0. The guard
// around a whole header does not count.
func conditionOf(v change.Version, d lang.Def) int {
	open, isFirst := []int{0}, true
	for line := 1; line < d.Line; line++ {
		text, isDirective := strings.CutPrefix(strings.TrimSpace(v.Line(line)), "#")
		// Where "#" starts a comment, a space follows it. A nested directive may have one too.
		if len(open) > 1 {
			text = strings.TrimSpace(text)
		}
		switch {
		case !isDirective:
		case strings.HasPrefix(text, "endif"):
			open = open[:max(len(open)-1, 1)]
		case isFirst && strings.HasPrefix(text, "ifndef") && line+1 < d.Line && strings.HasPrefix(v.Line(line+1), "#define"):
			open, isFirst = append(open, 0), false
		case strings.HasPrefix(text, "if"):
			open, isFirst = append(open, line), false
		}
	}
	return open[len(open)-1]
}

// isAssigned reports whether the text after a name gives it a value.
func isAssigned(rest string) bool {
	rest = strings.TrimLeft(rest, " ")
	return strings.HasPrefix(rest, "=") && !strings.HasPrefix(rest, "==") && !strings.HasPrefix(rest, "=>") && !strings.HasPrefix(rest, "=~")
}

// isDistinctive reports whether a name is unlikely to be met by chance: whether it has
// several words. A single letter, as in "to_s", is none.
func isDistinctive(name string) bool {
	return len(slices.DeleteFunc(terms.Split(name), func(word string) bool { return len(word) < 2 })) > 1
}

// A spelling is the way in which a text holds a name.
type spelling uint8

const (
	asCode   spelling = iota // among other code
	asString                 // as the whole of a string, or in a path that is
	asProse                  // among the words of a sentence
)

// spellingAt guesses how the name in a range of a line is held.
func spellingAt(line string, start, end int) spelling {
	const quotes = "\"'`"
	isOfPath := func(r rune) bool { return isOfWord(r) || strings.ContainsRune(`.:#@\/`, r) }
	before, after := strings.TrimRightFunc(line[:start], isOfPath), strings.TrimLeftFunc(line[end:], isOfPath)
	if before != "" && after != "" && before[len(before)-1] == after[0] && strings.IndexByte(quotes, after[0]) >= 0 {
		return asString
	}
	for _, quote := range quotes {
		if strings.Count(line[:start], string(quote))%2 == 1 && strings.ContainsRune(line[end:], quote) {
			return asProse
		}
	}
	return asCode
}

// calleeOfArgument returns the name before the brackets in which a range of text is a whole argument,
// or the start of a path that is one. Otherwise it returns "".
func calleeOfArgument(text string, start, end int) (callee string, isFirst bool) {
	const space = " \t\r\n"
	before, after := strings.TrimRight(text[max(start-maxLineSize, 0):start], space), strings.TrimLeft(text[min(end, len(text)):], space)
	isFirst = strings.HasSuffix(before, "(")
	if !isFirst && !strings.HasSuffix(before, ",") || after == "" || !strings.ContainsRune(",).", rune(after[0])) {
		return "", false
	}
	for i, depth := len(before)-1, 0; i >= 0 && !strings.ContainsRune(";{}", rune(before[i])); i-- {
		switch before[i] {
		case ')':
			depth++
		case '(':
			if depth--; depth < 0 {
				head := strings.TrimRight(before[:i], space)
				return head[len(strings.TrimRightFunc(strings.TrimSuffix(head, "!"), isOfWord)):], isFirst
			}
		}
	}
	return "", false
}

// isMacroArgument reports whether a range of text is a whole argument of a call whose name ends in "!".
func isMacroArgument(text string, start, end int) bool {
	callee, _ := calleeOfArgument(text, start, end)
	return strings.HasSuffix(callee, "!")
}

// wordAfterBraces returns the word that follows the braces around an offset, if they end soon enough.
func wordAfterBraces(text string, offset int) string {
	for i, depth := offset, 0; i < min(offset+maxLineSize, len(text)); i++ {
		switch text[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth < 0 {
				rest := strings.TrimLeft(text[i+1:], " ")
				return strings.TrimSuffix(rest, strings.TrimLeftFunc(rest, isOfWord))
			}
		}
	}
	return ""
}
