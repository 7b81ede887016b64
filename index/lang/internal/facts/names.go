package facts

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// JoinNames joins two dotted names, either of which may be empty.
func JoinNames(outer, inner string) string {
	if outer == "" || inner == "" {
		return outer + inner
	}
	return outer + "." + inner
}

// LastName returns the last part of a dotted name.
func LastName(dotted string) string { return dotted[strings.LastIndexByte(dotted, '.')+1:] }

// ModuleStem returns the last name in a module's path.
func ModuleStem(module string) string {
	if i := strings.LastIndexByte(module, '/'); i >= 0 {
		stem, _, _ := strings.Cut(module[i+1:], ".")
		return stem
	}
	return LastName(module)
}

// OuterSpace returns the namespace that holds another; "" is the outermost.
func OuterSpace(space string) string { return space[:max(strings.LastIndexByte(space, '.'), 0)] }

// StartsUpper reports whether a name starts with a capital.
func StartsUpper(name string) bool {
	r, _ := utf8.DecodeRuneInString(name)
	return unicode.IsUpper(r)
}
