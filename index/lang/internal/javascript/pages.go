package javascript

import (
	"path"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/route"
	"sextant/index/lang/internal/rule"
)

// This file gives routes to the files of Next, Nuxt and SvelteKit, by where they lie.

// A routeFolder is a folder whose files are routes.
type routeFolder struct {
	// config is the file, without its extension, beside which the folder lies under one of its names.
	config, names string
	// prefix is what the paths of its routes start with.
	prefix string
	// file, if set, is the one name that a file must have there. Its folder is then its path.
	file string
	// style is route.Page for what a browser opens. exports is set if the handlers are a file's exports.
	style   string
	exports bool
}

// routeFolders has an inner folder before the one that holds it.
var routeFolders = []routeFolder{
	{config: "next.config", names: "pages/api src/pages/api", prefix: "/api"},
	{config: "next.config", names: "pages src/pages", style: route.Page},
	{config: "next.config", names: "app src/app", file: "page", style: route.Page},
	{config: "next.config", names: "app src/app", file: "route", exports: true},
	{config: "nuxt.config", names: "server/api", prefix: "/api"},
	{config: "nuxt.config", names: "server/routes"},
	{config: "nuxt.config", names: "pages app/pages src/pages", style: route.Page},
	{config: "svelte.config", names: "src/routes", file: "+page", style: route.Page},
	{config: "svelte.config", names: "src/routes", file: "+server", exports: true},
}

// routePlacements has one for the pages and one for the other routes, since those differ in style.
func routePlacements() (placements []layer.Placement) {
	for _, style := range []string{route.Page, ""} {
		placements = append(placements, layer.Placement{
			Kind: facts.Route, Style: style,
			Files: func(w rule.Workspace, _ string) (files []rule.File) {
				for _, folder := range foldersIn(w) {
					if folder.style == style && !folder.exports {
						files = append(files, w.Under(folder.dir)...)
					}
				}
				return files
			},
			Key: func(w rule.Workspace, file string) (key string, whole bool) {
				for _, folder := range foldersIn(w) {
					if key, ok := folder.keyOf(file); ok {
						return key, folder.style == style && !folder.exports
					}
				}
				return "", false
			},
		})
	}
	return placements
}

// A foundFolder is a routeFolder that a workspace has.
type foundFolder struct {
	routeFolder
	dir string
}

func foldersIn(w rule.Workspace) []foundFolder {
	type key struct{}
	return w.Memo(key{}, func() any {
		var found []foundFolder
		for _, folder := range routeFolders {
			for _, config := range w.Named(folder.config) {
				for name := range strings.FieldsSeq(folder.names) {
					if dir := relpath.Join(relpath.Dir(w.Path(config)), name); w.HasDir(dir) {
						found = append(found, foundFolder{folder, dir})
					}
				}
			}
		}
		return found
	}).([]foundFolder)
}

var (
	routeExtensions = lazy.Words(".js .jsx .mjs .ts .tsx .mts .mdx .vue .svelte")
	// bracketed matches "[id]", "[id=integer]", "[[id]]", "[...rest]" and "[[...rest]]".
	bracketed = lazy.Regexp(`\[(\[)?(\.\.\.)?([\w-]*)(?:=\w+)?\]\]?`)
)

// keyOf returns the route of a file, if it is one of the folder's.
func (f foundFolder) keyOf(file string) (key string, ok bool) {
	rest, ok := strings.CutPrefix(file, f.dir+"/")
	stem, extension := strings.TrimSuffix(path.Base(rest), path.Ext(rest)), path.Ext(rest)
	isNuxt := f.config == "nuxt.config"
	switch {
	case !ok || !routeExtensions()[extension] || f.file != "" && stem != f.file:
		return "", false
	case f.file == "+page" && extension != ".svelte", isNuxt && f.style == route.Page && extension != ".vue":
		return "", false
	}
	methods := route.Any
	if f.style == route.Page {
		methods = "GET"
	} else if verb := path.Ext(stem); isNuxt && verb != "" && route.Methods(verb[1:]) != route.Any { // "books.post.ts"
		methods, stem = route.Methods(verb[1:]), strings.TrimSuffix(stem, verb)
	}
	segments := strings.Split(relpath.Dir(rest), "/")
	if f.file == "" && stem != "index" {
		segments = append(segments, stem)
	}
	key = methods + " " + f.prefix
	for _, segment := range segments {
		switch {
		case strings.HasPrefix(segment, "(") && strings.HasSuffix(segment, ")"), strings.HasPrefix(segment, "@") && f.file == "page", segment == "index" && isNuxt:
			continue // it only groups files
		case strings.HasPrefix(segment, "_") && f.config == "next.config":
			return "", false
		case segment == "_" && isNuxt:
			segment = route.Rest
		case strings.HasPrefix(segment, "_") && isNuxt && f.style == route.Page: // the parameters of Nuxt 2
			segment = "{" + segment[1:] + "}"
		}
		key += "/" + bracketed().ReplaceAllStringFunc(segment, func(written string) string {
			m := bracketed().FindStringSubmatch(written)
			if m[1] != "" && m[2] == "" {
				m[2] = "?"
			}
			return "{" + m[3] + m[2] + "}"
		})
	}
	return key, true
}
