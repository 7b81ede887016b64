package refresh

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"sextant/index/internal/store"
)

// inParallel calls do for each number below n, under store.Guard, and tells it
// which of the workers is calling. It stops early if ctx is cancelled.
func inParallel(ctx context.Context, workers, n int, do func(worker, i int)) error {
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	for worker := range min(n, workers) {
		group.Go(func() error {
			return store.Guard(func() error {
				for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
					do(worker, i)
				}
				return ctx.Err()
			})
		})
	}
	return group.Wait()
}
