package secret

import (
	"strings"

	"sextant/engine/internal/lazy"
)

var (
	// laterTargets matches what follows a name up to the values, in "user, password, host = …".
	laterTargets = lazy.Regexp(`^((?: *, *(?:mut )?[$@]?[\w.]+)*) *[)\]}]?(?::? [\w.(][\w.&(), ]*?)? +:?= *(?:array|listOf|Pair|Triple)?([(\[{]?)`)
	// earlierTargets matches the names before it, and what stands before those.
	earlierTargets = lazy.Regexp(`(\w*\(|^|[\s;{\[])((?:(?:mut )?[$@]?[\w.]+ *, *)*)(?:mut )?[$@]?$`)
)

// readTuple reads an assignment to several names at once, and takes the value in the name's own place.
func (r *reading) readTuple() bool {
	before, after := tail(r.before()), head(r.text[r.name.End:])
	if r.quoted || byteAt(after, 0) != ',' && !strings.HasSuffix(strings.TrimSuffix(strings.TrimRight(before, " $@"), " mut"), ",") {
		return false
	}
	if line, _, _ := strings.Cut(after, "\n"); !strings.Contains(line, "=") {
		return false
	}
	earlier, later := earlierTargets().FindStringSubmatch(before), laterTargets().FindStringSubmatch(after)
	if earlier == nil || later == nil || len(earlier[1]) > 1 && earlier[1] != "list(" { // the last is a call, or a function's header
		return false
	}
	place, need := 1+strings.Count(earlier[2], ","), r.need
	if need == numbered {
		need = plain // beside a user's name, "pass" leaves no doubt
	}
	values, start := *r, r.name.End+len(later[0])
	if later[2] == "" {
		values.text = r.text[:lineEnd(r.text, start)]
	}
	values.readItems(start, bracket{first: never, later: never, place: place, atPlace: need}, true)
	r.found = values.found
	return len(r.found) > 0 || strings.Contains(values.text[start:lineEnd(values.text, start)], ",")
}

// declaration matches what may stand between a name and its "=": a type, the size of an
// array, or the accessors of a property.
var declaration = lazy.Regexp(`^(?:\[\w*\]|\(\))?[?!]?(?:\s*\{ get;[^{}]*\} *|(?:: *` + typeName + ` *| +(?:As )?` + typeName + ` +)(?:get\(\) *)?| *)=[^=>~]`)

const typeName = `[&*\[\]]*(?:'\w+ )?\[?[A-Za-z][\w.:]*(?:[\[<(;][^=\n]*[\]>)])?[?!]?(?: ?\| ?\w+)*`

func (r *reading) readDeclaration() bool {
	if r.isBareFormat() || r.quoted || isOneOf(byteAt(r.text, skip(r.text, r.name.End, isBlank)), "=,)\n") || !strings.Contains(head(r.text[r.name.End:]), "=") {
		return false
	}
	m := declaration().FindString(head(r.text[r.name.End:]))
	if m != "" {
		r.expression(r.name.End+len(m)-1, r.need)
	}
	return len(r.found) > 0
}

var (
	// operator matches the end of a subscript or a call around a name, and what gives it a value.
	operator = lazy.Regexp(`^(\(\)|[?!\]) ]*?|\*\*|__)[ \t]*(={1,3}>?|!==?|:{1,2}=|[?+]=|\|\|=?|\?\?=?|\?:|<-\s|\s->\s|\\\\\s|:[-*]*|` +
		`\s(?:to|or|is|is:|was|eq|ne|-eq|-ne|default|DEFAULT|by lazy)\s|\.(?:unwrap_or\w*|orElse|getOrElse|default)\b|\{)`)
	// branch matches the start of a conditional expression, whose colon gives no value.
	branch = lazy.Regexp(`\? *$|\bcase +$`)
)

func (r *reading) readOperator() bool {
	if next := byteAt(r.text, skip(r.text, r.name.End, func(b byte) bool { return isOneOf(b, "()] ") })); isOneOf(next, ",\n") || isQuote(next) {
		return false
	}
	m := operator().FindStringSubmatch(r.text[r.name.End:min(len(r.text), r.name.End+nearby)])
	if m == nil {
		return false
	}
	at, op, need := r.name.End+len(m[0]), strings.TrimSpace(m[2]), r.need
	before := r.before()
	switch {
	case op[0] == ':' && strings.HasSuffix(before, "${"):
		if at < len(r.text) && !isOneOf(r.text[at], "?+") {
			r.offer(r.wordAt(at, "}"), need)
		}
		return true
	case op[0] == ':' && (isOneOf(byteAt(r.text, at), ":/") || strings.HasSuffix(before, "=") && !r.quoted || strings.Contains(m[1], ")") || branch().MatchString(tail(before))),
		op == "=" && boundAttribute().MatchString(tail(before)) && isQuote(byteAt(r.text, at)):
		return true
	case op == "==" || op == "===" || op[0] == '!':
		if l, ok := r.literalAt(skip(r.text, at, isBlank)); ok {
			r.offer(l.content, need)
			return true
		}
		if !r.isBareFormat() {
			return true
		}
		at = r.name.End + len(m[0]) - len(m[2]) + 1 // a value that starts with "="
	case op == ":-":
		at--
	case op == "{":
		if at = skip(r.text, at, isSpace); isQuote(byteAt(r.text, at)) {
			r.expression(at, need)
		}
		return true
	case op == "is" && isQuote(byteAt(r.text, at)):
	case op == "is" || op == "is:" || op == "was" || op == "to" && (r.inText || r.format != code && !r.quoted):
		need = max(need, numbered)
	case (op == "or" || op == "||") && (r.inText || r.format != code):
		need = max(need, numbered)
	}
	r.readValue(at, op, need)
	return true
}

var (
	// boundAttribute matches the start of an attribute whose value is code, as in Vue.
	boundAttribute = lazy.Regexp(`(?:\s|^|v-[\w-]+)[:@]$`)
	// lineStart matches what may stand before the key of a setting.
	lineStart = lazy.Regexp(`^[\s#;/*>-]*(?:(?i:export|set|env|arg|setenv|setx|\w+_param)\s+(?:-\w+\s+)?)?$`)
	// properties are YAML's anchors and tags, which stand before a value.
	properties = lazy.Regexp(`^(?:(?:&[A-Za-z][\w-]*|!!\w+)[ \t]+)+`)
	// callOrSubscript matches code in a file whose values need no quotes.
	callOrSubscript = lazy.Regexp(`^[A-Za-z_$][A-Za-z_.:>-]*(?:\(|\[).*[)\]]`)
)

// readValue reads what follows an operator.
func (r *reading) readValue(after int, op string, need look) {
	at := skip(r.text, after, isBlank)
	if r.format == settings {
		at += len(properties().FindString(r.text[at:]))
	}
	_, isLiteral := r.literalAt(at)
	rest := r.text[at:]
	isCode := isLiteral || byteAt(rest, 0) == '{' && !strings.HasPrefix(rest, "{{") && !strings.HasPrefix(rest, "{%") && !strings.HasPrefix(rest, "{$") ||
		(isOneOf(byteAt(rest, 0), "[(") || (r.format != code || r.inText) && callOrSubscript().MatchString(head(rest))) && (!r.isBareFormat() || !isSymbolic(r.restOfLine(at).of(r.text)))
	if digits := skip(r.text, at, isDigit); r.format == code && need == plain && !isWordByte(byteAt(r.text, digits)) {
		r.offer(Span{at, digits}, numbered)
	}
	if isCode || !r.isBareFormat() {
		if byteAt(r.text, skip(r.text, at, func(b byte) bool { return b == '\r' })) == '\n' && op == ":" && !startsWithShortString(rest) {
			return // a block of code
		}
		r.expression(at, need)
	}
	if !isCode && (r.format != code || r.inText) {
		r.readBare(after, at, op, need)
	}
}

// isSymbolic reports whether the brackets in a bare value are only some of its symbols.
func isSymbolic(value string) bool {
	return !strings.ContainsAny(value, "\"' ,") && lookOf(value) >= mixed
}

func startsWithShortString(text string) bool {
	text = strings.TrimSpace(text)
	return isQuote(byteAt(text, 0)) && text[0] != byteAt(text, 1)
}

// readBare reads a value that has no quotes. It starts at at, and its operator ends at after.
func (r *reading) readBare(after, at int, op string, need look) {
	before := r.before()
	name, last := r.name.of(r.text), byteAt(before, len(before)-1)
	tight := op == "=" && after == at && after == r.name.End+1
	startsLine := len(before) < longestName && lineStart().MatchString(before)
	isComment := strings.ContainsAny(before, "#;*") && startsLine
	if r.isBareFormat() && !r.inText && startsLine && (op == ":" && after < at || op[len(op)-1] == '=' && !tight || r.format == flatSettings) {
		value := r.restOfLine(at)
		if !isComment || !strings.ContainsAny(value.of(r.text), " \t") {
			if !r.offer(value, need) {
				r.offer(r.wordAt(at, ""), max(need, mixed))
			} else if more := blockAfter(r.text, value.End, len(before)); op == ":" && !strings.ContainsAny(more.of(r.text), ":#") {
				r.found = append(r.found, more) // YAML's value goes on over deeper lines
			}
			return
		}
	}
	stops := ""
	if last == '?' || last == '&' || strings.HasSuffix(before, "&amp;") || strings.Contains(r.text[at:], "&") && nextParameter().MatchString(r.text[at:]) {
		stops = "&"
	}
	value := r.wordAt(at, stops)
	isSetting := r.isBareFormat() && !isComment || name == strings.ToUpper(name) || isOneOf(last, ";?&") || r.inText && afterSetting().MatchString(tail(before)) || name[0] == '-'
	switch {
	case tight && isSetting:
	case tight || op == "is" || value.End >= r.restOfLine(at).End || r.isBareFormat() && op == ":" && strings.Contains(before, "{"):
		need = max(need, numbered)
	default:
		need = max(need, mixed)
	}
	if !r.isBareFormat() && (!tight || !isSetting) && variableName().MatchString(head(value.of(r.text))) {
		return
	}
	r.offer(value, need)
}

var (
	afterSetting  = lazy.Regexp(`\w=[^\s,]+ $`)
	nextParameter = lazy.Regexp(`^[^\s&]*&\w+=`)
	// variableName matches a bare word that is more likely code than a value.
	variableName = lazy.Regexp(`^(?:[A-Za-z_]+\d?(?:[._][A-Za-z_]+\d{0,2})+|(?i:.*(?:password|token|key|secret))\d|\d+)$`)
)

// readNextWord reads a value that only space divides from its name: after a flag or
// a directive, or in a sentence.
func (r *reading) readNextWord() {
	at := skip(r.text, r.name.End, func(b byte) bool { return isBlank(b) || b == '|' })
	before, name := r.before(), r.name.of(r.text)
	if strings.HasSuffix(before, "def ") || byteAt(r.text, at) == '\\' && isSpace(byteAt(r.text, at+1)) {
		at = skip(r.text, at, func(b byte) bool { return isSpace(b) || b == '\\' })
	}
	if at == r.name.End || at == len(r.text) {
		return
	}
	isDirective := len(before) < longestName && lineStart().MatchString(before) && !strings.ContainsAny(before, "#;/*>-")
	isFlag := name[0] == '-' && r.text[at] != '-'
	need := r.need
	if l, ok := r.literalAt(at); ok {
		if (r.inText || r.format != code) && !isDirective && !isFlag && name != strings.ToUpper(name) || r.quoted || r.text[at] == '`' {
			need = max(need, numbered)
		}
		r.offer(l.content, need)
		return
	}
	if r.format == code && !r.inText || isOneOf(r.text[at], "([") {
		return
	}
	value := r.wordAt(at, "")
	switch {
	case r.isBareFormat() && (isFlag || isDirective && value.End >= r.restOfLine(at).End):
	case isFlag:
		need = max(need, numbered)
	case need == plain:
		need = mixed
	default:
		need = random
	}
	if isFlag || !variableName().MatchString(value.of(r.text)) && !callOrSubscript().MatchString(value.of(r.text)) && !strings.Contains(strings.TrimRight(value.of(r.text), "="), "=") {
		r.offer(value, need)
	}
}

// comparedBefore matches a literal that is compared with the name after it.
var comparedBefore = lazy.Regexp(`["']([^"'\s]+)["'](?: *[=!]==? *|\.[eE]quals\w*\(|, for\w+: )[$@]?(?:\w+(?:->|\[["']?))?$`)

func (r *reading) readComparedBefore() {
	before := r.before()
	before = before[max(0, len(before)-longestName):]
	if !strings.ContainsAny(before, `"'`) || !containsAny(before, "==", "!=", "quals", ", for") {
		return
	}
	if m := comparedBefore().FindStringSubmatchIndex(before); m != nil {
		start := r.name.Start - len(before)
		r.offer(Span{start + m[2], start + m[3]}, r.need)
	}
}
