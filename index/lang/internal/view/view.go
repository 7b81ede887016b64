// Package view says which files are templates, and how a name finds one. The calls and tags that
// give such a name are in the packages of their languages.
package view

import (
	"path"
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
)

// Kind says how the names of templates match.
func Kind() *layer.Kind {
	return &layer.Kind{
		Word: word, Harm: harm,
		NewMatcher: func(provided []layer.Provided) layer.Matcher {
			return func(s layer.Sought) ([]layer.Provided, bool) { return match(provided, s) }
		},
		// The last segment of a path alone is better sought among all files.
		MayBe: func(reference string) bool {
			return strings.Contains(reference, "/") && !strings.Contains(reference, " ")
		},
	}
}

// word is the name of a file without its extensions, or the underscore of a partial.
func word(key string) string {
	stem, _, _ := strings.Cut(key[strings.LastIndexByte(key, '/')+1:], ".")
	return strings.ToLower(strings.TrimPrefix(stem, "_"))
}

// Placement gives each template the path below its root for a key.
func Placement() layer.Placement {
	return layer.Placement{
		Kind: facts.Template,
		Key:  func(_ rule.Workspace, file string) (string, bool) { return keyOf(file), true },
		Files: func(w rule.Workspace, sought string) []rule.File {
			type byWord struct{}
			return w.Memo(byWord{}, func() any {
				files := map[string][]rule.File{}
				for _, f := range w.Under("") {
					if key := keyOf(w.Path(f)); key != "" {
						if files[""] = append(files[""], f); word(key) != "" {
							files[word(key)] = append(files[word(key)], f)
						}
					}
				}
				return files
			}).(map[string][]rule.File)[sought]
		},
	}
}

var (
	// roots are the folders in which frameworks look for templates.
	roots = lazy.Words("templates views Views jinja2 jsp _includes _layouts")
	// engines are the extensions of the files that are templates wherever they lie.
	engines = lazy.Words(`.erb .haml .slim .jbuilder .twig .jinja .jinja2 .j2 .njk .ejs .pug .hbs .handlebars .mustache .liquid
		.heex .eex .leex .cshtml .gohtml .tmpl .ftl .ftlh .jsp .vm`)
	// outputs are the extensions of the files that are templates below a root.
	outputs = lazy.Words(".html .htm .txt .xml .kml .md .tpl .php .builder .ruby .svg .csv .ics .eml .tex")
)

// HasExtension reports whether a name ends as that of a template's file may.
func HasExtension(name string) bool { return engines()[path.Ext(name)] || outputs()[path.Ext(name)] }

// keyOf returns the key of a template, or "" for any other file.
func keyOf(file string) string {
	ext := path.Ext(file)
	isEngine := engines()[ext] || strings.HasSuffix(file, ".blade.php")
	if !isEngine && !outputs()[ext] {
		return ""
	}
	for rest, more := file, true; more; {
		var folder string
		if folder, rest, more = strings.Cut(rest, "/"); more && roots()[folder] {
			return rest
		}
	}
	if isEngine {
		return file
	}
	return ""
}

// The styles of use. Each says where a name is sought; see [places].
const (
	// Rooted is a path below a root of templates. Its extension may be left out.
	Rooted = "rooted"
	// Relative is a path from the folder of the template that names it, or else from a root.
	Relative = "relative"
	// Blade is a Rooted path of Laravel, whose dots have been made slashes.
	Blade = "blade"
	// Action and Partial are the names of Rails, which start from a controller's folder.
	Action, Partial = "action", "partial"
	Razor           = "razor"
	Phoenix         = "phoenix"
	// Go is the name of a file without its folder, or one that a template defines.
	Go = "go"
	// AnyFolder is the name of a file in some folder below a root.
	AnyFolder = "any"
	// Implied follows a style if no template need exist, as for an action that may redirect.
	Implied = "?"
)

// places returns the paths, without extensions, that a name may have, best first. One that
// starts with a slash is from the root of the workspace, and the others are below a root.
func places(s layer.Sought, style string) []string {
	name, dir := s.Key, relpath.Dir(s.Path)
	switch {
	case style == Relative || strings.HasPrefix(name, "./") || strings.HasPrefix(name, "../"):
		return []string{"/" + path.Join(dir, name), strings.TrimPrefix(name, "/"), path.Join("partials", name)}
	case style == Action || style == Partial:
		folder, base := path.Split(name)
		if style == Partial {
			base = "_" + base
		}
		if folder != "" {
			return []string{strings.TrimPrefix(folder, "/") + base}
		}
		return []string{path.Join(folderOf(s.Path, "controllers/", "mailers/"), base), "application/" + base}
	case style == Razor && !strings.HasPrefix(name, "~") && !strings.HasPrefix(name, "/"):
		return []string{"/" + path.Join(dir, name), path.Join(path.Base(folderOf(s.Path, "")), name), "Shared/" + name}
	case style == Phoenix:
		folder, base := path.Split(name)
		if folder = strings.TrimSuffix(folder, "/"); folder == "" {
			folder = path.Base(folderOf(s.Path, ""))
		}
		return []string{folder + "_html/" + base, folder + "/" + base}
	}
	return []string{strings.TrimLeft(name, "~/")}
}

// folderOf returns the folder below a root that holds a template, or the templates of a controller.
func folderOf(file string, codeRoots ...string) string {
	if key := keyOf(file); key != "" {
		return relpath.Dir(key)
	}
	for _, root := range codeRoots {
		if _, rest, ok := strings.Cut(file, root); ok {
			return strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(rest, path.Ext(rest)), "_controller"), "Controller")
		}
	}
	return layer.Hole
}

// before returns what precedes a place in the path of a file that has it at its end.
func before(file, place string) (root string, ok bool) {
	file = "/" + file
	base := strings.LastIndexByte(file, '/')
	for end := len(file); end > base; end = strings.LastIndexByte(file[:end], '.') {
		if root, ok := strings.CutSuffix(file[:end], "/"+strings.TrimPrefix(place, "/")); ok && (place[0] != '/' || root == "") {
			return strings.TrimPrefix(root, "/"), true
		}
	}
	return "", false
}

// extensions are those that a style can mean, where it is particular.
var extensions = map[string]string{
	Blade: ".php", Razor: ".cshtml", Phoenix: ".heex .eex .leex",
	Action: ".erb .haml .slim .jbuilder .builder .ruby .html .md", Partial: ".erb .haml .slim .jbuilder .builder .ruby .html .md",
}

// A hit is a template that a name fits, with the folder from which it does.
type hit struct {
	layer.Provided
	root string
}

func match(all []layer.Provided, s layer.Sought) (found []layer.Provided, sure bool) {
	style, isImplied := strings.CutSuffix(s.Style, Implied)
	all = slices.DeleteFunc(s.Visible(all), func(p layer.Provided) bool {
		if p.Style != "" { // which code or a template defines, and is no file
			return p.Style != style && s.Path != ""
		}
		return extensions[style] != "" && !slices.Contains(strings.Fields(extensions[style]), path.Ext(p.Path))
	})
	if !layer.IsWhole(s.Key) {
		return slices.DeleteFunc(all, func(p layer.Provided) bool { return !layer.Fits(s.Key+layer.Hole, p.Key+".") }), false
	}
	var hits, offRoot []hit
	for _, place := range places(s, style) {
		for _, p := range all {
			root, ok := before(p.Path, place)
			switch {
			case p.Style != "":
				if p.Key == place {
					hits = append(hits, hit{p, p.Path})
				}
			case !ok || place == "":
			case place[0] == '/' || roots()[path.Base(root)] || roots()[strings.Split(place, "/")[0]] || path.Base(root) == "Pages" ||
				root == "" || style == Go || style == AnyFolder || style == Phoenix:
				hits = append(hits, hit{p, root})
			case style == Rooted || style == Blade: // the project may have named a root of its own
				offRoot = append(offRoot, hit{p, root})
			}
		}
		if hits != nil {
			break
		}
	}
	// A template that extends its own name means the one that it overrides.
	if others := slices.DeleteFunc(slices.Clone(hits), func(h hit) bool { return h.Path == s.Path && h.Style == "" }); len(others) > 0 {
		hits = others
	}
	if sure = hits != nil; !sure {
		hits = offRoot
	}
	hits = layer.Best(hits, func(h hit) int { return s.Closeness(h.root, h.Test) })
	// A page has its partials in the same format, and for the same engine.
	if own, ok := strings.CutSuffix(s.Path, "/"+keyOf(s.Path)); ok {
		hits = layer.Best(hits, func(h hit) int { return layer.Nearness(path.Base(h.root), path.Base(own)) })
	}
	hits = layer.Best(hits, func(h hit) int { return sameEnding(h.Path, s.Path) })
	for _, h := range hits {
		found, sure = append(found, h.Provided), sure && h.root == hits[0].root && s.Closeness(h.root, h.Test) >= 0
	}
	if found == nil && !isImplied && (style == Partial || style == Razor) && !strings.Contains(s.Key, "/") {
		// It is sought from the folder of whichever controller is running.
		return slices.DeleteFunc(all, func(p layer.Provided) bool { return style == Partial && path.Base(p.Path)[0] != '_' }), false
	}
	return found, sure || found == nil && !isImplied
}

func sameEnding(a, b string) int {
	_, a, _ = strings.Cut(path.Base(a), ".")
	if _, b, _ = strings.Cut(path.Base(b), "."); a == b {
		return 1
	}
	return 0
}
