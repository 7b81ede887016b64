package lsp_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"go.lsp.dev/uri"
)

const depot = `
-- ship/courier.py --
def dispatch_parcel(parcel):
    """Hand a parcel to the courier."""
    return parcel.weight
-- ship/dock.py --
from ship.courier import dispatch_parcel

def load(parcel):
    return dispatch_parcel(parcel)
-- ship/payout.py --
class PayoutService:
    pass
`

// startFolders opens several workspace folders. Paths start from the first.
func startFolders(t *testing.T, dirs ...string) *editor {
	e := connect(t, dirs[0])
	var folders []object
	for _, dir := range dirs {
		folders = append(folders, object{"uri": uri.File(dir), "name": filepath.Base(dir)})
	}
	e.Initialize(object{"capabilities": capable, "workspaceFolders": folders})
	for _, dir := range dirs {
		e.Run("status", object{"uri": uri.File(dir)}, nil)
	}
	return e
}

type linked struct{ Folder, Path, URI string }

type linkedRanking struct {
	Files      []linked
	RunnersUp  []linked `json:"runners_up"`
	BestEffort bool     `json:"best_effort"`
	Warnings   []string
}

func TestGoalsAreLookedForInEveryFolder(t *testing.T) {
	first, second := newFolder(t, shop), newFolder(t, depot)
	e := startFolders(t, first.dir, second.dir)
	const goal = "Hand the parcel to a courier"
	courier := linked{filepath.Base(second.dir), "ship/courier.py", string(uri.File(second.abs("ship/courier.py")))}
	oauth := linked{filepath.Base(first.dir), "auth/oauth.py", e.URI("auth/oauth.py")}

	same(t, "unasked", nil, e.files(object{"goal": goal}))
	var result linkedRanking
	e.Run("resolveGoal", object{"goal": goal, "allFolders": true, "minConfidence": 0.1}, &result)
	same(t, "first file", courier, result.Files[0])
	same(t, "the first folder's lack of an answer", []string{}, result.Warnings)

	e.Run("resolveGoal", object{"goal": "PayoutService", "allFolders": true, "limit": 2, "minConfidence": 1}, &result)
	same(t, "one limit and one warning", []any{2, true, 1}, []any{len(result.Files) + len(result.RunnersUp), result.BestEffort, len(result.Warnings)})

	var plan struct{ Subgoals []linkedRanking }
	e.Run("resolvePlan", object{"text": "- " + goal + "\n- Validate the OAuth token\n", "allFolders": true}, &plan)
	same(t, "steps", []linked{courier, oauth}, []linked{plan.Subgoals[0].Files[0], plan.Subgoals[1].Files[0]})

	var pack struct{ Markdown string }
	e.Run("buildContext", object{"goal": goal, "allFolders": true}, &pack)
	holds(t, pack.Markdown, "def dispatch_parcel")

	e.Open("notes.md", "- [ ] "+goal+"\n\nSee `dispatch_parcel`.\n")
	holds(t, e.hover("notes.md", "courier"), courier.Folder+"/ship/courier.py:1")
	same(t, "definition in text", []string{courier.URI + ":0:4-19"}, e.definition("notes.md", "dispatch_parcel"))
}

func TestNamesAreLookedForInEveryFolder(t *testing.T) {
	first, second := newFolder(t, shop), newFolder(t, depot)
	e := startFolders(t, first.dir, second.dir)
	type answer struct {
		Node         *linked
		Alternatives []linked
		Nodes        []linked
		Suggestions  []string
		Ambiguous    bool
		Total        int
	}
	ask := func(command string, argument object) (result answer) {
		argument["allFolders"] = true
		e.Run(command, argument, &result)
		return result
	}
	same(t, "folder", filepath.Base(second.dir), ask("gotoNode", object{"reference": "dispatch_parcel"}).Node.Folder)
	found := ask("gotoNode", object{"reference": "PayoutService", "uri": uri.File(second.dir)})
	same(t, "the asking folder wins a tie, and source comes before tests", []any{true, 4, "ship/payout.py", "billing/payout.py", "tests/fakes.py"},
		[]any{found.Ambiguous, found.Total, found.Node.Path, found.Alternatives[0].Path, found.Alternatives[1].Path})
	same(t, "strict", nil, ask("gotoNode", object{"reference": "payout.py", "strategy": "strict"}).Node)
	holds(t, fmt.Sprint(ask("gotoNode", object{"reference": "dispatch_parcle"}).Suggestions), "dispatch_parcel")
	holds(t, fmt.Sprint(ask("completeNode", object{"prefix": "dispatch"}).Nodes), "ship/courier.py")
	holds(t, fmt.Sprint(ask("dependencies", object{"reference": "dispatch_parcel", "reverse": true}).Nodes), "ship/dock.py")
}

func TestFoldersThatOverlapOrShareAName(t *testing.T) {
	repo := newRepository(t, shop)
	var found struct {
		Node  linked
		Total int
	}
	argument := object{"reference": "validate_token", "allFolders": true}
	startFolders(t, repo.abs("api"), repo.abs("auth")).Run("gotoNode", argument, &found)
	same(t, "one work tree", []any{1, ""}, []any{found.Total, found.Node.Folder})

	plain := newFolder(t, shop+"-- old/auth/other.py --\n")
	startFolders(t, plain.abs("auth"), plain.dir, plain.abs("old/auth")).Run("gotoNode", argument, &found)
	same(t, "one in another", []any{1, filepath.Base(plain.dir) + "/auth"}, []any{found.Total, found.Node.Folder})
}
