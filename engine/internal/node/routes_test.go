package node

import (
	"fmt"
	"testing"

	"sextant/index"
)

const bookshop = `
-- api/main.py --
from api import books
app = FastAPI()
app.include_router(books.router, prefix="/api")
-- api/books.py --
router = APIRouter(prefix="/books")
@router.get("/{id}")
def show(id): pass
@router.delete("/{id}")
def remove(id): pass
loose = APIRouter()
@loose.get("/drafts")
def drafts(): pass
-- web/nuxt.config.ts --
-- web/pages/about.vue --
-- web/client.js --
export function load(id) { return fetch("/api/books/" + id) }
export function send(id, options) { return fetch("/api/books/" + id, options) }
-- web/Menu.vue --
<template><a href="/about">About</a></template>
`

func TestARouteIsANode(t *testing.T) {
	const show = "route:api/books.py:GET /api/books/{id}"
	inArchive(t, bookshop, func(s *index.Snapshot) {
		for reference, want := range map[string]string{
			"GET /api/books/{book}":               show,
			"https://example.com/api/books/7?a=b": show + ", ambiguous",
			show:                                  show,
			"route:show":                          show,
			"show":                                "fn:api/books.py:show",
			"/drafts":                             "route:api/books.py:GET /drafts, uncertain",
			"GET /about":                          "mod:web/pages/about.vue",
		} {
			found := resolve(t, s, reference, Options{})
			got := found.Nodes()[0].ID
			if found.Ambiguous {
				got += ", ambiguous"
			}
			if found.Nodes()[0].Uncertain {
				got += ", uncertain"
			}
			if got != want {
				t.Errorf("%s means %s, want %s", reference, got, want)
			}
		}
	})
}

func TestAWalkCrossesRoutes(t *testing.T) {
	inArchive(t, bookshop, func(s *index.Snapshot) {
		walk := func(reference string, reverse bool) (lines []string) {
			deps, err := Walk(t.Context(), s, resolve(t, s, reference, Options{}).Nodes()[0], WalkOptions{Reverse: reverse, Depth: 2, MaxPossible: 5})
			if err != nil {
				t.Fatal(err)
			}
			for _, e := range deps.Edges {
				lines = append(lines, fmt.Sprintf("%s %s %s at %d", e.From, e.Kind, e.To, e.Sites[0].Line))
			}
			for _, use := range deps.Possible {
				lines = append(lines, fmt.Sprintf("possibly %s:%d", use.Path, use.Line))
			}
			return lines
		}
		const (
			dispatch = "route:api/books.py:GET /api/books/{id} dispatches fn:api/books.py:show at 2"
			request  = "fn:web/client.js:load requests route:api/books.py:GET /api/books/{id} at 1"
		)
		wantLines(t, "from a handler", walk("show", true), dispatch, request)
		wantLines(t, "from a client", walk("load", false), request, dispatch)
		wantLines(t, "an unknown method", walk("DELETE /api/books/1", true), "possibly web/client.js:2")
		wantLines(t, "a page", walk("about.vue", true), "mod:web/Menu.vue requests mod:web/pages/about.vue at 1")
	})
}
