package secret

import (
	"strings"

	"sextant/engine/internal/lazy"
)

// substituted matches what a shell, a template or an interpolated string fills in.
const substituted = `\$\{\{.*?\}\}|\{\{.*?\}\}|\{%.*?%\}|<%.*?%>|<\?.*?\?>|[$#%]\{[\w@$ "'](?:[^{}]|\{[^{}]*\})*\}|\{\$[^{}]*\}|` +
	`[$\\]\([A-Za-z_<](?:[^()]|\([^()]*\))*\)|%env\(.*?\)%|%\(\w+\)[sd]|^` + "`.*`$"

var (
	substitution        = lazy.Regexp(substituted)
	leadingSubstitution = lazy.Regexp(`^(?:` + substituted + `)`)
	// variable matches the same in the spellings that a random value may have by chance.
	variable = lazy.Regexp(`(?:^|\b|[^\w$])(\$(?:env:)?[A-Za-z_]\w*(?:(?:\.|->)\w+)*|\$\d\b|\{[\w.:!()\[\]'"]*\}|%[\w.]+%|@[\w.]+@|%(?:\[\d\]|\d\$)?[svdq]\b|<[A-Za-z_ -]+>)`)
	// fallback matches a variable up to its default, as in "${PASSWORD:-" and Spring's "${password:".
	fallback = lazy.Regexp(`^\$\{[\w.-]+(?::[-=]|:|=)([^?+].*)\}$`)
	// schemes stand before the credential in a header.
	schemes = wordSet("bearer basic token bot apikey api-key key ssws oauth")
)

// offer takes a value for a secret if it looks at least as much like one as need
// says. What refers to a variable is left out of it.
func (r *reading) offer(value Span, need look) (taken bool) {
	value = trimmed(r.text, value)
	text := value.of(r.text)
	if len(text) < shortestPlain || need == never {
		return false
	}
	if scheme, rest, ok := strings.Cut(text, " "); ok && len(scheme) < shortestMixed && schemes()[strings.ToLower(scheme)] && !strings.Contains(rest, " ") {
		return r.offer(Span{value.End - len(rest), value.End}, max(need, numbered))
	}
	references := referencesIn(text)
	if len(references) == 0 {
		if taken = r.looksSecret(text, need); taken {
			r.found = append(r.found, value)
		}
		return taken
	}
	var between []Span
	at := value.Start
	for _, reference := range append(references, Span{len(text), len(text)}) {
		reference = Span{value.Start + reference.Start, value.Start + reference.End}
		if piece := (Span{at, reference.Start}); strings.ContainsFunc(piece.of(r.text), isLetterOrDigit) {
			piece.Start = skip(r.text, piece.Start, func(b byte) bool { return isOneOf(b, ":/ ") })
			between = append(between, piece)
			taken = taken || r.looksSecret(piece.of(r.text), max(need, mixed))
		}
		r.offerDefault(reference, need)
		at = reference.End
	}
	if taken = taken && !notSecrets().MatchString(text); taken {
		r.found = append(r.found, between...)
	}
	return taken
}

func (r *reading) looksSecret(value string, need look) bool {
	if strings.Contains(value, "\n") {
		lines := strings.Split(value[:min(len(value), reach)], "\n")
		for i := range lines {
			lines[i] = strings.TrimSpace(strings.TrimRight(lines[i], "\\\r"))
		}
		value = strings.Join(lines, "")
	}
	if lookOf(value) < need {
		return false
	}
	if need == anything {
		return !isPlaceholder(value)
	}
	l := lookFor(r.words, value)
	return l >= need && (l == random || l == mixed && strings.ContainsAny(value, "0123456789") || !holdsMessages(r.path))
}

// offerDefault offers what a reference gives if its variable is not set.
func (r *reading) offerDefault(reference Span, need look) {
	text := reference.of(r.text)
	if m := fallback().FindStringSubmatchIndex(text); m != nil {
		r.offer(Span{reference.Start + m[2], reference.Start + m[3]}, need)
	} else if strings.ContainsAny(text, `"'`) {
		inner := *r
		inner.text = r.text[:reference.End]
		inner.expression(skip(inner.text, reference.Start, func(b byte) bool { return isOneOf(b, "$#%{(<=?`\\ ") }), max(need, numbered))
		r.found = inner.found
	}
}

// referencesIn returns the parts of a value that stand for something else.
func referencesIn(value string) (references []Span) {
	if !strings.ContainsAny(value, "${%<@\\`") {
		return nil
	}
	value = value[:min(len(value), reach)]
	for _, m := range substitution().FindAllStringIndex(value, -1) {
		if inner := value[m[0]:m[1]]; len(inner) == len(value) || inner[1] != '(' || !isSymbolic(inner) {
			references = append(references, Span{m[0], m[1]})
		}
	}
	if references != nil {
		return references
	}
	for _, m := range variable().FindAllStringSubmatchIndex(value, -1) {
		// "$ecret99" and "pa$sword" are passwords.
		name := value[m[2]:m[3]]
		isName := lookOf(name[1:]) <= plain || name == strings.ToUpper(name) && lookOf(name[1:]) < mixed
		if isName && (m[2] == 0 || isOneOf(value[m[2]-1], " :/=-_.@,;")) && (len(name) == len(value) || lookOf(value) < random) {
			references = append(references, Span{m[2], m[3]})
		}
	}
	return references
}
