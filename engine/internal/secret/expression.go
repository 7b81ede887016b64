package secret

import (
	"slices"
	"strings"

	"sextant/engine/internal/lazy"
)

// A bracket is one level of an expression.
type bracket struct {
	// first is what the first item between the brackets needs to be taken, and later
	// what any other does.
	first, later look
	// place is the argument, counting from 1, that needs only atPlace. It may be 0.
	place   int
	atPlace look
	item    int // how many commas have been passed
}

func (b bracket) need() look {
	switch {
	case b.item+1 == b.place:
		return b.atPlace
	case b.item == 0:
		return b.first
	}
	return b.later
}

var (
	// wrappers are the last words of the functions that stand for their argument.
	wrappers = wordSet("str string secret bytes byte from some ok ref state of encode sensitive pointer ptr password or else default box")
	// readers are the words of the functions that take a name and then its default.
	readers = wordSet("env getenv environ fetch get config property setting value coalesce lookup flag")
	// setters are the words of the functions that take a name and then its value.
	setters = wordSet("define set setenv putenv setdefault put add append insert header const")
	// joiners are the keywords that may stand between two operands.
	joiners = wordSet("or and if else unless then not new await try as default")
	// valueKeys are the keys whose value is that of the name around them.
	valueKeys = wordSet("value default fallback defaultvalue default_value devdefault")
)

func hasAny(set func() map[string]bool, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return set()[word] })
}

// expression offers the literals of the expression that starts at an offset. The
// deeper in calls and lists one lies, the more it must look like a secret.
func (r *reading) expression(at int, need look) {
	r.readItems(at, bracket{first: need, later: need}, false)
}

// readItems reads an expression, or with inList all up to the bracket that closes a list.
func (r *reading) readItems(at int, outer bracket, inList bool) {
	stack := []bracket{outer}
	var (
		word      string // the name just passed
		key       string // the key whose value is being read
		operand   bool   // whether an operand has just ended
		compared  bool   // whether the next operand is only compared with another
		continued bool   // whether a literal here goes on with one that was taken
	)
	const deepest = 6
	for at < len(r.text) && len(stack) <= deepest {
		b, top := r.text[at], &stack[len(stack)-1]
		outermost := len(stack) == 1 && !inList
		if l, ok := r.literalAt(at); ok {
			next := skip(r.text, l.end, isBlank)
			switch isKey := !outermost && key == "" && (byteAt(r.text, next) == ':' || strings.HasPrefix(r.text[next:], "=>")); {
			case operand && outermost && !continued:
				return
			case isKey:
				word = l.content.of(r.text)
			case continued && lookOf(l.content.of(r.text)) > ordinary && referencesIn(l.content.of(r.text)) == nil:
				r.found = append(r.found, l.content)
			case !compared:
				continued = r.offerItem(l, *top, key, outermost)
			}
			at, operand, compared = l.end, true, false
			continue
		}
		switch {
		case isWordByte(b):
			end := skip(r.text, at, func(b byte) bool { return isWordByte(b) || b == '.' })
			word = r.text[at:end]
			if outermost && (operand && !joiners()[word] || word == "function") {
				return
			}
			at, operand, continued = end, !joiners()[word], false
			continue
		case b == '\n' && outermost && operand && !goesOn(r.text[at:], r.format):
			return
		case isSpace(b):
		case strings.HasPrefix(r.text[at:], "//") || b == '#' && isSpace(byteAt(r.text, at+1)):
			at = lineEnd(r.text, at) - 1
		case strings.HasPrefix(r.text[at:], "[]") && !operand: // Go's []byte
			at++
		case isOneOf(b, "([{"):
			inner := bracketAfter(word, b, operand, needUnder(key, top.need()))
			stack, word, key, operand, continued = append(stack, inner), "", "", false, false
		case isOneOf(b, ")]}"):
			if stack = stack[:len(stack)-1]; len(stack) == 0 {
				return
			}
			word, key, operand, continued = "", "", true, false
		case b == ',' || b == ';':
			if outermost {
				return
			}
			top.item++
			word, key, operand, compared, continued = "", "", false, false, false
		case isOneOf(b, "=!") && byteAt(r.text, at+1) == '=':
			at = skip(r.text, at+1, func(b byte) bool { return b == '=' }) - 1
			operand, compared, continued = false, true, false
		case outermost && (b == '=' || b == '<' || b == '>' && byteAt(r.text, at-1) != '-' || b == '&' && byteAt(r.text, at+1) == '&' && r.format != code):
			return
		case (b == '=' || b == ':' && byteAt(r.text, at+1) != ':' && byteAt(r.text, at-1) != ':') && operand && !outermost && word != "":
			key, operand, continued = word, false, false
		default:
			operand, continued = false, continued && isOneOf(b, "+.\\")
		}
		at++
	}
}

// goesOn reports whether the line after a line break carries on an expression.
func goesOn(rest string, f format) bool {
	rest = strings.TrimSpace(rest)
	return (f == code || f == loose) && len(rest) > 1 && (isOneOf(rest[0], "+.?:") || rest[:2] == "||") && rest[:2] != ".." &&
		(f == code || rest[1] == ' ' || rest[0] != '+' && rest[0] != ':')
}

// offerItem offers a literal by its place in an expression.
func (r *reading) offerItem(l literal, in bracket, key string, outermost bool) bool {
	need := needUnder(key, in.need())
	if valueKeys()[strings.ToLower(key)] {
		need = max(r.need, min(need, numbered))
	}
	switch next := r.text[skip(r.text, l.end, isBlank):]; {
	case need == never:
		return false
	case strings.HasPrefix(next, "==") || strings.HasPrefix(next, "!=") || strings.HasPrefix(next, "in "):
		return false
	case !outermost && in.item == 0 && in.place != 1 && byteAt(next, 0) == ',',
		in.item+1 == in.place && in.atPlace == numbered && byteAt(next, 0) == ',' && in.place == 2,
		computed().MatchString(next):
		need = max(need, mixed)
	}
	return r.offer(l.content, need)
}

// computed matches what makes a literal only a part of a value that is worked out.
var computed = lazy.Regexp(`^(?:[+.] *[A-Za-z_$]\w*(?:[^\w"'(]|$)|\+ *[A-Za-z_]\w*\(|[*%] |\.(?:join|repeat|format)\b)`)

// needUnder returns what a value with a key of its own needs, under a name that needs this.
func needUnder(key string, need look) look {
	words := wordsOf(key)
	switch {
	case len(words) == 0 || need == anything || valueKeys()[strings.ToLower(key)]:
		return need
	case describingWords()[words[len(words)-1]] || hasAny(noSecrets, words) || need >= random:
		return never
	}
	return random
}

// bracketAfter returns the level that a bracket opens after a name, which may be "".
func bracketAfter(name string, b byte, afterOperand bool, need look) bracket {
	words := wordsOf(name)
	harder := max(need, mixed)
	switch {
	case need == anything || !afterOperand && b == '(' || b == '{' && name == "":
		return bracket{first: need, later: harder}
	case !afterOperand:
		return bracket{first: max(need, numbered), later: max(need, numbered)}
	case b == '[':
		return bracket{first: never, later: never} // a subscript
	case len(words) > 0 && wrappers()[words[len(words)-1]] && !slices.Contains(words, "env") && (!hasAny(readers, words) || slices.Contains(words, "bytes") || words[len(words)-1] == "else"):
		return bracket{first: need, later: harder}
	case hasAny(readers, words):
		return bracket{first: max(need, random), later: harder, place: 2, atPlace: need}
	case need >= random:
		return bracket{first: never, later: never}
	}
	return bracket{first: harder, later: harder}
}

// returned matches the rest of a function's header, if its body starts by returning.
var returned = lazy.Regexp(`^\([^()]*\)[^\n{};"'=]*[{:]?\s*return\s`)

// readCall reads the arguments of a function that is named for a secret, or is known to take one.
func (r *reading) readCall() {
	arguments := bracket{first: never, later: never}
	if r.need != never {
		if header := head(r.text[r.name.End:]); strings.Contains(header, "return") {
			if m := returned().FindString(header); m != "" {
				r.expression(r.name.End+len(m), max(r.need, numbered))
			}
		}
		name := r.name.of(r.text)
		own := wordsOf(name[strings.LastIndexByte(name, '.')+1:])
		need := max(r.need, mixed)
		switch {
		case len(own) == 0 || hasAny(getters, own):
			need = random
		case len(own) == 1 && needOf(own) != never || givers()[own[0]]:
			need = r.need
		case needOf(own) == never: // another method of the secret
			need = never
		}
		arguments = bracket{first: need, later: max(need, numbered)}
	}
	if place, ok := secretArgumentOf(r.words); ok {
		need := random
		if place == anyArgument {
			need = mixed
		}
		arguments = bracket{first: min(arguments.first, need), later: min(arguments.later, mixed), place: place, atPlace: numbered}
		if _, ok := r.literalAt(skip(r.text, r.name.End+1, isSpace)); ok && place != anyArgument {
			arguments.first, arguments.atPlace = random, plain // a user's name, and then the password
		}
		if place == 1 {
			arguments.later = never // a salt, or a cost
		}
	}
	if arguments.later != never || arguments.place > 0 {
		r.readItems(r.name.End+1, arguments, true)
	}
}

var (
	getters = wordSet("get find read load fetch lookup has contains remove delete")
	givers  = wordSet("set with using check equals equal eq is")

	// firstArgument matches a call up to its first argument, or up to a later one after a name.
	firstArgument = lazy.Regexp(`([\w.]+)[!( ]\s*(?:\w+, *)?(?:\\|:|[A-Z@])?$`)
)

// readNextArgument reads the value after a name in a list, as in define("PASSWORD", "…").
func (r *reading) readNextArgument() bool {
	comma := skip(r.text, r.name.End, isBlank)
	if byteAt(r.text, comma) != ',' {
		return false
	}
	if !strings.ContainsAny(head(r.text[comma:]), "\"'`") {
		return true
	}
	before := tail(r.text[:r.name.Start])
	name, need := strings.Trim(r.name.of(r.text), `"'\`), max(r.need, mixed)
	m := firstArgument().FindStringSubmatch(before)
	switch {
	case r.quoted && strings.HasPrefix(name, "/"): // a route
		return true
	case !r.quoted && !strings.HasSuffix(before, ":"):
		if m == nil || r.need == random || !comparers().MatchString(m[1]) {
			return true
		}
	case m != nil && (hasAny(setters, wordsOf(m[1])) || hasAny(readers, wordsOf(m[1]))), strings.HasPrefix(name, "--"):
		need = r.need
	case name == strings.ToUpper(name) && m != nil:
		need = max(r.need, numbered)
	}
	if m != nil && strings.Contains(m[0], "(") {
		r.readItems(comma+1, bracket{place: 1, atPlace: need, first: need, later: never}, true)
	} else {
		r.expression(comma+1, need)
	}
	return true
}

var comparers = lazy.Regexp(`(?i)equal|cmp|compare|cpy`)
