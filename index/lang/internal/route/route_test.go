package route

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sextant/index/lang/internal/layer"
)

func TestSingular(t *testing.T) {
	for plural, want := range map[string]string{
		"stories": "story", "movies": "movie", "statuses": "status", "warehouses": "warehouse", "clauses": "clause",
		"addresses": "address", "email_aliases": "email_alias", "courses": "course", "sales_people": "sales_person",
	} {
		if got := Singular(plural); got != want {
			t.Errorf("one of %s is %q, want %q", plural, got, want)
		}
	}
}

func TestNotations(t *testing.T) {
	for written, want := range map[string]string{
		"get books/:id/":            "GET /books/{id}",
		"/a/:id(\\d+)/:tab?":        "ANY /a/{id}/{tab?}",
		"/a/<int:pk>/<path:rest>":   "ANY /a/{pk}/{rest...}",
		"/a/{id:[0-9]{1,3}}/{p:.*}": "ANY /a/{id}/{p...}",
		"/a/{page=1}/{**rest}":      "ANY /a/{page?}/{rest...}",
		"/~:user/:id.json":          "ANY /~{user}/{id}.json",
		"POST /books:batch":         "POST /books:batch",
		"/a/{$}":                    "ANY /a",
		"/a/*":                      "ANY /a/{...}",
		"/a/{}/<>/{":                "ANY /a/{}/{}/{",
	} {
		if got := tidy(written); got != want {
			t.Errorf("%q is %q, want %q", written, got, want)
		}
	}
}

func TestFromRegexp(t *testing.T) {
	for pattern, want := range map[string]string{
		`^a/(?P<id>\d+)/?$`:     "a/{id}",
		`^a/([0-9]+)\.json$`:    "a/{_}.json",
		`^files/(?P<path>.*)$`:  "files/{path...}",
		`^a/(?:page-(\d+)/)?$`:  "a/",
		`^favicon.ico$`:         "favicon.ico",
		`^a/(?!admin)(?P<x>.+)`: layer.Hole,
	} {
		if got := FromRegexp(pattern); got != want {
			t.Errorf("%s is %q, want %q", pattern, got, want)
		}
	}
}

// Paths come from code and from people, so any text must be safe to match.
func TestAnyTextMatchesSafely(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"/", "a", "api", "{", "}", "<", ">", ":", "*", "?", ".", " ", "GET ", "...", "http://", layer.Hole})
	text := rapid.Custom(func(t *rapid.T) string { return strings.Join(rapid.SliceOfN(pieces, 0, 8).Draw(t, "pieces"), "") })
	rapid.Check(t, func(t *rapid.T) {
		key := tidy(text.Draw(t, "route"))
		match := newMatcher([]layer.Provided{{Key: key, Uncertain: !layer.IsWhole(key), Style: Formats}})
		found, _ := match(layer.Sought{Key: text.Draw(t, "request"), Style: Client, Path: rapid.SampledFrom([]string{"", "a.js"}).Draw(t, "path")})
		if len(found) > 1 {
			t.Errorf("one route is found %d times", len(found))
		}
	})
}
