package sparse

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"
)

// A ripgrep rules out the files that hold no keyword, much faster than they
// could be read here. It never decides that a file matches, and it is told
// which files to read, so its own ideas of case, encodings and ignore files
// cannot change a result.
type ripgrep struct {
	program, dir string
	patterns     string
}

// newRipgrep returns nil if there is no program, or if it could miss a keyword.
func newRipgrep(program, dir string, keywords []string) *ripgrep {
	var patterns []string
	for _, keyword := range keywords {
		patterns = append(patterns, safePart(keyword))
	}
	if program == "" || slices.Contains(patterns, "") {
		return nil
	}
	return &ripgrep{program, dir, strings.Join(patterns, "\n")}
}

// safePart returns the longest part of keyword that is the same in a file's bytes as in its
// decoded text, and that fits on one line of ripgrep's patterns.
func safePart(keyword string) (longest string) {
	for part := range strings.FieldsFuncSeq(keyword, func(r rune) bool {
		return unicode.IsControl(r) || r == unicode.ReplacementChar
	}) {
		if len(part) > len(longest) {
			longest = part
		}
	}
	return longest
}

// filter returns the set of those paths that may hold a keyword.
func (rg *ripgrep) filter(ctx context.Context, paths []string) (map[string]bool, error) {
	if len(paths) == 0 {
		return nil, nil // given none, ripgrep would search the whole folder
	}
	args := []string{
		"--no-config", "--fixed-strings", "--ignore-case", "--text", "--no-mmap", "--threads=1",
		"--files-with-matches", "--null", "--file=-", "--",
	}
	for _, path := range paths {
		args = append(args, "./"+path) // a file called "-" is not standard input
	}
	cmd := exec.CommandContext(ctx, rg.program, args...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stdin, cmd.Stderr = rg.dir, strings.NewReader(rg.patterns), &stderr
	cmd.WaitDelay = 100 * time.Millisecond
	out, err := cmd.Output()
	if noMatch := cmd.ProcessState.ExitCode() == 1 && stderr.Len() == 0; err != nil && !noMatch {
		message, _, _ := strings.Cut(stderr.String(), "\n")
		return nil, fmt.Errorf("%w: %s", err, message)
	}
	found := make(map[string]bool)
	for path := range strings.SplitSeq(string(out), "\x00") {
		found[strings.TrimPrefix(filepath.ToSlash(path), "./")] = true
	}
	return found, nil
}
