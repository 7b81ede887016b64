package steer

import (
	"context"
	"maps"
	"slices"
	"sort"
	"strings"

	"sextant/index"
	"sextant/index/files"
)

// A commit is an id, and the files that it changed which still exist.
type commit struct {
	id    string
	paths []string
}

func (c commit) shortID() string { return c.id[:min(len(c.id), 8)] }

// looksLikeRevision reports whether a text is likelier to be a commit than a name.
func looksLikeRevision(text string) bool {
	isID := len(text) >= 7 && strings.Trim(text, "0123456789abcdef") == ""
	return isID || text == "HEAD" || strings.ContainsAny(text, "~^/") || strings.Contains(text, "@{")
}

// commitAt returns the commit that a revision names.
func (w Workspace) commitAt(ctx context.Context, revision string) (commit, bool) {
	// Git would take the first for an option, and the second for the commits to leave out.
	if !w.Root.Git || strings.HasPrefix(revision, "-") || strings.HasPrefix(revision, "^") {
		return commit{}, false
	}
	out, err := index.Git(ctx, w.Root.Dir, "rev-parse", "--verify", "--quiet", revision+"^{commit}")
	if err != nil {
		return commit{}, false
	}
	id := strings.TrimSpace(string(out))
	if h := w.history(); h != nil {
		if n, ok := h.Find(id); ok {
			return w.commitNumbered(n), true // the history knows the files' later names
		}
	}
	out, err = index.Git(ctx, w.Root.Dir, "log", "-1", "--first-parent", "-m", "--format=", "--name-only", "--no-renames", "-z", id, "--")
	changed := strings.Split(string(out), "\x00")
	slices.Sort(changed)
	return commit{id, w.where(func(file string) bool {
		_, found := slices.BinarySearch(changed, file)
		return found
	})}, err == nil
}

func (w Workspace) history() *index.History {
	if w.snapshot == nil {
		return nil
	}
	return w.snapshot.History()
}

func (w Workspace) commitNumbered(n int) (c commit) {
	c.id, _ = w.history().Describe(n)
	for file := range w.history().Changed(n) {
		if _, indexed := w.snapshot.Lookup(file); indexed {
			c.paths = append(c.paths, file)
		}
	}
	return c
}

// commitsOf returns the numbers of the commits that changed a file, newest first.
func (w Workspace) commitsOf(file string) []int {
	f, _ := w.snapshot.Lookup(file)
	return w.snapshot.Changes(f).Commits
}

// maxAddition is how many files a commit may change and still be one piece of work.
const maxAddition = 30

// addition returns a commit that has added a precedent, or none if it did much else too. The
// first commit of a project, or of a shallow clone, seems to add everything.
func (w Workspace) addition(n int) commit {
	if n < 0 || n == w.history().Len()-1 {
		return commit{}
	}
	if _, changed := w.history().Size(n); changed > maxAddition {
		return commit{}
	}
	return w.commitNumbered(n)
}

// additionOfFiles returns the commit that added the oldest of some files.
func (w Workspace) additionOfFiles(ctx context.Context, paths []string) commit {
	h := w.history()
	if h == nil {
		return commit{}
	}
	oldest, first := -1, ""
	for _, file := range paths {
		if commits := w.commitsOf(file); len(commits) > 0 && commits[len(commits)-1] > oldest {
			oldest, first = commits[len(commits)-1], file
		}
	}
	c := w.addition(oldest)
	if c.id != "" && !h.Complete {
		if _, err := index.Git(ctx, w.Root.Dir, "cat-file", "-e", c.id+"^:"+first); err == nil {
			return commit{} // the file is older than the history
		}
	}
	return c
}

// additionOfName returns the first commit after which one of some files spelled a name. It
// bisects the versions of each file, which is far quicker than having git search every diff.
func (w Workspace) additionOfName(ctx context.Context, n name, spellers map[string]tie) commit {
	const maxSearched = 6
	h := w.history()
	if h == nil {
		return commit{}
	}
	paths := slices.DeleteFunc(slices.Sorted(maps.Keys(spellers)), func(file string) bool {
		return w.Role(file) != files.Source || strings.ContainsAny(file, "\r\n") // git reads one request a line
	})
	blobs := index.NewBlobs(w.Root.Dir)
	defer func() { _ = blobs.Close() }() // it has only read
	oldest, isKnown := -1, false
	for _, file := range paths[:min(len(paths), maxSearched)] {
		commits := w.commitsOf(file)
		commits = commits[sort.SearchInts(commits, oldest):]
		unread := -1 // the newest version that is under another name, or that the clone lacks
		lacking := sort.Search(len(commits), func(i int) bool {
			id, _ := h.Describe(commits[i])
			text, err := blobs.Read(ctx, id+":"+file)
			if err != nil {
				unread = i
			}
			line, _ := n.find(text)
			return line == 0
		})
		if lacking > 0 {
			oldest, isKnown = commits[lacking-1], lacking != unread && (lacking < len(commits) || h.Complete)
		}
	}
	if !isKnown {
		return commit{}
	}
	return w.addition(oldest)
}
