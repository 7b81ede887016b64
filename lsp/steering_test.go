package lsp_test

import (
	"fmt"
	"testing"

	"go.lsp.dev/uri"
)

func TestSteeringByURI(t *testing.T) {
	first, second := newFolder(t, shop), newFolder(t, depot)
	e := startFolders(t, first.dir, second.dir)
	ask := func(argument object) (result struct {
		Files    []linked
		Steering []struct{ Kind, Value string }
	}) {
		argument["goal"], argument["allFolders"] = "Hand the parcel to a courier", true
		e.Run("resolveGoal", argument, &result)
		return result
	}
	courier, payout := uri.File(second.abs("ship/courier.py")), uri.File(second.abs("ship/payout.py"))
	result := ask(object{"exclude": []uri.URI{courier}, "scope": []string{"*.py", "ship"}})
	same(t, "not this", "ship/dock.py", result.Files[0].Path)
	holds(t, fmt.Sprint(result.Steering), "{scope *.py}", "{exclude "+result.Files[0].Folder+"/ship/courier.py}")
	same(t, "more like this", string(payout), ask(object{"like": payout}).Files[0].URI)
}

func TestASecondOpinionFromTheClientsModel(t *testing.T) {
	e := startFolders(t, newFolder(t, depot).dir)
	var result struct {
		Files []struct {
			Path        string
			LocalRank   int                     `json:"local_rank"`
			ModelChoice struct{ Reason string } `json:"model_choice"`
		}
		Rerank struct {
			Applied  bool
			Messages []struct{ Role, Content string }
		}
		Warnings []string
	}
	const goal = "Hand the parcel to a courier"
	e.Run("resolveGoal", object{"goal": goal, "rerankRequest": true}, &result)
	holds(t, fmt.Sprint(result.Rerank), "false [{system ", goal, `"ship/dock.py"`)

	e.Run("resolveGoal", object{"goal": goal, "rerankReply": ""}, &result)
	holds(t, fmt.Sprint(result.Warnings), "no second opinion")

	e.Run("resolveGoal", object{"goal": goal, "rerankReply": `{"files": [{"path": "ship/dock.py", "reason": "it loads"}]}`}, &result)
	same(t, "the first file", "{ship/dock.py 2 {it loads}}", fmt.Sprint(result.Files[0]))
}
