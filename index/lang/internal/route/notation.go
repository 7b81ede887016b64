package route

import (
	"cmp"
	"regexp/syntax"
	"slices"
	"strings"

	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/lazy"
)

// A parameter is written "{id}". These marks go before its closing brace.
const (
	optionalMark = "?"   // it may be left out
	restMark     = "..." // it takes all the segments that are left
)

// Rest is a parameter that takes all the segments that are left.
const Rest = "{" + restMark + "}"

// parameter matches a parameter in the notation of any framework: in braces, which may hold a
// pattern with braces of its own; in angle brackets; after a colon; or a star.
var parameter = lazy.Regexp(`\{(?:[^{}]|\{[^{}]*\})*\}|<[^<>]*>|\B:[A-Za-z_]\w*(?:\([^()]*\))?[?*+]?|\(\.\*\)|\*+\w*`)

var parameterName = lazy.Regexp(`[A-Za-z_][\w-]*`)

// withBraces rewrites the parameters of a path.
func withBraces(path string) string {
	if !strings.ContainsAny(path, "{<:*") {
		return path
	}
	return parameter().ReplaceAllStringFunc(path, func(written string) string {
		inner := strings.TrimRight(written[1:], "}>")
		name, mark := parameterName().FindString(inner), ""
		if _, after, ok := strings.Cut(inner, ":"); ok && written[0] == '<' { // "<int:id>"
			name = after
		}
		switch {
		case written == "{$}": // Go's mark for the end of a path
			return ""
		case restParameter().MatchString(written):
			mark = restMark
		case strings.HasSuffix(inner, "?") || strings.Contains(inner, ">?") || strings.HasPrefix(inner, name+"="):
			mark = optionalMark
		}
		return "{" + name + mark + "}"
	})
}

// restParameter matches the ways to write a parameter that takes many segments.
var restParameter = lazy.Regexp(`^\{?\*|\.\.[}>]$|:path\}$|^<path:|\.[*+]|^:\w+[*+]$`)

// FromRegexp rewrites a regular expression as a path. A group, or anything else that is not
// literal, becomes a parameter. It returns a hole for what does not parse.
func FromRegexp(pattern string) string {
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return layer.Hole
	}
	var path strings.Builder
	var write func(re *syntax.Regexp)
	write = func(re *syntax.Regexp) {
		switch {
		case re.Op == syntax.OpLiteral:
			path.WriteString(string(re.Rune))
		case re.Op == syntax.OpAnyCharNotNL: // a dot that should have been escaped
			path.WriteByte('.')
		case re.Op == syntax.OpConcat || re.Op == syntax.OpCapture && re.Name == "" && re.Sub[0].Op == syntax.OpLiteral:
			for _, part := range re.Sub {
				write(part)
			}
		case re.Op == syntax.OpBeginText || re.Op == syntax.OpEndText || re.Op == syntax.OpEmptyMatch:
		case re.Op == syntax.OpQuest && re.Sub[0].Op != syntax.OpCapture: // the path is also right without it
		case takesAnything(re):
			path.WriteString("{" + re.Name + restMark + "}")
		case re.Op == syntax.OpQuest:
			path.WriteString("{" + re.Sub[0].Name + optionalMark + "}")
		default:
			path.WriteString("{" + cmp.Or(re.Name, "_") + "}")
		}
	}
	write(parsed)
	return path.String()
}

// takesAnything reports whether an expression holds ".*" or ".+", and so may take many segments.
func takesAnything(re *syntax.Regexp) bool {
	repeats := re.Op == syntax.OpStar || re.Op == syntax.OpPlus
	return repeats && (re.Sub[0].Op == syntax.OpAnyCharNotNL || re.Sub[0].Op == syntax.OpAnyChar) || slices.ContainsFunc(re.Sub, takesAnything)
}
