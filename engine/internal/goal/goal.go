// Package goal reads a goal: a sentence, a TODO or a whole issue. It knows
// nothing of any workspace, so what it finds is only what the text seems to name.
package goal

import (
	"errors"
	"strings"
	"unicode/utf8"

	"sextant/engine/answer"
	"sextant/engine/internal/lazy"
	"sextant/index/terms"
)

// MaxSize is the size in bytes of the longest goal that is accepted.
const MaxSize = 1 << 20

// Of a long goal, only the start and the end are read. The middle is mostly a
// pasted log. The sizes were chosen by eye.
const (
	headSize = 48 << 10
	tailSize = 16 << 10
)

// The errors of Check.
var (
	ErrEmpty    = errors.New("the goal is empty")
	ErrTooLarge = errors.New("the goal is over the limit of 1 MiB")
)

// Check refuses a goal that is empty or too large.
func Check(text string) error {
	switch {
	case len(text) > MaxSize:
		return ErrTooLarge
	case strings.Trim(text, " \t\r\n\v\f\u00a0\u3000\ufeff") == "":
		return ErrEmpty
	}
	return nil
}

// Parsed is what Read finds in the text of a goal.
type Parsed struct {
	Title string
	Type  answer.ChangeType
	// Topics are the parts of the project that the title opens with, as in
	// "fix(compiler): ..." or "proxy: ...".
	Topics []string
	// Lines is the text without its boilerplate. The title comes first.
	Lines []Line
	// Keywords are the distinct words worth searching for, in order of first use.
	Keywords []Keyword
	Paths    []Path
	Names    []Name
	// Quotes are the quotations of several words, in any part but a stack trace.
	Quotes []string
	// Texts are the quotations that may have been copied from a screen.
	Texts []string
	// Addresses are the URLs that may be those of a running application.
	Addresses []Address
	// Commits are the ids of commits, in hex, and the numbers of issues, with their #.
	Commits []string
	// Frames are those of all stack traces.
	Frames []Frame
}

// A Part is the kind of text on a line.
type Part uint8

// The parts of a goal.
const (
	Title Part = iota
	Prose
	Code
	Trace // a stack trace
	NumParts
)

// A Line is a line of the goal that is neither blank nor boilerplate.
type Line struct {
	Text string
	Part Part
}

// A Keyword is a word as the goal first spells it.
type Keyword struct {
	Text    string
	InTitle bool
	Counts  [NumParts]int
}

// Read reads a goal that has passed Check.
func Read(text string) *Parsed {
	g := &Parsed{Lines: splitLines(normalise(text))}
	if len(g.Lines) > 0 {
		g.Title = g.Lines[0].Text
	}
	heading := readTitle(g.Title)
	g.Topics = heading.topics
	g.Type = classify(heading, g.Lines)
	g.Frames = readFrames(g.Lines)

	m := mentions{goal: g, names: map[string]int{}, paths: map[Path]bool{}, quotes: map[string]bool{}, aliases: map[string]string{}}
	index := map[string]int{}
	for i, line := range g.Lines {
		if i == 0 {
			line.Text = heading.searchable
		}
		line.Text = m.read(line)
		g.Lines[i] = line
		for _, word := range terms.Words(line.Text) {
			key := strings.ToLower(word)
			if IsStopWord(key) {
				continue
			}
			n, ok := index[key]
			if !ok {
				n, index[key] = len(g.Keywords), len(g.Keywords)
				g.Keywords = append(g.Keywords, Keyword{Text: word, InTitle: line.Part == Title})
			}
			g.Keywords[n].Counts[line.Part]++
		}
	}
	m.expandAliases()
	return g
}

// typography replaces typographic quotes and spaces with plain ones.
var typography = strings.NewReplacer(
	"\r\n", "\n", "\r", "\n", "\ufeff", "", "\u200b", "", "\u00a0", " ",
	"“", `"`, "”", `"`, "„", `"`, "«", `"`, "»", `"`, "「", `"`, "」", `"`, "‘", "'", "’", "'", "：", ": ",
)

// terminalCodes matches the colour codes in pasted output. They are removed, since they
// would become part of the next word.
var terminalCodes = lazy.Regexp(`\x1b\[[0-9;?]*[A-Za-z]`)

// WithoutColours takes out the codes that come along when a text is copied from a terminal.
func WithoutColours(text string) string {
	if !strings.Contains(text, "\x1b") {
		return text
	}
	return terminalCodes().ReplaceAllString(text, "")
}

func normalise(text string) string {
	if len(text) > headSize+tailSize {
		text = text[:headSize] + "\n" + text[len(text)-tailSize:]
	}
	if !utf8.ValidString(text) {
		text = strings.ToValidUTF8(text, " ")
	}
	return typography.Replace(WithoutColours(text))
}

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// IsStopWord reports whether a lower-case word is too common in English to search for.
func IsStopWord(word string) bool { return stopWords[word] }

var stopWords = wordSet(`
	about after again also am an and any are aren as at be because been before being both but by
	can cannot could couldn did didn do does doesn doing don during each else etc even for from
	had has hasn have haven having he here hi his how however if in instead into is isn it its itself
	just let ll may maybe me might more most much must my no nor not now of off on one only or other our
	please quite rather re really same see seem seems she should shouldn since so some something still such
	than thank thanks that the their them then there these they think this those though thus to too
	under until up us ve very via was wasn we were what when where whether which while who why will
	with within without won would wouldn yet you your`)

// weakCue is the greatest strength of a cue that is still searched for as an ordinary
// word. "Rename" and "validate" hint at a type of change, but may also be its subject.
const weakCue = 0.7

// IsRoutine reports whether a lower-case word is one that any goal might use,
// whatever it is about.
func IsRoutine(word string) bool { return routineWords[word] || cues[word].strength > weakCue }

var routineWords = wordSet(`
	allow allows always avoid better change changed changes ci correctly ensure expected handle handling improve improved
	incorrect incorrectly like made make makes minor missing need needed needs possible prevent problem properly remove removed
	support supports unnecessary update updated use used uses using want way work working works wrong`)
