package files

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"sextant/index/internal/git"
	"sextant/index/lang"
)

// MatchAny reports whether one of the configuration's globs matches the file
// or a folder above it. As in .gitignore, a glob with a slash before its end
// starts at the root, any other matches at every depth, and one that ends in
// a slash matches only folders.
func MatchAny(globs []string, file string) bool {
	for _, glob := range globs {
		if rest, ok := strings.CutPrefix(glob, "./"); ok {
			glob = "/" + rest
		}
		p := newPattern(glob)
		for name := file; name != "." && name != "/"; name = path.Dir(name) {
			if p.matches(name, name != file) {
				return true
			}
		}
	}
	return false
}

// A pattern is a glob with the anchoring rules of .gitignore.
type pattern struct {
	glob               string
	anchored, dirsOnly bool
}

func newPattern(text string) pattern {
	glob, dirsOnly := strings.CutSuffix(text, "/")
	if strings.HasSuffix(glob, "/**") {
		glob += "/*" // what is inside, not the folder itself
	}
	return pattern{strings.TrimPrefix(glob, "/"), strings.Contains(glob, "/"), dirsOnly}
}

func (p pattern) matches(name string, isDir bool) bool {
	if p.dirsOnly && !isDir {
		return false
	}
	if !p.anchored {
		name = name[strings.LastIndexByte(name, '/')+1:]
	}
	return doublestar.MatchUnvalidated(p.glob, name)
}

// A rule is a line of an ignore file.
type rule struct {
	pattern
	prefix  string // the folder that it applies to: "" or "dir/"
	negated bool
}

// ignoreRules stand in for git where git cannot be asked. The last rule that
// matches decides.
type ignoreRules []rule

// repositoryRules returns the rules that hold before any .gitignore is read,
// for the folder dir, whose path in the workspace is prefix.
func repositoryRules(dir, prefix string) ignoreRules {
	return rulesWith(defaultExcludesFile(), dir, prefix)
}

// configuredRules is repositoryRules for a work tree that git lists, where
// core.excludesFile takes the place of the user's ignore file.
func configuredRules(ctx context.Context, dir, prefix string) ignoreRules {
	// The setting is usually absent, which git reports as a failure.
	if name, err := git.Output(ctx, dir, "config", "--path", "core.excludesFile"); err == nil {
		return rulesWith(relativeTo(dir, string(name)), dir, prefix)
	}
	return repositoryRules(dir, prefix)
}

func defaultExcludesFile() string {
	if configHome := os.Getenv("XDG_CONFIG_HOME"); configHome != "" {
		return filepath.Join(configHome, "git", "ignore")
	} else if home, err := os.UserHomeDir(); err == nil {
		return filepath.Join(home, ".config", "git", "ignore")
	}
	return ""
}

func rulesWith(excludesFile, dir, prefix string) ignoreRules {
	rules := ignoreRules{}.with(prefix, readGitFile(excludesFile))
	if repository := gitDir(dir); repository != "" {
		rules = rules.with(prefix, readGitFile(filepath.Join(commonDir(repository), "info", "exclude")))
	}
	return rules
}

// enter adds the .gitignore of the folder prefix, which is "" or "dir/".
func (rules ignoreRules) enter(root Root, prefix string) ignoreRules {
	raw, _ := Read(root, prefix+".gitignore", maxGitFileSize)
	return rules.with(prefix, strings.TrimPrefix(string(raw), "\ufeff"))
}

// with adds the lines of an ignore file that applies to the folder prefix.
func (rules ignoreRules) with(prefix, ignoreFile string) ignoreRules {
	rules = slices.Clip(rules) // sibling folders share the parent's rules
	for line := range strings.Lines(ignoreFile) {
		line = strings.TrimRight(line, "\r\n")
		for strings.HasSuffix(line, " ") && !strings.HasSuffix(line, `\ `) {
			line = line[:len(line)-1]
		}
		if line == "" || line[0] == '#' {
			continue
		}
		line, negated := strings.CutPrefix(line, "!")
		if glob := fromGitSyntax.Replace(line); doublestar.ValidatePattern(glob) {
			rules = append(rules, rule{newPattern(glob), prefix, negated})
		}
	}
	return rules
}

// fromGitSyntax covers the differences between git's globs and doublestar's:
// git has named classes, and no alternatives in braces.
var fromGitSyntax = strings.NewReplacer(
	`\\`, `\\`, `\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`,
	"[:alnum:]", "a-zA-Z0-9", "[:alpha:]", "a-zA-Z", "[:digit:]", "0-9", "[:xdigit:]", "0-9a-fA-F",
	"[:lower:]", "a-z", "[:upper:]", "A-Z", "[:blank:]", " \t", "[:space:]", " \t\r\n",
)

func (rules ignoreRules) ignores(name string, isDir bool) bool {
	for _, r := range slices.Backward(rules) {
		if r.matches(name[len(r.prefix):], isDir) {
			return !r.negated
		}
	}
	return false
}

// toolFolders returns the folders that version control, package managers and other
// tools write. Their untracked files are left out even when no ignore file says so.
var toolFolders = sync.OnceValue(func() []string {
	return append([]string{".hg", ".svn", ".jj"}, lang.AllConventions().ToolFolders...)
})

// buildFolder is where Cargo, Maven and sbt write. It is also an ordinary word,
// so a folder of that name is output only at the root, or where a build
// tool has left its signs.
const buildFolder = "target"

// IsToolOutput reports whether the folder dir holds installed packages, caches
// or build output, so that it should be neither walked nor watched.
func IsToolOutput(root Root, dir string) bool {
	name := path.Base(dir)
	if name != buildFolder {
		return name == ".git" || slices.Contains(toolFolders(), name)
	}
	signs := []string{"CACHEDIR.TAG", "debug", "release", "classes"}
	for _, owner := range lang.AllConventions().TargetOwners {
		signs = append(signs, "../"+owner)
	}
	return dir == buildFolder || slices.ContainsFunc(signs, func(sign string) bool {
		return exists(root.Abs(dir + "/" + sign))
	})
}
