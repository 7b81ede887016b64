package draw

import (
	"encoding/json"
	"fmt"
	"html"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"sextant/cmd/sextant-eval/internal/cases"
	"sextant/index/files"
)

// A message is a text of a catalog, with the ways in which code spells its key.
type message struct {
	text      string
	spellings []string
}

var (
	placeholder = regexp.MustCompile(`[#$%]?\{\{? ?[\w.@]+ ?\}?\}|%\w+%|%(?:\d\$|\(\w+\))?[sd@]|\B:[a-z]\w+|\\\([\w.]+\)|\$\w+`)
	// markup matches what a text does not show as it is written. Such a text makes no case.
	markup = regexp.MustCompile("[{}<>|\\\\\"`*\n]")
	// sentence matches a string in code that reads like a text for people.
	sentence = regexp.MustCompile(`["'` + "`" + `>]([A-Z][a-z]+(?: [^\s"'<>` + "`" + `]+){3,20})["'<` + "`]")
)

// Messages returns cases that quote a message, with its placeholders filled in. About half are
// in a translation. The answer is the file that has the message's key.
func (t *Tree) Messages(limit int) []cases.Case {
	var all [2][]message // the originals, and the translations
	keys := map[string]map[string]bool{}
	for _, f := range t.catalogs {
		for _, m := range messagesOf(f) {
			if keys[m.text] == nil {
				keys[m.text] = map[string]bool{}
			}
			keys[m.text][m.spellings[0]] = true
			if files.IsTranslation(f.path) {
				all[1] = append(all[1], m)
			} else {
				all[0] = append(all[0], m)
			}
		}
	}
	try := func(m message) (string, string) {
		const minSize = 12 // bytes that are no placeholder
		goal := t.quoting(m.text)
		if goal == "" || len(keys[m.text]) > 1 || len(placeholder.ReplaceAllString(m.text, "")) < minSize {
			return "", ""
		}
		return goal, t.onlyFileWith(m.spellings...)
	}
	translated := sample(t, "translation", all[1], limit/2, try)
	return append(sample(t, "message", all[0], limit-len(translated), try), translated...)
}

// Literals returns cases that quote a sentence which is written in the code, with its values
// filled in.
func (t *Tree) Literals(limit int) []cases.Case {
	var all []string
	for _, f := range t.sources {
		for _, match := range sentence.FindAllStringSubmatch(f.text, -1) {
			all = append(all, match[1])
		}
	}
	return sample(t, "literal", all, limit, func(text string) (string, string) {
		if goal := t.quoting(html.UnescapeString(text)); goal != "" {
			return goal, t.onlyFileWith(text)
		}
		return "", ""
	})
}

// quoting returns a goal that quotes a text, or "".
func (t *Tree) quoting(text string) string {
	const maxSize = 160 // bytes; a reporter does not copy a paragraph
	text = placeholder.ReplaceAllStringFunc(text, func(string) string { return t.pick("3", "27", "Alice", "Summer holiday") })
	if markup.MatchString(text) || len(text) > maxSize {
		return ""
	}
	return fmt.Sprintf(t.pick(`"%s"`, `"%s" appears wrongly`, `Users see "%s" for no reason`, "Confusing wording on one screen\nIt says \"%s\" and nothing else happens."), text)
}

var (
	phpEntry     = regexp.MustCompile(`(?m)^    '(\w+)' => '([^'\n]+)',`)
	androidEntry = regexp.MustCompile(`<string name="(\w+)">([^<\n]+)</string>`)
	gettextEntry = regexp.MustCompile(`(?m)^msgid "(.+)"\nmsgstr "(.+)"$`)
)

// messagesOf reads the plainest entries of a catalog.
func messagesOf(f file) (all []message) {
	inQuotes := func(key string) []string { return []string{`"` + key + `"`, `'` + key + `'`, "`" + key + "`"} }
	addMatches := func(entry *regexp.Regexp, spell func(key string) []string) {
		for _, match := range entry.FindAllStringSubmatch(f.text, -1) {
			all = append(all, message{html.UnescapeString(match[2]), spell(match[1])})
		}
	}
	var addTree func(key string, node any)
	addTree = func(key string, node any) {
		switch node := node.(type) {
		case string:
			spellings := inQuotes(key)
			if path.Ext(f.path) == ".arb" {
				spellings = endingWord("." + key)
			}
			all = append(all, message{node, spellings})
		case map[string]any:
			for _, name := range slices.Sorted(maps.Keys(node)) {
				if !strings.HasPrefix(name, "@") {
					addTree(strings.TrimPrefix(key+"."+name, "."), node[name])
				}
			}
		}
	}
	// A file that does not parse gives no cases.
	var tree map[string]any
	stem := strings.TrimSuffix(path.Base(f.path), path.Ext(f.path))
	switch path.Ext(f.path) {
	case ".php":
		addMatches(phpEntry, func(key string) []string { return inQuotes(stem + "." + key) })
	case ".xml":
		addMatches(androidEntry, func(key string) []string { return slices.Concat(endingWord("string."+key), endingWord("@string/"+key)) })
	case ".po":
		addMatches(gettextEntry, inQuotes)
	case ".json", ".arb":
		_ = json.Unmarshal([]byte(f.text), &tree)
		addTree("", tree)
	default:
		_ = yaml.Unmarshal([]byte(f.text), &tree)
		if keys, ok := tree[stem].(map[string]any); ok { // Rails puts all keys under the language
			tree = keys
		}
		addTree("", tree)
	}
	return all
}

// endingWord returns the spellings of a name in which no longer name starts with it.
func endingWord(name string) (spellings []string) {
	for _, end := range "(),;\" \n" {
		spellings = append(spellings, name+string(end))
	}
	return spellings
}
