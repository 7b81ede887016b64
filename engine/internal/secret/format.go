package secret

import (
	"path"
	"strings"

	"sextant/engine/internal/lazy"
	"sextant/index/files"
	"sextant/index/lang"
)

// A format says what a value without quotes means in a file.
type format int

const (
	// loose is prose, a template, or code with no grammar. A bare word may be anything.
	loose format = iota
	// code has a syntax tree. A bare word is a name, unless it is in a literal or a comment.
	code
	// settings are YAML and its like. A bare value runs to the end of its line.
	settings
	// flatSettings are those in which that also holds after a "=" with no space around it.
	flatSettings
	// script is for a shell. A bare value is one word.
	script
	// lockFile lists packages, whose names say nothing of their values: "js-tokens".
	lockFile
)

// formats lists extensions, the names of files that have none, and the names that
// documents give to their blocks of code.
var formats = map[format]func() map[string]bool{
	settings: wordSet(`yml yaml json jsonc json5 toml conf config xml plist xcconfig csproj props pubxml service
		hocon neon ldif ovpn cscfg caddyfile gemrc yarnrc terraformrc`),
	flatSettings: wordSet(`properties ini cfg cnf env dotenv gitconfig muttrc msmtprc`),
	script: wordSet(`sh bash zsh ksh fish bat cmd shell console dockerfile containerfile makefile gnumakefile mk make
		justfile procfile crontab cron http rest bashrc zshrc profile bash_profile`),
}

// wrappings are the endings of copies and templates, as in "app.yml.j2".
var wrappings = wordSet(".bak .backup .old .orig .save .example .sample .dist .default .template .tmpl .tpl .j2 .jinja .erb .in")

func formatOf(file, text string) (*lang.Language, format) {
	base := strings.ToLower(path.Base(file))
	for wrappings()[path.Ext(base)] {
		base = strings.TrimSuffix(base, path.Ext(base))
	}
	language := lang.DetectText(file, []byte(text[:min(len(text), reach)]))
	last := base[strings.LastIndexByte(base, '.')+1:]
	first, _, _ := strings.Cut(base, ".")
	if last == "lock" || last == "sum" || strings.HasSuffix(first, "-lock") {
		return language, lockFile
	}
	for f, names := range formats {
		if names()[last] {
			return language, f
		}
	}
	switch {
	case file == "" || language.IsProse() || language.HoldsOutputs():
		return language, loose
	case language.SameFamily(lang.Detect("any.sh")):
		return language, script
	case language.IsCode():
		return language, code
	case first == "env" || first == "dockerfile" || first == "makefile": // as in "Dockerfile.prod"
		return language, script
	case strings.HasPrefix(base, ".") && strings.HasSuffix(base, "rc") || base == "config":
		return language, settings
	}
	return language, loose
}

// holdsMessages reports whether a file's values are text for users, as in
// "password": "Mot de passe". Settings may lie in a folder of translations.
func holdsMessages(file string) bool {
	base := strings.ToLower(path.Base(file))
	return messageFile().MatchString(base) || files.HoldsMessages(file) && !settingsFile().MatchString(base) || files.IsTranslation(file)
}

var (
	messageFile  = lazy.Regexp(`^(?:strings\.xml|messages\.\w+|en(?:[_-]\w\w)?\.\w+|.*\.(?:pot?|resx|strings|xcstrings|xlf|xliff|arb|ftl))$`)
	settingsFile = lazy.Regexp(`config|compose|docker|application|values|deploy|database`)
)
