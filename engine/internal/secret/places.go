package secret

import (
	"strings"

	"sextant/engine/internal/lazy"
)

// The parts of the patterns below.
const (
	// argument is one word of a command, with or without quotes.
	argument = `(?:\\?"([^"\\\n]+)\\?"|'([^'\n]+)'|([^\s"'` + "`" + `\\-][^\s"'` + "`" + `\\]*))`
	// options is what may stand between a program and the flag that matters.
	options = `\b(?:[^\n|;&]|\\\r?\n)*?`
	// host follows the last "@" of a URL. One with no dot might be part of the password.
	host = `(?:[\w-]+\.[\w.-]+[/:]|[\w.${}%\[\]-]+(?:[/:][^\s@,;?"'<>]*)?(?:[?,;)<\\\s"'` + "`" + `]|$))`
	// gap divides two words of a command, also in a list of them.
	gap = `(?:["']?,)?\s+["']?`
)

// places are where a credential stands with no name of its own. A pattern starts at
// its clue, and has the credential in whichever of its groups matched.
var places = []struct {
	clues, pattern string
	need           look
}{
	// URLs and connection strings. A password may have "@" and "/" in it, unescaped.
	{"://", `://[^\s:/@"'<>]*:((?:[^\s/"'<>\d]|\d+[^\s/?#"'<>\d])[^\s"'<>]*?|\d+)@` + host, plain},
	{"://", `://([^\s:/@"'<>]+)(?::|:x-oauth-basic)?@`, mixed},
	{"jdbc:oracle,sqlplus", `\S+?[: ]\w+/([^\s@"']+)@`, plain},
	{"hooks.slack.com", `[\w.]+/\w+/([\w/]+)`, mixed},
	{"/api/webhooks/", `/api/webhooks/\d+/([\w-]+)`, random},
	{"incomingwebhook/", `\w+/([\w/-]+)`, random},
	{"sig=", `sig=([\w%+/=-]+)`, random},

	{"hook", `hooks?[\w.-]*/(?:[\w-]+/)*([A-Za-z0-9_]{20,})`, random},
	{":5432:", `:5432:[\w*-]+:[\w*-]+:([^\s"']+)`, plain},
	{"machine ", `\w+ \S+\s+login \S+\s+password ([^\s"']+)`, plain},

	{"admin,root", "(?:admin|root)(?::|`? / `?)([^\\s\"'`,/@=]*\\d[^\\s\"'`,/=]*)(?:[\\s\"'`,]|$)", mixed}, // "admin / …"

	// The private parts of a JSON Web Key.
	{`"d":,"p":,"q":,"k":,"dp":,"dq":,"qi":`, `"\w+": ?"([\w-]{22,})"?`, random},

	// Headers.
	{"bearer ", `\w+ ([\w.~+/=-]*[\w=])`, mixed},
	{"btoa(,b64encode(,buffer.from(,base64_encode(", `[\w.]+\(b?["'][\w.@-]+:([^\s"']+)["']`, numbered},
	{"basic ", `Basic ([A-Za-z0-9+/]{8,}=*)`, mixed},

	// Commands.
	{"curl,wget", `\w+` + options + gap + `(?:-[a-zA-Z]*[uU]|--user|--proxy-user)(?:=|` + gap + `)?["']?[^\s:"']*:([^\s"'` + "`" + `]+)`, plain},
	{"curl", `\w+` + options + gap + `(?:-u|--user)` + gap + `([^\s:"']+):["']?(?:\s|$)`, random},
	{"http -a,https -a", `\w+ -a [^\s:]*:([^\s"']+)`, plain},
	{"mysql,mariadb", `[\w-]+` + options + gap + `-p` + argument, plain},
	{"lftp", `\w+` + options + `\s-u +[^\s,]+,([^\s"']+)`, plain},
	{"sshpass", `\w+ +-p *` + argument, plain},
	{"docker login,podman login,az login,oc login,cf login,registry login,mongo", `[\w ]+?` + options + `\s-p[ =]+` + argument, plain},
	{"sqlcmd,bcp ,mosquitto_,zip ,ipmitool", `\w+` + options + `\s-P *` + argument, plain},
	{"redis-cli,valkey-cli", `[\w-]+` + options + `(?:["']?,)?\s+["']?-a["']?,?\s+` + argument, plain},
	{"ldap", `ldap[a-z]+ ` + options + `\s-w +` + argument, plain},
	{"openssl", `\w+` + options + `\s-[kK] +` + argument, plain},
	{"-pass", `-pass\w* +["']?pass:([^\s"']+)`, plain},
	{"smbclient", `\w+` + options + `\s-U *["']?[^\s%]+%([^\s"']+)`, plain},
	{"htpasswd", `\w+ +-\w*b\w* +(?:\S+ +){1,2}?` + argument + `[ \t]*(?:[\r\n>|)]|$)`, plain},
	{"add_user ,change_password ,net user ", `[\w ]+? +\S+ +` + argument, numbered},
	{"echo ,printf ", `\w+ +(?:-n +)?["']?\w+:([^\s"']+)["']? *\| *(?:sudo +)?chpasswd`, plain},
	{"echo ,printf ", `\w+ +(?:-n +|["']%s["'] +)?` + argument + ` *\|[^\n|]*(?:-stdin|sudo -S|--with-token|secret create)`, plain},
	{"convertto-securestring", `[\w-]+ +(?:-String +)?` + argument, plain},

	// SQL.
	{"set password for", `[\w ]+[^=\n]+= *(?:\w+\()?'([^']+)`, plain},
	{"identified by", `IDENTIFIED BY (\w+)`, numbered},
	{"identified ", `(?i)identified (?:with \w+ )?by (?:password )?\\?["']([^"'\\]+)`, plain},
}

// placesBefore are the same, with a pattern that ends where its clue starts.
var placesBefore = []struct{ clues, pattern string }{
	{"@tcp(,@unix(", `\w:([^\s"'` + "`" + `]+)$`},
}

func placeFollowers() (followers []follower) {
	for _, place := range places {
		expr := lazy.Regexp(`^(?:` + place.pattern + `)`)
		followers = append(followers, follower{place.clues, func(s *search, clue Span) int {
			if isAlnum(s.text[clue.Start]) && isAlnum(byteAt(s.text, clue.Start-1)) && byteAt(s.text, clue.Start-2) != '\\' {
				return clue.End
			}
			r := s.newReading(clue.End + reach)
			if clue.of(s.text) == "://" && !strings.Contains(r.text[clue.End:skip(r.text, clue.End, func(b byte) bool { return !isSpace(b) })], "@") {
				return clue.End // as with most URLs
			}
			match := expr().FindStringSubmatchIndex(r.text[clue.Start:])
			if match == nil && strings.Contains(place.pattern, options) {
				// The same program, named again among these options, has none either.
				return skip(r.text[:min(len(r.text), clue.End+reach/2)], clue.End, func(b byte) bool { return !isOneOf(b, "\n|;&") })
			}
			return r.offerGroups(clue, clue.Start, match, place.need)
		}})
	}
	for _, place := range placesBefore {
		expr := lazy.Regexp(place.pattern)
		followers = append(followers, follower{place.clues, func(s *search, clue Span) int {
			before := lineBefore(s.text, clue.Start)
			return s.newReading(clue.Start).offerGroups(clue, clue.Start-len(before), expr().FindStringSubmatchIndex(before), plain)
		}})
	}
	return followers
}

// offerGroups offers the groups of a match in the text from start on, and returns where to go on.
func (r *reading) offerGroups(clue Span, start int, match []int, need look) int {
	r.words = []string{"pass", "password", "pwd", "secret"} // what a manual writes in such a place
	for i := 2; i < len(match); i += 2 {
		if match[i] < 0 {
			continue
		}
		value := Span{start + match[i], start + match[i+1]}
		if value.End == len(r.text) && value.Start >= clue.End {
			r.text = r.search.text
			value.End = skip(r.text, value.End, isTokenByte)
		}
		if r.offer(value, need) {
			clue.End = max(clue.End, value.End)
		}
	}
	r.search.found = append(r.search.found, r.found...)
	return clue.End
}
