package lsp_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"testing"
)

const forum = `
-- app/user.rb --
class User
  def can_invite?; end
  def can_invite; end
end
-- app/invitations.rb --
class Invitations
  def create
    @user = User.new
    @user.can_invite?
  end
end
-- src/Repos.php --
<?php
class BookRepo { function destroy() {} }
class PageRepo { function destroy() {} }
class Pages {
    private PageRepo $pageRepo;
    function remove() { $this->pageRepo->destroy(); }
}
-- tools/dump.py --
import json

def dumps(): pass

json.dumps(1 + 2)
-- notes.md --
See destroy and Invitation.
`

type lookup struct {
	Reference    string
	Node         *struct{ ID string }
	Alternatives []struct{ ID string }
	Ambiguous    bool
	Total, Equal int
	MoreEqual    bool `json:"more_equal"`
}

func TestTheNodeAtACursorIsItsDefinition(t *testing.T) {
	f := newFolder(t, forum)
	e := start(t, f.dir, nil)
	ask := func(path, at string, more object) (found lookup) {
		e.Open(path, f.read(path))
		argument := object{"uri": e.URI(path), "position": e.At(path, at)["position"]}
		maps.Copy(argument, more)
		e.Run("gotoNode", argument, &found)
		return found
	}
	for _, test := range []struct{ path, at, reference, id string }{
		{"app/invitations.rb", "can_invite?", "can_invite?", "fn:app/user.rb:User.can_invite?"},
		{"src/Repos.php", "destroy(); }", "destroy", "fn:src/Repos.php:PageRepo.destroy"},
		{"notes.md", "Invitation", "Invitation", "cls:app/invitations.rb:Invitations"},
		{"tools/dump.py", "dumps(1", "json.dumps", ""},
		{"tools/dump.py", "+", "", ""},
	} {
		found, id := ask(test.path, test.at, nil), ""
		if found.Node != nil {
			id = found.Node.ID
		}
		same(t, test.at, []string{test.reference, test.id}, []string{found.Reference, id})
	}

	bound := ask("src/Repos.php", "destroy(); }", object{"strategy": "strict"})
	same(t, "a bound name and its namesake", "false 2 [{fn:src/Repos.php:BookRepo.destroy}]", fmt.Sprint(bound.Ambiguous, bound.Total, bound.Alternatives))
	loose := ask("notes.md", "destroy", object{"strategy": "strict"})
	same(t, "a name in text", []any{true, true, 2}, []any{loose.Ambiguous, loose.Node == nil, loose.Equal})
}

func TestOnlyMatchesOfTheBestKindAreEqual(t *testing.T) {
	var archive strings.Builder
	archive.WriteString("-- boxes.py --\n")
	for n := range 4 {
		fmt.Fprintf(&archive, "class Box%d:\n    def stack(self): pass\n    def unstack(self): pass\n    def stack_all(self): pass\n", n)
	}
	e := start(t, newFolder(t, archive.String()).dir, nil)
	var found lookup
	e.Run("gotoNode", object{"reference": "stack", "show": true}, &found)
	same(t, "all listed", []any{12, 4, false}, []any{found.Total, found.Equal, found.MoreEqual})
	e.await("window/showMessage", "the best of 4 equal matches")
	e.Run("gotoNode", object{"reference": "stack", "limit": 2}, &found)
	same(t, "cut short", []any{12, 3, true}, []any{found.Total, found.Equal, found.MoreEqual})
}

func TestTwoFoldersTakeAPathAsItIsShown(t *testing.T) {
	first, second := newFolder(t, shop), newFolder(t, depot)
	e := startFolders(t, first.dir, second.dir)
	for rest, id := range map[string]string{"/ship/dock.py": "mod:ship/dock.py", "/ship/dock.py:3": "fn:ship/dock.py:load"} {
		var found lookup
		e.Run("gotoNode", object{"reference": filepath.Base(second.dir) + rest, "allFolders": true}, &found)
		same(t, rest, &struct{ ID string }{id}, found.Node)
	}
}

func TestTheLensOfAGoalPutsItsOwnFolderFirst(t *testing.T) {
	const todo = "-- ship/later.py --\n# TODO: make PayoutService refund an order\n"
	first, second := newFolder(t, shop), newFolder(t, depot+todo)
	e := startFolders(t, second.dir, first.dir)
	e.Open("ship/later.py", second.read("ship/later.py"))
	lenses, _ := e.lenses("ship/later.py")
	var result linkedRanking
	e.click(lenses[0], &result)
	same(t, "first file", e.URI("ship/payout.py"), result.Files[0].URI)

	lenses[0].Command.Arguments[0]["minConfidence"] = 1
	e.click(lenses[0], &result)
	same(t, "first guess", []any{true, e.URI("ship/payout.py")}, []any{result.BestEffort, result.Files[0].URI})
}
