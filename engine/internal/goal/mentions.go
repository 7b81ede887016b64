package goal

import (
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"sextant/engine/internal/lazy"
	"sextant/index/lang"
	"sextant/index/terms"
)

// A Path is something that looks like the path of a file, or the end of one.
type Path struct {
	Text string // with slashes
	Line int    // or 0
}

// A Name is something that may be the name of a definition or a module.
type Name struct {
	// Text has dots between its parts, however the goal joins them.
	Text   string
	Counts [NumParts]int
	// Marked says that the name is written as code, rather than just being a word.
	Marked bool
}

// These limits were chosen by eye, to keep a pasted log from costing much.
const (
	maxTokenSize = 300
	maxCommits   = 20
)

// mentions collects the paths, names, quotations and commits in a goal's lines.
type mentions struct {
	goal   *Parsed
	names  map[string]int
	paths  map[Path]bool
	quotes map[string]bool
	// aliases holds the modules that the goal's code imports under other names.
	aliases map[string]string
}

var (
	address = lazy.Regexp(`\b(?:https?|file)://[^\s<>"'` + "`" + `)\]]+`)
	// The ways in which code hosts put a revision before a file's path.
	sourceAddress = lazy.Regexp(`/(?:blob|blame|raw|tree|src)/[^/]+/(.+)$`)
	lineAnchor    = lazy.Regexp(`^(?:L|lines-)(\d+)`)
	quoted        = lazy.Regexp(`"([^"]{3,200})"|(?:^|[\s(\[=,])'([^']{3,200})'(?:$|[^\pL])|` + "`([^`]{3,200})`")
)

// read notes a line's mentions, and returns the line without the parts of web
// addresses that say nothing about the workspace.
func (m *mentions) read(line Line) string {
	text := line.Text
	if line.Part != Trace {
		m.readRequests(line)
	}
	if line.Part <= Prose {
		m.readTexts(text)
	}
	if strings.Contains(text, "://") {
		text = address().ReplaceAllStringFunc(text, m.readAddress)
	}
	if _, isFrame := lang.ReadFrame(text); isFrame {
		return withoutFolders(text)
	}
	if line.Part != Trace && strings.ContainsAny(text, "\"'`") {
		m.readQuotes(text)
	}
	for _, imp := range lang.QuotedImports(text) {
		if imp.Alias != "" {
			m.aliases[imp.Alias] = imp.Module
		} else {
			m.addName(imp.Module+"."+imp.Path, line.Part, true)
		}
	}
	inTicks := false
	for start := 0; start < len(text); {
		end := start + tokenLength(text[start:])
		if end == start {
			inTicks = inTicks != (text[start] == '`' && !strings.HasPrefix(text[start+1:], "`"))
			start++
			continue
		}
		marked := inTicks || line.Part >= Code || strings.HasPrefix(text[end:], "(")
		m.readToken(text[start:end], line.Part, marked)
		start = end
	}
	return text
}

// withoutFolders removes the folders from the path in a stack frame. They belong to the
// reporter's machine, and are not worth searching for.
func withoutFolders(frame string) string {
	fields := strings.Fields(frame)
	for i, field := range fields {
		fields[i] = field[strings.LastIndexAny(field, `/\`)+1:]
	}
	return strings.Join(fields, " ")
}

// tokenLength returns the length of the path or name that text starts with.
func tokenLength(text string) int {
	end := strings.IndexFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(`_./\:#-+$`, r)
	})
	if end < 0 {
		return len(text)
	}
	return end
}

// readAddress notes the file that a web address points to, and returns the
// words of the address that are worth searching for.
func (m *mentions) readAddress(text string) string {
	u, err := url.Parse(strings.TrimRight(text, ".,;:"))
	if err != nil {
		return " "
	}
	file := u.Path
	if match := sourceAddress().FindStringSubmatch(file); match != nil && u.Scheme != "file" {
		file = match[1]
	} else if u.Scheme != "file" && !strings.HasPrefix(u.Host, "raw.") {
		if dir := path.Base(path.Dir(file)); dir == "pull" || dir == "issues" || dir == "ticket" {
			return " #" + path.Base(file) + " "
		}
		return " " + wordsOfAddress(u) + " "
	}
	p := Path{Text: strings.TrimPrefix(file, "/")}
	if match := lineAnchor().FindStringSubmatch(u.Fragment); match != nil {
		p.Line = number(match[1])
	}
	m.addPath(p)
	return " " + strings.ReplaceAll(strings.TrimSuffix(file, path.Ext(file)), "/", " ") + " "
}

// readQuotes notes quotations of several words, which may be messages in the
// code.
func (m *mentions) readQuotes(text string) {
	for _, match := range quoted().FindAllStringSubmatch(text, -1) {
		if quote := match[1] + match[2] + match[3]; strings.Contains(strings.TrimSpace(quote), " ") && !m.quotes[quote] {
			m.quotes[quote] = true
			m.goal.Quotes = append(m.goal.Quotes, quote)
		}
	}
}

var (
	pathWithLine = lazy.Regexp(`^(.+?)(?::|#L)(\d+)`)
	// toDots replaces the other ways in which languages join the parts of a name.
	toDots = sync.OnceValue(func() *strings.Replacer {
		var pairs []string
		c := lang.AllConventions()
		for _, separator := range slices.Concat(c.ScopeSeparators, c.DocSeparators) {
			pairs = append(pairs, separator, ".")
		}
		return strings.NewReplacer(pairs...)
	})
)

// readToken takes a token as a path and as names, since "models.py" and "os.path"
// look alike. The workspace will tell which it is.
func (m *mentions) readToken(token string, part Part, marked bool) {
	m.readCommit(token, part)
	token = strings.Trim(token, ":#-+")
	if token = strings.TrimRight(token, "."); len(token) < 2 || len(token) > maxTokenSize {
		return
	}
	if strings.ContainsAny(token, `./\`) {
		p := Path{Text: strings.ReplaceAll(token, `\`, "/")}
		p.Text, _, _ = strings.Cut(p.Text, "::") // a pytest node id
		if strings.ContainsAny(p.Text, ":#") {
			if match := pathWithLine().FindStringSubmatch(p.Text); match != nil {
				p = Path{match[1], number(match[2])}
			}
		}
		m.addPath(p)
	}
	for name := range strings.FieldsFuncSeq(toDots().Replace(token), func(r rune) bool { return strings.ContainsRune(`/\:-+`, r) }) {
		name = strings.Trim(name, ".")
		m.addName(name, part, marked || isIdentifier(name))
	}
}

// readCommit notes a token that is the id of a commit or the number of an
// issue.
func (m *mentions) readCommit(token string, part Part) {
	token = strings.TrimRight(token, ".:")
	number, isIssue := strings.CutPrefix(token, "#")
	// "#1" and "#22" more often number the items of a list or a backtrace.
	isIssue = isIssue && len(number) >= 3 && strings.Trim(number, "0123456789") == "" && part <= Prose
	// By default, git shortens an id to no fewer than seven digits.
	isID := len(token) >= 7 && strings.Trim(token, "0123456789abcdef") == "" && strings.ContainsAny(token, "0123456789")
	if (isIssue || isID) && len(m.goal.Commits) < maxCommits && !slices.Contains(m.goal.Commits, token) {
		m.goal.Commits = append(m.goal.Commits, token)
	}
}

func (m *mentions) addPath(p Path) {
	if !m.paths[p] {
		m.paths[p] = true
		m.goal.Paths = append(m.goal.Paths, p)
	}
}

func (m *mentions) addName(text string, part Part, marked bool) {
	if len(text) < 2 || unicode.IsDigit(rune(text[0])) {
		return
	}
	// A plain word of the body may be a name only if it is capitalised.
	if !marked && (IsStopWord(strings.ToLower(text)) || part != Title && !unicode.IsUpper(rune(text[0]))) {
		return
	}
	n, ok := m.names[text]
	if !ok {
		n, m.names[text] = len(m.goal.Names), len(m.goal.Names)
		m.goal.Names = append(m.goal.Names, Name{Text: text})
	}
	name := &m.goal.Names[n]
	name.Counts[part]++
	name.Marked = name.Marked || marked
}

// expandAliases turns np.where into numpy.where, in the title too.
func (m *mentions) expandAliases() {
	for i, name := range m.goal.Names {
		if head, rest, ok := strings.Cut(name.Text, "."); ok && m.aliases[head] != "" {
			m.goal.Names[i].Text = m.aliases[head] + "." + rest
		}
	}
}

// isIdentifier reports whether a word cannot be plain English.
func isIdentifier(word string) bool {
	return strings.ContainsAny(word, "._") || len(terms.Split(word)) > 1
}

func number(digits string) int {
	n, _ := strconv.Atoi(digits) // 0 stands for none
	return n
}
