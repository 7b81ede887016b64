package secret

import (
	"slices"
	"strings"

	"sextant/engine/internal/lazy"
)

// anything is the need of a place where every value is a secret.
const anything = ordinary

var (
	// element matches the rest of a tag, and what its element holds.
	element = lazy.Regexp(`^(?:\s(?:[^<>"/]|"[^"]*")*)?>\s*(?:<(?:value|string)>)?(?:<!\[CDATA\[(.*?)\]\]>\s*|([^<]*))(?:</|$)`)
	tagName = lazy.Regexp(`<(?:\w+:)?$`)
	// valueKey matches the key under which a record holds its value.
	valueKey = lazy.Regexp(`(?i)(?:^|[\s,{(<"':])(?:(?:parameter|param-|default)?value|default|content)\\?["']?[ \t]*(?:=>|[:=>])|^</key>\s*<(?:string|data)>`)
	// recordEdge matches what divides one record from the next.
	recordEdge = lazy.Regexp(`[^}]\}(?:[^}]|$)|/>|\n[ \t]*- |\n---|</(?:property|dict|entry|setting)>|<key>|[\s,"']name["']?[ \t]*[:=]`)
)

// endsInNameKey reports whether a text ends with the key under which a record holds a name.
func endsInNameKey(text string) bool {
	end := skipBack(text, len(text), func(b byte) bool { return isOneOf(b, "\\\"' \t:=>") })
	if end == len(text) {
		return false
	}
	key := strings.ToLower(text[skipBack(text, end, isLetter):end])
	return strings.HasSuffix(key, "name") || strings.HasSuffix(key, "key") || key == "variable" || key == "output" || key == "id"
}

// readElement reads <password>…</password> and <string name="password">…</string>.
func (r *reading) readElement() bool {
	before := tail(r.before())
	if !strings.Contains(before, "<") || !tagName().MatchString(before) && (!r.quoted || !endsInNameKey(before)) {
		return false
	}
	m := element().FindStringSubmatchIndex(r.text[r.name.End:])
	if m == nil {
		return false
	}
	need := r.need
	if r.quoted && !r.isBareFormat() {
		need = max(need, mixed) // the text of a page
	}
	return r.offer(Span{r.name.End + max(m[2], m[4]), r.name.End + max(m[3], m[5])}, need)
}

// readPair reads a record that holds a name under one key, and its value under another.
func (r *reading) readPair() bool {
	after := r.text[r.name.End:]
	if !r.quoted && !isOneOf(byteAt(after, 0), "\r\n,< ") || !endsInNameKey(r.before()) {
		return false
	}
	need := r.need
	if !r.isBareFormat() && r.format != code {
		need = max(need, numbered)
	}
	end := -1
	if !containsAny(strings.ToLower(after), "value", "default", "content", "</key>") {
		after = ""
	} else if edge := recordEdge().FindStringIndex(after); edge != nil {
		after = after[:edge[0]+1]
	}
	if m := valueKey().FindStringIndex(after); m != nil {
		end = r.name.End + m[1]
	} else {
		// The value may come first.
		start := max(0, r.name.Start-reach/2)
		for _, opener := range []string{"{", "<", "- ", "("} {
			start += max(0, strings.LastIndex(r.text[start:r.name.Start], opener))
		}
		if before := r.text[start:r.name.Start]; isOneOf(r.text[start], "{<-") && containsAny(strings.ToLower(before), "value", "default", "content") {
			if m := valueKey().FindStringIndex(before); m != nil {
				end = start + m[1]
			}
		}
	}
	if end < 0 {
		return false
	}
	at := skip(r.text, end, isBlank)
	if _, isLiteral := r.literalAt(at); isLiteral {
		r.expression(at, need)
	} else if r.text[end-1] == '>' && r.text[end-2] != '=' {
		r.offer(Span{at, skip(r.text, at, func(b byte) bool { return b != '<' })}, need)
	} else if r.format != code && !r.offerScalar(at, indentOf(r.before()), need) {
		r.offer(r.wordAt(at, ""), max(need, numbered))
	}
	return len(r.found) > 0
}

// indentOf returns the column at which the key of a line starts.
func indentOf(line string) int {
	return skip(line, 0, func(b byte) bool { return isBlank(b) || b == '-' })
}

// parentKey returns the key under which the name's line is indented, or its section.
func (r *reading) parentKey() string {
	own := r.before()
	above := r.text[max(0, r.name.Start-len(own)-reach) : r.name.Start-len(own)]
	for _, line := range slices.Backward(strings.Split(above, "\n")) {
		if key := strings.Trim(line, "\"'[]{: \t\r"); key != "" && (indentOf(line) < indentOf(own) || line[0] == '[') {
			return key
		}
	}
	return ""
}

// blockAfter returns the lines after the one at an offset that are indented deeper
// than a key, or are the items of its list.
func blockAfter(text string, at, indent int) Span {
	block := Span{lineEnd(text, at), lineEnd(text, at)}
	for line := range strings.Lines(text[min(len(text), block.Start+1):]) {
		if content := strings.TrimSpace(line); content != "" && (indentOf(line) <= indent || content == "---") {
			break
		}
		block.End = min(len(text), block.End+len(line))
	}
	return block
}

var (
	blockScalar = lazy.Regexp(`^(?:!\S+ +)?[|>][+\d-]*[ \t]*(?:#.*)?\r?(?:\n|$)`)
	entry       = lazy.Regexp(`^[\s-]*(?:["']?([\w./-]+)["']?[ \t]*(?::(?:[ \t]+|\r?$)|=[ \t]+))?`)
)

// offerScalar offers the value of YAML that starts at an offset, under a key of this indentation.
func (r *reading) offerScalar(at, indent int, need look) bool {
	if l, ok := r.literalAt(at); ok {
		return r.offer(l.content, need)
	}
	if blockScalar().MatchString(r.text[at:]) {
		return r.offer(blockAfter(r.text, at, indent), need)
	}
	return r.offer(r.restOfLine(at), need)
}

// opensBlock matches the rest of a line whose value is on the lines below.
var opensBlock = lazy.Regexp(`^:[ \t]*(?:&\S+[ \t]*)?(?:#.*)?\r?\n`)

// readNested reads the values on the lines under a name.
func (r *reading) readNested() {
	after := r.text[r.name.End:]
	if r.name.Start < r.blocksReadTo && r.need > plain || byteAt(after, 0) != ':' {
		return
	}
	before := r.before()
	if strings.Trim(before, " \t-") != "" {
		return
	}
	all, need := r.newReading(len(r.search.text)), r.need
	all.words = r.words
	if r.format == loose {
		need = max(need, mixed)
	}
	if at := skip(r.text, r.name.End+1, isBlank); blockScalar().MatchString(r.text[at:]) {
		all.offerScalar(at, len(before), need)
	} else if opensBlock().MatchString(after) {
		block := blockAfter(all.text, r.name.End, len(before))
		all.offerEntries(block, need)
		r.blocksReadTo = max(r.blocksReadTo, block.End)
	}
	r.search.found = append(r.search.found, all.found...)
}

// offerEntries offers the values in a block of YAML.
func (r *reading) offerEntries(block Span, need look) {
	for at := block.Start; at < block.End; {
		end := lineEnd(r.text, at)
		line := r.text[at:end]
		m := entry().FindStringSubmatch(line[:min(len(line), reach)])
		start := at + len(m[0])
		if start < end && r.text[start] != '#' {
			itemNeed := needUnder(m[1], need)
			if need != anything && strings.Contains(m[0], "-") && m[1] == "" {
				itemNeed = max(need, numbered)
			}
			r.offerScalar(start, indentOf(line), itemNeed)
			if blockScalar().MatchString(r.text[start:end]) {
				end = blockAfter(r.text, start, indentOf(line)).End
			}
		}
		at = end + 1
	}
}

var (
	secretKind = lazy.Regexp(`^kind["']?: *["']?Secret\b`)
	secretData = lazy.Regexp(`(?:^|[\s"{,])((?:data|stringData)"?: *)`)
)

// followKubernetesSecret takes every value in the data of a Secret.
func (s *search) followKubernetesSecret(kind Span) int {
	if s.format == code || !secretKind().MatchString(s.text[kind.Start:min(len(s.text), kind.End+16)]) {
		return kind.End
	}
	document := Span{max(0, strings.LastIndex(s.text[:kind.Start], "\n---")), len(s.text)}
	if i := strings.Index(s.text[kind.End:], "\n---"); i >= 0 {
		document.End = kind.End + i
	}
	r := s.newReading(document.End)
	indent, readTo := indentOf(lineBefore(s.text, kind.Start)), 0
	for _, m := range secretData().FindAllStringSubmatchIndex(document.of(s.text), -1) {
		key, at := document.Start+m[2], document.Start+m[3]
		switch before := lineBefore(s.text, key); {
		case key < readTo || indentOf(before) != indent:
		case byteAt(r.text, at) == '{':
			readTo = min(document.End, at+1+max(0, strings.IndexByte(r.text[at:], '}')))
			r.readItems(at+1, bracket{first: anything, later: anything}, true)
		default:
			block := blockAfter(r.text, at, len(before))
			r.offerEntries(block, anything)
			readTo = block.End
		}
	}
	s.found = append(s.found, r.found...)
	return document.End
}

var insertion = lazy.Regexp(`(?i)^insert into\s+\S+\s*\(([^()]*)\)\s*values\s*`)

// followInsert reads the rows that SQL puts into a table with a column for a secret.
func (s *search) followInsert(clue Span) int {
	m := insertion().FindStringSubmatch(s.text[clue.Start:min(len(s.text), clue.End+reach)])
	if m == nil {
		return clue.End
	}
	var columns [][]string
	for column := range strings.SplitSeq(m[1], ",") {
		columns = append(columns, wordsOf(column))
	}
	r := s.newReading(len(s.text))
	at, depth, column := clue.Start+len(m[0]), 0, 0
	for ; at < len(r.text) && (depth > 0 || isOneOf(r.text[at], "(, \t\r\n")); at++ {
		switch r.text[at] {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				column = 0
			}
		case ',':
			if depth == 1 {
				column++
			}
		case '\'':
			end := closingQuote(r.text, at+1, "'", true)
			if column < len(columns) {
				r.words = columns[column]
				r.offer(Span{at + 1, end}, needOf(r.words))
			}
			at = end
		}
	}
	s.found = append(s.found, r.found...)
	return at
}
