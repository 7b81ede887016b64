package files

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/text/language"
)

// baseLanguage is the one that messages are taken to be written in first. Code and
// goals mostly are too.
const baseLanguage = "en"

// IsTranslation reports whether a file holds messages in another language than the
// project's own. Its path must name that language where such a name is expected.
func IsTranslation(file string) bool {
	code := localeOf(strings.ToLower(file))
	return code != "" && code != baseLanguage
}

// HoldsMessages reports whether a file holds text for users, in any language.
func HoldsMessages(file string) bool {
	file = strings.ToLower(file)
	return localeOf(file) != "" || slices.ContainsFunc(strings.Split(path.Dir(file), "/"), isTranslationFolder)
}

// localeOf returns the language that a path in lower case names, or "".
func localeOf(file string) string {
	folders := strings.Split(path.Dir(file), "/")
	expected := false
	for _, folder := range folders {
		tag, isApple := strings.CutSuffix(folder, ".lproj")
		tag, isAndroid := strings.CutPrefix(tag, "values-")
		if tag = strings.ReplaceAll(strings.TrimPrefix(tag, "b+"), "+", "-"); isApple || isAndroid || expected {
			if code := languageOf(tag, isApple || isAndroid); code != "" {
				return code
			}
		}
		expected = expected || isTranslationFolder(folder)
	}
	name, ext := path.Base(file), path.Ext(file)
	if !expected && !slices.Contains([]string{".properties", ".resx", ".arb", ".xlf", ".xliff", ".ftl"}, ext) {
		return ""
	}
	// The tag is the name or ends a part of it: de.json, messages.de.yml, app_pt_br.arb.
	for part := range strings.SplitSeq(strings.TrimSuffix(name, ext), ".") {
		for more := true; more; {
			if code := languageOf(part, false); code != "" {
				return code
			}
			i := strings.IndexAny(part, "_-")
			part, more = part[i+1:], i >= 0
		}
	}
	return ""
}

// languageOf returns the language of a tag such as "de", "pt_br" or "zh-hans", or "".
// Most words of three letters are the code of some language, so those need a region,
// unless the caller is sure that it has a tag.
func languageOf(tag string, sure bool) string {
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

// variants are the endings of tags that are neither a region nor a script.
var variants = []string{"419", "latin", "formal", "informal"}

func isTranslationFolder(folder string) bool {
	switch strings.Trim(folder, "_") {
	case "locale", "locales", "i18n", "l10n", "translation", "translations", "localization", "localizations",
		"lang", "langs", "language", "languages", "gettext", "strings":
		return true
	}
	return false
}
