package route

import (
	"bytes"
	"path"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
)

// OpenAPI returns the catalog of the routes that a file of OpenAPI or Swagger describes.
func OpenAPI() layer.Catalog {
	return layer.Catalog{Kind: facts.Route, Claims: isDescription, Read: readDescription}
}

func isDescription(file string) bool {
	if extension := path.Ext(file); extension != ".json" && extension != ".yaml" && extension != ".yml" {
		return false
	}
	name := strings.ToLower(path.Base(file))
	return strings.Contains(name, "openapi") || strings.Contains(name, "swagger")
}

// An entry is a key of a description, with the keys above it, and its value if that is a string.
type entry struct {
	keys  []string
	value string
	at    layer.Span
}

// entryDepth is how many keys lead to an operation: "paths", its path and its method. Nothing
// below that is read, which is most of a description.
const entryDepth = 3

func readDescription(file string, text []byte) (routes []layer.Provider) {
	entries, base := yamlEntries, ""
	if path.Ext(file) == ".json" {
		entries = jsonEntries
	}
	for _, e := range entries(text) {
		switch last := e.keys[len(e.keys)-1]; {
		case len(e.keys) == 1 && last == "basePath", len(e.keys) == 2 && e.keys[0] == "servers" && last == "url" && base == "":
			base = "/" + origin().ReplaceAllLiteralString(e.value, "")
		case len(e.keys) == entryDepth && e.keys[0] == "paths" && Methods(last) != Any:
			routes = append(routes, layer.Provider{Key: Methods(last) + " " + e.keys[1], Style: Described, At: e.at})
		}
	}
	for i := range routes {
		routes[i].Key = join(base, routes[i].Key)
	}
	return routes
}

// jsonEntries returns those that come before the first fault in a text.
func jsonEntries(text []byte) (entries []entry) {
	d := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	var read func(keys []string) bool
	read = func(keys []string) bool {
		kind := d.PeekKind()
		if kind != '{' && kind != '[' || len(keys) == entryDepth || len(keys) > 0 && keys[0] != "paths" && keys[0] != "servers" {
			if kind != '"' || len(keys) == 0 {
				return d.SkipValue() == nil
			}
			value, err := d.ReadToken()
			if err == nil {
				entries[len(entries)-1].value = value.String()
			}
			return err == nil
		}
		_, err := d.ReadToken()
		for err == nil && d.PeekKind() != '}' && d.PeekKind() != ']' {
			below := keys
			if kind == '{' {
				name, err := d.ReadToken()
				if err != nil {
					return false
				}
				below = append(keys[:len(keys):len(keys)], name.String())
				end := int(d.InputOffset()) - 1
				entries = append(entries, entry{keys: below, at: layer.Span{Start: end - len(below[len(keys)]), End: end}})
			}
			if !read(below) {
				return false
			}
		}
		_, err = d.ReadToken()
		return err == nil
	}
	read(nil)
	return entries
}

// yamlEntries goes by the indentation of keys alone. Parsing all of a large description would take
// longer than the rest of a question does.
func yamlEntries(text []byte) (entries []entry) {
	var keys []string
	var indents []int
	offset := 0
	for line := range bytes.Lines(text) {
		content := bytes.TrimLeft(line, " -")
		indent := len(line) - len(content)
		start := offset + indent
		offset += len(line)
		if len(indents) == entryDepth && indent > indents[entryDepth-1] {
			continue
		}
		key, value, ok := strings.Cut(string(bytes.TrimSpace(content))+" ", ": ")
		if !ok || strings.HasPrefix(key, "#") {
			continue
		}
		for len(indents) > 0 && indent <= indents[len(indents)-1] {
			keys, indents = keys[:len(keys)-1], indents[:len(indents)-1]
		}
		keys, indents = append(keys[:len(keys):len(keys)], strings.Trim(key, `"'`)), append(indents, indent)
		entries = append(entries, entry{keys, strings.Trim(value, `"' `), layer.Span{Start: start, End: start + len(key)}})
	}
	return entries
}
