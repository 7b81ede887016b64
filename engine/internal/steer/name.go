package steer

import (
	"context"
	"slices"
	"strings"

	"sextant/engine/internal/secret"
	"sextant/engine/internal/spelling"
	"sextant/index/terms"
)

// A name is a precedent as words, which any style may join.
type name struct {
	written string
	words   []string
	// owner is the name before the last dot, in lower case, if the name is too short to be
	// told from others without it.
	owner string
}

// nameOf reads "Settings.dim_at_night", "--dim-at-night" or "Dim at night".
func nameOf(text string) (name, bool) {
	var parts []string
	for _, identifier := range spelling.Identifiers(strings.Join(strings.Fields(text), "_")) {
		parts = append(parts, identifier)
	}
	if len(parts) == 0 {
		return name{}, false
	}
	n := name{written: parts[len(parts)-1]}
	if n.words = splitName(n.written); len(n.words) == 1 && len(parts) > 1 {
		n.owner = spelling.Fold(parts[len(parts)-2])
	}
	return n, len(n.words) > 0
}

func splitName(identifier string) []string {
	return terms.Split(strings.ReplaceAll(identifier, "-", "_"))
}

// find returns the first line of a text that spells the name. Failing that, it returns the
// first that has its words inside a longer name, as a getter does. The line is 0 if none has.
func (n name) find(text []byte) (line int, isWhole bool) {
	longest := slices.MaxFunc(n.words, func(a, b string) int { return len(a) - len(b) })
	if n.owner != "" && !strings.Contains(spelling.Fold(string(text)), n.owner) {
		return 0, false
	}
	number, wanted := 0, " "+strings.Join(n.words, " ")+" "
	for written := range strings.Lines(string(text)) {
		if number++; !strings.Contains(strings.ToLower(written), longest) {
			continue
		}
		for _, identifier := range spelling.Identifiers(written) {
			if len(identifier) < len(longest) {
				continue
			}
			words := splitName(identifier)
			if strings.Join(words, "") == strings.Join(n.words, "") {
				return number, true
			}
			if line == 0 && len(n.words) > 1 && strings.Contains(" "+strings.Join(words, " ")+" ", wanted) {
				line = number
			}
		}
	}
	return line, false
}

// maxRead is how many bytes of files are searched for one name.
const maxRead = 6 << 20

// spellers returns the files that spell a name, and whether all that might were read.
func (w Workspace) spellers(ctx context.Context, n name) (_ map[string]tie, complete bool) {
	found, read := map[string]tie{}, 0
	for _, file := range w.MaySpell(n.words) {
		if read > maxRead || ctx.Err() != nil {
			return found, false
		}
		if secret.Withheld(file) {
			continue // or a guess at one of its values could be checked
		}
		text := w.Text(file)
		read += len(text)
		if line, isWhole := n.find(text); isWhole {
			found[file] = tie{1, "spells `" + n.written + "`", line}
		} else if line > 0 {
			found[file] = tie{inLongerName, "has `" + n.written + "` in a longer name", line}
		}
	}
	return found, true
}
