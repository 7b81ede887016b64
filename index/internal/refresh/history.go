package refresh

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"sextant/index/internal/history"
	"sextant/index/internal/live"
)

// refreshHistory gives next its history. It fails only when it is cancelled, and
// makes any other error a warning, since ranking works without a history.
func (r *run) refreshHistory(ctx context.Context) error {
	if !r.Root.Git {
		return nil
	}
	tip, err := r.tip(ctx)
	if err == nil {
		r.next.History, err = r.historyAt(ctx, tip)
	}
	if err != nil && !errors.Is(err, history.ErrNoCommit) && ctx.Err() == nil {
		r.warn(fmt.Sprintf("ranking without git history: %v", err))
	}
	return ctx.Err()
}

// tip returns where the history ends. Git is not asked if HEAD is at a commit whose history is in the
// cache, as it nearly always is.
func (r *run) tip(ctx context.Context) (history.Tip, error) {
	if commit := r.Root.HeadCommit(); r.Source.IsDisk() && commit != "" && slices.Contains(r.Cache.Histories(), r.Cache.HistoryName(commit, 0)) {
		return history.Tip{Commit: commit}, nil
	}
	return history.Resolve(ctx, r.Root.Dir, r.Source.Revision())
}

// historyAt returns the history up to tip. That is the one in use or one in the cache, if
// either ends there. Otherwise it builds a new one, and reuses the commits that they have.
func (r *run) historyAt(ctx context.Context, tip history.Tip) (*live.History, error) {
	base := r.old.History
	if base != nil && !r.mayReuse(base.Stored) {
		base = nil
	}
	if base != nil && base.Tip == tip {
		return base, nil
	}
	name, others := r.Cache.HistoryName(tip.Commit, tip.Shallow), r.Cache.Histories()
	next := r.openHistory(name, tip)
	if next == nil {
		for i := 0; base == nil && i < len(others); i++ {
			base = r.openHistory(others[i], history.Tip{})
		}
		var err error
		if next, err = r.readHistory(ctx, tip, base); err != nil {
			return nil, err
		}
	} else if _, ok := r.Cache.Claimed(name); !ok {
		_ = r.Cache.Claim(name, nil) // without it, the history may have to be read again
	}
	r.Cache.GiveUp(slices.DeleteFunc(others, func(other string) bool { return other == name })...)
	return next, nil
}

// readHistory asks git for the commits up to tip that base, which may be nil, lacks.
func (r *run) readHistory(ctx context.Context, tip history.Tip, base *live.History) (*live.History, error) {
	var old *history.History
	if base != nil && r.Cache.Passes(base.Stored) {
		old = base.History
	}
	image, read, err := history.Update(ctx, r.Root.Dir, tip, old)
	if err != nil {
		return nil, err
	}
	r.locked(func() { r.stats.Commits = read })
	stored := r.save(r.Cache.HistoryName(tip.Commit, tip.Shallow), image)
	h, err := history.Open(stored)
	if err != nil {
		return nil, err
	}
	return &live.History{History: h, Stored: stored, Tip: tip}, nil
}

// openHistory returns nil for a cache file that is gone or cannot be used.
func (r *run) openHistory(name string, tip history.Tip) *live.History {
	stored := r.open(name)
	if stored == nil {
		return nil
	}
	h, err := history.Open(stored)
	if err != nil {
		r.Cache.Discard(name, err)
		return nil
	}
	return &live.History{History: h, Stored: stored, Tip: tip}
}
