package lsp_test

import (
	"os"
	"strings"
	"testing"

	"sextant/lsp/lsptest"
)

const (
	taskList = "# Pay out refunds\n\n- [x] Refund an order in PayoutService\n- [ ] Validate the OAuth token\n- [ ] Hand a parcel to the courier\n"
	jsonPlan = `{
  "goal": "Pay out refunds",
  "subgoals": [{"title": "Refund an order in PayoutService", "done": true}, "Validate the OAuth token", "Hand a parcel to the courier"]
}
`
)

type pack struct {
	Markdown string
	Warnings []string
}

func TestThePackOfAPlanIsForItsOpenSteps(t *testing.T) {
	e := start(t, newFolder(t, shop+depot).dir, nil)
	for name, argument := range map[string]object{
		"tasks": {"goal": taskList},
		"JSON":  {"goal": jsonPlan},
		"list":  {"goal": "# Pay out refunds\n1. Validate the OAuth token\n2. Hand a parcel to the courier\n", "plan": true},
	} {
		var p pack
		e.Run("buildContext", argument, &p)
		holds(t, p.Markdown, "# Context for `Pay out refunds`\n", "def validate_token", "def dispatch_parcel", "`ship/courier.py` (step ")
		if before, _, _ := strings.Cut(p.Markdown, "def dispatch_parcel"); strings.Contains(before, "def refund") {
			t.Errorf("%s: the finished step comes first:\n%s", name, p.Markdown)
		}
	}

	var p pack
	e.Run("buildContext", object{"goal": strings.ReplaceAll(taskList, "[ ]", "[x]"), "plan": true}, &p)
	same(t, "all done", pack{"", []string{"every step of the plan is done"}}, p)
	e.Run("buildContext", object{"goal": "Refunds fail\n\n- [ ] I have validated my token\n\nPayoutService drops the order.\n"}, &p)
	holds(t, p.Markdown, "`billing/payout.py` (")
	same(t, "an issue has no steps", false, strings.Contains(p.Markdown, "(step "))
}

func TestAPlanInJSONIsNotItsOwnAnswer(t *testing.T) {
	e := start(t, newFolder(t, shop+depot+"-- plan.json --\n"+jsonPlan).dir, nil)
	var plan struct{ Subgoals []linkedRanking }
	e.Run("resolvePlan", object{"uri": e.URI("plan.json"), "minConfidence": 0, "limit": 50}, &plan)
	same(t, "steps", 3, len(plan.Subgoals))
	for _, step := range plan.Subgoals {
		for _, f := range step.Files {
			same(t, "the plan is listed", false, f.Path == "plan.json")
		}
	}
}

func TestAStepOfNonsenseIsABestEffort(t *testing.T) {
	e := start(t, newRepository(t, shop+depot).dir, nil)
	var plan struct{ Subgoals []linkedRanking }
	e.Run("resolvePlan", object{"text": "# Validate the OAuth token\n- Frobnicate the zorblax\n- Add a quux wibble\n- Compare the expiry\n"}, &plan)
	for i, want := range []bool{true, true, false} {
		same(t, "best effort", want, plan.Subgoals[i].BestEffort)
	}
}

func TestThePlanOfADeletedFileSaysSo(t *testing.T) {
	f := newFolder(t, shop+"-- PLAN.md --\n"+taskList)
	e := start(t, f.dir, nil)
	lenses, _ := e.lenses("PLAN.md")
	check(t, os.Remove(f.abs("PLAN.md")))
	err := e.Try("workspace/executeCommand", lsptest.Command("resolvePlan", lenses[1].Command.Arguments[0]), nil)
	same(t, "error", true, err != nil && strings.HasSuffix(err.Error(), "PLAN.md has been deleted or moved"))
}
