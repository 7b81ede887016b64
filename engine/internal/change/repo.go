package change

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"unicode/utf8"

	"sextant/index"
	"sextant/index/files"
)

// A repo is the workspace's repository or one of its submodules, during one request.
type repo struct {
	ctx context.Context
	s   *index.Snapshot
	// prefix is the path of its top folder in the workspace: "" or "dir/".
	prefix string
}

// git runs git in the repository, and returns what it printed without the last newline.
func (r repo) git(args ...string) (string, error) {
	out, err := index.Git(r.ctx, r.s.Root().Abs(r.prefix), args...)
	return strings.TrimSuffix(string(out), "\n"), err
}

// storedFormats returns a function that says how to read bytes of a file as git stores it. Git turns a file
// with the attribute working-tree-encoding into UTF-8, so what is not UTF-8 is from before it had that.
func (r repo) storedFormats(name string) func(raw []byte) files.Formats {
	formats, isConverted := r.s.Formats(), false
	if formats.EncodingName(name) != "" {
		// This fails outside git, where nothing is converted.
		out, err := r.git("check-attr", "working-tree-encoding", "--", strings.TrimPrefix(name, r.prefix))
		isConverted = err == nil && !strings.HasSuffix(out, ": unspecified") && !strings.HasSuffix(out, ": unset")
	}
	return func(raw []byte) files.Formats {
		if isConverted && utf8.Valid(raw) {
			return formats.ForUTF8()
		}
		return formats
	}
}

// saysNo reports whether git has answered that there is no such thing, and not failed.
func saysNo(err error) bool {
	exit, ok := errors.AsType[*exec.ExitError](err)
	return ok && exit.ExitCode() == 1
}

// head returns the id of HEAD or, before the first commit, of the empty tree. Field is the
// part of the request to blame if there is no repository.
func (r repo) head(field string) (string, error) {
	if !r.s.Root().Git {
		return "", badInput(field, "%s is not a git repository", r.s.Root().Dir)
	}
	id, err := r.git("rev-parse", "--verify", "--quiet", "HEAD")
	if !saysNo(err) {
		return id, err
	}
	// A damaged branch has no commit either, and must not be taken for a new one.
	if _, err := r.git("symbolic-ref", "HEAD"); err != nil {
		return "", fmt.Errorf("cannot read HEAD, so the change is not known; \"git fsck\" may tell why: %w", err)
	}
	return r.git("hash-object", "-t", "tree", "--stdin")
}

const deepen = `run "git fetch --unshallow", or have CI fetch all history`

// mergeBase returns the commit at which a revision and HEAD parted.
func (r repo) mergeBase(base string) (string, error) {
	if strings.Contains(base, "..") && !strings.Contains(base, ":/") && !strings.Contains(base, "^{/") {
		return "", badInput("base", "%q is a range: give only the revision that the change starts from", base)
	}
	if strings.HasPrefix(base, "-") || strings.HasPrefix(base, "^") {
		return "", r.unknownRevision(base)
	}
	// HEAD has been read by now, so a failure is about the revision, as for a branch with
	// no upstream.
	commit, err := r.git("rev-parse", "--verify", "--quiet", base+"^{commit}")
	if err != nil {
		return "", cmp.Or(r.ctx.Err(), r.unknownRevision(base))
	}
	start, err := r.git("merge-base", commit, "HEAD")
	switch {
	case err == nil || r.ctx.Err() != nil:
		return start, err
	case r.isShallow():
		return "", badInput("base", "%q and HEAD have no commit in common in this shallow clone: %s", base, deepen)
	case saysNo(err):
		return "", badInput("base", "%q and HEAD have no commit in common: give a revision that this branch has grown from", base)
	}
	return "", badInput("base", "cannot find where %q and HEAD parted; does this branch have a commit? (%v)", base, err)
}

// unknownRevision returns the error for a base that names no commit, with the likeliest remedy.
func (r repo) unknownRevision(base string) error {
	remedy := `check its spelling with "git branch --all", or fetch it`
	if remote, _ := r.git("for-each-ref", "--count=1", "--format=%(refname:short)", "refs/remotes/*/"+base); remote != "" {
		remedy = fmt.Sprintf("did you mean %s?", remote)
	} else if r.isShallow() {
		remedy = `this shallow clone may lack it: run "git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'", or have CI fetch all history`
	}
	return badInput("base", "unknown revision %q; %s", base, remedy)
}

func (r repo) isShallow() bool {
	answer, _ := r.git("rev-parse", "--is-shallow-repository")
	return answer == "true"
}

// explainUnreadBase returns err, the failure of a comparison with start, unless the cause is
// that the clone lacks the list of that commit's files.
func (r repo) explainUnreadBase(base, start string, err error) error {
	if _, unlisted := r.listTree(start); base == "" || unlisted == nil || r.ctx.Err() != nil {
		return err
	}
	return badInput("base", `this clone lacks the files of %.12s, where %q and HEAD parted, and Sextant fetches nothing: run "git diff %.12s" once, which fetches them`, start, base, start)
}

// countLeftOut returns how many tracked files a sparse checkout leaves out.
func (r repo) countLeftOut() (count int) {
	if !r.s.Root().MayBeSparse() {
		return 0
	}
	out, _ := r.git("ls-files", "-t", "-z") // git has just answered a harder question
	for line := range strings.SplitSeq(out, "\x00") {
		if name, skipped := strings.CutPrefix(line, "S "); skipped {
			if _, indexed := r.s.Lookup(name); !indexed {
				count++
			}
		}
	}
	return count
}

// A tree is what is known of the contents of a commit. Its paths are those of the workspace.
type tree struct {
	// has reports whether the commit has a file, or a submodule above it.
	has        func(path string) bool
	submodules []string
}

// listTree asks git for the contents of a commit.
func (r repo) listTree(commit string) (tree, error) {
	out, err := r.git("ls-tree", "-r", "-z", commit)
	var t tree
	paths := map[string]bool{}
	for line := range strings.SplitSeq(out, "\x00") {
		if info, name, ok := strings.Cut(line, "\t"); ok {
			paths[r.prefix+name] = true
			if strings.HasPrefix(info, submoduleMode) {
				t.submodules = append(t.submodules, r.prefix+name)
			}
		}
	}
	t.has = func(path string) bool { return paths[path] || inAny(t.submodules, path) }
	return t, err
}
