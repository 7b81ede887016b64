package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestRerankShowsTheRequestAndTheReason(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `{"choices": [{"message": {"content": "{\"files\": [{\"path\": \"tests/test_oauth.py\", \"reason\": \"a \\u001b[31mred %s\"}]}"}}]}`)
	}))
	defer server.Close()
	const key = "plum" + "tree" + "house"
	p := newProject(t, "python")
	p.env = append(p.env, "SEXTANT_LLM_URL="+server.URL+"/v1", "SEXTANT_LLM_MODEL=mock", "SEXTANT_LLM_KEY="+key)
	out, err := p.command(t, "resolve", "validate the token", "--rerank", "--verbose").CombinedOutput()
	must(t, err)
	for _, part := range []string{`for the model "mock"`, `{"goal": "validate the token"`, `"validate_token"`, "the model's choice (local rank ", "): a [31mred %s\n"} {
		if !strings.Contains(string(out), part) || strings.Contains(string(out), key) {
			t.Errorf("want %q, and no key, in\n%s", part, out)
		}
	}
}

func TestMCPSteeringAndShortlist(t *testing.T) {
	p := newProject(t, "python")
	for i := range 30 {
		must(t, p.write(fmt.Sprintf("services/accounts/sessions/refresh_%d.py", i), "def renew_token(): pass\ndef revoke_token(): pass\ndef list_expired_tokens(): pass\n"))
	}
	a := p.startAgent(t)
	text := a.want("resolve_goal", arguments{"goal": "renew the token", "shortlist": true}, "Choose by")
	if files := strings.Count(text, "\n0."); files != 20 {
		t.Errorf("the shortlist has %d files:\n%s", files, text)
	}
	wantTokens(t, "the shortlist", text, 1000)

	steering := arguments{"goal": "renew the token, not in tests/", "scope": []string{"*.py"}, "exclude": []string{"services"}, "like": "validate_token"}
	for _, tool := range []string{"resolve_goal", "build_context"} {
		if text := a.want(tool, steering, "Steering: like validate_token", `the goal says "not in tests/"`); strings.Contains(text, "services/") {
			t.Errorf("%s gives\n%s", tool, text)
		}
	}
}
