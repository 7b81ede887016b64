package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"go.lsp.dev/uri"
)

// whole returns all the texts of a result, with the one that says where it came from.
func (a agent) whole(tool string, args arguments, parts ...string) string {
	a.Helper()
	result, err := a.CallTool(a.Context(), &sdk.CallToolParams{Name: tool, Arguments: args})
	must(a.T, err)
	var text strings.Builder
	for _, content := range result.Content {
		text.WriteString(content.(*sdk.TextContent).Text)
	}
	for _, part := range parts {
		if !strings.Contains(text.String(), part) {
			a.Fatalf("%s(%v) lacks %q:\n%s", tool, args, part, &text)
		}
	}
	return text.String()
}

// newRepository returns a project whose one commit has a file that defines marker.
func newRepository(t *testing.T, file string) project {
	p := project{t.TempDir(), append(os.Environ(), isolated(t)...)}
	must(t, p.write(file, "def marker(): pass\n"))
	p.git(t, "init", "-q", "-b", "trunk")
	p.git(t, "add", ".")
	p.git(t, "commit", "-qm", "Start")
	return p
}

func TestMCPAsksTheRightWorkTree(t *testing.T) {
	p, stranger := newRepository(t, "lib.py"), newRepository(t, "lib.py")
	a := p.startAgent(t)
	a.whole("find_node", arguments{"reference": "marker", "wait_for_previous": true}, "lib.py:1", "(branch trunk).\n", `Ignored: "wait_for_previous"`)

	inner := project{filepath.Join(p.dir, ".agent", "task"), p.env}
	p.git(t, "worktree", "add", "-q", "-b", "task", inner.dir)
	must(t, inner.write("lib.py", "\n\ndef marker(): pass\n"))
	a.whole("find_node", arguments{"reference": "marker"}, "lib.py:1", "If you work in another worktree")
	a.whole("find_node", arguments{"reference": "marker", "folder": inner.dir}, "lib.py:3", "(branch task)")
	a.whole("find_node", arguments{"reference": "marker", "folder": ".agent/task"}, "lib.py:3")
	a.whole("find_node", arguments{"reference": filepath.Join(inner.dir, "lib.py") + ":marker"}, "lib.py:3", "(branch task)")
	a.whole("impact", arguments{"paths": []string{filepath.Join(inner.dir, "lib.py"), filepath.Join(p.dir, "lib.py")}}, "ask about one at a time")

	// A server that is started in a worktree answers from that, whichever the client's project is.
	inner.env = append(inner.env, "CLAUDE_PROJECT_DIR="+p.dir)
	inner.startAgent(t).whole("find_node", arguments{"reference": "marker"}, "lib.py:3")

	// A folder does not become a worktree by saying so.
	claimant := project{t.TempDir(), p.env}
	must(t, claimant.write(".git", "gitdir: "+filepath.Join(p.dir, ".git")))
	must(t, p.write("src/a.py", ""))
	for _, folder := range []string{stranger.dir, claimant.dir, filepath.Dir(p.dir), "..", "src", "nowhere"} {
		a.whole("map", arguments{"folder": folder}, "is neither a root of the client's nor a worktree of one")
	}

	// More worktrees than sessions stay open for, and then the first again.
	for i := range 7 {
		tree := project{filepath.Join(t.TempDir(), "tree"), p.env}
		p.git(t, "worktree", "add", "-q", "--detach", tree.dir)
		must(t, tree.write(fmt.Sprintf("own%d.py", i), "def own(): pass\n"))
		a.whole("find_node", arguments{"reference": "own", "folder": tree.dir}, fmt.Sprintf("own%d.py:1", i), "(no branch, at ")
	}
	a.whole("find_node", arguments{"reference": "marker", "folder": inner.dir}, "lib.py:3")
}

func TestMCPAsksSeveralRoots(t *testing.T) {
	api, web := newRepository(t, "api.py"), newRepository(t, "web.py")
	client := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil)
	for _, dir := range []string{api.dir, filepath.Join(api.dir, "gone"), web.dir} {
		client.AddRoots(&sdk.Root{URI: string(uri.File(dir))})
	}
	a := api.connect(t, client, nil)
	a.whole("find_node", arguments{"reference": "marker"}, "/api.py:1", "/web.py:1", "From "+api.dir, "From "+web.dir, "gone does not exist")
	if text := a.whole("find_node", arguments{"reference": "marker", "folder": web.dir}, "web.py:1"); strings.Contains(text, "api.py") {
		t.Errorf("the other root has answered too:\n%s", text)
	}
}

func TestMCPGivesALongPackInParts(t *testing.T) {
	p := project{t.TempDir(), append(os.Environ(), isolated(t)...)}
	var code strings.Builder
	for i := range 1500 {
		fmt.Fprintf(&code, "    total = refund(total, payment_%d)\n", i)
	}
	must(t, p.write("refund.py", "def refund_all(total):\n"+code.String()))
	a, lines := p.startAgent(t), 0
	for part, more := 1, true; more; part++ {
		text := a.want("build_context", arguments{"goal": "Fix refund.py", "budget": 40_000, "part": part})
		wantTokens(t, "a part", text, 10_000)
		if len(text) > 40_000 || strings.Count(text, "```")%2 != 0 {
			t.Errorf("part %d has %d bytes, and %d fences", part, len(text), strings.Count(text, "```"))
		}
		lines, more = lines+strings.Count(text, "payment_"), strings.Contains(text, fmt.Sprintf("with part %d.", part+1))
	}
	if lines != 1500 {
		t.Errorf("the parts have %d of the 1500 lines", lines)
	}
}
