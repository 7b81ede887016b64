package history

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sextant/index/internal/store"
	"sextant/index/terms"
)

// A repo is a real repository, whose commits are made a second apart.
type repo struct {
	*testing.T
	dir   string
	clock int64
}

func newRepo(t *testing.T, init ...string) *repo {
	r := &repo{T: t, dir: t.TempDir(), clock: 1e9}
	r.git(append([]string{"init", "-q", "-b", "main"}, init...)...)
	return r
}

func (r *repo) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *repo) gitWith(input string, args ...string) string {
	r.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Dir, cmd.Stdin = r.dir, strings.NewReader(input)
	cmd.Env = append(cmd.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, fmt.Sprintf("GIT_COMMITTER_DATE=%d +0000", r.clock))
	out, err := cmd.CombinedOutput()
	if err != nil {
		r.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (r *repo) git(args ...string) string {
	r.Helper()
	return r.gitWith("", args...)
}

// commit adds a line to each of the named files, and commits all that has changed.
func (r *repo) commit(subject string, names ...string) {
	r.Helper()
	for _, name := range names {
		text, _ := os.ReadFile(filepath.Join(r.dir, name)) // it may be new
		r.must(os.WriteFile(filepath.Join(r.dir, name), fmt.Appendf(text, "%s at %d\n", name, r.clock), 0o644))
	}
	r.clock++
	r.git("add", "-A")
	r.git("commit", "-q", "--allow-empty", "-m", subject)
}

// update returns the history up to HEAD, its stored form, and how many commits were read.
func (r *repo) update(old *History) (*History, store.Image, int) {
	r.Helper()
	tip, err := Resolve(r.Context(), r.dir, "HEAD")
	r.must(err)
	image, read, err := Update(r.Context(), r.dir, tip, old)
	r.must(err)
	h, err := Open(store.InMemory(image))
	r.must(err)
	return h, image, read
}

func (r *repo) history() *History {
	r.Helper()
	h, _, _ := r.update(nil)
	return h
}

// want checks each commit's subject and changed files, newest first. It also checks that
// the files name the same commits as name them.
func (r *repo) want(h *History, want ...string) {
	r.Helper()
	var got []string
	touching := map[string][]int{}
	for commit := range h.Len() {
		_, subject := h.Describe(commit)
		got = append(got, fmt.Sprint(subject, " ", slices.Sorted(h.Changed(commit))))
		for name := range h.Changed(commit) {
			touching[name] = append(touching[name], commit)
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		r.Errorf("commits (-want +got):\n%s", diff)
	}
	for name := range h.Entries {
		if got := h.File(name).Commits; !slices.Equal(got, touching[name]) {
			r.Errorf("%s has the commits %v, but is changed by %v", name, got, touching[name])
		}
	}
}

func TestMergesAreLeftOutButDateTheHistory(t *testing.T) {
	r := newRepo(t)
	r.commit("Start", "a")
	r.git("checkout", "-qb", "topic")
	r.commit("Topic", "b")
	r.git("checkout", "-q", "main")
	r.commit("Main", "a")
	r.clock += 100
	r.git("merge", "-q", "--no-edit", "topic")
	h := r.history()
	r.want(h, "Main [a]", "Topic [b]", "Start [a]")
	if h.Head != r.git("rev-parse", "HEAD") || h.Time != r.clock || h.Date(0) != r.clock-100 || !h.Complete {
		t.Errorf("ends in %s at %d, newest commit at %d, complete: %v", h.Head, h.Time, h.Date(0), h.Complete)
	}
}

func TestAFileKeepsItsPastThroughMoves(t *testing.T) {
	r := newRepo(t)
	r.commit("Start", "first", "other")
	r.commit("Grow", "first")
	r.git("mv", "first", "second")
	r.commit("Move and edit", "second")
	r.git("mv", "second", "third")
	r.commit("Move")
	r.commit("Take the old name", "first")
	r.want(r.history(), "Take the old name [first]", "Move [third]", "Move and edit [third]", "Grow [third]", "Start [other third]")
}

func TestOnlyTheFilesOfHeadAreListed(t *testing.T) {
	r := newRepo(t)
	r.commit("Start", "kept", "gone")
	r.git("rm", "-q", "gone")
	r.commit("Remove")
	h := r.history()
	r.want(h, "Remove []", "Start [kept]")
	if _, files := h.Size(1); files != 2 || h.Has("gone") || !h.Has("kept") {
		t.Errorf("the first commit has %d files; Head has gone: %v, kept: %v", files, h.Has("gone"), h.Has("kept"))
	}
}

func TestSubjectsAreSearchedByTheirTerms(t *testing.T) {
	r := newRepo(t)
	r.commit("Round refunds, and round taxes\n\nThe body mentions invoices.")
	r.commit("Add a refundPolicy")
	h := r.history()
	for word, want := range map[string]map[int]int{"refund": {0: 1, 1: 1}, "rounding": {1: 2}, "invoices": {}} {
		if got := maps.Collect(h.Docs(terms.Whole(word))); !maps.Equal(got, want) {
			t.Errorf("%s is counted %v, want %v", word, got, want)
		}
	}
	if tokens, _ := h.Size(1); tokens != 5 || h.MeanTokens != 4.5 {
		t.Errorf("the first subject has %d terms, and the mean is %v", tokens, h.MeanTokens)
	}
	if commit, ok := h.Find(r.git("rev-parse", "--short", "HEAD~")); !ok || commit != 1 {
		t.Errorf("Find gave %d, %v", commit, ok)
	}
}

func TestHugeCommitsAreCapped(t *testing.T) {
	r := newRepo(t)
	var names []string
	for i := range maxSize + 1 {
		names = append(names, fmt.Sprint("file", i))
	}
	r.commit("x"+strings.Repeat("é", maxSubject), names...)
	h := r.history()
	if _, subject := h.Describe(0); subject != "x"+strings.Repeat("é", maxSubject/2-1) {
		t.Errorf("the subject is not cut at a whole character: %q", subject)
	}
	if _, files := h.Size(0); files != maxSize || len(slices.Collect(h.Changed(0))) != len(names) {
		t.Errorf("the size is %d files", files)
	}
}

func TestOnlyTheLastCommitsAreKept(t *testing.T) {
	r := newRepo(t)
	var stream strings.Builder
	for i := range MaxCommits + 1 {
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter t <t@example.com> %d +0000\ndata <<END\nStep %d\nEND\n", r.clock+int64(i), i)
	}
	r.gitWith(stream.String(), "fast-import", "--quiet")
	h := r.history()
	if _, oldest := h.Describe(h.Len() - 1); h.Len() != MaxCommits || oldest != "Step 1" || h.Complete {
		t.Errorf("%d commits back to %q, complete: %v", h.Len(), oldest, h.Complete)
	}
}

func TestAnUpdateReadsOnlyWhatIsNewAndEqualsAFreshHistory(t *testing.T) {
	r := newRepo(t)
	r.commit("Start", "a")
	r.git("mv", "a", "b")
	r.commit("Move")
	r.commit("Regret", "c")
	old := r.history()
	r.git("reset", "-q", "--hard", "HEAD~")
	r.commit("Go on", "b")

	h, image, read := r.update(old)
	r.want(h, "Go on [b]", "Move [b]", "Start [b]")
	if read != 2 { // the new commit, and the root, which gains parents if a clone is deepened
		t.Errorf("%d commits were read, want 2", read)
	}
	if _, fresh, _ := r.update(nil); !cmp.Equal(fresh, image) {
		t.Error("the updated history is stored otherwise than a fresh one")
	}
}

func TestTheOldestCommitOfAShallowCloneChangesNothing(t *testing.T) {
	origin := newRepo(t)
	origin.commit("Start", "a", "b")
	origin.commit("Second", "a")
	origin.commit("Third", "b")
	r := &repo{T: t, dir: t.TempDir(), clock: origin.clock}
	r.git("clone", "-q", "--depth=2", "file://"+filepath.ToSlash(origin.dir), ".")
	shallow := r.history()
	r.want(shallow, "Third [b]", "Second []")

	r.git("fetch", "-q", "--unshallow")
	deep, _, _ := r.update(shallow)
	r.want(deep, "Third [b]", "Second [a]", "Start [a b]")
	if shallow.Complete || !deep.Complete {
		t.Errorf("complete: %v when shallow, %v when deepened", shallow.Complete, deep.Complete)
	}
}

func TestAllBelowASubmoduleBelongsToIt(t *testing.T) {
	r := newRepo(t)
	r.git("update-index", "--add", "--cacheinfo", "160000,"+strings.Repeat("1", 40)+",libs/sub")
	r.git("commit", "-qm", "Add a submodule")
	h := r.history()
	for name, want := range map[string]Entry{"libs/sub": Submodule, "libs/sub/src/a.c": Submodule, "libs/subway.c": Absent} {
		if got := h.File(name); got.Entry != want || len(got.Commits) > 0 || h.Has(name) != (want != Absent) {
			t.Errorf("%s is %+v, want the entry %d", name, got, want)
		}
	}
}

func TestBlobIDsAreThoseOfGit(t *testing.T) {
	r := newRepo(t)
	r.commit("Start", "a")
	text, err := os.ReadFile(filepath.Join(r.dir, "a"))
	r.must(err)
	stored, crlf := r.history().File("a").Blob, BlobIDs([]byte(strings.ReplaceAll(string(text), "\n", "\r\n")))
	if stored == 0 || BlobIDs(text) != [2]uint64{stored, 0} || crlf[0] == stored || crlf[1] != stored {
		t.Errorf("git has %x; the text gives %x, and with CRLF %x", stored, BlobIDs(text), crlf)
	}

	other := newRepo(t, "--object-format=sha256")
	other.commit("Start", "a")
	if f := other.history().File("a"); f.Entry != Blob || f.Blob != 0 {
		t.Errorf("with SHA-256 the file is %+v, want a blob with no id", f)
	}
}

func TestWhatNamesNoCommitIsErrNoCommit(t *testing.T) {
	r := newRepo(t)
	for _, revision := range []string{"HEAD", "nonesuch", "--all"} {
		if _, err := Resolve(t.Context(), r.dir, revision); !errors.Is(err, ErrNoCommit) {
			t.Errorf("%s: %v", revision, err)
		}
	}
}
