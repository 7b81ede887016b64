// Package canceltest checks that work stops wherever it is cancelled, with no
// clock and no second goroutine.
package canceltest

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
)

// A countdown is a context that is cancelled once Err has been called often enough.
type countdown struct {
	context.Context
	cancel context.CancelFunc
	left   atomic.Int64 // the work may ask from several goroutines
}

func (c *countdown) Err() error {
	if c.left.Add(-1) < 0 {
		c.cancel()
	}
	return c.Context.Err()
}

// AtEveryCheck runs work again and again, cancelling it at its first call to Err,
// then at its second, and so on. Each time, work must fail with context.Canceled.
// It returns how many calls work makes when it is left to finish.
func AtEveryCheck(t *testing.T, work func(context.Context) error) (checks int) {
	t.Helper()
	for ; ; checks++ {
		parent, cancel := context.WithCancel(t.Context())
		ctx := &countdown{Context: parent, cancel: cancel}
		ctx.left.Store(int64(checks))
		err := work(ctx)
		cancel()
		if ctx.left.Load() >= 0 {
			if err != nil {
				t.Fatal(err)
			}
			return checks
		}
		if !errors.Is(err, context.Canceled) {
			t.Fatalf("cancelled at check %d, but the error is %v", checks+1, err)
		}
	}
}
