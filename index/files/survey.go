package files

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/zeebo/xxh3"

	"sextant/index/internal/git"
)

// A Survey is a listing of a git work tree, together with all that the listing depends on:
// git's own state, the ignore files, and the entries of each folder that git looks into.
// To check those costs a system call each, which is far less than to list the files again.
// It needs no watcher, so no event can be late or lost. A Survey never changes.
type Survey struct {
	Listing
	gitState uint64 // see readGitState
	// witnesses are nil if something has left the listing without proof.
	witnesses []witness
}

// A witness is a folder or an ignore file, as a listing found it.
type witness struct {
	path  string // "" for the root
	stamp uint64 // as in Info, and never 0
	// entries is a hash of the names and kinds in a folder, or 0 for anything else. Many
	// programs save a file by renaming another over it, which changes only the stamp.
	entries uint64
	// telling holds those entries that lead to other witnesses: folders, which end in a
	// slash, ".git" and ".gitignore".
	telling []string
}

// Relist returns a survey whose listing is what [List] would return. That is earlier, which may
// be nil, if it still holds.
func Relist(ctx context.Context, root Root, exclude []string, earlier *Survey) (*Survey, error) {
	start := time.Now()
	var state gitState
	if root.Git && keepsFolderTimes(root.Dir) {
		state = readGitState(ctx, root, exclude)
	}
	if earlier == nil || state.hash == 0 {
		earlier = new(Survey)
	}
	if earlier.witnesses != nil && earlier.gitState == state.hash && allHold(root, earlier.witnesses) {
		return earlier, ctx.Err()
	}
	l, err := runLister(ctx, root, exclude)
	if err != nil {
		return nil, err
	}
	next := &Survey{Listing: l.Listing, gitState: state.hash}
	if state.hash != 0 && !l.hasSubmodules && len(l.Warnings) == 0 {
		next.witnesses = findWitnesses(ctx, l, state, earlier.witnesses, start)
	}
	return next, ctx.Err()
}

// IsProved reports whether [Relist] may find that the survey still holds.
func (s *Survey) IsProved() bool { return s.witnesses != nil }

// A gitState is what decides a listing besides the work tree itself.
type gitState struct {
	hash  uint64      // 0 if the state is not known
	rules ignoreRules // those that hold before any .gitignore is read
}

// readGitState hashes git's settings, its index, the ignore files outside the work tree, and
// what Sextant itself leaves out.
func readGitState(ctx context.Context, root Root, exclude []string) gitState {
	settings, err := git.Output(ctx, root.Dir, "config", "--list", "-z")
	if err != nil {
		return gitState{}
	}
	excludesFile := defaultExcludesFile()
	for setting := range strings.SplitSeq(string(settings), "\x00") {
		name, ok := strings.CutPrefix(setting, "core.excludesfile\n")
		switch inHome, isInHome := strings.CutPrefix(name, "~/"); {
		case !ok:
		case isInHome:
			excludesFile = filepath.Join(os.Getenv("HOME"), inHome)
		case filepath.IsAbs(name):
			excludesFile = name
		default:
			return gitState{} // only git knows what such a name stands for
		}
	}
	repository := gitDir(root.Dir)
	index, reason := Stat(Root{Dir: repository}, "index", NoSizeLimit)
	if reason != Vanished && (reason != "" || index.Stamp == 0) {
		return gitState{}
	}
	global, local := readGitFile(excludesFile), readGitFile(filepath.Join(commonDir(repository), "info", "exclude"))
	all := fmt.Sprintf("%q %d %q %q %q %q", settings, index.Stamp, global, local, exclude, toolFolders())
	return gitState{max(xxh3.HashString(all), 1), ignoreRules{}.with("", global).with("", local)}
}

// allHold reports whether every witness is as it was. It uses all cores.
func allHold(root Root, witnesses []witness) bool {
	var failed atomic.Bool
	var workers sync.WaitGroup
	for share := range slices.Chunk(witnesses, len(witnesses)/runtime.GOMAXPROCS(0)+1) {
		workers.Go(func() {
			for i := 0; i < len(share) && !failed.Load(); i++ {
				if !share[i].holds(root) {
					failed.Store(true)
				}
			}
		})
	}
	workers.Wait()
	return !failed.Load()
}

func (w *witness) holds(root Root) bool {
	if stampAt(root, w.path, time.Now()) == w.stamp {
		return true
	}
	if w.entries == 0 {
		return false
	}
	now := witness{path: w.path}
	return now.readFolder(root) && now.entries == w.entries
}

// stampAt returns the stamp of a file or a folder, or 0 unless it has been as it is since some time.
func stampAt(root Root, name string, since time.Time) uint64 {
	m, err := lstat(root.Dir + string(filepath.Separator) + filepath.FromSlash(name))
	if err != nil {
		return 0
	}
	return m.stamp(since)
}

// readFolder fills in what a witness says of its entries, and reports whether it could.
func (w *witness) readFolder(root Root) bool {
	entries, err := os.ReadDir(root.Abs(w.path))
	for _, entry := range entries {
		name := entry.Name()
		w.entries = xxh3.HashStringSeed(name, w.entries+uint64(entry.Type())) | 1
		if name == ".git" || name == ".gitignore" && !entry.IsDir() {
			w.telling = append(w.telling, name)
		} else if entry.IsDir() {
			w.telling = append(w.telling, name+"/")
		}
	}
	w.entries |= 1
	return err == nil
}

// A surveyor walks the folders of a work tree that has just been listed.
type surveyor struct {
	*lister
	// start is when the listing began. Whatever has changed since then proves nothing.
	start   time.Time
	earlier map[string]*witness
	found   []witness
	// ignored holds the folders that were not entered because of an ignore file.
	ignored []string
}

// findWitnesses returns nil if the listing cannot be proved. It reads only those folders that
// have changed since the earlier witnesses were found.
func findWitnesses(ctx context.Context, l *lister, state gitState, earlier []witness, start time.Time) []witness {
	s := surveyor{lister: l, start: start, earlier: make(map[string]*witness, len(earlier))}
	for i := range earlier {
		s.earlier[earlier[i].path] = &earlier[i]
	}
	if !s.visit(ctx, "", state.rules) || !ignoresAll(ctx, l.root, s.ignored) {
		return nil
	}
	return s.found
}

// visit adds the witnesses in the folder at prefix, and reports whether all of them are sound.
func (s *surveyor) visit(ctx context.Context, prefix string, rules ignoreRules) bool {
	dir := strings.TrimSuffix(prefix, "/")
	folder, ok := s.addFolder(dir)
	switch {
	case !ok || ctx.Err() != nil:
		return false
	case dir != "" && slices.Contains(folder.telling, ".git"):
		// Git stays out of another repository for as long as that is one.
		head, err := filepath.Rel(s.root.Dir, filepath.Join(gitDir(s.root.Abs(dir)), "HEAD"))
		return err == nil && slices.Contains(s.Skipped, Skip{dir, OtherRepository}) && s.addFile(head)
	case path.Base(dir) == buildFolder && IsToolOutput(s.root, dir):
		return true // its entries and its parent's decide whether it is output
	case slices.Contains(folder.telling, ".gitignore"):
		if rules = rules.enter(s.root, prefix); !s.addFile(prefix + ".gitignore") {
			return false
		}
	}
	for _, entry := range folder.telling {
		name, isFolder := strings.CutSuffix(entry, "/")
		switch {
		case !isFolder || slices.Contains(toolFolders(), name):
		case rules.ignores(prefix+name, true):
			s.ignored = append(s.ignored, prefix+name)
		case !s.visit(ctx, prefix+entry, rules):
			return false
		}
	}
	return true
}

func (s *surveyor) addFolder(dir string) (_ witness, sound bool) {
	folder := witness{path: dir, stamp: stampAt(s.root, dir, s.start)}
	if was := s.earlier[dir]; was != nil && was.stamp == folder.stamp {
		folder = *was
	} else if folder.stamp == 0 || !folder.readFolder(s.root) || stampAt(s.root, dir, s.start) != folder.stamp {
		return folder, false
	}
	s.found = append(s.found, folder)
	return folder, true
}

func (s *surveyor) addFile(name string) (sound bool) {
	file := witness{path: name, stamp: stampAt(s.root, name, s.start)}
	s.found = append(s.found, file)
	return file.stamp != 0
}

// ignoresAll asks git whether it ignores some folders, so that a proof does not rest on
// Sextant's own reading of the ignore files.
func ignoresAll(ctx context.Context, root Root, folders []string) bool {
	if len(folders) == 0 {
		return true
	}
	// The "./" keeps a name that starts with a colon from being read as a pattern.
	asked := "./" + strings.Join(folders, "\x00./") + "\x00"
	ignored, err := git.OutputFor(ctx, root.Dir, strings.NewReader(asked), "check-ignore", "--no-index", "--stdin", "-z")
	return err == nil && string(ignored) == asked
}
