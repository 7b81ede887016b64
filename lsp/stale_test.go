package lsp_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"sextant/lsp/lsptest"
)

func TestALensActsOnWhatIsWrittenNow(t *testing.T) {
	e := start(t, newFolder(t, shop).dir, nil)
	const path, old = "jobs.py", "# TODO: validate the OAuth token\nx = 1\n# TODO: validate the OAuth token again\n"
	for name, test := range map[string]struct{ text, want string }{
		"moved":                {"\n\n\n\n" + old, "validate the OAuth token"},
		"rewritten":            {"# TODO: refund an order\n", "refund an order"},
		"moved and edited":     {"# Jobs.\n\n# TODO: validate the OAuth scopes\n", "validate the OAuth scopes"},
		"pushed down":          {"# TODO: refund an order\n\n# TODO: validate the OAuth token\n", "validate the OAuth token"},
		"replaced by the next": {"# TODO: validate the OAuth token again\n", `"validate the OAuth token" is no longer an open goal in jobs.py`},
		"removed":              {"x = 1\n# TODO: refund an order\n", `"validate the OAuth token" is no longer an open goal in jobs.py`},
	} {
		e.Open(path, old)
		lenses, _ := e.lenses(path)
		e.Edit(path, 0, len(old), test.text)
		var result struct{ Goal string }
		if err := e.Try("workspace/executeCommand", lsptest.Command("resolveGoal", lenses[0].Command.Arguments[0]), &result); err != nil {
			holds(t, err.Error(), test.want)
		} else {
			same(t, name, test.want, result.Goal)
		}
	}

	var before, after object
	e.Open(path, "# TODO: validate the OAuth token\n")
	moved, _ := e.lenses(path)
	moved[0].Command.Arguments[0]["minConfidence"] = 0
	e.click(moved[0], &before)
	e.Edit(path, 0, 0, strings.Repeat("\n", 40))
	e.click(moved[0], &after)
	scores := func(result object) (all []string) {
		for _, f := range result["files"].([]any) {
			all = append(all, fmt.Sprint(f.(object)["path"], f.(object)["confidence"]))
		}
		return all
	}
	same(t, "the answer once the goal has moved", scores(before), scores(after))

	const plan = "# Harden\n\n- [ ] Validate the OAuth token\n"
	e.Open("PLAN.md", plan)
	lenses, _ := e.lenses("PLAN.md")
	e.Edit("PLAN.md", len(plan), len(plan), "- [ ] Refund an order\n")
	e.Edit("PLAN.md", 0, 0, "Notes.\n\n")
	var result struct{ Subgoals []struct{ Title string } }
	e.click(lenses[1], &result)
	same(t, "steps", "[{Validate the OAuth token} {Refund an order}]", fmt.Sprint(result.Subgoals))
}

func TestAFileDeletedWhileOpenIsGone(t *testing.T) {
	f := newRepository(t, shop)
	e := start(t, f.dir, nil)
	const path, id = "auth/oauth.py", "fn:auth/oauth.py:validate_token"
	text := f.read(path)
	e.Open(path, text+"def unsaved(): pass\n")
	same(t, "open", id, e.node("validate_token"))

	check(t, os.Remove(f.abs(path)))
	same(t, "deleted", []string{"", ""}, []string{e.node("validate_token"), e.node("unsaved")})
	f.write(path, text)
	same(t, "restored", "fn:auth/oauth.py:unsaved", e.node("unsaved"))
	check(t, os.Remove(f.abs(path)))
	e.Edit(path, 0, 0, "\n")
	same(t, "typed in", id, e.node("validate_token"))
}

func TestABadSettingsFileLeavesTheEditorsSettings(t *testing.T) {
	f := newFolder(t, shop+"-- .sextant.toml --\n[resolve]\nmax_files = = 1\n")
	e := connect(t, f.dir)
	e.Initialize(object{
		"capabilities":          object{"experimental": object{"sextantChanged": true}},
		"initializationOptions": object{"files": object{"exclude": []string{"auth/"}}},
	})
	var status struct {
		Problems []struct {
			URI  string
			Line int
		}
	}
	problems := func() string {
		e.Run("status", object{}, &status)
		return fmt.Sprint(status.Problems)
	}
	same(t, "excluded", "", e.node("validate_token"))
	same(t, "problems", "[{"+e.URI(".sextant.toml")+" 2}]", problems())
	e.await("sextant/changed", "max_files")

	f.write(".sextant.toml", "[resolve]\nmax_files = 1\n")
	lsptest.Eventually(t, func() string { return strings.Trim(problems(), "[]") })
	e.await("sextant/changed", `"problems":[]`)

	// Each source keeps its last good state while the other changes.
	f.write(".sextant.toml", "[resolve]\nmax_fiels = 3\n")
	e.await("sextant/changed", "max_fiels")
	e.Notify("workspace/didChangeConfiguration", object{"settings": object{"sextant": object{"resolve": object{"min_confidence": 0}}}})
	same(t, "no longer excluded", "fn:auth/oauth.py:validate_token", e.node("validate_token"))
	same(t, "the file's last limit", 1, len(e.files(object{"goal": "PayoutService"})))
}
