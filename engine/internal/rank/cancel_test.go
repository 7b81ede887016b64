package rank_test

import (
	"context"
	"fmt"
	"testing"

	"sextant/engine/internal/canceltest"
	"sextant/engine/internal/rank"
	"sextant/index"
	"sextant/index/embed/embedtest"
)

func TestCancellation(t *testing.T) {
	const (
		text = "Refactor Invoice.total in shop/money.py, as #12 did\n" +
			"Traceback (most recent call last):\n  File \"shop/invoice.py\", line 5, in total\nTypeError"
		moreFiles = 20
	)
	w := newShop(t)
	w.cfg.Model.Enabled, w.cfg.Model.Path = true, embedtest.Write(t, []string{"invoice", "bill"})
	w.commit("Total an invoice (#12)")
	req := rank.Request{Goal: text}
	checks := func() (counts [3]int) {
		w.view(func(s *index.Snapshot) error {
			for i, ask := range []func(context.Context) error{
				func(ctx context.Context) error { _, err := rank.Resolve(ctx, s, w.cfg, req); return err },
				func(ctx context.Context) error { _, _, err := rank.All(ctx, s, w.cfg, req); return err },
				func(ctx context.Context) error { _, err := rank.Measure(ctx, s, w.cfg, req, 3); return err },
			} {
				counts[i] = canceltest.AtEveryCheck(t, ask)
			}
			return nil
		})
		return counts
	}
	before := checks()
	for i := range moreFiles {
		w.write(fmt.Sprintf("shop/bill%d.py", i), "def total(invoice):\n    pass\n")
	}
	// Each candidate is compared with the goal's vector, read, and measured.
	for i, after := range checks() {
		if after < before[i]+3*moreFiles {
			t.Errorf("question %d checks its context %d times, and %d with %d more candidates", i, before[i], after, moreFiles)
		}
	}
}
