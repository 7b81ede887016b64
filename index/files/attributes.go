package files

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"sextant/index/lang"
)

// Attributes are what a workspace's .gitattributes files say of who wrote its
// files. The zero value says nothing.
type Attributes struct{ generated, vendored []attribute }

type attribute struct {
	rule
	// start and end are the plain text around the glob's wildcards. A ranking asks
	// for thousands of roles, and these rule most paths out at once.
	start, end string
	value      string // "true", "false", or "" for not set after all
}

// Add takes in the Links of one .gitattributes file. A folder's file must come after
// those of the folders above it.
func (a *Attributes) Add(file string, links []byte) {
	prefix, _ := path.Split(file)
	for _, setting := range lang.DecodeHeader(links).Imports {
		glob := fromGitSyntax.Replace(setting.Alias)
		if !doublestar.ValidatePattern(glob) {
			continue
		}
		line := attribute{rule: rule{pattern: newPattern(glob), prefix: prefix}, start: prefix, value: setting.Module}
		const special = `*?[]\`
		line.end = strings.TrimPrefix(line.glob[strings.LastIndexAny(line.glob, special)+1:], "/")
		if first := strings.IndexAny(line.glob, special); line.anchored && first >= 0 {
			line.start += line.glob[:first]
		}
		if setting.Path == "linguist-generated" {
			a.generated = append(a.generated, line)
		} else {
			a.vendored = append(a.vendored, line)
		}
	}
}

// Role corrects the role that a file has by its own path and text. A test stays a test.
func (a *Attributes) Role(file string, role Role) Role {
	if role == Test || a.generated == nil && a.vendored == nil {
		return role
	}
	generated, vendored := valueFor(a.generated, file), valueFor(a.vendored, file)
	switch {
	case vendored == "true":
		return Vendored
	case generated == "true":
		return Generated
	case role == Vendored && vendored == "false", role == Generated && generated == "false":
		return ownRole(file)
	}
	return role
}

func valueFor(lines []attribute, file string) string {
	for _, l := range slices.Backward(lines) {
		if strings.HasPrefix(file, l.start) && strings.HasSuffix(file, l.end) && l.matches(file[len(l.prefix):], false) {
			return l.value
		}
	}
	return ""
}
