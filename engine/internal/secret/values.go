package secret

import (
	"slices"
	"strings"
	"unicode"

	"sextant/engine/internal/lazy"
)

// A look is how much a value looks like a secret, whatever it is given to.
type look int

const (
	ordinary look = iota // a placeholder, a path, a version, a message
	plain                // words: "swordfish"
	numbered             // words with a digit: "hunter2"
	mixed                // what a person makes up to pass a rule: "Summer2024!"
	random               // what a program draws
	never                // more than any value has; only a name needs this
)

// The limits were chosen by reading what they mask in real projects.
const (
	shortestPlain  = 3
	shortestMixed  = 8
	shortestRandom = 16
)

// lookOf judges a value by its characters alone.
func lookOf(value string) look {
	value = head(value)
	if len(value) < shortestPlain || !strings.ContainsFunc(value, isLetterOrDigit) {
		return ordinary
	}
	t := textureOf(value)
	switch {
	case strings.ContainsAny(value, " \t"):
		if t.digits > 0 && t.letters > 0 {
			return numbered
		}
	case t.letters == 0:
		if t.digits >= 6 {
			return numbered
		} else if t.digits < 4 {
			return ordinary
		}
	case len(value) >= shortestRandom && (t.oddities >= 4 && t.oddities*8 >= min(len(value), 96) || t.longestGlued >= shortestRandom):
		return random
	case len(value) >= shortestMixed && t.letters+t.digits >= 5 && (t.oddities >= 3 && t.oddities*8 >= len(value) || t.longestGlued > 0 || t.longestWord >= shortestRandom && t.oddities > 0 ||
		t.digits > 0 && strings.ContainsAny(value, "!@#$%^&*") || t.longestNumber >= 4 && t.letters >= 8 && !isDigit(value[0])):
		return mixed
	case t.digits > 0:
		return numbered
	}
	return plain
}

// A texture is what tells made-up characters from words.
type texture struct {
	letters, digits, longestWord, longestNumber int
	// oddities counts what words seldom have: a change between letters and digits,
	// a scrap of a word, a symbol, and a pair of letters that is not in commonPairs.
	oddities int
	// longestGlued is the longest run of letters and digits that has a number of three
	// digits or more in it.
	longestGlued int
}

// commonPairs lists, for each letter, those that often follow it in English and in code.
var commonPairs = [26]string{
	"abcdefghijklmnpqrstuvwxyz", "abcdegijlmorstuy", "abcdefghiklmoprstuy", "abcdefgijlmnoprstuvwy", "abcdefghijklmnopqrstuvwxy",
	"acdefiloprstuy", "acdefghilmnoprstuy", "acdeilmnoprstuy", "abcdefgjklmnopqrstvxz", "aeosuw", "abdeilmnstuw",
	"abcdefgiklmnoprstuvwy", "abcdefilmoprstuy", "abcdefghijklmnoprstuvy", "abcdefghijklmnoprstuvwxy", "acdeghiklnoprstuy",
	"lu", "abcdefghiklmnoprstuvwy", "acdefghiklmnopqrstuvwy", "abcdefghilmnoprstuwyz", "abcdefgilmnoprst", "aeios",
	"adehiklnorst", "aceimpty", "acefgilmnopstuvw", "aeioz",
}

// technicalTerms are the words that come with a number, which then counts for nothing.
var technicalTerms = wordSet(`sha md base utf x aes hs rs es ps ed rsa int uint float oauth pbkdf argon pkcs iso rfc http tls ipv
	win amd arm secp saml crc poly chacha blake`)

func textureOf(value string) (t texture) {
	var previous Span
	runStart, hasNumber := 0, false
	for piece := range pieces(value) {
		text, glued := piece.of(value), piece.Start == previous.End && piece.Start > 0
		if !glued {
			runStart, hasNumber = piece.Start, false
		}
		switch afterDigit := glued && isDigit(value[previous.Start]); {
		case isDigit(text[0]) && glued && len(text) <= 5 && technicalTerms()[strings.ToLower(previous.of(value))] &&
			(previous.Start == runStart || previous.End-previous.Start > 2):
			piece = Span{} // and the word after it starts afresh
		case isDigit(text[0]):
			t.digits += len(text)
			t.longestNumber = max(t.longestNumber, len(text))
			hasNumber = hasNumber || len(text) >= 3
			if glued {
				t.oddities++
			}
		default:
			t.letters += len(text)
			t.longestWord = max(t.longestWord, len(text))
			if afterDigit || glued && len(text) <= 2 && previous.End-previous.Start <= 3 {
				t.oddities++
			}
			for i := 1; i < len(text); i++ {
				if !isOneOf(text[i]|0x20, commonPairs[text[i-1]|0x20-'a']) {
					t.oddities++
				}
			}
		}
		if glued && hasNumber {
			t.longestGlued = max(t.longestGlued, piece.End-runStart)
		}
		previous = piece
	}
	for _, r := range value {
		if r > unicode.MaxASCII && unicode.IsLetter(r) {
			t.letters++
		} else if strings.ContainsRune("!@#$%^&", r) {
			t.oddities++
		}
	}
	return t
}

var (
	// notSecrets are the kinds of value that are no secret, however random they look.
	notSecrets = lazy.Regexp(`^(?:` + strings.Join([]string{
		`[a-z][\w+.:-]*://.*`, // a URL, whose own credentials are found apart
		`(?:arn|urn|vault|ref\+\w+|file|classpath|env|secret|sha\d*|md5|data|mailto|npm):\S*`, // where a secret is kept
		`sha\d+-[\w+/=]+`,                                                        // a package's hash
		`[\^~<>=v ]*\d+\.[\dx*]+(?:[.+ -].*)?`,                                   // a version or an address
		`\d{4}-\d\d-\d\d(?:[T ][\d:.+Z-]+)?`,                                     // a date
		`\d+(?:ms|[smhd]|px|r?em|%)`,                                             // a measure
		`[\w.+-]+@(?:[a-z\d-]+\.)+(?:[a-z]{2,3}|test|local|invalid|example)`,     // a mail address
		`[{\[]\s*\\?".*|.*\\u[0-9a-fA-F]{4}.*`,                                   // JSON, or text with escapes
		`--[a-z]+(?:-[a-z]+)*=.*|[$#]\{[A-Za-z][\w.]*\(`,                         // a flag, or the start of a call in a string
		`#[0-9a-fA-F]{3,8}`,                                                      // a colour
		`ENC[\[(].*|\$ANSIBLE_VAULT.*|\{cipher\}.*`,                              // what is encrypted already
		`(?:ssh-\w+|ecdsa-\S+) AAAA.*|-----BEGIN.*|pk_(?:live|test)_\w+`,         // what is public, or is found apart
		`(?:[\w ]+=[^;=]*;)+[\w ]+=.*`,                                           // a connection string, whose password has its own name
		`\^.*\$|.*(?:\[\^|\[a-z|a-zA-Z|\[A-Z\]|\[0-9|\(\?[:=!i]|\\[dws][+*{]).*`, // a regular expression
	}, "|") + `)$`)

	// placeholders, in lower case, ask the reader to put a secret in their place.
	placeholders = lazy.Regexp(`^(?:<.*>|\[[\w -]*\]|__\w+__|\.\.\..*|.*(?:\.\.\.|…)|(?:[a-z]+[_-])*[x*•#0._ -]{4,}|.*(?:xxxxx|\*\*\*).*|` +
		`(?:your|insert|enter|replace|put|paste)[_ -][a-z_ -]*|your[a-z]*|.*[_ -]here|change[_ -]?(?:me|this)[a-z_ -]*|.*(?:placeholder|redacted|example(?:key)?$).*)$`)

	// wordyKinds are no secret unless they look random.
	wordyKinds = lazy.Regexp(`^(?:` + strings.Join([]string{
		`(?:\.{0,2}|~|[A-Z]:)[/\\][\w./\\{}:$=@-]*|[\w./-]+\.(?:[a-z]{2,4}|p12|j2)`, // a path or a host
		`[a-z_]+(?::[\w,.]+)?(?:\|[a-z_]*(?::[^|]*)?)+|(?:min|max|size|same):\w+`,   // rules of validation
		`[A-Z]+\d?(?:_[A-Z]+\d?)*_[A-Z]+`,                                           // the name of a variable
		`[A-Za-z_]+(?:(?:\.|::|\\+|#|->)(?:[A-Za-z_]+|[a-z]+\d\.[a-z_]+))+`,         // a qualified name
		`[#.@:*&!-]+[A-Za-z][A-Za-z_-]*(?:[ /].*)?`,                                 // a selector, a symbol, an alias, a tag or a flag
		`[A-Za-z_.]*[(\[].*[)\]]`,                                                   // a call
	}, "|") + `)$`)

	uuid = lazy.Regexp(`^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
	// drawnWords name the secrets that programs issue, often as a UUID.
	drawnWords = wordSet("token key secret password credential credentials auth bearer")

	// keywords are the values that switch a setting, or give a type or a rule.
	keywords = wordSet(`true false yes no on off null nil none undefined empty unset auto default inherit read write always never
		required optional nullable sometimes confirmed enabled disabled hidden include omit same-origin masked hashed encrypted filtered todo tbd
		string str text bytes int integer number boolean bool object any function symbol varchar char array email input value name key token
		ldap oidc saml oauth bearer basic digest plain md5 sha256 bcrypt pbkdf2 argon2 scram-sha-256 utf-8 utf8 ascii hex base64 the and not`)

	// messageWords tell a sentence for users from a passphrase.
	messageWords = wordSet(`must should cannot can required invalid incorrect wrong too not no enter please your you the does least use used
		has have was will be been or if when of`)
)

// lookFor judges a value that is given to a name of these words.
func lookFor(name []string, value string) look {
	value = head(value)
	l := lookOf(value)
	if l == mixed && skip(value, 0, isLetter) == len(value) && endsInSecretWord(wordsOf(value)) {
		l = plain // as in "csrfmiddlewaretoken"
	}
	switch {
	case l == ordinary || keywords()[strings.ToLower(value)] || isPlaceholder(value):
		return ordinary
	case isLetter(value[0]) && skip(value, 0, isAlnum) == len(value): // which none of the patterns below fits
		if l < mixed && isLabel(name, value) {
			return ordinary
		}
	case notSecrets().MatchString(value):
		return ordinary
	case uuid().MatchString(value) && len(name) > 1 && needOf(name) != plain && !slices.ContainsFunc(name, func(w string) bool { return drawnWords()[w] }):
		return ordinary // the id of something with "pass" or "pin" in its name
	case l == random && !isWordyPath(value):
		return l
	case wordyKinds().MatchString(value) && (l < mixed || value[0] == '/' || !strings.ContainsAny(value, "!@#$%^&*")):
		return ordinary
	case l < mixed && isLabel(name, value):
		return ordinary
	}
	return l
}

func isPlaceholder(value string) bool {
	return placeholders().MatchString(strings.ToLower(head(value)))
}

// isWordyPath tells a path with odd names in it from base64, which has slashes too.
func isWordyPath(value string) bool {
	folders := strings.SplitN(strings.TrimPrefix(value, "/"), "/", 3)
	isWord := func(folder string) bool { return len(folder) > shortestPlain && lookOf(folder) == plain }
	return strings.Contains(value, "/") && strings.Contains(value, ".") || len(folders) == 3 && isWord(folders[0]) && isWord(folders[1])
}

// isLabel reports whether a value names or describes a secret, in place of being one.
func isLabel(name []string, value string) bool {
	words := wordsOf(value)
	if strings.ContainsAny(value, " \t") {
		first := []rune(value)[0]
		return slices.ContainsFunc(words, func(w string) bool { return messageWords()[w] }) || strings.ContainsAny(value, "<:?(") ||
			strings.HasSuffix(value, ".") || !unicode.IsLower(first) && !isDigit(value[len(value)-1]) && !isTitle(value) ||
			len(words) <= 3 && endsInSecretWord(words)
	}
	if strings.ContainsAny(value, "0123456789") {
		// A form's second field is "password2".
		return len(words) == 2 && len(words[1]) == 1 && slices.Contains(name, words[0]) && slices.Contains(name, words[1])
	}
	if !strings.Contains(value, "-") && strings.ContainsFunc(value, func(r rune) bool { return r > unicode.MaxASCII }) {
		return true // a word of another language
	}
	own := 0
	for _, word := range words {
		if slices.Contains(name, word) {
			own++
		}
	}
	joined := strings.Join(words, "")
	return own == len(words) || strings.HasSuffix(strings.Join(name, ""), joined) || joined == "password" ||
		own == len(name) && len(name) > 1 && (len(words) <= own+1 || !strings.Contains(value, "-")) || own > 0 && (len(words) == 2 || strings.Contains(value, "_") && !endsInSecretWord(words))
}

// isTitle reports whether a value is four words or more that each start with a capital.
func isTitle(value string) bool {
	words := strings.Fields(value)
	return len(words) >= 4 && !slices.ContainsFunc(words, func(word string) bool { return !isUpper(word[0]) })
}

func endsInSecretWord(words []string) bool { return len(words) > 0 && needOf(words) != never }
