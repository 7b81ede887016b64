package goal

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"sextant/engine/answer"
	"sextant/engine/internal/lazy"
)

// tieOrder is the order in which types with equal cues win.
var tieOrder = []answer.ChangeType{answer.BugFix, answer.Refactor, answer.AddFeature, answer.Test, answer.Documentation, answer.Unknown}

// ParseChangeType returns the change type with the given name.
func ParseChangeType(name string) (answer.ChangeType, error) {
	if t := answer.ChangeType(name); slices.Contains(tieOrder, t) {
		return t, nil
	}
	return "", fmt.Errorf("unknown change type %q: want add_feature, refactor, bug_fix, test, documentation or unknown", name)
}

// A cue is a word that points to a type of change.
type cue struct {
	change   answer.ChangeType
	strength float64 // 1 for a strong cue
}

// cues holds every form of each cue. The strengths are part of the product's
// specification, and are not fitted.
var cues = func() map[string]cue {
	all := map[string]cue{}
	for _, row := range []struct {
		cue
		words string
	}{
		{cue{answer.AddFeature, 1}, "add create implement new feature feat"},
		{cue{answer.AddFeature, 0.8}, "build develop introduce"},
		{cue{answer.Refactor, 1}, "refactor restructure reorganize reorganise cleanup"},
		{cue{answer.Refactor, 0.7}, "improve optimize optimise simplify rename perf"},
		{cue{answer.BugFix, 1}, "fix bug error issue crash bugfix hotfix"},
		{cue{answer.BugFix, 0.8}, "resolve patch correct"},
		{cue{answer.Test, 1}, "test coverage unittest testcase"},
		{cue{answer.Test, 0.6}, "verify validate check"},
		{cue{answer.Documentation, 1}, "document documentation doc readme comment docstring javadoc changelog"},
	} {
		for word := range strings.FieldsSeq(row.words) {
			// Only inflected forms count. Stemming would also make cues of "correctly" and
			// "implementation".
			stem := strings.TrimSuffix(word, "e")
			for _, form := range []string{word, word + "s", stem + "es", stem + "ed", stem + "ing"} {
				all[form] = row.cue
			}
			if stem, ok := strings.CutSuffix(word, "y"); ok {
				all[stem+"ies"], all[stem+"ied"] = row.cue, row.cue
			}
		}
	}
	return all
}()

// unspacedCues are the cues of Chinese and Japanese, which put no spaces between words.
// Each is listed with the English cue that it stands for.
var unspacedCues = [][2]string{
	{"添加", "add"}, {"新增", "add"}, {"实现", "implement"}, {"追加", "add"}, {"実装", "implement"},
	{"重构", "refactor"}, {"リファクタ", "refactor"}, {"修复", "fix"}, {"修正", "fix"}, {"崩溃", "crash"},
	{"测试", "test"}, {"テスト", "test"}, {"文档", "docs"}, {"ドキュメント", "docs"},
}

// A heading is a title taken apart.
type heading struct {
	label      answer.ChangeType // of a prefix such as "fix:", or ""
	topics     []string
	rest       string // what follows the prefixes
	searchable string // rest, preceded by the prefixes that name a topic
}

var (
	// prefix matches "[topic]", "topic:" and "type(topic):".
	prefix = lazy.Regexp(`^(?:\[([^\]]{1,40})\]:?|([\w./,-]{1,40})(?:\(([^)]{1,60})\))?!?:(?:\s|$))\s*`)
	// reference matches "(#12)" and "fixes #12".
	reference = lazy.Regexp(`(?i)\(?(?:(?:close|fix|resolve|ref)e?[sd]? )?#\d+\)?`)
	// A pasted "TypeError: ..." is not about the folder types or the file errors.js.
	exception = lazy.Regexp(`\w(?:Error|Exception|Warning)$`)
	// Prefixes of commit subjects that give neither a type nor a topic.
	emptyLabels = wordSet("chore wip style misc minor revert enh mnt maint")
)

// maxPrefixes is how many prefixes are read, as in "[ui] fix: menu: ...".
const maxPrefixes = 3

// readTitle splits off the prefixes of a title, and its references to issues.
func readTitle(title string) heading {
	h := heading{rest: title}
	var words []string
	for range maxPrefixes {
		m := prefix().FindStringSubmatch(h.rest)
		if m == nil || len(m[0]) == len(h.rest) {
			break
		}
		h.rest = h.rest[len(m[0]):]
		for i, topic := range strings.FieldsFunc(m[1]+m[2]+","+m[3], func(r rune) bool { return r == ',' || r == ' ' }) {
			lower := strings.ToLower(topic)
			c, isCue := cues[lower]
			labels := isCue && (c.strength == 1 || lower == "perf")
			switch {
			case labels && i == 0 && h.label == "":
				h.label = c.change
			case labels && (c.change == answer.Test || c.change == answer.Documentation):
				h.label = c.change // "fix(tests): ..."
			case !emptyLabels[lower]:
				words = append(words, topic)
			}
		}
	}
	if strings.Contains(h.rest, "#") {
		if rest := reference().ReplaceAllString(h.rest, ""); strings.TrimSpace(rest) != "" {
			h.rest = rest
		}
	}
	h.searchable = strings.TrimSpace(strings.Join(words, " ") + " " + h.rest)
	h.topics = slices.DeleteFunc(words, func(word string) bool { return exception().MatchString(word) })
	return h
}

var doubleQuoted = lazy.Regexp(`"[^"]*"`)

// cueWords returns the words of text that are English rather than parts of code.
func cueWords(text string) []string {
	var words []string
	if strings.Contains(text, `"`) { // the cues in a quotation are not the writer's own
		text = doubleQuoted().ReplaceAllLiteralString(text, "``")
	}
	// "Clean up" and "clean up" become the one word that is a cue.
	for field := range strings.FieldsSeq(strings.ToLower(strings.ReplaceAll(text, "lean up", "leanup"))) {
		for _, cue := range unspacedCues {
			if strings.Contains(field, cue[0]) {
				words = append(words, cue[1])
			}
		}
		word := strings.TrimFunc(field, func(r rune) bool { return r != '`' && r != '_' && !unicode.IsLetter(r) })
		if strings.HasSuffix(field, "()") || field[0] == '/' {
			word = field
		}
		words = append(words, strings.TrimSuffix(word, ".md"))
	}
	return words
}

// When a title does not decide the type, each cue is weighed by where it stands.
// The weights were chosen by eye, and only their order matters much.
const (
	titleWeight         = 1
	bodyWeight          = 0.5
	symptomStrength     = 0.9  // just below a strong cue
	traceScore          = 0.75 // above any cue in the body
	passingMentionScore = 0.6  // below any cue in the title
)

// classify tells the type of change. The title's prefix and verb decide if they
// can; otherwise the strongest cue does.
func classify(h heading, lines []Line) answer.ChangeType {
	words := cueWords(h.rest)
	if h.label == answer.Test || h.label == answer.Documentation {
		return h.label
	}
	subject, mentioned := subjectOf(words)
	if subject != "" && (h.label == "" || len(lines) == 1) {
		return subject
	}
	if h.label != "" {
		return h.label
	}
	if len(words) > 0 {
		if c, ok := cues[words[0]]; ok && c.change != answer.Test && c.change != answer.Documentation {
			return c.change
		}
	}

	scores := map[answer.ChangeType]float64{}
	note := func(words []string, weight float64) {
		for _, word := range words {
			// Goals of every type mention tests and documents, so such a mention is weak
			// evidence.
			if c, ok := cues[word]; ok && c.change != answer.Test && c.change != answer.Documentation {
				scores[c.change] = max(scores[c.change], weight*c.strength)
			} else if symptoms[word] || len(word) > 5 && (strings.HasSuffix(word, "error") || strings.HasSuffix(word, "exception")) {
				scores[answer.BugFix] = max(scores[answer.BugFix], weight*symptomStrength)
			}
		}
	}
	note(words, titleWeight)
	for _, line := range lines[min(1, len(lines)):] {
		switch line.Part {
		case Prose:
			note(cueWords(line.Text), bodyWeight)
		case Trace:
			scores[answer.BugFix] = max(scores[answer.BugFix], traceScore)
		}
	}
	if mentioned != "" && len(lines) == 1 {
		scores[mentioned] = passingMentionScore
	}
	best := answer.Unknown
	for _, t := range tieOrder {
		if scores[t] > scores[best] {
			best = t
		}
	}
	return best
}

var (
	// Words that report a fault.
	symptoms = wordSet("fails fail failed failure broken breaks wrong incorrect incorrectly regression panic panics hangs leak leaks segfault raises throws")
	// Words that may come between a verb and its object without changing what it is.
	leadingWords = wordSet(`write update extend expand increase enhance remove delete drop skip enable disable cover move port
		use make rewrite revise clarify mention explain describe tweak adjust supplement refine polish
		a an the some more missing flaky failing broken unit integration regression e2e`)
	// Words that end the object of a verb.
	prepositions = wordSet("for of on to in when with that from about so if after before under into by as")
	// Nouns that make "test" or "comment" the name of a feature, as in "test runner".
	featureNouns = wordSet(`client runner discovery collection database framework command generator generation
		parser parsing form model field thread type store upload search id ids flag option mode setting endpoint`)
	// Nouns for what is corrected in a text, as in "a typo in the docs".
	textFlaws = wordSet("typo typos spelling grammar wording link links example examples section note instructions")
)

// subjectOf returns Test or Documentation if that is what a title's verb acts
// on, as in "Add tests for the parser" or "Fix a typo in the docs". Otherwise it
// may find one of them mentioned in passing.
func subjectOf(words []string) (subject, mentioned answer.ChangeType) {
	if len(words) == 0 {
		return "", ""
	}
	verb, isCue := cues[words[0]]
	leadsToObject := isCue || leadingWords[words[0]]
	// "Check that it fails" and "Verify the parser" ask for a test. "Validate
	// tokens on login" and "Verify signatures on receipt" ask for behaviour.
	if verb.change == answer.Test && len(words) > 1 &&
		(words[1] == "that" || words[0] == "verify" && !slices.ContainsFunc(words, func(w string) bool { return prepositions[w] })) {
		return answer.Test, ""
	}
	inObject, isAboutFlaw := true, false
	for i, word := range words {
		next := ""
		if i+1 < len(words) {
			next = words[i+1]
		}
		c := cues[word]
		if c.strength == 1 && (c.change == answer.Test || c.change == answer.Documentation) && !featureNouns[next] {
			endsPhrase := next == "" || prepositions[next]
			// "document" and "comment" are everyday nouns in many programs.
			everyday := i > 0 && (word == "document" || word == "documents" || strings.HasPrefix(word, "comment") && !endsPhrase)
			reported := slices.ContainsFunc(words[i:], func(w string) bool { return symptoms[w] }) && (!leadsToObject || i == 0)
			switch {
			case everyday || reported:
			case i == 0 || inObject && (leadsToObject || endsPhrase && i < 3), isAboutFlaw:
				return c.change, ""
			case leadsToObject && next == "" && i > 1 && slices.ContainsFunc(words[i-2:i], func(w string) bool { return w == "in" || w == "to" }):
				return c.change, "" // "... in the tests"
			default:
				mentioned = c.change
			}
		}
		inObject = inObject && !prepositions[word]
		isAboutFlaw = isAboutFlaw || textFlaws[word] && inObject
	}
	return "", mentioned
}
