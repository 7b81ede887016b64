package change

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"sextant/index"
	"sextant/index/files"
)

// The modes that git gives to entries.
const (
	fileMode      = "100644" // or "100755", if it is executable
	absentMode    = "000000"
	linkMode      = "120000"
	submoduleMode = "160000"
)

// An entry is a file or a submodule that git says may have changed.
type entry struct {
	repo          string // the prefix of the repository that has its blobs
	path, oldPath string // in the workspace
	mode, oldMode string
	// id and oldID name a blob, or a submodule's commit. One is "" if there is no such
	// file, or if it is on disk and git has not read it.
	id, oldID string
	// unread is File.Unread, if it is known before any text is read.
	unread string
}

// nameOnly returns the file of an entry that cannot be read.
func (e entry) nameOnly() File {
	f := File{Path: e.path, OldPath: e.oldPath, Unread: e.unread}
	if e.oldMode != absentMode {
		f.Before = []byte{}
	}
	if e.mode != absentMode {
		f.After = []byte{}
	}
	return f
}

// listChanges runs a command of the diff family, such as diff-index, and reads its entries.
func (r repo) listChanges(git func(args ...string) (string, error), command string, args ...string) ([]entry, error) {
	out, err := git(slices.Concat([]string{command, "--raw", "-z", "--no-abbrev", "-M"}, args)...)
	if err != nil {
		// A partial clone lacks the texts to compare. Equal ones can still be told by their ids.
		if out, err = git(slices.Concat([]string{command, "--raw", "-z", "--no-abbrev", "-M100%"}, args)...); err != nil {
			return nil, err
		}
	}
	object := func(mode, id string) string {
		if mode == linkMode || strings.Trim(id, "0") == "" {
			return ""
		}
		return id
	}
	var entries []entry
	// Each record is ":OLDMODE MODE OLDID ID STATUS", a path and, for a move, another.
	for fields := strings.Split(out, "\x00"); len(fields) > 2; fields = fields[2:] {
		head := strings.Fields(strings.TrimPrefix(fields[0], ":"))
		if len(head) != 5 {
			return nil, fmt.Errorf("git: cannot read %q in a list of changes", fields[0])
		}
		e := entry{
			repo: r.prefix, path: r.prefix + fields[1], oldPath: r.prefix + fields[1],
			oldMode: head[0], mode: head[1], oldID: object(head[0], head[2]), id: object(head[1], head[3]),
		}
		status := head[4][0]
		if status == 'R' {
			e.path, fields = r.prefix+fields[2], fields[1:]
		}
		switch isFile := func(mode string) bool { return strings.HasPrefix(mode, "100") }; {
		case status == 'U': // git shows it as removed, since no one version of it is staged
			e.mode, e.unread = fileMode, "in conflict"
		case e.mode == submoduleMode || e.oldMode == submoduleMode:
			e.unread = "a submodule" // until it has been looked into
		case !isFile(e.mode) && !isFile(e.oldMode):
			continue
		case e.mode == linkMode:
			e.unread = string(files.Symlink)
		}
		entries = append(entries, e)
	}
	return entries, nil
}

// stagedEntries lists what differs between HEAD and the next commit.
func (r repo) stagedEntries(head string) ([]entry, error) {
	staged := func(args ...string) (string, error) {
		out, err := index.GitStaged(r.ctx, r.s.Root(), args...)
		return string(out), err
	}
	// A file that "git add -N" has only announced is not committed.
	entries, err := r.listChanges(staged, "diff-index", "--cached", "--ita-invisible-in-index", head, "--")
	if err != nil {
		return nil, err
	}
	var between func(sub repo, e entry) ([]entry, error)
	between = func(sub repo, e entry) ([]entry, error) {
		inner, err := sub.listChanges(sub.git, "diff-tree", "-r", e.oldID, e.id)
		return sub.openSubmodules(inner, between), err
	}
	entries = r.openSubmodules(entries, between)
	// Files whose folder has become a submodule may well be in that.
	var submodules []string
	for _, e := range entries {
		if e.mode == submoduleMode {
			submodules = append(submodules, e.path)
		}
	}
	for i, e := range entries {
		if e.unread == "" && inAny(submodules, e.path) {
			entries[i].unread = "now in a submodule"
		}
	}
	return entries, nil
}

// openSubmodules puts the files that have changed in a submodule in the place of its entry.
// The entry stays if the submodule is new, gone, moved or cannot be read.
func (r repo) openSubmodules(entries []entry, compare func(sub repo, e entry) ([]entry, error)) (opened []entry) {
	for _, e := range entries {
		if e.mode == submoduleMode && e.oldMode == submoduleMode && e.path == e.oldPath && e.oldID != "" {
			if !r.isCheckedOut(e.path) {
				e.unread = `a submodule that is not checked out: run "git submodule update --init"`
			} else if inner, err := compare(repo{r.ctx, r.s, e.path + "/"}, e); err != nil {
				e.unread = "a submodule that lacks the commits to compare: fetch its history"
			} else {
				opened = append(opened, inner...)
				continue
			}
		}
		opened = append(opened, e)
	}
	return opened
}

func (r repo) isCheckedOut(submodule string) bool {
	_, reason := files.Stat(r.s.Root(), submodule, files.NoSizeLimit)
	return reason == files.NotRegular && files.IsWorkTree(r.s.Root().Abs(submodule))
}

// workTreeEntries lists what differs between a commit and the disk, untracked files and
// those in submodules included. Head is the id of HEAD or, in a submodule, start again.
func (r repo) workTreeEntries(start, head string) (entries []entry, err error) {
	// The index's history tells what HEAD has, unless it could not be read or a watcher has
	// yet to notice a commit. The index then also knows which files may differ from HEAD.
	var known tree
	var doubted []string
	var onlyDoubted bool
	if h := r.s.History(); r.prefix == "" && h != nil && h.Head == head {
		known = tree{h.Has, h.Submodules()}
		doubted, onlyDoubted = r.s.UnlikeHead()
	} else if known, err = r.listTree(head); err != nil {
		return nil, err
	}

	// Git is asked about those files alone if it can be, since checking all of them would
	// take it as long as a whole search takes.
	if pathspecs, ok := r.pathspecs(doubted, known); !ok || !onlyDoubted || start != head {
		entries, err = r.listChanges(r.git, "diff-index", start, "--")
	} else if len(pathspecs) > 0 {
		entries, err = r.listChanges(r.git, "diff-index", append([]string{start, "--"}, pathspecs...)...)
	}
	if err != nil {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, r.isOnlyTouched)

	listed := map[string]bool{}
	var submodules []string
	for _, e := range entries {
		listed[e.path] = true
		if e.mode == submoduleMode {
			submodules = append(submodules, e.path)
		}
	}
	// Git is not allowed to look into a submodule by itself, so it lists only those that are
	// at another commit.
	for _, name := range known.submodules {
		if !listed[name] && r.isCheckedOut(name) {
			entries = append(entries, entry{repo: r.prefix, path: name, oldPath: name, mode: submoduleMode, oldMode: submoduleMode, oldID: "HEAD"})
		}
	}
	if onlyDoubted {
		doubted = slices.Concat(doubted, r.s.Unsaved())
	}
	for _, name := range r.regularFiles(doubted, onlyDoubted) {
		if !listed[name] && !known.has(name) && !inAny(submodules, name) {
			entries = append(entries, entry{repo: r.prefix, path: name, oldPath: name})
		}
	}
	return r.openSubmodules(entries, func(sub repo, e entry) ([]entry, error) { return sub.workTreeEntries(e.oldID, e.oldID) }), nil
}

// maxPathspecs is how many bytes of paths git is given, well within what Windows allows.
const maxPathspecs = 8000

// pathspecs returns arguments that narrow a comparison to some paths. It reports false if they
// would be too long, or would miss a new submodule, which git lists by its folder alone.
func (r repo) pathspecs(paths []string, known tree) (specs []string, ok bool) {
	size := 0
	for _, name := range paths {
		specs = append(specs, ":(literal)"+name)
		if size += len(specs[len(specs)-1]); size > maxPathspecs {
			return nil, false
		}
		if known.has(name) {
			continue
		}
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			if r.isCheckedOut(dir) {
				return nil, false
			}
		}
	}
	return specs, true
}

// isOnlyTouched reports whether the index knows that the file is as it was. Git lists
// every file whose times have changed, because Sextant forbids it to refresh its index.
func (r repo) isOnlyTouched(e entry) bool {
	f, ok := r.s.Lookup(e.path)
	if !ok || r.prefix != "" || e.path != e.oldPath || r.s.History() == nil || r.s.Changes(f).Uncommitted {
		return false
	}
	return strings.HasPrefix(e.oldID, fmt.Sprintf("%016x", r.s.History().File(e.path).Blob))
}

// regularFiles returns, in order, the regular files of the repository that the index has met.
// With narrow set, it leaves out the indexed files that are not in among. Finding the
// untracked files in this list saves git a walk through the tree.
func (r repo) regularFiles(among []string, narrow bool) (paths []string) {
	if narrow {
		for _, name := range among {
			if _, ok := r.s.Lookup(name); ok {
				paths = append(paths, name)
			}
		}
	} else {
		for _, f := range r.s.Under(r.prefix) {
			paths = append(paths, r.s.Path(f))
		}
	}
	for _, skip := range r.s.Skipped() {
		isRegular := skip.Reason == files.Binary || skip.Reason == files.TooLarge || skip.Reason == files.MinifiedText
		if isRegular && strings.HasPrefix(skip.Path, r.prefix) {
			paths = append(paths, skip.Path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func inAny(dirs []string, name string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool { return within(dir, name) })
}
