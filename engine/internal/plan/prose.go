package plan

import (
	"regexp"
	"strings"
	"unicode"
)

var (
	// stepBreak matches what may stand between two steps. Quoted text and
	// brackets are matched too, so that a break inside them is passed over.
	stepBreak = regexp.MustCompile("(`[^`]*`" + `|"[^"]*"|“[^”]*”|\([^()]*\))` +
		`|(?i:(?:[,;]\s+(?:and\s+)?|\s+and\s+)(?:then|finally|lastly|afterwards?|after that)\b,?\s+)` +
		`|[.!?;]+\s+|[。！？；]\s*|[，、,]\s*(?:然后|接着|最后|その後|次に)|\n`)
	// leadIn matches the words that only put a step in order, such as "then".
	leadIn       = regexp.MustCompile(`^(?i:(?:and )?(?:then|after that|afterwards?|finally|lastly)\b,? |(?:first|second|third|next)(?:ly)?, )|^(?:首先|然后|接着|最后)[，,]?`)
	abbreviation = regexp.MustCompile(`(?i)(?:^|[\s(])(?:e\.g|i\.e|vs|cf|approx|incl|esp|resp|fig)$`)
	condition    = regexp.MustCompile(`(?i)\b(?:if|when|unless|once)\b`)
	// A line that ends like this goes on in the next one.
	unfinished  = regexp.MustCompile(`(?i)(?:[,:]|\b(?:a|an|the|and|or|of|to|in|on|for|with|from|by|that|is|when))$`)
	capitalised = regexp.MustCompile(`^\p{Lu}\p{Ll}+\s`)
	lowerCase   = regexp.MustCompile(`^\p{Ll}`)
)

// proseSteps makes a subgoal of each sentence, and of each clause that starts
// with "then" or the like. Code belongs to the step before it.
func proseSteps(blocks []block) []Subgoal {
	var steps []Subgoal
	for _, b := range blocks {
		if b.kind == paragraph {
			steps = appendSteps(steps, strings.Join(b.lines, "\n"), b.line)
		} else if len(steps) > 0 {
			steps[len(steps)-1].details += strings.Join(b.lines, "\n") + "\n"
		}
	}
	return steps
}

// appendSteps adds the steps of a paragraph that starts on the given line.
func appendSteps(steps []Subgoal, text string, line int) []Subgoal {
	start := 0
	cut := func(end, next int) {
		title := strings.TrimRight(leadIn.ReplaceAllString(oneLine(text[start:end]), ""), ".,;。 ")
		if strings.ContainsFunc(title, unicode.IsLetter) {
			steps = append(steps, Subgoal{Title: title, Line: line})
		}
		line += strings.Count(text[start:next], "\n")
		start = next
	}
	for _, m := range stepBreak.FindAllStringSubmatchIndex(text, -1) {
		const nearby = 200 // only this many bytes on each side are read, which keeps the work linear
		before, after := text[max(start, m[0]-nearby):m[0]], text[m[1]:min(len(text), m[1]+nearby)]
		if quoted := m[2] >= 0; !quoted && separatesSteps(before, text[m[0]:m[1]], after) {
			cut(m[0], m[1])
		}
	}
	cut(len(text), len(text))
	return steps
}

// separatesSteps reports whether a match of stepBreak really ends a step.
func separatesSteps(before, separator, after string) bool {
	switch {
	case separator == "\n": // it may end a step, or only wrap a sentence
		return !unfinished.MatchString(before) && capitalised.MatchString(after) || leadIn.MatchString(after) && !opensWithCondition(before)
	case separator[0] == '.':
		midSentence := strings.HasSuffix(before, "etc") || strings.HasPrefix(separator, "..")
		return !abbreviation.MatchString(before) && (!midSentence || !lowerCase.MatchString(after))
	case separator[0] == ',' && !strings.Contains(separator, "and"):
		// "If it expires, then renew it" is one step.
		return !opensWithCondition(before)
	}
	return true
}

// opensWithCondition reports whether a step so far is only a condition.
func opensWithCondition(step string) bool {
	at := condition.FindStringIndex(step)
	return at != nil && at[0] == 0 && !strings.Contains(step, ",")
}
