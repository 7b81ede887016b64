package change

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"sextant/index"
	"sextant/index/files"
)

// Uncommitted returns all that differs from HEAD, new files and unsaved edits included.
// Given a base, it starts from where that revision and HEAD parted. Outside git, only
// unsaved edits count.
func Uncommitted(ctx context.Context, s *index.Snapshot, base string, filter Filter) (*Change, error) {
	var entries []entry
	if s.Root().Git || base != "" {
		start, err := startingPoint(ctx, s, base)
		if err != nil {
			return nil, err
		}
		if entries, err = compareWorkTree(ctx, s, start); err != nil {
			return nil, err
		}
		entries = slices.DeleteFunc(entries, func(e entry) bool { return e.isOnlyTouched(s) })
	}
	listed := map[string]bool{}
	for _, e := range entries {
		listed[e.path] = true
	}
	for _, name := range untracked(s) {
		if !listed[name] {
			listed[name], entries = true, append(entries, entry{path: name, oldPath: name})
		}
	}
	c, err := read(ctx, s, entries, filter, false)
	if err != nil {
		return nil, err
	}
	for _, name := range s.Unsaved() {
		if !listed[name] && filter.takes(name) {
			before, unreadBefore := saved(s, name)
			after, unreadAfter := current(s, name)
			if err := c.add(File{name, name, before, after, cmp.Or(unreadBefore, unreadAfter)}); err != nil {
				return nil, err
			}
		}
	}
	c.pairMoves()
	return c.finish(s, filter)
}

// Staged returns what the next commit would hold.
func Staged(ctx context.Context, s *index.Snapshot, filter Filter) (*Change, error) {
	if !s.Root().Git {
		return nil, badInput("staged", "%s is not a git repository", s.Root().Dir)
	}
	start, err := startingPoint(ctx, s, "")
	if err != nil {
		return nil, err
	}
	entries, err := compareWith(ctx, s, "--cached", start, "--")
	if err != nil {
		return nil, err
	}
	c, err := read(ctx, s, entries, filter, true)
	if err != nil {
		return nil, err
	}
	return c.finish(s, filter)
}

// startingPoint returns the tree that a change starts from, as git names it.
func startingPoint(ctx context.Context, s *index.Snapshot, base string) (string, error) {
	git := func(args ...string) (string, error) {
		out, err := index.Git(ctx, s.Root().Dir, args...)
		return string(bytes.TrimSpace(out)), err
	}
	switch {
	case !s.Root().Git:
		return "", badInput("base", "%s is not a git repository", s.Root().Dir)
	case base == "" && s.History() != nil:
		return "HEAD", nil
	case base == "":
		if head, err := git("rev-parse", "--verify", "--quiet", "HEAD"); err == nil {
			return head, nil
		}
		return git("hash-object", "-t", "tree", "--stdin") // before the first commit, the empty tree
	}
	commit, err := git("rev-parse", "--verify", "--quiet", "--end-of-options", base+"^{commit}")
	if err != nil || strings.HasPrefix(commit, "^") {
		return "", cmp.Or(ctx.Err(), badInput("base", "unknown revision %q", base))
	}
	if commit, err = git("merge-base", commit, "HEAD"); err != nil {
		return "", cmp.Or(ctx.Err(), badInput("base", "%q and HEAD have no commit in common; a shallow clone may lack it", base))
	}
	return commit, nil
}

// An entry is a file that may have changed. An id is "" if git has no such blob.
type entry struct{ path, oldPath, id, oldID string }

// maxPathspecs is how many bytes of paths git is given, well within what Windows allows.
const maxPathspecs = 8000

// compareWorkTree is compareWith for the files on disk. The index mostly knows which of
// them may differ from HEAD, and looking at all the others would take git as long as a search.
func compareWorkTree(ctx context.Context, s *index.Snapshot, tree string) ([]entry, error) {
	whole := []string{tree, "--"}
	doubted, complete := s.UnlikeHead()
	if tree != "HEAD" || !complete || hasHeadMoved(ctx, s) {
		return compareWith(ctx, s, whole...)
	}
	narrowed, size := whole, 0
	for _, name := range doubted {
		narrowed = append(narrowed, ":(literal)"+name)
		if size += len(narrowed[len(narrowed)-1]); size > maxPathspecs {
			return compareWith(ctx, s, whole...)
		}
	}
	if size == 0 {
		return nil, nil
	}
	return compareWith(ctx, s, narrowed...)
}

// hasHeadMoved reports whether the snapshot's history may be behind, as it is until a
// watcher has noticed a commit or a reset.
func hasHeadMoved(ctx context.Context, s *index.Snapshot) bool {
	head, err := index.Git(ctx, s.Root().Dir, "rev-parse", "--verify", "--quiet", "HEAD")
	return err != nil || string(bytes.TrimSpace(head)) != s.History().Head
}

// compareWith lists the regular files that git finds to differ from a tree.
func compareWith(ctx context.Context, s *index.Snapshot, args ...string) ([]entry, error) {
	args = append([]string{"diff-index", "--raw", "-z", "--no-abbrev", "-M"}, args...)
	out, err := index.Git(ctx, s.Root().Dir, args...)
	if err != nil {
		return nil, err
	}
	blob := func(mode, id string) string {
		if !strings.HasPrefix(mode, "100") || strings.Trim(id, "0") == "" {
			return ""
		}
		return id
	}
	var entries []entry
	// Each record is ":OLDMODE MODE OLDID ID STATUS", a path and, for a move, another.
	for fields := strings.Split(string(out), "\x00"); len(fields) > 2; fields = fields[2:] {
		head := strings.Fields(strings.TrimPrefix(fields[0], ":"))
		if len(head) != 5 {
			return nil, fmt.Errorf("git: cannot read %q in a list of changes", fields[0])
		}
		e := entry{fields[1], fields[1], blob(head[1], head[3]), blob(head[0], head[2])}
		if head[4][0] == 'R' {
			e.path, fields = fields[2], fields[1:]
		}
		if strings.HasPrefix(head[0], "100") || strings.HasPrefix(head[1], "100") {
			entries = append(entries, e)
		}
	}
	return entries, nil
}

// isOnlyTouched reports whether the index knows that the file is as it was. Git lists
// every file whose times have changed, since it may not write down that it has looked.
func (e entry) isOnlyTouched(s *index.Snapshot) bool {
	f, ok := s.Lookup(e.path)
	if !ok || e.path != e.oldPath || s.History() == nil || s.Changes(f).Uncommitted {
		return false
	}
	return strings.HasPrefix(e.oldID, fmt.Sprintf("%016x", s.History().File(e.path).Blob))
}

// untracked returns, in order, the regular files that the index has met and HEAD lacks.
// It saves git a walk through the tree.
func untracked(s *index.Snapshot) []string {
	var paths []string
	add := func(path string) {
		if h := s.History(); s.Root().Git && (h == nil || !h.Has(path)) {
			paths = append(paths, path)
		}
	}
	if doubted, complete := s.UnlikeHead(); complete {
		for _, name := range slices.Concat(doubted, s.Unsaved()) {
			if _, ok := s.Lookup(name); ok {
				add(name)
			}
		}
	} else {
		for f := range s.Files() {
			add(s.Path(f))
		}
	}
	for _, skip := range s.Skipped() {
		if skip.Reason == files.Binary || skip.Reason == files.TooLarge || skip.Reason == files.MinifiedText {
			add(skip.Path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// read gets the texts of entries: the new ones from git if they are staged, and
// otherwise from the snapshot.
func read(ctx context.Context, s *index.Snapshot, entries []entry, filter Filter, staged bool) (_ *Change, err error) {
	c, blobs := new(Change), s.Blobs()
	defer func() { err = errors.Join(err, blobs.Close()) }()
	for _, e := range entries {
		if !filter.takes(e.path, e.oldPath) {
			continue
		}
		f := File{Path: e.path, OldPath: e.oldPath}
		var old, raw []byte
		if e.oldID != "" {
			if old, err = blobs.Read(ctx, e.oldID); err != nil {
				return nil, err
			}
			f.Before, f.Unread = decode(old)
		}
		var unread string
		switch {
		case !staged:
			f.After, unread = current(s, e.path)
			if f.Unread != "" {
				raw, _ = s.Saved(e.path)
			}
		case e.id != "":
			if raw, err = blobs.Read(ctx, e.id); err != nil {
				return nil, err
			}
			f.After, unread = decode(raw)
		}
		if f.Unread != "" && e.path == e.oldPath && bytes.Equal(old, raw) {
			continue
		}
		f.Unread = cmp.Or(f.Unread, unread)
		if err := c.add(f); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// pairMoves joins each removed file with a new one of the same text or the same name.
// Git sees a move only once it is staged.
func (c *Change) pairMoves() {
	for i := range c.Files {
		gone := &c.Files[i]
		if gone.After != nil || gone.Unread != "" {
			continue
		}
		if j := slices.IndexFunc(c.Files, func(f File) bool {
			return f.Before == nil && f.After != nil &&
				(len(f.After) > 0 && sameText(f.After, gone.Before) || path.Base(f.Path) == path.Base(gone.Path))
		}); j >= 0 {
			c.Files[j].OldPath, c.Files[j].Before, gone.Before = gone.Path, gone.Before, nil
		}
	}
	c.Files = slices.DeleteFunc(c.Files, func(f File) bool { return f.Before == nil && f.After == nil })
}
