package route

import (
	"cmp"
	"path"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/keyfile"
	"sextant/index/lang/internal/layer"
)

// Symfony returns the catalog of the routes that Symfony and Drupal keep in YAML. An entry of
// such a file is either a route, or a mount of the routes in another file or in a folder.
func Symfony() layer.Catalog {
	return layer.Catalog{Kind: facts.Route, Claims: isRoutingFile, Read: readRoutingFile, Wire: wireRoutingFile}
}

func isRoutingFile(file string) bool {
	if !strings.HasSuffix(file, ".yml") && !strings.HasSuffix(file, ".yaml") {
		return false
	}
	return strings.Contains("/"+file, "/config/routes") || strings.Contains("/"+file, "/config/routing") || strings.Contains(file, ".routing.")
}

// routingEntries returns the entries of a file, with those that hold for one environment only.
func routingEntries(text []byte) (entries []keyfile.Entry) {
	for _, e := range keyfile.YAML(text) {
		if strings.HasPrefix(e.Key, "when@") {
			entries = append(entries, e.Entries...)
		} else {
			entries = append(entries, e)
		}
	}
	return entries
}

func readRoutingFile(_ string, text []byte) (routes []layer.Provider) {
	for _, e := range routingEntries(text) {
		methods := Methods(strings.FieldsFunc(strings.Join(e.Get("methods").Values(), "|"), func(r rune) bool { return r == '|' })...)
		defaults, written := e.Get("defaults"), e.Get("path")
		handler := controllerNamed(cmp.Or(e.Get("controller").Value, defaults.Get("_controller").Value, defaults.Get("_form").Value))
		// A translated route has one path for each language.
		for _, translation := range append([]keyfile.Entry{written}, written.Entries...) {
			if translation.Value != "" {
				routes = append(routes, layer.Provider{
					Key: methods + " " + Slashed(withoutParameters(translation.Value)), Alias: e.Key,
					At: translation.At, Whole: e.Whole, Under: layer.Ref{By: layer.ByFile}, Target: handler,
				})
			}
		}
	}
	return routes
}

// controllerNamed reads "App\Controller\Blog::list", or a class alone. The id of a service leads nowhere.
func controllerNamed(name string) layer.Ref {
	class, method, _ := strings.Cut(strings.TrimPrefix(name, `\`), "::")
	if !strings.Contains(class, `\`) {
		return layer.Ref{}
	}
	return layer.Ref{By: layer.ByFullName, Name: strings.ReplaceAll(class, `\`, "."), Member: cmp.Or(method, "__invoke")}
}

// withoutParameters leaves a hole for each "%name%", which the container fills in.
func withoutParameters(text string) string {
	parts := strings.Split(text, "%")
	for i := 1; i < len(parts)-1; i += 2 {
		parts[i] = layer.Hole
	}
	return strings.Join(parts, "")
}

func wireRoutingFile(file string, text []byte) (groups []layer.Group, mounts []layer.Mount) {
	itself := layer.Ref{By: layer.ByFile}
	for _, e := range routingEntries(text) {
		resource := e.Get("resource")
		mounted := cmp.Or(resource.Value, resource.Get("path").Value)
		if mounted == "" || mounted[0] == '@' { // a bundle is found by a name that only running code knows
			continue
		}
		if mounted == "routing.controllers" { // every class of the application that has the attribute
			mounted = "../src"
		} else if glob := strings.IndexAny(mounted, "*{"); glob >= 0 {
			mounted = path.Dir(mounted[:glob] + "_")
		}
		prefixes := e.Get("prefix").Values()
		if prefixes == nil {
			prefixes = []string{""}
		}
		for _, prefix := range prefixes {
			mounts = append(mounts, layer.Mount{
				Kind: facts.Route, Of: layer.Ref{By: layer.ByFolder, Name: path.Join(path.Dir(file), mounted)}, Under: itself,
				Prefix: Slashed(withoutParameters(prefix)), AliasPrefix: e.Get("name_prefix").Value,
			})
		}
	}
	// The framework loads all but a bundle's files by itself.
	return []layer.Group{{Kind: facts.Route, Is: itself, Root: !strings.Contains(file, "Resources/config/")}}, mounts
}
