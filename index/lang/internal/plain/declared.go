package plain

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"sextant/index/lang/internal/provision"
)

// declaration matches keywords or a type, a name, and what follows a name where most
// languages define one, as in "Future<void> save(" and "class Cart extends".
var declaration = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\s*)((?:[A-Za-z_][\w.]*(?:<.*?>)?[?*]* +)+?)([A-Za-z_]\w*) *(\(|\{|<|=|;|\b(?:extends|implements|with|on)\b)`)
})

// statements are the words that stand before a use of a name.
const statements provision.Words = "return await new throw yield if else case in is as not and or print import include use"

// Declared guesses which name a line defines, and where. It returns "" for a line that
// does not look like a definition, and for a variable so far indented that it is a local.
func Declared(line string) (name string, offset int) {
	const memberIndent = 2
	at := declaration().FindStringSubmatchIndex(line)
	if at == nil {
		return "", 0
	}
	group := func(i int) string { return line[at[2*i]:at[2*i+1]] }
	isFunction := group(4) == "("
	if statements.In(group(2)) || len(group(1)) > 2*memberIndent || len(group(1)) > memberIndent && !isFunction {
		return "", 0
	}
	return group(3), at[6]
}

// commentOpeners start a comment in some language.
var commentOpeners = []string{"//", "/*", "* ", "# ", "##", "-- ", ";", "<!--", "{#", "<%#"}

// LooksLikeComment guesses whether a line is only a comment.
func LooksLikeComment(line string) bool {
	line = strings.TrimSpace(line)
	return slices.ContainsFunc(commentOpeners, func(opener string) bool { return strings.HasPrefix(line, opener) })
}
