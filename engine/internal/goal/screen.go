package goal

import (
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"sextant/engine/internal/lazy"
)

// This file reads what a reporter copies from a running application: its addresses and the
// texts on its screens.

// An Address is a URL, or the path of one, that may be that of a route.
type Address struct {
	// Method is "" unless the goal gives one.
	Method string
	// Path starts with a slash, and has no query.
	Path string
	// Remote says that it has a host other than this machine, so it may be a link to any site.
	Remote bool
	Part   Part
}

// These limits bound the work that one goal can ask for, and were chosen by eye.
const (
	maxAddresses = 12
	maxTexts     = 8
)

var (
	// request matches a method, a host and a path. Only the path must be there.
	request = lazy.Regexp(`(?:^|[\s("'<\[=` + "`" + `])(?:(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS):?\s+["'` + "`" + `]?)?` +
		`(https?://[^\s/"'<>]+|localhost(?::\d+)?|(?:[\w-]+\.)+[a-z]{2,}(?::\d+)?|[\d.]{7,15}(?::\d+)?)?(/[^\s<>"')\]` + "`" + `]*)`)
	localHost = lazy.Regexp(`^(?:https?://)?(?:localhost|[\d.]+|\[[\d:a-f]+\]|[\w.-]+\.(?:local|localhost|test))(?::\d+)?$`)
	// referenceHost matches the sites that reports link to for code, manuals and pictures.
	referenceHost = lazy.Regexp(`(?:^|[/.])(?:(?:github|gitlab|githubusercontent|stackoverflow|imgur|npmjs)\.com|(?:bitbucket|wikipedia|mozilla|python)\.org|readthedocs\.\w+)$|(?:^|/)docs?\.`)
)

// readRequests notes the addresses on a line.
func (m *mentions) readRequests(line Line) {
	if !strings.Contains(line.Text, "/") {
		return
	}
	for _, match := range request().FindAllStringSubmatch(line.Text, -1) {
		method, host, written := match[1], match[2], strings.TrimRight(match[3], ".,;:!?")
		if strings.HasPrefix(written, "//") || host != "" && referenceHost().MatchString(host) {
			continue
		}
		// An application that routes in the browser may keep its path in the fragment.
		if _, fragment, ok := strings.Cut(strings.Replace(written, "#!/", "#/", 1), "#/"); ok {
			written = "/" + fragment
		}
		if end := strings.IndexAny(written, "?#"); end >= 0 {
			written = written[:end]
		}
		a := Address{method, written, host != "" && !localHost().MatchString(host), line.Part}
		isSlashAlone := written == "/" && host == "" && method == ""
		isKnown := slices.ContainsFunc(m.goal.Addresses, func(b Address) bool { return b.Method == a.Method && b.Path == a.Path })
		if !isSlashAlone && !isKnown && len(written) <= maxTokenSize && len(m.goal.Addresses) < maxAddresses {
			m.goal.Addresses = append(m.goal.Addresses, a)
		}
	}
}

// wordsOfAddress returns what is worth searching for in a URL that is not that of a file.
func wordsOfAddress(u *url.URL) string {
	page := strings.TrimSuffix(u.Path, ".html")
	if referenceHost().MatchString(u.Hostname()) {
		// The end of an address in a manual often names what it describes.
		return path.Base("/"+page) + " " + u.Fragment
	}
	segments := strings.Split(page+"/"+u.Fragment, "/")
	isNumber := func(segment string) bool { return !strings.ContainsFunc(segment, unicode.IsLetter) }
	return strings.Join(slices.DeleteFunc(segments, isNumber), " ")
}

// readTexts notes the quotations on a line of the title or the prose.
func (m *mentions) readTexts(line string) {
	if text, ok := strings.CutPrefix(line, "> "); ok {
		m.addText(text)
	}
	// A message may have quotation marks of its own, around what is filled in.
	if first, last := strings.IndexByte(line, '"'), strings.LastIndexByte(line, '"'); first < last {
		m.addText(line[first+1 : last])
	}
	if strings.ContainsAny(line, "\"'`") {
		for _, match := range quoted().FindAllStringSubmatch(line, -1) {
			// One word between backquotes is the name of some code.
			if m.addText(match[1] + match[2]); strings.Contains(match[3], " ") {
				m.addText(match[3])
			}
		}
	}
}

// addText leaves out a word in lower case and an identifier, which are rarely labels.
func (m *mentions) addText(text string) {
	text = strings.TrimSpace(text)
	first, _ := utf8.DecodeRuneInString(text)
	isASCII := utf8.RuneCountInString(text) == len(text)
	isCode := !strings.Contains(text, " ") && (unicode.IsLower(first) && isASCII || first == '/' || isIdentifier(strings.TrimRight(text, ".")))
	if !isCode && strings.ContainsFunc(text, unicode.IsLetter) && len(m.goal.Texts) < maxTexts && !slices.Contains(m.goal.Texts, text) {
		m.goal.Texts = append(m.goal.Texts, text)
	}
}
