package setting

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/keyfile"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/lazy"
)

// Catalogs returns the readers of the files whose names say that they hold settings.
func Catalogs() []layer.Catalog {
	return []layer.Catalog{
		{Kind: facts.Setting, Claims: func(file string) bool { return storeOf(file) != "" }, Read: readStore},
		{Kind: facts.Setting, Claims: isDotEnv, Read: readDotEnv},
		{Kind: facts.Setting, Claims: isCompose, Read: readCompose},
		{Kind: facts.Setting, Claims: isManifest, Read: readLines(containerVariable)},
		{Kind: facts.Setting, Claims: isDockerfile, Read: readLines(imageVariable)},
	}
}

// withoutSample cuts the ending of a file that is there to be copied.
func withoutSample(file string) string {
	if ext := path.Ext(file); ext == ".sample" || ext == ".example" || ext == ".dist" || ext == ".template" {
		return strings.TrimSuffix(file, ext)
	}
	return file
}

func isYAML(file string) bool {
	return strings.HasSuffix(file, ".yml") || strings.HasSuffix(file, ".yaml")
}

// plainNames are those of the files of settings in a folder named for them. Others there belong
// to single libraries.
var plainNames = lazy.Words("app application base default defaults dev development local parameters prod production services staging test")

// storeOf returns the store whose keys a file holds, or "".
func storeOf(file string) string {
	file = withoutSample(file)
	ext, name := path.Ext(file), path.Base(file)
	isTree := isYAML(file) || ext == ".json" || ext == ".toml" || ext == ".properties"
	if !isTree && ext != ".php" && ext != ".py" {
		return ""
	}
	stem, folder := name[:strings.IndexAny(name, ".-")], strings.ToLower(path.Base(file[:len(file)-len(name)]))
	inFolder := folder == "config" || folder == "configs" || folder == "conf" || folder == "settings"
	switch {
	case ext == ".php" && folder == "config":
		return Laravel
	case ext == ".py" && (strings.HasSuffix(stem, "settings") && !strings.HasPrefix(stem, "test_") || stem == "config" || folder == "settings"):
		return Python
	case !isTree || file[0] == '.' || strings.Contains(file, "/."): // which belongs to some tool
	case stem == "appsettings":
		return DotNet
	case (stem == "application" || stem == "bootstrap") && (ext == ".properties" || isYAML(file) && strings.Contains(file, "resources/")):
		return Spring
	case stem == "values" && isYAML(file):
		return Helm
	case stem == "config" || stem == "configuration" || stem == "settings" || inFolder && plainNames()[stem]:
		return File
	}
	return ""
}

// interpolatedFrom returns the stores from which a file fills in "${name}".
func interpolatedFrom(file string) string {
	switch store := storeOf(file); {
	case store == Spring:
		return Spring + Environment
	case store != "" || isCompose(file):
		return Environment
	}
	return ""
}

func readStore(file string, text []byte) (providers []layer.Provider) {
	store, prefix := storeOf(file), ""
	switch store {
	case Python:
		return readModule(file, text)
	case Laravel:
		prefix = strings.TrimSuffix(path.Base(withoutSample(file)), ".php") + "."
	}
	entries := keyfile.Read(withoutSample(file), text)
	if strings.HasPrefix(path.Base(file), "services") || strings.HasPrefix(path.Base(file), "parameters") {
		if store == File { // Symfony's, whose other keys describe services
			entries = keyfile.Entry{Entries: entries}.Get("parameters").Entries
		}
	}
	keyfile.Walk(prefix, entries, func(key string, e keyfile.Entry) bool {
		providers = append(providers, layer.Provider{Key: key, Text: e.Value, Style: store, At: e.At, Whole: e.Whole})
		return true
	})
	return providers
}

var (
	moduleConstant = lazy.Regexp(`(?m)^([A-Z][A-Z0-9_]+) *(?::[^=\n]+)?= *([^\r\n]*)`)
	// Flask's "config.py" has a class for each environment.
	classConstant     = lazy.Regexp(`(?m)^(?: {4}|\t)?([A-Z][A-Z0-9_]+) *= *([^\r\n]*)`)
	containerVariable = lazy.Regexp(`(?m)^[ \t]*- name: *["']?([A-Z][A-Z0-9_]+|\w+__\w+)["']?\s*\n\s*value`)
	imageVariable     = lazy.Regexp(`(?m)^ENV +([A-Za-z_]\w*)`)
)

// readModule reads the names in upper case that a module of Python assigns, each with the
// first line of its value.
func readModule(file string, text []byte) (providers []layer.Provider) {
	pattern := moduleConstant
	if path.Base(file) == "config.py" {
		pattern = classConstant
	}
	for _, m := range pattern().FindAllSubmatchIndex(text, -1) {
		value := string(text[m[4]:m[5]])
		if strings.TrimRight(value, "([{,") != value {
			value += " …"
		}
		providers = append(providers, layer.Provider{
			Key: string(text[m[2]:m[3]]), Text: value, Style: Python, At: layer.Span{Start: m[2], End: m[3]}, Whole: layer.Span{Start: m[2], End: m[5]},
		})
	}
	return providers
}

func variable(name string, at layer.Span, value string) layer.Provider {
	return layer.Provider{Key: name, Style: Environment, At: at, Text: value}
}

// readLines returns a reader for the variables that a pattern's group names.
func readLines(pattern func() *regexp.Regexp) func(string, []byte) []layer.Provider {
	return func(_ string, text []byte) (providers []layer.Provider) {
		for _, m := range pattern().FindAllSubmatchIndex(text, -1) {
			providers = append(providers, variable(string(text[m[2]:m[3]]), layer.Span{Start: m[2], End: m[3]}, ""))
		}
		return providers
	}
}

func isDotEnv(file string) bool {
	name := path.Base(file)
	return strings.HasPrefix(name, ".env") && name != ".env.d.ts" || strings.HasSuffix(withoutSample(name), ".env") || name == ".flaskenv" || withoutSample(name) == "env" && name != "env"
}

func readDotEnv(_ string, text []byte) (providers []layer.Provider) {
	for _, e := range keyfile.Variables(text) {
		providers = append(providers, variable(e.Key, e.At, ""))
	}
	return providers
}

func isDockerfile(file string) bool {
	return strings.HasPrefix(path.Base(file), "Dockerfile") || strings.HasSuffix(file, ".Dockerfile")
}

func isCompose(file string) bool {
	return isYAML(file) && strings.HasPrefix(strings.TrimPrefix(path.Base(file), "docker-"), "compose")
}

// isManifest reports whether a file may describe containers for Kubernetes. One of Helm is no
// YAML until it is filled in, so both are read by the line.
func isManifest(file string) bool {
	return isYAML(file) && slices.ContainsFunc([]string{"templates/", "k8s", "kube", "deploy", "manifests/", "chart", "helm"}, func(clue string) bool {
		return strings.Contains(file, clue)
	})
}

func readCompose(_ string, text []byte) (providers []layer.Provider) {
	for _, service := range (keyfile.Entry{Entries: keyfile.YAML(text)}).Get("services").Entries {
		for _, e := range service.Get("environment").Entries {
			if e.Key == "" { // an item of a list, "NAME=value"
				e.Key, e.Value, _ = strings.Cut(e.Value, "=")
				e.At.End = e.At.Start + len(e.Key)
			}
			if e.Key != "" && bytes.HasPrefix(text[e.At.Start:], []byte(e.Key)) {
				providers = append(providers, variable(e.Key, e.At, e.Value))
			}
		}
	}
	return providers
}
