package trail

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"sextant/engine/internal/goal"
	"sextant/engine/internal/lazy"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/graph"
	"sextant/index/lang"
	"sextant/index/terms"
)

// This file finds a quoted text where it is written in the code itself, with no catalog.

// These bound the work for one text.
const (
	minRead     = 4   // files
	maxRead     = 24  // files
	maxLines    = 200 // that are compared in one file
	maxLineSize = 1000
)

// A holder is a file that has some of a text's words.
type holder struct {
	id index.FileID
	// words is how many of them it has, and runs how many of their runs of three.
	words, runs int
}

// telling returns the distinct words of a text that are worth looking up, in lower case.
func telling(text string) (words []string) {
	var common []string
	for _, word := range terms.Words(text) {
		if word = strings.ToLower(word); goal.IsStopWord(word) {
			common = append(common, word)
		} else if !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	if len(words) < 2 {
		return append(words, common...)
	}
	return words
}

// filesWith returns the source files that have at least a third of a text's words, likeliest
// first, and how many words that is out of. The others may have been filled in.
func (f *follower) filesWith(text string) (having []holder, words int) {
	counts, wanted := map[index.FileID]int{}, telling(text)
	if !strings.Contains(text, " ") { // a key is spelt as it is, so its case cuts it into parts
		wanted = wanted[:0]
		for _, word := range terms.Words(text) {
			wanted = append(wanted, word)
		}
	}
	for _, word := range wanted {
		for _, p := range f.s.Postings(terms.Whole(word)) {
			counts[p.File]++
		}
	}
	var all []terms.Term
	for _, word := range terms.Words(text) {
		all = append(all, terms.Whole(word))
	}
	for id, count := range counts {
		if 3*count < len(wanted) || !f.counts(id) || f.s.Language(id).IsData() || f.isCatalog(id) {
			continue
		}
		h, has := holder{id: id, words: count}, f.s.Phrases(id)
		for i := 2; i < len(all); i++ {
			if has(terms.PhraseOf(all[i-2], all[i-1], all[i])) {
				h.runs++
			}
		}
		having = append(having, h)
	}
	// A short file has the words by chance less often than a long one.
	slices.SortFunc(having, func(a, b holder) int {
		return cmp.Or(b.runs-a.runs, b.words-a.words, f.s.Tokens(a.id)-f.s.Tokens(b.id), strings.Compare(f.s.Path(a.id), f.s.Path(b.id)))
	})
	return having, len(wanted)
}

// isCatalog reports whether a file lists messages, even if its name gives no known language.
func (f *follower) isCatalog(file index.FileID) bool {
	path := f.s.Path(file)
	return lang.IsCatalog(lang.Message, path) || !f.s.Language(file).IsCode() && files.HoldsMessages(path)
}

// literals returns the line of each file that explains a text best, if any does.
func (f *follower) literals(text string) (found []source) {
	having, _ := f.filesWith(text)
	quote, words := lang.NewQuote(text), telling(text)
	// A long report may quote many texts that are beside the point, so each gets less of a search.
	limit := max(minRead, int(maxRead*f.prominence(strings.Contains(f.query.Goal.Title, text))))
	for _, file := range having[:min(len(having), limit)] {
		// A file with the text in one piece has all of its runs, so those far behind cannot win.
		if f.ctx.Err() != nil || found != nil && file.runs < having[0].runs/2 {
			break
		}
		content, err := f.s.Text(file.id)
		if err != nil {
			continue // it has changed since it was indexed
		}
		if best := f.bestLine(file.id, string(content), text, quote, words); best.fit.Share > 0 {
			found = append(found, best)
		}
	}
	return found
}

// bestLine compares a text with each line that has a third of its words.
func (f *follower) bestLine(file index.FileID, content, text string, quote lang.Quote, words []string) (best source) {
	lines, end, compared, tried := strings.SplitAfter(content, "\n"), 0, 0, map[string]bool{}
	lower := strings.Split(strings.ToLower(content), "\n")
	for i, line := range lines {
		start := end
		end += len(line)
		if len(line) > maxLineSize || !hasEnough(lower[i], words) || isComment(line) || f.query.Origin.Overlaps(file, start, end) {
			continue
		}
		if compared++; compared > maxLines {
			break
		}
		following := lines[i+1 : min(i+3, len(lines))]
		if !quote.MayFit(line + strings.Join(following, "")) {
			continue
		}
		for _, written := range textsOf(line, following) {
			if tried[written] { // it has not won before, or is the best already
				continue
			}
			tried[written] = true
			s := source{fit: quote.Fit(&lang.Provider{Text: written}), sameCase: hasSameCase(written, text)}
			// One word in another case is a key or a name, and not a label.
			if s.fit.Share > 0 && s.score() > best.score() && (s.sameCase || len(words) > 1) {
				best = s
				best.stop = stop{graph.Site{File: file, Offset: start}, "has the quoted text"}
			}
		}
	}
	return best
}

// hasEnough takes a line in lower case.
func hasEnough(line string, words []string) bool {
	having := 0
	for _, word := range words {
		if strings.Contains(line, word) {
			having++
		}
	}
	return 3*having >= len(words) && having >= min(2, len(words)-1) && having > 0
}

func isComment(line string) bool {
	line = strings.TrimSpace(line)
	return slices.ContainsFunc([]string{"//", "# ", "/*", "* ", "-- ", "<!--"}, func(mark string) bool { return strings.HasPrefix(line, mark) })
}

var (
	// value matches the ways in which code puts a value into a text, beyond those of catalogs:
	// interpolation, a template's tag, and an operand between two strings.
	value = lazy.Regexp(`[#$]\{(?:[^{}]|\{[^{}]*\})*\}|\\\((?:[^()]|\([^()]*\))*\)|<%=.*?%>|["']\s*[+.]\s*[\w$][^"'+]*?\s*[+.]\s*["']`)
	// operand matches a value that is added before or after a string.
	operandBefore = lazy.Regexp(`[\w)\]]\s*(?:\+|\s\.)\s*(["'])`)
	operandAfter  = lazy.Regexp(`(["'])\s*(?:\+|\.\s)\s*[\w$]`)
	literal       = lazy.Regexp(`"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|` + "`([^`]*)`")
	betweenTags   = lazy.Regexp(`>([^<>]+)<`)
	escapes       = strings.NewReplacer(`\"`, `"`, `\'`, `'`, `\n`, " ", `\t`, " ", "&apos;", "'", "&#39;", "'")
	// seam matches what lies between two parts of a text that goes on in the next line.
	seam = lazy.Regexp(`["']?\s*[+.\\]?\s*\n\s*[+.]?\s*f?["']|\n`)
)

// textsOf returns what a line may show, with "{}" for each value: its strings, its text as
// markup, and the same when it is joined with the lines that follow.
func textsOf(line string, following []string) (texts []string) {
	joined := withoutSeams(line + strings.Join(following, ""))
	// The line as it is comes first, since a value may be an expression with strings of its own.
	for _, code := range slices.Compact([]string{line, withHoles(line), withHoles(joined[:min(len(joined), maxLineSize)])}) {
		texts = append(texts, code)
		if !strings.ContainsAny(code, "\"'`>") {
			continue
		}
		for _, re := range []*regexp.Regexp{literal(), betweenTags()} {
			for _, match := range re.FindAllStringSubmatch(code, -1) {
				texts = append(texts, escapes.Replace(strings.Join(match[1:], "")))
			}
		}
	}
	return texts
}

// withoutSeams joins lines. Like withHoles, it spares most of them the patterns, which are slow.
func withoutSeams(lines string) string {
	if !strings.ContainsAny(lines, `"'`) {
		return strings.ReplaceAll(lines, "\n", " ")
	}
	return seam().ReplaceAllStringFunc(lines, func(between string) string {
		if between == "\n" {
			return " "
		}
		return ""
	})
}

// withHoles puts "{}" in the place of each value that code puts into a text.
func withHoles(code string) string {
	mayAdd := strings.ContainsAny(code, `"'`) && strings.ContainsAny(code, "+.")
	if mayAdd || strings.ContainsAny(code, `{\%`) {
		code = value().ReplaceAllLiteralString(code, "{}")
	}
	if mayAdd {
		code = operandAfter().ReplaceAllString(operandBefore().ReplaceAllString(code, "${1}{}"), "{}${1}")
	}
	return code
}
