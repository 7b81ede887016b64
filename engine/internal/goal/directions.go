package goal

import (
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"sextant/engine/answer"
)

// A Direction is a phrase that steers the answer to a goal, such as "not in web/" or
// "like DIM_AT_NIGHT". The wordings are listed in wordings.go.
type Direction struct {
	// Kind is [answer.SteerNot] or [answer.SteerLike].
	Kind    answer.SteerKind
	Phrase  string
	Targets []Target
	InTitle bool
}

// A Target is what a direction names. Only a workspace can tell what that is.
type Target struct {
	Text string
	Look Look
}

// A Look says what a target may be, by the way in which it is written.
type Look uint8

// The looks of a target.
const (
	// PlainWord may be a folder, or may well be English.
	PlainWord Look = iota
	// PathOnly may be a file, a folder or a glob, but its phrase does not steer by a name.
	PathOnly
	// PathOrName may also be a name or a commit.
	PathOrName
)

// IsSurePath reports whether the target cannot be anything but a path or a glob.
func (t Target) IsSurePath() bool {
	return strings.Contains(t.Text, "*") || strings.HasSuffix(t.Text, "/") || strings.Contains(t.Text, "/") && strings.Contains(t.Text, ".")
}

// mayBePath reports whether the target is written as a file or a folder is.
func (t Target) mayBePath() bool {
	return strings.ContainsAny(t.Text, "/*") || isFileName(t.Text) || strings.HasSuffix(t.Text, "file") && t.Text != "file"
}

// maxDirections bounds the work that one goal can ask for.
const maxDirections = 12

// Directions calls obey with each direction in the title and the prose of a goal. It
// returns the goal without the phrases for which obey has returned true, so that their words
// are not searched for.
func Directions(text string, obey func(Direction) (cut bool)) string {
	plain := normalise(text)
	// Few goals have a direction, so their lines are not sorted into prose and code until one is found.
	sorted := sync.OnceValue(func() []Line { return splitLines(plain) })
	lines, found, changed := strings.Split(plain, "\n"), 0, false
	var words []word
	for n, line := range lines {
		words = appendWords(words[:0], line)
		kept, from := "", 0
		for i := 0; i < len(words) && found < maxDirections; i++ {
			d, end := readDirection(line, words, i, func() Part { return partOf(line, sorted()) })
			if end == 0 {
				continue
			}
			if found++; obey(d) {
				kept, from, changed = kept+line[from:max(from, words[i].start)], words[end-1].end, true
			}
			i = end - 1
		}
		lines[n] = kept + line[from:]
	}
	if !changed {
		return text
	}
	return strings.Join(lines, "\n")
}

// partOf returns the part that a line of a goal was found to be in. A line that was
// dropped, or that stands in code too, counts as code.
func partOf(line string, sorted []Line) Part {
	line = strings.TrimSpace(line)
	if strings.HasSuffix(line, sorted[0].Text) {
		return Title
	}
	if slices.Contains(sorted, Line{line, Prose}) && !slices.Contains(sorted, Line{line, Code}) {
		return Prose
	}
	return Code
}

// readDirection returns the direction that starts at a word, and the index after its last
// word. That index is 0 if none starts there.
func readDirection(line string, words []word, i int, part func() Part) (Direction, int) {
	candidates := wordingsByFirstWord()[words[i].text]
	if mayPrecedeVerb(words, i) {
		candidates = slices.Concat(candidates, wordingsByFirstWord()[anyTarget])
	}
	for _, w := range candidates {
		next, ok := follows(words, i, w.before)
		if !ok {
			continue
		}
		targets, end := w.readTargets(words, next)
		if len(targets) == 0 || part() > Prose {
			continue
		}
		d := Direction{Kind: w.kind, Phrase: line[words[i].start:words[end-1].end], InTitle: part() == Title}
		opensLine := !slices.ContainsFunc(words[:i], func(w word) bool { return !w.isMark })
		reach := w.reach(setting{sentenceBefore(words, i), d.InTitle, opensLine})
		if reach == nothing {
			continue
		}
		for _, t := range targets {
			if reach == pathsOnly {
				t.Look = min(t.Look, PathOnly)
			}
			// "Not found" must not lower a folder that happens to be called "found".
			if reach == pathsAndNames && t.Look != PathOnly || t.mayBePath() {
				d.Targets = append(d.Targets, t)
			}
		}
		if len(d.Targets) > 0 {
			return d, end
		}
	}
	return Direction{}, 0
}

// mayPrecedeVerb is a quick test for the wordings that start with their target, as "X is fine" does.
func mayPrecedeVerb(words []word, i int) bool {
	const within = 6
	hasVerb := slices.ContainsFunc(words[i+1:min(len(words), i+within)], func(w word) bool {
		return w.text == "is" || w.text == "are" || w.text == "must" || w.text == "should"
	})
	return hasVerb && looksOf(words[i]) != PlainWord
}

// sentenceBefore returns the words of a sentence that come before one of them.
func sentenceBefore(words []word, i int) []word {
	const longest = 60 // bounds the work on a line with no full stop
	start := i
	for start > max(0, i-longest) && !words[start-1].isIn(". ! ? ;") {
		start--
	}
	return words[start:i]
}

// These may stand around a target.
const (
	determiners = "the any anything either our existing old older file files code in under inside"
	nouns       = "file files module class function method type folder folders directory dir package code"
	// likeWords lead from "like" to the precedent, as in "like we did for the commit abc1234".
	likeWords = "the our existing old older one ones in for with we did do have it is was done how that of commit"
	likeNouns = nouns + " setting option flag field command endpoint column"
)

// readTargets returns the targets that start at a word, and the index after the phrase.
func (w wording) readTargets(words []word, i int) (targets []Target, end int) {
	const maxTargets = 8
	before, after := determiners, nouns
	if w.kind == answer.SteerLike {
		before, after = likeWords, likeNouns
	}
	kept := 0 // how many of the targets lie before end
	for len(targets) < maxTargets {
		first := i
		i = skip(words, i, before)
		isNamed := at(words, i).isIn(after) && looksOf(at(words, i+1)) != PlainWord // "the module Invoice"
		if isNamed {
			i++
		}
		target, targetEnd := joinPath(words, i)
		if !canBeTarget(target) {
			break
		}
		t := Target{strings.ReplaceAll(target.written, `\`, "/"), looksOf(target)}
		next := skip(words, targetEnd+1, after)
		if next > targetEnd+1 || isNamed || w.namesCode && !at(words, first).isIn("the") {
			t.Look = PathOrName
		}
		if len(targets) > 0 && t.Look == PlainWord && at(words, first-1).isIn(",") && !at(words, next).isIn(", or nor") {
			break // another clause has begun
		}
		last, ok := w.ends(words, next, &t)
		if i = skip(words, next, ", or nor and"); ok || i > next {
			targets = append(targets, t)
		}
		if ok {
			end, kept = last, len(targets)
		}
		if i == next {
			break
		}
	}
	return targets[:kept], end
}

// canBeTarget refuses a mark, a common word, a quoted sentence, and a number that is too short for a commit.
func canBeTarget(w word) bool {
	const shortestID = 7
	isSentence := strings.Contains(w.written, " ") && !isFileName(w.written)
	isNumber := !strings.ContainsFunc(w.written, unicode.IsLetter) && len(w.written) < shortestID
	return !isSentence && !isNumber && !IsStopWord(w.text) && !w.isIn("i i.e e.g") && len(w.written) <= maxTokenSize
}

// isFileName reports whether a text ends as the name of a file or a folder does.
func isFileName(text string) bool {
	extension := strings.TrimPrefix(path.Ext(text), ".")
	return strings.HasSuffix(text, "/") || extension != "" && !strings.ContainsFunc(extension, func(r rune) bool { return !unicode.IsLetter(r) })
}

// looksOf tells what a word may be, by itself.
func looksOf(w word) Look {
	first, _ := utf8.DecodeRuneInString(w.written)
	if w.isQuoted() || unicode.IsUpper(first) || strings.ContainsAny(w.written, `./\*_-:#(0123456789`) || isIdentifier(w.written) {
		return PathOrName
	}
	return PlainWord
}

// ends reports whether the phrase can end with a target that the i'th word follows, and
// returns the index after the phrase. It may narrow what the target can be.
func (w wording) ends(words []word, i int, t *Target) (end int, ok bool) {
	if w.after != "" {
		return follows(words, i, w.after)
	}
	switch next := at(words, i); {
	case w.kind == answer.SteerLike:
		return i, t.Look != PlainWord
	case next.isIn("= (") && next.start == words[i-1].end:
		return 0, false // the target is the start of some code
	case next.isMark || next.isIn("and but or nor because since as so though which at please itself either yet"):
		return i, true
	case next.isIn("in") && looksOf(at(words, i+1)) != PlainWord:
		return i, !w.endsClause
	case w.endsClause || t.Look == PlainWord || next.isIn("is are was has does should must"):
		return 0, false
	default:
		// "Do not change `total` when saving" is about what the program does to a value.
		t.Look = PathOnly
		return i, IsStopWord(next.text) || next.isIn(orderVerbs)
	}
}
