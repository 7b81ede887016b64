package embed

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"sextant/index/embed/embedtest"
)

// serveHub serves the model in dir under every name, as the hub does: a
// redirect that carries the checksum, then the bytes. sendTable may be nil.
func serveHub(t *testing.T, dir string, sendTable func(http.ResponseWriter, []byte)) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		file := path.Base(r.URL.Path)
		data, err := os.ReadFile(filepath.Join(dir, file))
		switch {
		case err != nil:
			http.NotFound(w, r)
		case strings.Contains(r.URL.Path, "/resolve/main/"):
			w.Header().Set("X-Linked-Etag", fmt.Sprintf(`"%x"`, sha256.Sum256(data)))
			http.Redirect(w, r, "/blobs/"+file, http.StatusFound)
		case file == tableFile && sendTable != nil:
			sendTable(w, data)
		default:
			_, _ = w.Write(data)
		}
	}))
	t.Cleanup(server.Close)
	t.Setenv("HF_ENDPOINT", server.URL+"/mirror/")
}

// pull installs a model whose dimension tells it from the others.
func pull(t *testing.T, s Store, name string, dim int) {
	t.Helper()
	groups := make([][]string, dim)
	groups[0] = []string{"x"}
	serveHub(t, embedtest.Write(t, groups...), nil)
	complete := false
	_, err := s.Pull(t.Context(), name, func(file string, done, total int64) { complete = file == tableFile && done == total })
	if err != nil || !complete {
		t.Fatalf("Pull: error %v; progress complete: %v", err, complete)
	}
}

func wantModel(t *testing.T, s Store, name string, dim int) *Model {
	t.Helper()
	m, err := s.Find(name, "")
	if err != nil || m == nil || len(m.Embed("x")) != dim {
		t.Fatalf("Find(%q) = %v, %v; want a model of %d dimensions", name, m, err, dim)
	}
	return m
}

func downloads(t *testing.T, s Store) []string {
	t.Helper()
	dirs, err := filepath.Glob(filepath.Join(s.dir, "*", folderPrefix+"*"))
	if err != nil {
		t.Fatal(err)
	}
	return dirs
}

func TestPullAndFind(t *testing.T) {
	s := NewStore(t.TempDir())
	if m, err := s.Find(DefaultName, ""); m != nil || err != nil {
		t.Errorf("an empty store gave %v, %v", m, err)
	}
	_, err := s.Find("acme/tiny", "")
	wantError(t, err, "run `sextant model pull acme/tiny`")

	pull(t, s, "acme/tiny", 1)
	old := wantModel(t, s, "acme/tiny", 1)
	wantModel(t, s, DefaultName, 1) // it stands in for the default

	pull(t, s, "acme/tiny", 2)
	if wantModel(t, s, "acme/tiny", 2).ID() == old.ID() {
		t.Error("a new model kept the old id")
	}
	if len(old.Embed("x")) != 1 {
		t.Error("replacing a model broke a process that uses it")
	}

	pull(t, s, DefaultName, 3)
	pull(t, s, "acme/other", 4)
	wantModel(t, s, DefaultName, 3)
}

func TestBrokenPullKeepsTheModel(t *testing.T) {
	s := NewStore(t.TempDir())
	pull(t, s, DefaultName, 1)
	next := embedtest.Write(t, []string{"x"}, []string{"y"})

	for _, test := range []struct {
		dir  string
		send func(http.ResponseWriter, []byte)
		want string
	}{
		{next, func(w http.ResponseWriter, data []byte) {
			w.Header().Set("Content-Length", fmt.Sprint(len(data)))
			_, _ = w.Write(data[:10])
		}, "broke off after 10 bytes"},
		{next, func(w http.ResponseWriter, data []byte) {
			data[len(data)-1]++
			_, _ = w.Write(data)
		}, "checksum"},
		{next, func(w http.ResponseWriter, _ []byte) { w.WriteHeader(http.StatusForbidden) }, "refused (HTTP 403)"},
		{next, func(w http.ResponseWriter, _ []byte) { w.WriteHeader(http.StatusBadGateway) }, "HTTP 502"},
		{t.TempDir(), nil, "tokenizer.json: file does not exist"},
		{embedtest.Folder(t, []byte("{}"), []byte("<html></html>")), nil, "not a safetensors file"},
	} {
		serveHub(t, test.dir, test.send)
		_, err := s.Pull(t.Context(), DefaultName, nil)
		wantError(t, err, test.want)
		wantModel(t, s, DefaultName, 1)
		if dirs := downloads(t, s); len(dirs) != 1 {
			t.Errorf("after %q the store holds %v", test.want, dirs)
		}
	}

	serveHub(t, next, nil)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := s.Pull(ctx, DefaultName, func(string, int64, int64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled pull gave %v", err)
	}
	wantModel(t, s, DefaultName, 1)
}

func TestAPassingFailureOfTheServerIsRetried(t *testing.T) {
	dir, failures := embedtest.Write(t, []string{"x"}), 1
	serveHub(t, dir, func(w http.ResponseWriter, data []byte) {
		if failures--; failures >= 0 {
			http.Error(w, "not a part of the table", http.StatusServiceUnavailable)
			return
		}
		_, _ = w.Write(data)
	})
	s := NewStore(t.TempDir())
	if _, err := s.Pull(t.Context(), DefaultName, nil); err != nil {
		t.Fatal(err)
	}
	wantModel(t, s, DefaultName, 1)
}

func TestSilentServer(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	defer server.Close()
	base, err := url.Parse(server.URL)
	if err != nil {
		t.Fatal(err)
	}
	d := download{base: base, maxSilence: time.Millisecond}
	wantError(t, d.fetch(t.Context(), io.Discard, tableFile), "sent nothing")
}

func TestDamagedModelIsReportedAndRepaired(t *testing.T) {
	s := NewStore(t.TempDir())
	pull(t, s, DefaultName, 1)
	table := filepath.Join(downloads(t, s)[0], tableFile)
	touch := func() {
		if err := os.Chtimes(table, time.Time{}, time.Unix(1e9, 0)); err != nil {
			t.Fatal(err)
		}
	}
	touch()
	wantModel(t, s, DefaultName, 1) // a new time alone is no damage

	f, err := os.OpenFile(table, os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := f.WriteAt([]byte("?"), 20); errors.Join(err, f.Close()) != nil {
		t.Fatal(err)
	}
	touch()
	_, err = s.Find(DefaultName, "")
	wantError(t, err, "is damaged (its files have changed since it was pulled); run `sextant model pull "+DefaultName+"`")

	pull(t, s, DefaultName, 1)
	wantModel(t, s, DefaultName, 1)
}

func TestImport(t *testing.T) {
	s, dir := NewStore(t.TempDir()), embedtest.Write(t, []string{"x"})
	m, err := s.Import(dir)
	if err != nil || m.Name() != "local/"+filepath.Base(dir) {
		t.Fatalf("Import = %v, %v", m, err)
	}
	wantModel(t, s, DefaultName, 1)
	if m, err := s.Find("ignored/name", dir); err != nil || m.Name() != dir {
		t.Errorf("Find with a path = %v, %v", m, err)
	}
}

func TestBadNamesAndEndpoints(t *testing.T) {
	s := NewStore(t.TempDir())
	serveHub(t, t.TempDir(), nil)
	for _, name := range []string{"", "..", "a/..", "../a", "a/b/c", `a\b`, "https://example.test/a", "a/b?c"} {
		if _, err := s.Pull(t.Context(), name, nil); !errors.Is(err, ErrBadName) {
			t.Errorf("Pull(%q) gave %v", name, err)
		}
	}
	t.Setenv("HF_ENDPOINT", "mirror")
	_, err := s.Pull(t.Context(), DefaultName, nil)
	wantError(t, err, "HF_ENDPOINT")
}

func TestPullSendsItsTokenAndWaitsOutARateLimit(t *testing.T) {
	dir, refusals, wait := embedtest.Write(t, []string{"x"}), 2, "0"
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if refusals--; refusals >= 0 || r.Header.Get("Authorization") != "Bearer made-up" {
			w.Header().Set("RateLimit", `"resolvers";r=0;t=`+wait)
			w.WriteHeader(http.StatusTooManyRequests)
			return
		}
		http.ServeFile(w, r, filepath.Join(dir, path.Base(r.URL.Path)))
	}))
	defer server.Close()
	t.Setenv("HF_ENDPOINT", server.URL)
	t.Setenv("HF_TOKEN", "made-up")
	s := NewStore(t.TempDir())
	if _, err := s.Pull(t.Context(), DefaultName, nil); err != nil {
		t.Fatal(err)
	}
	refusals, wait = 1, "300"
	_, err := s.Pull(t.Context(), DefaultName, nil)
	wantError(t, err, "try again in 5m0s")
}

func TestAModelIsReadableByTheUserAlone(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("modes mean nothing here")
	}
	cache := filepath.Join(t.TempDir(), "cache")
	s := NewStore(cache)
	wantPrivate := func() {
		t.Helper()
		err := filepath.Walk(cache, func(path string, info os.FileInfo, err error) error {
			if err == nil && info.Mode()&0o077 != 0 {
				t.Errorf("%s has the mode %v", path, info.Mode())
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	pull(t, s, DefaultName, 1)
	wantPrivate()

	home := filepath.Dir(downloads(t, s)[0]) // as an older release left it
	if err := errors.Join(os.Chmod(home, 0o755), os.Chmod(filepath.Join(home, recordFile), 0o644)); err != nil {
		t.Fatal(err)
	}
	wantModel(t, s, DefaultName, 1)
	wantPrivate()
}
