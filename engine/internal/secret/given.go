package secret

import (
	"slices"
	"strings"
)

// A reading looks for the values that are given to one name.
type reading struct {
	*search
	// text is the file's, up to where this reading has to stop. That is limit, where
	// the literal or comment around the name ends, unless the reach ends sooner.
	text  string
	limit int
	// inText is set if the name is inside a literal or a comment.
	inText bool

	name  Span
	words []string
	need  look
	// quoted is set if the name is all that a literal holds. Then name takes in the quotes.
	quoted bool

	found []Span
}

func (s *search) newReading(end int) *reading {
	return &reading{search: s, text: s.text[:min(len(s.text), end)], limit: len(s.text)}
}

func (r *reading) isCut() bool { return len(r.text) < r.limit }

// isBareFormat reports whether values need no quotes in this file.
func (r *reading) isBareFormat() bool { return r.format != code && r.format != loose }

func isNameByte(b byte) bool { return isWordByte(b) || b == '.' || b == '-' }

// longestName keeps a run of base64 from being read as a name.
const longestName = 120

// followName reads the name around a clue, and what is given to it.
func (s *search) followName(clue Span) int {
	if s.format == lockFile {
		return len(s.text)
	}
	if last := len(s.found) - 1; last >= 0 && s.found[last].Start <= clue.Start && clue.End <= s.found[last].End {
		return s.found[last].End
	}
	name, next := nameAround(s.text, clue)
	if name.End-name.Start > longestName {
		return next
	}
	r := s.newReading(name.End + reach)
	r.name, r.words = name, wordsOf(name.of(s.text))
	r.widenName()
	if r.need = needOf(r.words); r.need == never && byteAt(r.text, name.End) != '(' {
		return next
	}
	r.takeQuotes()
	if r.settledWithoutTree() {
		s.found = append(s.found, r.found...)
		return next
	}
	if end, inside := s.enclosing(r.name.End); inside {
		r.inText, r.limit = true, end
	}
	next = max(next, r.readWhole())
	if r.inText && len(r.found) == 0 && r.need <= mixed && r.limit < r.name.End+nearby/4 {
		// The name ends a literal, and the value may be in the next: "Bearer " + "…".
		r.inText, r.text, r.limit = false, s.text[:min(len(s.text), r.name.End+reach)], len(s.text)
		r.readNearby()
	}
	s.found = append(s.found, r.found...)
	if r.need != never && !r.inText && s.format != code {
		r.readNested()
		r.readColumn()
		r.readSection()
	}
	return next
}

// nameAround returns the name that holds a clue, and where to look for the next.
func nameAround(text string, clue Span) (name Span, next int) {
	name.Start, next = skipBack(text, clue.Start, isNameByte), skip(text, clue.End, isNameByte)
	if strings.HasPrefix(text[next:], "::") && isLetter(byteAt(text, next+2)) {
		next = skip(text, next+2, isNameByte)
	}
	name.End = skipBack(text, next, func(b byte) bool { return b == '.' || b == '-' })
	if byteAt(text, name.Start-1) == '\\' && isOneOf(text[name.Start], "nt") {
		name.Start++ // an escape
	}
	return name, next
}

// settledWithoutTree reads a name in code, and reports whether that is all. It is
// unless it matters whether the name is in a literal or a comment.
func (r *reading) settledWithoutTree() bool {
	if r.format != code {
		return false
	}
	if r.found = r.trial(false); r.found == nil {
		return !r.mayHaveBareValue() || r.trial(true) == nil
	}
	_, inside := r.quotedOnLine(r.name.End)
	return !inside && !r.mayGoOn()
}

// mayHaveBareValue spares most names in code a second reading. In a literal or a comment, a
// value without quotes must follow as in a setting or a flag, or else look made up.
func (r *reading) mayHaveBareValue() bool {
	after, _, _ := strings.Cut(head(r.text[r.name.End:]), "\n")
	name, before := r.name.of(r.text), r.before()
	isSetting := name == strings.ToUpper(name) || name[0] == '-' || strings.ContainsAny(tail(before), "=;?&{")
	return !isOneOf(byteAt(after, 0), "(),[]") && (isSetting || strings.ContainsAny(after, "0123456789") || hasOddWord(after))
}

// mayGoOn reports whether a value has been found so near the end of the reach that it may be longer.
func (r *reading) mayGoOn() bool {
	return r.isCut() && slices.ContainsFunc(r.found, func(value Span) bool { return value.End > len(r.text)-reach/4 })
}

// readWhole is readValues with as much reach as the values need. If that was more than
// usual, it returns how far they go, so that nothing so long is read twice.
func (r *reading) readWhole() (readTo int) {
	for length := reach; ; length *= 4 {
		r.text, r.found = r.search.text[:min(r.limit, r.name.End+length)], nil
		if r.readValues(); !r.mayGoOn() {
			return readTo
		}
		readTo = len(r.text) - reach/4
	}
}

// trial returns what the name is given if it is in a literal or a comment, or if it is not.
func (r *reading) trial(inText bool) []Span {
	trial := *r
	trial.inText = inText
	trial.readValues()
	return trial.found
}

// widenName adds the words before a name that is too short to tell: "API key",
// "Jwt:Key", "Hash::make", or "Key" in a section "Jwt".
func (r *reading) widenName() {
	if len(r.words) != 1 {
		return
	}
	before := lineBefore(r.text, r.name.Start)
	word := strings.TrimRight(before, ": ")
	if gap := before[len(word):]; gap != " " && gap != ":" && gap != "::" || word == "" {
		if r.words[0] != "key" || !r.isBareFormat() {
			return
		}
		word = r.parentKey()
	}
	if words := wordsOf(word[skipBack(word, len(word), isWordByte):]); len(words) > 0 {
		if last := words[len(words)-1]; sharpens(last, r.words[0]) || noSecrets()[last] && r.words[0] == "key" {
			r.words = []string{last, r.words[0]}
		}
	}
}

// takeQuotes widens the name to the quotes around it, if it is all that they hold.
func (r *reading) takeQuotes() {
	end := r.name.End
	if byteAt(r.text, end) == '\\' {
		end++
	}
	quote := byteAt(r.text, end)
	start := skipBack(r.text[max(0, r.name.Start-longestName):], min(r.name.Start, longestName), func(b byte) bool { return isNameByte(b) || isOneOf(b, ":/$") })
	start += max(0, r.name.Start-longestName)
	if before := byteAt(r.text, start-1); isQuote(quote) && before == quote {
		r.name, r.quoted = Span{start - 1, end + 1}, true
	} else if isQuote(quote) && before == ' ' && len(r.words) == 2 && isOneOf(byteAt(r.text, end+1), ":]") { // "API key":
		if start = skipBack(r.text, start-1, isLetter); byteAt(r.text, start-1) == quote {
			r.name, r.quoted = Span{start - 1, end + 1}, true
		}
	}
}

// before returns what stands before the name on its line.
func (r *reading) before() string { return lineBefore(r.text, r.name.Start) }

// readValues tries each way in which a value is given to a name.
func (r *reading) readValues() {
	if byteAt(r.text, r.name.End) == '(' {
		r.readCall()
	}
	if r.need == never {
		return
	}
	r.readComparedBefore()
	if !r.readElement() && !r.readTuple() && !r.readPair() && !r.readDeclaration() && !r.readOperator() && !r.readNextArgument() {
		r.readNextWord()
	}
	if len(r.found) == 0 && r.need <= mixed {
		r.readNearby()
	}
}
