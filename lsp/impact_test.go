package lsp_test

import (
	"fmt"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

func TestImpactSeesAnUnsavedRename(t *testing.T) {
	f := newRepository(t, `
-- pay.py --
def refund(order):
    return order.total
-- web.py --
from pay import refund

def cancel(order):
    return "😀" and refund(order)
`)
	e := start(t, f.dir, nil)
	broken := func() (sites []string) {
		var result struct {
			Dependents []struct {
				URI, Evidence string
				Broken        bool
				Sites         []struct{ Range protocol.Range }
			}
		}
		e.Run("impact", object{}, &result)
		for _, d := range result.Dependents {
			if at := d.Sites[0].Range.Start; d.Broken && d.URI == e.URI("web.py") {
				sites = append(sites, fmt.Sprintf("%d:%d %s", at.Line, at.Character, d.Evidence))
			}
		}
		return sites
	}
	same(t, "before any edit", nil, broken())
	e.Open("pay.py", f.read("pay.py"))
	at := strings.Index(f.read("pay.py"), "refund")
	e.Edit("pay.py", at, at+len("refund"), "repay")
	same(t, "after the rename", []string{
		"0:16 imports `refund`, which was renamed to `repay`",
		"3:20 calls `refund`, which was renamed to `repay`",
	}, broken())
	e.Close("pay.py")
	same(t, "after closing", nil, broken())
}
