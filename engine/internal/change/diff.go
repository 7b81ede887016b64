package change

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"sextant/index"
	"sextant/index/files"
)

// FromDiff returns the change that a unified diff describes. For each file, it works whether
// or not the diff has already been applied to the workspace. The diff may be a series of
// commits, with the oldest or the newest first.
func FromDiff(ctx context.Context, s *index.Snapshot, diff []byte, filter Filter) (*Change, error) {
	patches, err := parseDiff(diff)
	if err != nil {
		return nil, err
	}
	c := new(Change)
	if err := c.placeNames(s, patches); err != nil {
		return nil, err
	}
	if !files.IsUTF16(diff) { // or else a shell has decoded it all
		repo{ctx: ctx, s: s}.decodeLines(patches)
	}
	// "git log" starts with the newest commit, unless it is told otherwise.
	if isLog := bytes.HasPrefix(withoutColours(diff[:min(len(diff), 64)]), []byte("commit ")); isLog {
		slices.Reverse(patches)
	}
	changed, misfits := patchedFiles(s, patches, filter)
	if misfits > 0 {
		slices.Reverse(patches)
		if other, fewer := patchedFiles(s, patches, filter); fewer < misfits {
			changed = other
		}
	}
	for _, f := range changed {
		if err := c.add(f); err != nil {
			return nil, err
		}
	}
	return c.finish(s, filter)
}

// decodeLines turns the lines of each patch into UTF-8. A diff has them as their file does, or
// as git stores it if it names git's ids. So one diff may hold several encodings.
func (r repo) decodeLines(patches []*gitdiff.File) {
	for _, p := range patches {
		name, formatsOf := cmp.Or(p.NewName, p.OldName), func([]byte) files.Formats { return r.s.Formats() }
		if p.OldOIDPrefix != "" {
			formatsOf = r.storedFormats(name)
		}
		for _, hunk := range p.TextFragments {
			for i, line := range hunk.Lines {
				raw := []byte(strings.ReplaceAll(line.Line, loneCR, "\n"))
				hunk.Lines[i].Line = string(formatsOf(raw).DecodePart(name, raw))
			}
		}
	}
}

// doesNotFit is the File.Unread of a file that has neither side of its patches.
const doesNotFit = "the diff does not fit the file"

// patchedFiles returns what patches do if the oldest is first, and counts the files that they
// do not fit.
func patchedFiles(s *index.Snapshot, patches []*gitdiff.File, filter Filter) (changed []File, misfits int) {
	// Each file's patches form a chain, which follows the file when it is renamed.
	var chains [][]*gitdiff.File
	chainAt := map[string]int{}
	for _, p := range patches {
		i, ok := chainAt[p.OldName]
		if !ok || p.IsCopy {
			i, chains = len(chains), append(chains, nil)
		} else {
			delete(chainAt, p.OldName)
		}
		chains[i], chainAt[p.NewName] = append(chains[i], p), i
	}
	for _, chain := range chains {
		if !filter.takes(chain[0].OldName, chain[len(chain)-1].NewName) {
			continue
		}
		f := patched(s, chain)
		if f.Unread == doesNotFit {
			misfits++
		}
		if f.Before != nil || f.After != nil { // or else the series made the file and removed it
			changed = append(changed, f)
		}
	}
	return changed, misfits
}

// patched returns what the patches of one file do to it.
func patched(s *index.Snapshot, patches []*gitdiff.File) File {
	first, last := patches[0], patches[len(patches)-1]
	f := File{Path: last.NewName, OldPath: first.OldName}
	text, unread := patchable(s, f.Path)
	old, unreadOld := patchable(s, f.OldPath)
	if first.IsNew {
		old = []byte{}
	}
	if last.IsDelete {
		text = []byte{}
	}
	before, undone, farBack := replay(text, patches, true)
	after, done, farForth := replay(old, patches, false)
	switch f.Unread = whyUnread(patches); {
	case f.Unread != "":
	case first.IsNew && done:
		f.After = after
	case last.IsDelete && undone:
		f.Before = before
	case undone && (!done || farBack <= farForth):
		f.Before, f.After = before, text
	case done:
		f.Before, f.After = old, after
	default:
		f.Unread = cmp.Or(unread, unreadOld, doesNotFit)
	}
	f.Before, unreadOld = decode(s.Formats().ForUTF8(), f.OldPath, f.Before)
	f.After, unread = decode(s.Formats().ForUTF8(), f.Path, f.After)
	f.Unread = cmp.Or(f.Unread, unreadOld, unread)
	if first.IsNew || first.IsCopy {
		f.Before, f.OldPath = nil, f.Path
	}
	if last.IsDelete {
		f.After, f.Path = nil, f.OldPath
	}
	return f
}

// whyUnread returns File.Unread for patches that are not about a file's text.
func whyUnread(patches []*gitdiff.File) string {
	const gitLink, gitSubmodule = 0o120000, 0o160000
	for _, p := range patches {
		switch mode := cmp.Or(p.NewMode, p.OldMode); {
		case p.IsBinary:
			return string(files.Binary)
		case mode == gitLink:
			return string(files.Symlink)
		case mode == gitSubmodule:
			return "a submodule"
		}
	}
	return ""
}

// patchable returns a file's text as a diff shows it, or nil if there is no such file. Unlike
// the text that is indexed, it still has what programs have stored, such as a notebook's outputs.
func patchable(s *index.Snapshot, path string) (text []byte, unread string) {
	if f, ok := s.Lookup(path); ok && s.Language(f).HoldsOutputs() && !slices.Contains(s.Unsaved(), path) {
		if raw, reason := s.Saved(path); reason == "" {
			if text, err := s.Formats().DecodeWhole(path, raw); err == nil {
				return present(text.Bytes), ""
			}
		}
	}
	return current(s, path)
}
