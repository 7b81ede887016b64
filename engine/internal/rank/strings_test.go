package rank_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"sextant/engine/answer"
	"sextant/engine/config"
	"sextant/engine/internal/rank"
	"sextant/index"
)

// TestStringsLeadToCode runs testdata/strings.txtar, which describes its own form, with the
// weights for no history and with those for one.
func TestStringsLeadToCode(t *testing.T) {
	w := &workspace{t, t.TempDir(), config.Default()}
	w.cfg.Model.Enabled = false
	archive, err := txtar.ParseFile("testdata/strings.txtar")
	w.must(err)
	for _, f := range archive.Files {
		w.write(f.Name, string(f.Data))
	}
	run := func(s *index.Snapshot) (err error) {
		var result *answer.Ranking
		for line := range strings.SplitSeq(string(archive.Comment), "\n") {
			switch word, rest, _ := strings.Cut(line, " "); word {
			case "", "#":
			case ">":
				if result, err = rank.Resolve(t.Context(), s, w.cfg, rank.Request{Goal: rest}); err != nil {
					return err
				}
			case "!":
				if slices.ContainsFunc(result.Files, func(f answer.RankedFile) bool { return f.Path == rest }) {
					t.Errorf("%s: %s is in the answer", result.Goal, rest)
				}
			default:
				checkFirst(t, result, word, rest)
			}
		}
		return nil
	}
	w.view(run)
	w.commit("Start")
	w.view(run)
}

func checkFirst(t *testing.T, result *answer.Ranking, place, chain string) {
	if len(result.Files) == 0 {
		t.Errorf("%s: no file", result.Goal)
		return
	}
	f := result.Files[0]
	if got := fmt.Sprintf("%s:%d", f.Path, f.Line); got != place || !strings.HasSuffix(f.Explanation, chain) || chain != "" && result.BestEffort {
		t.Errorf("%s:\n got %s (%.2f) %s\nwant %s %s", result.Goal, got, f.Confidence, f.Explanation, place, chain)
	}
}

func TestTheRarestWordBeatsThreeCommonOnes(t *testing.T) {
	w := newShop(t)
	for i := range 12 {
		w.write(fmt.Sprintf("shop/part%d.py", i), "def show(user, page):\n    return user.list(page)\n")
	}
	w.write("shop/accounts.py", "def user_page(user, page):\n    return list(user.page)\n\ndef list_users(page):\n    return page.users\n")
	w.write("shop/gravatar.py", "def address(email):\n    return GRAVATAR + digest(email)\n")
	if first := w.resolve(rank.Request{Goal: "Gravatar on the user list page"}).Files[0]; first.Path != "shop/gravatar.py" {
		t.Errorf("%s is first: %q", first.Path, first.Evidence)
	}
}

func TestAQuotationDoesNotFindItself(t *testing.T) {
	w := newShop(t)
	const goal = `reword "the session key is too old"`
	w.write("shop/notes.py", "x = 1  # TODO: "+goal+"\n")
	result := w.resolve(rank.Request{Goal: goal, Origin: w.origin("shop/notes.py", goal)})
	for _, f := range slices.Concat(result.Files, result.RunnersUp) {
		if has := hasEvidence(f, "has the quoted text"); has != (f.Path == "shop/auth.py") {
			t.Errorf("%s: %q", f.Path, f.Evidence)
		}
	}
}
