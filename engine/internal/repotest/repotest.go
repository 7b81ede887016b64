// Package repotest makes small git repositories for tests, and indexes them.
package repotest

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"sextant/index"
	"sextant/index/files"
)

// A Repo is a work tree in a temporary folder. Its methods fail the test on any error.
type Repo struct {
	t   testing.TB
	Dir string
	// Exclude holds the globs that View leaves out of the index.
	Exclude []string
	// Embedder, if set, is the model that View indexes with.
	Embedder index.Embedder
}

// New returns a repository whose one commit holds the files of a txtar archive.
func New(t testing.TB, archive string) *Repo {
	r := &Repo{t: t, Dir: t.TempDir()}
	for _, f := range txtar.Parse([]byte(archive)).Files {
		r.Write(f.Name, string(f.Data))
	}
	r.Git("init", "-q", "-b", "main")
	r.Commit("Start")
	return r
}

func (r *Repo) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// Context ends with the test.
func (r *Repo) Context() context.Context { return r.t.Context() }

// Write creates or replaces a file.
func (r *Repo) Write(path, text string) {
	r.t.Helper()
	name := filepath.Join(r.Dir, path)
	r.must(os.MkdirAll(filepath.Dir(name), 0o750))
	r.must(os.WriteFile(name, []byte(text), 0o600))
}

// Read returns the text of a file.
func (r *Repo) Read(path string) string {
	r.t.Helper()
	text, err := os.ReadFile(filepath.Join(r.Dir, path))
	r.must(err)
	return string(text)
}

// Replace replaces a text, which must be there, throughout a file.
func (r *Repo) Replace(path, old, with string) {
	r.t.Helper()
	text := r.Read(path)
	if !strings.Contains(text, old) {
		r.t.Fatalf("%s has no %q", path, old)
	}
	r.Write(path, strings.ReplaceAll(text, old, with))
}

// Git runs git without the user's settings, and returns what it printed.
func (r *Repo) Git(args ...string) string {
	r.t.Helper()
	cmd := exec.CommandContext(r.t.Context(), "git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Dir, cmd.Env = r.Dir, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	out, err := cmd.CombinedOutput()
	if err != nil {
		r.t.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return string(out)
}

// Commit commits all that has changed.
func (r *Repo) Commit(subject string) {
	r.t.Helper()
	r.Git("add", "-A")
	r.Git("commit", "-qm", subject)
}

// Touch adds an empty line to each file, which changes it but none of its words.
func (r *Repo) Touch(paths ...string) {
	r.t.Helper()
	for _, path := range paths {
		r.Write(path, r.Read(path)+"\n")
	}
}

// File returns the id of a file, and fails the test if the snapshot lacks it.
func File(t testing.TB, s *index.Snapshot, path string) index.FileID {
	t.Helper()
	f, ok := s.Lookup(path)
	if !ok {
		t.Fatalf("%s is not indexed", path)
	}
	return f
}

// View indexes the work tree as it is now, and calls use with its snapshot.
func (r *Repo) View(use func(*index.Snapshot) error) {
	r.t.Helper()
	root, err := files.FindRoot(r.Dir)
	r.must(err)
	w := index.Open(root, index.Options{CacheDir: r.t.TempDir(), Exclude: r.Exclude, Embedder: r.Embedder})
	defer func() { r.must(w.Close()) }()
	_, err = w.Refresh(r.t.Context())
	r.must(err)
	r.must(w.View(r.t.Context(), use))
}
