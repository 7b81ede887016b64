package javascript

import (
	"bytes"
	"maps"
	"strings"

	"sextant/index/lang/internal/syntax"
)

// This file works out the values in a script of settings without running it. It knows literals,
// constants, the usual ways to build a path, and functions that only return such a value.

// A path starts with one of these if it is known where it starts. The second is the folder in which
// the tool runs, as Jest spells it.
const (
	fileDir = "<fileDir>"
	rootDir = "<rootDir>"
)

// A regex is the value of a regular expression's literal.
type regex string

// unknownKeys is in a map that has more entries than could be read.
const unknownKeys = "..."

// A script evaluates the expressions of one tree, as JSON would be decoded. What only running it
// would tell is nil.
type script struct {
	root syntax.Node
	// constants has the value of each name that is declared once, and is built on first use.
	constants map[string]syntax.Node
	steps     int
}

// Constants can double a value again and again. Both limits were chosen by eye.
const maxScriptSteps, maxScriptString = 10_000, 1000

func newScript(root syntax.Node) *script { return &script{root: root} }

func (s *script) constant(name string) syntax.Node {
	if s.constants == nil {
		s.constants = map[string]syntax.Node{}
		for n := range s.root.Descendants {
			if kind := n.Kind(); kind == "variable_declarator" || kind == "function_declaration" {
				name, value := binding(n)
				if _, isRepeated := s.constants[name.Text()]; isRepeated {
					value = n.Absent()
				}
				s.constants[name.Text()] = value
			}
		}
	}
	if value, ok := s.constants[name]; ok {
		return value
	}
	return s.root.Absent()
}

// value evaluates a node, given the arguments of the function that it is in.
func (s *script) value(n syntax.Node, arguments map[string]any) any {
	if s.steps++; s.steps > maxScriptSteps {
		return nil
	}
	if path, ok := knownPath(n); ok {
		return path
	}
	switch n.Kind() {
	case "string":
		return strings.ReplaceAll(string(n.Bytes()[1:max(len(n.Bytes())-1, 1)]), `\\`, `\`)
	case "regex":
		return regex(regexpOf(n))
	case "true", "false":
		return n.Kind() == "true"
	case "template_string":
		return limited(joinTemplate(n, func(code syntax.Node) (string, bool) { return s.text(code, arguments) }))
	case "binary_expression":
		left, isLeft := s.text(n.First(), arguments)
		right, isRight := s.text(n.Last(), arguments)
		return limited(left+right, isLeft && isRight && isSum(n))
	case "parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression", "spread_element":
		return s.value(n.First(), arguments)
	case "ternary_expression": // either may hold
		return []any{s.value(n.Field("consequence"), arguments), s.value(n.Field("alternative"), arguments)}
	case "identifier", "shorthand_property_identifier":
		if value, ok := arguments[n.Text()]; ok {
			return value
		}
		return s.value(s.constant(n.Text()), nil)
	case "member_expression":
		owner := s.value(n.First(), arguments)
		if entries, ok := owner.(map[string]any); ok {
			return entries[n.Last().Text()]
		} else if n.Last().TextIs("pathname") || n.Last().TextIs("href") {
			return owner
		}
	case "array":
		items := []any{}
		for item := range n.Children {
			items = append(items, s.value(item, arguments))
		}
		return items
	case "object":
		return s.object(n, arguments)
	case "call_expression", "new_expression":
		return s.call(n, arguments)
	}
	return nil
}

func (s *script) text(n syntax.Node, arguments map[string]any) (string, bool) {
	text, ok := s.value(n, arguments).(string)
	return text, ok
}

func limited(text string, isKnown bool) any {
	if !isKnown || len(text) > maxScriptString {
		return nil
	}
	return text
}

func knownPath(n syntax.Node) (string, bool) {
	switch string(n.Bytes()) {
	case "__dirname", "import.meta.dirname", "import.meta.dir":
		return fileDir, true
	case "__filename", "import.meta.url", "import.meta.filename":
		return fileDir + "/file", true
	case "process.cwd()":
		return rootDir, true
	}
	return "", false
}

func isSum(n syntax.Node) bool { return bytes.Contains(n.First().TextBetween(n.Last()), []byte("+")) }

// joinTemplate evaluates a template, given a way to evaluate the code in it.
func joinTemplate(n syntax.Node, evaluate func(code syntax.Node) (string, bool)) (string, bool) {
	var joined strings.Builder
	text, at := bytes.TrimSuffix(n.Bytes(), []byte("`")), len("`")
	for part := range n.Children {
		if part.Kind() != "template_substitution" {
			continue
		}
		value, ok := evaluate(part.First())
		if !ok {
			return "", false
		}
		joined.Write(n.Bytes()[at : part.Start()-n.Start()])
		joined.WriteString(value)
		at = part.End() - n.Start()
	}
	joined.Write(text[min(at, len(text)):])
	return joined.String(), true
}

func (s *script) object(n syntax.Node, arguments map[string]any) map[string]any {
	entries := map[string]any{}
	for entry := range n.Children {
		key, value := entry.Field("key").Or(entry), s.value(entry.Field("value").Or(entry), arguments)
		name, isKnown := key.Text(), key.KindEndsIn("identifier")
		if key.Kind() == "string" {
			name, isKnown = s.text(key, arguments)
		} else if key.Kind() == "computed_property_name" {
			name, isKnown = s.text(key.First(), arguments)
		}
		switch spread, isObject := value.(map[string]any); {
		case isKnown:
			entries[name] = value
		case entry.Kind() == "spread_element" && isObject:
			maps.Copy(entries, spread)
		case !isReadElsewhere(entry):
			entries[unknownKeys] = nil
		}
	}
	return entries
}

// isReadElsewhere reports whether an expression only repeats the aliases of a tsconfig, or those
// that the tool has already.
func isReadElsewhere(n syntax.Node) bool {
	return bytes.Contains(n.Bytes(), []byte("pathsToModuleNameMapper")) || n.Kind() == "spread_element" && bytes.Contains(n.Bytes(), []byte(".resolve")) && bytes.Contains(n.Bytes(), []byte(".alias"))
}

func (s *script) call(n syntax.Node, outer map[string]any) any {
	var values []any
	for argument := range n.Field("arguments").Children {
		values = append(values, s.value(argument, outer))
	}
	callee := n.First()
	if function := s.constant(callee.Text()); function.Field("body").Exists() {
		return s.apply(function, values)
	}
	if isReadElsewhere(n) {
		return map[string]any{}
	}
	if name := callee.Last(); (name.TextIs("replace") || name.TextIs("replaceAll")) && bytes.Contains(n.Last().First().Bytes(), []byte(`\\`)) && n.Last().Last().Unquoted() == "/" {
		return s.value(callee.First(), outer) // it only turns the separators of Windows
	}
	parts, ok := allStrings(values)
	if !ok || len(parts) == 0 {
		return nil
	}
	switch name := callee.Last().Or(callee).Text(); {
	case callee.TextIs("require.resolve") || callee.TextIs("import.meta.resolve"):
		if strings.HasPrefix(parts[0], ".") {
			return fileDir + "/" + parts[0]
		}
		return parts[0]
	case name == "resolve":
		resolved := rootDir
		for _, part := range parts {
			if resolved += "/" + part; isAnchored(part) {
				resolved = part
			}
		}
		return limited(resolved, true)
	case name == "join":
		return limited(strings.Join(parts, "/"), true)
	case name == "dirname":
		return parts[0] + "/.."
	case name == "URL" && len(parts) == 2:
		return limited(strings.TrimSuffix(parts[1], "file")+parts[0], strings.HasSuffix(parts[1], "/") || parts[1] == fileDir+"/file")
	case name == "fileURLToPath" || name == "normalizePath" || name == "normalize" || name == "slash":
		return parts[0]
	case name == "RegExp":
		return regex(parts[0])
	}
	return nil
}

func isAnchored(path string) bool {
	return strings.HasPrefix(path, fileDir) || strings.HasPrefix(path, rootDir)
}

func allStrings(values []any) (texts []string, ok bool) {
	for _, value := range values {
		switch value := value.(type) {
		case string:
			texts = append(texts, value)
		case []any: // what a rest parameter spreads
			inner, ok := allStrings(value)
			if !ok {
				return nil, false
			}
			texts = append(texts, inner...)
		default:
			return nil, false
		}
	}
	return texts, true
}

// apply evaluates the call of a function that does nothing but return a value.
func (s *script) apply(function syntax.Node, values []any) any {
	arguments, i := map[string]any{}, 0
	bind := func(parameter syntax.Node) {
		switch name := parameter.Field("pattern").Or(parameter); {
		case name.Kind() == "rest_pattern":
			arguments[name.First().Text()] = values[min(i, len(values)):]
		case i < len(values):
			arguments[name.Text()] = values[i]
		}
		i++
	}
	if only := function.Field("parameter"); only.Exists() {
		bind(only)
	}
	for parameter := range function.Field("parameters").Children {
		bind(parameter)
	}
	body := function.Field("body")
	if body.First().Kind() == "return_statement" {
		body = body.First().First()
	}
	return s.value(body, arguments)
}
