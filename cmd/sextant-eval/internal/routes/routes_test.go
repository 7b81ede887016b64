package routes

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"sextant/index"
	"sextant/index/files"
)

const workspace = `
-- app.py --
app = FastAPI()
@app.get("/books/{id}")
def show(id): pass
@app.get("/tags")
def tags(): pass
@app.get("/unlisted")
def unlisted(): pass
-- client.js --
fetch("/books/1")
fetch("/books/2")
-- openapi.json --
{"paths": {"/described": {"get": {}}}}
`

func TestEachMeasureCanFail(t *testing.T) {
	list, err := ReadList([]byte(`
		{"method": "GET", "path": "/books/{book}/", "handler": "show", "clients": ["client.js:1"]}
		{"method": "GET", "path": "/tags", "clients": ["client.js:2"]}
		{"method": "GET", "path": "/described"}`))
	if err != nil {
		t.Fatal(err)
	}
	want := []Share{
		{"listed routes that are found", 3, []string{"GET /described"}},
		{"found routes that are listed", 3, []string{"GET /unlisted in app.py"}},
		{"addresses that lead first to their route", 3, []string{"GET /described"}},
		{"handlers that have a listed client", 2, []string{"GET /tags from client.js:2"}},
		{"requests at listed places that are true", 2, []string{"client.js:2 to GET /books/{id}"}},
	}
	dir := t.TempDir()
	if err := txtar.Write(txtar.Parse([]byte(workspace)), dir); err != nil {
		t.Fatal(err)
	}
	w := index.Open(files.Root{Dir: dir}, index.Options{CacheDir: t.TempDir(), MaxFileSize: 1 << 20})
	defer func() { _ = w.Close() }()
	if _, err := w.Refresh(t.Context()); err != nil {
		t.Fatal(err)
	}
	err = w.View(t.Context(), func(s *index.Snapshot) error {
		if diff := cmp.Diff(want, NewComparison(s, "/").Measure(list)); diff != "" {
			t.Error(diff)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestReadList(t *testing.T) {
	got, err := ReadList([]byte(`{"basePath": "/v1", "paths": {"/a": {"parameters": [], "put": {}}}}`))
	if diff := cmp.Diff([]Listed{{Method: "PUT", Path: "/v1/a"}}, got); diff != "" || err != nil {
		t.Errorf("%v\n%s", err, diff)
	}
	for _, bad := range []string{"", "GET /a", `{"path": "/a"}`} {
		if _, err := ReadList([]byte(bad)); err == nil {
			t.Errorf("%q is taken for a list", bad)
		}
	}
}
