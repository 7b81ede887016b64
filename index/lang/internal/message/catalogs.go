package message

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"sextant/index/internal/locale"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/keyfile"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/lazy"
)

// Catalogs returns the readers of all formats.
func Catalogs() []layer.Catalog {
	catalog := func(read func(string, []byte) []layer.Provider, claims func(string) bool, extensions ...string) layer.Catalog {
		return layer.Catalog{Kind: facts.Message, Read: read, Claims: func(file string) bool {
			return slices.Contains(extensions, path.Ext(file)) && (claims == nil || claims(file))
		}}
	}
	return []layer.Catalog{
		catalog(readGettext, nil, ".po", ".pot"),
		catalog(readKeyed, namesLanguage, ".json", ".json5", ".toml", ".php", ".js", ".mjs", ".ts"),
		catalog(readKeyed, func(file string) bool { return strings.Contains(file, "config/locales/") || namesLanguage(file) }, ".yml", ".yaml"),
		catalog(readKeyed, isBundle, ".properties"),
		catalog(readXLIFF, nil, ".xlf", ".xliff"),
		catalog(readAndroid, isAndroid, ".xml"),
		catalog(readStrings, nil, ".strings"),
		catalog(readStringsDict, nil, ".stringsdict"),
		catalog(readXCStrings, nil, ".xcstrings"),
		catalog(readResx, nil, ".resx", ".resw"),
		catalog(readARB, nil, ".arb"),
		catalog(readQt, func(file string) bool {
			return locale.InFolder(file) || qtName().MatchString(file[max(len(file)-12, 0):])
		}, ".ts"),
	}
}

var qtName = lazy.Regexp(`_[a-z]{2}(?:_[A-Za-z]{2,4})?\.ts$`)

func namesLanguage(file string) bool {
	return (locale.InFolder(file) || strings.Contains(file, "messages/")) && locale.Of(file).Language != "" && !strings.HasSuffix(file, ".d.ts")
}

func isBundle(file string) bool {
	name := strings.ToLower(path.Base(file))
	if strings.HasPrefix(name, "application") && !strings.Contains(name, "resources") { // whose "-de" is a profile
		return false
	}
	return strings.Contains(name, "messages") || strings.Contains(name, "bundle") || locale.InFolder(file) || locale.Of(file).Language != ""
}

func isAndroid(file string) bool {
	folder, name := path.Base(path.Dir(file)), path.Base(file)
	return (folder == "values" || strings.HasPrefix(folder, "values-") || strings.Contains(file, "moko-resources/")) &&
		!slices.Contains([]string{"colors.xml", "dimens.xml", "styles.xml", "themes.xml", "attrs.xml", "ids.xml"}, name)
}

// provider makes a message of its forms, of which the first is shown.
func provider(key string, at, whole layer.Span, style string, forms ...string) layer.Provider {
	p := layer.Provider{Key: key, At: at, Whole: whole, Style: style}
	if forms = slices.DeleteFunc(forms, func(form string) bool { return form == "" }); len(forms) > 0 {
		p.Text, p.OtherTexts = forms[0], strings.Join(forms[1:], layer.Hole)
	}
	return p
}

// readKeyed reads a tree of keys. A branch is a key too, since code may ask for all that is below it.
func readKeyed(file string, text []byte) (providers []layer.Provider) {
	if bytes.HasPrefix(text, []byte("<")) && !bytes.HasPrefix(text, []byte("<?php")) {
		return nil
	}
	entries, place := keyfile.Read(file, text), locale.Of(file)
	isNoLanguage := func(e keyfile.Entry) bool {
		language := locale.Language(e.Key)
		return language == "" || e.Value != "" || place.Language != "" && language != place.Language
	}
	switch {
	case !slices.ContainsFunc(entries, isNoLanguage): // Rails puts everything below the language
		for _, e := range entries {
			providers = append(providers, treeOf("", e.Entries, Style{Formats: Keyed, Book: e.Key}.String())...)
		}
		return providers
	case strings.HasSuffix(file, "/"+place.Tag+"/"+place.Name+".php"): // Laravel's keys start with the name of their file
		// Code may ask for all of the file, by its name alone.
		whole := provider(place.Name, layer.Span{}, layer.Span{}, Keyed)
		return append(treeOf(place.Name+".", entries, Keyed), whole)
	}
	return treeOf("", entries, Keyed)
}

func treeOf(prefix string, entries []keyfile.Entry, style string) (providers []layer.Provider) {
	keyfile.Walk(prefix, entries, func(key string, e keyfile.Entry) bool {
		forms, isOne := formsOf(e)
		providers = append(providers, provider(key, e.At, e.Whole, style, forms...))
		if isOne && e.Get("other").Key != "" && e.Get("description").Key == "" { // code may still ask for one form
			providers = append(providers, treeOf(key+".", e.Entries, style)...)
		}
		return !isOne
	})
	return providers
}

// formsOf returns the texts of an entry that is one message: a string, a list, the forms of a
// plural, or a text with a note for translators.
func formsOf(e keyfile.Entry) (forms []string, isOne bool) {
	if len(e.Entries) == 0 || e.Entries[0].Key == "" {
		return e.Values(), true
	}
	for _, inner := range e.Entries {
		switch {
		case inner.Key == "description" || inner.Key == "placeholders" || inner.Key == "hash":
		case inner.Value != "" && (inner.Key == "message" || inner.Key == "defaultMessage" || slices.Contains(pluralForms, inner.Key)):
			forms = append(forms, inner.Value)
		default:
			return nil, false
		}
	}
	return forms, forms != nil
}

func readARB(_ string, text []byte) (providers []layer.Provider) {
	for _, e := range keyfile.JSON(text) {
		if e.Key != "" && e.Key[0] != '@' {
			providers = append(providers, provider(e.Key, e.At, e.Whole, ARB, e.Value))
		}
	}
	return providers
}

func readStrings(_ string, text []byte) (providers []layer.Provider) {
	for _, e := range keyfile.Strings(text) {
		providers = append(providers, provider(e.Key, e.At, e.Whole, Apple, e.Value))
	}
	return providers
}

// readXCStrings reads Xcode's catalog, which has all languages in one file.
func readXCStrings(_ string, text []byte) (providers []layer.Provider) {
	root := keyfile.Entry{Entries: keyfile.JSON(text)}
	source := cmp.Or(root.Get("sourceLanguage").Value, locale.Base)
	for _, e := range root.Get("strings").Entries {
		languages := e.Get("localizations")
		forms := unitsIn(languages.Get(source))
		if forms == nil {
			forms = []string{e.Key}
		}
		for _, language := range languages.Entries {
			if language.Key != source {
				forms = append(forms, unitsIn(language)...)
			}
		}
		if e.Key != "" {
			providers = append(providers, provider(e.Key, e.At, e.Whole, Apple, forms...))
		}
	}
	return providers
}

func unitsIn(e keyfile.Entry) (texts []string) {
	if e.Key == "stringUnit" {
		return e.Get("value").Values()
	}
	for _, inner := range e.Entries {
		texts = append(texts, unitsIn(inner)...)
	}
	return texts
}
