// Package route is the kind of key that joins a client to a server: how routes are written,
// how a request matches one, and what the rows of all web frameworks share.
//
// A route's key is its methods and its path, as in "PUT|PATCH /books/{id}". A row may give the
// path in any framework's notation, and [Kind] brings it to that form.
package route

import (
	"slices"
	"strings"

	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/lazy"
)

// Kind says how routes match. They all share one Word, since any part of a path may come
// from another file.
func Kind() *layer.Kind {
	return &layer.Kind{Word: func(string) string { return "" }, MayBe: looksLikeRoute, Join: join, Tidy: tidy, NewMatcher: newMatcher, Harm: harm}
}

// The styles of a use.
const (
	// Link gives a whole path, as a link in a page does.
	Link = ""
	// Client gives a path to a client, which may put a base such as "/api/v1" before it.
	Client = "client"
	// Outgoing is a Link in a language of servers. Outside tests it is as likely to be meant for
	// another server, and so is never sure.
	Outgoing = "outgoing"
	// Named gives the Alias of a route in place of a path.
	Named = "name"
)

// The styles of a provider.
const (
	// Page is a route that a browser opens, and that no client of an API means.
	Page = "page"
	// Formats is a route that also answers with an extension, such as ".json", after its path.
	Formats = "formats"
	// Described is a route in a description of an API. It counts only where no code has it.
	Described = "described"
)

// Any stands for the methods of a route that takes all, and of a request whose method is not known.
const Any = "ANY"

// Verbs are the methods of HTTP as functions are named after them.
const Verbs = "get post put patch delete head options"

var methodNames = lazy.Words("GET POST PUT PATCH DELETE HEAD OPTIONS TRACE CONNECT " + Any)

// Methods returns the methods that some words name, in any case, as a key has them. With no
// word, or one that is no method, the result is [Any].
func Methods(words ...string) string {
	methods := make([]string, len(words))
	for i, word := range words {
		if methods[i] = strings.ToUpper(word); !methodNames()[methods[i]] {
			return Any
		}
	}
	if len(methods) == 0 || slices.Contains(methods, Any) {
		return Any
	}
	return strings.Join(methods, "|")
}

// split takes a key or a prefix apart. methods is "" if it has none.
func split(key string) (methods, path string) {
	methods, path, ok := strings.Cut(key, " ")
	if !ok {
		return "", key
	}
	for method := range strings.SplitSeq(methods, "|") {
		if !methodNames()[strings.ToUpper(method)] {
			return "", key
		}
	}
	return strings.ToUpper(methods), strings.TrimLeft(path, " ")
}

// join concatenates paths as they are, since some frameworks add no slash. A prefix has methods
// if it is that of a function which always makes one sort of request.
func join(prefix, key string) string {
	outer, before := split(prefix)
	methods, path := split(key)
	if methods == "" || methods == Any && outer != "" {
		methods = outer
	}
	if strings.HasSuffix(before, "/") {
		path = strings.TrimPrefix(path, "/")
	}
	if methods == "" {
		return before + path
	}
	return methods + " " + before + path
}

// Slashed returns a path with a slash at its start, for the frameworks that add one. It leaves
// alone a path that is empty.
func Slashed(path string) string {
	if path == "" {
		return ""
	}
	return "/" + strings.TrimPrefix(path, "/")
}

// tidy leaves out a hole before a path, since any uncertain route may have more before it.
func tidy(key string) string {
	methods, path := split(key)
	if known := strings.TrimLeft(path, "/"+layer.Hole); known != "" {
		path = known
	}
	if methods == "" {
		methods = Any
	}
	return methods + " /" + strings.Join(segmentsOf(withBraces(path)), "/")
}

func segmentsOf(path string) []string {
	return strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
}

func looksLikeRoute(reference string) bool {
	_, path := split(reference)
	return strings.HasPrefix(path, "/") || strings.HasPrefix(path, "http://") || strings.HasPrefix(path, "https://")
}
