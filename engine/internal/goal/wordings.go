package goal

import (
	"slices"
	"strings"
	"sync"

	"sextant/engine/answer"
)

// This file lists the ways to word a direction. The same words often describe a symptom
// or give an example, so each wording also judges the sentence that it stands in.

// A wording is one way to word a direction.
type wording struct {
	kind answer.SteerKind
	// before and after are the patterns around the targets, as [follows] reads them.
	before, after string
	reach         func(setting) reach
	// endsClause says that only the end of a clause may follow the targets.
	endsClause bool
	// namesCode says that even a plain word after it is the name of some code.
	namesCode bool
}

// A reach says what a phrase can steer by, where it stands.
type reach uint8

const (
	nothing reach = iota
	pathsOnly
	pathsAndNames
)

const (
	edit    = "change|modify|edit|alter|rewrite|refactor"
	editing = "changing|modifying|editing|altering|rewriting|refactoring"
	edited  = "touched|changed|modified|edited|altered"
	changes = "change|changes|edits|modifications"
	inside  = "in|inside|within|under"
	intact  = "alone|untouched|unchanged|unmodified|intact"
)

func wordings() []wording {
	const not, like = answer.SteerNot, answer.SteerLike
	return []wording{
		{kind: not, before: "do not touch", reach: asOrder, namesCode: true},
		{kind: not, before: "do not " + edit, reach: asOrder},
		{kind: not, before: "do not look|search in|at|into?", reach: asOrder},
		{kind: not, before: "do not bother|mess with", reach: asOrder},
		{kind: not, before: "do not make any? " + changes + " to|in", reach: asOrder},
		{kind: not, before: "do not want|need to touch|" + edit, reach: always},
		{kind: not, before: "never touch|" + edit, reach: asOrder},
		{kind: not, before: "no need to touch|" + edit, reach: always},
		{kind: not, before: "try|prefer|rather not to? touch|" + edit, reach: always},
		{kind: not, before: "must|should|may not touch|" + edit, reach: asRule},
		{kind: not, before: "avoid touching|" + editing, reach: asOrder},
		{kind: not, before: "without touching", reach: asCondition, namesCode: true},
		{kind: not, before: "without " + editing, reach: asCondition},
		{kind: not, before: "without having|needing to touch|" + edit, reach: asCondition},
		{kind: not, before: "without making? any? " + changes + " to|in", reach: asCondition},
		{kind: not, before: "no " + changes + " to|in", reach: asAside},
		{kind: not, before: "leave|leaving", after: intact, reach: always, namesCode: true},
		{kind: not, before: "keep|keeping", after: intact, reach: always},
		{kind: not, before: "leave|leaving|keep|keeping", after: "as it|they? is|are", reach: always},
		{kind: not, before: "stay|keep out|away|clear of|from", reach: asOrder},
		{kind: not, before: "ignore|ignoring|skip|skipping|exclude|avoid|disregard", reach: asAside, endsClause: true},

		{kind: not, before: "not " + inside, reach: asPlace},
		{kind: not, before: "not related to", reach: asDenial},
		{kind: not, before: "nothing to do with", reach: always},
		{kind: not, before: "not", reach: asContrast, endsClause: true},
		{kind: not, before: "rather|instead than|of " + inside, reach: asContrast},
		{kind: not, before: "except for?", reach: asException},
		{kind: not, before: "excluding", reach: asException},
		{kind: not, before: "other than", reach: asException},
		{kind: not, before: "apart|aside from", reach: asException},
		{kind: not, before: "outside of?", reach: asOutside, endsClause: true},
		{kind: not, before: "anywhere|everywhere|everything but", reach: asException},

		{kind: not, after: "must|should not be " + edited, reach: forPaths},
		{kind: not, after: "must|should stay|remain|be left? " + intact, reach: forPaths},
		{kind: not, after: "is|are not the problem|cause|culprit|place", reach: always},
		{kind: not, after: "is|are fine|unrelated|irrelevant|off-limits", reach: asAside},
		{kind: not, after: "is|are off|out of? limits|scope", reach: forPaths},

		{kind: like, before: "like", reach: asPrecedent},
		{kind: like, before: "similar|similarly|analogous|analogously to", reach: asPrecedent},
		{kind: like, before: "same way? as", reach: asPrecedent},
		{kind: like, before: "as with|for|in|we|was|done", reach: asPrecedent},
		{kind: like, before: "modelled|modeled|patterned on|after", reach: asPrecedent},
		{kind: like, before: "mirroring", reach: asPrecedent},
		{kind: like, before: "along the lines of", reach: asPrecedent},
		{kind: like, before: "follow|following the pattern|example of|in", reach: always},
	}
}

// anyTarget stands for the first word of the wordings that start with their target.
const anyTarget = " "

var wordingsByFirstWord = sync.OnceValue(func() map[string][]wording {
	index := map[string][]wording{}
	for _, w := range wordings() {
		first, _, _ := strings.Cut(w.before, " ")
		if first == "" {
			first = anyTarget
		}
		for choice := range strings.SplitSeq(first, "|") {
			index[choice] = append(index[choice], w)
		}
	}
	return index
})

// A setting is where a phrase stands.
type setting struct {
	before  []word // in its sentence
	inTitle bool
	// opensLine says that only marks, such as a bullet, come before it on its line.
	opensLine bool
}

const (
	makingVerbs = "add adds adding create implement introduce build write provide expose define register support new another"
	orderVerbs  = makingVerbs + " fix make change update remove rename refactor move use show hide allow handle replace set log apply do"
	// These say how a program is seen to behave.
	successWords = "work works worked working shown shows appear appears displayed rendered visible present available " +
		"exists defined supported correct correctly fine passes called used"
	failureWords = "fail fails failed failing crashes breaks broken happens occurs throws raises missing"
	// suspects are what a sentence is about when it says where to look.
	suspects = "it this that bug problem issue cause fault fix change culprit mistake"
)

// previous returns the n'th word before the phrase, counting from 1.
func (s setting) previous(n int) word { return at(s.before, len(s.before)-n) }

func (s setting) has(list string) bool {
	return slices.ContainsFunc(s.before, func(w word) bool { return w.isIn(list) })
}

func (s setting) opensClause() bool {
	return s.previous(1).isMark || s.previous(1).isIn("and but so just please though also probably definitely")
}

// isOrder reports whether the sentence asks for a change, rather than reporting something.
func (s setting) isOrder() bool {
	for i, w := range s.before {
		if previous := at(s.before, i-1); w.isIn(orderVerbs) && (previous.isMark || previous.isIn("please todo")) {
			return true
		}
	}
	return false
}

// reports says whether the sentence tells how the program behaves, in one of some words.
func (s setting) reports(list string) bool {
	return s.previous(1).isIn(list) || s.has(list) && !s.isOrder()
}

func reachIf(steers bool, r reach) reach {
	if steers {
		return r
	}
	return nothing
}

func always(setting) reach   { return pathsAndNames }
func forPaths(setting) reach { return pathsOnly }

// asOrder refuses a phrase that has a subject, as "Migrations do not change X" has.
func asOrder(s setting) reach {
	if s.opensClause() {
		return pathsAndNames
	}
	subject := s.previous(1)
	return reachIf((s.isOrder() || !subject.isPlural()) && !IsStopWord(subject.text) && !subject.isIn("i"), pathsOnly)
}

// asRule refuses "save() should not change X", which is about what the program does.
func asRule(s setting) reach {
	return reachIf(s.opensClause() || s.previous(1).isIn("we you i fix change patch solution"), pathsAndNames)
}

// asCondition refuses "It fails even without changing X".
func asCondition(s setting) reach {
	return reachIf(!s.previous(1).isIn("even") && !s.reports(failureWords), pathsAndNames)
}

// asAside refuses a phrase that is the goal itself, as "Ignore build/" is.
func asAside(s setting) reach {
	isGoal := s.inTitle && (s.opensLine || s.previous(1).isIn(":"))
	return reachIf(s.opensClause() && !isGoal, pathsOnly)
}

// asDenial takes "The bug is not ...", and refuses "The total is not ...".
func asDenial(s setting) reach {
	n := 1
	for s.previous(n).isIn("probably definitely certainly likely surely really almost most") {
		n++
	}
	if s.previous(n).isIn("is are was were") {
		isCondition := s.has("if when until unless while") && s.previous(n+1).isIn("it this that") && !s.previous(n+2).isMark
		return reachIf(s.previous(n+1).isIn(suspects) && !isCondition, pathsAndNames)
	}
	if s.opensClause() {
		return pathsAndNames
	}
	return reachIf((s.isOrder() || !s.previous(1).isQuoted()) && !s.previous(1).isIn("if when do does did"), pathsOnly)
}

// asPlace refuses "It is shown in the cart, but not in X", where X is at fault.
func asPlace(s setting) reach {
	if i := slices.IndexFunc(s.before, func(w word) bool { return w.isIn(successWords) }); i >= 0 && s.opensClause() && !s.isOrder() {
		if (setting{before: s.before[i:]}).has("in on for with from everywhere elsewhere but") {
			return nothing
		}
	}
	return asDenial(s)
}

// asContrast takes only paths, since "Return `None`, not `False`" is about values.
func asContrast(s setting) reach { return min(asPlace(s), pathsOnly) }

// asOutside takes only paths, since "outside the card" is about a screen.
func asOutside(s setting) reach { return min(asException(s), pathsOnly) }

// asException refuses "It does not work except in X", and "Touch nothing except X".
func asException(s setting) reach {
	if s.reports(successWords+" "+failureWords) && !s.previous(1).isMark || s.has("nothing nowhere") {
		return nothing
	}
	if s.opensLine && !s.inTitle {
		return pathsOnly // Python's "except Error:" is often pasted with no fence
	}
	isOnlyThere := s.has("not never") && (s.has("anything anywhere any") || s.reports(successWords))
	failsOnlyThere := s.has("everywhere") && s.reports(successWords)
	return reachIf(!isOnlyThere && !failsOnlyThere, pathsAndNames)
}

// asPrecedent refuses "It looks like X", "I would like X", and an example such as "names like X".
func asPrecedent(s setting) reach {
	previous := s.previous(1)
	if previous.isIn("just exactly much very more") {
		previous = s.previous(2)
	}
	isPlural := previous.isPlural() && !previous.isIn(successWords+" behaves")
	switch {
	case previous.isIn("look looks looked looking seem seems seemed feel feels sound sounds would not i we you they users really also " +
		"something anything name value string text input path url error message"):
		return nothing
	case s.has(makingVerbs) && !s.has("when if"):
		return reachIf(s.inTitle || !isPlural, pathsAndNames)
	}
	isReport := s.has("is are was not when if") || s.reports(successWords+" "+failureWords) || previous.isIn("behave behaves act acts")
	return reachIf(s.inTitle && !isPlural && !isReport, pathsAndNames)
}
