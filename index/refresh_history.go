package index

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"sextant/index/internal/history"
)

// refreshHistory gives next its history. It fails only when it is cancelled, and
// makes any other error a warning, since ranking works without a history.
func (r *refresher) refreshHistory(ctx context.Context) error {
	if !r.root.Git {
		return nil
	}
	tip, err := history.Resolve(ctx, r.root.Dir, r.source.revision())
	if err == nil {
		r.next.history, err = r.historyAt(ctx, tip)
	}
	if err != nil && !errors.Is(err, history.ErrNoCommit) && ctx.Err() == nil {
		r.warn(fmt.Sprintf("ranking without git history: %v", err))
	}
	return ctx.Err()
}

// historyAt returns the history up to tip: the one in use, or one in the cache,
// or else a new one that takes from either of those the commits that it can.
func (r *refresher) historyAt(ctx context.Context, tip history.Tip) (*storedHistory, error) {
	base := r.old.history
	if base != nil && !r.mayReuse(base.stored) {
		base = nil
	}
	if base != nil && base.tip == tip {
		return base, nil
	}
	name, others := r.cache.historyName(tip), r.cache.list(historySuffix)
	next := r.openHistory(name, tip)
	if next == nil {
		for i := 0; base == nil && i < len(others); i++ {
			base = r.openHistory(others[i], history.Tip{})
		}
		var err error
		if next, err = r.readHistory(ctx, tip, base); err != nil {
			return nil, err
		}
	} else if _, ok := r.cache.claimed(name); !ok {
		_ = r.cache.claim(name, nil) // without it, the history may have to be read again
	}
	r.cache.giveUp(r.cache.id, slices.DeleteFunc(others, func(other string) bool { return other == name })...)
	return next, nil
}

// readHistory asks git for the commits up to tip that base, which may be nil, lacks.
func (r *refresher) readHistory(ctx context.Context, tip history.Tip, base *storedHistory) (*storedHistory, error) {
	var old *history.History
	if base != nil && r.cache.passes(base.stored) {
		old = base.History
	}
	image, read, err := history.Update(ctx, r.root.Dir, tip, old)
	if err != nil {
		return nil, err
	}
	r.locked(func() { r.stats.Commits = read })
	stored := r.save(r.cache.historyName(tip), image)
	h, err := history.Open(stored)
	if err != nil {
		return nil, err
	}
	return &storedHistory{h, stored, tip}, nil
}

// openHistory returns nil for a cache file that is gone or cannot be used.
func (r *refresher) openHistory(name string, tip history.Tip) *storedHistory {
	stored := r.open(name)
	if stored == nil {
		return nil
	}
	h, err := history.Open(stored)
	if err != nil {
		r.cache.discard(name, err)
		return nil
	}
	return &storedHistory{h, stored, tip}
}
