package javascript

import (
	"maps"
	"regexp/syntax"
	"strconv"
	"strings"
)

// This file turns the regular expression of an alias into patterns with a star. Unlike the
// expression, those can be followed backwards, from a file to the specifiers that may mean it.

// A form is one way in which an expression can match.
type form struct {
	pattern string
	// groups are the patterns of what each captures, by its number.
	groups map[int]string
	// ends is set if nothing may follow.
	ends bool
}

// maxForms is how many forms an expression may have. It was chosen by eye.
const maxForms = 64

// patternsOfRegexp returns the forms of an expression, and false if it has too many or Go cannot read it.
func patternsOfRegexp(expr string) ([]form, bool) {
	parsed, err := syntax.Parse(expr, syntax.Perl)
	if err != nil || len(expr) > maxScriptString {
		return nil, false
	}
	forms := formsOf(parsed)
	return forms, forms != nil
}

func formsOf(re *syntax.Regexp) (forms []form) {
	switch re.Op {
	case syntax.OpLiteral:
		return []form{{pattern: string(re.Rune)}}
	case syntax.OpEmptyMatch, syntax.OpBeginText:
		return []form{{}}
	case syntax.OpEndText:
		return []form{{ends: true}}
	case syntax.OpStar, syntax.OpPlus, syntax.OpRepeat:
		return []form{{pattern: "*"}}
	case syntax.OpAnyCharNotNL: // mostly a dot that lacks its backslash
		return []form{{pattern: "."}}
	case syntax.OpCharClass:
		for i := 0; i < len(re.Rune); i += 2 {
			for r := re.Rune[i]; r <= re.Rune[i+1] && len(forms) <= maxForms; r++ {
				forms = append(forms, form{pattern: string(r)})
			}
		}
	case syntax.OpCapture:
		for _, f := range formsOf(re.Sub[0]) {
			forms = append(forms, f.then(form{groups: map[int]string{re.Cap: f.pattern}}))
		}
	case syntax.OpQuest, syntax.OpAlternate:
		for _, sub := range re.Sub {
			forms = append(forms, formsOf(sub)...)
		}
		if re.Op == syntax.OpQuest {
			forms = append(forms, form{})
		}
	case syntax.OpConcat:
		forms = []form{{}}
		for _, sub := range re.Sub {
			starts, ends := forms, formsOf(sub)
			forms = nil
			for i := 0; i < len(starts)*len(ends) && len(starts) <= maxForms; i++ {
				forms = append(forms, starts[i/len(ends)].then(ends[i%len(ends)]))
			}
		}
	}
	if len(forms) > maxForms {
		return nil
	}
	return forms
}

func (f form) then(next form) form {
	groups := map[int]string{}
	maps.Copy(groups, f.groups)
	maps.Copy(groups, next.groups)
	return form{f.pattern + next.pattern, groups, f.ends || next.ends}
}

// mapping returns the form's pattern, and a target with the groups filled in.
func (f form) mapping(target string, keepsRest bool) (pattern, filled string) {
	for group := 1; group <= 9; group++ {
		number := strconv.Itoa(group)
		target = strings.NewReplacer("$"+number, f.groups[group], `\`+number, f.groups[group]).Replace(target)
	}
	switch {
	case f.ends || strings.HasSuffix(f.pattern, "*"):
		return f.pattern, target
	case keepsRest:
		return f.pattern + "*", target + "*"
	}
	return f.pattern + "*", target
}
