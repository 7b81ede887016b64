package history

import (
	"context"
	"crypto/sha1"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"

	"sextant/index/internal/git"
	"sextant/index/internal/store"
)

// A Tip identifies a history: the commit it ends in, and where it is cut off.
type Tip struct {
	Commit  string
	Shallow uint64 // a hash of the shallow clone's boundary, or 0
}

// ErrNoCommit is the error of Resolve for an unknown revision or an empty branch.
var ErrNoCommit = errors.New("no such commit")

// Resolve returns the tip for a revision of the repository at dir.
func Resolve(ctx context.Context, dir, revision string) (Tip, error) {
	if strings.HasPrefix(revision, "-") { // which git would take for an option
		return Tip{}, fmt.Errorf("%w: %s", ErrNoCommit, revision)
	}
	out, err := git.Output(ctx, dir, "rev-parse", "--git-path", "shallow", "--quiet", "--verify", revision+"^{commit}")
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
		return Tip{}, fmt.Errorf("%w: %s", ErrNoCommit, revision)
	} else if err != nil {
		return Tip{}, err
	}
	shallow, id, _ := strings.Cut(strings.TrimSpace(string(out)), "\n")
	if !filepath.IsAbs(shallow) {
		shallow = filepath.Join(dir, shallow)
	}
	tip := Tip{Commit: id}
	if boundary, err := os.ReadFile(shallow); err == nil {
		tip.Shallow = xxh3.Hash(boundary)
	}
	return tip, nil
}

type headCommit struct {
	id   string
	time int64
}

// Update returns the image of the history up to tip, and how many commits it
// had to read from git because old, which may be nil, lacks them.
func Update(ctx context.Context, dir string, tip Tip, old *History) (image store.Image, read int, err error) {
	var known map[string]commit
	if err := store.Guard(func() error { known = old.reusable(); return nil }); err != nil {
		return nil, 0, err
	}

	out, err := git.Output(ctx, dir, "rev-list", "--no-merges", "--max-count="+strconv.Itoa(MaxCommits), tip.Commit, "--")
	if err != nil {
		return nil, 0, err
	}
	ids := strings.Fields(string(out))
	var missing []string
	for _, id := range ids {
		if _, ok := known[id]; !ok {
			missing = append(missing, id)
		}
	}
	// The tip is asked for too, since it may be a merge and its date is needed.
	if err := readCommits(ctx, dir, append(missing, tip.Commit), known); err != nil {
		return nil, 0, err
	}
	commits := make([]commit, len(ids))
	for i, id := range ids {
		commits[i] = known[id]
		if commits[i].root && tip.Shallow != 0 {
			commits[i].changes = nil // where a shallow clone is cut off, git reports every file as added
		}
	}
	tree, err := Tree(ctx, dir, tip.Commit)
	if err != nil {
		return nil, 0, err
	}
	complete := len(ids) < MaxCommits && tip.Shallow == 0
	return build(headCommit{tip.Commit, known[tip.Commit].time}, complete, commits, tree), len(missing), nil
}

// maxSubject is how many bytes of a subject are kept, in case a whole message is
// written on its first line. It was chosen by eye.
const maxSubject = 300

// log asks git about commits. The answer is a series of fields: for each commit a
// header in the given format, marked with the byte 1, and then the status and the
// paths of each change.
func log(ctx context.Context, dir string, ids []string, format string, flags ...string) ([]string, error) {
	args := append([]string{
		"log", "--no-walk=unsorted", "--stdin", "-z", "--root", "--name-status",
		"--no-notes", "--encoding=UTF-8", "--format=tformat:%x01" + format,
	}, flags...)
	out, err := git.OutputFor(ctx, dir, strings.NewReader(strings.Join(ids, "\n")+"\n"), args...)
	return strings.Split(string(out), "\x00"), err
}

func readCommits(ctx context.Context, dir string, ids []string, into map[string]commit) error {
	fields, err := log(ctx, dir, ids, "%H %ct %P%x01%s", "--no-renames")
	if err != nil && isPartialClone(ctx, dir) {
		return fmt.Errorf("this partial clone lacks the trees of its commits, which Sextant does not fetch; clone with --filter=blob:none instead: %w", err)
	} else if err != nil {
		return err
	}
	var c commit
	flush := func() {
		if c.id != "" {
			into[c.id] = c
		}
	}
	for i := 0; i < len(fields); i++ {
		field := strings.TrimLeft(fields[i], "\n")
		if header, ok := strings.CutPrefix(field, "\x01"); ok {
			flush()
			c = parseHeader(header)
		} else if field != "" && i+1 < len(fields) {
			i++
			c.changes = append(c.changes, change{status: field[0], path: fields[i]})
		}
	}
	flush()
	return findMoves(ctx, dir, ids, into)
}

func isPartialClone(ctx context.Context, dir string) bool {
	_, err := git.Output(ctx, dir, "config", "--get-regexp", `^remote\..*\.partialclonefilter$`)
	return err == nil
}

func parseHeader(header string) commit {
	numbers, subject, _ := strings.Cut(header, "\x01")
	id, numbers, _ := strings.Cut(numbers, " ")
	date, parents, _ := strings.Cut(numbers, " ")
	seconds, _ := strconv.ParseInt(date, 10, 64) // git prints none for a malformed date
	subject = strings.ToValidUTF8(subject[:min(len(subject), maxSubject)], "")
	return commit{id: id, subject: subject, time: max(seconds, 0), root: parents == ""}
}

// A TreeEntry is a file or a submodule of a commit.
type TreeEntry struct {
	Path  string
	ID    string
	Entry Entry
	Blob  uint64 // as in File
	Link  bool   // whether it is a symbolic link
}

// Tree lists the files of a commit.
func Tree(ctx context.Context, dir, commit string) ([]TreeEntry, error) {
	const linkMode, submoduleMode = "120000", "160000"
	out, err := git.Output(ctx, dir, "ls-tree", "-r", "-z", "--full-tree", commit)
	if err != nil {
		return nil, err
	}
	var tree []TreeEntry
	for line := range strings.SplitSeq(string(out), "\x00") {
		info, name, ok := strings.Cut(line, "\t") // mode, type and id, then the path
		if !ok {
			continue
		}
		entry := TreeEntry{
			Path: name, ID: info[strings.LastIndexByte(info, ' ')+1:],
			Entry: Blob, Link: strings.HasPrefix(info, linkMode),
		}
		if strings.HasPrefix(info, submoduleMode) {
			entry.Entry = Submodule
		}
		if id, err := hex.DecodeString(entry.ID); err == nil && len(id) == sha1.Size {
			entry.Blob = blobPrefix(id)
		}
		tree = append(tree, entry)
	}
	return tree, nil
}
