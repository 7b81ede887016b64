package change

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"sextant/index"
	"sextant/index/files"
)

// MaxDiffSize is the length in bytes of the longest diff that is read.
const MaxDiffSize = 64 << 20

// FromDiff returns the change that a unified diff describes. The workspace may have
// each file as it was before that, or as it is after.
func FromDiff(s *index.Snapshot, diff []byte, filter Filter) (*Change, error) {
	patches, err := parseDiff(diff)
	if err != nil {
		return nil, err
	}
	// A series of commits may patch one file several times.
	var order []string
	byPath := map[string][]*gitdiff.File{}
	strip := prefixLength(s, patches)
	for _, p := range patches {
		p.OldName, p.NewName = trimFolders(p.OldName, strip), trimFolders(p.NewName, strip)
		name := cmp.Or(p.NewName, p.OldName)
		if !fs.ValidPath(name) || !fs.ValidPath(cmp.Or(p.OldName, name)) {
			return nil, badInput("diff", "the diff names a file outside the workspace: %s", name)
		}
		if filter.takes(name, cmp.Or(p.OldName, name)) {
			if byPath[name] == nil {
				order = append(order, name)
			}
			byPath[name] = append(byPath[name], p)
		}
	}
	c := new(Change)
	for _, name := range order {
		if err := c.add(patched(s, name, byPath[name])); err != nil {
			return nil, err
		}
	}
	return c.finish(s, filter)
}

func parseDiff(raw []byte) ([]*gitdiff.File, error) {
	if len(raw) > MaxDiffSize {
		return nil, badInput("diff", "the diff is larger than %d MiB", MaxDiffSize>>20)
	}
	text, err := files.Decode(raw)
	if err != nil {
		return nil, badInput("diff", "line 1: not a diff, but binary data")
	}
	if bytes.HasPrefix(text, []byte("\x1b[")) {
		text = regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAll(text, nil) // from git diff --color
	}
	// A shell's $(…) drops the last newline. Where a file itself has none, the diff says so.
	if !bytes.HasSuffix(text, []byte("\n")) {
		text = append(slices.Clip(text), '\n')
	}
	lines := strings.SplitAfter(string(withoutCR(text)), "\n")
	if i := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "@@@ -") }); i >= 0 {
		return nil, badInput("diff", "line %d: the combined diff of a merge cannot be read; compare with one parent", i+1)
	}
	addPrefixes(lines)
	patches, _, err := gitdiff.Parse(strings.NewReader(strings.Join(lines, "")))
	if err != nil {
		return nil, badInput("diff", "%s", strings.TrimPrefix(err.Error(), "gitdiff: "))
	}
	patches = append(patches, binaryPatches(lines)...)
	if i := slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" }); i >= 0 && len(patches) == 0 {
		return nil, badInput("diff", "line %d: not a unified diff, which git diff and diff -u write", i+1)
	}
	return patches, nil
}

// binaryPatches reads the one line that diff -u writes for a binary file. The parser
// knows that line only under a header of git's.
func binaryPatches(lines []string) (patches []*gitdiff.File) {
	for _, line := range lines {
		if strings.HasPrefix(line, "diff --git ") {
			return nil
		}
		names, starts := strings.CutPrefix(strings.TrimSuffix(line, "\n"), "Binary files ")
		names, ends := strings.CutSuffix(names, " differ")
		parts := strings.Split(names, " and ")
		if !starts || !ends || len(parts) < 2 {
			continue
		}
		// The names are two copies of one path, so each has " and " as often as the other.
		from, to := strings.Join(parts[:len(parts)/2], " and "), strings.Join(parts[len(parts)/2:], " and ")
		p := &gitdiff.File{OldName: to, NewName: to, IsBinary: true, IsNew: from == "/dev/null"}
		if to == "/dev/null" {
			p.OldName, p.NewName, p.IsDelete = from, "", true
		}
		patches = append(patches, p)
	}
	return patches
}

// addPrefixes rewrites the headers of git diff --no-prefix, since the parser takes one
// folder off each of git's names.
func addPrefixes(lines []string) {
	prefixed := func(name string) string {
		if quoted, ok := strings.CutPrefix(name, `"`); ok {
			return `"a/` + quoted
		}
		return "a/" + name
	}
	for i, line := range lines {
		names, ok := strings.CutPrefix(strings.TrimSuffix(line, "\n"), "diff --git ")
		if !ok {
			continue
		}
		header := lines[i+1:]
		if end := slices.IndexFunc(header, func(l string) bool { return strings.HasPrefix(l, "@@") || strings.HasPrefix(l, "diff ") }); end >= 0 {
			header = header[:end]
		}
		from := names[:len(names)/2]
		to := from
		for _, l := range header {
			for _, verb := range []string{"rename", "copy"} {
				if name, ok := strings.CutPrefix(l, verb+" from "); ok {
					from = strings.TrimSuffix(name, "\n")
				} else if name, ok := strings.CutPrefix(l, verb+" to "); ok {
					to = strings.TrimSuffix(name, "\n")
				}
			}
		}
		if names != from+" "+to {
			continue
		}
		lines[i] = fmt.Sprintf("diff --git %s %s\n", prefixed(from), prefixed(to))
		for j, l := range header {
			if (strings.HasPrefix(l, "--- ") || strings.HasPrefix(l, "+++ ")) && !strings.HasPrefix(l[4:], "/dev/null") {
				header[j] = l[:4] + prefixed(l[4:])
			}
		}
	}
}

// prefixLength returns how many folders to take off the diff's names, as patch -p does:
// the number with which most are files of the workspace.
func prefixLength(s *index.Snapshot, patches []*gitdiff.File) int {
	// Git's own names have lost their prefix already. Only it gives a mode or an id.
	if len(patches) == 0 || patches[0].OldMode != 0 || patches[0].NewMode != 0 || patches[0].OldOIDPrefix != "" || patches[0].IsRename {
		return 0
	}
	skipped := map[string]bool{}
	for _, skip := range s.Skipped() {
		skipped[skip.Path] = true
	}
	best, most := 0, 0
	const deepest = 16 // of the folder that holds the workspace, in an absolute name
	for strip := range deepest {
		found := 0
		for _, p := range patches[:min(len(patches), MaxFiles)] {
			for _, name := range []string{p.OldName, p.NewName} {
				name = trimFolders(name, strip)
				if _, ok := s.Lookup(name); ok || skipped[name] {
					found++
				}
			}
		}
		if found > most {
			best, most = strip, found
		}
	}
	if most == 0 && strings.HasPrefix(patches[0].NewName, "b/") && !s.HasDir("b") {
		return 1
	}
	return best
}

func trimFolders(name string, count int) string {
	for range count {
		if _, rest, ok := strings.Cut(name, "/"); ok {
			name = rest
		}
	}
	return strings.TrimPrefix(name, "./")
}

// patched returns what the patches of one file do to it.
func patched(s *index.Snapshot, name string, patches []*gitdiff.File) File {
	first, last := patches[0], patches[len(patches)-1]
	f := File{Path: name, OldPath: cmp.Or(first.OldName, name)}
	text, unread := current(s, name)
	old, unreadOld := current(s, f.OldPath)
	if first.IsNew {
		old = []byte{}
	}
	if last.IsDelete {
		text = []byte{}
	}
	before, undone, farBack := replay(text, patches, true)
	after, done, farForth := replay(old, patches, false)
	switch {
	case slices.ContainsFunc(patches, func(p *gitdiff.File) bool { return p.IsBinary }):
		f.Before, f.After, f.Unread = []byte{}, []byte{}, string(files.Binary)
	case first.IsNew && done:
		f.After = after
	case last.IsDelete && undone:
		f.Before = before
	case undone && (!done || farBack <= farForth):
		f.Before, f.After = before, text
	case done:
		f.Before, f.After = old, after
	default:
		f.Before, f.After, f.Unread = []byte{}, []byte{}, cmp.Or(unread, unreadOld, "the diff does not fit the file")
	}
	if first.IsNew || first.IsCopy {
		f.Before, f.OldPath = nil, name
	}
	if last.IsDelete {
		f.After = nil
	}
	return f
}

// replay applies patches to text, or undoes them. A hunk may lie elsewhere than it says,
// as when other edits have moved it; distance is by how many lines in all. Of a text
// that fits both ways, the side that matches more lines is the nearer.
func replay(text []byte, patches []*gitdiff.File, undo bool) (result []byte, ok bool, distance float64) {
	if text == nil {
		return nil, false, 0
	}
	if undo {
		patches = slices.Clone(patches)
		slices.Reverse(patches)
	}
	lines, matched := splitLines(text), 0
	for _, p := range patches {
		var next []string
		at := 0
		for _, hunk := range p.TextFragments {
			from, to, position := side(hunk, gitdiff.OpDelete), side(hunk, gitdiff.OpAdd), hunk.OldPosition
			if undo {
				from, to, position = to, from, hunk.NewPosition
			}
			if len(from) > 0 {
				position-- // an empty side gives the line before it, and any other its first
			}
			stated := int(min(max(position, 0), int64(len(lines))))
			start, found := locate(lines, from, at, stated)
			if !found {
				return nil, false, 0
			}
			next = append(append(next, lines[at:start]...), to...)
			at, matched = start+len(from), matched+len(from)
			distance += float64(max(start-stated, stated-start))
		}
		lines = append(next, lines[at:]...)
	}
	return present([]byte(strings.Join(lines, ""))), true, distance + 1/float64(matched+1)
}

// side returns the lines that a hunk has before it is applied, or after.
func side(hunk *gitdiff.TextFragment, op gitdiff.LineOp) []string {
	var lines []string
	for _, line := range hunk.Lines {
		if line.Op == op || line.Op == gitdiff.OpContext {
			lines = append(lines, line.Line)
		}
	}
	return lines
}

// locate returns where lines has part, as near to stated as can be and not before first.
func locate(lines, part []string, first, stated int) (start int, found bool) {
	same := func(a, b string) bool { return strings.TrimRight(a, "\r\n") == strings.TrimRight(b, "\r\n") }
	for away := 0; stated-away >= first || stated+away+len(part) <= len(lines); away++ {
		for _, start := range [...]int{stated - away, stated + away} {
			if start >= first && start+len(part) <= len(lines) && slices.EqualFunc(lines[start:start+len(part)], part, same) {
				return start, true
			}
		}
	}
	return 0, false
}

func splitLines(text []byte) []string { return slices.Collect(strings.Lines(string(text))) }
