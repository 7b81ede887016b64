package draw

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"sextant/cmd/sextant-eval/internal/cases"
	"sextant/cmd/sextant-eval/internal/routes"
)

var parameter = regexp.MustCompile(`\{[^}]*\}`)

// URLs returns cases that paste the URL of a listed route, with a host, ids and perhaps a query.
// The answer is the file of its handler.
func (t *Tree) URLs(list []routes.Listed, limit int) []cases.Case {
	return sample(t, "url", list, limit, func(route routes.Listed) (string, string) {
		url := t.pick("https://app.example.com", "http://localhost:8080") +
			parameter.ReplaceAllStringFunc(route.Path, func(string) string { return fmt.Sprint(1 + t.random.IntN(999)) }) +
			t.pick("", "", "?page=2", "?lang=en&ref=mail")
		if route.Method != http.MethodGet && route.Method != "ANY" {
			url = route.Method + " " + url
		}
		goal := t.pick("%s", "%s returns a 500", "Wrong result from %s since the last update", "The page is blank\nIt happens at %s for every user.")
		return fmt.Sprintf(goal, url), t.handlerOf(route)
	})
}

// handlerOf returns the one file that defines a route's handler, or "".
func (t *Tree) handlerOf(route routes.Listed) (path string) {
	if slices.ContainsFunc(t.sources, func(f file) bool { return f.path == route.Handler }) {
		return route.Handler
	}
	// Of a qualified name, the type says more than its method does. Ruby spells its module too.
	names := strings.Split(route.Handler, ".")
	name := strings.Join(names[:max(len(names)-1, 1)], "::")
	if name == "" {
		return ""
	}
	var spellings []string
	for _, keyword := range []string{"class ", "def ", "func ", "function "} {
		for _, end := range []string{"(", " ", ":", "\n"} {
			spellings = append(spellings, keyword+name+end)
		}
	}
	return t.onlyFileWith(spellings...)
}
