package node

import (
	"cmp"
	"maps"
	"math/bits"
	"path"
	"slices"
	"strings"

	"sextant/engine/internal/spelling"
	"sextant/index"
)

// maxSuggestions is how many are given, and maxSpellers how many definitions of one name are read for them.
const maxSuggestions, maxSpellers = 5, 20

// suggest returns the references that a mistyped or outdated one may have
// meant, nearest first.
func (q *search) suggest(reference string) []string {
	// If the reference is an id that no longer exists, look for names like its last part.
	if prefix, rest, _ := strings.Cut(reference, ":"); isIDPrefix(prefix) && !strings.HasPrefix(rest, ":") {
		reference, _, _ = strings.Cut(rest[strings.LastIndexByte(rest, ':')+1:], "#")
	}
	distances := map[string]int{}
	if parts := splitQualified(withoutArguments(reference)); len(parts) > 0 {
		q.nearNames(parts, distances)
	}
	q.nearFiles(path.Base(q.relative(reference)), distances)
	return nearest(distances)
}

// LastName returns the last part of a qualified name, or "".
func LastName(reference string) string {
	if parts := splitQualified(withoutArguments(strings.TrimSpace(reference))); len(parts) > 0 {
		return parts[len(parts)-1]
	}
	return ""
}

func isIDPrefix(text string) bool {
	return text == filePrefix || text == "cls" || text == "fn" || text == "var"
}

func nearest(distances map[string]int) []string {
	sorted := slices.SortedFunc(maps.Keys(distances), func(a, b string) int {
		return cmp.Or(distances[a]-distances[b], strings.Compare(a, b))
	})
	return sorted[:min(len(sorted), maxSuggestions)]
}

// nearNames adds the definitions that are named almost as the last part is.
func (q *search) nearNames(parts []string, distances map[string]int) {
	typed := newTypo(parts[len(parts)-1])
	near := map[string]int{}
	consider := func(lower string, hit index.NameHit) {
		if distance, ok := typed.distanceTo(lower); ok && strings.HasPrefix(q.s.Path(hit.File), q.scope) {
			near[lower] = distance
		}
	}
	if typed.isShort() {
		for _, variant := range typed.variants() {
			for _, hit := range q.namesakes(variant) {
				consider(variant, hit)
			}
		}
	}
	for _, pieces := range typed.cuts() {
		if typed.isShort() || len(near) > 0 {
			break
		}
		for _, piece := range pieces {
			for lower, hit := range q.s.NamesContaining(piece) {
				consider(lower, hit)
			}
		}
		if len(parts) == 1 && slices.Contains(slices.Collect(maps.Values(near)), 1) {
			break // no field can be nearer, since one with that very name would have matched
		}
		for _, piece := range pieces {
			for lower, hit := range q.s.FieldsContaining(piece) {
				consider(lower, hit)
			}
		}
	}

	whole := []rune(strings.ToLower(strings.Join(parts, ".")))
	for _, lower := range nearest(near) {
		hits := slices.DeleteFunc(q.namesakes(lower), func(hit index.NameHit) bool { return !strings.HasPrefix(q.s.Path(hit.File), q.scope) })
		// For a bare name the files only give its capitals, and a common field is in thousands.
		if len(parts) == 1 && len(hits) > maxSpellers {
			slices.SortFunc(hits, func(a, b index.NameHit) int {
				return cmp.Or(strings.Compare(q.s.Path(a.File), q.s.Path(b.File)), a.Def-b.Def)
			})
			hits = hits[:maxSpellers]
		}
		for _, hit := range hits {
			if def := q.def(hit.DefRef); len(parts) == 1 {
				distances[def.Name] = near[lower]
			} else {
				distances[def.Qualified()] = spelling.Distance(whole, []rune(strings.ToLower(def.Qualified())))
			}
		}
	}
}

// nearFiles adds the files whose last segment is almost base.
func (q *search) nearFiles(base string, distances map[string]int) {
	if path.Ext(base) == "" {
		return
	}
	typed := newTypo(trimExt(base))
	var candidates []index.FileID
	for _, piece := range slices.Concat(typed.cuts()...) {
		candidates = append(candidates, q.s.PathsContaining(piece)...)
	}
	for _, f := range candidates {
		if file := q.s.Path(f); path.Ext(file) == path.Ext(base) && strings.HasPrefix(file, q.scope) {
			if distance, ok := typed.distanceTo(strings.ToLower(trimExt(path.Base(file)))); ok {
				distances[file] = distance
			}
		}
	}
}

// A typo is a lower-cased name that may hold a few mistakes.
type typo struct {
	runes     []rune
	size      int    // in bytes
	tolerance int    // how many mistakes it may hold
	letters   uint64 // its letterSet
}

// newTypo allows one mistake, and another for each seven letters, up to three.
// These numbers, and the lengths in cuts and isShort, were chosen by eye.
func newTypo(name string) typo {
	lower := strings.ToLower(name)
	runes := []rune(lower)
	return typo{runes, len(lower), min(1+len(runes)/7, 3), letterSet(lower)}
}

// cuts returns ways to cut the name into pieces that the index can look up, the
// cheapest first. A name with one mistake, a swap included, still has one of its
// halves right, and one with two mistakes mostly has one of its thirds right.
func (t typo) cuts() (cuts [][]string) {
	n := len(t.runes)
	if n >= 3 {
		cuts = append(cuts, []string{string(t.runes[:n/2]), string(t.runes[n/2+1:])})
	}
	if n >= 12 {
		cuts = append(cuts, []string{string(t.runes[:n/3]), string(t.runes[n/3 : 2*n/3]), string(t.runes[2*n/3:])})
	}
	return cuts
}

// isShort reports whether pieces of the name would be part of too many others.
func (t typo) isShort() bool { return t.size < 9 && t.size == len(t.runes) }

// variants returns a short name itself, and all that are one mistake from it.
func (t typo) variants() []string {
	name := string(t.runes)
	variants := []string{name}
	for i := range len(name) + 1 {
		before, after := name[:i], name[min(i+1, len(name)):]
		for _, letter := range "abcdefghijklmnopqrstuvwxyz0123456789_" {
			variants = append(variants, before+string(letter)+name[i:], before+string(letter)+after)
		}
		variants = append(variants, before+after)
		if after != "" {
			variants = append(variants, before+after[:1]+name[i:i+1]+after[1:])
		}
	}
	return variants
}

// distanceTo counts the mistakes, and reports whether they are few enough.
// Most names are ruled out first, by their length or by their letters.
func (t typo) distanceTo(lower string) (int, bool) {
	bytesPerRune := (t.size + len(t.runes) - 1) / len(t.runes)
	if max(len(lower)-t.size, t.size-len(lower)) > t.tolerance*bytesPerRune ||
		bits.OnesCount64(letterSet(lower)^t.letters) > 2*t.tolerance {
		return 0, false
	}
	distance := spelling.Distance(t.runes, []rune(lower))
	return distance, distance <= t.tolerance
}

// letterSet has a bit for each letter of a text. One mistake changes at most
// two bits.
func letterSet(text string) (set uint64) {
	for _, r := range text {
		set |= 1 << (r % 64)
	}
	return set
}

// NearPaths returns the folders and files that a path which the snapshot lacks may have
// meant, nearest first.
func NearPaths(s *index.Snapshot, typed string) []string {
	whole, last := []rune(strings.ToLower(typed)), newTypo(path.Base(typed))
	distances, seen := map[string]int{}, map[string]bool{}
	for f := range s.Files() {
		for at := s.Path(f); at != "." && !seen[at]; at = path.Dir(at) {
			seen[at] = true
			name := strings.ToLower(path.Base(at))
			if _, near := last.distanceTo(name); near || trimExt(name) == string(last.runes) {
				distances[at] = spelling.Distance(whole, []rune(strings.ToLower(at)))
			}
		}
	}
	// With no name like it, the nearest is the deepest folder above it that there is.
	for at := path.Dir(typed); len(distances) == 0 && at != "."; at = path.Dir(at) {
		if seen[at] {
			distances[at] = 0
		}
	}
	// Failing that too, the top-level folders at least show what there is.
	if len(distances) == 0 {
		for at := range seen {
			if !strings.Contains(at, "/") && s.HasDir(at) {
				distances[at] = spelling.Distance(whole, []rune(strings.ToLower(at)))
			}
		}
	}
	return nearest(distances)
}
