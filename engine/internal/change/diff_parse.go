package change

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"sextant/index/files"
)

// MaxDiffSize is the length in bytes of the longest diff that is read.
const MaxDiffSize = 64 << 20

// loneCR stands for a carriage return in the middle of one of a diff's lines. It ends a line
// of the decoded file, but must not end one of the diff. It is a Unicode noncharacter.
const loneCR = "\uFDD0"

// parseDiff returns the patches of a diff, in the order in which they are written.
func parseDiff(raw []byte) ([]*gitdiff.File, error) {
	const remedy = `make it again with "git diff" or "diff -u", and pass it on unedited`
	if len(raw) > MaxDiffSize {
		return nil, badInput("diff", "the diff is larger than %d MiB: make one of fewer files", MaxDiffSize>>20)
	}
	decoded, err := files.Decode(raw)
	if err != nil {
		return nil, badInput("diff", "line 1: not a diff, but binary data; %s", remedy)
	}
	text := withoutColours(decoded.Bytes)
	if !files.IsUTF16(raw) { // which PowerShell writes; in any other diff, each file keeps its own encoding
		text = withoutColours(bytes.TrimPrefix(raw, []byte("\ufeff")))
		text = bytes.ReplaceAll(withoutCR(withoutCR(text)), []byte("\r"), []byte(loneCR)) // twice, for a CRLF file in a CRLF diff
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
		return nil, badInput("diff", "%s; %s", strings.TrimPrefix(err.Error(), "gitdiff: "), remedy)
	}
	patches = append(patches, binaryPatches(lines)...)
	if i := slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" }); i >= 0 && len(patches) == 0 {
		return nil, badInput("diff", "line %d: not a unified diff, which git diff and diff -u write", i+1)
	}
	return patches, nil
}

// withoutColours takes out what "git diff --color" adds. No line of a plain diff starts with
// an escape, so a file that holds such codes keeps them there.
func withoutColours(diff []byte) []byte {
	if !bytes.HasPrefix(diff, []byte("\x1b[")) && !bytes.Contains(diff, []byte("\n\x1b[")) {
		return diff
	}
	return regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAll(diff, nil)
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
