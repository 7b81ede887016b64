package secret

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"sextant/index/files"
	"sextant/index/lang"
)

// Masked stands in the place of a secret.
const Masked = "[masked]"

// Mask hides the secrets in the text of a file, or in some whole lines of it. No
// line moves.
//
// In a settings file a value is a secret if its key says so. In any file, so is a
// token whose shape gives its issuer away.
func Mask(file, text string) string {
	p, kind := patterns(), kindOf(file)
	var out strings.Builder
	blockIndent := -1 // of the key whose value goes on over the following lines
	for line := range strings.Lines(text) {
		content := strings.TrimSpace(line)
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		if blockIndent >= 0 && content != "" && indent <= blockIndent {
			blockIndent = -1
		}
		if blockIndent >= 0 && content != "" {
			line = strings.Replace(line, content, Masked, 1)
		} else if lower := strings.ToLower(line); kind != other && containsAny(lower, keyClues) {
			for _, pattern := range p.keyed[kind] {
				line = maskValues(pattern, line)
			}
			if kind == settings && p.block.MatchString(line) {
				blockIndent = indent
			}
		}
		if kind != other && strings.Contains(line, "://") {
			line = maskValues(p.url, line)
		}
		if containsAny(line, tokenClues) {
			line = maskValues(p.token, line)
		}
		out.WriteString(line)
	}
	return out.String()
}

type fileKind int

const (
	other        fileKind = iota
	settings              // whose values need no quotes
	settingsCode          // a program that holds settings, such as settings.py
)

func kindOf(file string) fileKind {
	if files.HoldsMessages(file) {
		return other // "password": "Password"
	}
	file = strings.ToLower(file)
	language := lang.Detect(file)
	switch path.Ext(file) {
	case ".yml", ".yaml", ".json", ".jsonc", ".json5", ".toml", ".ini", ".cfg", ".cnf", ".conf", ".config", ".properties",
		".xml", ".plist", ".xcconfig", ".example", ".sample", ".dist", ".service", ".sh", ".dockerfile", "":
		return settings
	case ".tf", ".hcl", ".gradle", ".kts":
		return settingsCode
	}
	isSettings := func(word string) bool {
		return slices.Contains([]string{"settings", "config", "conf", "configuration", "env", "secrets"}, word)
	}
	switch {
	case language.IsProse() || !slices.ContainsFunc(strings.FieldsFunc(file, func(r rune) bool { return strings.ContainsRune("/._-", r) }), isSettings):
		return other
	case language.IsCode():
		return settingsCode
	}
	return settings
}

// The clues spare most lines the patterns.
var (
	keyClues   = []string{"pass", "pwd", "secret", "token", "key", "credential", "authorization"}
	tokenClues = []string{"ghp_", "gho_", "ghs_", "ghu_", "github_pat_", "glpat-", "xox", "AKIA", "AIza", "_live_", "sk-", "npm_", "hf_"}
)

func containsAny(text string, clues []string) bool {
	return slices.ContainsFunc(clues, func(clue string) bool { return strings.Contains(text, clue) })
}

// Each pattern but block has the secret in whichever of its groups matched.
type patternSet struct {
	keyed             map[fileKind][]*regexp.Regexp
	block, url, token *regexp.Regexp
}

var patterns = sync.OnceValue(func() *patternSet {
	// A key ends in the word that makes it secret, so that "token_lifetime" is shown.
	const key = `(?i:(?:(?:^|[^a-z]|require)(?:pass|pwd)|passw(?:or)?d|passphrase|secret|token|credentials?|authorization|` +
		`(?:api|access|secret|private|signing|encryption|license|app|master|account)[_.-]?key(?:[_.-]?(?:base|id))?))`
	const quoted = `(?:"((?:[^"\\]|\\.)+)"|'((?:[^'\\]|\\.)+)')`
	inQuotes := regexp.MustCompile(key + `["']?\]?\s*(?:=>|:=|[:=]|,|["']\s+value=)\s*` + quoted)
	return &patternSet{
		keyed: map[fileKind][]*regexp.Regexp{
			settingsCode: {inQuotes},
			settings: {
				inQuotes,
				regexp.MustCompile(key + `(?:["']\s*)?>([^<]+)</`),
				regexp.MustCompile(key + `["']?(?:\s*=|:)[ \t]*([^\s"'=|>{\[<&#](?:[^;"'\s]|[ \t]+[^;"'\s#])*)`),
				regexp.MustCompile(`^\s*(?:ENV\s+|ARG\s+)?[\w.-]*` + key + `[ \t]+([^\s=:"']\S*?);?\s*$`),
			},
		},
		block: regexp.MustCompile(key + `:\s*[|>][+-]?\s*$`),
		url:   regexp.MustCompile(`://[^\s:/@]*:([^\s/@]+)@`),
		token: regexp.MustCompile(`\b(gh[posu]_\w{30,}|github_pat_\w{30,}|glpat-[\w-]{20,}|xox[abprs]-[\w-]{20,}|AKIA[A-Z0-9]{16}|` +
			`AIza[\w-]{35}|[sr]k_live_\w{20,}|sk-[\w-]{32,}|npm_[A-Za-z0-9]{36}|hf_[A-Za-z]{34})`),
	}
})

func maskValues(pattern *regexp.Regexp, line string) string {
	for _, match := range slices.Backward(pattern.FindAllStringSubmatchIndex(line, -1)) {
		for i := 2; i < len(match); i += 2 {
			if start, end := match[i], match[i+1]; start >= 0 && !isPlaceholder(line[start:end]) {
				line = line[:start] + Masked + line[end:]
			}
		}
	}
	return line
}

// isPlaceholder reports whether a value only says where the secret comes from, or
// that there is none. A reader needs to see those.
func isPlaceholder(value string) bool {
	value = strings.ToLower(value)
	return value == Masked || containsAny(value, []string{"${", "$(", "{{", "<%", "%env(", "#{"}) ||
		value[0] == '$' && !strings.Contains(value[1:], "$") || // a variable, and not a password's hash
		slices.Contains([]string{"true", "false", "null", "nil", "none", "read", "write", "inherit"}, value)
}
