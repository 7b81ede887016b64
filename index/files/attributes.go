package files

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"sextant/index/lang"
)

// Attributes say which files a workspace's .gitattributes files mark as generated or
// vendored. The zero value marks none.
type Attributes struct{ generated, vendored []attribute }

type attribute struct {
	rule
	// start and end are the plain text around the glob's wildcards. A ranking asks
	// for thousands of roles, and comparing these rules most paths out without matching the glob.
	start, end string
	value      string // "true", "false", or "" where a line unsets the attribute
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

// Role applies the attributes to the role that a file's path and text suggest. A test stays a test.
func (a *Attributes) Role(file string, t Traits, role Role) Role {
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
		return ownRole(file, t.LanguageAt(file))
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
