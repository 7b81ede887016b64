package index

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"

	"sextant/index/files"
	"sextant/index/internal/git"
	"sextant/index/internal/history"
)

// A Timeline indexes commits of a repository straight from git's objects, with
// no later history and no change to the work tree. Its cache keeps every commit
// that it has visited, so a second visit parses nothing. It is for measuring
// accuracy, and is not safe for concurrent use.
type Timeline struct {
	workspace *Workspace
	tree      *commitTree
}

// OpenTimeline returns the timeline of the repository at root.
func OpenTimeline(root files.Root, opts Options) *Timeline {
	w := Open(root, opts)
	w.cache.dir = filepath.Join(filepath.Dir(w.cache.dir), "commits-"+filepath.Base(w.cache.dir))
	w.cache.keepAll = true
	tree := &commitTree{dir: root.Dir, opts: w.opts}
	w.source = tree
	return &Timeline{w, tree}
}

// View is Workspace.View for the tree of a commit.
func (t *Timeline) View(ctx context.Context, commit string, read func(*Snapshot) error) error {
	if strings.HasPrefix(commit, "-") {
		return fmt.Errorf("%w: %s", history.ErrNoCommit, commit)
	}
	t.tree.commit = commit
	if _, err := t.workspace.Refresh(ctx); err != nil {
		return err
	}
	return t.workspace.View(ctx, read)
}

// Close releases the cache and git.
func (t *Timeline) Close() error { return errors.Join(t.workspace.Close(), t.tree.close()) }

// Git returns the output of a git command in dir, with the care that the index
// takes: none of the programs in the repository's configuration is run.
func Git(ctx context.Context, dir string, args ...string) ([]byte, error) {
	return git.Output(ctx, dir, args...)
}

// A commitTree is the source for the files of one commit at a time.
type commitTree struct {
	dir  string
	opts Options
	// Timeline.View sets commit, and list sets entries, before any file is read.
	commit  string
	entries map[string]history.TreeEntry

	// mu guards the one "git cat-file" process, which is started by the first read,
	// and keeps each request together with its reply.
	mu       sync.Mutex
	catFile  *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Reader
}

func (t *commitTree) revision() string { return t.commit }

func (t *commitTree) list(ctx context.Context) (files.Listing, error) {
	tree, err := history.Tree(ctx, t.dir, t.commit)
	t.entries = make(map[string]history.TreeEntry, len(tree))
	for _, entry := range tree {
		if entry.Entry == history.Blob && !files.MatchAny(t.opts.Exclude, entry.Path) {
			t.entries[entry.Path] = entry
		}
	}
	return files.Listing{Paths: slices.Sorted(maps.Keys(t.entries))}, err
}

func (t *commitTree) stat(path string) (files.Info, files.Reason) {
	entry := t.entries[path]
	if entry.Link {
		return files.Info{}, files.Symlink
	}
	return files.Info{Stamp: xxh3.HashString(entry.ID)}, ""
}

func (t *commitTree) read(path string) ([]byte, files.Reason) {
	t.mu.Lock()
	defer t.mu.Unlock()
	blob, err := t.blob(t.entries[path].ID)
	switch {
	case err != nil:
		return nil, files.Unreadable
	case int64(len(blob)) > files.SizeLimit(path, t.opts.MaxFileSize):
		return nil, files.TooLarge
	}
	return blob, ""
}

func (t *commitTree) reader() fileReader { return readFunc(t.read) }

func (t *commitTree) blob(id string) ([]byte, error) {
	if t.catFile == nil {
		if err := t.start(); err != nil {
			return nil, err
		}
	}
	if _, err := fmt.Fprintln(t.requests, id); err != nil {
		return nil, err
	}
	header, err := t.replies.ReadString('\n') // "ID blob SIZE", or "ID missing"
	if err != nil {
		return nil, err
	}
	size, err := strconv.Atoi(strings.TrimSpace(header[strings.LastIndexByte(header, ' ')+1:]))
	if err != nil {
		return nil, err
	}
	blob := make([]byte, size+1) // a newline follows
	_, err = io.ReadFull(t.replies, blob)
	return blob[:size], err
}

func (t *commitTree) start() error {
	// The process outlives the request that starts it, and close ends it.
	cmd := git.Command(context.Background(), t.dir, "cat-file", "--batch")
	requests, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	replies, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	t.catFile, t.requests, t.replies = cmd, requests, bufio.NewReader(replies)
	return nil
}

func (t *commitTree) close() error {
	if t.catFile == nil {
		return nil
	}
	return errors.Join(t.requests.Close(), t.catFile.Wait())
}
