package change

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"

	"sextant/index"
	"sextant/index/files"
)

// Uncommitted returns all that differs from HEAD, new files and unsaved edits included.
// Given a base, it starts from where that revision and HEAD parted. Outside git, only
// unsaved edits count.
func Uncommitted(ctx context.Context, s *index.Snapshot, base string, filter Filter) (*Change, error) {
	r := newReader(ctx, s)
	defer r.close()
	var entries []entry
	if s.Root().Git || base != "" {
		head, err := r.top.head("base")
		if err != nil {
			return nil, err
		}
		start := head
		if base != "" {
			if start, err = r.top.mergeBase(base); err != nil {
				return nil, err
			}
		}
		if entries, err = r.top.workTreeEntries(start, head); err != nil {
			return nil, r.top.explainUnreadBase(base, start, err)
		}
	}
	listed := map[string]bool{}
	for _, e := range entries {
		listed[e.path] = true
		if filter.takes(e.path, e.oldPath) {
			if err := r.addFromWorkTree(e); err != nil {
				return nil, err
			}
		}
	}
	for _, name := range s.Unsaved() {
		if !listed[name] && filter.takes(name) {
			before, unreadBefore := saved(s, name)
			after, unreadAfter := current(s, name)
			if err := r.add(File{name, name, before, after, cmp.Or(unreadBefore, unreadAfter)}); err != nil {
				return nil, err
			}
		}
	}
	r.pairMoves()
	return r.done(filter)
}

// Staged returns what the next commit would hold.
func Staged(ctx context.Context, s *index.Snapshot, filter Filter) (*Change, error) {
	r := newReader(ctx, s)
	defer r.close()
	head, err := r.top.head("staged")
	if err != nil {
		return nil, err
	}
	staged, err := r.top.stagedEntries(head)
	if err != nil {
		return nil, err
	}
	for _, e := range staged {
		if filter.takes(e.path, e.oldPath) {
			if err := r.add(r.stagedFile(e)); err != nil {
				return nil, err
			}
		}
	}
	if len(r.Files) > 0 {
		uncommitted, err := r.top.workTreeEntries(head, head)
		if err != nil {
			return nil, err
		}
		r.noteUnstaged(uncommitted, staged)
	}
	return r.done(filter)
}

// A reader builds a Change from git's entries, by reading the texts that they stand for.
type reader struct {
	*Change
	top repo
	s   *index.Snapshot
	// blobs has a reader for the repository, and for each submodule, that has been needed.
	blobs map[string]*index.Blobs
}

func newReader(ctx context.Context, s *index.Snapshot) *reader {
	return &reader{new(Change), repo{ctx: ctx, s: s}, s, map[string]*index.Blobs{}}
}

func (r *reader) close() {
	for _, blobs := range r.blobs {
		_ = blobs.Close() // all that was asked for has been read
	}
}

func (r *reader) done(filter Filter) (*Change, error) {
	if len(r.Files) > 0 {
		if n := r.top.countLeftOut(); n > 0 {
			r.warn(fmt.Sprintf("this sparse checkout leaves out %d of the repository's files, and uses in those are not seen", n))
		}
	}
	if err := r.top.ctx.Err(); err != nil {
		return nil, err
	}
	return r.finish(r.s, filter)
}

// notFetched is the File.Unread of a text that git knows only by its id.
const notFetched = "its text is not in this clone"

// blob returns the bytes that an id of e stands for, or nil for no id.
func (r *reader) blob(e entry, id string) (raw []byte, ok bool) {
	if id == "" {
		return nil, true
	}
	if r.blobs[e.repo] == nil {
		r.blobs[e.repo] = index.NewBlobs(r.s.Root().Abs(e.repo))
	}
	raw, err := r.blobs[e.repo].Read(r.top.ctx, id)
	return raw, err == nil
}

// text returns the text of a file with an id of e, or nil for no id.
func (r *reader) text(e entry, name, id string) (text []byte, unread string) {
	switch raw, ok := r.blob(e, id); {
	case !ok:
		r.warn(`git lacks the text of some files, as a partial clone does, and Sextant fetches nothing: run "git diff" on the same change once, which fetches them`)
		return []byte{}, notFetched
	case raw == nil:
		return nil, ""
	default:
		return decode(repo{r.top.ctx, r.s, e.repo}.storedFormats(name)(raw), name, raw)
	}
}

func (r *reader) stagedFile(e entry) File {
	if e.unread != "" {
		return e.nameOnly()
	}
	before, unreadBefore := r.text(e, e.oldPath, e.oldID)
	after, unreadAfter := r.text(e, e.path, e.id)
	return File{e.path, e.oldPath, before, after, cmp.Or(unreadBefore, unreadAfter)}
}

// addFromWorkTree adds the file of an entry, with its new text from the snapshot.
func (r *reader) addFromWorkTree(e entry) error {
	if e.unread != "" {
		return r.add(e.nameOnly())
	}
	before, unreadBefore := r.text(e, e.oldPath, e.oldID)
	after, unreadAfter := current(r.s, e.path)
	if after == nil { // if git has an id for it even so, a sparse checkout has left it out
		after, unreadAfter = r.text(e, e.path, e.id)
	}
	if unreadBefore == string(files.Binary) && e.path == e.oldPath {
		old, _ := r.blob(e, e.oldID)
		if raw, _ := r.s.Saved(e.path); bytes.Equal(old, raw) {
			return nil // only its times have changed
		}
	}
	return r.add(File{e.path, e.oldPath, before, after, cmp.Or(unreadBefore, unreadAfter)})
}

// noteUnstaged works out where the next commit differs from the snapshot. That commit has
// the staged files as they are staged, and all others as HEAD has them.
func (r *reader) noteUnstaged(uncommitted, staged []entry) {
	type stored struct {
		entry
		id string
	}
	next := map[string]stored{}
	for _, e := range uncommitted {
		next[e.path] = stored{entry: e}
	}
	for _, e := range uncommitted {
		next[e.oldPath] = stored{e, e.oldID}
	}
	for _, e := range staged {
		next[e.oldPath] = stored{entry: e}
	}
	for _, e := range staged {
		next[e.path] = stored{e, e.id}
	}
	r.unstaged = map[string][]byte{}
	for _, name := range r.s.Unsaved() {
		if text, unread := saved(r.s, name); unread == "" {
			r.unstaged[name] = text
		}
	}
	for name, file := range next {
		now, unread := current(r.s, name)
		if _, indexed := r.s.Lookup(name); file.unread != "" || unread != "" || !indexed && now != nil {
			continue // it is in conflict, or is of a kind that is not indexed
		}
		if text, unread := r.text(file.entry, name, file.id); unread == "" && !sameText(text, now) {
			r.unstaged[name] = text
		} else {
			delete(r.unstaged, name)
		}
	}
}

// pairMoves joins each removed file with a new one of the same text, or else of the same
// name. Git sees a move only once it is staged.
func (c *Change) pairMoves() {
	byText := func(_ string, text []byte) string { return string(withoutCR(text)) }
	byName := func(name string, _ []byte) string { return path.Base(name) }
	for _, key := range []func(string, []byte) string{byText, byName} {
		removed := map[string][]*File{}
		for i := range c.Files {
			if f := &c.Files[i]; f.Before != nil && f.After == nil && f.Unread == "" {
				k := key(f.Path, f.Before)
				removed[k] = append(removed[k], f)
			}
		}
		delete(removed, "") // empty files have nothing in common
		for i := 0; i < len(c.Files) && len(removed) > 0; i++ {
			if f := &c.Files[i]; f.Before == nil && f.After != nil && f.Unread == "" {
				if k := key(f.Path, f.After); len(removed[k]) > 0 {
					gone := removed[k][0]
					f.OldPath, f.Before, gone.Before, removed[k] = gone.Path, gone.Before, nil, removed[k][1:]
				}
			}
		}
	}
	c.Files = slices.DeleteFunc(c.Files, func(f File) bool { return f.Before == nil && f.After == nil })
}
