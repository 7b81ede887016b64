// Package locale reads in a path which human language a file of messages is in.
package locale

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/language"
)

// Base is assumed to be the original language of a project's messages, as it is of most code
// and goals.
const Base = "en"

// A Place is a path, split around the tag of a language. The translations of one file have the
// same Home and Name.
type Place struct {
	// Home is the folder that holds all the languages.
	Home string
	// Name is the rest of the path, without its extension. It is "" for "de.json".
	Name string
	// Tag is as it is written, such as "pt_BR", and Language is its first part in lower case.
	// Both are "" if the path names no language.
	Tag, Language string
}

// Of splits a path. It finds a tag only where one is expected.
func Of(file string) Place {
	ext := path.Ext(file)
	segments := strings.Split(strings.TrimSuffix(file, ext), "/")
	folders, name := segments[:len(segments)-1], segments[len(segments)-1]
	expected := false
	for i, folder := range folders {
		tag, isApple := strings.CutSuffix(folder, ".lproj")
		tag, isAndroid := strings.CutPrefix(tag, "values-")
		tag = strings.ReplaceAll(strings.TrimPrefix(tag, "b+"), "+", "-")
		if sure := isApple || isAndroid || segments[i+1] == gettextFolder; sure || expected {
			if code := languageOf(tag, sure); code != "" {
				rest := strings.TrimPrefix(strings.Join(segments[i+1:], "/"), gettextFolder+"/")
				return Place{strings.Join(folders[:i], "/"), rest, tag, code}
			}
		}
		expected = expected || isTranslationFolder(folder)
	}
	place := Place{Home: strings.Join(folders, "/"), Name: name}
	parent := path.Base(place.Home)
	if parent == "values" || parent == "Base.lproj" {
		place.Home = strings.Join(folders[:len(folders)-1], "/")
	}
	if !expected && !slices.Contains(taggedExtensions, strings.ToLower(ext)) && (parent != "messages" || ext != ".json") {
		return place
	}
	// The tag is the file's whole name, or the end of a dotted part of it: de.json, messages.de.yml, app_pt_br.arb.
	for start := range len(name) {
		if start > 0 && strings.IndexByte("._-", name[start-1]) < 0 {
			continue
		}
		tag, _, _ := strings.Cut(name[start:], ".")
		code := languageOf(tag, false)
		if code == "" && tag == name && (ext == ".json" || ext == ".yml") {
			code = unusualLanguageOf(tag)
		}
		if code != "" {
			return Place{place.Home, strings.Trim(name[:max(start-1, 0)]+name[start+len(tag):], "."), tag, code}
		}
	}
	return place
}

// gettextFolder stands between a language's folder and its catalogs.
const gettextFolder = "LC_MESSAGES"

// taggedExtensions are those of the formats whose names hold a tag in any folder.
var taggedExtensions = []string{".properties", ".resx", ".arb", ".xlf", ".xliff", ".ftl", ".po"}

// InFolder reports whether a file lies below a folder that is named for translations.
func InFolder(file string) bool {
	for folder := range strings.SplitSeq(path.Dir(file), "/") {
		if isTranslationFolder(folder) {
			return true
		}
	}
	return false
}

// Language returns the language of a tag such as "de" or "pt-BR", or "" if it is no tag.
func Language(tag string) string { return languageOf(tag, false) }

// languageOf returns the language of a tag such as "de", "pt_br" or "zh-hans", or "".
// Most words of three letters are the code of some language, so those need a region,
// unless the caller is sure that it has a tag.
func languageOf(tag string, sure bool) string {
	// Services for translators make up regions, as in "sr-SP".
	if len(tag) == len("sr-SP") && tag[2] == '-' && tag == strings.ToLower(tag[:3])+strings.ToUpper(tag[3:]) && unicode.IsLetter(rune(tag[3])) {
		tag = tag[:2]
	}
	tag = strings.ToLower(tag)
	code, rest := tag, ""
	if i := strings.IndexAny(tag, "_-@"); i >= 0 {
		code, rest = tag[:i], tag[i+1:]
	}
	if len(code) != 2 && (len(code) != 3 || len(rest) != 2 && !sure) {
		return ""
	}
	if _, err := language.ParseBase(code); err != nil {
		return ""
	}
	// What follows is a region or a script, and not the rest of a name like "to_string".
	for part := range strings.FieldsFuncSeq(rest, func(r rune) bool { return r == '_' || r == '-' || r == '@' }) {
		_, notRegion := language.ParseRegion(part[max(len(part)-2, 0):]) // Android writes "rBR"
		_, notScript := language.ParseScript(part)
		if (notRegion != nil || len(part) > 3) && notScript != nil && !slices.Contains(variants, part) {
			return ""
		}
	}
	if len(code) == 3 && languageOf(rest, false) != "" {
		return "" // "app_de" is German
	}
	return code
}

// unusualLanguageOf reads the name of a file of data that lies among translations, where projects
// make up tags of their own. It takes a language of three letters that has a locale or is followed
// by a script, and one of two letters with any ending after a hyphen, as in "de-swiss".
func unusualLanguageOf(name string) string {
	parts := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r == '_' || r == '-' })
	if len(parts) == 0 || languageOf(parts[0], true) == "" {
		return ""
	}
	code := parts[0]
	_, hasLocale := language.CompactIndex(language.Make(code))
	_, notScript := language.ParseScript(parts[min(1, len(parts)-1)])
	if len(code) == 3 && (hasLocale && len(parts) == 1 || notScript == nil) ||
		len(code) == 2 && strings.HasPrefix(name, code+"-") && !slices.Contains(everydayWords, code) {
		return code
	}
	return ""
}

// everydayWords are the codes of languages that more often start an English name, as in "my-page".
var everydayWords = []string{"am", "an", "as", "be", "id", "is", "it", "my", "no", "or", "so", "to"}

// variants are the endings of tags that are neither a region nor a script.
var variants = []string{"419", "latin", "formal", "informal"}

func isTranslationFolder(folder string) bool {
	switch strings.ToLower(strings.Trim(folder, "_")) {
	case "locale", "locales", "i18n", "l10n", "translation", "translations", "localization", "localizations",
		"lang", "langs", "language", "languages", "gettext", "strings":
		return true
	}
	return false
}
