package main

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"go.lsp.dev/uri"
	"golang.org/x/sync/errgroup"

	"sextant/engine/session"
)

var writes = flag.Int("writes", 100, "how often to write a file and ask the MCP server at once")

// An agent is a client of a running "sextant mcp".
type agent struct {
	*testing.T
	*sdk.ClientSession
}

type arguments = map[string]any

func (p project) startAgent(t *testing.T, args ...string) agent {
	t.Helper()
	// With capabilities given, the client offers no roots.
	return p.connect(t, sdk.NewClient(&sdk.Implementation{Name: "test"}, &sdk.ClientOptions{Capabilities: &sdk.ClientCapabilities{}}), nil, args...)
}

func (p project) connect(t *testing.T, client *sdk.Client, opts *sdk.ClientSessionOptions, args ...string) agent {
	t.Helper()
	session, err := client.Connect(t.Context(), &sdk.CommandTransport{Command: p.command(t, append(args, "mcp")...)}, opts)
	must(t, err)
	t.Cleanup(func() { _ = session.Close() })
	return agent{t, session}
}

// try returns the text of an answer, or that of a tool error as an error.
func (a agent) try(tool string, args any) (string, error) {
	result, err := a.CallTool(a.Context(), &sdk.CallToolParams{Name: tool, Arguments: args})
	if err != nil {
		return "", fmt.Errorf("protocol error: %w", err)
	}
	text := result.Content[0].(*sdk.TextContent).Text
	if result.IsError {
		return "", fmt.Errorf("tool error: %s", text)
	}
	return text, nil
}

// want calls a tool, and fails unless the answer has every part.
func (a agent) want(tool string, args arguments, parts ...string) string {
	a.Helper()
	text, err := a.try(tool, args)
	must(a.T, err)
	for _, part := range parts {
		if !strings.Contains(text, part) {
			a.Fatalf("%s(%v) lacks %q:\n%s", tool, args, part, text)
		}
	}
	return text
}

func (p project) write(path, text string) error {
	name := filepath.Join(p.dir, path)
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	return os.WriteFile(name, []byte(text), 0o644)
}

func wantTokens(t *testing.T, what, text string, limit int) {
	t.Helper()
	n := session.CountTokens(text)
	if t.Logf("%s: %d tokens", what, n); n > limit {
		t.Errorf("%s has %d tokens, over its limit of %d:\n%s", what, n, limit, text)
	}
}

func TestMCPToolList(t *testing.T) {
	list, err := newProject(t, "python").startAgent(t).ListTools(t.Context(), nil)
	must(t, err)
	for _, tool := range list.Tools {
		if !tool.Annotations.ReadOnlyHint || !strings.Contains(tool.Description, "grep") {
			t.Errorf("%s is not read-only, or does not say when it beats grep", tool.Name)
		}
	}
	sent, err := json.Marshal(list)
	must(t, err)
	wantTokens(t, "the tool list", string(sent), 1200)
}

func TestMCPPathsNameTheirFolders(t *testing.T) {
	p := project{t.TempDir(), append(os.Environ(), isolated(t)...)}
	must(t, p.write("api/cart.py", "def total():\n    return 'service'\n\nprint(total())\n"))
	must(t, p.write("web/cart.py", "def total():\n    return 'client'\n"))
	a := p.startAgent(t, "-C", "api", "-C", "web")
	if text := a.InitializeResult().Instructions; !strings.Contains(text, "web/ is ") {
		t.Errorf("the instructions do not say where the folders are: %s", text)
	}
	a.want("resolve_goal", arguments{"goal": "total"}, " api/cart.py:1", " web/cart.py:1")
	a.want("resolve_goal", arguments{"goal": "total", "scope": "web"}, "best first:\n0.", " web/cart.py:1")
	a.want("find_node", arguments{"reference": "total"}, "Ambiguous", "api/cart.py:1 function total\nweb/cart.py:1 function total")
	a.want("find_node", arguments{"reference": "web/cart.py:1", "source": true}, "return 'client'")
	a.want("find_node", arguments{"reference": filepath.Join(p.dir, "web", "cart.py"), "source": true}, "return 'client'")
	a.want("find_node", arguments{"reference": "client"}, "web/cart.py:2 return 'client'")
	a.want("dependencies", arguments{"reference": "api/cart.py:total", "reverse": true}, "Used at:\napi/cart.py:4")
	a.want("impact", arguments{"paths": []string{"web/cart.py"}}, "Changed:\nweb/cart.py:1")
}

func TestMCPNodes(t *testing.T) {
	p := newProject(t, "python")
	must(t, p.write("a.py", "class Cart:\n    def total(self):\n        return 1\n\nprint(Cart().total())\n"))
	must(t, p.write("b.py", "def total():\n    return '\x1b[31m'\n"))
	a := p.startAgent(t)
	for reference, want := range map[string]string{
		"total":                       "Ambiguous. Call again with one of these as path:line:\na.py:2 method Cart.total\nb.py:1 function total\n",
		"a.py:3":                      "a.py:2 method Cart.total\n2\t    def total(self):\n3\t        return 1\n",
		"a.py:total":                  "a.py:2 method Cart.total\n",
		"./a.py:2":                    "a.py:2 method Cart.total\n",
		"a.py:5":                      "a.py:1 file\n1\tclass Cart:\n",
		filepath.Join(p.dir, "b.py"):  "b.py:1 file\n1\tdef total():\n2\t    return '\\x1b[31m'\n",
		"UserRepository":              "webauth/storage/users.py:4 class UserRepository\nTests have the name too",
		"UserRepositry":               "Near names: UserRepository",
		"webauth/../a.py:Cart.total":  "a.py:2 method Cart.total\n",
		"nothing_is_called_like_this": "No line was found that spells it.",
	} {
		a.want("find_node", arguments{"reference": reference, "source": true}, want)
	}
	a.want("find_node", arguments{"reference": "UserRepository", "source": nil}, "Other matches:\ntests/fakes.py:1 test class")
	a.want("dependencies", arguments{"reference": "tota"}, "No definition or file has exactly this name.", "b.py:1 function total (fuzzy match)")
	a.want("find_node", arguments{"reference": "token has expired"}, "webauth/auth/oauth.py:31 raise InvalidToken(\"token has expired\")")
	a.want("dependencies", arguments{"reference": "total"}, "Ambiguous.")
	must(t, p.write("c.py", "def f(x, models):\n    x.total()\n    models.Cart.total(x)\n"))
	a.want("dependencies", arguments{"reference": "Cart.total", "reverse": true}, "else:\nc.py:3 models.Cart.total(x)\nc.py:2 x.total()\n")
	a.want("dependencies", arguments{"reference": "Cart", "reverse": true}, "Used at:\na.py:5 (calls)")
	must(t, p.write("d.py", "class Till:\n    def ring(self): pass\n    def idle(self): pass\ndef f(x): x.ring()\n"))
	a.want("dependencies", arguments{"reference": "ring", "reverse": true}, "Till.ring\nNo use is certain.\nPossible uses")
	a.want("dependencies", arguments{"reference": "idle", "reverse": true}, "Nothing in the workspace is known to depend on it.")
	must(t, p.write("e.py", "def top_up(): pass\n"))
	must(t, p.write("e.js", "send('top-up')\nsend(topUp)\n"))
	a.want("dependencies", arguments{"reference": "top_up", "reverse": true}, "another style or language:\ne.js:1, :2 top-up\n")
}

func TestMCPAnswersKeepToTheirLimits(t *testing.T) {
	p := newProject(t, "python")
	hub := "class Hub:\n"
	var paths []string
	for i := range 300 {
		hub += fmt.Sprintf("    def member_%d(self, first, second):\n        return first * %d + second\n", i, i)
		name := fmt.Sprintf("refund_the_customers_payment_after_a_failed_delivery_%d", i)
		paths = append(paths, fmt.Sprintf("services/billing/providers/deeply/nested/folder_%d/%s.py", i%7, name))
		must(t, p.write(paths[i],
			fmt.Sprintf("from hub import Hub\ndef %s_a(): Hub()\ndef %[1]s_b(): pass\ndef %[1]s_c(): pass\ndef common(): pass\n", name)))
	}
	must(t, p.write("hub.py", hub))
	a := p.startAgent(t)
	goal := arguments{"goal": "Refund a payment"}
	ranked := a.want("resolve_goal", goal, "weaker files. Raise limit")
	if n := strings.Count(ranked, "\n0."); n != 10 {
		t.Errorf("%d files, want 10:\n%s", n, ranked)
	}
	wantTokens(t, "resolve_goal", ranked, 700)
	wantTokens(t, "find_node", a.want("find_node", arguments{"reference": "common"}, "Ambiguous", "Left out: 2"), 1000)
	wantTokens(t, "lines", a.want("find_node", arguments{"reference": "import Hub"}, "files not read"), 1000)
	wantTokens(t, "a class", a.want("find_node", arguments{"reference": "Hub", "source": true}, "1\tclass Hub:", "-601. Call again", "more members"), 4000)
	wantTokens(t, "dependencies", a.want("dependencies", arguments{"reference": "Hub", "reverse": true}, "Left out: "), 2000)

	wantTokens(t, "impact", a.want("impact", arguments{"paths": paths}, "Changed:", "Left out: "), 2000)

	must(t, p.write("long.py", "def long():\n"+strings.Repeat("    print('one more line of a long function')\n", 2000)))
	wantTokens(t, "a later part", a.want("find_node", arguments{"reference": "long.py:1500", "source": true}, "Left out: lines 1-1494.\n", "\n1500\t"), 4000)
}

func TestMCPWithholdsSecrets(t *testing.T) {
	const secret, warning = "Zq81hunter2xKp0", "masked what may be secrets in "
	p := newProject(t, "python")
	must(t, p.write("hooks.yml", "login: {call: validate_token, password: "+secret+"}\n"))
	must(t, p.write("redact.py", "def redact(): return '[masked]'\n"))
	must(t, p.write(".env", "DATABASE_PASSWORD="+secret+"\n"))
	must(t, p.write("config/database.yml", "production:\n  password: "+secret+"\n"))
	must(t, p.write("settings.py", "DATABASE_PASSWORD = '"+secret+"'\n"))
	a := p.startAgent(t)
	goal := arguments{"goal": "Change the database password in .env, config/database.yml and settings.py"}
	for _, text := range []string{
		a.want("find_node", arguments{"reference": ".env", "source": true}, "withheld"),
		a.want("find_node", arguments{"reference": "config/database.yml:2", "source": true}, "[masked]", warning+"config/database.yml"),
		a.want("find_node", arguments{"reference": "settings.py:1", "source": true}, "[masked]"),
		a.want("find_node", arguments{"reference": "DATABASE_PASSWORD ="}, "settings.py:1", "[masked]", warning+"settings.py"),
		a.want("dependencies", arguments{"reference": "validate_token", "reverse": true}, "[masked]", warning+"hooks.yml"),
		a.want("find_node", arguments{"reference": secret}, "No line was found"),
		a.want("resolve_goal", goal, "config/database.yml"),
		a.want("build_context", goal, "[masked]", "left out .env"),
	} {
		if strings.Contains(text, secret) {
			t.Errorf("the secret is in:\n%s", text)
		}
	}
	if text := a.want("find_node", arguments{"reference": "redact.py:1", "source": true}, "[masked]"); strings.Contains(text, warning) {
		t.Errorf("nothing was masked in:\n%s", text)
	}
}

func TestMCPBadArguments(t *testing.T) {
	p, outside := newProject(t, "python"), t.TempDir()
	a := p.startAgent(t)
	for _, bad := range []struct {
		tool string
		args any
		want string
	}{
		{"resolve_goal", nil, "goal is missing\nCall resolve_goal(goal, scope?, exclude?, like?, limit?, shortlist?, folder?). goal: The task"},
		{"resolve_goal", []int{1}, "the arguments must be an object"},
		{"resolve_goal", arguments{"query": "x"}, "there is no argument \"query\"\nCall resolve_goal("},
		{"resolve_goal", arguments{"goal": " "}, "empty\nCall resolve_goal("},
		{"resolve_goal", arguments{"goal": "x", "limit": "ten"}, "limit must be a whole number"},
		{"resolve_goal", arguments{"goal": "x", "limit": 0}, "limit must be from 1 to 50, not 0"},
		{"resolve_goal", arguments{"goal": "x", "scope": "nowhere"}, "no such folder"},
		{"resolve_goal", arguments{"goal": "x", "scope": outside}, "outside the workspace"},
		{"find_node", arguments{"reference": "../a.py", "source": true}, "outside the workspace"},
		{"find_node", arguments{"reference": filepath.Join(outside, "a.py")}, "outside the workspace"},
		{"find_node", arguments{"reference": "x", "source": "yes"}, "source must be true or false"},
		{"dependencies", arguments{"reference": "x", "depth": 9}, "depth must be from 1 to 5"},
		{"impact", arguments{"paths": true}, "paths must be an array of strings"},
		{"impact", arguments{"paths": []int{1}}, "paths must be an array of strings"},
		{"impact", arguments{"paths": []string{"../a.py"}}, "outside the workspace"},
		{"impact", arguments{"base": "nowhere"}, "Call impact(paths?, base?, folder?). base: "},
		{"build_context", arguments{"goal": "x", "budget": -1}, "budget must be from 1 to"},
	} {
		if _, err := a.try(bad.tool, bad.args); err == nil || !strings.HasPrefix(err.Error(), "tool error") || !strings.Contains(err.Error(), bad.want) {
			t.Errorf("%s(%v): got %v, want a tool error with %q", bad.tool, bad.args, err, bad.want)
		}
	}
}

func TestMCPTakesQuotedArguments(t *testing.T) {
	p := newProject(t, "python")
	must(t, p.write("a.py", "def low(): pass\ndef mid(): low()\ndef top(): mid()\n"))
	a := p.startAgent(t)
	a.want("dependencies", arguments{"reference": "low", "reverse": "True", "depth": " 2"}, "a.py:3 top")
	a.want("find_node", arguments{"reference": "low", "source": ""}, "a.py:1 function low")
	for _, paths := range []string{"a.py", `["a.py"]`} {
		a.want("impact", arguments{"paths": paths}, "a.py")
	}
}

func TestMCPFollowsTheSettings(t *testing.T) {
	p := newProject(t, "python")
	a, name := p.startAgent(t), arguments{"reference": "UserRepository"}
	a.want("find_node", name, "webauth/storage/users.py:4")
	must(t, p.write(".sextant.toml", "[files]\nexclude = ['webauth/']\n"))
	if text := a.want("find_node", name); text != "tests/fakes.py:1 test class UserRepository\n" {
		t.Errorf("with the source excluded:\n%s", text)
	}
	must(t, p.write(".sextant.toml", "[files"))
	a.want("find_node", name, "Warning: ", ".sextant.toml", "tests/fakes.py:1")
}

func TestMCPWorkspace(t *testing.T) {
	cwd, first, second := newProject(t, "python"), newProject(t, "python"), newProject(t, "python")
	for name, p := range map[string]project{"cwd": cwd, "first": first, "second": second} {
		must(t, p.write(name+".py", "def marker(): pass\n"))
	}
	marker := arguments{"reference": "marker"}
	cwd.startAgent(t).want("find_node", marker, "cwd.py:1")
	for _, version := range []string{"2025-06-18", "2026-07-28"} {
		opts := &sdk.ClientSessionOptions{ProtocolVersion: version}
		client := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil)
		a := cwd.connect(t, client, opts)
		a.want("find_node", marker, "cwd.py:1")
		client.AddRoots(&sdk.Root{URI: string(uri.File(first.dir))})
		a.want("find_node", marker, "first.py:1")
		cwd.connect(t, client, opts, "-C", second.dir).want("find_node", marker, "second.py:1")
		client.AddRoots(&sdk.Root{URI: string(uri.File(cwd.dir))})
		a.want("find_node", marker, "cwd.py:1")
	}
}

func TestMCPIsFreshAtOnce(t *testing.T) {
	p := newCachedProject(t)
	a := p.startAgent(t)
	for round := range *writes {
		// Names of one length leave the size of a rewritten file as it was.
		path, name := fmt.Sprintf("fresh%d/f%d.py", round/50, round/5%3), fmt.Sprintf("written_%06d", round)
		must(t, p.write(path, "def "+name+"(): pass\n"))
		if round%2 == 0 {
			a.want("find_node", arguments{"reference": name, "source": true}, path+":1 function "+name+"\n1\tdef "+name)
		} else {
			a.want("resolve_goal", arguments{"goal": "Fix " + name}, path+":1 "+name)
		}
		if round%7 == 0 {
			must(t, os.Remove(filepath.Join(p.dir, path)))
			a.want("find_node", arguments{"reference": name}, "No definition or file has exactly this name.", "No line was found")
		}
	}
}

func TestMCPInEightWorkTrees(t *testing.T) {
	p := newCachedProject(t)
	answers := func(a agent) (all []string) {
		return append(all,
			a.want("resolve_goal", arguments{"goal": "Refactor the check of a session's token", "limit": 50}),
			a.want("find_node", arguments{"reference": "check_session_token"}, "edited/"),
			a.want("dependencies", arguments{"reference": "edited/base.py:1", "reverse": true}, "Used at"),
			a.want("build_context", arguments{"goal": "Check the session's token"}))
	}
	trees, agents := make([]project, 8), make([]agent, 8)
	var edits errgroup.Group
	for i := range trees {
		trees[i] = project{filepath.Join(t.TempDir(), "tree"), p.env}
		p.git(t, "worktree", "add", "-q", "--detach", trees[i].dir)
		must(t, trees[i].write("edited/base.py", "def base(): pass\n"))
		agents[i] = trees[i].startAgent(t)
	}
	for i, tree := range trees {
		random := rand.New(rand.NewPCG(uint64(i), 0))
		edits.Go(func() error {
			for range 3 * *rounds {
				// The work trees draw on the same few paths and texts.
				path, name := fmt.Sprintf("edited/f%d.py", random.IntN(4)), fmt.Sprint("check_session_token_", random.IntN(6))
				if err := tree.write(path, "from edited.base import base\ndef "+name+"(): base()\n"); err != nil {
					return err
				}
				if text, err := agents[i].try("find_node", arguments{"reference": path + ":2"}); !strings.Contains(text, name) {
					return fmt.Errorf("work tree %d has written %s, and got %q and %v", i, name, text, err)
				}
			}
			return nil
		})
	}
	must(t, edits.Wait())
	for i, tree := range trees {
		fresh := project{tree.dir, append(os.Environ(), isolated(t)...)}.startAgent(t)
		if diff := cmp.Diff(answers(fresh), answers(agents[i])); diff != "" {
			t.Errorf("work tree %d (-fresh +got):\n%s", i, diff)
		}
		must(t, fresh.Close())
		must(t, agents[i].Close())
		must(t, os.RemoveAll(tree.dir)) // while the others go on
	}
}

// A pipe speaks to a server a line at a time, to see what a client's library hides.
type pipe struct {
	*testing.T
	in  io.WriteCloser
	out *bufio.Scanner
}

func (p pipe) send(format string, args ...any) {
	_, err := fmt.Fprintf(p.in, `{"jsonrpc":"2.0",`+format+"}\n", args...)
	must(p.T, err)
}

func (p pipe) receive(part string) {
	p.Helper()
	if !p.out.Scan() || !strings.Contains(p.out.Text(), part) {
		p.Fatalf("got %q, want a message with %q", p.out.Text(), part)
	}
}

func (p pipe) initialize() {
	p.send(`"id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"0"}}`)
	p.receive("serverInfo")
	p.send(`"method":"notifications/initialized"`)
}
