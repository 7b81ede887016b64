package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sextant/engine/answer"
	"sextant/index/embed"
	"sextant/index/embed/embedtest"
)

func TestModelPull(t *testing.T) {
	folder := embedtest.Write(t, []string{"sign", "login"}, []string{"invoice"})
	// The hub is reached through a proxy, which is this server.
	const hub = "http://hub.invalid"
	proxy := httptest.NewServer(http.StripPrefix("/"+embed.DefaultName+"/resolve/main", http.FileServer(http.Dir(folder))))
	defer proxy.Close()
	p := project{t.TempDir(), append(os.Environ(), isolated(t)...)}
	p.env = append(p.env, "HF_ENDPOINT="+hub, "HTTP_PROXY="+proxy.URL, "http_proxy="+proxy.URL, "NO_PROXY=", "no_proxy=")
	for name, text := range map[string]string{"a.py": "def total(invoice): pass\n", "b.py": "def doLogin(user): pass\n"} {
		if err := os.WriteFile(filepath.Join(p.dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	run := func(code int, want string, args ...string) {
		t.Helper()
		cmd := p.command(t, args...)
		if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != code || !strings.Contains(string(out), want) {
			t.Fatalf("sextant %q exited with %d and printed\n%s\nwant %d and %q", args, cmd.ProcessState.ExitCode(), out, code, want)
		}
	}

	run(exitNotFound, "", "resolve", "sign-in")
	run(exitAnswer, "installed "+embed.DefaultName, "model", "pull")
	run(exitFailure, "HTTP 404", "model", "pull", "no/such")
	run(exitBadInput, "not a model name", "model", "pull", "a/b/c")
	run(exitBadInput, "no usable model", "model", "pull", "./missing")

	var status answer.Status
	if p.decode(t, &status, "status"); status.Model != embed.DefaultName {
		t.Errorf("status names the model %q", status.Model)
	}
	var result answer.Ranking
	if p.decode(t, &result, "resolve", "sign-in"); len(result.Files) == 0 || result.Files[0].Path != "b.py" {
		t.Errorf("a goal with no word of its answer found %+v", result.Files)
	}

	// A damaged model gives a warning, and the rest still works.
	cache := t.TempDir()
	p.env = append(p.env, "SEXTANT_CACHE_DIR="+cache)
	run(exitAnswer, "installed local/", "model", "pull", folder)
	tables, _ := filepath.Glob(filepath.Join(cache, "models", "*", "*", "*.safetensors"))
	if len(tables) != 1 || os.Truncate(tables[0], 9) != nil {
		t.Fatalf("cannot truncate %q", tables)
	}
	run(exitAnswer, "is damaged", "resolve", "invoice")
}
