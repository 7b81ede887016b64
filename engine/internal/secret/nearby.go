package secret

import (
	"slices"
	"strings"

	"sextant/engine/internal/lazy"
)

// nearby is how far after a name a value is sought that no rule of syntax gives to it.
const nearby = 80

var (
	// defaultOption matches an option that gives a default, up to its quote.
	defaultOption = lazy.Regexp(`(?i)default(?:_?value)? ?[:=(] ?["']`)
	// looseValue matches a word that stands by itself, with the key before it if it has one.
	looseValue         = lazy.Regexp(`(?:([\w-]+)\\?["']? ?(?:=>|[:=]) ?\\?["']?|[\s"'` + "`" + `,])([\w!@#$%^&*+~-][\w!@#$%^&*+~./-]{6,}[\w!@#$%^&*+~-]=*)`)
	nextParameterStart = lazy.Regexp(`&\w+[=;]`)
	commitID           = lazy.Regexp(`^[0-9a-f]{40}$`)
)

// readNearby is the last resort: it takes what looks drawn at random and follows a
// secret's name closely, whatever stands between them.
func (r *reading) readNearby() {
	end := lineEnd(r.text, r.name.End)
	if rest := strings.TrimSpace(r.text[r.name.End:end]); len(rest) < nearby/2 && (strings.HasSuffix(rest, ":") && r.format == loose || rest == "" && r.text[r.name.Start] == '-') {
		end = lineEnd(r.text, skip(r.text, end, isSpace)) // the value is on a line of its own
	}
	after := r.text[r.name.End:end]
	if !strings.ContainsAny(after, "\"'`") && r.format == code && !r.inText {
		return
	}
	if near := after[:min(len(after), nearby)]; strings.Contains(near, "efault") {
		if m := defaultOption().FindStringIndex(near); m != nil {
			if l, ok := r.literalAt(r.name.End + m[1] - 1); ok && r.offer(l.content, r.need) {
				return
			}
		}
	}
	for _, link := range []string{"href=", "src="} {
		after, _, _ = strings.Cut(after, link) // what follows is an address
	}
	if !hasOddWord(after[:min(len(after), 2*nearby)]) {
		return
	}
	for _, m := range looseValue().FindAllStringSubmatchIndex(after[:skip(after, min(len(after), nearby), isTokenOrSymbol)], -1) {
		value := Span{r.name.End + m[4], r.name.End + m[5]}
		if m := nextParameterStart().FindStringIndex(after[m[4]:min(len(after), m[5]+1)]); m != nil {
			value.End = value.Start + m[0]
		}
		text, need := value.of(r.text), random
		if r.need == plain && strings.ContainsAny(text, "!@#$%^&*") && strings.ContainsAny(text, "0123456789") {
			need = mixed
		}
		isBare := !isQuote(r.text[value.Start-1]) && r.text[value.Start-1] != ':'
		switch {
		case m[4] > nearby:
			return
		case m[2] >= 0 && (needUnder(after[m[2]:m[3]], plain) == never || byteAt(after, m[2]-1) == '/'), isOneOf(byteAt(r.text, value.End), "(:[{"):
		case isBare && r.format == code && !r.inText, commitID().MatchString(text), uuid().MatchString(text), hasWords(text):
		default:
			r.offer(value, need)
		}
	}
}

func isTokenOrSymbol(b byte) bool { return isTokenByte(b) || isOneOf(b, "!@#$%^&*") }

func hasOddWord(text string) bool {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r <= ' ' || strings.ContainsRune("\"'`,:=()[]{}<>;", r) }) {
		if len(word) >= shortestMixed && lookOf(word) >= mixed {
			return true
		}
	}
	return false
}

// hasWords reports whether a value is a name of several parts, as those of files and tests are.
func hasWords(value string) bool {
	parts := strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune("_-./", r) })
	return len(parts) >= 3 && !slices.ContainsFunc(parts, func(part string) bool { return lookOf(part) == random })
}

// readColumn reads the cells under a name that heads a column, in Markdown or CSV.
func (r *reading) readColumn() {
	before, text := r.before(), r.search.text
	divider, need := "|", max(r.need, numbered)
	if r.language.IsData() && r.name.Start == len(before) {
		divider, need = ",", r.need
		if strings.HasSuffix(r.path, ".tsv") {
			divider = "\t"
		}
	}
	if r.name.Start < r.blocksReadTo || divider == "|" && !strings.HasPrefix(before, "|") {
		return
	}
	at := lineEnd(r.text, r.name.End) + 1
	if at >= len(r.text) || divider == "|" && !strings.HasPrefix(strings.TrimLeft(r.text[at:], "|: "), "-") {
		return
	}
	all, column := r.newReading(len(text)), strings.Count(before, divider)
	all.words = r.words
	for line := range strings.Lines(text[at:]) {
		cells := strings.SplitAfterN(line, divider, column+2)
		if len(cells) <= column || divider == "|" && line[0] != '|' {
			break
		}
		start := at + len(strings.Join(cells[:column], ""))
		cell := Span{start, start + len(cells[column])}
		isEdge := func(b byte) bool { return isSpace(b) || isQuote(b) || b == divider[0] }
		cell.Start = skip(text[:cell.End], cell.Start, isEdge)
		all.offer(Span{cell.Start, max(cell.Start, skipBack(text, cell.End, isEdge))}, need)
		at += len(line)
	}
	r.search.found = append(r.search.found, all.found...)
}

// readSection reads the values in a section that is named for secrets, as [tokens] is.
func (r *reading) readSection() {
	text := r.search.text
	if r.before() != "[" || byteAt(text, r.name.End) != ']' || r.name.Start < r.blocksReadTo {
		return
	}
	section := Span{lineEnd(text, r.name.End), len(text)}
	if i := strings.Index(text[section.Start:], "\n["); i >= 0 {
		section.End = section.Start + i
	}
	all := r.newReading(section.End)
	all.offerEntries(section, max(r.need, mixed))
	r.search.found, r.blocksReadTo = append(r.search.found, all.found...), section.End
}
