package files

import (
	"context"
	"path/filepath"
	"strings"
)

// The reasons for a file that [List] leaves out.
const (
	Ignored  Reason = "ignored by git"
	Excluded Reason = "matched by files.exclude"
	ToolMade Reason = "in a folder that a tool writes"
)

// Unlisted takes paths that a listing lacks, and returns the reason for each that is a file on
// disk. A file that is only too new to be in the listing is left out.
func Unlisted(ctx context.Context, root Root, exclude, paths []string) (skips []Skip) {
	var filter *Filter // made only if it is needed, since it starts git
	for _, file := range paths {
		if root.Dir == "" || !filepath.IsLocal(file) {
			continue
		}
		if _, reason := Stat(root, file, NoSizeLimit); reason != "" || behindLink(root, file) {
			continue
		}
		if filter == nil {
			filter = NewFilter(ctx, root, nil)
		}
		switch {
		case MatchAny(exclude, file):
			skips = append(skips, Skip{file, Excluded})
		case isInToolOutput(root, file):
			skips = append(skips, Skip{file, ToolMade})
		case !filter.AdmitsFile(file):
			skips = append(skips, Skip{file, Ignored})
		}
	}
	return skips
}

func isInToolOutput(root Root, file string) bool {
	for i, c := range file {
		if c == '/' && IsToolOutput(root, file[:i]) {
			return true
		}
	}
	return false
}

// Endings returns a path and each shorter end of it that still has a folder. A path from
// another machine has one of them in common with ours.
func Endings(file string) []string {
	endings := []string{strings.TrimPrefix(file, "/")}
	for {
		_, rest, _ := strings.Cut(endings[len(endings)-1], "/")
		if !strings.Contains(rest, "/") {
			return endings
		}
		endings = append(endings, rest)
	}
}
