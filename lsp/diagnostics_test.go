package lsp_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"sextant/lsp/lsptest"
)

const payments = `
-- pay.py --
def refund_order(order):
    return order.total
-- web.py --
import pay

def cancel(order):
    return "😀" and pay.refund_order(order)
`

const (
	publish     = "textDocument/publishDiagnostics"
	renamedCall = "web.py:3:24-36 warning Broken: calls `refund_order`, which was renamed to `repay` -> pay.py:0:4-9"
)

// live is what Sextant's own clients support.
var live = object{
	"textDocument": object{"publishDiagnostics": object{"relatedInformation": true}},
	"experimental": object{"sextantSettled": true, "sextantDropsRepeats": true},
}

// startLive returns an editor whose folder has had its first check.
func startLive(t *testing.T, dir string, params object) *editor {
	t.Parallel() // most of each test is spent in the server's pauses
	e := connect(t, dir)
	all := object{"capabilities": live}
	maps.Copy(all, params)
	e.Initialize(all)
	e.await("sextant/settled", "")
	return e
}

type diagnosed struct {
	URI         string
	Diagnostics []struct {
		Range              protocol.Range
		Severity           int
		Message            string
		Data               *struct{ Uses string }
		RelatedInformation []struct {
			Location struct {
				URI   string
				Range protocol.Range
			}
		}
	}
}

// describe returns a line for each diagnostic. A later entry for a file replaces an earlier one.
func (e *editor) describe(files []diagnosed) []string {
	place := func(u string, r protocol.Range) string {
		return fmt.Sprintf("%s:%d:%d-%d", strings.TrimPrefix(u, e.URI("")+"/"), r.Start.Line, r.Start.Character, r.End.Character)
	}
	byFile := map[string][]string{}
	for _, file := range files {
		byFile[file.URI] = nil
		for _, d := range file.Diagnostics {
			line := fmt.Sprint(place(file.URI, d.Range), []string{2: " warning ", 3: " information "}[d.Severity], d.Message)
			for _, related := range d.RelatedInformation {
				line += " -> " + place(related.Location.URI, related.Location.Range)
			}
			byFile[file.URI] = append(byFile[file.URI], line)
		}
	}
	lines := slices.Concat(slices.Collect(maps.Values(byFile))...)
	slices.Sort(lines)
	return lines
}

// awaitShown waits until the editor has been sent just these diagnostics.
func (e *editor) awaitShown(want ...string) {
	e.t.Helper()
	lsptest.Eventually(e.t, func() string {
		var files []diagnosed
		check(e.t, json.Unmarshal([]byte("["+strings.Join(e.Received(publish), ",")+"]"), &files))
		return cmp.Diff(want, e.describe(files))
	})
}

// diagnose asks for what a check would publish now.
func (e *editor) diagnose() []diagnosed {
	e.t.Helper()
	var result struct{ Files []diagnosed }
	e.Run("diagnostics", object{}, &result)
	return result.Files
}

// settle does something, and waits for the check that follows.
func (e *editor) settle(do func()) {
	e.t.Helper()
	before := len(e.Received("sextant/settled"))
	do()
	lsptest.Eventually(e.t, func() string {
		if len(e.Received("sextant/settled")) == before {
			return "no check has followed"
		}
		return ""
	})
}

func (e *editor) replace(path, old, with string) {
	e.t.Helper()
	at := strings.Index(e.Texts()[path], old)
	e.Edit(path, at, at+len(old), with)
}

func (e *editor) renameRefund(f folder) {
	e.t.Helper()
	e.Open(string(uri.File(f.abs("pay.py"))), strings.Replace(f.read("pay.py"), "refund_order", "repay", 1))
}

func TestDiagnosticsFollowUnsavedEdits(t *testing.T) {
	f := newRepository(t, payments)
	e := startLive(t, f.dir, nil)
	e.Open("pay.py", f.read("pay.py"))
	e.replace("pay.py", "refund_order", "repay")
	e.awaitShown(renamedCall)
	e.replace("pay.py", "repay", "refund_order")
	e.awaitShown()

	e.replace("pay.py", "refund_order", "repay")
	e.awaitShown(renamedCall)
	sent := len(e.Received(publish))
	e.settle(func() { e.replace("pay.py", "total", "amount") })
	same(t, "messages after an edit that changes no diagnostic", sent, len(e.Received(publish)))

	e.Open("web.py", f.read("web.py"))
	e.replace("web.py", "refund_order", "repay")
	e.awaitShown()
	e.Close("web.py")
	e.awaitShown(renamedCall)
	e.Close("pay.py")
	e.awaitShown()
}

func TestDiagnosticsFollowTheDiskAndGit(t *testing.T) {
	f := newRepository(t, payments)
	e := startLive(t, f.dir, nil)
	rename := func() { f.write("pay.py", strings.Replace(f.read("pay.py"), "refund_order", "repay", 1)) }
	rename()
	e.awaitShown(renamedCall)
	f.git("checkout", "--", "pay.py")
	e.awaitShown()
	rename()
	e.awaitShown(renamedCall)
	f.commit("Rename")
	e.awaitShown()
	f.git("reset", "--soft", "HEAD~")
	e.awaitShown(renamedCall)

	f.git("reset", "--hard")
	e.awaitShown()
	e.Open("pay.py", f.read("pay.py"))
	e.Run("status", object{}, nil) // the file must be opened before it goes
	check(t, os.Remove(f.abs("pay.py")))
	e.await(publish, "Broken: imports")
	for _, line := range e.describe(e.diagnose()) {
		if strings.Contains(line, "->") {
			t.Errorf("a link to a removed file: %s", line)
		}
	}
}

func TestADoubtIsMilder(t *testing.T) {
	f := newRepository(t, payments+"-- order.html --\n<p>{{ refund_order(order) }}</p>\n")
	e := startLive(t, f.dir, nil)
	e.renameRefund(f)
	e.await(publish, "order.html")
	holds(t, e.describe(e.diagnose())[0], "order.html:0:6-18 information Possibly broken: ")
}

func TestDiagnosticsCountColumnsAsTheClientDoes(t *testing.T) {
	f := newRepository(t, payments)
	for encoding, columns := range map[string]string{"utf-8": "26-38", "utf-16": "24-36", "utf-32": "23-35"} {
		e := connect(t, f.dir)
		e.Initialize(object{"capabilities": object{"general": object{"positionEncodings": []string{encoding}}}})
		e.renameRefund(f)
		// This client shows no links, so the message says where the change is.
		same(t, encoding, []string{"web.py:3:" + columns + " warning Broken: calls `refund_order`, which was renamed to `repay` (pay.py:1)"}, e.describe(e.diagnose()))
	}
}

func TestHalfTypedCodeBreaksNothing(t *testing.T) {
	for _, test := range []struct{ path, before, typed, after, user, use string }{
		{"pay.py", "import os\n\n", "def charge(order, fees={'a': [1]}):\n    \"\"\"Charge.\"\"\"\n    return f(order)\n\n", "def refund(order):\n    \"\"\"Refund.\"\"\"\n    return order\n", "web.py", "from pay import refund\nrefund(1)\n"},
		{"pay.go", "package pay\n\n", "/* Charge. */\nfunc Charge(n int) string {\n\treturn `a` + f(\"b\")\n}\n\n", "func Refund(n int) int { return n }\n", "web.go", "package pay\n\nvar x = Refund(1)\n"},
		{"pay.ts", "", "/** Charge. */\nexport function charge(n: number) {\n  return `${n}`;\n}\n\n", "export function refund(n: number) {\n  return n;\n}\n", "web.ts", "import { refund } from './pay';\nrefund(1);\n"},
		{"pay.rb", "class Pay\n", "  def self.charge(n)\n    if n\n      \"a\"\n    end\n  end\n\n", "  def self.refund(n)\n    n\n  end\nend\n", "web.rb", "require_relative 'pay'\nPay.refund(1)\n"},
		{"Pay.java", "class Pay {\n", "  static int charge(int n) {\n    return f(n);\n  }\n\n", "  static int refund(int n) { return n; }\n}\n", "Web.java", "class Web { int x = Pay.refund(1); }\n"},
	} {
		t.Run(test.path, func(t *testing.T) {
			t.Parallel()
			f := newRepository(t, fmt.Sprintf("-- %s --\n%s%s-- %s --\n%s", test.path, test.before, test.after, test.user, test.use))
			e := start(t, f.dir, object{"editor": object{"diagnostics": "always"}})
			// The new code is typed on a line of its own.
			for n := range len(test.typed) {
				e.Open(test.path, test.before+test.typed[:n]+"\n"+test.after)
				if lines := e.describe(e.diagnose()); len(lines) > 0 {
					t.Errorf("after %q: %q", test.typed[:n], lines)
				}
			}
			e.Open(test.path, test.before+strings.Replace(test.after, "fund(", "pay(", 1))
			if len(e.diagnose()) == 0 {
				t.Error("a rename gives no diagnostic either")
			}
		})
	}
}

func TestTheSettingForDiagnostics(t *testing.T) {
	f := newRepository(t, payments+`
-- pay.go --
package pay

func Refund() int { return 0 }
-- open.go --
package pay

var a = Refund()
-- closed.go --
package pay

var b = Refund()
`)
	mode := func(mode string) object { return object{"diagnostics": mode} }
	for name, test := range map[string]struct {
		capabilities, settings object
		want                   string // a star marks a file that the client may hide
	}{
		"a plain client":       {object{}, nil, "closed.go web.py"},
		"a plain one, always":  {object{}, mode("always"), "closed.go open.go web.py"},
		"our own":              {live, nil, "closed.go* open.go* web.py*"},
		"off":                  {live, mode("off"), ""},
		"off for one language": {live, object{"languages": object{"go": mode("off")}}, "web.py*"},
		"on for only that one": {live, object{"diagnostics": "off", "languages": object{"go": mode("always")}}, "closed.go open.go"},
	} {
		e := connect(t, f.dir)
		e.Initialize(object{"capabilities": test.capabilities, "initializationOptions": object{"editor": test.settings}})
		e.renameRefund(f)
		e.Open("pay.go", strings.Replace(f.read("pay.go"), "Refund", "Repay", 1))
		e.Open("open.go", f.read("open.go"))
		e.Open("web.py", f.read("web.py"))
		var files []string
		for _, file := range e.diagnose() {
			name := strings.TrimPrefix(file.URI, e.URI("")+"/")
			if file.Diagnostics[0].Data != nil {
				name += "*"
			}
			files = append(files, name)
		}
		same(t, name, test.want, strings.Join(files, " "))
	}

	e := startLive(t, f.dir, nil)
	e.renameRefund(f)
	e.awaitShown(renamedCall)
	e.Notify("workspace/didChangeConfiguration", object{"settings": object{"sextant": object{"editor": mode("off")}}})
	e.awaitShown()
}

func TestDiagnosticsInSeveralFolders(t *testing.T) {
	first, second := newRepository(t, payments+"-- app/job.py --\nfrom pay import refund_order\n"), newRepository(t, payments)
	named := func(dir string) object { return object{"uri": uri.File(dir), "name": filepath.Base(dir)} }
	e := startLive(t, first.dir, object{"workspaceFolders": []object{named(first.dir), named(first.abs("app")), named(second.dir)}})
	remove := func(dir string) {
		e.Notify("workspace/didChangeWorkspaceFolders", object{"event": object{"added": []object{}, "removed": []object{named(dir)}}})
	}
	e.renameRefund(first)
	e.renameRefund(second)
	job := "app/job.py:0:16-28 warning Broken: imports `refund_order`, which was renamed to `repay` -> pay.py:0:4-9"
	prefix := string(uri.File(second.dir)) + "/"
	e.awaitShown(job, prefix+strings.Replace(renamedCall, "-> ", "-> "+prefix, 1), renamedCall)
	same(t, "messages, where two folders overlap", 3, len(e.Received(publish)))

	var impact struct{ Changed []linked }
	e.Run("impact", object{"allFolders": true, "uri": uri.File(second.dir)}, &impact)
	same(t, "the impact in all folders", []linked{
		{filepath.Base(second.dir), "pay.py", prefix + "pay.py"}, {filepath.Base(first.dir), "pay.py", e.URI("pay.py")},
	}, impact.Changed)

	remove(first.abs("app"))
	remove(second.dir)
	e.awaitShown(job, renamedCall)
}

func TestNoDiagnosticsWithoutACommit(t *testing.T) {
	for _, inGit := range []bool{false, true} {
		t.Run(fmt.Sprint("git=", inGit), func(t *testing.T) {
			f := newFolder(t, payments)
			if inGit {
				f.git("init", "-q")
			}
			e := startLive(t, f.dir, nil)
			e.settle(func() { e.renameRefund(f) })
			same(t, "messages", nil, append(e.Received(publish), e.Received("window/showMessage")...))

			var impact struct{ Warnings []string }
			e.Run("impact", object{}, &impact)
			same(t, "impact says that there is no git", !inGit, strings.Contains(fmt.Sprint(impact.Warnings), "not a git repository"))
		})
	}
}

func TestStatusNamesTheTrunk(t *testing.T) {
	f := newRepository(t, payments)
	e := start(t, f.dir, nil)
	trunk := func() string {
		var status struct{ Trunk string }
		e.Run("status", object{}, &status)
		return status.Trunk
	}
	f.git("branch", "-m", "main/old")
	same(t, "with no usual name", "", trunk())
	f.git("branch", "master")
	same(t, "with master", "master", trunk())
	f.git("update-ref", "refs/remotes/origin/stable", "HEAD")
	f.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/stable")
	same(t, "with a remote's default", "origin/stable", trunk())
}
